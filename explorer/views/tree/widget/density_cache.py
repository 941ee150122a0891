"""The image of a tree from afar, kept between frames and redrawn off the GUI thread."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QRectF, QSize, QTimer, Signal
from PySide6.QtGui import QImage, QPainter

from explorer.threads.latest import Latest
from explorer.views.tree.picture import density

if TYPE_CHECKING:
    from explorer.views.tree.picture.camera import Projection
    from explorer.views.tree.picture.scene import Scene
    from explorer.widgets.theme import Theme

AT_ONCE_UP_TO = 5000  # nodes; a larger tree's dots are drawn off the GUI thread


class Shot(NamedTuple):
    """The arguments of `density.render`."""

    scene: Scene
    theme: Theme
    projection: Projection
    size: QSize
    ratio: float


class DensityCache(QObject):
    """The last image of dots. While the next is drawn, it is stretched to where it now belongs."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: Shot | None = None
        self._taken: tuple[Shot, QImage] | None = None
        self._latest = Latest(self)
        self._latest.ready.connect(self._on_ready)
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self.changed)

    @property
    def busy(self) -> bool:
        return self._latest.busy or self._rest.isActive()

    def clear(self) -> None:
        self._latest.drop()
        self._wanted = self._taken = None

    def draw(self, qp: QPainter, shot: Shot, rest_ms: int = 0) -> None:
        """`rest_ms` is the least time between two images, for when a search needs the cores."""
        if shot != self._wanted and not (rest_ms and self._rest.isActive()):
            if rest_ms:
                self._rest.start(rest_ms)
            self._wanted = shot
            if shot.scene.layout.size <= AT_ONCE_UP_TO:
                self._latest.drop()
                self._taken = _take(shot)
            else:
                self._latest.submit(partial(_take, shot))
        if self._taken is None:
            return
        (old, image), new = self._taken, shot.projection
        corners = ((0, 0), (old.size.width(), old.size.height()))
        place = QRectF(*(new.point(old.projection.column(x), old.projection.level(y)) for x, y in corners))
        # Another layout has other coordinates: until its image comes, the old one stays where it was.
        if old.projection == new or old.scene.figure is not shot.scene.figure:
            qp.drawImage(0, 0, image)
        elif place.width() < 64 * shot.size.width() and place.height() < 64 * shot.size.height():
            qp.drawImage(place, image)

    def _on_ready(self, taken: tuple[Shot, QImage]) -> None:
        self._taken = taken
        self.changed.emit()


def _take(shot: Shot) -> tuple[Shot, QImage]:
    return shot, density.render(*shot)
