"""A page that does one job at a time."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from explorer.threads.job import Job
from explorer.threads.latest import Latest
from explorer.widgets.job_bar import JobBar
from explorer.wording.errors import describe
from search.common.progress import Progress

SETTLE_MS = 250


class WorkPanel(QWidget):
    """A subclass lays out `job_bar`, and shows failures in `complain`."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.jobs = Latest(self)
        self.job_bar = JobBar(self)
        # Edits come in bursts, and only the last is worth a job.
        self.settle = QTimer(self, singleShot=True, interval=SETTLE_MS)

    @property
    def working(self) -> bool:
        return self.jobs.busy

    def work(self, label: str, fn: Callable[[Progress], Any], on_done: Callable[[Any], object]) -> Job:
        """Run `fn` off the GUI thread, in place of any earlier job. With a label, it shows and can be cancelled."""
        self.settle.stop()
        job = self.jobs.replace(fn)
        job.done.connect(on_done)
        job.failed.connect(self.show_failure)
        if label:
            self.show_progress(label)
        return job

    def show_progress(self, label: str) -> None:
        if self.jobs.job is not None and self.working:
            self.job_bar.watch(self.jobs.job, label)

    def stop_work(self) -> None:
        self.settle.stop()
        self.jobs.drop()

    def show_failure(self, error: Exception) -> None:
        self.complain(describe(error))

    def complain(self, text: str) -> None:
        raise NotImplementedError

    def closeEvent(self, event: QCloseEvent) -> None:
        self.stop_work()
