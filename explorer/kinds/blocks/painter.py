"""Stacks of blocks, on platforms or on a table. Each block has a colour, so it is known when its name is too small."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from explorer.kinds.blocks.gripper import HEADROOM, REACH, Place, draw_gripper, pose_at
from explorer.painters.base import Positions, draw_label, ease, is_monochrome, lerp
from explorer.painters.pieces import PuzzlePainter, Stamp, draw_badge, draw_piece, shares_of_h
from explorer.widgets.theme import Theme, blend
from search.kinds.blocks.notation import PLATFORM_NAMES

if TYPE_CHECKING:
    from search.kinds.blocks.platforms import Blocks
    from search.kinds.blocks.stacks import Stacks
    from search.kinds.blocks.table import TableBlocks
    from search.problems.problem import Term


# Light enough for dark ink in every theme; neighbours differ in lightness as well as in hue.
COLOURS = (
    0xFFF6C667, 0xFF8EC5F0, 0xFFF29E8E, 0xFF9BD9B5, 0xFFC5ABEA, 0xFFF3EA94, 0xFF6FCBD0,
    0xFFF4B6D6, 0xFFB7CF6E, 0xFFD7B594, 0xFFA3AEF2, 0xFFCFD6DD, 0xFFF5A962,
)  # fmt: skip
INK = 0xFF1D2430
LEVEL = 15  # pixels, in a small picture
FLOOR = 0.24  # thickness, in levels
NUMBERED_FLOOR = 11  # pixels; a platform this thick shows its number


def tallest(state: Stacks) -> int:
    return max(map(len, state), default=0)


class Stage:
    """The geometry of a large picture: `columns` places side by side, `levels` blocks high."""

    def __init__(self, rect: QRectF, columns: float, levels: float, spread: float = 1.9, floor: float = 0) -> None:
        self.columns = columns
        least_floor = floor or min(NUMBERED_FLOOR, rect.height() / 9)
        tall = min(rect.height() / (levels + FLOOR), (rect.height() - least_floor) / levels)
        self.level = max(0.1, min(tall, rect.width() / columns / 1.2))
        self.thickness = max(self.level * FLOOR, least_floor)
        self.pitch = min(rect.width() / columns, max(self.level * spread, 34))
        self.block_width = min(self.pitch * 0.8, max(self.level * 1.25, 26))
        self.middle = rect.center().x()
        self.top = rect.center().y() - (self.level * levels + self.thickness) / 2
        self.floor = self.top + self.level * levels

    def face(self, place: Place) -> QRectF:
        left = self.middle + place[0] * self.pitch - self.block_width / 2
        return QRectF(left, self.floor - (place[1] + 0.97) * self.level, self.block_width, self.level * 0.95)

    def place_at(self, point: QPointF) -> Place:
        return (point.x() - self.middle) / self.pitch, (self.floor - point.y()) / self.level

    def slab(self, across: float, columns: float) -> QRectF:
        """A piece of floor, `columns` wide."""
        width = columns * self.pitch
        return QRectF(self.middle + across * self.pitch - width / 2, self.floor, width, self.thickness)


class BlocksPainter(PuzzlePainter):
    move_seconds = 1.7

    def __init__(self, problem: Blocks | TableBlocks, positions: Positions) -> None:
        super().__init__(problem, positions)
        self.names = sorted(name for stack in problem.start for name in stack)
        self._fills = {name: COLOURS[index % len(COLOURS)] for index, name in enumerate(self.names)}
        # Room for every state of a small problem. In a large one, a rare tall stack is drawn squeezed.
        self._levels = max(min(len(self.names), 5), tallest(problem.start), tallest(problem.goal), 1)
        self._columns = len(problem.start)

    def size(self) -> QSizeF:
        pitch = LEVEL + 2 + 8 * min(4, max(map(len, self.names), default=1) - 1)
        return QSizeF(self._columns * pitch, min(LEVEL * (self._levels + FLOOR), 160))

    def text_pixels(self) -> float:
        return 0.8 * self.size().height() / (self._levels + FLOOR)

    def scene_aspect(self) -> float:
        return min(2.4, max(1.2, 1.9 * self._columns / (self._levels + HEADROOM)))

    def draw_block(self, qp: QPainter, face: QRectF, name: str, theme: Theme, fade: float = 0.0) -> None:
        fill, ink = (blend(QColor.fromRgba(rgba), theme.surface, fade) for rgba in (self._fill(name, theme), INK))
        draw_piece(qp, face, name, fill, ink)

    def draw_floor(self, qp: QPainter, stage: Stage, theme: Theme) -> None:
        for index, (across, columns) in enumerate(self._slabs(stage.columns)):
            slab = stage.slab(across, columns)
            qp.setPen(Qt.PenStyle.NoPen)
            qp.setBrush(blend(theme.surface, theme.muted, 0.85))
            qp.drawRoundedRect(slab, slab.height() / 4, slab.height() / 4)
            if self.problem.kind == "blocks" and slab.height() >= NUMBERED_FLOOR - 1:
                draw_label(qp, slab, PLATFORM_NAMES[index], theme.surface, slab.height() * 0.82)

    def paint(self, qp: QPainter, rect: QRectF, state: Stacks, theme: Theme) -> None:
        columns, levels = max(self._columns, len(state)), max(self._levels, tallest(state))
        level = min(rect.height() / (levels + FLOOR), rect.width() / columns)
        pitch = min(rect.width() / columns, level * self.size().width() / self._columns / 9)
        stamp = Stamp(qp, pitch * 0.92, level)
        middle, floor = rect.center().x(), rect.center().y() + stamp.height * (levels - FLOOR) / 2
        for across, width in self._slabs(columns):
            corner = stamp.snap(middle + (across - width / 2) * pitch, floor)
            qp.fillRect(QRectF(*corner, width * pitch, stamp.height * FLOOR * 0.7), theme.muted)
        plain = theme.piece.rgba() if is_monochrome(theme) else 0
        for index, stack in enumerate(state):
            x, y = stamp.snap(middle + (index - (len(state) - 1) / 2) * pitch - (stamp.width - stamp.gap) / 2, floor)
            for height, name in enumerate(stack, 1):
                stamp.draw(x, y - height * stamp.height, name, plain or self._fills[name], INK)

    def paint_scene(
        self, qp: QPainter, rect: QRectF, state: Stacks, theme: Theme, child: Stacks | None = None, t: float = 0.0
    ) -> None:
        after = child or state
        moved = self.problem.move(state, after).piece if after != state else None
        (columns, places), (next_columns, targets) = self._scene_layout(state), self._scene_layout(after)
        # Stacks make room, and the picture rescales, only while the block is in the air.
        shift = ease((t - 0.42) / 0.2)
        levels = lerp(self._scene_levels(state), self._scene_levels(after), shift)
        width = lerp(columns, next_columns, shift)
        margin = rect.width() * REACH / (width + 2 * REACH)
        stage = Stage(QRectF(rect).adjusted(margin, 0, -margin, 0), width, levels + HEADROOM)
        pose = pose_at(t, levels, (places[moved], targets[moved]) if moved is not None else None)
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw_floor(qp, stage, theme)
        for name, (across, level) in sorted(places.items()):
            place = pose.block if name == moved else (lerp(across, targets[name][0], shift), level)
            self.draw_block(qp, stage.face(place), name, theme)
        rail = stage.slab(0, stage.columns)
        rail.moveTop(stage.top)
        draw_gripper(qp, rail, stage.face(pose.hand), pose.grip, theme)
        qp.restore()

    def paint_terms(self, qp: QPainter, rect: QRectF, state: Stacks, theme: Theme, terms: Sequence[Term]) -> None:
        """Blocks that count carry their share of h. The others fade."""
        shares = shares_of_h(terms)
        columns, levels = max(len(state), 3), max(tallest(state), 3)
        floor = min(rect.height() / 6, 18) if self.problem.kind == "blocks" else 0  # thick enough for its number
        stage = Stage(QRectF(rect).adjusted(0, 0, -4, 0), columns, levels, spread=2.4, floor=floor)
        faces = {name: stage.face(place) for name, place in places_of(state).items()}
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw_floor(qp, stage, theme)
        for name, face in faces.items():
            self.draw_block(qp, face, name, theme, fade=0.6 if shares and name not in shares else 0.0)
        height = max(min(stage.level, 13), stage.level * 0.45)
        for name in shares.keys() & faces.keys():
            side = QPointF(min(faces[name].right() + height * 0.1, rect.right() - height / 2), faces[name].center().y())
            draw_badge(qp, side, shares[name], height, theme)
        qp.restore()

    def _fill(self, name: str, theme: Theme) -> int:
        return theme.piece.rgba() if is_monochrome(theme) else self._fills[name]

    def _slabs(self, columns: float) -> list[tuple[float, float]]:
        """The middle and width of each piece of floor."""
        return [(index - (columns - 1) / 2, 0.9) for index in range(round(columns))]

    def _scene_layout(self, state: Stacks) -> tuple[int, dict[str, Place]]:
        return max(self._columns, len(state)), places_of(state)

    def _scene_levels(self, state: Stacks) -> int:
        """High enough to carry a block over any other stack."""
        return min(len(self.names), max(self._levels, tallest(state)) + 1)


class TablePainter(BlocksPainter):
    ROOMY = 6  # up to this many blocks, each has its own spot on the table and stacks never shift

    def __init__(self, problem: TableBlocks, positions: Positions) -> None:
        super().__init__(problem, positions)
        self._columns = max(min(len(self.names), 5), len(problem.start), len(problem.goal), 1)

    def _slabs(self, columns: float) -> list[tuple[float, float]]:
        return [(0, columns)]

    def _scene_layout(self, state: Stacks) -> tuple[int, dict[str, Place]]:
        if len(self.names) > self.ROOMY:
            return super()._scene_layout(state)
        on_spot = {stack[0]: stack for stack in state}
        return len(self.names), places_of(tuple(on_spot.get(name, ()) for name in self.names))


def places_of(state: Stacks) -> dict[str, Place]:
    """Where each block is when the stacks stand side by side about the middle."""
    first = -(len(state) - 1) / 2
    return {name: (first + index, level) for index, stack in enumerate(state) for level, name in enumerate(stack)}
