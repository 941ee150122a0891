"""Tries candidates until enough of them meet the request."""

import random
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from search.common.progress import Progress
from search.errors import InputError
from search.exercises import puzzles
from search.exercises.effort import MAX_NODES, SET_UP, Effort
from search.exercises.request import completed
from search.history.explain import explain
from search.history.trace import Trace
from search.kinds.recipes import RECIPES
from search.lab.optimum import cheap_method
from search.methods.method import Method
from search.practice.prediction import LONG_STEPS
from search.problems.choice import choose
from search.problems.problem import Problem, State
from search.problems.recipe import Candidate, PuzzleRecipe, Request

MOST_CHILDREN = 200
"""Of a state, at any size that is offered."""
TIE_WITHIN = 100
"""Steps."""


class Answer(NamedTuple):
    cost: float
    states: list[State]


class Exercise(NamedTuple):
    problem: Problem
    method: Method
    positions: Mapping[str, tuple[float, float]]
    optimum: Answer | None
    found: Answer | None
    """What the method finds."""
    expanded: int
    generated: int
    reopened: int
    trace: Trace | None
    """The method's search, if it is short."""


def generate(request: Request, progress: Progress | None = None) -> list[Exercise]:
    """`request.count` different exercises. The same request gives the same ones; a larger count adds to them."""
    request = completed(request)
    effort = Effort(request.count, RECIPES[request.kind].node_work, progress)
    exercises: list[Exercise] = []
    seen: set[Problem] = set()
    for candidate in _candidates(request, effort):
        effort.spent += candidate.work
        if not seen:
            _check_heuristic(candidate.problem, request)
        if candidate.problem in seen:
            effort.spent += SET_UP // 20
        elif exercise := _exercise(candidate, request, effort):
            exercises.append(exercise)
            effort.reward()
        seen.add(candidate.problem)
        if len(exercises) == request.count:
            return exercises
        if effort.exhausted:
            break
    code = "exercise-gave-up" if effort.exhausted else "exercise-too-few"
    raise InputError(code, found=len(exercises), count=request.count)


def _candidates(request: Request, effort: Effort) -> Iterator[Candidate]:
    rng = random.Random(str(request.seed))  # As a number, -1 would seed as 1 does.
    recipe = RECIPES[request.kind]
    if isinstance(recipe, PuzzleRecipe):
        return puzzles.candidates(recipe, request, rng, effort)
    return recipe.candidates(request, rng)


def _check_heuristic(problem: Problem, request: Request) -> None:
    """Refuse a twist that the heuristic rules out."""
    method = choose(problem, request.method)
    heuristic = problem.heuristics.get(method.heuristic or "")
    made_to_suit = method.heuristic in RECIPES[request.kind].made_to_suit
    if heuristic is None or made_to_suit or method.f is not None or method.weight > 1:
        return
    if request.twist == "reopening" and heuristic.consistent and method.best_first:
        raise InputError("exercise-consistent", heuristic=method.heuristic)
    if request.twist == "overestimate" and heuristic.admissible:
        raise InputError("exercise-admissible", heuristic=method.heuristic)


def _exercise(candidate: Candidate, request: Request, effort: Effort) -> Exercise | None:
    problem, (least, most) = candidate.problem, request.expansions or (0, MAX_NODES)
    trace = effort.search(problem, request.method, min(MAX_NODES, MOST_CHILDREN * (most + 1)))
    wanted = "no-solution" if request.moves is None else "solved"
    if trace.outcome != wanted or not least <= trace.expanded <= most:
        return None
    if (request.twist == "reopening" and not trace.reopened) or (request.twist == "tie" and not _has_tie(trace)):
        return None
    found, must_miss = _answer(trace), request.twist in ("greedy", "overestimate")
    if must_miss and found and problem.has_pieces and found.cost == request.moves:
        return None  # A move costs 1, so this needs no second search.
    optimum = found if trace.optimal or found is None else _answer(effort.search(problem, cheap_method(problem)))
    if found and (optimum is None or (must_miss and found.cost == optimum.cost)):
        return None
    if optimum and len(optimum.states) - 1 != request.moves:
        return None
    kept = trace if trace.steps <= LONG_STEPS else None
    counts = (trace.expanded, trace.generated, trace.reopened)
    return Exercise(problem, request.method, candidate.positions, optimum, found, *counts, kept)


def _answer(trace: Trace) -> Answer | None:
    return None if trace.solution is None else Answer(trace.solution.cost, list(trace.solution.states))


def _has_tie(trace: Trace) -> bool:
    return any(explain(trace, step).reason.startswith("tie") for step in range(1, min(trace.steps, TIE_WITHIN) + 1))
