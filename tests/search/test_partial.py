"""What a search explored is only part of its space, and proves nothing about the rest."""

from dataclasses import replace
from pathlib import Path

import pytest

from search import (
    Case,
    Graph,
    InputError,
    Method,
    ProblemFile,
    Search,
    audit,
    compare,
    explored_graph,
    read,
    save,
    solve,
)
from search.optimal_paths import optimal_paths
from search.quick import lower_bound

SAVED = Path(__file__).parent / "saved" / "format-1" / "partial.json"
# Breadth-first stops at the dear road, before it has tried A.
WHOLE = Graph((), [("S", "A", 1), ("S", "G", 9), ("A", "G", 1)], "S", "G")
METHODS = [Method(), *map(Method, ("bfs", "ucs", "astar", "ids", "idastar")), Method("ucs", direction="both")]


def test_the_mark_is_saved_and_reopened(tmp_path):
    part = explored_graph(solve(WHOLE, "bfs"))
    save(ProblemFile(part), tmp_path / "part.json")
    assert part.partial and read(tmp_path / "part.json") == read(SAVED) == ProblemFile(part)
    assert part.reversed().partial and part.starting_at("A").partial and "partial" not in WHOLE.to_json()


@pytest.mark.parametrize("method", METHODS)
def test_a_part_is_never_called_optimal_or_unsolvable(method):
    part = read(SAVED).problem
    search = Search(part, method)
    assert (search.run().solution.cost, search.trace().optimal) == (9, False)
    search.pass_goal()
    assert not search.run().optimal
    assert solve(part.starting_at("A"), method).outcome == "stuck"
    assert solve(replace(part, start="A", partial=False), method).outcome == "no-solution"


def test_the_lab_proves_nothing_from_a_part():
    part = replace(read(SAVED).problem, h={"S": 5})
    assert (audit(WHOLE, "5").admissible, audit(part, "table").admissible) == (False, None)
    assert audit(replace(part, h={"S": 10}), "table").admissible is False
    assert compare([Case("part", part)], [Method("ucs")]).runs[0][0].optimum is None
    assert lower_bound(part) <= solve(WHOLE).solution.cost
    with pytest.raises(InputError, match="paths-in-part"):
        optimal_paths(part)
    with pytest.raises(InputError, match="no-goal-in-part"):
        audit(part.starting_at("A"), "table")


def test_a_space_that_was_explored_whole_is_not_partial():
    closed = Graph(["G"], [("S", "A", 1), ("A", "S", 1)], "S", "G")
    assert not explored_graph(solve(closed, "bfs")).partial
    for method in (Method("dfs", depth_limit=1), Method("bfs", direction="backward"), Method("bfs", max_nodes=0)):
        assert explored_graph(solve(closed, method)).partial
    assert explored_graph(solve(replace(closed, partial=True), "bfs")).partial
