"""A tour's states: the route so far, on the map of the cities."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from explorer.painters.base import SMALLEST_TEXT, Positions, StatePainter, draw_label, inset, label_font
from explorer.painters.diagram.diagram import Array, Diagram, Edge, Marks, Stroke, Viewport, nearest_distances
from explorer.painters.diagram.journey import MarkedDiagram, paint_journey
from explorer.painters.diagram.layout import SPACING, scaled_points
from search.history.trace import Status, Trace

if TYPE_CHECKING:
    from explorer.widgets.theme import Theme
    from search.kinds.tour.problem import Route, Tour

MOST_SPELLED = 14  # letters in a whole route that a small picture spells out
MOST_ROADS = 15  # all the distances are drawn only if they are so few
NAME_PIXELS = 12


def is_symmetric(tour: Tour) -> bool:
    return tour.distances == tuple(zip(*tour.distances, strict=True))


def tour_points(tour: Tour, positions: Positions) -> Array:
    """The cities where the user put them, else as far apart as the table says, else on a circle."""
    if all(city in positions for city in tour.cities):
        return np.array([positions[city] for city in tour.cities], float)
    distances = np.array(tour.distances, float)
    np.fill_diagonal(distances, 0)
    points = scaled_points((distances + distances.T) / 2)
    extent = np.ptp(points, axis=0).max()
    if nearest_distances(points).min() <= extent / len(points) / 4:
        angles = np.linspace(0, 2 * math.pi, len(points), endpoint=False)
        points, extent = -np.column_stack((np.cos(angles), np.sin(angles))), 2
    return (points * SPACING / extent).round(1)


def route_at(trace: Trace | None, step: int, selection: int | None) -> tuple[Route, Stroke]:
    """That of the selected node, else the solution, else that of the node just taken."""
    if trace is not None and selection is not None:
        return trace.state(selection), Stroke.SELECTED
    if trace is not None and trace.solution is not None and step == trace.steps:
        return trace.solution.states[-1], Stroke.SOLUTION
    if trace is not None and 0 < step <= len(trace.taken):
        return trace.state(int(trace.taken[step - 1])), Stroke.FRESH
    return (), Stroke.PLAIN


def route_picture(
    tour: Tour, points: Array, route: Sequence[str], stroke: Stroke, roads: bool = False, city: str | None = None
) -> MarkedDiagram:
    """The cities with a route on them. `roads` adds all the other distances if few, else those from `city`."""
    index, symmetric = {name: number for number, name in enumerate(tour.cities)}, is_symmetric(tour)
    legs = list(pairwise(route))
    pairs = [(a, b) for a in index for b in index if a != b and not (symmetric and index[a] > index[b])]
    if len(pairs) > MOST_ROADS:
        pairs = [(city, b) for b in index if b != city] if city is not None else []
    drawn = {*legs, *((b, a) for a, b in legs if symmetric)}
    others = [pair for pair in pairs if roads and pair not in drawn]
    edges: list[Edge] = [(a, b, tour.distances[index[a]][index[b]]) for a, b in legs + others]
    strokes = np.array([stroke] * len(legs) + [Stroke.PLAIN] * len(others), np.uint8)
    status = np.zeros(len(index), np.uint8)
    status[[index[name] for name in route]] = Status.CLOSED
    if route:
        status[index[route[-1]]] = Status.GOAL if tour.is_goal(tuple(route)) else Status.CURRENT
    diagram = Diagram(tour.cities, points, edges, not symmetric, [tour.start])
    return MarkedDiagram(diagram, Marks(status if route else None, strokes))


class TourPainter(StatePainter):
    """A short route is spelled out, as the course does. A long one is a little map over its last city's name."""

    move_seconds = 0.8

    def __init__(self, problem: Tour, positions: Positions) -> None:
        super().__init__(problem, positions)
        self._whole = problem.text((*problem.cities, problem.start))
        self.is_lettering = self.shows_whole_state = len(self._whole) <= MOST_SPELLED
        self._index = {city: number for number, city in enumerate(problem.cities)}

    @cached_property
    def _points(self) -> Array:
        return tour_points(self.problem, self.positions)

    def size(self) -> QSizeF:
        if self.is_lettering:
            return QSizeF(QFontMetricsF(label_font(NAME_PIXELS)).horizontalAdvance(self._whole) + 6, 22)
        return QSizeF(58, 56)

    def paint(self, qp: QPainter, rect: QRectF, state: Route, theme: Theme) -> None:
        qp.save()
        rect = QRectF(rect)
        if not self.is_lettering:
            caption = rect.height() * 0.22
            self._paint_map(qp, inset(rect.adjusted(0, 0, 0, -caption), caption / 4), state, theme)
            rect.setTop(rect.bottom() - caption)
            text, pixels = state[-1], caption * 0.9
        else:
            text, pixels = self.problem.text(state), min(24, rect.height() * 0.75, max(11, rect.height() * 0.55))
        if pixels >= SMALLEST_TEXT:
            draw_label(qp, rect, text, theme.text, pixels)
        qp.restore()

    def _paint_map(self, qp: QPainter, rect: QRectF, state: Route, theme: Theme) -> None:
        cities = [QPointF(x, y) for x, y in Viewport.fitting(self._points, rect).to_screen(self._points).tolist()]
        route = [cities[self._index[city]] for city in state]
        dot = max(1.5, rect.height() / 16)
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        qp.setPen(QPen(theme.muted, dot, c=Qt.PenCapStyle.RoundCap))
        qp.drawPoints(cities)
        qp.setPen(QPen(theme.accent, dot / 2))
        qp.drawPolyline(route)
        qp.setPen(QPen(theme.text, dot * 2, c=Qt.PenCapStyle.RoundCap))
        qp.drawPoint(route[-1])

    def search_picture(self, trace: Trace | None, step: int, selection: int | None) -> MarkedDiagram:
        route, stroke = route_at(trace, step, selection)
        here = None if stroke == Stroke.SOLUTION else route[-1] if route else self.problem.start
        return route_picture(self.problem, self._points, route, stroke, True, here)

    def scene_aspect(self) -> float:
        return 1.8

    def paint_scene(
        self, qp: QPainter, rect: QRectF, state: Route, theme: Theme, child: Route | None = None, t: float = 0.0
    ) -> None:
        route = child if child is not None and t > 0 else state
        diagram, marks = route_picture(self.problem, self._points, route, Stroke.SOLUTION)
        paint_journey(qp, rect, diagram, Marks(strokes=marks.strokes), theme, state[-1], route[-1], t)
