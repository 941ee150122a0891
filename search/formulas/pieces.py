"""The pieces that `sum(...)` goes over, for each kind of problem.

What a formula can say about a piece follows from a few small whole numbers, its features: for a tile, its number and
its cell. So the body of a sum is worked out beforehand for every combination of the features that it depends on, and
the engine only adds up entries of that table.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import int64, uint64

from search.common.limits import MAX_BLOCKS, MAX_PLATFORMS, MAX_SUPPORTS
from search.engine import space as engine
from search.engine.jit import implements, operation, scratch
from search.engine.state import Array, Packed, field
from search.kinds.blocks.platform_space import BlocksSpace
from search.kinds.blocks.platforms import Blocks
from search.kinds.blocks.stack_space import NOTHING, read_stacks
from search.kinds.blocks.table import TableBlocks
from search.kinds.blocks.table_space import ANYTHING, TableSpace, settled_blocks
from search.kinds.tiles.problem import Tiles
from search.kinds.tiles.space import SmallTilesSpace, TilesSpace
from search.kinds.tour.problem import Tour
from search.kinds.tour.space import TourSpace, read_route
from search.problems.problem import Problem, State

MAX_PIECES = 32
MAX_FEATURES = 6


def piece_variables(problem: Problem) -> dict[str, Array]:
    """Each variable of a piece, as an array with an axis for each feature: of length 1 where it doesn't matter."""
    build = _VARIABLES.get(problem.kind)
    return build(problem) if build else {}


def pieces_of(problem: Any, state: State) -> list[Any]:
    """The pieces, in the order in which `table_entries` reports them."""
    if problem.kind == "tiles":
        return [tile for row in state for tile in row if tile]
    return list(problem.cities if problem.kind == "tour" else problem.blocks)


def by_byte(problem: Any, table: Array) -> Array:
    """For a board that fits one word, a sum's table again as [byte of the word, its value]: two tiles to a lookup."""
    if problem.kind != "tiles" or problem.rows * problem.columns > 16:
        return np.empty(0)
    cells = problem.rows * problem.columns
    cost = np.zeros((16, 16))
    cost[:cells, 1:cells] = np.broadcast_to(table, (cells, cells)).T[:, 1:]
    value = np.arange(256)
    return (cost[0::2, value & 15] + cost[1::2, value >> 4]).ravel()


@operation
def table_entries(space: Any, state: Packed, strides: Array, entries: Array) -> int:
    """Write for each piece the sum of its features times `strides`, and return the number of pieces."""
    return 0


def _tile_variables(problem: Tiles) -> dict[str, Array]:
    cells = problem.rows * problem.columns
    tile, cell = np.indices((cells, cells), sparse=True)
    row, col = np.divmod(cell, problem.columns)
    goal_row, goal_col = np.divmod(np.argsort(np.ravel(problem.goal))[tile], problem.columns)
    distance = abs(row - goal_row) + abs(col - goal_col)
    places = {"row": row + 1, "col": col + 1, "goal_row": goal_row + 1, "goal_col": goal_col + 1}
    return {"tile": tile, **places, "distance": distance, "misplaced": distance > 0}


@implements(table_entries, TilesSpace, SmallTilesSpace)
def _tile_entries(space: TilesSpace, state: Packed, strides: Array, entries: Array) -> int:
    count, by_tile, by_cell = 0, strides[0], strides[1]
    for cell in range(space.rows * space.columns):
        if engine.words(space) == 1:
            tile = int64(state[0] >> uint64(4 * cell)) & 15
        else:
            tile = field(space.packing, state, cell)
        entries[uint64(count)] = tile * by_tile + cell * by_cell
        count += tile != 0
    return count


def _block_variables(problem: Blocks) -> dict[str, Array]:
    count = len(problem.blocks)
    block, platform, height, above, taken, settled = np.indices(
        (count, problem.floors, count, count, 2, 2), sparse=True
    )
    places = {name: (p, h) for p, stack in enumerate(problem.goal) for h, name in enumerate(stack)}
    goal_platform, goal_height = np.array([places[name] for name in problem.blocks]).T[:, block]
    return {
        "platform": platform + 1,
        "height": height + 1,
        "goal_platform": goal_platform + 1,
        "goal_height": goal_height + 1,
        "above": above,
        "misplaced": (platform != goal_platform) | (height != goal_height),
        "target_taken": taken,
        "settled": settled,
    }


@implements(table_entries, BlocksSpace)
def _block_entries(space: BlocksSpace, state: Packed, strides: Array, entries: Array) -> int:
    blocks = len(space.goal_on)
    on, above, heights = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS), scratch(MAX_PLATFORMS)
    platform_of, height_of = scratch(MAX_BLOCKS), scratch(MAX_BLOCKS)
    read_stacks(space.packing, state, on, above)
    for platform in range(space.platforms):
        block, height, settled = above[blocks + platform], 0, True
        while block != NOTHING:
            settled &= space.goal_on[block] == on[block]
            platform_of[block], height_of[block], entries[block] = platform, height, settled * strides[5]
            block, height = above[block], height + 1
        heights[platform] = height
    for block in range(blocks):
        platform, height = platform_of[block], height_of[block]
        goal_platform, goal_height = space.goal_platform[block], space.goal_height[block]
        taken = (heights[goal_platform] > goal_height) & ((platform != goal_platform) | (height != goal_height))
        entries[block] += block * strides[0] + platform * strides[1] + height * strides[2]
        entries[block] += (heights[platform] - 1 - height) * strides[3] + taken * strides[4]
    return blocks


def _table_variables(problem: TableBlocks) -> dict[str, Array]:
    count = len(problem.blocks)
    height, above, misplaced, taken, settled = np.indices((count, count, 2, 2, 2), sparse=True)
    return {"height": height + 1, "above": above, "misplaced": misplaced, "target_taken": taken, "settled": settled}


@implements(table_entries, TableSpace)
def _table_block_entries(space: TableSpace, state: Packed, strides: Array, entries: Array) -> int:
    table = len(space.goal_on)
    on, above = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS)
    read_stacks(space.packing, state, on, above)
    settled = settled_blocks(space, on, above)
    for bottom in range(table):
        if on[bottom] != table:
            continue
        block, size = bottom, 0
        while block != NOTHING:
            block, size = above[block], size + 1
        block = bottom
        for height in range(size):
            wanted = space.goal_on[block]
            misplaced = wanted != ANYTHING and wanted != on[block]
            taken = misplaced and wanted != table and above[wanted] != NOTHING
            entries[block] = height * strides[0] + (size - 1 - height) * strides[1] + misplaced * strides[2]
            entries[block] += taken * strides[3] + (settled >> block & 1) * strides[4]
            block = above[block]
    return table


def _city_variables(problem: Tour) -> dict[str, Array]:
    count = len(problem.cities)
    city, here, visited = np.indices((count, count, 2), sparse=True)
    itself = np.eye(count, dtype=bool)
    distance, roads = np.where(itself, 0.0, problem.distances), np.where(itself, np.inf, problem.distances)
    return {
        "visited": visited,
        "from_here": distance[here, city],
        "to_home": distance[city, problem.cities.index(problem.start)],
        "cheapest_in": roads.min(axis=0)[city],
        "cheapest_out": roads.min(axis=1)[city],
    }


@implements(table_entries, TourSpace)
def _city_entries(space: TourSpace, state: Packed, strides: Array, entries: Array) -> int:
    _, here, unvisited = read_route(space, state)
    for city in range(len(space.order)):
        entries[city] = city * strides[0] + here * strides[1] + (1 - (unvisited >> city & 1)) * strides[2]
    return len(space.order)


_VARIABLES: dict[str, Callable[[Any], dict[str, Array]]] = {
    "tiles": _tile_variables,
    "blocks": _block_variables,
    "table": _table_variables,
    "tour": _city_variables,
}
