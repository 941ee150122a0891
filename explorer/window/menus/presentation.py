"""Presentation mode: full screen, large type, stepped with a clicker through the search and then its solution."""

import math
from collections.abc import Callable

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow

from explorer.i18n import tr
from explorer.state.current_run import Run
from explorer.window.menu_bar import Menus
from explorer.window.panels.messages import Messages
from explorer.window.panels.workspace import Workspace
from explorer.window.toolbar.strip import Toolbar

SCALE, USUAL_AREA = 1.45, 1366 * 768  # of the type, on a screen of so many pixels
LEAST_SCALE = 1.25


def type_scale(screen: QSize) -> float:
    """A projector's picture is as large on the wall whatever its resolution, so the type must be too."""
    return max(LEAST_SCALE, SCALE * math.sqrt(screen.width() * screen.height() / USUAL_AREA))


class Presentation(QObject):
    def __init__(
        self, window: QMainWindow, run: Run, menus: Menus, toolbar: Toolbar, workspace: Workspace, messages: Messages
    ) -> None:
        super().__init__(window)
        self._window, self._run, self._playback = window, run, workspace.playback
        self._toolbar, self._workspace, self._messages = toolbar, workspace, messages
        self._transport = transport = toolbar.transport
        self.action = menus.add_switch("view", tr("Presentation"), "F11", False, self._present)
        self._keys = [
            self._bind(self._forward, "PgDown", "Right", "Down", "Space"),
            self._bind(self._back, "PgUp", "Left", "Up", "Backspace"),
            # What clickers send from their "blank the screen" button.
            self._bind(self._toggle, ".", "B"),
            self._bind(transport.reset.trigger, "Home"),
            self._bind(transport.finish.trigger, "End"),
            self._bind(self.action.trigger, "Esc"),
        ]

    def _bind(self, slot: Callable[[], object], *keys: str) -> QShortcut:
        shortcut = QShortcut(self._window)
        shortcut.setKeys([QKeySequence(key) for key in keys])
        shortcut.setEnabled(False)
        shortcut.activated.connect(slot)
        return shortcut

    def _at_solution(self) -> bool:
        return self._workspace.playing or (self._run.finished and self._playback.length > 0)

    def _forward(self) -> None:
        if self._workspace.playing:
            self._playback.step_forward()
        elif self._at_solution():
            self._playback.seek(0)
        else:
            self._transport.forward.trigger()

    def _back(self) -> None:
        if not self._workspace.playing:
            self._transport.back.trigger()
        elif self._playback.position > 0:
            self._playback.step_back()
        else:
            self._workspace.solutions.leave()
            self._run.set_playhead(None)

    def _toggle(self) -> None:
        if self._at_solution():
            self._playback.toggle()
        else:
            self._transport.toggle.trigger()

    def _present(self, on: bool) -> None:
        window = self._window
        window.menuBar().setVisible(not on)
        self._toolbar.setVisible(not on)
        for shortcut in self._keys:
            shortcut.setEnabled(on)
        points = window.font().pointSizeF() * type_scale(window.screen().size())
        for widget in (self._workspace, window.statusBar()):
            widget.setStyleSheet(f"QWidget {{ font-size: {points:.1f}pt; }}" if on else "")
        self._workspace.set_presenting(on)
        state, full = window.windowState(), Qt.WindowState.WindowFullScreen
        window.setWindowState(state | full if on else state & ~full)
        keys = tr("Page Down steps forward, Page Up steps back, Esc leaves.")
        if on:
            self._workspace.tree.setFocus()
            self._messages.notify(keys)
        else:
            self._messages.withdraw(keys)
