"""Gives the columns of `nodes` their memory."""

import os
from typing import Any

import numpy as np

from search.engine.memory import as_much_as_fits, free_memory, page_in, reserved
from search.engine.nodes import BACKED_UP, Counts, Nodes
from search.engine.space import Model

FIRST_ROWS, SMALL_ROWS = 2**12, 2**18
GROWTH = 8 if os.name == "nt" else 64
"""Growing copies the rows. Those that are only reserved take no memory, but Windows counts them against its limit."""
WATCHED_ROWS = 2**22
"""From this size, each grant checks that the memory is still free."""
MAX_ROWS = 2**30
OVERHEAD = 48
"""Bytes a row may cost beyond its columns: the index, OPEN, and a view's layout."""


def allocate(model: Model, rows: int, counts: Counts, descents: bool) -> Nodes:
    # NumPy's huge pages spare most page faults, but would lie half unused unless the size is known to be large.
    empty: Any = reserved if rows > SMALL_ROWS and not model.numbered else np.empty
    g = empty(rows, np.int64 if model.wide else np.int32)
    return Nodes(
        counts=counts,
        states=empty(rows * model.words, np.uint64),
        parent=empty(rows, np.int32),
        g=g,
        h=empty(rows, np.int64 if model.wide else np.int16),
        depth=empty(rows, np.int32) if model.wide else g,
        f=empty(rows, np.int64) if model.stores_f else np.empty(0, np.int64),
        flags=empty(rows, np.uint8),
        closed=empty(rows, np.uint32),
        taken=empty(rows, np.int32),
        old=empty(rows, np.int32),
        new=empty(rows, np.int32),
        next_copy=empty(rows, np.int32),
        descents=np.zeros((rows * descents, BACKED_UP + 1), np.int64),
    )


def used(nodes: Nodes, words: int) -> Nodes:
    """Views of the parts written so far, with a copy of the counts."""
    counts = Counts.from_buffer_copy(nodes.counts)
    lengths = {"states": counts.size * words, "taken": counts.steps, "descents": counts.steps}
    lengths |= dict.fromkeys(("old", "new"), counts.replacements)
    return Nodes(counts, *(getattr(nodes, name)[: lengths.get(name, counts.size)] for name in Nodes._fields[1:]))


def row_bytes(model: Model) -> int:
    return 8 * model.words + 31 + 14 * model.wide + 8 * model.stores_f + OVERHEAD


def slice_of(size: int) -> int:
    """How many rows are granted at a time to a store of this size."""
    return min(max(size // 16, SMALL_ROWS // 4), 2**20)


class NodeStore:
    """Grants rows a slice at a time, up to a budget of half the free memory."""

    def __init__(self, model: Model, keeps_copies: bool, keeps_descents: bool) -> None:
        self._model, self._keeps_descents = model, keeps_descents
        self._unwritten = () if keeps_copies else ("next_copy",)
        self._budget: int | None = None
        self.counts = Counts()
        self.nodes = self._allocate(min(max(FIRST_ROWS, 4 * model.numbered), SMALL_ROWS))

    def _allocate(self, rows: int) -> Nodes:
        return allocate(self._model, rows, self.counts, self._keeps_descents)

    def raise_budget(self) -> None:
        if self._budget is not None:
            self._budget = min(self.counts.size + free_memory() // row_bytes(self._model), 2 * self._budget)

    def grant(self, extra: int) -> int:
        """Make room for at least this many more rows, or raise MemoryError. Returns the rows there is room for."""
        size = max(self.counts.size, self.counts.steps)
        if size + extra > len(self.nodes.parent):
            self._grow(size + extra)
        room = min(len(self.nodes.parent), size + max(extra, slice_of(size)))
        # Other searches and programs may have used what was free when the budget was set.
        if size > WATCHED_ROWS and free_memory(address_space=False) < (room - size) * row_bytes(self._model):
            raise MemoryError
        if size >= SMALL_ROWS // 8:
            nodes, end, words, steps = self.nodes, room + slice_of(size), self._model.words, self.counts.steps
            columns = (column[size:end] for column in (nodes.parent, nodes.g, nodes.h, nodes.flags, nodes.closed))
            page_in(nodes.states[size * words : end * words], nodes.taken[steps : steps + (end - size) // 2], *columns)
        return room

    def _grow(self, needed: int) -> None:
        wanted = max(GROWTH * len(self.nodes.parent), 2 * needed)
        if wanted > SMALL_ROWS:
            self._budget = self._budget or needed + free_memory() // row_bytes(self._model) // 2
            wanted = min(wanted, self._budget, MAX_ROWS)
        if wanted < needed:
            raise MemoryError
        larger = as_much_as_fits(wanted, needed, self._allocate)
        # Each old column is let go as soon as it is copied, so that growing doesn't double the peak.
        old, self.nodes = used(self.nodes, self._model.words)._asdict(), larger
        for name in Nodes._fields[1:]:
            if len(filled := old.pop(name)) and name not in self._unwritten:
                getattr(larger, name)[: len(filled)] = filled
