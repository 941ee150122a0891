"""The Python end of a `CustomSpace`: it numbers the states, and answers the kernel's calls."""

import ctypes
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

import numpy as np

from search.common.costs import FINEST_UNIT, MAX_UNITS, checked_cost, checked_estimate, to_units
from search.errors import InputError
from search.kinds.custom.space import RECENT, UNKNOWN, CustomSpace
from search.problems.problem import State

MAX_SUCCESSORS = 2**14

Successors = Callable[[Any], Iterable[tuple[Any, float]]]
_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


class Numbering:
    """The states met so far. A state's number is twice its place in the list, plus 1 for a goal."""

    def __init__(self, is_goal: Callable[[Any], bool]) -> None:
        self.is_goal = is_goal
        self.states: list[State] = []
        self.numbers: dict[State, int] = {}
        self.lock = threading.RLock()
        """Searches on several threads may share a problem."""

    def number(self, state: State) -> int:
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
                    count = 0
                    for child, cost in successors(states[parent >> 1]):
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
