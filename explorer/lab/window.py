"""What the lab's windows share."""

import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QDialog, QLabel, QPushButton, QSplitter, QToolButton, QWidget

from explorer.state.host import Host
from explorer.threads.job import Job
from explorer.threads.warm_up import Kernels, warm_up
from explorer.widgets.icons import set_icon
from explorer.widgets.job_bar import JobBar
from explorer.widgets.labels import plain_label
from explorer.wording.errors import describe
from search.progress import Progress

SETTLE_MS = 250
TITLE_BAR = 28


def button(text: str, slot: Callable[[], object], role: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", role)
    made.clicked.connect(lambda: slot())
    return made


def icon_button(name: str, icon: str) -> QToolButton:
    made = QToolButton()
    made.setToolTip(name)
    made.setAccessibleName(name)
    set_icon(made, icon)
    return made


def split(orientation: Qt.Orientation, shares: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False)
    for widget in shares:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share for share in shares.values()])
    return splitter


def set_role(label: QLabel, role: str) -> None:
    label.setProperty("role", role)
    label.style().polish(label)


class LabWindow(QDialog):
    """A window beside the main one, with one job at a time and a place for its failure."""

    def __init__(self, host: Host, title: str, width: int, height: int) -> None:
        super().__init__(host.widget, Qt.WindowType.Window)
        self.host = host
        self.setWindowTitle(title)
        room = self.screen().availableGeometry()
        self.resize(min(width, room.width() - 20), min(height, room.height() - 50))
        self.move(room.center() - self.rect().center() - QPoint(0, TITLE_BAR // 2))
        self.job: Job | None = None
        self.job_bar = JobBar(self)
        self.failure = plain_label(role="bad", wrap=True)
        self.failure.setParent(self)
        self.failure.hide()
        self.finished.connect(self.cancel)
        # Edits come in bursts, and only the last is worth a test.
        self.settle = QTimer(self, singleShot=True, interval=SETTLE_MS)

    @property
    def busy(self) -> bool:
        return self.settle.isActive() or (self.job is not None and self.job.running)

    def work(
        self, label: str, fn: Callable[[Progress], Any], on_done: Callable[[Any], object], family: str = ""
    ) -> None:
        """`family` is that of the problems, if not the open one's."""
        kernels, ended = Kernels(family or self.host.document.problem.family, lab=True), threading.Event()

        def when_compiled(progress: Progress) -> Any:
            warm_up.wait_for(kernels, ended)
            return fn(progress)

        self.cancel()
        self.failure.hide()
        self.job = Job(self, when_compiled)
        self.job.ended.connect(lambda: ended.set())
        self.job.done.connect(on_done)
        self.job.failed.connect(self.show_failure)
        self.job_bar.watch(self.job, label)
        self.job.start()

    def cancel(self) -> None:
        self.settle.stop()
        if self.job is not None:
            self.job.cancel()
            self.job.deleteLater()
            self.job = None

    def show_failure(self, error: Exception) -> None:
        case = getattr(error, "facts", {}).get("case")
        self.say(f"{case}: {describe(error)}" if case else describe(error))

    def say(self, complaint: str) -> None:
        self.failure.setText(complaint)
        self.failure.show()
