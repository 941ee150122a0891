"""A good solution within seconds, where the optimum is out of reach, and a bound on how good it is.

Both functions may build tables, and both search: keep them off a window's thread.
"""

import math
from dataclasses import replace

from search.common.progress import Progress, share
from search.methods.method import Conventions, Method
from search.problems.problem import Problem
from search.run import Search

WEIGHTS = (1.2, 1.4, 1.6, 2, 2.5, 3, 5)
BOUND_NODES = 2_000_000
"""For the lower bound of a kind without `trial_nodes`."""


def _optimal(problem: Problem) -> Method:
    return Method("astar", "best", informed=problem.has_informed_operator)


def quick_method(problem: Problem, progress: Progress | None = None) -> Method:
    """Weighted A*, with the least weight that solved the problem in a short trial.

    No one weight will do: the effort at each is heavy-tailed, and a problem that is slow at one is seldom slow at all.
    """
    optimal = _optimal(problem)
    if problem.trial_nodes is None or not problem.solvability().solvable:
        return optimal
    # Reopening buys a weighted search little but repeated work.
    trials = [replace(optimal, weight=weight, conventions=Conventions(reopen=False)) for weight in WEIGHTS]
    if problem.has_pieces:
        trials += [replace(trial, direction="backward") for trial in trials if trial.weight >= 2]
    for number, trial in enumerate(trials):
        stage = share(progress, number / len(trials), (number + 1) / len(trials))
        if Search(problem, replace(trial, max_nodes=problem.trial_nodes), stage).run(stage).solution:
            return trial
    return trials[len(WEIGHTS) - 1]


def lower_bound(problem: Problem, progress: Progress | None = None) -> float:
    """No solution costs less: A* takes no node whose f is above the optimum, so this is the largest in a trial."""
    if problem.partial:
        return 0
    method = replace(_optimal(problem), max_nodes=problem.trial_nodes or BOUND_NODES)
    trace = Search(problem, method, progress).run(progress)
    if trace.outcome == "no-solution":
        return math.inf
    return trace.f(int(trace.taken[trace.values("f", trace.taken).argmax()])) or 0
