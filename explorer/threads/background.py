"""Starting a thread, and getting back from it to the GUI thread.

Threads are daemons, so that one stuck in the compiler cannot delay the exit. They never touch a widget's own
signals, as the widget may be deleted at any moment: everything goes through one courier that outlives them all.
"""

import gc
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal, Slot
from shiboken6 import isValid

PREFIX = "explorer-"
VIEW_NICENESS = 15
COLLECT_MS = 250
FULL_COLLECTION_EVERY = 20


class Courier(QObject):
    """Carries calls from any thread to the GUI thread."""

    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def post(self, owner: QObject, call: Callable[[], None]) -> None:
        """Make `call` on the GUI thread, unless `owner` has been deleted by then."""
        if isValid(self):
            self._posted.emit((owner, call))

    @Slot(object)
    def _deliver(self, parcel: tuple[QObject, Callable[[], None]]) -> None:
        owner, call = parcel
        if isValid(owner):
            call()


@cache
def courier() -> Courier:
    return Courier()


def spawn(name: str, work: Callable[[], None]) -> None:
    """Run `work` on a new thread. Call this from the GUI thread, where the courier has to be born."""
    courier()
    threading.Thread(target=work, name=PREFIX + name, daemon=True).start()


def give_way() -> None:
    """Let the search and the window have the cores first. For a thread that only prepares what a view shows."""
    if sys.platform == "linux":  # Qt's lower priorities do nothing there.
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), VIEW_NICENESS)
    else:
        QThread.currentThread().setPriority(QThread.Priority.LowPriority)


def wait_for_threads(seconds: float) -> list[str]:
    """Give our threads that long to end, and name those that have not."""
    deadline = time.monotonic() + seconds
    threads = [thread for thread in threading.enumerate() if thread.name.startswith(PREFIX)]
    for thread in threads:
        thread.join(max(0.0, deadline - time.monotonic()))
    return [thread.name for thread in threads if thread.is_alive()]


def collect_on_gui_thread(owner: QObject) -> None:
    """Collect garbage on a timer. Left to itself, Python may do it on any thread, and delete Qt objects there."""
    gc.disable()
    gc.freeze()
    ticks = count(1)
    timer = QTimer(owner)
    timer.timeout.connect(lambda: gc.collect(0 if next(ticks) % FULL_COLLECTION_EVERY else 2))
    timer.start(COLLECT_MS)
