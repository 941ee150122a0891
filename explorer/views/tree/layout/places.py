"""Where each node of a forest goes: its level, and its x in columns."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.views.tree.layout import tidy_kernels
from search.common.progress import Progress

_CHUNK = 1 << 18  # nodes between two chances to cancel


@dataclass(frozen=True, eq=False)
class Layout:
    """A tidy drawing. Slots number the nodes level by level, left to right, so x rises within a level."""

    order: np.ndarray  # slot -> node
    slots: np.ndarray  # node -> slot
    first: np.ndarray  # the children of slot s are the slots first[s] to first[s + 1]
    starts: np.ndarray  # level k is the slots starts[k] to starts[k + 1]
    x: np.ndarray  # slot -> position, `unit` to a column
    unit: int
    left: float  # the extreme positions, in columns
    right: float

    @property
    def size(self) -> int:
        return len(self.order)

    @property
    def levels(self) -> int:
        return len(self.starts) - 1

    def level_of(self, slot: int) -> int:
        return _rank(self.starts, slot + 1) - 1

    def place(self, node: int) -> tuple[float, int]:
        """A node's column and level."""
        slot = int(self.slots[node])
        return int(self.x[slot]) / self.unit, self.level_of(slot)

    def parent_of(self, node: int) -> int | None:
        slot = _rank(self.first, int(self.slots[node]) + 1) - 1
        return int(self.order[slot]) if slot >= 0 else None

    def children_of(self, node: int) -> np.ndarray:
        slot = self.slots[node]
        return self.order[self.first[slot] : self.first[slot + 1]]

    def span(self, level: int, left: float, right: float) -> range:
        """The slots of a level that lie between two columns."""
        begin = int(self.starts[level])
        xs = self.x[begin : self.starts[level + 1]]
        return range(begin + _rank(xs, left * self.unit), begin + _rank(xs, right * self.unit + 1))

    def nearest(self, level: int, column: float, born: int) -> int | None:
        """The node of a level that is nearest to a column, among the nodes below `born`."""
        slot = self.span(level, column, column).start
        sides = self._next_born(level, slot - 1, -1, born), self._next_born(level, slot, 1, born)
        found = [slot for slot in sides if slot >= 0]
        if not found:
            return None
        return int(self.order[min(found, key=lambda slot: abs(int(self.x[slot]) - column * self.unit))])

    def beside(self, node: int, side: int, born: int) -> int | None:
        """The next node of the same level to the left (-1) or right (1), among the nodes below `born`."""
        slot = int(self.slots[node])
        slot = self._next_born(self.level_of(slot), slot + side, side, born)
        return int(self.order[slot]) if slot >= 0 else None

    def _next_born(self, level: int, slot: int, side: int, born: int) -> int:
        begin, end = self.starts[level : level + 2]
        if not begin <= slot < end:
            return -1
        ahead = self.order[slot:end] if side > 0 else self.order[begin : slot + 1][::-1]
        for reach in (64, len(ahead)):  # it is nearly always close by
            hits = ahead[:reach] < born
            if hits.any():
                return slot + side * int(hits.argmax())
        return -1

    def moved(self, x: np.ndarray) -> Layout:
        return replace(self, x=x.astype(np.int32))


def _rank(values: np.ndarray, least: float) -> int:
    """How many of the sorted int32 `values` are below `least`. A key of another type would copy them all."""
    return int(values.searchsorted(np.int32(min(max(least, -(2**31)), 2**31 - 1))))


def lay_out(parent: np.ndarray, progress: Progress | None = None) -> Layout:
    """Lay out a forest in which roots have a negative parent, parents come first and siblings are adjacent.

    >>> layout = lay_out(np.array([-1, 0, 0]))
    >>> [layout.place(node) for node in range(3)]
    [(0.0, 0), (-0.5, 1), (0.5, 1)]
    """

    parent = np.ascontiguousarray(parent, np.int32)
    size = len(parent)
    order, slots, first, x = (np.zeros(size + extra, np.int32) for extra in (0, 0, 1, 0))
    unit = max(2, min(1024, 2**30 // (2 * size + 1)))

    roots = 0
    for lo, hi in _chunks(size, progress, 0):
        roots = tidy_kernels.link_children(parent, slots, order, lo, hi, roots)
    first[0] = roots
    for lo, hi in _chunks(size, progress, 1):
        tidy_kernels.number_slots(parent, slots, order, first, lo, hi)
    starts = np.empty(size + 1, np.int32)
    starts = starts[: tidy_kernels.find_levels(first, starts) + 1].copy()

    threads = np.zeros((size, 2), np.int32)
    for lo, hi in _chunks(size, progress, 2):
        tidy_kernels.place_families(first, x, threads, size - hi, size - lo, unit)
    tidy_kernels.place_roots(first, x, threads, unit)
    for lo, hi in _chunks(size, progress, 3):
        tidy_kernels.add_offsets(first, x, lo, hi)
    left, right = int(x[starts[:-1]].min(initial=0)), int(x[starts[1:] - 1].max(initial=0))
    return Layout(order, slots, first, starts, x, unit, left / unit, right / unit)


def _chunks(size: int, progress: Progress | None, quarter: int) -> Iterator[tuple[int, int]]:
    for lo in range(0, size, _CHUNK):
        if progress:
            progress((quarter + lo / size) / 4)
        yield lo, min(size, lo + _CHUNK)
