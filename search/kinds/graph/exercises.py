"""Random graphs that draw well and have just one cheapest route, of a given number of edges.

Nodes stand in columns from S on the left to G on the right. A route through them is planted, and any rival is
made dearer until it loses.
"""

import random
from collections.abc import Iterator
from itertools import count, pairwise
from string import ascii_uppercase

import networkx as nx

from search.errors import InputError
from search.kinds.graph.problem import Graph
from search.problems.recipe import Candidate, RandomRecipe, Request, Size

START, GOAL = "S", "G"
MOST_NODES = len(ascii_uppercase)
ROWS = 3
WIDTH, HEIGHT = 110, 85  # of a cell of the drawing
MOST_ACROSS = 9  # columns
DEAREST = 9
GRAPHS_PER_LETTER = 4

Columns = list[list[str]]


class GraphRecipe(RandomRecipe):
    sizes = ((3, MOST_NODES),)
    max_moves = 20
    heuristics = made_to_suit = ("table",)

    def usual_size(self, moves: int | None) -> Size:
        return (8 if moves is None else min(MOST_NODES, max(6, 2 * moves + 1)),)

    def full_size(self, size: Size, moves: int | None) -> Size:
        return (size[0] * size[1],) if len(size) == 2 and min(size) > 0 else size

    def most_moves(self, size: Size) -> int:
        """A path visits no node twice."""
        return size[0] - 1

    def usual_heuristic(self, request: Request) -> str:
        return "table"

    def check(self, request: Request) -> None:
        if request.twist in ("greedy", "overestimate") and request.moves == 1:
            raise InputError("exercise-one-move")

    def candidates(self, request: Request, rng: random.Random) -> Iterator[Candidate]:
        nodes = request.size[0]
        moves = request.moves or (nodes + 1) // 2
        for made in count():
            columns = _columns(_names(nodes - 2, made, rng), moves, rng)
            network = _network(columns, rng)
            route = _plant(network, columns, moves, rng)
            h = _estimates(network, route, request.twist, rng)
            edges = list(network.edges(data="weight"))
            if request.moves is None:
                edges = _cut(edges, columns, rng)
            edges.sort()  # On paper, children can only come by name.
            if request.method.direction == "forward":  # Backward, this would make S the first child.
                edges.sort(key=lambda edge: edge[0] != START)
            names = tuple(name for column in columns for name in column)
            yield Candidate(Graph(names, tuple(edges), (START,), (GOAL,), h), _for_paper(columns), 1000 * nodes // 3)


def _names(wanted: int, made: int, rng: random.Random) -> list[str]:
    """Shuffled, or most routes would read alike. A larger set reaches further into the alphabet."""
    letters = [name for name in ascii_uppercase if name not in (START, GOAL)]
    return rng.sample(letters[: wanted + made // GRAPHS_PER_LETTER], wanted)


def _columns(names: list[str], moves: int, rng: random.Random) -> Columns:
    heights = [1] * min(len(names), max(moves - 1, 2, -(-len(names) // ROWS)))
    while sum(heights) < len(names):
        heights[rng.choice([i for i, height in enumerate(heights) if height <= min(ROWS - 1, min(heights) + 1)])] += 1
    return [[START], *([names.pop(0) for _ in range(height)] for height in heights), [GOAL]]


def _positions(columns: Columns) -> dict[str, tuple[float, float]]:
    """Lone nodes zigzag, so that an edge past one stays clear of it."""
    places: dict[str, tuple[float, float]] = {}
    for x, column in enumerate(columns):
        shift = 0.45 * (-1) ** x if len(column) == 1 and 0 < x < len(columns) - 1 else 0
        pitch = 1.5 if len(column) == 2 else 1
        for y, name in enumerate(column):
            places[name] = (x * WIDTH, round(((y - (len(column) - 1) / 2) * pitch + shift) * HEIGHT))
    return places


def _for_paper(columns: Columns) -> dict[str, tuple[float, float]]:
    """A long graph runs down the page."""
    places = _positions(columns)
    return places if len(columns) <= MOST_ACROSS else {name: (2 * y, x * 0.6) for name, (x, y) in places.items()}


def _network(columns: Columns, rng: random.Random) -> nx.DiGraph:
    """Every node is reached from the left and leads to the right, by edges that don't cross."""
    pairs = []
    for left, right in pairwise(columns):
        a = b = 0
        pairs.append((left[0], right[0]))
        while steps := [
            (i, j) for i, j in ((a + 1, b), (a, b + 1), (a + 1, b + 1)) if i < len(left) and j < len(right)
        ]:
            a, b = rng.choice(steps)
            pairs.append((left[a], right[b]))
    for column in columns:
        pairs += [rng.choice(((a, b), (b, a))) for a, b in pairwise(column) if rng.random() < 0.75]
    for left, middle, right in zip(columns, columns[1:], columns[2:], strict=False):
        if len(middle) == 1:  # Otherwise every route would pass through it.
            side = 0 if _positions(columns)[middle[0]][1] > 0 else -1
            pairs.append((left[side], right[side]))
    network = nx.DiGraph()
    network.add_weighted_edges_from((a, b, rng.randint(1, DEAREST)) for a, b in pairs)
    return network


def _plant(network: nx.DiGraph, columns: Columns, moves: int, rng: random.Random) -> list[str]:
    route = [START]
    for x in [*sorted(rng.sample(range(1, len(columns) - 1), moves - 1)), len(columns) - 1]:
        route.append(rng.choice([name for name in columns[x] if name in network[route[-1]]] or columns[x]))
    planted = list(pairwise(route))
    for a, b in planted:
        network.add_edge(a, b, weight=rng.randint(1, 5) if b in network[a] else rng.randint(5, DEAREST))
    while rival := next((p for p in nx.all_shortest_paths(network, START, GOAL, "weight") if p != route), None):
        spare = [network[a][b] for a, b in pairwise(rival) if (a, b) not in planted]
        min(spare, key=lambda edge: edge["weight"])["weight"] += rng.randint(1, 3)
    return route


def _estimates(network: nx.DiGraph, route: list[str], twist: str | None, rng: random.Random) -> dict[str, float]:
    """Consistent, unless the twist needs it to be only admissible, or not even that."""
    true = nx.single_source_dijkstra_path_length(network.reverse(copy=False), GOAL)
    if twist == "reopening":
        return {name: cost - rng.randint(0, 1) * rng.randint(cost // 2, cost) for name, cost in sorted(true.items())}
    h = {name: round(cost * rng.uniform(0.5, 1)) for name, cost in sorted(true.items())}
    while steep := [(a, cost + h[b]) for a, b, cost in network.edges(data="weight") if h[a] > cost + h[b]]:
        h.update(steep)
    if twist == "overestimate":
        name = rng.choice(route[1:-1])
        h[name] = true[name] + rng.randint(2, 8)
    return h


def _cut(edges: list[tuple[str, str, int]], columns: Columns, rng: random.Random) -> list[tuple[str, str, int]]:
    """Turn round every edge into the last column or two."""
    beyond = {name for column in columns[-rng.randint(1, min(2, len(columns) - 2)) :] for name in column}
    return [(b, a, cost) if a not in beyond and b in beyond else (a, b, cost) for a, b, cost in edges]
