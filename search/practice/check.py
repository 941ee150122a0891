"""Checks a student's expansion order or solution, and finds the first wrong step."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise, product
from typing import Any, NamedTuple

from search.common.costs import DECIMALS
from search.common.progress import Progress
from search.errors import InputError
from search.history.trace import Trace
from search.methods.method import CHOICES, PRESETS, Conventions, Method
from search.practice.answers import Obstacle, read_solution, read_states
from search.practice.distance import NODES, Way, best_way, way_to_goal
from search.practice.walk import Objection, Walk, allows_ties
from search.problems.choice import choose
from search.problems.problem import Problem, State
from search.run import solve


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
    """For `dearer`, where the first wrong move should have gone. None if that isn't proved, or if it leaves a goal."""
    as_method: bool = False
    """For `dearer`, whether the chosen method finds this very solution."""
    obstacle: Obstacle | None = None
    """For `illegal`, if the answer gave moves and not states."""


def check_order(
    problem: Problem, method: Method, text: str, any_tie: bool = False, progress: Progress | None = None
) -> OrderVerdict:
    """Nodes that are taken but not expanded, a goal or one at a depth limit, may be listed or left out."""
    problem.check_complete()
    states, method = read_states(problem, text), choose(problem, method)
    verdict = _judge(problem, method, any_tie, states, progress)
    if verdict.outcome == "right":
        return verdict
    for fit in _other_rules(method, any_tie):
        with suppress(InputError):  # These rules don't suit this problem.
            if _judge(problem, fit.method, fit.any_tie, states, progress).outcome == "right":
                return verdict._replace(fit=fit)
    return verdict


def _judge(
    problem: Problem, method: Method, any_tie: bool, states: list[State], progress: Progress | None
) -> OrderVerdict:
    """The verdict on the reading of the answer that stays right for longest.

    A state that is cut off and later expanded, as in every pass of deepening, may be meant as either. So the walk
    keeps `readings`: each number of states that its steps so far can have used up.
    """
    walk, wrong = Walk(problem, method, any_tie, progress), []
    for verdict in (_with_free_ties if walk.any_tie else _in_strict_order)(walk, states, progress or (lambda _: None)):
        if verdict.outcome == "right":
            return verdict
        wrong.append(verdict)
    return max(wrong, key=lambda verdict: verdict.accepted)


def _in_strict_order(walk: Walk, states: list[State], progress: Progress) -> Iterator[OrderVerdict]:
    readings = {0}
    while readings and not walk.finished:
        accepted, before = max(readings), walk.trace
        progress(accepted / len(states))
        choice = _choice(walk, states, accepted)
        walk.take(walk.expected())
        readings = _after_step(walk.trace, states, readings)
        if isinstance(choice, Objection) and accepted not in readings:
            yield _refusal(before, states, accepted, choice)
    if readings:
        yield _at_end(walk.trace, states, max(readings))


def _with_free_ties(walk: Walk, states: list[State], progress: Progress) -> Iterator[OrderVerdict]:
    """Readings that break a tie in different ways are different searches, so each is followed in turn."""
    forks: list[tuple[int, int, set[int]]] = []
    readings, tried = {0}, defaultdict[Hashable, set[int]](set)
    while True:
        readings = _past_cut_nodes(walk, states, readings)
        progress(max(readings) / len(states))
        if walk.finished:
            yield _at_end(walk.trace, states, max(readings))
            readings = set()
        elif len(readings) > 1:  # Forks meet again, and would multiply.
            earlier = tried[walk.position()]
            readings -= earlier
            earlier |= readings
        onward = defaultdict(set)
        for used in sorted(readings):
            choice = _choice(walk, states, used)
            if isinstance(choice, Objection):
                yield _refusal(walk.trace, states, used, choice)
            else:
                onward[choice].add(min(used + 1, len(states)))
        forks += [(walk.step, *fork) for fork in onward.items()]
        if not forks:
            return
        step, row, readings = forks.pop()
        while walk.step > step:
            walk.undo()
        walk.take(row)


def _past_cut_nodes(walk: Walk, states: list[State], readings: set[int]) -> set[int]:
    """Take the nodes at the depth limit that come next. Of those that tie, any may be listed, in any order."""
    while not walk.finished and walk.trace.depth[walk.expected()] == walk.method.depth_limit:
        tied = walk.tied_rows()
        cut = [row for row in tied if not walk.trace.is_goal(row)]
        names = Counter(map(walk.trace.state, cut))
        readings = {end for used in readings for end in _run_ends(states, used, names)}
        for row in cut:
            walk.take(row)
        if cut != tied:
            break
    return readings


def _run_ends(states: list[State], first: int, allowed: Counter[State]) -> range:
    """Where a run of states from `first` on may end, if each may come only so many times."""
    left, end = allowed.copy(), first
    while end < len(states) and left[states[end]]:
        left[states[end]] -= 1
        end += 1
    return range(first, end + 1)


def _choice(walk: Walk, states: list[State], used: int) -> int | Objection:
    """Where the answer has run out, a free tie may still go to a goal."""
    if used < len(states):
        return walk.row_for(states[used])
    goals = filter(walk.trace.is_goal, walk.tied_rows() if walk.any_tie else [])
    return next(goals, Objection("missing", None, walk.expected()))


def _refusal(trace: Trace, states: list[State], accepted: int, objection: Objection) -> OrderVerdict:
    return OrderVerdict("wrong" if accepted < len(states) else "too-short", states, accepted, trace, objection)


def _after_step(trace: Trace, states: list[State], readings: set[int]) -> set[int]:
    row = int(trace.taken[-1])
    state = trace.state(row)
    listed = {used + 1 for used in readings if used < len(states) and states[used] == state}
    if trace.is_cut(row):
        return listed | readings
    return listed | (readings & {len(states)}) if _took_goal(trace) else listed


def _took_goal(trace: Trace) -> bool:
    return len(trace.ends) == 1 and trace.closed_at(trace.ends[0]) is not None


def _at_end(trace: Trace, states: list[State], accepted: int) -> OrderVerdict:
    # A goal that is recognised on generation is never taken, but students list it last.
    if accepted < len(states) and not _took_goal(trace) and states[accepted] in map(trace.state, trace.ends):
        accepted += 1
    return OrderVerdict("right" if accepted == len(states) else "too-long", states, accepted, trace)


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
    readings = [(*reading, _legal_costs(problem, reading.states)) for reading in read_solution(problem, text)]
    states, obstacle, costs = max(readings, key=lambda each: (len(each[2]), _ends_well(problem, each[0], each[2])))
    spent = [round(total, DECIMALS) for total in accumulate(costs, initial=0)]
    if not _ends_well(problem, states, costs):
        outcome = "illegal" if len(spent) < len(states) else "unfinished"
        return SolutionVerdict(outcome, states, len(spent), spent[-1], obstacle=obstacle)
    best, verdict = best_way(problem, progress), SolutionVerdict("valid", states, len(states), spent[-1])
    if spent[-1] <= best.least:
        return verdict._replace(outcome="optimal", best=spent[-1])
    if spent[-1] <= best.cost:
        return verdict
    verdict = verdict._replace(outcome="dearer", best=best.cost, as_method=_finds(problem, method, states, progress))
    return _with_first_wrong_move(problem, verdict, spent, best, progress) if best.exact else verdict


def _with_first_wrong_move(
    problem: Problem, verdict: SolutionVerdict, spent: list[float], best: Way, progress: Progress | None
) -> SolutionVerdict:
    states = verdict.states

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


def _ends_well(problem: Problem, states: Sequence[State | None], costs: list[float]) -> bool:
    return len(costs) == len(states) - 1 and problem.is_goal(states[-1])


def _finds(problem: Problem, method: Method, states: list[State], progress: Progress | None) -> bool:
    try:
        solution = solve(problem, replace(method, manual=False, max_nodes=NODES), progress).solution
    except InputError:  # A method that doesn't suit the problem finds nothing.
        return False
    return solution is not None and len(solution.states) == len(states) and list(solution.states) == states
