"""Where a diagram's nodes and edges fall on the screen, and which of them is under the pointer."""

from __future__ import annotations

import math
from collections import defaultdict
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.painters.diagram.diagram import Array, Diagram, Viewport, nearest_distances, segment_distances

MOST_NODES, MOST_EDGES = 350, 700  # in view; more are drawn as a density
MOST_DETOURS = 6000  # edges times nodes, for bending edges round the nodes in their way
LARGEST_RADIUS, SMALLEST_RADIUS = 16.0, 2.5
LONG_NAME = 3  # letters
LANE = 22.0  # pixels between parallel edges
MOST_BENT = 40
BENDS = np.array([side * pixels for pixels in range(8, 170, 8) for side in (1, -1)], float)
LOOP_ANGLES = np.radians((270, 90, 0, 180, 315, 225, 45, 135))  # the top first
SAMPLES = np.linspace(0, 1, 13)


def bezier(curves: Array, t: Array) -> Array:
    """[curve, t, xy] of cubic curves given as [curve, control point, xy]."""
    weights = np.column_stack(((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3))
    return weights @ curves


def _unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


class Shapes:
    """`nodes` and `edges` are the numbers of those in view."""

    def __init__(self, diagram: Diagram, viewport: Viewport, rect: QRectF) -> None:
        self.diagram, self.viewport, self.rect = diagram, viewport, QRectF(rect)
        self.centres = viewport.to_screen(diagram.points)
        x, y = self.centres.T
        reach = LARGEST_RADIUS + LANE
        beyond = (x < rect.left() - reach, x > rect.right() + reach, y < rect.top() - reach, y > rect.bottom() + reach)
        sides = sum(outside.astype(np.uint8) << bit for bit, outside in enumerate(beyond))
        at_source, at_target = np.take(sides, diagram.sources), np.take(sides, diagram.targets)
        self.nodes = np.flatnonzero(sides == 0)
        self.edges = np.flatnonzero(at_source & at_target == 0)
        if len(self.edges) > MOST_EDGES:  # Edges that only pass through would hide the nodes in view.
            self.edges = np.flatnonzero((at_source == 0) | (at_target == 0))
        self.detailed = len(self.nodes) <= MOST_NODES and len(self.edges) <= MOST_EDGES

    @cached_property
    def spacing(self) -> float:
        """The usual distance on screen from a node to its nearest."""
        if len(self.nodes) > MOST_NODES:
            return 0.0
        return float(np.median(nearest_distances(self.centres[self.nodes]))) if len(self.nodes) > 1 else math.inf

    @cached_property
    def names_inside(self) -> bool:
        """Whether most names fit in their nodes. Otherwise nodes are dots with names beside them, as on a map."""
        names = self.diagram.names[:MOST_NODES]
        return 2 * sum(len(name) > LONG_NAME for name in names) <= len(names)

    @cached_property
    def radius(self) -> float:
        share, largest = (0.3, LARGEST_RADIUS) if self.names_inside else (0.17, 10.0)
        return max(SMALLEST_RADIUS, min(largest, self.spacing * share, self.rect.height() / 11))

    def centre(self, node: int) -> QPointF:
        return QPointF(*self.centres[node])

    def disc(self, node: int) -> QRectF:
        x, y = self.centres[node] - self.radius
        return QRectF(x, y, 2 * self.radius, 2 * self.radius)

    @cached_property
    def curves(self) -> Array:
        """A cubic curve from rim to rim for each edge in view."""
        sources, targets = self.diagram.sources[self.edges], self.diagram.targets[self.edges]
        a, b = self.centres[sources], self.centres[targets]
        normal = _unit(b - a)[:, ::-1] * (1, -1)
        lanes, ranks = self._lanes(sources.tolist(), targets.tolist())
        bend = normal * (lanes * LANE + self._detours(a, b, normal))[:, None] * 4 / 3
        first, second = a + (b - a) / 3 + bend, b - (b - a) / 3 + bend
        for i in np.flatnonzero(sources == targets):
            first[i], second[i] = a[i] + self._loop(sources[i], ranks[i])
        return np.stack((a + _unit(first - a) * self.radius, first, second, b + _unit(second - b) * self.radius), 1)

    @cached_property
    def samples(self) -> Array:
        return bezier(self.curves, SAMPLES)

    @staticmethod
    def _lanes(sources: list[int], targets: list[int]) -> tuple[Array, Array]:
        """Edges between the same two nodes fan out: each one's offset from the middle, and its rank."""
        bundles = defaultdict(list)
        for i, (source, target) in enumerate(zip(sources, targets, strict=True)):
            bundles[min(source, target), max(source, target)].append(i)
        lanes, ranks = np.zeros(len(sources)), np.zeros(len(sources))
        for bundle in bundles.values():
            for rank, i in enumerate(bundle):
                ranks[i], lanes[i] = rank, ((len(bundle) - 1) / 2 - rank) * (1 if sources[i] < targets[i] else -1)
        return lanes, ranks

    def _detours(self, a: Array, b: Array, normal: Array) -> Array:
        """An edge that ran through a third node would look like two edges, so it bends away."""
        detours = np.zeros(len(a))
        if not 0 < len(a) * len(self.nodes) <= MOST_DETOURS:
            return detours
        points, clearance = self.centres[self.nodes], self.radius + 3
        in_the_way = segment_distances(points, a, b) < clearance
        for end in (a, b):
            in_the_way &= np.linalg.norm(points - end[:, None], axis=2) > 2 * self.radius
        for i in np.flatnonzero(in_the_way.any(axis=1))[:MOST_BENT]:
            detours[i] = self._clearest_bend(a[i], b[i], normal[i])
        return detours

    def _clearest_bend(self, a: Array, b: Array, normal: Array) -> float:
        """The least bend that keeps clear of the other nodes and stays in view, or else the one that does best."""
        points, t = self.centres[self.nodes], np.linspace(0, 1, 25)[:, None]
        others = points[(points != a).any(axis=1) & (points != b).any(axis=1)] @ (1, 1j)
        curves = a + (b - a) * t + BENDS[:, None, None] * 4 * t * (1 - t) * normal
        room = abs((curves @ (1, 1j))[..., None] - others).min(axis=(1, 2)).clip(max=self.radius + 9)
        hidden = np.array([not self.rect.contains(QPointF(*curve[len(t) // 2])) for curve in curves])
        return float(BENDS[(room - 100 * hidden).argmax()])

    def _loop(self, node: int, rank: float) -> Array:
        """The two control points of a loop, on the side of the node that its other edges leave free."""
        edges = self.diagram.edges_at(node)
        ends = np.concatenate((self.diagram.sources[edges], self.diagram.targets[edges]))
        taken = _unit(self.centres[ends[ends != node]] - self.centres[node]) @ (1, 1j)
        nearness = (np.exp(-1j * LOOP_ANGLES)[:, None] * taken).real.max(axis=1, initial=0)
        angles = LOOP_ANGLES[nearness.round(1).argmin()] + np.array((-0.55, 0.55))
        return np.column_stack((np.cos(angles), np.sin(angles))) * (self.radius * 2.6 + 14 + rank * LANE * 1.3)

    def point_on(self, edge: int, t: float) -> QPointF | None:
        places = np.flatnonzero(self.edges == edge)
        return QPointF(*bezier(self.curves[places], np.array([t]))[0, 0]) if self.detailed and len(places) else None

    def travelling(self, source: int, target: int, t: float) -> QPointF:
        """The point a share `t` of the way from one node to another, along their edge."""
        a, b = self.centre(source), self.centre(target)
        straight = a + (b - a) * t
        edge = self.diagram.edge_between(source, target) if 0 < t < 1 and self.detailed else None
        middle = None if edge is None else self.point_on(edge, 0.5)
        return straight if middle is None else straight + (middle - (a + b) / 2) * (4 * t * (1 - t))

    def nearest_node(self, point: QPointF) -> tuple[int | None, float]:
        """The node in view nearest to a point, and the distance from its rim: negative inside it."""
        if not len(self.nodes):
            return None, math.inf
        distances = np.linalg.norm(self.centres[self.nodes] - (point.x(), point.y()), axis=1)
        return int(self.nodes[distances.argmin()]), float(distances.min()) - self.radius

    def edge_at(self, point: QPointF, reach: float = 8) -> int | None:
        if not self.detailed or not len(self.edges):
            return None
        a, b = self.samples[:, :-1].reshape(-1, 2), self.samples[:, 1:].reshape(-1, 2)
        distances = segment_distances(np.array([(point.x(), point.y())]), a, b).reshape(len(self.edges), -1).min(1)
        return int(self.edges[distances.argmin()]) if distances.min() <= reach else None
