"""Keeps the answers of a set apart, so that one student's answer is of no use to another."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from search.exercises.exercise import Exercise

MOST_REPEATS = 100
"""After so many repeated answers in a row, there are taken to be no new ones."""


class Parts(NamedTuple):
    """The parts of an answer. One that an exercise lacks is None."""

    solution: Hashable
    order: Hashable


def parts_of(exercise: Exercise) -> Parts:
    """The moves of the solution, and the states taken before the goal, which an answer may leave out."""
    problem, trace, found = exercise.problem, exercise.trace, exercise.found
    moves = tuple(problem.move(*pair) for pair in pairwise(found.states)) if found else None
    order = tuple(trace.state(row) for row in trace.taken.tolist() if not trace.is_goal(row)) if trace else None
    return Parts(moves, order)


def shared_parts(exercises: Sequence[Exercise]) -> tuple[int, int]:
    """How many exercises share their solution with another, and how many their order of expansion."""
    counts = (
        Counter(part for part in column if part is not None) for column in zip(*map(parts_of, exercises), strict=True)
    )
    solutions, orders = (sum(count for count in each.values() if count > 1) for each in counts)
    return solutions, orders


class Variety:
    """Insists on a new solution and a new order. When those run out it lets the solution repeat, and then both."""

    def __init__(self) -> None:
        self._seen: dict[str, set[Hashable]] = {name: set() for name in Parts._fields}
        self._repeats = 0

    def admits(self, exercise: Exercise) -> bool:
        parts = parts_of(exercise)._asdict()
        if self._repeats == MOST_REPEATS:
            self.relax()
        if any(parts[name] in seen for name, seen in self._seen.items()):
            self._repeats += 1
            return False
        for name, seen in self._seen.items():
            seen |= {parts[name]} - {None}
        self._repeats = 0
        return True

    def relax(self) -> bool:
        """False if there is nothing left to give up."""
        self._repeats = 0
        return bool(self._seen) and self._seen.pop(next(iter(self._seen))) is not None
