"""One student's mark: the first mistake on the tree, what the checker found, and the score to change."""

from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDoubleSpinBox, QFrame, QPlainTextEdit, QTabWidget, QVBoxLayout

from explorer.classroom.exercises.grades import numbered
from explorer.i18n import tr
from explorer.state.current_run import END, Run
from explorer.views.tree.widget.view import TreeView
from explorer.widgets.containers import row
from explorer.widgets.labels import ElidedLabel, plain_label
from explorer.widgets.side_window import button
from explorer.wording import marks as words
from explorer.wording.verdicts import remarks_text
from search.marking.marks import Mark
from search.practice.answers import MAX_STEPS

NO_SCORE = -1


class _Place(NamedTuple):
    step: int
    row: int
    caption: str


class StudentPane(QFrame):
    overridden = Signal(object)
    """The teacher's score from 0 to 1, or None for the checker's."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.mark: Mark | None = None
        self._wanted: _Place | None = None  # until the search gets there
        self.run = Run(self)
        self.tree = TreeView(self.run)
        self.tree.setMinimumSize(300, 170)
        self.name, self.caption = ElidedLabel(role="heading"), ElidedLabel(role="muted")
        self.score = QDoubleSpinBox(minimum=NO_SCORE, maximum=100, decimals=1, suffix=" %")
        self.score.setKeyboardTracking(False)
        self.score.setSpecialValueText("—")
        self.score.setAccessibleName(tr("Score"))
        self.reset_button = button(tr("Reset"), lambda: self.overridden.emit(None))
        self.reset_button.setToolTip(tr("Go back to the checker's score"))
        self.findings, self.answer = (QPlainTextEdit(readOnly=True, tabChangesFocus=True) for _ in range(2))
        self.answer.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.answer.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        tabs = QTabWidget()
        for text, title in ((self.findings, tr("Mistakes")), (self.answer, tr("The answer"))):
            text.setAccessibleName(title)
            text.setFrameShape(QFrame.Shape.NoFrame)
            tabs.addTab(text, title)
        tabs.setFixedHeight(10 * self.fontMetrics().lineSpacing())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 6, 6, 6)
        layout.setSpacing(4)
        layout.addWidget(row(self.name, None, plain_label(tr("Score")), self.score, self.reset_button))
        layout.addWidget(self.tree, 1)
        layout.addWidget(self.caption)
        layout.addWidget(tabs)
        self.score.valueChanged.connect(
            lambda value: self.overridden.emit(None if value < 0 else round(value / 100, 3))
        )
        self.run.step_changed.connect(self._select_wanted, Qt.ConnectionType.QueuedConnection)
        self.run.trace_changed.connect(self._select_wanted, Qt.ConnectionType.QueuedConnection)
        self.show_mark(None)

    def show_mark(self, mark: Mark | None) -> None:
        self.mark, self._wanted = mark, _first_mistake(mark) if mark else None
        self.caption.setText(self._wanted.caption if self._wanted else tr("The right search.") if mark else "")
        self.setEnabled(mark is not None)
        self.name.setText(mark.student if mark else "")
        self.answer.setPlainText(f"{mark.path}\n{numbered(mark.text)}" if mark else "")
        self.findings.setPlainText("\n".join(_findings(mark)) if mark else "")
        if mark is None:
            self.show_score(None, False)
            self.run.close()
        else:
            self.run.load(mark.exercise.problem, mark.exercise.method)
            self.run.go_to(self._wanted.step if self._wanted else END if mark.exercise.trace else MAX_STEPS)

    def show_score(self, score: float | None, is_overridden: bool) -> None:
        with QSignalBlocker(self.score):
            self.score.setValue(NO_SCORE if score is None else 100 * score)
        self.reset_button.setEnabled(is_overridden)

    def _select_wanted(self) -> None:
        if self._wanted and self.run.trace is not None and self.run.step == self._wanted.step:
            self.run.select(self._wanted.row)
            self._wanted = None


def _findings(mark: Mark) -> list[str]:
    if mark.copied_from:
        return [tr("This answer fits the variant of {name}, not the student's own.", name=mark.copied_from)]
    return [*words.findings(mark), remarks_text(mark.verdict) if mark.verdict else ""]


def _first_mistake(mark: Mark) -> _Place | None:
    """Up to there, the student's search is the method's own. A wrong choice shows as OPEN stood before it."""
    order = mark.verdict.order if mark.verdict else None
    if order is None or not order.mistakes:
        return None
    mistake = order.mistakes[0]
    if mistake.objection and mistake.trace:
        due = mistake.objection.expected
        step = (mistake.trace.closed_at(due) or mistake.trace.steps + 1) - 1
        return _Place(step, due, tr("The selected node should have been taken at step {step}.", step=mistake.step))
    row = order.rows[mistake.step - 1] if mistake.step else None
    caption = tr("The first mistake is at the selected node, in step {step}.", step=mistake.step)
    return None if row is None else _Place(order.trace.closed_at(row) or order.trace.steps, row, caption)
