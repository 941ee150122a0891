"""Work beside the window: a failure is shown and stops nothing, and a search goes on as it was going."""

import sys
import threading

import pytest
from PySide6.QtTest import QTest

from explorer.widgets.job_bar import JobBar
from search import Graph, Method, ProblemFile, Tiles
from search.lab.compare import compare
from search.lab.problem_sets import Case

DETOUR = Graph(edges=[("S", "G", 9), ("S", "A", 1), ("A", "G", 1)], start=["S"], goal=["G"], h={"A": 5})
DEEP = Tiles([[7, 2, 4], [5, 0, 6], [8, 3, 1]], [[0, 1, 2], [3, 4, 5], [6, 7, 8]])


@pytest.fixture
def window(start_application, monkeypatch):
    """With the hook that the command installs."""
    application = start_application()
    monkeypatch.setattr(sys, "excepthook", application.report)
    return application.window


def notice(window):
    return window.workspace.notice.text() if window.workspace.notice.isVisible() else ""


def failing(error):
    def fail(*_):
        raise error

    return fail


def take_offer(window, user, text):
    user.click(next(button for button in window.workspace.ending.buttons if button.text() == text))


def change_language(application, user):
    old = application.window
    old.appearance.languages["en"].trigger()
    user.wait(lambda: application.window is not old)
    return application.window


def test_a_failed_edit_of_a_large_graph_is_shown_and_editing_goes_on(window, user, monkeypatch):
    monkeypatch.setattr("explorer.kinds.graph.editor.AT_ONCE", 0)
    window.open_file(ProblemFile(DETOUR))
    canvas = window.workspace.editor.canvas
    user.wait(canvas.isEnabled)
    canvas.setFocus()
    canvas.pick(canvas.diagram.index["A"])
    with monkeypatch.context() as patch:
        patch.setattr("explorer.kinds.graph.editor.edited", failing(MemoryError()))
        QTest.keyClick(canvas, "g")
        user.wait(lambda: notice(window) == "There is not enough memory.")
    assert canvas.isEnabled() and window.document.problem == DETOUR
    QTest.keyClick(canvas, "g")
    user.wait(lambda: window.document.problem.goal == ("G", "A"))


def test_a_view_answers_again_after_a_failure(window, user, monkeypatch):
    monkeypatch.setattr("explorer.views.trace_query.SMALL_TRACE", 0)
    with monkeypatch.context() as patch:
        patch.setattr("explorer.views.lists.panel.listings", failing(KeyError("rows")))
        user.press(window, "F10")
        user.wait(lambda: "Something went wrong in the program (KeyError" in notice(window))
    user.press(window, "F10")
    user.wait(lambda: window.workspace.lists.open[0].listing.step == 2)


def test_a_failed_look_for_the_optimum_is_shown(window, user, monkeypatch):
    monkeypatch.setattr("search.lab.optimum.optimum_beside", failing(ZeroDivisionError("oops")))
    window.open_file(ProblemFile(DETOUR, Method("greedy")))
    user.finish(window)
    user.wait(lambda: "ZeroDivisionError: oops" in notice(window))


def test_an_error_goes_when_the_next_job_begins(window, user):
    window.start_job("", failing(MemoryError()), print)
    user.wait(lambda: notice(window))
    user.press(window, "Alt+A")
    user.wait(window.workspace.solutions.isVisible)
    assert not notice(window)


def test_jobs_share_one_bar_and_a_quick_solution_is_planned_once(window, user, monkeypatch):
    gate, plans = threading.Event(), []
    monkeypatch.setattr("search.quick.quick_method", lambda *_: plans.append(gate.wait()) or Method("greedy"))
    window.start_job("Exporting", lambda _: gate.wait(), print)
    for _ in range(8):
        user.press(window, "Alt+Q")
    shown = [bar.label.text() for bar in window.status.findChildren(JobBar) if bar.isVisible()]
    gate.set()
    user.wait(lambda: window.run.finished)
    assert (shown, len(plans), window.width()) == (["Quick solution"], 1, 1366)


def test_continue_keeps_the_pace_of_the_run(window, user):
    window.open_file(ProblemFile(DEEP, Method("bfs", max_nodes=600)))
    steps = user.finish(window).steps
    take_offer(window, user, "Continue")
    user.qtbot.waitUntil(lambda: window.run.finished, timeout=60_000)  # At the chosen speed it would take minutes.
    assert window.run.step > steps + 300 and window.run.speed == 3
    steps = window.run.step
    user.press(window, "Ctrl+[")
    take_offer(window, user, "Continue")
    user.wait(lambda: window.run.step > steps)
    assert window.run.step < steps + 100 and window.run.running


@pytest.mark.parametrize(
    ("problem", "method", "offer"),
    [(DEEP, Method("bfs", max_nodes=30), "Continue"), (DETOUR, Method("greedy"), "Go past the goal")],
)
def test_a_change_of_language_keeps_a_resumed_search_and_the_comparison(
    start_application, user, problem, method, offer
):
    application = start_application()
    old = application.window
    old.open_file(ProblemFile(problem, method))
    old.document.comparison = found = compare([Case("", DETOUR)], [Method("ucs")])
    first = user.finish(old)
    take_offer(old, user, offer)
    user.wait(lambda: old.run.finished)
    user.wait(lambda: offer == "Continue" or "the optimum is" in old.workspace.ending.text())
    resumed, sentence = old.run.trace, old.workspace.ending.text()
    window = change_language(application, user)
    assert first.steps < resumed.steps == window.run.step and window.run.finished
    user.wait(lambda: window.workspace.ending.text() == sentence)
    assert window.document.comparison is found
    if offer == "Continue":
        take_offer(window, user, offer)
        user.wait(lambda: window.run.finished)
        assert window.run.step > resumed.steps
