"""Compiles the kernels of formulas and experiments ahead of their first use."""

from contextlib import suppress

from search.errors import InputError
from search.formulas.model import terms_of
from search.formulas.pieces import piece_variables
from search.lab.audit import audit
from search.lab.measures import measure
from search.method import Method
from search.problem import Problem
from search.run import solve


def warm_up_lab(problem: Problem, everything: bool) -> None:
    """One formula does for all: the kernels interpret whichever they are given."""
    formula = "sum(0)" if piece_variables(problem) else "0"
    for heuristic in (formula, "zero"):
        measure(solve(problem, Method("astar", heuristic)))
        audit(problem, heuristic, limit=100)
    terms_of(problem, problem.starts[0], formula)
    if everything:
        solve(problem, Method("idastar", formula))
        with suppress(InputError):  # It has no goal state to search from.
            solve(problem, Method("astar", formula, direction="both"))
