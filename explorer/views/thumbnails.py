"""How large a state's picture is when it stands beside text."""

from PySide6.QtCore import QSizeF

from explorer.painters.base import StatePainter

USUAL_LINE = 15  # pixels: the height of the text that painters' natural sizes go with


def is_lettering(painter: StatePainter) -> bool:
    """Whether the picture is only a name or a route, one line high."""
    return painter.problem.kind in ("graph", "tour") and painter.size().height() <= 2 * USUAL_LINE


def small_picture(painter: StatePainter, line: float, widest: float) -> QSizeF:
    """About two and a half lines high. A tall picture gets more, so that its labels stay legible."""
    size = painter.size() * (line / USUAL_LINE)
    if is_lettering(painter):
        return QSizeF(min(0.82 * size.width(), widest), 1.15 * line)
    return size * min(1, widest / size.width(), max(2.4 * line / size.height(), 0.62))
