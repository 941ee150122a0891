"""A grid as the engine runs it. It has a border of walls, and a packed state is a cell's number, row by row."""

import math
from typing import NamedTuple

from search.engine import space as engine
from search.engine.jit import divide, implements, inline
from search.engine.space import Children, emit
from search.engine.state import Array, Packed
from search.formulas.variables import state_variable

DIAGONAL = 1_414_213_562
"""The length of a diagonal move, in the finest unit."""

NAMES = ("zero", "chebyshev", "manhattan", "octile", "euclidean")
"""From `octile` on they need the finest unit."""
ZERO, CHEBYSHEV, MANHATTAN, OCTILE, EUCLIDEAN = range(len(NAMES))

VARIABLES = ("row", "col", "goal_row", "goal_col", "cost")
ROW, COLUMN, GOAL_ROW, GOAL_COLUMN, COST = range(len(VARIABLES))


class GridSpace(NamedTuple):
    width: int
    costs: Array
    """Of entering each cell. A wall has 0."""
    is_goal: Array
    straight: tuple[int, ...]
    """What each move adds to a cell's number, in successor order."""
    diagonal: bool
    unit: int
    """The length of a straight move."""
    backward: bool
    """Whether moves are inverted, so that each costs what the cell it leaves does."""
    goal_columns: Array
    """The columns that hold a goal."""
    goal_rows: Array
    """[row, i] is the row of the nearest goal in column `goal_columns[i]`. The nearest of all is one of these."""


implements(engine.words, GridSpace)(engine.one_word)


@inline
def _enter(space: GridSpace, children: Children, count: int, cell: int, step: int, length: int, avoid: Packed) -> int:
    cost = space.costs[cell + step]
    paid = space.costs[cell] if space.backward else cost
    # A wall is written and then not counted, which costs less than a branch that can't be predicted.
    return emit(children, count, 1, (cell + step, 0, 0), length * paid, avoid) - (cost == 0)


@implements(engine.successors, GridSpace)
def _successors(space: GridSpace, state: Packed, avoid: Packed, children: Children) -> int:
    cell, count = state[0], 0
    for move in range(4):
        count = _enter(space, children, count, cell, space.straight[move], space.unit, avoid)
    if space.diagonal:
        for corner in range(4):  # Clockwise from the upper left.
            down, across = -space.width if corner < 2 else space.width, 1 if 0 < corner < 3 else -1
            if space.costs[cell + down] != 0 and space.costs[cell + across] != 0:
                count = _enter(space, children, count, cell, down + across, DIAGONAL, avoid)
    return count


@implements(engine.is_goal, GridSpace)
def _is_goal(space: GridSpace, state: Packed) -> bool:
    return space.is_goal[state[0]]


@inline
def _distance(space: GridSpace, heuristic: int, rows: int, columns: int) -> int:
    if heuristic == MANHATTAN:
        return (rows + columns) * space.unit
    longer, shorter = max(rows, columns), min(rows, columns)
    if heuristic == CHEBYSHEV:
        return longer * space.unit
    # A diagonal move costs a hair less than the root of 2, so along a diagonal the straight line would overestimate.
    if heuristic == OCTILE or (space.diagonal and rows == columns):
        return (longer - shorter) * space.unit + shorter * DIAGONAL
    return int(math.sqrt(float(rows * rows + columns * columns)) * space.unit + 0.5)


@inline
def _nearest_goal(space: GridSpace, heuristic: int, cell: int) -> tuple[int, int]:
    """Its distance, and the place of its column in `goal_columns`."""
    row, column = divide(cell, space.width)
    least, nearest = 0, 0
    for i in range(len(space.goal_columns)):
        columns = abs(column - space.goal_columns[i])
        if i == 0 or columns * space.unit < least:
            distance = _distance(space, heuristic, abs(row - space.goal_rows[row, i]), columns)
            if i == 0 or distance < least:
                least, nearest = distance, i
    return least, nearest


@implements(engine.estimate, GridSpace)
def _estimate(space: GridSpace, heuristic: int, state: Packed) -> int:
    return 0 if heuristic == ZERO else _nearest_goal(space, heuristic, state[0])[0]


@implements(state_variable, GridSpace)
def _variable(space: GridSpace, number: int, state: Packed) -> int:
    row, column = divide(state[0], space.width)
    if number == COST:
        return int(space.costs[state[0]])
    if number <= COLUMN or len(space.goal_columns) == 0:
        return row if number in (ROW, GOAL_ROW) else column
    i = _nearest_goal(space, OCTILE if space.diagonal else MANHATTAN, state[0])[1]
    return int(space.goal_rows[row, i]) if number == GOAL_ROW else int(space.goal_columns[i])
