"""Waiting for jobs that must end before the work that they hold is dropped."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from explorer.i18n import tr
from explorer.threads.job import Job

QUIET_MS = 150


def wait_for(jobs: Iterable[Job | None], window: QWidget, text: str) -> bool:
    """Keep the window painting, but out of the user's reach. False if a job fails or the user stops waiting."""
    awaited = [job for job in jobs if job is not None and job.running]

    def running() -> bool:
        return any(job.running for job in awaited)

    loop = QEventLoop()
    for job in awaited:
        job.ended.connect(loop.quit)
    _wait_quietly(loop, running)
    if running():
        _wait_in_dialog(loop, running, QProgressDialog(text, tr("Cancel"), 0, 0, window))
    return not running() and not any(job.error for job in awaited)


def _wait_quietly(loop: QEventLoop, running: Callable[[], bool]) -> None:
    """Most jobs end before a dialog could be read."""
    clock = QTimer(singleShot=True)
    clock.timeout.connect(loop.quit)
    clock.start(QUIET_MS)
    while running() and clock.isActive():
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def _wait_in_dialog(loop: QEventLoop, running: Callable[[], bool], dialog: QProgressDialog) -> None:
    dialog.setWindowTitle("Puzzle Explorer")
    dialog.setMinimumWidth(340)
    dialog.canceled.connect(loop.quit)
    dialog.finished.connect(loop.quit)
    dialog.setModal(True)
    dialog.show()
    while running() and dialog.isVisible():
        loop.exec()
    dialog.reset()
    dialog.deleteLater()
