"""The draft on show, and the signals by which editors and views follow it."""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from explorer.state.draft import Draft
from explorer.state.method_options import with_options
from search.errors import InputError

if TYPE_CHECKING:
    from explorer.threads.job import Job
    from search.files.native import ProblemFile
    from search.lab.compare import Comparison
    from search.methods.method import Method
    from search.problems.problem import Problem

KEPT_FORMULAS = 10


def _fits(formula: str, problem: Problem) -> bool:
    from search.formulas.model import check  # Here, so that showing the window doesn't wait for the engine.

    try:
        check(problem, formula, "h")
    except InputError:
        return False
    return True


class Document(QObject):
    changed = Signal()
    """After any change, and after the two below."""
    problem_changed = Signal()
    method_changed = Signal()
    replaced = Signal()
    """Another draft is on show."""
    filed = Signal(object)
    """It was opened from this path, or saved to it."""
    formulas_changed = Signal()

    def __init__(self, file: ProblemFile, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.draft: Draft[ProblemFile] = Draft.opened(file)
        self.comparison: Comparison | None = None
        """The last one that the lab ran on this problem, for its report."""
        self.formulas: list[str] = []
        """The last few that were written for h, on any problem."""
        self.coming_edit: Job | None = None
        """Prepares an edit that is too slow for the GUI thread. Saving and switching wait for it."""

    @property
    def file(self) -> ProblemFile:
        return self.draft.file

    @property
    def path(self) -> Path | None:
        return self.draft.path

    @property
    def modified(self) -> bool:
        return self.draft.modified

    @property
    def problem(self) -> Any:
        """Of whichever kind is open; each editor knows its own."""
        return self.file.problem

    @property
    def method(self) -> Method:
        return self.file.method

    def edit(self, text: str, *, again: bool = False, **fields: Any) -> None:
        """Change fields of the file, as one step of undo named `text`. With `again`, it joins the last step."""
        file = dataclasses.replace(self.file, **fields)
        if self.path is None and file.about and file.problem != self.problem:
            # An example's words are untrue of another problem, and would head its report.
            file = dataclasses.replace(file, title="", about="")
        if file != self.file:
            self._show((self.draft.after_undo() if again else self.draft).after_edit(text, file))

    def edit_method(self, text: str, **fields: Any) -> None:
        """Change fields of the method, clearing the options that no longer apply."""
        self.edit(text, method=with_options(self.method, **fields))

    def remember_formula(self, heuristic: str | None) -> None:
        if heuristic and heuristic not in (*self.formulas, *self.problem.heuristic_names, "best"):
            self.formulas = [*self.formulas, heuristic][-KEPT_FORMULAS:]
            self.formulas_changed.emit()

    def heuristics_for(self, problem: Problem) -> list[str]:
        """Its built-in heuristics, then the formulas that make sense for it."""
        fitting = (formula for formula in self.formulas if _fits(formula, problem))
        return list(dict.fromkeys([*problem.heuristic_names, *fitting]))

    def undo(self) -> None:
        if self.draft.done:
            self._show(self.draft.after_undo())

    def redo(self) -> None:
        if self.draft.undone:
            self._show(self.draft.after_redo())

    def replace(self, file: ProblemFile) -> None:
        """Open another file, with a fresh undo history."""
        self.resume(Draft.opened(file))

    def resume(self, draft: Draft) -> None:
        self._show(draft)
        self.replaced.emit()

    def mark_saved(self, file: ProblemFile, path: Path, time: int | None = None) -> None:
        """A reader passes the modified `time` from before it began, so that a change made meanwhile is noticed."""
        self._show(self.draft.after_saving(file, path, time))
        self.filed.emit(path)

    def _show(self, draft: Draft) -> None:
        old, self.draft = self.file, draft
        self.remember_formula(draft.file.method.heuristic)
        if draft.file.problem != old.problem:
            self.comparison = None
            self.problem_changed.emit()
        if draft.file.method != old.method:
            self.method_changed.emit()
        self.changed.emit()
