"""The graph editor: draw a graph, and watch the search colour it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from explorer.editors.diagram.editor import DiagramEditor, edited
from explorer.editors.diagram.fields import tool_button, typed_cost
from explorer.editors.diagram.positions import (
    Placement,
    Point,
    fresh_name,
    kept,
    renamed_point,
    with_point,
    without_point,
)
from explorer.i18n import tr
from explorer.kinds.graph import edits
from explorer.kinds.graph.canvas import GraphCanvas
from explorer.kinds.graph.fields import GraphFields
from explorer.kinds.graph.layout import automatic_layout
from explorer.kinds.graph.overlay import Overlay, search_overlay
from explorer.kinds.graph.painter import graph_diagram, table_marks
from explorer.painters.base import Positions
from explorer.painters.diagram.diagram import Diagram
from explorer.painters.diagram.layout import as_positions
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.threads.latest import Latest
from search.history.trace import Status
from search.kinds.graph.problem import LEAVES, Graph
from search.problems.problem import Problem

AT_ONCE = 5000  # nodes and edges, or rows, that the GUI thread deals with itself
MOVED_AT_ONCE = 30_000  # nodes whose positions it deals with itself


class GraphEditor(DiagramEditor):
    canvas: GraphCanvas

    def __init__(self, document: Document, run: Run) -> None:
        super().__init__(document, run, GraphCanvas())
        self._graph = Graph()
        """The one on the canvas. The document's may be ahead of it while it is being laid out."""
        self._asked: tuple[Graph, Positions] | None = None
        self._refit = self._refocus = False
        self._overlay: Overlay | None = None
        self._selection: int | None = None
        self._step = 0
        self._pivot: int | None = None  # the node whose edges are being gone through
        self._diagrams, self._overlays, self._layouts = Latest(self), Latest(self), Latest(self)
        self._diagrams.ready.connect(self._on_diagram)
        self._diagrams.gave_up.connect(self._show_in_rows)
        self._overlays.ready.connect(self._on_overlay)
        self._layouts.ready.connect(self._on_layout)
        self._edits = Latest(self)
        self._add_commands()
        self.fields = GraphFields(self.commands)
        self._connect()
        tools = [tool_button(self.commands[name]) for name in ("node", "arrange")]
        for tool in tools:
            tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.assemble(tr("Graph"), self.canvas, self.fields, *tools)

    def _add_commands(self) -> None:
        self.command("node", tr("Add a node"), "N Ins", self._add_free_node, "plus")
        self.command("edge", tr("Draw an edge from this node"), "E", self.canvas.begin_edge)
        self.command("loop", tr("Add a loop"), "L", self._add_loop)
        self.command("next-edge", tr("Pick the next edge"), "Space", self._pick_next_edge)
        self.separate()
        self.command("value", tr("Change h or cost"), "Return Enter", self._edit_value)
        self.command("rename", tr("Rename"), "R", self._edit_name)
        self.command("start", tr("Start node"), "S", self._toggle_start, checkable=True)
        self.command("goal", tr("Goal node"), "G", self._toggle_goal, checkable=True)
        self.command("reverse", tr("Reverse the edge"), "V", self._reverse, "swap")
        self.command("delete", tr("Delete"), "Del Backspace", self._delete, "trash")
        self.separate()
        self.command("directed", tr("Directed"), "D", self._toggle_directed, checkable=True)
        self.command("leaves", tr("Any leaf is a goal"), "A", self._toggle_leaves, checkable=True)
        self.command("arrange", tr("Arrange"), "Ctrl+L", self._arrange, "arrange")
        self.command("clear", tr("Clear the graph"), "Shift+Del", self._clear)

    def _connect(self) -> None:
        self.canvas.linked.connect(self._link)
        self.canvas.sprouted.connect(self._sprout)
        self.canvas.clicked.connect(self._on_clicked)
        self.canvas.opened.connect(self._on_opened)
        self.canvas.typed.connect(self._begin_value)
        self.canvas.linking_changed.connect(self._show_hint)
        self.fields.name.committed.connect(self._rename)
        self.fields.h.committed.connect(self._set_h)
        self.fields.cost.committed.connect(self._set_cost)
        for field in (self.fields.name, self.fields.h, self.fields.cost):
            field.done.connect(self.canvas.setFocus)

    def node_of(self, state: str) -> str:
        return state

    def show_file(self, refit: bool = False) -> None:
        graph, positions = asked = self.document.problem, self.document.file.positions
        self._refit |= refit
        if asked == self._asked:
            if refit and self.canvas.isEnabled():
                self._on_diagram((graph, self.canvas.diagram))
            return
        self._asked = asked
        self._diagrams.drop()
        self._edits.drop()
        if (
            graph is self._graph
            and len(graph.nodes) <= MOVED_AT_ONCE
            and positions.keys() >= self.canvas.diagram.index.keys()
        ):
            points = np.array([positions[name] for name in graph.nodes], float).reshape(-1, 2)
            self._on_diagram((graph, self.canvas.diagram.at(points)))
        elif not graph.nodes or (positions and len(graph.nodes) + len(graph.edges) <= AT_ONCE):
            self._on_diagram((graph, graph_diagram(graph, positions)))
        else:
            if not positions:
                self._on_diagram((Graph(), Diagram((), np.zeros((0, 2)))))
                self._refit = True
            self._set_waiting(True)
            self._diagrams.submit(lambda: (graph, graph_diagram(graph, positions)))

    def _show_in_rows(self) -> None:
        """The layout has failed, and that is reported. Rows need no layout, and the graph can still be edited."""
        graph = self.document.problem
        self._on_diagram((graph, graph_diagram(graph, {graph.nodes[0]: (0, 0), **self.document.file.positions})))

    def _on_diagram(self, result: tuple[Graph, Diagram]) -> None:
        graph, diagram = result
        marks = self.canvas.marks if graph is self._graph else table_marks(graph)
        if graph is not self._graph:
            self._overlays.drop()
            self._overlay = self._pivot = self.canvas.traveller = None
        self._graph, refit, self._refit = graph, self._refit, False
        self.canvas.show_diagram(diagram, marks, refit)
        self._set_waiting(False)
        self.show_search()

    def attempt(self, text: str, make: Callable[[], Problem], place: Placement = kept) -> bool:
        """Checking a large graph takes a while, so its edit follows later."""
        if len(self._graph.nodes) + len(self._graph.edges) <= AT_ONCE:
            return super().attempt(text, make, place)
        if self.canvas.isEnabled():
            work = partial(edited, self.document.file, self.canvas.diagram, make, place)
            self.document.coming_edit = job = self._edits.replace(lambda _: work())
            job.ended.connect(partial(self._set_waiting, False))
            job.done.connect(partial(self.conclude, text))
            self._set_waiting(True)
        return False

    def _set_waiting(self, waiting: bool) -> None:
        """An edit made to the old picture would undo the change that is on its way."""
        self._refocus |= self.canvas.hasFocus() and waiting
        self.canvas.placeholder = tr("Arranging the nodes…") if waiting else tr("Double-click to add the first node.")
        self.canvas.setEnabled(not waiting)
        self.fields.setEnabled(not waiting)
        if self._refocus and not waiting:
            self._refocus = False
            self.canvas.setFocus()
        self.show_picked()

    def show_search(self) -> None:
        trace, diagram = self.trace, self.canvas.diagram
        if trace is None or trace.problem != self._graph:
            self._overlays.drop()
            self._overlay = None
            self.canvas.show_marks(table_marks(self._graph))
            self._show_hint()
            return
        selection = self.run.selection
        if selection is not None and selection != self._selection:
            self.canvas.pick(node := diagram.index[trace.state(selection)])
            self.canvas.reveal(node)
        elif selection is None and self.run.step and not self._step and not self._is_editing():
            self.canvas.pick()  # The search has begun, and what was last edited is no part of it.
        self._selection, self._step = selection, self.run.step
        work = partial(search_overlay, trace, self.run.step, selection, diagram)
        if trace.size + len(diagram.edges) <= AT_ONCE:
            self._overlays.drop()
            self._on_overlay(work())
        else:
            self._overlays.submit(work)

    def _is_editing(self) -> bool:
        return self.canvas.held or self.fields.isAncestorOf(self.focusWidget())

    def _on_overlay(self, overlay: Overlay) -> None:
        self._overlay = overlay
        self.canvas.show_marks(overlay.marks)
        self._show_hint()

    def show_picked(self) -> None:
        graph, node, edge = self._graph, self.canvas.node, self.canvas.edge
        needs = dict.fromkeys(("edge", "loop", "rename", "start", "goal"), node is not None)
        needs |= dict.fromkeys(("value", "delete", "next-edge"), (node, edge) != (None, None))
        needs |= {"reverse": edge is not None and graph.directed, "node": True, "directed": True, "leaves": True}
        needs |= dict.fromkeys(("arrange", "clear"), bool(graph.nodes))
        for name, possible in needs.items():
            self.commands[name].setEnabled(possible and self.canvas.isEnabled())
        self.commands["start"].setChecked(node in self.canvas.diagram.starts)
        self.commands["goal"].setChecked(node in self.canvas.diagram.goals)
        self.commands["directed"].setChecked(graph.directed)
        self.commands["leaves"].setChecked(graph.goal == LEAVES)
        self.fields.show_part(graph, self.canvas.name, edge)
        self._show_hint()

    def _show_hint(self) -> None:
        if self.canvas.source is not None:
            text = tr("End on a node, or on empty space for a new one. By key: arrows, then Enter.")
        elif self.canvas.node is not None:
            text = tr("Drag the ring round a node to draw an edge. Type a number to set h.")
        elif self.canvas.edge is not None:
            text = tr("Type a number for the cost, then press Enter.")
        elif self._overlay is not None and self.run.step:
            text = tr("Thick edges are pointers. A dotted one has just been replaced.")
        else:
            text = tr("Double-click to add a node. Drag the ring round a node to draw an edge.")
        self.hint.setText(text)
        self.canvas.setAccessibleDescription(
            text if self.canvas.node is None else self.canvas.describe(self.canvas.node)
        )

    def _on_clicked(self, node: int) -> None:
        """Select the node's row in the search. In manual mode, expand it."""
        overlay, trace = self._overlay, self.trace
        if overlay is None or trace is None:
            return
        row = int(overlay.rows[node])
        self.run.select(row if 0 <= row < trace.size_at(self.run.step) else None)
        if trace.method.manual and overlay.marks.status is not None and overlay.marks.status[node] == Status.OPEN:
            self.run.take(row)

    def _on_opened(self) -> None:
        (self.fields.cost if self.canvas.node is None else self.fields.name).begin()

    def _edit_name(self) -> None:
        self.fields.name.begin()

    def _edit_value(self) -> None:
        if not self.canvas.confirm_edge():
            self._begin_value("")

    def _begin_value(self, typed: str) -> None:
        (self.fields.cost if self.canvas.node is None else self.fields.h).begin(typed)

    def _pick_next_edge(self) -> None:
        diagram, edge = self.canvas.diagram, self.canvas.edge
        if edge is None:
            self._pivot = self.canvas.node
        elif self._pivot not in (diagram.sources[edge], diagram.targets[edge]):
            self._pivot = int(diagram.sources[edge])
        if self._pivot is not None:
            later = [other for other in diagram.edges_at(self._pivot) if edge is None or other > edge]
            self.canvas.pick(*((None, later[0]) if later else (self._pivot, None)))

    def _add_free_node(self) -> None:
        self.add_node(self.canvas.free_spot())
        self.canvas.setFocus()

    def add_node(self, point: Point) -> None:
        name = fresh_name(self.canvas.diagram.index)
        self.attempt(tr("Add a node"), lambda: edits.with_node(self._graph, name), with_point(name, point))
        self.canvas.pick(self.canvas.diagram.index.get(name))

    def move_node(self, name: str, point: Point) -> None:
        move = self.attempt if len(self._graph.nodes) > MOVED_AT_ONCE else super().attempt
        move(tr("Move a node"), lambda: self._graph, with_point(name, point))

    def _sprout(self, source: int, point: Point) -> None:
        name = fresh_name(self.canvas.diagram.index)
        self._add_edge(self._graph.nodes[source], name, with_point(name, point))

    def _link(self, source: int, target: int) -> None:
        self._add_edge(self._graph.nodes[source], self._graph.nodes[target])

    def _add_loop(self) -> None:
        if self.canvas.node is not None:
            self._link(self.canvas.node, self.canvas.node)

    def _add_edge(self, source: str, target: str, place: Placement = kept) -> None:
        number = len(self._graph.edges)
        self.attempt(tr("Add an edge"), lambda: edits.with_edge(self._graph, source, target), place)
        if number < len(self._graph.edges):
            self._pivot = self.canvas.diagram.index[source]
            self.canvas.pick(edge=number)

    def _rename(self, new: str) -> None:
        if (old := self.canvas.name) is not None:
            self.attempt(tr("Rename"), lambda: edits.renamed(self._graph, old, new), renamed_point(old, new))

    def _set_h(self, text: str) -> None:
        if (name := self.canvas.name) is not None:
            self.attempt(tr("Change h"), lambda: edits.with_h(self._graph, name, typed_cost(text or "0", f"h({name})")))

    def _set_cost(self, text: str) -> None:
        if (edge := self.canvas.edge) is not None:
            a, b, _ = self._graph.edges[edge]
            graph = self._graph
            self.attempt(
                tr("Change a cost"), lambda: edits.spliced(graph, edge, (a, b, typed_cost(text, f"{a} → {b}")))
            )

    def _reverse(self) -> None:
        if (edge := self.canvas.edge) is not None:
            a, b, cost = self._graph.edges[edge]
            self.attempt(tr("Reverse the edge"), partial(edits.spliced, self._graph, edge, (b, a, cost)))

    def _delete(self) -> None:
        name, edge = self.canvas.name, self.canvas.edge
        if name is not None:
            self.attempt(tr("Delete a node"), partial(edits.without_node, self._graph, name), without_point(name))
        elif edge is not None:
            self.attempt(tr("Delete an edge"), partial(edits.spliced, self._graph, edge))

    def _toggle_start(self) -> None:
        if (name := self.canvas.name) is not None:
            self.attempt(tr("Change the starts"), partial(edits.toggled_start, self._graph, name))

    def _toggle_goal(self) -> None:
        if (name := self.canvas.name) is not None:
            self.attempt(tr("Change the goals"), partial(edits.toggled_goal, self._graph, name))

    def _toggle_leaves(self) -> None:
        self.attempt(tr("Change the goals"), partial(edits.toggled_leaves, self._graph))

    def _toggle_directed(self) -> None:
        self.attempt(tr("Change the direction"), partial(replace, self._graph, directed=not self._graph.directed))

    def _clear(self) -> None:
        self.attempt(tr("Clear the graph"), partial(Graph, directed=self._graph.directed), lambda _: {})
        self.canvas.fit()

    def _arrange(self) -> None:
        graph = self._graph
        self._layouts.submit(lambda: (graph, as_positions(graph.nodes, automatic_layout(graph))))

    def _on_layout(self, result: tuple[Graph, Positions]) -> None:
        graph, positions = result
        if graph == self.document.problem:
            self.document.edit(tr("Arrange"), positions=positions)
            self.show_file(refit=True)
