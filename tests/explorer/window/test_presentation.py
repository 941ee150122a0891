"""Presentation mode, worked with a clicker."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollBar

from explorer.painters.diagram.diagram import Stroke
from explorer.state import settings
from explorer.state.examples import examples
from explorer.views.algorithm.line_list import LineList
from explorer.widgets import theme
from explorer.window.presentation.mode import type_scale
from search import Method
from search.files.native import ProblemFile
from search.history.trace import Status
from search.kinds.graph.problem import Graph
from search.methods.algorithms import ALGORITHMS


def test_presentation_is_stepped_with_a_clicker(window, user):
    lists = window.workspace.lists
    size = lists.font().pointSizeF()
    user.press(window, "F11")
    assert window.isFullScreen()
    assert not window.toolbar.isVisible() and not window.workspace.editor.isVisible()
    assert lists.font().pointSizeF() > 1.2 * size
    for key, step in (("PgDown", 1), ("Right", 2), ("F10", 3), ("PgUp", 2)):
        user.press(window, key)
        user.wait(lambda step=step: window.run.step == step)
    user.press(window, "Esc")
    assert window.toolbar.isVisible() and not window.isFullScreen()
    assert lists.font().pointSizeF() == size


def test_a_clicker_goes_on_through_the_solution_and_back(window, user):
    theme.set_animated(False)
    workspace, run = window.workspace, window.run
    trace = user.finish(window)
    user.press(window, "F11")
    assert workspace.lists.isVisible() and not workspace.playback.isVisible()
    for key, playhead in (("PgDown", 0), ("PgDown", 1), ("PgDown", 2), ("PgUp", 1), ("PgUp", 0), ("PgUp", None)):
        user.press(window, key)
        user.wait(lambda playhead=playhead: run.playhead == playhead)
        assert workspace.playback.isVisible() == (playhead is not None) != workspace.lists.isVisible()
    user.press(window, "PgUp")
    assert run.step == trace.steps - 1
    user.press(window, "Esc")
    assert workspace.inspector.isVisible()


def test_presentation_shows_the_goal(window, user):
    goal = window.presentation.stage.goal
    assert not goal.isVisible()
    user.press(window, "F11")
    assert goal.isVisible() and goal.accessibleName() == "Goal: 1 2 3/8 0 4/7 6 5"
    user.wait(lambda: goal.height() > 80)
    before = goal.grab().toImage()
    window.document.edit("", problem=replace(window.document.problem, goal=window.document.problem.start))
    assert goal.grab().toImage() != before
    for name, words in (("romania", "Goal: Bucharest"), ("four-cities", "Goal: all cities, then A")):
        window.document.replace(next(each for each in examples() if each.name == name).load())
        user.press(window, "M")  # The goal then stands where the map was.
        assert goal.heading.text() == words and not goal.room.isVisible()


def step_to(window, user, step):
    while (before := window.run.step) < step:
        user.press(window, "PgDown")
        user.wait(lambda before=before: window.run.step > before)


def test_the_type_takes_the_same_share_of_any_projector():
    assert type_scale(QSize(1920, 1080)) / 1080 == pytest.approx(type_scale(QSize(1280, 720)) / 720)


def fill(window, user, qtbot, size):
    """Present as on a screen of this size. The test's own screen is smaller than a projector's."""
    window.screen = lambda: SimpleNamespace(size=lambda: size)
    user.press(window, "F11")
    window.showNormal()
    window.resize(size)
    qtbot.wait(20)


@pytest.mark.parametrize("size", [QSize(1024, 768), QSize(1366, 768), QSize(1920, 1080)], ids=str)
def test_the_tree_has_three_fifths_of_the_screen_and_nothing_scrolls(window, user, qtbot, size):
    window.document.edit_method("", algorithm="bfs", heuristic=None)
    fill(window, user, qtbot, size)
    tree = window.workspace.tree
    for keys in (["PgDown", "PgDown", "2", "1", "4"], ["2", "1", "4", "End"], ["PgDown", "PgDown"]):
        for key in keys:
            user.press(window, key)
        user.wait(lambda: tree.settled and not window.run.running and not window.presentation.cursor.travelling)
        qtbot.wait(20)
        assert window.size() == size and tree.width() * tree.height() >= 0.6 * size.width() * size.height()
        assert not any(bar.isVisible() for bar in window.findChildren(QScrollBar))
    assert window.run.trace.size == 47 and window.workspace.playback.isVisible()


@pytest.mark.parametrize("size", [QSize(1024, 768), QSize(1366, 768)], ids=str)
def test_every_algorithm_fits_beside_the_other_panels_in_russian(start_application, user, qtbot, size):
    application = start_application()
    old = application.window
    old.appearance.languages["ru"].trigger()
    user.wait(lambda: application.window is not old)
    window = application.window
    user.open_example(window, "romania")
    fill(window, user, qtbot, size)
    user.press(window, "2")
    scrolling = []
    for name in ALGORITHMS:
        window.document.edit("", method=Method(name))
        user.finish(window)
        for view in ("lines", "flowchart"):
            qtbot.wait(5)
            scrolling += [(name, view, bar.maximum()) for bar in window.findChildren(QScrollBar) if bar.isVisible()]
            user.press(window, "F12")
    assert scrolling == [] and window.size() == size


def test_a_long_list_says_how_many_nodes_are_out_of_view(window, user, qtbot):
    user.open_example(window, "hardest-eight")
    window.document.edit("", method=Method("bfs", max_nodes=500))
    fill(window, user, qtbot, QSize(1366, 768))
    user.finish(window)
    qtbot.wait(20)
    assert not any(bar.isVisible() for bar in window.findChildren(QScrollBar))
    for table in (window.workspace.lists.open[0], window.workspace.lists.closed[0]):
        cells = [table.visualRect(table.nodes.index_of(place)) for place in range(table.nodes.count)]
        shown = [table.viewport().rect().contains(cell) for cell in cells]
        assert table.out_of_view == shown.count(False) > 0 and shown[0 if table.is_open else -1]


def test_the_figure_of_47_nodes_is_whole_and_readable(window, user, qtbot):
    window.document.edit_method("", algorithm="bfs", heuristic=None)
    fill(window, user, qtbot, QSize(1366, 768))
    user.press(window, "W")
    user.finish(window)
    tree = window.workspace.tree
    user.wait(lambda: tree.settled and tree.scene.figure.size == 47)
    drawing = tree.drawing()
    assert all(drawing.area.contains(drawing.frame(node)) for node in range(47))
    assert drawing.projection.zoom * drawing.style.painter.text_pixels() >= 9


def test_panels_hide_and_the_workspace_comes_back_whole(window, user):
    workspace, tree = window.workspace, window.workspace.tree
    user.press(window, "F11")
    for key in "134":
        user.press(window, key)
    user.wait(lambda: tree.width() > 0.95 * window.width())
    assert not workspace.lists.isVisible()
    user.press(window, "Esc")
    views = (tree, workspace.lists, workspace.algorithm, workspace.editor, workspace.inspector, workspace.legend)
    assert all(view.isVisible() and workspace.isAncestorOf(view) for view in views)
    user.press(window, "3")
    assert "lists" not in window.presentation.view


def test_the_order_of_open_can_be_covered(window, user):
    table = window.workspace.lists.open[0]
    user.press(window, "F11")
    step_to(window, user, 3)
    order = window.run.trace.open_rows(3).tolist()
    user.press(window, "C")
    assert table.listing.rows.tolist() != order and sorted(table.listing.rows) == sorted(order)
    assert table.title == "OPEN, shuffled"
    user.press(window, "Esc")
    assert (table.listing.rows.tolist(), table.title) == (order, "OPEN")


@pytest.mark.parametrize("letter", "ию")
def test_the_blank_button_works_under_a_cyrillic_layout(window, user, letter):
    user.press(window, "F11")
    QTest.sendKeyEvent(QTest.KeyAction.Press, window.focusWidget(), Qt.Key(ord(letter.upper())), letter, Qt.NoModifier)
    assert window.run.running


def test_the_map_shows_a_node_being_reopened(window, user):
    user.open_example(window, "reopening")
    user.press(window, "F11")
    view = window.presentation.stage.map
    for step, status in ((1, Status.OPEN), (2, Status.CURRENT), (3, Status.OPEN)):
        step_to(window, user, step)
        assert view.isVisible() and view.picture.marks.status[view.picture.diagram.index["C"]] == status
    strokes = {
        edge[:2]: stroke for edge, stroke in zip(view.picture.diagram.edges, view.picture.marks.strokes, strict=True)
    }
    assert (strokes["A", "C"], strokes["B", "C"]) == (Stroke.ABANDONED, Stroke.FRESH)
    window.open_file(ProblemFile(Graph((), [(f"n{i}", f"n{i + 1}", 1) for i in range(40)], ["n0"], ["n1"])))
    assert not view.isVisible()


def test_the_map_of_a_tour_has_its_distances_and_the_route_just_taken(window, user):
    user.open_example(window, "four-cities")
    user.press(window, "F11")
    step_to(window, user, 3)
    view = window.presentation.stage.map
    assert sorted(view.picture.diagram.costs) == [3, 4, 5, 6, 8, 9]
    assert [
        edge for edge, stroke in zip(view.picture.diagram.edges, view.picture.marks.strokes, strict=True) if stroke
    ] == [("A", "D", 6)]


def test_a_clicker_plays_another_optimal_solution_to_its_end(window, user):
    theme.set_animated(False)
    workspace = window.workspace
    user.open_example(window, "four-cities")
    user.finish(window)
    user.press(window, "F11")
    user.press(window, "Alt+A")
    user.wait(workspace.solutions.isVisible)
    if list(workspace.playback.states) == list(window.run.trace.solution.states):
        user.click(workspace.solutions.next)
    for key, position in (*(("PgDown", move) for move in (1, 2, 3, 4)), *(("PgUp", move) for move in (3, 2, 1, 0))):
        user.press(window, key)
        user.wait(lambda position=position: workspace.playback.position == position)
    user.press(window, "PgUp")
    assert workspace.lists.isVisible() and window.run.finished


def test_leaving_keeps_the_lit_line_in_view(window, user):
    settings.remember("layout/pieces-1", "600 100")
    user.press(window, "F11")
    step_to(window, user, 2)
    user.press(window, "Esc")
    pane = window.workspace.algorithm
    lines = pane.findChild(LineList)
    user.wait(lambda: lines.visibleRegion().boundingRect().height() < lines.height())
    user.wait(lambda: lines.visibleRegion().contains(lines.place_of(pane.lit).center().toPoint()))


def test_the_reason_for_a_tie_is_given_in_large_type(window, user, qtbot):
    user.open_example(window, "course-blocks")
    fill(window, user, qtbot, QSize(1366, 768))
    step_to(window, user, 3)
    explanation = window.presentation.stage.explanation
    assert "entered OPEN first." in explanation.text and explanation.fitting_font().pixelSize() >= 14
