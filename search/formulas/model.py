"""A problem with formulas in place of its built-in h and f, as the engine runs it."""

import dataclasses
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import NoReturn

import numpy as np

from search.common.costs import DECIMALS, FINEST_UNIT, MAX_UNITS
from search.common.progress import Progress
from search.engine.space import Model
from search.errors import InputError
from search.formulas import operations as op
from search.formulas.machine import FAULTS, NODE_VARIABLES, FormulaSpace, find_fault, first_table_entries
from search.formulas.program import Assembler
from search.formulas.syntax import Names, Node, formula_error, parse
from search.formulas.variables import MAX_PIECES
from search.methods.method import Method
from search.problems.problem import Problem, State, Term

EXACT_IN_FLOAT = 2**51
"""Formulas compute in floats. Where paths cost millions, they keep as many decimals as a float holds exactly."""


def names_for(problem: Problem, role: str) -> Names:
    """What a formula for "h" or for "f" may mention."""
    heuristics, of_node = (*problem.heuristic_names, "best"), NODE_VARIABLES if role == "f" else ()
    return Names(heuristics, of_node, tuple(problem.piece_variables()), problem.state_variables)


def check(problem: Problem, formula: str, role: str = "h") -> Node:
    """The tree of a formula. Raises InputError for every mistake that shows without running it."""
    tree = parse(formula, names_for(problem, role))
    if role == "h" and tree.operation == op.NUMBER and tree.value < -op.TOLERANCE:
        raise formula_error("formula-negative", formula, tree.start, tree.end)
    return tree


def check_heuristic(problem: Problem, heuristic: str) -> None:
    """A lone word that is no heuristic's name is more likely a wrong name than a wrong formula."""
    known = names_for(problem, "h")
    if re.fullmatch(r"[a-z][a-z-]+[a-z]", heuristic) and not {*heuristic.split("-"), heuristic} & {*chain(*known)}:
        raise InputError("unknown-heuristic", value=heuristic, known=", ".join(known.heuristics))
    check(problem, heuristic)


def method_model(problem: Problem, method: Method, progress: Progress | None = None) -> Model:
    """The model for a method whose heuristic and f may be formulas."""
    heuristic = method.heuristic or "zero"
    order = method.conventions.successor_order

    def built_in(name: str) -> Model:
        model = problem.model(problem.best_heuristic if name == "best" else name, method.informed, order, progress)
        return dataclasses.replace(model, ranks=problem.ranks) if method.conventions.ties == "alphabetical" else model

    if heuristic in (*problem.heuristic_names, "best") and method.f is None:
        return built_in(heuristic)

    check_heuristic(problem, heuristic)
    formulas = [(heuristic, check(problem, heuristic))]
    if method.f is not None:
        formulas.append((method.f, check(problem, method.f, "f")))
    mentioned = {name for _, tree in formulas for name in tree.names(op.HEURISTIC)} or {"zero"}
    models = {name: built_in(name) for name in mentioned}
    # A space made for a later heuristic, with its tables, also serves the earlier ones.
    inner = max(models.values(), key=lambda model: model.heuristic)
    assembler = Assembler(problem, {name: model.heuristic for name, model in models.items()})
    for formula, tree in formulas:
        assembler.add_tables(formula, tree)
    begins = [*(assembler.add(formula, tree) for formula, tree in formulas), len(assembler.sources)]

    unit = FINEST_UNIT
    while unit > inner.unit and problem.largest_cost * unit > EXACT_IN_FLOAT:
        unit //= 10
    largest = MAX_UNITS / unit / max(Fraction(str(method.weight)).as_integer_ratio())
    space = FormulaSpace(
        inner.space,
        assembler.program(),
        begins[0],
        begins[1],
        float(inner.unit),
        float(unit),
        unit // inner.unit,
        largest,
    )
    return dataclasses.replace(
        inner,
        space=space,
        heuristic=1,
        unit=unit,
        wide=True,
        stores_f=method.f is not None,
        raise_fault=partial(_raise_fault, problem, inner, space, assembler.sources),
    )


def _raise_fault(
    problem: Problem,
    inner: Model,
    space: FormulaSpace,
    sources: list[tuple[str, Node]],
    words: Sequence[int],
    g: int,
    depth: int,
) -> NoReturn:
    instruction, cause = divmod(find_fault(space, np.array(words, np.uint64), int(g), int(depth)), FAULTS)
    if cause in (op.FINE, op.INNER):
        inner.raise_fault(words, g, depth)
    formula, node = sources[instruction]
    state = problem.text(problem.decode(words))
    if cause == op.NEGATIVE:
        node = check(problem, formula)
    raise formula_error(f"{op.CAUSES[cause]}-at", formula, node.start, node.end, state=state)


def terms_of(problem: Problem, state: State, formula: str) -> list[Term]:
    """The addends of a built-in h, or what each piece adds to a formula that is one sum over pieces."""
    if formula in problem.heuristic_names:
        return problem.terms(state, formula)
    try:
        if check(problem, formula).operation != op.SUM:
            return []
        model = method_model(problem, Method(heuristic=formula))
        packed = model.table([problem.encode(state)])
        model.appraise(packed)
    except InputError:
        return []
    entries = np.empty(MAX_PIECES, np.int64)
    count = first_table_entries(model.space, packed[0], entries)
    values = model.space.program.tables[entries[:count]].round(DECIMALS).tolist()
    return [Term(piece, "formula", v) for piece, v in zip(problem.pieces(state), values, strict=True) if v]
