"""The route-choice problem. A packed state is the route so far: city numbers from 1, then zeros."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from search.common.costs import check_range, checked_cost, to_units, unit_for
from search.common.names import alphabetical
from search.common.progress import Progress
from search.engine.space import Model
from search.engine.state import Array, Packed, Packing, pack, packing, unpack, words_used
from search.errors import InputError
from search.kinds.tour.bounds import MAX_TABLE_CITIES, NO_TABLE, NO_TOLLS, exact_table, tuned_tolls
from search.kinds.tour.limits import MAX_CITIES, MIN_CITIES
from search.kinds.tour.notation import TourNotation
from search.kinds.tour.space import HELD_KARP, ONE_TREE, TourSpace
from search.kinds.tour.variables import city_variables
from search.problems.fields import distinct, listed, named, required
from search.problems.problem import Heuristic, Move, Problem, Remainder, Solvability, normalise

Route = tuple[str, ...]

QUICK_TABLE_CITIES = 18
LATE_ROUTES, CITIES_LEFT = 100, 6


@dataclass(frozen=True)
class Tour(Problem):
    cities: tuple[str, ...]
    distances: tuple[tuple[float, ...], ...]
    start: str

    kind = "tour"
    default_heuristic = "mst"
    trial_nodes = 20_000
    _over_sets = False

    def __post_init__(self) -> None:
        cities = tuple(named(city, "cities") for city in listed(self.cities, "cities"))
        if not MIN_CITIES <= len(cities) <= MAX_CITIES:
            raise InputError("city-count", place="cities", count=len(cities), least=MIN_CITIES, limit=MAX_CITIES)
        distinct(cities, "repeated-city", "cities")
        rows = [listed(row, "distances") for row in listed(self.distances, "distances")]
        if len(rows) != len(cities):
            raise InputError("distance-rows", place="distances", count=len(rows), expected=len(cities))
        for city, row in zip(cities, rows, strict=True):
            if len(row) != len(cities):
                raise InputError("ragged-table", place="distances", value=city, length=len(row), expected=len(cities))
        distances = tuple(
            tuple(checked_cost(distance, f"{a} → {b}") for b, distance in zip(cities, row, strict=True))
            for a, row in zip(cities, rows, strict=True)
        )
        normalise(self, cities=cities, distances=distances, start=named(self.start, "start"))
        if self.start not in cities:
            raise InputError("unknown-city", place="start", value=self.start)
        check_range(self.largest_cost, self._unit)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Tour":
        return cls(*(required(data, name) for name in ("cities", "distances", "start")))

    def to_json(self) -> dict[str, Any]:
        distances = list(map(list, self.distances))
        return {"kind": "tour", "cities": list(self.cities), "distances": distances, "start": self.start}

    @property
    def starts(self) -> list[Route]:
        return [(self.start,)]

    @property
    def heuristics(self) -> Mapping[str, Heuristic]:
        # A state is a whole route, so none is met twice and consistency decides nothing.
        known = {"zero": Heuristic(), "mst": Heuristic(), "one-tree": Heuristic(consistent=False)}
        if len(self.cities) <= MAX_TABLE_CITIES:
            known["held-karp"] = Heuristic(slow=len(self.cities) > QUICK_TABLE_CITIES)
        return known

    @property
    def patience(self) -> int | None:
        return 1_000_000 if len(self.cities) > MAX_TABLE_CITIES else None

    @property
    def uniform_costs(self) -> bool:
        return len({d for a, row in enumerate(self.distances) for b, d in enumerate(row) if a != b}) == 1

    @property
    def largest_cost(self) -> float:
        return 2 * sum(map(max, self.distances))

    def is_goal(self, state: Route) -> bool:
        return len(state) > len(self.cities)

    def text(self, state: Route) -> str:
        return " ".join(state)

    def parse(self, text: str) -> Route:
        route: list[str] = []
        rest = text.strip()
        while rest and len(route) <= len(self.cities):
            # Names may hold spaces, so take the longest that fits.
            city = max((city for city in self.cities if f"{rest} ".startswith(f"{city} ")), key=len, default=None)
            if city is None:
                raise InputError("unknown-city", place="state", value=rest.split()[0])
            route.append(city)
            rest = rest.removeprefix(city).lstrip()
        distinct(route[: len(self.cities)], "repeated-city", "state")
        if rest or route[:1] != [self.start] or route[len(self.cities) :] not in ([], [self.start]):
            raise InputError("not-a-route", value=text, start=self.start)
        return tuple(route)

    def notation(self) -> TourNotation:
        return TourNotation(self)

    def move(self, state: Route, child: Route) -> Move:
        return Move(None, state[-1], child[-1])

    def solvability(self) -> Solvability:
        return Solvability(True, "tour")

    def remainder(self, state: Route) -> Remainder:
        """A smaller tour from the current city, in which going back there stands for going home."""
        here, left = state[-1], [city for city in self.cities if city not in state]

        def distance(a: str, b: str) -> float:
            return self.distances[self.cities.index(a)][self.cities.index(b)]

        def original(routes: Sequence[Route]) -> list[Route]:
            whole = (*state, *(city for city in routes[-1] if city in left), self.start)
            return [whole[:length] for length in range(len(state), len(whole) + 1)]

        if not left:  # A tour has two cities at least.
            return Remainder(Tour((here, self.start), ((0, distance(here, self.start)), (0, 0)), here), original)
        distances = tuple(tuple(distance(a, b) for b in (self.start, *left)) for a in (here, *left))
        return Remainder(Tour((here, *left), distances, here), original)

    def late_states(self, rng: random.Random) -> list[Route]:
        others = [city for city in self.cities if city != self.start]
        routes = ((self.start, *rng.sample(others, max(0, len(others) - CITIES_LEFT))) for _ in range(LATE_ROUTES))
        return list(dict.fromkeys(routes))

    def piece_variables(self) -> dict[str, Array]:
        return city_variables(self.distances, self.cities.index(self.start))

    def pieces(self, state: Route) -> tuple[str, ...]:
        return self.cities

    def merged(self) -> "Tour":
        return _TourOverSets(self.cities, self.distances, self.start)

    def unmerged(self, path: list[Route]) -> list[Route]:
        route = tuple(state[-1] for state in path)
        return [route[:length] for length in range(1, len(route) + 1)]

    @cached_property
    def _unit(self) -> int:
        return unit_for(chain.from_iterable(self.distances))

    @cached_property
    def _packing(self) -> Packing:
        return packing(len(self.cities) + 1, len(self.cities) + 2)  # The spare value keeps a state from NO_STATE.

    def encode(self, state: Route) -> Packed:
        return pack(self._packing, (self.cities.index(city) + 1 for city in state))

    def decode(self, words: Sequence[int]) -> Route:
        return tuple(self.cities[number - 1] for number in unpack(self._packing, words) if number)

    def model(
        self, heuristic: str = "zero", informed: bool = False, order: str = "given", progress: Progress | None = None
    ) -> Model:
        cities = sorted(self.cities, key=alphabetical) if order == "alphabetical" else self.cities
        home = self.cities.index(self.start)
        distance = np.array([[to_units(d, self._unit) for d in row] for row in self.distances], np.int64)
        number = list(self.heuristics).index(heuristic)
        space = TourSpace(
            words=words_used(self._packing),
            packing=self._packing,
            home=home,
            order=np.array([self.cities.index(city) for city in cities], np.int64),
            distance=distance,
            tolls=tuned_tolls(distance, home) if number >= ONE_TREE else NO_TOLLS,
            rest=exact_table(distance, home) if number == HELD_KARP else NO_TABLE,
            over_sets=self._over_sets,
        )
        return Model(space, space.words, len(self.cities), number, self._unit, wide=True)


class _TourOverSets(Tour):
    """The rest of a tour depends only on the set of cities visited and on the last one, as Held and Karp saw."""

    _over_sets = True
