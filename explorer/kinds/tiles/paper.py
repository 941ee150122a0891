"""Tiles on paper."""

from PySide6.QtCore import QSizeF

from explorer.documents.paper import CAPTION, PuzzlePaper
from explorer.i18n import tr
from search.kinds.tiles.problem import Board


class TilesPaper(PuzzlePaper):
    @staticmethod
    def size_title() -> str:
        return tr("Rows × columns")

    def cells(self, state: Board) -> list[list[str]]:
        return [[str(tile or "") for tile in row] for row in state]

    def sheet_size(self) -> QSizeF:
        return QSizeF(max(260, 60 * self.problem.columns + 50), 30 * self.problem.rows + 12 + CAPTION)

    def notation(self) -> str:
        return tr(
            "A move slides a tile into the blank. Write a board by rows, with 0 for the blank, as in 1 2/3 0, "
            "and a solution as the tiles moved."
        )
