<?xml version="1.0" encoding="utf-8"?>
<!-- What Qt's own catalog lacks. After a change, run pyside6-lrelease on this file. -->
<TS version="2.1" language="ru">
<context>
    <name>QFileDialog</name>
    <message><source>&amp;Look in:</source><translation>&amp;Папка:</translation></message>
    <message><source>Files of &amp;type:</source><translation>&amp;Тип файлов:</translation></message>
</context>
<context>
    <name>QAbstractFileIconProvider</name>
    <message><source>Drive</source><translation>Диск</translation></message>
    <message><source>Folder</source><translation>Папка</translation></message>
</context>
</TS>
