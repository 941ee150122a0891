"""Compiles kernels ahead of their first use."""

from search.kinds import Blocks, Graph, TableBlocks, Tiles, Tour
from search.lab.warm_up import warm_up_lab
from search.method import Method
from search.optimal_paths import optimal_paths
from search.problem import Problem
from search.run import solve


def sample(kind: str) -> Problem:
    """The smallest problem of a kind. Larger ones run on the same kernels, but for boards of over 16 cells."""
    return {
        "tiles": Tiles(((1, 2), (0, 3)), ((1, 2), (3, 0))),
        "blocks": Blocks((("A",), ()), ((), ("A",))),
        "table": TableBlocks((("A", "B"),), (("B", "A"),)),
        "graph": Graph(edges=(("S", "G", 1),), start=("S",), goal=("G",)),
        "tour": Tour(("A", "B"), ((0, 1), (1, 0)), "A"),
    }[kind]


def warm_up(kind: str, everything: bool = False, lab: bool = False) -> None:
    """The kernels of the usual methods, and with `everything` the deepening and bidirectional ones too.

    With `lab`, also those of formulas, audits and comparisons.
    """
    problem = sample(kind)
    solve(problem, Method("bfs"))
    solve(problem)  # Its heuristic has kernels that build tables.
    problem.successors(problem.starts[0])
    if everything:
        solve(problem, Method("ids"))
        if kind != "tour":
            solve(problem, Method("bfs", direction="both"))
    if lab:
        optimal_paths(problem)
        warm_up_lab(problem, everything)
