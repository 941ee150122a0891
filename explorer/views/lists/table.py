"""One list of nodes: a heading over its rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from explorer.i18n import grouped, tr, trn
from explorer.painters.status import status_pen
from explorer.views.lists.model import ROOT, Index, NodeModel
from explorer.views.lists.rows import PAD, RIGHT, BriefStyle, CellStyle, RowStyle, bold, draw_elided, style_for
from explorer.widgets import theme
from explorer.wording.steps import brief_number, step_values, value_text
from search.history.trace import Status

if TYPE_CHECKING:
    from explorer.painters.base import StatePainter
    from explorer.views.lists.content import Listing

MOST_PIXELS = 2**31 - 1  # The view adds up row heights in 32 bits.


class NodeDelegate(QStyledItemDelegate):
    def __init__(self, table: NodeTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, qp: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, row = self._table, index.data(Qt.ItemDataRole.UserRole)
        if table.rows is not None and table.listing is not None and row is not None:
            table.rows.draw(qp, QRectF(option.rect), table.listing, row, selected=row == table.selected)


class NodeTable(QTableView):
    chosen = Signal(int)
    """The user moved to this row of the trace."""
    pressed_on = Signal(int)
    """The user clicked it or pressed Enter on it."""
    resized = Signal()

    def __init__(self, is_open: bool) -> None:
        super().__init__()
        self.is_open = is_open
        self.title = ""
        self.detailed = self.brief = False
        self.rows: RowStyle | CellStyle | BriefStyle | None = None
        self._painter: StatePainter | None = None
        self.selected: int | None = None
        self._digits: dict[str, int] = {}
        self.nodes = NodeModel(self)
        self.setModel(self.nodes)
        self.setItemDelegate(NodeDelegate(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for header, mode in (
            (self.horizontalHeader(), QHeaderView.ResizeMode.Stretch),
            (self.verticalHeader(), QHeaderView.ResizeMode.Fixed),
        ):
            header.hide()
            header.setSectionResizeMode(mode)
        self.verticalHeader().setMinimumSectionSize(1)
        self.heading = Heading(self)
        self.clicked.connect(self._on_click)

    @property
    def listing(self) -> Listing | None:
        return self.nodes.listing

    @property
    def cut_short(self) -> bool:
        return self.listing is not None and self.nodes.count < len(self.listing.rows)

    @property
    def out_of_view(self) -> int:
        """How many nodes lie in the rows that have no room."""
        rows, columns = self.viewport().height() // self.verticalHeader().defaultSectionSize(), self.nodes.columnCount()
        first = self.verticalScrollBar().value() * columns
        return self.nodes.count - min(rows * columns, self.nodes.count - first)

    @property
    def needed_height(self) -> int:
        """With its heading, to show every node."""
        rows = self.nodes.rowCount() * (self.rows.height if self.rows else 0)
        return self.heading.sizeHint().height() + max(rows, self.minimumHeight()) + 2

    def set_brief(self, brief: bool) -> None:
        """A brief list has no scroll bar. Its heading says how many nodes are out of view."""
        self.brief, policy = brief, Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOff if brief else policy.ScrollBarAsNeeded)

    def show_listing(self, listing: Listing | None, painter: StatePainter | None) -> None:
        """OPEN keeps its scroll position. CLOSED shows its end, where it grows."""
        if painter is not self._painter:
            self._painter, self._digits = painter, {}
            self.scrollToTop()
        top = self.verticalScrollBar().value()
        self._measure(listing)
        self._arrange()
        self._fill(listing)
        self.updateGeometries()
        self.verticalScrollBar().setValue(top if self.is_open else self.verticalScrollBar().maximum())
        self.setAccessibleName(self.title)

    def show_selection(self, row: int | None, reveal: bool) -> None:
        self.selected = row
        current = self.currentIndex()
        if self.listing is not None and current.data(Qt.ItemDataRole.UserRole) != row:
            place = self.listing.place_of(row)
            current = ROOT if place is None else self.nodes.index_of(place)
            self.setCurrentIndex(current)
        if reveal and current.isValid():
            self.scrollTo(current)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before, nodes, key = self.currentIndex(), self.nodes, Qt.Key(event.key())
        place = nodes.place_of(before) if before.isValid() else -1
        places = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: nodes.count - 1}
        places |= {Qt.Key.Key_Left: place - 1, Qt.Key.Key_Right: place + 1}
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._on_click(before)
            return
        if key not in places:
            super().keyPressEvent(event)
            place = nodes.place_of(self.currentIndex()) if self.currentIndex().isValid() else -1
        if nodes.count and (key in places or place >= 0):
            self.setCurrentIndex(nodes.index_of(max(0, min(places.get(key, place), nodes.count - 1))))
        if self.currentIndex().isValid() and self.currentIndex() != before:
            self.scrollTo(self.currentIndex())
            self.chosen.emit(self.currentIndex().data(Qt.ItemDataRole.UserRole))

    def keyboardSearch(self, search: str) -> None:
        """Off: Qt would word every row in turn, and there may be millions."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_end = not self.is_open and bar.value() == bar.maximum()
        self._arrange()
        if self.rows is not None and self.rows.columns != self.nodes.columnCount():
            self._fill(self.listing)
        super().resizeEvent(event)
        self.resized.emit()
        if at_end:
            self.scrollToBottom()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.listing is not None and not len(self.listing.rows):
            with QPainter(self.viewport()) as qp:
                qp.setPen(theme.current().muted)
                qp.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, tr("Empty"))

    def _measure(self, listing: Listing | None) -> None:
        """Size the columns by a sample of the rows. They only widen, so that they don't jitter."""
        if listing is None:
            return
        trace = listing.trace
        sample = [*listing.rows[:12].tolist(), *listing.rows[-12:].tolist()]
        for name in step_values(trace):
            widths = (len(value_text(trace, name, row, brief_number, listing.step)) for row in sample)
            self._digits[name] = max(self._digits.get(name, 2), *widths, 0)
        self._digits["#"] = len(str(trace.size)) + 1

    def _arrange(self) -> None:
        self.heading.update()
        if self._painter is not None and self._digits:
            # Room for the scroll bar is always kept, so that the columns stay put when it appears.
            width = self.width() - (0 if self.brief else self.verticalScrollBar().sizeHint().width())
            self.rows = style_for(self._painter, self.font(), width, self._digits, self.detailed, self.brief)
            height, count = self.rows.height, self.height() // self.rows.height
            # Brief rows are spread a little, so that none is cut in half.
            self.verticalHeader().setDefaultSectionSize(self.height() // count if self.brief and count else height)

    def _fill(self, listing: Listing | None) -> None:
        most = MOST_PIXELS // (self.verticalHeader().defaultSectionSize() + 1)
        self.nodes.show(listing, self.rows.columns if self.rows else 1, most)

    def _on_click(self, index: QModelIndex) -> None:
        if (row := index.data(Qt.ItemDataRole.UserRole)) is not None:
            self.chosen.emit(row)
            self.pressed_on.emit(row)


class Heading(QWidget):
    """The list's name and length, and the names of its value columns."""

    def __init__(self, table: NodeTable) -> None:
        super().__init__()
        self._table = table
        self.setSizePolicy(self.sizePolicy().horizontalPolicy(), self.sizePolicy().Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(60, self.fontMetrics().height() + 7)

    def paintEvent(self, event: QPaintEvent) -> None:
        table, colours = self._table, theme.current()
        title = table.title if table.listing is None else f"{table.title}  {grouped(len(table.listing.rows))}"
        line, font = QRectF(2, 0, self.width(), self.height() - 2), bold(self.font())
        with QPainter(self) as qp:
            qp.setPen(status_pen(colours, Status.OPEN if table.is_open else Status.CLOSED))
            qp.drawLine(0, self.height() - 1, self.width(), self.height() - 1)
            draw_elided(qp, line, title, font, colours.text)
            if table.listing is not None and table.rows is not None:
                line.setLeft(QFontMetrics(font).horizontalAdvance(title) + PAD)
                table.rows.draw_headings(qp, line)
                more = trn("… {n} more", "… {n} more", table.out_of_view)
                if table.brief and table.out_of_view and self.fontMetrics().horizontalAdvance(more) <= line.width():
                    qp.setFont(self.font())
                    qp.setPen(colours.muted)
                    qp.drawText(line.adjusted(0, 0, -PAD, 0), RIGHT, more)
