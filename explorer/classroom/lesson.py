"""What the pages of the Practice and Exercises windows are built from."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from explorer.catalog import view_of
from explorer.painters import painter_for
from explorer.painters.base import inset
from explorer.state import settings
from explorer.widgets import theme
from explorer.widgets.notice import Notice
from explorer.widgets.theme import Theme
from explorer.widgets.work_panel import WorkPanel
from search.files.native import ProblemFile
from search.methods.method import Method

Drawing = Callable[[QPainter, QRectF, Theme], None]


class Page(WorkPanel):
    """A subclass lays out `notice`, which also shows failures."""

    def __init__(self) -> None:
        super().__init__()
        self.notice = Notice()

    def complain(self, text: str) -> None:
        self.notice.say(text, "bad")

    def ask_for(self, title: str, take: Callable[[Path], object], files: str | None = None) -> None:
        """For a file that the filter `files` lets through, or without one for a folder."""
        dialog = QFileDialog(self, title, str(settings.last_folder()), files or "")
        dialog.setFileMode(QFileDialog.FileMode.Directory if files is None else QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: settings.remember_folder(Path(name)))
        dialog.fileSelected.connect(lambda name: take(Path(name)))
        dialog.open()


class Lesson(Page):
    """It keeps the problem that it was opened on, so editing in the main window doesn't disturb it."""

    proposed = Signal(object)
    """Another problem to work on, as a file."""

    def __init__(self, file: ProblemFile) -> None:
        super().__init__()
        self.file = file
        self.problem: Any = file.problem
        self.method = file.method
        self.view = view_of(file.problem.kind)
        self.painter = painter_for(file.problem, file.positions)

    @property
    def has_typed_work(self) -> bool:
        """Whether closing it would lose text."""
        return False

    def take_method(self, method: Method) -> bool:
        """Whether the page can go on under this method, with what the student has done so far."""
        return method == self.method

    def statement(self) -> QWidget | None:
        """What a student needs beyond the problem's picture."""
        return self.view.load(self.view.statement)(self.problem) if self.view.statement else None


class Picture(QWidget):
    clicked = Signal(QPointF)

    def __init__(self, name: str, drawing: Drawing | None = None) -> None:
        super().__init__()
        self._drawing = drawing
        self.setAccessibleName(name)

    def show_drawing(self, drawing: Drawing | None) -> None:
        self._drawing = drawing
        self.update()

    @property
    def room(self) -> QRectF:
        return inset(QRectF(self.rect()), 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.type() == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(event.position())
        else:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawing is not None:
            with QPainter(self) as qp:
                self._drawing(qp, self.room, theme.current())
