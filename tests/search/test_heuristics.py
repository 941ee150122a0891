"""The strong heuristics against exact distances, from searches that share no code with the engine."""

import itertools
import math
import random
from collections import deque

import numpy as np
import pytest

from search.kinds import Blocks, TableBlocks, Tiles, Tour
from search.kinds.blocks import patterns as block_patterns
from search.kinds.tiles.pattern_tables import fill_tables
from search.methods.method import Method
from search.run import solve
from tests.benchmarks.instances import random_blocks, random_table, random_tour


def distances(goals, neighbours, limit=math.inf):
    """Breadth-first from the goals, for moves that can be undone."""
    known, queue = dict.fromkeys(goals, 0), deque(goals)
    while queue and len(known) < limit:
        state = queue.popleft()
        for child in neighbours(state):
            if child not in known:
                known[child] = known[state] + 1
                queue.append(child)
    return known


def estimates(problem, heuristic, states):
    model = problem.model(heuristic)
    values = model.appraise(model.table([problem.encode(state) for state in states]))[0]
    return dict(zip(states, values.tolist(), strict=True))


def slides(board):
    row, column = next((r, line.index(0)) for r, line in enumerate(board) if 0 in line)
    for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= r < len(board) and 0 <= c < len(board[0]):
            child = list(map(list, board))
            child[row][column], child[r][c] = child[r][c], 0
            yield tuple(map(tuple, child))


def platform_moves(stacks):
    for source, target in itertools.permutations(range(len(stacks)), 2):
        if stacks[source]:
            child = list(stacks)
            child[source], child[target] = stacks[source][:-1], stacks[target] + stacks[source][-1:]
            yield tuple(child)


def table_moves(stacks):
    return {tuple(sorted(filter(None, child))) for child in platform_moves((*stacks, ()))}


def board_with_blank_at(cell, rows, columns):
    tiles = random.Random(cell).sample(range(1, rows * columns), rows * columns - 1)
    tiles.insert(cell, 0)
    return tuple(tuple(tiles[at : at + columns]) for at in range(0, len(tiles), columns))


@pytest.mark.parametrize(
    ("rows", "columns", "blank"),
    [
        (2, 2, 3),
        (2, 3, 1),
        (3, 2, 2),
        (4, 2, 7),
        (2, 5, 2),
        (3, 3, 2),
        (3, 3, 4),
        (3, 3, 7),
        (4, 3, 4),
        (4, 4, 12),
        (5, 4, 19),
    ],
)
def test_tile_patterns_lie_between_manhattan_and_the_distance(rows, columns, blank):
    goal = board_with_blank_at(blank, rows, columns)
    exact = distances([goal], slides, limit=8000)
    h, manhattan = (estimates(Tiles(goal, goal), name, exact) for name in ("pdb", "manhattan"))
    assert all(manhattan[board] <= h[board] <= exact[board] for board in exact)
    assert h == exact or sum(h.values()) > sum(manhattan.values())


@pytest.mark.parametrize("seed", range(8))
def test_tile_patterns_find_the_optimum_far_from_the_goal(seed):
    goal = board_with_blank_at(seed, 3, 3)
    problem = Tiles(Tiles(goal, goal).shuffled(random.Random(seed)), goal)
    assert solve(problem, Method("astar", "pdb")).solution.cost == solve(problem, Method("bfs")).solution.cost


@pytest.mark.parametrize(("rows", "columns", "blank", "homes"), [(3, 4, 0, (1, 4, 6)), (5, 5, 24, (19, 23))])
def test_a_tile_table_counts_only_the_moves_of_its_tiles(rows, columns, blank, homes):
    cells = rows * columns
    expected, seen, queue = np.zeros(cells ** len(homes), np.uint8), set(), deque([(0, blank, homes)])
    reached = set()
    while queue:
        cost, hole, places = queue.popleft()
        if (hole, places) in seen:
            continue
        seen.add((hole, places))
        if places not in reached:
            reached.add(places)
            expected[sum(cell * cells**i for i, cell in enumerate(places))] = cost
        for cell in range(cells):
            if math.dist(divmod(cell, columns), divmod(hole, columns)) == 1:
                moved = tuple(hole if place == cell else place for place in places)
                (queue.appendleft if moved == places else queue.append)((cost + (moved != places), cell, moved))
    table = np.zeros_like(expected)
    fill_tables(rows, columns, blank, [homes], [table], None)
    assert table.tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("blocks", "platforms", "entries"), [(6, 3, 2000), (5, 4, 400), (4, 6, 200), (7, 2, 100), (3, 12, 400)]
)
@pytest.mark.parametrize("heuristic", ["deadlock", "pdb"])
def test_platform_bounds_are_admissible_and_consistent(monkeypatch, heuristic, blocks, platforms, entries):
    monkeypatch.setattr(block_patterns, "_effort", lambda _: (entries, 4, 20))  # Patterns smaller than the problem.
    problem = random_blocks(random.Random(blocks), blocks, platforms)
    exact = distances([problem.goal], platform_moves)
    h = estimates(problem, heuristic, exact)
    assert all(0 < h[state] <= exact[state] or h[state] == exact[state] == 0 for state in exact)
    assert all(h[state] <= 1 + h[child] for state in exact for child in platform_moves(state))


@pytest.mark.parametrize("seed", range(6))
def test_a_pattern_of_all_blocks_is_exact(seed):
    problem = random_blocks(random.Random(seed), 4 - seed // 4, 3 + seed // 2)
    exact = distances([problem.goal], platform_moves)
    assert estimates(problem, "pdb", exact) == exact


def test_the_largest_pattern_on_twelve_platforms_is_exact(monkeypatch):
    monkeypatch.setattr(block_patterns, "_effort", lambda _: (20_000_000, 1, 1))
    problem = random_blocks(random.Random(1), block_patterns.largest_pattern(12, 20_000_000), 12)
    exact = distances([problem.goal], platform_moves, limit=20_000)
    assert estimates(problem, "pdb", exact) == exact


@pytest.mark.parametrize("seed", range(6))
def test_block_patterns_find_the_optimum_at_full_size(seed):
    problem = random_blocks(random.Random(seed), 9 + seed // 2, 3 + seed % 2)
    assert solve(problem).solution.cost == solve(problem, Method("astar", "deadlock")).solution.cost


@pytest.mark.parametrize("seed", range(6))
def test_deadlock_is_the_exact_distance_on_a_table(seed):
    drawn = random_table(random.Random(seed), 6)
    problem = TableBlocks(drawn.start, drawn.goal, [stack[0] for stack in drawn.goal][: seed % 3])
    states = distances([problem.goal], table_moves)
    exact = distances(list(filter(problem.is_goal, states)), table_moves)
    assert estimates(problem, "deadlock", exact) == exact


@pytest.mark.parametrize("seed", range(10))
def test_deadlock_breaks_tangled_circles_with_the_fewest_blocks(seed):
    """Each block that moves has its goal in another stack, so none waits for itself and the search must branch."""
    rng = random.Random(seed)
    floors, blocks = list("abcdef"), list("ABCDEFGHIJKL")
    start = [[floor, *blocks[2 * i : 2 * i + 2]] for i, floor in enumerate(floors)]
    goal = [[floor] for floor in floors]
    for i in rng.sample(range(12), 12):
        goal[(i // 2 + rng.randrange(1, 6)) % 6].append(blocks[i])
    problem = TableBlocks(start, goal)
    cost = solve(problem, Method("ucs", informed=True)).solution.cost
    assert problem.estimate(problem.start, "deadlock") == cost


@pytest.mark.parametrize("draw", [random_blocks, random_table])
def test_deadlock_terms_add_up(draw):
    problem = draw(random.Random(1), 20)
    terms = problem.terms(problem.start, "deadlock")
    assert sum(term.value for term in terms) == problem.estimate(problem.start, "deadlock")
    assert {term.reason for term in terms} == {"must-move", "moves-twice"}


def tours():
    rng = random.Random(0)
    yield from (random_tour(rng, 2), random_tour(rng, 3, 1), random_tour(rng, 7), random_tour(rng, 7, 2))
    for largest in (0, 2, 10**16):
        yield Tour(list("ABCDEFG"), [[rng.randint(0, largest) for _ in range(7)] for _ in range(7)], "D")


@pytest.mark.parametrize("problem", list(tours()))
def test_tour_bounds_never_exceed_the_rest_of_the_tour(problem):
    number = {city: i for i, city in enumerate(problem.cities)}
    unit, exact = problem.model().unit, {}
    for middle in itertools.permutations(set(problem.cities) - {problem.start}):
        route, rest = (problem.start, *middle, problem.start), 0
        exact[route] = 0
        for length in range(len(route) - 1, 0, -1):
            rest += round(unit * problem.distances[number[route[length - 1]]][number[route[length]]])
            exact[route[:length]] = min(rest, exact.get(route[:length], rest))
    assert estimates(problem, "held-karp", exact) == exact
    h = estimates(problem, "one-tree", exact)
    assert all(0 <= h[route] <= exact[route] for route in exact)
    assert sum(h.values()) >= 0.95 * sum(exact.values())


@pytest.mark.parametrize("detour", [0, 0.5, 20])
def test_the_one_tree_finds_the_same_optimum_as_the_table(detour):
    problem = random_tour(random.Random(2), 17, detour)
    assert solve(problem, Method("astar", "one-tree")).solution.cost == problem.estimate(("A",), "held-karp")


def test_the_course_problem_takes_22_moves():
    trace = solve(Blocks([list("HBGA"), list("FED"), list("CIJ")], [list("ABCDEFGHIJ"), [], []]))
    assert (trace.solution.cost, trace.optimal) == (22, True)
    assert trace.expanded < 1000
