"""The searches for one set of exercises, with a limit on fruitless work."""

from dataclasses import replace

from search.common.progress import Progress
from search.history.trace import Trace
from search.methods.method import Method
from search.problems.problem import Problem
from search.run import Search

MAX_NODES = 2_000_000
"""In one search."""
PATIENCE = 6_000_000
"""Nodes generated since the last exercise was found. It is not a time, so that a seed gives one result anywhere."""
SET_UP = 2_000
"""What starting a search costs, in nodes."""


class Effort:
    """Runs the searches for one set, and keeps count of them."""

    def __init__(self, count: int, node_work: int, progress: Progress | None) -> None:
        self._count, self._node_work, self._progress = count, node_work, progress
        self.found = self.spent = 0

    @property
    def exhausted(self) -> bool:
        return self.spent > PATIENCE

    def note_found(self) -> None:
        self.found, self.spent = self.found + 1, 0

    def report(self, _: float = 0) -> None:
        if self._progress:
            self._progress(self.found / self._count)

    def search(self, problem: Problem, method: Method, max_nodes: int = MAX_NODES) -> Trace:
        self.report()
        limited = replace(method, max_nodes=min(max_nodes, method.max_nodes or max_nodes))
        trace = Search(problem, limited, self.report, cores=1).run(self.report)
        self.spent += SET_UP + trace.generated * self._node_work
        return trace
