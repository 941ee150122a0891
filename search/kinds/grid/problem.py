"""Routes across a grid of cells, each a wall or a cost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from search.common.costs import FINEST_UNIT
from search.common.progress import Progress
from search.engine.space import Model
from search.engine.state import Array, Packed
from search.errors import InputError
from search.kinds.grid.cells import Cell, Layers, checked_cell, layer_of, layers_of, marked, spelled
from search.kinds.grid.mazes import regions
from search.kinds.grid.notation import GridNotation
from search.kinds.grid.space import DIAGONAL, NAMES, OCTILE, VARIABLES, GridSpace
from search.problems.directions import STEPS, letters_in
from search.problems.fields import required, switch
from search.problems.problem import Heuristic, Move, Problem, Solvability, normalise


@dataclass(frozen=True)
class Grid(Problem):
    """A state is a row and a column, from 1.

    >>> import search
    >>> search.solve(search.Grid(["S.#", ".3G"])).solution.cost
    5
    """

    cells: tuple[str, ...]
    """`#` is a wall, `S` a start, `G` a goal, a digit the cost of entering, and `.` a plain cell."""
    diagonal: bool = False
    start: tuple[Cell, ...] = ()
    """More starts. Only those that no letter can show are kept here."""
    goal: tuple[Cell, ...] = ()

    kind = "grid"
    any_state_can_start = True
    proves_unsolvable = False
    state_variables = VARIABLES

    def __post_init__(self) -> None:
        cells, start, goal = spelled(self.layers)
        normalise(self, cells=cells, start=start, goal=goal, diagonal=bool(self.diagonal))
        normalise(self, default_heuristic="octile" if self.diagonal else "manhattan")

    @classmethod
    def from_layers(cls, layers: Layers, diagonal: bool = False) -> "Grid":
        cells, start, goal = spelled(layers)
        return cls(cells, diagonal, start, goal)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Grid":
        return cls(
            required(data, "cells"), switch(data, "diagonal", False), data.get("start", ()), data.get("goal", ())
        )

    def to_json(self) -> dict[str, Any]:
        ends = {name: list(map(list, cells)) for name, cells in (("start", self.start), ("goal", self.goal)) if cells}
        return {"kind": "grid", "cells": list(self.cells), "diagonal": self.diagonal, **ends}

    @cached_property
    def layers(self) -> Layers:
        costs, starts, goals = layers_of(self.cells)
        return Layers(costs, starts | layer_of(self.start, costs, "start"), goals | layer_of(self.goal, costs, "goal"))

    @property
    def rows(self) -> int:
        return len(self.cells)

    @property
    def columns(self) -> int:
        return len(self.cells[0])

    @cached_property
    def starts(self) -> tuple[Cell, ...]:
        return marked(self.layers.starts)

    @cached_property
    def goals(self) -> tuple[Cell, ...]:
        return marked(self.layers.goals)

    @property
    def heuristics(self) -> dict[str, Heuristic]:
        admissible = dict.fromkeys(("zero", "chebyshev", "euclidean", "octile"), Heuristic())
        return admissible | {"manhattan": Heuristic(not self.diagonal, not self.diagonal)}

    @cached_property
    def uniform_costs(self) -> bool:
        costs = self.layers.costs
        return not self.diagonal and bool(((costs == costs.max()) | (costs == 0)).all())

    @cached_property
    def largest_cost(self) -> float:
        longest_move = DIAGONAL / FINEST_UNIT if self.diagonal else 1
        return (int(self.layers.costs.sum()) + 9) * longest_move + self.rows + self.columns

    def check_complete(self) -> None:
        if not self.starts or not self.goals:
            raise InputError("no-goal-cell" if self.starts else "no-start-cell")

    def is_goal(self, state: Cell) -> bool:
        return bool(self.layers.goals[state[0] - 1, state[1] - 1])

    def text(self, state: Cell) -> str:
        return f"{state[0]} {state[1]}"

    def parse(self, text: str) -> Cell:
        return checked_cell(text, self.layers.costs, "state")

    def notation(self) -> GridNotation:
        return GridNotation(self)

    def move(self, state: Cell, child: Cell) -> Move:
        return Move(None, state, child)

    def with_ends(self, start: Any = None, goal: Any = None) -> "Grid":
        """With these cells, or this one, in place of its starts or its goals."""
        costs, starts, goals = self.layers
        starts = starts if start is None else layer_of(start, costs, "start")
        goals = goals if goal is None else layer_of(goal, costs, "goal")
        return self.from_layers(Layers(costs, starts, goals), self.diagonal)

    def starting_at(self, state: Cell) -> "Grid":
        return self.with_ends(start=state)

    def reversed(self) -> "Grid":
        costs, starts, goals = self.layers
        inverse = Grid if isinstance(self, _Backward) else _Backward
        return inverse.from_layers(Layers(costs, goals, starts), self.diagonal)

    def solvability(self) -> Solvability:
        if not self.starts or not self.goals:
            return Solvability(False, "no-goal" if self.starts else "no-start")
        return Solvability(self._reaches_goal, "reachable")

    @cached_property
    def _reaches_goal(self) -> bool:
        costs, starts, goals = self.layers
        region = regions(costs > 0)
        return bool(np.isin(region[starts], region[goals]).any())

    def encode(self, state: Cell) -> Packed:
        return state[0] * (self.columns + 2) + state[1], 0, 0

    def decode(self, words: Sequence[int]) -> Cell:
        return divmod(int(words[0]), self.columns + 2)

    def model(
        self, heuristic: str = "zero", informed: bool = False, order: str = "given", progress: Progress | None = None
    ) -> Model:
        space, number = self._space, NAMES.index(heuristic)
        straight = tuple(down * space.width + across for down, across in map(STEPS.__getitem__, letters_in(order)))
        unit = FINEST_UNIT if self.diagonal or number >= OCTILE else 1
        space, branching = space._replace(straight=straight, unit=unit), 8 if self.diagonal else 4
        return Model(space, 1, branching, number, unit, wide=True, numbered=len(space.costs))

    @cached_property
    def _space(self) -> GridSpace:
        costs, goals = np.pad(self.layers.costs, 1), np.pad(self.layers.goals, 1)
        columns = np.flatnonzero(goals.any(axis=0))
        return GridSpace(
            width=self.columns + 2,
            costs=costs.ravel(),
            is_goal=goals.ravel(),
            straight=(0, 0, 0, 0),
            diagonal=self.diagonal,
            unit=1,
            backward=isinstance(self, _Backward),
            goal_columns=columns,
            goal_rows=_nearest_rows(goals[:, columns]),
        )


class _Backward(Grid):
    """A grid with its moves inverted."""


def _nearest_rows(goals: Array) -> Array:
    """For each cell, the row of the nearest goal in its column. Every column has one."""
    row, far = np.arange(len(goals), dtype=np.int32)[:, None], 2 * len(goals)
    above = np.maximum.accumulate(np.where(goals, row, -far))
    below = np.minimum.accumulate(np.where(goals, row, far)[::-1])[::-1]
    return np.ascontiguousarray(np.where(row - above <= below - row, above, below))
