"""Keys, layout, themes, languages, presentation and the manual."""

import sys
from collections import defaultdict

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLineEdit

from explorer.catalog import view_of
from explorer.i18n import LANGUAGES
from explorer.locations import resource
from explorer.state.examples import examples
from explorer.views.playback.moves import MoveList
from explorer.widgets import theme
from explorer.window.display import obstacle
from explorer.window.manual import PAGES
from search import Method
from search.kinds import KINDS


def area(widget):
    return widget.width() * widget.height()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_actions_share_a_key_and_everything_fits(start_application, user, language):
    application = start_application()
    old = application.window
    old.appearance.languages[language].trigger()
    user.wait(lambda: application.window is not old)
    window = application.window
    window.showNormal()
    window.resize(1366, 768)  # The offscreen display is narrower, and a new window is fitted to it.
    for kind in KINDS:
        window.toolbar.kinds[kind].trigger()
        user.finish(window)
        for hidden in (window.presentation.stage, window.workspace.editor):  # They never show together.
            owners = defaultdict(set)
            for action in set(window.findChildren(QAction)) - set(hidden.findChildren(QAction)):
                for key in [*action.shortcuts(), *[QKeySequence.mnemonic(action.text())] * bool(action.menu())]:
                    owners[key.toString()].add(action.text())
            assert {key: texts for key, texts in owners.items() if key and len(texts) > 1} == {}
        for choice in (window.toolbar.algorithm, window.toolbar.heuristic):
            assert choice.width() >= choice.sizeHint().width()
        least = window.minimumSizeHint()
        assert least.width() <= 1366 and least.height() <= 700, kind
        areas = {name: area(card) for name, card in window.workspace.cards.items()}
        areas["tree"] = area(window.workspace.tree)
        # Where the search is best seen on the map, that comes first and the tree second.
        largest = ["editor", "tree"] if view_of(kind).presents_map else ["tree"]
        assert sorted(areas, key=areas.get, reverse=True)[: len(largest)] == largest, kind


def test_a_change_of_language_keeps_the_work_and_the_step(start_application, user):
    application = start_application()
    old = application.window
    user.press(old, "Ctrl+Shift+H")
    old.run.go_to(1)
    user.wait(lambda: old.run.step == 1)
    problem = old.document.problem
    old.appearance.languages["ru"].trigger()
    user.wait(lambda: application.window is not old and application.window.run.step == 1)
    assert application.window.document.problem == problem
    assert application.window.document.modified
    user.press(application.window, "Ctrl+Z")
    assert not application.window.document.modified
    user.press(application.window, "Ctrl+Y")
    assert application.window.document.problem == problem


@pytest.mark.parametrize("language", ["ru", "uk"])
def test_the_file_dialog_is_translated(start_application, user, language, tmp_path):
    application = start_application()
    old = application.window
    old.appearance.languages[language].trigger()
    user.wait(lambda: application.window is not old)
    dialog = QFileDialog(application.window, directory=str(tmp_path), options=QFileDialog.Option.DontUseNativeDialog)
    labels = [dialog.labelText(label) for label in QFileDialog.DialogLabel]
    assert all(labels) and not any(label.isascii() for label in labels)


def test_an_example_changes_language_with_the_window(start_application, user):
    application = start_application()
    old = application.window
    english = old.document.file.title
    user.press(old, "Ctrl+Shift+H")
    old.appearance.languages["ru"].trigger()
    user.wait(lambda: application.window is not old)
    document = application.window.document
    document.undo()
    assert document.file.title == examples()[0].title != english
    assert not document.modified


def test_choices_are_remembered_and_the_layout_can_be_reset(start_application, user):
    first = start_application().window
    assert "Press Run" in first.workspace.hint.label.text()
    user.click(first.workspace.hint.close_button)
    for keys in ("Ctrl+D", "Alt+N", "Alt+4"):
        user.press(first, keys)
    assert user.close(first)
    theme.set_current(theme.LIGHT)
    theme.set_animated(True)

    second = start_application().window
    assert theme.current() is theme.DARK and not theme.animated()
    assert "Press Run" not in second.workspace.hint.label.text()
    assert not second.workspace.inspector.isVisible()
    user.press(second, "Alt+0")
    assert second.workspace.inspector.isVisible()


def test_the_manual_opens_offline_and_finds_on_any_page(window, qtbot):
    manual = window.show_manual()
    manual.contents.setCurrentRow(1)
    assert manual.contents.currentItem().text() == "Using the app"
    assert "Presentation" in manual.text.toPlainText()
    assert set(PAGES) == {page.stem for page in resource("docs").glob("*.md")}
    qtbot.keyClicks(manual.query, "add a kind of problem")
    qtbot.keyClick(manual.query, Qt.Key.Key_Return)
    assert manual.contents.currentItem().text() == "Architecture"
    assert manual.text.textCursor().selectedText() == "Add a kind of problem"


def test_a_link_in_the_manual_leads_to_its_heading(window, qtbot):
    manual = window.show_manual()
    text = manual.text
    for words, heading in (("the goal test and the tie rule", "Algorithms"), ("picks one", "The automatic method")):
        manual.contents.setCurrentRow(1 + PAGES.index("methods"))
        assert text.find(words)
        inside = text.textCursor()
        inside.setPosition(inside.selectionStart() + 2)
        text.setTextCursor(inside)
        qtbot.mouseClick(text.viewport(), Qt.MouseButton.LeftButton, pos=text.cursorRect().center())
        assert text.textCursor().block().text() == heading
        assert text.viewport().rect().contains(text.cursorRect().center())
    assert manual.contents.currentItem().text() == "Heuristics"


@pytest.mark.skipif(sys.platform != "linux", reason="X libraries")
def test_a_missing_library_is_named_with_its_package():
    assert obstacle({"DISPLAY": ":0"}, lambda name: True) is None
    assert obstacle({"DISPLAY": ":0"}, lambda name: "cursor" not in name).endswith("apt install libxcb-cursor0")
    assert obstacle({"QT_QPA_PLATFORM": "offscreen"}, lambda name: "xcb" not in name) is None
    assert "no display" in obstacle({}, lambda name: True)


def test_a_text_field_swallows_no_key_but_those_that_edit_text(window):
    field, swallowed = QLineEdit("text", window), set()
    for kind in KINDS:
        window.toolbar.kinds[kind].trigger()
        for key in (key for action in window.actions() for key in action.shortcuts()):
            event = QKeyEvent(QEvent.Type.ShortcutOverride, key[0].key(), key[0].keyboardModifiers())
            event.ignore()
            field.event(event)
            # The last three edit a line on X11, whatever platform this test runs on.
            if event.isAccepted() or key.toString() in ("Ctrl+E", "Ctrl+K", "Ctrl+U"):
                swallowed.add(key.toString())
    assert swallowed <= {"Ctrl+V", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z"}


def test_the_legend_explains_the_cut_off_mark_where_there_can_be_one(window, user):
    for method, wanted in ((Method("ids"), True), (Method("bfs"), False), (Method("dfs", depth_limit=2), True)):
        window.document.edit("", method=method)
        user.finish(window)
        assert ("Cut off" in window.workspace.legend.accessibleDescription()) == wanted


def test_the_options_button_goes_dark_on_the_screen_after_undo(window, user, qtbot):
    button = next(each for each in window.toolbar.findChildren(QAbstractButton) if each.text() == "Options")

    def on_screen():
        qtbot.wait(30)
        corner = button.mapTo(window, QPoint())
        return window.screen().grabWindow(window.winId(), corner.x(), corner.y(), *button.size().toTuple()).toImage()

    dark = on_screen()
    window.document.edit_method("", max_nodes=10)
    assert on_screen() != dark
    user.press(window, "Ctrl+Z")
    assert on_screen() == dark


def test_changing_kind_from_the_editor_leaves_the_focus_in_the_tree(window, user):
    window.workspace.editor.findChild(QLineEdit).setFocus()
    user.press(window, "Ctrl+4")
    assert window.workspace.tree.hasFocus()


def test_the_whole_of_a_short_tour_fits_its_strip(window, user):
    user.open_example(window, "four-cities")
    user.finish(window)
    user.press(window, "F8")
    strip = window.workspace.playback.findChild(MoveList)
    user.wait(strip.isVisible)
    user.qtbot.wait(50)
    assert strip.horizontalHeader().length() <= strip.width()
