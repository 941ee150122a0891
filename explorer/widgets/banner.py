"""A notice that comes and goes, with buttons for what to do next. It never takes the focus or blocks anything."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from explorer.i18n import tr
from explorer.widgets.icons import icon_button
from explorer.widgets.labels import plain_tip
from explorer.widgets.notice import Notice

LONGEST = 600


class Offer(NamedTuple):
    text: str
    slot: Callable[[], object]
    tip: str = ""


class Banner(Notice):
    def __init__(self, *, closable: bool = True, slim: bool = False) -> None:
        """A `slim` one is a single line, low enough for the status bar."""
        super().__init__(padding=2 if slim else 5)
        self.label.setWordWrap(not slim)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setMinimumWidth(120)
        self.buttons: list[QPushButton] = []
        self.close_button = icon_button("close", tr("Dismiss"), "muted")
        self.close_button.clicked.connect(self.hide)
        self.row.addWidget(self.close_button)
        self.row.addStrut(0 if slim else self.close_button.sizeHint().height())
        self.close_button.setVisible(closable)
        self.hide()

    def say(self, text: str, tone: str = "info", offers: Sequence[Offer] = ()) -> None:
        for button in self.buttons:
            self.row.removeWidget(button)
            button.hide()
            button.deleteLater()
        self.buttons = [self._add_button(offer) for offer in offers]
        self.show()
        super().say(text if len(text) <= LONGEST else text[:LONGEST] + "…", tone)

    def _add_button(self, offer: Offer) -> QPushButton:
        button = QPushButton(offer.text)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setToolTip(plain_tip(offer.tip))
        button.clicked.connect(lambda: offer.slot())
        self.row.insertWidget(self.row.indexOf(self.close_button), button)
        button.show()
        return button
