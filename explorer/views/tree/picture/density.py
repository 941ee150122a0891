"""A tree from afar, as an image: a dot for a node alone in its pixel, a shaded bar where several share one."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage

from explorer.painters.status import status_colour
from explorer.views.tree.picture import density_kernels as kernels
from explorer.views.tree.picture.drawing import edge_colour
from explorer.widgets.theme import Theme, blend
from search.history.trace import Status

if TYPE_CHECKING:
    from explorer.views.tree.layout.places import Layout
    from explorer.views.tree.picture.camera import Projection
    from explorer.views.tree.picture.scene import Scene

RIM = 16  # pixels drawn outside the image, for the dots and edges that reach in
_SUBPIXELS = 4


def render(scene: Scene, theme: Theme, projection: Projection, size: QSize, ratio: float) -> QImage:
    """Every born node in view lights a pixel. The image has `ratio` pixels to one of the projection's."""
    width, height = round(size.width() * ratio) + 2 * RIM, round(size.height() * ratio) + 2 * RIM
    cells = _gather(scene.layout, scene.born, projection, size, ratio)
    across, down, pen = projection.across * ratio, projection.down * ratio, max(1, round(ratio))
    counts, samples = cells[:, kernels.COUNT], cells[:, kernels.SAMPLE :]
    statuses = scene.statuses(samples.ravel()).reshape(samples.shape)
    palette = np.array([_channels(status_colour(theme, status)) for status in Status], np.float32)
    sampled = scene.band_colours(samples) if scene.bands else palette[statuses]
    colours = sampled.sum(axis=1) / kernels.SAMPLES

    pixels = np.zeros((height, width), np.uint32)
    alone = (counts == 1) & (down >= 3)
    if down >= 3:
        single, crowded = (blend(theme.surface, edge_colour(theme), share).rgb() for share in (0.8, 0.25))
        kernels.paint_edges(pixels, cells, single, crowded, round(down), pen)
    crowd = np.log(counts[~alone, None], dtype=np.float32)
    share = 1 - 0.45 * (crowd.max(initial=0) - crowd) / max(crowd.max(initial=0), 2)
    shaded = colours[~alone] * share + np.array(_channels(theme.surface), np.float32) * (1 - share)
    # A chain far deeper than the view is high would be a hairline.
    bar = (max(pen, round(min(down * 0.6, 28 * ratio))), 1) if down >= 3 else (max(pen, round(down)), 2 * pen)
    kernels.paint_bars(pixels, cells[~alone], _packed(shaded), *bar)
    radius = min(max(0.4 * min(across, down), min(2 * ratio, 0.3 * down)), 7 * ratio)
    masks = _masks(round(radius * 4) / 4)
    kernels.paint_dots(pixels, cells[alone], _packed(colours[alone]), statuses[alone, 0].copy(), masks)

    image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image = image.copy(RIM, RIM, width - 2 * RIM, height - 2 * RIM)
    image.setDevicePixelRatio(ratio)
    return image


def is_compiled() -> bool:
    """Until then, an image takes about a millisecond for each node."""
    return kernels.paint_dots.is_compiled and kernels.paint_edges.is_compiled


def _gather(layout: Layout, born: int, projection: Projection, size: QSize, ratio: float) -> np.ndarray:
    width, down = round(size.width() * ratio) + 2 * RIM, projection.down * ratio
    levels = projection.levels_in(QRectF(0, 0, size.width(), size.height()), layout)
    starts = layout.starts[max(0, levels.start - 1) : levels.stop + 1]
    if not levels.start:
        starts = np.append(np.int32(0), starts)
    top = projection.top * ratio + RIM + (levels.start - 1) * down
    frame = (projection.across * ratio / layout.unit, projection.left * ratio + RIM, down, top)
    most = min(layout.size, width * min(len(levels), int(len(levels) * down) + 2))
    cells = np.zeros((most + 1, kernels.SAMPLE + kernels.SAMPLES), np.int32)
    cell_at = np.full(width, -1, np.int32)
    return cells[: kernels.gather(layout.order, layout.first, layout.x, starts, born, frame, cell_at, cells)]


def _channels(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()


def _packed(colours: np.ndarray) -> np.ndarray:
    red, green, blue = colours.round().astype(np.uint32).T
    return np.uint32(0xFF000000) | red << 16 | green << 8 | blue


@lru_cache(maxsize=64)
def _masks(radius: float) -> np.ndarray:
    """For each status, what its dot covers and inks, in 256ths: OPEN is a ring and a node let go a cross."""
    side = 2 * int(radius + 0.5) + 1
    across = np.abs((np.arange(side * _SUBPIXELS) + 0.5) / _SUBPIXELS - side / 2)
    distance, stroke = np.hypot(across, across[:, None]), max(1.2, radius / 2.6)
    disc = distance <= radius
    ring = disc & (distance >= radius - stroke) if radius >= 2.5 else disc
    cross = disc & (np.abs(across - across[:, None]) <= stroke * 0.7)
    inks = {Status.UNBORN: ring, Status.OPEN: ring, Status.REPLACED: cross, Status.DISCARDED: cross}
    fine = np.array([(disc, inks.get(status, disc)) for status in Status])
    return (fine.reshape(len(Status), 2, side, _SUBPIXELS, side, _SUBPIXELS).mean(axis=(3, 5)) * 256).astype(np.int32)
