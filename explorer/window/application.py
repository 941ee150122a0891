"""The running application: one window, which is built again when the language changes."""

import sys
import traceback
from functools import partial
from types import TracebackType

from PySide6.QtCore import QObject, Qt

from explorer.i18n import tr
from explorer.state.draft import STOP, Draft, modified_time
from explorer.state.examples import examples, first_example, translated
from explorer.threads.job import EXPECTED
from explorer.window.main_window import MainWindow
from explorer.window.menus.appearance import use_chosen_language, use_chosen_theme
from explorer.window.request import Request
from explorer.window.users_errors import UsersErrors
from explorer.window.work.recovery import Recovery
from explorer.wording.errors import describe
from search.errors import InputError
from search.files import lecture
from search.files.native import LECTURE


class Application(QObject):
    def __init__(self, request: Request) -> None:
        super().__init__()
        use_chosen_language()
        use_chosen_theme()
        self._recovery, self._users_errors = Recovery(self), UsersErrors()
        try:
            draft, account = request.draft()
        except InputError as error:
            self.window = self._open_window([Draft.opened(first_example())])
            self._open_lecture(request, error)
        else:
            self.window = self._open_window([draft])
            self._carry_out(request)
            if account:
                self.window.notify(account)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`: there may be no console, and a fault must not pass in silence."""
        traceback.print_exception(kind, error, trace)
        if self._users_errors.show(error, self.window):
            return
        text = describe(error)
        if not isinstance(error, EXPECTED):
            text = tr("Something went wrong in the program ({detail}).", detail=text)
        self.window.messages.notify(text, "bad")

    def _open_lecture(self, request: Request, refusal: InputError) -> None:
        """If the file is no lecture either, say why it was refused."""
        try:
            if request.path is None or not lecture.is_lecture(refusal):
                raise refusal
            if request.method or request.start or request.goal:
                raise InputError("lecture-option", file=str(request.path))
            time = modified_time(request.path)
            self.window.open_lecture(lecture.load(request.path), request.path.absolute(), time)
        except InputError as error:
            print(describe(error), file=sys.stderr)
            self.window.messages.notify(describe(error), "bad")
        else:
            if request.run:
                self.window.lecture_menu.give()

    def _carry_out(self, request: Request) -> None:
        document = self.window.document
        if document.path is not None:
            document.mark_saved(document.file, document.path, document.draft.saved_time)
        if request.path is not None and request.wants_preview:
            self.window.file_menu.open_path(request.path)
        if request.run:
            self.window.run.set_speed(None)
            self.window.run.play()

    def _open_window(self, drafts: list[Draft]) -> MainWindow:
        window = MainWindow(drafts, self._recovery)
        window.language_changed.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)
        window.show()
        return window

    def _rebuild(self) -> None:
        old = self.window
        if not old.finish_work():
            return
        before = examples()
        use_chosen_language()
        translate = partial(translated, before=before, after=examples())
        drafts = [
            draft if draft.path or draft.place in (LECTURE, STOP) else draft.with_each_file(translate)
            for draft in old.drafts.all()
        ]
        old.remember_geometry()
        self.window = self._open_window(drafts)
        self.window.take_over(old)
        old.hand_over()
        old.deleteLater()
