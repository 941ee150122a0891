"""Looks in the background for an answer cheaper than the run's, so that the window can offer it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from explorer.state.current_run import Run
from explorer.threads.job import Job
from search.common.progress import Progress

if TYPE_CHECKING:
    from search.history.trace import Trace
    from search.methods.method import Method


def _look(trace: Trace, progress: Progress) -> tuple[Method, float] | None:
    from search.lab.optimum import better_than

    return better_than(trace, progress)


class OptimumFinder(QObject):
    found = Signal(object, object)
    """A method that finds the optimum, and its cost. Only while the run's latest snapshot is the dearer answer."""

    def __init__(self, run: Run, parent: QObject) -> None:
        super().__init__(parent)
        self._run = run
        self._job: Job | None = None
        self._judged: Trace | None = None
        run.trace_changed.connect(self._consider)
        run.cleared.connect(self._consider)

    def _consider(self) -> None:
        trace = self._run.trace
        if trace is self._judged:
            return
        self._judged = trace
        if self._job is not None:
            self._job.cancel()
            self._job.deleteLater()
            self._job = None
        if trace is not None and trace.outcome == "solved" and not trace.optimal:
            self._job = Job(self, partial(_look, trace))
            self._job.done.connect(self._report)
            self._job.start()

    def _report(self, better: tuple[Method, float] | None) -> None:
        if better is not None:
            self.found.emit(*better)
