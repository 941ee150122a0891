"""The open problem file, with its undo history."""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from explorer.state.method_options import with_options

if TYPE_CHECKING:
    from search.files.native import ProblemFile
    from search.method import Method

UNDO_LIMIT = 500


@dataclasses.dataclass(frozen=True)
class Draft:
    """A file being worked on, with where it is kept and how it was when last opened or saved."""

    file: ProblemFile
    path: Path | None
    saved: ProblemFile | None

    @property
    def modified(self) -> bool:
        """Whether there is work to lose. Trying another method on a problem that has no file of its own is not."""
        saved = self.saved
        if saved is not None and self.path is None:
            saved = dataclasses.replace(saved, method=self.file.method)
        return self.file != saved


class Document(QObject):
    """Files are immutable, so an edit is a pair of them and undoing cannot go wrong."""

    changed = Signal()
    problem_changed = Signal()
    method_changed = Signal()
    replaced = Signal()
    filed = Signal(object)

    def __init__(self, file: ProblemFile, path: Path | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.file = file
        self.path = path
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(UNDO_LIMIT)
        self._saved: ProblemFile | None = file

    @property
    def problem(self) -> Any:
        """Of whichever kind is open; each editor knows its own."""
        return self.file.problem

    @property
    def method(self) -> Method:
        return self.file.method

    @property
    def draft(self) -> Draft:
        return Draft(self.file, self.path, self._saved)

    @property
    def modified(self) -> bool:
        return self.draft.modified

    def edit(self, text: str, **fields: Any) -> None:
        """Change fields of the file, as one step of undo named `text`."""
        file = dataclasses.replace(self.file, **fields)
        if self.path is None and file.about and file.problem != self.problem:
            # An example's words are untrue of another problem, and would head its report.
            file = dataclasses.replace(file, title="", about="")
        if file != self.file:
            self.undo_stack.push(_Edit(text, self, file))

    def edit_method(self, text: str, **fields: Any) -> None:
        """Change fields of the method, clearing the options that no longer apply."""
        self.edit(text, method=with_options(self.method, **fields))

    def replace(self, file: ProblemFile, path: Path | None = None) -> None:
        """Open another file, with a fresh undo history."""
        self.resume(Draft(file, path, file))

    def resume(self, draft: Draft) -> None:
        self.path, self._saved = draft.path, draft.saved
        self.undo_stack.clear()
        self.show(draft.file)
        self.replaced.emit()

    def mark_saved(self, file: ProblemFile, path: Path) -> None:
        self.path, self._saved = path, file
        self.filed.emit(path)
        self.changed.emit()

    def show(self, file: ProblemFile) -> None:
        """Make `file` the current one and say what changed, leaving the undo history alone."""
        old, self.file = self.file, file
        if file.problem != old.problem:
            self.problem_changed.emit()
        if file.method != old.method:
            self.method_changed.emit()
        self.changed.emit()


class _Edit(QUndoCommand):
    def __init__(self, text: str, document: Document, after: ProblemFile) -> None:
        super().__init__(text)
        self._document, self._before, self._after = document, document.file, after

    def redo(self) -> None:
        self._document.show(self._after)

    def undo(self) -> None:
        self._document.show(self._before)
