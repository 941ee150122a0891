"""Presentation mode: full screen, large type, stepped with a clicker."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QWidget

from explorer.i18n import tr
from explorer.window.menus.bar import Menus
from explorer.window.panels.workspace import Workspace
from explorer.window.toolbar.transport import Transport


class Presentation(QObject):
    began = Signal()

    def __init__(
        self, window: QMainWindow, menus: Menus, workspace: Workspace, transport: Transport, chrome: Sequence[QWidget]
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._chrome = window, workspace, chrome
        self.action = menus.add_switch("view", tr("Presentation"), "F11", False, self._present)
        self._keys = [
            self._bind(transport.forward, "PgDown", "Right", "Down", "Space"),
            self._bind(transport.back, "PgUp", "Left", "Up", "Backspace"),
            # What clickers send from their "blank the screen" button.
            self._bind(transport.toggle, ".", "B"),
            self._bind(transport.reset, "Home"),
            self._bind(transport.finish, "End"),
            self._bind(self.action, "Esc"),
        ]

    def _bind(self, action: QAction, *keys: str) -> QShortcut:
        shortcut = QShortcut(self._window)
        shortcut.setKeys([QKeySequence(key) for key in keys])
        shortcut.setEnabled(False)
        shortcut.activated.connect(action.trigger)
        return shortcut

    def _present(self, on: bool) -> None:
        for widget in self._chrome:
            widget.setVisible(not on)
        for shortcut in self._keys:
            shortcut.setEnabled(on)
        self._workspace.set_presenting(on)
        state, full = self._window.windowState(), Qt.WindowState.WindowFullScreen
        self._window.setWindowState(state | full if on else state & ~full)
        if on:
            self._workspace.tree.setFocus()
            self.began.emit()
