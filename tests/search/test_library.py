import doctest
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import search
from search import Custom, InputError, Method, Tiles, solve

ROOT = Path(__file__).parents[2]
PUZZLE = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
METHODS = [Method(name) for name in ("bfs", "dfs-ordered", "ucs", "greedy", "astar", "ids", "idastar")]


def steps_of(trace):
    return [trace.problem.text(trace.state(row)) for row in trace.taken], trace.generated, trace.solution.cost


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(ROOT / "docs" / "library.md"), False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.algorithm)
def test_a_python_problem_takes_the_same_steps_as_the_built_in(method):
    custom = Custom(PUZZLE.start, PUZZLE.successors, PUZZLE.is_goal, lambda state: PUZZLE.estimate(state, "manhattan"))
    custom.text = PUZZLE.text
    trace = solve(custom, method)
    assert steps_of(trace) == steps_of(solve(PUZZLE, method))
    assert steps_of(solve(search.explored_graph(trace), method)) == steps_of(trace)


def test_an_aima_problem_works_as_it_is():
    class Doubling:
        initial = 1

        def actions(self, state):
            return ["+1", "*2"]

        def result(self, state, action):
            return state + 1 if action == "+1" else state * 2

        def goal_test(self, state):
            return state == 21

        def path_cost(self, c, state, action, child):
            return c + (1 if action == "+1" else 1.5)

        def h(self, node):
            return int(node.state != 21)

    trace = solve(Doubling(), Method("astar"))
    assert (list(trace.solution.states), trace.solution.cost) == ([1, 2, 4, 5, 10, 20, 21], 7.5)


class Node:
    def __init__(self, state, parent=None):
        self.state, self.parent = state, parent


class Walk:
    """From one corner of a 3×3 field to the other, around its centre."""

    initial, goal = (0, 0), (2, 2)

    def actions(self, cell):
        return [near for near in [(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)] if max(near) < 3 and near != (1, 1)]

    def result(self, _cell, action):
        return action

    def goal_test(self, cell):
        return cell == self.goal


def test_an_aima_h_is_given_the_node_class_that_it_tests_for():
    class Guided(Walk):
        def h(self, place):
            row, column = place.state if isinstance(place, Node) else place
            return 4 - row - column

    trace = solve(Guided(), "astar")
    assert (trace.solution.cost, trace.h(0), trace.expanded) == (4, 4, 4)


def test_an_aima_h_that_is_infinite_for_want_of_locations_counts_as_0():
    class Unguided(Walk):
        def h(self, _node):
            return np.inf

    assert steps_of(solve(Unguided(), "astar")) == steps_of(solve(Walk(), "ucs"))


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
@pytest.mark.parametrize("broken", ["successors", "is_goal", "h"])
@pytest.mark.parametrize("error", [ZeroDivisionError("mine"), KeyboardInterrupt(), MemoryError()])
def test_an_exception_in_the_users_code_comes_through_unchanged(algorithm, broken, error):
    functions = {"successors": lambda n: [(n + 1, 1)], "is_goal": lambda n: n == 9, "h": lambda n: 0}

    def failing(n):
        if n == 3:
            raise error
        return functions[broken](n)

    with pytest.raises(type(error)) as raised:
        solve(Custom(0, **functions | {broken: failing}), Method(algorithm))
    assert raised.value is error


def test_a_goal_is_not_lost_to_an_exception_in_its_test():
    errors = [KeyboardInterrupt()]

    def is_goal(n):
        if n == 3 and errors:
            raise errors.pop()
        return n == 3

    problem = Custom(0, lambda n: [(n + 1, 1)] if n < 9 else [], is_goal)
    with pytest.raises(KeyboardInterrupt):
        solve(problem)
    assert solve(problem).solution.states == [0, 1, 2, 3]


def test_a_state_may_have_as_many_successors_as_the_manual_says_and_no_more():
    def fan(count):
        return Custom(0, lambda _: ((n, 1) for n in range(1, count + 1)), lambda n: n == count)

    assert solve(fan(16_384), "bfs").solution.states == [0, 16_384]
    with pytest.raises(InputError, match="too-many-successors"):
        solve(fan(16_385), "bfs")


@pytest.mark.parametrize(("cost", "h", "fault"), [(-1, 0, ("negative", "cost")), (1, np.inf, ("not-finite", "h"))])
def test_a_bad_cost_or_h_from_python_is_refused_by_name(cost, h, fault):
    with pytest.raises(InputError) as raised:
        solve(Custom(0, lambda n: [(n + 1, cost)], lambda n: n == 3, lambda n: h), "astar")
    assert (raised.value.code, raised.value.facts["place"]) == fault


def test_numpy_values_give_the_same_problems_and_methods_as_plain_ones():
    assert Tiles(np.array(PUZZLE.start), [list(row) for row in np.array(PUZZLE.goal)]) == PUZZLE
    given = [
        search.Tour(np.arange(2), np.array([[0, 1.5], [2, 0]]), np.int64(0)),
        search.Graph(edges=np.array([[1, 2, 5]]), start=np.int64(1), goal=np.array([2])),
        Method("astar", weight=np.float64(1.1) + 0.1, max_nodes=np.int64(7)),
    ]
    plain = [
        search.Tour(["0", "1"], [[0, 1.5], [2, 0]], "0"),
        search.Graph(edges=[["1", "2", 5]], start="1", goal="2"),
        Method("astar", weight=1.2, max_nodes=7),
    ]
    assert repr(given) == repr(plain)


@pytest.mark.parametrize("thing", ["board.json", search.ProblemFile(PUZZLE), nx.path_graph(3)])
def test_what_is_no_problem_is_named(thing):
    with pytest.raises(TypeError, match=f"{type(thing).__name__} is not a problem"):
        solve(thing)


def test_networkx_goes_in_and_out():
    grid = nx.grid_2d_graph(5, 5)
    trace = solve(search.from_networkx(grid, (0, 0), (4, 3)))
    assert trace.solution.cost == nx.shortest_path_length(grid, (0, 0), (4, 3))
    tree = search.to_networkx(trace)
    assert nx.is_arborescence(tree) and len(tree) == trace.generated + 1
    assert [facts["state"] for _, facts in tree.nodes(data=True) if facts["solution"]] == list(trace.solution.states)


def test_h_may_be_a_function_of_a_node():
    graph = search.from_networkx(nx.path_graph(3), 0, 2, h=lambda node: 2 - node)
    assert graph.h == {"0": 2, "1": 1, "2": 0}


def test_the_library_needs_no_qt():
    code = "import sys, search; [getattr(search, name) for name in search.__all__]; print('PySide6' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "False"
