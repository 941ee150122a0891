"""Moves the camera, by itself or by hand."""

from __future__ import annotations

from enum import Enum, auto

from PySide6.QtCore import QPointF

from explorer.views.tree.picture.camera import Camera, Pose, Projection
from explorer.views.tree.widget.glide import Ease

LARGE = 1000  # nodes; a larger tree that grows by leaps is shown whole
LARGEST_FIT = 1.5
READING_ZOOM = 0.9


class Mode(Enum):
    AUTO = auto()  # the whole tree while its boards can be read; beyond that, see `Framing.aim`
    FIT = auto()
    HAND = auto()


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
        least = self.readable_zoom * self.text_scale
        return full_height if least < full_height < zoom else max(least, zoom)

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
        camera, fits = self.camera, self.camera.fitting_zoom >= self.readable_zoom * self.text_scale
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
