"""A path as a film strip: each state, with the move that led to it. Only the visible frames are ever decoded."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from explorer.catalog import view_of
from explorer.i18n import grouped, tr
from explorer.painters.base import StatePainter, inset
from explorer.views.thumbnails import text_scale
from explorer.widgets import theme
from explorer.widgets.labels import plain_tip
from search.history.moves import move_into
from search.problems.problem import State

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()
Role = Qt.ItemDataRole
SQUEEZE = 0.8
"""Frames narrow to this share of their width, if the whole path then shows."""


class PathModel(QAbstractTableModel):
    """One row, with a column for each state."""

    painter: StatePainter | None = None
    states: Sequence[State] = ()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else 1

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.states)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (Role.DisplayRole, Role.ToolTipRole, Role.AccessibleTextRole):
            return None
        text = self._describe(index.column(), short=role == Role.DisplayRole)
        return plain_tip(text) if role == Role.ToolTipRole else text

    def end_labels(self) -> list[str]:
        """Those of the first and the last state. No other is much longer."""
        return [self._describe(column, short=True) for column in (0, max(0, len(self.states) - 1))]

    def _describe(self, column: int, short: bool) -> str:
        if column == 0 or self.painter is None:
            return tr("Start")
        problem = self.painter.problem
        view = view_of(problem.kind)
        if short and problem.has_named_states:  # The picture is the node's name already.
            return tr("Move {number}", number=grouped(column))
        move = move_into(problem, self.states, column)
        return view.move_label(move) or str(column) if short else f"{column}. {view.move_text(move)}"


class _Frames(QStyledItemDelegate):
    def __init__(self, view: MoveList) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, qp: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours = self._view, theme.current()
        path, rect = view.path, inset(QRectF(option.rect), 1.5)
        current, line = index.column() == view.currentIndex().column(), view.fontMetrics().height()
        spare = max(0, rect.height() - view.tallest - line - 6) / 2
        rect.adjust(0, spare, 0, -spare)
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        if current:
            qp.setPen(QPen(colours.solution, 2.4 if view.hasFocus() else 1.4))
            qp.setBrush(colours.tint(colours.solution))
            qp.drawRoundedRect(rect, 5, 5)
        if path.painter is not None:
            path.painter.paint(qp, rect.adjusted(4, 3, -4, -line), path.states[index.column()], colours)
        qp.setPen(colours.text if current else colours.muted)
        text = view.fontMetrics().elidedText(index.data(), Qt.TextElideMode.ElideRight, int(rect.width()) - 2)
        qp.drawText(rect, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, text)
        qp.restore()


class MoveList(QTableView):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.path = PathModel(self)
        self.tallest = 0.0  # of a frame's picture
        self._marking = False
        self.setModel(self.path)
        self.setItemDelegate(_Frames(self))
        self.setAccessibleName(tr("Moves"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(44)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.selectionModel().currentChanged.connect(self._on_current)

    def show_path(self, painter: StatePainter | None, states: Sequence[State]) -> None:
        self.path.beginResetModel()
        self.path.painter, self.path.states = painter, states
        self.path.endResetModel()
        self._fit_frames()

    def mark(self, column: int) -> None:
        if column != self.currentIndex().column():
            self._marking = True
            self.setCurrentIndex(self.path.index(0, column))
            self._marking = False
            self.scrollTo(self.currentIndex(), QTableView.ScrollHint.PositionAtCenter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_frames()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta().x() or event.angleDelta().y()
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + (turn < 0) - (turn > 0))

    def _fit_frames(self) -> None:
        if self.path.painter is not None:
            size, metrics = self.path.painter.size(), self.fontMetrics()
            scale = min(1.6 * text_scale(self), max(0, self.height() - metrics.height() - 6) / size.height())
            if self.path.painter.is_lettering:  # Large letters would show few frames.
                scale = min(scale, text_scale(self))
            scale = min(scale, max(text_scale(self) * 0.8, 6 * metrics.height() / size.width()))  # Or wide pictures.
            self.tallest = size.height() * scale
            label = max(map(metrics.horizontalAdvance, self.path.end_labels()))
            names = map(metrics.horizontalAdvance, self.path.painter.move_names)
            label = max(label, min(max(names, default=0), 8 * metrics.height()))
            width = max(size.width() * scale + metrics.height(), label + 10, 56)
            to_fit = self.width() // max(1, len(self.path.states))
            if max(label + 6, SQUEEZE * width) <= to_fit < width:
                width = to_fit
            self.horizontalHeader().setDefaultSectionSize(round(width))

    def _on_current(self, index: QModelIndex) -> None:
        if index.isValid() and not self._marking:
            self.chosen.emit(index.column())
