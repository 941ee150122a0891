"""What is drawn over the tree at every zoom: the selection, the playback, the current node and the goal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.painters.status import draw_frame, draw_ring
from explorer.widgets.theme import blend
from search.history.trace import Status

if TYPE_CHECKING:
    from explorer.views.tree.picture.drawing import Drawing


def draw_landmarks(qp: QPainter, drawing: Drawing) -> None:
    """Among dots, enlarge the current node and the goal."""
    scene = drawing.scene
    marks = {scene.current: Status.CURRENT} | dict.fromkeys(scene.ends, Status.GOAL)
    for node, status in marks.items():
        if frame := _frame_in_view(drawing, node):
            draw_frame(qp, frame, status, drawing.theme, radius=frame.width() / 2)


def draw_selection(qp: QPainter, drawing: Drawing, node: int | None, hovered: bool = False) -> None:
    if frame := _frame_in_view(drawing, node):
        theme = drawing.theme
        pen = QPen(blend(theme.surface, theme.accent, 0.5), 2) if hovered else QPen(theme.accent, 2.5)
        draw_ring(qp, frame, _clearance(drawing), pen, _radius(drawing))


def draw_playhead(qp: QPainter, drawing: Drawing, node: int | None) -> None:
    """A glow round the state that the playback shows, and a play sign under it."""
    if not (frame := _frame_in_view(drawing, node)):
        return
    theme, glow = drawing.theme, QColor(drawing.theme.solution)
    glow.setAlpha(90)
    draw_ring(qp, frame, _clearance(drawing), QPen(glow, 6), _radius(drawing))
    centre = QPointF(frame.center().x(), frame.bottom() + (5 if drawing.as_cards else 14))
    qp.setPen(QPen(theme.surface, 1.5))
    qp.setBrush(theme.solution)
    qp.drawEllipse(centre, 8.5, 8.5)
    qp.setPen(Qt.PenStyle.NoPen)
    qp.setBrush(theme.surface)
    qp.drawPolygon([centre + QPointF(-2.5, -4.5), centre + QPointF(5, 0), centre + QPointF(-2.5, 4.5)])


def _frame_in_view(drawing: Drawing, node: int | None) -> QRectF | None:
    frame = None if node is None else drawing.frame(node)
    return frame if frame is not None and frame.intersects(drawing.area) else None


def _clearance(drawing: Drawing) -> float:
    return 1.5 + 2 * drawing.projection.zoom if drawing.as_cards else 4


def _radius(drawing: Drawing) -> float:
    return 5 * drawing.projection.zoom if drawing.as_cards else 5
