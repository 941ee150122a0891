"""Keeps an index as large as its search needs."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from search.engine.lists.index import DirectIndex, Index, capacity, new_index, put_back, slots_for, split
from search.engine.memory import as_much_as_fits, page_in
from search.engine.rules import NO_LIMIT
from search.engine.space import Model
from search.engine.store import SMALL_ROWS, NodeStore, slice_of

# Slots to a part of the doubling, and parts to a call: few enough that a pause doesn't wait.
AT_ONCE, PARTS_AT_ONCE = 2**20, 4


class GrowingIndex:
    """Reserves slots for the rows that the store has reserved, and doubles into them in place."""

    def __init__(self, model: Model, store: NodeStore, needed: bool = True) -> None:
        self._words, self._store, self._grows = model.words, store, needed and not model.numbered
        if model.numbered:
            self.index: Index = DirectIndex(np.zeros(model.numbered, np.uint32))
        else:
            self.index = self._reserved = new_index(len(store.nodes.parent) if needed else 0)
        self._parts: Iterator[bool] = iter(())

    def make_room(self, extra: int) -> int:
        """Returns how many rows it can take, once it has caught up."""
        if not self._grows:
            return NO_LIMIT
        size, before = self._store.counts.size, len(self.index.slots)
        if size + extra > capacity(self.index):
            rows = len(self._store.nodes.parent)
            if slots_for(size + extra) > len(self._reserved.slots):
                self._reserved = as_much_as_fits(rows, size + extra, new_index)
                self._reserved.slots[:before] = self.index.slots
            self.index = Index(self._reserved.slots[: slots_for(max(size + extra, min(4 * size, SMALL_ROWS)))])
            self._parts = _doubling(self.index, before, self._store, self._words)
        elif size + 3 * slice_of(size) > capacity(self.index) > SMALL_ROWS // 4:
            page_in(self._reserved.slots[before : 2 * before])
        return capacity(self.index)

    def catch_up(self) -> bool:
        """Do a little of the work that making room left. Returns whether the index is ready."""
        return sum(islice(self._parts, PARTS_AT_ONCE)) < PARTS_AT_ONCE


def _doubling(index: Index, half: int, store: NodeStore, words: int) -> Iterator[bool]:
    """Yields after each large part."""
    while half < len(index.slots):
        doubled, strays, overflowing = Index(index.slots[: 2 * half]), [], True  # The last line wraps around.
        found = np.empty(min(half, AT_ONCE), np.int32)
        for first in range(0, half, AT_ONCE):
            count, overflowing = split(doubled, first, min(first + AT_ONCE, half), bool(overflowing), found)
            strays.append(found[:count].copy())
            if half >= AT_ONCE:
                yield True
        for rows in strays:
            put_back(doubled, store.nodes.states, words, rows)
            if half >= AT_ONCE:
                yield True
        half *= 2
