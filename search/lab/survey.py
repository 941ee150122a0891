"""States whose true cost to a goal, h*, is known exactly: all of them where they fit, or else a sample."""

import random
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from search.common.costs import to_units
from search.common.progress import Progress, share
from search.engine.state import Array
from search.errors import InputError
from search.formulas.model import method_model
from search.lab.optimum import cheap_optimum
from search.lab.problem_sets import around_goal, random_walk
from search.methods.method import Method
from search.problems.problem import Problem, State
from search.problems.puzzle import Puzzle
from search.problems.state_graph import MAX_STATES, StateGraph, explore

NEAR_GOAL = 300_000
WALKS, LONGEST_WALK, WALK_BUDGET = 60, 60, 100_000
SLICE = 100_000


class Survey(NamedTuple):
    problem: Problem
    states: Array
    true_cost: Array
    """h*, or UNREACHABLE. Costs are integers, `unit` to 1."""
    goal: Array
    source: Array
    target: Array
    cost: Array
    unit: int
    exhaustive: bool

    def state(self, index: int) -> State:
        return self.problem.decode(self.states[index].tolist())

    def estimates(self, heuristic: str, progress: Progress) -> tuple[Array, int]:
        """h of every state, and its unit, a multiple of ours."""
        model = method_model(self.problem, Method(heuristic=heuristic), share(progress, 0, 0.5))
        values = []
        for first in range(0, len(self.states), SLICE):
            progress(0.5 + 0.5 * first / len(self.states))
            values.append(model.appraise(self.states[first : first + SLICE])[0])
        return np.concatenate(values), model.unit


def survey(problem: Problem, progress: Progress, limit: int = MAX_STATES) -> Survey:
    """The states that can be reached from the start. Raises InputError if there is no goal among them."""
    problem.check_complete()
    if problem.proves_unsolvable and not problem.solvability().solvable:
        raise InputError("no-goal-reachable")
    graph = explore(problem, problem.starts, limit, share(progress, 0, 0.4))
    if graph.complete:
        whole = _closed(problem, graph)
        if not whole.goal.any():
            raise InputError("no-goal-in-part" if problem.partial else "no-goal-reachable")
        return whole._replace(exhaustive=not problem.partial)
    del graph
    rng = random.Random(0)
    if isinstance(problem, Puzzle):
        near = near_goal(problem, min(limit, NEAR_GOAL))
    elif late := problem.late_states(rng):
        near = _closed(problem, explore(problem, late))
    else:
        raise InputError("too-many-states", limit=limit)
    return _with_optimal_paths(near, rng, share(progress, 0.5, 1))._replace(exhaustive=False)


def _closed(problem: Problem, graph: StateGraph) -> Survey:
    """Where no move leads out of a set of states, the costs within it are the true ones."""
    model = problem.model()
    goal = model.appraise(graph.states)[2]
    true_cost = graph.inverted().distances(goal)
    return Survey(problem, graph.states, true_cost, goal, graph.source, graph.target, graph.cost, model.unit, True)


def near_goal(problem: Puzzle, limit: int) -> Survey:
    """A puzzle's moves can be undone, so the distance from the goal is the distance to it."""
    graph, depth = around_goal(problem, limit if problem.has_one_goal else 0)
    if not problem.has_one_goal:  # Another goal may be nearer, so only this one's cost is known.
        none = np.empty(0, np.int64)
        return Survey(problem, graph.states[:1], depth[:1], depth[:1] == 0, none, none, none, 1, False)
    undone = np.flatnonzero(np.diff(graph.first)[graph.target] == 0)
    source, target = np.append(graph.source, graph.target[undone]), np.append(graph.target, graph.source[undone])
    return Survey(problem, graph.states, depth, depth == 0, source, target, np.ones(len(source), np.int64), 1, False)


def _with_optimal_paths(near: Survey, rng: random.Random, progress: Progress) -> Survey:
    """Add states far from the goal: along an optimal path, h* is the cost of the rest of it."""
    problem, variants = near.problem, [near.problem]
    if isinstance(problem, Puzzle):
        lengths = [LONGEST_WALK * (i + 1) // WALKS for i in range(WALKS)]
        variants += [problem.starting_at(random_walk(problem, problem.goal, length, rng)) for length in lengths]
    true_costs: dict[State, int] = {}
    moves: dict[tuple[State, State], int] = {}
    for number, variant in enumerate(variants):
        report = share(progress, number / len(variants), (number + 1) / len(variants))
        solution = cheap_optimum(variant, WALK_BUDGET, report)
        if solution is not None:
            steps = {
                pair: to_units(dict(problem.successors(pair[0]))[pair[1]], near.unit)
                for pair in pairwise(solution.states)
            }
            moves |= steps
            true_costs |= zip(solution.states[::-1], accumulate(reversed(steps.values()), initial=0), strict=True)
    return _extended(near, true_costs, moves) if moves else near


def _extended(near: Survey, true_costs: dict[State, int], moves: dict[tuple[State, State], int]) -> Survey:
    problem, model = near.problem, near.problem.model()
    table = model.table([problem.encode(state) for state in true_costs])
    # Few of the states can be among those that we have, and their first words tell which.
    suspects = np.flatnonzero(np.isin(near.states[:, 0], table[:, 0]))
    index = {near.state(i): i for i in suspects.tolist()}
    new = np.array([state not in index for state in true_costs])
    fresh = [state for state in true_costs if state not in index]
    index |= {state: len(near.states) + i for i, state in enumerate(fresh)}
    added = [
        (index[a], index[b], cost) for (a, b), cost in moves.items() if max(index[a], index[b]) >= len(near.states)
    ]
    source, target, cost = np.array(added, np.int64).reshape(-1, 3).T
    return near._replace(
        states=np.concatenate((near.states, table[new])),
        true_cost=np.append(near.true_cost, np.array(list(true_costs.values()))[new]),
        goal=np.append(near.goal, model.appraise(table)[2][new]),
        source=np.append(near.source, source),
        target=np.append(near.target, target),
        cost=np.append(near.cost, cost),
    )
