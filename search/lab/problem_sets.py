"""Random problems with the goal of a given one."""

import random
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from search.common.progress import Progress
from search.engine.state import Array
from search.errors import InputError
from search.problems.problem import Problem, State
from search.problems.puzzle import Puzzle
from search.problems.state_graph import MAX_STATES, StateGraph, explore

MAX_PROBLEMS = 20_000


class Draw(NamedTuple):
    """How random starts were made."""

    way: Literal["solvable", "depths", "scrambled"]
    seed: int
    moves: int | None = None


class Case(NamedTuple):
    name: str
    problem: Problem
    optimum: float | None = None
    """The least cost, where it is known beforehand."""
    draw: Draw | None = None


def around_goal(problem: Puzzle, limit: int = MAX_STATES, progress: Progress | None = None) -> tuple[StateGraph, Array]:
    """The states nearest to the goal, and the distance of each."""
    graph = explore(problem, [problem.goal], limit, progress)
    return graph, graph.distances(np.arange(len(graph.states)) == 0)


def random_walk(problem: Problem, state: State, moves: int, rng: random.Random) -> State:
    """Where so many random moves lead. None undoes the last unless it must."""
    previous = None
    for _ in range(moves):
        children = [child for child, _ in problem.successors(state) if child != previous]
        previous, state = state, rng.choice(children) if children else previous
    return state


def at_depths(
    problem: Problem, depths: Sequence[int], count: int, seed: int = 0, progress: Progress | None = None
) -> list[Case]:
    """For each depth, `count` starts drawn evenly, with replacement, from all that are so many moves from the goal."""
    if not (isinstance(problem, Puzzle) and problem.has_one_goal):
        raise InputError("no-random-problems")
    check_count(count * len(depths))
    graph, distance = around_goal(problem, progress=progress)
    deepest = int(distance[-1]) - (not graph.complete)
    if max(depths) > deepest:
        raise InputError("no-such-depth" if graph.complete else "depth-out-of-reach", depth=max(depths), limit=deepest)
    rng = random.Random(seed)
    cases = []
    for number, depth in enumerate(depths):
        if progress:
            progress(number / len(depths))
        layer = range(*np.searchsorted(distance, [depth, depth + 1]))
        starts = (problem.decode(graph.states[i].tolist()) for i in rng.choices(layer, k=count))
        cases += [_case(problem, start, Draw("depths", seed), depth) for start in starts]
    return cases


def solvable(problem: Problem, count: int, seed: int = 0, progress: Progress | None = None) -> list[Case]:
    """`count` starts drawn evenly, with replacement, from all that have a solution."""
    return _drawn(problem, Draw("solvable", seed), count, lambda puzzle, rng: puzzle.random_start(rng), progress)


def scrambled(problem: Problem, moves: int, count: int, seed: int = 0, progress: Progress | None = None) -> list[Case]:
    """`count` starts, each reached from the goal by so many random moves. The optimum may be shorter."""
    draw = Draw("scrambled", seed, moves)
    return _drawn(problem, draw, count, lambda puzzle, rng: random_walk(puzzle, puzzle.goal, moves, rng), progress)


def _drawn(
    problem: Problem, draw: Draw, count: int, start: Callable[[Puzzle, random.Random], State], progress: Progress | None
) -> list[Case]:
    if not isinstance(problem, Puzzle):
        raise InputError("no-random-problems")
    check_count(count)
    rng = random.Random(draw.seed)
    cases = []
    for number in range(count):
        if progress:
            progress(number / count)
        cases.append(_case(problem, start(problem, rng), draw))
    return cases


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_PROBLEMS:
        raise InputError("problem-count", count=count, limit=MAX_PROBLEMS)


def _case(problem: Problem, start: State, draw: Draw, optimum: int | None = None) -> Case:
    return Case(problem.text(start), problem.starting_at(start), optimum, draw)
