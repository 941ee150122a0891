<?xml version="1.0" encoding="utf-8"?>
<!-- What Qt's own catalog lacks. After a change, run pyside6-lrelease on this file. -->
<TS version="2.1" language="uk">
<context>
    <name>QFileDialog</name>
    <message><source>&amp;Look in:</source><translation>Т&amp;ека:</translation></message>
    <message><source>Files of &amp;type:</source><translation>&amp;Тип файлів:</translation></message>
</context>
<context>
    <name>QAbstractFileIconProvider</name>
    <message><source>Drive</source><translation>Диск</translation></message>
    <message><source>Folder</source><translation>Тека</translation></message>
</context>
</TS>
