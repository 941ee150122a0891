"""A problem file or a lecture being worked on. It is immutable, so it can be put aside or saved on any thread."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from explorer.catalog import view_of
from explorer.i18n import language, tr
from search.errors import InputError
from search.files import lecture, native
from search.files.lecture import Lecture
from search.files.native import LECTURE, ProblemFile

File = TypeVar("File", ProblemFile, Lecture)

STOP = "stop"
UNDO_LIMIT = 500
UNDO_BULK = 20_000_000  # In all the versions of a problem that are kept, so that they fit in memory.


def modified_time(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None


def file_in(text: str) -> Any:
    """The problem file or the lecture that `Draft.text` wrote."""
    try:
        return native.loads(text)
    except InputError as error:
        if not lecture.is_lecture(error):
            raise
    return lecture.loads(text)


class Edit(NamedTuple):
    text: str
    language: str
    file: Any
    """What undoing or redoing it leads to."""

    @property
    def name(self) -> str:
        """Empty if it was made while the window spoke another language."""
        return self.text if self.language == language() else ""


@dataclass(frozen=True, eq=False)
class Draft(Generic[File]):
    file: File
    path: Path | None = None
    saved: File | None = None
    """How it was when last opened or saved."""
    saved_time: int | None = None
    """The modified time of `path` at that moment."""
    done: tuple[Edit, ...] = ()
    undone: tuple[Edit, ...] = ()
    identity: object = field(default_factory=object)
    """Shared by all that is made from one opening."""
    of_stop: bool = False
    """Whether it is the problem of a lecture's stop, which takes the place of no other work."""

    @classmethod
    def opened(cls, file: File) -> Draft[File]:
        return cls(file, saved=file)

    @property
    def kind(self) -> str:
        return LECTURE if isinstance(self.file, Lecture) else self.file.problem.kind

    @property
    def place(self) -> str:
        """One draft is open in each place: a problem of each kind, the lecture, and the problem of its stop."""
        return STOP if self.of_stop else self.kind

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.file.title or tr("Untitled")

    @cached_property
    def modified(self) -> bool:
        """Whether there is work to lose. Trying another method on a problem that has no file of its own is not."""
        saved = self.saved
        if isinstance(saved, ProblemFile) and self.path is None:
            saved = replace(saved, method=self.file.method)
        return self.file != saved

    def text(self) -> str:
        """What saving writes."""
        return lecture.dumps(self.file) if isinstance(self.file, Lecture) else native.dumps(self.file)

    def is_changed_elsewhere(self) -> bool:
        return self.path is not None and modified_time(self.path) not in (None, self.saved_time)

    def after_edit(self, text: str, file: File) -> Draft[File]:
        done = (*self.done, Edit(text, language(), self.file))
        # The versions of a lecture share their problems.
        bulk = 0 if isinstance(file, Lecture) else view_of(file.problem.kind).bulk(file.problem)
        limit = min(UNDO_LIMIT, UNDO_BULK // (bulk or 1))
        return replace(self, file=file, done=done[-limit:], undone=())

    def after_undo(self) -> Draft:
        *done, edit = self.done
        return replace(self, file=edit.file, done=tuple(done), undone=(*self.undone, edit._replace(file=self.file)))

    def after_redo(self) -> Draft:
        *undone, edit = self.undone
        return replace(self, file=edit.file, done=(*self.done, edit._replace(file=self.file)), undone=tuple(undone))

    def with_each_file(self, change: Callable[[File], File]) -> Draft:
        """As if every version of its file had always been so."""
        done, undone = (
            tuple(edit._replace(file=change(edit.file)) for edit in edits) for edits in (self.done, self.undone)
        )
        return replace(self, file=change(self.file), saved=self.saved and change(self.saved), done=done, undone=undone)

    def after_saving(self, file: File, path: Path, time: int | None = None) -> Draft:
        """`file` is what `path` held at its modified `time`, by default now. The draft may have been edited since."""
        return replace(self, path=path, saved=file, saved_time=modified_time(path) if time is None else time)
