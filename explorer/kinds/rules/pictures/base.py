"""What the pictures share. Each is drawn from the origin, in units of a small picture's pixels."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from explorer.painters.base import draw_label, ease, is_monochrome, label_font
from explorer.widgets.theme import Theme, blend
from search.kinds.rules.operators import Values
from search.kinds.rules.statement import Range

CAPTION = 11  # the height of a line of names in the large picture
HUES = ("#e69f00", "#cc79a7", "#009e73", "#8f7ae5", "#d55e00", "#56b4e9")
SIDES = ("\0left", "\0right")  # Two places without names. No name can have that character.
FINE = 8  # A font has whole pixels, so small text is set this many times larger and scaled down.


class Drawn(NamedTuple):
    """A variable, and how it is shown."""

    number: int
    label: str
    values: Range
    form: str
    given_places: tuple[str, ...]

    @property
    def places(self) -> tuple[str, ...]:
        """Those without names have their values for names, or are the two sides."""
        if self.given_places:
            return self.given_places
        if self.form == "count" or self.values.size == 2:
            return SIDES
        return tuple(map(str, range(self.values.low, self.values.high + 1)))

    @property
    def columns(self) -> list[str]:
        return [place for place in dict.fromkeys(self.places) if place]

    def place(self, state: Values) -> str:
        return self.places[state[self.number] - self.values.low]


class Moment(NamedTuple):
    """A fraction `t` of the way from one state to the next."""

    before: Values
    after: Values
    t: float

    def during(self, begin: float, end: float) -> float:
        """How far a part of the move has got."""
        return ease((self.t - begin) / (end - begin))


class Part(ABC):
    """The picture of some variables. The `large` one has names, and room for what moves."""

    width: float
    height: float

    def __init__(self, variables: Sequence[Drawn], large: bool) -> None:
        self.variables, self.large = variables, large
        self.measure()

    @abstractmethod
    def measure(self) -> None: ...

    @abstractmethod
    def paint(self, qp: QPainter, moment: Moment, theme: Theme) -> None: ...


def colours(number: int, theme: Theme) -> tuple[QColor, QColor]:
    """The fill and the outline of a piece."""
    if is_monochrome(theme):
        return theme.piece, theme.text
    hue = QColor(HUES[number % len(HUES)])
    return blend(theme.surface, hue, 0.5 if theme.dark else 0.42), blend(hue, theme.text, 0.25)


def water(theme: Theme, share: float) -> QColor:
    return blend(theme.surface, theme.open, share)


def text_width(text: str, pixels: float) -> float:
    return QFontMetricsF(label_font(pixels * FINE)).horizontalAdvance(text) / FINE


def write(qp: QPainter, rect: QRectF, text: str, colour: QColor, pixels: float) -> None:
    qp.save()
    qp.scale(1 / FINE, 1 / FINE)
    draw_label(qp, QRectF(rect.topLeft() * FINE, rect.size() * FINE), text, colour, pixels * FINE)
    qp.restore()
