"""Compiles kernels ahead of their first use."""

from contextlib import suppress

import numpy as np

from search.errors import InputError
from search.heuristics.tile_tables import fill_tables
from search.kinds import SAMPLES, Tiles
from search.lab.warm_up import warm_up_lab
from search.method import Method
from search.optimal_paths import optimal_paths
from search.run import solve


def warm_up(family: str, everything: bool = False, lab: bool = False) -> None:
    """The kernels of the usual methods, and with `everything` the deepening and bidirectional ones too.

    With `lab`, also those of formulas, audits and comparisons.
    """
    problem = next(sample for sample in SAMPLES if sample.family == family)
    solve(problem, Method("bfs"))
    if isinstance(problem, Tiles):  # A table for one tile: the real ones take seconds.
        cells = problem.rows * problem.columns
        fill_tables(problem.rows, problem.columns, 0, [[1]], [np.zeros(cells, np.uint8)], None)
    else:
        solve(problem)  # Its heuristic has kernels that build tables.
    problem.successors(problem.starts[0])
    if everything:
        solve(problem, Method("ids"))
        with suppress(InputError):  # It has no goal state to search from.
            solve(problem, Method("bfs", direction="both"))
    if lab:
        optimal_paths(problem, Method(heuristic="zero"))
        warm_up_lab(problem, everything)
