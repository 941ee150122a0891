"""A small graph or a tour with the search on it, for a class to follow while the editor is hidden."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from explorer.kinds.graph.painter import graph_diagram, table_marks
from explorer.kinds.tour.painter import route_at, route_picture
from explorer.painters.diagram.diagram import Diagram, Marks, Stroke
from explorer.painters.diagram.layout import tour_points
from explorer.painters.diagram.picture import Picture, fitted
from explorer.painters.diagram.search import search_overlay
from explorer.painters.diagram.shapes import Shapes
from explorer.views.thumbnails import magnify
from explorer.views.trace_query import TraceQuery
from explorer.widgets import theme

if TYPE_CHECKING:
    from explorer.state.current_run import Run
    from explorer.state.document import Document
    from search.files.native import ProblemFile
    from search.history.trace import Trace

MOST_NODES, MOST_EDGES = 30, 100  # The labels of a larger graph could not be read in a corner of the screen.
FEW_NODES = 12


def has_map(file: ProblemFile) -> bool:
    problem: Any = file.problem
    if problem.kind == "graph":
        return 0 < len(problem.nodes) <= MOST_NODES and len(problem.edges) <= MOST_EDGES
    return problem.kind == "tour"


class SearchMap(QWidget):
    def __init__(self, document: Document, run: Run) -> None:
        super().__init__()
        self._document, self._run = document, run
        self.diagram: Diagram | None = None
        self.marks = Marks()
        self._query = TraceQuery(self, run)
        self._query.ready.connect(self._show)
        for signal in (document.changed, run.cleared, run.trace_changed, run.step_changed, run.selection_changed):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.diagram is not None:
            with QPainter(self) as qp:
                # Among many nodes, larger labels would crowd each other out.
                rect = magnify(qp, self, 1 if len(self.diagram.names) <= FEW_NODES else 0.8)
                Picture(Shapes(self.diagram, fitted(self.diagram, rect), rect), self.marks, theme.current()).draw(qp)

    def _refresh(self) -> None:
        file, run = self._document.file, self._run
        if self.isVisible() and has_map(file):
            trace = run.trace if run.trace is not None and run.trace.problem == file.problem else None
            marked = _marked_tour if file.problem.kind == "tour" else _marked_graph
            self._query.ask(partial(marked, file, trace, run.step, run.selection))

    def _show(self, picture: tuple[Diagram, Marks]) -> None:
        self.diagram, self.marks = picture
        self.update()


def _marked_graph(file: ProblemFile, trace: Trace | None, step: int, selection: int | None) -> tuple[Diagram, Marks]:
    graph: Any = file.problem
    diagram = graph_diagram(graph, file.positions)
    return diagram, table_marks(graph) if trace is None else search_overlay(trace, step, selection, diagram).marks


def _marked_tour(file: ProblemFile, trace: Trace | None, step: int, selection: int | None) -> tuple[Diagram, Marks]:
    tour: Any = file.problem
    route, stroke = route_at(trace, step, selection)
    here = None if stroke == Stroke.SOLUTION else route[-1] if route else tour.start
    return route_picture(tour, tour_points(tour, file.positions), route, stroke, True, here)
