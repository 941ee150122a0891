"""Practice, answer checking and distances, against the expected traces in tests/cases and against networkx."""

import json
import random
from collections import namedtuple
from dataclasses import replace
from itertools import pairwise, permutations, product

import networkx as nx
import pytest

from search.errors import InputError
from search.files.native import from_json
from search.kinds import Blocks, Graph, TableBlocks, Tiles, Tour
from search.methods.method import Conventions, Method
from search.practice.answers import read_answer
from search.practice.check import check_answer
from search.practice.distance import way_to_goal
from search.practice.prediction import Practice, Score, Slip
from search.run import solve

Checked = namedtuple("Checked", "outcome accepted")
EIGHT = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
BLOCKS = Blocks([["2", "3"], ["1"], []], [["3", "2", "1"], [], []])
SUSSMAN = TableBlocks([["A", "C"], ["B"]], [["C", "B", "A"]])
TOUR = Tour(tuple("ABCD"), ((0, 1, 5, 2), (1, 0, 2, 6), (5, 2, 0, 1), (2, 6, 1, 0)), "A")
# B and A tie at g = 1. B is generated first; the cheapest path is S A G.
FORK = Graph((), (("S", "B", 1), ("S", "A", 1), ("B", "A", 3), ("B", "G", 5), ("A", "G", 1.5)), ("S",), ("G",))


def read_states(problem, text):
    return [entry.state for entry in read_answer(problem, text, "order").order]


def check_order(problem, method, text, any_tie=False):
    """The first mistake, and how many steps came before it."""
    verdict = check_answer(problem, method, text, part="order", any_tie=any_tie, with_causes=False)
    if verdict.right:
        return Checked("right", len(verdict.order.entries))
    first = verdict.mistakes[0]
    return Checked({"node": "wrong", "missing": "too-short", "extra": "too-long"}[first.what], first.step - 1)


def check_solution(problem, method, text):
    return check_answer(problem, method, text, part="solution").solution


def case(case_run):
    problem, options, expect = case_run
    return from_json(problem).problem, Method(**options), expect


@pytest.mark.parametrize("any_tie", [False, True])
def test_the_expected_order_is_accepted_and_a_swap_is_placed(case_run, any_tie):
    problem, method, expect = case(case_run)
    order = [step["node"] for step in expect.get("steps", [])]
    if not order:  # The search ends before its first step.
        assert Practice(problem, method, any_tie).question is None
        return
    assert check_order(problem, method, "\n".join(order), any_tie).outcome == "right"
    if len(order) > 1 and not any_tie:
        verdict = check_order(problem, method, "\n".join([order[1], order[0], *order[2:]]))
        assert (verdict.outcome, verdict.accepted) == ("wrong", 0)


def test_a_run_with_mistakes():
    practice = Practice(FORK, Method("ucs"), any_tie=False)
    assert practice.pick(0) is None
    assert practice.give([{"g": 1}, {"g": 2}]) == [Slip(1, "g")]
    assert practice.give([{"g": 1}, {"g": 1.0}]) == []
    assert practice.pick(0).reason == "closed"
    assert practice.pick(2).reason == "tie-oldest"
    assert practice.pick(1) is None
    assert practice.give([{"g": 4}, None]) == [Slip(0, "kept"), Slip(1, "dropped")]
    assert practice.give([None, {"g": 6}]) == []
    assert practice.pick(3).reason == "larger-f"
    practice.pick(2)
    practice.give([{"g": 2.5}])
    practice.note_hint()
    practice.pick(4)
    assert practice.question is None
    assert list(practice.known.solution.states) == ["S", "A", "G"]
    assert practice.score == Score(right=2, asked=7, mistakes=5, hints=1)


def test_a_free_tie_changes_what_follows_and_can_be_undone_and_resumed():
    practice = Practice(FORK, Method("ucs"), any_tie=True)
    practice.pick(0)
    practice.give([{"g": 1}, {"g": 1}])
    assert practice.pick(1) is None
    practice.undo()
    assert practice.pick(2) is None
    assert practice.answers() == [{"g": 2.5}]
    resumed = Practice.from_json(FORK, Method("ucs"), json.loads(json.dumps(practice.to_json())))
    assert (resumed.question, resumed.answers(), resumed.score) == ("children", [{"g": 2.5}], practice.score)
    for question, steps in (("node", 1), ("children", 0), ("node", 0), ("node", 0)):
        resumed.undo()
        assert (resumed.question, resumed.known.steps) == (question, steps)


@pytest.mark.parametrize("data", [None, [], {"taken": 3}, {"any_tie": 1, "ask_values": 1, "pending": 0, "taken": "x"}])
def test_a_damaged_practice_is_refused(data):
    with pytest.raises(InputError, match="practice-damaged"):
        Practice.from_json(FORK, Method("ucs"), data)


@pytest.mark.parametrize(
    ("problem", "method"),
    [
        (EIGHT, Method("idastar")),
        (FORK, Method("ids")),
        (FORK, Method("ucs", max_nodes=1)),
        (FORK, Method("ucs", direction="both")),
        (FORK, Method("bfs", direction="backward")),
        (SUSSMAN, Method()),
        (TOUR, Method("astar")),
        (Tiles([[2, 1], [3, 0]], [[1, 2], [3, 0]]), Method("dfs")),
    ],
)
def test_every_method_can_be_practised_to_the_end_that_the_engine_reaches(problem, method):
    practice = Practice(problem, method)
    while practice.question:
        assert not (
            practice.give(practice.answers()) if practice.pending else practice.pick(practice.search.expected())
        )
    trace = solve(problem, replace(method, exhaust=True, max_nodes=None))
    assert (practice.known.outcome, practice.known.taken.tolist()) == (trace.outcome, trace.taken.tolist())


@pytest.mark.parametrize(
    ("method", "text", "outcome", "accepted"),
    [
        (Method("ucs"), "S B A G", "right", 4),
        (Method("ucs"), "s, b, a", "right", 3),
        (Method("ucs"), "S B", "too-short", 2),
        (Method("ucs"), "S B A G G", "too-long", 4),
        (Method("ucs"), "S B G", "wrong", 2),
        (Method("bfs"), "S B", "right", 2),
        (Method("bfs"), "S B G", "right", 3),
        (Method("dfs", depth_limit=1), "S B A", "right", 3),
        (Method("dfs", depth_limit=1), "S", "right", 1),
        (Method("bfs"), "S B G G", "too-long", 3),
        (Method("ids"), "S  S B A  S B A G", "right", 8),
        (Method("ids"), "S B A  S B A G", "right", 7),
        (Method("ids"), "S  S B", "right", 3),
        (Method("ids"), "S  S B A  S A", "wrong", 5),
        (Method("ucs", max_nodes=2), "S B", "too-short", 2),
    ],
)
def test_nodes_that_are_not_expanded_may_be_left_out(method, text, outcome, accepted):
    verdict = check_order(FORK, method, text)
    assert (verdict.outcome, verdict.accepted) == (outcome, accepted)


@pytest.mark.parametrize("method", [Method("ids"), Method("idastar", "misplaced"), Method("dfs", depth_limit=5)])
@pytest.mark.parametrize("share_listed", [0, 0.5, 1])
def test_any_choice_of_the_nodes_that_are_cut_off_may_be_listed(method, share_listed):
    trace, rng = solve(EIGHT, method), random.Random(1)
    rows = [row for row in trace.taken.tolist() if not trace.is_cut(row) or rng.random() < share_listed]
    order = [EIGHT.text(trace.state(row)) for row in rows]
    assert check_order(EIGHT, method, "\n".join(order)).outcome == "right"
    del order[max(i for i, row in enumerate(rows) if trace.children(row))]
    assert check_order(EIGHT, method, "\n".join(order)).outcome != "right"


def test_with_free_ties_a_listed_state_need_not_be_the_cut_node_that_has_it():
    graph = Graph(("G",), (("S", "A", 1), ("S", "B", 1), ("S", "C", 1), ("A", "C", 1)), ("S",), ("G",))
    method = Method("dfs", depth_limit=2, conventions=Conventions(repeats="path"))
    assert check_order(graph, method, "S A C B", any_tie=True).outcome == "right"
    assert check_order(graph, method, "S A C C B", any_tie=True).outcome == "right"
    assert check_order(graph, method, "S A B", any_tie=True).outcome == "too-short"


def orders_to_depth(children, path, limit):
    """Every way to write a depth-first search with free ties and no goal."""
    if len(path) > limit:
        return {"", path[-1]}
    below = [orders_to_depth(children, path + child, limit) for child in children[path[-1]] if child not in path]
    return {path[-1] + "".join(parts) for turns in permutations(below) for parts in product(*turns)}


def test_free_ties_under_a_depth_limit_accept_every_right_order_and_no_other():
    children = {"S": "ABC", "A": "BC", "B": "C", "C": "A"}
    graph = Graph(("G",), tuple((a, b, 1) for a in children for b in children[a]), ("S",), ("G",))
    method = Method("dfs", depth_limit=2, conventions=Conventions(repeats="path"))
    right = orders_to_depth(children, "S", 2)
    every = ["S" + "".join(rest) for length in range(8) for rest in product("ABC", repeat=length)]
    for order in sorted(right) + random.Random(1).sample(every, 15):
        assert (check_order(graph, method, order, any_tie=True).outcome == "right") == (order in right), order


def test_a_goal_that_wins_a_free_tie_may_be_left_out():
    graph = Graph((), (("S", "A", 1), ("S", "G", 1)), ("S",), ("G",))
    method = Method("ucs", conventions=Conventions(ties="oldest"))
    assert [check_order(graph, method, "S", any_tie).outcome for any_tie in (False, True)] == ["too-short", "right"]


def test_ordered_depth_first_does_not_sort_the_starts():
    graph = Graph((), (("A", "G", 1), ("B", "G", 1)), ("A", "B"), ("G",), {"A": 5, "B": 1})
    assert Practice(graph, Method("dfs-ordered"), any_tie=False).pick(1).reason == "queue-order"
    assert Practice(graph, Method("dfs-ordered"), any_tie=True).pick(1) is None


@pytest.mark.parametrize(
    ("problem", "method", "given"),
    [
        (FORK, Method("astar"), False),
        (FORK, Method("astar", direction="backward"), True),
        (SUSSMAN, Method("astar", "2*deadlock"), True),
        (SUSSMAN, Method("astar", "misplaced", direction="backward"), False),
    ],
)
def test_h_is_given_where_the_student_cannot_find_it(problem, method, given):
    assert Practice(problem, method).gives_h == given


@pytest.mark.parametrize(
    "text",
    [
        "2 8 3/1 6 4/7 0 5\n2 8 3/1 0 4/7 6 5",
        "1. 283164705\n2. 283104765",
        "283164705, 283104765",
        "2 8 3/1 6 4/7 _ 5 -> 2 8 3/1 _ 4/7 6 5",
        "2 8 3\n1 6 4\n7 0 5\n\n2 8 3\n1 0 4\n7 6 5",
        "2,8,3,1,6,4,7,0,5\n2,8,3,1,0,4,7,6,5",
        "(2,8,3),(1,6,4),(7,0,5)\n(2,8,3),(1,0,4),(7,6,5)",
        "Ответ: 283164705, 283104765.",
        "1) 283 164 705  f=4\n2) 2 8 3 / 1 _ 4 / 7 6 5  (g=1, h=3, f = 1 + 3 = 4)",
        "2 8 3/1 6 4/7 0 5 (4), 2 8 3/1 0 4/7 6 5 (1+3)",
        "1 2 8 3/1 6 4/7 0 5 0 4 4\n2 2 8 3/1 0 4/7 6 5 1 3 4",
        "Step\tNode taken\tg\th\tf\n1\t283164705\t0\t4\t4\n2\t283104765\t1\t3\t4",
        "283164705 4\n283104765 4",
    ],
)
def test_boards_are_read_as_written(text):
    assert read_states(EIGHT, text) == [EIGHT.start, ((2, 8, 3), (1, 0, 4), (7, 6, 5))]


@pytest.mark.parametrize(
    ("problem", "text", "states"),
    [
        (FORK, "1 S 0 2 2\n2 A 1 1,5 2,5", ["S", "A"]),
        (FORK, "| 1 | S | 0 |\n| 2 | A | 1 |", ["S", "A"]),
        (FORK, "Порядок раскрытия: S f=2, A f=2.5", ["S", "A"]),
        (BLOCKS, "1 2 3/1/ 0 3 3\n2 2/1/3 1 3 4", ["2 3/1/", "2/1/3"]),
        (BLOCKS, "23/1/ (g=0, h=3)\n2/1/3 (g=1, h=3).", ["2 3/1/", "2/1/3"]),
        (TOUR, "1 A 0\n2 A B 1", ["A", "A B"]),
        (Graph((), (("h=1", "2", 1),), ("h=1",), ("2",)), "h=1 2", ["h=1", "2"]),
        (Tiles([[1, 2], [0, 3]], [[1, 2], [3, 0]]), "12.3, 123.", ["1 2/0 3", "1 2/3 0"]),
        (Tiles([[0, 1], [3, 2]], [[1, 2], [3, 0]]), "0 1/3 2\n1 0/3 2", ["0 1/3 2", "1 0/3 2"]),
    ],
)
def test_a_filled_in_table_and_notes_on_values_are_read_but_nothing_is_lost_to_them(problem, text, states):
    assert [problem.text(state) for state in read_states(problem, text)] == states


@pytest.mark.parametrize(
    ("problem", "text", "fact"),
    [
        (FORK, "1 S 0\n2 Z 1", ("value", "Z")),
        (FORK, "S f=1, Z f=2", ("value", "Z")),
        (EIGHT, "283164705 283104766\n283164705", ("value", "283104766")),
        (EIGHT, "1 283164705 0\n2 283104766 1", ("line", 2)),
    ],
)
def test_a_slip_among_values_is_the_one_that_is_named(problem, text, fact):
    with pytest.raises(InputError) as refusal:
        read_states(problem, text)
    assert fact in refusal.value.facts.items()


def test_names_with_spaces_and_remarks():
    graph = Graph((), (("Sibiu", "Rimnicu Vilcea", 1), ("Rimnicu Vilcea", "Київ", 1)), ("Sibiu",), ("Київ",))
    assert read_states(graph, "Sibiu (393) – rimnicu vilcea(413) → Київ.") == list(graph.nodes)
    assert read_states(FORK, "S" + " " * 190_000 + "A") == ["S", "A"]
    assert read_states(FORK, "SBAG") == ["S", "B", "A", "G"]
    for text, code in (("Sibiu Arad", "answer-unknown-name"), (" \n", "answer-empty"), ("Sibiu " * 3000, "too-long")):
        with pytest.raises(InputError, match=code):
            read_states(graph, text)


@pytest.mark.parametrize(
    ("problem", "text", "outcome", "accepted"),
    [
        (EIGHT, "U U L D R", "optimal", 6),
        (EIGHT, "ddrul", "optimal", 6),
        (EIGHT, "U → U → L → D → R", "optimal", 6),
        (EIGHT, "↑ ↑ ← ↓ →", "optimal", 6),
        (EIGHT, "6↓, 8↓, 2→, 1↑, 8←", "optimal", 6),
        (EIGHT, "1. 6 2. 8 3. 2 4. 1 5. 8", "optimal", 6),
        (EIGHT, "6\t8\t2\t1\t8", "optimal", 6),
        (EIGHT, "2 8 3\n1 6 4\n7 - 5\n\n2 8 3\n1 - 4\n7 6 5", "unfinished", 2),
        (FORK, "1) S, 2) A, 3) G", "optimal", 3),
        (FORK, "1.S\n2.\N{CYRILLIC CAPITAL LETTER A}\n3.G", "optimal", 3),
        (EIGHT, "6 8 2 1 8", "optimal", 6),
        (EIGHT, "6, 8, 2, 1, 8 (5 ходов)", "optimal", 6),
        (EIGHT, "6 8 2 1 8 = 5", "optimal", 6),
        (EIGHT, "Решение: вверх, вверх, влево, вниз, вправо. Всего 5 ходов.", "optimal", 6),
        (FORK, "S->A->G = 1 + 1.5 = 2.5", "optimal", 3),
        (FORK, "s a g = 2.5", "optimal", 3),
        (FORK, "S A G g=2.5", "optimal", 3),
        (FORK, "Шлях: S-A-G, вартість 2,5", "optimal", 3),
        (TOUR, "A B C D A, cost: 6", "optimal", 5),
        (SUSSMAN, "Solution: C on table, B on C, A on B (3 moves)", "optimal", 4),
        (EIGHT, "Tile 6 down\nTile 8 down\nTile 2 right\nTile 1 up\nTile 8 left", "optimal", 6),
        (EIGHT, "6 1 1 8 2 1 8", "dearer", 2),
        (EIGHT, "6 3", "illegal", 2),
        (EIGHT, "6 8", "unfinished", 3),
        (BLOCKS, "2/1/3\n/1 2/3\n3/1 2/\n3 2/1/\n3 2 1//", "optimal", 6),
        (BLOCKS, "3→III, 2→II, 3 to 1, Block 2 to platform I, 1 -> 1", "optimal", 6),
        (BLOCKS, "2 to 3", "illegal", 1),
        (BLOCKS, "3-3, 2-II, 3–1, 2-1, 1-1", "optimal", 6),
        (BLOCKS, "2/1/3\n/12/3\n3/12/\n32/1/\n321//", "optimal", 6),
        (SUSSMAN, "a/b/c\na/cb\ncba", "optimal", 4),
        (SUSSMAN, "C on table\nB on C\nA on B", "optimal", 4),
        (SUSSMAN, "A/B/C\nA/C B\nC B A", "optimal", 4),
        (FORK, "S A G", "optimal", 3),
        (FORK, "S-B-G", "dearer", 1),
        (FORK, "S G", "illegal", 1),
        (TOUR, "ABCD", "optimal", 5),
        (TOUR, "A B D C A", "dearer", 2),
        (TOUR, "A B B C", "illegal", 2),
    ],
)
def test_solutions(problem, text, outcome, accepted):
    verdict = check_solution(problem, Method(), text)
    assert (verdict.outcome, verdict.accepted) == (outcome, accepted)


@pytest.mark.parametrize(
    ("problem", "text", "obstacle"),
    [
        (EIGHT, "3", ("far", 3, None)),
        (EIGHT, "L L", ("edge", None, None)),
        (BLOCKS, "2 to II", ("covered", "2", "3")),
        (BLOCKS, "3 to I", ("there", "3", None)),
        (BLOCKS, "3 to IV", ("nowhere", "3", None)),
        (SUSSMAN, "B on A", ("covered", "A", "C")),
        (SUSSMAN, "C on A", ("there", "C", None)),
        (SUSSMAN, "B on table", ("there", "B", None)),
        (SUSSMAN, "B on B", ("nowhere", "B", None)),
    ],
)
def test_an_impossible_move_has_its_reason(problem, text, obstacle):
    assert check_solution(problem, Method(), text).obstacle == obstacle


def test_a_dearer_solution_that_the_method_finds_is_recognised():
    verdict = check_solution(FORK, Method("bfs"), "S B G")
    assert (verdict.cost, verdict.best, verdict.better, verdict.as_method) == (6, 2.5, "A", True)


def test_a_solution_that_passes_the_goal_or_takes_the_worse_start():
    verdict = check_solution(EIGHT, Method(), "6 8 2 1 8 8 8")
    assert (verdict.outcome, verdict.accepted, verdict.better) == ("dearer", 6, None)
    verdict = check_solution(replace(FORK, start=("B", "S")), Method(), "B A G")
    assert (verdict.outcome, verdict.accepted, verdict.better) == ("dearer", 0, "S")


def test_distances_on_a_graph_agree_with_networkx():
    rng = random.Random(4)
    names = "ABCDEFGH"
    edges = [(rng.choice(names), rng.choice(names), rng.randint(0, 9)) for _ in range(14)]
    graph = Graph(tuple(names), tuple(edges), ("A",), ("H",))
    lengths = nx.shortest_path_length(graph.network, target="H", weight="weight")
    assert {name: way_to_goal(graph, name).least for name in names} == {n: lengths.get(n, float("inf")) for n in names}


def test_the_rest_of_a_tour_agrees_with_trying_every_order():
    rng = random.Random(5)
    cities = tuple("ABCDEF")
    distance = {(a, b): rng.randint(1, 30) * (a != b) for a in cities for b in cities}
    tour = Tour(cities, tuple(tuple(distance[a, b] for b in cities) for a in cities), "C")
    for length in range(1, 7):
        route = tuple("CFADBE"[:length])
        ends = [(route[-1], *rest, "C") for rest in permutations(set(cities) - set(route))]
        way = way_to_goal(tour, route)
        assert way.exact
        assert way.cost == min(sum(map(distance.get, pairwise(end))) for end in ends)
        assert way.cost == sum(map(distance.get, pairwise(way.states[-1][length - 1 :])))


def test_out_of_budget_a_distance_is_a_bound_and_no_solution_is_called_dearer(monkeypatch):
    monkeypatch.setattr("search.practice.distance.NODES", 2)
    way = way_to_goal(EIGHT, EIGHT.start)
    assert not way.exact and 0 < way.least <= 5
    assert check_solution(EIGHT, Method(), "6 1 1 8 2 1 8").outcome == "valid"
