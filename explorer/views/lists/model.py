"""A list's nodes as a Qt model, which gives the tooltips and what a screen reader says."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QWidget

from explorer.widgets.labels import plain_tip
from explorer.wording.steps import node_summary

if TYPE_CHECKING:
    from explorer.views.lists.content import Listing

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class NodeModel(QAbstractTableModel):
    """The nodes run along the rows, `columns` to a row."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.listing: Listing | None = None
        self.count, self._columns = 0, 1

    def show(self, listing: Listing | None, columns: int, most_rows: int) -> None:
        self.beginResetModel()
        self.listing, self._columns = listing, columns
        self.count = 0 if listing is None else min(len(listing.rows), most_rows * columns)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else -(-self.count // self._columns)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._columns

    def index_of(self, place: int) -> QModelIndex:
        return self.index(*divmod(place, self._columns)) if 0 <= place < self.count else ROOT

    def place_of(self, index: Index) -> int:
        return index.row() * self._columns + index.column()

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if self.listing is None or not index.isValid() or self.place_of(index) >= self.count:
            return None
        trace, row = self.listing.trace, int(self.listing.rows[self.place_of(index)])
        match role:
            case Qt.ItemDataRole.UserRole:
                return row
            case Qt.ItemDataRole.DisplayRole:
                return trace.problem.text(trace.state(row))
            case Qt.ItemDataRole.AccessibleTextRole:
                return node_summary(trace, row, self.listing.mark(row))
            case Qt.ItemDataRole.ToolTipRole:
                return plain_tip(node_summary(trace, row, self.listing.mark(row)))
        return None
