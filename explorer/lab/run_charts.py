"""Charts of the main window's run, tied to its cursor."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QVBoxLayout

from explorer.i18n import grouped, tr
from explorer.lab.chart import Chart, Plot, Series
from explorer.lab.copy_and_save import CopyAndSaveBar
from explorer.lab.page import LabPage
from explorer.state.current_run import Run
from explorer.state.host import Host
from explorer.widgets import theme
from explorer.widgets.actions import add_action
from explorer.widgets.containers import card
from explorer.widgets.labels import plain_label
from explorer.wording.names import number
from search.common.costs import DECIMALS
from search.history.trace import Trace

POINTS = 400
AXIS_WIDTH = 76


def taken_measure(trace: Trace) -> str:
    """What orders the method: f, or else h or the depth."""
    return "f" if trace.method.uses_f else "h" if trace.method.uses_h else "depth"


def plots(trace: Trace) -> tuple[Plot, Plot]:
    """At evenly spaced steps, so that ten million of them draw as fast as ten."""
    steps = np.unique(np.linspace(0, trace.steps, POINTS).round().astype(np.int64))
    on_open, on_closed = trace.list_sizes(steps)
    closed = tr("CLOSED") if trace.method.traits.keeps_closed else tr("Path")
    sizes = [Series(tr("OPEN"), steps, on_open, "line", "open"), Series(closed, steps, on_closed, "line", "closed")]
    name = taken_measure(trace)
    style = "marked" if trace.steps <= 40 else "line"
    taken = [Series(name, steps[1:], trace.values(name, trace.taken[steps[1:] - 1]), style, "current")]
    taken += _bounds(trace, steps[1:].tolist())
    taken[0] = taken[0]._replace(name=name * (len(taken) > 1))
    return Plot("", tr("Nodes"), sizes), Plot(tr("Step"), tr("Depth") if name == "depth" else name, taken)


def _bounds(trace: Trace, steps: list[int]) -> list[Series]:
    """What f is held against: the best cost so far, or the value that the node was taken for."""
    if trace.method.traits.moves_on == "past-goals":
        known = {step: cost for step in steps if (cost := trace.best_cost(step)) < np.inf}
        name = tr("Best cost so far")
    else:
        known, name = {step: descent[0] for step in steps if (descent := trace.descent(step))}, "F"
    return [Series(name, list(known), list(known.values()), "guide", "goal")] if known else []


class StepChart(Chart):
    """A line marks the run's step. Pressing or dragging, or an arrow key, moves it."""

    def __init__(self, name: str, run: Run) -> None:
        super().__init__(name)
        self._run = run
        self.marker = pg.InfiniteLine(0)
        self.plotItem.addItem(self.marker, ignoreBounds=True)
        self.plotItem.getAxis("left").setWidth(AXIS_WIDTH)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)

    def mark(self) -> None:
        self.marker.setPen(pg.mkPen(theme.current().accent, width=2 * self.devicePixelRatioF()))
        self.marker.setValue(self._run.step)
        self.marker.setVisible(bool(self.shown.series))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._run.seek(round(self.plotItem.vb.mapSceneToView(self.mapToScene(event.position().toPoint())).x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, last = self._run.step, self._run.trace.steps if self._run.trace else 0
        targets = {Qt.Key.Key_Left: step - 1, Qt.Key.Key_Right: step + 1, Qt.Key.Key_Home: 0, Qt.Key.Key_End: last}
        if event.key() in targets:
            self._run.seek(targets[Qt.Key(event.key())])
        else:
            event.ignore()


class RunChartsPage(LabPage):
    def __init__(self, host: Host) -> None:
        super().__init__(host, tr("Charts of this run"))
        self._run = run = host.run
        self.sizes, self.taken = StepChart(tr("OPEN and CLOSED"), run), StepChart(tr("The node taken"), run)
        self.reading = plain_label(role="muted", wrap=True)
        layout = QVBoxLayout(self)
        for chart in (self.sizes, self.taken):
            title = plain_label(chart.accessibleName(), "heading")
            layout.addWidget(card(CopyAndSaveBar(self, chart, title), chart), 1)
        layout.addWidget(self.failure)
        layout.addWidget(self.reading)
        add_action(self, tr("Run"), "F5", lambda: run.pause() if run.running else run.play())
        add_action(self, tr("Run to the end"), "Ctrl+F5", run.go_to)
        add_action(self, tr("Step"), "F10", run.step_forward)
        add_action(self, tr("Step back"), "Shift+F10", run.step_back)
        self.setFocusProxy(self.sizes)

        self.jobs.ready.connect(self._draw)
        self.settle.setInterval(100)
        run.trace_changed.connect(self._on_trace)
        run.cleared.connect(self._forget)
        run.step_changed.connect(self._mark)
        self._forget()
        self.refresh_soon()

    def _on_trace(self) -> None:
        if not self.settle.isActive():
            self.refresh_soon()

    def refresh(self) -> None:
        if (trace := self._run.trace) is not None and trace.steps:
            self.jobs.submit(lambda: (trace.steps, *plots(trace)))

    def _draw(self, result: tuple[int, Plot, Plot]) -> None:
        for chart, plot in zip((self.sizes, self.taken), result[1:], strict=True):
            chart.show_plot(plot)
            chart.plotItem.setXRange(0, result[0], padding=0.02)
        self._mark()

    def _forget(self) -> None:
        self.jobs.drop()
        self.sizes.wipe()
        self.taken.wipe()
        self._mark()

    def _mark(self) -> None:
        self.sizes.mark()
        self.taken.mark()
        trace, step = self._run.trace, self._run.step
        if trace is None or not trace.steps:
            self.reading.setText(tr("Run the search to draw its charts."))
            return
        parts = [tr("Step {step} of {total}", step=grouped(step), total=grouped(trace.steps))]
        if step and taken_measure(trace) != "depth":
            value = trace.values(taken_measure(trace), trace.taken[step - 1 : step])[0]
            parts.append(f"{taken_measure(trace)} = {number(round(float(value), DECIMALS))}")
        if not trace.complete:
            parts.append(tr("only the steps that were kept"))
        self.reading.setText(" · ".join(parts))
