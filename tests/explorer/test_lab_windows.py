import csv
import xml.etree.ElementTree as ET

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit

from explorer.lab.compare_setup import ReportDialog
from explorer.lab.window import LabWindow
from explorer.views.formula.field import FormulaField
from explorer.wording.lab import comparison_notes
from search import Blocks, Graph, Method, ProblemFile, Tiles, Tour, solve
from search.lab.compare import compare as compare_methods
from search.lab.problem_sets import Case

PATIENCE_MS = 180_000
LEFT = Qt.MouseButton.LeftButton
CONTROL_SHIFT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
NILSSON = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
COURSE = Blocks([["2", "3"], ["1"], []], [["3", "2", "1"], [], []])
DETOUR = Graph(edges=[("S", "=G", 9), ("S", "<b>A", 1), ("<b>A", "=G", 1)], start=["S"], goal=["=G"], h={"<b>A": 5})


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)


@pytest.fixture
def open_lab(window, turn_to):
    """open_lab(key, problem, method): the lab's page that Ctrl+Shift+key opens."""

    def open_one(key, problem=NILSSON, method=None):
        window.document.replace(ProblemFile(problem, method or Method("astar")))
        return turn_to(key)

    return open_one


@pytest.fixture
def turn_to(qtbot, window, until):
    """Press a page's key in whichever window is active."""

    def turn(key):
        until(QApplication.activeWindow)
        qtbot.keyClick(QApplication.activeWindow(), key, CONTROL_SHIFT)
        lab = QApplication.activeWindow
        until(lambda: isinstance(lab(), LabWindow) and lab().tabs.currentIndex() == "FADRCL".index(key))
        return lab().page

    return turn


def texts(table, column):
    model = table.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def click_cell(qtbot, table, row, column):
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, column)).center())


def test_the_field_completes_and_points_at_mistakes(qtbot, until):
    field = FormulaField("h")
    qtbot.addWidget(field)
    field.set_problem(NILSSON)
    field.show()
    accepted = []
    field.accepted.connect(accepted.append)
    qtbot.keyClicks(field.edit, "2*lin")
    qtbot.keyClick(field.edit.suggestions.popup(), Qt.Key.Key_Return)
    assert (field.formula(), accepted) == ("2*linear-conflict", [])
    qtbot.keyClicks(field.edit, "/0")
    qtbot.keyClick(field.edit, Qt.Key.Key_Return)
    assert ("divides by zero" in field.message.text(), accepted) == (True, [])
    qtbot.keyClicks(field.edit, ".5")
    qtbot.keyClick(field.edit, Qt.Key.Key_Return)
    assert (field.message.isVisible(), accepted) == (False, ["2*linear-conflict/0.5"])


def test_formulas_are_tried_on_the_start_and_applied(qtbot, window, open_lab, until):
    dialog = open_lab("F", method=Method("bfs")).form
    qtbot.keyClicks(dialog.h.edit, "manhattan - 9")
    until(lambda: "negative" in dialog.h.message.text())
    assert not dialog.apply_button.isEnabled()
    qtbot.keyClicks(dialog.h.edit, "*0")
    qtbot.keyClicks(dialog.f.edit, "g + 1.5*h")
    until(lambda: "h = 5 and f = 7.5" in dialog.preview.text())
    qtbot.mouseClick(dialog.apply_button, LEFT)
    assert window.document.method == Method("astar", "manhattan - 9*0", "g + 1.5*h")
    until(lambda: window.run.trace is not None and window.run.trace.f(0) == 7.5)


def test_a_counterexample_is_a_click_from_being_the_start(qtbot, qtmodeltester, window, open_lab, until):
    audit = open_lab("A", COURSE, Method("astar", "obstruction"))
    until(lambda: audit.found)
    assert "32 of 60 states" in audit.admissible.text()
    table = audit.tabs.tables[0]
    click_cell(qtbot, table, 1, 4)
    assert window.document.problem.start == audit.found.overestimates[1].state
    qtmodeltester.check(table.model())
    window.document.replace(ProblemFile(NILSSON))
    assert audit.found is None
    until(lambda: audit.found)
    assert "Admissible" in audit.admissible.text()


def test_a_route_is_not_offered_as_the_start(qtbot, window, open_lab, until):
    tour = Tour(tuple("ABC"), ((0, 1, 5), (1, 0, 2), (5, 2, 0)), "A")
    audit = open_lab("A", tour, Method("astar", "3*mst"))
    until(lambda: audit.found)
    table = audit.tabs.tables[0]
    assert not any(column.link for column in table.results.columns) and "can't be made the start" in audit.notes.text()
    click_cell(qtbot, table, 1, 0)
    qtbot.keyClick(table, Qt.Key.Key_Return)
    assert window.document.problem == tour and not window.document.modified


def test_tables_and_charts_are_copied_and_saved(qtbot, open_lab, until, tmp_path):
    audit = open_lab("A", DETOUR)
    until(lambda: audit.found)
    qtbot.mouseClick(audit.tabs.bar.copy_button, LEFT)
    copied = QGuiApplication.clipboard().mimeData()
    assert copied.text().splitlines()[1] == "<b>A\t5\t1\t4"
    assert "&lt;b&gt;A" in copied.html()
    qtbot.mouseClick(audit.chart_bar.copy_button, LEFT)
    assert QGuiApplication.clipboard().image().width() > 400
    QGuiApplication.clipboard().clear()

    audit.tabs.setCurrentIndex(1)
    audit.tabs.bar.save_to(tmp_path / "drops.csv")
    rows = list(csv.reader((tmp_path / "drops.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1] == ["<b>A", "5", "'=G", "0", "1"]
    for name in ("chart.svg", "chart.png"):
        audit.chart_bar.save_to(tmp_path / name)
    assert "h > h*" in "".join(ET.parse(tmp_path / "chart.svg").getroot().itertext())
    assert not QImage(str(tmp_path / "chart.png")).isNull()
    audit.chart_bar.save_to(tmp_path / "chart.png" / "inside.png")
    assert audit.failure.isVisible()
    audit.chart_bar.save_to(tmp_path / "chart.png")
    assert not audit.failure.isVisible()


def test_strength_lists_the_nodes_that_only_one_expands(open_lab, until):
    strength = open_lab("D")
    until(lambda: strength.found)
    assert "“Manhattan” is at least “Misplaced”" in strength.verdict.text()
    assert [texts(table, 0) for table in strength.tabs.tables[:2]] == [[], ["2 8 3/0 1 4/7 6 5"]]


def test_a_race_keeps_one_clock(qtbot, open_lab, until):
    race = open_lab("R")
    for _ in range(2):
        qtbot.mouseClick(race.add_button, LEFT)
    assert not race.add_button.isEnabled()
    qtbot.mouseClick(race.lanes[3].remove_button, LEFT)
    spreads = []
    race.clock.changed.connect(lambda: spreads.append({race.clock.step - lane.run.step for lane in race.lanes}))
    race.clock.speed = 100
    qtbot.mouseClick(race.play_button, LEFT)
    until(lambda: not race.clock.running)
    assert min(map(min, spreads)) == 0
    assert [lane.score.text().split(":")[0] for lane in race.lanes] == ["Place 3", "Place 1", "Place 2"]
    assert [lane.run.trace.expanded for lane in race.lanes] == [26, 5, 6]
    qtbot.keyClick(race.slider, Qt.Key.Key_Home)
    qtbot.keyClick(race.slider, Qt.Key.Key_Right)
    assert [lane.run.step for lane in race.lanes] == [1, 1, 1]


def test_the_legend_has_the_cut_off_mark_only_when_a_method_cuts(qtbot, open_lab):
    race = open_lab("R")
    assert "Cut off" not in race.legend.accessibleDescription()
    qtbot.keyClicks(race.lanes[0].picker.algorithm, "Iter")
    assert "Cut off" in race.legend.accessibleDescription()


def test_a_comparison_outlives_its_window_and_goes_into_the_report(qtbot, window, open_lab, turn_to, until, tmp_path):
    compare = open_lab("C")
    assert not compare.report_button.isEnabled()
    qtbot.mouseClick(compare.run_button, LEFT)
    until(lambda: compare.found)
    found = compare.found
    compare.window().close()
    window.activateWindow()
    until(window.isActiveWindow)
    again = turn_to("C")
    assert again.found is found and texts(again.tabs.currentWidget(), 1) == ["solved"] * 3
    qtbot.mouseClick(again.report_button, LEFT)
    choice = again.findChild(ReportDialog)
    qtbot.keyClick(choice.figures, Qt.Key.Key_Home)
    qtbot.keyClick(choice.figures, Qt.Key.Key_Space)
    qtbot.mouseClick(choice.save_button, LEFT)
    dialog = window.findChild(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(tmp_path / "lab.html"))
    dialog.accept()
    until(again.open_button.isVisible)
    assert again.notes.text().startswith("Saved lab.html."), "this window hides the status bar"
    report = (tmp_path / "lab.html").read_text("utf-8")
    assert "A*, Misplaced" in report and "the blank goes left, up, right, down" in report
    assert "<h3>Time</h3>" in report and "<h3>Cost</h3>" not in report and "Search tree" not in report


def test_a_comparison_on_random_solvable_starts(qtbot, open_lab, until):
    compare = open_lab("C", COURSE)
    qtbot.keyClicks(compare.setup.source, "Random s")
    assert compare.setup.seed.isVisible() and not compare.setup.least.isVisible()
    qtbot.mouseClick(compare.run_button, LEFT)
    until(lambda: compare.found)
    assert [means["solved"] for means in compare.found.overall] == [20] * 3
    assert len({case.name for case in compare.found.cases}) > 10
    assert texts(compare.tabs.currentWidget(), 1) == ["20 / 20"] * 3


def test_the_textbook_experiment(qtbot, open_lab, until, monkeypatch):
    monkeypatch.setattr("search.lab.compare.TEXTBOOK_COUNT", 2)
    compare = open_lab("C", COURSE)
    qtbot.mouseClick(compare.textbook_button, LEFT)
    until(lambda: compare.found)
    table = compare.tabs.currentWidget()
    assert texts(table, 0) == [str(depth) for depth in range(2, 25, 2)]
    plot = compare.chart.shown
    assert [series.name for series in plot.series] == ["Breadth-first", "A*, Misplaced", "A*, Manhattan"]
    assert plot.log
    assert plot.series[0].y[-1] > plot.series[1].y[-1] > plot.series[2].y[-1]
    for _ in range(2):
        qtbot.keyClick(table, Qt.Key.Key_Down)
        qtbot.keyClick(table, Qt.Key.Key_Space)
    assert texts(table, 0)[:2] == ["24", "22"]


def test_a_comparison_takes_formulas_and_can_be_cancelled(qtbot, open_lab, until):
    compare = open_lab("C")
    qtbot.keyClicks(compare.setup.formula.edit, "2*manhattan\r")
    qtbot.mouseClick(compare.run_button, LEFT)
    until(lambda: compare.found)
    bars = ["Breadth-first: 46", "A*, Misplaced: 13", "A*, Manhattan: 11", "A*, 2*manhattan: 11"]
    assert (compare.chart.shown.categories, compare.chart.shown.log) == (bars, False)
    qtbot.keyClick(compare.log, Qt.Key.Key_Space)
    assert compare.chart.shown.log
    qtbot.keyClick(compare.figure, Qt.Key.Key_Down)
    assert (compare.chart.shown.x_label, compare.chart.shown.log) == ("Reopened", False)
    before = compare.found
    qtbot.mouseClick(compare.textbook_button, LEFT)
    qtbot.mouseClick(compare.job_bar.cancel_button, LEFT)
    assert (compare.jobs.busy, compare.found) == (False, before)


def test_charts_follow_the_run_and_move_its_cursor(qtbot, window, open_lab, until):
    charts = open_lab("L")
    qtbot.keyClick(charts.sizes, Qt.Key.Key_F5, Qt.KeyboardModifier.ControlModifier)
    until(lambda: charts.taken.shown.series and len(charts.taken.shown.series[0].y) == 6)
    trace = window.run.trace
    assert charts.taken.shown.series[0].y.tolist() == [5] * 6
    assert charts.sizes.shown.series[0].y.tolist() == [len(trace.open_rows(step)) for step in range(7)]
    window.run.seek(4)
    assert charts.sizes.marker.value() == 4
    charts.grab()
    place = charts.taken.mapFromScene(charts.taken.plotItem.vb.mapViewToScene(QPointF(2, 5)))
    qtbot.mouseClick(charts.taken.viewport(), LEFT, pos=place)
    qtbot.keyClick(charts.taken, Qt.Key.Key_Left)
    assert window.run.step == 1
    window.run.reset()
    assert not charts.sizes.shown.series


def test_the_optimum_is_offered_after_a_dearer_answer(qtbot, window, until):
    window.document.replace(ProblemFile(DETOUR, Method("greedy")))
    window.run.go_to()

    def offer():
        buttons = window.findChildren(QAbstractButton)
        return next((button for button in buttons if button.isVisible() and button.text() == "Show the optimum"), None)

    until(offer)
    qtbot.mouseClick(offer(), LEFT)
    until(lambda: window.run.finished)
    assert (window.run.trace.optimal, window.run.trace.solution.cost) == (True, solve(DETOUR).solution.cost)


def test_the_lab_is_one_window_beside_the_problem(window, open_lab, turn_to, until, monkeypatch):
    monkeypatch.setattr(type(window.screen()), "availableGeometry", lambda _: window.frameGeometry())
    lab = open_lab("F").window()
    for key in "ADRCL":
        assert turn_to(key).window() is lab
    for problem in (NILSSON, DETOUR):
        window.document.replace(ProblemFile(problem))
        editor = window.workspace.editor
        until(lambda editor=editor: lab.geometry().left() > editor.mapToGlobal(editor.rect().topRight()).x())
        assert window.geometry().contains(lab.geometry())


def test_a_hidden_page_waits_and_then_shows_the_new_problem(qtbot, window, open_lab, turn_to, until):
    audit = open_lab("A")
    turn_to("F")
    window.document.replace(ProblemFile(DETOUR))
    until(lambda: not audit.settle.isActive())
    assert audit.found is None and not audit.jobs.busy
    turn_to("A")
    until(lambda: audit.found)
    assert audit.found.problem == DETOUR


def test_a_small_problem_has_h_beside_the_true_cost_of_every_state(open_lab, until):
    edges = [("S", "A", 1), ("A", "G", 2.5), ("S", "D", 1)]
    audit = open_lab("A", Graph(edges=edges, start=["S"], goal=["G"], h={"S": 3, "A": 2, "D": 7}))
    until(lambda: audit.found)
    table = audit.tabs.tables[2]
    assert audit.tabs.isTabVisible(2) and sorted(zip(*(texts(table, i) for i in range(3)), strict=True)) == [
        ("A", "2", "2.5"), ("D", "7", "∞"), ("G", "0", "0"), ("S", "3", "3.5")
    ]  # fmt: skip


def test_a_formula_stays_in_every_list_once_written(qtbot, window, open_lab, turn_to, until):
    audit = open_lab("A")
    qtbot.keyClick(audit.picker.choice, Qt.Key.Key_End)
    qtbot.keyClicks(audit.picker.field.edit, "2*manhattan\r")
    qtbot.keyClick(audit.picker.choice, Qt.Key.Key_Home)
    assert "2*manhattan" in audit.picker.choice.values and "2*manhattan" in window.toolbar.heuristic.values
    qtbot.keyClicks(turn_to("F").form.h.edit, "3*misplaced\r")
    assert window.document.method.heuristic == "3*misplaced"
    turn_to("A")
    until(lambda: audit.found and audit.found.heuristic == "3*misplaced")
    window.document.edit_method("", heuristic="manhattan")
    for choice in (window.toolbar.heuristic, turn_to("D").pickers[1].choice):
        assert {"2*manhattan", "3*misplaced"} <= set(choice.values)
    window.document.replace(ProblemFile(COURSE, Method("astar")))
    assert {"2*manhattan", "3*misplaced"} & set(window.toolbar.heuristic.values) == {"3*misplaced"}


def test_every_run_that_the_means_leave_out_is_counted():
    cut_off = Graph(edges=[("S", "A", 1), ("G", "A", 1)], start=["S"], goal=["G"])
    methods = [Method("bfs", max_nodes=20), Method("dfs", depth_limit=2)]
    found = compare_methods([Case("", NILSSON), Case("", DETOUR), Case("", cut_off)], methods)
    assert sum(means["runs"] - means["solved"] for means in found.overall) == 4
    assert "4 runs are left out (out of budget: 1; depth limit: 1; no solution: 2)." in comparison_notes(found)


def test_depth_limited_search_is_compared_with_the_limit_beside_it(qtbot, open_lab, until):
    compare = open_lab("C")
    methods, limit = compare.setup.algorithms, compare.setup.numbers["depth-limited"]
    row = methods.visualItemRect(methods.findItems("Depth-limited search", Qt.MatchFlag.MatchExactly)[0])
    assert limit.isVisible() and limit.y() == row.top()
    qtbot.mouseClick(methods.viewport(), LEFT, pos=QPoint(row.left() + 10, row.center().y()))
    qtbot.keyClick(limit, Qt.Key.Key_Down)
    qtbot.mouseClick(compare.run_button, LEFT)
    until(lambda: compare.found)
    assert [method.depth_limit for method in compare.found.methods] == [None, 30, None, None]
