"""A search that can be stepped, paused and resumed."""

import contextlib
import time
from collections.abc import Iterator

from search.common.cores import usable_cores
from search.common.costs import check_range
from search.common.progress import Progress
from search.engine.driver import Driver, OutOfRoom, Side
from search.engine.jit import clock
from search.engine.lists.driver import OneWay
from search.engine.nodes import BACKWARD
from search.engine.rules import NO_LIMIT
from search.engine.store import used
from search.errors import InputError
from search.formulas.model import method_model
from search.history.recursive_trace import RecursiveTrace
from search.history.trace import Trace
from search.kinds import as_problem
from search.methods.drivers import driver_for
from search.methods.method import Method
from search.methods.rules import rules_for
from search.problems.choice import choose, doubt
from search.problems.problem import Problem

KEPT_NODES = 1_000_000
"""How many nodes of a method without CLOSED are kept by default. They can visit billions."""

SLICE_SECONDS = {True: 0.03, False: 0.004}
"""By whether the loop is compiled. The interpreter holds the GIL, so a window needs it back sooner."""
FIRST_SLICE = {True: 1024, False: 4}  # steps


def _side(problem: Problem, method: Method, flags: int, progress: Progress | None) -> Side:
    model = method_model(problem, method, progress)
    rules = rules_for(method, model.heuristic, flags)
    check_range(problem.largest_cost, model.unit * max(1, rules.g_weight, rules.h_weight))
    return Side(model, rules, model.table([problem.encode(start) for start in problem.starts]))


class Search:
    """Making one may build tables. After that, every call is as short as it is asked to be.

    >>> from search import Method, Tiles
    >>> search = Search(Tiles([[1, 2], [0, 3]], [[1, 2], [3, 0]]), Method("bfs"))
    >>> search.advance(1)
    'solved'
    """

    def __init__(
        self,
        problem: Problem,
        method: Method | str | None = None,
        progress: Progress | None = None,
        keep: int = KEPT_NODES,
        cores: int | None = None,
    ) -> None:
        problem = as_problem(problem)
        problem.check_complete()
        self.problem = problem
        asked = Method(method) if isinstance(method, str) else method or Method()
        self.method = method = choose(problem, asked, progress)
        self._keep, self._cores = keep, cores or usable_cores()
        inverse = problem.reversed() if method.direction != "forward" else problem
        if not inverse.starts:  # Any leaf is a goal, and there is no leaf.
            raise InputError("no-goal-state")
        checks_first = (problem.proves_unsolvable or method.deepening) and not method.exhaust
        self._hopeless = checks_first and not problem.solvability().solvable
        directions = {"forward": [0], "backward": [BACKWARD], "both": [0, BACKWARD]}[method.direction]
        self._sides = [_side(inverse if flags else problem, method, flags, progress) for flags in directions]
        self._doubt = doubt(problem, method, progress)
        self._begin()

    def _begin(self) -> None:
        self._seconds = 0.0
        with self._timed():
            self._driver: Driver = driver_for(self.method, self._sides, self._keep, self._cores)
        self.outcome: str | None = self._for_the_whole("no-solution") if self._hopeless else None
        self._advance(0)
        self._slice, self._is_fresh = FIRST_SLICE[self._driver.compiled], True

    @contextlib.contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.perf_counter() - clock.waiting
        yield
        self._seconds += time.perf_counter() - clock.waiting - began

    def _advance(self, steps: int) -> None:
        if self.outcome is None:
            with self._timed():
                try:
                    self.outcome = self._for_the_whole(self._driver.advance(steps))
                except OutOfRoom:
                    self.outcome = "budget"
            if self.outcome == "solved" and self._doubt and not self._driver.sides[0].rules.stop_at_goal:
                self._settle_doubt()

    def _settle_doubt(self) -> None:
        """A search that went on until OPEN was empty has shown the space to be small enough to prove its optimum."""
        trace = self.trace()
        check = solve(self.problem, Method("ucs", informed=self.method.informed, max_nodes=2 * trace.successors))
        if check.optimal and check.solution and trace.solution and check.solution.cost == trace.solution.cost:
            self._doubt = None

    def advance(self, steps: int) -> str | None:
        """Take up to this many steps, and return the outcome, or None while there is more to do."""
        last = self._driver.work_done + steps
        while not self.advance_briefly(last - self._driver.work_done) and self._driver.work_done < last:
            pass
        return self.outcome

    def _for_the_whole(self, outcome: str | None) -> str | None:
        """To find nothing in a part of a space proves nothing."""
        return "stuck" if outcome == "no-solution" and self.problem.partial else outcome

    def advance_briefly(self, steps: int = NO_LIMIT) -> str | None:
        """Like `advance`, but for no longer than about SLICE_SECONDS. The loop may be compiled by the next call."""
        asked, before, began = min(steps, self._slice), self._driver.work_done, self._seconds
        self._advance(asked)
        self._is_fresh = False
        # A call that only grew the index takes no step, and says nothing about the pace.
        if (done := min(asked, self._driver.work_done - before)) > 0:
            fitting = int(done * SLICE_SECONDS[self._driver.compiled] / max(self._seconds - began, 1e-6))
            self._slice = max(1, min(fitting, 8 * self._slice))
        return self.outcome

    def run(self, progress: Progress | None = None) -> Trace:
        """Search to the end, in short slices, so that Ctrl+C and a cancelling `progress` are heard."""
        # Doing the interpreted steps again takes next to no time, and then `seconds` are those of one form.
        starts_over = self._is_fresh and not self._driver.compiled and self._sides[0].model.pure
        while not self.advance_briefly() or (starts_over and self._driver.compiled):
            if starts_over and self._driver.compiled:
                starts_over = False
                self._begin()
            if progress:
                progress(self._driver.counts.generated / (self.method.max_nodes or NO_LIMIT))
        return self.trace()

    def take(self, row: int) -> str | None:
        """In manual mode, make this node of OPEN the next step's."""
        counts = self._driver.counts
        if not (self.method.manual and isinstance(self._driver, OneWay)):
            raise InputError("not-manual")
        if row not in self.trace().open_rows(counts.steps):
            raise InputError("not-on-open", value=row + 1)
        if self.outcome is None:
            self._driver.choose(row)
        return self.advance(1)

    def raise_budget(self) -> None:
        """After `budget`, allow as many nodes again, as far as memory lasts."""
        if self.outcome == "budget":
            limit = self._driver.sides[0].rules.max_nodes
            self._driver.change_rules(max_nodes=min(2 * limit + self._driver.sides[0].model.branching, NO_LIMIT))
            self._driver.store.raise_budget()
            self.outcome = None

    def pass_goal(self) -> None:
        """After `solved`, go on until OPEN is empty. The solution is then the cheapest goal that was met."""
        if self.trace().can_pass_goal:
            self._driver.change_rules(stop_at_goal=False)
            self.outcome = None
            self.advance(0)

    def trace(self) -> Trace:
        """A snapshot of the search so far. It shares the columns, and later steps don't change what it says."""
        driver = self._driver
        return (RecursiveTrace if driver.keeps_descents else Trace)(
            problem=self.problem,
            method=self.method,
            outcome=self.outcome,
            seconds=self._seconds,
            doubt=self._doubt or driver.doubt,
            compiled=driver.compiled,
            iterations=tuple(driver.iterations),
            complete=driver.complete,
            sides=tuple(driver.sides),
            nodes=used(driver.store.nodes, driver.sides[0].model.words),
            ends=driver.ends,
        )


def solve(problem: Problem, method: Method | str | None = None, progress: Progress | None = None) -> Trace:
    """Search to the end. With no method, one is chosen that guarantees the optimum."""
    return Search(problem, method, progress).run()
