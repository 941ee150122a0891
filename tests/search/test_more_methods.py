"""Hill climbing, beam search, nearest first, branch and bound and RBFS, and the counts that every method gives."""

import json
import math
import random
from pathlib import Path

import numpy as np
import pytest

import search
from search import Method, Search, Status, Tour, solve
from search.history.explain import explain
from search.kinds import problem_from_json
from tests.benchmarks.instances import random_tiles, random_tour
from tests.search import more_book
from tests.search.test_methods import optimum, random_graph

CASES = {path.stem: json.loads(path.read_text("utf-8")) for path in (Path(__file__).parents[1] / "cases").glob("*/*")}


def random_method(rng, algorithm):
    limit = rng.choice([None, None, 1, 2, 3]) if algorithm == "branch-and-bound" else None
    return Method(algorithm, depth_limit=limit, width=rng.randint(1, 3) if algorithm == "beam" else 2, max_nodes=3000)


def trials(algorithm, count):
    rng = random.Random(algorithm)
    traces = [solve(random_graph(rng), random_method(rng, algorithm)) for _ in range(count)]
    finished = [trace for trace in traces if trace.outcome != "budget"]
    assert len(finished) > 0.95 * count
    return finished


def counts(trace):
    return trace.expanded, trace.generated, trace.successors, trace.dead_ends, trace.peak_stored


@pytest.mark.parametrize(("name", "run"), [(name, run) for name, case in CASES.items() for run in case["runs"]])
def test_the_cases(name, run):
    problem = problem_from_json(CASES[name]["problem"])
    trace = solve(problem, Method(**{option: value for option, value in run.items() if option != "expect"}))
    assert run["expect"] == {
        "outcome": trace.outcome,
        "cost": trace.solution and trace.solution.cost,
        "path": trace.solution and list(map(problem.text, trace.solution.states)),
        "order": [problem.text(trace.state(row)) for row in trace.taken],
    }


@pytest.mark.parametrize("algorithm", more_book.METHODS)
def test_each_matches_the_book_step_for_step(algorithm):
    for trace in trials(algorithm, 400):
        expected = more_book.METHODS[algorithm](trace.problem, trace.method)
        lists = [[*map(trace.state, trace.open_rows(step))] for step in range(1, trace.steps + 1)]
        found = more_book.Result(
            [*map(trace.state, trace.taken)],
            expected.open_lists and lists,
            trace.outcome,
            trace.solution and tuple(trace.solution.states),
            *counts(trace)[:4],
        )
        assert found == expected, (trace.problem, trace.method)
        assert not trace.optimal or trace.solution.cost == pytest.approx(float(optimum(trace.problem)))


@pytest.mark.parametrize("algorithm", more_book.METHODS)
def test_the_lists_statuses_and_explanations_agree(algorithm):
    for trace in trials(algorithm, 80):
        on_open, closed = trace.list_sizes(np.arange(trace.steps + 1))
        for step in range(trace.steps + 1):
            waiting = trace.open_rows(step).tolist()
            assert (len(waiting), len(trace.closed_rows(step))) == (on_open[step], closed[step])
            assert waiting[:1] == trace.taken[step : step + 1].tolist() or step == trace.steps
            shown = set(np.flatnonzero(trace.status(slice(None), step) == Status.OPEN).tolist())
            assert shown == set(waiting) - set(trace.taken[:step][-1:].tolist())
        assert [*map(list, trace.open_lists())] == [[*trace.open_rows(s)] for s in range(1, trace.steps + 1)]
        explained = list(search.steps(trace))
        assert explained == [explain(trace, step) for step in range(1, trace.steps + 1)]
        assert sum(child.row is not None for step in explained for child in step.children) == trace.generated
        assert sum(len(step.children) for step in explained) == trace.successors


def test_rbfs_backs_up_the_values_of_the_textbook():
    trace = solve(problem_from_json(CASES["romania"]["problem"]), "rbfs")
    backed_up = [(trace.state(row), value, limit) for step in range(8) for row, value, limit in trace.back_ups(step)]
    assert backed_up == [("Rimnicu Vilcea", 417, 415), ("Fagaras", 450, 417)]
    assert [trace.descent(step)[1] for step in range(1, 6)] == [math.inf, 447, 415, 417, 447]
    assert {trace.state(row): value for row, value in trace.backed_up_values(4).items()} == {
        "Rimnicu Vilcea": 417,
        "Fagaras": 450,
    }
    forgotten = np.flatnonzero(trace.status(slice(None), 4) == Status.DISCARDED)
    assert sorted(map(trace.state, forgotten)) == ["Bucharest", "Craiova", "Pitesti"]


@pytest.mark.parametrize("algorithm", ["ids", "idastar", "branch-and-bound", "rbfs"])
def test_counts_do_not_depend_on_how_much_is_recorded(algorithm):
    rng = random.Random(1)
    problems = [random_tour(rng, 6), random_tiles(rng, 2, 3), *(random_graph(rng) for _ in range(200))]
    for problem in problems:
        method = Method(algorithm, max_nodes=rng.choice([7, 2000]))
        whole, *parts = (Search(problem, method, keep=keep, cores=1).run() for keep in (10**6, 0, 9))
        for part in parts:
            assert (part.outcome, part.optimal, counts(part)) == (whole.outcome, whole.optimal, counts(whole))
            assert part.nodes_taken == whole.steps
            assert (part.solution and part.solution[1:]) == (whole.solution and whole.solution[1:])
            assert part.size <= 9 + 2 * part.sides[0].model.branching + len(part.solution.rows if part.solution else ())
            assert not part.solution or part.status([*part.ends], part.steps) == [Status.GOAL]
        if whole.outcome != "budget":
            explained = list(search.steps(whole))
            barren = [all(child.row is None for child in step.children) for step in explained]
            assert whole.dead_ends == sum(
                b and not whole.is_goal(s.row) for b, s in zip(barren, explained, strict=True)
            )
            if algorithm != "rbfs" and whole.steps:
                assert whole.peak_stored >= max(whole.list_sizes(np.arange(whole.steps + 1))[0])


def test_the_counts_of_the_course_example():
    puzzle = problem_from_json(CASES["nilsson-eight"]["problem"])
    trace = solve(puzzle, Method("astar", "misplaced"))
    # The blank of the six expanded boards has 3, 4, 3, 3, 2 and 3 moves.
    assert counts(trace) == (6, 13, 18, 0, 14)


def test_a_depth_limit_voids_the_optimum_only_if_it_cut_a_promising_node():
    graph = search.Graph(edges=[("S", "G", 5), ("S", "A", 1), ("A", "B", 1), ("B", "G", 1)], start="S", goal="G")
    assert solve(graph, Method("branch-and-bound", depth_limit=2)).doubt == "depth-limit"
    assert solve(graph, Method("branch-and-bound", depth_limit=3)).optimal


@pytest.mark.parametrize("algorithm", ["dfs", "bfs", "greedy", "nearest"])
def test_building_every_route_proves_the_optimum(algorithm):
    running = Search(Tour([*"ABCD"], [[0, 1, 5, 9], [1, 0, 1, 2], [5, 1, 0, 1], [9, 2, 1, 0]], "A"), algorithm)
    assert not running.run().optimal
    running.pass_goal()
    assert running.run().optimal and running.trace().solution.cost == 9


def test_going_past_the_goal_proves_nothing_if_a_cheaper_path_was_dropped():
    graph = search.Graph(edges=[("S", "G", 5), ("S", "A", 1), ("A", "G", 1)], start="S", goal="G")
    running = Search(graph, "bfs")
    running.run()
    running.pass_goal()
    assert not running.run().optimal
