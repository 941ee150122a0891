"""A bar over the tree that goes to a node by its number, or to the nodes that hold a state."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from explorer.i18n import grouped, tr
from explorer.threads.latest import Latest
from explorer.widgets.icons import icon_button
from explorer.widgets.labels import plain_label
from explorer.wording.errors import describe
from search.errors import InputError

if TYPE_CHECKING:
    from explorer.state.current_run import Run
    from search.history.trace import Trace

WIDTH = 340


class Finder(QFrame):
    found = Signal(object)  # a row

    def __init__(self, parent: QWidget, run: Run) -> None:
        super().__init__(parent)
        self._run = run
        self._by_number = False
        self._latest = Latest(self)
        self._latest.ready.connect(self._on_rows)
        self._title = plain_label()
        self.field = QLineEdit(maxLength=2000)
        self.answer = plain_label("", "muted", wrap=True)
        self.field.returnPressed.connect(self._search)
        close = icon_button("close", tr("Close"))
        close.clicked.connect(self._dismiss)
        line, column = QHBoxLayout(), QVBoxLayout(self)
        for widget in (self._title, self.field, close):
            line.addWidget(widget)
        column.setContentsMargins(8, 4, 4, 4)
        column.setSpacing(2)
        column.addLayout(line)
        column.addWidget(self.answer)
        self.setProperty("role", "card")
        self.setFixedWidth(WIDTH)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        run.cleared.connect(self._forget)
        self.hide()

    def ask_number(self) -> None:
        self._ask(True, tr("Node number"), "12")

    def ask_state(self) -> None:
        trace = self._run.trace
        self._ask(False, tr("State"), trace.problem.text(trace.state(0)) if trace else "")

    def _ask(self, by_number: bool, title: str, example: str) -> None:
        if by_number != self._by_number:
            self.field.clear()
        self._by_number = by_number
        self._title.setText(title)
        self.field.setAccessibleName(title)
        self.field.setPlaceholderText(example)
        self._forget()
        self.show()
        self.raise_()
        self.field.setFocus()
        self.field.selectAll()

    def _forget(self) -> None:
        self._latest.drop()
        self._say("")

    def _say(self, text: str) -> None:
        self.answer.setText(text)
        self.answer.setVisible(bool(text))
        self.resize(WIDTH, self.heightForWidth(WIDTH) if text else self.sizeHint().height())

    def _search(self) -> None:
        trace, text = self._run.trace, self.field.text().strip()
        if trace is None or not text:
            return
        if not self._by_number:
            self._latest.submit(partial(_rows_holding, trace, text))
            return
        digits = "".join(text.removeprefix("#").replace(",", "").split())
        if digits.isdecimal() and 1 <= int(digits) <= trace.size:
            self.found.emit(int(digits) - 1)
            self._dismiss()
        else:
            self._say(tr("Type a number from 1 to {last}.", last=grouped(trace.size)))

    def _on_rows(self, rows: np.ndarray | InputError) -> None:
        if isinstance(rows, InputError):
            self._say(describe(rows))
        elif not len(rows):
            self._say(tr("No node in the tree holds this state."))
        else:
            after = -1 if self._run.selection is None else self._run.selection
            place = int(rows.searchsorted(after, "right")) % len(rows)
            self.found.emit(int(rows[place]))
            self._say(tr("Match {place} of {count}. Enter finds the next.", place=place + 1, count=grouped(len(rows))))

    def _dismiss(self) -> None:
        self._latest.drop()
        self.hide()
        if parent := self.parentWidget():
            parent.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._dismiss()


def _rows_holding(trace: Trace, text: str) -> np.ndarray | InputError:
    try:
        return trace.find(trace.problem.parse(text))
    except InputError as error:
        return error
