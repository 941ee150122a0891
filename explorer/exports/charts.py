"""Charts for a report. The lab's own are widgets, which need a display and the GUI thread."""

import math
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.documents.model import WIDTH, Picture
from explorer.i18n import tr
from explorer.painters.base import label_font
from explorer.widgets.theme import LIGHT

LINE, LABEL_WIDTH, VALUE_WIDTH, GAP, PLOT_HEIGHT = 20, 230, 90, 8, 190  # pixels
COLOURS = (LIGHT.open, LIGHT.current, LIGHT.goal, LIGHT.replaced, LIGHT.bad, LIGHT.accent, LIGHT.closed, LIGHT.text)
DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)  # for a page in black and white
LEFT, RIGHT, CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter

Text = Callable[[float | None], str]


def bar_chart(title: str, bars: Mapping[str, float | None], text: Text) -> Picture:
    def draw(qp: QPainter, rect: QRectF) -> None:
        qp.translate(rect.topLeft())
        scale = (rect.width() - LABEL_WIDTH - VALUE_WIDTH) / (max(value or 0 for value in bars.values()) or 1)
        for place, (label, value) in enumerate(bars.items()):
            bar = QRectF(LABEL_WIDTH, place * LINE + 3, max(1, value * scale) if value else 0, LINE - 6)
            qp.fillRect(bar, LIGHT.open)
            _write(qp, 0, bar.center().y(), LABEL_WIDTH - GAP, label, RIGHT)
            _write(qp, bar.right() + GAP, bar.center().y(), VALUE_WIDTH - GAP, text(value), LEFT)

    return Picture(WIDTH, LINE * len(bars), draw, title)


def depth_chart(title: str, depths: Sequence[str], lines: Mapping[str, Sequence[float | None]], text: Text) -> Picture:
    """A line for each method over evenly spaced depths."""
    ticks, position = _axis([value for values in lines.values() for value in values if value is not None])

    def draw(qp: QPainter, rect: QRectF) -> None:
        qp.translate(rect.topLeft())
        plot = QRectF(VALUE_WIDTH, GAP, rect.width() - VALUE_WIDTH - LABEL_WIDTH, PLOT_HEIGHT)
        pitch = plot.width() / (len(depths) - 1)
        for tick in ticks:
            y = plot.bottom() - position(tick) * plot.height()
            qp.setPen(LIGHT.line)
            qp.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            _write(qp, 0, y, VALUE_WIDTH - GAP, text(tick), RIGHT)
        for at in range(0, len(depths), len(depths) // 16 + 1):
            _write(qp, plot.left() + at * pitch - LINE, plot.bottom() + LINE * 0.7, 2 * LINE, depths[at], CENTRE)
        _write(qp, plot.left(), plot.bottom() + LINE * 1.5, plot.width(), tr("Depth of the optimal solution"), CENTRE)
        for place, (label, values) in enumerate(lines.items()):
            known = [(at, position(value)) for at, value in enumerate(values) if value is not None]
            points = [QPointF(plot.left() + at * pitch, plot.bottom() - up * plot.height()) for at, up in known]
            key, colour = plot.topRight() + QPointF(LINE, place * LINE), COLOURS[place % len(COLOURS)]
            qp.setPen(QPen(colour, 2, DASHES[place % len(DASHES)]))
            qp.drawLine(key, key + QPointF(LINE, 0))
            qp.drawPolyline(points)
            qp.setPen(QPen(colour, 6, c=Qt.PenCapStyle.RoundCap))
            qp.drawPoints(points)
            _write(qp, key.x() + LINE + GAP, key.y(), LABEL_WIDTH - 2 * LINE - GAP, label, LEFT)

    return Picture(WIDTH, max(PLOT_HEIGHT + 2 * LINE, LINE * len(lines)) + GAP, draw, title)


def _axis(values: Sequence[float]) -> tuple[list[float], Callable[[float], float]]:
    """Round values to mark, and where a value lies from 0 to 1. Values that span two decades get a log scale."""
    least, most = min(values, default=0), max(values, default=0) or 1
    if least > 0 and most > 100 * least:
        low, high = math.floor(math.log10(least)), math.ceil(math.log10(most))
        return [10.0**power for power in range(low, high + 1)], lambda value: (math.log10(value) - low) / (high - low)
    unit = 10.0 ** math.floor(math.log10(most / 5))
    step = next(unit * times for times in (1, 2, 5, 10) if 5 * unit * times >= most * (1 - 1e-9))
    count = math.ceil(most / step)
    return [step * tick for tick in range(count + 1)], lambda value: value / (step * count)


def _write(qp: QPainter, left: float, middle: float, width: float, text: str, side: Qt.AlignmentFlag) -> None:
    qp.setFont(label_font(11))
    qp.setPen(LIGHT.text)
    short = qp.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(width))
    qp.drawText(QRectF(left, middle - LINE / 2, width, LINE), side | Qt.AlignmentFlag.AlignVCenter, short)
