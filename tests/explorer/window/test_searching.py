"""Editing, running, rewinding and playing back, in the whole window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from explorer.threads.background import wait_for_threads
from explorer.wording.outcomes import doubt_text
from search import Graph, Method, Tiles, solve
from search.files import ProblemFile
from search.history.explain import steps
from search.methods.method import PRESETS, Conventions

ORDERED = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 0]]
FAR = [[0, 12, 9, 13], [15, 11, 10, 14], [3, 7, 2, 5], [4, 8, 6, 1]]


def begin_endless_search(window, user):
    window.open_file(ProblemFile(Tiles(FAR, ORDERED), Method("bfs")))
    user.press(window, "Ctrl+F5")
    user.wait(lambda: window.run.step > 1000)
    assert window.run.running


def offers(window):
    return {button.text(): button for button in window.workspace.ending.buttons}


def test_one_click_solves_the_opening_example(window, user):
    window.run.set_speed(1000)
    user.click(window.toolbar.transport.run_button)
    user.wait(lambda: window.run.finished)
    assert window.workspace.ending.label.text() == "Solved: 5 moves, optimal."
    assert window.workspace.playback.isVisible()
    assert not window.run.running


def test_drag_a_tile_run_rewind_and_play_back(window, user):
    canvas = window.workspace.editor.canvases["start"]
    faces = canvas.faces(window.document.problem.start)
    # Tile 6 goes down into the blank, which is the first of the five moves.
    user.drag(canvas, faces[6].center(), faces[6].center() * 2 - faces[8].center())
    assert window.document.problem.text(window.document.problem.start) == "2 8 3/1 0 4/7 6 5"
    trace = user.finish(window)
    assert trace.solution.cost == 4
    user.press(window, "Shift+F10")
    assert window.run.step == trace.steps - 1
    playback = window.workspace.playback
    playback.speed.setCurrentIndex(playback.speed.count() - 1)
    user.press(window, "F7")
    user.wait(lambda: window.run.playhead == 4)
    user.press(window, "Ctrl+Z")
    assert user.finish(window).solution.cost == 5


def test_drag_a_block_and_run(window, user):
    user.press(window, "Ctrl+2")
    canvas = window.workspace.editor.canvases["start"]
    user.wait(canvas.isVisible)
    faces = canvas.faces(window.document.problem.start)
    above = faces["1"].center()
    above.setY(above.y() - faces["1"].height())
    user.drag(canvas, faces["3"].center(), above)
    assert window.document.problem.start == (("2",), ("1", "3"), ())
    states = user.finish(window).solution.states
    assert (states[0], states[-1]) == (window.document.problem.start, window.document.problem.goal)


def test_the_chosen_method_gives_the_courses_counts(window, user):
    user.choose(window.toolbar.algorithm, "bfs")
    assert not window.toolbar.heuristic.isEnabled()
    user.finish(window)
    assert "26 expanded · 46 generated" in window.status.figures.text()


@pytest.mark.parametrize("keys", ["Ctrl+R", "Ctrl+2", "Ctrl+N", "Ctrl+Shift+H"])
def test_no_stale_run_after_a_change_in_mid_search(window, user, keys):
    begin_endless_search(window, user)
    shown = []
    user.press(window, keys)
    window.run.trace_changed.connect(lambda: shown.append(window.run.trace))
    user.wait(lambda: shown)
    user.qtbot.wait(50)
    assert all(trace.problem == window.document.problem and trace.steps == 0 for trace in shown)
    assert not window.run.running


def test_closing_in_mid_search_ends_every_thread(window, user):
    begin_endless_search(window, user)
    assert user.close(window)
    assert wait_for_threads(20) == []


def test_depth_limit_can_be_raised(window, user):
    window.document.edit("", method=Method("dfs", depth_limit=4))
    assert user.finish(window).outcome == "depth-limit"
    user.click(offers(window)["Raise the limit to 6"])
    user.wait(lambda: window.run.finished)
    assert window.run.trace.outcome == "solved"


def test_a_spent_budget_can_be_continued(window, user):
    window.document.edit("", method=Method("bfs", max_nodes=30))
    assert user.finish(window).outcome == "budget"
    user.click(offers(window)["Continue"])
    user.wait(lambda: window.run.finished)
    assert (window.run.trace.outcome, window.run.trace.expanded) == ("solved", 26)


def test_search_anyway_exhausts_half_the_space(window, user):
    window.open_file(ProblemFile(Tiles([[2, 1, 3], [4, 5, 0]], [[1, 2, 3], [4, 5, 0]]), Method("bfs")))
    user.wait(window.workspace.ending.isVisible)
    assert "parity" in window.workspace.ending.label.text()
    user.press(window, "Ctrl+Return")
    user.wait(lambda: window.run.finished)
    assert window.run.trace.expanded == 360


def test_optimal_solutions_can_be_browsed(window, user):
    user.open_example(window, "four-cities")
    user.finish(window)
    user.click(offers(window)["All optimal"])
    user.wait(window.workspace.solutions.isVisible)
    first = list(window.workspace.playback.states)
    user.click(window.workspace.solutions.next)
    assert window.workspace.solutions.paths.count == 2
    assert window.workspace.playback.states[-1] == first[-1][::-1]


def test_a_quick_solution_that_meets_its_lower_bound_is_optimal(window, user):
    user.press(window, "Alt+Q")
    user.wait(lambda: window.run.finished)
    assert window.workspace.ending.text().startswith("Solved: 5 moves, optimal by a separate check.")


def test_a_quick_solution_states_its_lower_bound(window, user, monkeypatch):
    monkeypatch.setattr("search.lab.optimum.cheap_optimum", lambda *_, **__: None)
    monkeypatch.setattr("search.quick.lower_bound", lambda *_: 3)
    user.press(window, "Alt+Q")
    user.wait(lambda: window.run.finished)
    assert window.workspace.ending.text().endswith("not proved optimal. No solution costs less than 3.")


def test_options_apply_at_once_and_go_with_their_method(window, user):
    user.choose(window.toolbar.algorithm, "dfs")
    options = window.toolbar.show_options()
    assert not options.fields["weight"].isEnabled()
    limit = options.fields["depth_limit"]
    limit.selectAll()
    user.qtbot.keyClicks(limit, "5")
    user.qtbot.keyClick(limit, Qt.Key.Key_Return)
    user.choose(options.preset, "course")
    assert (window.run.method.depth_limit, window.run.method.conventions) == (5, PRESETS["course"])
    user.click(options.more)
    user.choose(options.conventions["successor_order"], "reversed")
    assert window.run.method.conventions == replace(PRESETS["course"], successor_order="reversed")
    assert options.preset.currentIndex() == -1
    options.close()
    user.choose(window.toolbar.algorithm, "astar")
    assert window.run.method.depth_limit is None


def test_a_method_that_no_longer_suits_offers_the_default(window, user):
    window.document.edit("", method=Method("astar", "obstruction"))
    user.wait(window.workspace.ending.isVisible)
    user.click(offers(window)["Use the default method"])
    assert user.finish(window).optimal


@pytest.mark.parametrize("name", ["course-blocks", "sussman"])
@pytest.mark.parametrize("algorithm", ["astar", "ids"])
def test_the_ending_totals_what_the_informed_operator_skipped(window, user, name, algorithm):
    user.open_example(window, name)
    window.document.edit("", method=Method(algorithm, informed=True))
    explained = list(steps(user.finish(window)))
    skipped = sum(step.skipped for step in explained)
    moves = skipped + sum(len(step.children) for step in explained)
    label = window.workspace.ending.label
    user.wait(lambda: "skipped" in label.text())
    assert skipped and f"skipped {skipped:,} of the {moves:,} moves" in label.text()
    window.document.edit("", method=Method("astar"))
    user.finish(window)
    assert "skipped" not in label.text()


UNEVEN = Graph((), [("A", "B", 1), ("B", "C", 1), ("A", "C", 3), ("C", "D", 3)], ["A"], ["D"], {"B": 4})


@pytest.mark.parametrize(
    ("method", "words"),
    [
        (Method("bfs"), "counts moves"),
        (Method("greedy"), "doesn't look for the cheapest"),
        (Method("astar", weight=2), "f is not g + h"),
        (Method("astar", "1 + 0"), "formula"),
        (Method("ucs", conventions=Conventions(goal_test="generation")), "first goal generated"),
        (Method("astar", conventions=Conventions(reopen=False)), "not reopened"),
    ],
)
def test_an_ending_says_why_it_is_not_proved_optimal(method, words):
    trace = solve(UNEVEN, method)
    assert not trace.optimal and words in doubt_text(trace)


def test_the_courses_blocks_end_with_the_reason_for_doubt(window, user):
    user.open_example(window, "course-blocks")
    user.finish(window)
    user.wait(lambda: "not proved" not in window.workspace.ending.text())
    assert window.workspace.ending.text() == "Solved: 5 moves, optimal by a separate check. This h can overestimate."


def test_a_new_graph_keeps_the_method_and_complains_only_when_run(window, user):
    user.press(window, "Ctrl+4")
    method = window.document.method
    user.press(window, "Ctrl+N")
    user.wait(lambda: not window.run.preparing)
    assert window.document.method == method != Method()
    assert window.workspace.editor.badge.tone == "info" and not window.workspace.ending.isVisible()
    user.press(window, "F10")
    user.wait(window.workspace.ending.isVisible)
    assert window.workspace.ending.text() == "Mark a start node."
