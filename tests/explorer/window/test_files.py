"""Opening, saving and recovering: nothing is lost."""

import errno
import os
import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from explorer.window import settings
from search import Method
from search.files import read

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
    assert read(board).problem == edited
    assert not window.isWindowModified()


def test_paste_opens_a_board(window, user):
    QGuiApplication.clipboard().setText("123405786")
    user.press(window, "Ctrl+V")
    user.wait(lambda: window.document.problem.start == ((1, 2, 3), (4, 0, 5), (7, 8, 6)))
    assert window.document.path is None


def test_switching_kind_keeps_edits_and_closing_asks_about_them(window, user):
    edited = swap_ends(window)
    user.press(window, "Ctrl+4")
    assert window.document.problem.kind == "graph"
    user.will_answer("Cancel")
    assert not window.close()
    assert window.document.problem == edited
    user.will_answer("Discard")
    assert window.close()
    assert journals() == []


def test_a_full_disk_leaves_the_old_file_and_the_edits(start_application, user, board, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    window = start_application(board).window
    swap_ends(window)
    monkeypatch.setattr(os, "fsync", full)
    user.will_answer("Save")
    assert not window.close()
    assert "the disk is full" in notice(window)
    assert board.read_text() == BOARD
    assert window.document.modified


def test_saving_over_another_copys_changes_asks_first(start_application, user, board):
    window = start_application(board).window
    swap_ends(window)
    os.utime(board, (1, 1))
    user.will_answer("Cancel")
    assert not window.desk.save()
    assert board.read_text() == BOARD


def test_work_left_by_a_dead_copy_is_offered_and_a_live_copys_is_not(start_application, user, board):
    first = start_application(board).window
    edited = swap_ends(first)
    user.wait(journals)
    assert not start_application().window.workspace.recovered.isVisible()

    # A journal that no process holds is what a kill leaves.
    left = shutil.copy(journals()[0], settings.recovery_folder() / "dead.json")
    window = start_application().window
    assert board.name in window.workspace.recovered.label.text()
    user.click(window.workspace.recovered.buttons[0])
    assert (window.document.problem, window.document.path) == (edited, board)
    assert window.document.modified
    assert left not in journals()
    assert len(journals()) == 2


def test_an_edited_example_loses_its_description_until_undone(window, user):
    example = window.document.file
    assert example.title and example.about
    swap_ends(window)
    assert (window.document.file.title, window.document.file.about) == ("", "")
    user.press(window, "Ctrl+Z")
    assert window.document.file == example
