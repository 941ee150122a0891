"""Problems written in plain Python. A packed state is the number of a Python object, with a bit for a goal.

The kernel pauses in `successors` and calls back into Python, so these run through the same methods as any kind.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NoReturn

from search.common.costs import FINEST_UNIT
from search.common.progress import Progress
from search.engine.space import Model
from search.engine.state import Packed
from search.errors import InputError
from search.kinds.custom.aima import heuristic_of, successors_of
from search.kinds.custom.callbacks import MAX_SUCCESSORS, Callbacks, Numbering
from search.problems.problem import Heuristic, Move, Problem, Solvability, State


class Custom(Problem):
    """A problem given by functions. States are any hashable values.

    `successors(state)` gives (child, cost) pairs. The heuristic `h`, if there is one, is named "h".
    """

    kind = "custom"
    any_state_can_start = True
    proves_unsolvable = False

    def __init__(
        self,
        start: Hashable,
        successors: Callable[[Any], Iterable[tuple[Hashable, float]]],
        is_goal: Callable[[Any], bool],
        h: Callable[[Any], float] | None = None,
    ) -> None:
        self._start, self._successors, self._is_goal, self._h = start, successors, is_goal, h
        self._met = Numbering(is_goal)

    @classmethod
    def from_aima(cls, problem: Any) -> "Custom":
        """An object with aima-python's `initial`, `actions`, `result`, `goal_test`, `path_cost` and perhaps `h`."""
        is_goal = getattr(problem, "goal_test", None) or problem.is_goal
        return cls(problem.initial, successors_of(problem), is_goal, heuristic_of(problem))

    @property
    def default_heuristic(self) -> str:  # type: ignore[override]
        return "h" if self._h else "zero"

    @property
    def starts(self) -> list[State]:
        return [self._start]

    @property
    def heuristics(self) -> dict[str, Heuristic]:
        return {"zero": Heuristic()} | ({"h": Heuristic(admissible=False, consistent=False)} if self._h else {})

    @property
    def uniform_costs(self) -> bool:
        return False

    def is_goal(self, state: State) -> bool:
        return bool(self._is_goal(state))

    def text(self, state: State) -> str:
        return str(state)

    def parse(self, text: str) -> State:
        for state in self._met.states:
            if self.text(state) == text:
                return state
        raise InputError("unknown-node", place="state", value=text)

    def move(self, state: State, child: State) -> Move:
        return Move(None, state, child)

    def starting_at(self, state: State) -> "Custom":
        return Custom(state, self._successors, self._is_goal, self._h)

    def solvability(self) -> Solvability:
        return Solvability(True, "unknown")

    def to_json(self) -> NoReturn:
        raise TypeError("functions can't be saved; save search.explored_graph(trace) instead")

    def encode(self, state: State) -> Packed:
        return self._met.number(state), 0, 0

    def decode(self, words: Sequence[int]) -> State:
        return self._met.states[words[0] >> 1]

    def model(
        self, heuristic: str = "zero", informed: bool = False, order: str = "given", progress: Progress | None = None
    ) -> Model:
        given, uses_h = self._successors, int(heuristic != "zero")
        by_name = order == "alphabetical"
        successors = (lambda state: sorted(given(state), key=lambda pair: str(pair[0]))) if by_name else given
        calls = Callbacks(self._met, successors, self._h if uses_h else None)
        space, fault = calls.space, calls.raise_fault
        return Model(space, 1, MAX_SUCCESSORS, uses_h, FINEST_UNIT, wide=True, pure=False, raise_fault=fault)
