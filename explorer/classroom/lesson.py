"""What the classroom windows share: a problem of their own and pictures."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.catalog import view_of
from explorer.painters import painter_for
from explorer.painters.base import inset
from explorer.widgets import theme
from explorer.widgets.notice import Notice
from explorer.widgets.side_window import SideWindow, bring_up
from explorer.widgets.theme import Theme
from search.files.native import ProblemFile
from search.methods.method import Method

Drawing = Callable[[QPainter, QRectF, Theme], None]


class Lesson(SideWindow):
    """It keeps the problem that it was opened on, so editing in the main window doesn't disturb it."""

    def __init__(self, file: ProblemFile, title: str, size: QSize, parent: QWidget | None) -> None:
        super().__init__(parent, title, size)
        self.problem: Any = file.problem
        self.method = file.method
        self.view = view_of(file.problem.kind)
        self.painter = painter_for(file.problem, file.positions)
        self.notice = Notice()

    @classmethod
    def open_on(cls: Any, file: ProblemFile, parent: QWidget) -> None:
        """Raise the window if it is open on this problem and can take the method; otherwise open it afresh."""
        window = next((each for each in parent.findChildren(cls) if each.isVisible()), None)
        if window is not None and not (window.problem == file.problem and window.take_method(file.method)):
            window.close()
            window = None
        bring_up(window or cls(file, parent))

    def take_method(self, method: Method) -> bool:
        """Whether the window can go on under this method, with what the student has done so far."""
        return method == self.method

    def statement(self) -> QWidget | None:
        """What a student needs beyond the problem's picture."""
        return self.view.load(self.view.statement)(self.problem) if self.view.statement else None

    def complain(self, text: str) -> None:
        self.notice.say(text, "bad")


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
