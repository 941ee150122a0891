"""The row of fields under a graph: those of the picked node, of the picked edge, or of the whole graph."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QSizePolicy, QStackedWidget, QToolButton, QWidget

from explorer.i18n import tr
from explorer.widgets.labels import ElidedLabel, plain_label
from explorer.wording.names import number
from search.costs import checked_cost
from search.errors import InputError
from search.kinds.graph import Graph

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


def row(*parts: QWidget | None) -> QWidget:
    """Widgets side by side. None is the gap that takes the spare width."""
    widget = QWidget()
    layout = QHBoxLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for part in parts:
        if part is None:
            layout.addStretch()
        else:
            layout.addWidget(part)
    return widget


class GraphFields(QStackedWidget):
    def __init__(self, commands: Mapping[str, QAction]) -> None:
        super().__init__()
        self.name, self.h, self.cost = Field(tr("Name"), 110), Field("h", 60), Field(tr("Cost"), 90)
        self._ends = ElidedLabel(role="heading")
        start, goal = check_box(commands["start"], tr("Start")), check_box(commands["goal"], tr("Goal"))
        remove_node, remove_edge, reverse = (tool_button(commands[name]) for name in ("delete", "delete", "reverse"))
        self.addWidget(row(check_box(commands["directed"]), check_box(commands["leaves"]), None))
        self.addWidget(row(self.name, plain_label("h"), self.h, start, goal, None, remove_node))
        self.addWidget(row(self._ends, plain_label(tr("Cost")), self.cost, None, reverse, remove_edge))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_part(self, graph: Graph, name: str | None, edge: int | None) -> None:
        if name is not None:
            self.name.show_text(name)
            self.h.show_text(number(graph.h.get(name, 0)))
        elif edge is not None:
            a, b, cost = graph.edges[edge]
            self._ends.setText(f"{a} → {b}" if graph.directed else f"{a} — {b}")
            self.cost.show_text(number(cost))
        self.setCurrentIndex(1 if name is not None else 0 if edge is None else 2)
