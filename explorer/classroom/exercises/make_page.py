"""The page that makes exercises: a request on the left, the set it gives on the right."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QMenu, QMessageBox, QPushButton, QWidget

from explorer.classroom.exercises.files import EACH, KEY, VARIANTS, WORKSHEET, problem_file, save_set, write_sheet
from explorer.classroom.exercises.form import RequestForm
from explorer.classroom.exercises.page import SetPage
from explorer.classroom.exercises.sheets import paper_of
from explorer.classroom.exercises.words import answer_lines, effort_text, exercise_title, sharing_text
from explorer.classroom.lesson import Picture
from explorer.classroom.window import CHECK, show_lesson
from explorer.documents import FORMATS
from explorer.i18n import grouped, tr, trn
from explorer.state.host import Host
from explorer.widgets.containers import card
from explorer.widgets.desktop import open_outside
from explorer.widgets.labels import plain_label
from explorer.widgets.side_window import button
from search.errors import InputError
from search.exercises import Exercise, generate
from search.exercises.saved import SavedSet, key_folder, set_folder
from search.marking.roster import read_roster

LIST_LETTERS = 42


def _entry(number: int, exercise: Exercise) -> str:
    name = f"{number}. {exercise.student}" if exercise.student else exercise_title(number)
    return f"{name} · {tr('{count} expanded', count=grouped(exercise.expanded))}"


class MakePage(SetPage):
    """The set follows the form by itself, so what is saved is always what is on show."""

    set_saved = Signal(object)

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.exercises: list[Exercise] = []
        self._saved: SavedSet | None = None
        self._outdated = True
        self.form = RequestForm(host.document.problem.kind, host.document.method.conventions)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Exercises"))
        self.picture, self.answer = Picture(tr("Problem")), plain_label(wrap=True)
        self.open_button = button(tr("Open in the main window"), self._open, "Ctrl+O")
        self.check_button = button(tr("Check an answer…"), self._check, "Ctrl+Shift+K")
        choose_folder = partial(self.ask_for, tr("Save to a folder"), self.save_to)
        self.save_button = button(tr("Save to a folder…"), choose_folder, "Ctrl+S", primary=True)
        sheets = {WORKSHEET: tr("Worksheet"), VARIANTS: tr("Exam variants"), KEY: tr("Answer key")}
        self.sheet_buttons = [self._sheet_button(sheet, text) for sheet, text in sheets.items()]
        self.lay_out(self._body(), self.open_button, self.check_button, None, *self.sheet_buttons, self.save_button)
        self.settle.timeout.connect(self._generate)
        self.form.changed.connect(self._on_changed)
        self.form.roster_wanted.connect(partial(self.ask_for, tr("Roster"), self.open_roster, ""))
        host.document.method_changed.connect(self._follow_conventions)
        self.list.currentRowChanged.connect(self._show_exercise)
        self.list.activated.connect(self._open)
        self._show_set([])

    def open_roster(self, path: Path) -> None:
        self.settle.stop()
        self.work(tr("Roster"), lambda _: read_roster(path), self.form.set_roster)

    def take_dropped(self, path: Path) -> None:
        if path.is_dir() or set_folder(path):
            self.set_wanted.emit(path)
        else:
            self.open_roster(path)

    def take_set(self, saved: SavedSet) -> None:
        """It stays as it was saved until the form is changed."""
        self.settle.stop()
        self.jobs.drop()
        self._outdated = False
        with QSignalBlocker(self.form):
            self.form.set_request(saved.request)
        self._show_set(list(saved.exercises))
        self._show_saved(saved)

    def save_to(self, folder: Path, overwrite: bool = False) -> None:
        request = self._saved.request if self._saved else self.form.request()
        self._folder, saved = folder, SavedSet(folder, request, self.exercises)
        job = self.work(tr("Saving"), lambda _: save_set(saved, overwrite), lambda _: self._on_saved(saved))
        job.writes_file = True

    def show_failure(self, error: Exception) -> None:
        if isinstance(error, InputError) and error.code == "exercise-folder-taken":
            question = tr("This folder already holds another set of exercises. Replace it, and any scores you changed?")
            yes, no = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No
            if QMessageBox.question(self, self.window().windowTitle(), question, yes | no, no) == yes:
                self.save_to(self._folder, overwrite=True)
        else:
            super().show_failure(error)

    def showEvent(self, event: QShowEvent) -> None:
        if self._outdated:
            self._on_changed()

    def _body(self) -> QWidget:
        self.list.setFixedWidth(LIST_LETTERS * self.fontMetrics().averageCharWidth())
        self.answer.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        body = QWidget()
        columns = QHBoxLayout(body)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.addWidget(card(self.form))
        columns.addWidget(card(self.list))
        columns.addWidget(card(self.answer, self.picture), 1)
        return body

    def _sheet_button(self, sheet: str, text: str) -> QPushButton:
        """A sheet is written only when it is asked for."""
        made = QPushButton(text, autoDefault=False)
        menu = QMenu(made)
        forms = FORMATS | ({tr("Word, a file for each student"): EACH} if sheet == VARIANTS else {})
        for name, form in forms.items():
            menu.addAction(name, partial(self._open_sheet, sheet, form))
        made.setMenu(menu)
        return made

    def _on_changed(self) -> None:
        self.jobs.drop()
        self._show_set([])
        self._outdated = not self.isVisible()
        if not self._outdated:
            self.notice.say(tr("Looking for problems…"))
            self.settle.start()

    def _generate(self) -> None:
        self.work(tr("Exercises"), partial(generate, self.form.request()), self._on_generated)

    def _follow_conventions(self) -> None:
        """A saved set stays on show. The next one will follow them."""
        with QSignalBlocker(self.form) if self._saved else nullcontext():
            self.form.set_conventions(self._host.document.method.conventions)

    def _on_generated(self, exercises: list[Exercise]) -> None:
        self._show_set(exercises)
        ready = trn("{n} exercise is ready.", "{n} different exercises are ready.", len(exercises))
        sharing = sharing_text(exercises)
        self.notice.say(f"{ready} {effort_text(exercises)} {sharing}".strip(), "info" if sharing else "good")

    def _show_set(self, exercises: list[Exercise]) -> None:
        self.list.clear()
        self.exercises, self._saved = exercises, None
        self.list.addItems([_entry(number, exercise) for number, exercise in enumerate(exercises, 1)])
        self.list.setCurrentRow(0)
        for each in (self.open_button, self.check_button, self.save_button):
            each.setEnabled(bool(exercises))
        for each in self.sheet_buttons:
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
        show_lesson(CHECK, problem_file(self.exercises[row], row + 1), self._host.widget)

    def _on_saved(self, saved: SavedSet) -> None:
        self._show_saved(saved)
        self.set_saved.emit(saved)

    def _show_saved(self, saved: SavedSet) -> None:
        self._saved, folders = saved, {"folder": saved.folder, "key": key_folder(saved.folder)}
        text = tr("The set is in {folder}, and its key in {key}. Choose the sheets to add below.", **folders)
        self.notice.say(text, "good")
        for each in self.sheet_buttons:
            each.show()

    def _open_sheet(self, sheet: str, form: str) -> None:
        assert self._saved
        self.work(tr("Saving"), partial(write_sheet, self._saved, sheet, form), open_outside).writes_file = True
