"""Qt writes to memory and Python to the disk, because Qt's writers don't say why a write failed."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage


def open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def contents(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())


def png_bytes(image: QImage) -> bytes:
    buffer = open_buffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return contents(buffer)
