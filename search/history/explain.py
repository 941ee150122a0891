"""Why a step took its node, and what became of each child. Worked out from the trace; nothing extra is stored."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import reduce
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from search.common.costs import from_units
from search.engine.jit import plain
from search.engine.lists.copies import beats
from search.engine.rules import CHECK_ALL, CHECK_PATH
from search.history.lookups import Replay, Scan, Words
from search.history.trace import Status, Trace
from search.problems.problem import State

MAX_RIVALS = 8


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
    """only, first, least-f, least-value, manual, or the deciding tie rule: tie-goal, -h, -oldest, -newest or -name."""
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
    return _explain(Scan(trace, step))


def steps(trace: Trace) -> Iterator[Step]:
    """Each step in turn, explained."""
    replay = Replay(trace)
    for _ in range(trace.steps):
        replay.next_step()
        yield _explain(replay)


def dropped_repeats(trace: Trace, last_step: int) -> Iterator[list[tuple[int, int, float]]]:
    """For each step, its dropped children as (parent, the node that it was dropped for, cost). Quicker than `steps`."""
    replay = Replay(trace)
    for _ in range(last_step):
        replay.next_step()
        moves = _moves(replay) if _action(trace, replay.row) == "expanded" else ()
        yield [(replay.row, other, cost) for _, cost, row, other in moves if row is None and other is not None]


def _explain(scan: Scan) -> Step:
    trace, row = scan.trace, scan.row
    reason, rivals = _why_taken(scan)
    action = _action(trace, row)
    children = _children(scan) if action == "expanded" else []
    goal = _goal_among(trace, scan.step, [row] if action == "goal" else list(scan.children))
    skipped = 0
    if trace.method.informed and action == "expanded":
        skipped = len(trace.problem.successors(trace.state(row))) - len(children)
    return Step(scan.step, row, reason, rivals, action, children, goal, skipped)


def _goal_among(trace: Trace, step: int, rows: list[int]) -> int | None:
    """The one that ends the solution, or else the first that was found to be a goal at this step."""
    goals = [
        row
        for row in rows
        if (trace.is_goal(row) or row in trace.ends) and trace.status(np.array([row]), step)[0] == Status.GOAL
    ]
    return next(iter([end for end in trace.ends if end in goals] or goals), None)


def _action(trace: Trace, row: int) -> str:
    if trace.is_cut(row):
        return "cut"
    return "goal" if trace.is_goal(row) and len(trace.sides) == 1 else "expanded"


def _why_taken(scan: Scan) -> tuple[str, list[int]]:
    trace, row = scan.trace, scan.row
    if trace.method.manual:
        return "manual", []
    if trace.descent(scan.step):
        return "least-value", []
    others = scan.passed_over(MAX_RIVALS if trace.method.best_first else 1)
    if not others or not trace.method.best_first:
        return "first" if others else "only", []
    f = trace.f(row)
    rivals = [other for other in others if trace.f(other) == f]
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


def _children(scan: Scan) -> list[Child]:
    trace, children = scan.trace, []
    for words, cost, row, other in _moves(scan):
        if row is None:
            fate = "dropped"
        else:
            other = trace.replaces(row)
            fate = "new" if other is None else _replacement(trace, scan.step, row, other)
        children.append(Child(trace.problem.decode(words), cost, fate, row, other))
    return children


def _moves(scan: Scan) -> Iterator[tuple[Words, float, int | None, int | None]]:
    """Expand again: each child with its cost, and the row that it became or else the row that it was dropped for."""
    trace, parent, rows = scan.trace, scan.row, scan.children
    model, rules, _ = trace.sides[-1 if trace.is_backward(parent) else 0]
    g, made, size = trace.nodes.g.data, defaultdict[tuple[Words, int], deque[int]](deque), rows.start
    for row, state in zip(rows, trace.packed[rows.start : rows.stop].tolist(), strict=True):
        made[tuple(state), g[row] - g[parent]].append(row)
    states, costs = model.expand(trace.packed[parent], rules)
    moves = list(zip(map(tuple, states.tolist()), costs.tolist(), strict=True))
    for words, units in sorted(moves, key=itemgetter(1)) if rules.cheapest_first else moves:
        cost = from_units(units, model.unit)
        if made.get((words, units)):
            size += 1
            yield words, cost, made[words, units].popleft(), None
            continue
        other = _dropped_for(scan, words, size)
        # Of an unrecorded pass only the path is kept, so a missing child need not be a repeat.
        if other is not None or not trace.iterations:
            yield words, cost, None, other


def _dropped_for(scan: Scan, words: Words, size: int) -> int | None:
    """The node that a child with this state was checked against, when there were `size` rows."""
    trace, repeats = scan.trace, scan.trace.sides[0].rules.repeats
    if repeats == CHECK_PATH:
        above = scan.row
        while above >= 0 and tuple(trace.packed[above].tolist()) != words:
            above = int(trace.parent[above])
        return above if above >= 0 else None
    side = trace.is_backward(scan.row)
    holders = [row for row in scan.holders(words) if row < size and trace.is_backward(row) == side]
    if repeats == CHECK_ALL:
        return holders[-1]
    closed = [row for row in holders if trace.nodes.closed[row] <= scan.step and not trace.is_replaced(row, size)]
    rules, nodes = plain((trace.sides[0].rules, trace.nodes))
    return reduce(lambda best, row: row if beats(rules, nodes, row, best) else best, closed)


def _replacement(trace: Trace, step: int, row: int, old: int) -> str:
    if (trace.closed_at(old) or step + 1) <= step:
        return "reopened"
    shallower = trace.method.depth_limit is not None and trace.depth[row] < trace.depth[old]
    return "cheaper" if trace.method.best_first or shallower else "moved"
