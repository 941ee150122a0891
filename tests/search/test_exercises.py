"""Exercises, checked by searches that share nothing with the product."""

import heapq
from itertools import count, permutations

import networkx as nx
import pytest

from search.errors import Cancelled, InputError
from search.exercises import Request, candidates, generate, pieces
from search.method import Conventions, Method


def slides(board):
    rows, columns = len(board), len(board[0])
    r, c = next((r, c) for r in range(rows) for c in range(columns) if board[r][c] == 0)
    for y, x in ((r, c - 1), (r - 1, c), (r, c + 1), (r + 1, c)):
        if 0 <= y < rows and 0 <= x < columns:
            cells = list(map(list, board))
            cells[r][c], cells[y][x] = cells[y][x], 0
            yield tuple(map(tuple, cells))


def lifts(stacks):
    for a, b in permutations(range(len(stacks)), 2):
        if stacks[a]:
            yield tuple(s[:-1] if i == a else (*s, stacks[a][-1]) if i == b else s for i, s in enumerate(stacks))


def table_lifts(stacks):
    return (tuple(sorted(filter(None, child))) for child in lifts((*stacks, ())))


MOVES = {"tiles": slides, "blocks": lifts, "table": table_lifts}


def distance(problem):
    """Breadth-first from both ends."""
    near, far, seen = {problem.start}, {problem.goal}, {problem.start, problem.goal}
    for moves in count(1):
        children = {child for state in near for child in MOVES[problem.kind](state)}
        if children & far:
            return moves
        near, far = far, children - seen
        seen |= far
        if not far:
            return None


def network(graph):
    result = nx.DiGraph()
    result.add_weighted_edges_from(graph.edges)
    return result


def best_first(graph, f):
    """The cost found, the nodes expanded, and whether one was reopened or a tie was met."""
    edges, age = network(graph), count()
    queue, best, closed, events = [(0, True, 0, 0, "S", 0)], {"S": f(0, graph.h["S"])}, set(), set()
    expanded = 0
    while True:
        key, _, _, _, node, g = heapq.heappop(queue)
        if any(other[0] == key for other in queue):
            events.add("tie")
        if node == "G":
            return g, expanded, events
        expanded += 1
        closed.add(node)
        for child, edge in edges[node].items():
            value = f(g + edge["weight"], graph.h[child])
            if value < best.get(child, float("inf")):
                events |= {"reopening"} if child in closed else set()
                closed.discard(child)
                best[child] = value
                queue = sorted(entry for entry in queue if entry[4] != child)
                heapq.heappush(queue, (value, child != "G", graph.h[child], next(age), child, g + edge["weight"]))


@pytest.mark.parametrize(
    ("kind", "size", "moves"),
    [
        ("tiles", (), 14),
        ("tiles", (2, 3), 19),
        ("tiles", (4, 4), 18),
        ("blocks", (), 7),
        ("blocks", (5, 2), 3),
        ("table", (), 6),
    ],
)
def test_the_optimum_has_exactly_so_many_moves(kind, size, moves):
    exercises = generate(Request(kind, moves, 5, 3, size))
    assert len({exercise.problem for exercise in exercises}) == 5
    for problem, states in ((exercise.problem, exercise.optimum.states) for exercise in exercises):
        assert distance(problem) == moves == len(states) - 1
        assert (states[0], states[-1]) == (problem.start, problem.goal)
        assert all(b in MOVES[kind](a) for a, b in nx.utils.pairwise(states))


@pytest.mark.parametrize("kind", ["blocks", "table"])
def test_walking_finds_exact_distances_where_a_survey_cannot(monkeypatch, kind):
    monkeypatch.setattr(pieces, "SURVEYED", 100)
    assert [distance(exercise.problem) for exercise in generate(Request(kind, 6, 4))] == [6] * 4


@pytest.mark.parametrize("moves", [1, 2, 4, 9, 20])
def test_a_graph_has_one_cheapest_route(moves):
    for exercise in generate(Request("graph", moves, 4, moves)):
        assert list(nx.all_shortest_paths(network(exercise.problem), "S", "G", "weight")) == [exercise.optimum.states]
        assert len(exercise.optimum.states) == moves + 1
        assert set(exercise.positions) == set(exercise.problem.nodes)


@pytest.mark.parametrize("twist", ["reopening", "tie", "greedy", "overestimate"])
def test_twists_on_graphs(twist):
    for exercise in generate(Request("graph", 4, 5, twist=twist)):
        graph = exercise.problem
        true = dict(nx.shortest_path_length(network(graph), target="G", weight="weight"))
        cost, expanded, events = best_first(graph, lambda g, h: h if twist == "greedy" else g + h)
        assert (cost, expanded, true["S"]) == (exercise.found.cost, exercise.expanded, exercise.optimum.cost)
        assert any(graph.h[node] > true[node] for node in true) == (twist == "overestimate")
        assert cost > true["S"] if twist in ("greedy", "overestimate") else twist in events and cost == true["S"]


@pytest.mark.parametrize(
    ("kind", "twist", "moves"), [("tiles", "greedy", 12), ("blocks", "overestimate", 7), ("tiles", "overestimate", 16)]
)
def test_twists_that_miss_the_optimum_on_pieces(kind, twist, moves):
    for exercise in generate(Request(kind, moves, 2, twist=twist)):
        assert exercise.found.cost > distance(exercise.problem) == exercise.optimum.cost == moves


def test_no_solution():
    for request in (
        Request("tiles", size=(2, 3), count=4, twist="no-solution"),
        Request("blocks", count=4, twist="no-solution"),
    ):
        assert [distance(exercise.problem) for exercise in generate(request)] == [None] * 4
    for exercise in generate(Request("graph", count=4, twist="no-solution")):
        assert not nx.has_path(network(exercise.problem), "S", "G")
        assert exercise.optimum is None


def test_expansions_are_in_range():
    for exercise in generate(Request("graph", 4, 6, expansions=(7, 8))):
        assert 7 <= best_first(exercise.problem, lambda g, h: g + h)[1] <= 8


@pytest.mark.parametrize("kind", ["tiles", "blocks", "graph"])
def test_a_seed_gives_one_set(kind):
    def problems(seed, count):
        return [exercise.problem for exercise in generate(Request(kind, 6, count, seed))]

    assert problems(1, 4) == problems(1, 6)[:4] != problems(-1, 4)


@pytest.mark.parametrize(
    ("asked", "code", "facts"),
    [
        (Request("tiles", 32), "too-deep", {"limit": 31}),
        (Request("tiles", 31, 3), "too-few", {"found": 2}),
        (Request("tiles", 2, 5), "too-few", {"found": 4}),
        (Request("tiles", 7, size=(2, 2)), "too-deep", {"limit": 6}),
        (Request("tiles", count=13, size=(2, 2), twist="no-solution"), "too-few", {"found": 12}),
        (Request("tiles", 4, expansions=(50, 60)), "too-few", {"found": 0}),
        (Request("tiles", 9, expansions=(0, 8)), "few-expansions", {}),
        (Request("tiles", 9, expansions=(20, 10)), "range", {}),
        (Request("tiles", 9, size=(6, 6)), "size", {}),
        (Request("tiles", 9, size=(4, 4), twist="overestimate"), "nilsson", {}),
        (Request("tiles", 9, twist="reopening", method=Method(heuristic="manhattan")), "consistent", {}),
        (Request("table", 4, twist="overestimate"), "admissible", {}),
        (Request("table", 7, size=(4,)), "too-deep", {"limit": 6}),
        (Request("blocks", size=(4, 3), twist="no-solution"), "always-solvable", {}),
        (Request("graph", 5, size=(5,)), "too-deep", {"limit": 4}),
        (Request("graph", 3, twist="tie", method=Method("bfs")), "twist-method", {}),
        (
            Request("graph", 3, twist="reopening", method=Method(conventions=Conventions(reopen=False))),
            "reopening-off",
            {},
        ),
        (Request("graph", 1, twist="greedy"), "one-move", {}),
        (Request("graph", 0), "moves", {}),
        (Request("graph", 3, 0), "count", {}),
        (Request("tour", 3), "kind", {}),
    ],
)
def test_impossible_requests_are_refused_with_the_reason(asked, code, facts):
    with pytest.raises(InputError) as refusal:
        generate(asked)
    assert refusal.value.code == f"exercise-{code}"
    assert facts.items() <= refusal.value.facts.items()


def test_a_fruitless_hunt_ends(monkeypatch):
    monkeypatch.setattr(candidates, "PATIENCE", 50_000)
    with pytest.raises(InputError, match="exercise-gave-up"):
        generate(Request("tiles", 20, expansions=(10**5, 10**6)))


def test_progress_can_cancel():
    def progress(share):
        if share > 0.4:
            raise Cancelled

    with pytest.raises(Cancelled):
        generate(Request("graph", 3, 10), progress)
