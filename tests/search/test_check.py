"""Marking an answer: its values, partial credit, and the causes of its mistakes."""

import random
import re
from dataclasses import replace

import pytest

from search.errors import InputError
from search.kinds import Blocks, Graph, Grid, TableBlocks, Tiles, Tour, problem_from_json
from search.methods.method import CHOICES, Conventions, Method
from search.practice.answers import read_answer
from search.practice.check import check_answer
from search.practice.programs import Execution, Program, Space
from search.practice.values import NodeValues
from search.problems.choice import choose
from search.problems.notation import Notation
from search.run import Search, solve
from tests.search.student_programs import PROGRAMS, SPIRAL, printed, seeded_case, tiles_a_star

EIGHT = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
START = (2, 8, 3, 1, 6, 4, 7, 0, 5)
STEPS = list(tiles_a_star(START))
BLOCKS = Blocks([["2", "3"], ["1"], []], [["3", "2", "1"], [], []])
SUSSMAN = TableBlocks([["A", "C"], ["B"]], [["C", "B", "A"]])
TOUR = Tour(tuple("ABCD"), ((0, 1, 5, 2), (1, 0, 2, 6), (5, 2, 0, 1), (2, 6, 1, 0)), "A")
FORK = Graph((), (("S", "B", 1), ("S", "A", 1), ("B", "A", 3), ("B", "G", 5), ("A", "G", 1.5)), ("S",), ("G",))
# Uniform cost takes S A B C D E F G, with g = 0 1 2 3 4 5 6 7.
TREE_EDGES = "SA1 SB2 AC2 AD3 BE3 BF4 FG1"
TREE = Graph((), tuple((a, b, int(cost)) for a, b, cost in TREE_EDGES.split()), ("S",), ("G",))
ASTAR, UCS = Method("astar"), Method("ucs")


def facts(verdict):
    return [(mistake.line, mistake.what, mistake.written, mistake.right) for mistake in verdict.mistakes]


def rows(board):
    return [list(board[at : at + 3]) for at in (0, 3, 6)]


def grid(board, blank="0", between=" "):
    return "\n".join(between.join(str(tile or blank) for tile in row) for row in rows(board))


SHAPES = {
    "tuple": lambda n, b, g, h, f: f"{b} g={g} h={h} f={f}",
    "list": lambda n, b, g, h, f: f"Expanding {list(b)}, g = {g}, h = {h}, f = {f}",
    "nested": lambda n, b, g, h, f: f"Step {n}: {rows(b)} (g: {g}, h: {h}, f: {f})",
    "values first": lambda n, b, g, h, f: f"f={f} g={g} h={h} state={b}",
    "heap entry": lambda n, b, g, h, f: f"({f}, {g}, {h}, {b})",
    "dict": lambda n, b, g, h, f: str({"state": b, "g": g, "h": h, "f": f}),
    "bare": lambda n, b, g, h, f: f"{n} {b} {g} {h} {f}",
    "digits": lambda n, b, g, h, f: f"{n}. {''.join(map(str, b))} G={g} H={h} F={f}",
    "rows": lambda n, b, g, h, f: f"{grid(b)}\ng(n)={g}, h(n)={h}, f(n)={f}\n",
    "rows under values": lambda n, b, g, h, f: f"Step {n}: cost={g} h={h} f={f}\n{grid(b, '_')}\n-----",
    "space for the blank": lambda n, b, g, h, f: f"{grid(b, ' ')}\ng={g} h={h} f={f}\n",
    "boxes": lambda n, b, g, h, f: (
        f"+---+\n|{grid(b, ' ', '|').replace(chr(10), '|' + chr(10) + '|')}| g={g} h={h} f={f}"
    ),
    "numpy": lambda n, b, g, h, f: "[[" + grid(b).replace("\n", "]\n [") + f"]] g={g}.0 h={h}.0 f={f}.0",
    "none": lambda n, b, g, h, f: f"{[tile or None for tile in b]} depth={g} h={h} f={g}+{h}={f}",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_programs_output_is_read_in_every_shape_with_its_values(shape):
    def text(steps):
        lines = [SHAPES[shape](number, *step) for number, step in enumerate(steps, 1)]
        return "\r\n".join(["Solving the puzzle...", *lines, "Goal found!", "Time: 0.002 s"])

    assert check_answer(EIGHT, ASTAR, text(STEPS)).right
    board, g, h, f = STEPS[2]
    verdict = check_answer(EIGHT, ASTAR, text([*STEPS[:2], (board, g, h + 1, f + 1), *STEPS[3:]]))
    assert sorted((each.step, each.what, each.written) for each in verdict.mistakes) == [
        (3, "f", f + 1),
        (3, "h", h + 1),
    ]
    assert verdict.causes == []


@pytest.mark.parametrize(
    ("problem", "shape"),
    [
        (BLOCKS, lambda state: str(list(map(list, state)))),
        (BLOCKS, str),
        (SUSSMAN, str),
        (TOUR, str),
        (TOUR, " -> ".join),
        (FORK, "Visiting node {}".format),
        (FORK, repr),
    ],
)
def test_other_kinds_as_programs_print_them(problem, shape):
    trace = solve(problem, UCS)
    text = "\n".join(f"{shape(trace.state(row))} g={trace.g(row)}" for row in trace.taken)
    assert check_answer(problem, UCS, text).right
    assert facts(check_answer(problem, UCS, text.replace("g=0", "g=9")))[0] == (1, "g", 9, 0)


class CellNotation(Notation):
    has_names = False

    def state(self, text):
        return self.problem.parse(" ".join(re.findall(r"\d+", text)))


class Cells(Graph):
    def notation(self):
        return CellNotation(self)


@pytest.mark.parametrize("shape", ["{0} {1} g={2}", "({0}, {1}) g={2}", "pop ({0},{1}) f={2}", "{3} {0} {1} {2} {2}"])
def test_a_new_kind_needs_only_its_own_notation(shape):
    cells = Cells((), (("1 1", "1 2", 1), ("1 1", "2 1", 2), ("1 2", "2 2", 9), ("2 1", "2 2", 1)), ("1 1",), ("2 2",))
    for last, right in ((3, True), (10, False)):
        steps = [(1, 1, 0, 1), (1, 2, 1, 2), (2, 1, 2, 3), (2, 2, last, 4)]
        verdict = check_answer(cells, UCS, "\n".join(shape.format(*step) for step in steps))
        assert (verdict.right, "repeats" in verdict.causes) == (right, not right)


def test_every_line_with_wrong_values_is_marked():
    verdict = check_answer(EIGHT, ASTAR, "\n".join(f"{board} h=99 f=1" for board, *_ in STEPS))
    expected = [[(n, "h", 99, h), (n, "f", 1, f)] for n, (_, _, h, f) in enumerate(STEPS, 1)]
    assert facts(verdict) == [fact for pair in expected for fact in pair]
    assert (verdict.right, verdict.score, verdict.causes) == (False, 0.5, [])


@pytest.mark.parametrize(
    ("problem", "text", "fact"),
    [
        (FORK, "S A G cost 99", (1, "cost", 99, 2.5)),
        (FORK, "S->A->G = 1 + 2 = 2.5", (1, "cost", 3, 2.5)),
        (FORK, "S B A G\ncost 99", (2, "cost", 99, 2.5)),
        (FORK, "S B A G\nSolution: S A G, cost: 99", (2, "cost", 99, 2.5)),
        (FORK, "S B A G\nNodes expanded: 9", (2, "expanded", 9, 3)),
        (FORK, "Path: S(0) A(1) G(3)", (1, "f", 3, 2.5)),
        (FORK, "S(0) B(1) A(1) G(6)", (1, "f", 6, 2.5)),
        (FORK, "1 S 0 0\n2 B 1 1\n3 A 4 1\n4 G 2,5 2,5", (3, "g", 4, 1)),
        (FORK, "S B A G\nNo solution", (2, "solvable", None, None)),
        (EIGHT, "6 8 2 1 8 (7 moves)", (1, "moves", 7, 5)),
        (EIGHT, "Solution found in 4 moves:\nU U L D R", (1, "moves", 4, 5)),
        (TOUR, "A B C D A, length 9", (1, "length", 9, 6)),
    ],
)
def test_every_value_that_is_written_is_checked(problem, text, fact):
    assert facts(check_answer(problem, UCS, text)) == [fact]


def test_a_value_that_the_method_does_not_use_is_checked_too():
    bfs = Method("bfs")
    lines = [f"{EIGHT.text(board)}" for board in map(solve(EIGHT, bfs).state, solve(EIGHT, bfs).taken)]
    for note, right in (("h=5", True), ("h=4", True), ("h=0 f=0", True), ("h=99", False)):
        assert check_answer(EIGHT, bfs, "\n".join([f"{lines[0]} {note}", *lines[1:]])).right == right


TABLE = """Step\tNode taken\tg\tf\tOPEN
1\tS\t0\t0\tB (1), A (1)
2\tB\t1\t1\tA (1), G (6)
3\tA\t1\t1\tG (2,5)
4\tG\t2,5\t2,5\t
5"""


@pytest.mark.parametrize("between", ["\t", " ", " | ", ";"])
def test_a_table_with_open(between):
    text = f"Exercise 3\nName and group: Ada Lovelace, 21\n{TABLE}\nSolution: S → A → G".replace("\t", between)
    assert check_answer(FORK, UCS, text).right
    (mistake,) = check_answer(FORK, UCS, text.replace("G (6)", "G (5)")).mistakes
    assert (mistake.line, mistake.what, mistake.written[0].state, mistake.right[0].f) == (5, "open", "G", 6)
    assert facts(check_answer(FORK, UCS, text.replace("S → A → G", "S B G"))) == [(9, "solution", None, None)]


@pytest.mark.parametrize("heading", ["ОТК", "ВТК"])
def test_open_may_have_its_short_name(heading):
    (mistake,) = check_answer(FORK, UCS, TABLE.replace("OPEN", heading).replace("G (6)", "G (5)")).mistakes
    assert mistake.what == "open"


@pytest.mark.parametrize("between", ["\t", " "])
def test_a_table_in_two_halves(between):
    cells = [[n, "".join(map(str, board)), g, h, f] for n, (board, g, h, f) in enumerate(STEPS, 1)]
    cells += [[n, "", "", "", ""] for n in range(len(cells) + 1, 9)]
    table = [["Крок", "Вибрана вершина", "g", "h", "f"] * 2, *(a + b for a, b in zip(cells, cells[4:], strict=False))]
    text = "\n".join(between.join(map(str, row)) for row in table)
    verdict = check_answer(EIGHT, ASTAR, f"Прізвище та група: Леся\n{text}\nРозв’язок: 6 8 2 1 8")
    assert (verdict.right, [entry.line for entry in verdict.order.entries]) == (True, [3, 4, 5, 6, 3, 4])


@pytest.mark.parametrize(
    ("order", "solution"),
    [
        ("Visited order: {}", "Shortest path: {} with cost 2.5"),
        ("Nodes explored: {}", "Final path from S to G: {}, with a total cost of 2.5"),
        ("{}", "The shortest path is {}\nThe total cost is 2.5\nКоличество шагов: 2"),
        ("UCS traversal: {}", "Path {}"),
        ("Порядок обхода: {}", "Кратчайший путь: {} стоимостью 2,5"),
    ],
)
def test_the_words_of_a_program_are_no_mistakes(order, solution):
    verdict = check_answer(FORK, UCS, f"{order.format('S B A G')}\n{solution.format('S A G')}")
    assert (verdict.right, verdict.solution.cost, verdict.remarks) == (True, 2.5, [])
    assert not check_answer(FORK, UCS, f"{order.format('S B A G')}\n{solution.format('S B G')}").right


@pytest.mark.parametrize(
    "line",
    [
        "Popped {} from the queue, g={}",
        "Expanding {} with cost {}",
        "Exploring: {}, cost so far: {}",
        "Node(state='{}', g={})",
        "Текущая вершина: {} ({})",
    ],
)
def test_a_program_may_say_the_same_words_on_every_line(line):
    for last, mistakes in ((2.5, []), (9, [(4, "g", 9, 2.5)])):
        text = "\n".join(map(line.format, "SBAG", (0, 1, 1, last)))
        verdict = check_answer(FORK, UCS, f"{text}\nPath: S A G\nLargest queue: 3")
        assert ([(at, "g", *values) for at, _, *values in facts(verdict)], verdict.remarks) == (mistakes, [6])


def test_words_between_two_nodes_are_not_guessed_at():
    with pytest.raises(InputError):
        check_answer(FORK, UCS, "S from S\nB from S\nA from S\nG from A")


def test_a_remark_among_the_nodes_hides_no_cause():
    assert check_answer(FORK, UCS, "Searching\nS\nA\nB\nG").causes == check_answer(FORK, UCS, "S A B G").causes != []


def test_a_solution_that_is_left_blank_loses_its_share():
    verdict = check_answer(FORK, UCS, "S B A G\nSolution: ____")
    assert (verdict.score, facts(verdict)) == (0.75, [(2, "blank-solution", None, None)])
    assert check_answer(FORK, UCS, "S B A G\nSolution:\nS A G").right
    assert check_answer(replace(FORK, start=("A",), goal=("B",)), UCS, "A G\nPath: []").right


@pytest.mark.parametrize("line", ["pop ({}, {})", "[{}, {}]", "Expanding node ({},{})"])
@pytest.mark.parametrize("first", [0, 1])
def test_cells_may_count_from_0_if_the_start_shows_it(line, first):
    maze = Grid(["....", ".S#.", "..G."])

    def checked(cells, part=None):
        text = "\n".join(line.format(int(row) + first, int(column) + first) for row, column in cells.split())
        return check_answer(maze, Method("bfs"), text, part=part)

    verdict = checked("11 10 01 21")
    assert (verdict.right, verdict.from_zero) == (True, first == 0)
    assert checked("11 01 10 21").causes == ["move-order"]
    assert [mistake.what for mistake in checked("11 10 12 21").mistakes] == ["miswritten"]
    assert check_answer(maze, UCS, f"Path: {[(r + first, c + first) for r, c in ((1, 1), (2, 1), (2, 2))]}").right


def test_cells_count_from_1_where_the_start_is_left_out():
    maze = Grid(["G..", "...", "..S"], diagonal=True)
    verdict = check_answer(maze, UCS, "Path: (2, 2) (1, 1)")
    assert (verdict.right, verdict.from_zero) == (True, False)


def test_names_that_look_like_labels_stay_names():
    graph = Graph((), (("Start", "Node", 1), ("Node", "Time", 1), ("Time", "Path", 1)), ("Start",), ("Path",))
    assert check_answer(graph, UCS, "Start\nNode\nTime\nPath").right
    assert check_answer(graph, UCS, "Start g=0\nNode g=1\nTime g=2\nPath g=3").right


@pytest.mark.parametrize(
    ("head", "changes", "remarks"),
    [
        ("8-puzzle solver\nLab 2, group 21\n# my run\n", {}, [1, 2, 3]),
        (f"Start: {START}\nGoal: {SPIRAL}\n", {}, [1, 2]),
        (f"Start state:\n{grid(START)}\n\nGoal state:\n{grid(SPIRAL)}\n", {}, [1, 2, 3, 4, 6, 7, 8, 9]),
        ("Start: ", {str(SPIRAL): f"Goal: {SPIRAL}"}, []),
        ("", {" g=1": " open=3 g=1", " g=5": " open=3 g=5"}, [2, 6]),
        ("", {"=": " "}, []),
        ("", {"h=": "h2=", "f=": "F="}, []),
    ],
)
def test_what_a_program_prints_around_its_nodes(head, changes, remarks):
    for steps, right in ((STEPS, True), ([(START, 0, 9, 5), *STEPS[1:]], False)):
        text = printed(steps)
        for old, new in changes.items():
            text = text.replace(old, new)
        verdict = check_answer(EIGHT, ASTAR, head + text)
        assert (verdict.right, verdict.remarks) == (right, remarks)


def test_a_path_on_one_line_may_be_the_order_or_the_solution():
    assert check_answer(FORK, UCS, "S → A → G").solution.right
    assert check_answer(FORK, UCS, "S → B → A → G, cost 2.5").order.score == 1
    assert not check_answer(FORK, UCS, "S → A → G", part="order").right


def test_a_value_that_is_no_number_is_refused_and_a_negative_one_is_wrong():
    assert facts(check_answer(FORK, UCS, "Expanding S: g=0\nB g=-1\nA\nG")) == [(2, "g", -1, 1)]
    with pytest.raises(InputError, match="answer-bad-value"):
        check_answer(EIGHT, ASTAR, printed(STEPS).replace("h=4", "h=abc"))


def test_a_line_that_cannot_be_read_is_named():
    with pytest.raises(InputError) as refusal:
        read_answer(FORK, "Name: Ada\n\nS\nB\nZ\nG")
    assert (refusal.value.facts["line"], refusal.value.facts["value"]) == (5, "Z")


def test_no_solution_is_an_answer():
    assert check_answer(Tiles([[2, 1], [3, 0]], [[1, 2], [3, 0]]), ASTAR, "Solution: none").right
    assert not check_answer(EIGHT, ASTAR, "Решения нет").right


@pytest.mark.parametrize(
    ("text", "lines", "score"),
    [
        ("S A B C D E F G", [], 1),
        ("S B A C D E F G", [2], 7 / 8),  # Exchanged.
        ("S A C D B E F G", [3], 7 / 8),  # Put off.
        ("S A B D E F G", [4], 6 / 7),  # A leaf is left out.
        ("S B C D E F G", [2], 6 / 7),  # A parent is left out.
        ("S A B C C D E F G", [5], 8 / 9),  # Twice.
        ("S A S C D E F G", [3], 7 / 8),  # Miswritten.
        ("S A B G C D E F G", [4], 8 / 9),
        ("S A B C", [4], 4 / 8),
        ("S A B C D E F G A", [9], 8 / 9),
        ("S B A D C E F G", [2, 4], 6 / 8),
        ("S g=0,A g=1,B g=2.5,C g=3,D g=4,E g=5.5,F g=6.5,G g=7.5", [3, 6, 7, 8], 7.5 / 8),  # Handed down.
        ("S g=0,A g=1,B g=2,D g=4,C g=4.5,E g=5,F g=6,G g=7", [4, 5], 7 / 8),  # Too large, and so taken late.
    ],
)
def test_one_mistake_costs_once(text, lines, score):
    verdict = check_answer(TREE, UCS, text.replace("," if "," in text else " ", "\n"), with_causes=False)
    assert ([mistake.line for mistake in verdict.mistakes], verdict.score) == (lines, round(score, 3))


@pytest.mark.parametrize("method", [Method("ids"), Method("idastar", "misplaced"), Method("bfs", direction="both")])
def test_one_mistake_costs_once_where_the_method_cannot_follow_the_student(method):
    trace = solve(EIGHT, method)
    lines = [EIGHT.text(trace.state(row)) for row in trace.taken.tolist() if not trace.is_cut(row)]
    at = len(lines) - 4
    for middle in ([lines[at + 1]], [lines[at + 1], lines[at]], ["1 2 3/4 5 6/7 8 0", lines[at + 1]]):
        text = "\n".join([*lines[:at], *middle, *lines[at + 2 :]])
        assert [mistake.line for mistake in check_answer(EIGHT, method, text).mistakes] == [at + 1]


def test_a_solution_is_a_quarter_beside_an_order_and_cannot_stand_for_it():
    assert check_answer(FORK, UCS, "S B A G\nSolution: S G").score == 0.75
    assert check_answer(FORK, UCS, "Solution: S A G", part="order").score == 0.25
    assert check_answer(FORK, UCS, "Solution: S B G").score == 0.5
    assert check_answer(FORK, Method("bfs"), "Solution: S B G").right


@pytest.mark.parametrize("seed", range(60))
def test_the_model_of_a_program_takes_the_nodes_that_the_engine_takes(seed):
    rng = random.Random(seed)
    graph = replace(problem_from_json(seeded_case("graph", seed)[0]), directed=seed % 2 == 0)
    problem = rng.choice([graph, graph, graph, EIGHT, TOUR, BLOCKS, SUSSMAN])
    options = {name: rng.choice(CHOICES[name]) for name in ("goal_test", "repeats", "successor_order")}
    options |= {name: rng.random() < 0.5 for name in ("reopen", "move_to_front")}
    conventions = Conventions(**options, ties=rng.choice(CHOICES["ties"][: 3 + (problem is graph)]))
    methods = [Method(name) for name in ("bfs", "dfs", "ucs", "ids")] + [Method("dfs", depth_limit=3)]
    h = "misplaced" if problem.has_pieces else None
    methods += [Method(name, h) for name in ("greedy", "astar", "idastar", "dfs-ordered")] + [
        Method("astar", h, weight=1.5)
    ]
    for method in methods:
        method = choose(problem, replace(method, conventions=conventions))
        search, execution = (
            Search(problem, method),
            Execution(Program.following(problem, method), Space(problem, method)),
        )
        outcome = search.advance(30)
        trace = search.trace()
        assert [execution.take().values for _ in trace.taken] == [NodeValues.of(trace, row) for row in trace.taken], (
            method
        )
        assert outcome is None or execution.take() is None


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_planted_bug_is_named_and_a_right_program_is_not_blamed(name):
    where, algorithm, cause, program = PROGRAMS[name]
    wrong = 0
    for seed in range(25):
        data, given = seeded_case(where, seed)
        verdict = check_answer(problem_from_json(data), Method(algorithm), printed(program(given)))
        assert verdict.right or cause in verdict.causes, seed
        wrong += not verdict.right
        if wrong == 4:
            break
    assert bool(wrong) == bool(cause)


def test_a_fault_that_spoils_every_line_costs_once_but_another_method_is_no_slip():
    blank, greedy = (
        check_answer(EIGHT, ASTAR, printed(PROGRAMS[name][3](START))) for name in ("counts the blank", "g left out")
    )
    assert (blank.causes, blank.score) == (["blank-counted"], 0.75)
    assert greedy.causes == ["other-algorithm"] and greedy.score < 0.75


def test_two_faults_together_and_another_order_of_moves_is_not_blamed_on_ties():
    bfs = Method("bfs", conventions=Conventions(successor_order="reversed", goal_test="selection"))
    trace = solve(EIGHT, bfs)
    text = "\n".join(EIGHT.text(trace.state(row)) for row in trace.taken)
    assert check_answer(EIGHT, Method("bfs"), text).causes == ["goal-test", "move-order"]


@pytest.mark.parametrize(
    "method", [Method("idastar", "manhattan"), Method("astar", f="g + 2*h"), Method("astar", direction="both")]
)
def test_causes_under_other_methods(method):
    trace = solve(EIGHT, replace(method, heuristic="misplaced"))
    text = "\n".join(f"{EIGHT.text(trace.state(row))} h={trace.h(row)}" for row in trace.taken)
    assert check_answer(EIGHT, method, text).causes == ["other-heuristic"]


def test_a_tie_broken_by_hand_and_a_slip_that_nothing_explains():
    star = Graph((), (*(("S", name, 1) for name in "ABCD"), ("D", "G", 1)), ("S",), ("G",))
    assert check_answer(star, UCS, "S B D A C G").causes == ["move-order"]
    assert check_answer(star, UCS, "S B D A C G", any_tie=True).right
    assert check_answer(TREE, UCS, "S A B D C E F G").causes == []
    assert check_answer(TREE, UCS, "S A B C").causes == []


@pytest.mark.parametrize("name", ["up, down, left, right", "keeps the first path"])
def test_a_small_problem_tells_several_causes_apart(name):
    where, algorithm, cause, program = PROGRAMS[name]
    cases = (seeded_case(where, seed) for seed in range(200))
    verdicts = (
        check_answer(problem_from_json(data), Method(algorithm), printed(program(given))) for data, given in cases
    )
    small = next(verdict for verdict in verdicts if len(verdict.causes) > 1).small_problem()
    given = small.to_json() if where == "graph" else sum(small.start, ())
    assert where == "graph" or sum(small.goal, ()) == SPIRAL
    assert check_answer(small, Method(algorithm), printed(program(given))).causes == [cause]
