"""The interpreter, and the space that puts it in the place of a built-in heuristic."""

import math
from typing import Any, NamedTuple

from search.engine import space as engine
from search.engine.jit import implements, inline, kernel, scratch, scratch_floats
from search.engine.rules import Rules, linear_f
from search.engine.space import F_FAULT, Children
from search.engine.state import NO_STATE, Array, Packed, load
from search.formulas import operations as op
from search.formulas.syntax import MAX_DEPTH
from search.formulas.variables import MAX_FEATURES, MAX_PIECES, state_variable, table_entries

STACK = 2 * MAX_DEPTH + 8  # A level of nesting leaves at most two values waiting.
NODE_VARIABLES = ("g", "h", "depth")
MAX_VARIABLES = 32
FAULTS = 8
"""A fault is reported as FAULTS * (the instruction) + (the cause)."""

_apply = inline(op.apply)


class Program(NamedTuple):
    """Instructions for a stack machine. Those of all bodies, of h and of f lie in one sequence."""

    operations: Array
    arguments: Array
    """A number, the number of a variable or heuristic, the target of a jump, or where a table's layout begins."""
    layouts: Array
    """For each table: where it begins in `tables`, the stride of each feature, and where `by_byte` begins, or 0."""
    tables: Array
    """An entry that has no value is NaN, and `table_faults` says why."""
    table_faults: Array


class FormulaSpace(NamedTuple):
    inner: Any
    program: Program
    h_begin: int
    f_begin: int
    """h ends where f begins. With no formula for f, that is the end of the program."""
    inner_unit: float
    unit: float
    cost_factor: int
    largest: float


class NoSpace(NamedTuple):
    """For the bodies of sums, which never look at a state."""

    words: int = 1


@inline
def _byte(state: Packed, i: int) -> Any:
    return (state[0] >> (8 * i)) & 255


@inline
def _over_pieces(space: Any, program: Program, operation: int, layout: int, state: Packed) -> tuple[float, int]:
    packed = program.layouts[layout + 1 + MAX_FEATURES]
    if packed and operation == op.SUM:
        low = high = 0.0  # Two sums, since each addition waits for the last.
        for byte in range(4):
            low += program.tables[packed + 256 * byte + _byte(state, byte)]
            high += program.tables[packed + 256 * (byte + 4) + _byte(state, byte + 4)]
        if not math.isnan(low + high):
            return low + high, 0
    entries = scratch(MAX_PIECES)
    count = table_entries(space, state, program.layouts[layout + 1 : layout + 1 + MAX_FEATURES], entries)
    first, total = program.layouts[layout], 0.0
    for piece in range(count):
        total += program.tables[first + entries[piece]]
    if math.isnan(total):
        for piece in range(count):
            if program.table_faults[first + entries[piece]]:
                return 0.0, program.table_faults[first + entries[piece]]
    if operation != op.SUM:
        total = program.tables[first + entries[0]]
        for piece in range(1, count):
            value = program.tables[first + entries[piece]]
            total = min(total, value) if operation == op.LEAST_PIECE else max(total, value)
    return total, 0


@inline
def run(
    space: Any, program: Program, at: int, end: int, state: Packed, variables: Array, unit: float
) -> tuple[float, int]:
    """The value of the instructions from `at` to `end`, and 0 or a fault. `top` is the top of the stack."""
    stack = scratch_floats(STACK)
    top, size = 0.0, 0
    while at < end:
        operation, argument = program.operations[at], program.arguments[at]
        if operation >= op.WITH_NUMBER:
            second = argument if operation < op.WITH_VARIABLE else variables[int(argument)]
            top, cause = _apply(operation & (op.WITH_NUMBER - 1), top, second)
            if cause:
                return 0.0, FAULTS * at + cause
        elif operation == op.VARIABLE:
            stack[size], top = top, variables[int(argument)]
            size += 1
        elif operation < op.NUMBER:
            binary = operation < op.NEGATE
            size -= binary
            top, cause = _apply(operation, stack[size] if binary else top, top)
            if cause:
                return 0.0, FAULTS * at + cause
        elif operation == op.JUMP:
            at = int(argument) - 1
        elif operation == op.JUMP_IF_ZERO:
            at = int(argument) - 1 if abs(top) < op.TOLERANCE else at
            size -= 1
            top = stack[size]
        else:
            stack[size] = top
            size += 1
            if operation == op.NUMBER:
                top = argument
            elif operation == op.STATE_VARIABLE:
                top = float(state_variable(space, int(argument), state))
            elif operation == op.HEURISTIC:
                top = float(engine.estimate(space, int(argument), state))
                if top < 0:
                    return 0.0, op.INNER
                top = top if unit == 1 else top / unit
            else:
                top, fault = _over_pieces(space, program, operation, int(argument), state)
                if fault:
                    return 0.0, fault
        at += 1
    return top, 0


@inline
def _in_units(space: FormulaSpace, begin: int, end: int, state: Packed, variables: Array) -> tuple[int, int]:
    value, fault = run(space.inner, space.program, begin, end, state, variables, space.inner_unit)
    if fault == 0 and not abs(value) <= space.largest:
        return 0, FAULTS * (end - 1) + op.TOO_LARGE
    return math.floor(value * space.unit + 0.5), fault


@inline
def _h(space: FormulaSpace, state: Packed) -> tuple[int, int]:
    h, fault = _in_units(space, space.h_begin, space.f_begin, state, space.program.arguments)
    return h, FAULTS * (space.f_begin - 1) + op.NEGATIVE if h < 0 else fault


@inline
def _f(space: FormulaSpace, state: Packed, g: int, h: int, depth: int) -> tuple[int, int]:
    variables = scratch_floats(3)
    variables[0], variables[1], variables[2] = g / space.unit, h / space.unit, float(depth)
    return _in_units(space, space.f_begin, len(space.program.operations), state, variables)


@implements(engine.words, FormulaSpace)
def _words(space: FormulaSpace) -> int:
    return engine.words(space.inner)


@implements(engine.successors, FormulaSpace)
def _successors(space: FormulaSpace, state: Packed, avoid: Packed, children: Children) -> int:
    count = engine.successors(space.inner, state, avoid, children)
    for child in range(count):
        children.costs[child] *= space.cost_factor
    return count


@implements(engine.is_goal, FormulaSpace)
def _is_goal(space: FormulaSpace, state: Packed) -> bool:
    return engine.is_goal(space.inner, state)


@implements(engine.estimate, FormulaSpace)
def _estimate(space: FormulaSpace, heuristic: int, state: Packed) -> int:
    if heuristic == 0:
        return 0
    h, fault = _h(space, state)
    return -1 if fault else h


@implements(engine.evaluate, FormulaSpace)
def _evaluate(space: FormulaSpace, rules: Rules, state: Packed, g: int, h: int, depth: int) -> int:
    if space.f_begin == len(space.program.operations):
        return linear_f(rules, g, h)
    f, fault = _f(space, state, g, h, depth)
    return F_FAULT if fault else f


@kernel()
def find_fault(space: FormulaSpace, words: Array, g: int, depth: int) -> int:
    """The fault that the engine met at this node."""
    state = load(words, 0, len(words))
    h, fault = _h(space, state)
    return fault if fault else _f(space, state, g, h, depth)[1]


@kernel()
def first_table_entries(space: FormulaSpace, words: Array, entries: Array) -> int:
    """Where each piece of this state is in the program's first table."""
    return table_entries(space.inner, load(words, 0, len(words)), space.program.layouts[1 : 1 + MAX_FEATURES], entries)


@kernel(lambda _, body, begin, variables, *__: 2 * len(variables) * (len(body.operations) - begin))
def tabulate(nothing: NoSpace, body: Program, begin: int, variables: Array, values: Array, faults: Array) -> None:
    """Run the program from `begin` to its end for each row of `variables`."""
    of_row = scratch_floats(MAX_VARIABLES)
    for row in range(len(values)):
        for i in range(variables.shape[1]):
            of_row[i] = variables[row, i]
        value, fault = run(nothing, body, begin, len(body.operations), NO_STATE, of_row, 1.0)
        if fault == 0 and not abs(value) < op.HUGE:
            fault = FAULTS * (len(body.operations) - 1) + op.TOO_LARGE
        values[row], faults[row] = math.nan if fault else value, fault
