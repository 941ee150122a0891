"""One clock for several runs."""

import time

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.state.current_run import Run

FRAME_MS = 33
ACCELERATING = 0.0
"""A speed that grows with the step, so that a race of ten steps and one of a million both take seconds."""


class RaceClock(QObject):
    """It moves on only when every run has caught up, so all that still search are always at the same step."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.runs: list[Run] = []
        self.speed = ACCELERATING
        self._time = 0.0
        self._ticked = 0.0
        self._timer = QTimer(self, interval=FRAME_MS)
        self._timer.timeout.connect(self._tick)

    @property
    def step(self) -> int:
        return int(self._time)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def horizon(self) -> int:
        """The last step that any run has reached."""
        return max((run.trace.steps for run in self.runs if run.trace), default=0)

    @property
    def over(self) -> bool:
        return all(run.finished for run in self.runs)

    def play(self) -> None:
        if self.over:
            self.seek(0)
        self._ticked = time.monotonic()
        self._timer.start()
        self.changed.emit()

    def pause(self) -> None:
        self._timer.stop()
        self.changed.emit()

    def seek(self, step: int) -> None:
        self._timer.stop()
        self._move(max(0, step))

    def _move(self, to: float) -> None:
        if all(run.trace and run.trace.outcome for run in self.runs):
            to = min(to, self.horizon)
        self._time = to
        for run in self.runs:
            if run.step != self.step and not (run.finished and run.step < self.step):
                run.go_to(self.step)
        self.changed.emit()

    def _tick(self) -> None:
        now = time.monotonic()
        if self.over:
            self.seek(self.horizon)
        elif all(run.trace is not None and (run.finished or run.step == self.step) for run in self.runs):
            speed = self.speed or 2 + 0.6 * self._time
            self._move(self._time + speed * min(now - self._ticked, 0.2))
            self._ticked = now
