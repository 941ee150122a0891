"""Everything that the inspector says about a node, gathered without widgets so that it can be done on any thread."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from search.formulas.model import terms_of
from search.history.explain import Step, explain
from search.history.trace import Status, Trace

if TYPE_CHECKING:
    from search.problems.problem import Problem, Term

PATH_SHOWN = 40


@dataclass(frozen=True, eq=False)
class NodeFacts:
    trace: Trace
    cursor: int
    row: int
    status: Status
    aim: Problem
    """The problem as this node's side sees it."""
    terms: list[Term]
    step: Step | None
    """The last step up to the cursor that took the node."""
    show_children: bool
    meetings: dict[int, int]
    """For each child that the other side had reached, its cheapest node there."""
    replaced_by: int | None
    path: list[int]
    """The last few rows of its path."""


def node_facts(trace: Trace, cursor: int, row: int, show_children: bool = True) -> NodeFacts:
    status = Status(trace.status([row], cursor)[0])
    taken_at = trace.last_taken(row, cursor)
    step = None if taken_at is None else explain(trace, taken_at)
    aim = trace.inverse if trace.is_backward(row) else trace.problem
    return NodeFacts(
        trace=trace,
        cursor=cursor,
        row=row,
        status=status,
        aim=aim,
        terms=terms_of(aim, trace.state(row), trace.method.heuristic) if trace.method.heuristic else [],
        step=step,
        show_children=show_children or taken_at != cursor,
        meetings=_meetings(trace, step) if step is not None and trace.method.direction == "both" else {},
        replaced_by=trace.replaced_by(row) if status == Status.REPLACED else None,
        path=_path_end(trace, row),
    )


def _meetings(trace: Trace, step: Step) -> dict[int, int]:
    meetings = {}
    for child in step.children:
        if child.row is not None:
            rows = trace.find(child.state)
            rows = rows[(rows < child.row) & (trace.backward(rows) != trace.is_backward(child.row))]
            if len(rows):
                meetings[child.row] = int(rows[trace.values("g", rows).argmin()])
    return meetings


def _path_end(trace: Trace, row: int) -> list[int]:
    rows = [row]
    while trace.parent[rows[-1]] >= 0 and len(rows) < PATH_SHOWN:
        rows.append(int(trace.parent[rows[-1]]))
    return rows[::-1]
