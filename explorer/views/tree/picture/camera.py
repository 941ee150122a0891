"""Which part of the tree is in view, and how large."""

from __future__ import annotations

import math
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from explorer.views.tree.layout.places import Layout

LARGEST_ZOOM = 4.0


class Projection(NamedTuple):
    """Takes a column and a level to the centre of a node on the page. `zoom` is the scale of a card."""

    across: float
    down: float
    left: float
    top: float
    zoom: float

    def point(self, column: float, level: float) -> QPointF:
        return QPointF(column * self.across + self.left, level * self.down + self.top)

    def column(self, x: float) -> float:
        return (x - self.left) / self.across

    def level(self, y: float) -> float:
        return (y - self.top) / self.down

    def levels_in(self, area: QRectF, layout: Layout) -> range:
        """The levels that show in an area, with one to spare on either side for the edges."""
        first, last = math.floor(self.level(area.top())), math.ceil(self.level(area.bottom()))
        return range(min(max(0, first), layout.levels), min(max(0, last + 1), layout.levels))


class Axis(NamedTuple):
    """The column or level in the middle of the view, and the pixels from one to the next."""

    middle: float
    scale: float

    def towards(self, other: Axis, t: float) -> Axis:
        """Zoom at an even rate, about the one point that both views put in the same place."""
        scale = self.scale * (other.scale / self.scale) ** t
        if not math.isclose(self.scale, other.scale):
            t = (1 / scale - 1 / self.scale) / (1 / other.scale - 1 / self.scale)
        return Axis(self.middle + (other.middle - self.middle) * t, scale)


class Pose(NamedTuple):
    x: Axis
    y: Axis

    def towards(self, other: Pose, t: float) -> Pose:
        return other if t >= 1 else Pose(self.x.towards(other.x, t), self.y.towards(other.y, t))

    def shifted(self, columns: float, levels: float) -> Pose:
        return Pose(Axis(self.x.middle + columns, self.x.scale), Axis(self.y.middle + levels, self.y.scale))


class _Extent(NamedTuple):
    """The tree along one axis: its outermost nodes, a card's pitch, and the pixels there are to show it in."""

    low: float
    high: float
    pitch: float
    room: float

    @property
    def fit(self) -> float:
        return self.room / ((self.high - self.low + 1) * self.pitch)

    def scale(self, zoom: float) -> float:
        """An axis stops shrinking once it fits, so a tree far wider than deep still fills the height."""
        return self.pitch * max(zoom, min(self.fit, 1.0))

    def filled(self, middle: float, scale: float, from_start: bool) -> Axis:
        """As near to `middle` as can be without showing emptiness where there is tree to show."""
        half = self.room / scale / 2 - 0.5
        if self.high - self.low <= 2 * half:
            return Axis(self.low + half if from_start else (self.low + self.high) / 2, scale)
        return Axis(min(max(middle, self.low + half), self.high - half), scale)

    def within(self, middle: float, scale: float) -> Axis:
        """As near to `middle` as can be without losing the tree from view."""
        slack = max(0.0, self.room / scale / 2 - 0.5) * (self.high - self.low < self.room / scale)
        return Axis(min(max(middle, self.low - slack), self.high + slack), scale)


class Camera:
    """Works out poses for one layout in one viewport."""

    def __init__(self, layout: Layout, pitch: QSizeF, viewport: QRectF, margins: QMarginsF) -> None:
        self._room = room = viewport.marginsRemoved(margins)
        self._x = _Extent(layout.left, layout.right, pitch.width(), max(room.width(), 8.0))
        self._y = _Extent(0, max(0, layout.levels - 1), pitch.height(), max(room.height(), 8.0))

    @property
    def fitting_zoom(self) -> float:
        return min(self._x.fit, self._y.fit)

    @property
    def full_height_zoom(self) -> float:
        return self._y.fit

    def zoom_of(self, pose: Pose) -> float:
        return min(pose.x.scale / self._x.pitch, pose.y.scale / self._y.pitch)

    def project(self, pose: Pose) -> Projection:
        (column, across), (level, down), centre = pose.x, pose.y, self._room.center()
        return Projection(across, down, centre.x() - column * across, centre.y() - level * down, self.zoom_of(pose))

    def whole(self, largest: float) -> Pose:
        return self.around(0, 0, min(self.fitting_zoom, largest))

    def around(self, column: float, level: float, zoom: float) -> Pose:
        return Pose(
            self._x.filled(column, self._x.scale(zoom), False), self._y.filled(level, self._y.scale(zoom), True)
        )

    def showing(self, pose: Pose, column: float, level: float, zoom: float) -> Pose:
        """The least move from `pose` that shows a node well inside the view, with its children below it."""
        reach = max(0.0, 0.3 * self._x.room / self._x.scale(zoom) - 0.5)
        middle = min(max(pose.x.middle, column - reach), column + reach)
        reach = max(0.0, 0.5 * self._y.room / self._y.scale(zoom) - 0.5)
        return self.around(middle, min(max(pose.y.middle, level + min(1, reach) - reach), level + reach), zoom)

    def panned(self, pose: Pose, pixels: QPointF) -> Pose:
        return self._kept(pose.shifted(-pixels.x() / pose.x.scale, -pixels.y() / pose.y.scale))

    def zoomed(self, pose: Pose, factor: float, pivot: QPointF) -> Pose:
        """Zoom so that what lies under `pivot` stays there."""
        zoom = min(max(self.zoom_of(pose) * factor, min(self.fitting_zoom, 0.2)), LARGEST_ZOOM)
        old, offset = self.project(pose), pivot - self._room.center()
        across, down = self._x.scale(zoom), self._y.scale(zoom)
        x = Axis(old.column(pivot.x()) - offset.x() / across, across)
        y = Axis(old.level(pivot.y()) - offset.y() / down, down)
        return self._kept(Pose(x, y))

    def _kept(self, pose: Pose) -> Pose:
        return Pose(self._x.within(*pose.x), self._y.within(*pose.y))
