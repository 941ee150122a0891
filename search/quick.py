"""A good solution within seconds, where the optimum is out of reach, and a bound on how good it is."""

from search.choice import best_heuristic
from search.kinds import Blocks, Tiles, Tour
from search.method import Method
from search.problem import Problem, Progress


def quick_method(problem: Problem) -> Method:
    """Weighted A*, with about the least weight that finishes in seconds. The cost is at most that times the least."""
    weight = 1.0
    if isinstance(problem, Tiles):
        weight = 1.6 if problem.rows * problem.columns > 20 else 1.3
    elif isinstance(problem, Blocks):
        weight = 2 if len(problem.blocks) > 20 else 1.5
    elif isinstance(problem, Tour):
        weight = 1.2
    return Method("astar", "best", weight=weight, informed=problem.has_informed_operator)


def lower_bound(problem: Problem, progress: Progress | None = None) -> float:
    """No solution costs less. It may build the tables that `quick_method` needs too."""
    problem.check_complete()
    heuristic = best_heuristic(problem)
    if progress:
        problem.model(heuristic, progress=progress)
    return min(problem.estimate(start, heuristic) for start in problem.starts)
