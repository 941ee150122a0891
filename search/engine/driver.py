"""What all drivers share: roots, the pausing of a loop, faults and the result."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple

from search.engine.jit import Kernel, Record, clock, inline, record
from search.engine.nodes import GOAL, STILL_OPEN
from search.engine.rules import Rules
from search.engine.space import Model
from search.engine.state import Array, Packed
from search.engine.store import NodeStore
from search.errors import InputError

# Why a loop returned.
PAUSED, SOLVED, EXHAUSTED, STUCK, NEEDS_ROOM, OVER_BUDGET = range(6)


@record
class Control(Record):
    """How a driver and its loop talk."""

    steps: int
    """How many more the loop may take."""
    room: int
    """The rows that memory has been granted for."""
    pause: int
    """Why the loop may not take its next step."""
    goal: int
    """The row of the goal that it found."""
    faulted: int
    """Whether the space failed, at the state, g and depth below."""
    word_0: int
    word_1: int
    word_2: int
    g: int
    depth: int


@inline
def refuse(control: Control, reason: int) -> bool:
    control.pause = reason
    return False


@inline
def note_fault(control: Control, state: Packed, g: int, depth: int) -> None:
    """The loop takes no more steps, and its driver raises the first fault's error."""
    if not control.faulted:
        control.word_0, control.word_1, control.word_2 = state
        control.faulted, control.g, control.depth, control.steps = True, g, depth, 0


class Side(NamedTuple):
    """A search in one direction."""

    model: Model
    rules: Rules
    starts: Array


class Iteration(NamedTuple):
    """One pass of a method without CLOSED. Where `kept` is false, its rows hold just the solution."""

    bound: float
    """Infinite if the method makes just one pass."""
    first_row: int
    first_step: int
    kept: bool


class OutOfRoom(Exception):
    """Memory ran out between two steps. Unlike a MemoryError from a user's own code, it can be resumed."""


@contextlib.contextmanager
def making_room() -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise OutOfRoom from error


class Driver(ABC):
    """Runs a loop and gives it memory. `advance` may raise OutOfRoom, and can be resumed after it."""

    keeps_descents = False

    def __init__(self, loop: Kernel, *sides: Side) -> None:
        self._loop = loop
        self.sides = list(sides)
        self.store = NodeStore(sides[0].model, sides[0].rules.indexes_closed, self.keeps_descents)
        self.counts = self.store.counts
        self.ends: tuple[int, ...] = ()
        """The solution's last row, or the two rows at which the sides meet."""
        self.iterations: list[Iteration] = []
        self.complete = True
        """Whether every node so far has a row."""
        self.doubt: str | None = None
        """Why this run proves less than its method promises."""
        self.compiled = False
        """Whether the loop last ran as machine code."""

    @abstractmethod
    def advance(self, steps: int) -> str | None:
        """Take up to this many steps. Returns the outcome, or None while there is more to do."""

    @property
    def work_done(self) -> int:
        """The steps so far or, once they are no longer recorded, a count that grows as they do."""
        return self.counts.steps if self.complete else self.counts.expanded

    def change_rules(self, **changes: Any) -> None:
        self.sides = [side._replace(rules=side.rules._replace(**changes)) for side in self.sides]

    def _run(self, *arguments: Any) -> int:
        before = clock.interpreting
        status = self._loop(*arguments)
        self.compiled = clock.interpreting == before
        return status

    def _add_roots(self, side: Side) -> range:
        h, f, goal = side.model.appraise(side.starts, side.rules)
        self.store.grant(len(h))
        nodes, first = self.store.nodes, self.counts.size
        rows = slice(first, first + len(h))
        nodes.states.reshape(-1, side.model.words)[rows] = side.starts
        nodes.parent[rows] = -1 - self.counts.steps
        nodes.g[rows] = nodes.depth[rows] = 0
        nodes.h[rows] = h
        if side.model.stores_f:
            nodes.f[rows] = f
        nodes.flags[rows] = side.rules.side | GOAL * goal
        nodes.closed[rows] = STILL_OPEN
        self.counts.size = rows.stop
        return range(rows.start, rows.stop)


def raise_any_fault(side: Side, control: Control) -> None:
    if control.faulted:
        if control.g > side.rules.max_value:
            raise InputError("path-overflows", limit=side.rules.max_value // side.model.unit)
        words = [word % 2**64 for word in (control.word_0, control.word_1, control.word_2)]
        side.model.raise_fault(words[: side.model.words], control.g, control.depth)
