"""Drives `deepening`: raises the bound, records as much as may be kept, then shares the work among cores."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from search.common.cores import usable_cores
from search.common.costs import from_units
from search.engine import deepening
from search.engine.deepening import (
    BOUND,
    DEPTH,
    FACTS,
    LEVEL,
    NEXT_BOUND,
    NO_BOUND,
    ROW,
    TOP,
    G,
    H,
    Walker,
    new_walker,
)
from search.engine.driver import Driver, Iteration, Side, making_room
from search.engine.memory import aligned
from search.engine.nodes import (
    EXPANDED,
    FAULTED,
    GENERATED,
    GOAL,
    NEEDS_ROOM,
    OVER_BUDGET,
    PAUSED,
    ROOM,
    SIZE,
    SOLVED,
    STEPS,
)
from search.engine.rules import linear_f

SHARED_AFTER = 50_000
"""Nodes that a pass generates before other threads are worth waking."""


class Deepening(Driver):
    def __init__(self, side: Side, keep: int, cores: int) -> None:
        super().__init__(side)
        self._keep, self._cores = keep, cores
        self._walkers = [new_walker(side.model, len(side.starts) + 256)]
        self._stop = aligned(1, np.uint8, np.zeros)
        self._start_h = side.model.appraise(side.starts, side.rules)[0]
        self._begin(int(linear_f(side.rules, 0, self._start_h).min()))

    def advance(self, steps: int) -> str | None:
        if self.ends:
            return "solved"
        while True:
            before = self._work_done()
            statuses = self._walk(steps)
            for cell in (EXPANDED, GENERATED):
                self.counts[cell] = sum(walker.counts[cell] for walker in self._walkers)
            steps -= self._work_done() - before
            for number, status in statuses.items():
                if status == FAULTED:
                    self._raise_fault(self.sides[0], self._walkers[number].counts)
                if status == SOLVED:
                    self._finish(self._walkers[number])
                    return "solved"
                if status == OVER_BUDGET:
                    return "budget"
                if status == NEEDS_ROOM:
                    self._make_room(number)
            if not any(walker.counts[TOP] for walker in self._walkers):
                bound = min(int(walker.counts[NEXT_BOUND]) for walker in self._walkers)
                if bound == NO_BOUND:
                    return "no-solution"
                self._begin(bound)
            if steps <= 0 or PAUSED in statuses.values():
                return None

    def _work_done(self) -> int:
        return int(self.counts[STEPS if self.complete else EXPANDED])

    def _begin(self, bound: int) -> None:
        side = self.sides[0]
        self._bound = bound
        self._began_at = int(self.counts[GENERATED])
        for walker in self._walkers:
            walker.counts[[BOUND, NEXT_BOUND]] = bound, NO_BOUND
        walker, count = self._walkers[0], len(side.starts)
        facts = walker.stack_facts.reshape(-1, FACTS)[:count][::-1]
        walker.stack.reshape(-1, side.model.words)[:count] = side.starts[::-1]
        facts[:, G], facts[:, H], facts[:, LEVEL] = 0, self._start_h, 0
        walker.counts[TOP] = count
        if self.complete:
            self._note_iteration(kept=True)
            facts[:, ROW] = self._add_roots(side)

    def _note_iteration(self, kept: bool) -> None:
        model, rules, _ = self.sides[0]
        bound = from_units(self._bound, model.unit * rules.g_weight) if rules.g_weight else self._bound
        self.iterations.append(Iteration(bound, int(self.counts[SIZE]), int(self.counts[STEPS]), kept))

    @making_room()
    def _make_room(self, number: int) -> None:
        model, walker = self.sides[0].model, self._walkers[number]
        facts = walker.stack_facts.reshape(-1, FACTS)
        top = walker.counts[TOP]
        needed = int(max(top, facts[top - 1, LEVEL])) + model.branching + 1
        if needed > len(facts):
            self._walkers[number] = new_walker(model, 2 * needed, walker)
        elif self.counts[SIZE] >= self._keep:
            self.complete = False
        else:
            self.counts[ROOM] = min(self.store.grant(model.branching), self._keep + model.branching)

    def _walk(self, steps: int) -> dict[int, int]:
        """Run every walker that has work until one of them stops. Returns each one's status."""
        model, rules, _ = self.sides[0]
        spare = rules.max_nodes - int(self.counts[GENERATED])
        self._stop[0] = 0

        def run(number: int, steps: int) -> int:
            walker = self._walkers[number]
            own = rules._replace(max_nodes=int(walker.counts[GENERATED]) + spare)
            status = deepening.advance(model.space, own, self.store.nodes, walker, self.complete, self._stop, steps)
            self._stop[0] = 1
            return int(status)

        # Near the budget one walker goes on alone, so that it is never overrun.
        safe_steps = spare // (self._cores * model.branching)
        may_share = self._cores > 1 and not self.complete and safe_steps > SHARED_AFTER
        if may_share and self.counts[GENERATED] - self._began_at >= SHARED_AFTER:
            self._share()
            steps = min(steps, safe_steps)
        elif may_share:
            steps = min(steps, SHARED_AFTER // 2)
        first, *others = (number for number, walker in enumerate(self._walkers) if walker.counts[TOP])
        futures = {number: _helpers.submit(run, number, steps) for number in others if may_share}
        return {first: run(first, steps)} | {number: future.result() for number, future in futures.items()}

    def _share(self) -> None:
        """Give each idle walker every other node of the fullest stack. Their ancestors are all on its path."""
        model = self.sides[0].model
        while len(self._walkers) < self._cores:
            self._walkers.append(new_walker(model, 1))
            self._walkers[-1].counts[NEXT_BOUND] = NO_BOUND
        for number, idle in enumerate(self._walkers):
            giver = max(self._walkers, key=lambda walker: walker.counts[TOP])
            top = giver.counts[TOP]
            if idle.counts[TOP] or top < 2:
                continue
            taker = self._walkers[number] = new_walker(model, len(giver.stack) // model.words, giver)
            for cell in (EXPANDED, GENERATED, NEXT_BOUND):
                taker.counts[cell] = idle.counts[cell]
            for walker, first in ((taker, 0), (giver, 1)):
                for stack in (walker.stack.reshape(-1, model.words), walker.stack_facts.reshape(-1, FACTS)):
                    share = stack[first:top:2].copy()
                    stack[: len(share)] = share
                walker.counts[TOP] = len(share)

    def _finish(self, walker: Walker) -> None:
        """Where the last pass wasn't recorded, add its path as a tree of its own, with a step for each node."""
        if not self.complete:
            self._note_iteration(kept=False)
            model, rules, _ = self.sides[0]
            length, first, step = (int(n) for n in (walker.counts[DEPTH] + 1, self.counts[SIZE], self.counts[STEPS]))
            self.store.grant(length)
            nodes, depth = self.store.nodes, np.arange(length)
            rows, facts = first + depth, walker.path_facts.reshape(-1, FACTS)[:length]
            nodes.states.reshape(-1, model.words)[rows] = walker.path.reshape(-1, model.words)[:length]
            nodes.parent[rows] = np.where(depth, rows - 1, -1 - step)
            nodes.depth[rows], nodes.g[rows], nodes.h[rows] = depth, facts[:, G], facts[:, H]
            nodes.flags[rows] = rules.side | GOAL * (depth == length - 1)
            nodes.closed[rows], nodes.taken[step + depth] = step + depth + 1, rows
            self.counts[SIZE] += length
            self.counts[STEPS] += length
        self.ends = (int(self.store.nodes.taken[self.counts[STEPS] - 1]),)


_helpers = ThreadPoolExecutor(usable_cores(), "deepening")
