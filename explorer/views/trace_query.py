"""Asking a question whose cost grows with the trace, without stalling the window or the search."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from explorer.threads.latest import Latest

if TYPE_CHECKING:
    from explorer.state.current_run import Run

SMALL_TRACE = 20_000
SHORTEST_REST = 0.07


class TraceQuery(Latest):
    """Answers the newest question: on a small trace at once, and on a large one off the GUI thread.

    So too where the answer may call the user's own code, which can take any time.
    """

    def __init__(self, parent: QObject, run: Run) -> None:
        super().__init__(parent)
        self._run = run
        run.cleared.connect(self.drop)
        run.running_changed.connect(self.end_rest)

    @property
    def in_background(self) -> bool:
        trace = self._run.trace
        return trace is not None and (trace.size > SMALL_TRACE or not trace.sides[0].model.pure)

    def ask(self, question: Callable[[], object]) -> None:
        self.submit(question, on_gui_thread=not self.in_background)

    def rest_after(self, seconds: float) -> float:
        if self._run.running:
            return max(SHORTEST_REST, 12 * seconds)
        # Scrubbing asks without a break, and the tree needs a core too.
        return max(SHORTEST_REST, 2 * seconds) if self.in_background else 0
