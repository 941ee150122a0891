"""An additive pattern database for sliding tiles, for any board and goal (Korf and Felner).

The tiles are split into patterns by their goal cells, and h is the sum of the patterns' tables. The board is first
turned so that the goal's blank lies near the top left, so all goals of one size share a few sets of tables. Where a
second way to turn it leaves that cell in place, it gives a second sum from the same tables, and h is the larger.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64

from search.common.progress import Progress
from search.engine.jit import inline
from search.engine.state import Array, Packed, Packing, field
from search.engine.table_cache import cached_table
from search.kinds.tiles.pattern_tables import fill_tables

# The order in which cells join patterns, by letter; other boards go column by column. Region `a` has a cell to spare
# for the blank. The 4×4 one gave the smallest searches among some twenty tried.
_REGIONS = {
    (4, 4): "aaaa aaac bbbc bbbc",
    (4, 5): "aaabb aaabb ccddb cccdd",
    (5, 5): "aaabb aaabb cceeb ccdee cdddd",
}
_SMALL_PATTERNS, _LARGE_PATTERNS = 3, 5
_INDEX_BITS = 24


class TilePatterns(NamedTuple):
    table: Array
    """The patterns' tables end to end, then a zero for patterns that a small board lacks."""
    codes: Array
    """What each part of a state adds to the indices, several indices to a word."""
    second: int
    third: int
    """Up to 16 cells: where those patterns' tables begin."""


NO_PATTERNS = TilePatterns(np.zeros(0, np.uint8), np.zeros(0, uint64), 0, 0)


def _turnings(rows: int, columns: int) -> list[Array]:
    """Each way to turn or mirror the board so that it is no taller than wide, as the new cell of each cell."""
    grid = np.arange(rows * columns).reshape(rows, columns)
    views = [view[::r, ::c] for view in (grid, grid.T) for r in (1, -1) for c in (1, -1)]
    return [np.argsort(view.ravel()) for view in views if view.shape[0] <= view.shape[1]]


def _patterns(rows: int, columns: int, blank: int) -> list[list[int]]:
    cells = rows * columns
    regions = _REGIONS.get((rows, columns), "").replace(" ", "")
    order = sorted(set(range(cells)) - {blank}, key=lambda cell: (regions[cell] if regions else cell % columns, cell))
    size = 6 if cells <= 16 else 5
    return [order[at : at + size] for at in range(0, len(order), size)]


def tile_patterns(goal: Array, progress: Progress | None = None) -> TilePatterns:
    """For this goal, a matrix of tiles. Builds the tables unless they are cached."""
    (rows, columns), cells = sorted(goal.shape), goal.size
    home = np.argsort(goal.ravel())
    turnings = _turnings(*goal.shape)
    blank = int(min(turning[home[0]] for turning in turnings))
    views = ([turning for turning in turnings if turning[home[0]] == blank] * 2)[:2]
    patterns = _patterns(rows, columns, blank)
    ends = np.cumsum([cells ** len(pattern) for pattern in patterns]).tolist()

    def fill(table: Array) -> None:
        fill_tables(rows, columns, blank, patterns, np.split(table, ends)[:-1], progress)

    table = cached_table(f"tiles-{rows}x{columns}-{blank}", ends[-1] + 1, fill)
    starts = np.array([0, *ends, *ends[-1:] * _LARGE_PATTERNS][:_LARGE_PATTERNS], uint64)

    digit_weight = np.zeros((cells, _LARGE_PATTERNS), uint64)  # By goal cell and pattern.
    for number, pattern in enumerate(patterns):
        digit_weight[pattern, number] = cells ** np.arange(len(pattern))
    addend = np.zeros((2, 32, 32, _LARGE_PATTERNS), uint64)  # By view, cell, tile and pattern.
    addend[:, :cells, :cells] = [view.astype(uint64)[:, None, None] * digit_weight[view[home]] for view in views]
    codes = _codes_by_byte(addend) if cells <= 16 else _codes_by_cell(addend, starts)
    return TilePatterns(table, codes.ravel(), int(starts[1]), int(starts[2]))


def _codes_by_byte(addend: Array) -> Array:
    """[byte of the state, its value, view]: a word holds the view's three indices."""
    shifts = _INDEX_BITS * np.arange(_SMALL_PATTERNS, dtype=uint64)
    word = (addend[:, :16, :16, :_SMALL_PATTERNS] << shifts).sum(axis=3).transpose(1, 2, 0)
    return word[1::2, :, None] + word[0::2, None, :]


def _codes_by_cell(addend: Array, starts: Array) -> Array:
    """[cell, tile, pattern]: a word holds the pattern's index in both views."""
    addend[:, 0] += starts
    return addend[0] | addend[1] << uint64(32)


@inline
def _three_tables(patterns: TilePatterns, indices: int) -> int:
    bits, mask = _INDEX_BITS, (1 << _INDEX_BITS) - 1
    return (
        patterns.table[indices & mask]
        + patterns.table[patterns.second + (indices >> bits & mask)]
        + patterns.table[patterns.third + (indices >> 2 * bits)]
    )


@inline
def small_board_moves(patterns: TilePatterns, word: int) -> int:
    """h for up to 16 cells, four bits to a cell."""
    plain = mirrored = 0
    for byte in range(8):
        at = 2 * (256 * byte + (word >> (8 * byte) & 255))
        plain += patterns.codes[at]
        mirrored += patterns.codes[at + 1]
    return max(_three_tables(patterns, plain), _three_tables(patterns, mirrored))


@inline
def large_board_moves(patterns: TilePatterns, layout: Packing, state: Packed) -> int:
    a = b = c = d = e = 0
    for cell in range(len(layout.places)):
        at = _LARGE_PATTERNS * (32 * cell + field(layout, state, cell))
        a += patterns.codes[at]
        b += patterns.codes[at + 1]
        c += patterns.codes[at + 2]
        d += patterns.codes[at + 3]
        e += patterns.codes[at + 4]
    plain = mirrored = 0
    for indices in (a, b, c, d, e):
        plain += patterns.table[indices & (2**32 - 1)]
        mirrored += patterns.table[indices >> 32]
    return max(plain, mirrored)
