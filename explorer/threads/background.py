"""Starting a thread, and getting back from it to the GUI thread.

Long work runs on daemon threads, so that one stuck in the compiler cannot delay the exit. No thread emits a
widget's signals, as the widget may be deleted at any moment: it uses `call_on_gui_thread`.
"""

import gc
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot
from shiboken6 import isValid

from search.common.cores import lower_priority

PREFIX = "explorer-"
# No higher: on a busy machine a starved thread would sit on the GIL, and the window with it.
VIEW_NICENESS = 8
COLLECT_MS = 60  # Often, so that each time there is little to look at.
FULL_COLLECTION_SECONDS = 5
LONGEST_POSTPONEMENT = 60  # seconds


def lower_to_view_priority() -> None:
    """Let the search and the window have the cores first. For a thread that only prepares what a view shows."""
    lower_priority(VIEW_NICENESS)


_pool = ThreadPoolExecutor(16, "pool", lower_to_view_priority)
_in_pool: set[Future[None]] = set()


class _GuiQueue(QObject):
    """Lives on the GUI thread, and outlives every widget."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @Slot(object)
    def _call(self, posted: tuple[QObject, Callable[[], None]]) -> None:
        owner, call = posted
        if isValid(owner):
            call()


_gui_queue = cache(_GuiQueue)


def call_on_gui_thread(owner: QObject, call: Callable[[], None]) -> None:
    """Make `call` there soon, unless `owner` has been deleted by then."""
    if isValid(_gui_queue()):
        _gui_queue().posted.emit((owner, call))


def spawn(name: str, work: Callable[[], None]) -> None:
    """Run `work` on a new thread. Call this from the GUI thread, on which the queue must be made."""
    _gui_queue()
    threading.Thread(target=work, name=PREFIX + name, daemon=True).start()


def run_in_pool(work: Callable[[], None]) -> None:
    """Like `spawn`, for short work asked for on every frame: starting a thread blocks until the thread runs."""
    _gui_queue()
    future = _pool.submit(work)
    _in_pool.add(future)
    future.add_done_callback(_in_pool.discard)


def wait_for_threads(seconds: float) -> list[str]:
    """Give our threads that long to end, and name those that have not."""
    deadline = time.monotonic() + seconds
    threads = [thread for thread in threading.enumerate() if thread.name.startswith(PREFIX)]
    for thread in threads:
        thread.join(max(0.0, deadline - time.monotonic()))
    late = wait(_in_pool.copy(), max(0.0, deadline - time.monotonic())).not_done
    return [thread.name for thread in threads if thread.is_alive()] + ["pool"] * len(late)


def is_working() -> bool:
    """Whether a job is under way. A search doesn't count: it makes few Python objects."""
    return bool(_in_pool) or any(thread.name == PREFIX + "job" for thread in threading.enumerate())


def collect_on_gui_thread(owner: QObject) -> None:
    """Collect garbage on a timer. Left to itself, Python may do it on any thread, and delete Qt objects there."""
    gc.disable()
    gc.freeze()
    last_full = time.monotonic()

    def collect() -> None:
        nonlocal last_full
        # A full collection would visit all that a reader or an export has built, which is about to go anyway.
        full = time.monotonic() - last_full > (LONGEST_POSTPONEMENT if is_working() else FULL_COLLECTION_SECONDS)
        gc.collect(2 if full else 0)
        if full:
            last_full = time.monotonic()

    timer = QTimer(owner)
    timer.timeout.connect(collect)
    timer.start(COLLECT_MS)
