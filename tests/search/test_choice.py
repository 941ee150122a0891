"""The method chosen when none is named, and the quick one for problems that are out of its reach."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from search.errors import Cancelled
from search.files import read
from search.kinds import Blocks, Graph, Tiles
from search.kinds.tiles.problem import ordered_board
from search.methods.method import Conventions, Method
from search.problems.choice import choose
from search.quick import lower_bound, quick_method
from search.run import Search, solve
from tests.benchmarks.instances import korf_100, random_blocks, random_table, random_tiles, random_tour, read_rows

HARD = random_tiles(random.Random(0))


def test_korfs_lengths(shared):
    for problem, length in korf_100(shared):
        trace = Search(problem, keep=0).run()
        assert (trace.solution.cost, trace.optimal) == (length, True)


def test_published_block_plans(shared):
    for row in read_rows(shared / "blocks-pddl" / "optimal.tsv"):
        trace = solve(read(shared / "blocks-pddl" / f"{row['problem']}.pddl").problem)
        assert (trace.solution.cost, trace.optimal) == (int(row["optimal_moves"]), True)


def test_published_tours(shared):
    for row in read_rows(shared / "tsplib" / "optimal.tsv"):
        trace = solve(read(shared / "tsplib" / f"{row['name']}.tsp").problem)
        assert (trace.solution.cost, trace.optimal) == (int(row["optimal_length"]), True)


@pytest.mark.parametrize(("draw", "size"), [(random_blocks, 14), (random_table, 26), (random_tour, 24)])
def test_large_problems_are_solved_with_a_guarantee(draw, size):
    assert solve(draw(random.Random(0), size), Method(max_nodes=100_000)).optimal


def test_a_far_board_gets_idastar_and_a_near_one_astar():
    goal = ordered_board(4, 4)
    assert choose(HARD, Method()) == Method("idastar", "pdb")
    assert choose(HARD, Method(heuristic="manhattan")) == Method("idastar", "manhattan")
    assert choose(Tiles(goal, goal), Method()) == Method("astar", "linear-conflict")


@pytest.mark.parametrize(
    "method",
    [Method(manual=True), Method(direction="both"), Method(f="g+h"), Method(conventions=Conventions(ties="newest"))],
)
def test_options_of_astar_keep_astar(method):
    assert choose(HARD, method).algorithm == "astar"


def test_a_hopeless_problem_ends_with_budget(monkeypatch):
    problem = random_blocks(random.Random(0), 26)
    assert choose(problem, Method()).max_nodes
    monkeypatch.setattr(Blocks, "patience", 2000)
    assert solve(problem).outcome == "budget"


@pytest.mark.parametrize("problem", [random_blocks(random.Random(0), 26), random_tiles(random.Random(0), 4, 5)])
def test_the_quick_solution_is_legal_and_near_the_bound(problem):
    method = quick_method(problem)
    trace = solve(problem, method)
    states = list(trace.solution.states)
    assert (states[0], states[-1], trace.optimal) == (problem.start, problem.goal, False)
    assert all((child, 1) in problem.successors(state) for state, child in pairwise(states))
    assert 1 <= trace.solution.cost / lower_bound(problem) <= 2


@pytest.mark.parametrize("problem", [HARD, random_blocks(random.Random(0), 14)])
def test_the_lower_bound_lies_between_h_and_the_optimum(monkeypatch, problem):
    monkeypatch.setattr(type(problem), "trial_nodes", 150)
    assert problem.estimate(problem.start, "pdb") < lower_bound(problem) <= solve(problem).solution.cost


def test_quick_can_be_cancelled():
    def cancel(_fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        quick_method(random_tiles(random.Random(0), 4, 5), cancel)


def test_quick_on_problems_that_need_no_weight():
    graph = Graph(edges=(("S", "G", 3),), start=("S",), goal=("G",), h={"S": 2})
    assert (solve(graph, quick_method(graph)).optimal, lower_bound(graph)) == (True, 3)
    assert lower_bound(replace(graph, h={"S": 9})) == 3
    stuck = Blocks([["A", "B"], []], [["B", "A"], []])
    assert solve(stuck, quick_method(stuck)).outcome == "no-solution"
    assert lower_bound(stuck) == float("inf")
