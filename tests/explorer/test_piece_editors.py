"""The tiles and blocks editors, driven with the mouse and the keyboard."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from explorer.catalog import view_of
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.wording.errors import describe
from search.errors import InputError
from search.files.native import ProblemFile
from search.kinds import Blocks, TableBlocks, Tiles

EIGHT = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
BLOCKS = Blocks([["2", "3"], ["1"], []], [["3", "2", "1"], [], []])
SUSSMAN = TableBlocks([["A", "C"], ["B"]], [["C", "B", "A"]])
LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


@pytest.fixture
def edit(qtbot):
    def make(problem):
        view = view_of(problem.kind)
        editor = view.load(view.editor)(Document(ProblemFile(problem)), Run())
        editor.rng = random.Random(1)
        qtbot.addWidget(editor)
        editor.resize(300, 360)
        with qtbot.waitActive(editor):
            editor.show()
            editor.activateWindow()
        return editor

    return make


def at(canvas, piece):
    return canvas.faces(canvas.state)[piece].center().toPoint()


def drag(qtbot, canvas, piece, target, release=True):
    qtbot.mousePress(canvas, LEFT, pos=at(canvas, piece))
    qtbot.mouseMove(canvas, target)
    canvas.grab()
    if release:
        qtbot.mouseRelease(canvas, LEFT, pos=target)


def press(qtbot, widget, *keys):
    widget.setFocus()
    for key in keys:
        qtbot.keyClick(widget, key)


def enter(qtbot, field, text):
    field.selectAll()
    QApplication.clipboard().setText(text)
    qtbot.keyClick(field, Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(field, Key.Key_Return)


def text(editor, side="start"):
    problem = editor.document.problem
    return problem.text(getattr(problem, side))


def test_dragging_swaps_tiles_and_the_badge_and_undo_follow(qtbot, edit):
    editor = edit(EIGHT)
    canvas = editor.canvases["start"]
    drag(qtbot, canvas, 2, at(canvas, 5))
    assert (text(editor), editor.badge.tone) == ("5 8 3/1 6 4/7 0 2", "bad")
    editor.document.undo()
    assert (canvas.state, editor.badge.tone) == (EIGHT.start, "good")


def test_a_drop_outside_or_escape_changes_nothing(qtbot, edit):
    editor = edit(EIGHT)
    canvas = editor.canvases["start"]
    drag(qtbot, canvas, 2, QPoint(400, 400))
    drag(qtbot, canvas, 2, at(canvas, 5), release=False)
    qtbot.keyClick(canvas, Key.Key_Escape)
    qtbot.mouseRelease(canvas, LEFT, pos=at(canvas, 5))
    assert len(editor.document.draft.done) == 0


def test_clicking_slides_a_line_of_tiles_and_keys_do_the_same(qtbot, edit):
    editor = edit(EIGHT)
    canvas = editor.canvases["start"]
    qtbot.mouseClick(canvas, LEFT, pos=at(canvas, 3))
    assert editor.document.problem == EIGHT
    qtbot.mouseClick(canvas, LEFT, pos=at(canvas, 8))
    assert text(editor) == "2 0 3/1 8 4/7 6 5"
    press(qtbot, canvas, Key.Key_Down, Key.Key_Return)
    assert text(editor) == "2 8 3/1 6 4/7 0 5"
    press(qtbot, canvas, Key.Key_Left, Key.Key_Space, Key.Key_Up, Key.Key_Left, Key.Key_Space)
    assert text(editor) == "1 8 3/2 6 4/7 0 5"


def test_pasting_boards(qtbot, edit):
    editor = edit(EIGHT)
    enter(qtbot, editor.fields["goal"], "1\t2\t3\n4\t5\t6\n7\t8\t_")
    assert text(editor, "goal") == editor.fields["goal"].text() == "1 2 3/4 5 6/7 8 0"
    enter(qtbot, editor.fields["start"], "1 2/0 3 -> 1 2/3 0")
    assert editor.document.problem == Tiles([[1, 2], [0, 3]], [[1, 2], [3, 0]])
    assert editor.rows.value() == 2


@pytest.mark.parametrize(
    ("problem", "typed", "cause"),
    [(EIGHT, "2 8 3/1 6 4/7 0 8", "8"), (EIGHT, "1 2/3 0", "2×2"), (EIGHT, "", ""), (BLOCKS, "2 3/1/Z", "Z")],
)
def test_bad_text_names_its_cause_and_changes_nothing(qtbot, edit, problem, typed, cause):
    editor = edit(problem)
    field = editor.fields["start"]
    field.selectAll()
    qtbot.keyClick(field, Key.Key_Delete)
    enter(qtbot, field, typed)
    assert editor.document.problem is problem
    assert editor.badge.tone == "bad" and cause in editor.badge.text()
    qtbot.keyClick(field, Key.Key_Escape)
    assert (field.text(), editor.badge.tone) == (problem.text(problem.start), "good")


@pytest.mark.parametrize("problem", [EIGHT, BLOCKS, SUSSMAN, Blocks([["A", "B"], ["C"]], [["A"], ["C", "B"]])])
def test_shuffle_keeps_it_solvable_and_swap_swaps(qtbot, edit, problem):
    editor = edit(problem)
    for _ in range(10):
        qtbot.mouseClick(editor.shuffle_button, LEFT)
        now = editor.document.problem
        assert now.solvability().solvable and now.goal == problem.goal and not now.is_goal(now.start)
    qtbot.mouseClick(editor.swap_button, LEFT)
    assert (editor.document.problem.start, editor.document.problem.goal) == (now.goal, now.start)


def test_resizing_gives_a_solvable_board_and_parity_can_be_mended(qtbot, edit):
    editor = edit(EIGHT)
    press(qtbot, editor.columns, Key.Key_Up)
    assert text(editor, "goal") == "1 2 3 4/5 6 7 8/9 10 11 0" and editor.badge.tone == "good"
    canvas = editor.canvases["goal"]
    drag(qtbot, canvas, 1, at(canvas, 2))
    assert editor.badge.tone == "bad"
    qtbot.keyClick(canvas, Key.Key_U, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    assert editor.badge.tone == "good"


def test_blocks_move_between_and_within_stacks(qtbot, edit):
    editor = edit(BLOCKS)
    canvas = editor.canvases["start"]
    drag(qtbot, canvas, "1", at(canvas, "2"))
    assert text(editor) == "1 2 3//"
    drag(qtbot, canvas, "3", at(canvas, "2"))
    assert text(editor) == "1 3 2//"
    press(qtbot, canvas, Key.Key_Space, Key.Key_Right, Key.Key_Right, Key.Key_Right, Key.Key_Space)
    assert text(editor) == "1 2//3"


def test_blocks_and_platforms_are_added_removed_and_renamed(qtbot, edit):
    editor = edit(BLOCKS)
    canvas = editor.canvases["start"]
    press(qtbot, canvas, Key.Key_Insert)
    assert (text(editor), text(editor, "goal")) == ("2 3/1/4", "3 2 1/4/")
    qtbot.mouseDClick(canvas, LEFT, pos=at(canvas, "3"))
    enter(qtbot, editor.name_field, "<b>&")
    assert text(editor, "goal") == "<b>& 2 1/4/"
    press(qtbot, canvas, Key.Key_Return)
    enter(qtbot, editor.name_field, "4")
    assert text(editor) == "2 <b>&/1/4" and editor.badge.tone == "bad"
    press(qtbot, canvas, Key.Key_Delete)
    press(qtbot, editor.platforms, Key.Key_Down)
    assert (text(editor), text(editor, "goal")) == ("2/1 4", "2 1/4")
    while editor.document.draft.done:
        editor.document.undo()
    assert editor.document.problem == BLOCKS and editor.platforms.value() == 3


def test_the_table_has_a_free_spot_and_a_bottom_block_may_rest_anywhere(qtbot, edit):
    editor = edit(SUSSMAN)
    canvas, goal = editor.canvases["start"], editor.canvases["goal"]
    drag(qtbot, canvas, "C", at(canvas, "B") + QPoint(round(canvas.stride().width()), 0))
    assert text(editor) == "A/B/C"
    press(qtbot, editor.anywhere, Key.Key_Space)
    assert editor.document.problem.anywhere == ("C",)
    drag(qtbot, goal, "A", at(goal, "C"))
    assert (text(editor, "goal"), editor.document.problem.anywhere) == ("A C B", ())


def test_an_editor_rests_while_another_kind_is_open(qtbot, edit):
    editor = edit(EIGHT)
    editor.document.replace(ProblemFile(BLOCKS))
    qtbot.mouseClick(editor.canvases["start"], LEFT, pos=at(editor.canvases["start"], 6))
    assert editor.document.problem is BLOCKS
    assert not any(action.isEnabled() for action in editor.actions())


def test_a_message_that_begins_with_the_board_s_name_has_a_capital():
    with pytest.raises(InputError) as caught:
        Tiles([[1, 1], [2, 0]], [[1, 2], [3, 0]])
    assert describe(caught.value) == "Start: Tile 1 appears twice."
