"""The cursor, and the threads behind it."""

import threading

from PySide6.QtCore import QObject

from explorer.threads.job import Job
from explorer.threads.latest import Latest
from search import Method, Tiles, solve

COURSE = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
HARDEST = Tiles([[8, 6, 7], [2, 5, 4], [3, 0, 1]], [[1, 2, 3], [4, 5, 6], [7, 8, 0]])


def test_stepping_replays_history_before_searching_on(qtbot, make_run):
    run = make_run(COURSE, Method("bfs"))
    for _ in range(3):
        run.step_forward()
    qtbot.waitUntil(lambda: run.step == 3)
    trace = run.trace
    run.seek(1)
    run.step_forward()
    assert (run.step, trace.steps) == (2, 3)
    assert run.trace is trace


def test_rewinding_drops_a_selection_that_is_not_yet_born(finished_run):
    run = finished_run(COURSE, Method("bfs"))
    run.select(3)
    run.seek(1)
    assert run.selection == 3
    run.seek(0)
    assert run.selection is None


def test_a_paused_cursor_stays_and_the_run_ends_as_an_unbroken_one(qtbot, make_run):
    run = make_run(HARDEST, Method("bfs"))
    run.set_speed(10_000)
    run.play()
    qtbot.waitUntil(lambda: run.step > 100)
    run.pause()
    step = run.step
    qtbot.wait(60)
    assert run.step == step
    run.set_speed(None)
    run.play()
    qtbot.waitUntil(lambda: run.finished)
    assert run.trace.taken.tolist() == solve(HARDEST, Method("bfs")).taken.tolist()


def test_a_new_manual_choice_replaces_what_followed(qtbot, make_run):
    run = make_run(COURSE, Method("astar", manual=True))
    for step, row in enumerate((0, 1, 2), 1):
        run.take(row)
        qtbot.waitUntil(lambda step=step: run.step == step)
    run.seek(1)
    run.take(0)  # Closed by now, so nothing happens.
    run.take(3)
    qtbot.waitUntil(lambda: run.step == 2)
    assert run.trace.taken.tolist() == [0, 3]


def test_latest_skips_requests_that_were_overtaken(qtbot):
    latest, gate, results = Latest(), threading.Event(), []
    latest.ready.connect(results.append)
    latest.submit(gate.wait)
    latest.drop()
    latest.submit(lambda: "overtaken")
    latest.submit(lambda: "newest")
    gate.set()
    qtbot.waitUntil(lambda: not latest.busy)
    assert results == ["newest"]


def test_a_job_stops_when_cancelled_and_reports_a_failure(qtbot):
    owner, stopped = QObject(), threading.Event()

    def endless(progress):
        try:
            while not stopped.wait(0.001):
                progress(0.5)
        finally:
            stopped.set()

    job = Job(owner, endless)
    with qtbot.waitSignal(job.progressed):
        job.start()
    with qtbot.assertNotEmitted(job.done, wait=20):
        job.cancel()
        assert stopped.wait(10)
    job = Job(owner, lambda progress: open(""))  # noqa: SIM115
    with qtbot.waitSignal(job.failed) as failure:
        job.start()
    assert isinstance(failure.args[0], OSError)
