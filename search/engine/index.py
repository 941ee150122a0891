"""Finds the row that holds a state: a hash table of four bytes to a slot, probed a cache line at a time.

In a table of 2**b slots, the low b bits of a slot hold row + 1. The rest hold more bits of the hash, so a probe
seldom reads a row that doesn't match. Comparing a whole line at once leaves no branch that depends on how full
it is, so the processor runs on while the line is still on its way from memory.
"""

from typing import NamedTuple

import numpy as np

from search.engine.jit import LANES, inline, lanes_equal, lowest_bit, prefetch
from search.engine.memory import aligned
from search.engine.nodes import ROW_BITS
from search.engine.state import Array, Packed, load, same

MAX_LOAD = 0.75


class Index(NamedTuple):
    slots: Array
    bits: int


def new_index(rows: int) -> Index:
    """An empty index for at least this many rows. While it is small, it is made roomy to be rebuilt less often."""
    bits = int(max(rows, LANES) / MAX_LOAD).bit_length()
    bits += 1 - bits % 2 if bits < 21 else 0
    return Index(aligned(2**bits, np.uint32, np.zeros), bits)


def capacity(index: Index) -> int:
    return int(len(index.slots) * MAX_LOAD)


@inline
def _last(index: Index) -> int:
    return (len(index.slots) - 1) & ROW_BITS


@inline
def _home(index: Index, digest: int) -> int:
    return (digest * LANES) & _last(index)


@inline
def _tag(index: Index, digest: int) -> int:
    return digest & ~_last(index)


@inline
def expect(index: Index, digest: int) -> None:
    prefetch(index.slots, _home(index, digest))


@inline
def find(index: Index, states: Array, words: int, state: Packed, digest: int) -> tuple[int, int]:
    """The state's row, or -1, and the slot where it is or belongs."""
    line, last = _home(index, digest), _last(index)
    while True:
        empty = lanes_equal(index.slots, line, -1, 0)
        matches = lanes_equal(index.slots, line, ~last, _tag(index, digest)) & ~empty
        while matches:
            slot = (line + lowest_bit(matches)) & last
            row = (index.slots[slot] - 1) & last
            if same(load(states, row, words), state):
                return row, slot
            matches &= matches - 1
        if empty:
            return -1, (line + lowest_bit(empty)) & last
        line = (line + LANES) & last


@inline
def put(index: Index, slot: int, digest: int, row: int) -> None:
    index.slots[slot] = _tag(index, digest) | (row + 1)
