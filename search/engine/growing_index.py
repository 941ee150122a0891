"""Keeps an index as large as its search needs."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from search.engine.graph_search import index_rows
from search.engine.index import Index, capacity, new_index, put_back, slots_for, split
from search.engine.jit import LANES
from search.engine.memory import page_in, touch_pages
from search.engine.nodes import SIZE, SMALL_ROWS, Nodes, slice_of
from search.engine.rules import CHECK_ALL, Rules, indexes_when_closed

# Slots or rows to a chore, and chores to a call: few enough that a pause doesn't wait.
AT_ONCE, CHORES_AT_ONCE = 2**20, 4


class GrowingIndex:
    """Reserves slots for all the rows that the store has reserved, and doubles into them in place."""

    def __init__(self, rules: Rules, words: int) -> None:
        self._rules, self._words = rules, words
        self.index = self._reserved = new_index(0)
        self._reserved_rows = 0
        self._chores: Iterator[bool] = iter(())

    def make_room(self, nodes: Nodes, extra: int) -> float:
        """Returns how many rows it can take, once it has caught up."""
        if self._rules.repeats != CHECK_ALL and not indexes_when_closed(self._rules):
            return math.inf
        size, rows = int(nodes.counts[SIZE]), len(nodes.parent)
        if rows != self._reserved_rows:
            self._reserved, self._reserved_rows = new_index(rows), rows
            self.index = Index(self._reserved.slots[: slots_for(min(rows, max(size + extra, 4 * SMALL_ROWS)))])
            self._chores = self._fill(nodes, size)
        elif size + extra > capacity(self.index):
            before, self.index = len(self.index.slots), Index(self._reserved.slots[: slots_for(size + extra)])
            self._chores = self._double(nodes, before)
        elif size + 3 * slice_of(size) > capacity(self.index) > SMALL_ROWS:
            page_in(self._reserved.slots[len(self.index.slots) : 2 * len(self.index.slots)])
        return capacity(self.index)

    def catch_up(self) -> bool:
        """Do a little of the work that making room left. Returns whether the index is ready."""
        return sum(islice(self._chores, CHORES_AT_ONCE)) < CHORES_AT_ONCE

    def _fill(self, nodes: Nodes, size: int) -> Iterator[bool]:
        for first in range(0, size, AT_ONCE):
            index_rows(self._rules, nodes, self.index, self._words, first, min(first + AT_ONCE, size))
            yield True

    def _double(self, nodes: Nodes, half: int) -> Iterator[bool]:
        found = np.empty(min(half, AT_ONCE), np.int32)
        while half < len(self.index.slots):
            doubled, strays, overflowing = Index(self.index.slots[: 2 * half]), [], True  # The last line wraps around.
            for first in range(0, half, AT_ONCE):
                count, overflowing = split(doubled, first, min(first + AT_ONCE, half), overflowing, found)
                strays.append(found[:count].copy())
                yield True
            for rows in strays:
                put_back(doubled, nodes.states, self._words, rows)
                yield True
            half *= 2


def compile_growth() -> None:
    """Compile the kernels that only a large search reaches, so that it isn't timed with them."""
    index, rows = new_index(LANES), np.empty(0, np.int32)
    touch_pages(rows.view(np.uint8))
    split(index, 0, 0, True, rows)
    put_back(index, np.empty(0, np.uint64), 1, rows)
