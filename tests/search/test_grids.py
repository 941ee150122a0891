"""Grids against networkx, on a graph that is built here from the rules."""

import math
import random
from itertools import pairwise, product

import networkx as nx
import numpy as np
import pytest

from search import Conventions, Graph, Grid, InputError, Method, Tiles, audit, check_answer, solve
from search.engine.jit import Form, in_form
from search.exercises import Request, generate
from search.kinds.grid.mazes import random_maze, regions

ROOT_TWO = 1.414213562
STEPS = {"L": (0, -1), "U": (-1, 0), "R": (0, 1), "D": (1, 0)}
CORNERS = [(-1, -1), (-1, 1), (1, 1), (1, -1)]
DISTANCES = {
    "zero": lambda a, b: 0,
    "manhattan": lambda a, b: a + b,
    "chebyshev": max,
    "octile": lambda a, b: abs(a - b) + min(a, b) * ROOT_TWO,
    "euclidean": math.hypot,
}


def random_grid(rng):
    rows, columns = rng.randint(2, 7), rng.randint(2, 7)
    letters = rng.choices(rng.choice(["...#", ".....##23459"]), k=rows * columns)
    ends = rng.choice(["SG", "SG", "SGGG", "SSG"])
    for place, letter in zip(rng.sample(range(len(letters)), len(ends)), ends, strict=True):
        letters[place] = letter
    return Grid(["".join(letters[at : at + columns]) for at in range(0, len(letters), columns)], rng.random() < 0.5)


def free_cells(grid):
    rows = enumerate(grid.cells, 1)
    return {(r, c): letter for r, row in rows for c, letter in enumerate(row, 1) if letter != "#"}


def moves(grid, order="LURD"):
    free = free_cells(grid)
    for (r, c), (down, across) in product(free, [*map(STEPS.get, order), *CORNERS * grid.diagonal]):
        if {(r + down, c + across), (r + down, c), (r, c + across)} <= free.keys():
            letter = free[r + down, c + across]
            cost = (int(letter) if letter.isdigit() else 1) * (ROOT_TWO if down and across else 1)
            yield (r, c), (r + down, c + across), round(cost, 9)


def estimate(grid, cell, name):
    def distance(goal):
        a, b = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
        return DISTANCES["octile" if name == "euclidean" and grid.diagonal and a == b else name](a, b)

    return round(min(distance(goal) for goal, letter in free_cells(grid).items() if letter == "G"), 9)


def as_graph(grid, heuristic, order):
    free, name = free_cells(grid), "{0[0]} {0[1]}".format
    start, goal = (tuple(name(cell) for cell in free if free[cell] == letter) for letter in "SG")
    edges = tuple((name(a), name(b), cost) for a, b, cost in moves(grid, order))
    return Graph(tuple(map(name, free)), edges, start, goal, {name(c): estimate(grid, c, heuristic) for c in free})


@pytest.mark.parametrize(("form", "seeds"), [(Form.PLAIN, range(60)), (Form.COMPILED, range(60, 200))])
def test_a_search_takes_the_steps_that_it_takes_on_the_same_graph(form, seeds):
    for rng in map(random.Random, seeds):
        grid, heuristic = random_grid(rng), rng.choice(list(DISTANCES))
        order, algorithm = "".join(rng.sample("LURD", 4)), rng.choice(["bfs", "dfs", "ucs", "greedy", "astar", "astar"])
        with in_form(form):
            ours = solve(grid, Method(algorithm, heuristic, conventions=Conventions(successor_order=order)))
        with in_form(Form.PLAIN):
            theirs = solve(as_graph(grid, heuristic, order), Method(algorithm, "table"))
        steps = [[(t.problem.text(t.state(row)), t.g(row), t.h(row)) for row in t.taken] for t in (ours, theirs)]
        assert steps[0] == steps[1], grid
        assert (ours.outcome, ours.generated) == (theirs.outcome, theirs.generated)


@pytest.mark.parametrize("direction", ["forward", "backward", "both"])
def test_the_cost_is_the_least_from_either_end(direction):
    for rng in map(random.Random, range(40)):
        grid = random_grid(rng)
        free = list(free_cells(grid))
        grid = grid.with_ends(rng.choice(free), rng.choice(free)) if rng.random() < 0.5 else grid
        network = nx.DiGraph()
        network.add_nodes_from(free)
        network.add_weighted_edges_from(moves(grid))
        costs = nx.multi_source_dijkstra_path_length(network, set(grid.starts))
        least = min((costs[goal] for goal in grid.goals if goal in costs), default=None)
        trace = solve(grid, Method("astar", direction=direction))
        assert grid.solvability().solvable == (least is not None) == trace.optimal
        if trace.solution:
            paid = sum(network[a][b]["weight"] for a, b in pairwise(trace.solution.states))
            assert trace.solution.cost == round(least, 9) == round(paid, 9)


@pytest.mark.parametrize("diagonal", [False, True])
def test_heuristics_are_as_good_as_they_are_listed(diagonal):
    grid = Grid(["S" + "." * 11, *["." * 12] * 10, "." * 11 + "G"], diagonal)
    for name, listed in grid.heuristics.items():
        found = audit(grid, name)
        assert (found.admissible, found.consistent) == (listed.admissible, listed.consistent), name
    assert solve(grid, "astar").method.heuristic == ("octile" if diagonal else "manhattan")


@pytest.mark.parametrize("form", [Form.PLAIN, Form.COMPILED])
def test_formulas_see_the_cell_and_the_nearest_goal(form):
    for rng in map(random.Random, range(10)):
        grid = Grid(random_grid(rng).cells)
        with in_form(form):
            trace = solve(grid, Method("astar", "abs(row - goal_row) + abs(col - goal_col) + 100*cost + 0*octile"))
        for row in range(trace.size):
            letter = free_cells(grid)[cell := trace.state(row)]
            assert trace.h(row) == estimate(grid, cell, "manhattan") + 100 * (int(letter) if letter.isdigit() else 1)


def test_whole_and_fractional_heuristics_mix_in_a_formula_and_in_the_lab():
    grid = Grid(["S...", "....", "...G"])
    assert solve(grid, Method("astar", "100*manhattan + euclidean")).h(0) == round(500 + 13**0.5, 9)
    assert audit(grid, "manhattan + euclidean - chebyshev").overestimated == 6
    assert solve(grid, Method("astar", "octile", direction="both")).solution.cost == 5


def test_regions_are_the_connected_parts():
    free = np.random.default_rng(1).random((60, 70)) < 0.6
    network = nx.grid_2d_graph(60, 70).subgraph(map(tuple, np.argwhere(free).tolist()))
    region = regions(free)
    found = [{region[cell] for cell in part} for part in nx.connected_components(network)]
    assert all(len(each) == 1 for each in found) and len(set().union(*found)) == len(found)


@pytest.mark.parametrize("shape", [(1, 1), (1, 6), (2, 2), (9, 13), (20, 31), (30, 30)])
def test_every_free_cell_of_a_random_maze_can_be_reached(shape):
    free = random_maze(*shape, np.random.default_rng(1), loops=0)
    assert free.shape == shape and free[::2, ::2].all()
    assert nx.is_tree(nx.grid_2d_graph(*shape).subgraph(map(tuple, np.argwhere(free).tolist())))


@pytest.mark.parametrize("twist", [None, "tie", "greedy", "overestimate", "reopening", "no-solution"])
def test_exercises_have_the_moves_and_the_twist_asked_for(twist):
    for exercise in generate(Request("grid", moves=8, count=2, seed=1, twist=twist)):
        (start,), (goal,), network = exercise.problem.starts, exercise.problem.goals, nx.DiGraph()
        network.add_nodes_from((start, goal))
        network.add_weighted_edges_from(moves(exercise.problem))
        assert nx.has_path(network, start, goal) == (twist != "no-solution")
        if twist != "no-solution":
            assert exercise.optimum.states in nx.all_shortest_paths(network, start, goal, "weight")
            assert len(exercise.optimum.states) == 9
        if twist in ("greedy", "overestimate"):
            assert exercise.found.cost > exercise.optimum.cost


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("1 1\n2 1\n2 2\n2 3", "optimal"),
        ("[(1, 1), (2, 1), (2, 2), (2, 3)]", "optimal"),
        ("(2;1) -> (2;2) -> (2;3)", "optimal"),
        ("DRR", "optimal"),
        ("вниз, вправо, вправо", "optimal"),
        ("↓ → →", "optimal"),
        ("R D R", "illegal"),
        ("↘ →", "illegal"),
    ],
)
def test_a_route_is_read_as_cells_or_as_directions(text, outcome):
    assert check_answer(Grid(["S#.", "..G"]), Method("bfs"), text, part="solution").solution.outcome == outcome


def test_the_checker_names_another_order_of_moves():
    grid = Grid([".....", "..S..", ".#...", "G...."])
    trace = solve(grid, Method("bfs", conventions=Conventions(successor_order="UDLR")))
    verdict = check_answer(grid, Method("bfs"), "\n".join(str(trace.state(row)) for row in trace.taken), part="order")
    assert not verdict.right and "move-order" in str(verdict.causes)


def test_an_end_keeps_the_cost_of_its_cell():
    grid = Grid(["S5G"]).with_ends(goal="1 2")
    assert (grid.cells, grid.goals, solve(grid).solution.cost) == (("S5.",), ((1, 2),), 5)
    assert solve(grid.starting_at((1, 2))).solution.cost == 0
    assert Grid(["1.."], start=(1, 1), goal=[(1, 3)]) == Grid(["S.G"])


@pytest.mark.parametrize(
    ("fields", "code", "facts"),
    [
        ({"cells": ["S..", ".G"]}, "ragged-grid", {"row": 2, "length": 2, "expected": 3}),
        ({"cells": ["S.", "0G"]}, "bad-cell", {"row": 2, "column": 1, "value": "0"}),
        ({"cells": ["S.", [0, 1]]}, "bad-grid-row", {"row": 2}),
        ({"cells": []}, "grid-size", {"rows": 0}),
        ({"cells": "S.G"}, "not-a-list", {"place": "cells"}),
        ({"cells": ["." * 1025]}, "grid-size", {"columns": 1025, "limit": 1024}),
        ({"cells": ["..G"]}, "no-start-cell", {}),
        ({"cells": ["S.."]}, "no-goal-cell", {}),
        ({"cells": ["#.G"], "start": [[1, 1]]}, "cell-is-wall", {"place": "start"}),
        ({"cells": ["S.."], "goal": [[0, 2]]}, "cell-outside", {"place": "goal", "row": 0}),
        ({"cells": ["S.."], "goal": "x"}, "not-a-cell", {"value": "x"}),
    ],
)
def test_a_bad_grid_is_refused_with_its_place(fields, code, facts):
    with pytest.raises(InputError) as refusal:
        solve(Grid.from_json(fields))
    assert refusal.value.code == code and facts.items() <= refusal.value.facts.items()


def test_moves_come_in_any_order_only_where_they_have_directions():
    method = Method("bfs", conventions=Conventions(successor_order="UDLR"))
    trace = solve(Tiles([[1, 2, 3], [4, 0, 5], [6, 7, 8]], [[1, 2, 3], [4, 5, 8], [6, 7, 0]]), method)
    assert [sum(trace.state(row), ()).index(0) for row in trace.children(0)] == [1, 7, 3, 5]
    with pytest.raises(InputError, match="option-not-for-kind"):
        solve(Graph(edges=[("S", "G", 1)], start="S", goal="G"), method)
    with pytest.raises(InputError, match="bad-option"):
        Conventions(successor_order="UULR")
