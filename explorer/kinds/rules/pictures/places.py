"""Tokens and counts in named places: a column for each place and a row for each variable.

Two places are the banks of a river. If there is a boat, whatever crosses with it rides in it.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from explorer.kinds.rules.pictures.base import CAPTION, SIDES, Drawn, Moment, Part, colours, text_width, water, write
from explorer.painters.base import is_monochrome, lerp
from explorer.widgets.theme import Theme, blend

PITCH, TOKEN = 14, 12.4
MOST_COUNTED = 6  # A larger count is shown as a number.
NAME_PIXELS = 6.5
WOOD = "#a5622e"


class Token(NamedTuple):
    row: int
    text: str
    width: float
    old: QPointF | None
    new: QPointF | None
    """None is out of sight."""


class Places(Part):
    def measure(self) -> None:
        self._columns = self.variables[0].columns
        banks = len(self._columns) == 2
        self._boat = next((each for each in self.variables if banks and each.form == "boat" and all(each.places)), None)
        self._rows = [each for each in self.variables if each is not self._boat]
        self._names = self._columns if self.large and self._columns != list(SIDES) else []
        if self._boat and not self._boat.given_places and any(each.form == "count" for each in self._rows):
            self._boat = self._boat._replace(given_places=SIDES[::-1])  # Like them, it counts what is on the left.
        names = max((text_width(name, NAME_PIXELS) + 3 for name in self._names), default=0)
        self._column = (
            max([PITCH, min(names, 44), *(self._room(each) + PITCH - TOKEN for each in self._rows)]) + 2 * banks
        )
        self._river = 0 if not banks else (8 if self._boat is None else 26) * (3 if self.large else 1)
        self._depth = max(len(self._rows), 2 if self._boat else 1) * PITCH + 2 * banks + 6 * (banks and self.large)
        self.width = max(1, len(self._columns)) * self._column + self._river
        self.height = self._depth + CAPTION * bool(self._names)

    def _text(self, each: Drawn) -> str:
        """A count's tokens, and those of a small picture, have only an initial."""
        if self.large and each.form != "count":
            return each.label
        return each.label if len(each.label) <= 2 else each.label[0].upper()

    def _width(self, text: str) -> float:
        return TOKEN if len(text) <= 2 else min(48, text_width(text, 8) + 7)

    def _room(self, each: Drawn) -> float:
        if each.form != "count":
            return self._width(self._text(each))
        if each.values.high <= MOST_COUNTED:
            return (each.values.high - 1) * PITCH + TOKEN
        return self._width(f"{each.values.high} {self._text(each)}")

    def _left(self, column: int) -> float:
        return column * (self._column + self._river)

    def _spot(self, row: int, place: str, slot: float = 0) -> QPointF | None:
        """`slot` counts tokens from the middle of the place."""
        if not place:
            return None
        x = self._left(self._columns.index(place)) + self._column / 2 + slot * PITCH
        return QPointF(x, self._depth / 2 + (row - (len(self._rows) - 1) / 2) * PITCH)

    def _tokens(self, moment: Moment) -> Iterator[Token]:
        for row, each in enumerate(self._rows):
            text, total = self._text(each), each.values.high
            old, new = moment.before[each.number], moment.after[each.number]
            if each.form != "count":
                spots = (self._spot(row, each.place(state)) for state in (moment.before, moment.after))
                yield Token(row, text, self._width(text), *spots)
            elif total <= MOST_COUNTED:
                for one in range(total):
                    spots = (self._spot(row, each.places[one >= count], one - (total - 1) / 2) for count in (old, new))
                    yield Token(row, text, TOKEN, *spots)
            else:
                ends, moved = [self._spot(row, place) for place in each.places], abs(new - old) * (0 < moment.t < 1)
                staying = (min(old, new), total - max(old, new)) if moved else (old, total - old)
                for count, spot in zip(staying, ends, strict=True):
                    yield from [Token(row, f"{count} {text}", self._room(each), spot, spot)] * (count > 0)
                if moved:
                    yield Token(row, f"{moved} {text}", self._room(each), *ends[:: 1 if new < old else -1])

    def paint(self, qp: QPainter, moment: Moment, theme: Theme) -> None:
        self._paint_ground(qp, theme)
        tokens = sorted(self._tokens(moment), key=lambda token: token.old != token.new)
        riders = [token for token in tokens if token.old and token.new and token.old != token.new]
        boat = self._boat
        sails = boat is not None and boat.place(moment.before) != boat.place(moment.after)
        deck = self._deck(boat, moment) if boat else QPointF()
        for token in tokens:
            if sails and token in riders:
                self._paint_rider(qp, token, deck, riders, moment, theme)
            elif token.old and token.new:
                way = moment.during(0, 1)
                hop = QPointF(0, -3 * math.sin(math.pi * way) * (token in riders))
                self._paint_token(qp, token, token.old + (token.new - token.old) * way + hop, 1, theme)
            elif centre := token.old or token.new:
                size = moment.during(0, 0.7) if token.new else 1 - moment.during(0, 0.7)
                self._paint_token(qp, token, centre, size, theme)
        if boat:
            _paint_boat(qp, deck, self._hull, theme)

    def _paint_ground(self, qp: QPainter, theme: Theme) -> None:
        land = blend(theme.surface, theme.muted, 0.13)
        qp.setPen(Qt.PenStyle.NoPen)
        qp.setBrush(land if self._river else theme.surface)
        qp.drawRoundedRect(QRectF(0, 0, self.width, self._depth), 2, 2)
        if self._river:
            qp.fillRect(QRectF(self._column, 0, self._river, self._depth), water(theme, 0.3))
        else:
            for row in range(len(self._rows)):
                for column in range(row % 2, len(self._columns), 2):
                    qp.fillRect(QRectF(self._left(column), row * PITCH, self._column, PITCH), theme.piece)
            qp.setPen(QPen(theme.line, 0.7))
            qp.setBrush(Qt.BrushStyle.NoBrush)
            qp.drawRect(QRectF(0, 0, self.width, self._depth))
        for column, name in enumerate(self._names):
            write(qp, QRectF(self._left(column), self._depth, self._column, CAPTION), name, theme.muted, NAME_PIXELS)

    @property
    def _hull(self) -> float:
        return 34 if self.large else 15

    def _deck(self, boat: Drawn, moment: Moment) -> QPointF:
        old, new = (self._columns.index(boat.place(state)) for state in (moment.before, moment.after))
        across = lerp(old, new, moment.during(0.25, 0.75))
        x = self._column + lerp(self._hull / 2 + 1, self._river - self._hull / 2 - 1, across)
        return QPointF(x, self._depth / 2 + (5 if self.large else 1))

    def _paint_rider(
        self, qp: QPainter, token: Token, deck: QPointF, riders: list[Token], moment: Moment, theme: Theme
    ) -> None:
        assert token.old
        assert token.new
        taken = sum(each.width for each in riders)
        before = sum(each.width for each in riders[: riders.index(token)])
        size = min(1, self._hull / taken)
        seat = deck + QPointF((before + (token.width - taken) / 2) * size, 1 - size * TOKEN / 2)
        aboard = moment.during(0, 0.25) - moment.during(0.75, 1)
        ashore = token.old if moment.t < 0.5 else token.new
        self._paint_token(qp, token, ashore + (seat - ashore) * aboard, lerp(1, size, aboard), theme)

    def _paint_token(self, qp: QPainter, token: Token, centre: QPointF, size: float, theme: Theme) -> None:
        if size <= 0:
            return
        # Variables with one label are alike, as queens are.
        labels = list(dict.fromkeys(each.label for each in self._rows))
        fill, outline = colours(labels.index(self._rows[token.row].label), theme)
        rect = QRectF(-token.width / 2, -TOKEN / 2, token.width, TOKEN)
        qp.save()
        qp.translate(centre)
        qp.scale(size, size)
        qp.setPen(QPen(outline, 0.7))
        qp.setBrush(fill)
        qp.drawRoundedRect(rect, TOKEN / 2, TOKEN / 2)
        write(qp, rect.adjusted(1, 0, -1, 0), token.text, theme.text, 9 if len(token.text) == 1 else 8)
        qp.restore()


def _paint_boat(qp: QPainter, deck: QPointF, length: float, theme: Theme) -> None:
    half, depth = length / 2, 3 + length / 8
    hull = QPainterPath(QPointF(-half, 0))
    hull.lineTo(half, 0)
    hull.quadTo(0.85 * half, depth, 0.5 * half, depth)
    hull.lineTo(-0.5 * half, depth)
    hull.quadTo(-0.85 * half, depth, -half, 0)
    qp.fillPath(hull.translated(deck), theme.text if is_monochrome(theme) else QColor(WOOD))
