"""What a picture of nodes and edges is made from: the diagram, the marks on it, and the part in view."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from PySide6.QtCore import QPointF, QRectF

Array: TypeAlias = np.ndarray[Any, Any]
Edge = tuple[str, str, float]


class Diagram:
    """Nodes and edges by number, in arrays, so that a view can pick out the visible ones of a large graph."""

    def __init__(
        self,
        names: Sequence[str],
        points: Array,
        edges: Sequence[Edge] = (),
        directed: bool = True,
        starts: Sequence[str] = (),
        goals: Sequence[str] = (),
    ) -> None:
        self.names, self.points, self.edges, self.directed = names, points, edges, directed
        self.index = index = {name: number for number, name in enumerate(names)}
        # From generators: converting a list is one long call, which keeps the GIL from the window.
        self.sources = np.fromiter((index[edge[0]] for edge in edges), np.intp, len(edges))
        self.targets = np.fromiter((index[edge[1]] for edge in edges), np.intp, len(edges))
        self.costs = np.fromiter((edge[2] for edge in edges), float, len(edges))
        self.starts = {index[name] for name in starts}
        self.goals = {index[name] for name in goals}

    def at(self, points: Array) -> Diagram:
        """The same diagram with its nodes elsewhere."""
        moved = copy.copy(self)
        moved.points = points
        return moved

    def edges_at(self, node: int) -> list[int]:
        return np.flatnonzero((self.sources == node) | (self.targets == node)).tolist()

    def edge_between(self, source: int, target: int) -> int | None:
        """The cheapest edge that leads from one to the other."""
        leads = (self.sources == source) & (self.targets == target)
        if not self.directed:
            leads |= (self.sources == target) & (self.targets == source)
        edges = np.flatnonzero(leads)
        return int(edges[self.costs[edges].argmin()]) if len(edges) else None


class Stroke(IntEnum):
    """How an edge is drawn. A later one is drawn over an earlier one."""

    PLAIN = 0
    ABANDONED = 1  # the pointer that this step redirected
    POINTER = 2
    FRESH = 3  # a pointer that this step made
    SELECTED = 4
    SOLUTION = 5


class Line(NamedTuple):
    """A line of the label beside a node. `colour` names one of the theme's."""

    text: str
    colour: str = "muted"
    bold: bool = False
    brief: str | None = None
    """What to say instead among crowded nodes. Empty for nothing."""


@dataclass(frozen=True, eq=False)
class Marks:
    status: Array | None = None
    """A `Status` for each node."""
    strokes: Array | None = None
    """A `Stroke` for each edge."""
    against: Array | None = None
    """For each undirected edge, whether it is travelled from its second end to its first."""
    notes: Callable[[int], list[Line]] | None = None
    route: frozenset[int] = frozenset()
    """The nodes of the solution."""
    named: frozenset[int] = frozenset()
    """Nodes that keep their label however crowded the picture is."""


@dataclass(frozen=True)
class Viewport:
    """Screen = diagram * scale + (x, y). Nodes and text keep their size: zooming only spreads them."""

    scale: float = 1.0
    x: float = 0.0
    y: float = 0.0

    @classmethod
    def fitting(cls, points: Array, rect: QRectF, longest_step: float = 150) -> Viewport:
        """All the points inside `rect`, with those of a small diagram no further apart than about `longest_step`."""
        if not len(points):
            return cls()
        low, high = points.min(axis=0), points.max(axis=0)
        room = np.maximum((rect.width(), rect.height()), 1)
        extent = float(((high - low) / room).max())
        scale = min(1 / extent, longest_step * (len(points) - 1) / (high - low).max()) if extent else 1.0
        x, y = (low + high) / 2 * scale
        return cls(float(scale), rect.center().x() - x, rect.center().y() - y)

    def to_screen(self, points: Array) -> Array:
        return points * self.scale + (self.x, self.y)

    def from_screen(self, point: QPointF) -> tuple[float, float]:
        return (point.x() - self.x) / self.scale, (point.y() - self.y) / self.scale

    def panned(self, by: QPointF) -> Viewport:
        return Viewport(self.scale, self.x + by.x(), self.y + by.y())

    def zoomed(self, factor: float, about: QPointF) -> Viewport:
        x, y = about.x() + (self.x - about.x()) * factor, about.y() + (self.y - about.y()) * factor
        return Viewport(self.scale * factor, x, y)


def nearest_distances(points: Array) -> Array:
    """From each point to the nearest other one."""
    x, y = points.T
    squares = (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2
    np.fill_diagonal(squares, np.inf)
    return np.sqrt(squares.min(axis=1))


def segment_distances(points: Array, a: Array, b: Array) -> Array:
    """[segment, point]: the distance from each segment a-b to each point."""
    along, offsets = (b - a)[:, None], points - a[:, None]
    share = ((offsets * along).sum(axis=2) / np.maximum((along**2).sum(axis=2), 1e-12)).clip(0, 1)
    return np.linalg.norm(offsets - share[..., None] * along, axis=2)
