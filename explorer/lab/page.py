"""What the lab's pages share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel

from explorer.state.host import Host
from explorer.threads.job import Job
from explorer.widgets.labels import plain_label
from explorer.widgets.work_panel import WorkPanel
from explorer.wording.errors import describe
from search.common.progress import Progress


def set_role(label: QLabel, role: str) -> None:
    label.setProperty("role", role)
    label.style().polish(label)


class LabPage(WorkPanel):
    """A subclass lays out `job_bar` and `failure` if it has work to do. That goes on while another page is shown."""

    def __init__(self, host: Host, title: str) -> None:
        super().__init__()
        self.host = host
        self.setWindowTitle(title)
        self.failure = plain_label(role="bad", wrap=True)
        self.failure.setParent(self)
        self.failure.hide()
        self._outdated = False
        self.settle.timeout.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        """Bring the page up to date with the main window."""

    def refresh_soon(self) -> None:
        """Not at once, since edits come in bursts, and not until the page is shown."""
        self._outdated = True
        self.settle.start()

    def work(self, label: str, fn: Callable[[Progress], Any], on_done: Callable[[Any], object]) -> Job:
        self.failure.hide()
        self._outdated = False
        return super().work(label, fn, on_done)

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
            self.settle.stop()
            self.refresh()
