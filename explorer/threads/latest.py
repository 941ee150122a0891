"""Background work for a view, where only the newest request matters."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.threads.job import Job
from search.common.progress import Progress


class Latest(QObject):
    """Runs one request at a time, and emits each result as `ready`. A failure is reported, and the next one runs."""

    ready = Signal(object)
    gave_up = Signal()
    """A request that was still wanted has failed."""
    rested = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.job: Job | None = None
        self._waiting: tuple[Callable[[], object], bool] | None = None
        self._began = 0.0
        self._resting = QTimer(self, singleShot=True)
        self._resting.timeout.connect(self.end_rest)

    @property
    def busy(self) -> bool:
        """Whether a result is still to come, or a rest is under way."""
        wanted = self._waiting is not None or (self.job is not None and self.job.running)
        return wanted or self._resting.isActive()

    def submit(self, fn: Callable[[], object], *, on_gui_thread: bool = False) -> None:
        """For short work. It waits its turn, in place of any request that was waiting.

        The request under way still delivers, so a steady stream of requests cannot starve the view. Call `drop`
        first if an older result would be wrong.
        """
        self._waiting = fn, on_gui_thread
        self._start_waiting()

    def replace(self, fn: Callable[[Progress], object]) -> Job:
        """For long work. It starts at once, and cancels every earlier request."""
        self.drop()
        return self._start(fn, in_pool=False)

    def drop(self) -> None:
        """Forget every request made so far: none of them will deliver."""
        self._waiting = None
        self._resting.stop()
        if self.job is not None:
            self.job.cancel()

    def rest_after(self, seconds: float) -> float:
        """For how many seconds to leave the cores to the search, after a request that took this many."""
        return 0

    def end_rest(self) -> None:
        self._resting.stop()
        self._start_waiting()
        self.rested.emit()

    def _start_waiting(self) -> None:
        # A cancelled job counts until it returns: short work seldom looks for a cancel, and threads would pile up.
        if self._waiting is None or self.job is not None or self._resting.isActive():
            return
        (fn, on_gui_thread), self._waiting = self._waiting, None
        if on_gui_thread:
            self._begin_rest(0)
            self.ready.emit(fn())
        else:
            self._start(lambda _: fn(), in_pool=True)

    def _start(self, fn: Callable[[Progress], object], in_pool: bool) -> Job:
        self.job = job = Job(self, fn)
        self._began = time.monotonic()
        job.done.connect(self.ready)
        job.returned.connect(self._on_returned)
        job.returned.connect(job.deleteLater)
        job.start(in_pool=in_pool)
        return job

    def _on_returned(self) -> None:
        if self.job is not None and self.sender() is self.job:
            if self.job.running:
                self._begin_rest(time.monotonic() - self._began)
            failed, self.job = self.job.error is not None, None
            self._start_waiting()
            if failed:
                self.gave_up.emit()

    def _begin_rest(self, seconds_of_work: float) -> None:
        if (seconds := self.rest_after(seconds_of_work)) > 0:
            self._resting.start(round(1000 * seconds))
