"""Rules as the engine runs them. The interpreter of formulas does the work, so a new problem costs no compilation."""

from typing import NamedTuple

from search.engine import space as engine
from search.engine.jit import implements, inline, scratch_floats
from search.engine.space import Children, emit
from search.engine.state import Array, Packed, same
from search.formulas import operations as op
from search.formulas.machine import FAULTS, NoSpace, Program, run
from search.formulas.variables import state_variable
from search.kinds.rules.limits import MAX_VARIABLES

# The columns of `fields`: where a variable lies in a packed state, and its range.
WORD, SHIFT, MASK, LOW, HIGH = range(5)
# The columns of `formulas`. A role that isn't negative is the number of the variable that is assigned.
ROLE, BEGIN, END = range(3)
GUARD, WHEN, VALID, GOAL, COST, H = range(-1, -7, -1)
"""A GUARD is as much of a `when` as reads only the first few variables: those in `key_mask`."""
GOAL_ROW, H_ROW = 0, 1
# Why a move gives no child. A fault is negative.
MADE, NOT_GUARD, NOT_WHEN, OUT_OF_RANGE, NO_CHANGE, INVALID = range(6)
NOT_WHOLE = op.INNER + 1
"""One more cause of a fault."""
CHILD = MAX_VARIABLES
"""Where the child's values begin, after the state's."""
VALUES = 2 * MAX_VARIABLES


class RulesSpace(NamedTuple):
    words: int
    fields: Array
    program: Program
    formulas: Array
    moves: Array
    """For each move, its first row of `formulas` and the end of its rows."""
    key_mask: int
    refused: Array
    """For each value of those bits and each move, whether its guard was found false. Most moves are then never run."""
    unit: int
    largest: float
    """Of a cost or h."""
    nothing: NoSpace


@inline
def _value(space: RulesSpace, state: Packed, variable: int) -> int:
    word = space.fields[variable, WORD]
    bits = state[0] if word == 0 else state[1] if word == 1 else state[2]
    return (bits >> space.fields[variable, SHIFT] & space.fields[variable, MASK]) + space.fields[variable, LOW]


@inline
def _changed(space: RulesSpace, state: Packed, variable: int, by: int) -> Packed:
    word, change = space.fields[variable, WORD], by << space.fields[variable, SHIFT]
    return (
        state[0] + (change if word == 0 else 0),
        state[1] + (change if word == 1 else 0),
        state[2] + (change if word == 2 else 0),
    )


@inline
def unpack(space: RulesSpace, state: Packed, values: Array, first: int) -> None:
    for variable in range(len(space.fields)):
        values[first + variable] = float(_value(space, state, variable))


@inline
def _fault(space: RulesSpace, row: int, cause: int) -> int:
    return FAULTS * (space.formulas[row, END] - 1) + cause


@inline
def value_of(space: RulesSpace, row: int, values: Array) -> tuple[float, int]:
    """The value of one formula, and 0 or a fault."""
    begin, end = space.formulas[row, BEGIN], space.formulas[row, END]
    return run(space.nothing, space.program, begin, end, (0, 0, 0), values, 1.0)


@inline
def _in_units(space: RulesSpace, row: int, value: float) -> int:
    """A cost or h, or a fault made negative."""
    if not -op.TOLERANCE <= value <= space.largest:
        return -_fault(space, row, op.NEGATIVE if value < 0 else op.TOO_LARGE)
    return int(value * space.unit + 0.5)


@inline
def attempt(space: RulesSpace, move: int, state: Packed, values: Array) -> tuple[int, Packed, int]:
    """MADE or why not, the child and the cost. `values` holds the state, unpacked."""
    child, cost = state, space.unit
    for row in range(space.moves[move, 0], space.moves[move, 1]):
        role = space.formulas[row, ROLE]
        if role < WHEN:
            if same(child, state):
                break
            if role != COST:
                unpack(space, child, values, CHILD)
        value, fault = value_of(space, row, values)
        if fault:
            return -fault, child, 0
        if role >= 0:
            low = space.fields[role, LOW]
            if not (low - value < op.TOLERANCE and value - space.fields[role, HIGH] < op.TOLERANCE):
                return OUT_OF_RANGE, child, 0
            whole = int(value - low + 0.5) + low
            if abs(value - whole) >= op.TOLERANCE:
                return -_fault(space, row, NOT_WHOLE), child, 0
            child = _changed(space, child, role, whole - int(values[role]))
        elif role == COST:
            cost = _in_units(space, row, value)
            if cost < 0:
                return cost, child, 0
        elif role != GOAL and abs(value) < op.TOLERANCE:
            return NOT_GUARD if role == GUARD else NOT_WHEN if role == WHEN else INVALID, child, 0
    return NO_CHANGE if same(child, state) else MADE, child, cost


@implements(engine.successors, RulesSpace)
def _successors(space: RulesSpace, state: Packed, avoid: Packed, children: Children) -> int:
    values, count = scratch_floats(VALUES), 0
    unpack(space, state, values, 0)
    key = state[0] & space.key_mask
    for move in range(len(space.moves)):
        if space.refused[key, move]:
            continue
        outcome, child, cost = attempt(space, move, state, values)
        if outcome < 0:
            return outcome
        if outcome == NOT_GUARD:
            space.refused[key, move] = True
        elif outcome == MADE:
            count = emit(children, count, space.words, child, cost, avoid)
    return count


@implements(engine.is_goal, RulesSpace)
def _is_goal(space: RulesSpace, state: Packed) -> bool:
    """It can't report a fault. So where the goal's formula may have one, each move works it out for its child."""
    values = scratch_floats(VALUES)
    unpack(space, state, values, 0)
    return abs(value_of(space, GOAL_ROW, values)[0]) >= op.TOLERANCE


@implements(engine.estimate, RulesSpace)
def estimate(space: RulesSpace, heuristic: int, state: Packed) -> int:
    if heuristic == 0:
        return 0
    values = scratch_floats(VALUES)
    unpack(space, state, values, 0)
    value, fault = value_of(space, H_ROW, values)
    return -fault if fault else _in_units(space, H_ROW, value)


@implements(state_variable, RulesSpace)
def _state_variable(space: RulesSpace, number: int, state: Packed) -> int:
    return _value(space, state, number)
