"""The image of a tree from afar, kept between frames and redrawn off the GUI thread."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from explorer.painters.latest_image import LatestImage, is_worth_stretching
from explorer.views.tree.picture import density

if TYPE_CHECKING:
    from explorer.views.tree.picture.camera import Projection
    from explorer.views.tree.picture.scene import Scene
    from explorer.widgets.theme import Theme

AT_ONCE_UP_TO = {True: 5000, False: 50}
"""Nodes, by whether drawing is compiled. A larger tree's dots are drawn off the GUI thread."""


class Shot(NamedTuple):
    scene: Scene
    theme: Theme
    projection: Projection
    size: QSize
    ratio: float

    def render(self) -> QImage:
        return density.render(*self)


class DensityCache(LatestImage[Shot]):
    """While the next image is drawn, the last is stretched to where it now belongs."""

    _interval = 0.0

    def rest_after(self, seconds: float) -> float:
        return self._interval - seconds

    def draw(self, qp: QPainter, shot: Shot, interval_ms: int = 0) -> None:
        """`interval_ms` is the least time between two images, for when a search needs the cores."""
        self._interval = interval_ms / 1000
        self.ask(shot, at_once=shot.scene.layout.size <= AT_ONCE_UP_TO[density.is_compiled()])
        if self.taken is None:
            return
        (old, image), new = self.taken, shot.projection
        corners = ((0, 0), (old.size.width(), old.size.height()))
        place = QRectF(*(new.point(old.projection.column(x), old.projection.level(y)) for x, y in corners))
        # Another layout has other coordinates: until its image comes, the old one stays where it was.
        if old.projection == new or old.scene.figure is not shot.scene.figure:
            qp.drawImage(0, 0, image)
        elif is_worth_stretching(image, place):
            qp.drawImage(place, image)
