"""A graph's states: small, a node's name; large, the graph with a traveller on it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer.kinds.graph.layout import graph_points
from explorer.kinds.graph.overlay import search_overlay, table_marks
from explorer.painters.base import SMALLEST_TEXT, Positions, StatePainter, draw_label, label_font
from explorer.painters.diagram.diagram import Diagram, Marks, Stroke
from explorer.painters.diagram.journey import MarkedDiagram, paint_journey, with_legs
from explorer.painters.diagram.layout import SPACING

if TYPE_CHECKING:
    from explorer.widgets.theme import Theme
    from search.history.trace import Trace
    from search.kinds.graph.problem import Graph

NAME_PIXELS = 14
MOST_MEASURED = 5000  # names; each view measures them again at each edit
MOST_IN_SCENE = 60  # nodes; a scene of more shows only the edge being travelled


def graph_diagram(graph: Graph, positions: Positions) -> Diagram:
    return Diagram(graph.nodes, graph_points(graph, positions), graph.edges, graph.directed, graph.start, graph.goals)


class GraphPainter(StatePainter):
    move_seconds = 0.8
    is_lettering = True

    @cached_property
    def _diagram(self) -> Diagram:
        return graph_diagram(self.problem, self.positions)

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
        self.search_picture(None, 0, None).draw(qp, rect, theme)

    def paint_progress(self, qp: QPainter, rect: QRectF, trace: Trace, selection: int | None, theme: Theme) -> None:
        """Every node keeps its h, which the student needs for the next children."""
        marks = search_overlay(trace, trace.steps, selection, self._diagram).marks
        MarkedDiagram(self._diagram, replace(marks, notes=table_marks(self.problem).notes)).draw(qp, rect, theme)

    def state_at(self, rect: QRectF, point: QPointF) -> str | None:
        node = MarkedDiagram(self._diagram, Marks()).node_at(rect, point)
        return None if node is None else self._diagram.names[node]

    def search_picture(self, trace: Trace | None, step: int, selection: int | None) -> MarkedDiagram:
        if trace is None:
            return MarkedDiagram(self._diagram, table_marks(self.problem))
        return MarkedDiagram(self._diagram, search_overlay(trace, step, selection, self._diagram).marks)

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
        marks = with_legs(diagram, Marks(), pairwise(states), Stroke.SOLUTION)
        paint_journey(qp, rect, diagram, marks, theme, states[index], states[index + 1] if t else None, t)

    def _close_up(self, state: str, child: str | None) -> Diagram:
        names = list(dict.fromkeys((state, child or state)))
        edges = [(state, child, math.nan)] if child is not None else []
        return Diagram(names, np.array([(0, 0), (SPACING, 0)], float)[: len(names)], edges)
