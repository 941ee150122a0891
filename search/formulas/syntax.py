"""Text to a tree. Python's parser reads the text; only the forms named here are kept, and nothing is ever executed."""

import ast
import difflib
import keyword
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

from search.errors import InputError
from search.formulas import operations as op

MAX_LENGTH = 500
MAX_DEPTH = 60

UNARY_FUNCTIONS = {"abs": op.ABSOLUTE, "sqrt": op.ROOT, "floor": op.FLOOR, "ceil": op.CEILING, "log": op.LOGARITHM}
OVER_PIECES = {"sum": op.SUM, "min": op.LEAST_PIECE, "max": op.GREATEST_PIECE}
OVER_ARGUMENTS = {"min": op.LEAST, "max": op.GREATEST}
FUNCTIONS = (*OVER_PIECES, *UNARY_FUNCTIONS)

_BINARY = {
    ast.Add: op.ADD,
    ast.Sub: op.SUBTRACT,
    ast.Mult: op.MULTIPLY,
    ast.Div: op.DIVIDE,
    ast.FloorDiv: op.QUOTIENT,
    ast.Mod: op.REMAINDER,
    ast.Pow: op.POWER,
}
# Each comparison's operation, and whether its operands change places.
_COMPARISONS = {
    ast.Lt: (op.LESS, False),
    ast.LtE: (op.AT_MOST, False),
    ast.Gt: (op.LESS, True),
    ast.GtE: (op.AT_MOST, True),
    ast.Eq: (op.EQUAL, False),
    ast.NotEq: (op.UNEQUAL, False),
}
_TESTS = (op.LESS, op.AT_MOST, op.EQUAL, op.UNEQUAL, op.NOT)
# Signs as they come from a textbook or a word processor.
_SPELLINGS = {"^": "**", "×": "*", "·": "*", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="}
_ALLOWED = re.compile(r"[A-Za-z0-9_.,()+\-*/%<>=! ]+")
_LEFT_SIDE = re.compile(r"\s*([fh]\s*=(?!=)\s*)?")
_ONE_EQUALS = re.compile(r"(?<![<>=!])=(?![<>=])")
_WORD = re.compile(r"[^\W\d]\w*")
_OWN_WORDS = ("and", "or", "not", "if", "else", "True", "False")
_NUMBER_THEN_NAME = re.compile(r"(?<![\w.])(?>(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)[A-Za-z_(]\w*")


class Names(NamedTuple):
    """What a formula may mention."""

    heuristics: tuple[str, ...]
    variables: tuple[str, ...]  # g, h and depth in a formula for f; a problem's own in the formulas that state it
    pieces: tuple[str, ...]  # of one piece, inside sum(), min() and max()
    state: tuple[str, ...] = ()  # of the state as a whole


@dataclass(frozen=True)
class Node:
    """An operation with its operands, and its place in the text. JUMP_IF_ZERO holds (test, then, otherwise)."""

    operation: int
    start: int
    end: int
    operands: tuple["Node", ...] = ()
    value: float = 0.0
    name: str = ""

    def names(self, operation: int) -> list[str]:
        """The heuristics or the variables in this tree, each once."""
        own = [self.name] if self.operation == operation else []
        return list(dict.fromkeys(own + [name for operand in self.operands for name in operand.names(operation)]))

    def parts(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.parts()

    def given(self, values: Mapping[str, float]) -> "Node":
        """The tree with numbers for these variables, and with all that then follows worked out."""
        if self.operation == op.VARIABLE and self.name in values:
            return Node(op.NUMBER, self.start, self.end, value=float(values[self.name]))
        if not self.operands:
            return self
        operands = tuple(operand.given(values) for operand in self.operands)
        if self.operation == op.JUMP_IF_ZERO and operands[0].operation == op.NUMBER:
            return operands[2 if abs(operands[0].value) < op.TOLERANCE else 1]
        if self.operation < op.NUMBER and all(operand.operation == op.NUMBER for operand in operands):
            value, cause = op.apply(self.operation, operands[0].value, operands[-1].value)
            if cause == op.FINE:
                return Node(op.NUMBER, self.start, self.end, value=value)
        return Node(self.operation, self.start, self.end, operands)


def formula_error(code: str, formula: str, start: int, end: int, **facts: Any) -> InputError:
    """An error about `formula[start:end]`."""
    return InputError(code, formula=formula, start=start, end=end, column=start + 1, part=formula[start:end], **facts)


def can_name(name: str) -> bool:
    """Whether a formula can have a variable of this name."""
    return bool(_WORD.fullmatch(name)) and name not in _OWN_WORDS


def parse(formula: str, names: Names) -> Node:
    """The tree of a formula, or an InputError with the place of the mistake."""
    if len(formula) > MAX_LENGTH:
        raise InputError("formula-too-long", start=MAX_LENGTH, end=len(formula), limit=MAX_LENGTH)
    return _Parser(formula, names).parse()


class _Parser:
    def __init__(self, formula: str, names: Names) -> None:
        self.formula = formula
        self.names = names
        self.in_pieces = False
        self.branches = 0  # In a branch, 1/0 is an error only if the search gets there.
        self.source, self.places = self._respell()

    def _respell(self) -> tuple[str, list[int]]:
        """The formula in Python's spelling, and where each character of that came from."""
        source, places = "", []
        left_side = _LEFT_SIDE.match(self.formula) if self.names.heuristics else None
        masked = _WORD.sub(self._mask, self.formula)
        for place in range(left_side.end() if left_side else 0, len(self.formula.rstrip())):
            sign = masked[place]
            spelled = " " if sign.isspace() else _SPELLINGS.get(sign, sign)
            if not _ALLOWED.fullmatch(spelled):
                raise formula_error("formula-character", self.formula, place, place + 1)
            source += spelled
            places += [place] * len(spelled)
        for name in self.names.heuristics:
            source = source.replace(name, name.replace("-", "_"))
        return source, places

    def _mask(self, word: re.Match[str]) -> str:
        """A user's variable may be `from` or `волк`. Python's parser sees it as so many underscores."""
        own = (*self.names.variables, *self.names.state)
        foreign = not word[0].isascii() and not "".join(own).isascii()
        return "_" * len(word[0]) if foreign or (word[0] in own and keyword.iskeyword(word[0])) else word[0]

    def _span(self, start: int, end: int) -> tuple[int, int]:
        last = len(self.places) - 1
        start = min(max(start, 0), last)
        return self.places[start], self.places[min(max(end - 1, start), last)] + 1

    def _place(self, node: ast.expr) -> tuple[int, int]:
        return self._span(node.col_offset, node.end_col_offset or 0)

    def _error(self, code: str, node: ast.expr, **facts: Any) -> InputError:
        return formula_error(code, self.formula, *self._place(node), **facts)

    def parse(self) -> Node:
        if not self.source:
            raise formula_error("formula-empty", self.formula, 0, len(self.formula))
        self._check_brackets()
        if glued := _NUMBER_THEN_NAME.search(self.source):
            raise formula_error("formula-missing-times", self.formula, *self._span(*glued.span()))
        if equals := _ONE_EQUALS.search(self.source):
            raise formula_error("formula-one-equals", self.formula, *self._span(*equals.span()))
        try:
            tree = ast.parse(self.source, mode="eval")
        except SyntaxError as error:
            place = (error.offset or len(self.source) + 1) - 1
            code = "formula-unfinished" if place >= len(self.source) else "formula-syntax"
            raise formula_error(code, self.formula, *self._span(place, (error.end_offset or 0) - 1)) from None
        except (RecursionError, MemoryError):
            raise formula_error("formula-too-deep", self.formula, 0, len(self.formula), limit=MAX_DEPTH) from None
        return self._convert(tree.body, 0)

    def _check_brackets(self) -> None:
        opened: list[int] = []
        for place, sign in enumerate(self.formula):
            if sign == "(":
                opened.append(place)
                if len(opened) > MAX_DEPTH:
                    raise formula_error("formula-too-deep", self.formula, place, place + 1, limit=MAX_DEPTH)
            elif sign == ")":
                if not opened:
                    raise formula_error("formula-bracket", self.formula, place, place + 1)
                opened.pop()
        if opened:
            raise formula_error("formula-bracket", self.formula, opened[-1], opened[-1] + 1)

    def _convert(self, node: ast.expr, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise self._error("formula-too-deep", node, limit=MAX_DEPTH)
        depth += 1
        match node:
            case ast.Constant(value=int() | float() as value):
                if not value < op.HUGE:
                    raise self._error("formula-too-large", node)
                return self._number(node, value)
            case ast.Name():
                return self._name(node)
            case ast.UnaryOp(op=ast.UAdd()):
                return self._convert(node.operand, depth)
            case ast.UnaryOp(op=ast.USub() | ast.Not() as sign):
                operation = op.NEGATE if isinstance(sign, ast.USub) else op.NOT
                return self._apply(operation, node, self._convert(node.operand, depth))
            case ast.BinOp() if type(node.op) in _BINARY:
                operands = self._convert(node.left, depth), self._convert(node.right, depth)
                return self._apply(_BINARY[type(node.op)], node, *operands)
            case ast.Compare() if all(type(sign) in _COMPARISONS for sign in node.ops):
                return self._compare(node, depth)
            case ast.BoolOp():
                return self._logic(node, depth)
            case ast.IfExp():
                test = self._convert(node.test, depth)
                return self._choose(node, test, self._branch(node.body, depth), self._branch(node.orelse, depth))
            case ast.Call(func=ast.Name(id=function), keywords=[]):
                return self._call(node, function, depth)
            case ast.Tuple(elts=[_, *_]):
                raise self._error("formula-comma", node)
        raise self._error("formula-syntax", node)

    def _number(self, node: ast.expr, value: float) -> Node:
        return Node(op.NUMBER, *self._place(node), value=float(value))

    def _name(self, node: ast.Name) -> Node:
        name, names = node.id if node.id.strip("_") else self.formula[slice(*self._place(node))], self.names
        heuristics = {heuristic.replace("-", "_"): heuristic for heuristic in names.heuristics}
        if name in (names.pieces if self.in_pieces else names.variables):
            return Node(op.VARIABLE, *self._place(node), name=name)
        if name in heuristics and not self.in_pieces:
            return Node(op.HEURISTIC, *self._place(node), name=heuristics[name])
        if name in names.state and not self.in_pieces:
            return Node(op.STATE_VARIABLE, *self._place(node), name=name)
        if name in (*heuristics, *names.variables, *names.state):
            raise self._error("formula-not-of-piece", node)
        if name in names.pieces:
            raise self._error("formula-only-of-piece", node)
        if name in ("g", "h", "depth") and names.heuristics:
            raise self._error("formula-only-in-f", node)
        if name in FUNCTIONS:
            raise self._error("formula-arguments", node, function=name)
        known = names.pieces if self.in_pieces else (*names.heuristics, *names.variables, *names.state)
        raise self._unknown(node, name, known)

    def _unknown(self, node: ast.expr, name: str, known: tuple[str, ...]) -> InputError:
        if near := difflib.get_close_matches(name.lower(), known, n=1):
            return self._error("formula-misspelt", node, suggestion=near[0])
        return self._error("formula-unknown-name", node, known=", ".join(known))

    def _apply(self, operation: int, node: ast.expr, *operands: Node) -> Node:
        """An arithmetic node, worked out at once if its operands are numbers."""
        cause = op.FINE
        if all(operand.operation == op.NUMBER for operand in operands):
            value, cause = op.apply(operation, operands[0].value, operands[-1].value)
            if cause == op.FINE:
                return self._number(node, value)
        elif operation in (op.DIVIDE, op.QUOTIENT, op.REMAINDER) and operands[1].operation == op.NUMBER:
            cause = op.apply(operation, 1.0, operands[1].value)[1]
        if cause != op.FINE and not self.branches:
            raise self._error(op.CAUSES[cause], node)
        return Node(operation, *self._place(node), operands)

    def _branch(self, node: ast.expr, depth: int) -> Node:
        self.branches += 1
        branch = self._convert(node, depth)
        self.branches -= 1
        return branch

    def _choose(self, node: ast.expr, test: Node, then: Node, otherwise: Node) -> Node:
        return Node(op.JUMP_IF_ZERO, *self._place(node), (test, then, otherwise))

    def _logic(self, node: ast.BoolOp, depth: int) -> Node:
        """`and` and `or` give 1 or 0, and look no further than they must."""
        no, yes = self._number(node, 0), self._number(node, 1)
        *tests, last = self._convert(node.values[0], depth), *(self._branch(each, depth) for each in node.values[1:])
        result = last if last.operation in _TESTS else self._choose(node, last, yes, no)
        for test in reversed(tests):
            result = self._choose(node, test, *((result, no) if isinstance(node.op, ast.And) else (yes, result)))
        return result

    def _compare(self, node: ast.Compare, depth: int) -> Node:
        operands = [self._convert(operand, depth) for operand in (node.left, *node.comparators)]
        inside = (part for middle in node.comparators[:-1] for part in ast.walk(middle))
        if any(isinstance(part, ast.Compare) and len(part.ops) > 1 for part in inside):
            # The middle of a < b < c is computed twice, so nesting it would double the program each time.
            raise self._error("formula-chain", node)
        tests = []
        for sign, left, right in zip(node.ops, operands, operands[1:], strict=False):
            operation, swapped = _COMPARISONS[type(sign)]
            tests.append(self._apply(operation, node, *((right, left) if swapped else (left, right))))
        return reduce(lambda a, b: self._apply(op.MULTIPLY, node, a, b), tests)

    def _call(self, node: ast.Call, function: str, depth: int) -> Node:
        count = len(node.args)
        if function not in FUNCTIONS:
            raise self._unknown(node.func, function, FUNCTIONS)
        if function in UNARY_FUNCTIONS and count == 1:
            return self._apply(UNARY_FUNCTIONS[function], node, self._convert(node.args[0], depth))
        if function in OVER_PIECES and count == 1:
            return self._over_pieces(node, OVER_PIECES[function], depth)
        if function in OVER_ARGUMENTS and count > 1:
            operands = [self._convert(argument, depth) for argument in node.args]
            return reduce(lambda a, b: self._apply(OVER_ARGUMENTS[function], node, a, b), operands)
        raise self._error("formula-arguments", node, function=function)

    def _over_pieces(self, node: ast.Call, operation: int, depth: int) -> Node:
        if not self.names.pieces:
            raise self._error("formula-no-pieces", node)
        if self.in_pieces:
            raise self._error("formula-nested-sum", node)
        self.in_pieces = True
        body = self._convert(node.args[0], depth)
        self.in_pieces = False
        return Node(operation, *self._place(node), (body,))
