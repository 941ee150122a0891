"""An additive pattern database for blocks on platforms.

Take away all blocks but a few, and any plan still works for those that are left. So for a *split* of the blocks into
patterns, the patterns' exact distances add up to a lower bound. h is the largest over many splits, each found by
hill climbing on its bound for the start: such splits keep together the blocks that are in each other's way, and
search some thirty times fewer nodes than fixed ones.

Supports are numbered blocks first, then platforms.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from search.common.progress import Progress
from search.engine.jit import inline, kernel, lowest_bit, outline, scratch
from search.engine.state import Array
from search.kinds.blocks.limits import MAX_SUPPORTS
from search.kinds.blocks.pattern_tables import MAX_PATTERN, block_tables, largest_pattern

# A pattern is a row: where its table begins, how many blocks it has, those blocks, and each support's item number.
_START, _SIZE, _BLOCKS = range(3)
_ITEM = _BLOCKS + MAX_PATTERN
_ROW = _ITEM + MAX_SUPPORTS


class BlockPatterns(NamedTuple):
    table: Array
    splits: Array
    """The rows of all patterns end to end, split by split."""
    patterns: int
    """In each split."""


NO_PATTERNS = BlockPatterns(np.zeros(0, np.uint8), np.zeros(0, np.int32), 1)


@inline
def _row(rows: Array, number: int) -> Array:
    return rows[number * _ROW : (number + 1) * _ROW]


@inline
def _line_up(above: Array, blocks: int, platforms: int, place: Array, occupant: Array) -> int:
    """Put all supports in one line, each stack from its top down to its platform. Returns the platforms' places."""
    at, floors = blocks + platforms, 0
    for support in range(blocks, blocks + platforms):
        floors |= 1 << (at - 1)
        while support >= 0:
            at -= 1
            place[support], occupant[at] = at, support
            support = above[support]
    return floors


@inline
def _distance(table: Array, row: Array, platforms: int, floors: int, place: Array, occupant: Array) -> int:
    index, weight, earlier = row[_START], 1, floors
    for i in range(row[_SIZE]):
        at = place[row[_BLOCKS + i]]
        below = occupant[at + lowest_bit(earlier >> at)]
        index += weight * row[_ITEM + below]
        weight *= platforms + i
        earlier |= 1 << at
    return table[index]


@outline
def pattern_moves(patterns: BlockPatterns, above: Array, blocks: int, platforms: int) -> int:
    """`above[s]` is the block on support s, or negative."""
    place, occupant = scratch(MAX_SUPPORTS), scratch(MAX_SUPPORTS)
    floors = _line_up(above, blocks, platforms, place, occupant)
    h = 0
    for split in range(len(patterns.splits) // (_ROW * patterns.patterns)):
        total = 0
        for pattern in range(split * patterns.patterns, (split + 1) * patterns.patterns):
            total += _distance(patterns.table, _row(patterns.splits, pattern), platforms, floors, place, occupant)
        h = max(h, total)
    return h


@outline
def _describe(row: Array, chosen: int, goal_above: Array, platforms: int, starts: Array) -> None:
    """Write the row for the pattern with these blocks, as bits: fullest goal platform first, as the tables have it."""
    blocks = len(goal_above) - platforms
    heights = scratch(MAX_SUPPORTS)
    for support in range(blocks, blocks + platforms):
        heights[support], block = 0, goal_above[support]
        while block >= 0:
            heights[support] += chosen >> block & 1
            block = goal_above[block]
    size = shape = 0
    for item in range(platforms):
        fullest = blocks
        for support in range(blocks, blocks + platforms):
            fullest = support if heights[support] > heights[fullest] else fullest
        heights[fullest], row[_ITEM + fullest], block = -1, item, goal_above[fullest]
        while block >= 0:
            if chosen >> block & 1:
                row[_BLOCKS + size], row[_ITEM + block] = block, platforms + size
                size += 1
            block = goal_above[block]
        shape |= 1 << (size - 1)
    row[_START], row[_SIZE] = starts[shape], size


@kernel(lambda *arguments: 60 * len(arguments[-1]))
def _climb(table: Array, starts: Array, stacks: tuple[Array, Array], split: Array, owner: Array, swaps: Array) -> None:
    """Improve one split, given as each block's pattern, by each swap of two blocks that loses nothing at the start."""
    blocks, goal_above = len(owner), stacks[1]
    platforms = len(goal_above) - blocks
    place, occupant = scratch(MAX_SUPPORTS), scratch(MAX_SUPPORTS)
    floors = _line_up(stacks[0], blocks, platforms, place, occupant)
    chosen, value = scratch(MAX_SUPPORTS), scratch(MAX_SUPPORTS)
    for pattern in range(len(split) // _ROW):
        chosen[pattern] = value[pattern] = 0
    for block in range(blocks):
        chosen[owner[block]] |= 1 << block
    for swap in range(len(swaps)):
        a, b = swaps[swap, 0], swaps[swap, 1]
        first, second, both = owner[a], owner[b], 1 << a | 1 << b
        if first == second:
            continue
        _describe(_row(split, 0), chosen[first] ^ both, goal_above, platforms, starts)
        _describe(_row(split, 1), chosen[second] ^ both, goal_above, platforms, starts)
        one = _distance(table, _row(split, 0), platforms, floors, place, occupant)
        other = _distance(table, _row(split, 1), platforms, floors, place, occupant)
        if one + other >= value[first] + value[second]:
            value[first], value[second], owner[a], owner[b] = one, other, second, first
            chosen[first] ^= both
            chosen[second] ^= both
    for pattern in range(len(split) // _ROW):
        _describe(_row(split, pattern), chosen[pattern], goal_above, platforms, starts)


def _effort(blocks: int) -> tuple[int, int, int]:
    """Table entries, splits and swaps to a split. Preparing should cost less than the search that it saves."""
    if blocks <= 7:
        return 5000, 6, 20
    if blocks <= 11:
        return 200_000, 16, 100
    return (2_000_000, 32, 400) if blocks <= 16 else (20_000_000, 48, 2000)


def block_patterns(
    start_on: Sequence[int], goal_on: Sequence[int], platforms: int, progress: Progress | None = None
) -> BlockPatterns:
    """`start_on` and `goal_on` give each block's support. Builds the tables unless they are cached."""
    blocks = len(goal_on)
    entries, count, swaps = _effort(blocks)
    size = min(blocks, largest_pattern(platforms, entries))
    table, starts = block_tables(size, platforms, progress)
    stacks = np.full((2, blocks + platforms), -1)
    stacks[0, start_on] = stacks[1, goal_on] = range(blocks)
    patterns = -(-blocks // size)
    splits = np.zeros((count if size < blocks else 1, patterns * _ROW), np.int32)
    rng = np.random.default_rng(0)
    for split in splits:
        _climb(
            table, starts, tuple(stacks), split, rng.permutation(blocks) // size, rng.integers(blocks, size=(swaps, 2))
        )
    return BlockPatterns(table, splits.ravel(), patterns)
