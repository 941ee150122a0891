"""A graph too large to draw shape by shape, as an image: the more edges cross a pixel, the darker it is."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from explorer.painters.diagram.diagram import Array, Marks, Stroke
from explorer.painters.diagram.shapes import Shapes
from explorer.painters.latest_image import LatestImage, is_worth_stretching
from explorer.painters.status import status_colour
from search.history.trace import Status

if TYPE_CHECKING:
    from explorer.widgets.theme import Theme

SAMPLES = 600_000  # points on edges, for each picture
MOST_LINES = 5000


class Shot(NamedTuple):
    shapes: Shapes
    marks: Marks
    theme: Theme
    ratio: float

    def render(self) -> QImage:
        rect = self.shapes.rect
        image = QImage((rect.size() * self.ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(self.ratio)
        image.fill(0)
        with QPainter(image) as qp:
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            qp.translate(-rect.topLeft())
            draw_density(qp, self.shapes, self.marks, self.theme)
        return image


class DensityCache(LatestImage[Shot]):
    """`draw_density` for a widget: until the next image comes, the last is stretched to where it now belongs."""

    def draw(self, qp: QPainter, shapes: Shapes, marks: Marks, theme: Theme) -> None:
        self.ask(Shot(shapes, marks, theme, qp.device().devicePixelRatioF()))
        if self.taken is None or self.taken[0].shapes.diagram.names != shapes.diagram.names:
            return
        old, image = self.taken[0].shapes, self.taken[1]
        corners = np.array([old.viewport.from_screen(point) for point in (old.rect.topLeft(), old.rect.bottomRight())])
        place = QRectF(*(QPointF(x, y) for x, y in shapes.viewport.to_screen(corners).round(3).tolist()))
        if is_worth_stretching(image, place):
            qp.drawImage(place, image)


def draw_density(qp: QPainter, shapes: Shapes, marks: Marks, theme: Theme) -> None:
    width, height = _size(shapes)
    share = np.minimum(0.7, np.log1p(_edge_counts(shapes)) / 5)
    shades = np.array([_faded(theme.muted, alpha) for alpha in range(256)], np.uint32)
    pixels = shades[(share * 255).astype(np.uint8)]
    _plot_nodes(pixels, shapes, marks, theme)
    image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32).copy()
    qp.drawImage(QRectF(shapes.rect.left(), shapes.rect.top(), width, height), image)
    if marks.strokes is not None:
        for stroke, ink in ((Stroke.SELECTED, theme.accent), (Stroke.SOLUTION, theme.solution)):
            edges = shapes.edges[marks.strokes[shapes.edges] == stroke]
            edges = edges[:: len(edges) // MOST_LINES + 1]
            ends = [shapes.centres[end[edges]] for end in (shapes.diagram.sources, shapes.diagram.targets)]
            qp.setPen(QPen(ink, 2.5))
            qp.drawLines([QLineF(*line) for line in np.hstack(ends).tolist()])


def _plot_nodes(pixels: Array, shapes: Shapes, marks: Marks, theme: Theme) -> None:
    """Each node is a square of a few pixels, in the colour of its status."""
    status = np.zeros(len(shapes.nodes), np.uint8) if marks.status is None else marks.status[shapes.nodes]
    dot = 3 if len(shapes.nodes) * 40 < len(pixels) else 1
    for kind in (Status.UNBORN, Status.DISCARDED, Status.CLOSED, Status.REPLACED, Status.OPEN, Status.GOAL):
        colour = _faded(theme.muted, 110) if kind == Status.UNBORN else status_colour(theme, kind).rgba()
        centres = shapes.centres[shapes.nodes[status == kind]]
        side = dot if kind == Status.UNBORN else max(2, dot)
        for offset in np.ndindex(side, side):
            pixels[_pixels(shapes, *(centres + offset - side // 2).T)] = colour


def _faded(colour: QColor, alpha: int) -> int:
    return colour.rgb() & 0xFFFFFF | alpha << 24


def _size(shapes: Shapes) -> tuple[int, int]:
    return max(1, int(shapes.rect.width())), max(1, int(shapes.rect.height()))


def _pixels(shapes: Shapes, x: Array, y: Array) -> Array:
    """The numbers of the pixels that points fall on, without those outside."""
    width, height = _size(shapes)
    x, y = x - shapes.rect.left(), y - shapes.rect.top()
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    return y[inside].astype(np.int32) * width + x[inside].astype(np.int32)


@lru_cache(maxsize=2)
def _edge_counts(shapes: Shapes) -> Array:
    width, height = _size(shapes)
    a, b = (shapes.centres[end[shapes.edges]] for end in (shapes.diagram.sources, shapes.diagram.targets))
    steps = int(min(np.abs(b - a).max(initial=0) + 1, 2 * width, SAMPLES / max(1, len(a)) + 1))
    # Each edge starts its samples at another offset, or long ones would show as a lattice.
    t = ((np.arange(steps) + np.arange(len(a))[:, None] * 0.618 % 1) / steps).astype(np.float32)
    x, y = (a[:, [i]].astype(np.float32) + (b - a)[:, [i]].astype(np.float32) * t for i in (0, 1))
    weight = float(np.abs(b - a).sum()) / max(1, t.size)
    return np.bincount(_pixels(shapes, x, y), minlength=width * height) * min(1.5, weight)
