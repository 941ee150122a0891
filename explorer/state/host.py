"""What a feature package gets from the window, so that it never imports the window."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol

if TYPE_CHECKING:
    from PySide6.QtCore import QRect
    from PySide6.QtGui import QAction
    from PySide6.QtWidgets import QWidget

    from explorer.state.current_run import Run
    from explorer.state.document import Document
    from explorer.threads.job import Job
    from search.common.progress import Progress
    from search.files.lecture import Lecture
    from search.files.native import ProblemFile

Menu = Literal["file", "export", "edit", "search", "lab", "practice", "view", "help"]


class Host(Protocol):
    @property
    def document(self) -> Document: ...

    @property
    def run(self) -> Run: ...

    @property
    def widget(self) -> QWidget:
        """The parent for dialogs."""

    def room_beside_problem(self) -> QRect:
        """Where on the screen a window would hide neither the problem nor the toolbar."""

    def add_action(self, menu: Menu, text: str, key: str | None, slot: Callable[[], object]) -> QAction:
        """Add a menu entry. The slot is called with no arguments."""

    def notify(self, text: str) -> None:
        """Show a message that interrupts nothing."""

    def notify_saved(self, path: Path, remark: str = "") -> None:
        """Say that a file is written, and offer to open it or its folder."""

    def start_job(
        self, label: str, fn: Callable[[Progress], Any], on_done: Callable[[Any], object], *, writes_file: bool = False
    ) -> Job:
        """Run `fn` off the GUI thread, with progress and Cancel. A failure is worded and shown.

        Closing the window waits for a job that `writes_file`, and cancels any other.
        """

    def open_file(self, file: ProblemFile, path: Path | None = None, time: int | None = None) -> bool:
        """Make it the open document, unless the user would rather keep unsaved work.

        `path` is where Save will write, and `time` is that file's modified time from before it was read.
        """

    def open_lecture(self, lecture: Lecture, path: Path | None = None, time: int | None = None) -> bool:
        """The same for a lecture, whose first stop is then on show."""
