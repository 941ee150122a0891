"""The tour editor, driven by mouse and keys."""

import math

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from explorer.kinds.tour.editor import TourEditor
from explorer.painters.diagram.diagram import Stroke
from explorer.state.current_run import Run
from explorer.state.document import Document
from search.files.native import ProblemFile
from search.kinds import Tour
from search.methods.method import Method

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
TYPED = Tour(tuple("ABCD"), ((0, 4, 8, 6), (4, 0, 5, 9), (8, 5, 0, 3), (6, 9, 3, 0)), "A")
TRIANGLE = Tour(tuple("ABC"), ((0, 30, 40), (30, 0, 50), (40, 50, 0)), "A")
CORNERS = {"A": (0, 0), "B": (0, 30), "C": (40, 0)}


@pytest.fixture
def show(qtbot):
    def make(tour, positions=None, run=None):
        editor = TourEditor(Document(ProblemFile(tour, positions=positions or {})), run or Run())
        qtbot.addWidget(editor)
        editor.resize(520, 480)
        with qtbot.waitActive(editor):
            editor.show()
            editor.activateWindow()
        editor.canvas.setFocus()
        return editor

    return make


def drag(qtbot, editor, city):
    point = editor.canvas.shapes.centre(city).toPoint()
    qtbot.mousePress(editor.canvas, LEFT, pos=point)
    qtbot.mouseMove(editor.canvas, point + QPoint(45, -20))
    qtbot.mouseRelease(editor.canvas, LEFT, pos=point + QPoint(45, -20))


def type_distance(qtbot, editor, row, column, text):
    editor.tabs.setCurrentIndex(1)
    editor.table.setFocus()
    editor.table.setCurrentIndex(editor.table.model().index(row, column))
    for key in [*text, Key.Key_Return]:
        qtbot.keyClick(QApplication.focusWidget(), key)
    QApplication.processEvents()
    editor.tabs.setCurrentIndex(0)


def test_dragging_and_adding_keep_typed_distances(qtbot, show):
    editor = show(TYPED)
    drag(qtbot, editor, 1)
    assert editor.document.problem == TYPED
    assert len(editor.document.draft.done) == 1
    qtbot.keyClick(editor.canvas, "n")
    assert [row[:4] for row in editor.document.problem.distances[:4]] == list(TYPED.distances)
    assert "guessed" in editor.hint.text()
    qtbot.keyClick(editor.canvas, Key.Key_Delete)
    assert editor.document.problem == TYPED


def test_measured_distances_follow_the_map_until_one_is_typed(qtbot, show):
    editor = show(TRIANGLE, CORNERS)
    drag(qtbot, editor, 1)
    places = editor.document.file.positions
    assert editor.document.problem.distances[1][2] == round(math.dist(places["B"], places["C"])) != 50
    type_distance(qtbot, editor, 0, 2, "7")
    typed = editor.document.problem
    assert typed.distances[0][2] == typed.distances[2][0] == 7
    drag(qtbot, editor, 2)
    assert editor.document.problem == typed


def test_measuring_is_asked_for_and_can_be_undone(qtbot, show):
    editor = show(TYPED)
    qtbot.keyClick(editor.canvas, "m")
    assert editor.document.problem != TYPED
    assert editor.commands["follow"].isChecked()
    editor.document.undo()
    assert editor.document.problem == TYPED
    assert not editor.commands["follow"].isChecked()


def test_one_way_distances_and_bad_ones(qtbot, qtmodeltester, show):
    editor = show(TYPED)
    qtbot.keyClick(editor.canvas, "b")
    type_distance(qtbot, editor, 0, 1, "1.5")
    type_distance(qtbot, editor, 1, 0, "-3")
    assert (editor.document.problem.distances[0][1], editor.document.problem.distances[1][0]) == (1.5, 4)
    assert "B → A" in editor.badge.text()
    qtmodeltester.check(editor.table.model())


def test_a_twenty_fifth_city_is_refused(qtbot, show):
    editor = show(TRIANGLE, CORNERS)
    qtbot.keyClicks(editor.canvas, "n" * 23)
    qtbot.mouseDClick(editor.canvas, LEFT, pos=QPoint(3, 3))
    assert len(editor.document.problem.cities) == 24
    assert "24" in editor.badge.text()


def test_the_map_shows_the_solution(show, finished_run):
    canvas = show(TYPED, run=finished_run(TYPED, Method("ucs"))).canvas
    strokes = zip(canvas.diagram.edges, canvas.marks.strokes, strict=True)
    assert sum(edge[2] for edge, stroke in strokes if stroke == Stroke.SOLUTION) == 18
