"""The trace of recursive best-first search, whose nodes are forgotten and made again."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from search.common.costs import from_units
from search.engine.nodes import BACKED_UP, GOAL, LIMIT, RETURNED, VALUE
from search.engine.stack.steps import NO_BOUND
from search.engine.state import Array
from search.history.node_table import Rows
from search.history.trace import BackUp, Status, Trace

STEPS_CACHED = 8


class RecursiveTrace(Trace):
    """Several steps may take one row. CLOSED is the path, and OPEN the other children of its nodes."""

    @cached_property
    def _recorded(self) -> int:
        """The steps that have a descent. Those of a solution that was found unrecorded come after them."""
        return self.steps if self.iterations[-1].kept else self.iterations[-1].first_step

    @cached_property
    def _descents(self) -> Array:
        return self.nodes.descents[: self._recorded]

    def _under_way(self, step: int) -> Array:
        """The descents that had not returned after this step, outermost first. Step k made descent k - 1."""
        return np.flatnonzero(self._descents[:step, RETURNED] > step)

    @cached_property
    def _lately_held(self) -> dict[int, tuple[Array, Array]]:
        return {}

    def _held(self, step: int) -> tuple[Array, Array]:
        """The rows in memory after this step, and their values. A view asks for each node that it draws."""
        known = self._lately_held
        if (held := known.get(step)) is None:
            if len(known) >= STEPS_CACHED:
                known.clear()
            held = known[step] = self._find_held(step)
        return held

    def _find_held(self, step: int) -> tuple[Array, Array]:
        active = self._under_way(step)
        frames = [range(self.size_at(0)), *map(self.children, self.taken[active].tolist())]
        sizes = list(map(len, frames))
        rows = np.concatenate([np.arange(frame.start, frame.stop) for frame in frames])
        began = np.repeat(np.append(-1, active), sizes)
        values = np.maximum(self._f(rows), np.repeat(np.append(0, self._descents[active, VALUE]), sizes))
        # A value that was backed up counts only while the frame that holds it lasts.
        returned = np.flatnonzero((self._descents[:step, RETURNED] <= step) & np.isin(self.taken[:step], rows))
        last = dict(zip(self.taken[returned].tolist(), returned.tolist(), strict=True))
        for i, row in enumerate(rows.tolist()):
            if last.get(row, -1) > began[i]:
                values[i] = self._descents[last[row], BACKED_UP]
        return rows, values

    def _number(self, units: int) -> float:
        return math.inf if units >= NO_BOUND - 1 else from_units(int(units), self._unit("f"))

    def backed_up_values(self, step: int) -> dict[int, float]:
        rows, values = self._held(min(step, self._recorded))
        changed = values != self._f(rows)
        return dict(zip(rows[changed].tolist(), map(self._number, values[changed].tolist()), strict=True))

    def limits(self, step: int) -> dict[int, float]:
        active = self._under_way(step if step <= self._recorded else 0)
        limits = map(self._number, self._descents[active, LIMIT].tolist())
        return dict(zip(self.taken[active].tolist(), limits, strict=True))

    def last_taken(self, row: int, step: int) -> int | None:
        steps = np.flatnonzero(self.taken[:step] == row)
        return int(steps[-1]) + 1 if len(steps) else None

    def descent(self, step: int) -> tuple[float, float] | None:
        if not 0 < step <= self._recorded:
            return None
        return self._number(self._descents[step - 1, VALUE]), self._number(self._descents[step - 1, LIMIT])

    def back_ups(self, step: int) -> list[BackUp]:
        ended = np.flatnonzero(self._descents[:step, RETURNED] == step)[::-1].tolist()
        facts = self._descents[:, [BACKED_UP, LIMIT]]
        return [BackUp(int(self.taken[i]), *map(self._number, facts[i].tolist())) for i in ended]

    def closed_rows(self, step: int) -> Array:
        return super().closed_rows(step) if step > self._recorded else self.taken[self._under_way(step)]

    def open_rows(self, step: int) -> Array:
        """By value. The search stays in its subtree while that is as good, so ties go to the deeper node."""
        step = min(step, self.steps)
        if step > self._recorded:
            return super().open_rows(step)
        rows, values = self._held(step)
        waiting = ~np.isin(rows, self.closed_rows(step)) & (values != NO_BOUND)
        rows, values = rows[waiting], values[waiting]
        return rows[np.lexsort((-self.depth[rows].astype(np.int64), values))]

    def open_lists(self) -> Iterator[Array]:
        return map(self.open_rows, range(1, self.steps + 1))

    def status(self, rows: Rows, step: int) -> Array:
        step = min(step, self.steps)
        status, numbers = super().status(rows, step), self._numbers(rows)
        recorded = min(step, self._recorded)
        old = numbers < self.size_at(recorded) - (recorded < self.steps and recorded == self._recorded)
        status[old] = Status.DISCARDED
        status[np.isin(numbers, self._held(recorded)[0])] = Status.CLOSED
        if step <= self._recorded:
            status[np.isin(numbers, self.open_rows(step))] = Status.OPEN
        if step:
            row = self.taken[step - 1]
            status[numbers == row] = Status.GOAL if self.nodes.flags[row] & GOAL else Status.CURRENT
        return status

    def list_sizes(self, steps: Array) -> tuple[Array, Array]:
        count, returned = self._recorded, self._descents[:, RETURNED]
        family = np.bincount(self.parent[self.parent >= 0], minlength=self.size)[self.taken[:count]]
        parent_of = self._enclosing()
        dead = self._descents[:, BACKED_UP] == NO_BOUND

        def held(amount: Array, since: Array, until: Array) -> Array:
            change = np.bincount(since.clip(max=count + 1), amount, count + 2)
            change -= np.bincount(until.clip(max=count + 1), amount, count + 2)
            return np.cumsum(change).astype(np.int64)[np.minimum(steps, count)]

        began = np.arange(1, count + 1)
        frame_ends = np.where(parent_of < 0, count + 1, returned[parent_of])
        on_open = self.size_at(0) + held(family - 1, began, returned) - held(dead, returned, frame_ends)
        return on_open, held(np.ones(count), began, returned)

    def _enclosing(self) -> Array:
        """For each descent, the one that it was made from, or -1: the last before it that is one level higher."""
        count = self._recorded
        depth = self.depth[self.taken[:count]].astype(np.int64)
        keys = np.sort(depth * count + np.arange(count))
        found = keys[np.searchsorted(keys, (depth - 1) * count + np.arange(count)) - 1] % max(count, 1)
        return np.where(depth > 0, found, -1)


def inherited_values(trace: Trace, step: int) -> dict[int, float]:
    """The children of this step that take their parent's value, since it is above their f."""
    if not (descent := trace.descent(step)):
        return {}
    return {row: descent[0] for row in trace.children(int(trace.taken[step - 1])) if descent[0] > (trace.f(row) or 0)}
