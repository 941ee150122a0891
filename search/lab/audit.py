"""Is a heuristic admissible, and is it consistent? Judged against exact costs."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from search.common.costs import from_units
from search.common.progress import Progress, share
from search.engine.state import Array
from search.formulas.model import check_heuristic
from search.kinds import as_problem
from search.lab.survey import Survey, near_goal, survey
from search.problems.problem import Problem, State
from search.problems.puzzle import Puzzle
from search.problems.state_graph import MAX_STATES, UNREACHABLE

EXAMPLES = 50
MOST_LISTED = 500
FIRST_LOOK = 3000


class Estimate(NamedTuple):
    state: State
    h: float
    true_cost: float
    """Infinite where no goal can be reached."""


class Drop(NamedTuple):
    """A move along which h falls by more than the move costs."""

    state: State
    child: State
    h: float
    child_h: float
    cost: float


class Points(NamedTuple):
    """Each distinct pair of h* and h, and how many states have it."""

    true_cost: Array
    h: Array
    states: Array


@dataclass(frozen=True)
class Audit:
    problem: Problem
    heuristic: str
    exhaustive: bool
    states: int
    overestimated: int
    moves: int
    inconsistent: int
    """Moves along which h falls by more than their cost."""
    goals_above_zero: int
    overestimates: list[Estimate]
    """The worst first; of equals, the nearest to a goal."""
    drops: list[Drop]
    estimates: list[Estimate]
    """Of every state, if there are at most MOST_LISTED. Otherwise it is empty."""
    points: Points
    accuracy: float | None
    """The mean of h / h* over the states that have 0 < h* < ∞."""

    @property
    def admissible(self) -> bool | None:
        """None where a sample holds no counterexample."""
        return self._verdict(self.overestimated)

    @property
    def consistent(self) -> bool | None:
        # A consistent h is admissible, so an overestimate refutes it even if the sample lacks the guilty move.
        return self._verdict(self.inconsistent + self.overestimated)

    def _verdict(self, counterexamples: int) -> bool | None:
        return False if counterexamples else self.exhaustive or None


def audit(problem: Problem, heuristic: str, progress: Progress | None = None, limit: int = MAX_STATES) -> Audit:
    """Test a built-in heuristic or a formula on every state that the start can reach; past `limit`, on a sample."""
    problem = as_problem(problem)
    check_heuristic(problem, heuristic)
    return _judged(survey(problem, share(progress, 0, 0.7), limit), heuristic, share(progress, 0.7, 0.9))


def first_look(problem: Problem, heuristic: str, progress: Progress | None = None) -> Audit | None:
    """An audit of the states nearest to a puzzle's goal, which takes no compiling. None for other problems."""
    if not (isinstance(problem, Puzzle) and problem.has_one_goal and problem.solvability().solvable):
        return None
    check_heuristic(problem, heuristic)
    return _judged(near_goal(problem, FIRST_LOOK), heuristic, share(progress, 0, 0))


def _judged(known: Survey, heuristic: str, progress: Progress) -> Audit:
    h, unit = known.estimates(heuristic, progress)
    factor = unit // known.unit
    alive = known.true_cost != UNREACHABLE
    true_cost, cost = np.where(alive, known.true_cost, 0) * factor, known.cost * factor
    excess = np.where(alive, h - true_cost, 0)
    fall = h[known.source] - h[known.target] - cost

    def numbers(*values: int) -> list[float]:
        return [from_units(int(value), unit) for value in values]

    def estimate(i: int) -> Estimate:
        found = Estimate(known.state(i), *numbers(h[i], true_cost[i]))
        return found if alive[i] else found._replace(true_cost=math.inf)

    drops = [(known.source[move], known.target[move], cost[move]) for move in worst(fall, true_cost[known.source])]
    listed = range(len(h) if known.exhaustive and len(h) <= MOST_LISTED else 0)
    return Audit(
        known.problem,
        heuristic,
        known.exhaustive,
        states=len(h),
        overestimated=int((excess > 0).sum()),
        moves=len(fall),
        inconsistent=int((fall > 0).sum()),
        goals_above_zero=int((h[known.goal] > 0).sum()),
        overestimates=[estimate(i) for i in worst(excess, true_cost)],
        drops=[Drop(known.state(a), known.state(b), *numbers(h[a], h[b], c)) for a, b, c in drops],
        estimates=[estimate(i) for i in listed],
        points=Points(*distinct_pairs(true_cost[alive] / unit, h[alive] / unit)),
        accuracy=float(np.mean(h[true_cost > 0] / true_cost[true_cost > 0])) if true_cost.any() else None,
    )


def worst(amount: Array, simplest: Array) -> Array:
    """Where the positive amounts are largest. Ties go to the least of `simplest`."""
    found = np.flatnonzero(amount > 0)
    if len(found) > EXAMPLES:
        found = found[amount[found] >= np.partition(amount[found], -EXAMPLES)[-EXAMPLES]]
    return found[np.lexsort((simplest[found], -amount[found]))[:EXAMPLES]]


def distinct_pairs(x: Array, y: Array) -> tuple[Array, Array, Array]:
    """The distinct pairs (x, y), and how often each occurs."""
    xs, ys = np.unique(x), np.unique(y)
    pairs, counts = np.unique(np.searchsorted(xs, x) * len(ys) + np.searchsorted(ys, y), return_counts=True)
    return xs[pairs // len(ys)], ys[pairs % len(ys)], counts
