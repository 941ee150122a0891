"""How a node's status looks, the same in every view: a colour, and an outline that works without colour."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.i18n import tr
from explorer.widgets.theme import Theme, blend
from search.history.trace import Status
from search.methods.method import Method

RADIUS = 5.0

_OUTLINES = {
    Status.UNBORN: (1.0, Qt.PenStyle.DotLine),
    Status.OPEN: (1.6, Qt.PenStyle.DashLine),
    Status.CLOSED: (1.2, Qt.PenStyle.SolidLine),
    Status.CURRENT: (3.0, Qt.PenStyle.SolidLine),
    Status.REPLACED: (1.4, Qt.PenStyle.DotLine),
    Status.DISCARDED: (1.0, Qt.PenStyle.DotLine),
    Status.GOAL: (1.8, Qt.PenStyle.SolidLine),
}


def status_colour(theme: Theme, status: int) -> QColor:
    return {
        Status.UNBORN: theme.line,
        Status.OPEN: theme.open,
        Status.CLOSED: theme.closed,
        Status.CURRENT: theme.current,
        Status.REPLACED: theme.replaced,
        Status.GOAL: theme.goal,
        Status.DISCARDED: blend(theme.closed, theme.bad, 0.55),
    }[Status(status)]


def status_name(status: int, method: Method | None = None) -> str:
    if status == Status.DISCARDED and method and method.traits.forgets:
        return tr("Forgotten")
    return {
        Status.UNBORN: tr("Not generated yet"),
        Status.OPEN: tr("OPEN"),
        Status.CLOSED: tr("CLOSED"),
        Status.CURRENT: tr("Current"),
        Status.REPLACED: tr("Replaced"),
        Status.GOAL: tr("Goal"),
        Status.DISCARDED: tr("Discarded"),
    }[Status(status)]


def status_pen(theme: Theme, status: int) -> QPen:
    """The outline of a status, for shapes that `draw_frame` does not cover."""
    width, style = _OUTLINES[Status(status)]
    return QPen(status_colour(theme, status), width, style)


def draw_frame(
    qp: QPainter,
    rect: QRectF,
    status: int,
    theme: Theme,
    selected: bool = False,
    solution: bool = False,
    radius: float = RADIUS,
) -> None:
    """Fill and outline a node; paint its contents afterwards. Marks reach up to 7 px outside `rect`.

    OPEN is dashed, CLOSED thin, the current node thick with a pointer, a goal doubled, a replaced node dotted
    and struck through, and a discarded one dotted with a cross at its corner. A radius of half the side gives a circle.
    """
    rect = QRectF(rect)
    colour = status_colour(theme, status)
    qp.save()
    qp.setRenderHint(QPainter.RenderHint.Antialiasing)
    if selected:
        draw_ring(qp, rect, 5.5, QPen(theme.accent, 2.5), radius)
    qp.setPen(Qt.PenStyle.NoPen)
    qp.setBrush(theme.tint(colour))
    qp.drawRoundedRect(rect, radius, radius)
    bold = solution and status not in (Status.CURRENT, Status.GOAL)
    pen = status_pen(theme, status)
    draw_ring(qp, rect, 0, QPen(theme.solution, 2.6, pen.style()) if bold else pen, radius)
    if status == Status.GOAL:
        draw_ring(qp, rect, 3, pen, radius)
    elif status == Status.REPLACED:
        inset = 0.3 * min(radius, rect.height() / 2)
        qp.setPen(QPen(colour, 1.2))
        qp.drawLine(rect.bottomLeft() + QPointF(inset, -inset), rect.topRight() + QPointF(-inset, inset))
    elif status == Status.DISCARDED:
        inset = 0.3 * min(radius, rect.height() / 2)
        _draw_cross(qp, rect.topRight() + QPointF(-inset, inset), colour)
    elif status == Status.CURRENT:
        _draw_pointer(qp, QPointF(rect.left(), rect.center().y()), colour)
    qp.restore()


def draw_ring(qp: QPainter, rect: QRectF, gap: float, pen: QPen, radius: float = RADIUS) -> None:
    """An outline at a distance round a frame."""
    qp.setPen(pen)
    qp.setBrush(Qt.BrushStyle.NoBrush)
    qp.drawRoundedRect(rect.adjusted(-gap, -gap, gap, gap), radius + gap, radius + gap)


def _draw_cross(qp: QPainter, centre: QPointF, colour: QColor) -> None:
    qp.setPen(QPen(colour, 1.8))
    for arm in (QPointF(3.5, 3.5), QPointF(3.5, -3.5)):
        qp.drawLine(centre - arm, centre + arm)


def _draw_pointer(qp: QPainter, tip: QPointF, colour: QColor) -> None:
    qp.setPen(Qt.PenStyle.NoPen)
    qp.setBrush(colour)
    qp.drawPolygon([tip, tip + QPointF(-7, -5.5), tip + QPointF(-7, 5.5)])
