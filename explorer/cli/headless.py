"""Drawing without a display."""

import sys
from functools import cache


@cache
def start_drawing() -> object:
    """Qt measures text only while there is an application. The cache keeps it alive."""
    from PySide6.QtGui import QGuiApplication

    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []  # Elsewhere it finds no fonts.
    return QGuiApplication.instance() or QGuiApplication(["puzzle-explorer", *platform])
