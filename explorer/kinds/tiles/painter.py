"""Boards of sliding tiles. A tile on its goal cell has a shade of its own, so progress shows at any size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from explorer.painters.base import Positions, between, ease, inset, is_monochrome
from explorer.painters.pieces import PuzzlePainter, Stamp, draw_badge, draw_piece, shares_of_h
from explorer.widgets.theme import Theme, blend

if TYPE_CHECKING:
    from search.kinds.tiles.problem import Board, Tiles
    from search.problems.problem import Term

Cell = tuple[int, int]
RIM = 0.1  # of the tray, in cells


def cells_of(board: Board) -> dict[int, Cell]:
    """Where each tile is. The blank is tile 0."""
    return {tile: (row, column) for row, tiles in enumerate(board) for column, tile in enumerate(tiles)}


class Tray:
    """The geometry of a large board, centred in a rectangle."""

    def __init__(self, rect: QRectF, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.side = max(1.0, min(rect.width() / (columns + 2 * RIM), rect.height() / (rows + 2 * RIM)))
        self.rect = QRectF(0, 0, self.side * (columns + 2 * RIM), self.side * (rows + 2 * RIM))
        self.rect.moveCenter(rect.center())

    def face(self, cell: Cell) -> QRectF:
        corner = self.rect.topLeft() + QPointF(cell[1] + RIM, cell[0] + RIM) * self.side
        return inset(QRectF(corner, QSizeF(self.side, self.side)), self.side * 0.04)

    def cell_at(self, point: QPointF) -> Cell | None:
        if not self.rect.contains(point):
            return None
        offset = (point - self.rect.topLeft()) / self.side
        return min(self.rows - 1, int(offset.y() - RIM)), min(self.columns - 1, int(offset.x() - RIM))

    def draw(self, qp: QPainter, theme: Theme) -> None:
        qp.setPen(QPen(theme.line, 1))
        qp.setBrush(theme.surface if is_monochrome(theme) else blend(theme.surface, theme.line, 0.4))
        qp.drawRoundedRect(inset(self.rect, 0.5), self.side * 0.2, self.side * 0.2)


class TilesPainter(PuzzlePainter):
    move_seconds = 0.45

    def __init__(self, problem: Tiles, positions: Positions) -> None:
        super().__init__(problem, positions)
        self._rows, self._columns = problem.rows, problem.columns
        self._homes = cells_of(problem.goal)
        self._shades: tuple[Theme, int, int, int] | None = None

    def size(self) -> QSizeF:
        side = 15 if self._rows * self._columns <= 10 else 20  # room for two digits
        return QSizeF(self._columns * side, self._rows * side)

    def scene_aspect(self) -> float:
        return self._columns / self._rows

    def fill(self, tile: int, cell: Cell, theme: Theme) -> QColor:
        _, away, home, _ = self._shades_of(theme)
        return QColor.fromRgba(home if self._homes[tile] == cell else away)

    def paint(self, qp: QPainter, rect: QRectF, state: Board, theme: Theme) -> None:
        side = min(rect.width() / self._columns, rect.height() / self._rows)
        stamp = Stamp(qp, side, side)
        side, centre = stamp.width, rect.center()
        left, top = stamp.snap(
            centre.x() - (side * self._columns - stamp.gap) / 2, centre.y() - (side * self._rows - stamp.gap) / 2
        )
        _, away, home, ink = self._shades_of(theme)
        for row, (tiles, wanted) in enumerate(zip(state, self.problem.goal, strict=True)):
            for column, tile in enumerate(tiles):
                if tile:
                    fill = home if tile == wanted[column] else away
                    stamp.draw(left + column * side, top + row * side, str(tile), fill, ink)

    def paint_scene(
        self, qp: QPainter, rect: QRectF, state: Board, theme: Theme, child: Board | None = None, t: float = 0.0
    ) -> None:
        qp.save()
        tray = self._draw_tray(qp, rect, theme)
        targets, t = cells_of(child or state), ease(t)
        for tile, cell in cells_of(state).items():
            if tile:
                fill = blend(self.fill(tile, cell, theme), self.fill(tile, targets[tile], theme), t)
                draw_piece(qp, between(tray.face(cell), tray.face(targets[tile]), t), str(tile), fill, theme.piece_text)
        qp.restore()

    def paint_terms(self, qp: QPainter, rect: QRectF, state: Board, theme: Theme, terms: Sequence[Term]) -> None:
        """Tiles that count carry their share of h and an arrowhead for each cell to go. The others fade."""
        qp.save()
        tray = self._draw_tray(qp, rect, theme)
        shares, cells = shares_of_h(terms), cells_of(state)
        travelling = {term.piece for term in terms if term.reason == "distance"}
        del cells[0]
        for tile, cell in cells.items():
            fill, ink = self.fill(tile, cell, theme), theme.piece_text
            if shares and tile not in shares:
                fill, ink = blend(fill, theme.surface, 0.6), blend(ink, theme.surface, 0.45)
            draw_piece(qp, tray.face(cell), str(tile), fill, ink)
            if tile in travelling and tray.side >= 28:
                _draw_way_home(qp, tray.face(cell), cell, self._homes[tile], ink)
        height = max(min(12.0, tray.side * 0.5), tray.side * 0.34)
        for tile in shares.keys() & cells.keys():
            corner = tray.face(cells[tile]).topRight() + QPointF(-height * 0.3, height * 0.3)
            draw_badge(qp, corner, shares[tile], height, theme)
        qp.restore()

    def _draw_tray(self, qp: QPainter, rect: QRectF, theme: Theme) -> Tray:
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        tray = Tray(QRectF(rect), self._rows, self._columns)
        tray.draw(qp, theme)
        return tray

    def _shades_of(self, theme: Theme) -> tuple[Theme, int, int, int]:
        """The theme, then as RGBA numbers a tile away from home, a tile at home and the ink."""
        shades = self._shades
        if shades is None or shades[0] is not theme:
            home = (
                theme.piece if is_monochrome(theme) else blend(theme.surface, theme.goal, 0.42 if theme.dark else 0.3)
            )
            shades = self._shades = (theme, theme.piece.rgba(), home.rgba(), theme.piece_text.rgba())
        return shades


def _draw_way_home(qp: QPainter, face: QRectF, cell: Cell, home: Cell, ink: QColor) -> None:
    """One arrowhead for each move, in a row under the tile's number."""
    down, right = home[0] - cell[0], home[1] - cell[1]
    ways = [QPointF(1 if right > 0 else -1, 0)] * abs(right) + [QPointF(0, 1 if down > 0 else -1)] * abs(down)
    pitch = face.width() * min(0.22, 0.86 / max(1, len(ways)))
    qp.setPen(Qt.PenStyle.NoPen)
    qp.setBrush(ink)
    for index, way in enumerate(ways):
        centre = QPointF(face.center().x() + (index - (len(ways) - 1) / 2) * pitch, face.top() + face.height() * 0.85)
        ahead, aside = way * pitch * 0.38, QPointF(way.y(), way.x()) * pitch * 0.38
        qp.drawPolygon([centre + ahead, centre - ahead + aside, centre - ahead - aside])
