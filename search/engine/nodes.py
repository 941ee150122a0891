"""The node store: append-only columns with a row for each node."""

from typing import Any, NamedTuple

import numpy as np
import psutil

from search.engine.jit import inline
from search.engine.memory import free_memory, page_in, reserved
from search.engine.rules import Rules, linear_f
from search.engine.space import Model
from search.engine.state import Array, Packed, store

# Flags.
GOAL, REPLACED, CUT, BACKWARD = 1, 2, 4, 8

# Until a row is closed, its `closed` cell is STILL_OPEN or more, which readers see as a step far in the future.
# OPEN keeps its links there, so it needs no memory for each node.
STILL_OPEN = 0x8000_0000
UNLINKED = 0xFFFF_FFFE
LAST_LINK = 0xFFFF_FFFF
ROW_BITS = 0x7FFF_FFFF
"""Masking a row with this tells the compiler that it isn't negative, which spares a test in each subscript."""

# Cells of `counts`.
SIZE, STEPS, EXPANDED, GENERATED, REOPENED, REPLACEMENTS, AT_LIMIT, ROOM, FOUND, FAULT = range(10)
"""AT_LIMIT counts unreplaced rows that the depth limit cut; ROOM is the size that memory has been granted for.
FOUND is the goal's row. FAULT and the cells after it hold the state, g and depth at which the space failed."""

# Why a kernel returned.
PAUSED, SOLVED, EXHAUSTED, NEEDS_ROOM, OVER_BUDGET, FAULTED = range(6)

MAX_ROWS = 2**30
SMALL_ROWS = 2**16
OVERHEAD = 48
"""Bytes a row may cost beyond its columns: the index, OPEN, and a view's layout."""


class Nodes(NamedTuple):
    counts: Array
    states: Array
    parent: Array
    """A root holds -1 - (the step at which it was made). Any other row was made when its parent was closed."""
    g: Array
    h: Array
    depth: Array
    """The same array as g, where every move costs 1."""
    f: Array
    """Empty unless the model stores f."""
    flags: Array
    closed: Array
    taken: Array
    """The row that each step took."""
    old: Array
    new: Array
    """Row new[i] replaced row old[i]."""
    next_copy: Array
    """Another closed row with the same state. See `copies`."""


def allocate(model: Model, rows: int, kept: Nodes | None = None) -> Nodes:
    """Columns for this many rows, holding what `kept` holds. Pages cost nothing until they are written."""
    empty: Any = reserved if rows > SMALL_ROWS else np.empty
    g = empty(rows, np.int64 if model.wide else np.int32)
    nodes = Nodes(
        counts=kept.counts if kept else np.zeros(FAULT + 5, np.int64),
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
    )
    if kept:
        for column, filled in zip(nodes[1:], used(kept, model.words)[1:], strict=True):
            column[: len(filled)] = filled
    return nodes


def used(nodes: Nodes, words: int) -> Nodes:
    """Views of the parts written so far, with a copy of the counts."""
    size, steps, replacements = (nodes.counts[cell] for cell in (SIZE, STEPS, REPLACEMENTS))
    lengths = {"states": size * words, "taken": steps, "old": replacements, "new": replacements}
    columns = (column[: lengths.get(name, size)] for name, column in zip(Nodes._fields[1:], nodes[1:], strict=True))
    return Nodes(nodes.counts.copy(), *columns)


def row_bytes(model: Model) -> int:
    return 8 * model.words + 31 + 14 * model.wide + 8 * model.stores_f + OVERHEAD


def slice_of(size: int) -> int:
    """How many rows are granted at a time to a store of this size."""
    return min(max(size // 16, SMALL_ROWS), 2**20)


class NodeStore:
    """Grants rows a slice at a time, up to a budget of half the free memory.

    Small searches grow by copying. A larger one reserves its whole budget at once and is never copied again,
    so growing doesn't double the peak.
    """

    def __init__(self, model: Model, rows: int) -> None:
        self._model = model
        self._budget_is_set = False
        self.nodes = allocate(model, rows)
        self.counts = self.nodes.counts
        self.counts[FOUND] = -1

    def raise_budget(self) -> None:
        self._budget_is_set = False

    def grant(self, extra: int) -> int:
        """Make room for at least this many more rows, or raise MemoryError. Returns the rows there is room for."""
        size = int(self.counts[SIZE])
        needed = size + extra
        if needed > len(self.nodes.parent):
            self._grow(needed)
        room = min(len(self.nodes.parent), max(needed, size + slice_of(size)))
        # Other searches and programs may have used what was free when the budget was set.
        if size > 2**22 and psutil.virtual_memory().available < 2 * (room - size) * row_bytes(self._model):
            raise MemoryError
        if size > SMALL_ROWS // 2:
            nodes, end, words = self.nodes, room + slice_of(size), self._model.words
            columns = nodes.parent, nodes.g, nodes.h, nodes.flags, nodes.closed
            steps = int(self.counts[STEPS])
            page_in(nodes.states[size * words : end * words], nodes.taken[steps : steps + (end - size) // 2])
            page_in(*(column[size:end] for column in columns))
        return room

    def _grow(self, needed: int) -> None:
        if needed <= SMALL_ROWS:
            rows = min(8 * needed, SMALL_ROWS)
        elif self._budget_is_set:
            raise MemoryError
        else:
            fitting, raised = free_memory() // row_bytes(self._model), self.counts[SIZE] > SMALL_ROWS
            # A raised budget copies what there is, so it may use all that is free.
            rows = min(min(fitting, 2 * needed) if raised else fitting // 2 + needed, MAX_ROWS)
            self._budget_is_set = True
        if rows < needed:
            raise MemoryError
        self.nodes = allocate(self._model, rows, self.nodes)


@inline
def append(nodes: Nodes, words: int, state: Packed, parent: int, g: int, h: int, f: int, depth: int, flags: int) -> int:
    row = nodes.counts[SIZE] & ROW_BITS
    store(nodes.states, row, words, state)
    nodes.parent[row] = parent
    nodes.depth[row] = depth
    nodes.g[row] = g
    nodes.h[row] = h
    if len(nodes.f):
        nodes.f[row] = f
    nodes.flags[row] = flags
    nodes.closed[row] = LAST_LINK
    nodes.counts[SIZE] = row + 1
    return row


@inline
def close(nodes: Nodes, row: int) -> int:
    """Record that the next step takes this row, and return that step's number."""
    before = nodes.counts[STEPS] & ROW_BITS
    nodes.taken[before] = row
    nodes.closed[row] = before + 1
    nodes.counts[STEPS] = before + 1
    return before + 1


@inline
def f_at(rules: Rules, nodes: Nodes, row: int) -> int:
    return nodes.f[row] if len(nodes.f) else linear_f(rules, nodes.g[row], nodes.h[row])


@inline
def fault(counts: Array, state: Packed, g: int, depth: int) -> int:
    counts[FAULT], counts[FAULT + 1], counts[FAULT + 2] = state
    counts[FAULT + 3], counts[FAULT + 4] = g, depth
    return FAULTED
