"""A sentence on a tint, with an icon as the second cue."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from explorer.widgets.icons import icon
from explorer.widgets.labels import plain_label

ICON = 16
_ICONS = {"info": ("info", "accent"), "good": ("check", "good"), "bad": ("warning", "bad")}


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say `text`."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Notice(QFrame):
    def __init__(self, parent: QWidget | None = None, *, padding: int = 5) -> None:
        super().__init__(parent)
        self.setProperty("tone", "info")
        self.label = plain_label(wrap=True)
        self.label.setMinimumWidth(60)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(ICON + 14, padding, 8, padding)
        self.row.addWidget(self.label, 1)

    @property
    def tone(self) -> str:
        return self.property("tone")

    def text(self) -> str:
        return self.label.text()

    def say(self, text: str, tone: str = "info") -> None:
        """The tone is "info", "good" or "bad"."""
        self.label.setText(text)
        self.setAccessibleName(text)
        if self.isVisible():
            announce(self, text)
        if tone != self.tone:
            self.setProperty("tone", tone)
            self.style().polish(self)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as qp:
            icon(*_ICONS[self.tone]).paint(qp, QRect(8, 0, ICON, self.height()), Qt.AlignmentFlag.AlignCenter)
