"""The screen of a presentation: the tree over a caption, with one narrow column of panels beside them."""

from collections.abc import Set
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QStackedWidget, QVBoxLayout, QWidget

from explorer.catalog import view_of
from explorer.lectures.narration import heading, narrate
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.views.goal import GoalView
from explorer.views.search_map import SearchMap
from explorer.views.trace_query import TraceQuery
from explorer.widgets.containers import card, row
from explorer.widgets.fitted_text import FittedText
from explorer.widgets.labels import ElidedLabel, plain_label
from explorer.window.panels.workspace import Workspace
from explorer.window.presentation.cursor import Cursor
from explorer.wording.errors import describe

GAP = 4
FRAME = 10  # pixels that a card adds to what it holds
TREE_AREA = 0.605  # of the screen, at least
CAPTION_HEIGHT, WIDEST_SIDE = 0.125, 0.28  # of the screen
PANEL_SHARES = {"problem": 7, "algorithm": 255, "lists": 9, "explanation": 5}  # The algorithm is served first.
LEAST_HEIGHTS = {"problem": 0.17, "lists": 0.16, "explanation": 0.09}  # of the screen


class _Seat(QWidget):
    """Holds a view of the workspace during a presentation, so that the view keeps its actions and its state."""

    def __init__(self, view: QWidget) -> None:
        super().__init__()
        self._view, self._stand_in = view, QWidget()
        self._stand_in.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._stand_in)

    def swap(self) -> None:
        """Bring the view here, or put it back."""
        view, stand_in, spare = self._view, self._stand_in, QWidget()
        hidden = view.isHidden()
        for old, new in ((view, spare), (stand_in, view), (spare, stand_in)):
            _layout_around(old).replaceWidget(old, new)
        spare.setParent(None)
        stand_in.hide()
        view.setHidden(hidden)


def _layout_around(widget: QWidget) -> QLayout:
    parent = widget.parentWidget()
    layout = parent.layout() if parent else None
    assert layout is not None
    return layout


class Stage(QWidget):
    def __init__(self, workspace: Workspace, document: Document, run: Run, cursor: Cursor) -> None:
        super().__init__()
        self._workspace, self._document, self._run, self._cursor = workspace, document, run, cursor
        self._view: Set[str] = frozenset()
        self._seats: list[_Seat] = []
        self.goal, self.map, self.large_map = GoalView(document), SearchMap(document, run), SearchMap(document, run)
        self.heading, self.counter = ElidedLabel(role="muted"), plain_label(role="muted")
        self.caption, self.explanation = FittedText(1.25), FittedText(1.1)
        self._query = TraceQuery(self, run)
        self._query.ready.connect(lambda paragraphs: self.explanation.set_text("\n".join(paragraphs)))
        self._lay_out()
        self.hide()
        for signal in (run.cleared, run.playhead_changed, workspace.solutions.toggled, document.changed):
            signal.connect(self._arrange)
        workspace.algorithm.content_changed.connect(self._arrange)
        for signal in (run.cleared, run.trace_changed, run.step_changed, run.phase_changed, run.selection_changed):
            signal.connect(self._explain)
        run.playhead_changed.connect(self._explain)
        cursor.arrived.connect(self._explain)
        run.failed.connect(lambda error: self.heading.setText(describe(error)))

    def take_place_of_workspace(self, on: bool) -> None:
        for switch in self._workspace.actions():  # They put something else in the tree's place.
            switch.setChecked(False)
            switch.setEnabled(not on)
        for seat in self._seats:
            seat.swap()
        self._workspace.setVisible(not on)
        self.setVisible(on)
        self._arrange()
        self._explain()
        self._workspace.tree.setFocus()

    def show_view(self, view: Set[str]) -> None:
        self._view = view
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def _seat(self, view: QWidget) -> QWidget:
        self._seats.append(_Seat(view))
        return self._seats[-1]

    def _lay_out(self) -> None:
        workspace, seat = self._workspace, self._seat
        self.panels = {
            "problem": card(self.goal, self.map, tight=True),
            "algorithm": card(seat(workspace.algorithm), tight=True),
            "lists": card(seat(workspace.lists), tight=True),
            "explanation": card(self.explanation, tight=True),
        }
        self._playback = card(seat(workspace.solutions), seat(workspace.playback), tight=True)
        self._side = QWidget()
        self._column = QVBoxLayout(self._side)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(GAP)
        for panel in (*self.panels.values(), self._playback):
            self._column.addWidget(panel)
        self._tree = QStackedWidget()
        self._tree.addWidget(seat(workspace.tree))
        self._tree.addWidget(self.large_map)
        tree = self._tree
        self.heading.setContentsMargins(4, 0, 0, 0)
        self._words = card(row(self.heading, None, self.counter), self.caption, tight=True)
        main = QVBoxLayout()
        main.addWidget(card(tree, seat(workspace.legend), seat(workspace.notice), main=tree, tight=True), 1)
        main.addWidget(self._words)
        both = QHBoxLayout(self)
        both.setContentsMargins(GAP, GAP, GAP, GAP)
        both.setSpacing(GAP)
        both.addLayout(main, 1)
        both.addWidget(self._side)

    def _arrange(self) -> None:
        """While the solution plays, it has the column to itself."""
        if self.isHidden():
            return
        problem, playing = self._document.problem, self._workspace.playing
        has_map = view_of(problem.kind).has_map(problem)
        self._tree.setCurrentIndex(large_map := has_map and "map" in self._view)
        has_map &= not large_map
        self.goal.setVisible(not has_map)
        self.map.setVisible(has_map)
        self._playback.setVisible(playing)
        self._side.setVisible(playing or any(name in self._view for name in self.panels))
        self._words.setFixedHeight(round(CAPTION_HEIGHT * self.height()))
        self._side.setFixedWidth(round(self._room_beside_tree()))
        shown = [name for name in self.panels if name in self._view and not playing]
        stretches = {name: share for name, share in PANEL_SHARES.items() if has_map or name != "problem"}
        if "algorithm" in shown:
            shown = self._fit_algorithm(shown, stretches.keys() - {"algorithm"})
        for name, panel in self.panels.items():
            panel.setVisible(name in shown)
            self._column.setStretchFactor(panel, stretches.get(name, 0))
        if not (focus := self.window().focusWidget()) or not self.isAncestorOf(focus) or not focus.isVisible():
            self.setFocus()  # The switches' keys need it to be here.

    def _fit_algorithm(self, shown: list[str], stretching: Set[str]) -> list[str]:
        """Give it the height that it needs, and return the panels that have room. A long one displaces some."""
        least, most = (height + FRAME for height in self._workspace.algorithm.heights(self._side.width() - FRAME))

        def room() -> int:
            return int(self.height() * (1 - sum(LEAST_HEIGHTS.get(name, 0) for name in shown))) - (len(shown) + 1) * GAP

        for yielding in ("explanation", "problem"):
            if room() < least:
                shown = [name for name in shown if name != yielding]
        self.panels["algorithm"].setMaximumHeight(min(most, room()) if stretching & set(shown) else room())
        return shown

    def _room_beside_tree(self) -> float:
        width, height = self.width(), self.height()
        legend = self._workspace.legend.heightForWidth(round((1 - WIDEST_SIDE) * width))
        tree_height = max(1, height - self._words.height() - legend - 4 * GAP - FRAME)
        spare = width - TREE_AREA * width * height / tree_height - 3 * GAP - FRAME
        return min(max(spare, WIDEST_SIDE * width / 2), WIDEST_SIDE * width)

    def _explain(self) -> None:
        if self.isHidden():
            return
        trace, moment = self._run.trace, self._cursor.now
        if trace is None:
            self.heading.setText("")
            self.explanation.set_text("")
        else:
            self.heading.setText(heading(trace, moment))
            self._query.ask(partial(narrate, trace, moment, self._run.selection))
