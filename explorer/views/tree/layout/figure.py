"""A trace's tree, or a chosen part of it, laid out."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from explorer.views.tree.layout.places import Layout, lay_out
from explorer.views.tree.layout.scope import Scope, left_out, rows_in
from search.common.progress import Progress

if TYPE_CHECKING:
    from search.history.explain import Child
    from search.history.trace import Trace

MOST_WITH_GHOSTS = 1000


@dataclass(frozen=True, eq=False)
class Figure:
    """The tree at `step`, when it had `size` rows. In a plain figure node i is row i."""

    layout: Layout
    step: int
    size: int
    scope: Scope = field(default_factory=Scope)
    rows: np.ndarray | None = None  # node -> row, or -1 for a ghost; None in a plain figure
    ghosts: dict[int, Child] = field(default_factory=dict)  # by node
    hidden: dict[int, int] = field(default_factory=dict)  # node -> its descendants that the scope leaves out

    @property
    def plain(self) -> bool:
        return self.rows is None

    @property
    def shown(self) -> int:
        return self.layout.size - len(self.ghosts)

    def rows_of(self, nodes: np.ndarray) -> np.ndarray:
        return nodes if self.rows is None else self.rows[nodes]

    def row_of(self, node: int) -> int:
        return node if self.rows is None else int(self.rows[node])

    def node_of(self, row: int | None) -> int | None:
        if row is None or not 0 <= row < self.size:
            return None
        return int(row) if self.rows is None else self._nodes.get(row)

    def nodes_of(self, rows: np.ndarray) -> np.ndarray:
        """The nodes of those rows that are in the figure."""
        if self.rows is None:
            return rows[rows < self.size]
        return np.array([self._nodes[row] for row in rows[np.isin(rows, self.rows)].tolist()], np.int32)

    @cached_property
    def _nodes(self) -> dict[int, int]:
        return {} if self.rows is None else {row: node for node, row in enumerate(self.rows.tolist())}


def make_figure(
    trace: Trace,
    step: int,
    scope: Scope,
    expansions: dict[int, list[Child]] | None = None,
    progress: Progress | None = None,
) -> Figure:
    """Lay out what `scope` holds. For ghosts pass `expansions`, a dict in which to remember the steps explained."""
    size = trace.size_at(step)
    if scope.kind == "whole" and (expansions is None or size > MOST_WITH_GHOSTS):
        return Figure(lay_out(trace.parent[:size], progress), step, size)
    rows = rows_in(trace, step, scope)
    # Sorted by parent and then by place in the family, parents come first and siblings are adjacent.
    members: list[tuple[int, float, int | Child]] = [(max(-1, int(trace.parent[r])), r, r) for r in rows.tolist()]
    if expansions is not None and size <= MOST_WITH_GHOSTS:
        members += _ghosts(trace, step, rows, expansions, progress)
    members.sort(key=lambda member: member[:2])
    ghosts = {node: member for node, (_, _, member) in enumerate(members) if not isinstance(member, int)}
    node_of = {member: node for node, (_, _, member) in enumerate(members) if isinstance(member, int)}
    layout = lay_out(np.array([node_of.get(parent, -1) for parent, _, _ in members]), progress)
    hidden = {node_of[row]: count for row, count in left_out(trace, size, rows).items()}
    by_node = np.array([member if isinstance(member, int) else -1 for _, _, member in members], np.int32)
    return Figure(layout, step, size, scope, by_node, ghosts, hidden)


def _ghosts(
    trace: Trace, step: int, rows: np.ndarray, expansions: dict[int, list[Child]], progress: Progress | None
) -> list[tuple[int, float, int | Child]]:
    """The dropped children of the rows, each ranked after the sibling that was generated before it."""
    from search.history.explain import explain

    ghosts: list[tuple[int, float, int | Child]] = []
    for done, row in enumerate(rows.tolist()):
        closed = trace.closed_at(row)
        if closed is None or closed > step:
            continue
        if progress:
            progress(done / len(rows))
        if row not in expansions:
            expansions[row] = explain(trace, closed).children
        before = -1
        for child in expansions[row]:
            if child.row is None:
                ghosts.append((row, before + 0.5, child))
            else:
                before = child.row
    return ghosts
