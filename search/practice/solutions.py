"""Checks a solution move by move, and finds where it leaves the cheapest ones."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from search.common.costs import DECIMALS
from search.common.progress import Progress
from search.history.trace import Trace
from search.methods.method import Method
from search.practice.answers import Entry, Path
from search.practice.distance import NODES, Way, best_way, way_to_goal
from search.problems.notation import Obstacle
from search.problems.problem import Problem, State
from search.run import solve


class SolutionVerdict(NamedTuple):
    """`outcome` is illegal, unfinished, or says how the cost compares.

    Alone, a solution is optimal, dearer or valid (too hard to compare). Beside an order of expansion it is found, if
    it costs what that search's solution does, or else not-found.
    """

    outcome: str
    entries: list[Entry]
    accepted: int
    """How many states are right: legal, and for `dearer` on a cheapest path as far as is known."""
    spent: list[float]
    """The cost up to each legal state."""
    best: float | None = None
    """The cost that it was compared with."""
    better: State | None = None
    """For `dearer`, where the first wrong move should have gone. None if that isn't proved, or if it leaves a goal."""
    as_method: bool = False
    """For `dearer`, whether the chosen method finds this very solution."""
    obstacle: Obstacle | None = None
    """For `illegal`, if the answer gave moves and not states."""

    @property
    def states(self) -> list[State | None]:
        return [entry.state for entry in self.entries]

    @property
    def cost(self) -> float:
        return self.spent[-1]

    @property
    def reaches_goal(self) -> bool:
        return self.outcome not in ("illegal", "unfinished")

    @property
    def right(self) -> bool:
        return self.outcome in ("optimal", "valid", "found") or self.as_method


def played(problem: Problem, paths: Sequence[Path]) -> SolutionVerdict:
    """The reading that stays legal for longest. If it reaches a goal, it is `valid`."""
    return max((_played(problem, path) for path in paths), key=lambda each: (each.accepted, each.reaches_goal))


def _played(problem: Problem, path: Path) -> SolutionVerdict:
    states = [entry.state for entry in path.entries]
    costs = path.costs or _legal_costs(problem, states)
    spent = [round(total, DECIMALS) for total in accumulate(costs, initial=0)]
    outcome = "illegal" if len(spent) < len(states) else "valid" if problem.is_goal(states[-1]) else "unfinished"
    return SolutionVerdict(outcome, path.entries, len(spent), spent, obstacle=path.obstacle)


def against_optimum(
    problem: Problem, method: Method, verdict: SolutionVerdict, progress: Progress | None = None
) -> SolutionVerdict:
    """`verdict` reaches a goal."""
    best = best_way(problem, progress)
    if verdict.cost <= best.least:
        return verdict._replace(outcome="optimal", best=verdict.cost)
    if verdict.cost <= best.cost:
        return verdict
    found = brief_run(problem, method, progress).solution
    verdict = verdict._replace(
        outcome="dearer", best=best.cost, as_method=bool(found and found.states == verdict.states)
    )
    return _with_first_wrong_move(problem, verdict, best, progress) if best.exact else verdict


def brief_run(problem: Problem, method: Method, progress: Progress | None) -> Trace:
    return solve(problem, replace(method, manual=False, max_nodes=NODES), progress)


def _with_first_wrong_move(
    problem: Problem, verdict: SolutionVerdict, best: Way, progress: Progress | None
) -> SolutionVerdict:
    states, spent = verdict.states, verdict.spent

    def astray(index: int) -> bool:
        return round(spent[index] + way_to_goal(problem, states[index], progress).least, DECIMALS) > best.cost

    # Once a path has left every cheapest one it stays off them, so halving finds the move.
    wrong = bisect_left(range(len(states)), True, key=astray)
    if not wrong:
        return verdict._replace(accepted=0, better=best.states[0])
    rest = way_to_goal(problem, states[wrong - 1], progress)
    if not rest.exact:
        return verdict
    return verdict._replace(accepted=wrong, better=rest.states[1] if len(rest.states) > 1 else None)


def _legal_costs(problem: Problem, states: Sequence[State | None]) -> list[float]:
    """The cost of each move, up to the first that is impossible."""
    costs = []
    for state, child in pairwise(states):
        offers = [cost for successor, cost in problem.successors(state) if successor == child]
        if not offers:
            break
        costs.append(min(offers))
    return costs
