"""Builds the tables of an additive pattern database for sliding tiles.

A pattern is a few tiles. Its table holds, for each placement of them, how often they must move to get home when all
other tiles move for free. A placement's index is its cells as digits in base `cells`, the first tile lowest.

The search is breadth-first from the goal. Moves of other tiles cost nothing, so what matters about the blank is only
the region that the pattern leaves it. A placement keeps those cells as bits, and a whole region is one step.
"""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy import uint64

from search.common.cores import usable_cores
from search.common.progress import Progress
from search.engine.jit import divide, kernel, lowest_bit, scratch
from search.engine.state import Array
from search.kinds.tiles.limits import MAX_CELLS


@kernel(lambda table, *_: len(table))
def _advance(
    table: Array, seen: Array, now: Array, now_words: Array, later: Array, depth: int, shape: tuple[int, int, int]
) -> int:
    """Expand and clear the layer `now` into `later`. Returns the placements newly reached, or -1 if it was empty."""
    rows, columns, tiles = shape
    cells = rows * columns
    board = (1 << cells) - 1
    first_column = board // ((1 << columns) - 1)
    has_left, has_right = board & ~first_column, board & ~(first_column << (columns - 1))
    weight_at = scratch(MAX_CELLS)
    per_word = len(now) // len(now_words)
    reached, expanded = 0, False
    for word in range(len(now_words)):
        if now_words[word] == 0:
            continue
        for index in range(word * per_word, (word + 1) * per_word):
            known = seen[index]
            region, now[index] = now[index] & ~known, 0
            if region == 0:
                continue
            taken, digits, weight = 0, index, 1
            for _ in range(tiles):
                digits, cell = divide(digits, cells)
                taken |= 1 << cell
                weight_at[cell] = weight
                weight *= cells
            while True:
                left, right = (region & has_left) >> 1, (region & has_right) << 1
                grown = (region | left | right | region >> columns | region << columns) & board & ~taken
                if grown == region:
                    break
                region = grown
            if known == 0:
                table[index] = depth
                reached += 1
            seen[index], expanded = known | region, True
            for step, beside in ((1, left), (-1, right), (columns, region >> columns), (-columns, region << columns)):
                movable = beside & taken
                while movable:
                    cell = lowest_bit(movable)
                    movable &= movable - 1
                    later[index + step * weight_at[cell]] |= 1 << cell
    return reached if expanded else -1


class _Builder:
    """One pattern's search, a layer at a time."""

    def __init__(self, rows: int, columns: int, blank: int, homes: Sequence[int], table: Array) -> None:
        cells = rows * columns
        self.table, self.shape, self.depth, self.done = table, (rows, columns, len(homes)), 0, False
        whole_words = -(-len(table) // 4) * 4
        self.seen, self.now, self.later = np.zeros((3, whole_words), np.uint16 if cells <= 16 else np.uint32)
        self.now[sum(home * cells**digit for digit, home in enumerate(homes))] = 1 << blank

    def advance(self) -> int:
        reached = _advance(self.table, self.seen, self.now, self.now.view(uint64), self.later, self.depth, self.shape)
        self.now, self.later, self.depth, self.done = self.later, self.now, self.depth + 1, reached < 0
        return max(reached, 0)


def fill_tables(
    rows: int,
    columns: int,
    blank: int,
    patterns: Sequence[Sequence[int]],
    tables: Sequence[Array],
    progress: Progress | None,
) -> None:
    """`patterns` and `blank` are goal cells. Two patterns are built at once, which bounds the memory."""
    total, reached = sum(math.perm(rows * columns, len(homes)) for homes in patterns), 0
    waiting = list(zip(patterns, tables, strict=True))
    workers = min(2, usable_cores())
    active: list[_Builder] = []
    with ThreadPoolExecutor(workers) as pool:
        while waiting or active:
            while waiting and len(active) < workers:
                active.append(_Builder(rows, columns, blank, *waiting.pop(0)))
            if progress:
                progress(reached / total)
            reached += sum(pool.map(_Builder.advance, active))
            active = [builder for builder in active if not builder.done]
