"""The pieces of a puzzle: drawing one, stamping many, and showing what each adds to h."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPaintEngine, QPainter, QPen

from explorer.painters.base import SMALLEST_TEXT, StatePainter, draw_label, inset, label_font
from explorer.widgets.theme import Theme, blend
from explorer.wording.names import number

if TYPE_CHECKING:
    from search.problems.problem import Term

LARGEST_SPRITE = 96  # pixels; larger pieces are few, so they are drawn afresh


def shares_of_h(terms: Sequence[Term]) -> dict[Any, float]:
    """What each piece adds to h, for those that add anything."""
    shares: dict[Any, float] = {}
    for term in terms:
        if term.value:
            shares[term.piece] = shares.get(term.piece, 0) + term.value
    return shares


def draw_piece(qp: QPainter, rect: QRectF, label: str, fill: QColor, ink: QColor) -> None:
    """A tile or a block. Changes the pen, brush and font."""
    side = min(rect.width(), rect.height())
    radius, line = side * 0.14, max(0.5, side / 48)
    qp.setPen(QPen(blend(fill, ink, 0.3 if fill.saturation() else 0.7), line))
    qp.setBrush(fill)
    qp.drawRoundedRect(inset(rect, line / 2), radius, radius)
    # A small piece gives nearly all its face to the label.
    pixels = max(side * 0.5, min(side * 0.86, max(12, min(rect.width() * 0.68, 20))))
    if pixels * max(1.0, qp.transform().m11()) >= SMALLEST_TEXT:
        draw_label(qp, inset(rect, side * 0.04), label, ink, pixels)


def draw_badge(qp: QPainter, centre: QPointF, share: float, height: float, theme: Theme) -> None:
    """A pill that holds a piece's share of h. Changes the pen, brush and font."""
    text = number(round(share, 2))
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


class PuzzlePainter(StatePainter):
    def paint_goal(self, qp: QPainter, rect: QRectF, theme: Theme) -> None:
        self.paint_terms(qp, rect, self.problem.goal, theme, ())

    def paint_problem(self, qp: QPainter, rect: QRectF, theme: Theme) -> None:
        """The start, and an arrow to the goal."""
        start, goal = self.problem.start, self.problem.goal
        gap = rect.height() * 0.6
        width = min((rect.width() - gap) / 2, rect.height() * self.size().width() / self.size().height())
        arrow = QRectF(rect.center().x() - gap / 2, rect.top(), gap, rect.height())
        self.paint(qp, QRectF(arrow.left() - width, rect.top(), width, rect.height()), start, theme)
        self.paint(qp, QRectF(arrow.right(), rect.top(), width, rect.height()), goal, theme)
        qp.save()
        draw_label(qp, arrow, "→", theme.muted, gap * 0.45)
        qp.restore()
