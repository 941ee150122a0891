"""The running application: one window, which is built again when the language changes."""

import sys
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt

from explorer.i18n import tr
from explorer.state.document import Draft
from explorer.window.main_window import MainWindow
from explorer.window.menus.appearance import use_chosen_language, use_chosen_theme
from explorer.window.work.desk import first_example
from explorer.wording.errors import describe
from explorer.wording.reading import note_text
from search.errors import InputError
from search.files import Choices, ProblemFile, load
from search.files.ends import with_ends
from search.method import Method


class Request(NamedTuple):
    """What the command line asks for."""

    path: Path | None = None
    method: Callable[[ProblemFile], Method] | None = None
    run: bool = False
    start: str | None = None
    goal: str | None = None
    choices: Choices = Choices()

    @property
    def wants_preview(self) -> bool:
        """Another program's file, given with nothing else, opens as it would from the menu."""
        return self.path is not None and self.path.suffix.lower() != ".json" and self == Request(self.path)

    def draft(self) -> tuple[Draft, str]:
        """Also how another program's file was read."""
        account = ""
        if self.path is None or self.wants_preview:
            file, path = first_example("tiles").file, None
            if self.start or self.goal:
                file = ProblemFile(with_ends(file.problem, self.start, self.goal, {}), file.method)
        else:
            reading = load(self.path, self.start, self.goal, self.choices)
            account = " ".join(map(note_text, reading.notes))
            # Only a problem file keeps its path: saving must never overwrite another program's file.
            file, path = reading.file, self.path.absolute() if reading.format == "json" else None
            file = file if path or file.title else replace(file, title=self.path.stem)
        file = replace(file, method=self.method(file)) if self.method else file
        return Draft(file, path, file), account


class Application(QObject):
    def __init__(self, request: Request) -> None:
        super().__init__()
        use_chosen_language()
        use_chosen_theme()
        try:
            draft, account = request.draft()
        except InputError as error:
            print(describe(error), file=sys.stderr)
            self.window = self._open_window([first_example("tiles")])
            self.window.messages.notify(describe(error), "bad")
        else:
            self.window = self._open_window([draft])
            self._carry_out(request)
            if account:
                self.window.notify(account)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`: there may be no console, and a fault must not pass in silence."""
        traceback.print_exception(kind, error, trace)
        detail = f"{kind.__name__}: {error}"
        self.window.messages.notify(tr("Something went wrong in the program ({detail}).", detail=detail), "bad")

    def _carry_out(self, request: Request) -> None:
        document = self.window.document
        if document.path is not None:
            document.mark_saved(document.file, document.path)
        if request.path is not None and request.wants_preview:
            self.window.file_menu.open_path(request.path)
        if request.run:
            self.window.run.set_speed(None)
            self.window.run.play()

    def _open_window(self, drafts: list[Draft]) -> MainWindow:
        window = MainWindow(drafts)
        window.language_changed.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)
        window.show()
        return window

    def _rebuild(self) -> None:
        old = self.window
        old.remember_geometry()
        old.messages.close()
        self.window = self._open_window(old.desk.drafts())
        self.window.run.take_over(old.run)
        self.window.recovery.write_now()
        old.hand_over()
        old.deleteLater()
