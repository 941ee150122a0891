"""A sentence on a tint, with an icon as the second cue."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QWidget

from explorer.i18n import tr
from explorer.widgets.icons import icon, icon_button
from explorer.widgets.labels import plain_label, plain_tip
from explorer.widgets.wrapping_row import WrappingRow

ICON = 16
LONGEST = 600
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


class Offer(NamedTuple):
    text: str
    slot: Callable[[], object]
    tip: str = ""


class Banner(Notice):
    """A notice that comes and goes, with buttons for what to do next. It never takes the focus or blocks anything."""

    def __init__(self, *, closable: bool = True, slim: bool = False) -> None:
        """A `slim` one is a single line, low enough for the status bar."""
        super().__init__(padding=2 if slim else 5)
        self.label.setWordWrap(not slim)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setMinimumWidth(120)
        self.buttons: list[QPushButton] = []
        self._offers = QWidget()
        self._offer_row = QHBoxLayout(self._offers)
        self._offer_row.setContentsMargins(0, 0, 0, 0)
        self.row.removeWidget(self.label)
        self.row.addWidget(WrappingRow(self.label, self._offers), 1)
        self.close_button = icon_button("close", tr("Dismiss"), "muted")
        self.close_button.clicked.connect(self.hide)
        self.row.addWidget(self.close_button)
        self.row.addStrut(0 if slim else self.close_button.sizeHint().height())
        self.close_button.setVisible(closable)
        self.hide()

    def say(self, text: str, tone: str = "info", offers: Sequence[Offer] = ()) -> None:
        for button in self.buttons:
            self._offer_row.removeWidget(button)
            button.hide()
            button.deleteLater()
        self.buttons = [self._add_button(offer) for offer in offers]
        self._offers.setVisible(bool(offers))
        self.show()
        super().say(text if len(text) <= LONGEST else text[:LONGEST] + "…", tone)

    def _add_button(self, offer: Offer) -> QPushButton:
        button = QPushButton(offer.text)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setToolTip(plain_tip(offer.tip))
        button.clicked.connect(lambda: offer.slot())
        self._offer_row.addWidget(button)
        button.show()
        return button
