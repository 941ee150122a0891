"""One piece of work off the GUI thread, with progress and a way to cancel it."""

import sys
import threading
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMetaMethod, QObject, Signal, SignalInstance

from explorer.threads.background import call_on_gui_thread, run_in_pool, spawn
from search.common.progress import Progress
from search.errors import Cancelled, InputError, users_traceback

REPORT_SECONDS = 0.04
EXPECTED = (InputError, MemoryError, OSError)
"""Errors that are no fault of the program, and that the wording can describe."""


def progress_callback(cancelled: threading.Event, owner: QObject, report: Progress) -> Progress:
    """The callback that long work is given. It raises on cancel, and now and then calls `report` on the GUI thread."""
    due = 0.0

    def progress(share: float) -> None:
        nonlocal due
        if cancelled.is_set():
            raise Cancelled
        if time.monotonic() >= due:
            due = time.monotonic() + REPORT_SECONDS
            call_on_gui_thread(owner, partial(report, float(share)))

    return progress


def report_failure(owner: QObject, failed: SignalInstance, error: Exception) -> None:
    """Emit an expected error if anything listens. Any other goes to `sys.excepthook`, which shows it in the window."""
    expected = isinstance(error, EXPECTED) and not users_traceback(error)
    if expected and owner.isSignalConnected(QMetaMethod.fromSignal(failed)):
        failed.emit(error)
    else:
        sys.excepthook(type(error), error, error.__traceback__)


class Job(QObject):
    """Runs `fn(progress)` off the GUI thread.

    It emits `ended`, and then `done` unless it was cancelled or raised an error, which goes to `report_failure`.
    Deleting the job, or its parent, cancels it. The main window waits for a descendant that `writes_file`
    before it closes.
    """

    progressed = Signal(float)
    done = Signal(object)
    failed = Signal(object)
    ended = Signal()
    returned = Signal()
    """The thread has left `fn`. After a cancel, that is later than `ended`."""

    def __init__(self, parent: QObject | None, fn: Callable[[Progress], object], *, writes_file: bool = False) -> None:
        super().__init__(parent)
        self._fn = fn
        self._cancelled = cancelled = threading.Event()
        self.writes_file = writes_file
        self.running = False
        self.error: Exception | None = None
        self.destroyed.connect(lambda: cancelled.set())

    def start(self, *, in_pool: bool = False) -> None:
        self.running = True
        if in_pool:
            run_in_pool(self._work)
        else:
            spawn("job", self._work)

    def cancel(self) -> None:
        self._cancelled.set()
        self._end()

    def _work(self) -> None:
        try:
            result = self._fn(progress_callback(self._cancelled, self, self._report))
        except Exception as error:
            call_on_gui_thread(self, partial(self._finish, None, error))
        else:
            call_on_gui_thread(self, partial(self._finish, result, None))

    def _report(self, share: float) -> None:
        if self.running:
            self.progressed.emit(share)

    def _finish(self, result: object, error: Exception | None) -> None:
        if not isinstance(error, Cancelled) and self.running:
            self.error = error
        self.returned.emit()
        if not self._end():
            return
        if error is None:
            self.done.emit(result)
        elif self.error is not None:
            report_failure(self, self.failed, error)

    def _end(self) -> bool:
        was_running, self.running = self.running, False
        if was_running:
            self.ended.emit()
        return was_running
