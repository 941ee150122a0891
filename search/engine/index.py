"""Finds the row that holds a state: a hash table with linear probing and four bytes to a slot.

In a table of 2**b slots, the low b bits of a slot hold row + 1. The rest hold more bits of the hash, so a probe
seldom reads a row that doesn't match.
"""

from typing import NamedTuple

import numpy as np

from search.engine.jit import inline, prefetch
from search.engine.nodes import ROW_BITS
from search.engine.state import Array, Packed, load, same

MAX_LOAD = 0.6


class Index(NamedTuple):
    slots: Array
    bits: int


def new_index(rows: int) -> Index:
    """An empty index for at least this many rows. While it is small, it is made roomy to be rebuilt less often."""
    bits = int(rows / MAX_LOAD).bit_length()
    bits += bits % 2 if bits < 22 else 0
    return Index(np.zeros(2**bits, np.uint32), bits)


def capacity(index: Index) -> int:
    return int(len(index.slots) * MAX_LOAD)


@inline
def _home(index: Index, digest: int) -> int:
    return (digest >> (32 - index.bits)) & ROW_BITS


@inline
def _tag(index: Index, digest: int) -> int:
    return (digest << index.bits) & 0xFFFF_FFFF


@inline
def expect(index: Index, digest: int) -> None:
    prefetch(index.slots, _home(index, digest))


@inline
def find(index: Index, states: Array, words: int, state: Packed, digest: int) -> tuple[int, int]:
    """The state's row, or -1, and the slot where it is or belongs."""
    slot, tag, last = _home(index, digest), _tag(index, digest), (len(index.slots) - 1) & ROW_BITS
    while index.slots[slot]:
        entry = index.slots[slot] ^ tag
        if entry <= last and same(load(states, entry - 1, words), state):
            return entry - 1, slot
        slot = (slot + 1) & last
    return -1, slot


@inline
def put(index: Index, slot: int, digest: int, row: int) -> None:
    index.slots[slot] = _tag(index, digest) | (row + 1)
