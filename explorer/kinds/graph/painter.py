"""A graph's states: small, a node's name; large, the graph with a traveller on it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer.painters.base import SMALLEST_TEXT, StatePainter, draw_label, ease, label_font
from explorer.painters.diagram.diagram import Diagram, Line, Marks, Stroke
from explorer.painters.diagram.layout import SPACING, Positions, graph_points
from explorer.painters.diagram.picture import Picture, draw_traveller, fitted
from explorer.painters.diagram.shapes import Shapes
from explorer.wording.names import number

if TYPE_CHECKING:
    from explorer.widgets.theme import Theme
    from search.kinds.graph.problem import Graph

NAME_PIXELS = 14
MOST_MEASURED = 5000  # names; each view measures them again at each edit
MOST_IN_SCENE = 60  # nodes; a scene of more shows only the edge being travelled


def graph_diagram(graph: Graph, positions: Positions) -> Diagram:
    return Diagram(graph.nodes, graph_points(graph, positions), graph.edges, graph.directed, graph.start, graph.goals)


def table_marks(graph: Graph) -> Marks:
    """Each node's h, where the graph has any."""
    if not any(graph.h.values()):
        return Marks()
    return Marks(notes=lambda node: [Line(f"h={number(graph.h.get(graph.nodes[node], 0))}")])


class GraphPainter(StatePainter):
    move_seconds = 0.8

    def __init__(self, problem: Graph, positions: Positions | None = None) -> None:
        super().__init__(problem)
        self._positions = positions or {}

    @cached_property
    def _diagram(self) -> Diagram:
        return graph_diagram(self.problem, self._positions)

    @cached_property
    def _size(self) -> QSizeF:
        metrics = QFontMetricsF(label_font(NAME_PIXELS))
        longest = sorted(self.problem.nodes[:MOST_MEASURED], key=len)[-5:]
        return QSizeF(min(84, max([26, *(metrics.horizontalAdvance(name) + 6 for name in longest)])), 22)

    def size(self) -> QSizeF:
        return QSizeF(self._size)

    def paint(self, qp: QPainter, rect: QRectF, state: str, theme: Theme) -> None:
        pixels = min(28, rect.height() * 0.75, max(11, rect.height() * NAME_PIXELS / self._size.height()))
        if pixels >= SMALLEST_TEXT:
            qp.save()
            draw_label(qp, QRectF(rect), state, theme.text, pixels)
            qp.restore()

    def scene_aspect(self) -> float:
        return 2.2

    def paint_problem(self, qp: QPainter, rect: QRectF, theme: Theme) -> None:
        """The whole graph with its costs and h, as a worksheet sets it."""
        Picture(Shapes(self._diagram, fitted(self._diagram, rect), rect), table_marks(self.problem), theme).draw(qp)

    def paint_scene(
        self, qp: QPainter, rect: QRectF, state: str, theme: Theme, child: str | None = None, t: float = 0.0
    ) -> None:
        diagram = self._diagram if len(self.problem.nodes) <= MOST_IN_SCENE else self._close_up(state, child)
        paint_journey(qp, rect, diagram, Marks(), theme, state, child, t)

    def paint_path(self, qp: QPainter, rect: QRectF, states: Sequence[str], position: float, theme: Theme) -> None:
        """On a graph that is shown whole, the route is marked."""
        if len(self.problem.nodes) > MOST_IN_SCENE:
            super().paint_path(qp, rect, states, position, theme)
            return
        diagram, index, t = self._diagram, int(position), position % 1
        marks = _marked(diagram, Marks(), pairwise(states), Stroke.SOLUTION)
        paint_journey(qp, rect, diagram, marks, theme, states[index], states[index + 1] if t else None, t)

    def _close_up(self, state: str, child: str | None) -> Diagram:
        names = list(dict.fromkeys((state, child or state)))
        edges = [(state, child, math.nan)] if child is not None else []
        return Diagram(names, np.array([(0, 0), (SPACING, 0)], float)[: len(names)], edges)


def _marked(diagram: Diagram, marks: Marks, legs: Iterable[tuple[str, str]], stroke: Stroke) -> Marks:
    """A copy of the edges' marks, with these legs stroked in the direction of travel."""
    strokes = np.zeros(len(diagram.edges), np.uint8) if marks.strokes is None else marks.strokes.copy()
    against = np.zeros(len(diagram.edges), bool) if marks.against is None else marks.against.copy()
    for here, there in legs:
        if (edge := diagram.edge_between(diagram.index[here], diagram.index[there])) is not None:
            strokes[edge], against[edge] = stroke, diagram.sources[edge] != diagram.index[here]
    return Marks(strokes=strokes, against=against)


def paint_journey(
    qp: QPainter, rect: QRectF, diagram: Diagram, marks: Marks, theme: Theme, here: str, there: str | None, t: float
) -> None:
    """The diagram with a traveller a share `t` of the way from one node to the next."""
    source, target = diagram.index[here], diagram.index[there or here]
    marks = _marked(diagram, marks, [(here, there)] if there is not None and t > 0 else [], Stroke.FRESH)
    shapes = Shapes(diagram, fitted(diagram, QRectF(rect), margin=22), QRectF(rect))
    Picture(shapes, replace(marks, named=frozenset({target if t > 0.5 else source})), theme).draw(qp)
    qp.save()
    qp.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_traveller(qp, shapes.travelling(source, target, ease(t)), shapes.radius, theme)
    qp.restore()
