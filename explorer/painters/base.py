"""What every state painter offers, and the drawing that they share."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPaintEngine, QPainter, QPen

from explorer.widgets.theme import Theme, blend

if TYPE_CHECKING:
    from search.problem import Term

SMALLEST_TEXT = 5  # pixels; below this a label is a smudge
LARGEST_SPRITE = 96  # pixels; larger pieces are few, so they are drawn afresh


class StatePainter(ABC):
    """Draws the states of one problem into any rectangle of any paint device, on any thread.

    Every method leaves the QPainter as it found it.
    """

    move_seconds = 0.6  # how long a move takes in playback at normal speed

    def __init__(self, problem: Any) -> None:
        self.problem = problem

    @abstractmethod
    def size(self) -> QSizeF:
        """The natural size of a small picture, the same for all states."""

    @abstractmethod
    def paint(self, qp: QPainter, rect: QRectF, state: Any, theme: Theme) -> None:
        """Draw the small picture."""

    def scene_aspect(self) -> float:
        """The width over height that suits the large picture."""
        return 1.6

    def paint_scene(
        self, qp: QPainter, rect: QRectF, state: Any, theme: Theme, child: Any = None, t: float = 0.0
    ) -> None:
        """Draw the large picture, a fraction `t` of the way through the move to `child`."""
        self.paint(qp, rect, state if child is None or t < 0.5 else child, theme)

    def paint_path(self, qp: QPainter, rect: QRectF, states: Sequence[Any], position: float, theme: Theme) -> None:
        """Draw the large picture after `position` moves along `states`, which may end in mid-move."""
        index, t = int(position), position % 1
        self.paint_scene(qp, rect, states[index], theme, states[index + 1] if t else None, t)

    def paint_problem(self, qp: QPainter, rect: QRectF, theme: Theme) -> None:
        """Draw the problem as a worksheet sets it: the start, and an arrow to the goal if there is a goal state."""
        start, goal = self.problem.starts[0], getattr(self.problem, "goal", None)
        if goal is None:
            self.paint_scene(qp, rect, start, theme)
            return
        gap = rect.height() * 0.6
        width = min((rect.width() - gap) / 2, rect.height() * self.size().width() / self.size().height())
        arrow = QRectF(rect.center().x() - gap / 2, rect.top(), gap, rect.height())
        self.paint(qp, QRectF(arrow.left() - width, rect.top(), width, rect.height()), start, theme)
        self.paint(qp, QRectF(arrow.right(), rect.top(), width, rect.height()), goal, theme)
        qp.save()
        draw_label(qp, arrow, "→", theme.muted, gap * 0.45)
        qp.restore()

    def paint_terms(self, qp: QPainter, rect: QRectF, state: Any, theme: Theme, terms: Sequence[Term]) -> None:
        """Draw the state with the parts of h on it."""
        self.paint(qp, rect, state, theme)


def lerp(a: float, b: float, t: float) -> float:
    return a * (1 - t) + b * t


def ease(t: float) -> float:
    """Start and stop gently. Values outside 0..1 are clamped."""
    t = min(1.0, max(0.0, t))
    return t * t * (3 - 2 * t)


def between(a: QRectF, b: QRectF, t: float) -> QRectF:
    return QRectF(a.topLeft() + (b.topLeft() - a.topLeft()) * t, a.size() + (b.size() - a.size()) * t)


def inset(rect: QRectF, margin: float) -> QRectF:
    return rect.adjusted(margin, margin, -margin, -margin)


def is_monochrome(theme: Theme) -> bool:
    return theme.accent.saturation() == 0


def values_by_piece(terms: Sequence[Term]) -> dict[Any, list[float]]:
    """What each piece adds to h, term by term."""
    values: dict[Any, list[float]] = {}
    for term in terms:
        if term.value:
            values.setdefault(term.piece, []).append(term.value)
    return values


def label_font(pixels: float) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, round(pixels)))
    font.setWeight(QFont.Weight.DemiBold)
    return font


def draw_label(qp: QPainter, rect: QRectF, text: str, colour: QColor, pixels: float) -> None:
    """Centre `text` on its capitals. One that is too wide shrinks, then loses its end."""
    font = label_font(pixels)
    width = QFontMetricsF(font).horizontalAdvance(text)
    if width > rect.width():
        font = label_font(max(min(pixels, 8), int(pixels * rect.width() / width)))
    metrics = QFontMetricsF(font)
    if len(text) > 2 and metrics.horizontalAdvance(text) > rect.width() + 1:
        short = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
        text = short if len(short) > 1 else text[:2]
    qp.setFont(font)
    qp.setPen(colour)
    qp.drawText(rect.center() + QPointF(-metrics.horizontalAdvance(text) / 2, metrics.capHeight() / 2), text)


def draw_arrowhead(qp: QPainter, tip: QPointF, origin: QPointF, size: float, colour: QColor) -> None:
    """Pointing from `origin` to `tip`. Changes the pen and brush."""
    way = tip - origin
    way *= size / (math.hypot(way.x(), way.y()) or 1)
    aside = QPointF(-way.y(), way.x()) * 0.42
    qp.setPen(Qt.PenStyle.NoPen)
    qp.setBrush(colour)
    qp.drawPolygon([tip, tip - way + aside, tip - way - aside])


def draw_piece(qp: QPainter, rect: QRectF, label: str, fill: QColor, ink: QColor) -> None:
    """A tile or a block. Changes the pen, brush and font."""
    side = min(rect.width(), rect.height())
    radius, line = side * 0.14, max(0.5, side / 48)
    qp.setPen(QPen(blend(fill, ink, 0.3 if fill.saturation() else 0.7), line))
    qp.setBrush(fill)
    qp.drawRoundedRect(inset(rect, line / 2), radius, radius)
    # A small piece gives nearly all its face to the label.
    pixels = max(side * 0.5, min(side * 0.86, 12))
    if pixels * max(1.0, qp.transform().m11()) >= SMALLEST_TEXT:
        draw_label(qp, inset(rect, side * 0.1), label, ink, pixels)


def draw_badge(qp: QPainter, centre: QPointF, text: str, height: float, theme: Theme) -> None:
    """A pill that holds a piece's share of h. Changes the pen, brush and font."""
    width = max(height, QFontMetricsF(label_font(height * 0.72)).horizontalAdvance(text) + height * 0.5)
    pill = QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
    qp.setPen(QPen(theme.surface, 1))
    qp.setBrush(theme.bad)
    qp.drawRoundedRect(pill, height / 2, height / 2)
    draw_label(qp, pill, text, theme.surface, height * 0.72)


@lru_cache(maxsize=2048)
def _sprite(label: str, width: int, height: int, fill: int, ink: int, scale: float, ratio: float) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    qp = QPainter(image)
    qp.setRenderHint(QPainter.RenderHint.Antialiasing)
    qp.scale(ratio, ratio)  # on a dense screen a label keeps its share of the piece
    draw_piece(qp, QRectF(0, 0, width / ratio, height / ratio), label, QColor.fromRgba(fill), QColor.fromRgba(ink))
    qp.end()
    image.setDevicePixelRatio(scale)
    return image


class Stamp:
    """Draws many equal pieces in a lattice of cells.

    On a screen each piece is a cached image placed on whole pixels, which is sharp and several times
    quicker than an outline and text. SVG and PDF get the outline and the text.
    """

    def __init__(self, qp: QPainter, width: float, height: float) -> None:
        self._qp = qp
        self._device = qp.deviceTransform()
        self._scale = scale = self._device.m11()
        self._cached = (
            qp.paintEngine().type() == QPaintEngine.Type.Raster
            and not self._device.isRotating()
            and min(width, height) * scale >= 2
            and max(width, height) * scale <= LARGEST_SPRITE
        )
        self.gap = min(width, height) / 16
        if self._cached:
            across, down = int(width * scale + 0.01), int(height * scale + 0.01)
            gap = max(1, round(self.gap * scale))
            self._pixels = (across - gap, down - gap)
            width, height, self.gap = across / scale, down / scale, gap / scale
        self.width, self.height = width, height  # of a cell: a piece and one gap

    def snap(self, x: float, y: float) -> tuple[float, float]:
        """The nearest corner of a device pixel."""
        if not self._cached:
            return x, y
        scale, dx, dy = self._scale, self._device.dx(), self._device.dy()
        return (round(x * scale + dx) - dx) / scale, (round(y * scale + dy) - dy) / scale

    def draw(self, x: float, y: float, label: str, fill: int, ink: int) -> None:
        """Draw a piece with its top left corner at (x, y). Colours are RGBA numbers."""
        if self._cached:
            ratio = self._qp.device().devicePixelRatioF()
            self._qp.drawImage(QPointF(x, y), _sprite(label, *self._pixels, fill, ink, self._scale, ratio))
            return
        self._qp.save()
        self._qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        face = QRectF(x, y, self.width - self.gap, self.height - self.gap)
        draw_piece(self._qp, face, label, QColor.fromRgba(fill), QColor.fromRgba(ink))
        self._qp.restore()
