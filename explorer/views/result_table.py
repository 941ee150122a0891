"""A table of results that can be sorted, copied and saved."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from explorer.documents.model import Table
from explorer.documents.tables import as_csv, as_html_page, as_tsv
from explorer.painters import painter_for
from explorer.widgets import theme
from explorer.widgets.desktop import copy_rich_text
from explorer.widgets.labels import plain_tip
from explorer.wording.names import number
from search.files.atomic import write_file
from search.problems.problem import Problem

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
RISING, FALLING = Qt.SortOrder.AscendingOrder, Qt.SortOrder.DescendingOrder
NO_PARENT = QModelIndex()
PICTURE_HEIGHT = 58
WIDEST = 330


class Column(NamedTuple):
    title: str
    value: Callable[[Any], Any]
    """From a row, what is sorted by and saved: a number, a text or None."""
    text: Callable[[Any], str] = number
    """From a value, what is shown."""
    tip: str = ""
    state: Callable[[Any], Any] | None = None
    """From a row, a state to draw in place of the text."""
    link: bool = False
    """A click on it activates the row."""

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignLeft if self.text is str and not self.link else Qt.AlignmentFlag.AlignRight
        return side | Qt.AlignmentFlag.AlignVCenter


def state_column(title: str, problem: Problem, state: Callable[[Any], Any]) -> Column:
    return Column(title, lambda row: problem.text(state(row)), str, state=state)


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = []
        self.rows: list[Any] = []
        self.arrows: dict[int, str] = {}

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _ROLES or not index.isValid():
            return None
        column = self.columns[index.column()]
        if role == Role.TextAlignmentRole:
            return column.alignment
        if role == Role.ForegroundRole:
            return theme.current().accent if column.link else None
        text = column.text(column.value(self.rows[index.row()]))
        if role == Role.ToolTipRole:
            return plain_tip(column.tip or text)
        return text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == Role.TextAlignmentRole:
            return column.alignment
        if role == Role.ToolTipRole:
            return plain_tip(column.tip or column.title)
        # The style's own arrow would cover the end of a title that is aligned right.
        return self.arrows.get(section, "") + column.title if role == Role.DisplayRole else None

    def sort(self, column: int, order: Qt.SortOrder = RISING) -> None:
        """Rows that lack the value go last either way."""
        if 0 <= column < len(self.columns):
            value = self.columns[column].value
            self.beginResetModel()
            self.arrows = {column: "▾" if order == FALLING else "▴"}
            known = [row for row in self.rows if value(row) is not None]
            known.sort(key=value, reverse=order == FALLING)
            self.rows = known + [row for row in self.rows if value(row) is None]
            self.endResetModel()


_ROLES = {Role.DisplayRole, Role.TextAlignmentRole, Role.ForegroundRole, Role.ToolTipRole}


class _Pictures(QStyledItemDelegate):
    def __init__(self, table: "ResultTable", problem: Problem) -> None:
        super().__init__(table)
        self._results = table.results
        self._painter = painter_for(problem)
        natural = self._painter.size()
        self.picture = natural * min(1.0, PICTURE_HEIGHT / natural.height(), 200 / natural.width())

    def initStyleOption(self, option: Any, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""

    def paint(self, qp: QPainter, option: Any, index: Index) -> None:
        super().paint(qp, option, index)
        state_of = self._results.columns[index.column()].state
        assert state_of is not None
        rect = QRectF(option.rect.left() + 4, 0, self.picture.width(), self.picture.height())
        rect.moveTop(QRectF(option.rect).center().y() - rect.height() / 2)
        self._painter.paint(qp, rect, state_of(self._results.rows[index.row()]), theme.current())

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.picture.toSize() + QSize(12, 8)


class ResultTable(QTableView):
    chosen = Signal(object)
    """A row whose link was clicked, or on which Enter was pressed."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.results = _Model(self)
        self.setModel(self.results)
        self._pictures: _Pictures | None = None
        self._when_empty = ""
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setResizeContentsPrecision(20)
        self.horizontalHeader().setHighlightSections(False)
        self.setSortingEnabled(True)
        self.horizontalHeader().setSortIndicatorShown(False)
        self.clicked.connect(self._on_clicked)

    def show_rows(self, columns: Sequence[Column], rows: Sequence[Any], problem: Problem | None = None) -> None:
        """`problem` is needed to draw states."""
        self.results.beginResetModel()
        self.results.columns, self.results.rows, self.results.arrows = columns, list(rows), {}
        self.results.endResetModel()
        self.horizontalHeader().setSortIndicator(-1, RISING)
        if self._pictures:
            self._pictures.deleteLater()
        self._pictures = _Pictures(self, problem) if problem else None
        height = round(self._pictures.picture.height()) if self._pictures else 0
        self.verticalHeader().setDefaultSectionSize(max(height + 6, self.fontMetrics().height() + 3))
        for i, column in enumerate(columns):
            self.setItemDelegateForColumn(i, self._pictures if column.state else None)  # type: ignore[arg-type]
            title = max(map(self.fontMetrics().horizontalAdvance, column.title.split("\n"))) + 12
            self.setColumnWidth(i, min(WIDEST, max(title, 54, self.sizeHintForColumn(i) + 8)))
        self.horizontalHeader().setStretchLastSection(any(column.link for column in columns))

    def clear(self) -> None:
        self.show_rows([], [])
        self.say_if_empty("")

    def say_if_empty(self, text: str) -> None:
        self._when_empty = text
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.results.rows:
            with QPainter(self.viewport()) as qp:
                qp.setPen(theme.current().muted)
                qp.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, self._when_empty)

    def cells(self) -> list[list[Any]]:
        """The titles, then the plain values: counts, bytes and seconds."""
        columns = [column for column in self.results.columns if not column.link]
        return [
            [c.title.replace("\n", ": ") for c in columns],
            *([c.value(row) for c in columns] for row in self.results.rows),
        ]

    def copy(self) -> None:
        """A word processor takes the table as it looks, a spreadsheet or an editor the plain values."""
        columns = [column for column in self.results.columns if not column.link]
        rows = [[column.text(column.value(row)) for column in columns] for row in self.results.rows]
        copy_rich_text(as_html_page(Table([column.title for column in columns], rows)), as_tsv(self.cells()))

    def save(self, path: Path) -> None:
        write_file(path, as_csv(self.cells()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.chosen.emit(self.results.rows[self.currentIndex().row()])
        elif event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            column, header = self.currentIndex().column(), self.horizontalHeader()
            was_rising = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (column, RISING)
            self.sortByColumn(column, FALLING if was_rising else RISING)
            self.setCurrentIndex(self.results.index(0, column))
        else:
            super().keyPressEvent(event)

    def _on_clicked(self, index: QModelIndex) -> None:
        if self.results.columns[index.column()].link:
            self.chosen.emit(self.results.rows[index.row()])
