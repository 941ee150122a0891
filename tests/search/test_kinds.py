import csv
import itertools
import math
import random

import networkx as nx
import numpy as np
import pytest

from search import Blocks, Conventions, Graph, InputError, Method, Search, TableBlocks, Tiles, Tour, solve
from search.engine import store
from search.engine.lists import growing_index, index, prefetching
from search.kinds import problem_from_json
from search.kinds.tiles.problem import ordered_board
from search.run import FIRST_SLICE
from tests.benchmarks import baseline

HARDEST = Tiles([[8, 6, 7], [2, 5, 4], [3, 0, 1]], ordered_board(3, 3))
SWAPPED = Tiles(ordered_board(3, 3), [[1, 2, 3], [4, 5, 6], [8, 7, 0]])


def random_board(rng, rows, columns):
    return np.reshape(rng.sample(range(rows * columns), rows * columns), (rows, columns)).tolist()


def random_stacks(rng, blocks, platforms):
    stacks = [[] for _ in range(platforms)]
    for block in rng.sample("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:blocks], blocks):
        rng.choice(stacks).append(block)
    return stacks


def random_tour(rng, cities):
    names = [f"c{i}" for i in range(cities)]
    return Tour(names, [[rng.randint(1, 90) / 10 for _ in names] for _ in names], rng.choice(names))


def slides(board):
    row, column = next((r, line.index(0)) for r, line in enumerate(board) if 0 in line)
    for r, c in ((row, column - 1), (row - 1, column), (row, column + 1), (row + 1, column)):
        if 0 <= r < len(board) and 0 <= c < len(board[0]):
            swap = {0: board[r][c], board[r][c]: 0}
            yield tuple(tuple(swap.get(tile, tile) for tile in line) for line in board)


def lifts(stacks):
    for source, target in itertools.permutations(range(len(stacks)), 2):
        if stacks[source]:
            moved = {source: stacks[source][:-1], target: stacks[target] + stacks[source][-1:]}
            yield tuple(moved.get(i, stack) for i, stack in enumerate(stacks))


def test_exhausting_the_eight_puzzle_gives_the_published_distances(shared):
    with (shared / "eight_puzzle_distances.tsv").open() as file:
        published = [int(row["states"]) for row in csv.DictReader(file, delimiter="\t")]
    assert np.bincount(solve(SWAPPED, Method("bfs", exhaust=True)).depth).tolist() == published


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs", "astar"])
def test_half_of_all_boards_are_reachable(algorithm):
    assert solve(SWAPPED, Method(algorithm)).steps == 0
    trace = solve(SWAPPED, Method(algorithm, exhaust=True))
    assert (trace.outcome, trace.expanded) == ("no-solution", math.factorial(9) // 2)


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2)])
def test_parity_agrees_with_search_for_any_goal(shape):
    rng = random.Random(1)
    for _ in range(20):
        tiles = Tiles(random_board(rng, *shape), random_board(rng, *shape))
        assert tiles.solvability().solvable == (solve(tiles, Method("bfs", exhaust=True)).outcome == "solved")


def test_two_platforms_are_judged_as_search_finds():
    rng = random.Random(2)
    for _ in range(60):
        blocks = Blocks(random_stacks(rng, 3, 2), random_stacks(rng, 3, 2))
        assert blocks.solvability().solvable == (solve(blocks, Method("bfs", exhaust=True)).outcome == "solved")


def test_successors_come_in_the_stated_order_at_every_size():
    rng = random.Random(3)
    for rows, columns, _ in itertools.product(range(2, 6), range(2, 6), range(8)):
        tiles = Tiles(random_board(rng, rows, columns), random_board(rng, rows, columns))
        assert [child for child, _ in tiles.successors(tiles.start)] == list(slides(tiles.start))
    for count, platforms in itertools.product((1, 5, 13, 14, 24, 26), range(2, 9)):
        blocks = Blocks(random_stacks(rng, count, platforms), random_stacks(rng, count, platforms))
        assert [child for child, _ in blocks.successors(blocks.start)] == list(lifts(blocks.start))
        table = TableBlocks(blocks.start, blocks.goal)
        expected = {tuple(sorted(filter(None, child))) for child in lifts((*table.start, ()))} - {table.start}
        assert sorted(child for child, _ in table.successors(table.start)) == sorted(expected)


def test_the_terms_of_a_heuristic_sum_to_it():
    rng = random.Random(4)
    centred = [[1, 2, 3], [8, 0, 4], [7, 6, 5]]
    for _ in range(40):
        shape = rng.randint(2, 5), rng.randint(2, 5)
        stacks = random_stacks(rng, 9, 3), random_stacks(rng, 9, 3)
        boards = Tiles(random_board(rng, *shape), random_board(rng, *shape)), Tiles(random_board(rng, 3, 3), centred)
        for problem in (*boards, Blocks(*stacks), TableBlocks(*stacks)):
            for name in problem.heuristics.keys() & {
                "misplaced",
                "manhattan",
                "linear-conflict",
                "nilsson",
                "obstruction",
            }:
                assert sum(term.value for term in problem.terms(problem.start, name)) == problem.estimate(
                    problem.start, name
                )


def test_published_values_of_heuristics():
    assert (
        Tiles([[2, 1, 6], [4, 0, 8], [7, 5, 3]], goal := [[1, 2, 3], [8, 0, 4], [7, 6, 5]]).estimate(
            ((2, 1, 6), (4, 0, 8), (7, 5, 3)), "nilsson"
        )
        == 12 + 3 * 16
    )
    assert Tiles(goal, goal).estimate(((3, 2, 1), (8, 0, 4), (7, 6, 5)), "linear-conflict") == 4 + 2 * 2
    course = Blocks([["2", "3"], ["1"], []], [["3", "2", "1"], [], []])
    assert course.estimate(course.parse("2 3 1//"), "obstruction") == 7


def test_the_informed_operator_keeps_the_optimum_and_saves_nodes():
    rng, plain, informed = random.Random(5), 0, 0
    for _ in range(80):
        start, goal = (random_stacks(rng, 5, platforms) for platforms in [rng.randint(2, 4)] * 2)
        anywhere = [stack[0] for stack in goal if stack and rng.random() < 0.5]
        for problem in (Blocks(start, goal), TableBlocks(start, goal, anywhere)):
            whole, pruned = (solve(problem, Method("bfs", informed=choice)) for choice in (False, True))
            assert (whole.solution and whole.solution.cost) == (pruned.solution and pruned.solution.cost), problem
            plain, informed = plain + whole.generated, informed + pruned.generated
    assert informed < plain / 2


def test_tours_agree_with_trying_every_order():
    rng = random.Random(6)
    for tour in (random_tour(rng, rng.randint(2, 7)) for _ in range(30)):
        home = tour.cities.index(tour.start)
        routes = ((home, *rest, home) for rest in itertools.permutations(set(range(len(tour.cities))) - {home}))
        best = min(sum(tour.distances[a][b] for a, b in itertools.pairwise(route)) for route in routes)
        for method in (Method(), Method("ucs"), Method("astar"), Method("idastar")):
            trace = solve(tour, method)
            assert trace.optimal and trace.solution.cost == round(best, 9)


def test_mst_is_the_spanning_tree_of_networkx():
    tour = random_tour(random.Random(7), 24)
    route = (tour.start, *[city for city in tour.cities if city != tour.start][:13])
    left = [i for i, city in enumerate(tour.cities) if city not in route[1:-1]]
    weights = ((a, b, min(tour.distances[a][b], tour.distances[b][a])) for a, b in itertools.combinations(left, 2))
    graph = nx.Graph((a, b, {"weight": weight}) for a, b, weight in weights)
    assert tour.estimate(route, "mst") == round(nx.minimum_spanning_tree(graph).size("weight"), 9)
    assert tour.parse(tour.text(route)) == route


def test_going_past_the_goal_builds_every_route():
    search = Search(
        Tour(["A", "B", "C", "D"], [[0, 9, 1, 1], [9, 0, 1, 1], [1, 1, 0, 9], [1, 1, 9, 0]], "A"), Method("bfs")
    )
    assert search.run().solution.cost == 20
    search.pass_goal()
    trace = search.run()
    assert (len(trace.goals), trace.solution.cost, trace.optimal) == (6, 4, True)


@pytest.mark.parametrize("direction", ["forward", "backward", "both"])
@pytest.mark.parametrize("algorithm", ["bfs", "ucs", "astar"])
def test_the_hardest_eight_puzzle_in_each_direction(algorithm, direction):
    path = solve(HARDEST, Method(algorithm, direction=direction)).solution.states
    assert (len(path), path[0], path[-1]) == (32, HARDEST.start, HARDEST.goal)
    assert all(after in slides(before) for before, after in itertools.pairwise(path))


def test_deepening_counts_the_same_whatever_it_keeps():
    traces = [Search(HARDEST, Method("idastar"), keep=keep, cores=1).run() for keep in (0, 500, 10**6)]
    assert [trace.complete for trace in traces] == [False, False, True]
    assert len({(trace.expanded, trace.generated, tuple(trace.solution.states)) for trace in traces}) == 1


def test_deepening_on_several_cores_finds_the_optimum():
    for cores in (2, 5):
        path = Search(HARDEST, Method("idastar", "misplaced"), keep=100, cores=cores).run().solution.states
        assert len(path) == 32 and all(after in slides(before) for before, after in itertools.pairwise(path))


def test_a_deep_chain_is_walked_by_every_family():
    chain = Graph((), [(i, i + 1, 1) for i in range(3000)], "0", "3000", {i: 3000 - i for i in range(3000)})
    for method in (Method("dfs"), Method("idastar"), Method("ucs", direction="both")):
        assert list(solve(chain, method).solution.states) == list(map(str, range(3001)))


@pytest.mark.parametrize("direction", ["forward", "both"])
def test_an_index_that_has_doubled_still_finds_every_state(direction):
    goal = ordered_board(2, 5)
    tiles = Tiles([[2, 1, 3, 4, 5], goal[1]], goal)
    trace = solve(tiles, Method("bfs", direction=direction, exhaust=True))
    forward = trace.packed[~trace.backward(slice(None)), 0]
    assert (trace.outcome, len(forward), len(np.unique(forward))) == ("no-solution", *[math.factorial(10) // 2] * 2)


def test_a_search_large_enough_to_be_scouted_counts_as_plain_python_does():
    start, goal = [[12, 10, 1, 11], [9, 4, 5, 15], [2, 14, 7, 3], [13, 8, 6, 0]], ordered_board(4, 4)
    trace, plain = solve(Tiles(start, goal), Method("astar")), baseline.solve(start, [*map(list, goal)])
    assert trace.size > prefetching.CACHED_SLOTS * index.MAX_LOAD
    assert (trace.solution.cost, trace.expanded) == (plain["cost"], plain["expanded"])


def test_a_slice_does_not_lengthen_while_the_index_catches_up(monkeypatch):
    search = Search(HARDEST, "bfs")
    with monkeypatch.context() as patch:
        patch.setattr(growing_index.GrowingIndex, "catch_up", lambda _: False)
        for _ in range(20):
            search.advance_briefly()
    search.advance_briefly()
    assert search.trace().steps == FIRST_SLICE[search.trace().compiled]


def test_deepening_on_several_cores_keeps_to_its_budget():
    tiles = Tiles([[0, 15, 14, 13], [12, 11, 10, 9], [8, 7, 6, 5], [4, 3, 2, 1]], ordered_board(4, 4))
    trace = Search(tiles, Method("idastar", "misplaced", max_nodes=3_000_000, exhaust=True), keep=0, cores=3).run()
    assert trace.outcome == "budget" and 3_000_000 - 4 < trace.generated <= 3_000_000


def test_closed_only_survives_a_growing_index():
    trace = solve(HARDEST, Method("astar", conventions=Conventions(repeats="closed")))
    assert trace.solution.cost == 31 and trace.size > solve(HARDEST, Method("astar")).size


def test_running_out_of_memory_ends_cleanly_and_can_be_continued(monkeypatch):
    monkeypatch.setattr(store, "free_memory", lambda: 2_000_000)
    monkeypatch.setattr(store, "SMALL_ROWS", 2**14)
    search = Search(HARDEST, Method("bfs"))
    assert search.run().outcome == "budget"
    monkeypatch.undo()
    while search.run().outcome == "budget":
        search.raise_budget()
    assert search.trace().expanded == solve(HARDEST, Method("bfs")).expanded


TILES = {"kind": "tiles", "start": [[1, 2], [0, 3]], "goal": [[1, 2], [3, 0]]}
BLOCKS = {"kind": "blocks", "start": [["A"], ["B"]], "goal": [["A", "B"], []]}
GRAPH = {"kind": "graph", "edges": [["S", "G", 1]], "start": ["S"], "goal": ["G"]}
TOUR = {"kind": "tour", "cities": ["A", "B"], "distances": [[0, 1], [1, 0]], "start": "A"}


@pytest.mark.parametrize(
    ("data", "code", "named"),
    [
        (TILES | {"start": [[1, 1], [0, 3]]}, "repeated-tile", 1),
        (TILES | {"start": [[1, 2, 3], [4, 5, 0]]}, "unequal-sizes", "2×3"),
        (TILES | {"start": [[1, 2], [0, 9]]}, "bad-tile", 9),
        (TILES | {"start": [[1, 2], [0]]}, "ragged-board", 2),
        (BLOCKS | {"goal": [["A", "C"], []]}, "block-not-in-goal", "B"),
        (BLOCKS | {"goal": [["A", "B"]]}, "unequal-platforms", 2),
        (BLOCKS | {"table": True, "anywhere": ["B"]}, "not-a-bottom-block", "B"),
        (GRAPH | {"edges": [["S", "G", -1]]}, "negative", "S → G"),
        (GRAPH | {"edges": [["S", "G", math.nan]]}, "not-finite", "S → G"),
        (GRAPH | {"edges": [["S", "G", 1e300]]}, "cost-too-large", "S → G"),
        (GRAPH | {"edges": [["S", "G", 1e12], ["G", "S", 1e-9]]}, "path-overflows", 2305843009),
        (GRAPH | {"goal": ["X"]}, "unknown-node", "X"),
        (GRAPH | {"h": {"X": 1}}, "unknown-node", "X"),
        (TOUR | {"distances": [[0, 1], [1]]}, "ragged-table", "B"),
        (TOUR | {"start": "X"}, "unknown-city", "X"),
    ],
)
def test_a_bad_problem_names_its_cause(data, code, named):
    with pytest.raises(InputError) as raised:
        problem_from_json(data)
    assert raised.value.code == code and named in raised.value.facts.values()


def test_a_problem_without_a_goal_state_is_not_searched_backward():
    leafless = GRAPH | {"directed": False, "goal": "leaves"}
    for data in (TOUR, BLOCKS | {"table": True, "anywhere": ["A"]}, leafless):
        with pytest.raises(InputError, match="no-goal-state"):
            solve(problem_from_json(data), Method("bfs", direction="both"))


def test_memory_is_reserved_in_step_with_the_search(monkeypatch):
    asked, allocate = [], store.allocate
    monkeypatch.setattr(store, "FIRST_ROWS", 2**11)

    def refusing_much(model, rows, *others):
        asked.append(rows)
        if rows > 300_000:
            raise MemoryError
        return allocate(model, rows, *others)

    monkeypatch.setattr(store, "allocate", refusing_much)
    trace = solve(HARDEST, "bfs")
    assert trace.solution.cost == 31
    assert 300_000 < max(asked) <= store.GROWTH * trace.size
