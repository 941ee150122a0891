"""One node of a list, as a row or as a small cell: its state, number and values, and what the step did to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QPainter, QPen

from explorer.painters.base import draw_label, inset
from explorer.painters.status import status_colour
from explorer.views.thumbnails import USUAL_LINE, small_picture
from explorer.widgets import theme
from explorer.wording.steps import brief_number, mark_name, value_heading, value_text
from search.history.trace import Status

if TYPE_CHECKING:
    from explorer.painters.base import StatePainter
    from explorer.views.lists.content import Listing

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
PAD = 5
SQUEEZE, STRETCH = 0.92, 1.1  # of a packed picture, so that a row is filled
SIGNS = {"taken": "▶", "goal": "✓", "meets": "✓", "cut": "⊥"}  # for a cell too narrow for the word
MARK_STATUS = {
    "new": Status.OPEN,
    "replaces": Status.REPLACED,
    "reopened": Status.REPLACED,
    "taken": Status.CURRENT,
    "goal": Status.GOAL,
    "meets": Status.GOAL,
    "cut": Status.CURRENT,
}


class RowStyle:
    """Where the parts of a row go. `digits` has the length of each value, and of the node's number under "#".

    A narrow list gives up g and h before f, and puts the mark on a line of its own.
    """

    columns = 1

    def __init__(self, painter: StatePainter, font: QFont, width: int, digits: dict[str, int]) -> None:
        self._painter, self._font, self._lettering = painter, font, painter.is_lettering
        metrics = QFontMetrics(bold(font))
        self._line, digit = metrics.height(), metrics.horizontalAdvance("0")
        widths = {
            name: max(count * digit, metrics.horizontalAdvance(value_heading(name))) + 2 * PAD
            for name, count in digits.items()
        }
        number = widths.pop("#")
        self._picture = small_picture(painter, self._line, 0.44 * width)
        indent = PAD + self._picture.width() + max(PAD, 0.4 * self._line * self._lettering)
        while len(widths) > 1 and indent + number + sum(widths.values()) > width:
            del widths[next(iter(widths))]
        left = width - PAD - sum(widths.values())
        self._words = QRectF(indent, 0, left - indent + PAD, self._line)
        self._values: dict[str, QRectF] = {}
        for name, each in widths.items():
            self._values[name], left = QRectF(left, 0, each, self._line), left + each
        old = int("8" * (digits["#"] - 1))
        mark = max(QFontMetrics(font).horizontalAdvance(mark_name(name, old)) for name in MARK_STATUS)
        tall = self._picture.height() >= 2 * self._line
        self._narrow = mark > self._words.width()
        self._two_lines = tall or self._narrow
        self.height = int(max(self._picture.height(), self._line * (1 + self._two_lines))) + 6

    def draw_headings(self, qp: QPainter, room: QRectF) -> None:
        """The names of those values whose columns end within `room`."""
        qp.setFont(self._font)
        qp.setPen(theme.current().muted)
        for name, box in self._values.items():
            if room.left() <= box.right() - qp.fontMetrics().horizontalAdvance(value_heading(name)):
                qp.drawText(QRectF(box.left(), room.top(), box.width(), room.height()), RIGHT, value_heading(name))

    def draw(self, qp: QPainter, rect: QRectF, listing: Listing, row: int, selected: bool) -> None:
        trace, mark, colours = listing.trace, listing.mark(row), theme.current()
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        qp.fillRect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), colours.background)
        _draw_back(qp, rect, listing, row, selected)
        # From here on, y = 0 is the top of a line of text in the middle of the row.
        qp.translate(rect.left(), rect.center().y() - self._line / 2)
        rise = self._line / 2 if mark and self._two_lines else 0
        picture = QRectF(PAD, (self._line - self._picture.height()) / 2, *self._picture.toTuple())
        if self._lettering:
            text, pixels = trace.problem.text(trace.state(row)), QFontInfo(self._font).pixelSize()
            draw_label(qp, picture.translated(0, -rise), text, colours.text, pixels, align=0)
        else:
            self._painter.paint(qp, picture, trace.state(row), colours)
        self._draw_words(qp, f"#{row + 1}", mark_name(mark, trace.replaces(row)) if mark else "", rect.width())
        qp.setPen(colours.text)
        for name, box in self._values.items():
            qp.setFont(bold(self._font) if name in ("f", "F") else self._font)
            qp.drawText(
                box.translated(0, -rise * self._narrow), RIGHT, value_text(trace, name, row, brief_number, listing.step)
            )
        qp.restore()

    def _draw_words(self, qp: QPainter, number: str, mark: str, row_width: float) -> None:
        """In a tall row the mark is under the number. In a low one it follows the number, or else displaces it."""
        colours, width_of = theme.current(), QFontMetrics(self._font).horizontalAdvance
        first, second = QRectF(self._words), self._words.adjusted(width_of(number) + PAD, 0, 0, 0)
        if mark and self._two_lines:
            first, second = (self._words.translated(0, side * self._line / 2) for side in (-1, 1))
            if self._narrow:  # It runs under the values.
                second.setLeft(PAD if self._lettering else second.left())
                second.setRight(row_width - 2)
        elif mark and width_of(mark) > second.width():
            first, second = QRectF(), self._words
        if width_of(number) <= first.width():  # Part of a number says nothing.
            draw_elided(qp, first, number, self._font, colours.muted)
        draw_elided(qp, second, mark, self._font, colours.text)


class CellStyle:
    """Several small pictures to a row. Beside each are its number, the value that orders OPEN, and its mark."""

    def __init__(self, painter: StatePainter, font: QFont, width: int, digits: dict[str, int]) -> None:
        self._painter, self._font, self._small = painter, font, QFont(font)
        self._small.setPixelSize(round(0.85 * QFontInfo(font).pixelSize()))
        metrics = QFontMetrics(bold(font))
        self._line = metrics.height()
        self._value = _ordering_value(digits)
        value = "" if self._value is None else f"{self._value} {'0' * digits[self._value]}"
        new = QFontMetrics(self._small).horizontalAdvance(mark_name("new", None))
        words = max(QFontMetrics(font).horizontalAdvance("#" + "0" * (digits["#"] - 1)), new)
        beside = max(words, metrics.horizontalAdvance(value)) + 2 * PAD
        natural = painter.size() * (self._line / USUAL_LINE)
        self.columns = max(1, int(width // (SQUEEZE * natural.width() + beside)))
        self._picture = natural * min(STRETCH, (width // self.columns - beside) / natural.width())
        self.height = int(max(self._picture.height(), 3 * self._line - 6)) + 8

    def draw_headings(self, qp: QPainter, room: QRectF) -> None:
        """Each cell names its own value."""

    def draw(self, qp: QPainter, rect: QRectF, listing: Listing, row: int, selected: bool) -> None:
        trace, mark, colours = listing.trace, listing.mark(row), theme.current()
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_back(qp, rect, listing, row, selected)
        picture = QRectF(rect.left() + PAD - 1, rect.top() + 4, self._picture.width(), rect.height() - 8)
        self._painter.paint(qp, picture, trace.state(row), colours)
        pitch = self._line - 1
        line = QRectF(picture.right() + 3, rect.center().y() - 1.5 * pitch, rect.right() - picture.right() - 3, pitch)
        draw_elided(qp, line, f"#{row + 1}", self._font, colours.muted)
        if self._value:
            line.translate(0, pitch)
            text = f"{self._value} {value_text(trace, self._value, row, brief_number, listing.step)}"
            draw_elided(qp, line, text, bold(self._font), colours.text)
        if mark:
            text, old = mark_name(mark, trace.replaces(row)), trace.replaces(row)
            if mark in ("replaces", "reopened") and old is not None:  # The tooltip has it in words.
                text = f"↺#{old + 1}"
            elif QFontMetrics(self._small).horizontalAdvance(text) > line.width():
                text = SIGNS.get(mark, text)
            draw_elided(qp, line.translated(0, pitch), text, self._small, colours.text)
        qp.restore()


class BriefStyle:
    """Many nodes to a row, each as its name or number, and the value that orders OPEN. The tree has the rest."""

    def __init__(self, painter: StatePainter, font: QFont, width: int, digits: dict[str, int]) -> None:
        self._font, self._named, metrics = font, painter.is_lettering, QFontMetrics(bold(font))
        self._value = _ordering_value(digits)
        value = "" if self._value is None else f" {self._value} {'0' * digits[self._value]}"
        self._value_width = metrics.horizontalAdvance(value)
        number = metrics.horizontalAdvance("#" + "0" * max(2, digits["#"] - 1))
        label = small_picture(painter, metrics.height(), width).width() if self._named else number
        self.columns = max(1, int(width // (label + self._value_width + PAD)))
        self.height = metrics.height() + 6

    def draw_headings(self, qp: QPainter, room: QRectF) -> None:
        """Each cell names its own value."""

    def draw(self, qp: QPainter, rect: QRectF, listing: Listing, row: int, selected: bool) -> None:
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_back(qp, rect, listing, row, selected)
        trace, room = listing.trace, rect.adjusted(PAD - 1, 0, 0, 0)
        text = trace.problem.text(trace.state(row)) if self._named else f"#{row + 1}"
        text = QFontMetrics(self._font).elidedText(
            text, Qt.TextElideMode.ElideRight, int(room.width()) - self._value_width
        )
        draw_elided(qp, room, text, self._font, theme.current().text)
        if self._value:
            room.setLeft(room.left() + qp.fontMetrics().horizontalAdvance(text + " "))
            text = f"{self._value} {value_text(trace, self._value, row, brief_number, listing.step)}"
            draw_elided(qp, room, text, bold(self._font), theme.current().text)
        qp.restore()


def style_for(
    painter: StatePainter, font: QFont, width: int, digits: dict[str, int], detailed: bool, brief: bool = False
) -> RowStyle | CellStyle | BriefStyle:
    """Names are read best as a table. Pictures are packed, unless all their values are wanted.

    A `brief` list must fit without scrolling, so it has no pictures.
    """
    if brief:
        return BriefStyle(painter, font, width, digits)
    if not detailed and not painter.is_lettering and (cells := CellStyle(painter, font, width, digits)).columns > 1:
        return cells
    return RowStyle(painter, font, width, digits)


def _ordering_value(digits: dict[str, int]) -> str | None:
    return next((name for name in "Ffhg" if name in digits), None)


def _draw_back(qp: QPainter, rect: QRectF, listing: Listing, row: int, selected: bool) -> None:
    colours, mark = theme.current(), listing.mark(row)
    if mark == "cut" and listing.trace.closed_at(row) != listing.step:
        mark = None
    qp.setPen(QPen(colours.accent, 2) if selected else Qt.PenStyle.NoPen)
    qp.setBrush(colours.tint(status_colour(colours, MARK_STATUS[mark])) if mark else Qt.BrushStyle.NoBrush)
    qp.drawRoundedRect(inset(rect, 1), 4, 4)


def bold(font: QFont) -> QFont:
    heavier = QFont(font)
    heavier.setWeight(QFont.Weight.DemiBold)
    return heavier


def draw_elided(qp: QPainter, rect: QRectF, text: str, font: QFont, colour: QColor) -> None:
    qp.setFont(font)
    qp.setPen(colour)
    qp.drawText(rect, LEFT, qp.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width())))
