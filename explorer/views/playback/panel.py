"""Plays the solution: the large picture, the list of moves and the controls."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QHBoxLayout, QSlider, QToolButton, QVBoxLayout, QWidget

from explorer.i18n import grouped, tr
from explorer.painters import painter_for
from explorer.state.current_run import Run
from explorer.views.playback.moves import MoveList
from explorer.views.playback.screen import Screen
from explorer.widgets import theme
from explorer.widgets.actions import add_action, button_for
from explorer.widgets.icons import set_icon
from explorer.widgets.labels import ElidedLabel
from explorer.wording.names import number
from explorer.wording.outcomes import move_text
from search.problems.problem import State

SPEEDS = (0.5, 1, 2, 4, 16, 256)
FRAME_MS = 16
HEIGHT = 128
SCENE_SHARE = 3  # times the height of the moves and controls, when it stands over them
TICKS = 20  # of the slider in one move, so that it can stop a piece in mid-air


class Playback(QWidget):
    """`position` counts moves and has a fraction; it travels towards a target, which stepping and playing set."""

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
        self.setMinimumHeight(HEIGHT)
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

    def sizeHint(self) -> QSize:
        return QSize(640, HEIGHT)

    def show_path(self, states: Sequence[State] | None) -> None:
        """Play another path through the same problem; None goes back to the solution."""
        self.states = self._solution if states is None else states
        self._halt()
        self.position = 0.0
        self.moves.show_path(self.scene.painter, self.states)
        self.moves.setVisible(bool(self.states))
        self.placeholder.setVisible(not self.states)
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

    def set_upright(self, upright: bool) -> None:
        """For a tall panel: the picture over the moves, not beside them."""
        self._layout.setDirection(QBoxLayout.Direction.TopToBottom if upright else QBoxLayout.Direction.LeftToRight)
        self._fit_scene()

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
        self._fit_scene()

    def _build(self) -> None:
        self.title = ElidedLabel(role="heading")
        self.caption = ElidedLabel(role="muted")
        self.placeholder = ElidedLabel(role="muted")
        self.placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        heading = QHBoxLayout()
        heading.setSpacing(12)
        heading.addWidget(self.title)
        heading.addWidget(self.caption, 1)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        right = QVBoxLayout()
        right.setSpacing(2)
        right.addLayout(heading)
        right.addWidget(self.moves, 1)
        right.addWidget(self.placeholder, 1)
        right.addLayout(self._controls())
        self._layout = layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 3, 8, 3)
        layout.setSpacing(10)
        layout.addWidget(self.scene, SCENE_SHARE)
        layout.addLayout(right, 1)

    def _controls(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(2)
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
        self._fit_scene()

    def _fit_scene(self) -> None:
        if self._layout.direction() == QBoxLayout.Direction.TopToBottom:
            self.scene.setMinimumWidth(0)
            self.scene.setMaximumWidth(self.maximumWidth())
            return
        aspect = self.scene.painter.scene_aspect() if self.scene.painter else 1
        self.scene.setFixedWidth(max(60, round(min((self.height() - 6) * aspect, self.width() * 0.4))))

    def _forget(self) -> None:
        self._solution, self._solved_as, self._complete_at = (), None, 0
        self.placeholder.setText(tr("Run the search, and its solution will play here."))
        self._make_painter()
        self.show_path(None)

    def _on_trace(self) -> None:
        trace = self.run.trace
        if trace is None:
            return
        solution = trace.solution
        if solution is None:
            if trace.outcome is not None:
                self.placeholder.setText(tr("The search found no solution to play."))
        elif (identity := (solution.cost, len(solution.rows), int(solution.rows[-1]))) != self._solved_as:
            self._solution, self._solved_as = solution.states, identity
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
            return ""
        text = move_text(problem, self.states[move - 1], self.states[move])
        return tr("{number} of {total}: {move}", number=grouped(move), total=grouped(self.length), move=text)
