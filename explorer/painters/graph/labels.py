"""Finding room for labels among nodes, edges and other labels."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from explorer.painters.graph.diagram import Array

CELL = 3  # pixels
# What it costs to cover a cell. Under an edge it costs 1. A label may cover a little of another, but nothing of a node.
LABEL, TOLERATED, NODE = 40, 200, 1000
# Below, above, right and left are easiest to read.
DIRECTIONS = [(math.cos(a), math.sin(a)) for a in np.radians((90, 270, 0, 180, 45, 135, 315, 225, 70, 110, 250, 290))]


class Room:
    """A coarse grid of what has been drawn."""

    def __init__(self, rect: QRectF) -> None:
        self._rect = rect
        self._taken = np.zeros((int(rect.height() / CELL) + 1, int(rect.width() / CELL) + 1), np.int32)
        self._ys, self._xs = ((np.arange(count) + 0.5) * CELL for count in self._taken.shape)  # the cells' middles

    def cross(self, points: Array) -> None:
        """Lines pass through these points."""
        columns, rows = ((points.reshape(-1, 2) - (self._rect.left(), self._rect.top())) // CELL).T
        inside = (rows >= 0) & (rows < self._taken.shape[0]) & (columns >= 0) & (columns < self._taken.shape[1])
        cells = rows[inside].astype(int), columns[inside].astype(int)
        self._taken[cells] = np.maximum(self._taken[cells], 1)

    def fill(self, box: QRectF) -> None:
        cells = self._under(box)
        np.maximum(cells, LABEL, out=cells)

    def fill_disc(self, centre: QPointF, radius: float) -> None:
        rows, columns = self._span(box_at(centre, QSizeF(2 * radius, 2 * radius)))
        offset = centre - self._rect.topLeft()
        inside = np.hypot(self._ys[rows, None] - offset.y(), self._xs[columns] - offset.x()) < radius
        self._taken[rows, columns][inside] = NODE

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
