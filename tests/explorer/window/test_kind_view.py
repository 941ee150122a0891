"""A view and a painter are all that the window needs, and each kind loads only when it is shown."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSizeF

from explorer import catalog
from explorer.classroom.play import PlayPage
from explorer.kind_view import KindView
from explorer.painters.base import StatePainter, draw_label
from search import Custom, ProblemFile

ROOT = Path(__file__).parents[3]


class Flood:
    crowded = False

    def __init__(self, size):
        self.size = size

    def draw(self, qp, rect, theme):
        draw_label(qp, rect, str(self.size), theme.text, 20)


class NumberPainter(StatePainter):
    def size(self):
        return QSizeF(30, 30)

    def paint(self, qp, rect, state, theme):
        draw_label(qp, rect, str(state), theme.text, 12)

    def search_picture(self, trace, step, selection):
        return Flood(trace.size_at(step) if trace else 0)


class NumberView(KindView):
    """Unlike any built-in kind: named moves, no pieces, no editor, and a map of its own."""

    painter, editor, formula_examples = "NumberPainter", None, ("zero",)

    def load(self, name):
        return globals()[name]

    def name(self):
        return "Numbers"

    def examples(self):
        return {}

    heuristic_titles = heuristic_definitions = examples

    def goal_text(self, problem):
        return "ten"

    def move_label(self, move):
        return "add" if move.target == move.source + 1 else "double"

    move_text = move_label

    def has_map(self, problem):
        return True


@pytest.fixture
def numbers(window, user, monkeypatch):
    monkeypatch.setitem(catalog.VIEWS, "custom", f"{__name__}:NumberView")
    catalog.view_of.cache_clear()
    window.open_file(ProblemFile(Custom(2, lambda n: [(n + 1, 1), (2 * n, 1)], lambda n: n == 10)))
    user.wait(lambda: not window.run.preparing)
    yield window
    catalog.view_of.cache_clear()


def test_a_kind_without_an_editor_is_searched_and_presented(numbers, user):
    workspace = numbers.workspace
    assert workspace.goal.isVisible() and workspace.goal.accessibleName() == "Goal: ten"
    trace = user.finish(numbers)
    assert list(trace.solution.states) == [2, 4, 5, 10]
    user.wait(lambda: "double, add, double" in workspace.inspector.text.toPlainText())
    user.press(numbers, "F11")
    user.press(numbers, "M")
    large = numbers.presentation.stage.large_map
    user.wait(lambda: large.picture and large.picture.size == trace.size)
    assert large.isVisible() and not workspace.tree.isVisible() and not numbers.grab().isNull()
    user.press(numbers, "F11")
    user.press(numbers, "Ctrl+N")
    assert numbers.document.problem.kind == catalog.OPENING_KIND and not workspace.goal.isVisible()


def test_named_moves_are_played_from_cards(numbers, user):
    user.press(numbers, "Ctrl+Shift+T")
    play = numbers.findChild(PlayPage)
    user.wait(lambda: not play.busy)
    assert [play.cards.cards.card(index).below for index in range(2)] == ["add", "double"]


def modules_after(program):
    command = [sys.executable, "-c", f"{program}\nimport os, sys\nprint(*sys.modules, flush=True)\nos._exit(0)"]
    return set(subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split())


def test_the_command_line_words_a_solution_without_qt():
    loaded = modules_after("from explorer.cli import main\nmain(['solve', 'resources/examples/sussman.json'])")
    assert "explorer.kinds.blocks.view" in loaded and "PySide6" not in loaded


def test_opening_a_board_loads_no_other_editor():
    loaded = modules_after(
        "from PySide6.QtWidgets import QApplication\n"
        "from explorer.window.application import Application, Request\n"
        "app = QApplication([])\n"
        "application = Application(Request())"
    )
    editors = {name for name in loaded if name.startswith("explorer.kinds.") and name.endswith(".editor")}
    assert editors == {"explorer.kinds.tiles.editor"} and "networkx" not in loaded
