"""Says whether the open problem can be solved, and why; or why an edit was refused."""

from explorer.catalog import view_of
from explorer.i18n import tr
from explorer.state.document import Document
from explorer.threads.latest import Latest
from explorer.widgets.notice import Notice

BULKY = 2000  # Judging a larger problem would hold up the window.


class SolvabilityBadge(Notice):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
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

    def _show_verdict(self, verdict: tuple[str, str]) -> None:
        self.say(*verdict)
