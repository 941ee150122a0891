"""Several methods on several problems, on all cores."""

import contextlib
import random
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from statistics import fmean
from typing import Any

from search.common.cores import usable_cores
from search.common.progress import Progress, share
from search.engine.jit import Form, in_form
from search.engine.memory import free_memory
from search.errors import Cancelled, InputError
from search.history.trace import Trace
from search.kinds import as_problem
from search.lab.measures import Measures, measure
from search.lab.optimum import CHEAP, cheap_optimum
from search.lab.problem_sets import Case, check_count
from search.methods.method import Method
from search.run import Search

BUDGET = 10_000_000
FLAT_BUDGET = 400_000_000
"""That of a method without CLOSED, whose nodes cost only time. Iterative deepening solves any 8-puzzle within it."""
BYTES_PER_NODE = 150
MOST_RECORDED = BUDGET
"""Nodes of a deepening run that are kept to find its peak OPEN."""
FEW_CASES, SHORT_RUN, TIMINGS = 10, 100_000, 5
"""With few problems no mean evens out a wait for another thread, so a run of few nodes is timed several times."""
PLAIN_SECONDS = 0.5
"""A comparison that takes longer to interpret starts over compiled. Either way, all its times are of one form."""
FIGURES = (
    "cost", "excess", "steps", "expanded", "generated", "reopened", "children", "dead_ends", "peak_stored",
    "peak_open", "memory", "seconds", "seconds_per_h", "penetrance", "branching",
)  # fmt: skip
OF_ALL_RUNS = ("steps", "peak_open")
"""Only the longest runs lack these, so a mean of the others would mislead."""

TEXTBOOK_DEPTHS = range(2, 25, 2)
TEXTBOOK_COUNT = 100

Means = dict[str, float | None]


@dataclass(frozen=True)
class Comparison:
    cases: Sequence[Case]
    methods: Sequence[Method]
    runs: list[list[Measures]]
    """runs[case][method]"""
    budget: int | None = None
    """As `budget_of` takes it."""

    @property
    def goes_by_depth(self) -> bool:
        """Whether means by depth are worth showing. Plain random starts leave too few problems at each."""
        draw = self.cases[0].draw
        return len(self.by_depth) > 1 and not (draw and draw.way == "solvable")

    @cached_property
    def overall(self) -> list[Means]:
        return [means(column) for column in zip(*self.runs, strict=True)]

    @cached_property
    def by_depth(self) -> dict[float, list[Means]]:
        """For each optimal cost, rising, the means of each method. Problems of unknown optimum are left out."""
        groups = defaultdict(list)
        for runs in self.runs:
            if runs[0].optimum is not None:
                groups[runs[0].optimum].append(runs)
        return {depth: [means(column) for column in zip(*groups[depth], strict=True)] for depth in sorted(groups)}


def means(runs: Iterable[Measures]) -> Means:
    """Each figure over the solved runs, with the number of `runs` and of those `solved`."""
    runs = list(runs)
    solved = [run for run in runs if run.outcome == "solved"]
    result: Means = {"runs": len(runs), "solved": len(solved)}
    for figure in FIGURES:
        values = [value for run in solved if (value := getattr(run, figure)) is not None]
        known = len(values) == len(solved) or figure not in OF_ALL_RUNS
        result[figure] = fmean(values) if values and known else None
    return result


def budget_of(method: Method, budget: int | None) -> int:
    """The most nodes that a run may generate: the method's own limit, or else the comparison's, or the usual one."""
    usual = BUDGET if method.traits.keeps_closed else FLAT_BUDGET
    return next(limit for limit in (method.max_nodes, budget, usual) if limit is not None)


def compare(
    cases: Sequence[Case], methods: Sequence[Method], budget: int | None = None, progress: Progress | None = None
) -> Comparison:
    """Run each method on each problem, within `budget` generated nodes unless the method has its own limit.

    An InputError gains the fact `case`, the name of the problem.
    """
    if any(method.manual for method in methods):
        raise InputError("manual-in-comparison")
    check_count(len(cases))
    cases = [case._replace(problem=as_problem(case.problem)) for case in cases]
    limited = [replace(method, max_nodes=budget_of(method, budget)) for method in methods]
    tasks = [(case, method, TIMINGS if len(cases) <= FEW_CASES else 1) for case in cases for method in limited]
    largest = max(map(_most_stored, limited))
    workers = max(1, min(usable_cores(), free_memory() // (largest * BYTES_PER_NODE)))
    results = _in_one_form(tasks, workers, share(progress, 0, 0.95))
    runs = [results[i : i + len(methods)] for i in range(0, len(results), len(methods))]

    def optimum(case: Case, own: list[Measures], check: Progress) -> float | None:
        known = [case.optimum, *(run.cost for run in own if run.optimal)]
        if known == [None] and any(run.cost is not None for run in own):
            solution = cheap_optimum(case.problem, max(BUDGET if budget is None else budget, CHEAP), check)
            return solution.cost if solution else None
        return known[-1]

    optima = _in_parallel(optimum, list(zip(cases, runs, strict=True)), workers, share(progress, 0.95, 1))
    runs = [[run._replace(optimum=least) for run in own] for own, least in zip(runs, optima, strict=True)]
    return Comparison(cases, methods, runs, budget)


def _most_stored(method: Method) -> int:
    nodes = method.max_nodes or 1
    return nodes if method.traits.keeps_closed else min(nodes, MOST_RECORDED)


def _in_one_form(tasks: Sequence[tuple], workers: int, progress: Progress) -> list[Measures]:
    deadline = time.monotonic() + PLAIN_SECONDS

    def check(_: float) -> None:
        progress(0)
        if time.monotonic() > deadline:
            raise _TooLarge

    def compiled(*task: Any) -> Measures:
        with in_form(Form.COMPILED):
            return _run(*task)

    with contextlib.suppress(_TooLarge), in_form(Form.PLAIN):
        # The interpreter holds the GIL, so more threads would only slow each other.
        return [_run(case, method, 1, check) for case, method, _ in tasks]
    return _in_parallel(compiled, tasks, workers, progress)


class _TooLarge(Exception):
    pass


def _run(case: Case, method: Method, timings: int, check: Progress) -> Measures:
    def search(keep: int = 0) -> Trace:
        check(0)
        return Search(case.problem, method, check, keep=keep, cores=1).run(check)

    try:
        trace = search()
        if trace.generated <= SHORT_RUN:
            trace = min([trace, *(search() for _ in range(timings - 1))], key=attrgetter("seconds"))
        # A deepening method is timed as it runs for real, keeping nothing. The size of OPEN takes another run.
        again = not trace.complete and trace.generated <= MOST_RECORDED
        return measure(trace, search(keep=2 * MOST_RECORDED) if again else trace)
    except InputError as error:
        error.facts["case"] = case.name
        raise


def _in_parallel(work: Callable, tasks: Sequence[tuple], workers: int, progress: Progress) -> list:
    """work(*task, check) for each task. Kernels hold no GIL, so threads use all cores. A failure stops the rest."""
    results: list = [None] * len(tasks)
    # Tasks often come easiest first. Mixed, they make progress even.
    numbers = iter(random.Random(0).sample(range(len(tasks)), len(tasks)))
    stopped = threading.Event()
    finished = [0] * workers

    def check(_: float = 0) -> None:
        if stopped.is_set():
            raise Cancelled

    def serve(worker: int) -> None:
        for number in numbers:
            check()
            results[number] = work(*tasks[number], check)
            finished[worker] += 1

    with ThreadPoolExecutor(workers, "compare") as pool:
        waiting = {pool.submit(serve, worker) for worker in range(workers)}
        try:
            while waiting:
                done, waiting = wait(waiting, timeout=0.05)
                for future in done:
                    future.result()
                progress(sum(finished) / max(len(tasks), 1))
        finally:
            stopped.set()
    return results
