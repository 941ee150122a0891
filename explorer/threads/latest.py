"""Computing something off the GUI thread when only the newest request matters."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from explorer.threads.background import courier, give_way, run_errand


class Latest(QObject):
    """Runs one request at a time; a new request replaces the one that is waiting.

    The request under way still delivers, so a steady stream of requests cannot starve the view, and the last
    result always answers the last request. Call `drop` first if an older result would be wrong.
    """

    ready = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._waiting: Callable[[], object] | None = None
        self._working = False
        self._epoch = 0

    @property
    def busy(self) -> bool:
        return self._working

    def submit(self, fn: Callable[[], object]) -> None:
        self._waiting = fn
        self._start_next()

    def drop(self) -> None:
        """Forget every request made so far: none of them will deliver."""
        self._waiting = None
        self._epoch += 1

    def _start_next(self) -> None:
        if self._waiting is not None and not self._working:
            fn, self._waiting, self._working = self._waiting, None, True
            run_errand(partial(self._work, fn, self._epoch))

    def _work(self, fn: Callable[[], object], epoch: int) -> None:
        give_way()
        try:
            finish = partial(self._finish, epoch, fn(), None)
        except Exception as error:
            finish = partial(self._finish, epoch, None, error)
        courier().post(self, finish)

    def _finish(self, epoch: int, result: object, error: Exception | None) -> None:
        self._working = False
        self._start_next()
        if epoch != self._epoch:
            return
        if error is not None:
            raise error
        self.ready.emit(result)
