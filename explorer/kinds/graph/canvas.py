"""The canvas of the graph editor, which adds drawing edges: by dragging from a node's rim, or by key."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from explorer.editors.diagram.view import ARROWS, DiagramView
from explorer.painters.base import draw_arrowhead
from explorer.painters.diagram.diagram import Diagram, Marks
from explorer.painters.diagram.picture import ARROW
from explorer.widgets import theme
from explorer.widgets.theme import blend

# A minus or a point that went unheard would turn -2 or .5 into another number.
NUMBER_KEYS = frozenset("0123456789-.,")
RIM = 11  # pixels round a node from which a drag draws an edge


class GraphCanvas(DiagramView):
    linked = Signal(int, int)
    sprouted = Signal(int, object)
    """An edge from a node to a new one at this point of the diagram."""
    typed = Signal(str)
    """A key that begins the h or the cost of what is picked."""
    linking_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.source: int | None = None
        """The node that the edge being drawn comes from."""
        self._target: int | None = None
        self._tip = QPointF()
        self._has_left = False  # An edge becomes a loop only after the pointer has been away from its node.
        self._hovered: int | None = None

    def begin_edge(self) -> None:
        """From the picked node. Arrows and Enter, or a click, choose the other end."""
        if self.node is not None:
            self.setFocus()
            self._begin(self.node, self.shapes.centre(self.node))
            self._has_left = True

    def show_diagram(self, diagram: Diagram, marks: Marks, refit: bool = False) -> None:
        if diagram.names != self.diagram.names:
            self._hovered = None
            self._end_edge()
        super().show_diagram(diagram, marks, refit)

    def cancel(self) -> bool:
        return super().cancel() | self._end_edge()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, left = event.position(), event.button() == Qt.MouseButton.LeftButton
        if left and self.source is not None:
            self._aim(point)
        elif left and (source := self._handle_at(point, event.modifiers())) is not None:
            self._begin(source, point)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self.source is not None:
            self._aim(point)
            return
        super().mouseMoveEvent(event)
        idle = event.buttons() == Qt.MouseButton.NoButton
        self._hover(self._node_near(point) if idle else None)
        if idle and self._handle_at(point, event.modifiers()) is not None:
            self.setCursor(Qt.CursorShape.CrossCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        source = self.source
        if source is None:
            super().mouseReleaseEvent(event)
            return
        self._aim(event.position())
        if self._has_left and self.rect().contains(event.position().toPoint()):
            self._finish_edge(source)
        else:
            self._end_edge()
            self.pick(source)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.source is not None and event.key() in ARROWS:
            self._target = self.neighbour(self.source if self._target is None else self._target, ARROWS[event.key()])
            if self._target is not None:
                self.reveal(self._target)
            self.update()
        elif event.text() in NUMBER_KEYS and (self.node, self.edge) != (None, None):
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def confirm_edge(self) -> bool:
        """End the edge being drawn at the node it points to, and say whether there was such an edge."""
        source = self.source
        if source is not None:
            self._finish_edge(source)
        return source is not None

    def paint_over(self, qp: QPainter) -> None:
        colours, shapes = theme.current(), self.shapes
        ringed = self._hovered if self.source is None else self._target
        if ringed is not None:
            ring = blend(colours.surface, colours.accent, 0.9)
            ring.setAlpha(70)
            qp.setPen(QPen(ring, RIM - 3))
            qp.setBrush(Qt.BrushStyle.NoBrush)
            qp.drawEllipse(shapes.centre(ringed), shapes.radius + RIM / 2 + 1, shapes.radius + RIM / 2 + 1)
        if self.source is None or self._target == self.source:
            return
        origin, tip = shapes.centre(self.source), self._tip if self._target is None else shapes.centre(self._target)
        way = tip - origin
        way *= shapes.radius / max(1.0, (way.x() ** 2 + way.y() ** 2) ** 0.5)
        qp.setPen(QPen(colours.accent, 2, Qt.PenStyle.DashLine))
        qp.setBrush(Qt.BrushStyle.NoBrush)
        if self._target is None:  # Dropping here makes a node.
            qp.drawEllipse(tip, shapes.radius, shapes.radius)
        qp.drawLine(origin + way, tip - way)
        if self.diagram.directed:
            draw_arrowhead(qp, tip - way, origin, ARROW + 2, colours.accent)

    def _node_near(self, point: QPointF) -> int | None:
        node, distance = self.shapes.nearest_node(point)
        # Among crowded nodes the rims would leave no room to pan or to pick an edge.
        return node if distance <= (RIM if self.shapes.spacing > 28 else 0) else None

    def _handle_at(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> int | None:
        """The node that a drag from here would draw an edge from."""
        on_node = self.node_at(point) is not None
        return self._node_near(point) if not on_node or modifiers & Qt.KeyboardModifier.ShiftModifier else None

    def _hover(self, node: int | None) -> None:
        if node != self._hovered:
            self._hovered = node
            self.update()

    def _begin(self, source: int, point: QPointF) -> None:
        self.source, self._target, self._tip, self._has_left = source, source, point, False
        self.linking_changed.emit()
        self.update()

    def _aim(self, point: QPointF) -> None:
        node, distance = self.shapes.nearest_node(point)
        self._tip, self._target = point, node if distance <= RIM + self.shapes.radius / 2 else None
        self._has_left |= self._target != self.source
        self.update()

    def _finish_edge(self, source: int) -> None:
        target = self._target
        self._end_edge()
        if target is None:
            self.sprouted.emit(source, self.point_at(self._tip))
        else:
            self.linked.emit(source, target)

    def _end_edge(self) -> bool:
        was_linking, self.source, self._target, self._hovered = self.source is not None, None, None, None
        if was_linking:
            self.linking_changed.emit()
            self.update()
        return was_linking
