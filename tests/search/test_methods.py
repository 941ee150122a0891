"""The engine against independent answers: networkx, and the methods written out with plain lists."""

import itertools
import math
import random
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from search import Conventions, Graph, InputError, Method, Search, Status, solve, steps
from search.engine import store
from search.history.explain import explain
from search.optimal_paths import optimal_paths
from tests.search import book
from tests.search.book import exact

COSTS = [0, 0.1, 0.2, 0.3, 1, 1, 2, 2.5, 7]
LIMIT = 300


def network(graph):
    result = nx.MultiDiGraph() if graph.directed else nx.MultiGraph()
    result.add_nodes_from(graph.nodes)
    result.add_weighted_edges_from((a, b, exact(cost)) for a, b, cost in graph.edges)
    return result


def true_costs(graph):
    return nx.multi_source_dijkstra_path_length(network(graph).to_directed().reverse(), set(graph.goal))


def optimum(graph):
    return min((cost for node, cost in true_costs(graph).items() if node in graph.start), default=None)


def random_graph(rng):
    names = rng.sample("ABCDEFGH", rng.randint(2, 8))
    costs = rng.choice([COSTS, COSTS[1:], [1], [1, 2]])
    edges = [(rng.choice(names), rng.choice(names), rng.choice(costs)) for _ in range(rng.randint(1, 16))]
    ends = [rng.sample(names, rng.choice([1, 1, 1, 2])) for _ in range(2)]
    graph = Graph(names, edges, *ends, directed=rng.random() < 0.6)
    scales = rng.choice([[1], [0, 0.5, 1], [0, 1], [0, 1, 2]])
    h = {node: float(cost) * rng.choice(scales) for node, cost in true_costs(graph).items()}
    return Graph(names, edges, *ends, h, graph.directed)


def random_conventions(rng):
    if rng.random() < 0.3:
        return Conventions()
    return Conventions(
        goal_test=rng.choice(["default", "generation", "selection"]),
        repeats=rng.choice(["all", "all", "closed", "path", "none"]),
        reopen=rng.random() < 0.6,
        move_to_front=rng.random() < 0.4,
        ties=rng.choice(["default", "oldest", "newest", "alphabetical"]),
        successor_order=rng.choice(["given", "reversed", "alphabetical"]),
    )


def random_trials(rng, methods, count):
    """Random graphs, each with one of these methods under random conventions."""
    return [
        (random_graph(rng), replace(rng.choice(methods), conventions=random_conventions(rng))) for _ in range(count)
    ]


def random_method(rng):
    algorithm = rng.choice(["bfs", "dfs", "dfs-ordered", "ucs", "greedy", "astar", "astar"])
    return Method(
        algorithm,
        depth_limit=rng.choice([None, 1, 2, 3, 4]) if algorithm.startswith("dfs") else None,
        weight=rng.choice([1, 1, 1.5]) if algorithm == "astar" else 1,
        max_nodes=LIMIT,
        conventions=random_conventions(rng),
    )


def trail_of(trace):
    def states(rows):
        return [trace.state(row) for row in rows]

    return [
        (trace.state(row), states(trace.open_rows(step)), states(trace.closed_rows(step)))
        for step, row in enumerate(trace.taken, 1)
    ]


def counts_of(trace):
    return [trace.expanded, trace.generated, trace.reopened]


def finished(trials, most_skipped):
    """Each (graph, method) with its trace, but for those out of budget, which may be only this share of them."""
    skipped = 0
    for graph, method in trials:
        trace = solve(graph, method)
        if trace.outcome == "budget":
            # It stops only when the next expansion, of at most two children for each edge, might not fit.
            assert 0 <= method.max_nodes - trace.generated < 2 * len(graph.edges), (graph, method)
            skipped += 1
        else:
            yield graph, method, trace
    assert skipped <= most_skipped * len(trials), f"{skipped} of {len(trials)} searches ran out of budget"


def assert_match_the_book(trials, most_skipped):
    for graph, method, trace in finished(trials, most_skipped):
        found = trail_of(trace), counts_of(trace), trace.outcome, trace.solution and list(trace.solution.states)
        assert found == book.one_way(graph, method), (graph, method)


@pytest.mark.parametrize("seed", range(4))
def test_every_convention_matches_the_book_step_for_step(seed, monkeypatch):
    if seed % 2:  # The store and its index then grow in mid-search.
        monkeypatch.setattr(store, "FIRST_ROWS", 1)
    rng = random.Random(seed)
    assert_match_the_book([(random_graph(rng), random_method(rng)) for _ in range(400)], most_skipped=0.05)


def test_two_way_search_matches_the_book():
    rng = random.Random(0)
    methods = [Method(algorithm, direction="both", max_nodes=60) for algorithm in ("bfs", "ucs", "astar")]
    for graph, method, trace in finished(random_trials(rng, methods, 600), most_skipped=0.02):
        found = trace.solution
        mu = math.inf if not found else len(found.rows) - 1 if method.algorithm == "bfs" else exact(found.cost)
        assert ([*map(trace.state, trace.taken)], counts_of(trace), mu) == book.two_way(graph, method)


def test_deepening_matches_the_book():
    rng = random.Random(0)
    methods = [Method("ids"), Method("idastar"), Method("idastar", weight=1.5)]
    methods = [replace(method, exhaust=True, max_nodes=LIMIT) for method in methods]
    for graph, method, trace in finished(random_trials(rng, methods, 600), most_skipped=0.02):
        path = trace.solution and list(trace.solution.states)
        assert ([*map(trace.state, trace.taken)], counts_of(trace), path) == book.deepening(graph, method)


def test_a_state_stays_in_closed_while_any_copy_of_it_does():
    rng = random.Random(0)

    def dense_graph():  # Under a wild h it closes a state several times, and then reopens it.
        edges = [(*rng.sample("ABCDE", 2), rng.randrange(8)) for _ in range(10)]
        return Graph(list("ABCDEG"), edges, "A", "G", {node: rng.randrange(20) for node in "ABCDE"}, directed=False)

    method = Method("astar", max_nodes=LIMIT, conventions=Conventions(repeats="closed"))
    assert_match_the_book([(dense_graph(), method) for _ in range(400)], most_skipped=0.02)


@pytest.mark.parametrize("direction", ["forward", "backward", "both"])
def test_whatever_claims_the_optimum_agrees_with_networkx(direction):
    rng, claims = random.Random(direction), 0
    algorithms = ["bfs", "ucs", "astar"] + ["ids", "idastar", "greedy", "dfs"] * (direction != "both")
    methods = [Method(algorithm, direction=direction, max_nodes=LIMIT) for algorithm in algorithms]
    for graph, method, trace in finished(random_trials(rng, methods, 1500), most_skipped=0.05):
        best = optimum(graph)
        assert (trace.outcome == "solved") == (best is not None), (graph, method)
        if trace.solution:
            path = list(trace.solution.states)
            assert path[0] in graph.start and path[-1] in graph.goal
            assert nx.path_weight(network(graph), path, "weight") <= exact(trace.solution.cost)
        if trace.optimal:
            claims += 1
            assert exact(trace.solution.cost) == best, (graph, method)
    assert claims > 300


def test_iterative_deepening_finds_the_fewest_moves():
    rng = random.Random(1)
    for graph in (random_graph(rng) for _ in range(200)):
        trace = solve(graph, Method("ids", exhaust=True))
        moves = nx.multi_source_dijkstra_path_length(network(graph), set(graph.start), weight=lambda *_: 1)
        fewest = min((moves[goal] for goal in graph.goal if goal in moves), default=None)
        assert (trace.solution and len(trace.solution.rows) - 1) == fewest
        assert [iteration.bound for iteration in trace.iterations] == list(range(len(trace.iterations)))


def test_an_inconsistent_heuristic_needs_reopening_for_its_guarantee():
    graph = Graph((), [("A", "B", 3), ("B", "C", 3), ("C", "D", 3), ("A", "C", 8), ("A", "D", 10)], "A", "D", {"B": 6})
    trace = solve(graph, Method("astar", conventions=Conventions(reopen=False)))
    assert (trace.solution.cost, trace.optimal) == (10, False)


def test_an_overestimating_table_is_not_used_unasked():
    graph = Graph((), [("S", "A", 1), ("A", "G", 1), ("S", "G", 3)], "S", "G", {"A": 9})
    assert (solve(graph).solution.cost, solve(graph).optimal) == (2, True)
    assert (solve(graph, Method("astar")).solution.cost, solve(graph, Method("astar")).optimal) == (3, False)


def test_snapshots_keep_saying_what_they_said():
    rng = random.Random(2)
    for _ in range(150):
        search, said = Search(random_graph(rng), random_method(rng)), []
        while not search.advance(1) and len(said) < 12:
            trace = search.trace()
            said.append((trace, trail_of(trace), trace.status(slice(None), trace.steps)))
        final = search.run()
        for trace, trail, status in said:
            assert trail_of(trace) == trail
            assert np.array_equal(trace.status(slice(None), trace.steps), status)
            assert np.array_equal(final.status(slice(trace.size), trace.steps), status)


def test_the_queries_of_a_trace_agree_with_each_other():
    rng = random.Random(3)
    for _ in range(200):
        method = rng.choice([random_method(rng), Method("ids"), Method("idastar")])
        trace = solve(random_graph(rng), method)
        every = range(min(trace.steps, 30) + 1)
        sizes = [(len(trace.open_rows(step)), len(trace.closed_rows(step))) for step in every]
        assert list(zip(*trace.list_sizes(np.array(every)), strict=True)) == sizes
        for step, listed, explained in zip(every[1:], trace.open_lists(), steps(trace), strict=False):
            assert trace.open_rows(step - 1)[0] == explained.row
            assert [child.row for child in explained.children if child.row is not None] == list(
                trace.children(explained.row)
            )
            assert all(child.other is not None for child in explained.children if child.fate != "new")
            assert method.deepening or np.array_equal(listed, trace.open_rows(step))
            assert set(trace.status(listed, step)) <= {Status.OPEN, Status.GOAL}


def test_steps_in_turn_are_explained_as_each_is_alone():
    rng = random.Random(5)
    for _ in range(300):
        both = Method(rng.choice(["bfs", "ucs", "astar"]), direction="both", conventions=random_conventions(rng))
        method = rng.choice([random_method(rng), random_method(rng), both, Method("ids"), Method("idastar")])
        trace = Search(random_graph(rng), replace(method, max_nodes=60), keep=rng.choice([6, 60])).run()
        assert list(steps(trace)) == [explain(trace, step) for step in range(1, trace.steps + 1)]


def test_a_child_is_dropped_for_the_best_of_its_copies_in_closed():
    edges = [("S", "A", 1), ("A", "D", 1), ("T", "D", 1)]
    graph = Graph(["G"], edges, ["S", "D", "T"], "G")
    trace = solve(graph, Method("dfs-ordered", depth_limit=3, conventions=Conventions(repeats="closed")))
    assert [trace.state(row) for row in trace.taken] == list("SADDT")
    (child,) = explain(trace, 5).children
    assert (child.fate, trace.depth[child.other]) == ("dropped", 0)


def test_a_budget_is_exact_and_can_be_raised():
    rng = random.Random(4)
    for _ in range(300):
        graph = random_graph(rng)
        algorithm = rng.choice(["bfs", "dfs", "ucs", "astar", "ids", "idastar"])
        method = Method(algorithm, conventions=Conventions(repeats=rng.choice(["all", "closed", "path"])))
        whole = solve(graph, method)
        assert solve(graph, replace(method, max_nodes=whole.generated)).outcome == whole.outcome
        if whole.generated:
            search = Search(graph, replace(method, max_nodes=whole.generated - 1))
            assert search.run().outcome == "budget" and search.trace().generated < whole.generated
            search.raise_budget()
            assert trail_of(search.run()) == trail_of(whole)


def test_all_optimal_paths_are_those_of_networkx():
    rng, several = random.Random(5), 0
    for graph in (random_graph(rng) for _ in range(500)):
        found, best, whole = optimal_paths(graph), optimum(graph), network(graph)
        expected = {
            tuple(path)
            for start, goal in itertools.product(graph.start, graph.goal)
            for path in nx.all_simple_paths(whole, start, goal)
            if nx.path_weight(whole, path, "weight") == best and not set(path[:-1]) & set(graph.goal)
        }
        paths = [tuple(found.path(i)) for i in range(found.count)]
        assert len(set(paths)) == len(paths) and bool(paths) == bool(expected)
        assert set(paths) == expected if found.exact else set(paths) <= expected
        assert found.exact or any(cost == 0 for *_, cost in graph.edges)
        several += len(paths) > 1
    assert several > 20


def test_optimal_paths_are_counted_where_they_could_never_be_listed():
    edges = [(f"{a}{i}", f"{b}{i + 1}", 1) for i in range(100) for a in "ab" for b in "ab"]
    found = optimal_paths(Graph((), edges, "a0", "a100"))
    assert found.count == 2**99
    assert found.path(2**99 - 1) == ["a0", *(f"b{i}" for i in range(1, 100)), "a100"]


def test_manual_mode_takes_the_chosen_node():
    search = Search(
        Graph((), [("S", "A", 1), ("S", "B", 5), ("A", "G", 1), ("B", "G", 1)], "S", "G"), Method("ucs", manual=True)
    )
    search.take(0)
    search.take(2)
    with pytest.raises(InputError, match="not-on-open"):
        search.take(2)
    assert search.take(3) == "solved"
    assert (search.trace().solution.cost, search.trace().optimal) == (6, False)


def test_costs_that_would_overflow_on_a_cycle_are_refused():
    graph = Graph(["G"], [("A", "A", 2**58)], "A", "G")
    with pytest.raises(InputError, match="path-overflows"):
        solve(graph, Method("ucs", conventions=Conventions(repeats="none")))
