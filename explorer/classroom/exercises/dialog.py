"""The Exercises window: a request on the left, the set it gives on the right."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFileDialog, QGridLayout, QHBoxLayout, QListWidget, QMessageBox, QVBoxLayout

from explorer.classroom.check import CheckWindow
from explorer.classroom.exercises.files import KEY, VARIANTS, WORKSHEET, key_folder, problem_file, save_set, sheet_path
from explorer.classroom.exercises.form import RequestForm
from explorer.classroom.exercises.sheets import paper_of
from explorer.classroom.exercises.words import answer_lines, effort_text, exercise_title
from explorer.classroom.lesson import Picture
from explorer.i18n import grouped, tr, trn
from explorer.state import settings
from explorer.state.host import Host
from explorer.widgets.containers import card
from explorer.widgets.desktop import open_outside
from explorer.widgets.labels import plain_label
from explorer.widgets.notice import Notice
from explorer.widgets.side_window import SideWindow, bring_up, button
from search.errors import InputError
from search.exercises import Exercise, generate
from search.exercises.request import MAX_COUNT


def show_exercises(host: Host) -> ExercisesWindow:
    shown = (each for each in host.widget.findChildren(ExercisesWindow) if each.isVisible())
    window = next(shown, None) or ExercisesWindow(host)
    bring_up(window)
    return window


def _entry(number: int, expanded: int) -> str:
    return f"{exercise_title(number)} · {tr('{count} expanded', count=grouped(expanded))}"


class ExercisesWindow(SideWindow):
    """The set follows the form by itself, so what is saved is always what is on show."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.widget, tr("Exercises and exam variants"), QSize(1180, 560))
        self._host = host
        self.exercises: list[Exercise] = []
        self._folder = settings.last_folder()
        self.notice = Notice()
        self.form = RequestForm(host.document.problem.kind, host.document.method.conventions)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Exercises"))
        self.picture, self.answer = Picture(tr("Problem")), plain_label(wrap=True)
        self.open_button = button(tr("Open in the main window"), self._open, "Ctrl+O")
        self.check_button = button(tr("Check an answer…"), self._check, "Ctrl+Shift+K")
        self.save_button = button(tr("Save to a folder…"), self._choose_folder, "Ctrl+S", primary=True)
        pages = {WORKSHEET: tr("Worksheet"), VARIANTS: tr("Exam variants"), KEY: tr("Answer key")}
        self.page_buttons = [button(text, partial(self._show_page, name)) for name, text in pages.items()]
        self._lay_out()
        self.settle.timeout.connect(self._generate)
        self.form.changed.connect(self._on_changed)
        host.document.method_changed.connect(self._follow_conventions)
        self.job_bar.cancelled.connect(self._on_cancelled)
        self.list.currentRowChanged.connect(self._show_exercise)
        self.list.activated.connect(self._open)
        self._on_changed()

    def complain(self, text: str) -> None:
        self.notice.say(text, "bad")

    def _lay_out(self) -> None:
        self.list.setFixedWidth(self.fontMetrics().horizontalAdvance(_entry(MAX_COUNT, 999)) + 30)
        self.answer.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        preview = card(self.answer, self.picture)
        buttons = QHBoxLayout()
        buttons.addWidget(self.open_button)
        buttons.addWidget(self.check_button)
        buttons.addStretch()
        for each in (*self.page_buttons, self.save_button):
            buttons.addWidget(each)
        grid = QGridLayout()
        for column, widget in enumerate((card(self.form), card(self.list), preview)):
            grid.addWidget(widget, 0, column)
        grid.setColumnStretch(2, 1)
        column_layout = QVBoxLayout(self)
        column_layout.addLayout(grid, 1)
        column_layout.addWidget(self.notice)
        column_layout.addWidget(self.job_bar)
        column_layout.addLayout(buttons)

    def _on_changed(self) -> None:
        self.stop_work()
        self._show_set([])
        self.notice.say(tr("Looking for problems…"))
        self.settle.start()

    def _generate(self) -> None:
        self.work(tr("Exercises"), partial(generate, self.form.request()), self._on_generated)

    def _follow_conventions(self) -> None:
        self.form.set_conventions(self._host.document.method.conventions)

    def _on_generated(self, exercises: list[Exercise]) -> None:
        self._show_set(exercises)
        ready = trn("{n} exercise is ready.", "{n} different exercises are ready.", len(exercises))
        self.notice.say(f"{ready} {effort_text(exercises)}", "good")

    def _on_cancelled(self) -> None:
        self.notice.say(tr("Cancelled."))

    def _show_set(self, exercises: list[Exercise]) -> None:
        self.list.clear()
        self.exercises = exercises
        self.list.addItems([_entry(number, exercise.expanded) for number, exercise in enumerate(exercises, 1)])
        self.list.setCurrentRow(0)
        for each in (self.open_button, self.check_button, self.save_button):
            each.setEnabled(bool(exercises))
        for each in self.page_buttons:
            each.hide()

    def _show_exercise(self, row: int) -> None:
        exercise = self.exercises[row] if row >= 0 else None
        self.picture.show_drawing(None if exercise is None else paper_of(exercise).draw_on_sheet)
        self.answer.setText("" if exercise is None else "\n".join(answer_lines(exercise)))

    def _open(self) -> None:
        row = self.list.currentRow()
        if row >= 0 and self._host.open_file(problem_file(self.exercises[row], row + 1)):
            self.notice.say(tr("{exercise} is open in the main window.", exercise=exercise_title(row + 1)))

    def _check(self) -> None:
        row = self.list.currentRow()
        CheckWindow.open_on(problem_file(self.exercises[row], row + 1), self._host.widget)

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Save to a folder"), str(self._folder)):
            self.save_to(Path(folder))

    def save_to(self, folder: Path, overwrite: bool = False) -> None:
        self._folder = folder
        save = partial(save_set, self.form.request(), self.exercises, folder, overwrite)
        job = self.work(tr("Saving"), save, self._on_saved)
        job.writes_file = True

    def _on_saved(self, _: None) -> None:
        folders = {"folder": self._folder, "key": key_folder(self._folder)}
        text = tr("The set is in {folder}, ready to hand out. The answer key is in {key}.", **folders)
        self.notice.say(text, "good")
        for each in self.page_buttons:
            each.show()

    def show_failure(self, error: Exception) -> None:
        if isinstance(error, InputError) and error.code == "exercise-folder-taken":
            question = tr("This folder already holds another set of exercises. Replace it?")
            yes, no = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No
            if QMessageBox.question(self, self.windowTitle(), question, yes | no, no) == yes:
                self.save_to(self._folder, overwrite=True)
        else:
            super().show_failure(error)

    def _show_page(self, name: str) -> None:
        open_outside(sheet_path(self._folder, name, ".pdf"))
