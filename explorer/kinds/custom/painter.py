"""A state as its text: one line in the window's type, or several in a type of fixed width."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QPainter

from explorer.painters.base import SMALLEST_TEXT, StatePainter, draw_label, label_font
from explorer.widgets.theme import Theme

PIXELS, LARGEST_PIXELS = 13, 30
NARROWEST, WIDEST = 56, 190
MOST_LINES = 12
MARGIN = 6


def _fixed_font(pixels: float) -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPixelSize(max(1, int(pixels)))
    return font


def _extent(lines: list[str]) -> QSizeF:
    font = label_font(PIXELS) if len(lines) == 1 else _fixed_font(PIXELS)
    return QFontMetricsF(font).size(0, "\n".join(lines)) + QSizeF(MARGIN, MARGIN)


class TextPainter(StatePainter):
    @cached_property
    def is_lettering(self) -> bool:  # type: ignore[override]
        return len(self._lines(self.problem.starts[0])) == 1

    @cached_property
    def move_names(self) -> list[str]:  # type: ignore[override]
        return [move.piece for move in self.problem.glimpse if move.piece]

    @cached_property
    def _size(self) -> QSizeF:
        size = QSizeF(NARROWEST, 22)
        for state in (*self.problem.starts, *(move.target for move in self.problem.glimpse)):
            with suppress(Exception):  # It is reported when that state is drawn.
                size = size.expandedTo(_extent(self._lines(state)))
        return QSizeF(min(size.width(), WIDEST), size.height())

    def size(self) -> QSizeF:
        return QSizeF(self._size)

    def scene_aspect(self) -> float:
        return max(1.6, self._size.width() / self._size.height() / 2)

    def paint(self, qp: QPainter, rect: QRectF, state: Any, theme: Theme) -> None:
        lines = self._lines(state)
        qp.save()
        if len(lines) == 1:
            pixels = min(LARGEST_PIXELS, rect.height() * 0.75, max(11, rect.height() * PIXELS / self._size.height()))
            if pixels >= SMALLEST_TEXT:
                draw_label(qp, QRectF(rect), lines[0], theme.text, pixels)
        else:
            self._paint_block(qp, QRectF(rect), lines, theme)
        qp.restore()

    def _paint_block(self, qp: QPainter, rect: QRectF, lines: list[str], theme: Theme) -> None:
        extent = _extent(lines).expandedTo(self._size)
        scale = min(LARGEST_PIXELS / PIXELS, rect.width() / extent.width(), rect.height() / extent.height())
        block = QRectF(QPointF(), _extent(lines) - QSizeF(MARGIN, MARGIN))
        qp.translate(rect.center())
        qp.scale(scale, scale)
        qp.setFont(_fixed_font(PIXELS))
        qp.setPen(theme.text)
        qp.drawText(block.translated(-block.center()), Qt.TextFlag.TextDontClip, "\n".join(lines))

    def _lines(self, state: Any) -> list[str]:
        lines: list[str] = self.problem.lines(state)
        return lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], "…"]
