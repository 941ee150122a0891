"""Answers on sliding tiles: boards as people write them and programs print them, tiles moved, or directions."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any

from search.errors import InputError
from search.problems.directions import LETTERS, read_directions
from search.problems.notation import ARROW, Notation, Obstacle, Reading, Written, pieces

_OPPOSITE = dict(zip("LURD", "RDLU", strict=True))

_SURE_BLANK = r"_+|[*□]|' ?'|\" ?\"|(?<![^\W\d_])(?:none|null|nan|[xхb])(?![^\W\d_])"
_BLANKS = (_SURE_BLANK, rf"{_SURE_BLANK}|[-–—−.·#]")
"""A dash or a dot is the blank only where the board would lack one."""
_SPIRAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)


class TileNotation(Notation):
    has_names = False
    directions = "LURD"
    hard_heuristics = ("pdb",)

    def __init__(self, problem: Any) -> None:
        super().__init__(problem)
        self._columns, self._size = problem.columns, problem.rows * problem.columns
        tile = "[0-9]" if self._size <= 10 else "[0-9]{1,3}"  # Tiles of one digit may run together.
        self._cell_patterns = [re.compile(f"{tile}|{blank}", re.IGNORECASE) for blank in _BLANKS]

    def states(self, text: str) -> list[Written]:
        boards = []
        for cells in self._boards(text):
            tiles = [int(cell) if cell.isdigit() else 0 for _, cell in cells]
            if sorted(tiles) != list(range(self._size)):
                begin, end = cells[0].offset, cells[-1].offset + len(cells[-1].what)
                raise self.bad_state(text[begin:end], begin)
            boards.append(Written(cells[0].offset, self._folded(tiles)))
        return boards

    def _boards(self, text: str) -> Iterator[list[Written]]:
        """The cells of each board. It is on one line, perhaps beside others, or on as many lines as it has rows."""
        rows: list[list[Written]] = []
        for offset, line in pieces(text, rf"\n|{ARROW}"):
            if not re.search(r"[^\W_]|[←↑↓]", line):  # A border.
                continue
            if not re.search("[0-9]", line):
                if re.search("[0-9]", text):  # What is left of a caption.
                    continue
                raise self.bad_state(line, offset)
            cells = self._cells(line, offset)
            if len(cells) in (self._columns, self._columns - 1):
                rows.append(cells)
            if rows and (rows[-1] is not cells or len(rows) == self.problem.rows):
                yield _with_gap_filled(rows, text)
                rows = []
            elif not rows:
                size = len(cells) if len(cells) % self._size else self._size
                yield from (cells[at : at + size] for at in range(0, len(cells), size))
        if rows:
            yield list(chain.from_iterable(rows))

    def _cells(self, line: str, offset: int) -> list[Written]:
        ways = [[Written(offset + m.start(), m[0]) for m in way.finditer(line)] for way in self._cell_patterns]
        if gap := re.search(r"(?<=[\t,;|]) *(?=[\t,;|])", line):  # An empty cell of a table.
            ways.append(sorted([*ways[0], Written(offset + gap.start(), "")]))
        fitting = (cells for cells in ways if len(cells) == self._columns or len(cells) % self._size == 0)
        return next(fitting, ways[0])

    def _folded(self, tiles: Any) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(tiles[at : at + self._columns]) for at in range(0, self._size, self._columns))

    def solution(self, text: str) -> list[Reading]:
        """Directions may be the blank's or the tiles'."""
        if steps := read_directions(text):
            opposite = [Written(offset, _OPPOSITE[letter]) for offset, letter in steps]
            return [self.played(steps, self._play), self.played(opposite, self._play)]
        numbers = [Written(number.start(), int(number[0])) for number in re.finditer(r"[0-9]{1,9}", text)]
        if not numbers:
            raise self.bad_state(text, len(text) - len(text.lstrip()))
        if re.search(r"[/_*]", text) or not all(0 < tile < self._size for _, tile in numbers):
            return super().solution(text)
        with suppress(InputError):  # Boards whose blank is a dash, a cross or an empty cell.
            return super().solution(text)
        return [self.played(numbers, self._play)]

    def _play(self, state: Any, move: str | int) -> Any:
        for child, _ in self.problem.successors(state):
            if move in (self.problem.move(state, child).piece, self.direction(state, child)):
                return child
        return Obstacle("far", move) if isinstance(move, int) else Obstacle("edge")

    def solution_examples(self) -> list[str]:
        return ["6 8 2" if self._size > 8 else "3 1 2", "U U L"]

    def direction(self, state: Any, child: Any) -> str:
        """The way that the blank goes."""
        (row, column), (to_row, to_column) = _blank(state), _blank(child)
        return LETTERS[to_row - row, to_column - column]

    def with_blank_counted(self, heuristic: str) -> Callable[[Any], float] | None:
        if heuristic not in ("misplaced", "manhattan", "linear-conflict"):
            return None
        home = _blank(self.problem.goal)

        def h(state: Any) -> float:
            away = sum(abs(here - there) for here, there in zip(_blank(state), home, strict=True))
            return float(self.problem.estimate(state, heuristic) + (away > 0 if heuristic == "misplaced" else away))

        return h

    def other_goals(self, last: Any) -> list[Any]:
        usual = [(*range(1, self._size), 0), range(self._size), *[_SPIRAL] * (self._size == len(_SPIRAL))]
        return [replace(self.problem, goal=goal) for goal in (*map(self._folded, usual), last) if goal]

    def small_problem(self, rng: Random) -> Any:
        return replace(self.problem, start=self.near(self.problem.goal, rng))


def _blank(board: Any) -> tuple[int, int]:
    return next((number, row.index(0)) for number, row in enumerate(board) if 0 in row)


def _with_gap_filled(rows: list[list[Written]], text: str) -> list[Written]:
    """A blank that is printed as a space shows only in how its row lines up with a full one."""

    def ends(row: list[Written]) -> list[int]:
        margin = text.rfind("\n", 0, row[0].offset)
        return [len(text[margin + 1 : offset + len(cell)].expandtabs()) for offset, cell in row]

    full, cells = max(rows, key=len), []
    for row in rows:
        gaps = [place for place, end in enumerate(ends(full)) if end not in ends(row)] if len(row) < len(full) else []
        cells += [*row[: gaps[0]], Written(row[0].offset, ""), *row[gaps[0] :]] if len(gaps) == 1 else row
    return cells
