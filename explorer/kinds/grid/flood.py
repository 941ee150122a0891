"""A search laid over its grid: each cell's node and status at one step, and the routes to mark."""

from typing import NamedTuple

import numpy as np

from explorer.painters.shown_rows import shown_rows
from search.engine.state import Array
from search.history.trace import Trace


class Flood(NamedTuple):
    trace: Trace
    rows: Array
    """The row of the trace that each cell shows, or -1."""
    status: Array
    solution: Array
    """Its cells from the start on, as pairs counted from 0. Empty before the last step."""
    selected: Array
    """The same for the path to the selected node."""


def flood_of(trace: Trace, step: int, selection: int | None) -> Flood:
    """Takes time in proportion to the nodes and the cells."""
    width = trace.problem.columns + 2  # type: ignore[attr-defined]
    rows, status = (each.reshape(-1, width)[1:-1, 1:-1] for each in shown_rows(trace, step))
    solution = trace.solution.rows if trace.solution is not None and step >= trace.steps else []
    selected = [] if selection is None else trace.path(selection)
    return Flood(trace, rows, status, cells_of(trace, solution), cells_of(trace, selected))


def cells_of(trace: Trace, rows: list[int] | Array) -> Array:
    """A packed state is the cell's number in the grid with its border."""
    width = trace.problem.columns + 2  # type: ignore[attr-defined]
    return np.column_stack(np.divmod(trace.packed[rows, 0].astype(np.int64), width)) - 1
