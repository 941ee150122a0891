"""A grid that can be painted on, panned and zoomed. It changes nothing itself: it asks by signals."""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from explorer.editors.canvas_editor import ZOOM
from explorer.editors.diagram.view import ARROWS
from explorer.i18n import tr
from explorer.kinds.grid import edits
from explorer.kinds.grid.edits import Brush, Place
from explorer.kinds.grid.picture import LARGEST_CELL, Frame, GridPicture, draw_walker
from explorer.painters.base import inset, lerp
from explorer.painters.status import status_name
from explorer.widgets import theme
from explorer.widgets.labels import plain_tip
from explorer.wording.names import number
from search.kinds.grid.cells import Layers

PAN = 40  # pixels for a key press


class Stroke(NamedTuple):
    """A drag under way, and the grid as it would leave it."""

    brush: Brush | None
    """None while a start or a goal is carried."""
    cell: Place
    """The last one painted, or the one that the start or goal was lifted from."""
    picture: GridPicture


class GridCanvas(QWidget):
    edited = Signal(str, object)
    """The name of a step of undo, and the new layers."""
    picked = Signal(object)
    """A cell, by a click or a key."""
    clicked = Signal(object)
    """A cell, after `picked`, by a click or by Enter while there is no brush."""
    typed = Signal(int)
    """A cost."""
    scaled = Signal()

    def __init__(self, picture: GridPicture) -> None:
        super().__init__()
        self.picture = picture
        self.brush: Brush | None = edits.WALL
        """With none, a click picks a cell and a drag moves the view."""
        self.cell: Place | None = None
        """Where the keys paint."""
        self.traveller: tuple[Place, Place, float] | None = None
        self._zoomed: Frame | None = None
        self._stroke: Stroke | None = None
        self._grip: QPointF | None = None  # the pointer, while it drags the view
        self._hovered: Place | None = None
        self._drawn: tuple[object, QPixmap] = None, QPixmap()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(200, 120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(540, 380)

    def show_picture(self, picture: GridPicture) -> None:
        if picture.layers is not self.picture.layers:
            self._stroke = None
        if picture.shape != self.picture.shape:
            self._zoomed = self.cell = self._hovered = self.traveller = None
        self.picture = picture
        self.update()

    # The view.

    @property
    def frame(self) -> Frame:
        if self._zoomed is None:
            return self.picture.frame_in(self._room)
        return self._zoomed.kept_in(self.picture.shape, inset(self._room, 16))

    @property
    def _room(self) -> QRectF:
        return inset(QRectF(self.rect()), 4)

    def fit(self) -> None:
        self._look(None)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        old = self.frame
        if about is None:
            about = self._room.center() if self.cell is None else old.centre(*self.cell)
        side = min(LARGEST_CELL, old.side * factor)
        corner = about + (QPointF(old.left, old.top) - about) * (side / old.side)
        self._look(Frame(corner.x(), corner.y(), side) if side > self.picture.frame_in(self._room).side else None)

    def reveal(self, cell: Place) -> None:
        if not self._room.contains(self.frame.rect(*cell)):
            self._pan(self._room.center() - self.frame.centre(*cell))

    def _pan(self, shift: QPointF) -> None:
        if self._zoomed is not None:
            left, top, side = self.frame
            self._look(Frame(left + shift.x(), top + shift.y(), side))

    def _look(self, frame: Frame | None) -> None:
        self._zoomed = frame
        self.update()
        self.scaled.emit()

    def _cell_at(self, point: QPointF) -> Place | None:
        cell = self.frame.cell_at(point)
        return cell if cell == self._nearest(cell) else None

    def _nearest(self, cell: Place) -> Place:
        rows, columns = self.picture.shape
        return min(rows - 1, max(0, cell[0])), min(columns - 1, max(0, cell[1]))

    def _end_near(self, point: QPointF) -> Place | None:
        """Among tiny cells, the mark of a start or a goal covers more than its own."""
        row, column = self.frame.cell_at(point)
        reach = int(5 / self.frame.side)
        near = sorted(range(-reach, reach + 1), key=abs)
        cells = (self._nearest((row + down, column + across)) for down in near for across in near)
        ends = (cell for cell in cells if edits.end_at(self.picture.layers, cell))
        return next(ends, None) if self._cell_at(point) else None

    # Painting.

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, frame = theme.current(), self.frame
        with QPainter(self) as qp:
            qp.drawPixmap(0, 0, self._background(self._stroke.picture if self._stroke else self.picture))
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            for cell, width in ((self._hovered, 1), (self.cell if self.hasFocus() else None, 2.5)):
                if cell is not None:
                    qp.setPen(QPen(colours.accent, width))
                    qp.drawRect(inset(frame.rect(*cell), min(0, frame.side / 2 - 3)))
            qp.setPen(QPen(colours.accent if self.hasFocus() else colours.line, 1))
            qp.drawRoundedRect(inset(QRectF(self.rect()), 0.5), 6, 6)
            if self.traveller is not None:
                (row, column), (to_row, to_column), t = self.traveller
                draw_walker(qp, frame, lerp(row, to_row, t), lerp(column, to_column, t), colours)

    def _background(self, picture: GridPicture) -> QPixmap:
        """Kept, since the pointer and the walker move over it in most frames."""
        colours, ratio = theme.current(), self.devicePixelRatioF()
        wanted = picture, self.frame, colours, self.size(), ratio
        if wanted != self._drawn[0]:
            pixmap = QPixmap(self.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(colours.surface)
            with QPainter(pixmap) as qp:
                picture.draw(qp, self._room, colours, self.frame)
            self._drawn = wanted, pixmap
        return self._drawn[1]

    def describe(self, cell: Place) -> str:
        """All that the picture says of a cell, or would if it had the room."""
        cost, flood = self.picture.layers.costs[cell], self.picture.flood
        words = [f"{cell[0] + 1} {cell[1] + 1}", tr("cost {cost}", cost=cost) if cost else tr("wall")]
        if flood is not None and (row := int(flood.rows[cell])) >= 0:
            values = {"g": flood.trace.g(row), "h": flood.trace.h(row), "f": flood.trace.f(row)}
            words += [f"{name}={number(value)}" for name, value in values.items() if value is not None]
            words.append(status_name(flood.status[cell]))
        return ", ".join(words)

    # The pointer.

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            cell = self._cell_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), "" if cell is None else plain_tip(self.describe(cell)), self)
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, button, layers = event.position(), event.button(), self.picture.layers
        cell, end = self._cell_at(point), self._end_near(point)
        self._stroke = self._grip = self.cell = None
        if button == Qt.MouseButton.MiddleButton or (button == Qt.MouseButton.LeftButton and self.brush is None):
            self._grip = point
            if cell is not None and button == Qt.MouseButton.LeftButton:
                self.picked.emit(cell)
                self.clicked.emit(cell)
        elif button == Qt.MouseButton.LeftButton and self.brush is not None and cell is not None:
            brush = self.brush.for_stroke_from(layers, cell) if end is None else None
            self._stroke = Stroke(brush, end or cell, self.picture)
            if brush is not None:
                self._drag(self._stroke, cell)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, hovered = event.position(), self._cell_at(event.position())
        if self._grip is not None:
            self._pan(point - self._grip)
            self._grip = point
        elif self._stroke is not None and hovered != self._hovered:
            self._drag(self._stroke, self._nearest(self.frame.cell_at(point)))
        else:
            can_lift = self.brush is None or self._end_near(point) is not None
            self.setCursor(Qt.CursorShape.OpenHandCursor if can_lift else Qt.CursorShape.CrossCursor)
        if hovered != self._hovered:
            self._hovered = hovered
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        stroke, self._stroke, self._grip = self._stroke, None, None
        if stroke is not None and stroke.picture is not self.picture and stroke.picture.flood is None:
            self.edited.emit(tr("Paint") if stroke.brush else tr("Move the start or goal"), stroke.picture.layers)
        elif stroke is not None and self.brush == edits.end_at(self.picture.layers, stroke.cell):
            self._paint(stroke.cell)  # A click with its own brush removes it.
        elif stroke is not None:
            self.picked.emit(stroke.cell)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def _drag(self, stroke: Stroke, cell: Place) -> None:
        if stroke.brush is None:
            layers = edits.carried(self.picture.layers, stroke.cell, cell)
        else:
            layers = edits.painted(stroke.picture.layers, stroke.brush, stroke.cell, cell)
            stroke = stroke._replace(cell=cell)
        if layers is not None:
            self._stroke = stroke._replace(picture=GridPicture(layers))
            self.update()

    # The keys.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way, modifiers = ARROWS.get(event.key()), event.modifiers()
        if event.key() == Qt.Key.Key_Escape and (self._stroke or self.cell):
            self._stroke = self.cell = None
        elif event.text() in list("123456789"):
            self.typed.emit(int(event.text()))
        elif way is None:
            event.ignore()
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            self._pan(-way * PAN)
        else:
            self._step(int(way.y()), int(way.x()), bool(modifiers & Qt.KeyboardModifier.ShiftModifier))
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._stroke = self._grip = None
        super().focusOutEvent(event)

    def paint_cell(self) -> None:
        """The one that the keys are on."""
        if self.cell is None:
            self._step(0, 0, False)
        else:
            self._paint(self.cell)

    def _paint(self, cell: Place) -> None:
        if self.brush is None:
            self.clicked.emit(cell)
        else:
            brush = self.brush.for_stroke_from(self.picture.layers, cell)
            self.edited.emit(tr("Paint"), edits.painted(self.picture.layers, brush, cell, cell))

    def _step(self, down: int, across: int, dragging: bool) -> None:
        layers, old = self.picture.layers, self.cell
        cell = _first_start(layers) if old is None else self._nearest((old[0] + down, old[1] + across))
        if old is not None and dragging and edits.end_at(layers, old):
            if (moved := edits.carried(layers, old, cell)) is None:
                return
            self.edited.emit(tr("Move the start or goal"), moved)
        elif old is not None and dragging and self.brush is not None:
            self.edited.emit(tr("Paint"), edits.painted(layers, self.brush, old, cell))
        self.cell = cell
        self.reveal(cell)
        self.picked.emit(cell)
        self.update()


def _first_start(layers: Layers) -> Place:
    return divmod(int(layers.starts.argmax()), layers.starts.shape[1])
