"""The thread that owns one search and sends snapshots of it to the window."""

from __future__ import annotations

import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from explorer.threads.background import call_on_gui_thread, spawn
from explorer.threads.job import progress_callback
from search.engine.jit import Form, clock, in_form
from search.errors import Cancelled

if TYPE_CHECKING:
    from search.history.trace import Trace
    from search.methods.method import Method
    from search.problems.problem import Problem
    from search.run import Search

LONGEST_TURN = 0.1  # seconds
LARGE_SECONDS = 0.4

Command = Callable[["Search"], object]


def _snapshot_seconds(trace: Trace) -> float:
    """The wait before the next snapshot. A large one costs the views more to take in, at the search's expense."""
    return min(0.25, 0.03 + trace.size / 5e6)


class SearchThread(QObject):
    """Advances a search to the step asked for, in slices short enough to stop at once.

    Signals arrive on the GUI thread and carry the run's id. The next `expanded` is not sent until the last has
    been handled, so a busy window gets fewer, larger batches and never a queue.
    """

    expanded = Signal(int, object)
    progressed = Signal(int, float)
    failed = Signal(int, object)

    def __init__(self, parent: QObject, run_id: int, problem: Problem, method: Method) -> None:
        super().__init__(parent)
        self._run_id = run_id
        self._wake = wake = threading.Event()
        self._stopped = stopped = threading.Event()
        self._commands: deque[Command] = deque()
        self._wanted = 0
        self._unanswered = False
        self.destroyed.connect(lambda: stopped.set())
        self.destroyed.connect(lambda: wake.set())
        spawn("search", partial(self._work, problem, method))

    def advance_to(self, step: int) -> None:
        """Search until there are that many steps. A step already reached pauses the search."""
        self._wanted = step
        self._wake.set()

    def send(self, command: Command) -> None:
        self._commands.append(command)
        self._wake.set()

    def stop(self) -> None:
        self._stopped.set()
        self._wake.set()

    def _work(self, problem: Problem, method: Method) -> None:
        try:
            self._serve(self._prepare(problem, method))
        except Cancelled:
            pass
        except BaseException as error:  # The code of a script's problem may call `sys.exit`.
            call_on_gui_thread(self, partial(self._fail, error))

    def _prepare(self, problem: Problem, method: Method) -> Search:
        progress = progress_callback(self._stopped, self, self._report)
        # Here, so that showing the window doesn't wait for the engine.
        from search.run import Search

        return Search(problem, method, progress)

    def _serve(self, search: Search) -> None:
        trace, sent, due, idle_at = search.trace(), False, 0.0, time.monotonic()
        while not self._stopped.is_set():
            self._wake.clear()
            busy = bool(self._commands) or (trace.outcome is None and trace.steps < self._wanted)
            if not sent and not self._unanswered and not self._commands and (not busy or time.monotonic() >= due):
                self._unanswered, sent, due = True, True, time.monotonic() + _snapshot_seconds(trace)
                _ = trace.solution  # Cached here, as a deep path takes a while to walk.
                call_on_gui_thread(self, partial(self._deliver, trace))
            if busy:
                # Past the steps that are kept there is no step to stop at.
                missing = self._wanted - trace.steps if trace.complete else sys.maxsize
                # Sharing the GIL with the window, it would take long to show the engine that it is large.
                with in_form(Form.SOON if time.monotonic() - idle_at > LARGE_SECONDS else clock.form):
                    self._do_some(search, missing)
                trace, sent = search.trace(), False
                if not (trace.compiled and trace.sides[0].model.pure):
                    self._let_the_window_work()
            elif not self._stopped.is_set():
                self._wake.wait()
                idle_at = time.monotonic()

    def _let_the_window_work(self) -> None:
        """A search that runs Python holds the GIL, so it waits until the GUI thread has had its turn."""
        idle = threading.Event()
        call_on_gui_thread(self, idle.set)
        idle.wait(LONGEST_TURN)

    def _do_some(self, search: Search, missing: int) -> None:
        if self._commands:
            self._commands.popleft()(search)
        elif missing > 0:
            search.advance_briefly(missing)

    def _deliver(self, trace: Trace) -> None:
        self.expanded.emit(self._run_id, trace)
        self._unanswered = False
        self._wake.set()

    def _report(self, share: float) -> None:
        self.progressed.emit(self._run_id, share)

    def _fail(self, error: BaseException) -> None:
        self.failed.emit(self._run_id, error)
