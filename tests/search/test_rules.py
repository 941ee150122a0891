"""Problems stated as rules."""

import json
import random
from pathlib import Path

import networkx as nx
import pytest

from search import Conventions, InputError, Method, Rules, audit, check_answer, read, solution_moves, solve
from search.history.moves import move_to
from search.kinds import problem_from_json
from search.kinds.rules import limits
from search.run import Search
from tests.search import book
from tests.search.rules_book import as_graph, moves_from, random_rules
from tests.search.test_methods import counts_of, trail_of

EXAMPLES = Path(__file__).parents[2] / "resources" / "examples"
JUGS = read(EXAMPLES / "water-jugs.json").problem
COUNTER = {"kind": "rules", "variables": {"n": [0, 9]}, "start": {"n": 1}, "goal": "n == 4"}
ADD, DOUBLE = {"name": "add", "then": {"n": "n + 1"}}, {"name": "double", "then": {"n": "2 * n"}}


def counter(**fields):
    return problem_from_json(COUNTER | {"moves": [ADD, DOUBLE]} | fields)


def names(trace):
    return [move.piece for move in solution_moves(trace)]


@pytest.mark.parametrize("seed", range(3))
def test_random_problems_match_the_book_step_for_step(seed):
    rng, solved = random.Random(seed), 0
    for _ in range(50):
        data = random_rules(rng)
        rules, graph = problem_from_json(data), as_graph(data)
        assert problem_from_json(json.loads(json.dumps(rules.to_json()))) == rules
        for state in graph.h:
            made = [
                (each.name, each.child, book.exact(each.cost)) for each in rules.attempts(state) if not each.obstacle
            ]
            assert made == list(moves_from(data, state)), data
        for algorithm in ("bfs", "dfs", "ucs", "greedy", "astar"):
            trace = solve(rules, method := Method(algorithm))
            found = trail_of(trace), counts_of(trace), trace.outcome, trace.solution and list(trace.solution.states)
            assert found == book.one_way(graph, method), (data, algorithm)
        assert rules.solvability().solvable == bool(graph.goal)
        solved += bool(trace.solution and len(trace.solution.rows) > 2)
    assert solved > 5


def test_h_gives_an_optimum_exactly_when_it_never_overestimates():
    rng, seen = random.Random(0), set()
    for _ in range(100):
        data = random_rules(rng)
        if not (graph := as_graph(data)).goal:
            continue
        backward = nx.MultiDiGraph()
        backward.add_nodes_from(graph.h)
        backward.add_weighted_edges_from((b, a, cost) for a, b, cost in graph.edges)
        true_cost = nx.multi_source_dijkstra_path_length(backward, set(graph.goal))
        admissible = all(graph.h[state] <= cost for state, cost in true_cost.items())
        rules = problem_from_json(data)
        assert solve(rules, "astar").optimal == audit(rules, "table").admissible == admissible, data
        best = solve(rules)
        assert (best.optimal, book.exact(best.solution.cost)) == (True, true_cost[graph.start[0]])
        seen.add(admissible)
    assert seen == {True, False}


def test_h_that_cannot_be_checked_everywhere_gives_no_optimum(monkeypatch):
    assert solve(counter(h="1 / (9 - n) * 0"), "astar").doubt == "unchecked"
    monkeypatch.setattr("search.kinds.rules.problem.MAX_STATES", 5)
    assert solve(counter(h="n != 4", variables={"n": [0, 99]}), "astar").doubt == "unchecked"


def test_a_node_is_named_by_a_move_of_its_own_cost():
    rng = random.Random(1)
    for _ in range(60):
        data = random_rules(rng)
        conventions = Conventions(repeats="none", successor_order=rng.choice(["given", "reversed"]))
        trace = solve(problem_from_json(data | {"goal": "0"}), Method("bfs", conventions=conventions, max_nodes=30))
        expected = [name for name, _, _ in moves_from(data, trace.state(0))]
        named = [move_to(trace, row).piece for row in trace.children(0)]
        assert not named or named == expected[:: 1 if conventions.successor_order == "given" else -1]


def test_two_moves_to_one_child_keep_their_names():
    rules = counter(goal="n == 2", moves=[DOUBLE | {"cost": 5}, ADD])
    assert (names(trace := solve(rules, "bfs")), trace.solution.cost, trace.optimal) == (["double"], 5, False)
    assert (names(trace := solve(rules, "ucs")), trace.solution.cost) == (["add"], 1)
    assert names(solve(rules, Method("bfs", conventions=Conventions(successor_order="alphabetical")))) == ["add"]
    assert check_answer(rules, Method("ucs"), "double", part="solution").solution.outcome == "dearer"
    assert check_answer(rules, Method("ucs"), "add", part="solution").solution.outcome == "optimal"


@pytest.mark.parametrize(
    ("name", "moves", "states"),
    [
        ("water-jugs", 6, 14),
        ("missionaries", 11, 16),
        ("wolf-goat-cabbage", 7, 10),
        ("hanoi", 7, 27),
        ("four-queens", 4, 17),
    ],
)
def test_the_examples_have_their_known_answers(name, moves, states):
    rules = read(EXAMPLES / f"{name}.json").problem
    trace = solve(rules, "astar")
    assert (trace.solution.cost, trace.optimal, rules.solvability().facts["states"]) == (moves, True, states)
    for between in ("\n", ", ", " → "):
        assert check_answer(rules, Method("astar"), between.join(names(trace)), part="solution").right
    assert check_answer(rules, Method("astar"), "\n".join(f"{n}. {m}" for n, m in enumerate(names(trace), 1))).right


def test_depth_first_gets_lost_where_breadth_first_succeeds():
    rules = read(EXAMPLES / "lost-in-depth.json").problem
    assert solve(rules, Method("dfs", max_nodes=2000)).outcome == "budget"
    assert names(solve(rules, "bfs")) == ["add 3", "double", "add 3"]


@pytest.mark.parametrize(
    "answer",
    [
        "(0,0) (0,3) (3,0) (3,3) (4,2) (0,2) (2,0)",
        "[(0, 0), (0, 3), (3, 0), (3, 3), (4, 2), (0, 2), (2, 0)]",
        "0 3, 3 0, 3 3, 4 2, 0 2, 2 0",
        "0,0 -> 0,3 -> 3,0 -> 3,3 -> 4,2 -> 0,2 -> 2,0",
        "a=0 b=3\nb=0, a=3\na=3 b=3\na=4 b=2\na=0 b=2\na=2 b=0",
        "1. fill B (0, 3)\n2. pour B into A → (3, 0)\n3. fill B: 3 3\n4. (4, 2)\n5. (0, 2)\n6. (2, 0)",
        "Fill B; pour b into a; fill B; pour B into A; empty A; pour B into A.",
    ],
)
def test_a_solution_is_read_as_students_write_it(answer):
    assert check_answer(JUGS, Method("ucs"), answer, part="solution").solution.outcome == "optimal"


def test_a_move_that_cannot_be_made_says_why():
    verdict = check_answer(JUGS, Method("ucs"), "fill A\nfill A", part="solution").solution
    assert (verdict.outcome, verdict.accepted, verdict.obstacle.reason) == ("illegal", 2, "rules-no-change")


def test_variables_can_have_the_names_that_people_give_them():
    moves = [{"name": "{from}", "for": {"from": [1, 2]}, "when": "волк < from", "then": {"волк": "from", "f": "f + 1"}}]
    rules = Rules({"волк": (0, 2), "f": (0, 5)}, (0, 0), "f == 2", moves)
    assert names(solve(rules, Method("astar", "2 - волк"))) == ["1", "2"]


def test_the_widest_states_survive_packing():
    variables = {f"v{i}": (-(10**9), 10**9) for i in range(6)}
    moves = [{"name": "flip", "then": {name: f"-{name}" for name in variables}}]
    start = (10**9, -(10**9), 10**9 - 1, 1, -7, 10**9)
    assert Rules(variables, start, "0", moves).successors(start) == [(tuple(-value for value in start), 1)]


@pytest.mark.parametrize(
    ("fields", "code", "place"),
    [
        ({"start": {"n": 10}}, "rules-out-of-range", "start"),
        ({"start": {}}, "rules-no-value", "start"),
        ({"start": {"n": 1, "m": 1}}, "rules-unknown-variable", "start"),
        ({"start": {"n": 1.5}}, "rules-not-whole", "start"),
        ({"variables": {"n": [3, 1]}}, "rules-bad-range", "variables, n"),
        ({"variables": {"n": [0, 1e300]}}, "rules-value-limit", "variables, n"),
        ({"variables": {"n m": [0, 1]}}, "rules-bad-variable", "variables"),
        ({"variables": {}}, "rules-variable-count", "variables"),
        ({"variables": {f"v{i}": [0, 1] for i in range(33)}}, "rules-variable-count", "variables"),
        ({"variables": {f"v{i}": [0, 10**9] for i in range(7)}, "start": [0] * 7}, "rules-state-limit", "variables"),
        ({"goal": "m == 4"}, "formula-unknown-name", "goal"),
        ({"goal": "n = 4"}, "formula-one-equals", "goal"),
        ({"goal": "f = 4"}, "formula-one-equals", "goal"),
        ({"goal": ""}, "rules-no-goal", "goal"),
        ({"goal": "1 / (n - 1)"}, "formula-division-by-zero-at", "goal"),
        ({"goal": "1 / (n - 2) == 7"}, "formula-division-by-zero-at", "goal"),
        ({"valid": "1 / (n - 3)"}, "formula-division-by-zero-at", "valid"),
        ({"h": "1 - n"}, "formula-negative-at", "h"),
        ({"moves": [ADD | {"then": {"m": "1"}}]}, "rules-unknown-variable", "add, then"),
        ({"moves": [ADD | {"then": {"n": "n / 2"}}]}, "formula-not-whole-at", "add, then"),
        ({"moves": [ADD | {"if": "n < 3"}]}, "rules-unknown-field", "moves, 1"),
        ({"moves": [{"name": "add"}]}, "rules-missing-field", "moves, 1"),
        ({"moves": [ADD | {"cost": -1}]}, "formula-negative-cost", "add, cost"),
        ({"moves": [ADD | {"cost": "2 - n"}]}, "formula-negative-cost-at", "add, cost"),
        ({"moves": [ADD | {"cost": "1e17"}]}, "formula-too-large-at", "add, cost"),
        (
            {"moves": [ADD | {"name": "a{k}", "for": {"k": [0, 1]}, "when": "1 / k"}]},
            "formula-division-by-zero-at",
            "a0, when",
        ),
        ({"moves": [ADD | {"for": {"n": [0, 1]}}]}, "name-taken", "add, for"),
        ({"moves": [ADD | {"for": dict.fromkeys("abc", (0, 10**9))}]}, "rules-operator-count", "moves"),
        ({"moves": [ADD | {"for": {"k": [1, 2000]}, "when": "k + " * 99 + "k"}]}, "rules-text-limit", "moves"),
        ({"moves": [ADD] * (limits.MAX_RULES + 1)}, "rules-move-count", "moves"),
        ({"pictures": {"n": "jug"}}, "rules-unknown-picture", "pictures, n"),
        ({"pictures": {"n": {"as": "count", "places": ["here"]}}}, "rules-place-count", "pictures, n"),
    ],
)
def test_a_mistake_names_its_place(fields, code, place):
    with pytest.raises(InputError) as caught:
        solve(counter(**fields), "astar")
    assert (caught.value.code, caught.value.facts["place"]) == (code, place)


def test_a_fault_names_the_state_in_which_the_formula_fails():
    with pytest.raises(InputError) as caught:
        solve(counter(valid="1 / (n - 3)"), "bfs")
    assert (caught.value.facts["state"], caught.value.facts["part"]) == ("3", "1 / (n - 3)")


def test_the_start_and_goal_can_be_given_as_text():
    assert solve(JUGS.with_ends("4 3", "1 3")).solution.states == [(4, 3), (4, 0), (1, 3)]
    assert solve(JUGS.with_ends(None, "b == 2")).solution.cost == 4


@pytest.mark.parametrize("method", [Method(), Method("astar")])
def test_the_check_of_h_can_be_cancelled_and_made_again(method):
    def cancel(done):
        raise KeyboardInterrupt

    problem = counter(h="1 if n < 4 else 0")
    with pytest.raises(KeyboardInterrupt):
        Search(problem, method, cancel)
    assert solve(problem, method).optimal
