"""A packed state: three words of small fields. Words that a problem doesn't use are zero and are not stored."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from search.engine.jit import inline, signed

Array = np.ndarray
Packed = tuple[int, int, int]

NO_STATE = (-1, 0, 0)
_MIXERS = tuple(map(signed, (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0xD6E8FEB86659FD93)))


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
    return number % 2**64, (number >> 64) % 2**64, number >> 128


def unpack(layout: Packing, words: Sequence[int]) -> list[int]:
    number = sum(int(word) << 64 * i for i, word in enumerate(words))
    return [number >> place & layout.mask for place in layout.places.tolist()]


@inline
def field(layout: Packing, state: Packed, i: int) -> int:
    place = layout.places[i]
    word = state[0] if place < 64 else state[1] if place < 128 else state[2]
    return word >> (place & 63) & layout.mask


@inline
def flipped(layout: Packing, state: Packed, i: int, bits: int) -> Packed:
    """The state with field i XORed by `bits`: pass old ^ new to change it."""
    place = layout.places[i]
    change = bits << (place & 63)
    return (
        state[0] ^ (change if place < 64 else 0),
        state[1] ^ (change if place >> 6 == 1 else 0),
        state[2] ^ (change if place >= 128 else 0),
    )


@inline
def same(a: Packed, b: Packed) -> bool:
    return (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) == 0


@inline
def load(states: Array, row: int, words: int) -> Packed:
    """Row `row` of a flat array that has `words` words to a row."""
    at = row * words
    return states[at], states[at + 1] if words > 1 else 0, states[at + 2] if words > 2 else 0


@inline
def store(states: Array, row: int, words: int, state: Packed) -> None:
    at = row * words
    states[at] = state[0]
    if words > 1:
        states[at + 1] = state[1]
    if words > 2:
        states[at + 2] = state[2]


@inline
def short_hash(state: Packed, bits: int) -> int:
    """A number of this many bits, for a small table."""
    return (state[0] * _MIXERS[0] + state[1] * _MIXERS[1] + state[2] * _MIXERS[2]) >> (64 - bits) & (1 << bits) - 1


@inline
def digest(state: Packed) -> int:
    """A 32-bit hash whose every bit depends on the whole state."""
    mixed = state[0] * _MIXERS[0] + state[1] * _MIXERS[1] + state[2] * _MIXERS[2]
    return (mixed ^ (mixed >> 32 & 0xFFFF_FFFF)) * _MIXERS[3] >> 32 & 0xFFFF_FFFF
