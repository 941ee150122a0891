"""A list's nodes as a Qt model, which gives the tooltips and what a screen reader says."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QWidget

from explorer.widgets.labels import plain_tip
from explorer.wording.steps import node_summary

if TYPE_CHECKING:
    from explorer.views.lists.content import Listing

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class NodeModel(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.listing: Listing | None = None
        self._count = 0

    def show(self, listing: Listing | None, most: int) -> None:
        self.beginResetModel()
        self.listing, self._count = listing, 0 if listing is None else min(len(listing.rows), most)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if self.listing is None or not index.isValid():
            return None
        trace, row = self.listing.trace, int(self.listing.rows[index.row()])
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
