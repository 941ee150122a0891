import pytest
from PySide6.QtCore import Qt

from explorer.views.inspector.panel import Inspector
from search import Blocks, Conventions, Graph, Method, Tiles
from search.files.native import from_json

EIGHT = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
BLOCKS = Blocks([["2", "3"], ["1"], []], [["3", "2", "1"], [], []])
EDGES = (("A", "B", 3), ("B", "C", 3), ("C", "D", 3), ("A", "C", 8), ("A", "D", 10))
REOPENING = Graph((), EDGES, ("A",), ("D",), {"A": 9, "B": 6}, True)


@pytest.fixture
def inspect(qtbot, finished_run):
    def inspect(problem, method, step=None):
        run = finished_run(problem, method)
        run.seek(run.step if step is None else step)
        inspector = Inspector(run)
        qtbot.addWidget(inspector)
        inspector.resize(300, 600)
        inspector.show()
        return run, inspector

    return inspect


def words(inspector):
    return inspector.text.toPlainText()


def test_the_courses_blocks_node_has_its_sum(inspect):
    run, inspector = inspect(BLOCKS, Method("astar", "obstruction"), 1)
    run.select(run.trace.find(BLOCKS.parse("2 3 1//"))[0])
    assert "h = 2 + 2 + 2 + 1 = 7" in words(inspector)
    assert "Under other blocks (2, 3): +3" in words(inspector)
    assert "f = g + h = 1 + 7 = 8" in words(inspector)


def test_a_backward_node_is_measured_against_the_start(inspect):
    _, inspector = inspect(EIGHT, Method("astar", "misplaced", direction="backward"), 0)
    assert "h = 1 + 1 + 1 + 1 = 4" in words(inspector)


@pytest.mark.parametrize(
    ("goal", "h", "ties", "sentence"),
    [
        ("Y", {}, "default", "A goal wins a tie"),
        ("G", {"X": 1}, "default", "The smaller h won: 0 against 1"),
        ("G", {}, "default", "shared the least h with #3 Y, but entered OPEN first"),
        ("G", {}, "newest", "entered OPEN last"),
        ("G", {}, "alphabetical", "first in the alphabet"),
    ],
)
def test_it_names_the_tie_rule_that_decided(inspect, goal, h, ties, sentence):
    graph = Graph((), (("S", "X", 2 - h.get("X", 0)), ("S", "Y", 2), ("Y", "G", 1)), ("S",), (goal,), h, True)
    _, inspector = inspect(graph, Method("astar", conventions=Conventions(ties=ties)), 2)
    assert sentence in words(inspector)


def test_it_tells_a_reopening_from_both_ends(inspect):
    run, inspector = inspect(REOPENING, Method("astar"), 3)
    assert "(f: 6 < 8): it replaces #3 of CLOSED" in words(inspector)
    run.select(2)
    assert "At step 3, #5 C replaced it" in words(inspector)
    assert "The new path is no better (g: 11 ≥ 10)" in words(inspector)


def test_it_says_when_only_the_convention_dropped_a_better_path(inspect):
    _, inspector = inspect(REOPENING, Method("astar", conventions=Conventions(reopen=False)), 3)
    assert "reopening is off" in words(inspector)


def test_it_gives_the_bound_and_the_cut(inspect):
    _, inspector = inspect(EIGHT, Method("idastar", "manhattan"), 2)
    assert "Iteration 1, bound 5" in words(inspector)
    assert "Its f, 7, is over the bound of 5" in words(inspector)


def test_it_counts_what_the_informed_operator_skipped(inspect):
    blocks = Blocks([["A", "C"], ["B"], []], [["A", "B", "C"], [], []])
    run, inspector = inspect(blocks, Method("bfs", informed=True))
    said = set()
    for step in range(1, run.trace.steps + 1):
        run.seek(step)
        moves = len(blocks.successors(run.trace.state(run.trace.taken[step - 1])))
        skipped = moves - len(inspector.facts.step.children)
        assert (f"skipped {skipped} of the {moves} possible moves" in words(inspector)) == (skipped > 0)
        said.add(skipped > 0)
    assert True in said


def test_a_link_selects_its_node_and_names_stay_text(qtbot, inspect):
    graph = Graph((), (("<b>&", "Київ", 1),), ("<b>&",), ("Київ",), {}, True)
    run, inspector = inspect(graph, Method("ucs"))
    assert "#1 <b>& → #2 Київ" in words(inspector)
    link = inspector.text.document().find("#1")
    link.setPosition(link.position() - 1)
    qtbot.mouseClick(inspector.text.viewport(), Qt.MouseButton.LeftButton, pos=inspector.text.cursorRect(link).center())
    assert run.selection == 0
    assert "#1 <b>&" in inspector.heading.text()


def test_every_case_is_explained_at_its_last_step(case_run, inspect):
    problem, options, expect = case_run
    _, inspector = inspect(from_json(problem).problem, Method(**options))
    assert (f"Taken at step {len(expect['steps'])}." in words(inspector)) == bool(expect["steps"])


def test_only_the_goal_on_the_solution_ends_it(inspect):
    run, inspector = inspect(Graph((), (("S", "X", 1), ("S", "Y", 1)), ("S",), ("X", "Y")), Method("bfs"))
    for row, ends_here in ((1, True), (2, False)):
        run.select(row)
        assert ("The solution ends here" in words(inspector)) == ends_here
