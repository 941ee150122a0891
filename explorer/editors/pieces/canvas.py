"""Picking up, carrying and dropping pieces, by mouse and by keyboard. A kind supplies the geometry."""

from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from explorer.painters import painter_for
from explorer.painters.base import between, ease, inset
from explorer.widgets import theme
from search.problems.problem import Problem, State

GLIDE_MS = 170
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class PieceCanvas(QWidget):
    """Shows a state and proposes new ones; its owner decides, and answers with `show_state`.

    While a piece is held, the others glide to where they would be if it were dropped. With `playing`, only the
    puzzle's legal moves are proposed.
    """

    proposed = Signal(object)
    current_changed = Signal()

    def __init__(self, problem: Problem, state: State, name: str, playing: bool = False) -> None:
        super().__init__()
        self.playing = playing
        self.shows_goal = False
        self.problem: Any = problem
        self.painter: Any = painter_for(problem)
        self.state = state
        self.current: Any = None  # the piece under the keyboard's cursor
        self.marked: Any = None  # a state to point the way to, as a hint
        self._held: Any = None
        self._preview: State | None = None
        self._press: QPointF | None = None
        self._carried: QRectF | None = None  # the held piece, once the mouse has moved it
        self._origins: dict[Any, QRectF] = {}
        self._show_cursor = False
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=GLIDE_MS)
        self._glide.valueChanged.connect(self._on_glide)
        self.setAccessibleName(name)
        self.setAccessibleDescription(problem.text(state))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(70, 64)

    def faces(self, state: State) -> dict[Any, QRectF]:
        """Where each piece of `state` is drawn."""
        raise NotImplementedError

    def landing(self, piece: Any, point: QPointF) -> State | None:
        """The state after dropping `piece` at `point`, or None if it may not land there."""
        raise NotImplementedError

    def stride(self) -> QSizeF:
        """The distance between neighbouring places."""
        raise NotImplementedError

    def aspect(self) -> float:
        """The width over height that wastes no room."""
        raise NotImplementedError

    def draw_ground(self, qp: QPainter) -> None:
        raise NotImplementedError

    def draw(self, qp: QPainter, piece: Any, face: QRectF, state: State) -> None:
        raise NotImplementedError

    def can_lift(self, piece: Any) -> bool:
        return True

    def clicked(self, piece: Any) -> None:
        """The piece was pressed and released without being moved."""

    def activated(self, piece: Any) -> None:
        """Enter was pressed on the piece."""
        self.clicked(piece)

    def area(self) -> QRectF:
        return inset(QRectF(self.rect()), 2)

    def sizeHint(self) -> QSize:
        return QSize(125, 125)

    def show_state(self, problem: Problem, state: State) -> None:
        shown = self._shown()
        if problem is not self.problem:
            self.problem, self.painter = problem, painter_for(problem)
        self.state, self.marked = state, None
        self.setAccessibleDescription(problem.text(state))
        self._let_go()
        if self.current not in self.faces(state):
            self.current = None
        self._glide_from(shown)

    def piece_at(self, point: QPointF) -> Any:
        return next((piece for piece, face in self.faces(self.state).items() if face.contains(point)), None)

    def choose(self, piece: Any) -> None:
        self.current = piece
        self.current_changed.emit()

    def lift(self, piece: Any) -> None:
        self.choose(piece)
        if self.can_lift(piece):
            self._held, self._preview = piece, self.state
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, state, shown = theme.current(), self._preview or self.state, self._shown()
        with QPainter(self) as qp:
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw_ground(qp)
            # The piece last touched is drawn last, so that it glides over the others.
            for piece in sorted(shown.keys() - {self._held}, key=lambda piece: piece == self.current):
                self.draw(qp, piece, shown[piece], state)
            if self._held is not None:
                if self._preview is not None:
                    _draw_outline(qp, self.faces(state)[self._held], colours.accent, Qt.PenStyle.DashLine)
                self._draw_lifted(qp, shown[self._held], state)
            elif self.marked is not None:
                piece = self.problem.move(self.state, self.marked).piece
                _draw_outline(qp, shown[piece], colours.current, Qt.PenStyle.SolidLine)
                _draw_outline(qp, self.faces(self.marked)[piece], colours.current, Qt.PenStyle.DashLine)
            if self._held is None and self._show_cursor and self.hasFocus() and self.current in shown:
                _draw_outline(qp, shown[self.current], colours.accent, Qt.PenStyle.SolidLine)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            self._cancel()
        elif self._held is not None:
            self._aim(event.position())
            self._drop()
        elif (piece := self.piece_at(event.position())) is not None:
            self._show_cursor, self._press = not self.playing, event.position()
            self.lift(piece)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._held is None:
            piece = self.piece_at(point)
            free = piece is not None and self.can_lift(piece)
            self.setCursor(Qt.CursorShape.OpenHandCursor if free else Qt.CursorShape.ArrowCursor)
        elif self._press is None:
            self._aim(point)
        elif self._carried or (point - self._press).manhattanLength() >= QApplication.startDragDistance() / 2:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self._carried = self.faces(self.state)[self._held].translated(point - self._press)
            self._aim(self._carried.center())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._press is None:
            return
        self.unsetCursor()
        if self._carried is not None:
            self._drop()
        else:
            self._cancel()
            self.clicked(self.current)

    def event(self, event: QEvent) -> bool:
        # The window may have shortcuts on plain keys; a canvas with the focus needs them more.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            held = self._held is not None and event.key() == Qt.Key.Key_Escape
            if held or (event.key() in (*ARROWS, *ENTER, Qt.Key.Key_Space) and not event.modifiers()):
                event.accept()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), self._held is not None
        if self.current is None:
            self.current = next(iter(self.faces(self.state)))
        if key in ARROWS:
            (self._nudge if held else self._move_cursor)(*ARROWS[key])
        elif held and key in (Qt.Key.Key_Space, *ENTER):
            self._drop()
        elif held and key == Qt.Key.Key_Escape:
            self._cancel()
        elif key == Qt.Key.Key_Space:
            self.lift(self.current)
        elif key in ENTER:
            self.activated(self.current)
        else:
            event.ignore()
            return
        self._show_cursor = True
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._show_cursor = not self.playing
            if self.current is None:
                self.current = next(iter(self.faces(self.state)))
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._cancel()
        super().focusOutEvent(event)

    def _shown(self) -> dict[Any, QRectF]:
        """Where each piece is at this moment."""
        faces = self.faces(self._preview or self.state)
        if self._glide.state() == QVariantAnimation.State.Running:
            t = ease(self._glide.currentValue())
            faces = {piece: between(self._origins.get(piece, face), face, t) for piece, face in faces.items()}
        return faces | {self._held: self._carried} if self._carried is not None else faces

    def _glide_from(self, shown: dict[Any, QRectF]) -> None:
        self._glide.stop()
        self._origins = shown
        if theme.animated() and self.isVisible():
            self._glide.start()
        self.update()

    def _on_glide(self) -> None:
        self.update()

    def _aim(self, point: QPointF) -> None:
        preview = self.landing(self._held, point)
        if preview != self._preview:
            shown, self._preview = self._shown(), preview
            self._glide_from(shown)
        self.update()

    def _nudge(self, dx: int, dy: int) -> None:
        stride = self.stride()
        point = self.faces(self._preview or self.state)[self._held].center()
        point += QPointF(dx * stride.width(), dy * stride.height())
        if self.landing(self._held, point) is not None:
            self._aim(point)

    def _move_cursor(self, dx: int, dy: int) -> None:
        """Go to the nearest piece that way, preferring one straight ahead."""
        faces = self.faces(self.state)
        offsets = {piece: face.center() - faces[self.current].center() for piece, face in faces.items()}
        ahead = {piece: offset.x() * dx + offset.y() * dy for piece, offset in offsets.items()}
        distance = {piece: (round(ahead[piece]) * abs(dx), offsets[piece].manhattanLength()) for piece in faces}
        self.choose(min((piece for piece in faces if ahead[piece] > 1), key=distance.__getitem__, default=self.current))

    def _drop(self) -> None:
        preview = self._preview
        if preview is not None and preview != self.state:
            self.proposed.emit(preview)
        self._cancel()

    def _cancel(self) -> None:
        """Let a held piece slide home."""
        if self._held is not None:
            shown = self._shown()
            self._let_go()
            self._glide_from(shown)
        self._press = None

    def _let_go(self) -> None:
        self._held = self._preview = self._carried = self._press = None

    def _draw_lifted(self, qp: QPainter, face: QRectF, state: State) -> None:
        unit = face.height()
        face = inset(face, -unit * 0.04).translated(0, -unit * (0.04 if self._press is not None else 0.16))
        qp.setPen(Qt.PenStyle.NoPen)
        qp.setBrush(QColor(0, 0, 0, 18))
        for spread in (0, 1.5, 3):
            qp.drawRoundedRect(inset(face, -spread).translated(0, 2 + unit * 0.05), unit * 0.2, unit * 0.2)
        self.draw(qp, self._held, face, state)


def _draw_outline(qp: QPainter, face: QRectF, colour: QColor, style: Qt.PenStyle) -> None:
    qp.setPen(QPen(colour, max(2, face.height() / 28), style))
    qp.setBrush(Qt.BrushStyle.NoBrush)
    qp.drawRoundedRect(inset(face, 0.5), face.height() * 0.14, face.height() * 0.14)
