"""What a method may ask of a problem. A kind's space implements these with `jit.implements`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, NoReturn

import numpy as np

from search.engine.jit import Record, inline, kernel, operation, plain, record
from search.engine.memory import aligned, new_record
from search.engine.rules import Rules, linear_f
from search.engine.state import NO_STATE, Array, Packed, load, same, store

Space = Any

F_FAULT = -(2**63) + 1


@record
class Tally(Record):
    left_out: int
    """The children that `emit` was told to avoid."""


class Children(NamedTuple):
    """Where `successors` writes. It has one spare row, because `emit` writes before it decides."""

    states: Array
    costs: Array
    tally: Tally
    keys: Array
    order: Array
    """After `sort_children`, the places of the children from the least key up."""


@operation
def words(space: Space) -> int:
    """Words in a stored state. A constant here lets the compiler drop the unused ones."""
    return space.words


def one_word(space: Space) -> int:
    """`words` for a space whose states always fit one."""
    return 1


@operation
def successors(space: Space, state: Packed, avoid: Packed, children: Children) -> int:
    """`emit` each successor in order and return their number, or a negative one for a fault."""
    return space.every_space_implements_successors


@operation
def is_goal(space: Space, state: Packed) -> bool:
    return same(state, space.goal)


@operation
def estimate(space: Space, heuristic: int, state: Packed) -> int:
    """h under the heuristic with this number, or a negative value for a fault. Heuristic 0 is `zero`."""
    return 0


@operation
def evaluate(space: Space, rules: Rules, state: Packed, g: int, h: int, depth: int) -> int:
    """f, or F_FAULT. A space that overrides this needs a model with `stores_f`."""
    return linear_f(rules, g, h)


@operation
def is_cheap(space: Space, heuristic: int) -> bool:
    """Whether successors and h cost less than a wait for memory, so that `prefetching` may compute them twice.

    That has room for one-word states with up to 500 successors.
    """
    return False


@inline
def emit(children: Children, count: int, width: int, child: Packed, cost: int, avoid: Packed) -> int:
    """Append a child unless it is the state to avoid, and return the new count."""
    store(children.states, count, width, child)
    children.costs[count] = cost
    avoided = same(child, avoid)
    children.tally.left_out += avoided
    return count + 1 - avoided


@inline
def ordered_successors(space: Space, rules: Rules, state: Packed, avoid: Packed, children: Children) -> int:
    children.tally.left_out = 0
    count = successors(space, state, avoid, children)
    if rules.reverse_successors:
        width = words(space)
        for i in range(count // 2):
            j = count - 1 - i
            first, last = load(children.states, i, width), load(children.states, j, width)
            store(children.states, i, width, last)
            store(children.states, j, width, first)
            children.costs[i], children.costs[j] = children.costs[j], children.costs[i]
    return count


@inline
def sort_children(children: Children, count: int) -> None:
    """Shell's sort, made stable by comparing places too."""
    keys, order, gap = children.keys, children.order, 1
    for i in range(count):
        order[i] = i
    while gap < count // 3:
        gap = 3 * gap + 1
    while gap:
        for i in range(gap, count):
            child, hole = order[i], i
            while hole >= gap and (keys[child], child) < (keys[order[hole - gap]], order[hole - gap]):
                order[hole] = order[hole - gap]
                hole -= gap
            order[hole] = child
        gap //= 3


@kernel(lambda space, rules, states, *_: 20 * len(states))
def _appraise(space: Space, rules: Rules, states: Array, h: Array, f: Array, goal: Array) -> None:
    for i in range(len(h)):
        state = load(states, i, words(space))
        h[i] = estimate(space, rules.heuristic, state)
        f[i] = evaluate(space, rules, state, 0, h[i], 0)
        goal[i] = is_goal(space, state)


def _unexplained(state: Sequence[int], g: int, depth: int) -> NoReturn:
    raise RuntimeError(f"the space reported a fault at {state}")


@dataclass(frozen=True)
class Model:
    """A space, with what a driver must know to run it."""

    space: Space
    words: int
    branching: int
    """No state has more successors."""
    heuristic: int = 0
    unit: int = 1
    """Costs and h are integers, this many to 1."""
    wide: bool = False
    """False promises that every move costs 1 and h fits 15 bits, which halves a row."""
    stores_f: bool = False
    numbered: int = 0
    """If not 0, every packed state is one number below this, so that finding a repeat needs no hashing."""
    ranks: Array = field(default_factory=lambda: np.empty(0, np.int64))
    """Each numbered state's place in the alphabet. Empty unless ties go by name."""
    pure: bool = True
    """Whether using the space has no side effects, so that threads may share it and a search may start over."""
    raise_fault: Callable[[Sequence[int], int, int], NoReturn] = _unexplained
    """Given the packed state, g and depth at which an operation reported a fault, raises the reason."""

    def children(self) -> Children:
        # Aligned, or two threads' small buffers would share a cache line and take it from each other at every node.
        room = self.branching + 1
        costs, keys, order = (aligned(room, np.int64) for _ in range(3))
        return Children(aligned(room * self.words, np.uint64), costs, new_record(Tally), keys, order)

    @cached_property
    def _plain_space(self) -> Space:
        return plain(self.space)

    def table(self, states: Sequence[Packed]) -> Array:
        """Packed states as an array with a row for each."""
        return np.ascontiguousarray(np.array(states, np.uint64).reshape(-1, 3)[:, : self.words])

    def expand(self, state: Array, rules: Rules | None = None) -> tuple[Array, Array]:
        """The successors of one row of a table: their table and their costs."""
        room = self.branching + 1
        states, costs = np.empty(room * self.words, np.uint64), np.empty(room, np.int64)
        children = Children(states.data, costs.data, Tally(), None, None)  # type: ignore[arg-type]
        # For one state, interpreting is as quick as passing the space to machine code.
        packed = load(state.tolist(), 0, self.words)
        count = ordered_successors(self._plain_space, rules or Rules(), packed, NO_STATE, children)
        if count < 0:
            self.raise_fault(state.tolist(), 0, 0)
        return states.reshape(-1, self.words)[:count], costs[:count]

    def appraise(self, states: Array, rules: Rules | None = None) -> tuple[Array, Array, Array]:
        """For each row of a table: h, f as a start, and whether it is a goal."""
        h, f, goal = np.empty(len(states), np.int64), np.empty(len(states), np.int64), np.empty(len(states), bool)
        _appraise(self.space, rules or Rules(heuristic=self.heuristic), states.ravel(), h, f, goal)
        for faulty in np.flatnonzero((h < 0) | (f == F_FAULT))[:1]:
            self.raise_fault(states[faulty].tolist(), 0, 0)
        return h, f, goal
