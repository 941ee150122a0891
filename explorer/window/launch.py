"""From the command line to a window on the screen."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.window.display import obstacle

if TYPE_CHECKING:
    from search.files import Choices, ProblemFile
    from search.methods.method import Method

# How long a Python thread may keep the GIL from the window. Python's 5 ms, paid on each call, drops frames.
SWITCH_SECONDS = 0.0001


def launch(
    file: Path | None = None,
    method: Callable[[ProblemFile], Method] | None = None,
    run: bool = False,
    start: str | None = None,
    goal: str | None = None,
    choices: Choices | None = None,
) -> int:
    """Show the window until it is closed, and return the exit status. `method` picks one for the file."""
    if reason := obstacle():
        print(reason, file=sys.stderr)
        return 2

    # Start-up makes no garbage worth the tenth of a second that looking for it takes.
    gc.disable()
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from explorer.threads.background import collect_on_gui_thread, wait_for_threads
    from explorer.widgets.icons import application_icon
    from explorer.window.application import Application
    from explorer.window.request import Request

    sys.setswitchinterval(SWITCH_SECONDS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = QApplication(["puzzle-explorer"])
    # Built-in icons only. Qt's own file dialog would spend a tenth of a second looking through the system's.
    QIcon.setThemeSearchPaths([":/icons"])
    app.setWindowIcon(application_icon())
    application = Application(Request(file, method, run, start, goal, choices or Request().choices))
    sys.excepthook = application.report
    collect_on_gui_thread(app)
    status = app.exec()
    if wait_for_threads(0.1):
        # One is inside the compiler or a kernel. Nothing is left to save, and finalising under it could crash.
        os._exit(status)
    return status
