"""Exercises, checked by searches that share nothing with the product."""

import heapq
from itertools import count, pairwise, permutations
from math import inf
from types import SimpleNamespace as Found

import networkx as nx
import pytest

from search.errors import Cancelled, InputError
from search.exercises import Request, effort, generate
from search.methods.method import Conventions, Method
from search.problems.recipe import PuzzleRecipe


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
    """By block; to the table first, then onto each block."""
    by_top = sorted(stacks, key=lambda stack: stack[-1])
    children = (tuple(sorted(filter(None, child))) for child in lifts(((), *by_top)))
    return (child for child in children if child != stacks)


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


def places(state):
    return {piece: (i, j) for i, line in enumerate(state) for j, piece in enumerate(line)}


def manhattan(board, goal):
    here, there = places(board), places(goal)
    return sum(abs(here[tile][0] - row) + abs(here[tile][1] - column) for tile, (row, column) in there.items() if tile)


def nilsson(board, goal):
    rim = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)]
    follows, should = (list(pairwise(state[r][c] for r, c in rim)) for state in (board, goal))
    return manhattan(board, goal) + 3 * (bool(board[1][1]) + 2 * sum(p not in should for p in follows if p[0]))


def obstruction(stacks, goal):
    here, there = places(stacks), places(goal)
    misplaced = [(block, *here[block]) for block in here if here[block] != there[block]]
    return sum(len(stacks[stack]) - height + (there[block] in here.values()) for block, stack, height in misplaced)


def misplaced(stacks, goal):
    return len(places(stacks).items() - places(goal).items())


def badly_supported(stacks, goal):
    now, wanted = ({pair for stack in state for pair in pairwise((None, *stack))} for state in (stacks, goal))
    return len(now - wanted)


def best_first(exercise, f):
    """The cost found, the counts, and the first step that a tie decides. Children come as the worksheet says."""
    problem, backward = exercise.problem, exercise.method.direction == "backward"
    if problem.kind == "graph":
        edges, (start, goal) = (network(problem).reverse(), "GS") if backward else (network(problem), "SG")
        children, h = (lambda node: [(b, edges[node][b]["weight"]) for b in sorted(edges[node])]), problem.h.get
    else:
        start, goal, name = problem.start, problem.goal, exercise.method.heuristic
        estimate = badly_supported if problem.kind == "table" else ESTIMATES[name]
        children, h = (lambda state: [(c, 1) for c in MOVES[problem.kind](state)]), lambda state: estimate(state, goal)
    age, best, closed = count(), {start: f(0, h(start))}, set()
    queue, found = [(0, True, 0, 0, start, 0)], Found(taken=[], generated=0, reopened=0, tie=inf)
    while True:
        key, _, _, _, node, found.cost = heapq.heappop(queue)
        found.taken.append(node)
        if queue and queue[0][0] == key:
            found.tie = min(found.tie, len(found.taken))
        if node == goal:
            return found
        closed.add(node)
        for child, cost in children(node):
            value = f(found.cost + cost, h(child))
            if value < best.get(child, inf):
                found.generated += 1
                found.reopened += child in closed
                closed.discard(child)
                if child in best:
                    queue = sorted(entry for entry in queue if entry[4] != child)
                best[child] = value
                tie = h(child) if exercise.method.uses_h else 0
                heapq.heappush(queue, (value, child != goal, tie, next(age), child, found.cost + cost))


ESTIMATES = {"manhattan": manhattan, "nilsson": nilsson, "obstruction": obstruction, "misplaced": misplaced}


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
        assert all(b in MOVES[kind](a) for a, b in pairwise(states))


@pytest.mark.parametrize("kind", ["blocks", "table"])
def test_walking_finds_exact_distances_where_a_survey_cannot(monkeypatch, kind):
    monkeypatch.setattr(PuzzleRecipe, "surveyed", lambda *_: 100)
    assert [distance(exercise.problem) for exercise in generate(Request(kind, 6, 4))] == [6] * 4


@pytest.mark.parametrize("moves", [1, 2, 4, 9, 20])
def test_a_graph_has_one_cheapest_route(moves):
    for exercise in generate(Request("graph", moves, 4, moves)):
        assert list(nx.all_shortest_paths(network(exercise.problem), "S", "G", "weight")) == [exercise.optimum.states]
        assert len(exercise.optimum.states) == moves + 1
        assert set(exercise.positions) == set(exercise.problem.nodes)


@pytest.mark.parametrize(
    ("kind", "twist", "moves", "heuristic"),
    [
        *(("graph", twist, 4, None) for twist in ("reopening", "tie", "greedy", "overestimate")),
        ("tiles", "reopening", 16, None),
        ("tiles", "tie", 8, None),
        ("tiles", "greedy", 12, None),
        ("tiles", "overestimate", 16, None),
        ("blocks", "reopening", 7, None),
        ("blocks", "tie", 5, None),
        ("blocks", "greedy", 6, None),
        ("blocks", "overestimate", 7, None),
        ("table", "reopening", 6, "3*misplaced"),
        ("table", "tie", 4, None),
        ("table", "greedy", 5, None),
    ],
)
def test_each_twist_happens_and_the_key_has_the_right_counts(kind, twist, moves, heuristic):
    weight = 3 if heuristic else 1
    for exercise in generate(Request(kind, moves, 3, twist=twist, method=Method(heuristic=heuristic))):
        problem, found = exercise.problem, best_first(exercise, lambda g, h: g * (twist != "greedy") + weight * h)
        key = exercise.found.cost, exercise.expanded, exercise.generated, exercise.reopened
        assert key == (found.cost, len(found.taken) - 1, found.generated, found.reopened)
        if kind == "graph":
            true = dict(nx.shortest_path_length(network(problem), target="G", weight="weight"))
            assert any(problem.h[node] > true[node] for node in true) == (twist == "overestimate")
        assert exercise.optimum.cost == (true["S"] if kind == "graph" else distance(problem))
        assert len(exercise.optimum.states) == moves + 1
        happened = {"reopening": found.reopened, "tie": found.tie <= 100}
        assert happened.get(twist, found.cost > exercise.optimum.cost)


def test_children_come_by_name_going_backward_too():
    for exercise in generate(Request("graph", 3, 20, method=Method("ucs", direction="backward"))):
        assert list(map(exercise.trace.state, exercise.trace.taken)) == best_first(exercise, lambda g, h: g).taken


def test_a_method_that_strays_may_expand_fewer_nodes_than_the_optimum_has_moves():
    method = Method("astar", conventions=Conventions(goal_test="generation"))
    (exercise,) = generate(Request("graph", 4, size=(6,), expansions=(0, 3), method=method))
    assert exercise.expanded <= 3 < len(exercise.optimum.states) - 1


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
        assert 7 <= len(best_first(exercise, lambda g, h: g + h).taken) - 1 <= 8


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
    monkeypatch.setattr(effort, "PATIENCE", 50_000)
    with pytest.raises(InputError, match="exercise-gave-up"):
        generate(Request("tiles", 20, expansions=(10**5, 10**6)))


def test_progress_can_cancel():
    def progress(share):
        if share > 0.4:
            raise Cancelled

    with pytest.raises(Cancelled):
        generate(Request("graph", 3, 10), progress)
