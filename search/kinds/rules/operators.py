"""The rules made ready to apply: one operator for each combination of a `for`, and one program for all formulas."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, NoReturn

import numpy as np

from search.common.costs import DECIMALS, FINEST_UNIT, MAX_UNITS, from_units, unit_for
from search.engine.jit import plain
from search.engine.state import Array, Packed
from search.errors import InputError
from search.formulas import operations as op
from search.formulas.machine import FAULTS, NoSpace
from search.formulas.program import Assembler
from search.formulas.syntax import Node
from search.kinds.rules import limits
from search.kinds.rules import space as engine
from search.kinds.rules.formulas import Field, Formula
from search.kinds.rules.space import CHILD, VALUES, RulesSpace
from search.kinds.rules.statement import Ranges, Rule
from search.problems.problem import Problem

Values = tuple[int, ...]

_ROLES = {"when": engine.WHEN, "cost": engine.COST, "valid": engine.VALID, "goal": engine.GOAL, "h": engine.H}
_OBSTACLES = ("", "rules-when", "rules-when", "rules-range", "rules-no-change", "rules-invalid")
KEY_BITS = 12
_NO_H = Formula(Field("h"), "0", Node(op.NUMBER, 0, 1))


class Attempt(NamedTuple):
    """What comes of one operator in one state: a child and its cost, or an obstacle."""

    name: str
    rule: int
    child: Values
    cost: float
    obstacle: str


class Layout:
    """Where each variable lies in a packed state. None straddles two words."""

    def __init__(self, variables: Ranges) -> None:
        self.fields: list[tuple[int, ...]] = []
        used = [0] * limits.WORDS
        for _, values in variables:
            bits = (values.size - 1).bit_length()
            word = next((word for word, taken in enumerate(used) if taken + bits <= limits.WORD_BITS), None)
            if word is None:
                raise InputError("rules-state-limit", place="variables", limit=limits.WORDS * limits.WORD_BITS)
            self.fields.append((word, used[word], 2**bits - 1, *values))
            used[word] += bits
        self.words, self.bits = max(1, sum(map(bool, used))), sum(used)

    def pack(self, state: Values) -> Packed:
        words = [0, 0, 0]
        for value, (word, shift, _, low, _) in zip(state, self.fields, strict=True):
            words[word] |= (value - low) << shift
        return words[0], words[1], words[2]

    def unpack(self, words: Sequence[int]) -> Values:
        return tuple((int(words[word]) >> shift & mask) + low for word, shift, mask, low, _ in self.fields)


class Operators:
    def __init__(
        self, problem: Problem, layout: Layout, rules: Sequence[Rule], formulas: Mapping[Field, Formula]
    ) -> None:
        self._layout, self._variables = layout, problem.state_variables
        keyed = {
            name: mask << shift
            for name, (word, shift, mask, *_) in zip(self._variables, layout.fields, strict=True)
            if word == 0
        }
        self._keyed = {name: bits for name, bits in keyed.items() if bits < 2**KEY_BITS}
        self._assembler = Assembler(problem, {})
        self._rows: list[tuple[int, int, int]] = []
        self._owners: list[tuple[Formula, bool]] = []
        """For each instruction, its formula and whether that reads the child."""
        self.names: list[tuple[str, int]] = []
        """For each operator, its name and the index of its rule."""
        goal, h = formulas[Field("goal")], formulas.get(Field("h"), _NO_H)
        self._rows += self._add(goal), self._add(h)
        checks = [formulas.get(Field("valid")), goal if goal.may_fail else None]
        of_child = [self._add(formula, of_child=True) for formula in checks if formula]
        self.possible: list[int] = []
        """The operators whose `when` can be true."""
        moves, costs = [], []
        for index, rule in enumerate(rules):
            own = [formula for field, formula in formulas.items() if field.rule == index]
            for name, values in rule.cases():
                fixed = [formula._replace(tree=formula.tree.given(values), move=name) for formula in own]
                self.names.append((name, index))
                moves.append(self._add_move(fixed, of_child))
                if not any(formula.field.part == "when" and formula.constant == 0 for formula in fixed):
                    self.possible.append(len(moves) - 1)
                    costs.append(fixed[-1] if rule.cost else None)
        self.costs = {1 if cost is None else cost.constant for cost in costs}
        """Those that moves can have. None stands for any that depends on the state."""
        unit = max(map(_unit, filter(None, [h, *costs])))
        tables = (_table(rows, width) for rows, width in ((layout.fields, 5), (self._rows, 3), (moves, 2)))
        fields, rows, spans = tables
        program, largest = self._assembler.program(), min(MAX_UNITS / unit, op.EXACT)
        key_mask, refused = sum(self._keyed.values()), np.zeros((1, 1), bool)
        self._space = RulesSpace(
            layout.words, fields, program, rows, spans, key_mask, refused, unit, largest, NoSpace()
        )
        self._plain = plain(self._space)
        self._sources = self._assembler.sources
        del self._assembler  # It refers to the problem, and a cycle would keep both in memory.

    def space_for(self, moves: list[int]) -> RulesSpace:
        """With these operators, in this order."""
        refused = np.zeros((self._space.key_mask + 1, max(1, len(moves))), bool)
        return self._space._replace(moves=self._space.moves[moves], refused=refused)

    def _add(self, formula: Formula, of_child: bool = False) -> tuple[int, int, int]:
        """A formula's row of the space's table."""
        variables = ("",) * CHILD * of_child + self._variables
        begin, end = self._assembler.add(formula.text, formula.tree, variables), len(self._assembler.sources)
        self._owners += [(formula, of_child)] * (end - begin)
        _, _, assigned = field = formula.field
        return self._variables.index(assigned) if assigned else _ROLES[field.part], begin, end

    def _add_move(self, formulas: list[Formula], of_child: list[tuple[int, int, int]]) -> tuple[int, int]:
        """Its `when`, its `then`, the checks of its child, and its cost."""
        first = len(self._rows)
        rows = []
        for formula in formulas:
            if formula.field.part != "when":
                rows.append(self._add(formula))
                continue
            for role, half in zip((engine.GUARD, engine.WHEN), formula.split(self._keyed), strict=True):
                rows += [] if half.constant == 1 else [(role, *self._add(half)[1:])]
        self._rows += sorted([*rows, *of_child], key=lambda row: (row[0] == engine.COST, row[0] < engine.WHEN))
        return first, len(self._rows)

    # One state at a time, by the kernel's own functions.

    def _values(self, state: Values) -> Array:
        return [*map(float, state), *[0.0] * (VALUES - len(state))]  # type: ignore[return-value]

    def attempts(self, state: Values) -> Iterator[Attempt]:
        packed, values = self._layout.pack(state), self._values(state)
        for move, (name, rule) in enumerate(self.names):
            outcome, words, cost = engine.attempt(self._plain, move, packed, values)
            child = self._layout.unpack(words)
            if outcome < 0:
                self._raise(-outcome, state, child)
            yield Attempt(name, rule, child, from_units(cost, self._space.unit), _OBSTACLES[outcome])

    def is_goal(self, state: Values) -> bool:
        value, fault = engine.value_of(self._plain, engine.GOAL_ROW, self._values(state))
        if fault:
            self._raise(fault, state, state)
        return abs(value) >= op.TOLERANCE

    def raise_fault(self, informed: bool, words: Sequence[int], g: int, depth: int) -> NoReturn:
        """The engine met one in this state: in h, if it uses that, or else in a move."""
        state = self._layout.unpack(words)
        if (h := engine.estimate(self._plain, informed, self._layout.pack(state))) < 0:
            self._raise(-h, state, state)
        list(self.attempts(state))
        raise RuntimeError(f"the space reported a fault at {state}")

    def _raise(self, fault: int, state: Values, child: Values) -> NoReturn:
        instruction, cause = divmod(fault, FAULTS)
        formula, of_child = self._owners[instruction]
        where = " ".join(map(str, child if of_child else state))
        raise formula.error(cause, self._sources[instruction][1], state=where)


def _table(rows: Sequence[Sequence[int]], width: int) -> Array:
    return np.array(rows, np.int64).reshape(-1, width)


def _unit(formula: Formula) -> int:
    if formula.is_whole:
        return 1
    return FINEST_UNIT if formula.constant is None else unit_for([round(formula.constant, DECIMALS)])
