"""Keeps a laid-out figure ready for the run's cursor, without ever laying out on the GUI thread."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.threads.background import lower_to_view_priority
from explorer.threads.latest import Latest
from explorer.views.tree.layout.figure import MOST_WITH_GHOSTS, Figure, make_figure
from explorer.views.tree.layout.scope import Scope
from search.common.progress import Progress

if TYPE_CHECKING:
    from explorer.state.current_run import Run
    from search.history.explain import Child
    from search.history.trace import Trace

EXACT_UP_TO = 20_000  # nodes; a larger tree is not laid out anew for every step
GAPS_MS = 350  # how long the cursor must stand still before a tree that is mostly gaps is laid out anew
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


class FigureCache(Latest):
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
        self._requested = Request(0, 0, Scope(), False)
        self._standstill = QTimer(self, singleShot=True, interval=GAPS_MS)
        self._standstill.timeout.connect(self._close_gaps)
        self.ready.connect(self._on_ready)
        run.cleared.connect(self._clear)
        run.running_changed.connect(self.end_rest)
        for signal in (run.trace_changed, run.step_changed, run.selection_changed, self.rested):
            signal.connect(self.refresh)

    @property
    def settled(self) -> bool:
        return not self.busy and not self._standstill.isActive()

    def rest_after(self, seconds: float) -> float:
        return REST_PER_SECOND_OF_WORK * seconds if self._run.running and self._requested.size > EXACT_UP_TO else 0

    def refresh(self) -> None:
        trace = self._run.trace
        if trace is None:
            return
        wanted = self._wanted(trace)
        self._standstill.stop()
        if wanted.plain and wanted.size > EXACT_UP_TO:
            self._refresh_large(trace, wanted)
        elif not self._serves(wanted):
            self._lay_out(trace, wanted)

    def _wanted(self, trace: Trace) -> Request:
        run, size = self._run, trace.size_at(self._run.step)
        scope = Scope("path", row=run.selection) if self.path_only else Scope()
        return Request(run.step, size, scope, self.ghosts and size <= MOST_WITH_GHOSTS)

    def _serves(self, wanted: Request) -> bool:
        if self.figure is not None and self.figure.plain and wanted.plain:
            return self.figure.size == wanted.size
        return self._shown == wanted

    def _refresh_large(self, trace: Trace, wanted: Request) -> None:
        size = self.figure.size if self.figure is not None and self.figure.plain else 0
        if size < wanted.size and self._largest is not None and self._largest.size > size:
            size = self._largest.size
            self._show(self._largest, None)
        if size < wanted.size:
            self._lay_out(trace, wanted._replace(step=trace.steps, size=trace.size))
        elif size > 2 * wanted.size:
            self._standstill.start()

    def _close_gaps(self) -> None:
        if (trace := self._run.trace) is not None:
            self._lay_out(trace, self._wanted(trace))

    def _lay_out(self, trace: Trace, request: Request) -> None:
        if not self.busy and request.size < self.too_large:
            self._requested = request
            job = self.replace(partial(_make, trace, request, self._expansions if request.ghosts else None))
            job.failed.connect(self._on_failed)

    def _on_ready(self, figure: Figure) -> None:
        if figure.plain and (self._largest is None or figure.size > self._largest.size):
            self._largest = figure
        self._show(figure, self._requested)
        self.refresh()

    def _on_failed(self, error: Exception) -> None:
        if not isinstance(error, MemoryError):
            raise error
        self.too_large = self._requested.size
        self.changed.emit()

    def _show(self, figure: Figure, request: Request | None) -> None:
        self.figure, self._shown = figure, request
        self.changed.emit()

    def _clear(self) -> None:
        self.drop()
        self._standstill.stop()
        self.figure = self._largest = self._shown = None
        self._expansions, self.too_large = {}, math.inf
        self.changed.emit()


def _make(trace: Trace, request: Request, expansions: dict[int, list[Child]] | None, progress: Progress) -> Figure:
    lower_to_view_priority()
    return make_figure(trace, request.step, request.scope, expansions, progress)
