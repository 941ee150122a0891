"""A tour as the engine runs it. A packed state is the route so far: city numbers from 1, then zeros."""

from typing import NamedTuple

from search.common.costs import MAX_UNITS
from search.engine import space as engine
from search.engine.jit import implements, inline, lowest_bit, scratch
from search.engine.space import Children, emit
from search.engine.state import Array, Packed, Packing, field, flipped
from search.kinds.tour.bounds import Tolls, exact_rest, one_tree_rest
from search.kinds.tour.limits import MAX_CITIES

ZERO, MST, ONE_TREE, HELD_KARP = range(4)


class TourSpace(NamedTuple):
    words: int
    packing: Packing
    home: int
    order: Array
    distance: Array
    tolls: Tolls
    rest: Array
    over_sets: bool
    """Whether routes through the same cities to the same last one are one state, which lists the others by number."""


@inline
def read_route(space: TourSpace, state: Packed) -> tuple[int, int, int]:
    """The route's length, its last city, and the unvisited cities as bits."""
    length, last, unvisited = 0, space.home, (1 << len(space.order)) - 1
    while length <= len(space.order) and field(space.packing, state, length):
        last = field(space.packing, state, length) - 1
        unvisited &= ~(1 << last)
        length += 1
    return length, last, unvisited


@inline
def _by_number(space: TourSpace, state: Packed, unvisited: int) -> Packed:
    """The route with its cities after home in the order of their numbers."""
    place = 1
    for city in range(len(space.order)):
        if city != space.home and not unvisited >> city & 1:
            state = flipped(space.packing, state, place, field(space.packing, state, place) ^ (city + 1))
            place += 1
    return state


@implements(engine.successors, TourSpace)
def _successors(space: TourSpace, state: Packed, avoid: Packed, children: Children) -> int:
    length, last, unvisited = read_route(space, state)
    allowed = 1 << space.home if length == len(space.order) else unvisited
    route = _by_number(space, state, unvisited) if space.over_sets else state
    count = 0
    for i in range(len(space.order)):
        city = space.order[i]
        if allowed >> city & 1:
            child = flipped(space.packing, route, length, city + 1)
            count = emit(children, count, space.words, child, space.distance[last, city], avoid)
    return count


@implements(engine.is_goal, TourSpace)
def _is_goal(space: TourSpace, state: Packed) -> bool:
    return field(space.packing, state, len(space.order)) != 0


@inline
def _spanning_tree(distance: Array, root: int, others: int) -> int:
    """Prim's algorithm. An edge counts at the cheaper of its two directions."""
    nearest = scratch(MAX_CITIES)
    for city in range(len(distance)):
        nearest[city] = MAX_UNITS
    total, joined = 0, root
    while others:
        closest, rest = lowest_bit(others), others
        while rest:
            city = lowest_bit(rest)
            rest &= rest - 1
            nearest[city] = min(nearest[city], distance[joined, city], distance[city, joined])
            closest = city if nearest[city] < nearest[closest] else closest
        total += nearest[closest]
        joined = closest
        others &= ~(1 << joined)
    return total


@implements(engine.estimate, TourSpace)
def _estimate(space: TourSpace, heuristic: int, state: Packed) -> int:
    if heuristic == ZERO:
        return 0
    _, last, unvisited = read_route(space, state)
    if heuristic == MST:
        return _spanning_tree(space.distance, space.home, (unvisited | 1 << last) & ~(1 << space.home))
    if unvisited == 0:
        return 0 if last == space.home else space.distance[last, space.home]
    if heuristic == HELD_KARP:
        return exact_rest(space.rest, space.home, last, unvisited)
    return one_tree_rest(space.tolls, space.home, last, unvisited)
