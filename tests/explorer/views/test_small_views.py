"""The timeline, the legend and the presentation's goal."""

import pytest
from PySide6.QtCore import Qt

from explorer.views.legend import Legend
from explorer.views.timeline import Timeline
from search import Blocks, Graph, Method, Tiles, Tour
from search.files import ProblemFile

COURSE = Tiles(((2, 8, 3), (1, 6, 4), (7, 0, 5)), ((1, 2, 3), (8, 0, 4), (7, 6, 5)))
LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


def test_the_timeline_scrubs_by_mouse_and_keys(qtbot, finished_run):
    run = finished_run(COURSE, Method("bfs"))
    timeline = Timeline(run)
    qtbot.addWidget(timeline)
    timeline.resize(600, 30)
    timeline.show()
    qtbot.mousePress(timeline, LEFT, pos=timeline.position_of(4).toPoint())
    steps = [run.step]
    qtbot.mouseMove(timeline, timeline.position_of(17).toPoint())
    qtbot.mouseRelease(timeline, LEFT)
    for key in (Key.Key_Right, Key.Key_Home, Key.Key_End):
        steps.append(run.step)
        qtbot.keyClick(timeline, key)
    assert [*steps, run.step] == [4, 17, 18, 0, 26]
    qtbot.waitUntil(lambda: timeline.chart is not None)
    assert timeline.chart.open.tolist() == [len(run.trace.open_rows(step)) for step in range(27)]


def test_the_timeline_gives_a_total_only_once_the_search_has_ended(qtbot, make_run):
    run = make_run(COURSE, Method("bfs"))
    timeline = Timeline(run)
    qtbot.addWidget(timeline)
    run.step_forward()
    qtbot.waitUntil(lambda: run.step == 1)
    assert timeline.label() == "Step 1"
    run.go_to()
    qtbot.waitUntil(lambda: run.finished)
    run.seek(1)
    assert timeline.label() == "Step 1 of 26"


def test_the_legend_wraps_rather_than_clips(qtbot):
    legend = Legend()
    qtbot.addWidget(legend)
    assert legend.heightForWidth(300) >= 2 * legend.heightForWidth(1500)


@pytest.mark.parametrize(
    ("problem", "direction", "heading", "drawn"),
    [
        (Blocks([["A"], []], [[], ["A"]]), "forward", "Goal", True),
        (COURSE, "backward", "Start → Goal", True),
        (Graph((), [("S", "<b>", 1)], ("S",), ("<b>",)), "forward", "Goal: <b>", False),
        (Graph((), [("S", str(n), 1) for n in range(20)], ("S",), "leaves"), "forward", "Goal: any leaf", False),
        (Tour(("A", "B"), ((0, 1), (1, 0)), "A"), "forward", "Goal: all cities, then A", False),
    ],
)
def test_the_goal_of_a_puzzle_is_drawn_and_any_other_is_named(qtbot, window, problem, direction, heading, drawn):
    window.open_file(ProblemFile(problem, Method("bfs", direction=direction)))
    goal = window.workspace.goal
    goal.show()
    assert (goal.heading.text(), goal.room.isVisible()) == (heading, drawn)
    if drawn:
        qtbot.waitUntil(lambda: goal.room.width() > 100 and goal.rect().contains(goal.room.geometry()))
        image = goal.grab(goal.room.geometry()).toImage()
        assert len({image.pixel(x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3)}) > 3
