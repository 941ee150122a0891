"""Puzzles at an exact distance from their goal."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from search.engine.state import Array
from search.errors import InputError
from search.exercises.effort import SET_UP, Effort
from search.lab.optimum import cheap_method
from search.lab.problem_sets import around_goal
from search.problems.problem import State
from search.problems.puzzle import Puzzle
from search.problems.recipe import Candidate, PuzzleRecipe, Request

ROUNDS = 12
"""Of walking and measuring, before a walk that is stuck begins again."""


def candidates(recipe: PuzzleRecipe, request: Request, rng: random.Random, effort: Effort) -> Iterator[Candidate]:
    goals = recipe.solved_problems(request)
    if request.moves is None:
        _check_supply(recipe.unsolvable_count(request.size), request)
        return _unsolvable(recipe, goals, rng)
    layers = _layers(goals, recipe.surveyed(request.size), request, effort)
    return _walked(goals, request.moves, rng, effort) if layers is None else _drawn(goals, layers, rng)


def _layers(goals: Sequence[Puzzle], surveyed: int, request: Request, effort: Effort) -> list[Array] | None:
    """For each goal, all the packed states at the wanted distance. None if that is too far out to survey."""
    moves = request.moves or 0
    layers, deepest = [], 0
    for goal in goals:
        graph, distance = around_goal(goal, surveyed // len(goals), effort.report)
        if not graph.complete and distance[-1] <= moves:
            return None
        layers.append(graph.states[distance == moves])
        deepest = max(deepest, int(distance[-1]))
    if deepest < moves:
        raise InputError("exercise-too-deep", moves=moves, limit=deepest)
    _check_supply(sum(map(len, layers)), request)
    return layers


def _check_supply(supply: int, request: Request) -> None:
    if supply < request.count:
        raise InputError("exercise-too-few", found=supply, count=request.count)


def _shuffled(size: int, rng: random.Random) -> Iterator[int]:
    """0 up to size in random order, at no cost for those never asked for."""
    moved: dict[int, int] = {}
    for left in range(size, 0, -1):
        pick = rng.randrange(left)
        yield moved.get(pick, pick)
        moved[pick] = moved.get(left - 1, left - 1)


def _drawn(goals: Sequence[Puzzle], layers: list[Array], rng: random.Random) -> Iterator[Candidate]:
    firsts = np.cumsum([0, *map(len, layers)])
    for number in _shuffled(int(firsts[-1]), rng):
        i = int(np.searchsorted(firsts, number, "right")) - 1
        yield Candidate(goals[i].starting_at(goals[i].decode(layers[i][number - firsts[i]].tolist())))


def _walked(goals: Sequence[Puzzle], moves: int, rng: random.Random, effort: Effort) -> Iterator[Candidate]:
    """Walk away from the goal by as many moves as are still lacking, then measure. That can never overshoot."""
    measure = cheap_method(goals[0])
    while not effort.exhausted:
        goal = problem = rng.choice(goals)
        distance = 0
        for _ in range(ROUNDS):
            problem = goal.starting_at(_climb(goal, problem.start, moves - distance, str(measure.heuristic), rng))
            effort.spent += (moves - distance) * SET_UP // 4
            solution = effort.search(problem, measure).solution
            if solution is None or effort.exhausted:
                break
            distance = int(solution.cost)
            if distance == moves:
                yield Candidate(problem)
                break


def _climb(problem: Puzzle, state: State, moves: int, heuristic: str, rng: random.Random) -> State:
    """Random moves that tend to raise h, which gets further than plain ones and keeps the measuring cheap."""
    previous = None
    for _ in range(moves):
        children = [child for child, _ in problem.successors(state) if child != previous] or [previous]
        previous, state = (
            state,
            max(children, key=lambda child: problem.estimate(child, heuristic) + 2.5 * rng.random()),
        )
    return state


def _unsolvable(recipe: PuzzleRecipe, goals: Sequence[Puzzle], rng: random.Random) -> Iterator[Candidate]:
    while True:
        goal = rng.choice(goals)
        problem = goal.starting_at(recipe.random_state(goal, rng))
        if not problem.solvability().solvable:
            yield Candidate(problem)
