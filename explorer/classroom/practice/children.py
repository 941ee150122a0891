"""The form in which a student gives the values of a node's children."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLineEdit, QScrollArea, QWidget

from explorer.catalog import view_of
from explorer.classroom.lesson import Picture
from explorer.i18n import tr
from explorer.painters.base import StatePainter
from explorer.widgets.labels import plain_label
from explorer.widgets.theme import Theme
from explorer.wording.names import number
from search.history.explain import Child
from search.history.moves import step_move
from search.practice.prediction import Answer, Practice, Slip
from search.problems.problem import Term


class ChildRow:
    def __init__(self, painter: StatePainter, child: Child, fields: Sequence[str]) -> None:
        self._painter, self.state = painter, child.state
        text = painter.problem.text(child.state)
        self.terms: list[Term] = []
        self.picture = Picture(text, self._draw)
        self.picture.setFixedSize((painter.size() * 1.6).toSize().boundedTo(QSize(130, 110)).expandedTo(QSize(104, 0)))
        self.entries = {name: QLineEdit(maxLength=24) for name in fields}
        self.dropped = QCheckBox()
        self.dropped.setAccessibleName(tr("{state} is dropped as a repeat", state=text))
        self.reason = plain_label(role="bad", wrap=True)
        self.reason.hide()
        for name, entry in self.entries.items():
            entry.setAccessibleName(f"{name}: {text}")
            entry.setAlignment(Qt.AlignmentFlag.AlignCenter)
            entry.setFixedWidth(50)
            self.dropped.toggled.connect(entry.setDisabled)

    def answer(self) -> Answer:
        return None if self.dropped.isChecked() else {name: _read(entry.text()) for name, entry in self.entries.items()}

    def fill(self, answer: Answer) -> None:
        self.dropped.setChecked(answer is None)
        for name, entry in self.entries.items():
            if answer is not None:
                entry.setText(number(answer[name] or 0))

    def give_h(self, h: float) -> None:
        self.entries["h"].setText(number(h))
        self.entries["h"].setReadOnly(True)
        self.entries["h"].setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_terms(self, terms: list[Term]) -> None:
        self.terms = terms
        self.picture.update()

    def _draw(self, qp: QPainter, rect: QRectF, colours: Theme) -> None:
        if self.terms:
            self._painter.paint_terms(qp, rect, self.state, colours, self.terms)
        else:
            self._painter.paint(qp, rect, self.state, colours)


class ChildrenForm(QScrollArea):
    submitted = Signal()

    def __init__(self, painter: StatePainter) -> None:
        super().__init__()
        self._painter = painter
        self.rows: list[ChildRow] = []
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def ask(self, practice: Practice) -> None:
        self.rows = [ChildRow(self._painter, child, practice.fields) for child in practice.children]
        problem, step = self._painter.problem, practice.pending
        view = view_of(problem.kind)
        weighted = view.shows_costs(problem)
        headings = ["", tr("cost") if weighted else "", *practice.fields, tr("Dropped repeat").replace(" ", "\n", 1)]
        content = QWidget()
        content.setObjectName("content")
        grid = QGridLayout(content)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        centred = Qt.AlignmentFlag.AlignCenter
        for column, heading in enumerate(headings):
            label = plain_label(heading, "muted")
            label.setAlignment(centred)
            grid.addWidget(label, 0, column)
        for index, (row, child) in enumerate(zip(self.rows, practice.children, strict=True)):
            if practice.gives_h:
                row.give_h(practice.h_of(child))
            move = view.move_text(step_move(practice.known, step, index)) if step and self._painter.move_names else ""
            cost = plain_label("\n".join(filter(None, (move, number(child.cost) * weighted))), wrap=bool(move))
            for column, widget in enumerate((row.picture, cost, *row.entries.values(), row.dropped)):
                grid.addWidget(widget, 2 * index + 1, column, centred)
            grid.addWidget(row.reason, 2 * index + 2, 0, 1, len(headings))
        grid.setRowStretch(2 * len(self.rows) + 1, 1)
        # The old form may be in the middle of sending the key that finished it.
        if (old := self.takeWidget()) is not None:
            old.hide()
            old.setParent(self)
            old.deleteLater()
        self.setWidget(content)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Both the fields and the ticks pass Enter on."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submitted.emit()
        else:
            super().keyPressEvent(event)

    def focus_first_gap(self) -> bool:
        """Whether some value has yet to be given as a number."""
        for row in self.rows:
            for name, value in (row.answer() or {}).items():
                if value is None:
                    self._focus(row.entries[name])
                    return True
        return False

    def show_slips(self, slips: Sequence[Slip], reasons: Sequence[str]) -> None:
        """Each child shows the reason for its first slip: a wrong f mostly follows from a wrong g or h."""
        first = {slip.position: reason for slip, reason in reversed(list(zip(slips, reasons, strict=True)))}
        for position, row in enumerate(self.rows):
            row.reason.setText(first.get(position, ""))
            row.reason.setVisible(position in first)
        if slips:
            row = self.rows[slips[0].position]
            self._focus(row.entries.get(slips[0].field, row.dropped))

    def _focus(self, widget: QWidget) -> None:
        widget.setFocus(Qt.FocusReason.TabFocusReason)
        self.ensureWidgetVisible(widget)


def _read(text: str) -> float | None:
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
