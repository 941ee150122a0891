import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from explorer.state.examples import examples

LEFT = Qt.MouseButton.LeftButton


class User:
    """Works the window with keys and the mouse."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.asked = []

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=180_000)

    def press(self, window, keys):
        window.activateWindow()
        self.wait(window.isActiveWindow)
        QTest.keySequence(QApplication.focusWidget() or window, QKeySequence(keys))

    def click(self, button):
        assert button.isVisible()
        self.qtbot.mouseClick(button, LEFT)

    def choose(self, choice, value):
        choice.showPopup()
        view = choice.view()
        view.setCurrentIndex(view.model().index(choice.values.index(value), 0))
        self.qtbot.keyClick(view, Qt.Key.Key_Return)

    def drag(self, widget, source, target):
        self.qtbot.mousePress(widget, LEFT, pos=QPointF(source).toPoint())
        for point in ((source + target) / 2, target):
            self.qtbot.mouseMove(widget, QPointF(point).toPoint())
        self.qtbot.mouseRelease(widget, LEFT, pos=QPointF(target).toPoint())

    def open_example(self, window, name):
        assert window.open_file(next(each for each in examples() if each.name == name).load())
        self.wait(lambda: not window.run.preparing)

    def finish(self, window):
        self.press(window, "Ctrl+F5")
        self.wait(lambda: window.run.finished)
        return window.run.trace

    def close(self, window, *answers):
        """Press Ctrl+Q, give these answers, and say whether the window closed."""
        asked = len(self.asked)
        if answers:
            self.will_answer(*answers)
        self.press(window, "Ctrl+Q")
        self.qtbot.wait(1)
        assert len(self.asked) == asked + len(answers)
        return not window.isVisible()

    def will_save_as(self, path):
        def answer():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QFileDialog):
                dialog.findChild(QLineEdit).setText(str(path))
                dialog.accept()
            else:
                self.will_save_as(path)

        QTimer.singleShot(1, answer)

    def will_answer(self, *answers):
        """Press these buttons in the next message boxes."""

        def answer():
            box = QApplication.activeModalWidget()
            if not isinstance(box, QMessageBox):
                self.will_answer(*answers)
                return
            self.asked.append(box.text())
            box.button(QMessageBox.StandardButton[answers[0]]).click()
            if answers[1:]:
                self.will_answer(*answers[1:])

        QTimer.singleShot(1, answer)


@pytest.fixture
def user(qtbot):
    return User(qtbot)
