import itertools

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from explorer.views.algorithm.fine_step import line_route
from explorer.views.algorithm.flowchart import Flowchart
from explorer.views.algorithm.line_list import LineList
from explorer.views.algorithm.pane import AlgorithmPane
from explorer.views.lists.panel import ListsPanel
from explorer.wording.algorithms import FAILED, SOLVED, algorithm_lines, numbered_texts
from search import Conventions, Graph, Method, solve
from search.methods.algorithms import ALGORITHMS

EDGES = (("S", "A", 1), ("S", "B", 4), ("A", "B", 1), ("B", "S", 1), ("B", "G", 2), ("X", "Y", 1))
SOLVABLE = Graph((), EDGES, ("S",), ("G",), {}, True)
HOPELESS = Graph((), EDGES, ("S",), ("Y",), {}, True)
METHODS = [
    *(Method(algorithm, exhaust=True) for algorithm in ALGORITHMS),
    *(Method(algorithm, direction="both") for algorithm in ("bfs", "ucs", "astar")),
    Method("dfs", depth_limit=2),
    Method("bfs", direction="backward", conventions=Conventions(goal_test="selection")),
    Method("astar", conventions=Conventions(goal_test="generation", repeats="path")),
]


def text(method):
    return " ".join(line.text for line in algorithm_lines(method)).replace("\xa0", " ")


@pytest.mark.parametrize(("graph", "method"), list(itertools.product((SOLVABLE, HOPELESS), METHODS)))
def test_the_chart_ends_exactly_where_the_search_does(graph, method):
    trace = solve(graph, method)
    lines = algorithm_lines(trace.method)
    endings = [line_route(lines, trace, step).ending for step in range(trace.steps + 1)]
    assert endings == [None] * trace.steps + [SOLVED if trace.outcome == "solved" else FAILED]
    assert "{" not in text(trace.method)


def test_the_lines_follow_the_conventions():
    assert "reopening a closed one" in text(Method("astar"))
    assert "reopening" not in text(Method("astar", conventions=Conventions(reopen=False)))
    assert "state is on CLOSED" in text(Method("bfs", conventions=Conventions(repeats="closed")))
    assert "Drop" not in text(Method("bfs", conventions=Conventions(repeats="none")))
    assert "f = g + 1.5 × h" in text(Method("astar", weight=1.5))
    assert "inverse moves" in text(Method("ucs", direction="backward"))
    assert "depth 3, leave it unexpanded and go to (2)" in text(Method("dfs", depth_limit=3))


@pytest.mark.parametrize("repeats", ["all", "closed"])
@pytest.mark.parametrize(
    ("method", "beginnings"),
    [
        ({"algorithm": "bfs"}, ["Expand", "If one of them is a goal"]),
        ({"algorithm": "dfs", "depth_limit": 5}, ["If n is at depth 5", "Expand", "If one of them is a goal"]),
        ({"algorithm": "ucs"}, ["If n is a goal", "Expand", "Go to (2)"]),
        ({"algorithm": "astar"}, ["If n is a goal", "Expand", "Put the children", "Drop any other", "Go to (2)"]),
    ],
)
def test_the_steps_are_numbered_as_in_the_course(method, beginnings, repeats):
    texts = numbered_texts(algorithm_lines(Method(**method, conventions=Conventions(repeats=repeats))))
    beginnings = ["Put the start", "If OPEN is empty", "Move the", *beginnings]
    assert [text[: len(beginning)] for text, beginning in zip(texts, beginnings, strict=True)] == beginnings
    assert texts[-1].endswith("Go to (2).")


@pytest.fixture
def pane(qtbot, make_run):
    run = make_run(SOLVABLE, Method("ucs"))
    pane = AlgorithmPane(run)
    qtbot.addWidget(pane)
    with qtbot.waitActive(pane):
        pane.show()
    return run, pane


def press(qtbot, run, pane, modifier=Qt.KeyboardModifier.NoModifier):
    before = (run.step, pane.lit)
    qtbot.keyClick(pane, Qt.Key.Key_F9, modifier)
    qtbot.waitUntil(lambda: (run.step, pane.lit) != before)
    return run.step, pane.lines[pane.lit].key


def test_fine_steps_walk_the_lines_and_back(qtbot, pane):
    run, pane = pane
    forward = [press(qtbot, run, pane) for _ in range(9)]
    step_one = [(1, key) for key in ("take", "goal", "expand", "repeats", "insert", "again", "empty")]
    assert forward == [(0, "empty"), *step_one, (2, "take")]
    back = [press(qtbot, run, pane, Qt.KeyboardModifier.ShiftModifier) for _ in range(9)]
    assert back == [*forward[-2::-1], (0, "start")]


def test_children_reach_open_only_at_their_line(qtbot, pane):
    run, pane = pane
    lists = ListsPanel(run)
    qtbot.addWidget(lists)
    lists.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    lists.show()
    pane.activateWindow()
    qtbot.waitUntil(pane.isActiveWindow)
    sizes = {press(qtbot, run, pane)[1]: lists.open[0].model().rowCount() for _ in range(6)}
    assert sizes == {"empty": 1, "take": 0, "goal": 0, "expand": 0, "repeats": 0, "insert": 2}


def test_the_flowchart_is_another_view_of_the_same_lines(qtbot, pane):
    _, pane = pane
    as_list = pane.grab().toImage()
    qtbot.keyClick(pane, Qt.Key.Key_F12)
    assert pane.actions()[2].isChecked()
    assert pane.grab().toImage() != as_list


@pytest.mark.parametrize("algorithm", ["ucs", "bfs"])
def test_past_the_goal_the_chart_ends_only_when_open_is_empty(qtbot, finished_run, algorithm):
    run = finished_run(Graph((), EDGES, ("S",), ("A", "G"), {}, True), Method(algorithm))
    pane = AlgorithmPane(run)
    qtbot.addWidget(pane)
    pane.show()
    first = run.step
    run.set_speed(None)
    run.pass_goal()
    qtbot.waitUntil(lambda: run.finished and run.step > first)
    routes = [line_route(pane.lines, run.trace, step) for step in range(run.step + 1)]
    assert len(run.trace.goals) == 2
    assert [each.ending for each in routes] == [None] * run.step + [SOLVED]
    assert pane.lines[pane.lit].key == "empty"
    run.reset()
    run.load(SOLVABLE, Method("ucs"))
    assert pane.lines == algorithm_lines(Method("ucs"))


def test_the_type_shrinks_before_the_list_scrolls(qtbot, pane):
    _, pane = pane
    lines, last = pane.findChild(LineList), len(pane.lines) - 1
    pane.setStyleSheet("QWidget { font-size: 20px }")
    pane.resize(320, 1500)
    qtbot.waitUntil(lambda: lines.height() > 1400)
    full = round(lines.place_of(last).bottom())
    pane.resize(320, pane.height() - lines.height() + full - 20)
    qtbot.waitUntil(lambda: lines.height() < full)
    assert lines.place_of(last).bottom() <= lines.parentWidget().height()


@pytest.mark.parametrize("method", [Method("bfs"), Method("astar"), Method("dfs", depth_limit=2), Method("ids")])
def test_every_decision_of_the_flowchart_has_its_yes_and_no(qtbot, monkeypatch, method):
    written = []

    class Recorder(QPainter):
        def drawText(self, *args):
            written.append(args[-1])

    monkeypatch.setattr("explorer.views.algorithm.flowchart.QPainter", Recorder)
    chart, lines = Flowchart(), algorithm_lines(method)
    qtbot.addWidget(chart)
    chart.set_lines(lines)
    chart.grab()
    assert written.count("yes") == written.count("no") == sum(bool(line.question) for line in lines) > 0
