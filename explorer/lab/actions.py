"""The Lab menu."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from explorer.i18n import tr
from explorer.widgets.side_window import bring_up, visible_window

if TYPE_CHECKING:
    from PySide6.QtGui import QAction

    from explorer.lab.window import LabWindow
    from explorer.state.host import Host
    from search.common.progress import Progress


def install(host: Host) -> None:
    entries = {
        "F": tr("Write a formula…"),
        "A": tr("Audit a heuristic…"),
        "D": tr("Which heuristic is stronger?…"),
        "R": tr("Race…"),
        "C": tr("Compare methods…"),
        "L": tr("Charts of this run"),
    }
    actions: list[QAction] = []

    def show(page: int, window_class: type[LabWindow]) -> None:
        window = visible_window(host.widget, window_class) or window_class(host, actions)
        window.show_page(page)
        bring_up(window)

    def load_and_show(page: int) -> None:
        host.start_job(tr("Opening the lab"), _load, partial(show, page))

    for page, (key, text) in enumerate(entries.items()):
        actions.append(host.add_action("lab", text, f"Ctrl+Shift+{key}", partial(load_and_show, page)))


def _load(_: Progress) -> type[LabWindow]:
    """Importing pyqtgraph takes too long for the GUI thread."""
    from explorer.lab.window import LabWindow

    return LabWindow
