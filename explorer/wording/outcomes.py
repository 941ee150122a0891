"""How a search ended, whether a problem can be solved, and what a move does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from explorer.catalog import view_of
from explorer.i18n import grouped, tr, trn
from explorer.wording.names import number

if TYPE_CHECKING:
    from search.history.trace import Trace
    from search.problems.problem import Problem, State


def outcome_text(trace: Trace) -> str:
    text = _ending_text(trace)
    return f"{text} {partial_text()}" if trace.outcome and trace.problem.partial else text


def partial_text() -> str:
    return tr("This is only the explored part of a larger space, where the results may differ.")


def _ending_text(trace: Trace) -> str:
    if trace.outcome == "solved" and trace.solution:
        length = solution_length(trace.problem, len(trace.solution.rows) - 1, trace.solution.cost)
        if trace.optimal:
            return tr("Solved: {length}, optimal.", length=length)
        return tr("Solved: {length}, not proved optimal.", length=length)
    if trace.outcome == "no-solution":
        if trace.steps == 0 and not trace.problem.solvability().solvable:
            return solvability_text(trace.problem)
        return tr("There is no solution: every reachable state was examined.")
    if trace.outcome == "stuck":
        return _stuck_text(trace)
    if trace.outcome == "depth-limit":
        return tr("No solution was found within depth {depth}.", depth=trace.method.depth_limit)
    if trace.outcome == "budget":
        return trn("Out of budget after {n} node.", "Out of budget after {n} nodes.", trace.generated)
    return tr("Searching…")


def _stuck_text(trace: Trace) -> str:
    if trace.method.traits.moves_on == "to-one-child" and trace.steps:
        h = number(trace.h(int(trace.taken[-1])) or 0)
        return tr("Stuck at h = {h}: no child has a smaller h. A solution may still exist.", h=h)
    if trace.nodes.counts.discarded:
        return tr("Stuck: the beam is empty. A solution may lie beyond the discarded nodes.")
    return tr("No solution was found.")  # In the explored part of a space, as the next sentence says.


def doubt_text(trace: Trace) -> str:
    """Why a solution is not proved optimal."""
    return {
        "partial": tr("A cheaper path may run through the rest."),
        "manual": tr("The nodes were picked by hand."),
        "counts-moves": tr("This method counts moves, not their costs."),
        "any-path": tr("This method doesn't look for the cheapest path."),
        "other-f": tr("Here f is not g + h."),
        "early-goal-test": tr("The first goal generated need not be the cheapest."),
        "formula": tr("A formula for h may overestimate."),
        "no-reopening": tr("This h is not consistent, and closed nodes are not reopened."),
        "overestimates": tr("This h can overestimate."),
        "unchecked": tr("This h could not be checked in every state, so it may overestimate."),
        "depth-limit": tr("The depth limit cut off a node that might have led to a cheaper one."),
        None: "",
    }[trace.doubt]


def solution_length(problem: Problem, moves: int, cost: float) -> str:
    length = trn("{n} move", "{n} moves", moves)
    with_cost = tr("{length}, cost {cost}", length=length, cost=number(cost))
    return with_cost if view_of(problem.kind).shows_costs(problem) else length


def counts_text(trace: Trace) -> str:
    parts = [
        tr("{count} expanded", count=grouped(trace.expanded)),
        tr("{count} generated", count=grouped(trace.generated)),
        *([tr("{count} reopened", count=grouped(trace.reopened))] if trace.reopened else []),
        duration_text(trace.seconds),
    ]
    return " · ".join(parts)


def duration_text(seconds: float) -> str:
    if seconds >= 1:
        return tr("{time} s", time=number(round(seconds, 1)))
    return tr("{time} ms", time=number(round(1000 * seconds, 1 if seconds < 0.01 else 0)))


def solvability_text(problem: Problem) -> str:
    return view_of(problem.kind).solvability_text(problem)


def move_text(problem: Problem, state: State, child: State) -> str:
    return view_of(problem.kind).move_text(problem.move(state, child))
