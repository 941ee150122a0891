"""Text that names no format: a board, a grid of 0 and 1, a matrix of distances, or a list of edges or successors.

Each kind in `_SHAPES` says how well the text fits it. If two are likely, the user is asked which it is.
"""

from collections.abc import Callable
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from search.errors import InputError
from search.files import boards, mazes
from search.files.graphs import edge_list, literal, matrix, typed
from search.files.graphs.parts import Parts, check_alphabets, graph_file
from search.files.graphs.statements import take_statements
from search.files.limits import check_edges
from search.files.memory import release
from search.files.native import ProblemFile
from search.files.sheet import TOP, Sheet, read_sheet
from search.files.source import Source
from search.kinds.tiles.problem import Tiles, ordered_board


class Fit(IntEnum):
    NO = 0
    POSSIBLE = 1  # Offered, but not chosen unasked.
    LIKELY = 2


class Page:
    """The text, and each way of splitting it that a shape asks for."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.parts = Parts()

    @cached_property
    def plain(self) -> Sheet:
        """The cells of the whole text."""
        return read_sheet(self.source, self.source.text)

    @cached_property
    def bits(self) -> mazes.Bits | None:
        return mazes.find_bits(self.source.text)

    @cached_property
    def is_board(self) -> bool:
        source = self.source
        # A node's name may be as short as this, and a board can't.
        if any(end is not None and len(end) < 4 for end in (source.start, source.goal)):
            return False
        if self.bits or not boards.resembles_board(source.text):
            return False
        rows = self.plain.rows[:TOP]
        widest = max(len(row.cells) for row in rows)
        return not any(len(row.cells) == widest and edge_list.names_both_ends(row) for row in rows)

    @cached_property
    def body(self) -> str | Sheet:
        """The edges or the matrix. What the text says beside them is in `parts` by then."""
        return literal.read(self.source, self.parts) or take_statements(self.source, self.parts)

    @cached_property
    def sheet(self) -> Sheet:
        return self.body if isinstance(self.body, Sheet) else read_sheet(self.source, self.body)

    @cached_property
    def matrix(self) -> matrix.Matrix | None:
        if self.is_board and self.source.choices.kind in (None, "tiles"):
            return None
        sheet = self.sheet
        return None if self.source.format == "successors" else matrix.find(sheet)


def _tiles_fit(page: Page) -> Fit:
    source = page.source
    if page.is_board or (source.start is None and not page.bits and boards.is_only_digits(source.text)):
        return Fit.LIKELY
    return Fit.NO


def _tiles(page: Page) -> ProblemFile:
    source = page.source
    source.format = "board"
    start, *goal = boards.parse_boards(source.text)
    if not goal and boards.goal_comes_first(source.text):
        if source.start is None:
            raise InputError("board-only-goal")
        goal = [start]
    if not goal:
        source.note("ordered-goal")
    return ProblemFile(Tiles(start, goal[0] if goal else ordered_board(len(start), len(start[0]))))


def _graph_fit(page: Page) -> Fit:
    if page.bits and len(page.bits.rows) != max(len(row.cells) for row in page.bits.rows):
        return Fit.LIKELY if page.source.choices.edges else Fit.NO
    if not page.is_board:
        return Fit.LIKELY if page.matrix else Fit.NO
    rows = [row for row in page.plain.rows if len(row.cells) > 1]
    widths = {len(row.cells) for row in rows}
    if len(rows) < 2 or widths not in ({2}, {3}) or not all(cell.isdigit() for row in rows for cell in row.cells):
        return Fit.NO
    # A ring of edges has each number twice, just as two narrow boards with nothing between them have.
    unbroken = rows[-1].line - rows[0].line == len(rows) - 1
    repeats = len({cell for row in rows for cell in row.cells}) <= len(rows) + 1 and len(rows) > 2
    return Fit.LIKELY if widths == {2} and unbroken and repeats else Fit.POSSIBLE


def _graph(page: Page) -> ProblemFile:
    source = page.source
    if page.matrix:
        return matrix.read_graph(source, page.sheet, page.matrix, page.parts)
    if source.format != "successors":
        source.format = "edges"
    if isinstance(page.body, Sheet):
        edge_list.read_bare(source, page.sheet, page.parts)
    elif not typed.read(source, page.body, page.sheet, page.parts):
        edge_list.read(source, page.sheet, page.parts)
    release(page.sheet.rows)
    if not source.text.isascii():
        check_alphabets(page.parts)
    return graph_file(source, page.parts)


def _tour(page: Page) -> ProblemFile:
    if not page.matrix:
        raise InputError("tour-needs-matrix")
    return matrix.read_tour(page.source, page.sheet, page.matrix, page.parts)


def _grid(page: Page) -> ProblemFile:
    return mazes.read_bits(page.source, page.bits) if page.bits else mazes.read(page.source)


class _Shape(NamedTuple):
    fit: Callable[[Page], Fit]
    read: Callable[[Page], ProblemFile]


_SHAPES = {
    "tiles": _Shape(_tiles_fit, _tiles),
    "graph": _Shape(_graph_fit, _graph),
    "tour": _Shape(lambda page: Fit.POSSIBLE if not page.bits and page.matrix else Fit.NO, _tour),
    "grid": _Shape(lambda page: Fit.LIKELY if page.bits else Fit.NO, _grid),
}
_OTHERWISE = "graph"  # A list of edges takes too many forms to be known before it is read.


def read(source: Source) -> ProblemFile:
    check_edges(source.text.count("\n") - source.text.count("\n\n") - 100)  # Some lines are titles or comments.
    page = Page(source)
    fits = {kind: fit for kind, shape in _SHAPES.items() if (fit := shape.fit(page))}
    likely = [kind for kind, fit in fits.items() if fit is Fit.LIKELY] or [_OTHERWISE]
    if "graph" in likely and (source.choices.edges or source.choices.cost):
        likely = ["graph"]
    kind = source.choices.kind or likely[0]
    if kind not in _SHAPES:
        raise InputError("file-not-that-kind", name=kind, kinds=", ".join(_SHAPES))
    if len(fits) > 1:
        doubt = InputError("file-which-kind", kinds=", ".join(likely))
        kind = source.ask("kind", dict.fromkeys([*fits, kind]), doubt, likely[0] if len(likely) == 1 else None)
    return _SHAPES[kind].read(page)
