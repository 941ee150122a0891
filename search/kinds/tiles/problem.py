"""Sliding tiles. A packed state holds the tile in each cell, row by row."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, repeat
from typing import Any

import numpy as np

from search.common.progress import Progress
from search.engine.space import Model
from search.engine.state import Array, Packed, Packing, pack, packing, unpack, words_used
from search.errors import InputError
from search.kinds.tiles.limits import MAX_SIDE, MIN_SIDE
from search.kinds.tiles.notation import TileNotation
from search.kinds.tiles.patterns import NO_PATTERNS, tile_patterns
from search.kinds.tiles.space import CENTRE, MANHATTAN, MISPLACED, NAMES, NILSSON, PDB, RIM, SmallTilesSpace, TilesSpace
from search.kinds.tiles.variables import BLANK_VARIABLES, by_byte, tile_variables
from search.problems.directions import STEPS, letters_in
from search.problems.fields import distinct, listed, required
from search.problems.problem import Heuristic, Move, Solvability, Term, normalise
from search.problems.puzzle import Puzzle

Board = tuple[tuple[int, ...], ...]

WORTH_TABLES = 12
"""Up to this h, or on an 8-puzzle, the search ends sooner than a pattern database is built."""
NEAR_GOAL = 24
"""Up to this h, A* stays within memory, and its tree is the easier one to read."""


def ordered_board(rows: int, columns: int) -> Board:
    """1, 2, 3 and so on, with the blank last."""
    return board_of([*range(1, rows * columns), 0], columns)


def board_of(cells: Sequence[int], columns: int) -> Board:
    return tuple(tuple(cells[at : at + columns]) for at in range(0, len(cells), columns))


def _cells(board: Board) -> list[int]:
    return list(chain.from_iterable(board))


def _checked(value: Any, place: str) -> Board:
    board = tuple(listed(row, place) for row in listed(value, place))
    for number, row in enumerate(board, 1):
        if len(row) != len(board[0]):
            raise InputError("ragged-board", place=place, row=number, length=len(row), expected=len(board[0]))
    rows, columns = len(board), len(board[0]) if board else 0
    if not (MIN_SIDE <= rows <= MAX_SIDE and MIN_SIDE <= columns <= MAX_SIDE):
        raise InputError("board-size", place=place, rows=rows, columns=columns)
    for tile in _cells(board):
        if type(tile) is not int or not 0 <= tile < rows * columns:
            raise InputError("bad-tile", place=place, value=tile, largest=rows * columns - 1)
    distinct(_cells(board), "repeated-tile", place)
    return board


@dataclass(frozen=True)
class Tiles(Puzzle):
    start: Board
    goal: Board

    kind = "tiles"
    default_heuristic = "manhattan"
    state_variables = BLANK_VARIABLES
    trial_nodes = 2_000_000

    def __post_init__(self) -> None:
        normalise(self, start=_checked(self.start, "start"), goal=_checked(self.goal, "goal"))
        self._check_size(self.start)

    def _check_size(self, board: Board) -> None:
        if (len(board), len(board[0])) != (self.rows, self.columns):
            raise InputError("unequal-sizes", start=f"{len(board)}×{len(board[0])}", goal=f"{self.rows}×{self.columns}")

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Tiles":
        return cls(required(data, "start"), required(data, "goal"))

    def to_json(self) -> dict[str, Any]:
        return {"kind": "tiles", "start": list(map(list, self.start)), "goal": list(map(list, self.goal))}

    @property
    def rows(self) -> int:
        return len(self.goal)

    @property
    def columns(self) -> int:
        return len(self.goal[0])

    @property
    def heuristics(self) -> dict[str, Heuristic]:
        known = dict.fromkeys(NAMES[:NILSSON], Heuristic())
        if (self.rows, self.columns) == (3, 3) and self.goal[1][1] == 0:
            known["nilsson"] = Heuristic(admissible=False, consistent=False)
        # A table entry is the least over the blank's regions, so it can drop by more than one move.
        return known | {"pdb": Heuristic(consistent=False, slow=True)}

    @cached_property
    def _least_moves(self) -> float:
        return sum(term.value for term in self.terms(self.start, "linear-conflict"))

    @property
    def best_heuristic(self) -> str:
        return "pdb" if self.rows * self.columns > 9 and self._least_moves > WORTH_TABLES else "linear-conflict"

    @property
    def outgrows_memory(self) -> bool:
        return self.rows * self.columns > 12 and self._least_moves > NEAR_GOAL

    @property
    def patience(self) -> int | None:
        return 200_000_000 if self.rows * self.columns > 16 else None

    def text(self, state: Board) -> str:
        return "/".join(" ".join(map(str, row)) for row in state)

    def parse(self, text: str) -> Board:
        rows = [[int(t) if t.isdecimal() and len(t) < 9 else t for t in row.split()] for row in text.split("/")]
        board = _checked(rows, "state")
        self._check_size(board)
        return board

    def notation(self) -> TileNotation:
        return TileNotation(self)

    def move(self, state: Board, child: Board) -> Move:
        row, column = divmod(_cells(child).index(0), self.columns)
        return Move(state[row][column], (row, column), divmod(_cells(state).index(0), self.columns))

    def random_start(self, rng: random.Random) -> Board:
        while True:
            board = board_of(rng.sample(_cells(self.goal), self.rows * self.columns), self.columns)
            if self.starting_at(board).solvability().solvable:
                return board

    def shuffled(self, rng: random.Random) -> Board:
        """A random start other than the goal."""
        return next(board for board in map(self.random_start, repeat(rng)) if board != self.goal)

    def solvability(self) -> Solvability:
        """A move keeps the parity of the inversions, plus that of the blank's row where the width is even."""
        even_width = self.columns % 2 == 0
        facts = {}
        for name, board in (("start", self.start), ("goal", self.goal)):
            cells = _cells(board)
            inversions = sum(a > b > 0 for a, b in combinations(cells, 2))
            facts[name] = inversions + even_width * (cells.index(0) // self.columns + 1)
        return Solvability((facts["start"] - facts["goal"]) % 2 == 0, "parity-row" if even_width else "parity", facts)

    @cached_property
    def _packing(self) -> Packing:
        cells = self.rows * self.columns
        return packing(cells, max(cells, 16))

    def encode(self, state: Board) -> Packed:
        return pack(self._packing, _cells(state))

    def decode(self, words: Sequence[int]) -> Board:
        return board_of(unpack(self._packing, words), self.columns)

    def model(
        self, heuristic: str = "zero", informed: bool = False, order: str = "given", progress: Progress | None = None
    ) -> Model:
        words = words_used(self._packing)
        goal = _cells(self.goal)
        follower = np.zeros(len(goal), np.uint8)
        if "nilsson" in self.heuristics:
            follower[[goal[cell] for cell in RIM]] = [goal[cell] for cell in RIM[1:] + RIM[:1]]
        space = (SmallTilesSpace if words == 1 else TilesSpace)(
            words=words,
            packing=self._packing,
            goal=self.encode(self.goal),
            rows=self.rows,
            columns=self.columns,
            beside=self._beside(letters_in(order)),
            home=np.array(np.divmod(np.argsort(goal), self.columns), np.uint8),
            tile_cost=by_byte(self._tile_cost) if words == 1 else self._tile_cost.ravel(),
            follower=follower,
            patterns=tile_patterns(np.array(self.goal), progress) if heuristic == "pdb" else NO_PATTERNS,
        )
        return Model(space, words, len(STEPS), NAMES.index(heuristic))

    def _beside(self, letters: str) -> Array:
        row, column = np.divmod(np.arange(self.rows * self.columns), self.columns)
        steps = [STEPS[letter] for letter in letters]
        to = [
            (row + r).clip(0, self.rows - 1) * self.columns + (column + c).clip(0, self.columns - 1) for r, c in steps
        ]
        return np.array(to, np.uint8).T.ravel()

    @cached_property
    def _tile_cost(self) -> Array:
        """[heuristic, cell, tile] for the heuristics that are sums over tiles."""
        cells = np.arange(self.rows * self.columns)
        row, column = np.divmod(cells, self.columns)
        home = np.argsort(_cells(self.goal))
        distance = (abs(row[:, None] - row[home]) + abs(column[:, None] - column[home])) * (cells > 0)
        cost = np.zeros((MANHATTAN + 1, 32, 32), np.uint8)
        cost[MISPLACED:, : len(cells), : len(cells)] = distance > 0, distance
        return cost

    def piece_variables(self) -> dict[str, Array]:
        return tile_variables(_cells(self.goal), self.columns)

    def pieces(self, state: Board) -> list[int]:
        return [tile for tile in _cells(state) if tile]

    def sum_by_byte(self, table: Array) -> Array | None:
        cells = self.rows * self.columns
        if cells > 16:
            return None
        cost = np.zeros((16, 16))
        cost[:cells, 1:cells] = np.broadcast_to(table, (cells, cells)).T[:, 1:]
        return by_byte(cost)

    def terms(self, state: Board, heuristic: str) -> list[Term]:
        if heuristic not in NAMES[MISPLACED:PDB]:
            return []
        cells = _cells(state)
        cost = self._tile_cost[min(NAMES.index(heuristic), MANHATTAN)]
        reason = "misplaced" if heuristic == "misplaced" else "distance"
        terms = [Term(tile, reason, int(cost[cell, tile])) for cell, tile in enumerate(cells) if cost[cell, tile]]
        if heuristic == "linear-conflict":
            lines = zip((*state, *zip(*state, strict=True)), (*self.goal, *zip(*self.goal, strict=True)), strict=True)
            terms += [Term(tile, "conflict", 2) for line, wanted in lines for tile in _must_leave(line, wanted)]
        if heuristic == "nilsson":
            rim, wanted = ([board[cell] for cell in RIM] for board in (cells, _cells(self.goal)))
            terms += [Term(cells[CENTRE], "centre", 3)] if cells[CENTRE] else []
            terms += [
                Term(tile, "sequence", 6)
                for i, tile in enumerate(rim)
                if tile and rim[(i + 1) % 8] != wanted[(wanted.index(tile) + 1) % 8]
            ]
        return terms


def _must_leave(line: Sequence[int], wanted: Sequence[int]) -> list[int]:
    """The fewest tiles to take out of a line so that those that belong in it are in order."""
    own = [tile for tile in line if tile and tile in wanted]
    kept = next(
        kept
        for size in range(len(own), -1, -1)
        for kept in combinations(own, size)
        if list(kept) == sorted(kept, key=wanted.index)
    )
    return [tile for tile in own if tile not in kept]
