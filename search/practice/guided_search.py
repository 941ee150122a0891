"""A search that follows a student's choices for as long as its method allows them, and says why when it doesn't."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from search.common.progress import Progress
from search.history.explain import tie_rule
from search.history.trace import Status, Trace
from search.methods.method import Method
from search.problems.choice import choose, doubt
from search.problems.problem import Problem, State
from search.run import Search


class Objection(NamedTuple):
    """Why a node is not the next one.

    `reason` is larger-f, deeper, not-latest, larger-h, other-side, sibling-order, queue-order, a tie rule of `explain`,
    dearer-move, larger-f-sibling, larger-h-level, larger-value, stays-below,
    or, for a node that is not on OPEN, closed, discarded or not-generated.
    """

    reason: str
    row: int | None
    expected: int


class GuidedSearch:
    """With `any_tie`, any node that ties with the first of OPEN may be taken.

    That needs the engine's manual mode, so the order of a method that has none is always strict.
    """

    def __init__(self, problem: Problem, method: Method, any_tie: bool, progress: Progress | None = None) -> None:
        method = choose(problem, replace(method, manual=False), progress)
        self.problem = problem
        self.any_tie = any_tie and allows_ties(method)
        # Stepping through an unsolvable puzzle is as good an exercise as any, and a budget is no rule of the method.
        self.method = replace(method, exhaust=True, max_nodes=None)
        self._search, self._undone = self._new_search(progress), False
        self._doubt = doubt(problem, self.method, progress)
        self.overlooked: set[int] = set()
        """Rows that the student has passed over. They stand in no other node's way, and may be taken at any time."""
        self.history = [self._snapshot()]
        """A snapshot for each step so far."""
        self._open: tuple[Trace | None, list[int]] = None, []

    @property
    def trace(self) -> Trace:
        return self.history[-1]

    @property
    def step(self) -> int:
        return len(self.history) - 1

    @property
    def finished(self) -> bool:
        return self.trace.outcome is not None

    def open_rows(self) -> list[int]:
        if self._open[0] is not self.trace:
            self._open = self.trace, self.trace.open_rows(self.step).tolist()
        return self._open[1]

    def expected(self) -> int:
        """The row that the method itself takes next."""
        if self.method.direction != "both":
            return next((row for row in self.open_rows() if row not in self.overlooked), self.open_rows()[0])
        backward = self.step % 2 == 1
        return next(row for row in self.open_rows() if self.trace.is_backward(row) == backward)

    def tied_rows(self) -> list[int]:
        """The rows of OPEN that only the tie rule puts in order."""
        expected = self.expected()
        return [row for row in self.open_rows() if self._outranked(row, expected) is None]

    def position(self) -> Hashable:
        """Depth-first searches that agree on this go on alike, in whatever order they came here."""
        trace, repeats = self.trace, self.method.conventions.repeats

        def nodes(rows: list[int]) -> tuple[tuple[State, int], ...]:
            return tuple((trace.state(row), int(trace.depth[row])) for row in rows)

        checked = (
            [] if repeats == "none" else trace.path(self.expected()) if repeats == "path" else trace.taken.tolist()
        )
        return nodes(self.open_rows()), frozenset(nodes(checked))

    def objection(self, row: int) -> Objection | None:
        expected = self.expected()
        if row == expected:
            return None
        if row not in self.open_rows():
            if self.trace.status([row], self.step)[0] == Status.DISCARDED:
                return Objection("discarded", row, expected)
            return Objection("closed" if self.trace.closed_at(row) else "not-generated", row, expected)
        reason = self._outranked(row, expected)
        if row in self.overlooked or (reason is None and self.any_tie):
            return None
        tie = tie_rule(self.trace, expected, row) if self.method.best_first else self._blind_tie(row, expected)
        return Objection(reason or tie, row, expected)

    def row_for(self, state: State) -> int | Objection:
        """The row to take if the student names this state, or why there is none."""
        expected = self.expected()
        if self.trace.state(expected) == state:
            return expected
        rows = self.trace.find(state).tolist()
        waiting = [row for row in self.open_rows() if row in rows] if rows else []
        if not waiting and (not rows or not self.method.traits.keeps_closed):
            return Objection("not-generated", None, expected)
        first = (waiting or rows[-1:])[0]  # Of several on OPEN, no later one can be allowed unless this is.
        return self.objection(first) or first

    def take(self, row: int) -> None:
        """Take the expected row or, where ties are allowed at all, any row of OPEN."""
        if self._undone:
            self._replay(self.trace.taken.tolist())
        self._advance(row, is_first=row == self.open_rows()[0])
        self.history.append(self._snapshot())

    def undo(self) -> None:
        if self.step:
            self.history.pop()
            self._undone = True

    def _new_search(self, progress: Progress | None = None) -> Search:
        return Search(self.problem, replace(self.method, manual=allows_ties(self.method)), progress)

    def _snapshot(self) -> Trace:
        """While only ties are chosen by hand, the run is the method's own and keeps its guarantee."""
        trace = self._search.trace()
        unsure = "manual" if self.overlooked else self._doubt
        return replace(trace, method=self.method, doubt=unsure)

    def _advance(self, row: int, is_first: bool = False) -> None:
        if is_first or not self._search.method.manual:
            self._search.advance(1)
        else:
            self._search.take(row)

    def _replay(self, rows: Sequence[int]) -> None:
        """History is append-only, so going on from an earlier step needs a fresh search."""
        self._search, self._undone = self._new_search(), False
        for row in rows:
            self._advance(row)

    def _outranked(self, row: int, expected: int) -> str | None:
        """Why `row` comes later under every tie rule, if it does."""
        trace, method = self.trace, self.method
        if trace.is_backward(row) != trace.is_backward(expected):
            return "other-side"
        if method.best_first:
            return "larger-f" if trace.f(row) != trace.f(expected) else None
        if method.traits.forgets:
            if trace.value(row, self.step) != trace.value(expected, self.step):
                return "larger-value"
            return "stays-below" if trace.parent[row] != trace.parent[expected] else None
        if method.traits.order != "stack":
            if trace.depth[row] != trace.depth[expected]:
                return "deeper"
            return "larger-h-level" if trace.h(row) != trace.h(expected) else None
        if trace.created(row) != trace.created(expected):
            return "not-latest"
        match method.traits.children_by:
            case "h" if trace.depth[row] > 0 and trace.h(row) != trace.h(expected):  # Starts keep the file's order.
                return "larger-h"
            case "cost" if trace.g(row) != trace.g(expected):
                return "dearer-move"
            case "f" if trace.f(row) != trace.f(expected):
                return "larger-f-sibling"
        return None

    def _blind_tie(self, row: int, expected: int) -> str:
        return "sibling-order" if self.trace.parent[row] == self.trace.parent[expected] >= 0 else "queue-order"


def allows_ties(method: Method) -> bool:
    return method.takes("manual") and method.direction != "both"
