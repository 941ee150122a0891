"""The rows of a search so far, and what is known of each node."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from search.common.costs import from_units
from search.engine.driver import Side
from search.engine.jit import kernel
from search.engine.nodes import BACKWARD, CUT, DISCARDED, GOAL, REPLACED, Nodes
from search.engine.rules import linear_f
from search.engine.state import Array
from search.methods.method import Method
from search.problems.problem import Problem, State

Rows = Array | slice | Sequence[int]


@dataclass(frozen=True, eq=False)
class NodeTable:
    """A node is a row, in order of generation. At `step` k, k steps have been taken."""

    problem: Problem
    method: Method
    sides: tuple[Side, ...] = field(repr=False)
    nodes: Nodes = field(repr=False)

    @property
    def size(self) -> int:
        return len(self.nodes.parent)

    @property
    def steps(self) -> int:
        return len(self.nodes.taken)

    @property
    def parent(self) -> Array:
        """Negative for a root. A parent precedes its children, and siblings are adjacent."""
        return self.nodes.parent

    @property
    def depth(self) -> Array:
        return self.nodes.depth

    @property
    def taken(self) -> Array:
        """Step k took row taken[k - 1]."""
        return self.nodes.taken

    @cached_property
    def packed(self) -> Array:
        """The packed state of each row."""
        return self.nodes.states.reshape(self.size, -1)

    def state(self, row: int) -> State:
        return self.problem.decode(self.packed[row].tolist())

    def g(self, row: int) -> float:
        return from_units(int(self.nodes.g[row]), self._unit("g"))

    def h(self, row: int) -> float | None:
        return from_units(int(self.nodes.h[row]), self._unit("h")) if self.method.uses_h else None

    def f(self, row: int) -> float | None:
        return from_units(int(self._f([row])[0]), self._unit("f")) if self.method.uses_f else None

    def is_goal(self, row: int) -> bool:
        return bool(self.nodes.flags[row] & GOAL)

    def is_backward(self, row: int) -> bool:
        return bool(self.nodes.flags[row] & BACKWARD)

    def is_cut(self, row: int) -> bool:
        """Whether it was taken at the depth limit or past the bound, and so not expanded."""
        return bool(self.nodes.flags[row] & CUT) and self.closed_at(row) is not None

    def created(self, row: int) -> int:
        parent = int(self.parent[row])
        return int(self.nodes.closed[parent]) if parent >= 0 else -1 - parent

    def closed_at(self, row: int) -> int | None:
        """The first step that took it."""
        step = int(self.nodes.closed[row])
        return step if step <= self.steps and not self.nodes.flags[row] & DISCARDED else None

    def last_taken(self, row: int, step: int) -> int | None:
        """The last step, up to this one, that took it."""
        taken = self.closed_at(row)
        return taken if taken is not None and taken <= step else None

    def discarded_at(self, row: int) -> int | None:
        step = int(self.nodes.closed[row])
        return step if step <= self.steps and self.nodes.flags[row] & DISCARDED else None

    def replaced_by(self, row: int) -> int | None:
        if not self.nodes.flags[row] & REPLACED:
            return None
        new = int(self._replacers(np.array([row]))[0])
        return new if new < self.size else None

    def is_replaced(self, row: int, size: int) -> bool:
        """Whether it had been replaced when there were this many rows."""
        new = self.replaced_by(row)
        return new is not None and new < size

    def replaces(self, row: int) -> int | None:
        i = self._replacements_before(row)
        return int(self.nodes.old[i]) if row in self.nodes.new[i : i + 1] else None

    def path(self, row: int) -> list[int]:
        """The rows from its root to this one."""
        return self.path_rows(row).tolist()

    def path_rows(self, row: int) -> Array:
        """The same as an array, quickly enough for every frame: a depth-first path can be a million long."""
        path = np.empty(int(self.depth[row]) + 1, np.int32)
        _fill_path(self.parent, int(row), path)
        return path

    def children(self, row: int) -> range:
        step = self.closed_at(row)
        if step is None:
            return range(0)
        first, end = self.size_at(step - 1), self.size_at(step)
        return range(first, first + int(np.count_nonzero(self.parent[first:end] == row)))

    def find(self, state: State, end: int | None = None) -> Array:
        """The rows, of those before `end`, that hold a state."""
        wanted = self.sides[0].model.table([self.problem.encode(state)])[0]
        rows = np.flatnonzero(self.packed[:end, 0] == wanted[0])
        return rows[(self.packed[rows] == wanted).all(axis=1)]

    def values(self, name: str, rows: Rows) -> Array:
        """`g`, `h`, `f` or `depth` of these rows, as floats."""
        return (self._f(rows) if name == "f" else getattr(self.nodes, name)[rows]) / self._unit(name)

    def backward(self, rows: Rows) -> Array:
        return self.nodes.flags[rows] & BACKWARD != 0

    def size_at(self, step: int) -> int:
        return self.size if step >= self.steps else bisect_right(range(self.size), step, key=self.created)

    def _numbers(self, rows: Rows) -> Array:
        return np.arange(*rows.indices(self.size), dtype=np.int32) if isinstance(rows, slice) else np.asarray(rows)

    @cached_property
    def _discarded(self) -> Array:
        rows = np.flatnonzero(self.nodes.flags[: self.size if self.nodes.counts.discarded else 0] & DISCARDED)
        return rows[self.nodes.closed[rows] <= self.steps]

    def _sizes_at(self, steps: Array) -> Array:
        if len(steps) * 1000 < self.size:
            return np.array([self.size_at(step) for step in steps.tolist()], np.int64)
        return np.cumsum(np.bincount(self._created(slice(None)), minlength=self.steps + 1))[steps]

    def _created(self, rows: Rows) -> Array:
        parent = self.parent[rows]
        return np.where(parent < 0, -1 - parent, self.nodes.closed[parent.clip(0)])

    def _replacements_before(self, row: int) -> int:
        return int(np.searchsorted(self.nodes.new, np.int32(row)))

    @cached_property
    def _replacements(self) -> Array:
        """Each as the old row in the high word and the new in the low, sorted, and a sentinel after them."""
        return np.append(np.sort(self.nodes.old.astype(np.int64) << 32 | self.nodes.new), np.iinfo(np.int64).max)

    def _replacers(self, rows: Array) -> Array:
        """The row that replaced each of these, or `size`."""
        found = self._replacements[np.searchsorted(self._replacements, rows.astype(np.int64) << 32)]
        return np.where(found >> 32 == rows, found & 0xFFFFFFFF, self.size)

    def _replaced(self, size: int) -> Array:
        """The rows that had been replaced when there were this many."""
        return self.nodes.old[: self._replacements_before(size)]

    def _f(self, rows: Rows) -> Array:
        if self.sides[0].model.stores_f:
            return self.nodes.f[rows]
        return linear_f(self.sides[0].rules, self.nodes.g[rows].astype(np.int64), self.nodes.h[rows].astype(np.int64))

    def _unit(self, name: str) -> int:
        model, rules, _ = self.sides[0]
        return 1 if name == "depth" else model.unit * (max(rules.g_weight, 1) if name == "f" else 1)


@kernel(lambda parent, row, path: len(path) / 10)
def _fill_path(parent: Array, row: int, path: Array) -> None:
    """From its end, with a row and its ancestors."""
    for place in range(len(path) - 1, -1, -1):
        path[place] = row
        row = parent[row]
