"""The window runs without the cycle collector, so a finished search must be freed by its reference counts alone."""

import gc
import weakref
from dataclasses import replace

import pytest

from search import Case, Custom, Graph, Method, Search, Tiles, Trace, compare, steps
from search.optimal_paths import optimal_paths

PUZZLE = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
PROBLEMS = {
    "tiles": lambda: replace(PUZZLE),
    "graph": lambda: Graph((), [("S", "A", 1), ("A", "G", 1), ("S", "G", 3)], "S", "G"),
    "custom": lambda: Custom(0, lambda n: [(n + 1, 1), (n + 2, 1)], lambda n: n == 5, lambda n: 0),
}
METHODS = [Method("bfs"), Method("astar"), Method("idastar"), Method("ucs", max_nodes=1), Method("astar", "0 * 1")]


@pytest.fixture(autouse=True)
def without_the_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def parts_of_a_used_search(problem, method):
    search = Search(problem, method)
    trace = search.run()
    assert len(list(steps(trace))) == trace.steps
    assert trace.outcome == "budget" or trace.solution.states[0] in problem.starts
    return [weakref.ref(part) for part in (search, trace, trace.parent.base, problem)]


@pytest.mark.parametrize(
    ("kind", "method"),
    [*((kind, method) for kind in PROBLEMS for method in METHODS), ("graph", Method("ucs", direction="both"))],
)
def test_a_finished_search_is_freed_with_its_problem(kind, method):
    parts_of_a_used_search(PROBLEMS[kind](), method)  # A compiler leaves cycles of its own, which hold its callers.
    assert [part() for part in parts_of_a_used_search(PROBLEMS[kind](), method)] == [None] * 4


def test_results_hold_no_search():
    def work():
        return compare([Case("", PUZZLE)] * 3, METHODS), optimal_paths(PUZZLE), Search(PUZZLE).run().solution

    work()
    gc.collect()
    before = sum(type(thing) in (Search, Trace) for thing in gc.get_objects())
    results = work()
    assert sum(type(thing) in (Search, Trace) for thing in gc.get_objects()) == before
    assert len(results[2].states) == 6


def test_the_states_of_a_python_problem_are_freed_with_it():
    class Place:
        pass

    def searched():
        start, goal = Place(), Place()
        problem = Custom(start, lambda _: [(goal, 1)], lambda place: place is goal)
        assert Search(problem).run().solution.states == [start, *dict(problem.successors(start))]
        return weakref.ref(goal)

    searched()
    assert searched()() is None
