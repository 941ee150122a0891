"""Presentation mode, worked with a clicker."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QSize

from explorer.painters.diagram.diagram import Stroke
from explorer.state import settings
from explorer.state.examples import examples
from explorer.views.algorithm.line_list import LineList
from explorer.widgets import theme
from explorer.window.menus.presentation import type_scale
from search.files.native import ProblemFile
from search.history.trace import Status
from search.kinds.graph.problem import Graph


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
    assert workspace.inspector.isVisible() and not workspace.playback.isVisible()
    for key, playhead in (("PgDown", 0), ("PgDown", 1), ("PgDown", 2), ("PgUp", 1), ("PgUp", 0), ("PgUp", None)):
        user.press(window, key)
        user.wait(lambda playhead=playhead: run.playhead == playhead)
        assert workspace.playback.isVisible() == (playhead is not None) != workspace.inspector.isVisible()
    user.press(window, "PgUp")
    assert run.step == trace.steps - 1
    user.press(window, "Esc")
    assert workspace.cards["inspector"].parent() is workspace.cards["lists"].parent()


def test_presentation_shows_the_goal(window, user):
    goal = window.workspace.goal
    assert not goal.isVisible()
    user.press(window, "F11")
    assert goal.isVisible() and goal.accessibleName() == "Goal: 1 2 3/8 0 4/7 6 5"
    user.wait(lambda: goal.height() > 80)
    before = goal.grab().toImage()
    window.document.edit("", problem=replace(window.document.problem, goal=window.document.problem.start))
    assert goal.grab().toImage() != before
    for name, words in (("romania", "Goal: Bucharest"), ("four-cities", "Goal: all cities, then A")):
        window.document.replace(next(each for each in examples() if each.name == name).load())
        assert goal.heading.text() == words and not goal.room.isVisible()


def step_to(window, user, step):
    while (before := window.run.step) < step:
        user.press(window, "PgDown")
        user.wait(lambda before=before: window.run.step > before)


def test_the_type_takes_the_same_share_of_any_projector():
    assert type_scale(QSize(1920, 1080)) / 1080 == pytest.approx(type_scale(QSize(1280, 720)) / 720)


def test_the_tree_keeps_its_room_at_the_goal_and_gains_some_for_the_solution(window, user, qtbot):
    workspace, tree = window.workspace, window.workspace.tree
    user.press(window, "F11")
    step_to(window, user, 2)
    qtbot.wait(1)
    searching = tree.size()
    user.press(window, "End")
    user.wait(workspace.ending.isVisible)
    qtbot.wait(1)
    assert tree.height() >= 0.97 * searching.height()
    user.press(window, "PgDown")
    user.wait(lambda: tree.height() > searching.height() and workspace.playback.scene.height() > window.height() / 2)
    assert not workspace.lists.isVisible() and not workspace.algorithm.isVisible()
    user.press(window, "Esc")
    user.wait(lambda: workspace.playback.height() < window.height() / 3)
    assert all(
        view.isVisible() for view in (workspace.lists, workspace.algorithm, workspace.editor, workspace.playback)
    )
    assert not workspace.map.isVisible() and not workspace.goal.isVisible()


def test_the_map_shows_a_node_being_reopened(window, user):
    user.open_example(window, "reopening")
    user.press(window, "F11")
    view = window.workspace.map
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
    view = window.workspace.map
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


def test_leaving_takes_down_the_hint_and_keeps_the_lit_line_in_view(window, user):
    settings.remember("layout/pieces-1", "600 100")
    user.press(window, "F11")
    banners = (window.status.notice, window.workspace.notice)
    assert any(banner.isVisible() for banner in banners)
    step_to(window, user, 2)
    user.press(window, "Esc")
    assert not any(banner.isVisible() for banner in banners)
    pane = window.workspace.algorithm
    lines = pane.findChild(LineList)
    user.wait(lambda: lines.visibleRegion().boundingRect().height() < lines.height())
    user.wait(lambda: lines.visibleRegion().contains(lines.place_of(pane.lit).center().toPoint()))


def test_the_reason_for_a_tie_needs_no_scrolling(window, user, qtbot):
    user.open_example(window, "course-blocks")
    user.press(window, "F11")
    window.showNormal()
    window.resize(1366, 768)  # The test's screen is narrower than a projector's.
    step_to(window, user, 3)
    qtbot.wait(1)
    text = window.workspace.inspector.text
    end = text.document().find("entered OPEN first.")
    assert not end.isNull() and text.cursorRect(end).bottom() <= text.viewport().height()
