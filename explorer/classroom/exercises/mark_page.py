"""The page that marks a class: a table of students on the left, the chosen one on the right."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter, itemgetter
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QPushButton, QTabWidget

from explorer.classroom.exercises import grades
from explorer.classroom.exercises.page import SetPage
from explorer.classroom.exercises.student_pane import StudentPane
from explorer.i18n import tr
from explorer.views.result_table import WIDEST, Column, ResultTable
from explorer.widgets.containers import split
from explorer.widgets.save_dialog import ask_where_to_save
from explorer.widgets.side_window import button
from explorer.wording import marks as words
from explorer.wording.errors import describe
from explorer.wording.names import number
from search.common.progress import Progress
from search.exercises.request import MAX_COUNT
from search.exercises.saved import SavedSet, key_folder, set_folder
from search.marking.marks import Gradebook, Mark, MarkedClass, mark_class

NARROWEST = 100  # pixels


class MarkPage(SetPage):
    def __init__(self) -> None:
        super().__init__()
        self.saved: SavedSet | None = None
        self.marked: MarkedClass | None = None
        self.students = ResultTable(tr("Students"))
        self.mistakes, self.unmarked = ResultTable(tr("Commonest mistakes")), ResultTable(tr("Files not marked"))
        self.pane, self.lists = StudentPane(), QTabWidget()
        for table in (self.mistakes, self.unmarked):
            self.lists.addTab(table, table.accessibleName())
        zips, worksheets = f"{tr('Zip files')} (*.zip)", "CSV (*.csv)"
        self.zip_button = self._asking(tr("Mark a zip…"), self.mark, zips)
        self.folder_button = self._asking(tr("Mark a folder…"), self.mark)
        self.feedback_button = button(tr("Write feedback"), self._write_feedback)
        self.moodle_button = self._asking(tr("Fill in Moodle's worksheet…"), self.fill_worksheet, worksheets)
        self.save_button = button(tr("Save grades…"), self._choose_grade_sheet, "Ctrl+S", primary=True)
        left = split(Qt.Orientation.Vertical, {self.students: 5, self.lists: 2})
        body = split(Qt.Orientation.Horizontal, {left: 3, self.pane: 2})
        self._savers = (self.feedback_button, self.moodle_button, self.save_button)
        self.lay_out(body, self.zip_button, self.folder_button, None, *self._savers)
        self.students.selectionModel().currentRowChanged.connect(self._show_student)
        self.pane.overridden.connect(self._override)
        self._show(None)
        self.notice.say(tr("Make and save a set for a roster, or open one."))

    def take_set(self, saved: SavedSet) -> None:
        """The answers that were marked last are marked again, if they are still there."""

        def marked(progress: Progress) -> MarkedClass:
            answers = Gradebook.of(saved.folder).answers
            return mark_class(saved, answers if answers and answers.exists() else None, progress)

        self.saved = saved
        self._show(None)
        self.work(tr("Marking"), marked, self._show)

    def mark(self, answers: Path) -> None:
        if self.saved:
            self.work(tr("Marking"), partial(mark_class, self.saved, answers), self._on_marked)

    def take_dropped(self, path: Path) -> None:
        if self.saved is None or set_folder(path):
            self.set_wanted.emit(path)
        else:
            self.mark(path)

    def save_grades(self, path: Path) -> None:
        self._write(partial(grades.save_grades, path=path), tr("The grades are in {path}.", path=path))

    def fill_worksheet(self, path: Path) -> None:
        self._write(partial(grades.fill_worksheet, path=path))

    def _asking(self, text: str, take: Callable[[Path], object], files: str | None = None) -> QPushButton:
        return button(text, partial(self.ask_for, text.rstrip("…"), take, files))

    def _choose_grade_sheet(self) -> None:
        assert self.saved
        proposal = str(key_folder(self.saved.folder) / "grades")
        ask_where_to_save(self, tr("Save grades"), proposal, grades.GRADE_FORMATS, self.save_grades)

    def _write_feedback(self) -> None:
        assert self.saved
        folder = key_folder(self.saved.folder) / "feedback"
        self._write(partial(grades.write_feedback, folder=folder), tr("The feedback is in {path}.", path=folder))

    def _write(self, write: Callable[[MarkedClass], str | None], done: str = "") -> None:
        if marked := self.marked:
            self.pane.score.interpretText()  # A score that is typed but not yet entered.
            job = self.work(tr("Saving"), lambda _: write(marked), lambda said: self.notice.say(said or done, "good"))
            job.writes_file = True

    def _on_marked(self, marked: MarkedClass) -> None:
        if self.marked:  # A score may have been changed meanwhile.
            marked.gradebook.overrides = self.marked.gradebook.overrides
        self._show(marked)
        self._keep(marked.gradebook)

    def _show(self, marked: MarkedClass | None) -> None:
        self.marked = marked
        is_marked = marked is not None and marked.gradebook.answers is not None
        self.pane.show_mark(None)
        for each in (self.zip_button, self.folder_button):
            each.setEnabled(bool(self.saved and self.saved.request.roster))
        for each in self._savers:
            each.setEnabled(marked is not None)
        unmarked = marked.unmarked if marked else []
        files = [Column(tr("File"), attrgetter("path"), str), Column(tr("Why"), lambda f: describe(f.reason), str)]
        counts = [Column(tr("Students"), itemgetter(1)), Column(tr("Mistake"), itemgetter(0), str)]
        self.students.show_rows(_columns(marked) if marked else [], marked.marks if marked else [])
        self.mistakes.show_rows(counts, words.commonest_mistakes(marked) if marked else [])
        self.unmarked.show_rows(files, unmarked)
        for table in (self.students, self.mistakes, self.unmarked):
            header = table.horizontalHeader()
            header.setResizeContentsPrecision(MAX_COUNT)
            for column in range(header.count()):  # The last takes what is left, so nothing is out of sight.
                wanted = max(header.sectionSizeHint(column), table.sizeHintForColumn(column) + 8)
                header.resizeSection(column, min(wanted, WIDEST) if column < header.count() - 1 else NARROWEST)
            header.setStretchLastSection(True)
        self.lists.setTabText(1, f"{tr('Files not marked')} ({len(unmarked)})")
        self.students.selectRow(0)
        if marked and is_marked:
            self.notice.say(words.class_summary(marked), "info" if unmarked else "good")
        elif marked:
            self.notice.say(tr("Drop the answers here, as a folder or a zip. Each file's path must hold a name."))

    def _show_student(self, index: QModelIndex) -> None:
        self.pane.score.interpretText()
        self.pane.show_mark(self.students.results.rows[index.row()] if index.isValid() else None)
        self._show_score()

    def _show_score(self) -> None:
        if self.marked and (mark := self.pane.mark):
            self.pane.show_score(self.marked.score(mark), mark.student in self.marked.gradebook.overrides)

    def _override(self, score: float | None) -> None:
        if self.marked and (mark := self.pane.mark):
            overrides = self.marked.gradebook.overrides
            overrides.pop(mark.student, None)
            overrides |= {} if score is None else {mark.student: score}
            self._show_score()
            self.students.viewport().update()
            self.notice.say(words.class_summary(self.marked))
            self._keep(self.marked.gradebook)

    def _keep(self, gradebook: Gradebook) -> None:
        try:
            gradebook.save()
        except OSError as error:
            self.show_failure(error)


def _columns(marked: MarkedClass) -> list[Column]:
    def sign(mark: Mark) -> str:
        return "✎" * (mark.student in marked.gradebook.overrides)

    return [
        Column(tr("Student"), attrgetter("student"), str),
        Column(
            tr("Score, %"), lambda mark: words.percent(marked.score(mark)), lambda s: "—" if s is None else number(s)
        ),
        Column("✎", sign, str, tr("You have changed the score")),
        Column(tr("First mistake"), lambda mark: words.first_mistake(mark) if marked.gradebook.answers else "", str),
        Column(tr("Cause"), _cause, str),
    ]


def _cause(mark: Mark) -> str:
    return tr("Fits the variant of {name}", name=mark.copied_from) if mark.copied_from else words.cause_names(mark)
