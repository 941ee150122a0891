"""The table of a tour's distances: from the row's city to the column's."""

from __future__ import annotations

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from explorer.i18n import tr
from explorer.widgets.labels import plain_tip
from explorer.wording.names import number
from search.kinds.tour.problem import Tour

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
LONGEST_HEADING = 10


class DistanceModel(QAbstractTableModel):
    typed = Signal(int, int, str)

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self._cities: tuple[str, ...] = ()
        self._distances: tuple[tuple[float, ...], ...] = ()

    def show_tour(self, tour: Tour) -> None:
        if tour.cities != self._cities:
            self.beginResetModel()
            self._cities, self._distances = tour.cities, tour.distances
            self.endResetModel()
        elif tour.distances != self._distances:
            self._distances, last = tour.distances, len(tour.cities) - 1
            self.dataChanged.emit(self.index(0, 0), self.index(last, last))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._cities)

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.rowCount(parent)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if not 0 <= section < len(self._cities):
            return None
        name = self._cities[section]
        if role == Role.DisplayRole:
            return name if len(name) <= LONGEST_HEADING else name[: LONGEST_HEADING - 1] + "…"
        return plain_tip(name) if role == Role.ToolTipRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return (
            super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.row() != index.column() else super().flags(index)
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if index.isValid() and role in (Role.DisplayRole, Role.EditRole):
            return "—" if index.row() == index.column() else number(self._distances[index.row()][index.column()])
        return Qt.AlignmentFlag.AlignCenter if index.isValid() and role == Role.TextAlignmentRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole or value == self.data(index):
            return False
        self.typed.emit(index.row(), index.column(), str(value).strip())
        return True


class DistanceTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.distances = DistanceModel(self)
        self.setModel(self.distances)
        self.setAccessibleName(tr("Distances"))
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)

    def show_tour(self, tour: Tour) -> None:
        self.distances.show_tour(tour)
        texts = [number(distance) for row in tour.distances for distance in row]
        widest = max(texts + [city[:LONGEST_HEADING] for city in tour.cities], key=len)
        self.horizontalHeader().setMinimumSectionSize(self.fontMetrics().horizontalAdvance(widest) + 18)


class FixedDistances(DistanceTable):
    def __init__(self, tour: Tour) -> None:
        super().__init__()
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.show_tour(tour)
