"""A problem written in Python, shown from a script."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

import explorer
from explorer.exports.catalog import SUFFIXES
from explorer.exports.commands import save
from explorer.threads.job import Job
from explorer.window.users_errors import TracebackWindow
from search import Custom, InputError, Method, ProblemFile, read, solve
from search.errors import users_traceback
from search.methods.algorithms import ALGORITHMS

ROOT = Path(__file__).parents[3]


def moves(n):
    return [(n + 1, 1, "add"), (2 * n, 1, "double")] if n < 20 else []


def to_ten(successors=moves, **options):
    return Custom(2, successors, lambda n: n == 10, lambda n: int(n != 10), **options)


@pytest.fixture
def show(start_application, monkeypatch):
    def start(problem):
        application = start_application(file=ProblemFile(problem, Method("astar"), "Numbers"))
        monkeypatch.setattr(sys, "excepthook", application.report)
        return application.window

    return start


def test_each_method_runs_and_actions_are_named(show, user):
    window = show(to_ten())
    user.finish(window)
    user.wait(lambda: "double, add, double" in window.workspace.inspector.text.toPlainText())
    for algorithm in ALGORITHMS:
        user.choose(window.toolbar.algorithm, algorithm)
        trace = user.finish(window)
        assert trace.expanded == solve(to_ten(), algorithm).expanded and not window.grab().isNull()
    assert not window.drafts.would_lose_work() and user.close(window)


def test_switching_kind_and_back(show, user):
    window = show(problem := to_ten())
    user.press(window, "Ctrl+1")
    assert window.document.problem.kind == "tiles"
    user.press(window, window.toolbar.kinds["custom"].shortcut())
    assert window.document.problem is problem


def test_saving_keeps_the_explored_graph(show, user, tmp_path):
    window = show(to_ten())
    trace = user.finish(window)
    user.will_save_as(tmp_path / "explored.json")
    user.press(window, "Ctrl+S")
    user.wait((tmp_path / "explored.json").exists)
    file = read(tmp_path / "explored.json")
    again = solve(file.problem, file.method)
    assert (again.expanded, again.solution.states) == (trace.expanded, ["2", "4", "5", "10"])


def test_exports_and_side_windows(show, user, tmp_path):
    window = show(to_ten(text=lambda n: f"{n}\n{'#' * n}"))
    user.finish(window)
    for content, (suffix, *_) in SUFFIXES.items():
        if content != "tree":  # That has a dialog of its own.
            job = save(window, content, tmp_path / f"{content}{suffix}")
            user.wait(lambda job=job: not any(each.running for each in window.findChildren(Job)))
            assert (tmp_path / f"{content}{suffix}").stat().st_size
    for key in "EFADRCLPKTQ":
        user.press(window, f"Ctrl+Shift+{key}")
        user.wait(lambda: QApplication.activeWindow() not in (None, window))
        side = QApplication.activeWindow()
        user.wait(lambda side=side: not any(job.running for job in side.findChildren(Job)))
        assert not side.grab().isNull()
        side.close()
    assert not window.workspace.notice.isVisible()


@pytest.mark.parametrize("error", [ZeroDivisionError, FileNotFoundError, SystemExit])
def test_an_exception_is_shown_with_its_traceback(show, user, error):
    def faulty(n):
        if n == 4:
            raise error("at four")
        return moves(n)

    window = show(to_ten(faulty))
    user.press(window, "Ctrl+F5")
    user.wait(lambda: window.findChild(TracebackWindow))
    text = window.findChild(TracebackWindow).text.toPlainText()
    assert 'raise error("at four")' in text and text.endswith(f"{error.__name__}: at four") and "search" not in text
    assert "at four" in window.workspace.notice.text() and not window.run.running


def test_the_window_answers_while_the_code_is_stuck(show, user):
    stuck, go_on = threading.Event(), threading.Event()

    def slow(n):
        if n == 5 and threading.current_thread().name.endswith("search"):
            stuck.set()
            go_on.wait()
        return moves(n)

    window = show(to_ten(slow))
    user.press(window, "F5")
    user.wait(stuck.is_set)
    user.press(window, "F5")
    user.press(window, "Shift+F10")
    assert not window.run.running and not window.grab().isNull()
    go_on.set()


def test_only_the_users_exceptions_have_their_traceback():
    with pytest.raises(TypeError) as unhashable:
        solve(to_ten(lambda n: [([n], 1)]))
    with pytest.raises(InputError) as negative:
        solve(to_ten(lambda n: [(n + 1, -1)]))
    assert "unhashable" in users_traceback(unhashable.value)
    assert users_traceback(negative.value) is None and users_traceback(ValueError()) is None


def test_a_method_that_does_not_suit_is_refused_in_the_script():
    with pytest.raises(InputError, match="option-not-for-kind"):
        explorer.show(to_ten(), Method("astar", informed=True))


def test_a_script_shows_two_problems_and_goes_on():
    script = """
import gc, sys, explorer
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

class Count:
    initial = 0
    def actions(self, state): return ["up"]
    def result(self, state, action): return state + 1
    def goal_test(self, state): return state == 3

def close_when_solved():
    for window in QApplication.topLevelWidgets():
        if window.isVisible() and window.run.finished:
            print(window.document.file.title, window.run.trace.solution.cost)
            window.close()

app, before = QApplication([]), (sys.excepthook, sys.getswitchinterval(), gc.isenabled())
timer = QTimer(interval=20, timeout=close_when_solved)
timer.start()
explorer.show(Count(), run=True)
explorer.show(Count(), "dfs", title="Again", run=True)
print(before == (sys.excepthook, sys.getswitchinterval(), gc.isenabled()))
"""
    ended = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (ended.stdout.splitlines(), ended.returncode) == (["Count 3", "Again 3", "True"], 0), ended.stderr


def test_expanding_a_state_again_leaves_the_buffers_of_the_search_alone():
    """The inspector does so on another thread, between the search's call of the code and its reading the answers."""
    trace = solve(to_ten(), "astar")
    model = trace.sides[0].model
    before = model.space.answers[:6].tolist()
    assert len(model.expand(trace.packed[0])[0]) == 2
    assert model.space.answers[:6].tolist() == before
