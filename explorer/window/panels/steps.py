"""The step table on screen, under the order of expansion as one line to copy."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QGuiApplication, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.threads.latest import Latest
from explorer.widgets.actions import add_action, button_for
from explorer.widgets.containers import row
from explorer.widgets.labels import plain_label
from explorer.wording.steps import brief_number

if TYPE_CHECKING:
    from explorer.documents.model import Cell
    from explorer.exports.step_table import StepTable
    from explorer.state.current_run import Run
    from search.history.trace import Trace

MOST_STEPS, FEWEST_STEPS = 200, 10  # on a page
PAGE_WORK = 4_000_000  # nodes times steps, since each row sorts OPEN afresh
MOST_LISTED = 20
MOST_IN_LINE = 1000
CELL_MARGINS = 14


def order_line(trace: Trace, step: int) -> str:
    """The states taken so far. A reopened one comes twice, which CLOSED doesn't show."""
    states = [trace.problem.text(trace.state(each)) for each in trace.taken[: min(step, MOST_IN_LINE)].tolist()]
    return " → ".join([*states, *["…"] * (step > MOST_IN_LINE)])


def _page_around(trace: Trace, step: int) -> range:
    length = min(MOST_STEPS, max(FEWEST_STEPS, PAGE_WORK // max(1, trace.size_at(step))))
    first = max(0, step - length // 2)
    return range(first, first + length + 1)


def _table_of(trace: Trace, page: range) -> tuple[int, StepTable]:
    from explorer.exports.step_table import step_table

    table = step_table(trace, None, len(page) - 1, MOST_LISTED, first=page.start, form=brief_number)
    return page.start, table.without_empty_columns()


def _cell_text(cell: Cell) -> str:
    """A line may break between nodes, or round the state of the node taken, but never inside a state."""
    if isinstance(cell, str):
        text = re.sub(r"(?<![:,]) (?!\()", "\xa0", cell)
    else:
        text = ", ".join(node.replace(" ", "\xa0") for node in cell)
    return text.replace("/", "/\u2060")


class StepsPanel(QWidget):
    """A row for each step. The cursor's row is selected, and selecting a row moves the cursor.

    A long history is shown a page at a time, and the page moves when the cursor reaches its edge.
    """

    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run = run
        self._asked: object = None
        self._page = range(0)  # The steps last asked for.
        self._first = 0  # The step in the top row.
        self._maker = Latest(self)
        self._maker.ready.connect(self._show_table)
        self.order = QLineEdit(readOnly=True, maxLength=2**31 - 1)
        self.order.setAccessibleName(tr("Order of expansion"))
        self.copy = add_action(self, tr("Copy the order of expansion"), "Alt+C", self._copy_order, "copy")
        self.notes = plain_label(role="muted", wrap=True)
        self.table = table = QTableWidget()
        table.setAccessibleName(tr("Step table"))
        table.setFrameShape(QFrame.Shape.NoFrame)
        table.setTabKeyNavigation(False)
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        table.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        table.verticalHeader().hide()
        table.horizontalHeader().setHighlightSections(False)
        table.itemSelectionChanged.connect(self._go_to_row)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 2, 4, 0)
        column.addWidget(row(plain_label(tr("Order of expansion"), "heading"), self.order, button_for(self.copy)))
        column.addWidget(table, 1)
        column.addWidget(self.notes)
        run.cleared.connect(self._forget)
        run.trace_changed.connect(self._refresh)
        run.step_changed.connect(self._refresh)
        run.running_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_cells()

    def _copy_order(self) -> None:
        if self._run.trace is not None:
            QGuiApplication.clipboard().setText(order_line(self._run.trace, self._run.step))

    def _forget(self) -> None:
        self._maker.drop()
        self._asked, self._page = None, range(0)
        with QSignalBlocker(self.table):
            self.table.setRowCount(0)
        self.order.clear()
        self.notes.clear()

    def _refresh(self) -> None:
        trace = self._run.trace
        if trace is None or not self.isVisible():
            return
        run, page = self._run, self._page
        inside = run.step in page[1:-1] or run.step == page.start == 0
        if not page or not (inside or (run.running and run.speed is None)):  # No one can read at full speed.
            self._page = page = _page_around(trace, run.step)
        # Past the last row only the notes change, and they can wait until the search rests.
        steps = min(trace.steps, page.stop) if run.running else trace.steps
        if (question := (page, steps, trace.outcome)) != self._asked:
            self._asked = question
            self._maker.submit(partial(_table_of, trace, page))
        if self._run.step <= MOST_IN_LINE or not self.order.text().endswith("…"):
            self.order.setText(order_line(trace, self._run.step))
        self._select_step()

    def _show_table(self, page: tuple[int, StepTable]) -> None:
        table, (self._first, steps) = self.table, page
        with QSignalBlocker(table):
            table.setColumnCount(len(steps.headings))
            table.setHorizontalHeaderLabels([heading.replace(" ", "\n", 1) for heading in steps.headings])
            table.setRowCount(len(steps.rows))
            for index, cells in enumerate(steps.rows):
                for column, cell in enumerate(cells):
                    table.setItem(index, column, QTableWidgetItem(_cell_text(cell)))
        self.notes.setText(steps.notes)
        self._fit_cells()
        self._select_step()

    def _fit_cells(self) -> None:
        """Each column gets its longest word. What is left goes to those with the longest lines."""
        table, width_of = self.table, self.table.fontMetrics().horizontalAdvance
        least, most = [], []
        for column in range(table.columnCount()):
            items = [table.item(index, column) for index in range(table.rowCount())]
            texts = [item.text() for item in items if item]
            heading = table.horizontalHeader().sectionSizeHint(column)
            word = max((word for text in texts for word in text.split(" ")), key=len, default="")
            least.append(max(heading, width_of(word) + CELL_MARGINS))
            most.append(max(1, width_of(max(texts, key=len, default="")) + CELL_MARGINS - least[-1]))
        spare = max(0, table.width() - table.verticalScrollBar().sizeHint().width() - sum(least))
        for column, (width, wish) in enumerate(zip(least, most, strict=True)):
            table.setColumnWidth(column, width + spare * wish // sum(most))
        table.resizeRowsToContents()

    def _select_step(self) -> None:
        with QSignalBlocker(self.table):
            self.table.clearSelection()
            self.table.selectRow(self._run.step - self._first)

    def _go_to_row(self) -> None:
        if self.table.selectedIndexes():
            self._run.seek(self._first + self.table.selectedIndexes()[0].row())
