"""Text that never scrolls."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.widgets import theme

SMALLEST_TYPE = 8  # pixels
_WRAPPED = Qt.TextFlag.TextWordWrap


class FittedText(QWidget):
    """Plain text in the largest type that fits, up to `share` times the widget's own."""

    def __init__(self, share: float = 1.0) -> None:
        super().__init__()
        self.text, self._share = "", share

    def set_text(self, text: str) -> None:
        self.text = text
        self.setAccessibleName(text)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, 6 * self.fontMetrics().height())

    def fitting_font(self) -> QFont:
        font, room = self.font(), self._room
        for pixels in range(round(self._share * self.fontInfo().pixelSize()), SMALLEST_TYPE - 1, -1):
            font.setPixelSize(pixels)
            needed = QFontMetrics(font).boundingRect(room, _WRAPPED, self.text)
            if needed.height() <= room.height() and needed.width() <= room.width():
                break
        return font

    @property
    def _room(self) -> QRect:
        return self.rect().adjusted(4, 0, -2, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qp:
            qp.setFont(self.fitting_font())
            qp.setPen(theme.current().text)
            qp.drawText(self._room, _WRAPPED, self.text)
