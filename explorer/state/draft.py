"""A problem file being worked on. Drafts are immutable, so one can be put aside, or saved on another thread."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from explorer.catalog import view_of
from explorer.i18n import language, tr

if TYPE_CHECKING:
    from search.files.native import ProblemFile

UNDO_LIMIT = 500
UNDO_BULK = 20_000_000  # In all the versions of a problem that are kept, so that they fit in memory.


def modified_time(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None


class Edit(NamedTuple):
    text: str
    language: str
    file: ProblemFile
    """What undoing or redoing it leads to."""

    @property
    def name(self) -> str:
        """Empty if it was made while the window spoke another language."""
        return self.text if self.language == language() else ""


@dataclass(frozen=True, eq=False)
class Draft:
    file: ProblemFile
    path: Path | None = None
    saved: ProblemFile | None = None
    """How it was when last opened or saved."""
    saved_time: int | None = None
    """The modified time of `path` at that moment."""
    done: tuple[Edit, ...] = ()
    undone: tuple[Edit, ...] = ()
    identity: object = field(default_factory=object)
    """Shared by all that is made from one opening."""

    @classmethod
    def opened(cls, file: ProblemFile) -> Draft:
        return cls(file, saved=file)

    @property
    def kind(self) -> str:
        return self.file.problem.kind

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.file.title or tr("Untitled")

    @cached_property
    def modified(self) -> bool:
        """Whether there is work to lose. Trying another method on a problem that has no file of its own is not."""
        saved = self.saved
        if saved is not None and self.path is None:
            saved = replace(saved, method=self.file.method)
        return self.file != saved

    def is_changed_elsewhere(self) -> bool:
        return self.path is not None and modified_time(self.path) not in (None, self.saved_time)

    def after_edit(self, text: str, file: ProblemFile) -> Draft:
        done = (*self.done, Edit(text, language(), self.file))
        limit = min(UNDO_LIMIT, UNDO_BULK // (view_of(file.problem.kind).bulk(file.problem) or 1))
        return replace(self, file=file, done=done[-limit:], undone=())

    def after_undo(self) -> Draft:
        *done, edit = self.done
        return replace(self, file=edit.file, done=tuple(done), undone=(*self.undone, edit._replace(file=self.file)))

    def after_redo(self) -> Draft:
        *undone, edit = self.undone
        return replace(self, file=edit.file, done=(*self.done, edit._replace(file=self.file)), undone=tuple(undone))

    def with_each_file(self, change: Callable[[ProblemFile], ProblemFile]) -> Draft:
        """As if every version of its file had always been so."""
        done, undone = (
            tuple(edit._replace(file=change(edit.file)) for edit in edits) for edits in (self.done, self.undone)
        )
        return replace(self, file=change(self.file), saved=self.saved and change(self.saved), done=done, undone=undone)

    def after_saving(self, file: ProblemFile, path: Path, time: int | None = None) -> Draft:
        """`file` is what `path` held at its modified `time`, by default now. The draft may have been edited since."""
        return replace(self, path=path, saved=file, saved_time=modified_time(path) if time is None else time)
