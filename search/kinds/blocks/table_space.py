"""Blocks on a table as the engine runs them."""

from typing import NamedTuple

from search.engine import space as engine
from search.engine.jit import implements, inline, scratch
from search.engine.space import Children, emit
from search.engine.state import Array, Packed, Packing, field, flipped
from search.kinds.blocks.deadlocks import count_bits, moving_twice
from search.kinds.blocks.limits import MAX_BLOCKS, MAX_SUPPORTS
from search.kinds.blocks.stack_space import NOTHING, must_move, read_stacks

ZERO, MISPLACED, DEADLOCK = range(3)
ANYTHING = -2


class TableSpace(NamedTuple):
    words: int
    packing: Packing
    goal_on: Array
    """What each block should rest on: a block, the table (the number after the blocks) or ANYTHING."""
    goal_above: Array
    informed: bool


@inline
def settled_blocks(space: TableSpace, on: Array, above: Array) -> int:
    """As bits, the blocks that need never move: they and all below them are where the goal allows."""
    table = len(space.goal_on)
    settled = 0
    for bottom in range(table):
        block = bottom if on[bottom] == table else NOTHING
        while block != NOTHING:
            support = on[block]
            free_to_stay = space.goal_on[block] == ANYTHING and (
                support == table or space.goal_above[support] == NOTHING
            )
            if space.goal_on[block] != support and not free_to_stay:
                break
            settled |= 1 << block
            block = above[block]
    return settled


@implements(engine.successors, TableSpace)
def _successors(space: TableSpace, state: Packed, avoid: Packed, children: Children) -> int:
    table = len(space.goal_on)
    on, above = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS)
    read_stacks(space.packing, state, on, above)
    settled = settled_blocks(space, on, above) if space.informed else 0
    count = 0
    for block in range(table):
        if above[block] != NOTHING or settled >> block & 1:
            continue
        if space.informed:
            # Some optimal plan sends a block to its final place whenever it can, and otherwise to the table.
            final = table if space.goal_on[block] == ANYTHING else space.goal_on[block]
            if final == table or (settled >> final & 1 and above[final] == NOTHING):
                return emit(children, 0, space.words, flipped(space.packing, state, block, on[block] ^ final), 1, avoid)
        for i in range(1 if space.informed else table + 1):
            target = table if i == 0 else i - 1
            if target != block and target != on[block] and (target == table or above[target] == NOTHING):
                child = flipped(space.packing, state, block, on[block] ^ target)
                count = emit(children, count, space.words, child, 1, avoid)
    return count


@inline
def _misplaced(space: TableSpace, state: Packed) -> int:
    count = 0
    for block in range(len(space.goal_on)):
        count += space.goal_on[block] != ANYTHING and space.goal_on[block] != field(space.packing, state, block)
    return count


@implements(engine.is_goal, TableSpace)
def _is_goal(space: TableSpace, state: Packed) -> bool:
    return _misplaced(space, state) == 0


@implements(must_move, TableSpace)
def _must_move(space: TableSpace, state: Packed) -> tuple[int, int]:
    blocks = len(space.goal_on)
    on, above = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS)
    read_stacks(space.packing, state, on, above)
    unsettled = ((1 << blocks) - 1) & ~settled_blocks(space, on, above)
    return unsettled, moving_twice(above, space.goal_on, blocks, unsettled)


@implements(engine.estimate, TableSpace)
def _estimate(space: TableSpace, heuristic: int, state: Packed) -> int:
    if heuristic < DEADLOCK:
        return 0 if heuristic == ZERO else _misplaced(space, state)
    once, twice = must_move(space, state)
    return count_bits(once) + count_bits(twice)
