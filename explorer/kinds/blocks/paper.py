"""Blocks on paper, on platforms or on a table."""

from itertools import zip_longest

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from explorer.documents.model import Block, Paragraph
from explorer.documents.paper import CAPTION, PuzzlePaper
from explorer.i18n import tr
from explorer.kinds.blocks.painter import Stage, places_of, tallest
from explorer.widgets.theme import Theme
from explorer.wording.reading import note_text
from search.files import Note
from search.kinds.blocks.stacks import Stacks


class _StacksPaper(PuzzlePaper):
    has_floor = True

    def cells(self, state: Stacks) -> list[list[str]]:
        return [list(level) for level in zip_longest(*state, fillvalue="")][::-1]

    def sheet_size(self) -> QSizeF:
        narrow = len(self.problem.blocks) <= 5 and len(self.problem.goal) <= 3
        return QSizeF(300 if narrow else 560, 22 * tallest(self.problem.start + self.problem.goal) + 60 + CAPTION)


class BlocksPaper(_StacksPaper):
    @staticmethod
    def size_title() -> str:
        return tr("Blocks × platforms")

    def notation(self) -> str:
        return tr(
            "A move takes a top block to another platform; write it as A→II. Write a state by platforms, each from "
            "the bottom up: A B//C has B on A on platform I, and C on III."
        )

    def draw_end(self, qp: QPainter, rect: QRectF, state: Stacks, theme: Theme) -> None:
        """With the platforms' numbers, by which moves are written. The start and the goal are drawn to one scale."""
        stage = Stage(rect, len(state), max(3, tallest(self.problem.start + self.problem.goal)))
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter.draw_floor(qp, stage, theme)
        for name, place in places_of(state).items():
            self.painter.draw_block(qp, stage.face(place), name, theme)
        qp.restore()


class TablePaper(_StacksPaper):
    @staticmethod
    def size_title() -> str:
        return tr("Blocks")

    def statement(self, theme: Theme) -> list[Block]:
        note = Note("blocks-anywhere", {"names": ", ".join(self.problem.anywhere)})
        return [*super().statement(theme), *[Paragraph(note_text(note))] * bool(self.problem.anywhere)]

    def notation(self) -> str:
        return tr(
            "A move takes a top block onto another (A→B) or to the table (A↓). Write a state by stacks, each from "
            "the bottom up: A B/C has B on A, and C beside them."
        )
