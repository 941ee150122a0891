"""The fields and buttons under a diagram."""

from __future__ import annotations

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QToolButton

from search.common.costs import checked_cost
from search.errors import InputError

LONGEST_TEXT = 200


def typed_cost(text: str, place: str) -> float:
    """A cost or an h as typed, with a decimal point or comma."""
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        raise InputError("not-a-number", place=place, value=text) from None
    return checked_cost(int(text) if text.isdecimal() else int(value) if value.is_integer() else value, place)


class Field(QLineEdit):
    """Enter or leaving commits what was typed; Escape puts the old text back."""

    committed = Signal(str)
    done = Signal()

    def __init__(self, name: str, width: int) -> None:
        super().__init__(maxLength=LONGEST_TEXT)
        self.setAccessibleName(name)
        self.setMaximumWidth(width)
        self.setMinimumWidth(min(width, 48))
        self._shown = ""
        self.editingFinished.connect(self.commit)

    def show_text(self, text: str) -> None:
        self._shown = text
        self.setText(text)
        self.setCursorPosition(0)

    def begin(self, typed: str = "") -> None:
        self.setFocus()
        self.selectAll()
        if typed:
            self.insert(typed)

    def commit(self) -> None:
        if self.isModified():
            text = self.text().strip()
            self.setText(self._shown)  # It stays if the edit is refused.
            self.committed.emit(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        self.commit()
        self.done.emit()


def tool_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def check_box(action: QAction, text: str = "") -> QCheckBox:
    """A box that shows a checkable action and triggers it."""
    box = QCheckBox(text or action.text())
    box.setChecked(action.isChecked())
    box.setToolTip(action.toolTip())
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    action.toggled.connect(box.setChecked)

    def trigger() -> None:
        action.trigger()
        box.setChecked(action.isChecked())  # The edit may have been refused.

    box.clicked.connect(trigger)
    return box
