"""The first rows of a problem as it was read, to check against the file."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from explorer.i18n import tr
from explorer.wording.names import number

SHOWN_EDGES = 100


class Sample(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("How the file was read"))
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setMinimumSectionSize(60)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def show_problem(self, problem: Any) -> None:
        headings, rows = _table(problem)
        self.setColumnCount(len(headings))
        self.setRowCount(len(rows))
        self.setHorizontalHeaderLabels(headings)
        for row, cells in enumerate(rows):
            for column, text in enumerate(cells):
                item = QTableWidgetItem(text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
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
