"""What the sources of problems share: a candidate, and a limit on fruitless work."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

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
BLOCKS_NODE = 4
"""What any other kind's node costs, in nodes of tiles."""


class Candidate(NamedTuple):
    """A problem whose least-cost solution has the wanted number of moves."""

    problem: Problem
    positions: Mapping[str, tuple[float, float]] = {}


class Effort:
    """Runs the searches for one set, and keeps count of them."""

    def __init__(self, count: int, progress: Progress | None) -> None:
        self._count, self._progress = count, progress
        self.found = self.spent = 0

    @property
    def exhausted(self) -> bool:
        return self.spent > PATIENCE

    def reward(self) -> None:
        self.found, self.spent = self.found + 1, 0

    def report(self, _: float = 0) -> None:
        if self._progress:
            self._progress(self.found / self._count)

    def search(self, problem: Problem, method: Method, max_nodes: int = MAX_NODES) -> Trace:
        self.report()
        limited = replace(method, max_nodes=min(max_nodes, method.max_nodes or max_nodes))
        trace = Search(problem, limited, self.report, cores=1).run(self.report)
        self.spent += SET_UP + trace.generated * (1 if problem.kind == "tiles" else BLOCKS_NODE)
        return trace
