"""The key to the tree's colours and outlines."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.i18n import tr
from explorer.painters.status import draw_frame, status_name
from explorer.views.thumbnails import text_scale
from explorer.views.tree.picture.cards import draw_order, draw_stop, write
from explorer.widgets import theme
from explorer.widgets.theme import Theme
from search.history.trace import Status
from search.methods.method import Method

Swatch = Callable[[QPainter, QRectF, Theme], None]

SWATCH_WIDTH = 17.0
SPACE = 6.0
BETWEEN = 12.0
TYPE_SHARE, SQUEEZE = 0.88, 0.78


def _status_swatch(status: Status, qp: QPainter, box: QRectF, colours: Theme) -> None:
    inset = {Status.GOAL: 2.5, Status.CURRENT: 1}.get(status, 0)
    pointer = 4 if status == Status.CURRENT else 0
    draw_frame(qp, box.adjusted(inset + pointer, inset, -inset, -inset), status, colours, radius=2)


def _solution_swatch(qp: QPainter, box: QRectF, colours: Theme) -> None:
    qp.setPen(QPen(colours.solution, 3))
    qp.drawLine(QLineF(box.left() + 1, box.center().y(), box.right() - 1, box.center().y()))


def _number_swatch(qp: QPainter, box: QRectF, colours: Theme) -> None:
    write(qp, box, "#5", colours.muted, 11, 1)


def _order_swatch(qp: QPainter, box: QRectF, colours: Theme) -> None:
    draw_order(qp, QPointF(box.right(), box.center().y()), "2", colours)


def _cut_swatch(qp: QPainter, box: QRectF, colours: Theme) -> None:
    draw_stop(qp, box.center() - QPointF(0, 4), colours)


def _text_swatch(text: str, qp: QPainter, box: QRectF, colours: Theme) -> None:
    write(qp, box, text, colours.accent, 12, 1, True)


def entries(methods: Sequence[Method], order: bool = True) -> list[tuple[Swatch, str]]:
    """What the trees of these methods can show."""
    traits = [method.traits for method in methods]
    statuses = [Status.OPEN, Status.CLOSED, Status.CURRENT, Status.GOAL]
    statuses += [Status.REPLACED] * (not traits or any(each.keeps_closed and not each.discards for each in traits))
    let_go = dict.fromkeys(status_name(Status.DISCARDED, method) for method in methods if method.traits.discards)
    improves = [each.moves_on == "past-goals" for each in traits]
    cuts = any(improves) or any(method.deepening or method.depth_limit is not None for method in methods)
    recursion = [(partial(_text_swatch, "F"), tr("Backed-up value")), (partial(_text_swatch, "≤"), tr("Limit"))]
    return [
        *((partial(_status_swatch, status), status_name(status)) for status in statuses),
        *((partial(_status_swatch, Status.DISCARDED), name) for name in let_go),
        *(recursion if any(each.forgets for each in traits) else []),
        *([(_cut_swatch, tr("Cut off"))] if cuts else []),
        (_solution_swatch, tr("Best solution so far") if improves and all(improves) else tr("Solution")),
        (_number_swatch, tr("Number")),
        *([(_order_swatch, tr("Taken 2nd"))] if order else []),
    ]


class Key:
    """The entries flowed into lines of a given width. The exports print it too."""

    def __init__(self, font: QFont, width: float, methods: Sequence[Method], order: bool = True) -> None:
        metrics = QFontMetricsF(font)
        self._font, self._line = font, max(18.0, metrics.height() + 2)
        self._places: list[tuple[Swatch, str, QRectF]] = []
        x = y = 0.0
        for swatch, text in entries(methods, order):
            length = SWATCH_WIDTH + SPACE + metrics.horizontalAdvance(text)
            if x and x + length > width:
                x, y = 0.0, y + self._line
            self._places.append((swatch, text, QRectF(x, y, length + 2, self._line)))
            x += length + BETWEEN
        self.height = y + self._line
        self.width = max(box.right() for _, _, box in self._places)

    def draw(self, qp: QPainter, corner: QPointF, colours: Theme) -> None:
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        qp.translate(corner)
        for swatch, text, box in self._places:
            swatch(qp, QRectF(box.left(), box.center().y() - 6, SWATCH_WIDTH, 12), colours)
            qp.setFont(self._font)
            qp.setPen(colours.muted)
            qp.drawText(box.adjusted(SWATCH_WIDTH + SPACE, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
        qp.restore()


class Legend(QWidget):
    MARGIN = 8

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Legend"))
        self._methods: Sequence[Method] = []
        self._order = False
        self._describe()
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_methods(self, methods: Sequence[Method]) -> None:
        if methods != self._methods:
            self._methods = methods
            self._describe()

    def show_order(self, order: bool) -> None:
        self._order = order
        self._describe()

    def _describe(self) -> None:
        self.setAccessibleDescription(", ".join(text for _, text in entries(self._methods, self._order)))
        self.updateGeometry()
        self.update()

    def _key(self, width: int) -> tuple[Key, float]:
        """Also its magnification: that of the type, or a little less if the key then fits one line."""
        font, scale = self.font(), text_scale(self)
        font.setPixelSize(round(self.fontInfo().pixelSize() / scale * TYPE_SHARE))
        line = Key(font, math.inf, self._methods, self._order)
        fitting = width / (line.width + self.MARGIN)
        if fitting >= max(1.0, SQUEEZE * scale):
            return line, min(scale, fitting)
        scale = max(1.0, SQUEEZE * scale)
        return Key(font, width / scale - self.MARGIN, self._methods, self._order), scale

    def heightForWidth(self, width: int) -> int:
        key, scale = self._key(width)
        return round(key.height * scale)

    def sizeHint(self) -> QSize:
        return QSize(700, self.heightForWidth(2000))

    def minimumSizeHint(self) -> QSize:
        return QSize(160, self.heightForWidth(2000))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qp:
            key, scale = self._key(self.width())
            qp.scale(scale, scale)
            key.draw(qp, QPointF(self.MARGIN, 0), theme.current())
