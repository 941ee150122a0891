"""A* across weighted grids of 1024 × 1024, against pyastar2d, which is written in C++.

    python -m tests.benchmarks.grids [SEED]

Both go from corner to corner with Manhattan distance. They take turns, and each one's least wall time counts.
"""

import random
import sys
from collections.abc import Iterator

import numpy as np

from search import Grid, solve
from search.engine.jit import Form, in_form
from search.kinds.grid.cells import MAX_SIDE, Layers
from search.kinds.grid.mazes import random_maze
from tests.benchmarks.graphs import least_times, ratio

SHAPE = MAX_SIDE, MAX_SIDE
FIRST, LAST = (0, 0), (MAX_SIDE - 2, MAX_SIDE - 2)


def terrains(seed: int) -> Iterator[tuple[str, np.ndarray]]:
    rng = np.random.default_rng(seed)
    costs = rng.integers(1, 10, SHAPE, np.uint8)
    yield "Costs from 1 to 9", costs
    walls = rng.random(SHAPE) < 0.2
    walls[:8, :8] = walls[-8:, -8:] = False
    yield "The same, with a fifth of the cells walls", costs * ~walls
    yield "A maze with costs", costs * random_maze(*SHAPE, rng)


def grid_of(costs: np.ndarray) -> Grid:
    starts, goals = np.zeros((2, *SHAPE), bool)
    starts[FIRST] = goals[LAST] = True
    return Grid.from_layers(Layers(costs, starts, goals))


def measured(costs: np.ndarray) -> dict[str, float]:
    import pyastar2d

    grid, weights = grid_of(costs), np.where(costs, costs, np.inf).astype(np.float32)
    works = {
        "theirs": lambda: weights[tuple(pyastar2d.astar_path(weights, FIRST, LAST)[1:].T)].sum(),
        "ours": lambda: solve(grid, "astar").solution.cost,
    }
    return least_times(works, works["theirs"]())


def main(seed: int) -> int:
    print("| Grid | Against pyastar2d (must 1×, aim 2×) |\n|---|---|")
    missed = False
    for name, costs in terrains(seed):
        with in_form(Form.COMPILED):
            times = measured(costs)
        print(f"| {name} | {ratio(times['theirs'], times['ours'])} |", flush=True)
        missed |= times["ours"] > times["theirs"]
    print(f"\nSeed {seed}.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else random.randrange(10**6)))
