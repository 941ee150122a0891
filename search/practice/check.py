"""Checks a student's expansion order or solution, and finds the first wrong step."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, product
from typing import Any, NamedTuple

from search.choice import choose
from search.costs import DECIMALS
from search.errors import InputError
from search.method import CHOICES, PRESETS, Conventions, Method
from search.practice.answers import read_solution, read_states
from search.practice.distance import NODES, way_to_goal
from search.practice.walk import Objection, Walk, allows_ties
from search.problem import Problem, Progress, State
from search.run import solve
from search.trace import Trace


class Fit(NamedTuple):
    """Other rules under which the order is right: a preset, other conventions, free ties or another algorithm."""

    method: Method
    preset: str | None = None
    any_tie: bool = False


class OrderVerdict(NamedTuple):
    """`outcome` is right, wrong, too-short or too-long. The first `accepted` states are right."""

    outcome: str
    states: list[State]
    accepted: int
    trace: Trace
    """The search as far as it agreed."""
    objection: Objection | None = None
    fit: Fit | None = None


class SolutionVerdict(NamedTuple):
    """`outcome` is optimal, dearer, valid (too hard to compare), illegal or unfinished.

    The first `accepted` states are right: legal, and for `dearer` on a cheapest path as far as is known.
    """

    outcome: str
    states: list[State | None]
    accepted: int
    cost: float
    best: float | None = None
    better: State | None = None
    """For `dearer`, where the first wrong move should have gone, if that could be proved."""
    as_method: bool = False
    """For `dearer`, whether the chosen method finds this very solution."""


def check_order(
    problem: Problem, method: Method, text: str, any_tie: bool = False, progress: Progress | None = None
) -> OrderVerdict:
    """Nodes that are taken but not expanded, a goal or one at a depth limit, may be listed or left out."""
    problem.check_complete()
    states, method = read_states(problem, text), choose(problem, replace(method, manual=False))
    verdict = _follow(Walk(problem, method, any_tie, progress), states, progress)
    if verdict.outcome == "right":
        return verdict
    for fit in _other_rules(method, any_tie):
        try:
            walk = Walk(problem, fit.method, fit.any_tie, progress)
        except InputError:  # These rules don't suit this kind of problem.
            continue
        if _follow(walk, states, progress).outcome == "right":
            return verdict._replace(fit=fit)
    return verdict


def _follow(walk: Walk, states: list[State], progress: Progress | None) -> OrderVerdict:
    for accepted, state in enumerate(states):
        if progress:
            progress(accepted / len(states))
        failure = _take_state(walk, state)
        if failure is not None and walk.finished:
            # A goal that is recognised on generation is never taken, but students list it last.
            ends = accepted == len(states) - 1 and any(walk.trace.state(row) == state for row in walk.trace.ends)
            ends = ends and not _took_goal(walk.trace)
            return OrderVerdict("right" if ends else "too-long", states, accepted + ends, walk.trace)
        if isinstance(failure, Objection):
            return OrderVerdict("wrong", states, accepted, walk.trace, failure)
    while not walk.finished and _skip_unexpanded(walk):
        pass
    if walk.finished:
        return OrderVerdict("right", states, len(states), walk.trace)
    return OrderVerdict("too-short", states, len(states), walk.trace, Objection("missing", None, walk.expected()))


def _took_goal(trace: Trace) -> bool:
    return trace.steps > 0 and int(trace.taken[-1]) in trace.ends


def _take_state(walk: Walk, state: State) -> Objection | str | None:
    """None if the state was taken; otherwise the objection, or "ended"."""
    while not walk.finished:
        row = walk.row_for(state)
        if not isinstance(row, Objection):
            walk.take(row)
            return None
        if not _skip_unexpanded(walk, goal_too=False):
            return row
    return "ended"


def _skip_unexpanded(walk: Walk, goal_too: bool = True) -> bool:
    """Take the next node if it is not going to be expanded."""
    row = walk.expected()
    walk.take(row)
    if walk.trace.is_cut(row) or (goal_too and walk.trace.expanded == walk.history[-2].expanded):
        return True
    walk.undo()
    return False


def _other_rules(method: Method, any_tie: bool) -> Iterator[Fit]:
    """The likeliest explanations first."""
    own = method.conventions
    for name, preset in PRESETS.items():
        if preset != own:
            yield Fit(replace(method, conventions=preset), name, any_tie)
    variants = sorted(_variants(method), key=lambda other: len(differences(own, other)))
    yield from (Fit(replace(method, conventions=c), None, any_tie) for c in variants if len(differences(own, c)) == 1)
    if allows_ties(method) and not any_tie:
        yield Fit(method, None, True)
    yield from (Fit(replace(method, conventions=c), None, any_tie) for c in variants if len(differences(own, c)) > 1)
    for algorithm in ("bfs", "dfs", "ucs", "greedy", "astar"):
        if algorithm != method.algorithm:
            yield Fit(Method(algorithm, method.heuristic, direction=method.direction, conventions=own), None, any_tie)


def _variants(method: Method) -> Iterator[Conventions]:
    """Every setting of the conventions that matter to this algorithm."""
    own = method.conventions
    options: dict[str, Sequence[Any]] = {"successor_order": CHOICES["successor_order"]}
    if not method.deepening:
        options["goal_test"] = (own.goal_test, "selection" if method.tests_on_generation else "generation")
        options["repeats"] = CHOICES["repeats"]
    if method.best_first:
        options |= {"ties": CHOICES["ties"], "reopen": (True, False)}
    if method.depth_first:
        options["move_to_front"] = (True, False)
    for values in product(*options.values()):
        yield replace(own, **dict(zip(options, values, strict=True)))


def differences(own: Conventions, other: Conventions) -> dict[str, Any]:
    """The settings of `other` that are not those of `own`."""
    return {name: value for name, value in vars(other).items() if value != getattr(own, name)}


def check_solution(problem: Problem, method: Method, text: str, progress: Progress | None = None) -> SolutionVerdict:
    problem.check_complete()
    readings = [(states, _legal_costs(problem, states)) for states in read_solution(problem, text)]
    states, costs = max(readings, key=lambda reading: (len(reading[1]), _ends_well(problem, *reading)))
    spent = [round(total, DECIMALS) for total in accumulate(costs, initial=0)]
    if not _ends_well(problem, states, costs):
        return SolutionVerdict("illegal" if len(spent) < len(states) else "unfinished", states, len(spent), spent[-1])
    ways = [way_to_goal(problem, start, progress) for start in problem.starts]
    best, verdict = min(ways, key=lambda way: way.cost), SolutionVerdict("valid", states, len(states), spent[-1])
    if spent[-1] <= min(way.least for way in ways):
        return verdict._replace(outcome="optimal", best=spent[-1])
    if spent[-1] <= best.cost:
        return verdict
    verdict = verdict._replace(outcome="dearer", best=best.cost, as_method=_finds(problem, method, states, progress))

    def astray(index: int) -> bool:
        return round(spent[index] + way_to_goal(problem, states[index], progress).least, DECIMALS) > best.cost

    if not best.exact:
        return verdict
    # Once a path has left every cheapest one it stays off them, so halving finds the move.
    wrong = bisect_left(range(len(states)), True, key=astray)
    before = way_to_goal(problem, states[wrong - 1], progress) if wrong else best
    if not before.exact:
        return verdict
    return verdict._replace(accepted=wrong, better=before.states[min(wrong, 1, len(before.states) - 1)])


def _legal_costs(problem: Problem, states: Sequence[State | None]) -> list[float]:
    """The cost of each move, up to the first that is impossible."""
    costs = []
    for state, child in pairwise(states):
        offers = [cost for successor, cost in problem.successors(state) if successor == child]
        if not offers:
            break
        costs.append(min(offers))
    return costs


def _ends_well(problem: Problem, states: Sequence[State | None], costs: list[float]) -> bool:
    return len(costs) == len(states) - 1 and problem.is_goal(states[-1])


def _finds(problem: Problem, method: Method, states: list[State], progress: Progress | None) -> bool:
    try:
        solution = solve(problem, replace(method, manual=False, max_nodes=NODES), progress).solution
    except InputError:  # A method that doesn't suit the problem finds nothing.
        return False
    return solution is not None and len(solution.states) == len(states) and list(solution.states) == states
