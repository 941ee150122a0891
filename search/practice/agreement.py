"""How far a list of states agrees with a search. Nodes that are taken but not expanded may be listed or left out."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from search.common.progress import Progress
from search.history.trace import Trace
from search.methods.method import Method
from search.practice.guided_search import GuidedSearch, Objection
from search.problems.problem import Problem, State


class Agreement(NamedTuple):
    """`outcome` is right, wrong, too-short or too-long. The first `accepted` states are right."""

    outcome: str
    accepted: int
    trace: Trace
    """The search as far as it agreed."""
    objection: Objection | None = None


def agreements(
    problem: Problem, method: Method, any_tie: bool, states: list[State], progress: Progress | None
) -> list[Agreement]:
    """The readings of the answer that stay right for longest, or just one that is right.

    A state that is cut off and later expanded, as in every pass of deepening, may be meant as either. So this
    keeps `readings`: each number of states that its steps so far can have used up.
    """
    search, wrong = GuidedSearch(problem, method, any_tie, progress), []
    follow = _with_free_ties if search.any_tie else _in_strict_order
    for agreed in follow(search, states, progress or (lambda _: None)):
        if agreed.outcome == "right":
            return [agreed]
        wrong.append(agreed)
    longest = max(agreed.accepted for agreed in wrong)
    return [agreed for agreed in wrong if agreed.accepted == longest]


def _in_strict_order(search: GuidedSearch, states: list[State], progress: Progress) -> Iterator[Agreement]:
    readings = {0}
    while readings and not search.finished:
        accepted, before = max(readings), search.trace
        progress(accepted / len(states))
        choice = _choice(search, states, accepted)
        search.take(search.expected())
        readings = _after_step(search.trace, states, readings)
        if isinstance(choice, Objection) and accepted not in readings:
            yield _refusal(before, states, accepted, choice)
    if readings:
        yield _at_end(search.trace, states, max(readings))


def _with_free_ties(search: GuidedSearch, states: list[State], progress: Progress) -> Iterator[Agreement]:
    """Readings that break a tie in different ways are different searches, so each is followed in turn."""
    forks: list[tuple[int, int, set[int]]] = []
    readings, tried = {0}, defaultdict[Hashable, set[int]](set)
    while True:
        readings = _past_cut_nodes(search, states, readings)
        progress(max(readings) / len(states))
        if search.finished:
            yield _at_end(search.trace, states, max(readings))
            readings = set()
        elif len(readings) > 1:  # Forks meet again, and would multiply.
            earlier = tried[search.position()]
            readings -= earlier
            earlier |= readings
        onward = defaultdict(set)
        for used in sorted(readings):
            choice = _choice(search, states, used)
            if isinstance(choice, Objection):
                yield _refusal(search.trace, states, used, choice)
            else:
                onward[choice].add(min(used + 1, len(states)))
        forks += [(search.step, *fork) for fork in onward.items()]
        if not forks:
            return
        step, row, readings = forks.pop()
        while search.step > step:
            search.undo()
        search.take(row)


def _past_cut_nodes(search: GuidedSearch, states: list[State], readings: set[int]) -> set[int]:
    """Take the nodes at the depth limit that come next. Of those that tie, any may be listed, in any order."""
    while not search.finished and search.trace.depth[search.expected()] == search.method.depth_limit:
        tied = search.tied_rows()
        cut = [row for row in tied if not search.trace.is_goal(row)]
        names = Counter(map(search.trace.state, cut))
        readings = {end for used in readings for end in _run_ends(states, used, names)}
        for row in cut:
            search.take(row)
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


def _choice(search: GuidedSearch, states: list[State], used: int) -> int | Objection:
    """Where the answer has run out, a free tie may still go to a goal."""
    if used < len(states):
        return search.row_for(states[used])
    goals = filter(search.trace.is_goal, search.tied_rows() if search.any_tie else [])
    return next(goals, Objection("missing", None, search.expected()))


def _refusal(trace: Trace, states: list[State], accepted: int, objection: Objection) -> Agreement:
    return Agreement("wrong" if accepted < len(states) else "too-short", accepted, trace, objection)


def _after_step(trace: Trace, states: list[State], readings: set[int]) -> set[int]:
    row = int(trace.taken[-1])
    state = trace.state(row)
    listed = {used + 1 for used in readings if used < len(states) and states[used] == state}
    if trace.is_cut(row):
        return listed | readings
    return listed | (readings & {len(states)}) if _took_goal(trace) else listed


def _took_goal(trace: Trace) -> bool:
    return len(trace.ends) == 1 and trace.closed_at(trace.ends[0]) is not None


def _at_end(trace: Trace, states: list[State], accepted: int) -> Agreement:
    # A goal that is recognised on generation is never taken, but students list it last.
    if accepted < len(states) and not _took_goal(trace) and states[accepted] in map(trace.state, trace.ends):
        accepted += 1
    return Agreement("right" if accepted == len(states) else "too-long", accepted, trace)
