"""Two to four methods side by side on the open problem, on one clock."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QHideEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QSlider, QToolButton, QVBoxLayout

from explorer.i18n import grouped, tr, trn
from explorer.lab.page import LabPage, set_role
from explorer.lab.pickers import TOP, MethodPicker, current_heuristic, weaker_heuristic
from explorer.lab.race_clock import ACCELERATING, RaceClock
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.state.host import Host
from explorer.views.legend import Legend
from explorer.views.tree.widget.view import TreeView
from explorer.widgets.choice import Choice
from explorer.widgets.icons import icon_button, set_icon
from explorer.widgets.keys import key_for, key_text
from explorer.widgets.labels import plain_label
from explorer.widgets.side_window import button
from explorer.wording.errors import describe
from explorer.wording.lab import outcome_name
from explorer.wording.names import number
from search.errors import InputError
from search.run import KEPT_NODES

FEWEST, MOST = 2, 4
NARROWEST_LANE = 280
SPEEDS = (1, 3, 10, 100, 1000, 10_000, 100_000)


class Lane(QFrame):
    """One method, its tree and its score."""

    changed = Signal()

    def __init__(self, document: Document, algorithm: str, heuristic: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._document = document
        self.run = Run(self)
        self.trouble = ""
        self.picker = MethodPicker(document, algorithm, heuristic)
        self.remove_button = icon_button("close", tr("Remove this method"))
        self.tree = TreeView(self.run)
        self.tree.setMinimumSize(220, 170)
        for action in self.tree.findChildren(QAction):  # Each tree has the same keys.
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.score = plain_label(wrap=True)
        top = QHBoxLayout()
        top.addWidget(self.picker, 1)
        top.addWidget(self.remove_button, 0, TOP)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 6, 6, 6)
        layout.setSpacing(3)
        layout.addLayout(top)
        layout.addWidget(self.tree, 1)
        layout.addWidget(self.score)
        self._fitted = False
        self.tree.painted.connect(self._fit_once, Qt.ConnectionType.QueuedConnection)
        self.run.failed.connect(self._fail)
        self.run.step_changed.connect(self.changed)
        self.run.trace_changed.connect(self.changed)

    def load(self) -> None:
        method, self.trouble = self.picker.method(), ""
        self._fitted = False
        if method is None or method.manual:
            self.run.close()
            manual = InputError("manual-in-comparison")
            self.trouble = describe(manual) if method else tr("Type a formula and press Enter.")
        else:
            # A deepening method stops counting steps once it has more nodes than it keeps.
            budget = KEPT_NODES if method.max_nodes is None else min(method.max_nodes, KEPT_NODES)
            self.run.load(self._document.problem, replace(method, max_nodes=budget))

    @property
    def solved(self) -> bool:
        return self.run.finished and self.run.trace is not None and self.run.trace.outcome == "solved"

    def show_score(self, place: int, least_cost: float) -> None:
        trace, step = self.run.trace, self.run.step
        if self.trouble or trace is None:
            text, role = self.trouble or tr("Preparing…"), "bad" if self.trouble else "muted"
        else:
            parts = [trn("{n} step", "{n} steps", step), trn("{n} node", "{n} nodes", trace.size_at(step))]
            role = ""
            if self.solved and trace.solution:
                cost, role = trace.solution.cost, "good"
                parts.insert(0, tr("Place {place}: cost {cost}", place=place, cost=number(cost)))
                parts[1:1] = [tr("optimal")] * trace.optimal + [tr("not the cheapest")] * (cost > least_cost)
            elif self.run.finished:
                parts.insert(0, outcome_name(trace.outcome or ""))
                role = "bad"
            text = " · ".join(parts)
        self.score.setText(text)
        if role != self.score.property("role"):
            set_role(self.score, role)

    def _fit_once(self) -> None:
        """A race is about the sizes of whole trees, so each starts fitted, not following its current node."""
        if not self._fitted and self.tree.framing is not None:
            self._fitted = True
            self.tree.fit()

    def _fail(self, error: Exception) -> None:
        self.trouble = describe(error)
        self.changed.emit()


class RacePage(LabPage):
    def __init__(self, host: Host) -> None:
        super().__init__(host, tr("Race"))
        self.lanes: list[Lane] = []
        self.clock = RaceClock(self)
        self.clock.changed.connect(self._show_clock)
        self.play_button = button(tr("Run"), self._toggle, primary=True)
        self.play_button.setMinimumWidth(100)
        speeds = {float(speed): trn("{n} step a second", "{n} steps a second", speed) for speed in SPEEDS}
        self.speed = Choice(tr("Speed"), {ACCELERATING: tr("Accelerating"), **speeds})
        self.speed.chosen.connect(self._set_speed)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(tr("Step"))
        self.slider.valueChanged.connect(self.clock.seek)
        self.step_label = plain_label()
        self.step_label.setMinimumWidth(110)
        self.add_button = button(tr("Add a method"), self.add_lane)
        self.legend = Legend()
        self._grid = QGridLayout()
        self._lay_out()

        host.document.problem_changed.connect(self._on_problem_changed)
        host.document.method_changed.connect(self.refresh_soon)
        for _ in range(FEWEST):
            self.add_lane()
        self.setFocusProxy(self.play_button)

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        bar.addWidget(self._tool(tr("Reset"), "reset", "Ctrl+R", None))
        bar.addWidget(self._tool(tr("Step back"), "step-back", "Shift+F10", -1))
        bar.addWidget(self.play_button)
        bar.addWidget(self._tool(tr("Step"), "step-forward", "F10", 1))
        bar.addWidget(self.speed)
        bar.addStretch(1)
        bar.addWidget(self.add_button)
        timeline = QHBoxLayout()
        timeline.addWidget(self.slider, 1)
        timeline.addWidget(self.step_label)
        layout = QVBoxLayout(self)
        layout.addLayout(bar)
        layout.addLayout(self._grid, 1)
        layout.addLayout(timeline)
        layout.addWidget(self.legend)

    def _tool(self, name: str, icon: str, key: str, steps: int | None) -> QToolButton:
        tool = icon_button(icon, name)
        tool.setToolTip(f"{name} ({key_text(key)})")
        tool.setShortcut(key_for(key))
        tool.clicked.connect(lambda: self.clock.seek(0 if steps is None else self.clock.step + steps))
        return tool

    def add_lane(self) -> None:
        document = self.host.document
        own = current_heuristic(document)
        entrants = [("bfs", own), ("astar", own), ("astar", weaker_heuristic(document.problem, own)), ("greedy", own)]
        lane = Lane(document, *entrants[len(self.lanes)])
        lane.picker.changed.connect(self.refresh)
        lane.changed.connect(self._show_clock)
        lane.remove_button.clicked.connect(lambda: self._remove(lane))
        self.lanes.append(lane)
        self._arrange()

    def _remove(self, lane: Lane) -> None:
        self.lanes.remove(lane)
        lane.run.close()
        lane.hide()
        lane.deleteLater()
        self._arrange()

    def _arrange(self) -> None:
        columns = 3 if len(self.lanes) == 3 and self.width() >= 3 * NARROWEST_LANE else 2
        for i, lane in enumerate(self.lanes):
            self._grid.removeWidget(lane)
            self._grid.addWidget(lane, *divmod(i, columns))
            lane.remove_button.setEnabled(len(self.lanes) > FEWEST)
        for i in range(MOST):
            self._grid.setColumnStretch(i, int(i < columns))
            self._grid.setRowStretch(i, int(i * columns < len(self.lanes)))
        self.add_button.setEnabled(len(self.lanes) < MOST)
        self.refresh()

    def refresh(self) -> None:
        for lane in self.lanes:
            lane.load()
        self.clock.runs = [lane.run for lane in self.lanes if not lane.trouble]
        self.legend.show_methods([run.method for run in self.clock.runs if run.method])
        self.clock.seek(0)

    def _on_problem_changed(self) -> None:
        self._stop()
        for lane in self.lanes:
            lane.picker.follow_problem()
        self.refresh_soon()

    def _stop(self) -> None:
        self.clock.runs = []
        self.clock.pause()
        for lane in self.lanes:
            lane.run.close()

    def hideEvent(self, event: QHideEvent) -> None:
        self.clock.pause()

    def _toggle(self) -> None:
        if self.clock.running:
            self.clock.pause()
        else:
            self.clock.play()

    def _set_speed(self, speed: float) -> None:
        self.clock.speed = speed

    def _show_clock(self) -> None:
        clock = self.clock
        clock.runs = [lane.run for lane in self.lanes if not lane.trouble and lane.run in clock.runs]
        text = tr("Pause") if clock.running else tr("Run")
        if text != self.play_button.text() or self.play_button.icon().isNull():
            self.play_button.setText(text)
            self.play_button.setShortcut(key_for("F5"))  # Setting the text clears it.
            set_icon(self.play_button, "pause" if clock.running else "play", "surface")
        self.step_label.setText(tr("Step {step}", step=grouped(min(clock.step, clock.horizon))))
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(clock.horizon)
            self.slider.setValue(clock.step)
        solved = [trace for lane in self.lanes if lane.solved and (trace := lane.run.trace)]
        least_cost = min((trace.solution.cost for trace in solved if trace.solution), default=0)
        for lane in self.lanes:
            lane.show_score(1 + sum(trace.steps < lane.run.step for trace in solved), least_cost)
