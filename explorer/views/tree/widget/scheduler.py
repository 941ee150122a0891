"""Keeps a laid-out figure ready for the run's cursor, without ever laying out on the GUI thread."""

from __future__ import annotations

import math
import time
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.threads.background import give_way
from explorer.threads.job import Job
from explorer.views.tree.layout.figure import MOST_WITH_GHOSTS, Figure, make_figure
from explorer.views.tree.layout.scope import Scope
from search.common.progress import Progress

if TYPE_CHECKING:
    from explorer.state.current_run import Run
    from search.history.explain import Child
    from search.history.trace import Trace

EXACT_UP_TO = 20_000  # nodes; a larger tree is not laid out anew for every step
REST_MS = 350
REST_PER_SECOND_OF_WORK = 3


class Request(NamedTuple):
    """A figure to make."""

    step: int
    size: int
    scope: Scope
    ghosts: bool

    @property
    def plain(self) -> bool:
        return self.scope.kind == "whole" and not self.ghosts


class Scheduler(QObject):
    """`figure` is the best one at hand.

    A plain figure also serves every earlier step, with the later nodes hidden, so scrubbing a large tree waits for
    nothing. While the search runs, each layout is followed by a rest in proportion to it, which leaves the cores to
    the search and the window.
    """

    changed = Signal()

    def __init__(self, parent: QObject, run: Run) -> None:
        super().__init__(parent)
        self.figure: Figure | None = None
        self.ghosts = False
        self.path_only = False
        self.too_large = math.inf  # the size that there was no memory to lay out
        self._run = run
        self._shown: Request | None = None
        self._largest: Figure | None = None
        self._expansions: dict[int, list[Child]] = {}
        self._job: Job | None = None
        self._requested: Request | None = None
        self._began = self._rested_at = 0.0
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._on_rested)
        run.cleared.connect(self._clear)
        for signal in (run.trace_changed, run.step_changed, run.selection_changed, run.running_changed):
            signal.connect(self.refresh)

    @property
    def busy(self) -> bool:
        return self._job is not None or self._rest.isActive()

    def refresh(self, *, rested: bool = False) -> None:
        trace = self._run.trace
        if trace is None:
            return
        wanted = self._wanted(trace)
        self._rest.stop()
        if wanted.plain and wanted.size > EXACT_UP_TO:
            self._refresh_large(trace, wanted, rested)
        elif not self._serves(wanted):
            self._start(trace, wanted)

    def _wanted(self, trace: Trace) -> Request:
        run, size = self._run, trace.size_at(self._run.step)
        scope = Scope("path", row=run.selection) if self.path_only else Scope()
        return Request(run.step, size, scope, self.ghosts and size <= MOST_WITH_GHOSTS)

    def _serves(self, wanted: Request) -> bool:
        if self.figure is not None and self.figure.plain and wanted.plain:
            return self.figure.size == wanted.size
        return self._shown == wanted

    def _refresh_large(self, trace: Trace, wanted: Request, rested: bool) -> None:
        size = self.figure.size if self.figure is not None and self.figure.plain else 0
        if size < wanted.size and self._largest is not None and self._largest.size > size:
            size = self._largest.size
            self._show(self._largest, None)
        if size < wanted.size:
            self._start(trace, wanted._replace(step=trace.steps, size=trace.size))
        elif size > 2 * wanted.size:  # mostly gaps: close them once the cursor rests
            if rested:
                self._start(trace, wanted)
            else:
                self._rest.start(REST_MS)

    def _on_rested(self) -> None:
        self.refresh(rested=True)

    def _start(self, trace: Trace, request: Request) -> None:
        if self._job is not None or request.size >= self.too_large:
            return
        wait = self._rested_at - time.monotonic()
        if self._run.running and wait > 0:
            self._rest.start(int(wait * 1000) + 1)
            return
        expansions = self._expansions if request.ghosts else None
        self._job = Job(self, partial(_make, trace, request, expansions))
        self._job.done.connect(self._on_done)
        self._job.failed.connect(self._on_failed)
        self._requested, self._began = request, time.monotonic()
        self._job.start()

    def _on_done(self, figure: Figure) -> None:
        self._end_job()
        now = time.monotonic()
        self._rested_at = now + (REST_PER_SECOND_OF_WORK * (now - self._began) if figure.size > EXACT_UP_TO else 0)
        if figure.plain and (self._largest is None or figure.size > self._largest.size):
            self._largest = figure
        self._show(figure, self._requested)
        self.refresh()

    def _on_failed(self, error: Exception) -> None:
        self._end_job()
        if not isinstance(error, MemoryError) or self._requested is None:
            raise error
        self.too_large = self._requested.size
        self.changed.emit()

    def _show(self, figure: Figure, request: Request | None) -> None:
        self.figure, self._shown = figure, request
        self.changed.emit()

    def _end_job(self) -> None:
        if self._job is not None:
            self._job.cancel()
            self._job.deleteLater()
            self._job = None

    def _clear(self) -> None:
        self._end_job()
        self._rest.stop()
        self.figure = self._largest = self._shown = None
        self._expansions, self._rested_at, self.too_large = {}, 0.0, math.inf
        self.changed.emit()


def _make(trace: Trace, request: Request, expansions: dict[int, list[Child]] | None, progress: Progress) -> Figure:
    give_way()
    return make_figure(trace, request.step, request.scope, expansions, progress)
