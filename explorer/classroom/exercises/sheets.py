"""Text, tables and pictures as strips of a known height, and their flow down the columns of A4 pages."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt, QUuid
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from explorer.exports.buffers import contents, open_buffer
from explorer.exports.paper import a4_writer, paper_font

GUTTER, PADDING, FOOT = 20, 5, 20  # pixels
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter
_RULE = QPen(QColor("#888"), 0.5)
_STAMP = re.compile(rb"/(?:Creation|Mod)Date \(D:[^)]*\)")


class Strip(NamedTuple):
    """Never split between pages. `draw` gets the top left corner."""

    height: float
    draw: Callable[[QPointF], None] = lambda _: None


def _height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def stacked(strips: Sequence[Strip]) -> Strip:
    def draw(at: QPointF) -> None:
        for strip in strips:
            strip.draw(at)
            at = at + QPointF(0, strip.height)

    return Strip(_height_of(strips), draw)


def beside(strips: Sequence[Strip], pitch: float) -> Strip:
    def draw(at: QPointF) -> None:
        for place, strip in enumerate(strips):
            strip.draw(at + QPointF(place * pitch, 0))

    return Strip(max(strip.height for strip in strips), draw)


class Sheets:
    """A PDF, painted directly: Qt's rich text prints a picture only as pixels, and breaks a page anywhere."""

    def __init__(self, title: str, numbered: bool) -> None:
        self._buffer = open_buffer()
        self._writer = a4_writer(self._buffer, title, QMarginsF(14, 14, 14, 10))
        # With no date and no random id, the same set gives the same bytes.
        self._writer.setDocumentId(QUuid.createUuidV5(QUuid(), title.encode()))
        self._writer.setDocumentXmpMetadata(b'<x:xmpmeta xmlns:x="adobe:ns:meta/"/>')
        self.qp = QPainter()
        self.width, self.height = self._writer.width(), self._writer.height() - FOOT
        self.half = (self.width - GUTTER) / 2
        self._numbered, self._page, self._columns, self._column, self._top = numbered, 1, 1, 0, 0.0
        self._font = cache(paper_font)

    def print(self, fill: Callable[["Sheets"], None]) -> bytes:
        with QPainter(self._writer) as self.qp:
            fill(self)
            self._print_number()
        return _STAMP.sub(lambda stamp: b" " * len(stamp[0]), contents(self._buffer))

    @property
    def room(self) -> float:
        return self.height - self._top

    def turn(self, columns: int = 1) -> None:
        self._print_number()
        self._writer.newPage()
        self._page, self._columns, self._column, self._top = self._page + 1, columns, 0, 0

    def put(self, strips: Sequence[Strip], continued: Sequence[Strip] = ()) -> None:
        """Together, if one column can hold them. If not, each further column begins with `continued`."""
        if self.room < _height_of(strips) <= self.height:
            self._next_column()
        self.flow(strips, continued)

    def flow(self, strips: Iterable[Strip], continued: Sequence[Strip] = ()) -> None:
        for strip in strips:
            if self._top and strip.height > self.room:
                self._next_column()
                self.flow(continued)
            strip.draw(QPointF(self._column * (self.half + GUTTER), self._top))
            self._top += strip.height

    def text(self, text: str, pixels: int, width: float, bold: bool = False) -> Strip:
        self.qp.setFont(self._font(pixels, bold))
        height = self.qp.boundingRect(QRectF(0, 0, width, 0), _WRAPPED, text).height() + 2
        return Strip(height, lambda at: self._write(QRectF(at.x(), at.y(), width, height), text, pixels, bold))

    def blank(self, label: str, pixels: int, width: float) -> Strip:
        """A label, and a line to write on."""
        words, indent = self.text(label, pixels, width), self._advance(label, pixels) + PADDING
        return stacked([Strip(10), words, beside([Strip(0), self.rule(width - indent)], indent), Strip(6)])

    def rule(self, width: float) -> Strip:
        return Strip(0, lambda at: self._draw_lines([QLineF(at, at + QPointF(width, 0))]))

    def column_widths(self, rows: Sequence[Sequence[str]], pixels: int, most: float) -> list[float]:
        """As wide as the text. If that is too much in all, the widest column wraps."""
        widths = [
            max(self._advance(head, pixels, bold=True), *(self._advance(cell, pixels) for cell in set(cells)))
            + 2 * PADDING
            + 1
            for head, *cells in zip(*rows, strict=True)
        ]
        widths[widths.index(max(widths))] -= max(0, sum(widths) - most)
        return widths

    def row(self, cells: Sequence[str], widths: Sequence[float], pixels: int, bold: bool, least: float = 0) -> Strip:
        edges = [sum(widths[:count]) for count in range(len(widths) + 1)]
        widest = widths.index(max(widths))
        height = max(least, self.text(cells[widest] or " ", pixels, widths[widest] - 2 * PADDING, bold).height)
        return Strip(height, partial(self._draw_row, cells, edges, height, pixels, bold))

    def _draw_row(
        self, cells: Sequence[str], edges: Sequence[float], height: float, pixels: int, bold: bool, at: QPointF
    ) -> None:
        x, y = at.x(), at.y()
        uprights = [QLineF(x + edge, y, x + edge, y + height) for edge in edges]
        self._draw_lines(uprights + [QLineF(x, level, x + edges[-1], level) for level in (y, y + height)])
        for cell, left, right in zip(cells, edges, edges[1:], strict=False):
            if cell:
                self._write(QRectF(x + left + PADDING, y, right - left - 2 * PADDING, height), cell, pixels, bold)

    def _advance(self, text: str, pixels: int, bold: bool = False) -> float:
        return QFontMetricsF(self._font(pixels, bold), self._writer).horizontalAdvance(text)

    def _draw_lines(self, lines: list[QLineF]) -> None:
        self.qp.setPen(_RULE)
        self.qp.drawLines(lines)

    def _write(self, rect: QRectF, text: str, pixels: int, bold: bool = False, flags: int = _WRAPPED) -> None:
        self.qp.setFont(self._font(pixels, bold))
        self.qp.setPen(Qt.GlobalColor.black)
        self.qp.drawText(rect, flags | Qt.TextFlag.TextDontClip, text)

    def _next_column(self) -> None:
        if self._column + 1 < self._columns:
            self._column, self._top = self._column + 1, 0
        else:
            self.turn(self._columns)

    def _print_number(self) -> None:
        if self._numbered:
            foot = QRectF(0, self.height, self.width, FOOT)
            self._write(foot, str(self._page), 11, flags=Qt.AlignmentFlag.AlignCenter)
