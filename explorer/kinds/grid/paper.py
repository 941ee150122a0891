"""A grid on paper."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSizeF

from explorer.documents.model import WIDTH, Block, Facts, Paragraph, Picture
from explorer.documents.paper import Paper
from explorer.i18n import tr
from explorer.widgets.theme import Theme
from search.kinds.grid.cells import Cell

CELL, MARGIN, HIGHEST = 26, 22, 400  # pixels


class GridPaper(Paper):
    @staticmethod
    def size_title() -> str:
        return tr("Rows × columns")

    def statement(self, theme: Theme) -> list[Block]:
        facts = {self.size_title(): f"{self.problem.rows}×{self.problem.columns}"} | self.ends()
        return [self.picture(self.sheet_size(), theme), Facts(facts), Paragraph(self._diagonals())]

    def solution(self, states: Sequence[Cell], theme: Theme) -> list[Block]:
        size, draw = self.sheet_size(), partial(self.painter.paint_route, states=states, theme=theme)
        return [Picture(size.width(), size.height(), draw, tr("Solution")), Paragraph(self.path_text(states))]

    def path_text(self, states: Sequence[Cell]) -> str:
        return ", ".join(map(self.problem.text, states))

    def sheet_size(self) -> QSizeF:
        rows, columns = self.problem.rows, self.problem.columns
        side = min(CELL, (WIDTH - MARGIN) / columns, (HIGHEST - MARGIN) / rows)
        return QSizeF(columns * side + MARGIN, rows * side + MARGIN)

    def notation(self) -> str:
        return " ".join((tr("A move goes to a free cell beside this one. Dark cells are walls."), self._diagonals()))

    def _diagonals(self) -> str:
        if not self.problem.diagonal:
            return tr("There are no diagonal moves.")
        return tr(
            "A diagonal move costs 1.414213562 times as much, and needs both cells beside it free. "
            "Diagonal children come last: up-left, up-right, down-right, down-left."
        )
