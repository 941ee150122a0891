"""Says whether the open problem can be solved, and why; or why an edit was refused."""

from explorer.i18n import tr
from explorer.state.document import Document
from explorer.threads.latest import Latest
from explorer.widgets.notice import Notice
from explorer.wording.outcomes import solvability_text
from search.problems.problem import Problem

MANY_EDGES = 2000  # judging a larger graph would hold up the window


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
    solvable, reason, _ = problem.solvability()
    to_do = {"no-start": tr("Pick a node and tick Start."), "no-goal": tr("Pick a node and tick Goal.")}
    if reason not in to_do:
        return solvability_text(problem), "good" if solvable else "bad"
    return to_do[reason] if getattr(problem, "nodes", ()) else tr("The graph is empty."), "info"
