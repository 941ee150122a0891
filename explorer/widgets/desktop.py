"""Handing things to other programs: a file to open, or a table on the clipboard."""

from pathlib import Path

from PySide6.QtCore import QStringListModel, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication


def open_outside(path: Path) -> None:
    """In the program that the system has for it."""
    QDesktopServices.openUrl(QUrl.fromLocalFile(path.absolute()))


def copy_rich_text(html: str, text: str) -> None:
    """Word and Excel take the HTML; plain editors get the text."""
    # Qt makes the object: one made in Python crashes the exit on platforms whose clipboard outlives the interpreter.
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    data.setHtml(html)
    data.setText(text)
    QGuiApplication.clipboard().setMimeData(data)
