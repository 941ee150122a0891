"""What the classroom windows share: a problem of their own, background work, and pictures."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QPushButton, QTableWidget, QTableWidgetItem, QWidget

from explorer.i18n import tr
from explorer.painters import painter_for
from explorer.painters.base import inset
from explorer.threads.job import Job
from explorer.widgets import theme
from explorer.widgets.job_bar import JobBar
from explorer.widgets.notice import Notice
from explorer.widgets.theme import Theme
from explorer.wording.errors import describe
from explorer.wording.names import number
from search.errors import InputError
from search.files.native import ProblemFile
from search.kinds.tour import Tour
from search.progress import Progress

Drawing = Callable[[QPainter, QRectF, Theme], None]


class Lesson(QDialog):
    """It keeps the problem that it was opened on, so editing in the main window doesn't disturb it."""

    def __init__(self, file: ProblemFile, title: str, size: QSize, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.problem: Any = file.problem
        self.method = file.method
        self.painter = painter_for(file.problem, file.positions)
        self.notice = Notice()
        self.job_bar = JobBar()
        self._job: Job | None = None
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(size.boundedTo(self.screen().availableSize() * 0.94))
        self.finished.connect(self.stop_work)

    @property
    def busy(self) -> bool:
        return self._job is not None and self._job.running

    def work(self, fn: Callable[[Progress], Any], on_done: Callable[[Any], None], label: str | None = None) -> None:
        """Run `fn` off the GUI thread, in place of any earlier work. With a label, it shows and can be cancelled."""
        self.stop_work()
        self._job = Job(self, fn)
        self._job.done.connect(on_done)
        self._job.failed.connect(self._on_failed)
        if label:
            self.job_bar.watch(self._job, label)
        self._job.start()

    def stop_work(self) -> None:
        if self._job is not None:
            self._job.cancel()
            self._job.deleteLater()
            self._job = None

    def _on_failed(self, error: Exception) -> None:
        if not isinstance(error, InputError | MemoryError | OSError):
            raise error
        self.notice.say(describe(error), "bad")


class Picture(QWidget):
    def __init__(self, name: str, drawing: Drawing | None = None) -> None:
        super().__init__()
        self._drawing = drawing
        self.setAccessibleName(name)

    def show_drawing(self, drawing: Drawing | None) -> None:
        self._drawing = drawing
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawing is not None:
            with QPainter(self) as qp:
                self._drawing(qp, inset(QRectF(self.rect()), 2), theme.current())


def button(text: str, slot: Callable[[], None], key: str = "", primary: bool = False) -> QPushButton:
    """`slot` is a bound method of a widget."""
    result = QPushButton(text, autoDefault=False)
    result.setProperty("role", "primary" if primary else "")
    result.setShortcut(QKeySequence(key))
    result.setToolTip(key)
    result.clicked.connect(slot)
    return result


def distance_table(tour: Tour) -> QTableWidget:
    table = QTableWidget(len(tour.cities), len(tour.cities))
    table.setAccessibleName(tr("Distances"))
    table.setHorizontalHeaderLabels(tour.cities)
    table.setVerticalHeaderLabels(tour.cities)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setTabKeyNavigation(False)
    for row, distances in enumerate(tour.distances):
        for column, distance in enumerate(distances):
            item = QTableWidgetItem(number(distance) if row != column else "")
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            table.setItem(row, column, item)
    table.horizontalHeader().setMinimumSectionSize(44)
    table.resizeColumnsToContents()
    table.resizeRowsToContents()
    return table
