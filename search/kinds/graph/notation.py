"""Answers on a graph: the names of nodes."""

from dataclasses import replace
from functools import cached_property
from itertools import combinations, pairwise
from random import Random
from typing import Any

from search.problems.notation import Names, Notation, Written

SMALL_NODES = "SABCDEG"
MOST_LEGIBLE_NODES = 30


class GraphNotation(Notation):
    @cached_property
    def _names(self) -> Names:
        return Names(self.problem.nodes)

    def states(self, text: str) -> list[Written]:
        return self._names.read(text)

    def solution_examples(self) -> list[str]:
        start = self.problem.starts[0]
        return [f"{start} → {child}" for child, _ in self.problem.successors(start)[:1]]

    def hidden_heuristics(self, backward: bool) -> tuple[str, ...]:
        """Backward, the table counts as 0, whatever the picture says."""
        return ("table",) if backward or len(self.problem.nodes) > MOST_LEGIBLE_NODES else ()

    def small_problem(self, rng: Random) -> Any:
        """Short cuts are dear and h is uneven, so that states are often met again by a cheaper path."""
        places = range(len(SMALL_NODES))
        pairs = [*pairwise(places), *rng.sample([(a, b) for a, b in combinations(places, 2) if 1 < b - a < 4], 4)]
        rng.shuffle(pairs)
        edges = tuple((SMALL_NODES[a], SMALL_NODES[b], rng.randint(1, 3) * (b - a)) for a, b in pairs)
        h = {node: rng.randint(0, 2 * (len(places) - 1 - place)) for place, node in enumerate(SMALL_NODES)}
        return replace(self.problem, nodes=tuple(SMALL_NODES), edges=edges, start=("S",), goal=("G",), h=h)
