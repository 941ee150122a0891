"""The formulas of a problem stated as rules, parsed, with the place of each mistake."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from operator import not_
from typing import Any, NamedTuple

from search.errors import InputError
from search.formulas import operations as op
from search.formulas.syntax import Names, Node, formula_error, parse
from search.kinds.rules.statement import Rule

_KEEP_WHOLE = {op.ADD, op.SUBTRACT, op.MULTIPLY, op.QUOTIENT, op.REMAINDER, op.LEAST, op.GREATEST, op.NEGATE}
_NEVER_FAIL = {op.ADD, op.SUBTRACT, op.LEAST, op.GREATEST, op.NEGATE}
_HARMLESS = {op.NUMBER, op.VARIABLE, op.JUMP_IF_ZERO, op.LESS, op.AT_MOST, op.EQUAL, op.UNEQUAL, op.NOT, op.ABSOLUTE}


class Field(NamedTuple):
    """Where a formula stands: `goal`, `valid` or `h`; or the `when`, `then` or `cost` of the rule with this index."""

    part: str
    rule: int | None = None
    variable: str = ""


class Formula(NamedTuple):
    field: Field
    text: str
    tree: Node
    move: str = ""

    @property
    def constant(self) -> float | None:
        return self.tree.value if self.tree.operation == op.NUMBER else None

    @property
    def is_whole(self) -> bool:
        """Whether its value is sure to be a whole number."""
        return all(part.operation in _KEEP_WHOLE | _HARMLESS and part.value % 1 == 0 for part in self.tree.parts())

    @property
    def may_fail(self) -> bool:
        safe = _NEVER_FAIL | _HARMLESS
        return any(part.operation not in safe or abs(part.value) > op.EXACT for part in self.tree.parts())

    def split(self, first: Collection[str]) -> tuple["Formula", "Formula"]:
        """A condition as two: the parts, joined by `and`, that read only these variables, and the other parts."""
        tests, safe = [self.tree], not self.may_fail
        # Where a part may fail, an earlier one may be there to guard it, so their order must stay.
        while safe and tests[-1].operation == op.JUMP_IF_ZERO and _is_zero(tests[-1].operands[2]):
            tests[-1:] = tests[-1].operands[:2]
        early = [set(test.names(op.VARIABLE)).issubset(first) for test in tests]
        return self._all_of(list(compress(tests, early))), self._all_of(list(compress(tests, map(not_, early))))

    def _all_of(self, tests: list[Node]) -> "Formula":
        no = Node(op.NUMBER, self.tree.start, self.tree.end)
        tree = tests.pop() if tests else replace(no, value=1.0)
        for test in reversed(tests):
            tree = replace(no, operation=op.JUMP_IF_ZERO, operands=(test, tree, no))
        return self._replace(tree=tree)

    def error(self, cause: int, node: Node, **facts: Any) -> InputError:
        """For a cause of the interpreter's, or for a value that is negative or not whole."""
        code = op.CAUSES[cause] if cause < len(op.CAUSES) else "formula-not-whole"
        code = "formula-negative-cost" if cause == op.NEGATIVE and self.field.part == "cost" else code
        node = self.tree if cause >= op.NEGATIVE else node
        error = formula_error(f"{code}-at" if facts else code, self.text, node.start, node.end, **facts)
        return _placed(error, self.field, self.move)


def _is_zero(node: Node) -> bool:
    return node.operation == op.NUMBER and node.value == 0


class Parsed(NamedTuple):
    formulas: dict[Field, Formula]
    mistakes: list[InputError]
    """Each has the `field` that it is in."""


def parse_all(variables: Sequence[str], whole: dict[str, str], rules: Sequence[Rule]) -> Parsed:
    """`whole` has the formulas that belong to no rule. One that is left out is missing from the result."""
    parsed = Parsed({}, [])
    for field, text in _texts(whole, rules):
        rule = Rule("") if field.rule is None else rules[field.rule]
        try:
            if field.part == "then" and field.variable not in variables:
                code = "rules-unknown-variable" if text else "rules-bad-assignment"
                raise InputError(code, name=field.variable, known=", ".join(variables))
            formula = Formula(field, text, parse(text, Names((), (*variables, *dict(rule.each)), ())), rule.name)
            if field.part in ("cost", "h") and (formula.constant or 0) < -op.TOLERANCE:
                raise formula.error(op.NEGATIVE, formula.tree)
            parsed.formulas[field] = formula
        except InputError as error:
            no_goal = field.part == "goal" and not text
            parsed.mistakes.append(_placed(InputError("rules-no-goal") if no_goal else error, field, rule.name))
    return parsed


def _texts(whole: dict[str, str], rules: Sequence[Rule]) -> Iterator[tuple[Field, str]]:
    for index, rule in enumerate(rules):
        yield from [(Field("when", index), rule.when)] * bool(rule.when)
        yield from ((Field("then", index, variable), text) for variable, text in rule.then)
        yield from [(Field("cost", index), rule.cost)] * bool(rule.cost)
    yield from ((Field(part), text) for part, text in whole.items() if text or part == "goal")


def _placed(error: InputError, field: Field, move: str) -> InputError:
    error.facts.update(field=field, place=", ".join(filter(None, (move, field.part))))
    return error
