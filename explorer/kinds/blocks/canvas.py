"""Stacks whose blocks are dragged between and within them."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen

from explorer.editors.pieces.canvas import PieceCanvas
from explorer.kinds.blocks.edits import placed
from explorer.kinds.blocks.painter import Stage, places_of, tallest
from explorer.painters.base import inset
from explorer.widgets import theme
from search.kinds.blocks.stacks import Stacks


class BlocksCanvas(PieceCanvas):
    """On a table there is always one free spot, to the right of the stacks; a proposed state may have empty ones."""

    rename_wanted = Signal(str)

    def stage(self) -> Stage:
        return Stage(self.area(), *self._extent())

    def faces(self, state: Stacks) -> dict[str, QRectF]:
        stage = self.stage()
        if self.marked is not None and state is self.marked:
            state = self._as_dropped(state)
        return {name: stage.face(place) for name, place in places_of(self._padded(state)).items()}

    def landing(self, piece: str, point: QPointF) -> Stacks | None:
        stage, stacks = self.stage(), self._padded(self.state)
        across, level = stage.place_at(point)
        column = round(across + (len(stacks) - 1) / 2)
        if not 0 <= column < len(stacks) or not inset(self.area(), -stage.level).contains(point):
            return None
        state = placed(stacks, piece, column, len(stacks[column]) if self.playing else max(0, int(level)))
        return self.state if state == stacks else state

    def stride(self) -> QSizeF:
        return QSizeF(self.stage().pitch, self.stage().level)

    def aspect(self) -> float:
        columns, levels = self._extent()
        return columns * 1.2 / levels

    def can_lift(self, piece: str) -> bool:
        return not self.playing or any(stack[-1:] == (piece,) for stack in self.state)

    def clicked(self, piece: str) -> None:
        if self.playing:
            self.lift(piece)

    def activated(self, piece: str) -> None:
        if self.playing:
            self.lift(piece)
        else:
            self.rename_wanted.emit(piece)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        piece = self.piece_at(event.position())
        if self.playing or piece is None:
            self.mousePressEvent(event)
        else:
            self.activated(piece)

    def draw_ground(self, qp: QPainter) -> None:
        self.painter.draw_floor(qp, self.stage(), theme.current())

    def draw(self, qp: QPainter, piece: str, face: QRectF, state: Stacks) -> None:
        self.painter.draw_block(qp, face, piece, theme.current())
        if self.shows_goal and piece in getattr(self.problem, "anywhere", ()):
            # The table is broken under a block that need not stand on it.
            thickness = self.stage().slab(0, 1).height()
            gap = QRectF(face.left(), face.bottom() + face.height() * 0.02, face.width(), thickness + 0.5)
            qp.fillRect(gap, theme.current().surface)
            qp.setPen(QPen(theme.current().accent, thickness * 0.5, Qt.PenStyle.DotLine))
            qp.drawLine(QPointF(gap.left() + 2, gap.center().y()), QPointF(gap.right() - 2, gap.center().y()))

    def _extent(self) -> tuple[int, int]:
        """Columns and levels, with room to drop a block on the tallest stack, at one scale for start and goal."""
        states = (self.state, self.problem.start, self.problem.goal)
        levels = max(3, min(len(self.problem.blocks), max(map(tallest, states)) + 1))
        return max(3, max(map(len, states)) + 1) if self.problem.kind == "table" else len(self.state), levels

    def _padded(self, state: Stacks) -> Stacks:
        return state + ((),) * (self._extent()[0] - len(state))

    def _as_dropped(self, child: Stacks) -> Stacks:
        """`child` with the stacks left where they stand now."""
        if self.problem.kind != "table":
            return child
        move, stacks = self.problem.move(self.state, child), self._padded(self.state)
        column = next(at for at, stack in enumerate(stacks) if (stack[-1] if stack else None) == move.target)
        return placed(stacks, move.piece, column, len(stacks[column]))
