"""A search that can be stepped, paused and resumed."""

import time
from dataclasses import replace
from typing import Any

from search.common.cores import usable_cores
from search.common.costs import check_range
from search.common.progress import Progress
from search.engine.bidirectional import Bidirectional
from search.engine.driver import Driver, OutOfRoom, Side
from search.engine.growing_index import compile_growth
from search.engine.iterations import Deepening
from search.engine.nodes import BACKWARD, EXPANDED, GENERATED, STEPS, used
from search.engine.one_way import OneWay
from search.engine.rules import NO_LIMIT, rules_for
from search.errors import InputError
from search.formulas.model import method_model
from search.history.trace import Trace
from search.kinds.custom.problem import as_problem
from search.methods.method import Method
from search.problems.choice import choose, guarantees_optimum
from search.problems.problem import Problem

KEPT_NODES = 1_000_000
"""How many nodes of `ids` and `idastar` are kept by default. They can visit billions."""

SLICE_SECONDS = 0.03
FIRST_SLICE = 256  # steps

_compiled: set[Any] = set()


def _side(problem: Problem, method: Method, flags: int, progress: Progress | None) -> Side:
    model = method_model(problem, method, progress)
    rules = rules_for(method, model.heuristic, flags)
    check_range(problem.largest_cost, model.unit * max(1, rules.g_weight, rules.h_weight))
    return Side(model, rules, model.table([problem.encode(start) for start in problem.starts]))


class Search:
    """Making one may compile kernels and build tables. After that, every call is as short as it is asked to be.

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
        self.method = method = choose(problem, Method(method) if isinstance(method, str) else method or Method())
        self._keep, self._cores = keep, cores or usable_cores()
        inverse = problem.reversed() if method.direction != "forward" else problem
        if not inverse.starts:  # Any leaf is a goal, and there is no leaf.
            raise InputError("no-goal-state")
        checks_first = (problem.proves_unsolvable or method.deepening) and not method.exhaust
        self._hopeless = checks_first and not problem.solvability().solvable
        directions = {"forward": [0], "backward": [BACKWARD], "both": [0, BACKWARD]}[method.direction]
        sides = [_side(inverse if flags else problem, method, flags, progress) for flags in directions]
        self._guaranteed = guarantees_optimum(problem, method)
        self._compile(sides)

        began = time.perf_counter()
        self._driver = self._new_driver(sides)
        self._seconds = time.perf_counter() - began
        self.outcome: str | None = self._for_the_whole("no-solution") if self._hopeless else None
        self._slice = FIRST_SLICE
        self.advance(0)

    def _new_driver(self, sides: list[Side]) -> Driver:
        if self.method.deepening:
            shares = self.method.algorithm == "idastar" and sides[0].model.parallel
            return Deepening(sides[0], self._keep, self._cores if shares else 1)
        if len(sides) == 2:
            return Bidirectional(sides[0], sides[1], by_f=self.method.algorithm == "astar")
        return OneWay(sides[0])

    def _compile(self, sides: list[Side]) -> None:
        """Rehearse once for each shape of kernel, so that `seconds` holds no compiling."""
        model = sides[0].model
        # A formula's space begins with the one that it wraps. Numba's own typeof would outlast a small search.
        shape = (type(model.space), type(model.space[0]), model.wide, self.method.deepening, len(sides))
        if shape not in _compiled:
            conventions = replace(self.method.conventions, goal_test="selection", repeats="all")
            rules = rules_for(replace(self.method, conventions=conventions), model.heuristic)
            compile_growth()
            self._new_driver([side._replace(rules=rules) for side in sides]).advance(0)
            _compiled.add(shape)

    def advance(self, steps: int) -> str | None:
        """Take up to this many steps, and return the outcome, or None while there is more to do."""
        if self.outcome is None:
            began = time.perf_counter()
            try:
                self.outcome = self._for_the_whole(self._driver.advance(min(steps, NO_LIMIT)))
            except OutOfRoom:
                self.outcome = "budget"
            self._seconds += time.perf_counter() - began
        return self.outcome

    def _for_the_whole(self, outcome: str | None) -> str | None:
        """To find nothing in a part of a space proves nothing."""
        return "stuck" if outcome == "no-solution" and self.problem.partial else outcome

    def advance_briefly(self, steps: int = NO_LIMIT) -> str | None:
        """Like `advance`, but for no longer than about SLICE_SECONDS."""
        counts, asked = self._driver.counts, min(steps, self._slice)
        before, began = counts[[STEPS, EXPANDED]], self._seconds
        self.advance(asked)
        # A call that only grew the index takes no step, and says nothing about the pace.
        if done := min(asked, int(max(counts[[STEPS, EXPANDED]] - before))):
            fitting = int(done * SLICE_SECONDS / max(self._seconds - began, 1e-6))
            self._slice = max(1, min(fitting, 4 * self._slice))
        return self.outcome

    def run(self, progress: Progress | None = None) -> Trace:
        """Search to the end, in short slices, so that Ctrl+C and a cancelling `progress` are heard."""
        while not self.advance_briefly():
            if progress:
                progress(self._driver.counts[GENERATED] / (self.method.max_nodes or NO_LIMIT))
        return self.trace()

    def take(self, row: int) -> str | None:
        """In manual mode, make this node of OPEN the next step's."""
        counts = self._driver.counts
        if not (self.method.manual and isinstance(self._driver, OneWay)):
            raise InputError("not-manual")
        if row not in self.trace().open_rows(int(counts[STEPS])):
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
        return Trace(
            problem=self.problem,
            method=self.method,
            outcome=self.outcome,
            seconds=self._seconds,
            optimal=self.outcome == "solved" and self._guaranteed,
            iterations=tuple(driver.iterations),
            complete=driver.complete,
            sides=tuple(driver.sides),
            nodes=used(driver.store.nodes, driver.sides[0].model.words),
            ends=driver.ends,
        )


def solve(problem: Problem, method: Method | str | None = None, progress: Progress | None = None) -> Trace:
    """Search to the end. With no method, one is chosen that guarantees the optimum."""
    return Search(problem, method, progress).run()
