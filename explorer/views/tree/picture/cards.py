"""One node as a card: its state inside, and its number and values in or around it."""

from __future__ import annotations

from heapq import nlargest
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from explorer.i18n import grouped
from explorer.painters.status import draw_frame, draw_ring
from explorer.wording.steps import brief_number
from search.history.trace import Status

if TYPE_CHECKING:
    from explorer.painters.base import StatePainter
    from explorer.views.tree.picture.scene import Card
    from explorer.widgets.theme import Theme
    from search.history.trace import Trace

PAD = 3.0
GAP = 8.0  # between two cards of a level
ABOVE = 18.0  # from the bend of an edge down to the card: room for its number and the move
BELOW = 10.0  # from the card down to the bend: room for its place in the order of expansion
LINE = 14.0
VALUE_PIXELS = 12
LABEL_PIXELS = 12
SMALLEST_DIGITS = 9  # pixels: automatic framing makes no type smaller
NAME_WIDTH = 10.0
LONGEST_MOVE = 130.0
LARGEST_LETTERING = 1.5
_OPACITY: dict[int, float] = {Status.UNBORN: 0.4, Status.REPLACED: 0.7, Status.DISCARDED: 0.45}


def font(pixels: int, bold: bool = False) -> QFont:
    """Unhinted, so that text scales with the card and measures the same on screen and on paper."""
    face = QFont()
    face.setPixelSize(pixels)
    face.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Medium)
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return face


def text_width(text: str, pixels: int, bold: bool = False) -> float:
    return QFontMetricsF(font(pixels, bold)).horizontalAdvance(text)


def write(qp: QPainter, box: QRectF, text: str, colour: QColor, pixels: int, align: float, bold: bool = False) -> None:
    """One line in a box, shrunk to fit. `align` is 0 for left, 0.5 for centre and 1 for right."""
    width = text_width(text, pixels, bold)
    if width > box.width():
        pixels = max(6, int(pixels * box.width() / width))
        text = QFontMetricsF(font(pixels, bold)).elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 2)
        width = text_width(text, pixels, bold)
    qp.setFont(font(pixels, bold))
    qp.setPen(colour)
    qp.drawText(QPointF(box.left() + (box.width() - width) * align, box.center().y() + 0.36 * pixels), text)


def draw_order(qp: QPainter, right: QPointF, text: str, theme: Theme, height: float = 13) -> None:
    """A node's place in the order of expansion."""
    _draw_pill(qp, right, text, theme.text, theme, height)


def _draw_pill(qp: QPainter, right: QPointF, text: str, fill: QColor, theme: Theme, height: float) -> None:
    """`right` is the middle of its right end."""
    pixels = round(height * 0.77)
    width = max(height, text_width(text, pixels, True) + 6)
    pill = QRectF(right.x() - width, right.y() - height / 2, width, height)
    qp.setPen(Qt.PenStyle.NoPen)
    qp.setBrush(fill)
    qp.drawRoundedRect(pill, height / 2, height / 2)
    write(qp, pill, text, theme.surface, pixels, 0.5, True)


class CardStyle:
    """The geometry that all cards of a tree share, around the origin and at zoom 1.

    A plain card has its state, its number and the value that orders OPEN. A `detailed` one adds the other values,
    the move and the step that took it. A move that is named in words heads either sort of card.
    """

    def __init__(self, painter: StatePainter, trace: Trace, size: int, detailed: bool = True) -> None:
        self.painter, self.detailed = painter, detailed
        picture, lines = painter.size(), 1 + trace.method.uses_h + trace.method.uses_f
        value = NAME_WIDTH + _widest_value(trace, size, detailed)
        # Where g is all there is, and just counts the moves, it goes under the card: many more cards then fit.
        beside = detailed and (lines > 1 or not trace.problem.uniform_costs or size >= 1000)
        self.side = value + 4 if beside else 0.0
        # A name has room for its value under it. Over a picture, the value takes the place of the move.
        keyed = not detailed and lines > 1
        self._foot, self._value_above = LINE * (keyed and painter.is_lettering), keyed and not painter.is_lettering
        self._head = LINE * bool(painter.move_names)
        longest = nlargest(20, painter.move_names, key=len)
        move = min(LONGEST_MOVE, max((text_width(name, LABEL_PIXELS) + 2 for name in longest), default=0))
        width = max(picture.width() + self.side, 34.0, value if self._foot else 0, move) + 2 * PAD
        height = max(picture.height() + self._foot, lines * LINE * beside) + self._head + 2 * PAD
        self.frame = QRectF(-width / 2, -height / 2, width, height)
        self.picture = self.frame.adjusted(PAD, PAD + self._head, -PAD - self.side, -PAD - self._foot)
        if painter.is_lettering:
            self.picture.adjust(0, spare := (self.picture.height() - picture.height()) / 2, 0, -spare)
        self._left = text_width(f"#{'0' * len(str(size))}", LABEL_PIXELS)
        across = max(width + GAP, self._left + (value if self._value_above else 20) + 9)
        self._right = across - self._left - 9
        self.pitch = QSizeF(across, height + ABOVE + BELOW)
        self.readable_zoom = SMALLEST_DIGITS / min(painter.text_pixels(), LABEL_PIXELS)
        self.lettered_zoom = 0.55 if beside or self._foot else 0.45  # labels outside the card can be enlarged
        reach = max(9, self._left + 6 - width / 2, self._right + 6 - width / 2)
        self.bounds = self.frame.adjusted(-reach, -ABOVE * LARGEST_LETTERING, reach, BELOW + 12)

    def outgrows(self, other: CardStyle) -> bool:
        return self._left > other._left or self.pitch.width() > other.pitch.width()

    def draw(self, qp: QPainter, card: Card, theme: Theme, lettering: float = 1) -> None:
        """`lettering` enlarges the labels round the card. At 0 there are no letters, and the state fills the card."""
        ghost = card.status == Status.UNBORN
        if ghost:
            draw_ring(qp, self.frame, 0, QPen(theme.muted, 1, Qt.PenStyle.DotLine))
        else:
            draw_frame(qp, self.frame, card.status, theme, solution=card.solution)
        picture = QRectF(self.picture) if lettering else self.frame.adjusted(PAD, PAD, -PAD, -PAD)
        if ghost:
            picture.moveCenter(QPointF(0, self._head / 2 * bool(lettering)))
        opacity = qp.opacity()
        qp.setOpacity(opacity * (_OPACITY.get(card.status, 1)))
        self.painter.paint(qp, picture, card.state, theme)
        qp.setOpacity(opacity)
        if card.cut:
            draw_stop(qp, QPointF(0, self.frame.bottom()), theme)
        if lettering:
            self._draw_values(qp, card, theme, lettering)
            self._draw_labels(qp, card._replace(move="") if self._head else card, theme, lettering)
            self._draw_head(qp, card, theme)

    def _draw_head(self, qp: QPainter, card: Card, theme: Theme) -> None:
        if self._head:
            box = QRectF(self.frame.left() + PAD, self.frame.top() + PAD - 1, self.frame.width() - 2 * PAD, LINE)
            colour = theme.solution if card.solution else theme.muted if card.status == Status.UNBORN else theme.text
            write(qp, box, card.move, colour, LABEL_PIXELS, 0.5)

    def _draw_values(self, qp: QPainter, card: Card, theme: Theme, lettering: float) -> None:
        frame = self.frame
        if self.side:
            top = (self._head - len(card.values) * LINE) / 2
            for line, (name, value) in enumerate(card.values):
                box = QRectF(self.picture.right() + 3, top + line * LINE, self.side - 4, LINE)
                faint, ink = _inks(name, theme)
                write(qp, box, name, faint, LABEL_PIXELS, 0)
                write(qp, box.adjusted(NAME_WIDTH - 1, 0, 0, 0), value, ink, VALUE_PIXELS, 1, name in "fF")
        elif self.detailed:
            box = QRectF(frame.left(), frame.bottom() + 1, frame.width() / 2 - 3, (BELOW - 1) * lettering)
            write(qp, box, " ".join(" ".join(value) for value in card.values), theme.muted, round(9 * lettering), 0)
        elif self._foot and card.values:
            box = QRectF(self.picture.left(), frame.bottom() - PAD - LINE, self.picture.width(), LINE)
            _write_value(qp, box, *card.values[-1], theme, 0.5)

    def _draw_labels(self, qp: QPainter, card: Card, theme: Theme, lettering: float) -> None:
        frame, pixels, height = self.frame, round(LABEL_PIXELS * lettering), 11 * lettering
        top = frame.top() - 4.5 - height
        number = QRectF(-3 - self._left, top, self._left + 0.01, height)
        write(qp, number, card.number, theme.muted, pixels, 1)
        strip = QRectF(4, top, self._right, height)
        if self._value_above and card.values:
            _write_value(qp, strip, *card.values[-1], theme, 0)
        elif self.detailed or self.painter.is_lettering:
            write(qp, strip, card.move, theme.solution if card.solution else theme.text, pixels, 0, card.solution)
        if card.order and self.detailed:
            height = 13 * lettering
            draw_order(qp, frame.bottomRight() + QPointF(3.5, height / 2 - 4), card.order, theme, height)
        if card.limit:
            corner = frame.bottomLeft() + QPointF(text_width(card.limit, 9, True) + 3, 2)
            _draw_pill(qp, corner, card.limit, theme.accent, theme, 11.5)
        if card.hidden:
            box = QRectF(frame.left() - 8, frame.bottom() + 2, frame.width() / 2 + 5, 10)
            box.translate(0, BELOW if self.detailed and not self.side else 0)
            write(qp, box, "+" + grouped(card.hidden), theme.accent, LABEL_PIXELS, 1, True)


def _inks(name: str, theme: Theme) -> tuple[QColor, QColor]:
    """Those of a value's name and number. A backed-up value stands out."""
    return (theme.accent, theme.accent) if name == "F" else (theme.muted, theme.text)


def _write_value(qp: QPainter, box: QRectF, name: str, value: str, theme: Theme, align: float) -> None:
    """Such as `f 6`, with the number in bold."""
    spare = max(0.0, box.width() - NAME_WIDTH - text_width(value, VALUE_PIXELS, True))
    box = box.adjusted(spare * align, 0, 0, 0)
    faint, ink = _inks(name, theme)
    write(qp, box, name, faint, LABEL_PIXELS, 0)
    write(qp, box.adjusted(NAME_WIDTH - 1, 0, 0, 0), value, ink, VALUE_PIXELS, 0, True)


def draw_stop(qp: QPainter, top: QPointF, theme: Theme) -> None:
    """A dead end under a node that the depth limit or the bound kept from being expanded."""
    qp.setPen(QPen(theme.bad, 2))
    qp.drawLines([QLineF(0, 1, 0, 6).translated(top), QLineF(-5, 7, 5, 7).translated(top)])


def _widest_value(trace: Trace, size: int, detailed: bool) -> float:
    """Room for the values of the first and last rows. A rare longer one shrinks."""
    rows = {*range(min(size, 12)), *range(max(0, size - 12), size)}
    values = {value for row in rows for value in (trace.g(row), trace.h(row), trace.f(row)) if value is not None}
    digits = max(1 + detailed, *(len(brief_number(value)) for value in values))
    return text_width("0" * min(digits, 8), VALUE_PIXELS, True)
