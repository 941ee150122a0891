"""What a formula can say about a city. Its features are its number, the current city and whether it was visited."""

from collections.abc import Sequence

import numpy as np

from search.engine.jit import implements
from search.engine.state import Array, Packed
from search.formulas.variables import table_entries
from search.kinds.tour.space import TourSpace, read_route


def city_variables(distances: Sequence[Sequence[float]], home: int) -> dict[str, Array]:
    count = len(distances)
    city, here, visited = np.indices((count, count, 2), sparse=True)
    itself = np.eye(count, dtype=bool)
    distance, roads = np.where(itself, 0.0, distances), np.where(itself, np.inf, distances)
    return {
        "visited": visited,
        "from_here": distance[here, city],
        "to_home": distance[city, home],
        "cheapest_in": roads.min(axis=0)[city],
        "cheapest_out": roads.min(axis=1)[city],
    }


@implements(table_entries, TourSpace)
def _city_entries(space: TourSpace, state: Packed, strides: Array, entries: Array) -> int:
    _, here, unvisited = read_route(space, state)
    for city in range(len(space.order)):
        entries[city] = city * strides[0] + here * strides[1] + (1 - (unvisited >> city & 1)) * strides[2]
    return len(space.order)
