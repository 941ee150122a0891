from functools import cache

from search.common.costs import from_units
from search.formulas.model import method_model
from search.methods.method import Method


@cache
def _model(problem, formula):
    return method_model(problem, Method(heuristic=formula))


def estimate(problem, state, formula):
    """h of one state, as the engine computes it."""
    model = _model(problem, formula)
    return from_units(int(model.appraise(model.table([problem.encode(state)]))[0][0]), model.unit)
