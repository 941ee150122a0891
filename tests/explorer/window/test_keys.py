"""The keys that the window would take on a Mac."""

import pytest
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QApplication

from explorer.threads.job import Job
from explorer.widgets import keys

# From Apple's list of keyboard shortcuts, in Qt's names: Ctrl is Command, and Meta is Control.
RESERVED = """
    Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+Alt+M Ctrl+Space Ctrl+Alt+Space Meta+Space Meta+Ctrl+Space Ctrl+Tab Ctrl+` Ctrl+?
    Ctrl+Shift+Q Ctrl+Alt+Shift+Q Meta+Ctrl+Q Ctrl+Alt+Esc Ctrl+Alt+D Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+Alt+8
    F11 Ctrl+F1 Ctrl+F3 Ctrl+F5 Ctrl+Alt+F5 Meta+F2 Meta+F3 Meta+F4 Meta+F5 Meta+F6 Meta+F7 Meta+F8
    Meta+Up Meta+Down Meta+Left Meta+Right Alt+E Alt+I Alt+N Alt+U Alt+`
"""


@pytest.fixture(autouse=True)
def on_mac(monkeypatch):
    monkeypatch.setattr(keys, "IS_MAC", True)


def keys_in(window):
    found = [key for action in window.findChildren(QAction) for key in action.shortcuts()]
    found += [key for shortcut in window.findChildren(QShortcut) for key in QShortcut.keys(shortcut)]
    found += [button.shortcut() for button in window.findChildren(QAbstractButton)]
    return {key.toString() for key in found}


def test_no_key_is_one_of_the_systems(window, user):
    taken = set()
    for action in window.toolbar.kinds.values():
        action.trigger()
        taken |= keys_in(window)
    user.open_example(window, "nilsson-eight")
    for name in ("Ctrl+Shift+P", "Ctrl+Shift+T", "Ctrl+Shift+K", "Ctrl+Shift+R", "Ctrl+Shift+Q"):
        user.press(window, keys.key_for(name))
        user.wait(lambda: QApplication.activeWindow() not in (None, window))
        side = QApplication.activeWindow()
        user.wait(lambda side=side: not any(job.running for job in side.findChildren(Job)))
        taken |= keys_in(side)
        side.close()
    assert {"Ctrl+S", "Ctrl+/", "Shift+F5"} <= taken
    assert not taken & {QKeySequence(name).toString() for name in RESERVED.split()}


def test_a_replacement_is_no_other_commands_key(window):
    held = [key.toString() for action in window.actions() for key in action.shortcuts()]
    assert len(held) == len(set(held))


def test_only_quit_moves_to_the_application_menu(window):
    roles = {action.text(): action.menuRole() for action in window.actions()}
    assert roles.pop("Quit") == QAction.MenuRole.QuitRole
    assert {"Options", "About this problem"} <= roles.keys() and set(roles.values()) == {QAction.MenuRole.NoRole}
