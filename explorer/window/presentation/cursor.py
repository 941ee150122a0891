"""The run's place as a moment: a step, a line inside it, or a move of the solution."""

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.lectures.moments import phase_of
from explorer.state.current_run import Run
from explorer.views.playback.panel import Playback
from explorer.wording.algorithms import lines_of, passes_goals
from search.files.lecture import Moment, Stop


class Cursor(QObject):
    """A moment may be beyond the history, so going there takes time."""

    arrived = Signal()

    def __init__(self, parent: QObject, run: Run, playback: Playback) -> None:
        super().__init__(parent)
        self._run, self._playback = run, playback
        self._wanted: Moment | None = None
        self._stop: Stop | None = None
        self._resumed_at = -1
        self._coming_move: int | None = None  # A piece is on its way there.
        self._check = QTimer(self, singleShot=True, interval=0)
        self._check.timeout.connect(self._settle)
        for signal in (run.trace_changed, run.running_changed):
            signal.connect(self._check.start)
        run.step_changed.connect(self._on_step)
        run.playhead_changed.connect(self._forget_move)
        run.cleared.connect(self._give_up)
        run.failed.connect(self._give_up)

    @property
    def travelling(self) -> bool:
        return self._wanted is not None

    @property
    def now(self) -> Moment:
        run = self._run
        line = None if run.trace is None or run.phase is None else lines_of(run.trace)[run.phase].key
        move = run.playhead if self._coming_move is None else self._coming_move
        return Moment(run.step, line) if move is None else Moment(run.step, move=move)

    def go(self, moment: Moment, stop: Stop | None = None) -> None:
        """With a `stop`, the search is taken the way that it went there, and its node is selected."""
        run = self._run
        if stop is not None and not self._can_reach(stop):
            run.reset(stop.choices)
        self._wanted, self._stop, self._resumed_at = moment, stop, -1
        if run.trace is not None and moment.step <= run.trace.steps:
            run.seek(moment.step)
        elif run.trace is not None and moment.step == run.step + 1:
            run.step_forward()
        else:
            run.go_to(moment.step)
        self._settle()

    def _can_reach(self, stop: Stop) -> bool:
        trace = self._run.trace
        if trace is None:
            return not stop.choices
        same_choices = trace.taken[: len(stop.choices)].tolist() == list(stop.choices)
        return same_choices and (stop.past_goal or not passes_goals(trace))

    def _on_step(self) -> None:
        """At once, so that no frame shows the whole step before its first line."""
        if self._wanted is not None and self._wanted.step == self._run.step:
            self._settle()

    def _settle(self) -> None:
        run, moment, stop = self._run, self._wanted, self._stop
        if moment is None or run.trace is None or run.asked_to_move:
            return
        passes = stop is not None and stop.past_goal and run.trace.can_pass_goal
        if run.finished and stop is not None and (passes or self._resumed_at < run.step < moment.step):
            self._resumed_at = run.step
            (run.pass_goal if passes else run.raise_budget)()
            if not run.finished:
                run.go_to(moment.step)
                return
        self._wanted = None
        run.set_phase(phase_of(run.trace, moment._replace(step=run.step)))
        selection = stop.selection if stop is not None and moment == stop.moment else None
        run.select(selection if selection is not None and selection < run.trace.size_at(run.step) else None)
        self._show_move(moment.move if run.finished else None)
        self.arrived.emit()

    def _show_move(self, move: int | None) -> None:
        playback, shown = self._playback, self.now.move
        self._coming_move = None
        if move is None:
            self._run.set_playhead(None)
        elif shown is None or abs(move - shown) != 1:
            playback.seek(min(move, playback.length))
        else:
            playback.seek(shown)
            (playback.step_forward if move > shown else playback.step_back)()
            self._coming_move = move

    def _forget_move(self) -> None:
        self._coming_move = None

    def _give_up(self) -> None:
        self._wanted = self._coming_move = None
