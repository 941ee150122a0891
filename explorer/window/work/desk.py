"""The problems being worked on: one of each kind, so that switching kind asks nothing and loses nothing."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from explorer.i18n import tr
from explorer.state.document import Document, Draft
from explorer.state.examples import examples
from explorer.window import settings
from search.files.native import ProblemFile, save

Button = QMessageBox.StandardButton


def name_of(draft: Draft) -> str:
    return draft.path.name if draft.path else draft.file.title or tr("Untitled")


def first_example(kind: str) -> Draft:
    file = next(example for example in examples() if example.kind == kind).load()
    return Draft(file, None, file)


def _modified_time(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None


class Desk(QObject):
    """The document shows one draft; the others wait on a shelf."""

    saved = Signal(object)
    save_failed = Signal(object)

    def __init__(self, window: QWidget, document: Document, shelf: list[Draft]) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._shelf = {draft.file.problem.kind: draft for draft in shelf}
        self._seen: dict[Path, int | None] = {}
        document.filed.connect(self._note_path)

    def drafts(self) -> list[Draft]:
        """The one on show first."""
        return [self._document.draft, *self._shelf.values()]

    def unsaved(self) -> list[Draft]:
        return [draft for draft in self.drafts() if draft.modified]

    def switch(self, kind: str) -> None:
        if kind != self._document.problem.kind:
            self._show(self._shelf.get(kind) or first_example(kind))

    def open(self, draft: Draft) -> bool:
        """Put `draft` in the place of its kind, unless the user would rather keep the work that is there."""
        if not self._may_drop(draft.file.problem.kind):
            return False
        self._show(draft)
        return True

    def may_close(self) -> bool:
        return all(self._may_drop(draft.file.problem.kind) for draft in self.unsaved())

    def save(self) -> bool:
        path = self._document.path
        if path is None:
            return self.save_as()
        if _modified_time(path) not in (None, self._seen.get(path, _modified_time(path))):
            question = tr("{name} has been changed elsewhere since it was opened. Save over it?", name=path.name)
            if self._ask(question, Button.Save | Button.Cancel, Button.Cancel) != Button.Save:
                return False
        return self.save_to(path)

    def save_as(self) -> bool:
        dialog = QFileDialog(self._window, tr("Save as"), settings.recall("folder"), tr("Problem files") + " (*.json)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("json")
        dialog.selectFile(str(self._document.path or f"{self._document.problem.kind}.json"))
        accepted = dialog.exec()
        dialog.deleteLater()
        return bool(accepted) and self.save_to(Path(dialog.selectedFiles()[0]))

    def save_to(self, path: Path) -> bool:
        file: ProblemFile = self._document.file
        try:
            save(file, path)
        except OSError as error:
            self.save_failed.emit(error)
            return False
        self._document.mark_saved(file, path)
        self.saved.emit(path)
        return True

    def _show(self, draft: Draft) -> None:
        self._shelf[self._document.problem.kind] = self._document.draft
        self._shelf.pop(draft.file.problem.kind, None)
        self._document.resume(draft)

    def _may_drop(self, kind: str) -> bool:
        if all(draft.file.problem.kind != kind for draft in self.unsaved()):
            return True
        self.switch(kind)
        question = tr("Save your changes to “{name}”?", name=name_of(self._document.draft))
        answer = self._ask(question, Button.Save | Button.Discard | Button.Cancel, Button.Save)
        return self.save() if answer == Button.Save else answer == Button.Discard

    def _ask(self, question: str, buttons: Button, default: Button) -> int:
        box = QMessageBox(QMessageBox.Icon.Question, "Puzzle Explorer", question, buttons, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(default)
        answer = box.exec()
        box.deleteLater()
        return answer

    def _note_path(self, path: Path) -> None:
        self._seen[path] = _modified_time(path)
        settings.add_recent_file(path.absolute())
