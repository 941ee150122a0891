"""The Practice menu. Its windows are imported when first asked for."""

from functools import partial

from explorer.i18n import tr
from explorer.state.host import Host


def install(host: Host) -> None:
    entries = (
        (tr("Practise the search…"), "Ctrl+Shift+P"),
        (tr("Check my answer or find my bug…"), "Ctrl+Shift+K"),
        (tr("Solve it yourself…"), "Ctrl+Shift+T"),
    )
    for page, (text, key) in enumerate(entries):
        host.add_action("practice", text, key, partial(_show_lesson, host, page)).setObjectName("lesson")
    host.add_action("practice", tr("Make exercises or exam variants…"), "Ctrl+Shift+Q", partial(_show_exercises, host))
    host.add_action("practice", tr("Mark a class…"), "Alt+K", partial(_show_exercises, host, marking=True))


def _show_lesson(host: Host, page: int) -> None:
    from explorer.classroom.window import show_lesson

    show_lesson(page, host.document.file, host.widget)


def _show_exercises(host: Host, marking: bool = False) -> None:
    from explorer.classroom.exercises.dialog import show_exercises

    show_exercises(host, marking)
