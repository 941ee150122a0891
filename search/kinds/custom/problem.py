"""Problems written in plain Python. A packed state is the number of a Python object, with a bit for a goal.

The kernel pauses in `successors` and calls back into Python, so these run through the same methods as any kind.
"""

import contextlib
import math
import time
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NoReturn

from search.common.progress import Progress
from search.engine.space import Model
from search.engine.state import Packed
from search.errors import InputError
from search.kinds.custom.aima import heuristic_of, successors_of
from search.kinds.custom.callbacks import MAX_SUCCESSORS, Numbering, Successors, model_of
from search.kinds.custom.text import readable
from search.problems.problem import Heuristic, Move, Problem, Solvability, State

CALLS_USERS_CODE = True  # See `search.errors.users_traceback`.
GLIMPSE_MOVES, GLIMPSE_SECONDS = 12, 0.05


def _named(state: State, move: Sequence[Any]) -> Move:
    """An action that only repeats the child is no name."""
    child, _, *action = move
    name = readable(action[0]) if action else None
    return Move(None if name == readable(child) else name, state, child)


class Custom(Problem):
    """A problem given by functions. States are any hashable values.

    `successors(state)` gives (child, cost), or (child, cost, action) to name the move. The heuristic `h`, if there
    is one, is named "h". `text(state)` is how a state is shown, on one line or several.
    """

    kind = "custom"
    any_state_can_start = True
    proves_unsolvable = False
    stated_goal: Any = None
    """The `goal` of an aima-python problem. It is only shown."""

    def __init__(
        self,
        start: Hashable,
        successors: Successors,
        is_goal: Callable[[Any], bool],
        h: Callable[[Any], float] | None = None,
        text: Callable[[Any], str] = readable,
    ) -> None:
        self._start, self._successors, self._is_goal, self._h = start, successors, is_goal, h
        self._text, self._met = text, Numbering(is_goal)

    @classmethod
    def from_aima(cls, problem: Any, text: Callable[[Any], str] = readable) -> "Custom":
        """An object with aima-python's `initial`, `actions`, `result`, `goal_test`, `path_cost` and perhaps `h`."""
        is_goal = getattr(problem, "goal_test", None) or problem.is_goal
        made = cls(problem.initial, successors_of(problem), is_goal, heuristic_of(problem), text)
        made.stated_goal = getattr(problem, "goal", None)
        return made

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

    def lines(self, state: State) -> list[str]:
        return str(self._text(state)).splitlines() or [""]

    def text(self, state: State) -> str:
        return " / ".join(self.lines(state))

    def parse(self, text: str) -> State:
        """Of the states met so far. Spaces count only where they tell two apart."""
        squeezed, alike = "".join(text.split()), []
        for state in self._met.states:
            if (written := self.text(state)) == text:
                return state
            if "".join(written.split()) == squeezed:
                alike.append(state)
        if len(alike) == 1:
            return alike[0]
        raise InputError("unknown-node", place="state", value=text)

    def move(self, state: State, child: State) -> Move:
        """Of several actions that lead to the child, the cheapest."""
        ways = [move for move in self._moves(state) if move[0] == child]
        return _named(state, min(ways, key=lambda move: move[1], default=(child, 0)))

    def moves_costing(self, state: State, child: State, cost: float) -> list[Move]:
        ways = [move for move in self._moves(state) if move[0] == child and math.isclose(move[1], cost, abs_tol=1e-9)]
        return [_named(state, move) for move in ways] or [self.move(state, child)]

    @cached_property
    def glimpse(self) -> list[Move]:
        """The moves along a short walk from the start, for judging how much room states and actions need."""
        found, seen, state, end = [], {self._start}, self._start, time.monotonic() + GLIMPSE_SECONDS
        with contextlib.suppress(Exception, SystemExit):  # A search will meet it, and report it.
            for _ in range(GLIMPSE_MOVES):
                moves = [_named(state, move) for move in self._moves(state)[-GLIMPSE_MOVES:]]
                found += moves
                new = [move.target for move in moves if move.target not in seen]
                if not new or time.monotonic() > end:
                    break
                seen.update(new)
                state = new[-1]
        return found

    def _moves(self, state: State) -> list[Sequence[Any]]:
        kept = self._met.moves.get(state)
        return list(islice(self._successors(state), MAX_SUCCESSORS)) if kept is None else kept

    def starting_at(self, state: State) -> "Custom":
        return Custom(state, self._successors, self._is_goal, self._h, self._text)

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
        given = self._successors
        by_name = order == "alphabetical"
        successors = (lambda state: sorted(given(state), key=lambda move: str(move[0]))) if by_name else given
        return model_of(self._met, successors, self._h if heuristic != "zero" else None)
