"""Finds the row that holds a state: a hash table of four bytes to a slot, probed a cache line at a time.

In a table of 2**b slots, the low b bits of a slot hold row + 1. The rest hold more bits of the hash, so a probe
seldom reads a row that doesn't match. Comparing a whole line at once leaves no branch that depends on how full
it is, so the processor runs on while the line is still on its way from memory.
"""

from typing import NamedTuple

import numpy as np

from search.engine.jit import LANES, implements, inline, kernel, lanes_equal, lowest_bit, operation, prefetch
from search.engine.memory import aligned
from search.engine.nodes import NONE
from search.engine.state import Array, Packed, digest, load, same

MAX_LOAD = 0.75


class Index(NamedTuple):
    slots: Array


class DirectIndex(Index):
    """For states that are small numbers. Each has a slot of its own, which holds row + 1."""


def slots_for(rows: int) -> int:
    return 2 ** int(max(rows, LANES) / MAX_LOAD).bit_length()


def new_index(rows: int) -> Index:
    """An empty index for at least this many rows."""
    return Index(aligned(slots_for(rows), np.uint32, np.zeros))


def capacity(index: Index) -> int:
    return int(len(index.slots) * MAX_LOAD)


@inline
def _place(index: Index, state: Packed) -> tuple[int, int, int]:
    """The state's line, its tag, and the mask of a slot's row."""
    hashed, last = digest(state) * LANES, len(index.slots) - 1
    return hashed & last, hashed & ~last & 0xFFFF_FFFF, last


@operation
def find(index: Index, states: Array, words: int, state: Packed) -> tuple[int, int]:
    """The state's row, or NONE, and the slot where it is or belongs."""
    line, tag, last = _place(index, state)
    while True:
        empty = lanes_equal(index.slots, line, -1, 0)
        matches = lanes_equal(index.slots, line, ~last, tag) & ~empty
        while matches:
            slot = line + lowest_bit(matches)
            row = (index.slots[slot] & last) - 1
            if same(load(states, row, words), state):
                return row, slot
            matches &= matches - 1
        if empty:
            return NONE, line + lowest_bit(empty)
        line = (line + LANES) & last


@operation
def put(index: Index, slot: int, state: Packed, row: int) -> None:
    index.slots[slot] = _place(index, state)[1] | (row + 1)


@operation
def expect(index: Index, state: Packed) -> None:
    """Start loading what `find` will read."""
    prefetch(index.slots, _place(index, state)[0])


@implements(find, DirectIndex)
def _find_directly(index: Index, states: Array, words: int, state: Packed) -> tuple[int, int]:
    return index.slots[state[0]] - 1, state[0]


@implements(put, DirectIndex)
def _put_directly(index: Index, slot: int, state: Packed, row: int) -> None:
    index.slots[slot] = row + 1


@implements(expect, DirectIndex)
def _expect_directly(index: Index, state: Packed) -> None:
    prefetch(index.slots, state[0])


@inline
def likely_row(index: Index, state: Packed) -> int:
    """A guess at `find` that reads no state and takes no branch."""
    line, tag, last = _place(index, state)
    matches = lanes_equal(index.slots, line, ~last, tag)
    row = (index.slots[line + (lowest_bit(matches) & (LANES - 1))] & last) - 1
    return row if matches else NONE


@kernel(lambda doubled, first, end, *_: 0.5 * (end - first))
def split(doubled: Index, first: int, end: int, overflowing: bool, strays: Array) -> tuple[int, bool]:
    """Double an index in place, without reading a state: the lowest bit of each tag says which half it goes to.

    Does slots `first` to `end` of the lower half. A line after a full one may hold rows from other lines; those go to
    `strays`, for `put_back` once all slots are done. Returns their number, and `overflowing` for the next call.
    """
    slots, half, count = doubled.slots, len(doubled.slots) // 2, 0
    for line in range(first, end, LANES):
        used = lowest_bit(lanes_equal(slots, line, -1, 0) | 1 << LANES)
        low, high = line, line + half
        for slot in range(line, line + used):
            entry = slots[slot]
            slots[slot] = 0
            if overflowing:
                strays[count] = (entry - 1) & (half - 1)
                count += 1
            else:
                up = entry & half != 0
                slots[high if up else low] = entry & ~half
                low, high = low + (not up), high + up
        overflowing = used == LANES
    return count, overflowing


@kernel(lambda index, states, words, rows: 8 * len(rows))
def put_back(index: Index, states: Array, words: int, rows: Array) -> None:
    for i in range(len(rows)):
        prefetch(states, rows[min(i + 48, len(rows) - 1)] * words)
        state = load(states, rows[i], words)
        put(index, find(index, states, words, state)[1], state, rows[i])
