"""A sentence on a tinted strip, with buttons for what to do next. It never takes the focus or blocks anything."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QToolButton, QWidget

from explorer.i18n import tr
from explorer.widgets.icons import icon_button, set_icon
from explorer.widgets.labels import plain_label, plain_tip

_ICONS = {"info": ("info", "accent"), "good": ("solved", "good"), "bad": ("warning", "bad")}
LONGEST = 600


class Offer(NamedTuple):
    text: str
    slot: Callable[[], object]
    tip: str = ""


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say `text`."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Banner(QFrame):
    def __init__(self, parent: QWidget | None = None, *, closable: bool = True) -> None:
        super().__init__(parent)
        self.label = plain_label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setMinimumWidth(120)
        self.buttons: list[QPushButton] = []
        self._mark = QToolButton()
        self._mark.setIconSize(QSize(20, 20))
        self._mark.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._mark.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.close_button = icon_button("close", tr("Dismiss"), "muted")
        self.close_button.clicked.connect(self.hide)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(6, 4, 6, 4)
        self._row.addWidget(self._mark)
        self._row.addWidget(self.label, 1)
        self._row.addWidget(self.close_button)
        self.close_button.setVisible(closable)
        self.hide()

    def say(self, text: str, tone: str = "info", offers: Sequence[Offer] = ()) -> None:
        """Show `text`. The tone is "info", "good" or "bad"."""
        self.label.setText(text if len(text) <= LONGEST else text[:LONGEST] + "…")
        self.setProperty("tone", tone)
        self.style().polish(self)
        set_icon(self._mark, *_ICONS[tone])
        for button in self.buttons:
            self._row.removeWidget(button)
            button.hide()
            button.deleteLater()
        self.buttons = [self._add_button(offer) for offer in offers]
        self.show()
        announce(self, text)

    def _add_button(self, offer: Offer) -> QPushButton:
        button = QPushButton(offer.text)
        button.setToolTip(plain_tip(offer.tip))
        button.clicked.connect(partial(_call, offer.slot))
        self._row.insertWidget(self._row.count() - 1, button)
        button.show()
        return button


def _call(slot: Callable[[], object], _checked: bool = False) -> None:
    slot()
