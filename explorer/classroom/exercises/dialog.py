"""The Exercises window: a request on the left, the set it gives on the right."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QGridLayout, QHBoxLayout, QListWidget, QMessageBox, QVBoxLayout

from explorer.classroom.exercises.files import KEY, WORKSHEET, problem_file, save_set
from explorer.classroom.exercises.form import RequestForm
from explorer.classroom.exercises.pages import draw_exercise, exercise_title
from explorer.classroom.exercises.words import answer_lines
from explorer.classroom.lesson import Lesson, Picture, button
from explorer.i18n import tr, trn
from explorer.state.host import Host
from explorer.widgets.card import card
from explorer.widgets.labels import plain_label
from search.errors import InputError
from search.exercises import Exercise, generate

TYPING_MS = 250


def show_exercises(host: Host) -> ExercisesWindow:
    shown = (each for each in host.widget.findChildren(ExercisesWindow) if each.isVisible())
    window = next(shown, None) or ExercisesWindow(host)
    window.show()
    window.raise_()
    window.activateWindow()
    return window


class ExercisesWindow(Lesson):
    """The set follows the form by itself, so what is saved is always what is on show."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.document.file, tr("Exercises"), QSize(1040, 540), host.widget)
        self._host = host
        self.exercises: list[Exercise] = []
        self._folder = Path()
        self.form = RequestForm(self.problem.kind, self.method.conventions)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Exercises"))
        self.picture, self.answer = Picture(tr("Problem")), plain_label(wrap=True)
        self.open_button = button(tr("Open in the main window"), self._open, "Ctrl+O")
        self.save_button = button(tr("Save to a folder…"), self._choose_folder, "Ctrl+S", primary=True)
        self.page_buttons = [
            button(tr("Show the worksheet"), self._show_worksheet),
            button(tr("Show the key"), self._show_key),
        ]
        self._typing = QTimer(self, singleShot=True, interval=TYPING_MS)
        self._lay_out()
        self._typing.timeout.connect(self._generate)
        self.finished.connect(self._typing.stop)
        self.form.changed.connect(self._on_changed)
        self.job_bar.cancelled.connect(self._on_cancelled)
        self.list.currentRowChanged.connect(self._show_exercise)
        self.list.activated.connect(self._open)
        self._on_changed()

    def _lay_out(self) -> None:
        self.list.setFixedWidth(self.fontMetrics().horizontalAdvance(exercise_title(500)) + 30)
        self.answer.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        preview = card(self.answer, self.picture)
        buttons = QHBoxLayout()
        buttons.addWidget(self.open_button)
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
        self._typing.start()

    def _generate(self) -> None:
        self.work(partial(generate, self.form.request()), self._show_set, tr("Exercises"))

    def _on_cancelled(self) -> None:
        self.notice.say(tr("Cancelled."))

    def _show_set(self, exercises: list[Exercise]) -> None:
        self.list.clear()
        self.exercises = exercises
        self.list.addItems([exercise_title(number) for number in range(1, len(exercises) + 1)])
        self.list.setCurrentRow(0)
        for each in (self.open_button, self.save_button):
            each.setEnabled(bool(exercises))
        for each in self.page_buttons:
            each.hide()
        self.notice.say(trn("{n} exercise is ready.", "{n} different exercises are ready.", len(exercises)), "good")

    def _show_exercise(self, row: int) -> None:
        exercise = self.exercises[row] if row >= 0 else None
        self.picture.show_drawing(None if exercise is None else partial(draw_exercise, exercise))
        self.answer.setText("" if exercise is None else "\n".join(answer_lines(exercise)))

    def _open(self) -> None:
        row = self.list.currentRow()
        if row >= 0 and self._host.open_file(problem_file(self.exercises[row], row + 1)):
            self.notice.say(tr("{exercise} is open in the main window.", exercise=exercise_title(row + 1)))

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Save to a folder"), str(self._folder)):
            self.save_to(Path(folder))

    def save_to(self, folder: Path, overwrite: bool = False) -> None:
        self._folder = folder
        self.work(
            partial(save_set, self.form.request(), self.exercises, folder, overwrite), self._on_saved, tr("Saving")
        )

    def _on_saved(self, _: None) -> None:
        text = tr("The problem files, the worksheet and the answer key are in {folder}.", folder=self._folder)
        self.notice.say(text, "good")
        for each in self.page_buttons:
            each.show()

    def _on_failed(self, error: Exception) -> None:
        if isinstance(error, InputError) and error.code == "exercise-folder-taken":
            question = tr("This folder already holds another set of exercises. Replace it?")
            yes, no = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No
            if QMessageBox.question(self, self.windowTitle(), question, yes | no, no) == yes:
                self.save_to(self._folder, overwrite=True)
        else:
            super()._on_failed(error)

    def _show_worksheet(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._folder / WORKSHEET))

    def _show_key(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._folder / KEY))
