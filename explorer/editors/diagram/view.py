"""A canvas of nodes that can be picked, dragged, panned and zoomed. It changes nothing itself: it asks by signals."""

from __future__ import annotations

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from explorer.editors.canvas_editor import ZOOM
from explorer.painters.base import inset
from explorer.painters.diagram.density import DensityCache
from explorer.painters.diagram.diagram import Diagram, Marks, Viewport
from explorer.painters.diagram.picture import Picture, draw_traveller, fitted
from explorer.painters.diagram.shapes import Shapes
from explorer.painters.status import status_name
from explorer.widgets import theme
from explorer.widgets.labels import plain_tip

ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
NUDGE, PAN = 10, 40  # pixels for a key press
LEAST_ZOOM, MOST_ZOOM = 0.1, 20_000  # times the scale that fits
MARGIN = 18  # pixels that a node keeps from the border
ELBOW_ROOM = 90  # pixels round a node that is added by key


class DiagramView(QWidget):
    picked = Signal()
    """`node` or `edge` has changed."""
    clicked = Signal(int)
    opened = Signal()
    """A double click on what is picked."""
    placed = Signal(object)
    """The user wants a new node at this point of the diagram."""
    moved = Signal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self.diagram = Diagram((), np.zeros((0, 2)))
        self.marks = Marks()
        self.viewport = Viewport()
        self.node: int | None = None
        self.edge: int | None = None
        self.placeholder = ""
        self.traveller: tuple[int, int, float] | None = None
        self._shapes: Shapes | None = None
        self._density = DensityCache(self)
        self._density.changed.connect(self.update)
        self._cost_boxes: dict[int, QRectF] = {}
        self._pressed: QPointF | None = None
        self._grip: QPointF | None = None  # from the pointer to the centre of the node that it holds
        self._before_drag: Diagram | None = None
        self._dragging = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(200, 120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(400, 280)

    @property
    def shapes(self) -> Shapes:
        shapes, rect = self._shapes, QRectF(self.rect())
        if shapes is None or (shapes.diagram, shapes.viewport, shapes.rect) != (self.diagram, self.viewport, rect):
            shapes = self._shapes = Shapes(self.diagram, self.viewport, rect)
        return shapes

    @property
    def name(self) -> str | None:
        """Of the picked node."""
        return None if self.node is None else self.diagram.names[self.node]

    @property
    def held(self) -> bool:
        """Whether a mouse button is down on it."""
        return self._pressed is not None

    def show_diagram(self, diagram: Diagram, marks: Marks, refit: bool = False) -> None:
        """Keep what is picked if it is still there, and the view unless nodes have gone out of it."""
        old, name, was_whole = self.diagram, self.name, self._shows_all(QRectF(self.rect()))
        if self._before_drag is not None and diagram.names == old.names and not refit:
            self._before_drag, diagram = diagram, diagram.at(old.points)
        else:
            self._end_drag()
        self.diagram, self.marks, self._cost_boxes = diagram, marks, {}
        if refit or len(diagram.edges) != len(old.edges):
            self.edge = None
        renamed = name is not None and name not in diagram.index and len(diagram.names) == len(old.names)
        self.node = None if refit or name is None else self.node if renamed else diagram.index.get(name)
        if refit or (was_whole and self._before_drag is None and not self._shows_all(QRectF(self.rect()))):
            self.fit()
        self.update()

    def show_marks(self, marks: Marks) -> None:
        self.marks = marks
        self.update()

    def pick(self, node: int | None = None, edge: int | None = None) -> None:
        if (node, edge) != (self.node, self.edge):
            self.node, self.edge = node, edge
            self.picked.emit()
            self.update()

    def fit(self) -> None:
        self._look(fitted(self.diagram, QRectF(self.rect())))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        whole = fitted(self.diagram, QRectF(self.rect())).scale
        scale = min(whole * MOST_ZOOM, max(whole * LEAST_ZOOM, self.viewport.scale * factor))
        if about is None:
            about = QRectF(self.rect()).center() if self.node is None else self.shapes.centre(self.node)
        self._look(self.viewport.zoomed(scale / self.viewport.scale, about))

    def reveal(self, node: int) -> None:
        centre = self.shapes.centre(node)
        if not inset(QRectF(self.rect()), MARGIN / 2).contains(centre):
            self._look(self.viewport.panned(QRectF(self.rect()).center() - centre))

    def free_spot(self) -> tuple[float, float]:
        """A point in view that is clear of nodes, to the right of the picked or the newest one if it can be."""
        x, y = np.meshgrid(np.linspace(0.14, 0.86, 13) * self.width(), np.linspace(0.16, 0.84, 9) * self.height())
        spots = np.column_stack((x.ravel(), y.ravel()))
        wanted, clearance = np.array((0, self.height() / 2)), np.zeros(len(spots))
        if len(self.shapes.nodes):
            centres = self.shapes.centres[self.shapes.nodes[-400:]]
            wanted = (centres[-1] if self.node is None else self.shapes.centres[self.node]) + (ELBOW_ROOM / 2, 0)
            clearance = np.linalg.norm(spots[:, None] - centres, axis=2).min(axis=1).clip(max=ELBOW_ROOM)
        best = (np.linalg.norm(spots - wanted, axis=1) - 20 * clearance).argmin()
        return self.viewport.from_screen(QPointF(*spots[best]))

    def pick_at(self, point: QPointF) -> None:
        node = self.node_at(point)
        self.pick(node, self.edge_at(point) if node is None else None)

    def node_at(self, point: QPointF) -> int | None:
        node, distance = self.shapes.nearest_node(point)
        return node if distance <= max(0, 6 - self.shapes.radius) else None

    def edge_at(self, point: QPointF) -> int | None:
        labelled = (edge for edge, box in self._cost_boxes.items() if box.contains(point))
        return next(labelled, self.shapes.edge_at(point))

    def neighbour(self, node: int | None, way: QPointF) -> int | None:
        """The nearest node in a direction, or a start if there is none to go from."""
        if node is None:
            return min(self.diagram.starts, default=0) if self.diagram.names else None
        x, y = (self.diagram.points - self.diagram.points[node]).T
        ahead, aside = x * way.x() + y * way.y(), abs(x * way.y() + y * way.x())
        distances = np.where(ahead > aside / 4, ahead + 2 * aside, math.inf)
        return int(distances.argmin()) if np.isfinite(distances.min()) else node

    def describe(self, node: int) -> str:
        """All that the picture says of a node, or would if it had the room."""
        words = [
            self.diagram.names[node],
            *(line.text for line in (self.marks.notes(node) if self.marks.notes else ())),
        ]
        return ", ".join(words if self.marks.status is None else [*words, status_name(self.marks.status[node])])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            node = self.node_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), "" if node is None else plain_tip(self.describe(node)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rect = theme.current(), QRectF(self.rect())
        with QPainter(self) as qp:
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            qp.fillRect(rect, colours.surface)
            picture = Picture(self.shapes, self.marks, colours, self.node, self.edge)
            picture.draw(qp, self._density)
            self._cost_boxes = picture.cost_boxes
            if not self.diagram.names:
                qp.setPen(colours.muted)
                qp.drawText(inset(rect, 24), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.placeholder)
            if self.traveller is not None:
                draw_traveller(qp, self.shapes.travelling(*self.traveller), self.shapes.radius, colours)
            self.paint_over(qp)
            qp.setPen(QPen(colours.accent if self.hasFocus() else colours.line, 1))
            qp.setBrush(Qt.BrushStyle.NoBrush)
            qp.drawRoundedRect(inset(rect, 0.5), 6, 6)

    def paint_over(self, qp: QPainter) -> None:
        """For what a subclass draws over the diagram."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A message that grows by a line below the canvas must not move a drawing that still fits."""
        old = QRectF(QPointF(), event.oldSize().toSizeF())
        disturbed = old.width() != self.width() or not self._shows_all(inset(QRectF(self.rect()), MARGIN / 2))
        if not old.isValid() or self.viewport == fitted(self.diagram, old) or (disturbed and self._shows_all(old)):
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.cancel()
        if event.button() != Qt.MouseButton.MiddleButton:
            self.pick_at(event.position())
        if event.button() != Qt.MouseButton.RightButton:
            self._pressed = event.position()
            if event.button() == Qt.MouseButton.LeftButton and self.node is not None:
                self._grip = self.shapes.centre(self.node) - event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._pressed is None:
            on_node = self.node_at(point) is not None
            self.setCursor(Qt.CursorShape.OpenHandCursor if on_node else Qt.CursorShape.ArrowCursor)
        elif self._dragging or (point - self._pressed).manhattanLength() >= QApplication.startDragDistance() / 2:
            self._dragging = True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            if self._grip is None or self.node is None:
                self._look(self.viewport.panned(point - self._pressed))
                self._pressed = point
            else:
                self._carry(self.node, point + self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        node, held, carried = self.node, self._grip is not None, self._before_drag is not None
        points = self.diagram.points
        self.cancel()
        if node is not None and carried:
            self.moved.emit(node, tuple(points[node].tolist()))
        elif node is not None and held:
            self.clicked.emit(node)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pick_at(event.position())
            if self.node is None and self.edge is None:
                self.placed.emit(self.point_at(event.position()))
            else:
                self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way, modifiers = ARROWS.get(event.key()), event.modifiers()
        if event.key() == Qt.Key.Key_Escape and (self.cancel() or (self.node, self.edge) != (None, None)):
            self.pick()
        elif way is None:
            event.ignore()
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            self._look(self.viewport.panned(-way * PAN))
        elif modifiers & Qt.KeyboardModifier.ShiftModifier and self.node is not None:
            self.moved.emit(self.node, self.point_at(self.shapes.centre(self.node) + way * NUDGE))
        elif (node := self.neighbour(self.node, way)) is not None:
            self.pick(node)
            self.reveal(node)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.cancel()
        super().focusOutEvent(event)

    def cancel(self) -> bool:
        """Abandon the gesture under way, and say whether there was one."""
        was_dragging = self._dragging
        self.diagram = self._before_drag or self.diagram
        self._end_drag()
        self.update()
        return was_dragging

    def point_at(self, point: QPointF) -> tuple[float, float]:
        """The point of the diagram under a pixel, kept inside the canvas so that no node is lost."""
        x = min(self.width() - MARGIN, max(MARGIN, point.x()))
        return self.viewport.from_screen(QPointF(x, min(self.height() - MARGIN, max(MARGIN, point.y()))))

    def _end_drag(self) -> None:
        self._pressed = self._grip = self._before_drag = None
        self._dragging = False
        self.unsetCursor()

    def _carry(self, node: int, to: QPointF) -> None:
        self._before_drag = self._before_drag or self.diagram
        points = self.diagram.points.copy()
        points[node] = self.point_at(to)
        self.diagram = self.diagram.at(points)
        self.update()

    def _look(self, viewport: Viewport) -> None:
        self.viewport = viewport
        self.update()

    def _shows_all(self, rect: QRectF) -> bool:
        centres = self.viewport.to_screen(self.diagram.points)
        return bool(((centres >= (rect.left(), rect.top())) & (centres <= (rect.right(), rect.bottom()))).all())
