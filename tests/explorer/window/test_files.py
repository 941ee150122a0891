"""Opening, saving and recovering: nothing is lost."""

import errno
import json
import os
import shutil
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog

from explorer.imports import open_path
from explorer.imports.attempt import attempt
from explorer.state import settings
from explorer.state.draft import Draft
from explorer.window.work import journal, open_drafts
from explorer.window.work.journal import Journal, find_abandoned
from search import Method
from search.files import ProblemFile, load, read
from search.files.native import save_text
from search.kinds import Graph

BOARD = '{"format": 1, "kind": "tiles", "start": [[1, 2], [0, 3]], "goal": [[1, 2], [3, 0]]}'


@pytest.fixture
def board(tmp_path):
    path = tmp_path / "a&b.json"
    path.write_text(BOARD)
    return path


def swap_ends(window):
    problem = window.document.problem
    window.document.edit("", problem=replace(problem, start=problem.goal, goal=problem.start))
    return window.document.problem


def notice(window):
    return window.workspace.notice.label.text() if window.workspace.notice.isVisible() else ""


def journals():
    return list(settings.recovery_folder().glob("[0-9a-f]*.json"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BOARD.replace("[0, 3]]", "[0, 2]]"), "2"),
        (BOARD.replace("[[1, 2], [0, 3]]", "[[1, 2, 4], [0, 3, 5]]"), "2×3"),
        ('{"format": 1, "kind": "blocks", "start": [["A"], []], "goal": [["Q"], []]}', "Block A"),
        (BOARD[:-5], "ends"),
    ],
)
def test_a_bad_file_is_explained_and_changes_nothing(window, user, board, text, cause):
    before = window.document.file
    board.write_text(text)
    window.file_menu.open_path(board)
    user.wait(lambda: notice(window))
    assert board.name in notice(window)
    assert cause in notice(window).partition(": ")[2]
    assert window.document.file is before


def test_the_command_line_opens_and_runs(start_application, user, board):
    window = start_application(board, lambda file: Method("bfs"), True).window
    user.wait(lambda: window.run.finished)
    assert (window.run.trace.method.algorithm, window.run.trace.solution.cost) == ("bfs", 1)
    assert settings.recent_files() == [board]


def test_drop_edit_and_save(window, user, board):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(board)])
    button, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, button, keys))
    user.wait(lambda: window.document.path == board)
    edited = swap_ends(window)
    assert window.isWindowModified()
    user.press(window, "Ctrl+S")
    user.wait(lambda: not window.isWindowModified())
    assert read(board).problem == edited
    assert window.status.notice.isVisible() and window.status.notice.text() == "Saved a&b.json."
    assert not notice(window)


def test_paste_opens_a_board(window, user):
    QGuiApplication.clipboard().setText("123405786")
    user.press(window, "Ctrl+V")
    user.wait(lambda: window.document.problem.start == ((1, 2, 3), (4, 0, 5), (7, 8, 6)))
    assert window.document.path is None


def test_switching_kind_keeps_edits_and_closing_asks_about_them(window, user):
    edited = swap_ends(window)
    user.press(window, "Ctrl+4")
    assert window.document.problem.kind == "graph"
    assert not user.close(window, "Cancel")
    assert window.document.problem == edited
    assert user.close(window, "Discard")
    assert journals() == []


def test_a_full_disk_leaves_the_old_file_and_the_edits(start_application, user, board, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    window = start_application(board).window
    swap_ends(window)
    monkeypatch.setattr(os, "fsync", full)
    assert not user.close(window, "Save")
    assert "the disk is full" in notice(window)
    assert board.read_text() == BOARD
    assert window.document.modified


def test_saving_over_another_copys_changes_asks_first(start_application, user, board):
    window = start_application(board).window
    swap_ends(window)
    os.utime(board, (1, 1))
    user.will_answer("Cancel")
    assert not window.drafts.save()
    assert board.read_text() == BOARD


def test_work_left_by_a_dead_copy_is_offered_and_a_live_copys_is_not(start_application, user, board):
    first = start_application(board).window
    edited = swap_ends(first)
    user.wait(journals)
    assert find_abandoned() is None

    # A journal that no process holds is what a kill leaves.
    left = shutil.copy(journals()[0], settings.recovery_folder() / "dead.json")
    window = start_application().window
    user.wait(lambda: board.name in window.workspace.recovered.text())
    user.click(window.workspace.recovered.buttons[0])
    assert (window.document.problem, window.document.path) == (edited, board)
    assert window.document.modified
    user.wait(lambda: left not in journals())
    assert len(journals()) == 2


def test_an_edited_example_loses_its_description_until_undone(window, user):
    example = window.document.file
    assert example.title and example.about
    swap_ends(window)
    assert (window.document.file.title, window.document.file.about) == ("", "")
    user.press(window, "Ctrl+Z")
    assert window.document.file == example


def test_each_kind_keeps_its_own_undo_history(window, user):
    tiles = window.document.file
    edited = swap_ends(window)
    user.press(window, "Ctrl+2")
    blocks = window.document.file
    user.press(window, "Ctrl+Z")
    assert window.document.file is blocks
    swap_ends(window)
    for kind, key, expected in (("1", "Z", tiles.problem), ("2", "Z", blocks.problem), ("1", "Y", edited)):
        user.press(window, f"Ctrl+{kind}")
        user.press(window, f"Ctrl+{key}")
        assert window.document.problem == expected


@pytest.fixture
def slow_disk(monkeypatch):
    """A save ends only once this is set."""
    gate = threading.Event()
    monkeypatch.setattr(open_drafts, "save_text", lambda text, path: gate.wait() and save_text(text, path))
    yield gate
    gate.set()


def when_shown(kind, act):
    """Call `act(dialog)` on the next modal dialog of this kind."""
    dialog = QApplication.activeModalWidget()
    if isinstance(dialog, kind):
        act(dialog)
    else:
        QTimer.singleShot(5, lambda: when_shown(kind, act))


def test_an_edit_during_a_save_stays_unsaved(start_application, user, board, slow_disk):
    window = start_application(board).window
    first = swap_ends(window)
    user.press(window, "Ctrl+S")
    window.document.edit("", title="later")
    slow_disk.set()
    user.wait(lambda: "Saved" in window.status.notice.text())
    assert read(board) == ProblemFile(first) and window.isWindowModified()
    user.press(window, "Ctrl+Z")
    assert not window.isWindowModified()


def test_a_save_that_ends_after_a_switch_marks_its_own_draft(window, user, tmp_path, slow_disk):
    edited = swap_ends(window)
    user.will_save_as(tmp_path / "mine")
    user.press(window, "Ctrl+S")
    user.press(window, "Ctrl+2")
    slow_disk.set()
    user.wait(lambda: not window.drafts.unsaved())
    assert window.document.path is None
    user.press(window, "Ctrl+1")
    assert read(window.document.path).problem == edited
    assert settings.recent_files() == [tmp_path / "mine.json"]


def test_closing_waits_for_a_save(start_application, user, board, slow_disk):
    window = start_application(board).window
    edited = swap_ends(window)
    user.press(window, "Ctrl+S")
    when_shown(QProgressDialog, lambda dialog: user.qtbot.keyClick(dialog, Qt.Key.Key_Escape))
    assert not user.close(window)
    when_shown(QProgressDialog, lambda _: slow_disk.set())
    assert user.close(window)
    assert read(board).problem == edited and journals() == []


def test_closing_waits_for_an_export_and_stays_open_if_it_fails(window, user):
    gate = threading.Event()

    def export(_progress):
        gate.wait()
        raise OSError(errno.EACCES, "", "report.pdf")

    window.start_job("", export, print, writes_file=True)
    when_shown(QProgressDialog, lambda _: gate.set())
    assert not user.close(window)
    assert "report.pdf was not written" in notice(window)


def test_a_second_request_to_close_does_not_answer_the_question(window, user):
    swap_ends(window)

    def close_again():
        window.close()
        user.will_answer("Cancel")

    when_shown(QMessageBox, lambda _: close_again())
    user.press(window, "Ctrl+Q")
    user.wait(lambda: user.asked)
    assert window.isVisible()


def test_a_failed_save_offers_another_place(start_application, user, board, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    window = start_application(board.rename(stick / board.name)).window
    edited = swap_ends(window)
    shutil.rmtree(stick)
    user.press(window, "Ctrl+S")
    user.press(window, "Ctrl+2")
    user.wait(lambda: "was not written" in notice(window))
    tree, banner = window.workspace.tree, window.workspace.notice
    user.wait(
        lambda: banner.mapTo(window, banner.rect().topLeft()).y() > tree.mapTo(window, tree.rect().bottomLeft()).y()
    )
    user.will_save_as(tmp_path / "other.json")
    user.click(banner.buttons[0])
    user.wait(lambda: not window.drafts.unsaved())
    assert read(tmp_path / "other.json").problem == edited and not notice(window)


@pytest.mark.parametrize("edges", [2, 6000])
def test_a_value_typed_but_not_entered_goes_with_its_own_problem(window, user, edges):
    tiles = window.document.file
    window.open_file(ProblemFile(Graph((), [(f"n{i // 3}", f"n{i + 1}", 1) for i in range(edges)], ["n0"], ["n1"])))
    editor = window.workspace.editor
    user.wait(editor.canvas.isEnabled)
    editor.canvas.pick(editor.canvas.diagram.index["n0"])
    editor.fields.h.begin("7")
    user.press(window, "Ctrl+1")
    assert window.document.file is tiles
    user.press(window, "Ctrl+4")
    assert window.document.problem.h == {"n0": 7}


def test_restored_work_asks_before_saving_over_a_newer_file(start_application, user, board):
    Journal().write([Draft(read(board)).after_saving(read(board), board)])
    os.utime(board, (1, 1))
    window = start_application().window
    user.wait(window.workspace.recovered.isVisible)
    user.click(window.workspace.recovered.buttons[0])
    user.will_answer("Cancel")
    assert not window.drafts.save()
    assert "changed elsewhere" in user.asked[0]


def test_a_journal_keeps_any_text_and_reads_one_without_times(monkeypatch, board):
    monkeypatch.setattr(journal, "PIECE", 3)
    file = replace(read(board), title='"Київ" \\ 😀\n\ud800')
    mine = Journal()
    mine.write([Draft(file, board, saved_time=5), Draft(file)])
    assert [(each.file, each.path, each.saved_time) for each in mine.read()] == [(file, board, 5), (file, None, None)]
    journals()[0].write_text(json.dumps([{"text": BOARD, "path": None}]))
    assert mine.read()[0].file == read(board)
    mine.discard()
    mine.write([Draft(file)])
    assert list(settings.recovery_folder().iterdir()) == []


def test_a_write_cut_short_long_ago_is_swept_away():
    folder = settings.recovery_folder()
    folder.mkdir(parents=True)
    for name in (".saving-old.json", ".saving-now.json"):
        (folder / name).write_text("[")
    os.utime(folder / ".saving-old.json", (1, 1))
    assert find_abandoned() is None
    assert [path.name for path in folder.iterdir()] == [".saving-now.json"]


def test_saving_asks_if_the_file_changed_while_the_command_line_read_it(start_application, user, board, monkeypatch):
    def load_then_change(*arguments):
        reading = load(*arguments)
        os.utime(board, (1, 1))
        return reading

    monkeypatch.setattr("explorer.window.request.load", load_then_change)
    window = start_application(board).window
    user.will_answer("Cancel")
    user.press(window, "Ctrl+S")
    assert "changed elsewhere" in user.asked[0]


def test_saving_asks_if_the_file_changed_while_the_window_read_it(window, user, board, monkeypatch):
    def attempt_then_change(*arguments):
        result = attempt(*arguments)
        os.utime(board, (1, 1))
        return result

    monkeypatch.setattr("explorer.imports.opening.attempt", attempt_then_change)
    open_path(window, board)
    user.wait(lambda: window.document.path == board)
    user.will_answer("Cancel")
    assert not window.drafts.save()
    assert "changed elsewhere" in user.asked[0]


@pytest.mark.parametrize("answer", ["Save", "Discard"])
def test_opening_an_edited_file_again_shows_what_the_file_then_holds(start_application, user, board, answer):
    os.utime(board, (0, 0))
    window = start_application(board).window
    before, edited = window.document.problem, swap_ends(window)
    user.will_answer(answer)
    with user.qtbot.waitSignal(window.document.replaced):
        window.file_menu.open_path(board)
    assert window.document.problem == read(board).problem == (edited if answer == "Save" else before)
    assert window.document.path == board and not window.document.modified
    assert not window.document.draft.is_changed_elsewhere()


@pytest.mark.parametrize("answer", ["Save", "Discard"])
def test_quitting_asks_once_about_all_unsaved_problems(start_application, user, board, tmp_path, answer):
    window = start_application(board).window
    tiles = swap_ends(window)
    user.press(window, "Ctrl+2")
    blocks = swap_ends(window)
    if answer == "Save":
        user.will_save_as(tmp_path / "blocks.json")
    assert user.close(window, answer)
    assert "Blocks: " in user.asked[0] and "Tiles: a&b.json" in user.asked[0]
    assert (read(board).problem == tiles) == (answer == "Save")
    assert answer == "Discard" or read(tmp_path / "blocks.json").problem == blocks
