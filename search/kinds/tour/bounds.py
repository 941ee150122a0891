"""Lower bounds on the rest of a tour: from the last city through all unvisited ones and home (Held and Karp).

For few cities, a table of exact costs. For more, the 1-tree bound: the rest is a spanning tree of the unvisited
cities, with a road in and a road out. A toll for entering or leaving a city adds the same to every route but not to
every tree, so tolls are tuned until the cheapest tree is as much like a route as it can be. Distances may be
asymmetric. Sets of cities are bits.
"""

import math
from typing import NamedTuple

import numpy as np

from search.engine.jit import inline, kernel, lowest_bit, outline, scratch
from search.engine.state import Array
from search.kinds.tour.limits import MAX_CITIES

MAX_TABLE_CITIES = 20
NO_TABLE = np.zeros((0, 0), np.int64)
_TOLLS = 2 * MAX_CITIES  # For leaving each city, then for entering it.
_FAR = 2**62
_PRECISION = 48  # Bits in the longest scaled distance: room for fine tolls, and none for overflow.


@inline
def _without(cities: int, home: int) -> int:
    """The set renumbered as if home, which is never in it, did not exist."""
    return cities >> (home + 1) << home | cities & ((1 << home) - 1)


@inline
def exact_rest(table: Array, home: int, last: int, unvisited: int) -> int:
    return table[_without(unvisited, home), last]


@kernel(lambda table, arriving, _: table.size * len(arriving) / 5)
def _fill(table: Array, arriving: Array, home: int) -> None:
    cities = len(arriving)
    for row in range(len(table)):
        for last in range(cities):
            table[row, last] = _FAR if row else arriving[home, last]
        rest = row
        while rest:
            bit = lowest_bit(rest)
            rest &= rest - 1
            city = bit + (bit >= home)
            onward = table[row ^ 1 << bit, city]
            for last in range(cities):
                table[row, last] = min(table[row, last], arriving[city, last] + onward)


def exact_table(distance: Array, home: int) -> Array:
    table = np.empty((2 ** (len(distance) - 1), len(distance)), np.int64)
    _fill(table, distance.T.copy(), home)
    return table


class Tolls(NamedTuple):
    distance: Array
    """Times 2 ** shift, rounded down."""
    shift: int
    symmetric: bool
    tolls: Array
    """The best for the whole tour. Each node starts from these."""
    step: float
    """The ascent's first step, then what each round multiplies it by."""
    decay: float
    rounds: int


NO_TOLLS = Tolls(np.zeros((0, 0), np.int64), 0, False, np.zeros(0, np.int64), 0.0, 0.0, 0)


@inline
def _one_tree(distance: Array, tolls: Array, home: int, last: int, unvisited: int, excess: Array) -> int:
    """The bound under these tolls. `excess` gets how often the tree pays each toll, less the once that a route does."""
    city, nearest, link = scratch(MAX_CITIES), scratch(MAX_CITIES), scratch(MAX_CITIES)
    count = total = 0
    way_in = way_out = _FAR
    first = final = 0
    while unvisited:
        c = lowest_bit(unvisited)
        unvisited &= unvisited - 1
        city[count], nearest[count], excess[c], excess[MAX_CITIES + c] = c, _FAR, -1, -1
        count += 1
        total -= tolls[c] + tolls[MAX_CITIES + c]
        if distance[last, c] + tolls[MAX_CITIES + c] < way_in:
            way_in, first = distance[last, c] + tolls[MAX_CITIES + c], c
        if distance[c, home] + tolls[c] < way_out:
            way_out, final = distance[c, home] + tolls[c], c
    excess[MAX_CITIES + first] += 1
    excess[final] += 1
    joined = city[count - 1]
    for left in range(count - 1, 0, -1):  # Prim's algorithm. The first `left` cities are not in the tree yet.
        closest, least = 0, _FAR
        for i in range(left):
            c, j = city[i], joined
            outward = distance[j, c] + tolls[j] + tolls[MAX_CITIES + c]
            inward = distance[c, j] + tolls[c] + tolls[MAX_CITIES + j]
            cost = min(outward, inward)
            link[i] = (joined if outward <= inward else ~joined) if cost < nearest[i] else link[i]
            nearest[i] = min(nearest[i], cost)
            closest, least = (i, nearest[i]) if nearest[i] < least else (closest, least)
        total, joined, other = total + least, city[closest], link[closest]
        excess[other if other >= 0 else joined] += 1
        excess[MAX_CITIES + (joined if other >= 0 else ~other)] += 1
        city[closest], nearest[closest], link[closest] = city[left - 1], nearest[left - 1], link[left - 1]
    return total + way_in + way_out


@outline
def _ascend(given: Tolls, tolls: Array, home: int, last: int, unvisited: int) -> int:
    """Subgradient ascent, which raises the tolls that the tree pays too often. Returns the best bound met."""
    excess, push = scratch(_TOLLS), scratch(_TOLLS)
    for i in range(_TOLLS):
        tolls[i], excess[i], push[i] = given.tolls[i], 0, 0
    best, step = 0, given.step
    for _ in range(given.rounds):
        best = max(best, _one_tree(given.distance, tolls, home, last, unvisited, excess))
        if given.symmetric:  # A road has no direction, so only the sum says anything.
            for city in range(MAX_CITIES):
                excess[city] = excess[MAX_CITIES + city] = excess[city] + excess[MAX_CITIES + city]
        faults = 0
        for i in range(_TOLLS):
            faults |= excess[i]
            push[i] = push[i] // 2 + int(step) * excess[i]  # Momentum damps the zigzag.
            tolls[i] += push[i]
        if faults == 0:
            break
        step *= given.decay
    return best


@inline
def one_tree_rest(given: Tolls, home: int, last: int, unvisited: int) -> int:
    """There must be an unvisited city."""
    bound = _ascend(given, scratch(_TOLLS), home, last, unvisited)
    return -(-bound >> given.shift) if given.shift >= 0 else bound << -given.shift


@kernel(lambda given, *_: given.rounds * (50 + given.distance.size))
def _tune(given: Tolls, tolls: Array, home: int) -> None:
    _ascend(given, tolls, home, home, (1 << len(given.distance)) - 1 - (1 << home))


def _schedule(first: float, last: float, decay: float) -> tuple[float, float, int]:
    return first, decay, 1 + int(math.log((last + 1) / (first + 1), decay))


def tuned_tolls(distance: Array, home: int) -> Tolls:
    roads = np.where(np.eye(len(distance), dtype=bool), 0, distance)
    shift = _PRECISION - int(roads.max()).bit_length()
    scaled = roads << shift if shift >= 0 else roads >> -shift
    longest = float(scaled.max())
    short = float(np.median(np.sort(np.where(scaled > 0, scaled, longest))[:, :3]))
    given = scaled, shift, bool((roads == roads.T).all())
    # Far-apart clusters need tolls as large as the longest road, so the root starts there and cools slowly.
    # A node only adjusts them, on the scale of the short roads that a good tour takes.
    tolls, cooling = np.zeros(_TOLLS, np.int64), 0.998 if len(distance) > 10 else 0.95
    _tune(Tolls(*given, tolls.copy(), *_schedule(longest / 10, short / 1e6, cooling)), tolls, home)
    return Tolls(*given, tolls, *_schedule(short / 5, short / 300, 0.9))
