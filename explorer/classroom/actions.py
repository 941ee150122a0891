"""The Practice menu. Its windows are imported when first asked for."""

from importlib import import_module

from PySide6.QtWidgets import QWidget

from explorer.i18n import tr
from explorer.state.host import Host


def install(host: Host) -> None:
    host.add_action(
        "practice", tr("Practise the search…"), "Ctrl+Shift+P", lambda: show(host, "practice.window", "Practice")
    )
    host.add_action("practice", tr("Check my answer…"), "Ctrl+Shift+K", lambda: show(host, "check", "Check"))
    host.add_action("practice", tr("Solve it yourself…"), "Ctrl+Shift+T", lambda: show(host, "play", "Play"))
    host.add_action("practice", tr("Make exercises…"), "Ctrl+Shift+Q", lambda: _show_exercises(host))


def _show_exercises(host: Host) -> None:
    from explorer.classroom.exercises.dialog import show_exercises

    show_exercises(host)


def show(host: Host, module: str, name: str) -> QWidget:
    """Raise the window if it is open on this very problem and method; otherwise open it afresh."""
    kind = getattr(import_module(f"explorer.classroom.{module}"), f"{name}Window")
    file = host.document.file
    window = next((each for each in host.widget.findChildren(kind) if each.isVisible()), None)
    if window is not None and (window.problem, window.method) != (file.problem, file.method):
        window.close()
        window = None
    window = window or kind(file, host.widget)
    window.show()
    window.raise_()
    window.activateWindow()
    return window
