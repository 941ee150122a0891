"""Finding room for labels among nodes, edges and other labels."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from explorer.painters.base import inset
from explorer.painters.diagram.diagram import Array, Line

CELL, CROSSING = 3, 9  # pixels
# What it costs to cover a cell. A label may cover a little of another, but nothing of a node.
EDGE, LABEL, TOLERATED, NODE = 1, 40, 200, 1000
# Below, above, right and left are easiest to read.
DIRECTIONS = [(math.cos(a), math.sin(a)) for a in np.radians((90, 270, 0, 180, 45, 135, 315, 225, 70, 110, 250, 290))]


class Room:
    """A coarse grid of what has been drawn."""

    def __init__(self, rect: QRectF) -> None:
        self._rect = rect
        self._taken = np.zeros((int(rect.height() / CELL) + 1, int(rect.width() / CELL) + 1), np.int32)
        self._edges = np.zeros_like(self._taken)  # which edge is in a cell, from 1
        self._ys, self._xs = ((np.arange(count) + 0.5) * CELL for count in self._taken.shape)  # the cells' middles

    def cross(self, points: Array) -> None:
        """Edges pass through these points, given as [edge, point, xy]."""
        columns, rows = ((points.reshape(-1, 2) - (self._rect.left(), self._rect.top())) // CELL).T
        inside = (rows >= 0) & (rows < self._taken.shape[0]) & (columns >= 0) & (columns < self._taken.shape[1])
        cells = rows[inside].astype(int), columns[inside].astype(int)
        self._taken[cells] = np.maximum(self._taken[cells], EDGE)
        self._edges[cells] = np.flatnonzero(inside) // points.shape[1] + 1

    def is_near_another(self, box: QRectF, edge: int) -> bool:
        """Whether a cost in this box could be read as another edge's."""
        near = self._edges[self._span(inset(box, -CROSSING))]
        return bool(((near > 0) & (near != edge + 1)).any())

    def fill(self, box: QRectF) -> None:
        cells = self._under(box)
        np.maximum(cells, LABEL, out=cells)

    def fill_disc(self, centre: QPointF, radius: float, rings: float) -> None:
        """A node, and the rings that reach this far from its rim."""
        rows, columns = self._span(box_at(centre, QSizeF(2, 2) * (radius + rings)))
        offset, cells = centre - self._rect.topLeft(), self._taken[rows, columns]
        beyond = np.hypot(self._ys[rows, None] - offset.y(), self._xs[columns] - offset.x()) - radius
        np.maximum(cells, np.where(beyond < 1.5, NODE, LABEL * (beyond < rings)), out=cells)

    def claim(self, boxes: Iterable[QRectF], insist: bool) -> QRectF | None:
        """Take the clearest box, the earlier on a near tie. None if all would cover something, unless we insist."""
        best, least = QRectF(), math.inf
        for rank, box in enumerate(boxes):
            cost = int(self._under(box).sum()) + (0 if self._rect.contains(box) else NODE)
            if cost + rank / 2 < least:
                best, least = box, cost + rank / 2
            if not cost:
                break
        if least > TOLERATED and not insist:
            return None
        self.fill(best)
        return best

    def pulled_in(self, box: QRectF) -> QRectF:
        """Moved sideways as far as it must be to lie in the picture."""
        left = max(self._rect.left() + 2, min(box.left(), self._rect.right() - 2 - box.width()))
        return QRectF(left, box.top(), box.width(), box.height())

    def _under(self, box: QRectF) -> Array:
        return self._taken[self._span(box)]

    def _span(self, box: QRectF) -> tuple[slice, slice]:
        """The rows and columns of the cells whose middles are in a box."""
        left, top = box.left() - self._rect.left(), box.top() - self._rect.top()
        rows = slice(max(0, round(top / CELL)), max(0, round((top + box.height()) / CELL)))
        return rows, slice(max(0, round(left / CELL)), max(0, round((left + box.width()) / CELL)))


def box_at(centre: QPointF, size: QSizeF) -> QRectF:
    return QRectF(centre - QPointF(size.width() / 2, size.height() / 2), size)


def boxes_around(centre: QPointF, distance: float, size: QSizeF) -> Iterator[QRectF]:
    """Boxes that touch a circle from outside."""
    for x, y in DIRECTIONS:
        reach = max(abs(x), abs(y))
        offset = QPointF(x * distance + x / reach * size.width() / 2, y * distance + y / reach * size.height() / 2)
        yield box_at(centre + offset, size)


def shorter_forms(lines: list[Line]) -> Iterator[list[Line]]:
    """A label, and then ways to fit it in less room: its bold lines broken in two, or its last lines left out."""
    for count in range(len(lines), 0, -1):
        kept = lines[:count]
        yield kept
        broken = [line._replace(text=part) for line in kept for part in line.text.split(" ", maxsplit=int(line.bold))]
        if count > 1 and broken != kept:
            yield broken
