"""Copy and Save buttons for a table or a chart."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QWidget

from explorer.i18n import tr
from explorer.lab.chart import Chart
from explorer.lab.page import LabPage
from explorer.views.result_table import ResultTable
from explorer.widgets.icons import icon_button
from explorer.widgets.save_dialog import ask_where_to_save
from search.errors import InputError


class CopyAndSaveBar(QWidget):
    """A line of other widgets, then the two buttons."""

    def __init__(self, page: LabPage, subject: Chart | TableTabs, *others: QWidget) -> None:
        super().__init__()
        self._page, self._subject = page, subject
        self.copy_button, self.save_button = icon_button("copy", tr("Copy")), icon_button("save", tr("Save…"))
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
        ask_where_to_save(self._page, tr("Save"), self._page.windowTitle(), formats, self.save_to)

    def save_to(self, path: Path) -> None:
        try:
            self._subject.save(path)
        except (InputError, OSError) as error:
            self._page.show_failure(error)
        else:
            self._page.end_complaint()


class TableTabs(QTabWidget):
    """Several tables, with Copy and Save for the one in view."""

    def __init__(self, page: LabPage, *titles: str) -> None:
        super().__init__()
        self.tables = [ResultTable(title) for title in titles]
        for table, title in zip(self.tables, titles, strict=True):
            self.addTab(table, title)
        self.bar = CopyAndSaveBar(page, self)
        self.setCornerWidget(self.bar)

    def copy(self) -> None:
        self.tables[self.currentIndex()].copy()

    def save(self, path: Path) -> None:
        self.tables[self.currentIndex()].save(path)

    def wipe(self) -> None:
        for table in self.tables:
            table.clear()
