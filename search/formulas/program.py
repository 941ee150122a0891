"""A tree to instructions."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from search.formulas import operations as op
from search.formulas.machine import NODE_VARIABLES, NoSpace, Program, tabulate
from search.formulas.syntax import OVER_PIECES, Node
from search.formulas.variables import MAX_FEATURES
from search.problems.problem import Problem


class Assembler:
    """Collects the instructions of several formulas, and remembers where each came from."""

    def __init__(self, problem: Problem, heuristics: Mapping[str, int]) -> None:
        self._heuristics = heuristics
        self._problem = problem
        self._pieces = problem.piece_variables()
        self._operations: list[int] = []
        self._arguments: list[float] = []
        self._layouts: list[int] = []
        self._layout_of: dict[Node, int] = {}
        self._tables = [np.empty(0)]
        self._faults = [np.empty(0, np.int32)]
        self.sources: list[tuple[str, Node]] = []
        """For each instruction, its formula and the part of it."""

    def program(self) -> Program:
        instructions = np.array(self._operations, np.uint8), np.array(self._arguments, np.float64)
        tables = np.concatenate(self._tables), np.concatenate(self._faults)
        return Program(*instructions, np.array(self._layouts, np.int64), *tables)

    def add_tables(self, formula: str, node: Node) -> None:
        """Work out every sum over pieces in this tree. Call it for all formulas before any `add`."""
        if node.operation in OVER_PIECES.values():
            self._tabulate(formula, node.operands[0])
        else:
            for operand in node.operands:
                self.add_tables(formula, operand)

    def _tabulate(self, formula: str, body: Node) -> None:
        names = body.names(op.VARIABLE)
        grids = np.broadcast_arrays(*(self._pieces[name] for name in names), np.zeros(()))
        variables = np.stack(grids, axis=-1).reshape(-1, len(grids))
        values, faults = np.empty(len(variables)), np.empty(len(variables), np.int32)
        begin = self.add(formula, body, names)
        tabulate(NoSpace(), self.program(), begin, np.ascontiguousarray(variables), values, faults)
        shape = grids[0].shape
        strides = [math.prod(shape[axis + 1 :]) * (length > 1) for axis, length in enumerate(shape)]
        self._layout_of[body] = len(self._layouts)
        first, packed = sum(map(len, self._tables)), self._problem.sum_by_byte(values.reshape(shape))
        packed = np.empty(0) if packed is None else packed
        strides += [0] * (MAX_FEATURES - len(strides))
        self._layouts += [first, *strides, first + len(values) if len(packed) else 0]
        self._tables += [values, packed]
        self._faults += [faults, np.zeros(len(packed), np.int32)]

    def add(self, formula: str, node: Node, variables: Sequence[str] = NODE_VARIABLES) -> int:
        """Append the instructions that compute this tree, and return where they begin."""
        begin = len(self._operations)
        if node.operation in OVER_PIECES.values():
            self._emit(formula, node, node.operation, self._layout_of[node.operands[0]])
        elif node.operation == op.JUMP_IF_ZERO:
            test, then, otherwise = node.operands
            self.add(formula, test, variables)
            to_otherwise = self._emit(formula, node, op.JUMP_IF_ZERO)
            self.add(formula, then, variables)
            to_end = self._emit(formula, node, op.JUMP)
            self._arguments[to_otherwise] = self.add(formula, otherwise, variables)
            # A jump to `to_end` goes straight on to the end, so that a long `and` is left in one step.
            for at in range(begin, to_end + 1):
                if at == to_end or (self._operations[at] == op.JUMP and self._arguments[at] == to_end):
                    self._arguments[at] = len(self._operations)
        elif node.operation == op.VARIABLE:
            self._emit(formula, node, op.VARIABLE, variables.index(node.name))
        elif node.operation == op.STATE_VARIABLE:
            self._emit(formula, node, op.STATE_VARIABLE, self._problem.state_variables.index(node.name))
        elif node.operation == op.HEURISTIC:
            self._emit(formula, node, op.HEURISTIC, self._heuristics[node.name])
        elif len(node.operands) == 2 and (second := node.operands[1]).operation in (op.NUMBER, op.VARIABLE):
            self.add(formula, node.operands[0], variables)
            if second.operation == op.NUMBER:
                self._emit(formula, node, node.operation + op.WITH_NUMBER, second.value)
            else:
                self._emit(formula, node, node.operation + op.WITH_VARIABLE, variables.index(second.name))
        else:
            for operand in node.operands:
                self.add(formula, operand, variables)
            self._emit(formula, node, node.operation, node.value)
        return begin

    def _emit(self, formula: str, node: Node, operation: int, argument: float = 0) -> int:
        self._operations.append(operation)
        self._arguments.append(argument)
        self.sources.append((formula, node))
        return len(self._operations) - 1
