"""The page on which the student runs the search, and the tree grows with each right answer."""

from collections import defaultdict
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QListWidget,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
)

from explorer.classroom.cards import Card, Cards
from explorer.classroom.lesson import Lesson, Picture
from explorer.classroom.practice.children import ChildrenForm
from explorer.classroom.practice.ending import another_problem, has_another, review
from explorer.classroom.practice.store import PracticeStore
from explorer.i18n import tr
from explorer.state.current_run import Run
from explorer.views.tree.widget.view import TreeView
from explorer.widgets.containers import card
from explorer.widgets.keys import key_for
from explorer.widgets.labels import ElidedLabel, plain_label
from explorer.widgets.side_window import button
from explorer.widgets.theme import Theme
from explorer.wording import practice as words
from explorer.wording.names import method_name
from explorer.wording.outcomes import outcome_text
from explorer.wording.steps import node_name, value_text
from search.files.native import ProblemFile
from search.history.trace import Trace
from search.practice.guided_search import allows_ties
from search.practice.prediction import LONG_STEPS, Practice, h_terms


class WorkedOut(Run):
    """A run with no search of its own, which shows the tree only what the student has worked out."""

    def show(self, trace: Trace) -> None:
        if self.trace is not None and trace.steps <= self.trace.steps:
            self.close()
        self.trace, self.problem, self.method, self.step = trace, trace.problem, trace.method, trace.steps
        self.trace_changed.emit()
        self.step_changed.emit()


class PracticePage(Lesson):
    practice: Practice

    def __init__(self, file: ProblemFile) -> None:
        super().__init__(file)
        self.store = PracticeStore(self.problem, self.method)
        self.shown = WorkedOut(self)
        self.shown.problem = self.problem
        self._known: Trace | None = None
        self._open: list[int] = []
        self._tones: dict[int, str] = {}
        self._hinted = False
        self._reasons: dict[tuple[int, str], list[str]] = defaultdict(list)
        self._reviewed: list[int] = []
        self._build()
        self._enable(False)
        self.notice.say(tr("Preparing…"))
        self.job_bar.cancelled.connect(self._give_up)
        self.work(tr("Preparing…"), self.store.resume, self._begin)

    def restart(self) -> None:
        fresh = partial(Practice, self.problem, self.method, self.any_tie.isChecked(), self.ask_values.isChecked())
        self._enable(False)
        self.work("", fresh, self._begin)

    def undo(self) -> None:
        self.practice.undo()
        self._ask(tr("The last answer is taken back."), "info")

    def hint(self) -> None:
        """First the rule, then the answer."""
        practice, search = self.practice, self.practice.search
        practice.note_hint()
        if practice.question == "node" and not self._hinted:
            self.notice.say(words.node_hint(search.method, search.any_tie))
        elif practice.question == "node":
            self._mark(search.expected(), "current")
            self.notice.say(tr("Take {node}.", node=node_name(search.trace, search.expected())))
        elif not self._hinted:
            self.notice.say(words.children_hint(search.problem, search.method, practice.fields))
        else:
            for row, answer in zip(self.form.rows, practice.answers(), strict=True):
                row.fill(answer)
            self.form.show_slips([], [])
            self.notice.say(tr("These are the right values. Press Check to go on."))
        self._hinted = True
        self.hint_button.setText(tr("Show me"))
        self.hint_button.setShortcut(key_for("Ctrl+H"))
        self._note_score()

    def check(self) -> None:
        practice, step = self.practice, self.practice.pending
        if step is None:
            return
        if self.form.focus_first_gap():
            self.notice.say(tr("Give a number in every box, or tick the child as a dropped repeat."))
            return
        slips = practice.give([row.answer() for row in self.form.rows])
        if not slips:
            self._ask(tr("Right."), "good")
            return
        trace = practice.search.trace
        reasons = [words.slip_text(trace, step, slip) for slip in slips]
        self.form.show_slips(slips, reasons)
        for slip, reason in zip(slips, reasons, strict=True):
            state = self.problem.text(self.form.rows[slip.position].state)
            self._reasons[step.number, "children"].append(f"{state}: {reason}")
        for row in (self.form.rows[slip.position] for slip in slips if slip.field == "h"):
            row.show_terms(h_terms(trace, step.row, row.state))
        self.notice.say(tr("Not yet. The reason is under each wrong child."), "bad")
        self._note_score()

    def _build(self) -> None:
        self.tree = TreeView(self.shown)
        self.addActions(self.tree.actions())
        self.shown.selection_changed.connect(self._follow_selection)
        self.tree.clicked.connect(self._take)
        self.map = Picture(tr("The problem"), self._draw_map)
        self.map.clicked.connect(self._click_map)
        statement = self.statement() or self.map
        statement.setMinimumHeight(80)
        left = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=6)
        left.addWidget(card(statement))
        left.addWidget(card(self.tree))
        left.setSizes([10 * self.view.statement_height, 6200 - 10 * self.view.statement_height])
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 8, 8, 8)
        layout.addWidget(left, 1)
        layout.addLayout(self._questions())

    def _draw_map(self, qp: QPainter, rect: QRectF, colours: Theme) -> None:
        if self.shown.trace is None:
            self.painter.paint_problem(qp, rect, colours)
        else:
            self.painter.paint_progress(qp, rect, self.shown.trace, self.shown.selection, colours)

    def _click_map(self, point: QPointF) -> None:
        """Of several nodes with that state, the click means the first on OPEN, or else the newest."""
        state, trace = self.painter.state_at(self.map.room, point), self.shown.trace
        if state is not None and trace is not None and (rows := trace.find(state).tolist()):
            row = next((row for row in self.practice.search.open_rows() if row in rows), rows[-1])
            self.shown.select(row)
            self._take(row)

    def _questions(self) -> QVBoxLayout:
        self.method_label = ElidedLabel(role="muted")
        self.question = plain_label(role="heading", wrap=True)
        self.cards = Cards(self.painter, tr("OPEN"))
        self.cards.picked.connect(self._pick)
        self.form = ChildrenForm(self.painter)
        self.form.submitted.connect(self.check)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.cards)
        self.pages.addWidget(self.form)
        self.review = QListWidget()
        self.review.setWordWrap(True)
        self.review.setSpacing(4)
        self.review.setFrameShape(QFrame.Shape.NoFrame)
        self.review.setAccessibleName(tr("Mistakes"))
        self.review.currentRowChanged.connect(self._show_reviewed)
        self.pages.addWidget(self.review)
        self.score = ElidedLabel(role="heading")
        self.any_tie = QCheckBox(tr("Accept any node that ties"))
        self.any_tie.setChecked(True)
        self.any_tie.setToolTip(tr("Changing this starts the practice again"))
        self.any_tie.clicked.connect(self.restart)
        self.ask_values = QCheckBox(tr("Ask for the children's values"))
        self.ask_values.setChecked(True)
        self.ask_values.clicked.connect(self._change_asking)
        panel = card(self.method_label, self.question, self.pages)
        panel.setFixedWidth(420)
        column = QVBoxLayout()
        column.addWidget(panel, 1)
        column.addWidget(self.job_bar)
        column.addWidget(self.notice)
        column.addLayout(self._buttons())
        for widget in (self.score, self.any_tie, self.ask_values):
            column.addWidget(widget)
        return column

    def _buttons(self) -> QHBoxLayout:
        self.check_button = button(tr("Check"), self.check, "Ctrl+Return", primary=True)
        self.hint_button = button(tr("Hint"), self.hint, "Ctrl+H")
        self.undo_button = button(tr("Undo"), self.undo, "Ctrl+Z")
        self.restart_button = button(tr("Start again"), self.restart, "Ctrl+R")
        self.review_button = button(tr("Review mistakes"), self._review)
        self.another_button = button(tr("Another problem"), self._make_another, "Ctrl+N", primary=True)
        row = QHBoxLayout()
        for each in (self.another_button, self.review_button):
            row.addWidget(each)
            each.hide()
        for each in (self.check_button, self.hint_button, self.undo_button, self.restart_button):
            row.addWidget(each)
        return row

    def _enable(self, ready: bool) -> None:
        for widget in (self.pages, self.check_button, self.hint_button, self.undo_button, self.ask_values):
            widget.setEnabled(ready)

    def _give_up(self) -> None:
        if self._known is None:
            self.notice.say(tr("Press Start again when you are ready."))

    def _begin(self, practice: Practice) -> None:
        self.practice, self._known = practice, None
        self._reasons.clear()
        self.shown.close()
        self._enable(True)
        self.method_label.setText(method_name(practice.search.method, practice.search.problem))
        self.any_tie.setChecked(practice.search.any_tie)
        self.any_tie.setEnabled(allows_ties(practice.search.method))
        self.ask_values.setChecked(practice.ask_values)
        remark = tr("Resumed where you left off.") if practice.score.asked else tr("Click the node that is taken next.")
        if practice.is_long:
            long = tr(
                "This search takes over {count} steps. Practice > Make exercises gives shorter ones.", count=LONG_STEPS
            )
            remark = f"{remark} {long}"
        self._ask(remark, "info")

    def _change_asking(self) -> None:
        question = self.practice.question
        self.practice.set_ask_values(self.ask_values.isChecked())
        if self.practice.question != question:
            self._ask(tr("Click the node that is taken next."), "info")
        self._note_score()

    def _ask(self, remark: str, tone: str) -> None:
        practice, known = self.practice, self.practice.known
        if known is not self._known:
            self._known = known
            self.shown.show(known)
        self._hinted, self._tones = False, {}
        self.notice.say(remark, tone)
        self.hint_button.setText(tr("Hint"))
        self.hint_button.setShortcut(key_for("Ctrl+H"))
        over = practice.question is None
        for each in (self.check_button, self.hint_button, self.undo_button):
            each.setVisible(not over)
        self.review_button.setVisible(over and bool(practice.missed))
        self.another_button.setVisible(over and has_another(known))
        self.map.update()
        self.check_button.setEnabled(practice.question == "children")
        self.undo_button.setEnabled(practice.search.step > 0)
        self.pages.setCurrentWidget(self.form if practice.pending else self.cards)
        if practice.pending is not None:
            self._ask_children(practice.pending.row)
        elif practice.question == "node":
            self._ask_node()
        else:
            self._conclude()
        self._note_score()

    def _ask_node(self) -> None:
        # In order of generation: the true order of OPEN would give the answer away.
        self._open = sorted(self.practice.search.open_rows())
        self.question.setText(tr("Step {step}: which node of OPEN is taken next?", step=self.practice.search.step + 1))
        self.shown.select(None)
        self._show_rows()
        self.setFocusProxy(self.cards)
        self.cards.setFocus()

    def _ask_children(self, row: int) -> None:
        trace = self.practice.search.trace
        values = {"step": trace.steps, "node": node_name(trace, row), "g": value_text(trace, "g", row)}
        self.question.setText(tr("Step {step}: {node} has g = {g}. What about its children?", **values))
        self.setFocusProxy(self.form)
        self.form.ask(self.practice)
        self.form.focus_first_gap()
        self.shown.select(row)

    def _conclude(self) -> None:
        trace = self.practice.known
        self._open = list(trace.solution.rows) if trace.solution else []
        self.question.setText(tr("The search is over."))
        self._show_rows()
        self.notice.say(outcome_text(trace), "good")
        (self.restart_button if self.another_button.isHidden() else self.another_button).setFocus()

    def _review(self) -> None:
        entries = review(self.practice, self._reasons)
        self._reviewed = [row for row, _ in entries]
        self.review.clear()
        self.review.addItems([text for _, text in entries])
        self.question.setText(tr("The questions that you missed, or answered with a hint"))
        self.pages.setCurrentWidget(self.review)
        self.review.setCurrentRow(0)
        self.review.setFocus()

    def _show_reviewed(self, index: int) -> None:
        if index >= 0:
            self.shown.select(self._reviewed[index])

    def _make_another(self) -> None:
        self.work(tr("Preparing…"), partial(another_problem, self.practice.known, self.file), self.proposed.emit)

    def _show_rows(self) -> None:
        trace, rows, tones = self.practice.known, self._open, self._tones

        def make(index: int) -> Card:
            row = rows[index]
            return Card(
                trace.state(row),
                words.card_title(trace, row),
                words.card_values(trace, row, trace.steps),
                tones.get(row, ""),
            )

        self.cards.show_cards(len(rows), make)
        self.cards.point_at(0)

    def _pick(self, index: int) -> None:
        self._take(self._open[index])

    def _take(self, row: int) -> None:
        """A click on a node that is not on OPEN only selects it."""
        if self.practice.question != "node" or row not in self._open:
            return
        trace = self.practice.known
        objection = self.practice.pick(row)
        if objection is None:
            self._ask(words.picked_text(self.practice.search.trace, row), "good")
            return
        self._mark(row, "bad")
        refusal = tr("Not {node}.", node=node_name(trace, row))
        self.notice.say(f"{refusal} {words.objection_text(trace, objection)}", "bad")
        self._reasons[trace.steps + 1, "node"].append(self.notice.text())
        self._note_score()

    def _mark(self, row: int, tone: str) -> None:
        self._tones[row] = tone
        self.cards.point_at(self._open.index(row))

    def _follow_selection(self) -> None:
        self.map.update()
        if self.shown.selection in self._open and self.pages.currentWidget() is self.cards:
            self._tones.update({row: "" for row, tone in self._tones.items() if tone == "accent"})
            self._mark(self.shown.selection, self._tones.get(self.shown.selection) or "accent")

    def _note_score(self) -> None:
        text = words.score_text(self.practice.score)
        self.score.setText(text if self.store.save(self.practice) else f"{text} · {tr('not saved')}")
