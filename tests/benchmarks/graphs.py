"""Uniform cost on networkx graphs of 100,000 edges, against the Dijkstra of networkx and of SciPy.

    python -m tests.benchmarks.graphs [SEED]

Every solver goes to the node farthest from the start. They take turns, and each one's least wall time counts.
"""

import importlib.util
import random
import sys
import time
from collections.abc import Callable, Iterator

import networkx as nx

from search import from_networkx, solve
from search.engine.jit import Form, in_form

EDGES, ROUNDS = 100_000, 7
SIDE = 224
"""Of a square grid with about that many edges."""


def networks(rng: random.Random) -> Iterator[tuple[str, nx.Graph]]:
    def weighed(network: nx.Graph, cost: Callable[[], float]) -> nx.Graph:
        nx.set_edge_attributes(network, {edge: cost() for edge in network.edges}, "weight")
        return network

    def whole() -> int:
        return rng.randint(1, 100)

    yield "random", weighed(nx.gnm_random_graph(EDGES // 5, EDGES, rng), whole)
    yield "random, directed", weighed(nx.gnm_random_graph(EDGES // 5, EDGES, rng, directed=True), whole)
    yield "random, fractional costs", weighed(nx.gnm_random_graph(EDGES // 5, EDGES, rng), lambda: 1 + rng.random())
    yield "a grid of (x, y) nodes", weighed(nx.grid_2d_graph(SIDE, SIDE), whole)


def least_times(works: dict[str, Callable[[], float]], cost: float) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(ROUNDS):
        for name, work in works.items():
            began = time.perf_counter()
            found = work()
            times[name].append(time.perf_counter() - began)
            assert abs(found - cost) < 1e-6, name
    return {name: min(each) for name, each in times.items()}


def measured(network: nx.Graph) -> dict[str, float]:
    start = max(network, key=network.degree)
    goal, cost = nx.single_source_dijkstra_path_length(network, start).popitem()
    graph = from_networkx(network, start, goal)
    works = {
        "networkx": lambda: nx.single_source_dijkstra(network, start, goal)[0],
        "whole": lambda: solve(from_networkx(network, start, goal), "ucs").solution.cost,
        "search": lambda: solve(graph, "ucs").solution.cost,
    }
    if importlib.util.find_spec("scipy"):
        from scipy.sparse.csgraph import dijkstra

        matrix = nx.to_scipy_sparse_array(network, dtype=float)  # It has both ways of an undirected edge.
        first, last = map(list(network).index, (start, goal))
        works["scipy"] = lambda: dijkstra(matrix, indices=first, return_predecessors=True)[0][last]
    return least_times(works, cost)


def ratio(theirs: float | None, ours: float) -> str:
    return f"{theirs / ours:.2f}× ({ours * 1000:.0f} ms against {theirs * 1000:.0f})" if theirs else "not installed"


def main(seed: int) -> int:
    print("| Graph | Converting included, against networkx (must 1.2×, aim 2×) | ", end="")
    print("The search alone, against SciPy (must 1×, aim 2×) |\n|---|---|---|")
    missed = False
    for name, network in networks(random.Random(seed)):
        with in_form(Form.COMPILED):
            times = measured(network)
        cells = ratio(times["networkx"], times["whole"]), ratio(times.get("scipy"), times["search"])
        print("|", " | ".join((name, *cells)), "|", flush=True)
        missed |= times["networkx"] < 1.2 * times["whole"] or times["search"] > times.get("scipy", times["search"])
    print(f"\nSeed {seed}.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else random.randrange(10**6)))
