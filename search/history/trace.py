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
from search.engine.driver import Iteration
from search.engine.nodes import CUT, DISCARDED, GOAL, REPLACED
from search.engine.rules import order_key
from search.engine.state import Array
from search.history.node_table import NodeTable, Rows
from search.problems.problem import Problem, State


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
class Trace(NodeTable):
    """Its nodes, with its result and the lists at each step."""

    outcome: str | None
    seconds: float
    doubt: str | None
    """Why a solution may not be the cheapest, as `choice.doubt` gives it. None if it must be."""
    compiled: bool = field(repr=False)
    """Whether its last steps ran as machine code. Only times of the same form can be compared."""
    iterations: tuple[Iteration, ...] = field(repr=False)
    complete: bool
    """False once a method without CLOSED has visited more nodes than it keeps."""
    ends: tuple[int, ...] = field(repr=False)

    @property
    def optimal(self) -> bool:
        return self.outcome == "solved" and self.doubt is None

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
        listed = counts.size - counts.replacements - counts.discarded
        return max(counts.peak, listed) if self.method.traits.keeps_closed else counts.peak

    @property
    def nodes_taken(self) -> int:
        """The same as `steps`, but also where not all of them were recorded."""
        return self.steps if self.complete else self.nodes.counts.taken

    @property
    def counts(self) -> Counts:
        return Counts(self.expanded, self.generated, self.reopened, self.successors, self.dead_ends, self.peak_stored)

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
        created = self._created(rows).astype(np.int64) if rules.by_step else 0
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
            return self.path_rows(self.taken[step - 1]) if step > iteration.first_step else np.empty(0, np.int32)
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


def _sort_order(keys: Sequence[Array]) -> Array | slice:
    """A stable sort by each key in turn. Keys of a small range take NumPy's radix sort, many times quicker."""
    digits = []
    for key in keys:
        if len(key) and (least := key.min()) != (most := key.max()):
            digits.append((key - least).astype(np.min_scalar_type(int(most) - int(least))))
    return np.lexsort(digits[::-1]) if digits else slice(None)
