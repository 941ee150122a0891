import itertools
import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search import Blocks, Custom, Graph, InputError, Method, TableBlocks, Tiles, Tour, solve
from search.engine.jit import Form, in_form
from search.formulas.model import check, terms_of
from search.formulas.syntax import MAX_DEPTH
from search.kinds.tiles.problem import ordered_board
from search.lab.problem_sets import random_walk
from tests.search.formula_values import estimate

EIGHT = Tiles([[7, 2, 4], [5, 0, 6], [8, 3, 1]], [[0, 1, 2], [3, 4, 5], [6, 7, 8]])
BLOCKS = Blocks([["D", "A"], ["C", "E"], ["B"]], [["A", "B", "C"], [], ["E", "D"]])
TABLE = TableBlocks([["A", "C"], ["B", "D"]], [["C", "B", "A"], ["D"]])
TOUR = Tour(["A", "B", "C", "D"], [[0, 4, 8, 2.5], [3, 0, 5, 9], [8, 6, 0, 1], [7, 2, 4, 0]], "B")
GRAPH = Graph(edges=[("S", "A", 0.1), ("A", "G", 0.2), ("S", "G", 0.3)], start=["S"], goal=["G"], h={"A": 0.2})
MANHATTAN = "sum(abs(row - goal_row) + abs(col - goal_col))"
OBSTRUCTION = "sum(misplaced * (1 + above + target_taken))"


def history(trace):
    rows = range(trace.size)
    return trace.taken.tolist(), trace.parent.tolist(), [(trace.g(r), trace.h(r), trace.f(r)) for r in rows]


def states_of(problem, count=25):
    rng = random.Random(1)
    return [random_walk(problem, problem.starts[0], moves, rng) for moves in range(count)]


def refusal(problem, **options):
    with pytest.raises(InputError) as caught:
        solve(problem, Method("astar", **options))
    return caught.value


@pytest.mark.parametrize(
    ("problem", "formula", "built_in"),
    [
        (EIGHT, Method("astar", MANHATTAN), Method("astar", "manhattan")),
        (BLOCKS, Method("astar", OBSTRUCTION), Method("astar", "obstruction")),
        (EIGHT, Method("greedy", "sum(misplaced)"), Method("greedy", "misplaced")),
        (EIGHT, Method("astar", "manhattan", f="g + 1.5*h"), Method("astar", "manhattan", weight=1.5)),
        (EIGHT, Method("astar", MANHATTAN, weight=1.25), Method("astar", "manhattan", weight=1.25)),
        (EIGHT, Method("astar", MANHATTAN, direction="backward"), Method("astar", "manhattan", direction="backward")),
        (TABLE, Method("astar", "sum(misplaced)"), Method("astar", "misplaced")),
        (TOUR, Method("astar", "1*mst"), Method("astar", "mst")),
        (GRAPH, Method("astar", "table", f="g + h"), Method("astar", "table")),
    ],
)
def test_a_formula_that_spells_out_a_built_in_gives_its_trace(problem, formula, built_in):
    trace = solve(problem, formula)
    assert history(trace) == history(solve(problem, built_in))
    assert not trace.optimal


@pytest.mark.parametrize("problem", [EIGHT, BLOCKS, TABLE, TOUR])
def test_any_two_built_ins_can_share_a_formula(problem):
    states = states_of(problem, 4)
    for a, b in itertools.combinations([*problem.heuristics, "best"], 2):
        for state in states:
            expected = 100 * estimate(problem, state, a) + estimate(problem, state, b)
            assert estimate(problem, state, f"100*{a} + {b}") == pytest.approx(expected), (a, b)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("max(manhattan, 2*misplaced, 3)", lambda p, m: max(p, 2 * m, 3)),
        ("h = manhattan^2 / (misplaced + 1)", lambda p, m: p**2 / (m + 1)),
        ("2 × manhattan − misplaced", lambda p, m: 2 * p - m),
        ("manhattan // 3 + manhattan % 3 + abs(-misplaced)", lambda p, m: p // 3 + p % 3 + m),
        ("floor(sqrt(manhattan)) + ceil(log(misplaced + 1))", lambda p, m: math.isqrt(p) + math.ceil(math.log(m + 1))),
        ("1/(misplaced - 8)**2 if misplaced != 8 else 5", lambda p, m: 1 / (m - 8) ** 2 if m != 8 else 5),
        (
            "(16 <= manhattan < 19) + (misplaced > 7 or not manhattan % 2)",
            lambda p, m: (16 <= p < 19) + (m > 7 or not p % 2),
        ),
        ("misplaced >= 8 and manhattan == 18", lambda p, m: m >= 8 and p == 18),
        ("misplaced * 0.1 + misplaced * 0.2 == misplaced * 0.3", lambda p, m: 1),
    ],
)
def test_arithmetic_agrees_with_python(formula, value):
    for state in states_of(EIGHT):
        expected = value(estimate(EIGHT, state, "manhattan"), estimate(EIGHT, state, "misplaced"))
        assert estimate(EIGHT, state, formula) == pytest.approx(float(expected), abs=1e-9)


@pytest.mark.parametrize("size", [(2, 3), (4, 4), (5, 5)])
def test_variables_of_a_tile(size):
    problem = Tiles(ordered_board(*size), ordered_board(*size))
    for state in states_of(problem, 8):
        tiles = [(tile, r, c) for r, row in enumerate(state, 1) for c, tile in enumerate(row, 1) if tile]
        assert estimate(problem, state, "sum(tile * row + col * goal_col)") == sum(
            tile * r + c * ((tile - 1) % size[1] + 1) for tile, r, c in tiles
        )
        assert estimate(problem, state, "max(tile * col) - min(tile + row)") == max(t * c for t, _, c in tiles) - min(
            t + r for t, r, _ in tiles
        )


def test_variables_of_a_block():
    for state in states_of(BLOCKS):
        blocks = [(p, h, stack) for p, stack in enumerate(state) for h in range(1, len(stack) + 1)]
        expected = sum((p + 1) * h + 100 * (stack[:h] == BLOCKS.goal[p][:h]) for p, h, stack in blocks)
        assert estimate(BLOCKS, state, "sum(platform * height + 100 * settled)") == expected
    assert estimate(BLOCKS, BLOCKS.start, "sum(goal_platform * goal_height)") == 1 + 2 + 3 + 3 + 6


def test_variables_of_a_block_on_a_table():
    state = TABLE.parse("A/C D/B")  # D sits on C, where B belongs; only C may stay.
    values = [
        estimate(TABLE, state, f"sum({name})") for name in ("height", "above", "misplaced", "target_taken", "settled")
    ]
    assert values == [5, 1, 3, 1, 1]


def test_variables_of_a_city():
    names = ("1", "from_here", "to_home", "cheapest_in", "cheapest_out")
    values = [estimate(TOUR, ("B", "C"), f"sum({name} * (not visited))") for name in names]
    assert values == [2, 8 + 1, 4 + 2, 3 + 1, 2.5 + 2]


def test_f_may_use_the_depth_and_be_negative():
    trace = solve(GRAPH, Method("astar", f="-depth - g"))
    assert [trace.f(row) for row in range(3)] == [0, -1.1, -1.3]


def test_large_costs_stay_exact():
    graph = Graph(edges=[("S", "G", 123456789012.5)], start=["S"], goal=["G"], h={"S": 123456789012.5})
    trace = solve(graph, Method("astar", "table * 1"))
    assert (trace.h(0), trace.solution.cost) == (123456789012.5, 123456789012.5)


def test_terms_show_what_each_piece_adds():
    def parts(heuristic):
        return {term.piece: term.value for term in terms_of(EIGHT, EIGHT.start, heuristic)}

    assert parts(MANHATTAN) == parts("manhattan")
    assert parts("2*manhattan") == {}


@pytest.mark.parametrize(
    ("formula", "code", "part"),
    [
        ("2*manhatan", "formula-misspelt", "manhatan"),
        ("1 + qqq", "formula-unknown-name", "qqq"),
        ("2^2 + 2manhattan", "formula-missing-times", "2manhattan"),
        ("max(manhattan, (1)", "formula-bracket", "("),
        ("manhattan +", "formula-unfinished", "+"),
        ("manhattan * / 2", "formula-syntax", "/"),
        ("1,5*manhattan", "formula-comma", "1,5*manhattan"),
        ("2*mаnhattan", "formula-character", "а"),
        ("1 + row", "formula-only-of-piece", "row"),
        ("sum(manhattan)", "formula-not-of-piece", "manhattan"),
        ("sum(sum(row))", "formula-nested-sum", "sum(row)"),
        ("g + manhattan", "formula-only-in-f", "g"),
        ("abs(1, 2)", "formula-arguments", "abs(1, 2)"),
        ("1 + manhattan/(2 - 2)", "formula-division-by-zero", "manhattan/(2 - 2)"),
        ("1 + 9**9**9", "formula-huge-power", "9**9**9"),
        ("9" * 400, "formula-too-large", "9" * 400),
        ("-1", "formula-negative", "-1"),
        ("manhattan.real", "formula-syntax", "manhattan.real"),
        ("open(1)", "formula-unknown-name", "open"),
        ("(" * 200 + "1" + ")" * 200, "formula-too-deep", "("),
        ("1 + 1/(manhattan - 17)**2", "formula-division-by-zero-at", "1/(manhattan - 17)**2"),
        ("sum(1/distance)", "formula-division-by-zero-at", "1/distance"),
        ("manhattan**manhattan", "formula-huge-power-at", "manhattan**manhattan"),
        ("sqrt(misplaced - 8)", "formula-undefined-at", "sqrt(misplaced - 8)"),
        ("manhattan * 1e15", "formula-too-large-at", "manhattan * 1e15"),
        ("manhattan - 17", "formula-negative-at", "manhattan - 17"),
    ],
)
def test_a_mistake_is_pointed_at(formula, code, part):
    error = refusal(EIGHT, heuristic=formula)
    assert (error.code, formula[error.facts["start"] : error.facts["end"]]) == (code, part)


def test_a_fault_in_mid_search_names_its_state():
    assert estimate(EIGHT, EIGHT.parse(refusal(EIGHT, heuristic="manhattan - 17").facts["state"]), "manhattan") == 16
    error = refusal(GRAPH, f="1/(g - 0.1)")
    assert (error.code, error.facts["state"]) == ("formula-division-by-zero-at", "A")


def test_limits_of_length_and_depth():
    assert refusal(EIGHT, heuristic="1+" * 100_000 + "1").code == "formula-too-long"
    assert refusal(EIGHT, heuristic="-" * 490 + "1").code == "formula-too-deep"
    deepest = "0<g<(" * MAX_DEPTH + "g" + ")" * MAX_DEPTH
    assert solve(GRAPH, Method("astar", f=deepest)).outcome == "solved"
    assert solve(GRAPH, Method("astar", f="max(" + "g," * 240 + "g)")).solution.cost == 0.3


def test_a_wrong_name_lists_the_right_ones():
    assert "manhattan" in refusal(EIGHT, heuristic="obstruction").facts["known"]


def test_an_exception_in_a_python_heuristic_comes_through_a_formula():
    problem = Custom(0, lambda n: [(n + 1, 1)], lambda n: n == 5, h=lambda n: 6 // (3 - n))
    with pytest.raises(ZeroDivisionError):
        solve(problem, Method("astar", f="g + 2*h"))


WORDS = (
    "manhattan linear-conflict row g sum( max( abs( ( ) , + - * / ^ ** < == not and if else lambda 0 2 .5 1e999 1j ..."
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.one_of(st.text(max_size=12), st.lists(st.sampled_from([*WORDS.split(), " "]), max_size=12).map("".join)))
def test_any_text_is_a_formula_or_an_error_with_a_place(text):
    try:
        tree = check(EIGHT, text, "f")
        start, end = tree.start, tree.end
    except InputError as error:
        start, end = error.facts["start"], error.facts["end"]
    assert 0 <= start <= end <= len(text)


@pytest.mark.parametrize("form", [Form.PLAIN, Form.COMPILED])
def test_a_formula_sees_the_blank(form):
    problem = Tiles([[1, 2, 3], [0, 4, 5]], ordered_board(2, 3))
    formula = "10000*blank_distance + 1000*blank_row + 100*blank_col + 10*blank_goal_row + blank_goal_col"
    with in_form(form):
        trace = solve(problem, Method("astar", formula))
    assert [trace.h(row) for row in trace.solution.rows] == [22123, 12223, 2323]
