"""What a formula can say about a block, on platforms and on a table."""

from collections.abc import Sequence

import numpy as np

from search.engine.jit import implements, scratch
from search.engine.state import Array, Packed
from search.formulas.variables import table_entries
from search.kinds.blocks.limits import MAX_BLOCKS, MAX_PLATFORMS, MAX_SUPPORTS
from search.kinds.blocks.platform_space import BlocksSpace
from search.kinds.blocks.stack_space import NOTHING, read_stacks
from search.kinds.blocks.table_space import ANYTHING, TableSpace, settled_blocks


def platform_variables(goal_places: Sequence[tuple[int, int]], platforms: int) -> dict[str, Array]:
    """`goal_places` are the platform and height of each block."""
    count = len(goal_places)
    block, platform, height, above, taken, settled = np.indices((count, platforms, count, count, 2, 2), sparse=True)
    goal_platform, goal_height = np.array(goal_places).T[:, block]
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


def table_variables(count: int) -> dict[str, Array]:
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
