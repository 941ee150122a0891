"""Tries candidates until enough of them meet the request."""

import random
from collections.abc import Iterator

from search.common.progress import Progress
from search.errors import InputError
from search.exercises import puzzles
from search.exercises.effort import MAX_NODES, SET_UP, Effort
from search.exercises.exercise import Exercise, answer_of, exercise_from
from search.exercises.request import completed
from search.exercises.variety import Variety
from search.history.explain import explain
from search.history.trace import Trace
from search.kinds.recipes import RECIPES
from search.lab.optimum import cheap_method
from search.problems.choice import choose
from search.problems.problem import Problem
from search.problems.recipe import Candidate, PuzzleRecipe, Request

MOST_CHILDREN = 200
"""Of a state, at any size that is offered."""
TIE_WITHIN = 100
"""Steps."""


def generate(request: Request, progress: Progress | None = None) -> list[Exercise]:
    """Different exercises, with different answers as far as those can be had: see `shared_parts`.

    The same request gives the same ones; a larger count adds to them.
    """
    request = completed(request)
    effort, variety = Effort(request.count, RECIPES[request.kind].node_work, progress), Variety()
    exercises: list[Exercise] = []
    repeats: list[Exercise] = []

    def offer(exercise: Exercise) -> None:
        if not variety.admits(exercise):
            repeats.append(exercise)
        elif len(exercises) < request.count:
            exercises.append(exercise)
            effort.note_found()

    for exercise in _suitable(request, effort):
        offer(exercise)
        if len(exercises) == request.count:
            break
    code = "exercise-gave-up" if effort.exhausted else "exercise-too-few"
    while len(exercises) < request.count:
        if not variety.relax() and not repeats:
            raise InputError(code, found=len(exercises), count=request.count)
        for _ in range(len(repeats)):
            offer(repeats.pop(0))
    return [each._replace(student=name) for each, name in zip(exercises, request.roster, strict=False)] or exercises


def _suitable(request: Request, effort: Effort) -> Iterator[Exercise]:
    seen: set[Problem] = set()
    for candidate in _candidates(request, effort):
        effort.spent += candidate.work
        if not seen:
            _check_heuristic(candidate.problem, request)
        if candidate.problem in seen:
            effort.spent += SET_UP // 20
        elif exercise := _exercise(candidate, request, effort):
            yield exercise
        seen.add(candidate.problem)
        if effort.exhausted:
            return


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
    found, must_miss = answer_of(trace), request.twist in ("greedy", "overestimate")
    if must_miss and found and problem.has_pieces and found.cost == request.moves:
        return None  # A move costs 1, so this needs no second search.
    optimum = found if trace.optimal or found is None else answer_of(effort.search(problem, cheap_method(problem)))
    if found and (optimum is None or (must_miss and found.cost == optimum.cost)):
        return None
    if optimum and len(optimum.states) - 1 != request.moves:
        return None
    return exercise_from(candidate, request.method, trace, optimum)


def _has_tie(trace: Trace) -> bool:
    return any(explain(trace, step).reason.startswith("tie") for step in range(1, min(trace.steps, TIE_WITHIN) + 1))
