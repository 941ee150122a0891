"""Asking a question whose cost grows with the trace, without stalling the window or the search."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.threads.latest import Latest

if TYPE_CHECKING:
    from explorer.state.current_run import Run

SMALL_TRACE = 20_000
REST_PER_SECOND_OF_WORK = 12
SHORTEST_REST = 0.07


class TraceQuery(QObject):
    """Answers the newest question: on a small trace at once, and on a large one off the GUI thread.

    While the cursor runs, each answer is followed by a rest in proportion to what it cost.
    """

    ready = Signal(object)

    def __init__(self, parent: QObject, run: Run) -> None:
        super().__init__(parent)
        self._run = run
        self._waiting: Callable[[], object] | None = None
        self._latest = Latest(self)
        self._working = False
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._start)
        self._latest.ready.connect(self._deliver)
        run.cleared.connect(self._forget)
        run.running_changed.connect(self._wake)

    @property
    def in_background(self) -> bool:
        return self._run.trace is not None and self._run.trace.size > SMALL_TRACE

    def ask(self, question: Callable[[], object]) -> None:
        self._waiting = question
        self._start()

    def _start(self) -> None:
        if self._waiting is not None and not self._working and not self._rest.isActive():
            question, self._waiting, self._working = self._waiting, None, True
            if self.in_background:
                self._latest.submit(partial(_timed, question))
            else:
                self._deliver(_timed(question))

    def _deliver(self, result: tuple[object, float]) -> None:
        answer, seconds = result
        self._working = False
        if self._run.running:
            share = REST_PER_SECOND_OF_WORK if self.in_background else 0
            self._rest.start(int(1000 * max(SHORTEST_REST, seconds * share)))
        elif self.in_background:  # Scrubbing asks without a break, and the tree needs a core too.
            self._rest.start(int(1000 * max(SHORTEST_REST, 2 * seconds)))
        if answer is not None:
            self.ready.emit(answer)
        self._start()

    def _wake(self) -> None:
        self._rest.stop()
        self._start()

    def _forget(self) -> None:
        self._latest.drop()
        self._rest.stop()
        self._waiting, self._working = None, False


def _timed(question: Callable[[], object]) -> tuple[object, float]:
    began = time.perf_counter()
    try:
        answer = question()
    except MemoryError:  # The search has taken it all. The view keeps its last answer.
        answer = None
    return answer, time.perf_counter() - began
