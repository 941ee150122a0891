"""The Check my answer window."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPlainTextEdit, QRadioButton, QVBoxLayout, QWidget

from explorer.classroom.cards import Card, Cards
from explorer.classroom.lesson import Lesson
from explorer.i18n import tr
from explorer.widgets.card import card
from explorer.widgets.labels import ElidedLabel, plain_label
from explorer.widgets.side_window import button
from explorer.wording import practice as words
from explorer.wording.names import method_name
from search.files.native import ProblemFile
from search.methods.method import Method
from search.practice.check import OrderVerdict, SolutionVerdict, check_order, check_solution
from search.practice.walk import allows_ties
from search.problems.problem import State


class CheckWindow(Lesson):
    def __init__(self, file: ProblemFile, parent: QWidget | None = None) -> None:
        super().__init__(file, " – ".join(filter(None, (tr("Check my answer"), file.title))), QSize(760, 580), parent)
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

    def take_method(self, method: Method) -> bool:
        if method != self.method:
            self.method = method
            self._explain_format()
        return True

    def check(self) -> None:
        asked = self.problem, self.method, self.answer.toPlainText()
        if self.order.isChecked():
            check = partial(check_order, *asked, self.any_tie.isChecked())
            self.work(tr("Checking…"), check, self._show_order)
        else:
            self.work(tr("Checking…"), partial(check_solution, *asked), self._show_solution)

    def _lay_out(self) -> None:
        self.method_label = ElidedLabel(role="muted")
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
        verdict = QVBoxLayout()  # It has a share of its own, so a long verdict doesn't move the button.
        verdict.addWidget(self.job_bar)
        verdict.addWidget(self.notice)
        verdict.addWidget(card(self.cards), 1)
        layout.addLayout(verdict, 3)

    def _explain_format(self) -> None:
        kind, ordering = self.problem.kind, self.order.isChecked()
        moves = {
            "tiles": tr("Write the tiles moved, such as 6 8 2, or the blank's directions, U U L. Boards will do too."),
            "blocks": tr("Write one move on each line, such as A→III or A-3. A list of the states will do too."),
            "table": tr("Write one move on each line, such as A on B or C on table. A list of the states will do too."),
        }
        if kind == "graph" or (kind == "tour" and not ordering):
            text = tr("Names in order, with spaces, commas or arrows between them.")
        elif ordering or kind not in moves:
            text = tr("The states in the order taken, one on each line.")
        else:
            text = moves[kind]
        self.format.setText(text)
        starts = self.problem.starts
        self.answer.setPlaceholderText(f"{self.problem.text(starts[0])}\n…" if starts else "")
        self.any_tie.setEnabled(ordering and allows_ties(self.method))
        self.method_label.setText(method_name(self.method))
        self._forget_verdict()

    def _forget_verdict(self) -> None:
        self.stop_work()
        self.notice.say(tr("Type or paste your answer, then press Check."))
        self._show_cards([], 0)

    def _show_order(self, verdict: OrderVerdict) -> None:
        excused = verdict.fit is not None and verdict.fit.method.algorithm == verdict.trace.method.algorithm
        tone = "good" if verdict.outcome == "right" else "info" if excused else "bad"
        self.notice.say(words.order_text(verdict), tone)
        self.method_label.setText(method_name(verdict.trace.method))  # With what was left to be chosen.
        self._show_cards(_order_cards(verdict), verdict.accepted)

    def _show_solution(self, verdict: SolutionVerdict) -> None:
        tone = {"optimal": "good", "valid": "good", "dearer": "info"}.get(verdict.outcome, "bad")
        self.notice.say(words.solution_text(self.problem, verdict), tone)
        self._show_cards(_solution_cards(verdict), verdict.accepted)

    def _show_cards(self, cards: list[Card], accepted: int) -> None:
        self.cards.show_cards(len(cards), cards.__getitem__)
        self.cards.point_at(min(accepted + 1, len(cards) - 1))


def _marked(states: list[State], accepted: int, first: int) -> list[Card]:
    """Up to the first wrong state: what follows it is not judged."""
    return [
        Card(state, str(index + first) if index + first else tr("Start"), tone="good" if index < accepted else "bad")
        for index, state in enumerate(states[: accepted + 1])
    ]


def _order_cards(verdict: OrderVerdict) -> list[Card]:
    cards, trace, objection = _marked(verdict.states, verdict.accepted, 1), verdict.trace, verdict.objection
    if objection is None:
        return cards
    if objection.row is not None:
        cards[-1] = cards[-1]._replace(below=words.card_values(trace, objection.row))
    right = objection.expected
    return [*cards, Card(trace.state(right), tr("Should be"), words.card_values(trace, right), "current")]


def _solution_cards(verdict: SolutionVerdict) -> list[Card]:
    cards = _marked(verdict.states, verdict.accepted, 0)
    if verdict.obstacle:  # The move leads nowhere, so show where it was tried.
        cards[-1] = cards[-1]._replace(state=cards[-2].state)
    return cards if verdict.better is None else [*cards, Card(verdict.better, tr("Better"), tone="current")]
