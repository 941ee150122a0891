"""The OPEN/CLOSED panel: both lists in their true order at the cursor, for each side of the search."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QSplitter, QVBoxLayout, QWidget

from explorer.i18n import grouped, tr
from explorer.painters import painter_for
from explorer.views.algorithm.fine_step import stage
from explorer.views.lists.content import Listing, list_names, listings
from explorer.views.lists.table import NodeTable
from explorer.views.trace_query import TraceQuery
from explorer.widgets.actions import add_action
from explorer.widgets.labels import ElidedLabel

if TYPE_CHECKING:
    from explorer.painters.base import StatePainter
    from explorer.state.current_run import Run

OPEN_SHARE = 0.5  # of the height, when both lists are too long to show


def open_height(room: int, open_need: int, closed_need: int) -> int:
    """Each list keeps its share, so that the divider stays still, until the other needs room that it doesn't use."""
    share = round(OPEN_SHARE * room)
    if open_need > share:
        return min(open_need, max(share, room - closed_need))
    return max(open_need, min(share, room - closed_need))


class ListsPanel(QWidget):
    def __init__(self, run: Run) -> None:
        super().__init__()
        self.setAccessibleName(tr("OPEN and CLOSED"))
        self.open = (NodeTable(True), NodeTable(True))
        self.closed = (NodeTable(False), NodeTable(False))
        self.note = ElidedLabel(role="muted")
        self._run = run
        self._painter: StatePainter | None = None
        self._positions: dict[str, tuple[float, float]] = {}
        self._asked: object = None
        self._covered = False
        self._query = TraceQuery(self, run)
        self._query.ready.connect(self._show)
        self._lay_out()
        for table in (*self.open, *self.closed):
            table.chosen.connect(run.select)
            table.resized.connect(self._share_out, Qt.ConnectionType.QueuedConnection)
        for table in self.open:
            table.pressed_on.connect(self._take)
        add_action(self, tr("Go to OPEN"), "Ctrl+Shift+O", self._focus_open)
        run.cleared.connect(self._forget)
        for signal in (run.trace_changed, run.step_changed, run.phase_changed):
            signal.connect(self._refresh)
        run.selection_changed.connect(self._reveal_selection)
        self._forget()
        self._refresh()

    def set_positions(self, positions: dict[str, tuple[float, float]]) -> None:
        """Where the user put the cities, which a tour's pictures follow."""
        if positions != self._positions:
            self._positions, self._painter, self._asked = positions, None, None
            self._refresh()

    def set_detailed(self, detailed: bool) -> None:
        """A row for each node, with all its values."""
        for table in (*self.open, *self.closed):
            table.detailed = detailed
        self._asked = None
        self._refresh()

    def set_presenting(self, on: bool, covered: bool) -> None:
        """For a projector the lists are brief. If `covered`, OPEN is shuffled, to ask a class which node is next."""
        for table in (*self.open, *self.closed):
            table.set_brief(on)
        self._covered, self._asked = on and covered, None
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() > 36 * self.fontMetrics().height() and self.width() > self.height()
        self._splitter.setOrientation(Qt.Orientation.Horizontal if wide else Qt.Orientation.Vertical)

    def _lay_out(self) -> None:
        self._splitter = QSplitter(Qt.Orientation.Vertical)
        self._splitter.setChildrenCollapsible(False)
        for tables in (self.open, self.closed):
            box = QWidget()
            grid = QGridLayout(box)
            grid.setContentsMargins(0, 0, 0, 0)
            grid.setSpacing(1)
            for side, table in enumerate(tables):
                table.setMinimumSize(60, 30)
                grid.addWidget(table.heading, 0, side)
                grid.addWidget(table, 1, side)
            self._splitter.addWidget(box)
        self._splitter.handle(1).setEnabled(False)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(self._splitter, 1)
        column.addWidget(self.note)

    def _forget(self) -> None:
        self._painter = self._asked = None
        self._show([])

    def _refresh(self) -> None:
        trace, step = self._run.trace, self._run.step
        if trace is None or not self.isVisible():
            return
        # A later snapshot tells nothing new about an earlier step.
        question = (step, stage(self._run), trace.size_at(step))
        if question != self._asked:
            self._asked = question
            self._query.ask(partial(listings, trace, step, question[1], self._covered))
            self._show_note()

    def _show(self, sides: list[tuple[Listing, Listing]]) -> None:
        if sides and self._painter is None:
            self._painter = painter_for(sides[0][0].trace.problem, self._positions)
        for side, tables in enumerate(zip(self.open, self.closed, strict=True)):
            pair = sides[side] if side < len(sides) else (None, None)
            names = list_names(sides[0][0].trace if sides else None, side, self._covered)
            for table, listing, name in zip(tables, pair, names, strict=True):
                table.title = name
                for widget in (table, table.heading):
                    widget.setVisible(side == 0 or listing is not None)
                table.show_listing(listing, self._painter)
                table.show_selection(self._run.selection, reveal=False)
        self._show_note()
        self._share_out()

    def _share_out(self) -> None:
        room = sum(self._splitter.sizes())
        needs = (max(table.needed_height for table in tables) for tables in (self.open, self.closed))
        first = open_height(room, *needs) if self._splitter.orientation() == Qt.Orientation.Vertical else room // 2
        if first != self._splitter.sizes()[0]:
            self._splitter.setSizes([first, room - first])

    def _show_note(self) -> None:
        listing, text = self.open[0].listing, ""
        if listing is not None and listing.step != self._run.step and self._query.in_background:
            text = tr("Showing step {step}; catching up…", step=grouped(listing.step))
        elif listing is not None and listing.trace.method.manual and not self._run.finished:
            text = tr("Click a node on OPEN to expand it.")
        elif counts := [table.nodes.count for table in (*self.open, *self.closed) if table.cut_short]:
            text = tr("Only the first {count} are listed.", count=grouped(min(counts)))
        self.note.setText(text)
        # On a large run the line stays, so that the lists don't jump with each answer.
        self.note.setVisible(bool(text) or self._query.in_background)

    def _reveal_selection(self) -> None:
        for table in (*self.open, *self.closed):
            table.show_selection(self._run.selection, reveal=True)

    def _take(self, row: int) -> None:
        listing = self.open[0].listing
        if listing is not None and listing.trace.method.manual and listing.step == self._run.step:
            self._run.take(row)

    def _focus_open(self) -> None:
        table = self.open[0]
        table.setFocus()
        if table.listing is not None and len(table.listing.rows):
            self._run.select(table.listing.rows[0])
