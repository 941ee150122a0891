"""Compiles the kernels of formulas and experiments ahead of their first use."""

from search.formulas.model import terms_of
from search.lab.audit import audit
from search.lab.measures import measure
from search.method import Method
from search.problem import Problem
from search.run import solve


def warm_up_lab(problem: Problem, everything: bool) -> None:
    """One formula does for all: the kernels interpret whichever they are given."""
    formula = "0" if problem.kind == "graph" else "sum(0)"
    for heuristic in (formula, "zero"):
        measure(solve(problem, Method("astar", heuristic)))
        audit(problem, heuristic, limit=100)
    terms_of(problem, problem.starts[0], formula)
    if everything:
        solve(problem, Method("idastar", formula))
        if problem.kind != "tour":
            solve(problem, Method("astar", formula, direction="both"))
