import dataclasses
import itertools
import random

import networkx as nx
import pytest

from search import Blocks, Cancelled, Custom, Graph, InputError, Method, TableBlocks, Tiles, Tour, solve
from search.kinds.tiles.problem import ordered_board
from search.lab.audit import audit, first_look
from search.lab.compare import compare
from search.lab.measures import effective_branching
from search.lab.optimum import optimum_beside
from search.lab.problem_sets import Case, at_depths, scrambled
from search.lab.strength import strength
from search.lab.survey import survey
from tests.search.formula_values import estimate

EIGHT = Tiles([[7, 2, 4], [5, 0, 6], [8, 3, 1]], [[0, 1, 2], [3, 4, 5], [6, 7, 8]])
SIX = Tiles([[4, 5, 0], [1, 2, 3]], ordered_board(2, 3))
COURSE = Blocks([["2", "3"], ["1"], []], [["3", "2", "1"], [], []])
LOOSE = TableBlocks([["A", "C"], ["B", "D", "E"]], [["C", "B"], ["A", "E", "D"]], ["C"])


def random_tour(cities, seed=2):
    rng = random.Random(seed)
    names = [f"c{i}" for i in range(cities)]
    return Tour(names, [[0 if a == b else rng.randint(1, 90) / 10 for a in names] for b in names], "c1")


def random_graph(seed):
    rng = random.Random(seed)
    names = list("ABCDEFGHIJ")
    edges = [("A", "J", 9), *((*rng.sample(names, 2), rng.randint(0, 30) / 10) for _ in range(18))]
    return Graph(names, edges, ["A", "B"], ["J", "I"], {n: rng.randint(0, 25) / 10 for n in names[:8]}, seed % 2 == 0)


def true_costs(problem):
    """The moves among the reachable states, and h* by networkx."""
    graph, waiting = nx.MultiDiGraph(), list(problem.starts)
    graph.add_nodes_from(waiting)
    for state in waiting:
        for child, cost in problem.successors(state):
            waiting += [child] * (child not in graph)
            graph.add_edge(state, child, weight=cost)
    goals = [state for state in graph if problem.is_goal(state)]
    return graph, {s: round(c, 9) for s, c in nx.multi_source_dijkstra_path_length(graph.reverse(), goals).items()}


@pytest.mark.parametrize(
    ("problem", "heuristic"),
    [
        (COURSE, "obstruction"),
        (SIX, "1.5*manhattan"),
        (LOOSE, "sum(misplaced * (1 + above))"),
        (random_tour(5), "1.3*mst"),
        *((random_graph(seed), "table") for seed in range(6)),
    ],
)
def test_an_audit_agrees_with_networkx(problem, heuristic):
    graph, true_cost = true_costs(problem)
    h = {state: estimate(problem, state, heuristic) for state in graph}
    excess = sorted((round(h[s] - cost, 9) for s, cost in true_cost.items() if h[s] > cost), reverse=True)
    drops = [(a, b) for a, b, cost in graph.edges(data="weight") if round(h[a] - h[b] - cost, 9) > 0]
    found = audit(problem, heuristic)
    assert (found.states, found.moves) == (len(graph), graph.number_of_edges())
    assert (found.overestimated, found.inconsistent) == (len(excess), len(drops))
    assert (found.admissible, found.consistent, found.exhaustive) == (not excess, not (excess or drops), True)
    assert [round(row.h - row.true_cost, 9) for row in found.overestimates] == excess[:50]
    assert all(true_cost[row.state] == row.true_cost for row in found.overestimates)
    assert all((row.state, row.child) in drops for row in found.drops)
    assert found.points.states.sum() == len(true_cost)


@pytest.mark.parametrize("problem", [COURSE, random_tour(2), random_tour(5), random_graph(0), random_graph(1)])
def test_what_is_left_from_any_state_has_its_true_cost(problem):
    graph, true_cost = true_costs(problem)
    for state in itertools.filterfalse(problem.is_goal, true_cost):
        rest = problem.remainder(state)
        solution = solve(rest.problem, "ucs").solution
        path = rest.original(solution.states)
        assert path[0] == state and problem.is_goal(path[-1])
        assert solution.cost == round(nx.path_weight(graph, path, "weight"), 9) == true_cost[state]


def test_the_course_heuristic_overestimates_32_of_60_states():
    found = audit(COURSE, "obstruction")
    assert (found.states, found.overestimated) == (60, 32)


@pytest.mark.parametrize("heuristic", ["manhattan", "linear-conflict"])
def test_the_whole_eight_puzzle_passes(heuristic):
    found = audit(EIGHT, heuristic)
    assert (found.states, found.admissible, found.consistent) == (181_440, True, True)


def test_a_counterexample_is_a_true_one():
    state, h, true_cost = audit(EIGHT, "2*manhattan").overestimates[0]
    assert h == 2 * EIGHT.estimate(state, "manhattan") > true_cost
    assert solve(Tiles(state, EIGHT.goal), Method("bfs")).solution.cost == true_cost


@pytest.mark.parametrize("problem", [SIX, LOOSE, random_tour(6)])
def test_a_sample_holds_distinct_states_with_their_true_costs(problem, monkeypatch):
    monkeypatch.setattr("search.kinds.tour.problem.CITIES_LEFT", 2)
    monkeypatch.setattr("search.kinds.tour.problem.LATE_ROUTES", 3)
    graph, true_cost = true_costs(problem)
    sample = survey(problem, lambda _: None, limit=40)
    states = [sample.state(i) for i in range(len(sample.states))]
    assert not sample.exhaustive
    assert 10 < len(states) == len(set(states)) < len(graph)
    assert (sample.true_cost / sample.unit).tolist() == [true_cost[state] for state in states]
    assert all(graph.has_edge(states[a], states[b]) for a, b in zip(sample.source, sample.target, strict=True))


def test_a_sample_refutes_but_never_proves():
    clean = audit(EIGHT, "manhattan", limit=500)
    assert (clean.admissible, clean.consistent, clean.exhaustive) == (None, None, False)
    assert audit(EIGHT, "manhattan * (1 + (manhattan > 13))", limit=500).admissible is False


def test_a_goal_above_zero_is_not_consistent():
    found = audit(SIX, "manhattan + 1")
    assert (found.inconsistent, found.goals_above_zero, found.consistent) == (0, 1, False)


@pytest.mark.parametrize(
    "problem", [Tiles([[2, 1], [3, 0]], ordered_board(2, 2)), Graph(edges=[("G", "S", 1)], start=["S"], goal=["G"])]
)
def test_an_audit_says_when_no_goal_can_be_reached(problem):
    with pytest.raises(InputError, match="no-goal-reachable"):
        audit(problem, "zero")


def test_a_problem_in_plain_python_can_be_audited():
    problem = Custom(0, lambda n: [(n + 1, 1)] * (n < 5), lambda n: n == 5, h=lambda n: 3 * (n < 5))
    found = audit(problem, problem.default_heuristic)
    assert (found.states, [row.state for row in found.overestimates]) == (6, [4, 3])


def test_an_aima_problem_can_be_audited_and_compared():
    class Count:
        initial = 0

        def actions(self, state):
            return [1, 2] if state < 4 else []

        def result(self, state, action):
            return state + action

        def goal_test(self, state):
            return state == 4

        def path_cost(self, cost, state, action, child):
            return cost + 1

    assert audit(Count(), "zero").states == 6
    assert strength(Count(), "zero", "zero").relation == "equal"
    assert compare([Case("count", Count())], [Method("dfs")]).runs[0][0].optimum == 2


@pytest.mark.parametrize(
    ("first", "second", "relation", "stronger"),
    [
        ("misplaced", "manhattan", "at-least", 1),
        ("manhattan", "0.5*misplaced", "strict", 0),
        ("manhattan", "sum(distance)", "equal", None),
        ("manhattan", "2*misplaced", "neither", None),
    ],
)
def test_strength(first, second, relation, stronger):
    found = strength(SIX, first, second)
    assert (found.relation, found.stronger, found.states) == (relation, stronger, 359)
    traces = [solve(SIX, Method("astar", name)) for name in (first, second)]
    expanded = [{trace.state(row) for row in trace.taken} - {SIX.goal} for trace in traces]
    for contender, own, other in zip(found.contenders, expanded, expanded[::-1], strict=True):
        assert sorted(map(contender.trace.state, contender.only)) == sorted(own - other)


def test_random_problems_have_their_depth_and_repeat_with_the_seed():
    cases = at_depths(EIGHT, [2, 9], 12, seed=4)
    assert [solve(case.problem, Method("bfs")).solution.cost for case in cases] == [2] * 12 + [9] * 12
    assert cases == at_depths(EIGHT, [2, 9], 12, seed=4) != at_depths(EIGHT, [2, 9], 12, seed=5)
    assert all(solve(case.problem, Method("bfs")).solution.cost <= 3 for case in scrambled(COURSE, 3, 5))
    with pytest.raises(InputError, match=r"no-such-depth.*limit=31"):
        at_depths(EIGHT, [32], 1)


def test_a_comparison_reports_what_each_search_does():
    cases = [case._replace(optimum=None) for case in at_depths(EIGHT, [6, 12], 2)]
    methods = [Method("greedy", "misplaced"), Method("astar", "3*manhattan"), Method("dfs", depth_limit=14)]
    found = compare(cases, methods)
    for (i, case), (j, method) in itertools.product(enumerate(cases), enumerate(methods)):
        run, trace = found.runs[i][j], solve(case.problem, method)
        assert (run.expanded, run.generated, run.reopened) == (trace.expanded, trace.generated, trace.reopened)
        assert run.excess == trace.solution.cost - (6 if i < 2 else 12)
        assert run.penetrance == trace.solution.cost / trace.generated
        if trace.steps < 500:
            assert run.peak_open == max(len(trace.open_rows(step)) for step in range(trace.steps + 1))
    assert found.by_depth[12][1]["generated"] == (found.runs[2][1].generated + found.runs[3][1].generated) / 2


def deepening_peaks(problem, heuristic):
    """The longest OPEN, and the most nodes on OPEN and the path together. With no heuristic, the bound is on depth."""
    longest = held = 1
    for bound in itertools.count(problem.estimate(problem.start, heuristic) if heuristic else 0, 2 if heuristic else 1):
        waiting = [[problem.start]]
        while waiting:
            path = waiting.pop()
            if heuristic and len(path) - 1 + problem.estimate(path[-1], heuristic) > bound:
                continue
            if problem.is_goal(path[-1]):
                return longest, held
            if heuristic or len(path) - 1 < bound:
                waiting += [[*path, child] for child, _ in problem.successors(path[-1])[::-1] if child not in path]
                longest, held = max(longest, len(waiting)), max(held, len(waiting) + len(path))


def test_deepening_methods_have_a_peak_open_and_need_little_memory(monkeypatch):
    case = at_depths(EIGHT, [9], 1)[0]
    methods = [Method("bfs"), Method("ids"), Method("idastar", "manhattan")]
    bfs, *runs = compare([case], methods).runs[0]
    for run, heuristic in zip(runs, (None, "manhattan"), strict=True):
        longest, held = deepening_peaks(case.problem, heuristic)
        assert run.peak_open == longest
        assert run.memory / held == pytest.approx(bfs.memory / (bfs.generated + 1), rel=0.2)
    monkeypatch.setattr("search.lab.compare.MOST_RECORDED", runs[0].generated - 1)
    assert compare([case], methods).runs[0][1].peak_open is None


def test_a_run_past_its_budget_is_left_out_of_the_means():
    found = compare([Case("far", EIGHT), *at_depths(EIGHT, [3], 1)], [Method("bfs")], budget=100)
    assert [runs[0].outcome for runs in found.runs] == ["budget", "solved"]
    assert (found.overall[0]["solved"], found.overall[0]["cost"], list(found.by_depth)) == (1, 3, [3])


def test_a_comparison_stops_on_cancel_and_names_the_problem_that_fails():
    def cancel(_):
        raise Cancelled

    endless = Case("endless", dataclasses.replace(EIGHT, start=[[2, 7, 4], [5, 0, 6], [8, 3, 1]]))
    with pytest.raises(Cancelled):
        compare([endless], [Method("ids", exhaust=True)], 10**15, cancel)
    with pytest.raises(InputError) as caught:
        compare([Case("tiles", EIGHT), Case("blocks", COURSE)], [Method("astar", "manhattan")])
    assert caught.value.facts["case"] == "blocks"


@pytest.mark.parametrize(("length", "generated"), [(5, 52), (1, 3), (7, 7), (100_000, 180_000)])
def test_effective_branching_solves_its_equation(length, generated):
    b = effective_branching(length, generated)
    assert sum(b**i for i in range(1, length + 1)) == pytest.approx(generated, rel=1e-3)


def test_the_optimum_is_offered_only_when_it_is_better():
    method, cost = optimum_beside(solve(EIGHT, Method("greedy")))
    assert cost == 26 == solve(EIGHT, method).solution.cost
    assert optimum_beside(solve(EIGHT, Method("astar", "sum(distance)"))) == (method, cost)


def test_a_first_look_can_refute_but_never_proves():
    assert first_look(EIGHT, "manhattan").admissible is None
    worst = first_look(EIGHT, "manhattan + 1").overestimates[0]
    assert (worst.state, worst.h, worst.true_cost) == (EIGHT.goal, 1, 0)
