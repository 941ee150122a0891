"""A slider over the steps of the search, drawn on a chart of how OPEN and CLOSED grew."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from explorer.i18n import grouped, tr
from explorer.painters.status import draw_frame
from explorer.threads.latest import Latest
from explorer.widgets import theme
from explorer.widgets.theme import Theme, blend
from search.history.trace import Status

if TYPE_CHECKING:
    from explorer.state.current_run import Run
    from search.history.trace import Trace

POINTS = 64
CHART_MS = 250  # between two charts of a running search
MARGIN = 12
MOST_TICKS = 60


class Chart(NamedTuple):
    steps: np.ndarray
    open: np.ndarray
    closed: np.ndarray


def chart_of(trace: Trace) -> Chart:
    steps = np.unique(np.linspace(0, trace.steps, POINTS).round().astype(np.int64))
    return Chart(steps, *trace.list_sizes(steps))


class Timeline(QAbstractSlider):
    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run = run
        self.chart: Chart | None = None
        self._latest = Latest(self)
        self._latest.ready.connect(self._on_chart)
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._order_chart)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(tr("Timeline"))
        self.setToolTip(tr("Drag to any step. The chart shows the sizes of CLOSED and, above it, OPEN."))
        self.actionTriggered.connect(self._seek)
        run.trace_changed.connect(self._on_trace)
        run.cleared.connect(self._on_cleared)
        run.step_changed.connect(self._follow)
        self._on_trace()

    def sizeHint(self) -> QSize:
        return QSize(400, max(28, self.fontMetrics().height() + 8))

    def _on_cleared(self) -> None:
        self._latest.drop()
        self.chart = None
        self._follow()

    def _on_trace(self) -> None:
        if not self._due.isActive():
            self._due.start(CHART_MS if self._run.running and self.maximum() > 1000 else 0)
        self._follow()

    def _order_chart(self) -> None:
        trace = self._run.trace
        if trace is not None and (self.chart is None or self.chart.steps[-1] != trace.steps):
            self._latest.submit(partial(chart_of, trace))

    def _on_chart(self, chart: Chart) -> None:
        self.chart = chart
        self.update()

    def _follow(self) -> None:
        self.setRange(0, self._run.trace.steps if self._run.trace else 0)
        self.setPageStep(max(1, self.maximum() // 10))
        self.setValue(self._run.step)
        self.update()

    def _seek(self) -> None:
        self._run.seek(self.sliderPosition())

    def label(self) -> str:
        """Until the search ends, nobody knows how many steps there will be."""
        if self._run.trace is None or self._run.trace.outcome is None:
            return tr("Step {step}", step=grouped(self.value()))
        return tr("Step {step} of {total}", step=grouped(self.value()), total=grouped(self.maximum()))

    def _track(self) -> QRectF:
        """Leaves room for the longest label of this many digits, so that the track holds still."""
        last = grouped(self.maximum()).translate(str.maketrans("123456789", "0" * 9))
        widest = tr("Step {step} of {total}", step=last, total=last)
        room = self.fontMetrics().horizontalAdvance(widest) + 2 * MARGIN
        return QRectF(MARGIN, 2, max(40, self.width() - MARGIN - room), self.height() - 10)

    def position_of(self, step: int) -> QPointF:
        track = self._track()
        return QPointF(track.left() + track.width() * step / max(1, self.maximum()), track.bottom())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and event.position().x() < self._track().right() + MARGIN:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            track = self._track()
            self._run.seek(round((event.position().x() - track.left()) / track.width() * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, track, handle = theme.current(), self._track(), self.position_of(self.value())
        with QPainter(self) as qp:
            self._paint_chart(qp, track, colours)
            self._paint_ticks(qp, track, colours)
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, end in ((colours.line, track.bottomRight()), (colours.accent, handle)):
                qp.setPen(QPen(colour, 3, c=Qt.PenCapStyle.RoundCap))
                qp.drawLine(track.bottomLeft(), end)
            if self._run.trace is not None and self._run.trace.outcome == "solved":
                draw_frame(qp, QRectF(track.right() - 3, track.top() + 3, 6, 6), Status.GOAL, colours, radius=3)
            qp.setPen(QPen(colours.text if self.hasFocus() else colours.surface, 1.5))
            qp.setBrush(colours.accent if self.maximum() else colours.line)
            qp.drawEllipse(handle, 6.5, 6.5)
            qp.setPen(colours.text)
            box = QRectF(self.rect()).adjusted(0, 0, -6, 0)
            qp.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, self.label())

    def _paint_chart(self, qp: QPainter, track: QRectF, colours: Theme) -> None:
        chart = self.chart
        if chart is None or not self.maximum():
            return
        both = chart.open + chart.closed
        xs = (track.left() + track.width() * chart.steps / self.maximum()).tolist()
        qp.setPen(Qt.PenStyle.NoPen)
        for sizes, colour in ((both, colours.open), (chart.closed, colours.closed)):
            ys = (track.bottom() - track.height() * sizes / max(1, both.max())).tolist()
            qp.setBrush(blend(colours.surface, colour, 0.35))
            qp.drawPolygon(QPolygonF([track.bottomLeft(), *map(QPointF, xs, ys), QPointF(xs[-1], track.bottom())]))

    def _paint_ticks(self, qp: QPainter, track: QRectF, colours: Theme) -> None:
        """A short tick for each step while they are few, and a tall one where a deepening pass begins."""
        passes = self._run.trace.iterations[1:][-MOST_TICKS:] if self._run.trace else ()
        ticks = [(step, -5.0) for step in range(self.maximum() + 1)] if self.maximum() <= MOST_TICKS else []
        ticks += [(iteration.first_step, track.height()) for iteration in passes]
        scale = track.width() / max(1, self.maximum())
        qp.setPen(blend(colours.line, colours.muted, 0.5))
        places = ((track.left() + step * scale, track.bottom() - height) for step, height in ticks)
        qp.drawLines([QLineF(x, track.bottom(), x, y) for x, y in places])
