"""A search laid over its graph: each node's status and figures at one step, and the pointers between nodes."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from explorer.i18n import tr
from explorer.painters.diagram.diagram import Array, Diagram, Line, Marks, Stroke
from explorer.painters.shown_rows import shown_rows
from explorer.wording.names import number
from search.history.trace import Trace
from search.kinds.graph.problem import Graph


class Overlay(NamedTuple):
    marks: Marks
    rows: Array
    """The row that each node shows, or -1."""


def table_marks(graph: Graph) -> Marks:
    """Each node's h, where the graph has any."""
    if not any(graph.h.values()):
        return Marks()
    return Marks(notes=lambda node: [Line(f"h={number(graph.h.get(graph.nodes[node], 0))}")])


def search_overlay(trace: Trace, step: int, selection: int | None, diagram: Diagram) -> Overlay:
    """Takes time in proportion to the rows and the edges."""
    pointers = _Pointers(trace, diagram)
    rows, status = shown_rows(trace, step)
    shown = rows[rows >= 0]

    fresh = shown[shown >= trace.size_at(step - 1)] if step else shown[:0]
    pointers.draw(shown, Stroke.POINTER)
    abandoned = trace.nodes.old[np.isin(trace.nodes.new, fresh)]
    pointers.draw(abandoned, Stroke.ABANDONED)
    pointers.draw(fresh, Stroke.FRESH)
    route: frozenset[int] = frozenset()
    if trace.method.traits.moves_on == "past-goals" and (best := trace.best_goal(step)) is not None:
        pointers.draw(trace.path_rows(best), Stroke.SOLUTION)
    if trace.solution is not None and step == trace.steps:
        for end in trace.ends:
            pointers.draw(trace.path_rows(end), Stroke.SOLUTION)
        route = frozenset(pointers.nodes(np.array(trace.solution.rows)).tolist())
    if selection is not None and not (route and trace.solution and selection in trace.solution.rows):
        pointers.draw(trace.path_rows(selection), Stroke.SELECTED)
    notes = partial(_notes, trace, step, rows, table_marks(trace.problem))  # type: ignore[arg-type]
    redirected = frozenset(pointers.nodes(abandoned).tolist())
    return Overlay(Marks(status, pointers.strokes, pointers.against, notes, route, named=redirected), rows)


class _Pointers:
    def __init__(self, trace: Trace, diagram: Diagram) -> None:
        self._trace, self._diagram = trace, diagram
        self.strokes = np.zeros(len(diagram.edges), np.uint8)
        self.against = np.zeros(len(diagram.edges), bool)

    def nodes(self, rows: Array) -> Array:
        return self._trace.packed[rows, 0].astype(np.int64)  # A packed state is the node's number.

    def draw(self, rows: Array, stroke: Stroke) -> None:
        """Mark the edge by which each row was reached. Of parallel edges it is the one whose cost was added."""
        trace, diagram, size = self._trace, self._diagram, len(self._diagram.names)
        rows = rows[trace.parent[rows] >= 0]
        if not len(rows):
            return
        parents, backward = trace.parent[rows], trace.backward(rows)
        old, new = self.nodes(parents), self.nodes(rows)
        wanted, first = np.unique(np.where(backward, new * size + old, old * size + new), return_index=True)
        added = (trace.values("g", rows) - trace.values("g", parents))[first]
        arcs = diagram.sources * size + diagram.targets
        if not diagram.directed:
            arcs = np.concatenate((arcs, diagram.targets * size + diagram.sources))
        found = np.flatnonzero(np.isin(arcs, wanted))
        error = abs(diagram.costs[found % len(diagram.edges)] - added[np.searchsorted(wanted, arcs[found])])
        found = found[np.argsort(error, kind="stable")]
        against, edges = np.divmod(found[np.unique(arcs[found], return_index=True)[1]], len(diagram.edges))
        self.strokes[edges], self.against[edges] = stroke, against


def _notes(trace: Trace, step: int, rows: Array, table: Marks, node: int) -> list[Line]:
    row = int(rows[node])
    if row < 0:
        lines = table.notes(node) if table.notes and (trace.method.uses_h or not step) else []
        return [line._replace(brief="") for line in lines] if step else lines
    lines = [_figures(trace, row)]
    if (value := trace.backed_up_values(step).get(row)) is not None:
        lines = [
            lines[0]._replace(brief=""),
            Line(f"F={number(value)}", "accent", bold=True, brief=f"F={number(value)}"),
        ]
    old = trace.replaces(row) if trace.created(row) == step else None
    if old is not None and trace.g(old) != trace.g(row):
        lines.append(Line(tr("new pointer") if trace.closed_at(old) is None else tr("reopened"), "bad", bold=True))
        lines.append(Line(tr("was g={g}", g=number(trace.g(old))), "bad"))
    return lines


def _figures(trace: Trace, row: int) -> Line:
    g, h, f, method = trace.g(row), trace.h(row), trace.f(row), trace.method
    if h is None:
        return Line(f"g={number(g)}", "text")
    if f is None or "g" not in method.traits.f:
        return Line(f"h={number(h)}", "text")
    if method.f is not None or method.weight != 1:
        return Line(f"f={number(f)}", "text")
    return Line(f"f={number(g)}+{number(h)}={number(f)}", "text", brief=f"f={number(f)}")
