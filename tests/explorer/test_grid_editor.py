"""The grid editor, driven by mouse and keys."""

import pytest
from PySide6.QtCore import Qt

from explorer.kinds.grid.editor import GridEditor
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.widgets import theme
from search import Grid, Method, ProblemFile, Status, solve

LEFT, Key, SHIFT = Qt.MouseButton.LeftButton, Qt.Key, Qt.KeyboardModifier.ShiftModifier
OPEN_FIELD = Grid(["S....", ".....", "....G"])


@pytest.fixture
def show(qtbot):
    def make(grid=OPEN_FIELD, run=None, heuristic=None):
        editor = GridEditor(Document(ProblemFile(grid, Method("astar", heuristic))), run or Run())
        qtbot.addWidget(editor)
        editor.resize(560, 480)
        with qtbot.waitActive(editor):
            editor.show()
            editor.activateWindow()
        editor.canvas.setFocus()
        return editor

    return make


def drag(qtbot, editor, *cells):
    points = [editor.canvas.frame.centre(row - 1, column - 1).toPoint() for row, column in cells]
    qtbot.mousePress(editor.canvas, LEFT, pos=points[0])
    for point in points[1:]:
        qtbot.mouseMove(editor.canvas, point)
    qtbot.mouseRelease(editor.canvas, LEFT, pos=points[-1])
    return editor.document.problem.cells


def test_a_stroke_has_no_gaps_spares_the_ends_and_is_one_step_of_undo(qtbot, show):
    editor = show()
    assert drag(qtbot, editor, (1, 2), (1, 5), (3, 5)) == ("S####", "....#", "....G")
    assert drag(qtbot, editor, (1, 3), (1, 4)) == ("S#..#", "....#", "....G")
    qtbot.keyClick(editor.canvas, "7")
    assert drag(qtbot, editor, (1, 2), (3, 2)) == ("S7..#", ".7..#", ".7..G")
    assert len(editor.document.draft.done) == 3


def test_ends_are_dragged_added_and_removed(qtbot, show):
    editor = show(Grid(["S.#", ".5.", "..G"]))
    assert drag(qtbot, editor, (1, 1), (1, 2), (1, 3)) == (".S#", ".5.", "..G")
    assert drag(qtbot, editor, (3, 3), (2, 2)) == (".S#", ".5.", "...")
    assert solve(editor.document.problem).solution.cost == 5
    qtbot.keyClick(editor.canvas, "s")
    assert drag(qtbot, editor, (1, 3)) == (".SS", ".5.", "...")
    drag(qtbot, editor, (1, 3))
    assert drag(qtbot, editor, (1, 2)) == ("...", ".5.", "...")
    assert editor.document.problem.solvability().reason == "no-start"


def test_keys_do_what_the_mouse_does(qtbot, show):
    editor = show()
    qtbot.keyClick(editor.canvas, Key.Key_Down)
    qtbot.keyClick(editor.canvas, Key.Key_Down, SHIFT)
    for key in (Key.Key_Right, Key.Key_Return, Key.Key_Right):
        qtbot.keyClick(editor.canvas, key)
    qtbot.keyClick(editor.canvas, Key.Key_Up, SHIFT)
    assert editor.document.problem.cells == ("..#..", "S##..", "....G")
    qtbot.keyClick(editor.canvas, Key.Key_Delete, SHIFT)
    assert editor.document.problem.cells == (".....", "S....", "....G")


def test_a_smaller_grid_keeps_its_goal_and_a_maze_can_be_solved(qtbot, show):
    editor = show(Grid(["S.#..", "..#..", "..#.G"]))
    for _ in range(2):
        qtbot.keyClick(editor.columns, Key.Key_Down)
    assert editor.document.problem.cells == ("S.#", "..#", "..G")
    for _ in range(4):
        qtbot.keyClick(editor.rows, Key.Key_Up)
        qtbot.keyClick(editor.canvas, "m")
        assert "#" in "".join(editor.document.problem.cells) and solve(editor.document.problem).solution


def test_diagonals_bring_a_heuristic_that_suits_them(qtbot, show):
    editor = show(heuristic="manhattan")
    qtbot.keyClick(editor.canvas, "d")
    assert solve(editor.document.problem, editor.document.method).optimal
    assert editor.document.problem.diagonal and editor.document.method.heuristic == "octile"


def test_the_flood_follows_the_step_and_a_click_selects_its_node(qtbot, show, finished_run):
    run = finished_run(OPEN_FIELD, Method("bfs"))
    editor = show(run=run)
    assert editor.canvas.picture.flood.solution.tolist() == [[r - 1, c - 1] for r, c in run.trace.solution.states]
    run.go_to(2)
    status = editor.canvas.picture.flood.status
    assert status[:2, :3].tolist() == [[Status.CLOSED, Status.CURRENT, Status.OPEN], [Status.OPEN, Status.OPEN, 0]]
    qtbot.keyClick(editor.canvas, "v")
    drag(qtbot, editor, (2, 2))
    assert run.trace.state(run.selection) == (2, 2)
    assert editor.canvas.describe((1, 1)) == "2 2, cost 1, g=2, OPEN"


def test_a_large_grid_is_flooded_in_the_background(qtbot, show, finished_run):
    grid = Grid(["S" + "." * 299, *["." * 300] * 198, "." * 299 + "G"])
    editor = show(grid, finished_run(grid, Method("astar")))
    qtbot.waitUntil(lambda: editor.canvas.picture.flood is not None)
    on_route = editor.canvas.frame.centre(*editor.canvas.picture.flood.solution[150].tolist())
    assert editor.canvas.grab().toImage().pixelColor(on_route.toPoint()) == theme.current().solution


def test_in_manual_mode_a_click_expands_an_open_cell(qtbot, show, make_run):
    run = make_run(OPEN_FIELD, Method("astar", manual=True))
    editor = show(run=run)
    qtbot.keyClick(editor.canvas, "v")
    for step, cell in enumerate([(1, 1), (2, 1)], 1):
        drag(qtbot, editor, cell)
        qtbot.waitUntil(lambda step=step: run.step == step)
    assert list(map(run.trace.state, run.trace.taken)) == [(1, 1), (2, 1)]
