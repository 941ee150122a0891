"""What the lab's pages share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from explorer.state.host import Host
from explorer.threads.job import Job
from explorer.threads.latest import Latest
from explorer.widgets.job_bar import JobBar
from explorer.widgets.labels import plain_label
from explorer.widgets.work_panel import SETTLE_MS
from explorer.wording.errors import describe
from search.common.progress import Progress


def set_role(label: QLabel, role: str) -> None:
    label.setProperty("role", role)
    label.style().polish(label)


class LabPage(QWidget):
    """A subclass lays out `job_bar` and `failure` if it runs experiments. One goes on while another page is shown."""

    def __init__(self, host: Host, title: str) -> None:
        super().__init__()
        self.host = host
        self.setWindowTitle(title)
        self.jobs, self.job_bar = Latest(self), JobBar(self)
        self.failure = plain_label(role="bad", wrap=True)
        self.failure.setParent(self)
        self.failure.hide()
        self._outdated = False
        self.delay = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self.delay.timeout.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        """Bring the page up to date with the main window."""

    def refresh_soon(self) -> None:
        """Not at once, since edits come in bursts, and not until the page is shown."""
        self._outdated = True
        self.delay.start()

    def experiment(self, label: str, fn: Callable[[Progress], Any], on_done: Callable[[Any], object]) -> Job:
        self.failure.hide()
        job = self.jobs.replace(fn)
        job.done.connect(on_done)
        job.failed.connect(self.show_failure)
        self.job_bar.watch(job, label)
        return job

    def show_failure(self, error: Exception) -> None:
        case = getattr(error, "facts", {}).get("case")
        self.complain(f"{case}: {describe(error)}" if case else describe(error))

    def complain(self, text: str) -> None:
        self.failure.setText(text)
        self.failure.show()

    def end_complaint(self) -> None:
        self.failure.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_if_shown()

    def _refresh_if_shown(self) -> None:
        if self._outdated and self.isVisible():
            self._outdated = False
            self.delay.stop()
            self.refresh()
