"""A long piece of work with progress and a way to cancel it."""

import threading
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from explorer.threads.background import courier, spawn
from search.common.progress import Progress
from search.errors import Cancelled

REPORT_SECONDS = 0.04


def progress_callback(cancelled: threading.Event, report: Progress) -> Progress:
    """The callback that long work is given: it raises on cancel, and reports no faster than the eye follows."""
    due = 0.0

    def progress(share: float) -> None:
        nonlocal due
        if cancelled.is_set():
            raise Cancelled
        if time.monotonic() >= due:
            due = time.monotonic() + REPORT_SECONDS
            report(float(share))

    return progress


class Job(QObject):
    """Runs `fn(progress)` off the GUI thread.

    It ends with `done` or `failed`, or with neither if cancelled; `ended` comes first in all three cases.
    Deleting the job, or its parent, cancels it. The main window waits for a descendant that `writes_file`
    before it closes.
    """

    progressed = Signal(float)
    done = Signal(object)
    failed = Signal(object)
    ended = Signal()

    def __init__(self, parent: QObject | None, fn: Callable[[Progress], object], *, writes_file: bool = False) -> None:
        super().__init__(parent)
        self._fn = fn
        self._cancelled = cancelled = threading.Event()
        self.writes_file = writes_file
        self.running = False
        self.error: Exception | None = None
        self.destroyed.connect(lambda: cancelled.set())

    def start(self) -> None:
        self.running = True
        spawn("job", self._work)

    def cancel(self) -> None:
        self._cancelled.set()
        self._end()

    def _work(self) -> None:
        progress = progress_callback(self._cancelled, lambda share: courier().post(self, partial(self._report, share)))
        try:
            finish: Callable[[], None] = partial(self._succeed, self._fn(progress))
        except Cancelled:
            finish = self.cancel
        except Exception as error:
            finish = partial(self._fail, error)
        courier().post(self, finish)

    def _report(self, share: float) -> None:
        if self.running:
            self.progressed.emit(share)

    def _succeed(self, result: object) -> None:
        if self._end():
            self.done.emit(result)

    def _fail(self, error: Exception) -> None:
        self.error = error
        if self._end():
            self.failed.emit(error)

    def _end(self) -> bool:
        was_running, self.running = self.running, False
        if was_running:
            self.ended.emit()
        return was_running
