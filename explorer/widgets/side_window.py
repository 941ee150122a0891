"""A window beside the main one that does one job at a time, and the controls that such windows share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtWidgets import QDialog, QPushButton, QSpinBox, QWidget

from explorer.threads.job import Job
from explorer.threads.latest import Latest
from explorer.widgets.job_bar import JobBar
from explorer.widgets.keys import key_for, key_text
from explorer.wording.errors import describe
from search.common.progress import Progress

FRAME = QSize(20, 50)
TITLE_BAR = 28
SETTLE_MS = 250


def button(text: str, slot: Callable[[], object], key: str = "", primary: bool = False) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", "primary" if primary else "")
    made.setShortcut(key_for(key))
    made.setToolTip(key_text(key))
    made.clicked.connect(lambda: slot())
    return made


def spin_box(name: str, least: int, most: int, value: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most)
    box.setValue(value)
    box.setAccessibleName(name)
    box.setGroupSeparatorShown(True)
    box.setMinimumWidth(48)
    return box


def bring_up(window: QWidget) -> None:
    window.show()
    window.raise_()
    window.activateWindow()


class SideWindow(QDialog):
    """A subclass lays out `job_bar`, and shows failures in `complain`."""

    def __init__(self, parent: QWidget | None, title: str, size: QSize) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = self.screen().availableGeometry()
        self.resize(size.boundedTo(room.size() - FRAME))
        self.move(room.center() - self.rect().center() - QPoint(0, TITLE_BAR // 2))
        self._jobs = Latest(self)
        self.job_bar = JobBar(self)
        # Edits come in bursts, and only the last is worth a job.
        self.settle = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self.finished.connect(self.stop_work)

    @property
    def working(self) -> bool:
        return self._jobs.busy

    def work(self, label: str, fn: Callable[[Progress], Any], on_done: Callable[[Any], object]) -> Job:
        """Run `fn` off the GUI thread, in place of any earlier job. With a label, it shows and can be cancelled."""
        self.settle.stop()
        job = self._jobs.replace(fn)
        job.done.connect(on_done)
        job.failed.connect(self.show_failure)
        if label:
            self.show_progress(label)
        return job

    def show_progress(self, label: str) -> None:
        if self._jobs.job is not None and self.working:
            self.job_bar.watch(self._jobs.job, label)

    def stop_work(self) -> None:
        self.settle.stop()
        self._jobs.drop()

    def show_failure(self, error: Exception) -> None:
        self.complain(describe(error))

    def complain(self, text: str) -> None:
        raise NotImplementedError
