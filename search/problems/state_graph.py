"""A state space written out: every state and every move. A search's history keeps only the moves of its tree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from search.common.progress import Progress
from search.engine.jit import kernel
from search.engine.space import Children, Model, Space, successors, words
from search.engine.state import NO_STATE, Array, digest, load, same, store
from search.problems.problem import Problem, State

MAX_STATES = 2_000_000
MAX_MOVES = 16_000_000
FIRST_SLICE, SLICE = 100, 20_000
UNREACHABLE = np.iinfo(np.int64).max


class StateGraph(NamedTuple):
    """States in breadth-first order. The moves of state i are first[i] up to first[i + 1]."""

    states: Array
    first: Array
    target: Array
    cost: Array
    complete: bool
    """If not, the last states were reached but have no moves listed."""

    @property
    def source(self) -> Array:
        return np.repeat(np.arange(len(self.states), dtype=np.int32), np.diff(self.first))

    def inverted(self) -> "StateGraph":
        order = np.argsort(self.target)
        first = np.append(0, np.cumsum(np.bincount(self.target, minlength=len(self.states))))
        return self._replace(first=first, target=self.source[order], cost=self.cost[order])

    def distances(self, origins: Array) -> Array:
        """The least cost from any of the states marked in `origins` to each state, or UNREACHABLE."""
        distance = np.where(origins, 0, UNREACHABLE)
        queue = np.empty(len(distance) + 1, np.int64)
        queue[: origins.sum()] = np.flatnonzero(origins)
        _relax(self.first, self.target, self.cost, distance, queue, int(origins.sum()), origins.copy())
        return distance


def explore(
    problem: Problem, roots: Sequence[State], limit: int = MAX_STATES, progress: Progress | None = None
) -> StateGraph:
    """What can be reached from these distinct states, up to about `limit` states."""
    model = problem.model()
    room = limit + len(roots) + model.branching
    states = np.empty(room * model.words, np.uint64)
    states[: len(roots) * model.words] = model.table([problem.encode(root) for root in roots]).ravel()
    moves = min(MAX_MOVES, room * model.branching) + model.branching
    graph = StateGraph(
        states, np.zeros(room + 1, np.int64), np.empty(moves, np.int32), np.empty(moves, np.int64), False
    )
    slots = np.zeros(1 << room.bit_length() + 1, np.int32)
    done, size, full = 0, len(roots), False
    while done < size and not full:
        if progress:
            progress(size / room)
        done, size, full = _explore(model.space, graph, slots, model.children(), done, size)
    if size < 0:
        model.raise_fault(states.reshape(-1, model.words)[done].tolist(), 0, 0)
    return _trimmed(graph, model, done, size)


def _trimmed(graph: StateGraph, model: Model, done: int, size: int) -> StateGraph:
    moves = graph.first[done]
    graph.first[done : size + 1] = moves
    states = graph.states.reshape(-1, model.words)[:size]
    return StateGraph(states, graph.first[: size + 1], graph.target[:moves], graph.cost[:moves], done == size)


@kernel()
def _explore(
    space: Space, graph: StateGraph, slots: Array, children: Children, done: int, size: int
) -> tuple[int, int, bool]:
    """List the moves of one more slice of states. `slots` is a hash table of state numbers plus one.

    Returns the states done, the states known (-1 after a fault in the space) and whether room ran out.
    """
    width, mask, most = words(space), len(slots) - 1, len(children.costs) - 1
    for root in range(size if done == 0 else 0):
        slot = digest(load(graph.states, root, width)) & mask
        while slots[slot]:
            slot = (slot + 1) & mask
        slots[slot] = root + 1
    end = done + min(FIRST_SLICE + done // 8, SLICE)
    while done < min(size, end):
        move = graph.first[done]
        if size + most >= len(graph.first) or move + most > len(graph.target):
            return done, size, True
        count = successors(space, load(graph.states, done, width), NO_STATE, children)
        if count < 0:
            return done, -1, True
        for i in range(count):
            child = load(children.states, i, width)
            slot = digest(child) & mask
            while slots[slot] and not same(load(graph.states, slots[slot] - 1, width), child):
                slot = (slot + 1) & mask
            if not slots[slot]:
                store(graph.states, size, width, child)
                size += 1
                slots[slot] = size
            graph.target[move], graph.cost[move] = slots[slot] - 1, children.costs[i]
            move += 1
        done += 1
        graph.first[done] = move
    return done, size, False


@kernel(lambda first, target, *_: len(target) / 2)
def _relax(first: Array, target: Array, cost: Array, distance: Array, queue: Array, tail: int, queued: Array) -> None:
    """Bellman-Ford with a circular queue. Where all moves cost the same it is plain breadth-first search."""
    head = 0
    while head != tail:
        state = queue[head]
        head = head + 1 if head + 1 < len(queue) else 0
        queued[state] = False
        for move in range(first[state], first[state + 1]):
            other = target[move]
            if distance[state] + cost[move] < distance[other]:
                distance[other] = distance[state] + cost[move]
                if not queued[other]:
                    queue[tail], queued[other] = other, True
                    tail = tail + 1 if tail + 1 < len(queue) else 0
