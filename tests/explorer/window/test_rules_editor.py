"""The form for rules and their pictures, in the real window, by keys and the mouse."""

import random

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.painters import painter_for
from explorer.state.examples import examples
from explorer.widgets import theme
from search import InputError, ProblemFile, Rules, read, save, solve

EXAMPLES = {each.name: each for each in examples() if each.kind == "rules"}


def typed(text, entry=None):
    """In place of what the field held. A tab or a line break is that key."""
    if entry is not None:
        entry.setFocus()
        entry.selectAll()
    for letter in text:
        key = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(letter, letter)
        QTest.keyClick(QApplication.focusWidget(), key)


@pytest.fixture
def editor(window, user):
    user.press(window, window.toolbar.kinds["rules"].shortcut())
    return window.workspace.editor


def test_the_jugs_are_built_from_nothing(window, user, editor):
    user.press(window, "Ctrl+N")
    form = editor.form
    typed("4\t\tl", form.variables[0].high)
    user.click(form.new_variable)
    typed("\t\t3\t\tl")
    typed("a == 2", form.goal)
    typed("fill A\t\ta = 4", form.moves[0].name)
    assert editor.preview.accessibleDescription() == "fill A: 4 0"
    typed("\nfill B\t\tb = 3\nempty A\t\ta = 0\nempty B\t\tb := 0;")
    typed("\npour A into B\t\ta = a - min(a, 3 - b), b = b + min(a, 3 - b)")
    typed("\npour B into A\t\ta = a + min(b, 4 - a); b = b - min(b, 4 - a)")
    built, jugs = window.document.problem, EXAMPLES["water-jugs"].load().problem
    assert (built.variables, built.moves, built.goal) == (jugs.variables, jugs.moves, jugs.goal)
    assert [picture.form for _, picture in built.pictures] == ["level", "level"]
    user.wait(lambda: "14 states" in editor.badge.text())
    assert user.finish(window).solution.cost == 6
    assert window.workspace.playback.moves.path.index(0, 2).data() == "pour A into B"


def test_a_mistake_is_named_kept_and_saved(window, user, editor, tmp_path):
    move = editor.form.moves[0]
    user.click(move.line)
    typed("a = 4; b = c + 1; oops", move.then)
    user.wait(lambda: editor.badge.tone == "bad")
    assert editor.badge.text().startswith("fill A, then: “c” is unknown")
    assert editor.preview.accessibleDescription() == "fill B: 0 3"
    save(window.document.file, tmp_path / "draft.json")
    assert read(tmp_path / "draft.json").problem.moves[0].then == (("a", "4"), ("b", "c + 1"), ("oops", ""))


def test_the_classroom_windows_open_on_a_draft(window, user, editor):
    user.press(window, "Ctrl+N")
    for key in "KPT":
        user.press(window, f"Ctrl+Shift+{key}")
        user.wait(lambda: type(QApplication.activeWindow()).__name__ == "PracticeWindow")
        side = QApplication.activeWindow()
        if key != "K":
            user.wait(lambda side=side: "Write the goal" in side.page.notice.text())
        side.close()


def test_a_start_out_of_range_leaves_the_problem_as_it_was(window, user, editor):
    before = window.document.problem
    typed("7", start := editor.form.variables[0].start)
    user.wait(lambda: editor.badge.tone == "bad")
    assert "a = 7 is outside its range, 0 to 4" in editor.badge.text()
    assert (start.mistake.code, window.document.problem) == ("rules-out-of-range", before)


def test_a_division_by_zero_at_the_start_is_laid_at_its_field(user, editor):
    move = editor.form.moves[1]
    user.click(move.line)
    typed("1 / a", move.cost)
    user.wait(lambda: editor.badge.tone == "bad")
    assert (move.cost.mistake.code, move.cost.mistake.facts["state"]) == ("formula-division-by-zero-at", "0 0")


def test_renaming_a_variable_renames_it_in_formulas(window, editor):
    typed("big\t", editor.form.variables[0].name)
    problem = window.document.problem
    assert (problem.goal, problem.moves[4].then[1]) == ("big == 2", ("b", "b + min(big, 3 - b)"))
    assert solve(problem).solution.cost == 6


def test_moves_are_copied_reordered_and_deleted_by_keys_and_undone(window, user, editor):
    def names():
        return [rule.name for rule in window.document.problem.moves[:3]]

    before = window.document.problem
    user.click(editor.form.moves[1].line)
    user.press(window, "Ctrl+Shift+Up")
    assert names() == ["fill B", "fill A", "empty A"]
    user.press(window, "Ctrl+Shift+Down")
    typed("again")
    assert names() == ["fill B", "again", "fill A"]
    user.press(window, "Ctrl+Shift+Del")
    assert names() == ["fill B", "fill A", "empty A"]
    for _ in range(4):  # The word that was typed is one step.
        user.press(window, "Ctrl+Z")
    assert window.document.problem == editor.form.read() == before


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_form_gives_back_each_example_unchanged(window, user, editor, name):
    user.open_example(window, name)
    assert editor.form.read() == window.document.problem


def scene(painter, state, child=None, t=0.0):
    image = QImage(300, 160, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as qp:
        painter.paint_scene(qp, QRectF(image.rect()), state, theme.LIGHT, child, t)
    return image


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_move_is_animated_from_one_picture_to_the_next(qapp, name):
    problem = EXAMPLES[name].load().problem
    painter, (state, child) = painter_for(problem), solve(problem, "bfs").solution.states[1:3]
    before, after = scene(painter, state), scene(painter, child)
    assert (scene(painter, state, child, 0), scene(painter, state, child, 1)) == (before, after)
    assert before != after != scene(painter, state, child, 0.45) != before


def test_two_moves_to_one_child_are_told_apart_in_the_solution(window, user, editor):
    moves = [{"name": "double", "then": {"n": "2 * n"}, "cost": 5}, {"name": "add", "then": {"n": "n + 1"}}]
    assert window.open_file(ProblemFile(Rules({"n": (0, 9)}, (1,), "n == 2", moves)))
    for algorithm, name in (("bfs", "double"), ("ucs", "add")):
        user.choose(window.toolbar.algorithm, algorithm)
        user.finish(window)
        assert window.workspace.playback.moves.path.index(0, 1).data() == name


def test_whatever_is_typed_the_form_and_the_document_agree(window, editor):
    rng = random.Random(0)
    words = ["", "a", "b", "-", "0", "1", "3", "99", "=", " == ", ";", ",", "/", "(", "k = 0..2", "{k}", "a = ", "x, y"]
    form = editor.form
    for _ in range(100):
        if rng.random() < 0.15:
            rng.choice([form.add_variable, form.add_move, form.remove_current, window.document.undo])()
        elif rng.random() < 0.15:
            choice = rng.choice(form.variables).form
            QTest.keyClick(choice, rng.choice([Qt.Key.Key_Down, Qt.Key.Key_Up]))
        else:
            if form.moves:
                rng.choice(form.moves).line.click()
            typed(
                "".join(rng.choices(words, k=rng.randint(1, 2))) + "\t",
                rng.choice([e for e in form.entries() if e.isVisible()]),
            )
        try:
            assert form.read() == window.document.problem
        except InputError:
            window.document.replace(window.document.file)
