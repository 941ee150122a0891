"""What OPEN and CLOSED hold at one step, and what that step did to them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from explorer.i18n import tr
from explorer.views.algorithm.fine_step import Stage
from search.history.trace import Status, Trace


@dataclass(frozen=True, eq=False)
class Listing:
    """One list of one side, as rows of the trace."""

    trace: Trace
    step: int
    rows: np.ndarray
    is_open: bool

    def mark(self, row: int) -> str | None:
        """What this step did to a listed node, or else what is special about it."""
        trace = self.trace
        if trace.status([row], self.step)[0] == Status.GOAL:
            return "meets" if trace.method.direction == "both" else "goal"
        if not self.is_open:
            return "cut" if trace.is_cut(row) else "taken" if trace.last_taken(row, self.step) == self.step else None
        parent = int(trace.parent[row])
        if (trace.created(row) if parent < 0 else trace.last_taken(parent, self.step)) != self.step:
            return None
        old = trace.replaces(row)
        return "new" if old is None else "replaces" if trace.closed_at(old) is None else "reopened"

    def place_of(self, row: int | None) -> int | None:
        return None if row is None else next(iter(np.flatnonzero(self.rows == row).tolist()), None)


def listings(
    trace: Trace, step: int, stage: Stage = Stage.DONE, covered: bool = False
) -> list[tuple[Listing, Listing]]:
    """OPEN and CLOSED of each side, forward first. The work is linear in the size of the trace, or more."""
    if stage is Stage.INSERTED:
        opened, closed = trace.open_before_discarding(step), trace.closed_rows(step)
    elif stage is not Stage.DONE:
        taken, before = trace.taken[step - 1], trace.open_rows(step - 1)
        opened = before[before != taken]
        closed = np.array(trace.path(taken)) if trace.iterations else np.append(trace.closed_rows(step - 1), taken)
    else:
        opened, closed = trace.open_rows(step), trace.closed_rows(step)
    if covered:  # Shuffled by a hash, so that nodes keep their places from step to step.
        opened = opened[np.argsort((opened.astype(np.uint32) + 1) * np.uint32(3_266_489_917))]
    return [
        (Listing(trace, step, open_rows, True), Listing(trace, step, closed_rows, False))
        for open_rows, closed_rows in zip(by_side(trace, opened), by_side(trace, closed), strict=True)
    ]


def list_names(trace: Trace | None, side: int, covered: bool = False) -> tuple[str, str]:
    """A method without CLOSED remembers only the path."""
    arrow = (" →", " ←")[side] if trace and trace.method.direction == "both" else ""
    closed = tr("Path") if trace and trace.iterations else tr("CLOSED")
    return (tr("OPEN, shuffled") if covered else tr("OPEN")) + arrow, closed + arrow


def by_side(trace: Trace, rows: np.ndarray) -> list[np.ndarray]:
    if trace.method.direction != "both":
        return [rows]
    backward = trace.backward(rows)
    return [rows[~backward], rows[backward]]
