"""Plays the solution: the large picture, the list of moves and the controls."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSizePolicy, QSlider, QToolButton, QVBoxLayout, QWidget

from explorer.catalog import view_of
from explorer.i18n import grouped, tr
from explorer.painters import painter_for
from explorer.state.current_run import Run
from explorer.views.playback.moves import MoveList
from explorer.views.playback.screen import Screen
from explorer.widgets import theme
from explorer.widgets.actions import add_action, button_for
from explorer.widgets.icons import set_icon
from explorer.widgets.labels import plain_label
from explorer.wording.names import number
from search.history.moves import Walk, move_into
from search.problems.problem import State

SPEEDS = (0.5, 1, 2, 4, 16, 256)
FRAME_MS = 16
SCENE_SHARE = 5  # times the height of the moves
NARROW = 24  # lines of text, as a width
TICKS = 20  # of the slider in one move, so that it can stop a piece in mid-air


class Playback(QWidget):
    """`position` counts moves and has a fraction; it travels towards a target, which stepping and playing set."""

    left = Signal()

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run
        self.states: Sequence[State] = ()
        self.position = 0.0
        self.playing = False
        self._target = 0.0
        self._clock = 0.0
        self._solution: Sequence[State] = ()
        self._solved_as: object = None
        self._complete_at = 0
        self._positions: Mapping[str, tuple[float, float]] | None = None
        self._announcing = False
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.folded = False
        self.scene = Screen()
        self.moves = MoveList()
        self.moves.chosen.connect(self.seek)
        self._build()
        run.cleared.connect(self._forget)
        run.trace_changed.connect(self._on_trace)
        run.playhead_changed.connect(self._on_playhead)
        self._forget()
        self._on_trace()

    @property
    def length(self) -> int:
        return max(0, len(self.states) - 1)

    def show_path(self, states: Sequence[State] | None) -> None:
        """Play another path through the same problem; None goes back to the solution."""
        self.states = self._solution if states is None else states
        self._halt()
        self.position = 0.0
        self.moves.show_path(self.scene.painter, self.states)
        self.title.setText(tr("Solution") if self._shows_solution() else tr("Another path"))
        self._set_playhead(None)
        self._refresh()

    def _shows_solution(self) -> bool:
        """A long path is decoded on demand, so states are compared only when nothing quicker tells."""
        shown, own = self.states, self._solution
        return shown is own or (len(shown) == len(own) and all(a == b for a, b in zip(shown, own, strict=True)))

    def set_positions(self, positions: Mapping[str, tuple[float, float]]) -> None:
        """Where the user has put the nodes or cities."""
        if positions != self._positions:
            self._positions = positions
            self._make_painter()
            self.moves.show_path(self.scene.painter, self.states)
            self._refresh()

    def set_folded(self, folded: bool) -> None:
        """Folded, it is only its row of controls."""
        self.folded = folded
        self._stage.setVisible(not folded)

    def leave(self) -> None:
        """Go back to the search."""
        self.left.emit()
        self.run.set_playhead(None)
        self._on_playhead()

    def toggle(self) -> None:
        if self.playing:
            self._halt()
        elif self.length:
            self._travel(self.length, start=0.0 if self.position >= self.length else self.position)
            self.playing = True
        self._refresh()

    def step_forward(self) -> None:
        self._travel(math.floor(self._foothold) + 1, self._foothold)

    def step_back(self) -> None:
        self._travel(math.ceil(self._foothold) - 1, self._foothold)

    @property
    def _foothold(self) -> float:
        """Where a step begins. A second press before the piece has arrived finishes that move at once."""
        return self._target if self._timer.isActive() and not self.playing else self.position

    def seek(self, position: float) -> None:
        self._travel(position, position)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A narrow panel keeps its buttons and its slider, and has room for a caption of two lines."""
        line = self.fontMetrics().height()
        narrow = self.width() < NARROW * line
        self.caption.setMinimumSize(1, 2 * line * narrow)
        for extra in (self.title, self.speed):
            extra.setHidden(narrow)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.leave()
        else:
            super().keyPressEvent(event)

    def _build(self) -> None:
        self.title = plain_label(role="heading")
        self.caption = plain_label(role="heading", wrap=True)
        controls = self._controls()
        self.leave_button = button_for(add_action(self, tr("Back to the search"), "Shift+F8", self.leave, "close"))
        heading = QHBoxLayout()
        heading.addWidget(self.caption, 1)
        heading.addWidget(self.leave_button)
        self._stage = QWidget()
        stage = QVBoxLayout(self._stage)
        stage.setContentsMargins(0, 0, 0, 0)
        stage.addLayout(heading)
        stage.addWidget(self.scene, SCENE_SHARE)
        stage.addSpacing(8)
        stage.addWidget(self.moves, 1)
        self.moves.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 0, 4, 0)
        layout.addWidget(self._stage, 1)
        layout.addLayout(controls)

    def _controls(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(2)
        row.addWidget(self.title)
        row.addSpacing(8)
        self._button(row, tr("Back to the first move"), "Shift+F6", "reset", lambda: self.seek(0))
        self.back_button = self._button(row, tr("Previous move"), "F6", "step-back", self.step_back)
        self.play_button = self._button(row, tr("Play or pause the solution"), "F7", "play", self.toggle)
        self.next_button = self._button(row, tr("Next move"), "F8", "step-forward", self.step_forward)
        add_action(self, tr("Change the playback speed"), "Shift+F7", self._next_speed)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setSingleStep(TICKS)
        self.slider.setPageStep(TICKS)
        self.slider.setAccessibleName(tr("Position in the solution"))
        self.slider.valueChanged.connect(self._on_slider)
        self.speed = QComboBox()
        self.speed.addItems([f"{number(speed)}×" for speed in SPEEDS])
        self.speed.setCurrentIndex(SPEEDS.index(1))
        self.speed.setAccessibleName(tr("Playback speed"))
        self.speed.setToolTip(tr("Playback speed"))
        row.addSpacing(6)
        row.addWidget(self.slider, 1)
        row.addSpacing(6)
        row.addWidget(self.speed)
        return row

    def _button(self, row: QHBoxLayout, text: str, key: str, icon: str, slot: Callable[[], None]) -> QToolButton:
        button = button_for(add_action(self, text, key, slot, icon))
        row.addWidget(button)
        return button

    def _next_speed(self) -> None:
        self.speed.setCurrentIndex((self.speed.currentIndex() + 1) % len(SPEEDS))

    def _make_painter(self) -> None:
        problem = self.run.problem
        self.scene.painter = None if problem is None else painter_for(problem, self._positions)

    def _forget(self) -> None:
        self._solution, self._solved_as, self._complete_at = (), None, 0
        self._make_painter()
        self.show_path(None)

    def _on_trace(self) -> None:
        trace = self.run.trace
        if trace is None:
            return
        solution = trace.solution
        if solution is None:
            return
        if (identity := (solution.cost, len(solution.rows), int(solution.rows[-1]))) != self._solved_as:
            self._solution, self._solved_as = Walk(trace, solution.rows), identity
            self._complete_at = trace.created(max(trace.ends))
            self.show_path(None)

    def _on_playhead(self) -> None:
        if not self._announcing:
            self._halt()
            self.position = float(min(self.run.playhead or 0, self.length))
            self._refresh()

    def _on_slider(self, value: int) -> None:
        self.seek(value / TICKS)

    def _travel(self, target: float, start: float) -> None:
        if not self.states:
            return
        # The tree can mark the path only at a step where all of it exists.
        trace = self.run.trace
        if trace is not None and self.run.step < self._complete_at:
            self.run.seek(trace.steps)
        self._halt()
        self.position, self._target = float(start), float(max(0, min(target, self.length)))
        if self.position != self._target:
            self._clock = time.monotonic()
            self._timer.start()
        self._arrive()

    def _tick(self) -> None:
        now, before = time.monotonic(), self._clock
        self._clock = now
        assert self.scene.painter is not None
        stride = min(now - before, 0.1) * SPEEDS[self.speed.currentIndex()] / self.scene.painter.move_seconds
        left = self._target - self.position
        if abs(left) <= stride or not (self.playing or theme.animated()):
            self.position = self._target
            self._halt()
        else:
            self.position += math.copysign(stride, left)
        self._arrive()

    def _halt(self) -> None:
        self._timer.stop()
        self.playing = False

    def _arrive(self) -> None:
        index = self._index()
        shared = index < len(self._solution) and self._solution[index] == self.states[index]
        self._set_playhead(index if shared else None)
        self._refresh()

    def _index(self) -> int:
        """The state that the picture most resembles."""
        return round(self.position) if theme.animated() else int(self.position)

    def _set_playhead(self, index: int | None) -> None:
        self._announcing = True
        self.run.set_playhead(index)
        self._announcing = False

    def _refresh(self) -> None:
        position = self.position if theme.animated() else self._index()
        problem = self.run.problem
        self.scene.show_at(self.states or (problem.starts[:1] if problem else ()), position)
        self.moves.mark(math.ceil(position))
        self.caption.setText(self._caption(math.ceil(position)))
        self.scene.setAccessibleDescription(self.caption.text())
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, self.length * TICKS)
            self.slider.setValue(round(position * TICKS))
        for action in self.actions():
            action.setEnabled(self.length > 0)
        for control in (self.slider, self.speed):
            control.setEnabled(self.length > 0)
        icon = "pause" if self.playing else "play"
        if self.play_button.property("showing") != icon:
            self.play_button.setProperty("showing", icon)
            set_icon(self.play_button.defaultAction(), icon, "accent")

    def _caption(self, move: int) -> str:
        problem = self.run.problem
        if not move or problem is None:
            return tr("Start")
        text = view_of(problem.kind).move_text(move_into(problem, self.states, move))
        return tr("{number} of {total}: {move}", number=grouped(move), total=grouped(self.length), move=text)
