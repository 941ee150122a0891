"""Which of two heuristics is the stronger, and what difference that makes to A*."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from search.common.costs import from_units
from search.common.progress import Progress, share
from search.engine.state import Array
from search.formulas.model import check_heuristic
from search.history.trace import Trace
from search.kinds import as_problem
from search.lab.audit import distinct_pairs, worst
from search.lab.survey import survey
from search.methods.method import Method
from search.problems.problem import Problem, State
from search.problems.state_graph import MAX_STATES, UNREACHABLE
from search.run import solve

BUDGET = 1_000_000


class Difference(NamedTuple):
    state: State
    first: float
    second: float


class Contender(NamedTuple):
    heuristic: str
    greater: int
    """On how many non-goal states it is greater than the other."""
    examples: list[Difference]
    """Where it is greater by most."""
    overestimates: bool
    trace: Trace
    """Of A* with this heuristic."""
    only: Array
    """The rows of the states that it expands and the other doesn't, in the order of expansion."""


@dataclass(frozen=True)
class Strength:
    problem: Problem
    exhaustive: bool
    states: int
    """Non-goal states."""
    contenders: tuple[Contender, Contender]
    points: tuple[Array, Array, Array]
    """Each distinct pair of the two values, and how many states have it."""

    @property
    def stronger(self) -> int | None:
        """0 or 1: the one that is never less and somewhere greater."""
        first, second = (contender.greater > 0 for contender in self.contenders)
        return None if first == second else int(second)

    @property
    def relation(self) -> str:
        """One of strict, at-least, equal and neither."""
        if self.stronger is None:
            return "neither" if self.contenders[0].greater else "equal"
        return "strict" if self.contenders[self.stronger].greater == self.states else "at-least"

    @property
    def heuristically_stronger(self) -> bool:
        """Whether it is proved that both are admissible and one is greater on every non-goal state."""
        proved = self.exhaustive and not self.problem.partial
        return proved and self.relation == "strict" and not any(each.overestimates for each in self.contenders)


def strength(
    problem: Problem, first: str, second: str, progress: Progress | None = None, limit: int = MAX_STATES
) -> Strength:
    """Compare two heuristics on the non-goal states that an audit would test, and run A* with each."""
    problem = as_problem(problem)
    names = first, second
    for name in names:
        check_heuristic(problem, name)
    known = survey(problem, share(progress, 0, 0.5), limit)
    estimates = [known.estimates(name, share(progress, 0.5 + i / 10, 0.6 + i / 10)) for i, name in enumerate(names)]
    unit = max(own for _, own in estimates)
    values = [h * (unit // own) for h, own in estimates]
    stages = share(progress, 0.7, 0.85), share(progress, 0.85, 1)
    traces = [solve(problem, Method("astar", name, max_nodes=BUDGET), stages[i]) for i, name in enumerate(names)]
    alive = known.true_cost != UNREACHABLE

    def contender(i: int) -> Contender:
        lead = np.where(known.goal, 0, values[i] - values[1 - i])
        examples = [
            Difference(known.state(at), *(from_units(int(h[at]), unit) for h in values))
            for at in worst(lead, known.true_cost)
        ]
        overestimates = bool((values[i][alive] > known.true_cost[alive] * (unit // known.unit)).any())
        only = _only_expanded_by(traces[i], traces[1 - i])
        return Contender(names[i], int((lead > 0).sum()), examples, overestimates, traces[i], only)

    points = distinct_pairs(*(h[~known.goal] / unit for h in values))
    return Strength(problem, known.exhaustive, int((~known.goal).sum()), (contender(0), contender(1)), points)


def _expanded(trace: Trace) -> tuple[Array, Array]:
    """The expanded rows, and their states as single items. A* expands all that it takes but the goal."""
    rows = trace.taken[: trace.expanded]
    packed = trace.packed[rows]
    return rows, packed.ravel() if packed.shape[1] == 1 else packed.view(f"V{8 * packed.shape[1]}").ravel()


def _only_expanded_by(trace: Trace, other: Trace) -> Array:
    rows, states = _expanded(trace)
    distinct, first = np.unique(states, return_index=True)
    return rows[np.sort(first[~np.isin(distinct, _expanded(other)[1])])]
