"""Shows how a file was read, takes answers to what it leaves open, and asks for the start and goal."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QDialog,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QListView,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from explorer.i18n import tr
from explorer.imports import file_filter
from explorer.imports.attempt import Attempt, Origin, attempt, ready_to_show
from explorer.imports.sample import Sample
from explorer.threads.job import Job
from explorer.widgets.choice import Choice
from explorer.widgets.job_bar import JobBar
from explorer.widgets.labels import plain_label
from explorer.wording.errors import describe
from explorer.wording.reading import answer_name, format_name, note_text, question_name, summary_text
from search.common.progress import Progress
from search.errors import InputError
from search.files import ProblemFile
from search.files.ends import with_ends
from search.files.outline import outline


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
        self._given = ""
        self._names = QStringListModel(self)
        self.setModel(self._names)
        if completer := self.completer():
            # Inline completion would turn a typed N1 into N10.
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        if field := self.lineEdit():
            field.setPlaceholderText(tr("Choose or type a name"))

    def offer(self, names: Sequence[str], given: str) -> None:
        """Keeps what the user has typed."""
        text = given if self.currentText() in ("", self._given) else self.currentText()
        self._given = given
        self._names.setStringList(names[:5000])  # The rest can be typed.
        self.setCurrentIndex(-1)
        self.setEditText(text)


class FileBox(QWidget):
    """A second file to pick, or to do without."""

    chosen = Signal(object)  # Its path, or None.

    def __init__(self, name: str, folder: Path | None) -> None:
        super().__init__()
        self._name, self._folder = name, folder
        self.pick_button, self.remove_button = QPushButton(), QPushButton(tr("Remove"))
        self.pick_button.setAccessibleName(name)
        self.pick_button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.pick_button.clicked.connect(self._pick)
        self.remove_button.clicked.connect(self._remove)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for button, stretch in ((self.pick_button, 1), (self.remove_button, 0)):
            button.setAutoDefault(False)
            row.addWidget(button, stretch)

    def show_value(self, path: str | None) -> None:
        name = self.fontMetrics().elidedText(Path(path).name, Qt.TextElideMode.ElideMiddle, 140) if path else ""
        self.pick_button.setText(name.replace("&", "&&") or tr("Choose a file…"))
        self.remove_button.setVisible(bool(path))

    def _pick(self) -> None:
        if path := QFileDialog.getOpenFileName(self, self._name, str(self._folder or ""), file_filter())[0]:
            self.chosen.emit(path)

    def _remove(self) -> None:
        self.chosen.emit(None)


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
        self._asked: dict[str, NodeBox] = {}  # Those of the two that this problem needs.
        self.questions: dict[str, Choice | FileBox] = {}
        self.open_button = QPushButton(tr("Open"))
        self._bar = JobBar()
        self._form = QFormLayout()
        self._lay_out()
        for box in (self.start, self.goal):
            box.editTextChanged.connect(self._update_button)
        self._show(first)
        self.resize(780, 440)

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

    def _show(self, result: Attempt) -> None:
        self._attempt = result
        source = result.source
        shown = outline(result.file.problem) if result.file else None
        self.heading.setText(
            " · ".join([format_name(source.format), *([summary_text(shown.summary)] if shown else [])])
        )
        self.notes.setText("\n".join(map(note_text, source.notes)))
        self.notes.setVisible(bool(source.notes))
        self._complain(result.error)
        if shown:
            self.sample.show_outline(shown)
        else:
            facts = result.error.facts if result.error else {}
            self.sample.show_text(source.text, facts.get("line") if facts.get("file") == self._origin.name else None)
        had_ends, self._asked = bool(self._asked), {}
        for name, box in (("start", self.start), ("goal", self.goal)):
            if shown and name in shown.ends:
                box.offer(*shown.ends[name])
                self._asked[name] = box
            self._form.setRowVisible(box, name in self._asked)
        self._show_questions()
        self._update_button()
        if not had_ends or not shown:
            self._focus_next()

    def _focus_next(self) -> None:
        """On what is to be filled in, unless the user is going through a list of answers."""
        open_questions = [name for name, offer in self._attempt.source.offers.items() if offer.chosen is None]
        if self._attempt.error and open_questions:
            self.questions[open_questions[-1]].setFocus()
        elif self._asked and not isinstance(self.focusWidget(), Choice):
            self.start.setFocus()

    def _show_questions(self) -> None:
        offers = self._attempt.source.offers
        for question, offer in offers.items():
            if question not in self.questions:
                name, folder = question_name(question), self._origin.path and self._origin.path.parent
                self.questions[question] = Choice(name) if offer.options else FileBox(name, folder)
                self.questions[question].chosen.connect(self._answer)
                self._form.insertRow(len(self.questions) - 1, name, self.questions[question])
            box = self.questions[question]
            if isinstance(box, Choice):
                box.set_options({answer: answer_name(question, answer) for answer in offer.options})
            box.show_value(offer.chosen)
        for question, box in self.questions.items():
            # An answer that has led to a refusal must stay within reach.
            self._form.setRowVisible(box, question in offers or self._attempt.error is not None)
        order: list[QWidget] = []
        for box in self.questions.values():
            order += [box] if isinstance(box, Choice) else [box.pick_button, box.remove_button]
        order += [self.start, self.goal, self.sample, self.open_button]
        for before, after in pairwise(order):
            self.setTabOrder(before, after)

    def _complain(self, error: Exception | None) -> None:
        """The title names the file, and a box takes the place of the option that a message ends with."""
        text = re.sub(r" \(--[^()]+\)(?=\.$)", "", describe(error)) if error else ""
        text = re.sub(rf"^{re.escape(self._origin.name)}[:,] (.)", lambda found: found[1].upper(), text)
        self.trouble.setText(text)
        self.trouble.setVisible(error is not None)

    def _update_button(self) -> None:
        filled = all(box.currentText().strip() for box in self._asked.values())
        busy = self._job is not None and self._job.running
        self.open_button.setEnabled(self._attempt.file is not None and filled and not busy)

    def _answer(self, answer: str | None) -> None:
        question = next(question for question, box in self.questions.items() if box is self.sender())
        choices = replace(self._attempt.source.choices, **{question: answer})
        self._run(partial(attempt, self._origin, choices), self._show)

    def _confirm(self) -> None:
        file, source = self._attempt.file, self._attempt.source
        assert file is not None
        ends = {name: box.currentText() for name, box in self._asked.items()}

        def complete(_: Progress) -> ProblemFile:
            try:
                problem = with_ends(file.problem, ends.get("start"), ends.get("goal"), source.aliases)
            except InputError as error:
                raise source.explained(error) from None
            return ready_to_show(replace(file, problem=problem))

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
