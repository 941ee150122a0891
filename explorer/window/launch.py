"""From the command line or a script to a window on the screen."""

from __future__ import annotations

import contextlib
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.window.display import obstacle

if TYPE_CHECKING:
    from explorer.window.request import Request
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
    from explorer.threads.background import wait_for_threads
    from explorer.window.request import Request

    with _window(Request(file, method, run, start, goal, choices or Request().choices)) as status:
        if wait_for_threads(0.1):
            # One is inside the compiler or a kernel. Nothing is left to save, and finalising under it could crash.
            os._exit(status)
    return status


def show_problem(problem: Any, method: Method | str | None, title: str, run: bool) -> None:
    """For `explorer.show`. What can be refused at once is raised in the script, before any window opens."""
    from search.files import ProblemFile
    from search.kinds import as_problem
    from search.methods.method import Method
    from search.problems.choice import choose

    ours, method = as_problem(problem), Method(method) if isinstance(method, str) else method or Method()
    choose(ours, method)
    for start in ours.starts:
        ours.encode(start)
        ours.text(start)
    if threading.current_thread() is not threading.main_thread():
        raise RuntimeError("explorer.show must be called from the main thread")
    if reason := obstacle():
        raise RuntimeError(reason)
    from explorer.threads.background import wait_for_threads
    from explorer.window.request import Request

    title = title or (Path(sys.argv[0]).stem if ours is problem else type(problem).__name__)
    with _window(Request(run=run, file=ProblemFile(ours, method, title))):
        wait_for_threads(5)  # The script goes on, and its functions should no longer be called.


@contextlib.contextmanager
def _window(request: Request) -> Iterator[int]:
    """Gives the exit status once the window is closed. Afterwards the interpreter is as it was."""
    from PySide6.QtCore import QEvent
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from explorer.threads.background import collect_on_gui_thread
    from explorer.widgets.icons import application_icon
    from explorer.window.application import Application

    with contextlib.ExitStack() as afterwards:
        afterwards.callback(sys.setswitchinterval, sys.getswitchinterval())
        afterwards.callback(setattr, sys, "excepthook", sys.excepthook)
        afterwards.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_DFL))
        afterwards.callback(gc.unfreeze)
        afterwards.callback(gc.enable if gc.isenabled() else gc.disable)
        sys.setswitchinterval(SWITCH_SECONDS)
        app = QApplication.instance() or QApplication(["puzzle-explorer"])
        # Built-in icons only. Qt's own file dialog would spend a tenth of a second looking through the system's.
        QIcon.setThemeSearchPaths([":/icons"])
        QApplication.setWindowIcon(application_icon())
        application = Application(request)
        sys.excepthook = application.report
        collect_on_gui_thread(application)
        yield app.exec()
        application.window.deleteLater()
        application.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
