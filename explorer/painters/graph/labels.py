"""Finding room for labels among nodes, edges and other labels."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from explorer.painters.graph.diagram import Array

CELL = 3  # pixels
SOLID = 40  # what a cell under a node or a label weighs; one under an edge weighs 1
# Below, above, right and left are easiest to read.
DIRECTIONS = [(math.cos(a), math.sin(a)) for a in np.radians((90, 270, 0, 180, 45, 135, 315, 225, 70, 110, 250, 290))]


class Room:
    """A coarse grid of what has been drawn."""

    def __init__(self, rect: QRectF) -> None:
        self._rect = rect
        self._taken = np.zeros((int(rect.height() / CELL) + 1, int(rect.width() / CELL) + 1), np.int32)

    def cross(self, points: Array) -> None:
        """Lines pass through these points."""
        columns, rows = ((points.reshape(-1, 2) - (self._rect.left(), self._rect.top())) // CELL).T
        inside = (rows >= 0) & (rows < self._taken.shape[0]) & (columns >= 0) & (columns < self._taken.shape[1])
        self._taken[rows[inside].astype(int), columns[inside].astype(int)] = 1

    def fill(self, box: QRectF) -> None:
        self._under(box)[:] = SOLID

    def claim(self, boxes: Iterable[QRectF], insist: bool) -> QRectF | None:
        """Take the clearest box, the earlier on a near tie. None if all would cover something, unless we insist."""
        best, least = QRectF(), math.inf
        for rank, box in enumerate(boxes):
            cost = int(self._under(box).sum()) + (0 if self._rect.contains(box) else 30 * SOLID)
            if cost + rank / 2 < least:
                best, least = box, cost + rank / 2
            if not cost:
                break
        if least > 5 * SOLID and not insist:
            return None
        self.fill(best)
        return best

    def _under(self, box: QRectF) -> Array:
        left, top = box.left() - self._rect.left(), box.top() - self._rect.top()
        rows = slice(max(0, round(top / CELL)), max(0, round((top + box.height()) / CELL)))
        return self._taken[rows, max(0, round(left / CELL)) : max(0, round((left + box.width()) / CELL))]


def box_at(centre: QPointF, size: QSizeF) -> QRectF:
    return QRectF(centre - QPointF(size.width() / 2, size.height() / 2), size)


def boxes_around(centre: QPointF, distance: float, size: QSizeF) -> Iterator[QRectF]:
    """Boxes that touch a circle from outside."""
    for x, y in DIRECTIONS:
        reach = max(abs(x), abs(y))
        offset = QPointF(x * distance + x / reach * size.width() / 2, y * distance + y / reach * size.height() / 2)
        yield box_at(centre + offset, size)
