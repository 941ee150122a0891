"""One list of nodes: a heading over rows that show a state, its number, its mark and its values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from explorer.i18n import grouped, tr
from explorer.painters.status import status_colour, status_pen
from explorer.views.lists.picture import small_picture
from explorer.widgets import theme
from explorer.widgets.labels import plain_tip
from explorer.wording.steps import mark_name, node_summary, value_heading, value_names, value_text
from search.trace import Status

if TYPE_CHECKING:
    from explorer.painters.base import StatePainter
    from explorer.views.lists.content import Listing

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
PAD = 5
MOST_PIXELS = 2**31 - 1  # The view adds up row heights in 32 bits.
MARK_STATUS = {
    "new": Status.OPEN,
    "replaces": Status.REPLACED,
    "reopened": Status.REPLACED,
    "taken": Status.CURRENT,
    "goal": Status.GOAL,
    "meets": Status.GOAL,
    "cut": Status.CURRENT,
}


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


@dataclass(frozen=True)
class Columns:
    """Where the parts of a row go. A narrow list gives up g and h before f."""

    picture: QSizeF
    values: dict[str, tuple[int, int]]
    """Left edge and width of each value."""
    text_left: float
    text_right: float


class NodeDelegate(QStyledItemDelegate):
    def __init__(self, table: NodeTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, qp: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._table.paint_row(qp, QRectF(option.rect), index.row())


class NodeTable(QTableView):
    chosen = Signal(int)
    """The user moved to this row of the trace."""
    pressed_on = Signal(int)
    """The user clicked it or pressed Enter on it."""

    def __init__(self, is_open: bool) -> None:
        super().__init__()
        self.is_open = is_open
        self.title = ""
        self.columns: Columns | None = None
        self._painter: StatePainter | None = None
        self._selection: int | None = None
        self._digits: dict[str, int] = {}
        self._nodes = NodeModel(self)
        self.setModel(self._nodes)
        self.setItemDelegate(NodeDelegate(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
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
        return self._nodes.listing

    @property
    def cut_short(self) -> bool:
        return self.listing is not None and self._nodes.rowCount() < len(self.listing.rows)

    def show_listing(self, listing: Listing | None, painter: StatePainter | None) -> None:
        """OPEN keeps its scroll position. CLOSED shows its end, where it grows."""
        if painter is not self._painter:
            self._painter, self._digits = painter, {}
            self.scrollToTop()
        top = self.verticalScrollBar().value()
        self._measure(listing)
        self._arrange()
        self._nodes.show(listing, MOST_PIXELS // (self.verticalHeader().defaultSectionSize() + 1))
        self.updateGeometries()
        self.verticalScrollBar().setValue(top if self.is_open else self.verticalScrollBar().maximum())
        self.setAccessibleName(self.title)

    def show_selection(self, row: int | None, reveal: bool) -> None:
        self._selection = row
        current = self.currentIndex()
        if self.listing is not None and current.data(Qt.ItemDataRole.UserRole) != row:
            place = self.listing.place_of(row)
            current = ROOT if place is None else self._nodes.index(place)
            self.setCurrentIndex(current)
        if reveal and current.isValid():
            self.scrollTo(current)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._on_click(before)
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.setCurrentIndex(self._nodes.index(0 if event.key() == Qt.Key.Key_Home else self._nodes.rowCount() - 1))
        else:
            super().keyPressEvent(event)
        if self.currentIndex().isValid() and self.currentIndex() != before:
            self.scrollTo(self.currentIndex())
            self.chosen.emit(self.currentIndex().data(Qt.ItemDataRole.UserRole))

    def keyboardSearch(self, search: str) -> None:
        """Off: Qt would word every row in turn, and there may be millions."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_end = not self.is_open and bar.value() == bar.maximum()
        self._arrange()
        super().resizeEvent(event)
        if at_end:
            self.scrollToBottom()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.listing is not None and not len(self.listing.rows):
            with QPainter(self.viewport()) as qp:
                qp.setPen(theme.current().muted)
                qp.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, tr("Empty"))

    def paint_row(self, qp: QPainter, rect: QRectF, place: int) -> None:
        listing, columns, colours = self.listing, self.columns, theme.current()
        if listing is None or columns is None or self._painter is None:
            return
        trace, row = listing.trace, int(listing.rows[place])
        mark = listing.mark(row)
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        cut_earlier = mark == "cut" and trace.closed_at(row) != listing.step
        self._paint_back(qp, rect, None if cut_earlier else mark, row == self._selection)
        picture = QRectF(rect.topLeft(), columns.picture).translated(
            PAD, (rect.height() - columns.picture.height()) / 2
        )
        self._painter.paint(qp, picture, trace.state(row), colours)
        old = trace.replaces(row)
        words = QRectF(columns.text_left, rect.top(), columns.text_right - columns.text_left, rect.height())
        self._paint_words(qp, words, f"#{row + 1}", mark_name(mark, old) if mark else "")
        for name, (left, width) in columns.values.items():
            qp.setFont(_bold(self.font()) if name == "f" else self.font())
            qp.setPen(colours.text)
            qp.drawText(QRectF(left, rect.top(), width, rect.height()), RIGHT, value_text(trace, name, row))
        qp.restore()

    def _paint_back(self, qp: QPainter, rect: QRectF, mark: str | None, selected: bool) -> None:
        colours = theme.current()
        qp.fillRect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), colours.background)
        qp.setPen(Qt.PenStyle.NoPen)
        qp.setBrush(Qt.BrushStyle.NoBrush)
        if mark is not None:
            qp.setBrush(colours.tint(status_colour(colours, MARK_STATUS[mark])))
        if selected:
            qp.setPen(QPen(colours.accent, 2))
        qp.drawRoundedRect(rect.adjusted(1, 1, -1, -1), 4, 4)

    def _paint_words(self, qp: QPainter, rect: QRectF, label: str, mark: str) -> None:
        """The mark goes under the number in a tall row, and after it in a low one."""
        colours, metrics = theme.current(), self.fontMetrics()
        if mark and rect.height() >= 2 * metrics.height():
            first = QRectF(rect.left(), rect.center().y() - metrics.height(), rect.width(), metrics.height())
            second = first.translated(0, metrics.height())
        else:
            first, second = rect, rect.adjusted(metrics.horizontalAdvance(label) + PAD, 0, 0, 0)
        if metrics.horizontalAdvance(label) <= first.width():  # Part of a number says nothing.
            _draw_elided(qp, first, label, self.font(), colours.muted)
        if second.width() > 2 * metrics.height():
            _draw_elided(qp, second, mark, self.font(), colours.text)

    def _measure(self, listing: Listing | None) -> None:
        """Size the columns by a sample of the rows. They only widen, so that they don't jitter."""
        if listing is None:
            return
        trace = listing.trace
        sample = [*listing.rows[:12].tolist(), *listing.rows[-12:].tolist()]
        for name in value_names(trace):
            widths = (len(value_text(trace, name, row)) for row in sample)
            self._digits[name] = max(self._digits.get(name, 2), *widths, 0)
        self._digits["#"] = len(str(trace.size)) + 1

    def _arrange(self) -> None:
        self.heading.update()
        if self._painter is None or not self._digits:
            return
        # Room for the scroll bar is always kept, so that the columns stay put when it appears.
        metrics, width = QFontMetrics(_bold(self.font())), self.width() - self.verticalScrollBar().sizeHint().width()
        digit = metrics.horizontalAdvance("0")
        widths = {
            name: max(count * digit, metrics.horizontalAdvance(value_heading(name))) + 2 * PAD
            for name, count in self._digits.items()
        }
        words = widths.pop("#")
        picture = small_picture(self._painter, metrics.height(), 0.44 * width)
        while len(widths) > 1 and picture.width() + words + sum(widths.values()) + 2 * PAD > width:
            del widths[next(iter(widths))]
        left, values = width - PAD - sum(widths.values()), {}
        text_right = left + PAD
        for name, each in widths.items():
            values[name], left = (left, each), left + each
        self.columns = Columns(picture, values, picture.width() + 2.4 * PAD, text_right)
        self.verticalHeader().setDefaultSectionSize(int(max(picture.height(), metrics.height())) + 6)

    def _on_click(self, index: QModelIndex) -> None:
        if index.isValid():
            row = index.data(Qt.ItemDataRole.UserRole)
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
        columns = table.columns if table.listing is not None else None
        right = columns.text_right if columns else self.width()
        count = grouped(len(table.listing.rows)) if table.listing is not None else ""
        with QPainter(self) as qp:
            qp.setPen(status_pen(colours, Status.OPEN if table.is_open else Status.CLOSED))
            qp.drawLine(0, self.height() - 1, self.width(), self.height() - 1)
            title = f"{table.title}  {count}"
            wanted = QFontMetrics(_bold(self.font())).horizontalAdvance(title) + PAD
            _draw_elided(qp, QRectF(2, 0, self.width(), self.height() - 2), title, _bold(self.font()), colours.text)
            qp.setFont(self.font())
            qp.setPen(colours.muted)
            for name, (left, width) in columns.values.items() if columns else ():
                if wanted <= max(right, left + width - self.fontMetrics().horizontalAdvance(value_heading(name))):
                    qp.drawText(QRectF(left, 0, width, self.height() - 2), RIGHT, value_heading(name))


def _bold(font: QFont) -> QFont:
    bold = QFont(font)
    bold.setWeight(QFont.Weight.DemiBold)
    return bold


def _draw_elided(qp: QPainter, rect: QRectF, text: str, font: QFont, colour: QColor) -> None:
    qp.setFont(font)
    qp.setPen(colour)
    qp.drawText(rect, LEFT, qp.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width())))
