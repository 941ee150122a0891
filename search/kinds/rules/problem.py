"""A problem stated as the course states one: states, operators and a goal test. No code of the user's is run."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from search.common.names import alphabetical
from search.common.progress import Progress, share
from search.engine.space import Model
from search.engine.state import Packed
from search.errors import InputError
from search.kinds.rules import statement
from search.kinds.rules.formulas import Parsed, parse_all
from search.kinds.rules.limits import MAX_VARIABLES
from search.kinds.rules.notation import RulesNotation
from search.kinds.rules.operators import Attempt, Layout, Operators, Values
from search.problems.fields import required
from search.problems.problem import Heuristic, Move, Problem, Solvability, normalise
from search.problems.state_graph import MAX_STATES, StateGraph, explore

QUICK_ATTEMPTS = 6000
"""Moves that can be tried in a moment, even without machine code."""
NUMBERED_BITS = 24


@dataclass(frozen=True)
class Rules(Problem):
    """The fields are given as in a problem file. A state is a tuple of the values.

    A mistake in a formula leaves a draft, which can be edited and saved. Searching it raises the mistake.

    >>> from search import solution_moves, solve
    >>> moves = [{"name": "add 1", "then": {"n": "n + 1"}}, {"name": "double", "then": {"n": "2 * n"}}]
    >>> problem = Rules({"n": (0, 20)}, start={"n": 2}, goal="n == 10", moves=moves)
    >>> [move.piece for move in solution_moves(solve(problem))]
    ['double', 'add 1', 'double']
    """

    variables: Any
    """Kept as pairs of a name and a `Range`."""
    start: Any
    goal: str
    moves: Any
    """Kept as `Rule`s."""
    valid: str = ""
    h: str = ""
    pictures: Any = ()
    """Kept as pairs of a variable's name and a `Picture`."""

    kind = "rules"
    default_heuristic = "table"
    heuristic_names = ("zero", "table")
    any_state_can_start = True
    proves_unsolvable = False

    def __post_init__(self) -> None:
        variables = statement.ranges(self.variables, "variables")
        if not variables:
            raise InputError("rules-variable-count", place="variables", count=0, limit=MAX_VARIABLES)
        normalise(
            self,
            variables=variables,
            start=statement.state_of(variables, self.start, "start"),
            moves=statement.rules(self.moves, variables),
            pictures=statement.pictures(self.pictures, variables),
            **{name: statement.formula(getattr(self, name), name) for name in ("goal", "valid", "h")},
        )
        self.encode(self.start)  # Refuses variables that need too many bits.

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Rules":
        variables, start, goal, moves = (required(data, name) for name in ("variables", "start", "goal", "moves"))
        return cls(variables, start, goal, moves, data.get("valid", ""), data.get("h", ""), data.get("pictures") or {})

    def to_json(self) -> dict[str, Any]:
        pictures = {name: picture.to_json() for name, picture in self.pictures}
        optional = {"valid": self.valid, "h": self.h, "pictures": pictures}
        return {
            "kind": "rules",
            "variables": {name: list(values) for name, values in self.variables},
            "start": dict(zip(self.state_variables, self.start, strict=True)),
            "goal": self.goal,
            "moves": [rule.to_json() for rule in self.moves],
            **{name: value for name, value in optional.items() if value},
        }

    @cached_property
    def state_variables(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.variables)

    @property
    def starts(self) -> list[Values]:
        return [self.start]

    def starting_at(self, state: Values) -> "Rules":
        other = replace(self, start=state)
        if not self.mistakes:
            normalise(other, _parsed=self._parsed, _operators=self._operators)
        return other

    def with_ends(self, start: str | None, goal: str | None) -> "Rules":
        """Each is a state as text, and the goal may be a formula instead. None keeps the problem's own."""
        if goal is not None and re.fullmatch(r"[-−0-9\s,()\[\]]+", goal):
            values = statement.typed_state(self.variables, goal, "goal")
            goal = " and ".join(map("{} == {}".format, self.state_variables, values))
        state = self.start if start is None else statement.typed_state(self.variables, start, "start")
        return replace(self, start=state, goal=self.goal if goal is None else goal)

    def text(self, state: Values) -> str:
        return " ".join(map(str, state))

    def parse(self, text: str) -> Values:
        return statement.typed_state(self.variables, text, "state")

    def notation(self) -> RulesNotation:
        return RulesNotation(self)

    # Formulas and moves.

    @cached_property
    def _parsed(self) -> Parsed:
        return parse_all(self.state_variables, {"goal": self.goal, "valid": self.valid, "h": self.h}, self.moves)

    @property
    def mistakes(self) -> list[InputError]:
        """All that show without running a formula."""
        return self._parsed.mistakes

    def without_mistakes(self) -> "Rules":
        """As much of a draft as can be run. A move with a mistake does nothing, and a missing goal is never met."""
        if not (wrong := [mistake.facts["field"] for mistake in self.mistakes]):
            return self
        broken = {field.rule for field in wrong}
        moves = [statement.Rule(rule.name) if index in broken else rule for index, rule in enumerate(self.moves)]
        whole = {field.part: "0" if field.part == "goal" else "" for field in wrong if field.rule is None}
        return replace(self, moves=moves, **whole)

    def check_complete(self) -> None:
        self._operators.is_goal(self.start)

    @cached_property
    def _operators(self) -> Operators:
        for mistake in self.mistakes:
            raise InputError(mistake.code, **mistake.facts)
        return Operators(self, self._layout, self.moves, self._parsed.formulas)

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self.variables)

    def is_goal(self, state: Values) -> bool:
        return not self.mistakes and self._operators.is_goal(state)

    def attempts(self, state: Values) -> list[Attempt]:
        """What comes of each move in this state, in order."""
        return list(self._operators.attempts(state))

    def _leading(self, state: Values, child: Values) -> list[Attempt]:
        return [each for each in self._operators.attempts(state) if each.child == child and not each.obstacle]

    def move(self, state: Values, child: Values) -> Move:
        return Move(min(self._leading(state, child), key=lambda each: each.cost).name, state, child)

    def moves_costing(self, state: Values, child: Values, cost: float) -> list[Move]:
        moves = [Move(each.name, state, child) for each in self._leading(state, child) if each.cost == cost]
        return moves or [self.move(state, child)]

    @property
    def move_names(self) -> list[str]:
        return [name for rule in self.moves for name, _ in rule.cases()]

    @property
    def uniform_costs(self) -> bool:
        return not self.mistakes and len(self._operators.costs) <= 1 and None not in self._operators.costs

    # What only a look at every state can tell.

    def _explored(self, limit: int, progress: Progress | None = None) -> StateGraph:
        most = math.prod(values.size for _, values in self.variables)
        return explore(self, self.starts, min(limit, most) + 1, progress)

    def solvability_nearby(self) -> Solvability:
        """From a quick look round the start. It raises the fault of a formula, if it meets one."""
        return self._solvability_within(QUICK_ATTEMPTS // max(1, len(self._operators.names)))

    def _solvability_within(self, limit: int) -> Solvability:
        """The fact `states` counts those that can be reached, if they are within the limit."""
        graph = self._explored(limit)
        facts = {"states": len(graph.states)} if graph.complete else {}
        if self.model().appraise(graph.states)[2].any():
            return Solvability(True, "reachable", facts)
        return Solvability(False, "reachable", facts) if graph.complete else Solvability(True, "unknown")

    def solvability(self) -> Solvability:
        return self._solvability

    @cached_property
    def _solvability(self) -> Solvability:
        try:
            near = self.solvability_nearby()
            return self._solvability_within(MAX_STATES) if near.reason == "unknown" else near
        except InputError:  # A search reports it, if it gets that far.
            return Solvability(True, "unknown")

    @property
    def heuristics(self) -> dict[str, Heuristic]:
        return self.judged_heuristics(None)

    def judged_heuristics(self, progress: Progress | None) -> dict[str, Heuristic]:
        if "table" not in self._judged:
            self._judged["table"] = self._checked_h(progress) if self.h else Heuristic()
        return self._judged

    @cached_property
    def _judged(self) -> dict[str, Heuristic]:
        return {"zero": Heuristic()}

    def _checked_h(self, progress: Progress | None) -> Heuristic:
        """Against the true cost in every state that can be reached."""
        unknown = Heuristic(admissible=False, consistent=False, checked=False)
        try:
            if not (graph := self._explored(MAX_STATES, share(progress, 0, 0.8))).complete:
                return unknown
            h, _, goal = self.model("table").appraise(graph.states)
        except InputError:
            return unknown
        if (h[graph.source] <= graph.cost + h[graph.target]).all() and not h[goal].any():
            return Heuristic()
        true_cost = graph.inverted().distances(goal)
        return Heuristic(bool((h <= true_cost).all()), consistent=False)

    # In the engine.

    def encode(self, state: Values) -> Packed:
        return self._layout.pack(state)

    def decode(self, words: Sequence[int]) -> Values:
        return self._layout.unpack(words)

    def model(
        self, heuristic: str = "zero", informed: bool = False, order: str = "given", progress: Progress | None = None
    ) -> Model:
        operators, layout, uses_h = self._operators, self._layout, heuristic != "zero"
        moves = operators.possible
        if order == "alphabetical":
            moves = sorted(moves, key=lambda move: alphabetical(operators.names[move][0]))
        space = operators.space_for(moves)
        numbered = 2**layout.bits if layout.bits <= NUMBERED_BITS else 0
        fault = partial(operators.raise_fault, uses_h)
        branching = max(1, len(space.moves))
        return Model(
            space, layout.words, branching, int(uses_h), space.unit, True, numbered=numbered, raise_fault=fault
        )
