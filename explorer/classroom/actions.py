"""The Practice menu. Its windows are imported when first asked for."""

from functools import partial
from importlib import import_module

from explorer.i18n import tr
from explorer.state.host import Host


def install(host: Host) -> None:
    for text, key, module, window in (
        (tr("Practise the search…"), "Ctrl+Shift+P", "practice.window", "PracticeWindow"),
        (tr("Check my answer or find my bug…"), "Ctrl+Shift+K", "check", "CheckWindow"),
        (tr("Solve it yourself…"), "Ctrl+Shift+T", "play", "PlayWindow"),
    ):
        host.add_action("practice", text, key, partial(_show_lesson, host, module, window))
    host.add_action("practice", tr("Make exercises or exam variants…"), "Ctrl+Shift+Q", partial(_show_exercises, host))


def _show_lesson(host: Host, module: str, window: str) -> None:
    getattr(import_module(f"explorer.classroom.{module}"), window).open_on(host.document.file, host.widget)


def _show_exercises(host: Host) -> None:
    from explorer.classroom.exercises.dialog import show_exercises

    show_exercises(host)
