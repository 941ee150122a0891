"""What the two pages of the Exercises window share."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.classroom.lesson import Page
from explorer.i18n import tr
from explorer.widgets.containers import row


class SetPage(Page):
    """It does one job at a time, which goes on while the other page is shown, and takes a file dropped on it."""

    set_wanted = Signal(object)
    """The path of a set to open."""

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.job_bar.cancelled.connect(lambda: self.notice.say(tr("Cancelled.")))

    def lay_out(self, body: QWidget, *buttons: QWidget | None) -> None:
        """Among the buttons, None is the gap."""
        layout = QVBoxLayout(self)
        layout.addWidget(body, 1)
        layout.addWidget(self.notice)
        layout.addWidget(self.job_bar)
        layout.addWidget(row(*buttons))

    def take_dropped(self, path: Path) -> None:
        raise NotImplementedError

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if len(urls) == 1 and urls[0].isLocalFile():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take_dropped(Path(event.mimeData().urls()[0].toLocalFile()))
