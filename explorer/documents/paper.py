"""How a problem is set on paper. A kind overrides what is particular to it, in explorer/kinds/KIND/paper.py."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from PySide6.QtCore import QRectF, QSizeF, Qt

from explorer.catalog import view_of
from explorer.documents.model import WIDTH, Block, Facts, Picture, in_rows
from explorer.i18n import tr
from explorer.painters import painter_for
from explorer.painters.base import draw_label
from search.history.moves import moves_along

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

    from explorer.widgets.theme import Theme
    from search.problems.problem import Problem, State

CAPTION = 20  # pixels


def paper_class(kind: str) -> type[Paper]:
    view = view_of(kind)
    return view.load(view.paper) if view.paper else Paper


def paper_for(problem: Problem, positions: Mapping[str, tuple[float, float]] | None = None) -> Paper:
    return paper_class(problem.kind)(problem, positions)


class Paper:
    """The defaults need only the kind's view and its painter."""

    def __init__(self, problem: Problem, positions: Mapping[str, tuple[float, float]] | None = None) -> None:
        self.problem: Any = problem
        self.view, self.positions = view_of(problem.kind), positions or {}
        self.painter: Any = painter_for(problem, positions)

    # In a report.

    def statement(self, theme: Theme) -> list[Block]:
        """The problem, fully enough to solve it again."""
        return [self.picture(self.sheet_size(), theme), Facts(self.ends())]

    def ends(self) -> dict[str, str]:
        starts = ", ".join(map(self.problem.text, self.problem.starts))
        return {tr("Start"): starts, tr("Goal"): self.view.goal_text(self.problem)}

    def picture(self, size: QSizeF, theme: Theme) -> Picture:
        return Picture(size.width(), size.height(), partial(self.painter.paint_problem, theme=theme), tr("Problem"))

    def solution(self, states: Sequence[State], theme: Theme) -> list[Block]:
        """Each state, over the move that led to it."""
        problem, size = self.problem, (self.painter.size() * 1.4).boundedTo(QSizeF(WIDTH / 3.4, 220))
        moves = [self.view.move_text(move) for move in moves_along(problem, states)]
        captions = [tr("Start"), *(f"{count}. {move}" for count, move in enumerate(moves, 1))]
        cells = []
        for state, caption in zip(states, captions, strict=True):
            draw = partial(self.painter.paint, state=state, theme=theme)
            cells.append([Picture(size.width(), size.height(), draw, problem.text(state), caption)])
        return in_rows(cells, int(WIDTH // max(size.width() + 20, 110)))

    # In a tree written as TikZ or DOT.

    has_floor: ClassVar[bool] = False
    """Whether the cells stand on a line."""

    def cells(self, state: State) -> list[list[str]]:
        """A state as the cells of a table, top row first."""
        return [[self.problem.text(state)]]

    # On a worksheet, in its key, and in the form that asks for them.

    @staticmethod
    def size_title() -> str:
        """What the numbers of an exercise's size are."""
        return tr("Size")

    def sheet_size(self) -> QSizeF:
        return QSizeF(min(WIDTH, 220 * self.painter.scene_aspect()), 220)

    def draw_on_sheet(self, qp: QPainter, rect: QRectF, theme: Theme) -> None:
        self.painter.paint_problem(qp, rect, theme)

    def notation(self) -> str:
        """What a move is, and how a student is to write states and moves."""
        return ""

    def backward_h(self) -> str:
        return tr("Going backward, h measures the way to the start.")

    def brief(self) -> str:
        """One line by which to know the problem, if it can be put so."""
        return ""

    def path_text(self, states: Sequence[State]) -> str:
        moves = moves_along(self.problem, states)
        return ", ".join(self.view.move_label(move) or self.view.move_text(move) for move in moves)


class PuzzlePaper(Paper):
    """A start beside a goal."""

    def statement(self, theme: Theme) -> list[Block]:
        one = self.painter.size()
        size = QSizeF(2 * one.width() + 0.6 * one.height(), one.height())
        return [self.picture(size.scaled(WIDTH, 130, Qt.AspectRatioMode.KeepAspectRatio), theme), Facts(self.ends())]

    def brief(self) -> str:
        return self.view.summary(self.problem)

    def draw_on_sheet(self, qp: QPainter, rect: QRectF, theme: Theme) -> None:
        width = rect.width() * 0.45
        height = min(rect.height() - CAPTION, 1.2 * width / self.painter.scene_aspect() + 30)
        top = rect.center().y() - (height + CAPTION) / 2
        for left, state, caption in (
            (rect.left(), self.problem.start, tr("Start")),
            (rect.right() - width, self.problem.goal, tr("Goal")),
        ):
            draw_label(qp, QRectF(left, top, width, CAPTION), caption, theme.muted, 12)
            self.draw_end(qp, QRectF(left, top + CAPTION, width, height), state, theme)
        draw_label(qp, QRectF(rect.left(), top + CAPTION, rect.width(), height), "→", theme.muted, 18)

    def draw_end(self, qp: QPainter, rect: QRectF, state: State, theme: Theme) -> None:
        self.painter.paint(qp, rect, state, theme)
