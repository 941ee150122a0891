"""How large a state's picture is when it stands beside text."""

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from explorer.painters.base import StatePainter

USUAL_LINE = 15  # pixels: the height of the text that painters' natural sizes go with
USUAL_TEXT = 14  # pixels: the largest type that pictures need not grow for


def text_scale(widget: QWidget) -> float:
    """Above 1 where the type is large, as on a projector."""
    return max(1.0, widget.fontInfo().pixelSize() / USUAL_TEXT)


def magnify(qp: QPainter, widget: QWidget, share: float = 1.0) -> QRectF:
    """Make lines and labels of a fixed size grow with the widget's type. Returns the rectangle to paint in."""
    scale = max(1.0, share * text_scale(widget))
    qp.scale(scale, scale)
    return QRectF(0, 0, widget.width() / scale, widget.height() / scale)


def small_picture(painter: StatePainter, line: float, widest: float) -> QSizeF:
    """About two and a half lines high. A tall picture gets more, so that its labels stay legible."""
    size = painter.size() * (line / USUAL_LINE)
    if painter.is_lettering:
        return QSizeF(min(0.82 * size.width(), widest), 1.15 * line)
    return size * min(1, widest / size.width(), max(2.4 * line / size.height(), 0.62))
