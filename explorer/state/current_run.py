"""One run of a search as the window sees it: its history so far, the one cursor and the one selection."""

from __future__ import annotations

import sys
import time
from collections.abc import Sequence
from operator import methodcaller
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from explorer.threads.job import report_failure
from explorer.threads.search_thread import SearchThread

if TYPE_CHECKING:
    from search.history.trace import Trace
    from search.methods.method import Method
    from search.problems.problem import Problem

END = sys.maxsize
FRAME_MS = 16
DEFAULT_SPEED = 3.0


class Run(QObject):
    """The cursor moves towards a target step: at once through history, and beyond it as snapshots arrive."""

    trace_changed = Signal()
    cleared = Signal()
    step_changed = Signal()
    selection_changed = Signal()
    phase_changed = Signal()
    playhead_changed = Signal()
    running_changed = Signal()
    speed_changed = Signal()
    progressed = Signal(float)
    failed = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.problem: Problem | None = None
        self.method: Method | None = None
        self.trace: Trace | None = None
        self.step = 0
        self.selection: int | None = None
        self.phase: int | None = None
        self.playhead: int | None = None
        self.running = False
        self.speed: float | None = DEFAULT_SPEED
        self._id = 0
        self._thread: SearchThread | None = None
        self._target = 0
        self._resuming = False
        self._ran_flat_out = False  # Whether the search last went on at full speed, whatever the chosen one.
        self._paced_until = 0.0
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def finished(self) -> bool:
        """Whether the search has ended and the cursor is on its last step."""
        trace = self.trace
        return trace is not None and trace.outcome is not None and self.step == trace.steps and not self._resuming

    @property
    def paced(self) -> bool:
        """Whether it is running at the chosen number of steps a second."""
        return self._timer.isActive()

    @property
    def asked_to_move(self) -> bool:
        """Whether the user has asked for a step that is not there yet."""
        return self._target > self.step

    @property
    def preparing(self) -> bool:
        """Whether kernels or tables are being made ready, before the first snapshot."""
        return self._thread is not None and self.trace is None

    def load(self, problem: Problem, method: Method) -> None:
        """Drop the old run and prepare this one, paused at step 0."""
        self.problem, self.method = problem, method
        self._restart()

    def take_over(self, other: Run) -> None:
        """Take another run's search as it stands, with its cursor and selection, and leave that run empty."""
        self.set_speed(other.speed)
        other.pause()
        if other._thread is None or other.trace is None:
            return
        self.close()
        thread, other._thread = other._thread, None
        thread.disconnect(other)
        thread.setParent(self)
        self._id, self._ran_flat_out = other._id, other._ran_flat_out
        self._listen_to(thread)
        self._on_expanded(self._id, other.trace)
        self.seek(other.step)
        self.select(other.selection)
        other.close()

    def reset(self, choices: Sequence[int] = ()) -> None:
        """In manual mode, `choices` are the rows that its first steps take."""
        self._restart(choices)

    def close(self) -> None:
        """Stop the search and forget it, without waiting. `play` or `reset` begins it again."""
        self._drop_thread()
        self._set_running(False)
        self.trace = self.selection = self.phase = self.playhead = None
        self.step = self._target = 0
        self._resuming = self._ran_flat_out = False
        self.cleared.emit()

    def play(self) -> None:
        """Move on at the chosen speed. A finished run is replayed from its start."""
        if self._thread is None:
            self._restart()
        if self._thread is None:
            return
        if self.finished:
            self.seek(0)
        self._set_running(True)
        self._pace()

    def pause(self) -> None:
        self._set_running(False)
        self._aim(self.step)

    def step_forward(self) -> None:
        if self._thread is None:
            self._restart()
        if self.running:
            self.pause()
        if self.trace is not None and not self.trace.complete and self.step == self.trace.steps:
            self.go_to()
        else:
            self._aim(self._target + 1)

    def step_back(self) -> None:
        self.seek(self.step - 1)

    def seek(self, step: int) -> None:
        """Pause, and put the cursor on a step of the history."""
        self._set_running(False)
        self._aim(max(0, min(int(step), self.trace.steps if self.trace else 0)))

    def go_to(self, step: int = END) -> None:
        """Go to a step at full speed, searching if the history is shorter; by default, to the end."""
        if self._thread is None:
            self._restart()
        self._timer.stop()
        self._ran_flat_out = step == END
        self._set_running(self._thread is not None)
        self._aim(step)

    def select(self, row: int | None) -> None:
        row = None if row is None else int(row)
        if row != self.selection:
            self.selection = row
            self.selection_changed.emit()

    def set_phase(self, phase: int | None) -> None:
        if phase != self.phase:
            self.phase = phase
            self.phase_changed.emit()

    def set_playhead(self, index: int | None) -> None:
        if index != self.playhead:
            self.playhead = index
            self.playhead_changed.emit()

    def set_speed(self, speed: float | None) -> None:
        """Steps a second, or None for flat out."""
        if speed == self.speed:
            return
        self.speed, self._ran_flat_out = speed, False
        self.speed_changed.emit()
        self._pace()

    def take(self, row: int) -> None:
        """Manual mode: expand this OPEN node next. A new choice at an earlier step replaces what followed it."""
        trace, step = self.trace, self.step
        if trace is None or self._thread is None or self._target != step or self.finished:
            return
        if not trace.method.manual or row not in trace.open_rows(step):
            return
        self._set_running(False)
        if step == trace.steps:
            self._thread.send(methodcaller("take", int(row)))
        elif trace.taken[step] != row:
            self._restart([*trace.taken[:step].tolist(), int(row)])
        self._aim(step + 1)

    def raise_budget(self) -> None:
        self._resume("budget", "raise_budget")

    def pass_goal(self) -> None:
        if self.trace is not None and self.trace.can_pass_goal:
            self._resume("solved", "pass_goal")

    def _resume(self, outcome: str, command: str) -> None:
        if self._thread is None or self.trace is None or self.trace.outcome != outcome or self._resuming:
            return
        self.seek(self.trace.steps)
        self._resuming = True
        self._thread.send(methodcaller(command))
        if self._ran_flat_out:
            self.go_to()
        else:
            self.play()

    def _restart(self, choices: Sequence[int] = ()) -> None:
        self.close()
        if self.problem is None or self.method is None:
            return
        thread = SearchThread(self, self._id, self.problem, self.method)
        self._listen_to(thread)
        for row in choices:
            thread.send(methodcaller("take", row))

    def _listen_to(self, thread: SearchThread) -> None:
        self._thread = thread
        thread.expanded.connect(self._on_expanded)
        thread.progressed.connect(self._on_progressed)
        thread.failed.connect(self._on_failed)

    def _drop_thread(self) -> None:
        self._id += 1
        if self._thread is not None:
            self._thread.stop()
            self._thread.disconnect(self)
            self._thread.deleteLater()
            self._thread = None

    def _on_expanded(self, run_id: int, trace: Trace) -> None:
        if run_id == self._id:
            self.trace, self._resuming = trace, False
            self.trace_changed.emit()
            self._follow()

    def _on_progressed(self, run_id: int, share: float) -> None:
        if run_id == self._id:
            self.progressed.emit(share)

    def _on_failed(self, run_id: int, error: Exception) -> None:
        if run_id == self._id:
            self._drop_thread()
            self._resuming = False
            self._set_running(False)
            report_failure(self, self.failed, error)
            self.pause()

    def _pace(self) -> None:
        if not self.running:
            return
        if self.speed is None:
            self.go_to()
        else:
            self._paced_until, self._ran_flat_out = time.monotonic(), False
            self._timer.start()
            self._aim(self.step + 1)

    def _tick(self) -> None:
        now = time.monotonic()
        if self.speed is None or self.trace is None:
            self._paced_until = now
        elif self._target == self.step:
            # Time lost to a slow search is not made up for with a leap.
            self._paced_until = max(self._paced_until, now - 0.1 - 1 / self.speed)
            steps = int((now - self._paced_until) * self.speed)
            self._paced_until += steps / self.speed
            if steps:
                self._aim(self.step + steps)

    def _aim(self, step: int) -> None:
        self._target = step
        if self._thread is not None:
            self._thread.advance_to(step)
        self._follow()

    def _follow(self) -> None:
        """Bring the cursor as near its target as the history allows."""
        trace = self.trace
        if trace is None:
            return
        if trace.outcome is not None and not self._resuming:
            self._target = min(self._target, trace.steps)
        step = min(self._target, trace.steps)
        if step != self.step:
            self.step = step
            if self.selection is not None and self.selection >= trace.size_at(step):
                self.select(None)
            self.set_phase(None)
            self.set_playhead(None)
            self.step_changed.emit()
        if self.finished or (self.step == self._target and not self._timer.isActive()):
            self._set_running(False)

    def _set_running(self, running: bool) -> None:
        if not running:
            self._timer.stop()
        if running != self.running:
            self.running = running
            self.running_changed.emit()
