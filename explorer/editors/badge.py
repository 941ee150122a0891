"""Says whether the open problem can be solved, and why; or why an edit was refused."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from explorer.i18n import tr
from explorer.state.document import Document
from explorer.threads.latest import Latest
from explorer.widgets.banner import announce
from explorer.widgets.icons import icon
from explorer.widgets.labels import plain_label
from explorer.wording.outcomes import solvability_text
from search.problem import Problem

MANY_EDGES = 2000  # judging a larger graph would hold up the window
ICON = 16


class Notice(QFrame):
    """A sentence on a tint, with an icon as the second cue. The tone is "info", "good" or "bad"."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.label = plain_label(wrap=True)
        self.label.setMinimumWidth(60)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(ICON + 14, 5, 8, 5)
        layout.addWidget(self.label)
        self.say("", "info")

    @property
    def tone(self) -> str:
        return self.property("tone")

    def text(self) -> str:
        return self.label.text()

    def say(self, text: str, tone: str = "info") -> None:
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
        name, role = {"good": ("check", "good"), "bad": ("warning", "bad"), "info": ("info", "accent")}[self.tone]
        with QPainter(self) as qp:
            place = self.rect().adjusted(8, 0, 0, 0)
            place.setSize(QSize(ICON, self.height()))
            icon(name, role).paint(qp, place, Qt.AlignmentFlag.AlignCenter)


class SolvabilityBadge(Notice):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._judge = Latest(self)
        self._judge.ready.connect(self._show_verdict)
        document.problem_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        problem = self._document.problem
        self._judge.drop()
        if len(getattr(problem, "edges", ())) > MANY_EDGES:
            self.say(tr("Checking…"))
            self._judge.submit(lambda: _verdict(problem))
        else:
            self._show_verdict(_verdict(problem))

    def complain(self, text: str) -> None:
        """Show why an edit was refused, until the problem next changes."""
        self._judge.drop()
        self.say(text, "bad")

    def _show_verdict(self, verdict: tuple[str, str]) -> None:
        self.say(*verdict)


def _verdict(problem: Problem) -> tuple[str, str]:
    return solvability_text(problem), "good" if problem.solvability().solvable else "bad"
