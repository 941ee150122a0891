"""Compiles kernels ahead of their first use."""

import numpy as np

from search.heuristics.tile_tables import fill_tables
from search.kinds import Blocks, Graph, TableBlocks, Tiles, Tour
from search.kinds.tiles import ordered_board
from search.lab.warm_up import warm_up_lab
from search.method import Method
from search.optimal_paths import optimal_paths
from search.problem import Problem
from search.run import solve


def sample(family: str) -> Problem:
    """The smallest problem of a family."""
    return {
        "tiles": Tiles(((1, 2), (0, 3)), ((1, 2), (3, 0))),
        "large-tiles": Tiles(ordered_board(4, 5), ordered_board(4, 5)),
        "blocks": Blocks((("A",), ()), ((), ("A",))),
        "table": TableBlocks((("A", "B"),), (("B", "A"),)),
        "graph": Graph(edges=(("S", "G", 1),), start=("S",), goal=("G",)),
        "tour": Tour(("A", "B"), ((0, 1), (1, 0)), "A"),
    }[family]


def warm_up(family: str, everything: bool = False, lab: bool = False) -> None:
    """The kernels of the usual methods, and with `everything` the deepening and bidirectional ones too.

    With `lab`, also those of formulas, audits and comparisons.
    """
    problem = sample(family)
    solve(problem, Method("bfs"))
    if isinstance(problem, Tiles):  # A table for one tile: the real ones take seconds.
        cells = problem.rows * problem.columns
        fill_tables(problem.rows, problem.columns, 0, [[1]], [np.zeros(cells, np.uint8)], None)
    else:
        solve(problem)  # Its heuristic has kernels that build tables.
    problem.successors(problem.starts[0])
    if everything:
        solve(problem, Method("ids"))
        if family != "tour":
            solve(problem, Method("bfs", direction="both"))
    if lab:
        optimal_paths(problem, Method(heuristic="zero"))
        warm_up_lab(problem, everything)
