"""How far a state is from the goal, for hints and for judging a solution."""

from dataclasses import replace
from typing import NamedTuple

from search.common.costs import DECIMALS
from search.common.progress import Progress
from search.history.trace import Trace
from search.methods.method import Method
from search.problems.choice import choose
from search.problems.problem import Problem, State
from search.quick import lower_bound, quick_method
from search.run import Search

# A hint must come in a second or two. Deepening keeps no nodes, and gets through many more.
NODES, DEEPENING_NODES = 2_000_000, 20_000_000


class Way(NamedTuple):
    """`states` lead from the state to a goal at `cost`; none cheaper than `least` exists.

    With no states, no way was found; with `least` infinite too, there is none.
    """

    states: list[State]
    cost: float
    least: float

    @property
    def exact(self) -> bool:
        return self.cost == self.least

    def after(self, cost: float) -> "Way":
        """What is left once its first move, of this cost, is made."""
        return Way(self.states[1:], round(self.cost - cost, DECIMALS), max(0, round(self.least - cost, DECIMALS)))


def way_to_goal(problem: Problem, state: State, progress: Progress | None = None) -> Way:
    if problem.is_goal(state):
        return Way([state], 0, 0)
    rest = problem.remainder(state)
    way = best_way(rest.problem, progress)
    return way._replace(states=rest.original(way.states)) if way.states else way


def best_way(problem: Problem, progress: Progress | None = None) -> Way:
    """From whichever start is best: the cheapest way if it can be proved quickly, or a quick one and a bound."""
    best = _briefly(problem, choose(problem, Method(), progress), progress)
    if best.outcome == "no-solution":
        return Way([], float("inf"), float("inf"))
    if best.optimal and best.solution:
        return Way(list(best.solution.states), best.solution.cost, best.solution.cost)
    found, least = _briefly(problem, quick_method(problem, progress), progress).solution, lower_bound(problem, progress)
    return Way(list(found.states), found.cost, least) if found else Way([], float("inf"), least)


def _briefly(problem: Problem, method: Method, progress: Progress | None) -> Trace:
    method = replace(method, max_nodes=DEEPENING_NODES if method.deepening else NODES)
    return Search(problem, method, progress, keep=1000).run(progress)
