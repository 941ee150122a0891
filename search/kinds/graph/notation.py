"""Answers on a graph: the names of nodes."""

from dataclasses import replace
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Any

from search.problems.notation import Names, Notation, Written

SMALL_NODES = "SABCDEG"


class GraphNotation(Notation):
    @cached_property
    def _names(self) -> Names:
        return Names(self.problem.nodes)

    def states(self, text: str) -> list[Written]:
        return self._names.read(text)

    def solution_examples(self) -> list[str]:
        start = self.problem.starts[0]
        return [f"{start} → {child}" for child, _ in self.problem.successors(start)[:1]]

    def small_problem(self, rng: Random) -> Any:
        pairs = [pair for pair in combinations(SMALL_NODES, 2) if pair != ("S", "G")]
        edges = tuple((a, b, rng.randint(1, 5)) for a, b in rng.sample(pairs, 10))
        h = {node: rng.randint(0, 6) for node in SMALL_NODES[:-1]}
        return replace(self.problem, nodes=tuple(SMALL_NODES), edges=edges, start=("S",), goal=("G",), h=h)
