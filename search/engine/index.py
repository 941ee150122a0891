"""Finds the row that holds a state: a hash table of four bytes to a slot, probed a cache line at a time.

In a table of 2**b slots, the low b bits of a slot hold row + 1. The rest hold more bits of the hash, so a probe
seldom reads a row that doesn't match. Comparing a whole line at once leaves no branch that depends on how full
it is, so the processor runs on while the line is still on its way from memory.
"""

from typing import NamedTuple

import numpy as np

from search.engine.jit import LANES, inline, kernel, lanes_equal, lowest_bit, prefetch
from search.engine.memory import aligned
from search.engine.nodes import ROW_BITS
from search.engine.state import Array, Packed, digest, load, same

MAX_LOAD = 0.75


class Index(NamedTuple):
    slots: Array


def slots_for(rows: int) -> int:
    return 2 ** int(max(rows, LANES) / MAX_LOAD).bit_length()


def new_index(rows: int) -> Index:
    """An empty index for at least this many rows."""
    return Index(aligned(slots_for(rows), np.uint32, np.zeros))


def capacity(index: Index) -> int:
    return int(len(index.slots) * MAX_LOAD)


@inline
def _last(index: Index) -> int:
    return (len(index.slots) - 1) & ROW_BITS


@inline
def _home(index: Index, hashed: int) -> int:
    return (hashed * LANES) & _last(index)


@inline
def _tag(index: Index, hashed: int) -> int:
    return (hashed * LANES) & ~_last(index) & 0xFFFF_FFFF


@inline
def expect(index: Index, hashed: int) -> None:
    prefetch(index.slots, _home(index, hashed))


@inline
def find(index: Index, states: Array, words: int, state: Packed, hashed: int) -> tuple[int, int]:
    """The state's row, or -1, and the slot where it is or belongs."""
    line, last = _home(index, hashed), _last(index)
    while True:
        empty = lanes_equal(index.slots, line, -1, 0)
        matches = lanes_equal(index.slots, line, ~last, _tag(index, hashed)) & ~empty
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
def likely_row(index: Index, hashed: int) -> int:
    """A guess at `find` that reads no state and takes no branch."""
    line, last = _home(index, hashed), _last(index)
    matches = lanes_equal(index.slots, line, ~last, _tag(index, hashed))
    row = (index.slots[(line + (lowest_bit(matches) & (LANES - 1))) & last] & last) - 1
    return row if matches else -1


@inline
def put(index: Index, slot: int, hashed: int, row: int) -> None:
    index.slots[slot] = _tag(index, hashed) | (row + 1)


@kernel
def split(doubled: Index, first: int, end: int, overflowing: bool, strays: Array) -> tuple[int, bool]:
    """Double an index in place, without reading a state: the lowest bit of each tag says which half it goes to.

    Does slots `first` to `end` of the lower half. A line after a full one may hold rows from other lines; those go to
    `strays`, for `put_back` once all slots are done. Returns their number, and `overflowing` for the next call.
    """
    slots, half, count = doubled.slots, (len(doubled.slots) // 2) & ROW_BITS, 0
    for line in range(first & ROW_BITS, end, LANES):
        used = lowest_bit(lanes_equal(slots, line, -1, 0) | 1 << LANES)
        low, high = line, line + half
        for slot in range(line, line + used):
            entry = slots[slot & ROW_BITS]
            slots[slot & ROW_BITS] = 0
            if overflowing:
                strays[count] = (entry - 1) & (half - 1)
                count += 1
            else:
                up = entry & half != 0
                slots[(high if up else low) & ROW_BITS] = entry & ~half
                low, high = low + (not up), high + up
        overflowing = used == LANES
    return count, overflowing


@kernel
def put_back(index: Index, states: Array, words: int, rows: Array) -> None:
    for i in range(len(rows)):
        prefetch(states, rows[min(i + 48, len(rows) - 1)] * words)
        state = load(states, rows[i], words)
        put(index, find(index, states, words, state, digest(state))[1], digest(state), rows[i])
