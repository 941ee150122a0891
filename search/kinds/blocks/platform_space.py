"""Blocks on platforms as the engine runs them."""

from typing import NamedTuple

from search.engine import space as engine
from search.engine.jit import implements, inline, scratch
from search.engine.space import Children, emit
from search.engine.state import Array, Packed, Packing, flipped
from search.kinds.blocks.deadlocks import count_bits, moving_twice
from search.kinds.blocks.limits import MAX_BLOCKS, MAX_PLATFORMS, MAX_SUPPORTS
from search.kinds.blocks.patterns import BlockPatterns, pattern_moves
from search.kinds.blocks.stack_space import NOTHING, must_move, read_stacks

ZERO, MISPLACED, OBSTRUCTION, DEADLOCK, PDB = range(5)


class BlocksSpace(NamedTuple):
    words: int
    packing: Packing
    goal: Packed
    platforms: int
    goal_on: Array
    goal_platform: Array
    goal_height: Array
    informed: bool
    by_name: bool
    patterns: BlockPatterns


@implements(engine.successors, BlocksSpace)
def _successors(space: BlocksSpace, state: Packed, avoid: Packed, children: Children) -> int:
    blocks = len(space.goal_on)
    on, above = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS)
    read_stacks(space.packing, state, on, above)
    top = scratch(MAX_PLATFORMS)  # The top block, or the platform itself.
    settled = scratch(MAX_PLATFORMS)  # Whether the whole stack is as in the goal.
    for platform in range(space.platforms):
        highest, in_place = blocks + platform, True
        while above[highest] != NOTHING:
            in_place &= space.goal_on[above[highest]] == highest
            highest = above[highest]
        top[platform], settled[platform] = highest, in_place

    count = 0
    for i in range(blocks if space.by_name else space.platforms):
        block = i if space.by_name else top[i]
        if block >= blocks or above[block] != NOTHING:
            continue
        if space.informed and top[space.goal_platform[block]] == space.goal_on[block]:  # noqa: SIM102
            # A block that can go to its final place loses nothing by going now: it then serves as floor.
            if settled[space.goal_platform[block]]:
                child = flipped(space.packing, state, block, on[block] ^ space.goal_on[block])
                return emit(children, 0, space.words, child, 1, avoid)
        if space.informed and top[space.goal_platform[block]] == block and settled[space.goal_platform[block]]:
            continue
        for target in range(space.platforms):
            if top[target] != block:
                child = flipped(space.packing, state, block, on[block] ^ top[target])
                count = emit(children, count, space.words, child, 1, avoid)
    return count


@inline
def _obstruction(space: BlocksSpace, state: Packed, count_obstacles: bool) -> int:
    blocks = len(space.goal_on)
    on, above, heights = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS), scratch(MAX_PLATFORMS)
    read_stacks(space.packing, state, on, above)
    misplaced = obstacles = 0  # `misplaced` is a set of blocks, as bits.
    h = 0
    for platform in range(space.platforms):
        block, height, buried = above[blocks + platform], 0, 0
        while block != NOTHING:
            obstacles += buried
            if space.goal_platform[block] != platform or space.goal_height[block] != height:
                misplaced |= 1 << block
                buried += 1
            block, height = above[block], height + 1
        heights[platform] = height
        h += buried
    if not count_obstacles:
        return h
    for block in range(blocks):
        obstacles += (misplaced >> block & 1) * (heights[space.goal_platform[block]] > space.goal_height[block])
    return h + obstacles


@implements(must_move, BlocksSpace)
def _must_move(space: BlocksSpace, state: Packed) -> tuple[int, int]:
    blocks = len(space.goal_on)
    on, above = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS)
    read_stacks(space.packing, state, on, above)
    unsettled = (1 << blocks) - 1
    for support in range(blocks, blocks + space.platforms):
        while above[support] != NOTHING and space.goal_on[above[support]] == support:
            support = above[support]
            unsettled ^= 1 << support
    return unsettled, moving_twice(above, space.goal_on, blocks + space.platforms, unsettled)


@implements(engine.estimate, BlocksSpace)
def _estimate(space: BlocksSpace, heuristic: int, state: Packed) -> int:
    if heuristic < DEADLOCK:
        return 0 if heuristic == ZERO else _obstruction(space, state, heuristic == OBSTRUCTION)
    once, twice = must_move(space, state)
    h = count_bits(once) + count_bits(twice)
    if heuristic == DEADLOCK:
        return h
    on, above = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS)
    read_stacks(space.packing, state, on, above)
    # Patterns see the lack of room, and deadlocks the circles that run through several patterns.
    return max(h, pattern_moves(space.patterns, above, len(space.goal_on), space.platforms))
