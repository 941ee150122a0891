"""Run, pause, step, rewind and speed: the actions, and their part of the toolbar."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QSlider, QToolButton, QWidget

from explorer.i18n import tr
from explorer.state.current_run import Run
from explorer.widgets.icons import set_icon
from explorer.widgets.labels import plain_label, plain_tip
from explorer.window.menu_bar import Menus
from explorer.wording.names import number

SPEEDS = (1, 2, 3, 5, 10, 30, 100, 1000, 10_000, None)


def tool_button(action: QAction) -> QToolButton:
    """A toolbar button whose tooltip teaches the action's key."""
    key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip(f"{action.iconText()}  ({key})")
    button = QToolButton()
    button.setIconSize(QSize(20, 20))
    button.setDefaultAction(action)
    return button


def speed_text(speed: float | None) -> str:
    return tr("Full speed") if speed is None else tr("{speed}/s", speed=number(speed))


class Transport(QWidget):
    def __init__(self, run: Run, menus: Menus) -> None:
        super().__init__()
        self._run = run
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(len(SPEEDS) - 1)
        self.slider.setPageStep(1)
        self.toggle = menus.add("search", tr("Run"), "F5", self._toggle)
        self.forward = menus.add("search", tr("Step"), "F10", run.step_forward, "step-forward")
        self.back = menus.add("search", tr("Step back"), "Shift+F10", run.step_back, "step-back")
        self.finish = menus.add("search", tr("Run to the end"), "Ctrl+F5", run.go_to, "finish")
        self.reset = menus.add("search", tr("Reset"), "Ctrl+R", run.reset, "reset")
        menus.add("search", tr("Faster"), "Ctrl+]", lambda: self.slider.setValue(self.slider.value() + 1))
        menus.add("search", tr("Slower"), "Ctrl+[", lambda: self.slider.setValue(self.slider.value() - 1))
        self.run_button = tool_button(self.toggle)
        self._speed_label = plain_label(role="muted")
        self._lay_out()
        self.slider.valueChanged.connect(self._choose_speed)
        run.speed_changed.connect(self._show_speed)
        run.running_changed.connect(self._show_running)
        for signal in (run.cleared, run.step_changed, run.trace_changed, run.running_changed):
            signal.connect(self._enable)
        self._show_speed()
        self._show_running()
        self._enable()

    def _lay_out(self) -> None:
        width = self.fontMetrics().horizontalAdvance
        self.toggle.setIconVisibleInMenu(False)
        self.run_button.setProperty("role", "primary")
        self.run_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.run_button.setFixedWidth(round(1.2 * max(width(tr("Run")), width(tr("Pause")))) + 46)
        self.slider.setFixedWidth(96)
        self.slider.setAccessibleName(tr("Speed"))
        self.slider.setToolTip(plain_tip(tr("Speed, in steps a second")))
        self._speed_label.setFixedWidth(max(width(speed_text(speed)) for speed in SPEEDS) + 4)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(3)
        for action in (self.reset, self.back, self.toggle, self.forward, self.finish):
            row.addWidget(self.run_button if action is self.toggle else tool_button(action))
        row.addSpacing(8)
        row.addWidget(self.slider)
        row.addSpacing(4)
        row.addWidget(self._speed_label)

    def _toggle(self) -> None:
        if self._run.running:
            self._run.pause()
        else:
            self._run.play()

    def _choose_speed(self, index: int) -> None:
        self._run.set_speed(SPEEDS[index])

    def _show_speed(self) -> None:
        speed = self._run.speed
        self.slider.blockSignals(True)
        self.slider.setValue(next(i for i, each in enumerate(SPEEDS) if (each or math.inf) >= (speed or math.inf)))
        self.slider.blockSignals(False)
        self._speed_label.setText(speed_text(speed))

    def _show_running(self) -> None:
        running = self._run.running
        self.toggle.setText(tr("Pause") if running else tr("Run"))
        self.toggle.setToolTip(f"{self.toggle.text()}  (F5)")
        set_icon(self.toggle, "pause" if running else "play", "surface")

    def _enable(self) -> None:
        run = self._run
        self.back.setEnabled(run.step > 0)
        self.forward.setEnabled(not run.finished)
        self.finish.setEnabled(not run.finished)
