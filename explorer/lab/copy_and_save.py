"""Copy and Save buttons for a table or a chart."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QToolButton, QWidget

from explorer.i18n import tr
from explorer.lab.chart import Chart
from explorer.lab.table import ResultTable
from explorer.lab.window import LabWindow
from explorer.widgets.save_dialog import ask_where_to_save
from search.errors import InputError


class CopyAndSaveBar(QWidget):
    """A line of other widgets, then the two buttons."""

    def __init__(self, window: LabWindow, subject: Chart | TableTabs, *others: QWidget) -> None:
        super().__init__()
        self._window, self._subject = window, subject
        self.copy_button, self.save_button = QToolButton(), QToolButton()
        self.copy_button.setText(tr("Copy"))
        self.save_button.setText(tr("Save…"))
        self.copy_button.clicked.connect(self._copy)
        self.save_button.clicked.connect(self._save)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in others:
            layout.addWidget(widget)
        layout.addStretch(1)
        layout.addWidget(self.copy_button)
        layout.addWidget(self.save_button)

    def _copy(self) -> None:
        self._subject.copy()

    def _save(self) -> None:
        formats = {"PNG": "png", "SVG": "svg"} if isinstance(self._subject, Chart) else {"CSV": "csv"}
        ask_where_to_save(self._window, tr("Save"), self._window.windowTitle(), formats, self.save_to)

    def save_to(self, path: Path) -> None:
        try:
            self._subject.save(path)
        except (InputError, OSError) as error:
            self._window.show_failure(error)


class TableTabs(QTabWidget):
    """Several tables, with Copy and Save for the one in view."""

    def __init__(self, window: LabWindow, *titles: str) -> None:
        super().__init__()
        self.tables = [ResultTable(title) for title in titles]
        for table, title in zip(self.tables, titles, strict=True):
            self.addTab(table, title)
        self.keep = CopyAndSaveBar(window, self)
        self.setCornerWidget(self.keep)

    def copy(self) -> None:
        self.tables[self.currentIndex()].copy()

    def save(self, path: Path) -> None:
        self.tables[self.currentIndex()].save(path)

    def wipe(self) -> None:
        for table in self.tables:
            table.clear()
