"""What the spaces of both blocks worlds share."""

from typing import Any

from search.engine.jit import inline, kernel, operation
from search.engine.state import Array, Packed, Packing, field
from search.kinds.blocks.limits import MAX_SUPPORTS

NOTHING = -1


@inline
def read_stacks(layout: Packing, state: Packed, on: Array, above: Array) -> None:
    """Fill in what each block rests on, and what rests on each block and platform."""
    for support in range(MAX_SUPPORTS):
        above[support] = NOTHING
    for block in range(len(layout.places)):
        support = field(layout, state, block)
        on[block] = support
        above[support] = block


@operation
def must_move(space: Any, state: Packed) -> tuple[int, int]:
    """As bits, the blocks that must move, and a smallest set of them that must move twice."""
    return space.each_blocks_world_implements_must_move


@kernel()
def moving_blocks(space: Any, state: Packed) -> tuple[int, int]:
    return must_move(space, state)
