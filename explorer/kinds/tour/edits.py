"""Edits of a tour. Each returns a new tour, or raises InputError and changes nothing."""

import math
from collections.abc import Sequence
from dataclasses import replace

from explorer.painters.base import Positions
from search.kinds.tour.problem import Tour


def _on_map(cities: Sequence[str], positions: Positions) -> tuple[tuple[int, ...], ...]:
    """Straight-line distances to the nearest whole number, as TSPLIB rounds them."""
    return tuple(tuple(int(math.dist(positions[a], positions[b]) + 0.5) for b in cities) for a in cities)


def follows_map(tour: Tour, positions: Positions) -> bool:
    return positions.keys() >= set(tour.cities) and tour.distances == _on_map(tour.cities, positions)


def measured(tour: Tour, positions: Positions) -> Tour:
    """Every distance taken from the map. A city that only `positions` has is added."""
    cities = tuple(dict.fromkeys((*tour.cities, *positions)))
    return Tour(cities, _on_map(cities, positions), tour.start)


def with_city(tour: Tour, name: str, positions: Positions) -> Tour:
    """The distances that exist stay. The new city's are guessed from the map, at the scale of the table."""
    drawn = sum(math.dist(positions[a], positions[b]) for a in tour.cities for b in tour.cities)
    scale = sum(map(sum, tour.distances)) / drawn if drawn else 1
    digits = 0 if all(isinstance(distance, int) for row in tour.distances for distance in row) else 2
    new = [max(10**-digits, round(scale * math.dist(positions[name], positions[city]), digits)) for city in tour.cities]
    rows = [(*row, distance) for row, distance in zip(tour.distances, new, strict=True)]
    return Tour((*tour.cities, name), (*rows, (*new, 0)), tour.start)


def without_city(tour: Tour, name: str) -> Tour:
    kept = [i for i, city in enumerate(tour.cities) if city != name]
    cities = tuple(tour.cities[i] for i in kept)
    distances = tuple(tuple(tour.distances[a][b] for b in kept) for a in kept)
    return Tour(cities, distances, cities[0] if tour.start == name else tour.start)


def renamed(tour: Tour, old: str, new: str) -> Tour:
    cities = tuple(new if city == old else city for city in tour.cities)
    return Tour(cities, tour.distances, new if tour.start == old else tour.start)


def with_distance(tour: Tour, a: int, b: int, distance: float, both_ways: bool) -> Tour:
    rows = list(map(list, tour.distances))
    rows[a][b] = distance
    if both_ways:
        rows[b][a] = distance
    return replace(tour, distances=tuple(map(tuple, rows)))
