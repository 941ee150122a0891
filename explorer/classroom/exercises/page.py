"""What the two pages of the Exercises window share."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.state import settings
from explorer.widgets.notice import Notice
from explorer.widgets.work_panel import WorkPanel


class Page(WorkPanel):
    """It does one job at a time, which goes on while the other page is shown, and takes a file dropped on it."""

    set_wanted = Signal(object)
    """The path of a set to open."""

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.notice = Notice()
        self.job_bar.cancelled.connect(lambda: self.notice.say(tr("Cancelled.")))

    def lay_out(self, body: QWidget, *buttons: QWidget | None) -> None:
        """Among the buttons, None is the gap."""
        bottom = QHBoxLayout()
        for each in buttons:
            if each:
                bottom.addWidget(each)
            else:
                bottom.addStretch()
        layout = QVBoxLayout(self)
        layout.addWidget(body, 1)
        layout.addWidget(self.notice)
        layout.addWidget(self.job_bar)
        layout.addLayout(bottom)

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

    def take_dropped(self, path: Path) -> None:
        raise NotImplementedError

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if len(urls) == 1 and urls[0].isLocalFile():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take_dropped(Path(event.mimeData().urls()[0].toLocalFile()))
