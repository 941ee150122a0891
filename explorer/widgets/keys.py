"""Keys are named as on Windows and Linux. This gives the ones to use on the system at hand."""

import sys

from PySide6.QtGui import QKeySequence

IS_MAC = sys.platform == "darwin"
# On a Mac, Qt's Ctrl is Command, its Meta is Control and its Alt is Option.
ON_MAC = {
    "F11": "Meta+Ctrl+F",  # Shows the desktop. This is the standard key for the full screen.
    "Ctrl+Y": "Ctrl+Shift+Z",  # The standard key for Redo.
    "Ctrl+F1": "Ctrl+I",  # Mirrors the displays.
    "Ctrl+F5": "Shift+F5",  # Turns on VoiceOver.
    "Shift+F5": "Ctrl+Alt+P",  # The line above takes it.
    "Ctrl+H": "Ctrl+/",  # Hides the application.
    "Ctrl+M": "Shift+F3",  # Minimises the window.
    "Ctrl+Shift+Q": "Ctrl+Alt+E",  # Logs out.
    "Ctrl+Space": "Alt+Esc",  # Opens Spotlight. This is the standard key for completion.
    "Alt+N": "Ctrl+Alt+N",  # These two begin an accented letter.
    "Alt+U": "Ctrl+Alt+U",
}


def key_for(name: str) -> QKeySequence:
    return QKeySequence(ON_MAC.get(name, name) if IS_MAC else name)


def keys_for(*names: str) -> list[QKeySequence]:
    """Without repeats, since Qt would find them ambiguous."""
    return list({key.toString(): key for key in map(key_for, names)}.values())


def key_text(name: str) -> str:
    """As the system writes it, such as ⇧⌘S."""
    return key_for(name).toString(QKeySequence.SequenceFormat.NativeText)
