"""What the informed operator left out of a whole run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from explorer.i18n import grouped, tr

if TYPE_CHECKING:
    from search.history.trace import Trace

MOST_STEPS = 5_000  # Each is expanded twice more, from Python.


def is_countable(trace: Trace) -> bool:
    return trace.method.informed and trace.complete and 0 < trace.steps <= MOST_STEPS


def skipped_text(trace: Trace) -> str:
    """Moves at the nodes that this run expanded. A run without the operator would expand other nodes too."""
    model, rules, _ = trace.sides[0]
    rows = [row for row in trace.taken.tolist() if not trace.is_cut(row) and not trace.is_goal(row)]
    moves = sum(len(trace.problem.successors(trace.state(row))) for row in rows)
    tried = sum(len(model.expand(trace.packed[row], rules)[1]) for row in rows)
    text = tr(
        "The informed operator skipped {skipped} of the {moves} moves from the expanded nodes.",
        skipped=grouped(moves - tried),
        moves=grouped(moves),
    )
    return text if moves else ""
