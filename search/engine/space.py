"""What a method may ask of a problem. A kind's space implements these with `jit.implements`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy import uint64

from search.engine.jit import brief_kernel, inline, kernel, operation
from search.engine.memory import aligned
from search.engine.rules import Rules, linear_f
from search.engine.state import NO_STATE, Array, Packed, load, same, store

Space = Any

F_FAULT = -(2**63) + 1


class Children(NamedTuple):
    """Where `successors` writes. It has one spare row, because `emit` writes before it decides."""

    states: Array
    costs: Array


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
def worth_scouting(space: Space, heuristic: int) -> bool:
    """Whether successors and h cost less than a wait for memory, so that `scout` may compute them twice.

    The scout has room for one-word states with up to 500 successors.
    """
    return False


@inline
def emit(children: Children, count: int, width: int, child: Packed, cost: int, avoid: Packed) -> int:
    """Append a child unless it is the state to avoid, and return the new count."""
    store(children.states, count, width, child)
    children.costs[uint64(count)] = cost
    return count + (not same(child, avoid))


@inline
def ordered_successors(space: Space, rules: Rules, state: Packed, avoid: Packed, children: Children) -> int:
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


@brief_kernel
def _expand(space: Space, rules: Rules, states: Array, children: Children) -> int:
    return ordered_successors(space, rules, load(states, 0, words(space)), NO_STATE, children)


@kernel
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
    parallel: bool = True
    """Whether several threads may use the space at once."""
    raise_fault: Callable[[Sequence[int], int, int], NoReturn] = _unexplained
    """Given the packed state, g and depth at which an operation reported a fault, raises the reason."""

    def children(self) -> Children:
        # Aligned, or two threads' small buffers would share a cache line and take it from each other at every node.
        return Children(aligned((self.branching + 1) * self.words, uint64), aligned(self.branching + 1, np.int64))

    def table(self, states: Sequence[Packed]) -> Array:
        """Packed states as an array with a row for each."""
        return np.ascontiguousarray(np.array(states, uint64).reshape(-1, 3)[:, : self.words])

    def expand(self, state: Array, rules: Rules | None = None) -> tuple[Array, Array]:
        """The successors of one row of a table: their table and their costs."""
        children = self.children()
        count = _expand(self.space, rules or Rules(), np.array(state), children)
        if count < 0:
            self.raise_fault(state.tolist(), 0, 0)
        return children.states.reshape(-1, self.words)[:count], children.costs[:count]

    def appraise(self, states: Array, rules: Rules | None = None) -> tuple[Array, Array, Array]:
        """For each row of a table: h, f as a start, and whether it is a goal."""
        h, f, goal = np.empty(len(states), np.int64), np.empty(len(states), np.int64), np.empty(len(states), bool)
        _appraise(self.space, rules or Rules(heuristic=self.heuristic), states.ravel(), h, f, goal)
        for faulty in np.flatnonzero((h < 0) | (f == F_FAULT))[:1]:
            self.raise_fault(states[faulty].tolist(), 0, 0)
        return h, f, goal
