"""Says whether the open problem can be solved, and why; or why an edit was refused."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QPushButton

from explorer.catalog import view_of
from explorer.i18n import tr
from explorer.state.document import Document
from explorer.threads.latest import Latest
from explorer.widgets.labels import plain_tip
from explorer.widgets.notice import Notice, Offer

BULKY = 2000  # Judging a larger problem would hold up the window.


class SolvabilityBadge(Notice):
    def __init__(self, document: Document, remedy: Callable[[Any], Offer | None] | None = None) -> None:
        """With a `remedy`, the verdict is always one line high, so that nothing moves under the pointer."""
        super().__init__(padding=2 if remedy else 5)
        self._document, self._remedy = document, remedy
        self._offer: Offer | None = None
        self.button = QPushButton()
        self.button.clicked.connect(self._take_offer)
        self.row.addWidget(self.button)
        self.row.addStrut(self.button.sizeHint().height() if remedy else 0)
        self._judge = Latest(self)
        self._judge.ready.connect(self._show_verdict)
        document.problem_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        problem = self._document.problem
        view = view_of(problem.kind)
        self._judge.drop()
        if view.bulk(problem) > BULKY:
            self.say(tr("Checking…"))
            self._judge.submit(lambda: view.verdict(problem))
        else:
            self._show_verdict(view.verdict(problem))

    def complain(self, text: str) -> None:
        """Show why an edit was refused, until the problem next changes."""
        self._judge.drop()
        self.say(text, "bad")

    def say(self, text: str, tone: str = "info") -> None:
        self.button.hide()
        self.setToolTip("")
        super().say(text, tone)

    def _show_verdict(self, verdict: tuple[str, str]) -> None:
        text, tone = verdict
        self._offer = self._remedy(self._document.problem) if self._remedy and tone == "bad" else None
        self.say(tr("Unsolvable") if self._offer else text, tone)
        if self._offer:
            self.setToolTip(plain_tip(text))
            self.button.setText(self._offer.text)
            self.button.setToolTip(plain_tip(self._offer.tip))
            self.button.show()

    def _take_offer(self) -> None:
        if self._offer:
            self._offer.slot()
