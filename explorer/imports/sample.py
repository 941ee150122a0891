"""The first rows of a problem as it was read, to check against the file."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from explorer.i18n import tr
from explorer.widgets import theme
from explorer.wording.names import number

SHOWN_EDGES = 100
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

    def show_problem(self, problem: Any) -> None:
        self._fill(*_table(problem), Qt.AlignmentFlag.AlignCenter)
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


def _table(problem: Any) -> tuple[list[str], list[list[str]]]:
    if problem.kind == "graph":
        rows = [[tail, head, number(cost)] for tail, head, cost in problem.edges[:SHOWN_EDGES]]
        return [tr("From"), tr("To"), tr("Cost")], rows + [["…"] * 3] * (len(problem.edges) > SHOWN_EDGES)
    if problem.kind == "tour":
        rows = [[city, *map(number, row)] for city, row in zip(problem.cities, problem.distances, strict=True)]
        return ["", *problem.cities], rows
    return [tr("Start"), tr("Goal")], [
        ["  ".join(map(str, row)) for row in pair] for pair in zip(problem.start, problem.goal, strict=True)
    ]
