"""The functions of a `Custom` problem, from an object with the methods of aima-python's `Problem`."""

import inspect
import math
from collections.abc import Callable, Iterator
from functools import cache
from types import SimpleNamespace
from typing import Any

from search.problems.problem import State

CALLS_USERS_CODE = True  # See `search.errors.users_traceback`.


def successors_of(problem: Any) -> Callable[[State], Iterator[tuple[State, float, Any]]]:
    def successors(state: State) -> Iterator[tuple[State, float, Any]]:
        for action in problem.actions(state):
            child = problem.result(state, action)
            if hasattr(problem, "path_cost"):
                cost = problem.path_cost(0, state, action, child)
            else:
                cost = problem.action_cost(state, action, child) if hasattr(problem, "action_cost") else 1
            yield child, cost, action

    return successors


def heuristic_of(problem: Any) -> Callable[[State], float] | None:
    """An h that is infinite at the start counts as 0: so `GraphProblem` says that it has no locations."""
    if not hasattr(problem, "h"):
        return None
    node = _node_class(problem)

    @cache
    def knows_nothing() -> bool:
        return problem.h(node(state=problem.initial)) == math.inf

    return lambda state: 0 if knows_nothing() else problem.h(node(state=state))


def _node_class(problem: Any) -> Callable[..., Any]:
    """The `Node` of the module that defines h, because an h that also takes a bare state tests for that class."""
    for h in (problem.h, *(vars(base).get("h") for base in type(problem).__mro__)):
        node: Any = getattr(h, "__globals__", {}).get("Node")
        try:
            inspect.signature(node).bind(state=problem.initial)
        except (TypeError, ValueError):  # There is none, or it is another kind of node.
            continue
        return node
    return SimpleNamespace
