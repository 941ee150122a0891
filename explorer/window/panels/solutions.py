"""Browsing all the optimal solutions of the open problem, in the playback panel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSpinBox, QToolButton, QWidget

from explorer.i18n import tr, trn
from explorer.state.host import Host
from explorer.threads.job import Job
from explorer.views.playback.panel import Playback
from explorer.widgets.icons import icon_button
from explorer.widgets.labels import ElidedLabel
from explorer.wording.names import number
from search.common.progress import Progress

if TYPE_CHECKING:
    from search.optimal_paths import OptimalPaths

LARGEST_INDEX = 2**31 - 1


class SolutionBrowser(QWidget):
    toggled = Signal()

    def __init__(self, host: Host, playback: Playback) -> None:
        super().__init__()
        self._host, self._playback = host, playback
        self._job: Job | None = None
        self.paths: OptimalPaths | None = None
        self.summary = ElidedLabel(role="heading")
        self.index = QSpinBox(minimum=1)
        self.index.setWrapping(True)
        self.index.setKeyboardTracking(False)
        self.index.setAccessibleName(tr("Solution number"))
        self.index.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 0, 0, 0)
        row.addWidget(self.summary, 1)
        self.previous = self._add_button(row, tr("Previous solution"), "chevron-left")
        row.addWidget(self.index)
        self.next = self._add_button(row, tr("Next solution"), "chevron-right")
        self._add_button(row, tr("Back to this search's solution"), "close").clicked.connect(self.leave)
        self.previous.clicked.connect(self.index.stepDown)
        self.next.clicked.connect(self.index.stepUp)
        self.index.valueChanged.connect(self._show_path)
        host.run.cleared.connect(self.leave)
        self.hide()

    def count_solutions(self) -> None:
        problem, method = self._host.document.problem, self._host.document.method

        def count(progress: Progress) -> OptimalPaths:
            from search.optimal_paths import optimal_paths

            return optimal_paths(problem, method, progress)

        self.leave()
        self._job = self._host.start_job(tr("Counting the optimal solutions…"), count, self._begin)

    def _add_button(self, row: QHBoxLayout, name: str, icon: str) -> QToolButton:
        button = icon_button(icon, name)
        row.addWidget(button)
        return button

    def _begin(self, paths: OptimalPaths) -> None:
        if paths.cost is None:
            self._host.notify(tr("There is no solution."))
            return
        self.paths, cost = paths, number(paths.cost)
        if paths.exact:
            text = trn(
                "{n} optimal solution, of cost {cost}", "{n} optimal solutions, of cost {cost}", paths.count, cost=cost
            )
        else:
            text = tr("Optimal solutions: at least {count}, of cost {cost}", count=number(paths.count), cost=cost)
        self.summary.setText(text)
        self.index.setMaximum(min(paths.count, LARGEST_INDEX))
        self.index.setValue(1)
        for control in (self.previous, self.index, self.next):
            control.setVisible(paths.count > 1)
        self._show_path()
        self.show()
        self.toggled.emit()

    def _show_path(self) -> None:
        if self.paths is not None:
            self._playback.show_path(self.paths.path(self.index.value() - 1))

    def leave(self) -> None:
        job, self._job = self._job, None
        if job is not None and job.running:
            job.cancel()
        if self.paths is not None:
            self.paths = None
            self._playback.show_path(None)
            self.hide()
            self.toggled.emit()
