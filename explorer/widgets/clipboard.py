"""Putting a table on the clipboard."""

from PySide6.QtCore import QStringListModel
from PySide6.QtGui import QGuiApplication


def copy_rich_text(html: str, text: str) -> None:
    """Word and Excel take the HTML; plain editors get the text."""
    # Qt makes the object: one made in Python crashes the exit on platforms whose clipboard outlives the interpreter.
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    data.setHtml(html)
    data.setText(text)
    QGuiApplication.clipboard().setMimeData(data)
