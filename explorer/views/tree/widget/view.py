"""The tree with its mouse, keys and controls."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from explorer.i18n import tr
from explorer.views.tree.picture.notes import node_note
from explorer.views.tree.widget.canvas import TOOLS_WIDTH, TreeCanvas
from explorer.views.tree.widget.controls import ZOOM_STEP, Controls
from explorer.views.tree.widget.finder import Finder
from explorer.views.tree.widget.minimap import Minimap
from explorer.widgets.labels import plain_tip
from search.history.trace import Status

if TYPE_CHECKING:
    from explorer.state.current_run import Run
    from explorer.views.tree.picture.scene import Scene

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
PAN_STEP = 90


class TreeView(TreeCanvas):
    clicked = Signal(int)
    """The user clicked this row's node."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._pressed: QPointF | None = None
        self._dragging = False
        self._sought: int | None = None  # a row to zoom to as soon as it is laid out
        self.minimap, self.finder = Minimap(self), Finder(self, run)
        self.controls = Controls(self, self.finder, self.minimap)
        self.setAccessibleName(tr("Search tree"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.moved_by_hand.connect(self._on_hand)
        self.finder.found.connect(self.go_to)
        self.figures.changed.connect(self._zoom_to_sought)
        run.selection_changed.connect(self._describe_selection)
        run.cleared.connect(self._on_cleared)

    def go_to(self, row: int) -> None:
        """Select a row and show its card, moving the cursor on if the row is not generated yet."""
        run = self.run
        if run.trace is None:
            return
        if row >= run.trace.size_at(run.step):
            run.seek(run.trace.created(row))
        run.select(row)
        self._sought = row
        self._zoom_to_sought()

    def _zoom_to_sought(self) -> None:
        node = self.scene.node_of(self._sought) if self.scene else None
        if self.scene is None or self.framing is None or node is None:
            return
        self._sought, camera = None, self.framing.camera
        zoom = max(camera.zoom_of(self.framing.target), self.framing.reading_zoom)
        self.framing.steer(camera.around(*self.scene.layout.place(node), zoom))
        self.moved_by_hand.emit()

    def _on_hand(self) -> None:
        """While the search runs, following it would snatch the view back."""
        if self.run.running:
            self.controls.follow.setChecked(False)
        self.update()

    def _on_cleared(self) -> None:
        self._sought = None
        self.controls.follow.setChecked(True)

    def _describe_selection(self) -> None:
        node = self.scene.node_of(self.run.selection) if self.scene else None
        self.setAccessibleDescription("" if self.scene is None or node is None else node_note(self.scene, node))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.controls.move(self.width() - TOOLS_WIDTH + 2, 1)
        self.finder.move(max(0, self.width() - TOOLS_WIDTH - self.finder.width() - 4), 2)

    # The mouse.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._pressed, self._dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or self.framing is None:
            self._hover(self.node_at(event.position()))
            return
        moved = event.position() - self._pressed
        if self._dragging or moved.manhattanLength() >= QApplication.startDragDistance():
            self._pressed, self._dragging = event.position(), True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.framing.pan(moved)
            self.moved_by_hand.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed is not None and not self._dragging and event.button() == Qt.MouseButton.LeftButton
        self._pressed = None
        self.unsetCursor()
        if clicked and self.scene is not None:
            node = self.node_at(event.position())
            row = None if node is None else self._row_for(self.scene, node)
            self.run.select(row)
            if node is not None and self._can_take(self.scene, node):
                self.run.take(self.scene.figure.row_of(node))
            elif row is not None:
                self.clicked.emit(row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        drawing = self.drawing()
        node = self.node_at(event.position(), None if drawing and drawing.as_cards else self.width())
        if self.scene is not None and node is not None and (row := self._row_for(self.scene, node)) is not None:
            self.go_to(row)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.framing is None:
            return
        turn, modifiers = event.angleDelta(), event.modifiers()
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not modifiers & Qt.KeyboardModifier.ControlModifier:
            self.framing.pan(QPointF(event.pixelDelta()))  # two fingers on a touchpad
        elif turn.x() or modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.framing.pan(QPointF((turn.x() + turn.y()) * PAN_STEP / 120, 0), animated=True)
        else:
            self.zoom_by(ZOOM_STEP ** (turn.y() / 160), event.position())
        self.moved_by_hand.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.controls.menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            node = self.node_at(QPointF(event.pos()))
            text = "" if self.scene is None or node is None else node_note(self.scene, node)
            QToolTip.showText(event.globalPos(), plain_tip(text), self)
            return True
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            self.moved_by_hand.emit()
            return True
        return super().event(event)

    def _hover(self, node: int | None) -> None:
        if node == self.hovered:
            return
        self.hovered = node
        takes = self.scene is not None and node is not None and self._can_take(self.scene, node)
        self.setCursor(Qt.CursorShape.PointingHandCursor if takes else Qt.CursorShape.ArrowCursor)
        self.update()

    @staticmethod
    def _row_for(scene: Scene, node: int) -> int | None:
        """A ghost stands for the node that it repeats."""
        ghost = scene.figure.ghosts.get(node)
        return ghost.other if ghost else scene.figure.row_of(node)

    def _can_take(self, scene: Scene, node: int) -> bool:
        return scene.trace.method.manual and scene.statuses(np.array([node]))[0] == Status.OPEN

    # The keys.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        scene, key = self.scene, Qt.Key(event.key())
        selected = scene.node_of(self.run.selection) if scene else None
        if scene is None or self.framing is None:
            super().keyPressEvent(event)
        elif key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.framing.pan(QPointF(*_ARROWS[key]) * -PAN_STEP, animated=True)
            self.moved_by_hand.emit()
        elif key in _ARROWS and selected is not None:
            self._select(scene, self._next(scene, selected, *_ARROWS[key]))
        elif key in _ARROWS:
            self._select(scene, scene.current or 0)
        elif key == Qt.Key.Key_Home:
            self._select(scene, 0)
        elif key == Qt.Key.Key_End:
            self._select(scene, next(iter(scene.ends), scene.current))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and selected is not None:
            (self.run.take if self._can_take(scene, selected) else self.go_to)(scene.figure.row_of(selected))
        elif key == Qt.Key.Key_Escape and selected is not None:
            self.run.select(None)
        else:
            super().keyPressEvent(event)

    def _select(self, scene: Scene, node: int | None) -> None:
        if node is not None:
            self.run.select(scene.figure.row_of(node))

    @staticmethod
    def _next(scene: Scene, node: int, across: int, down: int) -> int | None:
        """The neighbour on the level, the parent, or a child: the one on the solution if there is one."""
        layout, ghosts = scene.layout, scene.figure.ghosts
        if down < 0:
            return layout.parent_of(node)
        if down > 0:
            level = layout.place(node)[1] + 1
            children = [c for c in layout.children_of(node).tolist() if c < scene.born and c not in ghosts]
            return max(children, key=lambda child: scene.on_solution(child, level), default=None)
        beside = layout.beside(node, across, scene.born)
        while beside is not None and beside in ghosts:
            beside = layout.beside(beside, across, scene.born)
        return beside
