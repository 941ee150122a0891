"""Why a step took its node, and what became of each child. Worked out from the trace; nothing extra is stored."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from search.costs import from_units
from search.problem import State
from search.trace import Status, Trace

MAX_RIVALS = 8

_Words = tuple[int, ...]  # A packed state.


class Child(NamedTuple):
    state: State
    cost: float
    fate: str
    """new, dropped, cheaper (replaces a node on OPEN), reopened, or moved (to the front of OPEN)."""
    row: int | None
    """None if it was dropped."""
    other: int | None
    """The earlier node with this state."""


class Step(NamedTuple):
    number: int
    row: int
    reason: str
    """only, first, least-f, manual, or the tie rule that decided: tie-goal, -h, -oldest, -newest or -name."""
    rivals: list[int]
    """The first few other nodes on OPEN with the same f."""
    action: str
    """expanded, goal or cut."""
    children: list[Child]
    goal: int | None
    """The goal that this step met."""
    skipped: int
    """Moves that the informed operator left out."""


def explain(trace: Trace, step: int) -> Step:
    """Explain step number `step`, from 1. It takes time in proportion to the rows made by then."""
    row = int(trace.taken[step - 1])
    reason, rivals = _why_taken(trace, step, row)
    action = _action(trace, row)
    children = _children(trace, step, row) if action == "expanded" else []
    met = [row] if action == "goal" else [child.row for child in children if child.row is not None]
    met = [
        goal for goal, status in zip(met, trace.status(np.array(met, int), step), strict=True) if status == Status.GOAL
    ]
    goal = next(iter([end for end in trace.ends if end in met] or met), None)
    skipped = 0
    if trace.method.informed and action == "expanded":
        skipped = len(trace.problem.successors(trace.state(row))) - len(children)
    return Step(step, row, reason, rivals, action, children, goal, skipped)


def steps(trace: Trace) -> Iterator[Step]:
    """Each step in turn, explained."""
    return (explain(trace, step) for step in range(1, trace.steps + 1))


def dropped_repeats(trace: Trace, last_step: int) -> Iterator[list[tuple[int, int, float]]]:
    """For each step, its dropped children as (parent, the node that it was dropped for, cost).

    Unlike `steps`, it takes time in proportion to the moves alone.
    """
    size = trace.size_at(last_step)
    parents, holders, end = trace.parent[:size].tolist(), defaultdict[_Words, list[int]](list), 0
    for step, parent in enumerate(trace.taken[:last_step].tolist(), 1):
        begin = end
        while end < size and (parents[end] == parent or (parents[end] < 0 and trace.created(end) < step)):
            holders[tuple(trace.packed[end].tolist())].append(end)
            begin, end = begin + (parents[end] < 0), end + 1
        expanded = _action(trace, parent) == "expanded"
        moves = _moves(trace, parent, range(begin, end), holders.__getitem__) if expanded else ()
        yield [(parent, other, cost) for _, cost, row, other in moves if row is None and other is not None]


def _action(trace: Trace, row: int) -> str:
    if trace.is_cut(row):
        return "cut"
    return "goal" if trace.is_goal(row) and len(trace.sides) == 1 else "expanded"


def _why_taken(trace: Trace, step: int, row: int) -> tuple[str, list[int]]:
    if trace.method.manual:
        return "manual", []
    others = trace.open_rows(step - 1)
    others = others[(others != row) & (trace.backward(others) == trace.is_backward(row))]
    if not len(others) or not trace.method.best_first:
        return "first" if len(others) else "only", []
    rivals = [other for other in others[:MAX_RIVALS].tolist() if trace.f(other) == trace.f(row)]
    if not rivals:
        return "least-f", []
    return tie_rule(trace, row, rivals[0]), rivals


def tie_rule(trace: Trace, row: int, rival: int) -> str:
    """Which rule puts `row` before a rival of equal f."""
    ties = trace.method.conventions.ties
    if ties == "default" and trace.is_goal(row) != trace.is_goal(rival):
        return "tie-goal"
    if ties == "default" and trace.h(row) != trace.h(rival):
        return "tie-h"
    if ties == "alphabetical" and trace.state(row) != trace.state(rival):
        return "tie-name"
    return "tie-newest" if ties == "newest" else "tie-oldest"


def _children(trace: Trace, step: int, parent: int) -> list[Child]:
    rows, decode = trace.children(parent), trace.problem.decode
    children = []
    for words, cost, row, other in _moves(
        trace, parent, rows, lambda words: trace.find(decode(words), rows.stop).tolist()
    ):
        if row is None:
            fate = "dropped"
        else:
            other = trace.replaces(row)
            fate = "new" if other is None else _replacement(trace, step, row, other)
        children.append(Child(decode(words), cost, fate, row, other))
    return children


def _moves(
    trace: Trace, parent: int, rows: range, holders: Callable[[_Words], list[int]]
) -> Iterator[tuple[_Words, float, int | None, int | None]]:
    """Expand again: each child with its cost, and the row that it became or else the row that it was dropped for.

    `rows` are the parent's children, and `holders` gives the rows up to them that hold a state.
    """
    model, rules, _ = trace.sides[-1 if trace.is_backward(parent) else 0]
    packed, g, row = trace.packed, trace.nodes.g.data, rows.start
    states, costs = model.expand(packed[parent], rules)
    for state, units in zip(states.tolist(), costs.tolist(), strict=True):
        words, cost = tuple(state), from_units(units, model.unit)
        if row in rows and packed[row].tolist() == state and g[row] == g[parent] + units:
            yield words, cost, row, None
            row += 1
            continue
        earlier = (other for other in reversed(holders(words)) if other < row and _rules_out(trace, other, parent))
        other = next(earlier, None)
        # Of an unrecorded pass only the path is kept, so a missing child need not be a repeat.
        if other is not None or not trace.iterations:
            yield words, cost, None, other


def _rules_out(trace: Trace, other: int, parent: int) -> bool:
    """Whether a child of `parent` is checked against the node `other`."""
    repeats = "path" if trace.iterations else trace.method.conventions.repeats
    if repeats == "path":
        parents, above = trace.parent.data, parent
        while above > other:
            above = parents[above]
        return above == other
    if trace.is_backward(other) != trace.is_backward(parent):
        return False
    return repeats != "closed" or trace.nodes.closed[other] <= trace.nodes.closed[parent]


def _replacement(trace: Trace, step: int, row: int, old: int) -> str:
    if (trace.closed_at(old) or step + 1) <= step:
        return "reopened"
    shallower = trace.method.depth_limit is not None and trace.depth[row] < trace.depth[old]
    return "cheaper" if trace.method.best_first or shallower else "moved"
