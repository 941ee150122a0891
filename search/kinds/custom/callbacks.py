"""The Python end of a `CustomSpace`: it numbers the states, and answers the kernel's calls."""

import ctypes
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, NoReturn

import numpy as np

from search.common.costs import FINEST_UNIT, MAX_UNITS, checked_cost, checked_estimate, to_units
from search.engine.rules import Rules
from search.engine.space import Model
from search.engine.state import Array
from search.errors import InputError
from search.kinds.custom.space import RECENT, UNKNOWN, CustomSpace
from search.problems.problem import State

CALLS_USERS_CODE = True  # See `search.errors.users_traceback`.
MAX_SUCCESSORS = 2**14
KEPT_MOVES = 30_000

Successors = Callable[[Any], Iterable[Sequence[Any]]]
"""Gives each child of a state with its cost, and perhaps with the action that leads to it."""
_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


class Numbering:
    """The states met so far. A state's number is twice its place in the list, plus 1 for a goal."""

    def __init__(self, is_goal: Callable[[Any], bool]) -> None:
        self.is_goal = is_goal
        self.states: list[State] = []
        self.numbers: dict[State, int] = {}
        self.lock = threading.RLock()
        """Searches on several threads may share a problem."""
        self.moves: dict[State, list[Sequence[Any]]] = {}
        """Those of the first states. A window asks for their actions, and a slow problem would hold it up."""
        self.room_for_moves = KEPT_MOVES

    def keep_moves(self, state: State, moves: Iterable[Sequence[Any]]) -> list[Sequence[Any]]:
        listed = self.moves[state] = list(islice(moves, MAX_SUCCESSORS + 1))
        self.room_for_moves -= 1 + len(listed)
        return listed

    def number(self, state: State) -> int:
        known = self.numbers.get(state)
        if known is not None and known >> 1 < len(self.states):  # A window need not wait for a slow search's lock.
            return known
        with self.lock:
            if state not in self.numbers:
                self.numbers[state] = bool(self.is_goal(state)) + 2 * len(self.states)
                self.states.append(state)
            return self.numbers[state]


class _Units(dict[float, int]):
    """Costs or estimates in the engine's units. Checking each value only once keeps a callback short."""

    def __init__(self, place: str, checked: Callable[[Any, str], float]) -> None:
        self._place, self._checked = place, checked

    def __missing__(self, value: float) -> int:
        units = to_units(self._checked(value, self._place), FINEST_UNIT)
        if units > MAX_UNITS:
            raise InputError("cost-too-large", place=self._place)
        if len(self) < 2**16:
            self[value] = units
        return units


class Callbacks:
    """Each returns its answer plus one, so that the 0 of a failure is negative.

    They don't refer to this object or to the problem, because a cycle would keep all the states in memory.
    """

    def __init__(self, numbering: Numbering, successors: Successors, h: Callable[[Any], float] | None) -> None:
        table = np.empty(3 * MAX_SUCCESSORS, np.int64)
        child_numbers, child_costs, child_hs = (table.data[column::3] for column in range(3))
        error: list[BaseException] = [KeyboardInterrupt()]  # The one error that can strike outside a `try`.
        states, numbers, is_goal, lock = numbering.states, numbering.numbers, numbering.is_goal, numbering.lock
        cost_units, h_units = _Units("cost", checked_cost), _Units("h", checked_estimate)

        def expand(parent: int) -> int:
            """This is where a search spends its time, so it numbers a child itself, hashing it only once."""
            with lock:
                try:
                    count, state = 0, states[parent >> 1]
                    moves = successors(state)
                    for move in numbering.keep_moves(state, moves) if numbering.room_for_moves > 0 else moves:
                        child, cost = move if len(move) == 2 else move[:-1]
                        if count == MAX_SUCCESSORS:
                            raise InputError("too-many-successors", limit=MAX_SUCCESSORS)
                        unused = 2 * len(states)
                        number = numbers.setdefault(child, unused)
                        child_h = UNKNOWN
                        if number == unused:
                            if is_goal(child):
                                number = numbers[child] = unused + 1
                            states.append(child)
                            child_h = h_units[h(child)] if h else 0
                        child_numbers[count], child_costs[count], child_hs[count] = number, cost_units[cost], child_h
                        count += 1
                    return count + 1
                except BaseException as raised:
                    if len(numbers) > len(states):  # It isn't known whether the last child is a goal.
                        numbers.popitem()
                    error[0] = raised
                    return 0

        def estimate(number: int) -> int:
            try:
                return (h_units[h(states[number >> 1])] if h else 0) + 1
            except BaseException as raised:
                error[0] = raised
                return 0

        self._error, self._functions = error, (_Callback(expand), _Callback(estimate))
        # Not `ctypes.cast`, which ties its argument into a cycle.
        expand_at, estimate_at = (ctypes.c_ssize_t.from_buffer(function).value for function in self._functions)
        self.space = CustomSpace(expand_at, estimate_at, table, np.full((RECENT, 2), UNKNOWN))

    def raise_fault(self, state: Sequence[int], g: int, depth: int) -> NoReturn:
        raise self._error[0]


@dataclass(frozen=True)
class _Model(Model):
    """A window expands states again while the search runs, so each thread does that with buffers of its own."""

    make_spare: Callable[[], Model] = field(kw_only=True)
    _spares: threading.local = field(default_factory=threading.local)

    def expand(self, state: Array, rules: Rules | None = None) -> tuple[Array, Array]:
        if not hasattr(self._spares, "model"):
            self._spares.model = self.make_spare()
        return Model.expand(self._spares.model, state, rules)


def model_of(numbering: Numbering, successors: Successors, h: Callable[[Any], float] | None) -> Model:
    calls, make_spare = Callbacks(numbering, successors, h), partial(model_of, numbering, successors, None)
    facts: dict[str, Any] = {"wide": True, "pure": False, "raise_fault": calls.raise_fault, "make_spare": make_spare}
    return _Model(calls.space, 1, MAX_SUCCESSORS, int(h is not None), FINEST_UNIT, **facts)
