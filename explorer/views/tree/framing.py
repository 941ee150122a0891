"""Moves the camera, by itself or by hand, and glides the nodes from one layout to the next."""

from __future__ import annotations

import time
from enum import Enum, auto

import numpy as np
from PySide6.QtCore import QPointF

from explorer.views.tree.camera import Camera, Pose, Projection
from explorer.views.tree.figure import Figure
from explorer.views.tree.layout import Layout
from explorer.widgets import theme

GLIDE_SECONDS = 0.24
MOST_GLIDING = 3000
LARGEST_FIT = 1.5
READING_ZOOM = 0.9


class Mode(Enum):
    AUTO = auto()  # the whole tree while its boards can be read; beyond that, see `Framing.aim`
    FIT = auto()
    HAND = auto()


class Ease:
    """Runs from 0 to 1, quickly at first, so that it can be begun again on every frame."""

    def __init__(self, animated: bool = False) -> None:
        self._end = time.monotonic() + (GLIDE_SECONDS if animated and theme.animated() else 0)

    @property
    def t(self) -> float:
        return 1 - max(0.0, (self._end - time.monotonic()) / GLIDE_SECONDS) ** 3


class Framing:
    """Holds the pose that the camera is heading for."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.mode = Mode.AUTO
        self.text_scale = 1.0  # where the window's type is large, as on a projector, so are the cards
        self.readable_zoom = 0.0
        self.target = self._origin = camera.whole(LARGEST_FIT)
        self._ease = Ease()

    @property
    def moving(self) -> bool:
        return self._ease.t < 1

    @property
    def reading_zoom(self) -> float:
        """At which cards are easy to read, or a little less if all the levels then fit."""
        zoom, full_height = READING_ZOOM * self.text_scale, self.camera.full_height_zoom
        return full_height if 0.7 * zoom < full_height < zoom else zoom

    @property
    def _whole(self) -> Pose:
        return self.camera.whole(LARGEST_FIT * self.text_scale)

    @property
    def shows_all(self) -> bool:
        return self.mode is not Mode.HAND and self.target == self._whole

    @property
    def pose(self) -> Pose:
        return self._origin.towards(self.target, self._ease.t)

    @property
    def projection(self) -> Projection:
        return self.camera.project(self.pose)

    def go(self, pose: Pose, animated: bool = True) -> None:
        if pose != self.target or not animated:
            self._origin, self.target, self._ease = self.pose, pose, Ease(animated)

    def shift(self, columns: float, levels: float) -> None:
        """Follow a change of layout, so that what was in view stays where it is."""
        self._origin, self.target = self._origin.shifted(columns, levels), self.target.shifted(columns, levels)

    def aim(self, followed: tuple[float, int] | None, overview: bool, animated: bool = True) -> None:
        """Frame the tree as the mode says. `overview` means that it grows too fast to watch node by node."""
        camera, fits = self.camera, self.camera.fitting_zoom >= self.readable_zoom
        if self.mode is Mode.FIT or (self.mode is Mode.AUTO and (fits or overview or followed is None)):
            self.go(self._whole, animated)
        elif followed is not None:
            zoom = self.reading_zoom if self.mode is Mode.AUTO else camera.zoom_of(self.target)
            self.go(camera.showing(self.target, *followed, zoom), animated)

    def pan(self, pixels: QPointF, animated: bool = False) -> None:
        pose = self.camera.panned(self.target, pixels)
        if animated:
            self.steer(pose)
        else:  # under the hand at once, while any zoom carries on
            self.mode = Mode.HAND
            self._origin, self.target = self.camera.panned(self._origin, pixels), pose

    def zoom(self, factor: float, pivot: QPointF) -> None:
        self.steer(self.camera.zoomed(self.target, factor, pivot))

    def steer(self, pose: Pose, animated: bool = True) -> None:
        self.mode = Mode.HAND
        self.go(pose, animated)


class Glide:
    """Takes the nodes from where they were drawn to their places in a new figure. New nodes leave their parents."""

    def __init__(self, new: Figure, old: Figure | None = None, drawn: Layout | None = None, shift: float = 0) -> None:
        self._layout = layout = new.layout
        self.fresh: set[int] = set()
        self.ease = Ease(old is not None and max(layout.size, old.layout.size) <= MOST_GLIDING)
        if old is None or drawn is None or self.ease.t >= 1:
            return
        was = dict(zip(_identities(old), (drawn.x[drawn.slots] / drawn.unit + shift).tolist(), strict=True))
        origin = np.array([was.get(identity, np.nan) for identity in _identities(new)])[layout.order] * layout.unit
        fresh = np.isnan(origin)
        self.fresh = set(layout.order[fresh].tolist())
        parents = layout.first.searchsorted(np.flatnonzero(fresh), "right") - 1
        origin[fresh] = np.where(parents >= 0, origin[parents], np.nan)
        origin = np.where(np.isnan(origin), layout.x, origin)
        # Lookups rely on x rising within a level, so a new node starts no further than its neighbours.
        level = np.repeat(np.arange(layout.levels), np.diff(layout.starts)) * 2.0**33
        least = np.maximum.accumulate(np.where(fresh, -np.inf, origin + level))
        most = np.minimum.accumulate(np.where(fresh, np.inf, origin + level)[::-1])[::-1]
        self._origin = np.maximum.accumulate((origin + level).clip(least, most)) - level

    @property
    def layout(self) -> Layout:
        t = self.ease.t
        return self._layout if t >= 1 else self._layout.moved(self._origin + (self._layout.x - self._origin) * t)


def _identities(figure: Figure) -> list[object]:
    """What a node is called in any figure: its row, or for a ghost the child that it stands for."""
    rows = figure.rows_of(np.arange(figure.layout.size)).tolist()
    return [row if row >= 0 else -id(figure.ghosts[node]) for node, row in enumerate(rows)]
