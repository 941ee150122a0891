"""The Lab menu."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt
from shiboken6 import isValid

from explorer.i18n import tr
from explorer.widgets.side_window import bring_up

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from explorer.state.host import Host


def install(host: Host) -> Lab:
    lab = Lab(host)
    entries: list[tuple[str, str, Callable[[], object]]] = [
        (tr("Write a formula…"), "Ctrl+Shift+F", lab.write_formula),
        (tr("Audit a heuristic…"), "Ctrl+Shift+A", partial(lab.show, "audit", "AuditWindow")),
        (tr("Which heuristic is stronger?…"), "Ctrl+Shift+D", partial(lab.show, "strength", "StrengthWindow")),
        (tr("Race…"), "Ctrl+Shift+R", partial(lab.show, "race", "RaceWindow")),
        (tr("Compare methods…"), "Ctrl+Shift+C", partial(lab.show, "compare", "CompareWindow")),
        (tr("Charts of this run"), "Ctrl+Shift+L", partial(lab.show, "run_charts", "RunChartsWindow")),
    ]
    for text, key, slot in entries:
        host.add_action("lab", text, key, slot)
    return lab


class Lab(QObject):
    """Keeps at most one window of each sort."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.widget)
        self._host = host
        self.windows: dict[str, QWidget] = {}

    def write_formula(self) -> None:
        from explorer.views.formula.dialog import FormulaDialog

        self._raise("formula", partial(FormulaDialog, self._host.document, self._host.widget))

    def show(self, name: str, window: str) -> None:
        module = f"explorer.lab.{name}"

        def loaded(code: Any) -> None:
            self._raise(name, partial(getattr(code, window), self._host))

        if hasattr(sys.modules.get(module), window):
            loaded(sys.modules[module])
        else:  # Importing pyqtgraph takes too long for the GUI thread.
            self._host.start_job(tr("Opening the lab"), lambda _: import_module(module), loaded)

    def _raise(self, name: str, make: Callable[[], QWidget]) -> None:
        window = self.windows.get(name)
        if window is None or not isValid(window) or not window.isVisible():
            window = self.windows[name] = make()
            window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        bring_up(window)
