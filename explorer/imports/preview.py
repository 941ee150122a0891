"""Shows how a file was read, takes answers to what it leaves open, and asks for the start and goal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QListView,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from explorer.i18n import tr
from explorer.imports.attempt import Attempt, Origin, attempt, ready_to_show
from explorer.imports.sample import Sample
from explorer.threads.job import Job
from explorer.widgets.choice import Choice
from explorer.widgets.job_bar import JobBar
from explorer.widgets.labels import plain_label
from explorer.wording.errors import describe
from explorer.wording.reading import answer_name, contents_text, format_name, note_text, question_name
from search.common.progress import Progress
from search.files import ProblemFile
from search.files.ends import with_ends


class NodeBox(QComboBox):
    """A node to pick or type, from a list of any length."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(14)
        view = QListView()
        view.setUniformItemSizes(True)
        self.setView(view)
        self._names = QStringListModel(self)
        self.setModel(self._names)
        if completer := self.completer():
            # Inline completion would turn a typed N1 into N10.
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        if field := self.lineEdit():
            field.setPlaceholderText(tr("Choose or type a name"))

    def offer(self, names: Sequence[str], given: str) -> None:
        """Keeps what the user has typed."""
        text = self.currentText() or given
        self._names.setStringList(names[:5000])  # The rest can be typed.
        self.setCurrentIndex(-1)
        self.setEditText(text)


class Preview(QDialog):
    """Not modal: a search may go on behind it."""

    chosen = Signal(object)  # A ProblemFile.

    def __init__(self, origin: Origin, first: Attempt, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(origin.name)
        self._origin, self._attempt = origin, first
        self._job: Job | None = None
        self.heading = plain_label(role="heading", wrap=True)
        self.notes = plain_label(role="muted", wrap=True)
        self.trouble = plain_label(role="bad", wrap=True)
        self.sample = Sample()
        self.start, self.goal = NodeBox(tr("Start")), NodeBox(tr("Goal"))
        self.questions: dict[str, Choice] = {}
        self.open_button = QPushButton(tr("Open"))
        self._bar = JobBar()
        self._form = QFormLayout()
        self._lay_out()
        for box in (self.start, self.goal):
            box.editTextChanged.connect(self._update_button)
        self._show(first)
        self.resize(720, 420)
        (self.start if first.file else self.questions[list(self.questions)[-1]]).setFocus()

    def _lay_out(self) -> None:
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.addRow(tr("Start"), self.start)
        self._form.addRow(tr("Goal"), self.goal)
        side = QVBoxLayout()
        side.setSpacing(12)
        side.addLayout(self._form)
        side.addWidget(self.notes)
        side.addWidget(self.trouble)
        side.addStretch()
        middle = QHBoxLayout()
        middle.setSpacing(16)
        middle.addWidget(self.sample, 1)
        middle.addLayout(side, 1)

        cancel = QPushButton(tr("Cancel"))
        cancel.setAutoDefault(False)
        cancel.clicked.connect(self.reject)
        self.open_button.setProperty("role", "primary")
        self.open_button.setDefault(True)
        self.open_button.clicked.connect(self._confirm)
        buttons = QHBoxLayout()
        buttons.addWidget(self._bar)
        buttons.addStretch()
        buttons.addWidget(cancel)
        buttons.addWidget(self.open_button)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 16)
        layout.setSpacing(12)
        layout.addWidget(self.heading)
        layout.addLayout(middle, 1)
        layout.addLayout(buttons)

    @property
    def _problem(self) -> Any:
        return self._attempt.file.problem if self._attempt.file else None

    @property
    def _kind(self) -> str:
        return self._problem.kind if self._problem else ""

    def _show(self, result: Attempt) -> None:
        self._attempt = result
        problem, source = self._problem, result.source
        self.heading.setText(" · ".join([format_name(source.format), *([contents_text(problem)] if problem else [])]))
        self.notes.setText("\n".join(map(note_text, source.notes)))
        self.notes.setVisible(bool(source.notes))
        self._complain(result.error)
        if result.error:
            self.sample.show_text(source.text, result.error.facts.get("line"))
        else:
            self.sample.show_problem(problem)
        self._form.setRowVisible(self.start, self._kind in ("graph", "tour"))
        self._form.setRowVisible(self.goal, self._kind == "graph")
        if self._kind == "graph":
            self.start.offer(problem.nodes, ", ".join(problem.start))
            self.goal.offer(problem.nodes, ", ".join(problem.goals))
        elif self._kind == "tour":
            self.start.offer(problem.cities, problem.start)
        self._show_questions()
        self._update_button()

    def _show_questions(self) -> None:
        offers = self._attempt.source.offers
        for question, offer in offers.items():
            if question not in self.questions:
                self.questions[question] = Choice(question_name(question))
                self.questions[question].chosen.connect(self._answer)
                self._form.addRow(question_name(question), self.questions[question])
            self.questions[question].set_options({answer: answer_name(question, answer) for answer in offer.options})
            self.questions[question].show_value(offer.chosen)
        for question, box in self.questions.items():
            # An answer that has led to a refusal must stay within reach.
            self._form.setRowVisible(box, question in offers or self._attempt.error is not None)
        order = [self.start, self.goal, *self.questions.values(), self.sample, self.open_button]
        for before, after in pairwise(order):
            self.setTabOrder(before, after)

    def _complain(self, error: Exception | None) -> None:
        self.trouble.setText(describe(error) if error else "")
        self.trouble.setVisible(error is not None)

    def _update_button(self) -> None:
        needed = {"graph": (self.start, self.goal), "tour": (self.start,)}.get(self._kind, ())
        busy = self._job is not None and self._job.running
        self.open_button.setEnabled(bool(self._kind) and not busy and all(box.currentText().strip() for box in needed))

    def _answer(self, answer: str) -> None:
        question = next(question for question, box in self.questions.items() if box is self.sender())
        choices = replace(self._attempt.source.choices, **{question: answer})
        self._run(partial(attempt, self._origin, choices), self._show)

    def _confirm(self) -> None:
        file, aliases = self._attempt.file, self._attempt.source.aliases
        assert file is not None
        start = self.start.currentText() if self._kind in ("graph", "tour") else None
        goal = self.goal.currentText() if self._kind == "graph" else None

        def complete(_: Progress) -> ProblemFile:
            return ready_to_show(replace(file, problem=with_ends(file.problem, start, goal, aliases)))

        self._run(complete, self._deliver)

    def _deliver(self, file: ProblemFile) -> None:
        self.hide()
        self.chosen.emit(file)
        self.accept()

    def _run(self, work: Callable[[Progress], object], on_done: Callable[[Any], None]) -> None:
        if self._job:
            self._job.cancel()
        self._job = Job(self, work)
        self._job.done.connect(on_done)
        self._job.failed.connect(self._complain)
        self._job.ended.connect(self._on_ended)
        self._bar.watch(self._job, tr("Reading {name}", name=self._origin.name))
        self._job.start()
        self._update_button()

    def _on_ended(self) -> None:
        self._show_questions()  # After a cancel, they go back to what the sample shows.
        self._update_button()
