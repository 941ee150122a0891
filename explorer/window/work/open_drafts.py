"""A problem of each kind, so that switching kind asks nothing and loses nothing, and a lecture."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QMessageBox, QWidget

from explorer.i18n import tr
from explorer.state import settings
from explorer.state.document import Document
from explorer.state.draft import STOP, Draft, modified_time
from explorer.state.examples import first_example
from explorer.threads.job import Job
from explorer.widgets.save_dialog import save_dialog
from explorer.window.work.waiting import wait_for
from explorer.wording.names import kind_name
from search.files.lecture import Lecture
from search.files.native import LECTURE, ProblemFile, save_text

Button = QMessageBox.StandardButton


def _write(draft: Draft, path: Path) -> int | None:
    save_text(draft.text(), path)
    return modified_time(path)


def _kind_name(draft: Draft) -> str:
    return tr("Lecture") if draft.kind == LECTURE else kind_name(draft.kind)


class OpenDrafts(QObject):
    """The document shows one draft; the others wait until their kind is chosen. The lecture always waits.

    One save at a time runs beside the window. A draft can be edited or hidden meanwhile, but not dropped.
    """

    changed = Signal()
    saving = Signal(object)
    saved = Signal(object)
    save_failed = Signal(object, str)
    """The error, and the place of the draft."""

    def __init__(self, window: QWidget, document: Document, others: list[Draft]) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._others = {draft.place: draft for draft in others}
        self._save: Job | None = None
        document.changed.connect(self.changed)
        document.filed.connect(settings.add_recent_file)

    def all(self) -> list[Draft]:
        """The one on show first."""
        return [self._document.draft, *self._others.values()]

    @property
    def lecture(self) -> Draft[Lecture]:
        """An empty one, until a lecture is opened or begun."""
        return self._others.get(LECTURE) or Draft.opened(Lecture())

    def revise_lecture(self, draft: Draft[Lecture]) -> None:
        """`draft` is the lecture after an edit, an undo or a redo."""
        self._show(draft)

    def open_stop(self, file: ProblemFile) -> bool:
        """Show a stop's problem. It displaces no work but edits to the last stop's that the lecture doesn't hold."""
        if not self.finish_editing():
            return False
        last = self._at(STOP)
        held = last is None or not last.modified or any(stop.file == last.file for stop in self.lecture.file.stops)
        if not (held or self._may_drop(STOP)):
            return False
        if last is None or last.file != file:
            last = Draft(file, saved=file, of_stop=True)
        if last is not self._document.draft:
            self._show(last)
        return True

    def unsaved(self) -> list[Draft]:
        return [draft for draft in self.all() if draft.modified]

    def would_lose_work(self) -> bool:
        """Whether closing at once could lose anything."""
        edit = self._document.coming_edit
        return bool(self.unsaved() or self._half_typed_field() or (edit and edit.running))

    def switch(self, place: str) -> None:
        if place != self._document.draft.place and self.finish_editing():
            self._show(self._others.get(place) or Draft.opened(first_example(place)))

    def open(self, draft: Draft) -> bool:
        """Put `draft` in its place, unless the user would rather keep the work that is there."""
        if not self.finish_editing() or not self._may_drop(draft.place):
            return False
        self._show(self._saved_since_read(draft) or draft)
        return True

    def may_close(self) -> bool:
        return self._may_drop(*(draft.place for draft in self.unsaved()))

    def save(self, place: str | None = None) -> bool:
        """Begin to save a draft. False if the user thinks better of it.

        By default it is the one on show or, if that is a stop as the lecture has it, the lecture.
        """
        if not self._get_ready_to_save():
            return False
        draft: Draft = self._at(place) or self._document.draft
        if place is None and draft.of_stop and not (draft.modified or draft.path) and self.lecture.file.stops:
            draft = self.lecture
        if draft.path is None:
            return self.save_as(draft.place)
        if draft.is_changed_elsewhere():
            question = tr("{name} has been changed elsewhere since it was opened. Save over it?", name=draft.name)
            if self._ask(question, Button.Save | Button.Cancel, Button.Cancel) != Button.Save:
                return False
        self._begin_save(draft, draft.path)
        return True

    def save_as(self, place: str | None = None) -> bool:
        if not self._get_ready_to_save():
            return False
        draft: Draft = self._at(place) or self._document.draft
        files = tr("Lectures") if draft.kind == LECTURE else tr("Problem files")
        proposal = draft.path.with_suffix("") if draft.path else draft.kind
        dialog = save_dialog(self._window, tr("Save as"), str(proposal), {files: "json"})
        accepted = dialog.exec()
        dialog.deleteLater()
        if accepted:
            self._begin_save(draft, Path(dialog.selectedFiles()[0]))
        return bool(accepted)

    def finish_editing(self) -> bool:
        """Bring in what is typed but not yet entered, and an edit that is on its way."""
        if field := self._half_typed_field():
            field.clearFocus()
            field.setFocus()
        return wait_for([self._document.coming_edit], self._window, tr("Finishing the edit…"))

    def finish_saving(self) -> bool:
        return wait_for([self._save], self._window, tr("Waiting until the file is written…"))

    def _at(self, place: str | None) -> Draft | None:
        return next((draft for draft in self.all() if draft.place == place), None)

    def _half_typed_field(self) -> QLineEdit | None:
        field = self._window.focusWidget()
        return field if isinstance(field, QLineEdit) and field.isModified() else None

    def _get_ready_to_save(self) -> bool:
        return self.finish_editing() and self.finish_saving()

    def _saved_since_read(self, read: Draft) -> Draft | None:
        """The newer version of a file that was saved here after `read` was read from it."""
        if read.path is None or read.modified or not read.is_changed_elsewhere():
            return None
        for draft in self.all():
            written = draft.saved_time == modified_time(read.path)
            if written and draft.saved and draft.path and draft.path.resolve() == read.path.resolve():
                return replace(draft, file=draft.saved, done=(), undone=()) if draft.modified else draft
        return None

    def _latest(self, draft: Draft) -> Draft | None:
        """What has become of a draft. A file that was being read may have opened while a dialog was up."""
        return next((each for each in self.all() if each.identity is draft.identity), None)

    def _begin_save(self, draft: Draft, path: Path) -> None:
        self._save = job = Job(self, lambda _: _write(draft, path), writes_file=True)
        job.done.connect(partial(self._on_saved, draft, path))
        job.failed.connect(partial(self._on_save_failed, draft))
        job.ended.connect(job.deleteLater)
        self.saving.emit(path)
        job.start()

    def _on_saved(self, draft: Draft, path: Path, time: int | None) -> None:
        latest = self._latest(draft)
        if latest is self._document.draft:
            self._document.mark_saved(draft.file, path, time)
        elif latest is not None:
            self._others[draft.place] = latest.after_saving(draft.file, path, time)
            settings.add_recent_file(path)
            self.changed.emit()
        self.saved.emit(path)

    def _on_save_failed(self, draft: Draft, error: Exception) -> None:
        self.save_failed.emit(error, draft.place)

    def _show(self, draft: Draft) -> None:
        if draft.place == LECTURE:
            self._others[LECTURE] = draft
            self.changed.emit()
        else:
            self._others[self._document.draft.place] = self._document.draft
            self._others.pop(draft.place, None)
            self._document.resume(draft)

    def _may_drop(self, *places: str) -> bool:
        """Ask once about all the unsaved work in these places, and save it if told to."""
        if not self.finish_saving():
            return False
        unsaved = [draft for draft in self.unsaved() if draft.place in places]
        if not unsaved:
            return True
        self.switch(unsaved[0].place)
        if len(unsaved) == 1:
            question = tr("Save your changes to “{name}”?", name=unsaved[0].name)
        else:
            names = (f"{_kind_name(draft)}: {draft.name}" for draft in unsaved)
            question = "\n".join([tr("Save your changes to these problems?"), "", *names])
        answer = self._ask(question, Button.Save | Button.Discard | Button.Cancel, Button.Save)
        if answer != Button.Save:
            return answer == Button.Discard
        for draft in unsaved:
            self.switch(draft.place)
            if not (self.save(draft.place) and self.finish_saving()):
                return False
        return self._may_drop(*places)

    def _ask(self, question: str, buttons: Button, default: Button) -> int:
        box = QMessageBox(QMessageBox.Icon.Question, "Puzzle Explorer", question, buttons, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(default)
        answer = box.exec()
        box.deleteLater()
        return answer
