"""Answers on a tour: a state is a route so far, and a solution is the cities in order."""

import re
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Any

from search.problems.notation import Names, Notation, Reading, Written, pieces

SMALL_CITIES = tuple("ABCD")


class TourNotation(Notation):
    hard_heuristics = ("one-tree", "held-karp")

    @cached_property
    def _names(self) -> Names:
        return Names(self.problem.cities)

    def state(self, text: str) -> Any:
        return self.problem.parse(" ".join(city for _, city in self._names.read(text)))

    def states(self, text: str) -> list[Written]:
        cities = [city for _, city in self._names.read(text)]  # Its refusal says which name is unknown.
        one_line = not re.search("[\n;]", text.strip())
        # "A, B, C" is one route, and "A, A B, A C" is three.
        several = all(self._names.read(route)[:1] == [(0, self.problem.start)] for _, route in pieces(text, ","))
        return self.each_state(pieces(text, "," if cities and one_line and several else "[\n;]"))

    def solution(self, text: str) -> list[Reading]:
        home, count = self.problem.start, len(self.problem.cities)
        route = self._names.read(text)
        if sum(city == home for _, city in route) > 2:  # Each route so far, as for any other kind.
            return super().solution(text)
        if not route or route[0].what != home:
            route.insert(0, Written(-1, home))
        if len(route) == count and route[-1].what != home:
            route.append(Written(-1, home))
        cities = tuple(city for _, city in route)
        return [Reading([cities[: end + 1] for end in range(len(route))], [offset for offset, _ in route])]

    def solution_examples(self) -> list[str]:
        start = self.problem.starts[0]
        return [" → ".join(route) for route, _ in self.problem.successors(start)[:1]]

    def small_problem(self, rng: Random) -> Any:
        roads = {frozenset(pair): rng.randint(1, 6) for pair in combinations(SMALL_CITIES, 2)}
        distances = tuple(tuple(roads.get(frozenset((a, b)), 0) for b in SMALL_CITIES) for a in SMALL_CITIES)
        return replace(self.problem, cities=SMALL_CITIES, distances=distances, start=SMALL_CITIES[0])
