"""The optimum, where it is cheap to find."""

from search.common.progress import Progress
from search.history.trace import Solution, Trace
from search.methods.method import Method
from search.problems.choice import choose
from search.problems.problem import Problem
from search.run import Search

CHEAP = 1_000_000


def cheap_method(problem: Problem, budget: int | None = None, progress: Progress | None = None) -> Method:
    """A method that guarantees the optimum and has no large tables to build first."""
    heuristic = [name for name, h in problem.judged_heuristics(progress).items() if h.admissible and not h.slow][-1]
    return choose(problem, Method("astar", heuristic, max_nodes=budget, informed=problem.has_informed_operator))


def cheap_optimum(problem: Problem, budget: int = CHEAP, progress: Progress | None = None) -> Solution | None:
    """A cheapest solution, or None if there is none or it takes more nodes than `budget`."""
    trace = Search(problem, cheap_method(problem, budget, progress), progress).run(progress)
    return trace.solution if trace.optimal else None


def optimum_beside(trace: Trace, progress: Progress | None = None) -> tuple[Method, float] | None:
    """For an answer that is not proved optimal: the least cost and its method, if they are cheap to find."""
    if trace.outcome != "solved" or trace.optimal:
        return None
    best = cheap_optimum(trace.problem, progress=progress)
    return None if best is None else (cheap_method(trace.problem), best.cost)
