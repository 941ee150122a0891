"""Drawing without a display."""

from functools import cache


@cache
def start_drawing() -> object:
    """Qt measures text only while there is an application. The cache keeps it alive."""
    from PySide6.QtGui import QGuiApplication

    return QGuiApplication.instance() or QGuiApplication(["puzzle-explorer", "-platform", "offscreen"])
