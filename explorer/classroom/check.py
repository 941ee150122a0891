"""The Check my answer page, which also finds the bug in a program from its output."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QTextCursor, QTextFormat
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QListWidget,
    QPlainTextEdit,
    QRadioButton,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from explorer.classroom.cards import Card, Cards
from explorer.classroom.lesson import Lesson, Picture
from explorer.i18n import tr
from explorer.widgets import theme
from explorer.widgets.containers import card
from explorer.widgets.labels import ElidedLabel, plain_label
from explorer.widgets.side_window import button
from explorer.wording import verdicts as words
from explorer.wording.names import method_name
from explorer.wording.practice import card_values
from search.common.progress import Progress
from search.files.native import ProblemFile
from search.methods.method import Method
from search.practice.answers import Part, answer_text
from search.practice.check import Verdict, check_answer
from search.practice.guided_search import allows_ties
from search.practice.marking import MarkedOrder, Mistake
from search.practice.solutions import SolutionVerdict
from search.problems.problem import Problem


class CheckPage(Lesson):
    def __init__(self, file: ProblemFile, spelled_out: bool = False) -> None:
        """A problem that was made for a student's program is `spelled_out`, to be typed in."""
        super().__init__(file)
        self._spelled_out = spelled_out
        self.order = QRadioButton(tr("An order of expansion"))
        self.order.setChecked(True)
        self.solution = QRadioButton(tr("A solution"))
        self.order.toggled.connect(self._explain_format)
        self.format = plain_label(role="muted", wrap=True)
        self.answer = QPlainTextEdit(tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.answer.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.answer.setAccessibleName(tr("Your answer"))
        self.answer.textChanged.connect(self._forget_verdict)
        self.any_tie = QCheckBox(tr("Accept any node that ties"))
        self.any_tie.toggled.connect(self._forget_verdict)
        self.open_button = button(tr("Open…"), lambda: self.ask_for(tr("Your answer"), self.open_answer, ""), "Ctrl+O")
        self.check_button = button(tr("Check"), self.check, "Ctrl+Return", primary=True)
        self.small_button = button(tr("Tell them apart on a small problem…"), self._open_small_problem)
        self.mistakes = QListWidget()
        self.mistakes.setWordWrap(True)
        self.mistakes.setSpacing(2)
        self.mistakes.setFrameShape(QFrame.Shape.NoFrame)
        self.mistakes.setAccessibleName(tr("Mistakes"))
        self.mistakes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.mistakes.currentRowChanged.connect(self._show_mistake)
        self.cards = Cards(self.painter, tr("Your answer, as it was read"))
        self.notice.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._listed: list[Mistake] = []
        self._card_of_step: dict[int, int] = {}
        self._small: Problem | None = None
        self._lay_out()
        self._explain_format()
        self.setFocusProxy(self.answer)

    @property
    def has_typed_work(self) -> bool:
        return bool(self.answer.toPlainText().strip())

    def take_method(self, method: Method) -> bool:
        if method != self.method:
            self.method = method
            self._explain_format()
        return True

    def check(self) -> None:
        problem, method, text, any_tie = self.problem, self.method, self.answer.toPlainText(), self.any_tie.isChecked()
        part: Part = "order" if self.order.isChecked() else "solution"

        def checked(progress: Progress) -> tuple[Verdict, Problem | None]:
            verdict = check_answer(problem, method, text, part=part, any_tie=any_tie, progress=progress)
            return verdict, verdict.small_problem(progress)

        self.work(tr("Checking…"), checked, lambda result: self._show_verdict(*result))

    def open_answer(self, path: Path) -> None:
        def show(text: str) -> None:
            self.answer.selectAll()
            self.answer.insertPlainText(text)  # Unlike setting the text, this can be undone.
            self.check()

        self.work("", lambda _: answer_text(path), show)

    def complain(self, text: str) -> None:
        super().complain(text[:1].upper() + text[1:])  # With no file to name, it begins with "line".

    def show_failure(self, error: Exception) -> None:
        super().show_failure(error)
        if line := getattr(error, "facts", {}).get("line"):
            self._mark_lines([line])
            self._go_to_line(line)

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
        controls.addWidget(self.open_button)
        controls.addWidget(self.check_button)
        answer = QVBoxLayout()
        answer.addWidget(card(self._problem_view()), self.view.statement_height)
        answer.addWidget(self.format)
        answer.addWidget(self.answer, 400)
        answer.addLayout(controls)
        self._mistakes_card = card(self.mistakes)
        self._verdict_column = verdict = QVBoxLayout()
        verdict.addWidget(self.job_bar)
        verdict.addWidget(self.notice)
        verdict.addWidget(self.small_button, 0, Qt.AlignmentFlag.AlignLeft)
        verdict.addWidget(self._mistakes_card)
        verdict.addWidget(card(self.cards), 6)
        columns = QHBoxLayout()
        columns.addLayout(answer, 4)
        columns.addLayout(verdict, 5)
        layout = QVBoxLayout(self)
        layout.addLayout(kinds)
        layout.addLayout(columns, 1)

    def _explain_format(self) -> None:
        ordering, starts = self.order.isChecked(), self.problem.starts
        examples = self.problem.notation().solution_examples() if starts else []
        if ordering:
            text = tr("The nodes in the order taken, with or without g, h and f: typed, or printed by your program.")
        elif examples:
            text = tr("The states in order, or the moves, such as {examples}.", examples=tr(" or ").join(examples))
        else:
            text = tr("The states in the order taken, one on each line.")
        self.format.setText(text)
        self.answer.setPlaceholderText(f"{self.problem.text(starts[0])}\n…" if starts else "")
        self.any_tie.setEnabled(ordering and allows_ties(self.method))
        self.method_label.setText(method_name(self.method, self.problem))
        self._forget_verdict()

    def _forget_verdict(self) -> None:
        self.stop_work()
        self.notice.say(tr("Type or paste your answer, then press Check."))
        self.small_button.hide()
        self._list_mistakes([])
        self._mark_lines([])
        self.cards.show_cards(0, [].__getitem__)

    def _show_verdict(self, verdict: Verdict, small: Problem | None) -> None:
        summary = words.summary_text(verdict)
        parts = [summary, words.causes_text(verdict), words.remarks_text(verdict)]
        dearer = verdict.solution is not None and verdict.solution.outcome == "dearer" and verdict.order is None
        self.notice.say("\n\n".join(filter(None, parts)), "info" if dearer else "good" if verdict.right else "bad")
        self.method_label.setText(method_name(verdict.method, self.problem))  # With what was left to choose.
        self._small, self._small_method = small, verdict.method
        self.small_button.setVisible(small is not None)
        cards, self._card_of_step = list[Card](), {}
        if verdict.order:
            cards, self._card_of_step = _order_cards(verdict.order)
        elif verdict.solution:
            cards = _solution_cards(verdict.solution)
        self.cards.show_cards(len(cards), cards.__getitem__)
        self.cards.point_at(len(cards) - 1)
        self._mark_lines([mistake.line for mistake in verdict.mistakes])
        self._list_mistakes([each for each in words.mistakes_by_line(verdict) if summary not in each[1]])

    def _list_mistakes(self, mistakes: list[tuple[Mistake, str]]) -> None:
        self.mistakes.clear()
        self._listed = [mistake for mistake, _ in mistakes]
        self.mistakes.addItems([text for _, text in mistakes])
        self._mistakes_card.setVisible(bool(mistakes))
        self._verdict_column.setStretchFactor(self._mistakes_card, min(len(mistakes), 5))
        self.mistakes.setCurrentRow(0)

    def _show_mistake(self, index: int) -> None:
        if index >= 0:
            mistake = self._listed[index]
            self._go_to_line(mistake.line)
            self.cards.point_at(self._card_of_step.get(mistake.step or 0, self.cards.cards.count - 1))

    def _line_cursor(self, line: int) -> QTextCursor:
        return QTextCursor(self.answer.document().findBlockByNumber(min(line, self.answer.blockCount()) - 1))

    def _go_to_line(self, line: int) -> None:
        self.answer.setTextCursor(self._line_cursor(line))
        self.answer.centerCursor()

    def _mark_lines(self, lines: list[int]) -> None:
        marks, colours = [], theme.current()
        for line in dict.fromkeys(lines):
            mark = QTextEdit.ExtraSelection()
            mark.cursor = self._line_cursor(line)
            mark.format.setBackground(colours.tint(colours.bad))
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            marks.append(mark)
        self.answer.setExtraSelections(marks)

    def _open_small_problem(self) -> None:
        assert self._small is not None
        self.proposed.emit(ProblemFile(self._small, self._small_method, title=tr("A small problem")))

    def _problem_view(self) -> QWidget:
        if not self._spelled_out:
            return self.statement() or Picture(tr("The problem"), self.painter.paint_problem)
        text = plain_label(words.small_problem_text(self.problem), wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        return text


def _order_cards(order: MarkedOrder) -> tuple[list[Card], dict[int, int]]:
    """A card for each step, and after a wrong node the right one. Also where each step's card is."""
    wrong = {mistake.step for mistake in order.mistakes}
    instead = {mistake.step: mistake for mistake in order.mistakes if mistake.objection}
    cards, places = list[Card](), {}
    for step in range(1, len(order.entries) + 2):
        places[step] = len(cards)
        if step <= len(order.entries):
            row = order.rows[step - 1]
            values = "" if row is None else card_values(order.trace, row)
            cards.append(Card(order.entries[step - 1].state, str(step), values, "bad" if step in wrong else "good"))
        if (mistake := instead.get(step)) and mistake.trace and mistake.objection:
            values = card_values(mistake.trace, mistake.objection.expected)
            cards.append(Card(mistake.right, tr("Should be"), values, "current"))
    return cards, places


def _solution_cards(verdict: SolutionVerdict) -> list[Card]:
    """Up to the first wrong state: what follows it is not judged."""
    cards = [
        Card(state, str(index) if index else tr("Start"), tone="good" if index < verdict.accepted else "bad")
        for index, state in enumerate(verdict.states[: verdict.accepted + 1])
    ]
    if verdict.obstacle:  # The move leads nowhere, so show where it was tried.
        cards[-1] = cards[-1]._replace(state=cards[-2].state)
    return cards if verdict.better is None else [*cards, Card(verdict.better, tr("Better"), tone="current")]
