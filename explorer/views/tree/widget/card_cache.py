"""Images of cards, kept between frames so that no frame waits for all of them to be drawn."""

from __future__ import annotations

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from explorer.painters.status import status_colour
from explorer.views.tree.picture.drawing import Drawing, Spot

DRAWING_SECONDS = 0.005  # a frame's allowance for cards that are not in the cache
CACHE_BYTES = 48 << 20


class Sprite(NamedTuple):
    image: QImage
    corner: QPointF  # of the image, from the card's centre
    zoom: float
    look: tuple[object, ...]


class CardCache:
    """Card images by node. When a frame's time is up, an outdated image or a blank stands in until the next frame."""

    def __init__(self) -> None:
        self.behind = False
        self._sprites: OrderedDict[int, Sprite] = OrderedDict()
        self._bytes = 0
        self._seconds = 0.0

    def clear(self) -> None:
        self._sprites.clear()
        self._bytes = 0

    def stamper(self, drawing: Drawing, ratio: float, fresh: set[int], fade: float) -> Callable[[QPainter, Spot], None]:
        """What draws the cards of one frame. The `fresh` nodes are fading in."""
        self.behind, self._seconds = False, 0.0
        scene, zoom = drawing.scene, drawing.projection.zoom
        figure, common = scene.figure, (drawing.theme, drawing.style, drawing.lettering, ratio)
        bold = {node for route in scene.solution for node in drawing.part_in_view(route).tolist()}

        def stamp(qp: QPainter, spot: Spot) -> None:
            node, _, x, y, status = spot
            row = figure.row_of(node)
            key = row if row >= 0 else -id(figure.ghosts[node])
            facts = row >= 0 and (scene.order_of(row), scene.value_and_limit(row))
            look = (status, node in bold, facts, figure.hidden.get(node), common)
            sprite = self._sprite(key, look, drawing, spot, ratio)
            if fade < 1:
                qp.setOpacity(fade if node in fresh else 1)
            if sprite is None:
                frame = QTransform(zoom, 0, 0, zoom, x, y).mapRect(drawing.style.frame)
                qp.fillRect(frame, drawing.theme.tint(status_colour(drawing.theme, status)))
            elif sprite.zoom == zoom:
                qp.drawImage(QPointF(round(x * ratio) / ratio, round(y * ratio) / ratio) + sprite.corner, sprite.image)
            else:
                scale = zoom / sprite.zoom
                size = sprite.image.deviceIndependentSize() * scale
                qp.drawImage(QRectF(QPointF(x, y) + sprite.corner * scale, size), sprite.image)
            if fade < 1:
                qp.setOpacity(1)

        return stamp

    def _sprite(self, key: int, look: tuple[object, ...], drawing: Drawing, spot: Spot, ratio: float) -> Sprite | None:
        sprite = self._sprites.get(key)
        if sprite is not None:
            self._sprites.move_to_end(key)
            if sprite.look == look and sprite.zoom == drawing.projection.zoom:
                return sprite
        # A card that would say something wrong, or nothing, goes before one that is merely blurred.
        if self._seconds > DRAWING_SECONDS * (0.5 if sprite is not None and sprite.look == look else 1):
            self.behind = True
            return sprite
        began = time.perf_counter()
        self._bytes -= sprite.image.sizeInBytes() if sprite is not None else 0
        sprite = self._sprites[key] = _draw_sprite(drawing, spot, ratio, look)
        self._bytes += sprite.image.sizeInBytes()
        while self._bytes > CACHE_BYTES * ratio**2:
            self._bytes -= self._sprites.popitem(last=False)[1].image.sizeInBytes()
        self._seconds += time.perf_counter() - began
        return sprite


def _draw_sprite(drawing: Drawing, spot: Spot, ratio: float, look: tuple[object, ...]) -> Sprite:
    scene, zoom = drawing.scene, drawing.projection.zoom
    bounds = QTransform.fromScale(zoom * ratio, zoom * ratio).mapRect(drawing.style.bounds).toAlignedRect()
    corner = QPointF(bounds.topLeft()) / ratio
    image = QImage(bounds.size(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    card = scene.card(spot.node, spot.status, scene.on_solution(spot.node, spot.level))
    with QPainter(image) as qp:
        qp.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        qp.translate(-corner)
        qp.scale(zoom, zoom)
        drawing.style.draw(qp, card, drawing.theme, drawing.lettering)
    return Sprite(image, corner, zoom, look)
