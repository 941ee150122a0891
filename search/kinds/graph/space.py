"""A graph as the engine runs it. A packed state is the node's number."""

from typing import NamedTuple

from search.engine import space as engine
from search.engine.jit import implements
from search.engine.space import Children, emit
from search.engine.state import Array, Packed


class GraphSpace(NamedTuple):
    first: Array
    """Node n's arcs are first[n] up to first[n + 1]."""
    target: Array
    cost: Array
    h: Array
    is_goal: Array


implements(engine.words, GraphSpace)(engine.one_word)


@implements(engine.successors, GraphSpace)
def _successors(space: GraphSpace, state: Packed, avoid: Packed, children: Children) -> int:
    node, count = state[0], 0
    for arc in range(space.first[node], space.first[node + 1]):
        count = emit(children, count, 1, (space.target[arc], 0, 0), space.cost[arc], avoid)
    return count


@implements(engine.is_goal, GraphSpace)
def _is_goal(space: GraphSpace, state: Packed) -> bool:
    return space.is_goal[state[0]]


@implements(engine.estimate, GraphSpace)
def _estimate(space: GraphSpace, heuristic: int, state: Packed) -> int:
    return space.h[state[0]] if heuristic else 0
