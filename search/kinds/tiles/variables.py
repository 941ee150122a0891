"""What a formula can say about the blank, and about a tile. A tile's features are its number and its cell."""

from collections.abc import Sequence

import numpy as np

from search.engine import space as engine
from search.engine.jit import divide, implements
from search.engine.state import Array, Packed, field
from search.formulas.variables import state_variable, table_entries
from search.kinds.tiles.space import SmallTilesSpace, TilesSpace, blank_cell

BLANK_VARIABLES = ("blank_row", "blank_col", "blank_goal_row", "blank_goal_col", "blank_distance")


@implements(state_variable, TilesSpace, SmallTilesSpace)
def _blank_variable(space: TilesSpace, number: int, state: Packed) -> int:
    row, column = divide(blank_cell(space, state), space.columns)
    goal_row, goal_column = int(space.home[0, 0]), int(space.home[1, 0])
    distance = abs(row - goal_row) + abs(column - goal_column)
    return (row + 1, column + 1, goal_row + 1, goal_column + 1, distance)[number]


def tile_variables(goal: Sequence[int], columns: int) -> dict[str, Array]:
    tile, cell = np.indices((len(goal), len(goal)), sparse=True)
    row, col = np.divmod(cell, columns)
    goal_row, goal_col = np.divmod(np.argsort(goal)[tile], columns)
    distance = abs(row - goal_row) + abs(col - goal_col)
    places = {"row": row + 1, "col": col + 1, "goal_row": goal_row + 1, "goal_col": goal_col + 1}
    return {"tile": tile, **places, "distance": distance, "misplaced": distance > 0}


@implements(table_entries, TilesSpace, SmallTilesSpace)
def _tile_entries(space: TilesSpace, state: Packed, strides: Array, entries: Array) -> int:
    count, by_tile, by_cell = 0, strides[0], strides[1]
    for cell in range(space.rows * space.columns):
        tile = state[0] >> 4 * cell & 15 if engine.words(space) == 1 else field(space.packing, state, cell)
        entries[count] = tile * by_tile + cell * by_cell
        count += tile != 0
    return count


def by_byte(cost: Array) -> Array:
    """A table [..., cell, tile] of 16 cells as [..., byte of the word, its value]: two cells to a lookup."""
    value = np.arange(256)
    return (cost[..., 0:16:2, value & 15] + cost[..., 1:16:2, value >> 4]).ravel()
