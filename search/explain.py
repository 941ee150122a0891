"""Why a step took its node, and what became of each child. Worked out from the trace; nothing extra is stored."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from search.costs import from_units
from search.engine.state import Array
from search.problem import State
from search.trace import Status, Trace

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
    stops = trace.is_goal(row) and len(trace.sides) == 1
    action = "cut" if trace.is_cut(row) else "goal" if stops else "expanded"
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
    model, rules, _ = trace.sides[-1 if trace.is_backward(parent) else 0]
    states, costs = model.expand(trace.packed[parent], rules)
    rows = trace.children(parent)
    next_row, children = rows.start, []
    for packed, cost in zip(states.tolist(), costs.tolist(), strict=True):
        state, g = trace.problem.decode(packed), int(trace.nodes.g[parent]) + cost
        if next_row in rows and trace.packed[next_row].tolist() == packed and trace.nodes.g[next_row] == g:
            row, other = next_row, trace.replaces(next_row)
            fate = "new" if other is None else _replacement(trace, step, row, other)
            next_row += 1
        else:
            row, other = None, _earlier(trace, parent, trace.find(state, next_row))
            # Of an unrecorded pass only the path is kept, so a missing child need not be a repeat.
            if trace.iterations and other is None:
                continue
            fate = "dropped"
        children.append(Child(state, from_units(cost, model.unit), fate, row, other))
    return children


def _replacement(trace: Trace, step: int, row: int, old: int) -> str:
    if (trace.closed_at(old) or step + 1) <= step:
        return "reopened"
    shallower = trace.method.depth_limit is not None and trace.depth[row] < trace.depth[old]
    return "cheaper" if trace.method.best_first or shallower else "moved"


def _earlier(trace: Trace, parent: int, rows: Array) -> int | None:
    """Of the rows that hold a dropped child's state, the one that it was dropped for."""
    rows = rows[trace.backward(rows) == trace.is_backward(parent)]
    if trace.iterations or trace.method.conventions.repeats == "path":
        rows = np.intersect1d(rows, trace.path(parent))
    elif trace.method.conventions.repeats == "closed":
        rows = rows[trace.nodes.closed[rows] <= trace.nodes.closed[parent]]
    return int(rows[-1]) if len(rows) else None
