"""Tiles and blocks problems at an exact distance from their goal."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, combinations_with_replacement, pairwise
from math import comb, factorial
from string import ascii_uppercase
from typing import Any

import numpy as np

from search.engine.state import Array
from search.errors import InputError
from search.exercises.candidates import SET_UP, Candidate, Effort
from search.exercises.request import Request
from search.kinds import Blocks, TableBlocks, Tiles
from search.kinds.tiles.problem import ordered_board
from search.lab.problem_sets import around_goal
from search.methods.method import Method
from search.problems.problem import Problem, State

SURVEYED = 2_600_000
"""States, over all goals. If that covers the wanted distance, every problem there is can be counted."""
SURVEYED_BOARDS = 300_000
"""On a board too large to cover."""
RING = ((1, 2, 3), (8, 0, 4), (7, 6, 5))
ROUNDS = 12
"""Of walking and measuring, before a walk that is stuck begins again."""


def solved_problems(request: Request) -> list[Any]:
    """A problem with its start at the goal, for each goal that exercises may have.

    Blocks have a goal of every shape. Their names are in order, since renaming makes no new exercise.
    """
    if request.kind == "tiles":
        goal = RING if request.method.heuristic == "nilsson" else ordered_board(*request.size)
        return [Tiles(goal, goal)]
    names = ascii_uppercase[: request.size[0]]
    if request.kind == "table":
        stacks = [_stacked(names, list(accumulate(heights[:-1]))) for heights in _partitions(len(names), len(names))]
        return [TableBlocks(goal, goal) for goal in stacks]
    platforms = request.size[1]
    if comb(len(names) + platforms - 1, platforms - 1) > 500:  # Too many: leave out the order of the platforms.
        heights = [
            (*h, *[0] * platforms)[:platforms] for h in _partitions(len(names), len(names)) if len(h) <= platforms
        ]
        cuts: Any = [list(accumulate(h[:-1])) for h in heights]
    else:
        cuts = combinations_with_replacement(range(len(names) + 1), platforms - 1)
    return [Blocks(goal, goal) for goal in (_stacked(names, cut) for cut in cuts)]


def _partitions(total: int, largest: int) -> Iterator[tuple[int, ...]]:
    if not total:
        yield ()
    for first in range(min(total, largest), 0, -1):
        yield from ((first, *rest) for rest in _partitions(total - first, first))


def _stacked(names: Sequence[Any], cuts: Sequence[int]) -> tuple[tuple[Any, ...], ...]:
    return tuple(tuple(names[a:b]) for a, b in pairwise((0, *cuts, len(names))))


def candidates(request: Request, rng: random.Random, effort: Effort) -> Iterator[Candidate]:
    goals = solved_problems(request)
    if request.moves is None:
        return _unsolvable(goals, request, rng)
    layers = _layers(goals, request, effort)
    return _walked(goals, request.moves, rng, effort) if layers is None else _drawn(goals, layers, rng)


def _layers(goals: list[Any], request: Request, effort: Effort) -> list[Array] | None:
    """For each goal, all the packed states at the wanted distance. None if that is too far out to survey."""
    moves = request.moves or 0
    too_large = request.kind == "tiles" and request.size[0] * request.size[1] > 10
    layers, deepest = [], 0
    for goal in goals:
        graph, distance = around_goal(goal, SURVEYED_BOARDS if too_large else SURVEYED // len(goals), effort.report)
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


def _drawn(goals: list[Any], layers: list[Array], rng: random.Random) -> Iterator[Candidate]:
    firsts = np.cumsum([0, *map(len, layers)])
    for number in _shuffled(int(firsts[-1]), rng):
        i = int(np.searchsorted(firsts, number, "right")) - 1
        yield Candidate(replace(goals[i], start=goals[i].decode(layers[i][number - firsts[i]].tolist())))


def measuring_method(problem: Problem) -> Method:
    """Exact, and with no tables to build for each new goal."""
    heuristic = "linear-conflict" if problem.kind == "tiles" else "deadlock"
    return Method("astar", heuristic, informed=problem.has_informed_operator)


def _walked(goals: list[Any], moves: int, rng: random.Random, effort: Effort) -> Iterator[Candidate]:
    """Walk away from the goal by as many moves as are still lacking, then measure. That can never overshoot."""
    measure = measuring_method(goals[0])
    while not effort.exhausted:
        goal = problem = rng.choice(goals)
        distance = 0
        for _ in range(ROUNDS):
            problem = replace(goal, start=_climb(goal, problem.start, moves - distance, str(measure.heuristic), rng))
            effort.spent += (moves - distance) * SET_UP // 4
            solution = effort.search(problem, measure).solution
            if solution is None or effort.exhausted:
                break
            distance = int(solution.cost)
            if distance == moves:
                yield Candidate(problem)
                break


def _climb(problem: Any, state: State, moves: int, heuristic: str, rng: random.Random) -> State:
    """Random moves that tend to raise h, which gets further than plain ones and keeps the measuring cheap."""
    previous = None
    for _ in range(moves):
        children = [child for child, _ in problem.successors(state) if child != previous] or [previous]
        previous, state = (
            state,
            max(children, key=lambda child: problem.estimate(child, heuristic) + 2.5 * rng.random()),
        )
    return state


def _unsolvable(goals: list[Any], request: Request, rng: random.Random) -> Iterator[Candidate]:
    """Tiles in the other parity, or blocks on two platforms in another order."""
    tiles, first = request.kind == "tiles", goals[0]
    pieces = list(range(first.rows * first.columns)) if tiles else first.blocks
    orders = factorial(len(pieces))
    _check_supply(orders // 2 if tiles else (orders - 1) * len(goals) ** 2, request)
    while True:
        goal, order = rng.choice(goals), rng.sample(pieces, len(pieces))
        cuts = range(first.columns, len(order), first.columns) if tiles else [rng.randint(0, len(order))]
        problem = replace(goal, start=_stacked(order, cuts))
        if not problem.solvability().solvable:
            yield Candidate(problem)
