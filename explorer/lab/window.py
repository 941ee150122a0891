"""What the lab's windows share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QSplitter, QToolButton, QWidget

from explorer.state.host import Host
from explorer.threads.job import Job
from explorer.widgets.icons import set_icon
from explorer.widgets.labels import plain_label
from explorer.widgets.side_window import SideWindow
from search.common.progress import Progress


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


class LabWindow(SideWindow):
    def __init__(self, host: Host, title: str, width: int, height: int) -> None:
        super().__init__(host.widget, title, QSize(width, height))
        self.host = host
        self.failure = plain_label(role="bad", wrap=True)
        self.failure.setParent(self)
        self.failure.hide()

    def experiment(self, label: str, fn: Callable[[Progress], Any], on_done: Callable[[Any], object]) -> Job:
        self.failure.hide()
        return self.work(label, fn, on_done)

    def complain(self, text: str) -> None:
        self.failure.setText(text)
        self.failure.show()
