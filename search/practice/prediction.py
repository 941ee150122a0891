"""A student predicts a search: which node is taken next, then what its children's g, h and f are."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from search.common.progress import Progress
from search.errors import InputError
from search.history.explain import Child, Step, explain
from search.history.trace import Trace
from search.methods.method import Method
from search.practice.guided_search import GuidedSearch, Objection
from search.practice.values import agrees
from search.problems.problem import Problem, State, Term
from search.run import Search

MAX_CHILDREN = 12
"""Of a node with more, only the first are asked about."""

LONG_STEPS = 40
"""A longer search is not done by hand."""


Answer = Mapping[str, float | None] | None
"""A child's values by name, or None for a child that is dropped as a repeat."""


class Slip(NamedTuple):
    """A wrong entry for the child at `position`. `field` is g, h, f, dropped (it isn't) or kept (it isn't)."""

    position: int
    field: str


class Score(NamedTuple):
    right: int
    """Questions answered at the first try, with no hint."""
    asked: int
    mistakes: int
    hints: int


class Practice:
    """`question` is "node", "children", or None once the search has ended.

    Undoing takes back an answer but not its mark, so the score says what the student knew at first.
    """

    def __init__(
        self,
        problem: Problem,
        method: Method,
        any_tie: bool = True,
        ask_values: bool = True,
        progress: Progress | None = None,
    ) -> None:
        self.search = GuidedSearch(problem, method, any_tie, progress)
        self.ask_values = ask_values
        self.pending: Step | None = None
        """The step whose children are being asked about."""
        self._marks: dict[str, bool] = {}
        self._mistakes = self._hints = 0
        self.is_long = Search(problem, self.search.method).advance(LONG_STEPS) is None

    @property
    def question(self) -> str | None:
        return "children" if self.pending else None if self.search.finished else "node"

    @property
    def known(self) -> Trace:
        """The search as far as the student has worked it out."""
        return self.search.history[-2 if self.pending else -1]

    @property
    def fields(self) -> tuple[str, ...]:
        """The values that are asked for. Where f is just g or just h, it is not asked twice."""
        method = self.search.method
        return ("g", "h", "f")[: 1 + method.uses_h + (method.traits.f == "g + h")]

    @property
    def gives_h(self) -> bool:
        """Whether the student should be told h, having no way to work it out or read it off a picture."""
        method = self.search.method
        hidden = self.search.problem.notation().hidden_heuristics(backward=method.direction != "forward")
        return any(name in (method.heuristic or "") for name in hidden)

    @property
    def children(self) -> list[Child]:
        return self.pending.children[:MAX_CHILDREN] if self.pending else []

    @property
    def score(self) -> Score:
        return Score(sum(self._marks.values()), len(self._marks), self._mistakes, self._hints)

    @property
    def missed(self) -> list[tuple[int, str]]:
        """The step and the question of each that was not answered at the first try, as far as the search has come."""
        keys = (key.partition(" ") for key, right in self._marks.items() if not right)
        return [(int(step), what) for step, _, what in keys if step.isdecimal() and 0 < int(step) <= self.known.steps]

    def pick(self, row: int) -> Objection | None:
        """Answer which node is next. A right answer moves on."""
        assert self.question == "node"
        objection = self.search.objection(row)
        self._mark(objection is None)
        if objection is None:
            self.search.take(row)
            self._ask_about_last_step()
        return objection

    def answers(self) -> list[Answer]:
        """The right answer for each child."""
        trace = self.search.trace
        return [
            None if child.row is None else {name: getattr(trace, name)(child.row) for name in self.fields}
            for child in self.children
        ]

    def h_of(self, child: Child) -> float:
        """A dropped child has no row, but the node that it repeats has the same h."""
        row = child.other if child.row is None else child.row
        return 0 if row is None else self.search.trace.h(row) or 0

    def give(self, answers: Sequence[Answer]) -> list[Slip]:
        """Answer for every child. If there is no slip, it moves on."""
        assert self.question == "children"
        pairs = enumerate(zip(answers, self.answers(), strict=True))
        slips = [Slip(position, field) for position, (given, right) in pairs for field in _wrong_fields(given, right)]
        self._mark(not slips)
        if not slips:
            self.pending = None
        return slips

    def set_ask_values(self, ask: bool) -> None:
        self.ask_values = ask
        if not ask:
            self.pending = None

    def note_hint(self) -> None:
        self._hints += 1
        self._marks.setdefault(self._question_key(), False)

    def undo(self) -> None:
        """Go back one question."""
        if self.pending is None:
            self._ask_about_last_step()
            if self.pending is not None:
                return
        self.pending = None
        self.search.undo()

    def to_json(self) -> dict[str, Any]:
        return {
            "any_tie": self.search.any_tie,
            "ask_values": self.ask_values,
            "taken": self.search.trace.taken.tolist(),
            "pending": self.pending is not None,
            "marks": self._marks,
            "mistakes": self._mistakes,
            "hints": self._hints,
        }

    @classmethod
    def from_json(cls, problem: Problem, method: Method, data: Any, progress: Progress | None = None) -> "Practice":
        """Resume. The saved choices are judged again, and it stops before the first that is not allowed."""
        try:
            any_tie, ask_values, pending = (bool(data[name]) for name in ("any_tie", "ask_values", "pending"))
            taken = [int(row) for row in data["taken"]]
            marks = {key: bool(mark) for key, mark in data["marks"].items()}
            counts = int(data["mistakes"]), int(data["hints"])
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            raise InputError("practice-damaged") from None
        practice = cls(problem, method, any_tie, ask_values, progress)
        practice._marks, (practice._mistakes, practice._hints) = marks, counts
        search = practice.search
        for row in taken:
            if search.finished or not 0 <= row < search.trace.size or search.objection(row):
                return practice
            search.take(row)
        if pending:
            practice._ask_about_last_step()
        return practice

    def _ask_about_last_step(self) -> None:
        step = explain(self.search.trace, self.search.step) if self.ask_values and self.search.step else None
        self.pending = step if step and step.children else None

    def _question_key(self) -> str:
        return f"{self.known.steps + 1} {self.question}"

    def _mark(self, right: bool) -> None:
        self._marks.setdefault(self._question_key(), right)
        self._mistakes += not right


def h_terms(trace: Trace, parent: int, child: State) -> list[Term]:
    """The addends of a child's h. The problem knows them only for the way forward."""
    return [] if trace.is_backward(parent) else trace.problem.terms(child, trace.method.heuristic or "")


def _wrong_fields(given: Answer, right: Answer) -> list[str]:
    if given is None or right is None:
        return [] if given is right else ["dropped" if given is None else "kept"]
    return [name for name, value in right.items() if not agrees(given.get(name), value)]
