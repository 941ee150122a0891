"""Which move made a node. Two moves may lead to the same child, so the states alone don't always tell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from search.common.costs import from_units
from search.common.names import alphabetical
from search.history.explain import Step
from search.history.trace import Trace
from search.problems.problem import Move, Problem, State


def _in_order(moves: list[Move], order: str) -> list[Move]:
    if order == "alphabetical":
        return sorted(moves, key=lambda move: alphabetical(str(move.piece)))
    return moves[::-1] if order == "reversed" else moves


def move_among(
    problem: Problem, state: State, children: Sequence[tuple[State, float]], index: int, order: str = "given"
) -> Move:
    """The move to one of a state's children, which are listed with their costs in this successor order."""
    moves = _in_order(problem.moves_costing(state, *children[index]), order)
    return moves[min(children[:index].count(children[index]), len(moves) - 1)] if moves[1:] else moves[0]


def step_move(trace: Trace, step: Step, index: int) -> Move:
    """The move to one of the children of a step, kept or dropped."""
    children = [(child.state, child.cost) for child in step.children]
    return move_among(trace.problem, trace.state(step.row), children, index, trace.method.conventions.successor_order)


def _moves_from(trace: Trace, parent: int, child: State, cost: float) -> list[Move]:
    moves = trace.problem.moves_costing(trace.state(parent), child, cost)
    return _in_order(moves, trace.method.conventions.successor_order)


def _cost_of(trace: Trace, row: int) -> float:
    return from_units(int(trace.nodes.g[row] - trace.nodes.g[trace.parent[row]]), trace.sides[0].model.unit)


def _alike(trace: Trace, rows: Iterable[int], child: State, cost: float) -> int:
    return sum(trace.state(row) == child and _cost_of(trace, row) == cost for row in rows)


def move_to(trace: Trace, row: int) -> Move:
    """The move from its parent."""
    parent, child, cost = int(trace.parent[row]), trace.state(row), _cost_of(trace, row)
    moves = _moves_from(trace, parent, child, cost)
    elder = takewhile(lambda other: trace.parent[other] == parent, range(row - 1, -1, -1))
    return moves[min(_alike(trace, elder, child, cost), len(moves) - 1)] if moves[1:] else moves[0]


def dropped_move(trace: Trace, parent: int, child: State, cost: float, dropped_before: int) -> Move:
    """The move to a child that was dropped, after so many others of the same state and cost."""
    moves = _moves_from(trace, parent, child, cost)
    kept = _alike(trace, trace.children(parent), child, cost) if moves[1:] else 0
    return moves[min(kept + dropped_before, len(moves) - 1)]


@dataclass(frozen=True, eq=False)
class Walk(Sequence[State]):
    """The states of these rows of a search, which remember the moves between them."""

    trace: Trace
    rows: Sequence[int]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, i: Any) -> Any:
        return Walk(self.trace, self.rows[i]) if isinstance(i, slice) else self.trace.state(self.rows[i])


def move_into(problem: Problem, states: Sequence[State], index: int) -> Move:
    """The move that leads to this state of a path."""
    if isinstance(states, Walk) and states.trace.method.direction == "forward":
        return move_to(states.trace, states.rows[index])
    return problem.move(states[index - 1], states[index])


def moves_along(problem: Problem, states: Sequence[State]) -> list[Move]:
    return [move_into(problem, states, index) for index in range(1, len(states))]


def solution_moves(trace: Trace) -> list[Move]:
    """The moves of the solution, if there is one. Where moves have names, a move's `piece` is its name."""
    return moves_along(trace.problem, Walk(trace, trace.solution.rows if trace.solution else []))
