import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QLineEdit

from explorer.exports.commands import save
from search import Method, Tiles
from search.files.native import ProblemFile

EIGHT = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def window(qtbot, window):
    window.open_file(ProblemFile(EIGHT, Method("bfs")))
    window.activateWindow()
    qtbot.waitUntil(lambda: window.run.trace is not None and window.isActiveWindow(), timeout=60_000)
    yield window
    QGuiApplication.clipboard().clear()


def copied_lines(qtbot, window):
    clipboard = QGuiApplication.clipboard()
    clipboard.clear()
    qtbot.keyClick(window, Qt.Key.Key_T, CTRL)
    qtbot.waitUntil(lambda: bool(clipboard.text()), timeout=20_000)
    assert clipboard.mimeData().html().count("<tr>") == len(clipboard.text().splitlines())
    return clipboard.text().splitlines()


def test_the_copied_table_is_the_whole_search_unless_steps_were_taken(qtbot, window):
    assert len(copied_lines(qtbot, window)) == 2 + 26
    window.run.go_to(3)
    qtbot.waitUntil(lambda: window.run.step == 3)
    assert copied_lines(qtbot, window)[-1].split("\t")[:2] == ["3", "#3: 2 8 3/1 0 4/7 6 5"]


def test_one_key_and_a_name_make_the_report(qtbot, window, tmp_path):
    qtbot.keyClick(window, Qt.Key.Key_P, CTRL)
    name = window.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    name.setText(str(tmp_path / "lab"))
    qtbot.keyClick(name, Qt.Key.Key_Return)
    qtbot.waitUntil((tmp_path / "lab.pdf").exists, timeout=20_000)
    assert (tmp_path / "lab.pdf").read_bytes().startswith(b"%PDF")


def test_a_long_pdf_is_laid_out_off_the_gui_thread(qtbot, window, tmp_path):
    window.open_file(ProblemFile(EIGHT, Method("dfs", max_nodes=80)))
    with qtbot.waitSignal(save(window, "report", tmp_path / "a.pdf").done, timeout=60_000) as done:
        pass
    assert "at most 40 nodes" in done.args[0][-1]


def test_a_trace_gets_the_ending_that_posthoc_opens(qtbot, window, tmp_path):
    qtbot.keyClick(window, Qt.Key.Key_Y, CTRL | Qt.KeyboardModifier.ShiftModifier)
    name = window.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    name.setText(str(tmp_path / "lab"))
    qtbot.keyClick(name, Qt.Key.Key_Return)
    qtbot.waitUntil((tmp_path / "lab.trace.json").exists, timeout=20_000)
