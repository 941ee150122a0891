"""The frame of the two pages that test heuristics on the open problem: a verdict, lists of states and a chart."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QLayout, QVBoxLayout

from explorer.catalog import view_of
from explorer.i18n import tr
from explorer.lab.chart import Chart
from explorer.lab.copy_and_save import CopyAndSaveBar, TableTabs
from explorer.lab.page import LabPage
from explorer.state.host import Host
from explorer.views.result_table import Column
from explorer.widgets.containers import card, split
from explorer.widgets.labels import ElidedLabel, plain_label
from search.lab.audit import Audit
from search.lab.strength import Strength

SIDE_BY_SIDE = 900  # The least width, in pixels, at which the chart stands beside the lists.


class FindingsPage(LabPage):
    """Tests again whenever the problem changes, except when one of its own states has been made the start."""

    def __init__(self, host: Host, title: str, chart_title: str, tabs: list[str]) -> None:
        super().__init__(host, title)
        self.found: Audit | Strength | None = None
        self.tabs = TableTabs(self, *tabs)
        self.chart = Chart(chart_title)
        self.notes = plain_label(role="muted", wrap=True)
        self._chart_title = ElidedLabel(chart_title, "heading")
        self._own_edit = False
        for table in self.tabs.tables:
            table.chosen.connect(self._make_start)
        host.document.problem_changed.connect(self._on_problem_changed)

    def lay_out(self, controls: QLayout, *verdicts: QLabel) -> None:
        self._verdicts = [*verdicts, self.notes]
        for label in self._verdicts:
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.chart_bar = CopyAndSaveBar(self, self.chart, self._chart_title)
        self._summary = card(*self._verdicts)
        self._body = split(Qt.Orientation.Horizontal, {card(self.tabs): 13, card(self.chart_bar, self.chart): 10})
        layout = QVBoxLayout(self)
        layout.addLayout(controls)
        for widget in (self.job_bar, self.failure, self._summary):
            layout.addWidget(widget)
        layout.addWidget(self._body, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._body.setOrientation(
            Qt.Orientation.Horizontal if self.width() >= SIDE_BY_SIDE else Qt.Orientation.Vertical
        )

    def follow_problem(self) -> None:
        raise NotImplementedError

    def wipe(self) -> None:
        self.found = None
        self.jobs.drop()
        self.failure.hide()
        self.tabs.wipe()
        self.chart.wipe()
        for label in self._verdicts:
            label.clear()
        self._body.setEnabled(False)

    def reveal(self) -> None:
        self._body.setEnabled(True)

    def show_notes(self, notes: list[str], lists_states: bool) -> None:
        problem = self.host.document.problem
        if lists_states and not problem.any_state_can_start:
            notes = [*notes, view_of(problem.kind).why_start_is_fixed()]
        self.notes.setText(" ".join(filter(None, notes)))

    def start_link(self) -> list[Column]:
        link = Column("", lambda _: tr("Make it the start"), str, link=True)
        return [link] if self.host.document.problem.any_state_can_start else []

    def _make_start(self, row: Any) -> None:
        problem = self.host.document.problem
        if problem.any_state_can_start:
            self._own_edit = True
            self.host.document.edit(tr("Change the start"), problem=problem.starting_at(row.state))
            self._own_edit = False
            self.host.notify(tr("The start is now {state}.", state=problem.text(row.state)))

    def _on_problem_changed(self) -> None:
        if not self._own_edit:
            self.wipe()
            self.follow_problem()
            self.refresh_soon()
