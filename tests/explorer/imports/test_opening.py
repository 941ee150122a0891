"""Open, paste and drop, in the real window."""

import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from explorer.imports import open_path, open_text
from explorer.imports.attempt import attempt
from explorer.imports.preview import Preview
from explorer.state.examples import first_example
from explorer.threads.job import Job
from search import Method, solve
from search.files.native import dumps
from tests.inputs import FOLDER, expected_rows

ROADS = "Откуда;Куда;Вес\nКиїв;<b>&;1,5\n<b>&;Z;2\n"


@pytest.fixture
def window(window, qtbot, monkeypatch):
    window.told = []
    monkeypatch.setattr(window.messages, "notify", lambda text, *_, **__: window.told.append(text))
    window.settle = lambda: qtbot.waitUntil(
        lambda: not any(job.running for job in window.findChildren(Job)), timeout=60_000
    )
    yield window
    # Opening another kind may have started the compiler.
    qtbot.waitUntil(lambda: window.run.trace is not None, timeout=180_000)


def preview_of(window, text):
    open_text(window, text)
    window.settle()
    return window.findChild(Preview)


def pick(qtbot, window, preview, question, answer):
    box = preview.questions[question]
    steps = box.values.index(answer) - box.currentIndex()
    assert abs(steps) == 1
    qtbot.keyClick(box, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
    window.settle()


def cells(preview):
    sample = preview.sample
    return [[sample.item(row, at).text() for at in range(sample.columnCount())] for row in range(sample.rowCount())]


def test_a_pasted_board_opens_at_once_and_the_goal_is_announced(window):
    assert preview_of(window, "1\t2\n\t3") is None
    assert window.document.problem.start == ((1, 2), (0, 3))
    assert "ordered board" in window.told[-1]


def test_a_dropped_graph_is_previewed_and_asks_for_its_ends(qtbot, window, tmp_path):
    (tmp_path / "roads.csv").write_text(ROADS, "cp1251")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "roads.csv")])
    left, plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, left, plain))
    window.settle()
    preview = window.findChild(Preview)
    assert "one way or both" in preview.trouble.text()
    pick(qtbot, window, preview, "edges", "directed")
    pick(qtbot, window, preview, "edges", "undirected")
    assert cells(preview) == [["Київ", "<b>&", "1.5"], ["<b>&", "Z", "2"]]
    assert not preview.open_button.isEnabled()

    qtbot.keyClick(preview.start, Qt.Key.Key_Down)
    qtbot.keyClicks(preview.goal, "Y")
    qtbot.mouseClick(preview.open_button, left)
    window.settle()
    assert "no node “Y”" in preview.trouble.text()

    qtbot.keyClick(preview.goal, Qt.Key.Key_Backspace)
    qtbot.keyClicks(preview.goal, "Z")
    pick(qtbot, window, preview, "edges", "directed")
    qtbot.keyClick(preview.goal, Qt.Key.Key_Return)
    window.settle()
    graph = window.document.problem
    assert (graph.start, graph.goal, graph.directed) == (("Київ",), ("Z",), True)
    assert (window.document.path, window.document.file.title) == (None, "roads")


def test_an_ambiguity_is_settled_in_the_preview(qtbot, window):
    preview = preview_of(window, "A -> B\t1,200")
    assert cells(preview) == [["A -> B    1,200"]]
    assert "“1,200”" in preview.trouble.text()
    assert not preview.open_button.isEnabled()
    pick(qtbot, window, preview, "decimal", "point")
    assert (cells(preview)[0][2].replace(",", ""), preview.trouble.text()) == ("1200", "")


def test_a_matrix_may_open_as_a_tour(qtbot, window):
    preview = preview_of(window, ",A,B,C\nA,0,4,8\nB,4,0,5\nC,8,5,0")
    pick(qtbot, window, preview, "kind", "tour")
    qtbot.mouseClick(preview.open_button, Qt.MouseButton.LeftButton)
    window.settle()
    assert window.document.problem.distances == ((0, 4, 8), (4, 0, 5), (8, 5, 0))


def test_a_refusal_or_a_cancel_changes_nothing(qtbot, window):
    before = window.document.file
    assert preview_of(window, "digraph {\n a -> }") is None
    assert window.told[-1].startswith("Pasted text, line 2:")
    qtbot.keyClick(preview_of(window, ROADS), Qt.Key.Key_Escape)
    assert window.document.file is before


def test_a_slow_file_does_not_open_over_a_later_one(window, monkeypatch):
    later_one_is_open = threading.Event()

    def slowly(origin, *rest):
        if origin.text == "1230":
            later_one_is_open.wait(60)
        return attempt(origin, *rest)

    monkeypatch.setattr("explorer.imports.opening.attempt", slowly)
    window.document.replaced.connect(later_one_is_open.set)
    open_text(window, "1230")
    preview_of(window, "1203")
    assert window.document.problem.start == ((1, 2), (0, 3))


def test_a_problem_file_keeps_its_path(window, tmp_path):
    file = first_example("blocks")
    (tmp_path / "a.json").write_text(dumps(file), "utf-8")
    open_path(window, tmp_path / "a.json")
    window.settle()
    assert (window.document.file, window.document.path, window.document.modified) == (file, tmp_path / "a.json", False)


def test_a_table_of_h_can_be_added_and_removed(qtbot, window, monkeypatch):
    preview = preview_of(window, (FOLDER / "h-table.txt").read_text())
    box = preview.questions["h_table"]
    for name, first_row in (("chain.txt", None), ("h-table.h.txt", ["p", "q", "4", "8", "5"])):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, name=name: (str(FOLDER / name), ""))
        qtbot.mouseClick(box.pick_button, Qt.MouseButton.LeftButton)
        window.settle()
        assert cells(preview)[0] == first_row if first_row else name in preview.trouble.text()
    qtbot.mouseClick(box.remove_button, Qt.MouseButton.LeftButton)
    window.settle()
    assert cells(preview)[0] == ["p", "q", "4"]


def answer_in_preview(qtbot, window, preview, options):
    """Do with the mouse and keys what the options say."""
    # The preview asks about such a line before it has a start and goal to compare it with.
    if "may be the start and goal" in preview.trouble.text():
        options = options | {"--pair": "ends"}
    questions = {"--read-as": "kind", "--pair": "pair", "--edges": "edges", "--h-table": "h_table"}
    for option, question in questions.items():
        box = preview.questions.get(question) if option in options else None
        if box and question == "h_table":
            qtbot.mouseClick(box.pick_button, Qt.MouseButton.LeftButton)
            window.settle()
        while box and question != "h_table" and (box.currentIndex() < 0 or box.value != options[option]):
            down = box.values.index(options[option]) > box.currentIndex()
            qtbot.keyClick(box, Qt.Key.Key_Down if down else Qt.Key.Key_Up)
            window.settle()
    for option, box in (("--start", preview.start), ("--goal", preview.goal)):
        if option in options:
            box.lineEdit().selectAll()
            box.lineEdit().insert(options[option])  # QTest types no Cyrillic.
    qtbot.mouseClick(preview.open_button, Qt.MouseButton.LeftButton)
    window.settle()


def test_what_courses_hand_out(qtbot, window, monkeypatch):
    opened = []
    monkeypatch.setattr(window, "open_file", lambda file, *_: opened.append(file.problem))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(FOLDER / "h-table.h.txt"), ""))
    for name, arguments, right in (row.values for row in expected_rows()):
        options = dict(zip(arguments[::2], arguments[1::2], strict=True))
        opened.clear()
        window.told.clear()
        open_path(window, FOLDER / name)
        window.settle()
        if preview := next((each for each in window.findChildren(Preview) if each.isVisible()), None):
            answer_in_preview(qtbot, window, preview, options)
            if not opened:
                window.told.append(preview.trouble.text())
                preview.reject()
        if not opened:
            assert "refused" in right and window.told[-1], name
            continue
        problem = opened[0]
        trace = solve(problem, Method(options.get("--algorithm")))
        path = " ".join(map(problem.text, trace.solution.states))
        start = problem.text(problem.starts[0])
        assert right & {f"{trace.solution.cost:g}", f"path {path}", f"order {path}", f"start {start}"}, name
