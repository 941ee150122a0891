"""The first rows of a problem as it was read, to check against the file."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from explorer.i18n import tr
from explorer.widgets import theme
from explorer.wording.names import number
from explorer.wording.reading import outline_word
from search.files.outline import Outline

LINES_AROUND = 5


class Sample(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("How the file was read"))
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setMinimumSectionSize(60)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def show_outline(self, outline: Outline) -> None:
        rows = [[cell if isinstance(cell, str) else number(cell) for cell in row] for row in outline.rows]
        self._fill(list(map(outline_word, outline.headings)), rows, Qt.AlignmentFlag.AlignCenter)
        self.verticalHeader().hide()

    def show_text(self, text: str, line: int | None) -> None:
        """The lines around one that was refused."""
        first = max(1, (line or 1) - LINES_AROUND)
        count = first + 2 * LINES_AROUND
        lines = text.split("\n", count)[first - 1 : count]
        rows = [[each[:200].replace("\t", "    ")] for each in lines]
        self._fill([tr("Text")], rows, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.setVerticalHeaderLabels([str(first + row) for row in range(len(rows))])
        self.verticalHeader().show()
        if line and (item := self.item(line - first, 0)):
            item.setForeground(theme.current().bad)

    def _fill(self, headings: list[str], rows: list[list[str]], alignment: Qt.AlignmentFlag) -> None:
        self.setColumnCount(len(headings))
        self.setRowCount(len(rows))
        self.setHorizontalHeaderLabels(headings)
        for row, cells in enumerate(rows):
            for column, text in enumerate(cells):
                item = QTableWidgetItem(text)
                item.setTextAlignment(alignment)
                self.setItem(row, column, item)
