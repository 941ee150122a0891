"""Drives a loop that has no CLOSED: records as much as may be kept, then shares the work among cores."""

import math
from abc import abstractmethod
from concurrent.futures import ThreadPoolExecutor
from typing import ClassVar

import numpy as np

from search.common.cores import usable_cores
from search.common.costs import from_units
from search.engine.driver import (
    NEEDS_ROOM,
    OVER_BUDGET,
    PAUSED,
    SOLVED,
    Control,
    Driver,
    Iteration,
    Side,
    making_room,
    raise_any_fault,
)
from search.engine.jit import Kernel
from search.engine.memory import aligned, new_record
from search.engine.nodes import GOAL, NONE, Counts
from search.engine.space import Model
from search.engine.stack.steps import MARK_BITS, NO_BOUND, Frames, Notes, Path, Search, Stack
from search.engine.state import Array

SHARED_AFTER = 50_000
"""Nodes that a pass generates before other threads are worth waking."""
SUMMED = ("expanded", "generated", "children", "dead_ends", "taken")


class Worker:
    """One thread's stack and path."""

    def __init__(self, model: Model, length: int) -> None:
        self._words = model.words
        self.counts, self.control, self.notes = map(new_record, (Counts, Control, Notes))
        self.notes.least_cut = self.notes.least_at_limit = NO_BOUND
        self.children = model.children()
        self._allocate(length)

    def _allocate(self, length: int) -> None:
        states, facts = np.zeros((2, length * self._words), np.uint64), np.zeros((13, length), np.int64)
        self.stack = Stack(states[0], *facts[:5])
        self.path = Path(states[1], *facts[5:8], np.zeros(2**MARK_BITS, np.uint32))  # type: ignore[call-arg]
        self.frames = Frames(*facts[8:])
        self.path.mark[:] = 2**MARK_BITS

    def copy(self, other: "Worker", length: int) -> None:
        """Take on another's stack and path, or its own, in arrays of this length."""
        old = (*other.stack, *other.path, *other.frames)
        self._allocate(length)
        for array, kept in zip((*self.stack, *self.path, *self.frames), old, strict=True):
            array[: len(kept)] = kept

    def keep_every_other(self, first: int, top: int) -> None:
        for column in (self.stack.states.reshape(-1, self._words), *self.stack[1:]):
            share = column[first:top:2].copy()
            column[: len(share)] = share
        self.notes.top = self.notes.waiting = len(share)


class StackDriver(Driver):
    loop: ClassVar[Kernel]

    def __init__(self, side: Side, keep: int, cores: int = 1) -> None:
        super().__init__(type(self).loop, side)
        self._keep, self._cores = keep, cores
        self.workers = [Worker(side.model, len(side.starts) + side.model.branching + 256)]
        self._stop = aligned(1, np.int64, np.zeros)
        self.start_h = side.model.appraise(side.starts, side.rules)[0]
        self._outcome: str | None = None
        self.begin_pass(self.first_bound())

    def first_bound(self) -> int:
        return NO_BOUND

    @abstractmethod
    def after_pass(self, least_cut: int) -> str | None:
        """OPEN is empty. Return the outcome, or begin another pass."""

    def after_goal(self, worker: Worker) -> str | None:
        """Return the outcome, or None to go on."""
        self.end_at(worker.control.goal, self.path_of(worker))
        return "solved"

    def advance(self, steps: int) -> str | None:
        while self._outcome is None:
            before = self.work_done
            statuses = self._run_workers(steps)
            self._add_up()
            steps -= self.work_done - before
            for worker, status in statuses.items():
                raise_any_fault(self.sides[0], worker.control)
                if status == SOLVED:
                    self._outcome = self._outcome or self.after_goal(worker)
                    if self._outcome is None:  # It goes on, so the nodes after this goal do get their turn.
                        worker.notes.goal_depth = NONE
                        self._add_up()
            for worker, status in {} if self._outcome else statuses.items():
                if status == OVER_BUDGET:
                    return "budget"
                if status == NEEDS_ROOM:
                    self._make_room(worker)
            if not self._outcome and not any(worker.notes.top for worker in self.workers):
                self._outcome = self.after_pass(min(worker.notes.least_cut for worker in self.workers))
            if steps <= 0 or PAUSED in statuses.values():
                break
        return self._outcome

    def _add_up(self) -> None:
        for name in SUMMED:
            setattr(self.counts, name, sum(getattr(worker.counts, name) for worker in self.workers))
        self.counts.peak = max(len(self.start_h), *(worker.counts.peak for worker in self.workers))
        # Nodes left off the stack were counted at once, but their turn may not have come.
        for worker in self.workers:
            if worker.notes.top or worker.notes.goal_depth != NONE:
                early = max(0, worker.notes.waiting - worker.notes.top)
                self.counts.dead_ends -= early
                self.counts.taken -= early

    def begin_pass(self, bound: int) -> None:
        side = self.sides[0]
        self._bound, self._began_at = bound, self.counts.generated
        for worker in self.workers:
            worker.notes.bound, worker.notes.least_cut = bound, NO_BOUND
        (stack, notes), count = (self.workers[0].stack, self.workers[0].notes), len(side.starts)
        stack.states.reshape(-1, side.model.words)[:count] = side.starts[::-1]
        stack.g[:count], stack.h[:count], stack.depth[:count], stack.below[:count] = (
            0,
            self.start_h[::-1],
            0,
            range(count),
        )
        notes.top = notes.waiting = count
        if self.complete:
            self._note_iteration(kept=True)
            stack.row[:count] = self._add_roots(side)[::-1]

    def _note_iteration(self, kept: bool) -> None:
        model, rules, _ = self.sides[0]
        bound = from_units(self._bound, model.unit * rules.g_weight) if rules.g_weight else self._bound
        self.iterations.append(
            Iteration(math.inf if self._bound == NO_BOUND else bound, self.counts.size, self.counts.steps, kept)
        )

    @making_room()
    def _make_room(self, worker: Worker) -> None:
        branching, top = self.sides[0].model.branching, worker.notes.top
        needed = max(top, int(worker.stack.depth[top - 1])) + branching + 1
        if needed > len(worker.stack.g):
            worker.copy(worker, 2 * needed)
        elif max(self.counts.size, self.counts.steps) >= self._keep:
            self.complete = False
        else:
            worker.control.room = min(self.store.grant(branching), self._keep + branching - 1)

    def _search(self, worker: Worker, spare: int) -> Search:
        model, rules, _ = self.sides[0]
        rules = rules._replace(max_nodes=worker.counts.generated + spare)
        own = worker.counts, worker.stack, worker.path, worker.frames, worker.children, worker.control, worker.notes
        return Search(model.space, rules, self.store.nodes, self.complete, max(model.branching, 1), *own, self._stop)

    def _run_workers(self, steps: int) -> dict[Worker, int]:
        """Run every worker that has work until one of them stops. Returns each one's status."""
        model, rules, _ = self.sides[0]
        spare = rules.max_nodes - self.counts.generated
        self._stop[0] = 0

        def run(worker: Worker) -> int:
            worker.control.steps, worker.notes.goal_depth = steps, NONE
            status = self._run(self._search(worker, spare))
            self._stop[0] = 1
            return status

        # Near the budget one worker goes on alone, so that it is never overrun.
        safe_steps = spare // (self._cores * max(model.branching, 1))
        may_share = self._cores > 1 and self.compiled and not self.complete and safe_steps > SHARED_AFTER
        if may_share and self.counts.generated - self._began_at >= SHARED_AFTER:
            self._share()
            steps = min(steps, safe_steps)
        elif may_share:
            steps = min(steps, SHARED_AFTER // 2)
        first, *others = [worker for worker in self.workers if worker.notes.top] or self.workers[:1]
        futures = {worker: _threads.submit(run, worker) for worker in others if may_share}
        return {first: run(first)} | {worker: future.result() for worker, future in futures.items()}

    def _share(self) -> None:
        """Give each idle worker every other node of the fullest stack. Their ancestors are all on its path."""
        while len(self.workers) < self._cores:
            self.workers.append(Worker(self.sides[0].model, 1))
        for idle in self.workers:
            giver = max(self.workers, key=lambda worker: worker.notes.top)
            top = giver.notes.top
            if not idle.notes.top and top > 1:
                idle.copy(giver, len(giver.stack.g))
                idle.notes.bound = giver.notes.bound
                idle.keep_every_other(0, top)
                giver.keep_every_other(1, top)

    def path_of(self, worker: Worker) -> tuple[Array, ...]:
        """The states, g and h from a start to the goal that this worker has just taken."""
        path, length = worker.path, worker.notes.goal_depth + 1
        states = path.states.reshape(-1, self.sides[0].model.words)
        return states[:length].copy(), path.g[:length].copy(), path.h[:length].copy()

    def end_at(self, goal: int, path: tuple[Array, ...]) -> None:
        """A goal that has no row gets one: its path becomes a tree of its own, with a step for each node."""
        if goal == NONE:
            self._note_iteration(kept=False)
            (model, rules, _), (states, g, h) = self.sides[0], path
            self.store.grant(len(g))
            nodes, depth, step = self.store.nodes, np.arange(len(g)), self.counts.steps
            rows = self.counts.size + depth
            nodes.states.reshape(-1, model.words)[rows] = states
            nodes.parent[rows] = np.where(depth, rows - 1, -1 - step)
            nodes.depth[rows], nodes.g[rows], nodes.h[rows] = depth, g, h
            nodes.flags[rows] = rules.side | GOAL * (depth == len(g) - 1)
            nodes.closed[rows], nodes.taken[step + depth] = step + depth + 1, rows
            self.counts.size += len(g)
            self.counts.steps += len(g)
            goal = self.counts.size - 1
        self.ends = (goal,)


_threads = ThreadPoolExecutor(usable_cores(), "deepening")
