"""Fills in what a method leaves open, and says whether the result is sure to be the cheapest."""

from dataclasses import replace

from search.common.progress import Progress
from search.errors import InputError
from search.methods.method import DIRECTION_ORDERS, Method
from search.problems.problem import Problem


def choose(problem: Problem, method: Method, progress: Progress | None = None) -> Method:
    """The method with its algorithm and heuristic named, or an InputError if it doesn't suit the problem."""
    if method.algorithm is None:
        method = _choose_algorithm(problem, method)
    heuristic = (method.heuristic or "").strip() or problem.default_heuristic
    if heuristic == "best":
        problem.judged_heuristics(progress)
        heuristic = problem.best_heuristic
    method = replace(method, heuristic=heuristic if method.uses_h else None)
    method.check()
    if method.informed and not problem.has_informed_operator:
        raise InputError("option-not-for-kind", option="informed", kind=problem.kind)
    if method.conventions.ties == "alphabetical" and method.best_first and not problem.has_named_states:
        raise InputError("option-not-for-kind", option="ties alphabetical", kind=problem.kind)
    if (order := method.conventions.successor_order) in DIRECTION_ORDERS and not problem.notation().directions:
        raise InputError("option-not-for-kind", option=f"successor-order {order}", kind=problem.kind)
    return method


def _choose_algorithm(problem: Problem, method: Method) -> Method:
    if method.depth_limit is not None:
        return replace(method, algorithm="dfs")
    algorithm = "idastar" if problem.outgrows_memory and _may_deepen(problem, method) else "astar"
    if method.heuristic or method.f:
        return replace(method, algorithm=algorithm)
    informed = method.informed or (problem.has_informed_operator and method.direction != "both")
    max_nodes = problem.patience if method.max_nodes is None else method.max_nodes
    return replace(method, algorithm=algorithm, heuristic="best", informed=informed, max_nodes=max_nodes)


def _may_deepen(problem: Problem, method: Method) -> bool:
    """Whether nothing that was asked for belongs to A*."""
    heuristic = problem.heuristics.get(method.heuristic or "")
    plain = Method(heuristic=method.heuristic, max_nodes=method.max_nodes, direction=method.direction)
    suits = method.heuristic in (None, "best") or (heuristic is not None and heuristic.admissible)
    return suits and method == plain and method.direction != "both"


def doubt(problem: Problem, method: Method, progress: Progress | None = None) -> str | None:
    """Why a solution by this method, which comes from `choose`, may not be the cheapest. None if it must be."""
    if problem.partial:
        return "partial"
    if method.manual:
        return "manual"
    if method.traits.finds == "any":
        return "any-path"
    if method.traits.finds == "shortest":
        return None if problem.uniform_costs else "counts-moves"
    if method.f is not None or method.weight != 1:
        return "other-f"
    if method.tests_on_generation and (method.uses_h or not problem.uniform_costs):
        return "early-goal-test"
    if not method.uses_h:
        return None
    searched = problem.reversed() if method.direction == "backward" else problem
    heuristic = searched.judged_heuristics(progress).get(method.heuristic or "")
    if heuristic is None:
        return "formula"
    if not heuristic.admissible:
        return "overestimates" if heuristic.checked else "unchecked"
    may_need_reopening = method.takes("reopen") and method.conventions.repeats in ("all", "closed")
    return "no-reopening" if may_need_reopening and not (method.conventions.reopen or heuristic.consistent) else None
