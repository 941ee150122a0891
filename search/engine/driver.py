"""What the method families share outside their kernels: roots, budgets, faults and the result."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

import numpy as np

from search.engine.nodes import FAULT, GOAL, LAST_LINK, SIZE, STEPS, NodeStore
from search.engine.rules import Rules
from search.engine.space import Model
from search.engine.state import Array
from search.errors import InputError

FIRST_ROWS = 1024


class Side(NamedTuple):
    """A search in one direction."""

    model: Model
    rules: Rules
    starts: Array


class Iteration(NamedTuple):
    """One pass of a deepening method. Where `kept` is false, its rows hold just the solution."""

    bound: float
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
    """Runs a kernel and gives it memory. `advance` may raise OutOfRoom, and can be resumed after it."""

    def __init__(self, *sides: Side) -> None:
        self.sides = list(sides)
        self.store = NodeStore(sides[0].model, FIRST_ROWS)
        self.counts = self.store.counts
        self.ends: tuple[int, ...] = ()
        """The solution's last row, or the two rows at which the sides meet."""
        self.iterations: list[Iteration] = []
        self.complete = True

    @abstractmethod
    def advance(self, steps: int) -> str | None:
        """Take up to this many steps. Returns the outcome, or None while there is more to do."""

    def change_rules(self, **changes: Any) -> None:
        self.sides = [side._replace(rules=side.rules._replace(**changes)) for side in self.sides]

    def _add_roots(self, side: Side) -> range:
        h, f, goal = side.model.appraise(side.starts, side.rules)
        self.store.grant(len(h))
        nodes, first = self.store.nodes, int(self.counts[SIZE])
        rows = slice(first, first + len(h))
        nodes.states.reshape(-1, side.model.words)[rows] = side.starts
        nodes.parent[rows] = -1 - self.counts[STEPS]
        nodes.g[rows] = nodes.depth[rows] = 0
        nodes.h[rows] = h
        if side.model.stores_f:
            nodes.f[rows] = f
        nodes.flags[rows] = side.rules.side | GOAL * goal
        nodes.closed[rows] = LAST_LINK
        self.counts[SIZE] = rows.stop
        return range(rows.start, rows.stop)

    def _raise_fault(self, side: Side, counts: Array) -> NoReturn:
        g, depth = counts[FAULT + 3 : FAULT + 5].tolist()
        if g > side.rules.max_value:
            raise InputError("path-overflows", limit=side.rules.max_value // side.model.unit)
        side.model.raise_fault(counts[FAULT : FAULT + side.model.words].view(np.uint64).tolist(), g, depth)
        raise AssertionError("raise_fault returned")
