"""Problems written in plain Python. A packed state is the number of a Python object, with a bit for a goal.

The kernel pauses in `successors` and calls back into Python, so these run through the same methods as any kind.
"""

import ctypes
import threading
from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy import uint64

from search.common.costs import FINEST_UNIT, MAX_UNITS, checked_cost, checked_estimate, to_units
from search.common.progress import Progress
from search.engine.space import Model
from search.engine.state import Packed
from search.errors import InputError
from search.kinds.custom.aima import heuristic_of, successors_of
from search.kinds.custom.space import RECENT, UNKNOWN, CustomSpace
from search.problems.problem import Heuristic, Move, Problem, Solvability, State

MAX_SUCCESSORS = 2**14


Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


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
        self._states: list[State] = []
        self._numbers: dict[State, int] = {}
        self._lock = threading.Lock()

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
        for state in self._states:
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

    def _add(self, state: State) -> int:
        goal = 1 if self._is_goal(state) else 0
        with self._lock:
            self._states.append(state)
            return self._numbers.setdefault(state, 2 * len(self._states) - 2 + goal)

    def encode(self, state: State) -> Packed:
        return uint64(self._numbers[state] if state in self._numbers else self._add(state)), uint64(0), uint64(0)

    def decode(self, words: Sequence[int]) -> State:
        return self._states[words[0] >> 1]

    def model(
        self, heuristic: str = "zero", informed: bool = False, by_name: bool = False, progress: Progress | None = None
    ) -> Model:
        bridge = _Bridge(self, heuristic != "zero", by_name)
        expand, estimate = map(_address, bridge.callbacks)
        space = CustomSpace(expand, estimate, bridge.answers, np.full((RECENT, 2), UNKNOWN))
        uses_h = int(heuristic != "zero")
        return Model(
            space, 1, MAX_SUCCESSORS, uses_h, FINEST_UNIT, wide=True, parallel=False, raise_fault=bridge.raise_fault
        )


def as_problem(problem: Any) -> Problem:
    """One of ours as it is, or an aima-python problem as a `Custom`."""
    if isinstance(problem, Problem):
        return problem
    if not all(hasattr(problem, name) for name in ("initial", "actions", "result")):
        raise TypeError(
            f"{type(problem).__name__} is not a problem: pass read(path).problem, from_networkx(...) or Custom(...)"
        )
    return Custom.from_aima(problem)


def _address(callback: Any) -> int:
    return ctypes.cast(callback, ctypes.c_void_p).value or 0


class _Units(dict[float, int]):
    """Costs in the engine's units. Checking each value once keeps a callback short."""

    def __init__(self, place: str, checked: Callable[[Any, str], float]) -> None:
        self._place, self._checked = place, checked

    def __missing__(self, value: float) -> int:
        units = to_units(self._checked(value, self._place), FINEST_UNIT)
        if units > MAX_UNITS:
            raise InputError("cost-too-large", place=self._place)
        if len(self) < 2**16:
            self[value] = units
        return units


class _Bridge:
    """The Python end of the callbacks. Each returns its answer plus one, so that the 0 of a failure is negative."""

    def __init__(self, problem: Custom, uses_h: bool, by_name: bool) -> None:
        self.answers = np.empty(3 * MAX_SUCCESSORS, np.int64)
        self._error: BaseException = KeyboardInterrupt()  # The one error that can strike outside a `try`.
        states, known, add = problem._states, problem._numbers.get, problem._add
        units, h_units = _Units("cost", checked_cost), _Units("h", checked_estimate)
        h, answers = problem._h if uses_h else None, self.answers.data.cast("B").cast("q")
        given = problem._successors
        successors = (lambda state: sorted(given(state), key=lambda pair: str(pair[0]))) if by_name else given

        def expand(number: int) -> int:
            try:
                found: list[int] = []
                for child, cost in successors(states[number >> 1]):
                    child_number = known(child)
                    if child_number is None:
                        found += add(child), units[cost], h_units[h(child)] if h else 0
                    else:
                        found += child_number, units[cost], UNKNOWN
                if len(found) > len(answers):
                    raise InputError("too-many-successors", limit=MAX_SUCCESSORS)
                answers[: len(found)] = array("q", found)
                return len(found) // 3 + 1
            except BaseException as error:
                self._error = error
                return 0

        def estimate(number: int) -> int:
            try:
                return (h_units[h(states[number >> 1])] if h else 0) + 1
            except BaseException as error:
                self._error = error
                return 0

        self.callbacks = Callback(expand), Callback(estimate)

    def raise_fault(self, state: Sequence[int], g: int, depth: int) -> NoReturn:
        raise self._error
