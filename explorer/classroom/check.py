"""The Check my answer window."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPlainTextEdit, QRadioButton, QVBoxLayout, QWidget

from explorer.classroom.cards import Card, Cards
from explorer.classroom.lesson import Lesson, button
from explorer.i18n import tr
from explorer.widgets.card import card
from explorer.widgets.labels import ElidedLabel, plain_label
from explorer.wording import practice as words
from explorer.wording.names import method_name
from search.files.native import ProblemFile
from search.practice.check import OrderVerdict, SolutionVerdict, check_order, check_solution
from search.problem import State


class CheckWindow(Lesson):
    def __init__(self, file: ProblemFile, parent: QWidget | None = None) -> None:
        super().__init__(file, tr("Check my answer"), QSize(680, 560), parent)
        self.order = QRadioButton(tr("An order of expansion"))
        self.order.setChecked(True)
        self.solution = QRadioButton(tr("A solution"))
        self.order.toggled.connect(self._explain_format)
        self.format = plain_label(role="muted", wrap=True)
        self.answer = QPlainTextEdit(tabChangesFocus=True)
        self.answer.setAccessibleName(tr("Your answer"))
        self.answer.textChanged.connect(self._forget_verdict)
        self.any_tie = QCheckBox(tr("Accept any node that ties"))
        self.any_tie.toggled.connect(self._forget_verdict)
        self.check_button = button(tr("Check"), self.check, "Ctrl+Return", primary=True)
        self.cards = Cards(self.painter, tr("Your answer, as it was read"))
        self.notice.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._lay_out()
        self._explain_format()
        self.answer.setFocus()

    def check(self) -> None:
        problem, method, text, any_tie = self.problem, self.method, self.answer.toPlainText(), self.any_tie.isChecked()
        label = tr("Checking…")
        if self.order.isChecked():
            self.work(lambda progress: check_order(problem, method, text, any_tie, progress), self._show_order, label)
        else:
            self.work(lambda progress: check_solution(problem, method, text, progress), self._show_solution, label)

    def _lay_out(self) -> None:
        self.method_label = ElidedLabel(method_name(self.method), "muted")
        self.method_label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        kinds = QHBoxLayout()
        kinds.addWidget(self.order)
        kinds.addWidget(self.solution)
        kinds.addWidget(self.method_label, 1)
        controls = QHBoxLayout()
        controls.addWidget(self.any_tie)
        controls.addStretch()
        controls.addWidget(self.check_button)
        layout = QVBoxLayout(self)
        layout.addLayout(kinds)
        layout.addWidget(self.format)
        layout.addWidget(self.answer, 2)
        layout.addLayout(controls)
        layout.addWidget(self.job_bar)
        layout.addWidget(self.notice)
        layout.addWidget(card(self.cards), 3)

    def _explain_format(self) -> None:
        kind, ordering = self.problem.kind, self.order.isChecked()
        if kind == "graph" or (kind == "tour" and not ordering):
            text = tr("Names in order, with spaces, commas or arrows between them.")
        elif ordering:
            text = tr("The states in the order taken, one on each line.")
        else:
            text = {
                "tiles": tr("The boards, the tiles moved (6 8 2), or the blank's directions (U U L)."),
                "blocks": tr("The states, or on each line a block and its new platform (A to III)."),
                "table": tr("The states, or on each line a block and where it goes (A on B, C on table)."),
            }[kind]
        self.format.setText(text)
        starts = self.problem.starts
        self.answer.setPlaceholderText(f"{self.problem.text(starts[0])}\n…" if starts else "")
        self.any_tie.setEnabled(ordering)
        self._forget_verdict()

    def _forget_verdict(self) -> None:
        self.stop_work()
        self.notice.say(tr("Type or paste your answer, then press Check."))
        self._show_states([], 0, first=0)

    def _show_order(self, verdict: OrderVerdict) -> None:
        excused = verdict.fit is not None and verdict.fit.method.algorithm == verdict.trace.method.algorithm
        tone = "good" if verdict.outcome == "right" else "info" if excused else "bad"
        self.notice.say(words.order_text(verdict), tone)
        self._show_states(verdict.states, verdict.accepted, first=1)

    def _show_solution(self, verdict: SolutionVerdict) -> None:
        tone = {"optimal": "good", "valid": "good", "dearer": "info"}.get(verdict.outcome, "bad")
        self.notice.say(words.solution_text(self.problem, verdict), tone)
        self._show_states(verdict.states, verdict.accepted, first=0)

    def _show_states(self, states: list[State], accepted: int, first: int) -> None:
        def make(index: int) -> Card:
            tone = "good" if index < accepted else "bad" if index == accepted else ""
            return Card(states[index], str(index + first) if index + first else tr("Start"), tone=tone)

        self.cards.show_cards(len(states), make)
        self.cards.point_at(min(accepted, len(states) - 1))
