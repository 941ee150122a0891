"""Parts of a trace's tree: the top levels, a subtree, or the solution and its neighbours."""

from typing import NamedTuple

import numpy as np

from explorer.views.tree.layout import tidy_kernels
from search.history.trace import Status, Trace

MOST_IN_PART = 2000


class Scope(NamedTuple):
    """Which nodes to show.

    `kind` is "whole"; "depth" (down to `depth`); "subtree" (under `row`, and `depth` levels if given); or "path" (the
    solution and the way to `row`, with the children of their nodes). A part is cut short at `most` nodes.
    """

    kind: str = "whole"
    depth: int | None = None
    row: int | None = None
    most: int = MOST_IN_PART


def solution_ends(trace: Trace, step: int) -> tuple[int, ...]:
    """The last row of the solution, or of each half of it, once the cursor has come that far.

    A method that goes on to better its solution has the best one so far.
    """
    if trace.method.traits.moves_on == "past-goals":
        return () if (best := trace.best_goal(step)) is None else (best,)
    found = bool(trace.ends) and (trace.status(np.array(trace.ends), step) == Status.GOAL).all()
    return trace.ends if found else ()


def rows_in(trace: Trace, step: int, scope: Scope) -> np.ndarray:
    """The rows that a scope holds, in order."""

    size = trace.size_at(step)
    parent, depth = trace.parent[:size], trace.depth[:size]
    if scope.kind == "whole":
        return np.arange(size)
    if scope.kind == "path":
        return _around_paths(trace, step, parent, scope)
    inside, top = np.ones(size, bool), 0
    if scope.kind == "subtree":
        inside[:], top = False, int(depth[scope.row or 0])
        inside[scope.row or 0] = True
        tidy_kernels.mark_descendants(parent, inside)
    if scope.depth is not None:
        inside &= depth <= top + scope.depth
    return np.flatnonzero(inside)[: scope.most]


def _around_paths(trace: Trace, step: int, parent: np.ndarray, scope: Scope) -> np.ndarray:
    ends = [*solution_ends(trace, step)] or [int(trace.taken[step - 1]) if step else 0]
    if scope.row is not None and scope.row < len(parent):
        ends.append(scope.row)
    path = np.unique(np.concatenate([trace.path_rows(end)[-scope.most // 4 :] for end in ends]))
    on_path = np.zeros(len(parent) + 1, bool)  # the spare entry stands for the parent of a root
    on_path[path] = True
    children = np.flatnonzero(on_path[np.maximum(parent, -1)])
    return np.union1d(path, children[: scope.most - len(path)])


def left_out(trace: Trace, size: int, rows: np.ndarray) -> dict[int, int]:
    """For the rows that have children outside `rows`: how many nodes those children's subtrees hold."""

    sizes = np.ones(size, np.int32)
    tidy_kernels.count_subtrees(trace.parent[:size], sizes)
    below = dict(zip(rows.tolist(), (sizes[rows] - 1).tolist(), strict=True))
    for parent, count in zip(trace.parent[rows].tolist(), sizes[rows].tolist(), strict=True):
        if parent in below:
            below[parent] -= count
    return {row: count for row, count in below.items() if count}
