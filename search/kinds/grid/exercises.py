"""Random grids whose goal is a given number of moves from the start."""

import random
from collections.abc import Iterator

import networkx as nx
import numpy as np

from search.errors import InputError
from search.kinds.grid.cells import Cell, Layers, marked
from search.kinds.grid.mazes import random_maze
from search.kinds.grid.problem import Grid
from search.problems.recipe import Candidate, RandomRecipe, Request, Size

MOST_ROWS, MOST_COLUMNS = 12, 16
WALLS, DEAR = 0.27, 0.2  # shares of the cells
DEAREST = 5
MISLEADING = ("overestimate", "reopening")


class GridRecipe(RandomRecipe):
    sizes = (2, MOST_ROWS), (2, MOST_COLUMNS)
    max_moves = 40
    heuristics = "manhattan", "chebyshev", "octile", "euclidean"

    def usual_size(self, moves: int | None) -> Size:
        rows = min(MOST_ROWS, 3 + max(4, moves or 0) // 4)
        return rows, min(MOST_COLUMNS, rows * 3 // 2)

    def most_moves(self, size: Size) -> int:
        """A least-cost path among walls alone fills at most three cells of each square of four."""
        return size[0] * size[1] - (size[0] // 2) * (size[1] // 2) - 1

    def usual_heuristic(self, request: Request) -> str:
        return "2*manhattan" if request.twist in MISLEADING else "manhattan"

    def check(self, request: Request) -> None:
        if request.twist in ("greedy", "overestimate") and request.moves == 1:
            raise InputError("exercise-one-move")

    def candidates(self, request: Request, rng: random.Random) -> Iterator[Candidate]:
        arrays = np.random.default_rng(rng.getrandbits(64))
        heuristic = request.method.heuristic
        misleads = request.twist in MISLEADING and heuristic == "manhattan"  # It can, only with diagonal moves.
        diagonal = misleads or heuristic in ("octile", "chebyshev")
        has_costs = ("g" in request.method.traits.f and not misleads) or request.twist == "greedy"
        while True:
            costs = _costs(request, has_costs, arrays)
            grid = Grid.from_layers(Layers(costs, costs < 0, costs < 0), diagonal)
            if len(plain := marked(costs == 1)) < 2:
                continue
            start = rng.choice(plain)
            moves = _moves_from(grid, start)
            others = [cell for cell in plain if cell != start]
            goal = rng.choice([cell for cell in others if moves.get(cell) == request.moves] or others)
            yield Candidate(grid.with_ends(start, goal), work=100 * costs.size)


def _costs(request: Request, has_costs: bool, rng: np.random.Generator) -> np.ndarray:
    """Scattered walls, or a maze where the route has to wind."""
    rows, columns = size = request.size
    winds = (request.moves or 0) > (rows + columns) * rng.uniform(0.9, 1.3)
    free = random_maze(rows, columns, rng, loops=rng.uniform(0, 0.2)) if winds else rng.random(size) > WALLS
    dear = has_costs & (rng.random(size) < DEAR)
    return (free * np.where(dear, rng.integers(2, DEAREST + 1, size), 1)).astype(np.uint8)


def _moves_from(grid: Grid, start: Cell) -> dict[Cell, int]:
    """The moves in a least-cost path to each cell that has one."""
    network = nx.DiGraph()
    for cell in marked(grid.layers.costs):
        network.add_node(cell)
        network.add_weighted_edges_from((cell, child, cost) for child, cost in grid.successors(cell))
    return {cell: len(path) - 1 for cell, path in nx.single_source_dijkstra_path(network, start).items()}
