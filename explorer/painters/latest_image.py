"""An image that is too slow to draw within a frame."""

from functools import partial
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QImage

from explorer.threads.latest import Latest


class Renderable(Protocol):
    def render(self) -> QImage:
        """Safe on any thread. Equal shots give equal images."""


Shot = TypeVar("Shot", bound=Renderable)


class LatestImage(Latest, Generic[Shot]):
    """Renders the newest shot off the GUI thread. Until `changed`, `taken` holds an earlier one and its image."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.wanted: Shot | None = None
        self.taken: tuple[Shot, QImage] | None = None
        self.ready.connect(self._on_ready)

    def ask(self, shot: Shot, at_once: bool = False) -> None:
        if shot == self.wanted:
            return
        self.wanted = shot
        if at_once:
            self.drop()
            self.taken = _take(shot)
        else:
            self.submit(partial(_take, shot))

    def clear(self) -> None:
        self.drop()
        self.wanted = self.taken = None

    def _on_ready(self, taken: tuple[Shot, QImage]) -> None:
        self.taken = taken
        self.changed.emit()


def _take(shot: Shot) -> tuple[Shot, QImage]:
    return shot, shot.render()


def is_worth_stretching(image: QImage, place: QRectF) -> bool:
    """Past this enlargement an old image is a blur, and slow to draw."""
    return place.width() < 64 * image.width() and place.height() < 64 * image.height()
