"""Seeded random use of the window. Any exception, Qt warning or leaked thread fails it.

For a long run: RANDOM_ACTIONS=20000 RANDOM_SEED=7 pytest tests/explorer/window/test_random_actions.py
"""

import os
import random
from unittest.mock import Mock

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QListView,
    QMessageBox,
    QPlainTextEdit,
    QProgressDialog,
    QSpinBox,
    QTabBar,
    QWidget,
)

from explorer.classroom.window import PracticeWindow
from explorer.lectures.stops import StopsWindow
from explorer.state import settings
from explorer.state.examples import examples
from explorer.widgets.choice import Choice
from explorer.widgets.paged_window import PagedWindow
from search.methods.algorithms import ALGORITHMS
from search.methods.method import CHOICES, Conventions

ACTIONS = int(os.environ.get("RANDOM_ACTIONS", "250"))
SEED = int(os.environ.get("RANDOM_SEED", "1"))
BUDGET = 3000
# These spend seconds on tables.
SLOW_EXAMPLES = ("fifteen", "ten-blocks")
STAGE_KEYS = (*["PgDown"] * 8, *["PgUp"] * 3, *"1234CWMLB", "Home", "End", "F12", "Ctrl+J", "Ctrl+PgDown", "Ctrl+PgUp")
TYPED = ("", "0", "1", "3", "-1", "2.5", "a", "a + 1", "b == 2", "g + h", "(", "я", "<b>")
CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QTabBar)


def leaves(menu):
    for action in menu.actions():
        if action.menu():
            yield from leaves(action.menu())
        elif action.isEnabled() and not action.isSeparator():
            yield action


def is_tool(widget):
    return isinstance(widget, (PagedWindow, StopsWindow))


class Monkey:
    def __init__(self, application, user, folder):
        self.application, self.user, self.folder = application, user, folder
        self.rng = random.Random(SEED)
        self.examples = [example for example in examples() if example.name not in SLOW_EXAMPLES]

    @property
    def window(self):
        return self.application.window

    def act(self):
        weights = {
            self.transport: 30, self.scrub: 10, self.select: 6, self.drag: 12, self.edit: 10, self.method: 8,
            self.switch_kind: 4, self.open_example: 4, self.view: 8, self.take_offer: 4, self.export: 1,
            self.save_and_reopen: 1, self.resize: 1, self.close_and_reopen: 0.3,
            self.fill_in_editor: 10, self.step_table: 4, self.enlarge: 2, self.fine_steps: 5, self.lecture: 4,
            self.present: 4, self.open_tool: 4, self.use_tool: 10, self.practise: 3, self.close_tools: 2,
        }  # fmt: skip
        self.rng.choices(list(weights), list(weights.values()))[0]()
        if (self.window.document.method.max_nodes or BUDGET + 1) > BUDGET:
            self.window.document.edit_method("", max_nodes=BUDGET)
        self.user.qtbot.wait(self.rng.choice((0, 0, 1, 5, 20)))

    def answer_dialog(self):
        if popup := QApplication.activePopupWidget():
            popup.close()
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox) and dialog.button(QMessageBox.StandardButton.Discard):
            dialog.button(QMessageBox.StandardButton.Discard).click()
        elif isinstance(dialog, QFileDialog) and dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            dialog.findChild(QListView, "listView").clearSelection()  # A selected file goes before a typed name.
            dialog.findChild(QLineEdit).setText(str(self.folder / str(self.rng.random())[2:]))
            dialog.accept()
        elif dialog is not None and not isinstance(dialog, QProgressDialog):
            dialog.reject()

    def trigger(self, actions):
        if actions := list(actions):
            self.rng.choice(actions).trigger()

    def transport(self):
        transport = self.window.toolbar.transport
        transport.slider.setValue(self.rng.randint(0, transport.slider.maximum()))
        self.trigger([transport.toggle, transport.back, transport.reset, *[transport.forward, transport.finish] * 2])

    def scrub(self):
        run = self.window.run
        run.seek(self.rng.randint(0, run.trace.steps if run.trace else 3))

    def select(self):
        run = self.window.run
        if run.trace and (size := run.trace.size_at(run.step)):
            self.rng.choice((run.select, run.take))(self.rng.randrange(size))

    def drag(self):
        workspace = self.window.workspace
        panel = self.rng.choice((workspace.editor, workspace.editor, workspace.tree, workspace.timeline))
        source, target = (
            QPointF(self.rng.random() * panel.width(), 0.7 * self.rng.random() * panel.height()) for _ in range(2)
        )
        widget = panel.childAt(source) or panel
        # Qt's own controls would open popups, which wait for a person.
        if panel.isVisible() and type(widget).__module__.startswith("explorer") and not isinstance(widget, Choice):
            self.user.drag(widget, widget.mapFrom(panel, source), widget.mapFrom(panel, target))

    def edit(self):
        self.trigger(leaves(self.window.menus["edit"]))

    def method(self):
        choose, document = self.rng.choice, self.window.document
        conventions = {name: choose(CHOICES[name]) for name in ("goal_test", "repeats", "ties", "successor_order")}
        document.edit_method(
            "",
            algorithm=choose(list(ALGORITHMS)),
            heuristic=choose([name for name in document.problem.heuristics if name != "pdb"]),
            direction=choose(("forward", *CHOICES["direction"])),
            depth_limit=choose((None, 2, 6)),
            width=choose((1, 2, 5)),
            manual=self.rng.random() < 0.15,
            conventions=choose((Conventions(), Conventions(**conventions))),
        )

    def switch_kind(self):
        self.trigger(leaves(self.window.menus["kind"]))

    def open_example(self):
        self.window.open_file(self.rng.choice(self.examples).load())

    def view(self):
        self.trigger(leaves(self.window.menus[self.rng.choice(("view", "view", "playback"))]))

    def take_offer(self):
        self.trigger([self.window.endings.next_action])

    def export(self):
        self.trigger(leaves(self.window.menus["export"]))

    def save_and_reopen(self):
        self.user.qtbot.wait(1)  # A change of language that is due would close the dialog with its window.
        window = self.window
        assert window.drafts.save() and window.drafts.finish_saving()
        window.file_menu.open_path(settings.recent_files()[0])

    def operate(self, panel):
        """Use one of a panel's controls, or click on one of its pictures."""
        rng = self.rng
        widgets = [each for each in panel.findChildren(QWidget) if each.isVisible() and each.isEnabled()]
        widgets = [each for each in widgets if isinstance(each, CONTROLS) or "mousePressEvent" in vars(type(each))]
        widget = rng.choice([each for each in widgets if not isinstance(each, QHeaderView)] or [None])
        if isinstance(widget, (QComboBox, QSpinBox)):
            QTest.keyClick(widget, rng.choice((Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home)))
        elif isinstance(widget, QPlainTextEdit):
            widget.insertPlainText(rng.choice(TYPED))
        elif isinstance(widget, QLineEdit):
            if not widget.isReadOnly() and not isinstance(widget.parent(), QSpinBox):
                widget.selectAll()
                widget.insert(rng.choice(TYPED))
                QTest.keyClick(widget, Qt.Key.Key_Return)
        elif widget is not None:
            target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            point = QPointF(rng.random() * target.width(), rng.random() * target.height())
            QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=point.toPoint())

    def fill_in_editor(self):
        self.operate(self.window.workspace.editor)

    def step_table(self):
        workspace = self.window.workspace
        if workspace.steps.isVisible():
            self.operate(workspace.steps)
        else:
            workspace.show_steps.trigger()

    def enlarge(self):
        self.window.workspace.enlarge.trigger()

    def fine_steps(self):
        for _ in range(6):
            self.trigger(leaves(self.window.menus["algorithm"]))
            self.user.qtbot.wait(1)

    def lecture(self):
        self.trigger(leaves(self.window.menus["lecture"]))

    def present(self):
        self.window.presentation.action.setChecked(True)
        for key in self.rng.choices(STAGE_KEYS, k=12):
            self.window.activateWindow()
            self.user.qtbot.wait(self.rng.choice((1, 1, 5)))
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(key))
        self.window.presentation.action.setChecked(self.rng.random() < 0.2)

    def tools(self):
        return [each for each in self.window.findChildren(QWidget) if is_tool(each) and each.isVisible()]

    def open_tool(self):
        self.trigger([*leaves(self.window.menus["lab"]), *list(leaves(self.window.menus["practice"]))[:3]])

    def use_tool(self):
        for _ in range(5):
            if tools := self.tools():
                self.operate(self.rng.choice(tools))
                self.user.qtbot.wait(self.rng.choice((0, 5)))

    def practise(self):
        """Hints give the answers, so this gets further than random clicks."""
        next(leaves(self.window.menus["practice"])).trigger()
        page = next(tool.page for tool in self.tools() if isinstance(tool, PracticeWindow))
        self.user.qtbot.wait(20)
        for _ in range(8):
            if page.hint_button.isEnabled() and page.hint_button.isVisible():
                page.hint_button.click()
                page.hint_button.click()
                if page.practice.question == "node":
                    page.tree.clicked.emit(page.practice.search.expected())
                else:
                    page.check_button.click()

    def close_tools(self):
        for tool in self.tools():
            tool.close()

    def resize(self):
        self.window.resize(self.rng.randint(900, 1600), self.rng.randint(600, 900))

    def close_and_reopen(self):
        self.window.language_changed.emit()


def test_random_actions_never_show_a_stale_run(start_application, user, tmp_path, monkeypatch):
    monkeypatch.setattr("explorer.widgets.desktop.QDesktopServices", Mock())  # It would start other programs.
    monkey = Monkey(start_application(), user, tmp_path)
    timer = QTimer(interval=5)
    timer.timeout.connect(monkey.answer_dialog)
    timer.start()
    for _ in range(ACTIONS):
        monkey.act()
        run, document = monkey.window.run, monkey.window.document
        assert (run.problem, run.method) == (document.problem, document.method)
        if run.trace is not None:
            assert run.trace.problem == document.problem
            assert 0 <= run.step <= run.trace.steps
        for child in monkey.window.findChildren(QWidget):
            if child.isWindow() and child.isVisible() and not is_tool(child):
                child.close()
    timer.stop()
