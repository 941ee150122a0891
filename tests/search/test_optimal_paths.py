"""Counting the optimal tours. Graphs are compared with networkx in test_methods."""

import itertools
import math
import random

import pytest

from search import InputError, Method, Tour
from search.optimal_paths import optimal_paths


def equidistant(count):
    return Tour(list(range(count)), [[int(a != b) for b in range(count)] for a in range(count)], 0)


@pytest.mark.parametrize("heuristic", ["zero", "mst", "one-tree", "held-karp"])
def test_the_optimal_tours_are_those_found_by_trying_every_order(heuristic):
    rng = random.Random(heuristic)
    for _ in range(15):
        cities = rng.sample("ABCDEF", rng.randint(2, 6))
        cost = {(a, b): rng.choice([0, 1, 1, 1.5]) * (a != b) for a in cities for b in cities}
        home = rng.choice(cities)
        routes = [(home, *order, home) for order in itertools.permutations(c for c in cities if c != home)]
        lengths = {route: sum(map(cost.get, itertools.pairwise(route))) for route in routes}
        best = [route for route in routes if lengths[route] == min(lengths.values())]
        tour = Tour(cities, [[cost[a, b] for b in cities] for a in cities], home)
        found = optimal_paths(tour, Method(heuristic=heuristic))
        assert (found.cost, found.exact) == (lengths[best[0]], True)
        assert [found.path(i) for i in range(found.count)] == [[r[: i + 1] for i in range(len(r))] for r in best]


def test_tours_are_counted_over_sets_of_cities():
    sets_with_a_last_city = 10 * 2**9
    found = optimal_paths(equidistant(11), Method(max_nodes=sets_with_a_last_city + 1))
    assert found.count == math.factorial(10)
    assert found.path(found.count - 1)[-1] == ("0", *map(str, range(10, -1, -1)))


def test_the_count_keeps_to_the_budget_and_to_its_own_limit(monkeypatch):
    with pytest.raises(InputError, match="paths-over-budget"):
        optimal_paths(equidistant(7), Method(max_nodes=100))
    monkeypatch.setattr("search.optimal_paths.MOST_MOVES", 300)
    with pytest.raises(InputError, match="paths-too-many"):
        optimal_paths(equidistant(7))
