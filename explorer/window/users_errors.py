"""Shows an exception in the code of a script's problem, with its traceback."""

from functools import partial

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.widgets.notice import Offer
from explorer.widgets.side_window import SideWindow, bring_up, button, visible_window
from explorer.window.main_window import MainWindow
from explorer.wording.errors import describe
from search.errors import users_traceback


class TracebackWindow(SideWindow):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("An exception in the problem's code"), QSize(820, 340))
        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setAccessibleName(tr("Traceback"))
        row = QHBoxLayout()
        row.addStretch(1)
        row.addWidget(button(tr("Copy"), lambda: QGuiApplication.clipboard().setText(self.text.toPlainText())))
        row.addWidget(button(tr("Close"), self.close, primary=True))
        column = QVBoxLayout(self)
        column.addWidget(self.text)
        column.addLayout(row)


def _open_traceback(parent: QWidget, text: str) -> None:
    window = visible_window(parent, TracebackWindow) or TracebackWindow(parent)
    window.text.setPlainText(text.rstrip())
    bring_up(window)
    window.text.verticalScrollBar().setValue(window.text.verticalScrollBar().maximum())


class UsersErrors:
    def __init__(self) -> None:
        self._last_place = ""

    def show(self, error: BaseException, window: MainWindow) -> bool:
        """Whether it is the user's. One that recurs, as in drawing a state, opens its traceback only once."""
        report = users_traceback(error)
        if report is None:
            return False
        open_it = partial(_open_traceback, window, report)
        text = tr("The problem's code raised an exception. {cause}", cause=describe(error))
        window.messages.notify(text, "bad", (Offer(tr("Traceback"), open_it),))
        place = report.rpartition('File "')[2].partition("\n")[0]
        if place != self._last_place:
            self._last_place = place
            QTimer.singleShot(0, window, open_it)
        return True
