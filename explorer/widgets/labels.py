"""Labels that show their text as it is, whatever a user has typed into it."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget


def plain_label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` picks a look from the style sheet: "heading", "muted", "good" or "bad"."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    label.setProperty("role", role)
    return label


def plain_tip(text: str) -> str:
    """A tooltip that wraps and takes no markup from `text`."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis when it lacks room; the tooltip has it all."""

    def __init__(self, text: str = "", role: str = "", parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(plain_tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width() + 2, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text().replace("\n", " "), Qt.TextElideMode.ElideRight, rect.width())
        with QPainter(self) as qp:
            qp.drawText(rect, self.alignment(), text)
