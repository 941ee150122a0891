"""Making a lecture, keeping it, and giving it with a clicker."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.exports.replay.page import export_lecture
from explorer.lectures.course import course
from explorer.state.examples import first_example
from explorer.state.settings import recovery_folder
from explorer.widgets import theme
from explorer.window.work.journal import Journal
from search import Method, solve
from search.files import lecture
from search.files.lecture import Lecture, Moment, Stop

SAMPLE = Path(__file__).parents[2] / "search" / "saved" / "lecture-1" / "lecture.json"


def click(window, user, key="PgDown"):
    """Gives the number of the stop, and the moment."""
    presentation = window.presentation
    user.press(window, key)
    user.wait(lambda: not presentation.cursor.travelling)
    assert QApplication.activeModalWidget() is None
    return presentation.clicker.index + 1, presentation.cursor.now


def give(window, user, whole):
    theme.set_animated(False)
    assert window.open_lecture(whole)
    return click(window, user, "Shift+F5")


def swap_start_and_goal(window):
    problem = window.document.problem
    window.document.edit("", problem=replace(problem, start=problem.goal, goal=problem.start))


def test_the_course_is_given_with_one_key_and_retraced_with_the_other(window, user, tmp_path):
    swap_start_and_goal(window)
    own, stage = window.document.file, window.presentation.stage
    stops = course().stops
    places, headings = [give(window, user, course())], [stage.heading.text()]
    while (place := click(window, user)) != places[-1]:
        assert (
            stage.caption.text == stops[place[0] - 1].caption and window.presentation.view == stops[place[0] - 1].view
        )
        places.append(place)
        headings.append(stage.heading.text())
    assert {(number, stop.moment) for number, stop in enumerate(stops, 1)} <= set(places)
    assert [click(window, user, "PgUp") for _ in places] == [*places[-2::-1], places[0]]
    export_lecture(course(), tmp_path / "a.html")
    assert re.findall("<template><header><span>(.*?)<", (tmp_path / "a.html").read_text("utf-8")) == headings
    user.press(window, "Esc")
    user.press(window, "Ctrl+1")
    assert window.document.file == own and window.document.modified


def test_the_course_s_captions_have_the_right_figures():
    stops = course().stops

    def run(number, **options):
        file = stops[number - 1].file
        return solve(file.problem, replace(file.method, **options))

    assert (run(6).expanded, run(6).generated, run(6).solution.cost) == (26, 46, 5)
    assert (run(10).expanded, run(10, depth_limit=4).outcome) == (18, "depth-limit")
    assert [run(number).solution.cost for number in (13, 14, 22, 26)] == [6, 18, 9, 7]
    assert [run(number).expanded for number in (18, 19, 25)] == [6, 5, 5]
    assert (run(25).h(0), run(25, algorithm="ucs", heuristic=None).expanded) == (6, 44)
    assert run(26, algorithm="bfs", heuristic=None).solution.cost == 6
    assert run(22, conventions=replace(Method().conventions, reopen=False)).solution.cost == 10
    assert (run(4).taken[4] + 1, run(16).taken[3] + 1) == (5, 6)


def test_presses_made_before_the_search_is_ready_are_not_lost(window, user):
    file = first_example()
    give(window, user, Lecture((Stop(file, pace="leap"), Stop(replace(file, method=Method("bfs")), Moment(3)))))
    for _ in range(4):
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_PageDown)
    user.wait(lambda: window.run.step == 6)


def test_a_file_on_the_command_line_is_given_at_once(start_application, user):
    window = start_application(SAMPLE, run=True).window
    assert window.presentation.stage.isVisible() and window.presentation.stage.caption.text == "Два рядки,\nі “лапки”."
    assert click(window, user) == (2, Moment(1, "expand"))
    assert window.run.selection == 0 and window.workspace.algorithm.flowchart.isChecked()
    assert click(window, user, "Ctrl+PgDown") == (3, Moment(1, move=0))
    assert click(window, user) == (4, Moment(2))
    assert window.run.trace.taken.tolist() == [0, 2] and not window.run.finished


def test_moments_are_added_captioned_reordered_deleted_and_saved(window, user, qtbot, tmp_path):
    eight = replace(window.document.file, about="")
    user.press(window, "Ctrl+J")
    user.press(window, "F10")
    user.wait(lambda: window.run.step == 1)
    user.press(window, "Shift+F9")
    user.press(window, "Ctrl+J")
    user.open_example(window, "reopening")
    user.finish(window)
    user.press(window, "Ctrl+J")
    user.press(window, "Alt+J")
    stops = window.lecture_menu.stops

    def moments():
        return [stop.moment for stop in window.drafts.lecture.file.stops]

    assert moments() == [Moment(0), Moment(1, "insert"), Moment(5)]
    user.press(stops, "Down")
    user.wait(lambda: window.document.file == eight and window.presentation.cursor.now == Moment(1, "insert"))
    stops.caption.setFocus()
    qtbot.keyClicks(stops.caption, "1 <b> c")
    qtbot.keyClick(stops.views["algorithm"], Qt.Key.Key_Space)
    user.choose(stops.pace, "leap")
    stops.list.setFocus()
    for key, steps in (("Alt+Up", [1, 0, 5]), ("Del", [0, 5]), ("Ctrl+Z", [1, 0, 5])):
        user.press(stops, key)
        assert [moment.step for moment in moments()] == steps
    user.will_save_as(tmp_path / "mine.json")
    user.press(stops, "Ctrl+Alt+S")
    user.wait(lambda: not window.drafts.unsaved())
    saved = lecture.load(tmp_path / "mine.json")
    first = saved.stops[0]
    assert saved == window.drafts.lecture.file
    assert (first.caption, first.pace, "algorithm" in first.view) == ("1 <b> c", "leap", True)
    assert user.close(window)


def test_an_opened_lecture_is_saved_in_place_on_quitting(window, user, tmp_path):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    window.file_menu.open_path(path)
    user.wait(lambda: window.drafts.lecture.path == path)
    user.press(window, "Ctrl+J")
    assert not user.close(window, "Cancel")
    assert user.close(window, "Save")
    assert lecture.load(path) == replace(lecture.load(SAMPLE), stops=window.drafts.lecture.file.stops)
    assert len(lecture.load(path).stops) == 5


def test_an_unsaved_lecture_is_recovered(start_application, user):
    window = start_application().window
    user.press(window, "Ctrl+J")
    user.wait(lambda: list(recovery_folder().glob("[0-9a-f]*.json")))
    (journal,) = recovery_folder().glob("[0-9a-f]*.json")
    assert [draft.file for draft in Journal(journal).read()] == [window.drafts.lecture.file]
    shutil.copy(journal, journal.with_name("0a.json"))  # As a copy that died would leave it.
    later = start_application().window
    user.wait(later.workspace.recovered.isVisible)
    user.click(later.workspace.recovered.buttons[0])
    assert later.drafts.lecture.file == window.drafts.lecture.file and later.drafts.lecture.modified


@pytest.mark.parametrize("added", [False, True])
def test_edits_to_a_stop_s_problem_are_not_dropped_unasked(window, user, added):
    window.open_lecture(course())
    swap_start_and_goal(window)
    if added:
        user.press(window, "Ctrl+J")
    else:
        user.will_answer("Cancel")
    user.press(window, "Ctrl+PgDown")
    assert (len(user.asked), window.presentation.clicker.index) == ((0, 1) if added else (1, 0))


def test_a_stop_that_cannot_be_searched_says_why_and_the_clicker_goes_on(window, user):
    file = first_example()
    give(window, user, Lecture((Stop(replace(file, method=Method("astar", "1 +")), Moment(2)), Stop(file, Moment(99)))))
    user.wait(window.presentation.stage.heading.text)
    assert window.run.trace is None
    assert click(window, user) == (2, Moment(7))


def test_a_stop_beyond_the_budget_is_reached(window, user):
    file = replace(first_example(), method=Method("bfs", max_nodes=5))
    assert give(window, user, Lecture((Stop(file, Moment(9)),))) == (1, Moment(9))


def test_a_change_of_language_keeps_the_lecture_and_its_place(start_application, user):
    application = start_application(SAMPLE)
    old = application.window
    user.press(old, "Ctrl+J")
    click(old, user, "Ctrl+PgDown")
    draft = old.drafts.lecture
    old.appearance.languages["uk"].trigger()
    user.wait(lambda: application.window is not old)
    assert application.window.drafts.lecture is draft
    assert click(application.window, user, "Shift+F5") == (2, Moment(1, "expand"))
