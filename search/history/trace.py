"""A snapshot of a search. OPEN, CLOSED and each node's status at any step are queries over its columns."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from search.common.costs import from_units
from search.engine.driver import Iteration, Side
from search.engine.nodes import BACKWARD, CUT, DISCARDED, GOAL, REPLACED, Nodes
from search.engine.rules import linear_f, order_key
from search.engine.state import Array
from search.methods.method import Method
from search.problems.problem import Problem, State

Rows = Array | slice | Sequence[int]


class Status(IntEnum):
    UNBORN = 0
    OPEN = 1
    CLOSED = 2
    CURRENT = 3
    REPLACED = 4
    GOAL = 5
    DISCARDED = 6
    """Let go for good by a local search, or forgotten for now by a recursive one."""


class Solution(NamedTuple):
    """From start to goal, in whichever direction it was found. There is a row for each state."""

    rows: list[int]
    states: Sequence[State]
    cost: float


class Counts(NamedTuple):
    """Under the names that `solve --json` gives them."""

    expanded: int
    generated: int
    reopened: int
    children: int
    dead_ends: int
    peak_stored: int


class BackUp(NamedTuple):
    """A recursive search forgot this node's subtree, because the least value in it was past the limit."""

    row: int
    value: float
    limit: float


@dataclass(frozen=True, eq=False)
class States(Sequence[State]):
    """Packed states, unpacked on demand: a depth-first path can be a million long.

    It doesn't refer to its trace, because a cycle would keep a finished search in memory.
    """

    problem: Problem
    packed: Array

    def __len__(self) -> int:
        return len(self.packed)

    def __getitem__(self, i: Any) -> Any:
        words = self.packed[i].tolist()
        return list(map(self.problem.decode, words)) if isinstance(i, slice) else self.problem.decode(words)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


@dataclass(frozen=True, eq=False)
class Trace:
    """A node is a row, in order of generation. At `step` k, k steps have been taken."""

    problem: Problem
    method: Method
    outcome: str | None
    seconds: float
    doubt: str | None
    """Why a solution may not be the cheapest, as `choice.doubt` gives it. None if it must be."""
    compiled: bool = field(repr=False)
    """Whether its last steps ran as machine code. Only times of the same form can be compared."""
    iterations: tuple[Iteration, ...] = field(repr=False)
    complete: bool
    """False once a deepening method has visited more nodes than it keeps."""
    sides: tuple[Side, ...] = field(repr=False)
    nodes: Nodes = field(repr=False)
    ends: tuple[int, ...] = field(repr=False)

    @property
    def optimal(self) -> bool:
        return self.outcome == "solved" and self.doubt is None

    @property
    def size(self) -> int:
        return len(self.nodes.parent)

    @property
    def steps(self) -> int:
        return len(self.nodes.taken)

    @property
    def expanded(self) -> int:
        return self.nodes.counts.expanded

    @property
    def generated(self) -> int:
        return self.nodes.counts.generated

    @property
    def reopened(self) -> int:
        return self.nodes.counts.reopened

    @property
    def successors(self) -> int:
        """All children of the expanded nodes, dropped repeats included."""
        return self.nodes.counts.children

    @cached_property
    def dead_ends(self) -> int:
        """Nodes taken that are no goal and put nothing on OPEN."""
        if not self.method.traits.keeps_closed:
            return self.nodes.counts.dead_ends
        fertile = np.zeros(self.size, bool)
        # A hill climber's other children never wait on OPEN.
        waited = self.nodes.flags & DISCARDED == 0 if self.method.traits.moves_on == "to-one-child" else True
        fertile[self.parent[(self.parent >= 0) & waited]] = True
        return int(np.count_nonzero(~fertile[self.taken] & (self.nodes.flags[self.taken] & GOAL == 0)))

    @property
    def peak_stored(self) -> int:
        """The most nodes that the method, as its textbook gives it, holds at once."""
        counts = self.nodes.counts
        return max(
            counts.peak, (counts.size - counts.replacements - counts.discarded) * self.method.traits.keeps_closed
        )

    @property
    def counts(self) -> Counts:
        return Counts(self.expanded, self.generated, self.reopened, self.successors, self.dead_ends, self.peak_stored)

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

    @property
    def can_pass_goal(self) -> bool:
        """Whether the search stopped at a goal and could go on from it."""
        stopped = self.outcome == "solved" and self.sides[0].rules.stop_at_goal
        return stopped and self.method.traits.loop == "graph-search" and len(self.sides) == 1

    @cached_property
    def solution(self) -> Solution | None:
        if not self.ends:
            return None
        halves = {self.is_backward(end): self.path(end) for end in self.ends}
        rows = halves.get(False, []) + halves.get(True, [])[::-1][len(halves) - 1 :]
        cost = sum(int(self.nodes.g[end]) for end in self.ends)
        return Solution(rows, States(self.problem, self.packed[rows]), from_units(cost, self.sides[0].model.unit))

    @cached_property
    def inverse(self) -> Problem:
        """The problem that backward rows belong to."""
        return self.problem.reversed()

    @cached_property
    def goals(self) -> Array:
        """The rows of all goals met."""
        rows = np.flatnonzero(self.nodes.flags & GOAL)
        return rows[self.status(rows, self.steps) == Status.GOAL]

    # One node.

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
        parents, rows = self.parent.data, [int(row)]
        while parents[rows[-1]] >= 0:
            rows.append(parents[rows[-1]])
        return rows[::-1]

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

    # One step.

    def discarded_by(self, step: int) -> Array:
        """The rows that this step discarded."""
        return self._discarded[self.nodes.closed[self._discarded] == step]

    def best_goal(self, step: int) -> int | None:
        """Of the goals met by this step, the row of the cheapest."""
        met = self.goals[self.status(self.goals, step) == Status.GOAL]
        return int(met[self.nodes.g[met].argmin()]) if len(met) else None

    def best_cost(self, step: int) -> float:
        """That of the best goal, or infinity."""
        best = self.best_goal(step)
        return math.inf if best is None else self.g(best)

    def is_beaten(self, step: int) -> bool:
        """Whether this step cut its node off because it could not lead to a better solution than the best."""
        improves = self.method.traits.moves_on == "past-goals"
        return improves and (self.f(int(self.taken[step - 1])) or 0) >= self.best_cost(step - 1)

    def descent(self, step: int) -> tuple[float, float] | None:
        """In a recursive search, the value of the node that this step took, and the limit that it was given."""
        return None

    def back_ups(self, step: int) -> list[BackUp]:
        """Those with which this step ended, deepest first."""
        return []

    def backed_up_values(self, step: int) -> dict[int, float]:
        """After this step, the value of each node in memory whose value is not its f."""
        return {}

    def limits(self, step: int) -> dict[int, float]:
        """After this step, the limit of each node on a recursive search's path."""
        return {}

    def value(self, row: int, step: int) -> float | None:
        """The node's f or, if it has another after this step, its backed-up value."""
        return self.backed_up_values(step).get(row, self.f(row))

    # Many nodes.

    def values(self, name: str, rows: Rows) -> Array:
        """`g`, `h`, `f` or `depth` of these rows, as floats."""
        return (self._f(rows) if name == "f" else getattr(self.nodes, name)[rows]) / self._unit(name)

    def backward(self, rows: Rows) -> Array:
        return self.nodes.flags[rows] & BACKWARD != 0

    def size_at(self, step: int) -> int:
        return self.size if step >= self.steps else bisect_right(range(self.size), step, key=self.created)

    def iteration_at(self, step: int) -> Iteration | None:
        """The pass of a method without CLOSED that the next step belongs to."""
        begun = bisect_right(self.iterations, step, key=lambda iteration: iteration.first_step)
        return self.iterations[begun - 1] if begun else None

    def status(self, rows: Rows, step: int) -> Array:
        step = min(step, self.steps)
        size = self.size_at(step)
        numbers, closed, flags = self._numbers(rows), self.nodes.closed[rows], self.nodes.flags[rows]
        status = (closed <= step).view(np.uint8) + np.uint8(Status.OPEN)
        status[closed == step] = Status.CURRENT
        suspects = np.flatnonzero(flags & (REPLACED | GOAL) != 0)
        replaced = suspects[flags[suspects] & REPLACED != 0]
        if len(replaced):  # The flag may have been set after this step.
            replaced = replaced[self._replacers(numbers[replaced]) < size]
        status[replaced] = Status.REPLACED
        if len(self.sides) == 2:
            status[np.isin(numbers, self.ends if step == self.steps else ())] = Status.GOAL
        else:
            goals = suspects[(flags[suspects] & (GOAL | CUT) == GOAL) & (status[suspects] != Status.REPLACED)]
            status[goals[(closed[goals] <= step) | self.method.tests_on_generation]] = Status.GOAL
        if self.nodes.counts.discarded:
            status[(flags & DISCARDED != 0) & (closed <= step)] = Status.DISCARDED
        status[numbers >= size] = Status.UNBORN
        return status

    def _numbers(self, rows: Rows) -> Array:
        return np.arange(*rows.indices(self.size), dtype=np.int32) if isinstance(rows, slice) else np.asarray(rows)

    @cached_property
    def _discarded(self) -> Array:
        rows = np.flatnonzero(self.nodes.flags[: self.size if self.nodes.counts.discarded else 0] & DISCARDED)
        return rows[self.nodes.closed[rows] <= self.steps]

    def open_rows(self, step: int) -> Array:
        """OPEN after this step, in the order it would be taken. With two sides, forward and then backward."""
        step = min(step, self.steps)
        size, iteration = self.size_at(step), self.iteration_at(step)
        waiting = self.nodes.closed[:size] > step
        waiting[self._replaced(size)] = False
        waiting[: iteration.first_row if iteration else 0] = False
        return self._in_order(np.flatnonzero(waiting))

    def open_before_discarding(self, step: int) -> Array:
        """OPEN with this step's children on it, and with the nodes that it then discarded."""
        return self._in_order(np.union1d(self.open_rows(step), self.discarded_by(step)))

    def open_lists(self) -> Iterator[Array]:
        """After each step in turn, the OPEN that it took from. Quicker than `open_rows` over a long, thin search."""
        waiting = np.arange(self.size_at(0))
        for step, row in enumerate(self.taken.tolist(), 1):
            born = self.children(row)
            replaced = self.nodes.old[self._replacements_before(born.start) : self._replacements_before(born.stop)]
            waiting = np.concatenate((waiting, np.arange(born.start, born.stop)))
            waiting = waiting[self.nodes.closed[waiting] > step]
            waiting = waiting[~np.isin(waiting, replaced)] if len(replaced) else waiting
            yield self._in_order(waiting[self.backward(waiting) == self.is_backward(row)])
            if self.iterations and not len(waiting):  # The next pass begins.
                waiting = self.open_rows(step)

    def _in_order(self, rows: Array) -> Array:
        keys = self.order_keys(rows)
        if len(self.sides) == 2:
            keys = (self.backward(rows).view(np.uint8), *keys)
        return rows[_sort_order(keys)]

    def order_keys(self, rows: Array) -> tuple[Array, ...]:
        """What OPEN is sorted by, before age."""
        rules, nodes = self.sides[0].rules, self.nodes
        created: Any = 0
        if rules.by_step:
            parent = self.parent[rows].astype(np.int64)
            created = np.where(parent < 0, -1 - parent, nodes.closed[parent.clip(0)])
        f = self._f(rows) if self.method.best_first else np.zeros(len(rows), np.int64)
        h = nodes.h[rows].astype(np.int64) if rules.by_h else 0
        not_goal = nodes.flags[rows] & GOAL == 0 if rules.by_goal else 0
        name = self.sides[0].model.ranks[self.packed[rows, 0]] if rules.by_name else 0
        depth = nodes.depth[rows].astype(np.int64) if rules.by_depth else 0
        keys = order_key(rules, f, h, depth, not_goal, rows * abs(rules.by_row), created, name)
        return tuple(np.broadcast_arrays(*keys))

    def closed_rows(self, step: int) -> Array:
        """CLOSED after this step, oldest first. Where a method has none, this is its current path."""
        step = min(step, self.steps)
        if iteration := self.iteration_at(step):
            return np.array(self.path(self.taken[step - 1]) if step > iteration.first_step else [], np.int32)
        steps = self.nodes.closed[self._replaced(self.size_at(step))]
        reopened = steps[steps <= step].astype(np.int64) - 1
        return np.delete(self.taken[:step], reopened) if len(reopened) else self.taken[:step]

    def list_sizes(self, steps: Array) -> tuple[Array, Array]:
        """The lengths of OPEN and of CLOSED after each of these steps."""
        steps = np.minimum(steps, self.steps)
        sizes = self._sizes_at(steps)
        if self.iterations:
            passes = np.array([(i.first_row, i.first_step) for i in self.iterations])
            first_row, first_step = passes[np.searchsorted(passes[:, 1], steps, "right") - 1].T
            on_path = np.append(0, self.depth[self.taken] + 1)[steps] * (steps > first_step)
            return sizes - first_row - (steps - first_step), on_path
        replaced = np.searchsorted(self.nodes.new, sizes)
        reopened = np.append(0, np.cumsum(self.nodes.closed[self.nodes.old] <= self.steps))[replaced]
        discarded = np.searchsorted(np.sort(self.nodes.closed[self._discarded]), steps, "right")
        return sizes - steps - (replaced - reopened) - discarded, steps - reopened

    def _sizes_at(self, steps: Array) -> Array:
        if len(steps) * 1000 < self.size:
            return np.array([self.size_at(step) for step in steps.tolist()], np.int64)
        created = np.where(self.parent < 0, -1 - self.parent, self.nodes.closed[self.parent.clip(0)])
        return np.cumsum(np.bincount(created, minlength=self.steps + 1))[steps]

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


def _sort_order(keys: Sequence[Array]) -> Array | slice:
    """A stable sort by each key in turn. Keys of a small range take NumPy's radix sort, many times quicker."""
    digits = []
    for key in keys:
        if len(key) and (least := key.min()) != (most := key.max()):
            digits.append((key - least).astype(np.min_scalar_type(int(most) - int(least))))
    return np.lexsort(digits[::-1]) if digits else slice(None)
