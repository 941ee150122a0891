"""A board whose tiles are swapped by dragging and slid by clicking."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QKeyEvent, QPainter

from explorer.editors.pieces.canvas import ARROWS, PieceCanvas
from explorer.kinds.tiles.edits import slides, swapped
from explorer.kinds.tiles.painter import Tray, cells_of
from explorer.painters.pieces import draw_piece
from explorer.widgets import theme
from search.kinds.tiles.problem import Board


class TilesCanvas(PieceCanvas):
    def tray(self) -> Tray:
        return Tray(self.area(), len(self.state), len(self.state[0]))

    def faces(self, state: Board) -> dict[int, QRectF]:
        tray = self.tray()
        return {tile: tray.face(cell) for tile, cell in cells_of(state).items()}

    def landing(self, piece: int, point: QPointF) -> Board | None:
        cell = self.tray().cell_at(point)
        if cell is None:
            return None
        board = swapped(self.state, piece, self.state[cell[0]][cell[1]])
        return board if not self.playing or slides(self.state, piece) == [board] else None

    def stride(self) -> QSizeF:
        return QSizeF(self.tray().side, self.tray().side)

    def aspect(self) -> float:
        return self.painter.scene_aspect()

    def can_lift(self, piece: int) -> bool:
        return piece != 0 and (not self.playing or bool(slides(self.state, piece)))

    def clicked(self, piece: int) -> None:
        boards = slides(self.state, piece)
        # In play, pushing two tiles is two moves; in the editor it is one edit.
        for board in boards if self.playing else boards[-1:]:
            self.proposed.emit(board)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.playing or event.key() not in ARROWS:
            super().keyPressEvent(event)
            return
        cells, (dx, dy) = cells_of(self.state), ARROWS[event.key()]
        behind = (cells[0][0] - dy, cells[0][1] - dx)
        for tile in [tile for tile, cell in cells.items() if cell == behind]:
            self.clicked(tile)

    def draw_ground(self, qp: QPainter) -> None:
        self.tray().draw(qp, theme.current())

    def draw(self, qp: QPainter, piece: int, face: QRectF, state: Board) -> None:
        if piece:
            colours = theme.current()
            fill = self.painter.fill(piece, cells_of(state)[piece], colours)
            draw_piece(qp, face, str(piece), fill, colours.piece_text)
