"""States as a flow of cards, each with a line above and below its picture."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QStyleOptionViewItem

from explorer.painters.base import StatePainter, inset
from explorer.widgets import theme
from explorer.widgets.labels import plain_tip
from search.problems.problem import State

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()
MARKS = {"good": "✓ ", "bad": "✗ ", "current": "▸ "}


class Card(NamedTuple):
    state: State
    above: str
    below: str = ""
    tone: str = ""
    """The name of a colour of the theme: good, bad, current or accent."""


class _Model(QAbstractListModel):
    count = 0
    card: Callable[[int], Card]
    painter: StatePainter

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else self.count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        card = self.card(index.row())
        text = "\n".join(filter(None, (card.above, self.painter.problem.text(card.state), card.below)))
        return plain_tip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: Cards) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.card_size

    def paint(self, qp: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours = self._view, theme.current()
        card, rect, metrics = view.cards.card(index.row()), inset(QRectF(option.rect), 3), view.fontMetrics()
        colour = getattr(colours, card.tone or "line")
        focused = index == view.currentIndex() and view.hasFocus()
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        qp.setPen(QPen(colours.accent, 2.4) if focused else QPen(colour, 1.4))
        qp.setBrush(colours.tint(colour) if card.tone else colours.surface)
        qp.drawRoundedRect(rect, 6, 6)
        rect, line = inset(rect, 3), metrics.height()
        view.cards.painter.paint(qp, rect.adjusted(2, line, -2, -line if view.captioned else -2), card.state, colours)
        for text, ink, edge in (
            (MARKS.get(card.tone, "") + card.above, colour if card.tone else colours.muted, Qt.AlignmentFlag.AlignTop),
            (card.below, colours.text, Qt.AlignmentFlag.AlignBottom),
        ):
            qp.setPen(ink)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
            qp.drawText(rect, Qt.AlignmentFlag.AlignHCenter | edge, text)
        qp.restore()


class Cards(QListView):
    """A click, Enter or Space picks a card. Cards are made only when they are seen."""

    picked = Signal(int)

    def __init__(self, painter: StatePainter, name: str) -> None:
        super().__init__()
        self.cards = _Model(self)
        self.cards.painter = painter
        self.card_size = QSize(60, 60)
        self.captioned = False
        self.setModel(self.cards)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._on_clicked)

    def show_cards(self, count: int, card: Callable[[int], Card]) -> None:
        self.cards.beginResetModel()
        self.cards.count, self.cards.card = count, card
        picture, metrics = self.cards.painter.size() * 1.2, self.fontMetrics()
        sample = [card(index) for index in range(max(0, count - 20), count)]
        widths = [metrics.horizontalAdvance(text) for each in sample for text in ("✓ " + each.above, each.below)]
        self.captioned = any(each.below for each in sample)
        width = max(picture.width() + 4, min(170, max(widths, default=0)), 44) + 16
        self.card_size = QSize(round(width), round(picture.height()) + (1 + self.captioned) * metrics.height() + 16)
        self.cards.endResetModel()

    def point_at(self, index: int) -> None:
        self.setCurrentIndex(self.cards.index(index))
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._on_clicked(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _on_clicked(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(index.row())
