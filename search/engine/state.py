"""A packed state: three words of small fields. Words that a problem doesn't use are zero and are not stored."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy import uint64

from search.engine.jit import inline, int64

Array = np.ndarray
Packed = tuple[Any, Any, Any]

NO_STATE = (uint64(2**64 - 1), uint64(0), uint64(0))


class Packing(NamedTuple):
    """Field i starts at bit `places[i]` of the 192. No field straddles two words."""

    places: Array
    mask: int


def packing(fields: int, values: int) -> Packing:
    """Room for this many fields, each in range(values)."""
    bits = max(1, (values - 1).bit_length())
    word, place = np.divmod(np.arange(fields), 64 // bits)
    return Packing((64 * word + bits * place).astype(np.uint8), 2**bits - 1)


def words_used(layout: Packing) -> int:
    return int(layout.places[-1]) // 64 + 1


def pack(layout: Packing, values: Iterable[int]) -> Packed:
    number = sum(value << place for value, place in zip(values, layout.places.tolist(), strict=False))
    return uint64(number % 2**64), uint64((number >> 64) % 2**64), uint64(number >> 128)


def unpack(layout: Packing, words: Sequence[int]) -> list[int]:
    number = sum(int(word) << 64 * i for i, word in enumerate(words))
    return [number >> place & layout.mask for place in layout.places.tolist()]


@inline
def field(layout: Packing, state: Packed, i: int) -> int:
    place = layout.places[i]
    word = state[0] if place < 64 else state[1] if place < 128 else state[2]
    return int64(word >> uint64(place & 63)) & layout.mask & 63


@inline
def flipped(layout: Packing, state: Packed, i: int, bits: int) -> Packed:
    """The state with field i XORed by `bits`: pass old ^ new to change it."""
    place = layout.places[i]
    change, none = uint64(bits) << uint64(place & 63), uint64(0)
    return (
        state[0] ^ (change if place < 64 else none),
        state[1] ^ (change if place >> 6 == 1 else none),
        state[2] ^ (change if place >= 128 else none),
    )


@inline
def same(a: Packed, b: Packed) -> bool:
    return (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) == uint64(0)


@inline
def load(states: Array, row: int, words: int) -> Packed:
    """Row `row` of a flat array that has `words` words to a row."""
    at = uint64(row * words)
    return (
        states[at],
        states[at + uint64(1)] if words > 1 else uint64(0),
        states[at + uint64(2)] if words > 2 else uint64(0),
    )


@inline
def store(states: Array, row: int, words: int, state: Packed) -> None:
    at = uint64(row * words)
    states[at] = state[0]
    if words > 1:
        states[at + uint64(1)] = state[1]
    if words > 2:
        states[at + uint64(2)] = state[2]


@inline
def spread(state: Packed) -> Any:
    """A word whose top bits depend on the whole state."""
    first = state[0] * uint64(0x9E3779B97F4A7C15)
    return first + state[1] * uint64(0xC2B2AE3D27D4EB4F) + state[2] * uint64(0x165667B19E3779F9)


@inline
def digest(state: Packed) -> int:
    """A 32-bit hash whose every bit depends on the whole state."""
    mixed = spread(state)
    return int64(((mixed ^ (mixed >> uint64(32))) * uint64(0xD6E8FEB86659FD93)) >> uint64(32))
