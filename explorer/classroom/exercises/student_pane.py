"""One student's mark: the first mistake on the tree, what the checker found, and the score to change."""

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
from search.marking.marks import Mark
from search.practice.answers import MAX_STEPS

NO_SCORE = -1


class StudentPane(QFrame):
    overridden = Signal(object)
    """The teacher's score from 0 to 1, or None for the checker's."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.mark: Mark | None = None
        self._wanted: tuple[int, int] | None = None  # a step, and the row to select once the search is there
        self.run = Run(self)
        self.tree = TreeView(self.run)
        self.tree.setMinimumSize(300, 170)
        self.name = ElidedLabel(role="heading")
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
        layout.addWidget(tabs)
        self.score.valueChanged.connect(
            lambda value: self.overridden.emit(None if value < 0 else round(value / 100, 3))
        )
        self.run.step_changed.connect(self._select_wanted, Qt.ConnectionType.QueuedConnection)
        self.run.trace_changed.connect(self._select_wanted, Qt.ConnectionType.QueuedConnection)
        self.show_mark(None)

    def show_mark(self, mark: Mark | None) -> None:
        self.mark, self._wanted = mark, None
        self.setEnabled(mark is not None)
        self.name.setText(mark.student if mark else "")
        self.answer.setPlainText(f"{mark.path}\n{numbered(mark.text)}" if mark else "")
        self.findings.setPlainText("\n".join(_findings(mark)) if mark else "")
        if mark is None:
            self.show_score(None, False)
            self.run.close()
        else:
            self._wanted = _first_mistake(mark)
            self.run.load(mark.exercise.problem, mark.exercise.method)
            self.run.go_to(self._wanted[0] if self._wanted else END if mark.exercise.trace else MAX_STEPS)

    def show_score(self, score: float | None, is_overridden: bool) -> None:
        with QSignalBlocker(self.score):
            self.score.setValue(NO_SCORE if score is None else 100 * score)
        self.reset_button.setEnabled(is_overridden)

    def _select_wanted(self) -> None:
        if self._wanted and self.run.trace is not None and self.run.step == self._wanted[0]:
            self.run.select(self._wanted[1])
            self._wanted = None


def _findings(mark: Mark) -> list[str]:
    if mark.copied_from:
        return [tr("This answer fits the variant of {name}, not the student's own.", name=mark.copied_from)]
    return words.findings(mark)


def _first_mistake(mark: Mark) -> tuple[int, int] | None:
    """Up to there, the student's search is the method's own. A wrong choice shows as OPEN stood before it."""
    order = mark.verdict.order if mark.verdict else None
    if order is None or not order.mistakes:
        return None
    mistake = order.mistakes[0]
    if mistake.objection and mistake.trace:
        _, chosen, expected = mistake.objection
        step = (mistake.trace.closed_at(expected) or mistake.trace.steps + 1) - 1
        return step, chosen if chosen is not None and chosen < mistake.trace.size_at(step) else expected
    row = order.rows[mistake.step - 1] if mistake.step else None
    return None if row is None else (order.trace.closed_at(row) or order.trace.steps, row)
