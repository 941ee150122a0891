"""The panels under the toolbar, and their arrangement."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSplitter, QVBoxLayout, QWidget

from explorer.editors import editor_for
from explorer.state import settings
from explorer.state.document import Document
from explorer.state.run import Run
from explorer.views.algorithm.pane import AlgorithmPane
from explorer.views.goal import GoalView
from explorer.views.inspector.panel import Inspector
from explorer.views.legend import Legend, cuts_off
from explorer.views.lists.panel import ListsPanel
from explorer.views.playback.panel import Playback
from explorer.views.timeline import Timeline
from explorer.views.tree.widget.view import TreeView
from explorer.widgets.banner import Banner
from explorer.window.panels.solutions import SolutionBrowser

GAP = 6
NARROWEST = 200
NARROWEST_EDITOR = 270
PRESENTATION_SCALE = 1.45
# Shares of the columns, of the left column's rows and of the right column's rows, in each arrangement.
SHARES = {
    "pieces": ([300, 730, 310], [350, 280], [390, 240]),
    "canvas": ([400, 650, 290], [420, 210], [390, 240]),
    "presentation": ([300, 730, 320], [0, 1], [1, 0]),
}


def card(*widgets: QWidget, margin: int = 4) -> QFrame:
    """A rounded panel around `widgets`, of which the first takes the spare room."""
    frame = QFrame()
    frame.setProperty("role", "card")
    column = QVBoxLayout(frame)
    column.setContentsMargins(margin, margin, margin, margin)
    column.setSpacing(2)
    for index, widget in enumerate(widgets):
        column.addWidget(widget, 0 if index else 1)
    return frame


def _splitter(orientation: Qt.Orientation, *widgets: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, handleWidth=GAP, childrenCollapsible=False)
    for widget in widgets:
        splitter.addWidget(widget)
    return splitter


class Workspace(QWidget):
    editor_changed = Signal()

    def __init__(self, document: Document, run: Run) -> None:
        super().__init__()
        self._document, self._run = document, run
        self._arrangement = ""
        self._presenting = self._browsing = False
        self._kind = ""
        self.editor = QWidget()
        self.tree, self.timeline, self.legend = TreeView(run), Timeline(run), Legend()
        self.lists, self.inspector, self.algorithm = ListsPanel(run), Inspector(run), AlgorithmPane(run)
        self.playback, self.goal = Playback(run), GoalView(document)
        self.recovered, self.hint, self.notice, self.ending = Banner(), Banner(), Banner(), Banner(closable=False)
        self._lay_out()
        document.changed.connect(self._follow_document)
        run.trace_changed.connect(self._show_playback)
        run.trace_changed.connect(self._follow_method)
        run.cleared.connect(self._show_playback)
        self._follow_document()

    def _lay_out(self) -> None:
        self.cards = {
            "editor": card(self.editor),
            "algorithm": card(self.algorithm),
            "lists": card(self.lists),
            "inspector": card(self.inspector),
        }
        for view in (self.algorithm, self.lists, self.inspector):
            view.setMinimumWidth(NARROWEST)
        self.goal.hide()
        layout = self.cards["algorithm"].layout()
        assert isinstance(layout, QVBoxLayout)
        layout.insertWidget(0, self.goal)
        self.playback_card = card(self.playback)
        self.playback_card.hide()
        middle = QWidget()
        self.middle = QVBoxLayout(middle)
        self.middle.setContentsMargins(0, 0, 0, 0)
        self.middle.setSpacing(GAP)
        self.middle.addWidget(self.recovered)
        self.middle.addWidget(self.hint)
        self.middle.addWidget(card(self.tree, self.legend, self.timeline), 1)
        self.middle.addWidget(self.notice)
        self.middle.addWidget(self.ending)
        self.middle.addWidget(self.playback_card)
        left = _splitter(Qt.Orientation.Vertical, self.cards["editor"], self.cards["algorithm"])
        right = _splitter(Qt.Orientation.Vertical, self.cards["lists"], self.cards["inspector"])
        columns = _splitter(Qt.Orientation.Horizontal, left, middle, right)
        self._splitters = (columns, left, right)
        for splitter in self._splitters:
            splitter.splitterMoved.connect(self._remember_shares)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(GAP, GAP, GAP, 0)
        outer.addWidget(columns)

    def add_browser(self, browser: SolutionBrowser) -> None:
        layout = self.playback_card.layout()
        assert isinstance(layout, QVBoxLayout)
        layout.insertWidget(0, browser)
        browser.toggled.connect(self._on_browsing)

    def show_panel(self, name: str, shown: bool) -> None:
        settings.remember(f"layout/{name}", "" if shown else "hidden")
        self._arrange()

    def panel_wanted(self, name: str) -> bool:
        return settings.recall(f"layout/{name}") != "hidden"

    def set_presenting(self, presenting: bool) -> None:
        """Large type, and only the tree, the lists, the algorithm and the goal."""
        self._presenting = presenting
        self.hint.hide()
        self.notice.hide()
        self.setContentsMargins(0, 0, 0, GAP if presenting else 0)  # In place of the status bar.
        points = self.window().font().pointSizeF() * PRESENTATION_SCALE
        self.setStyleSheet(f"QWidget {{ font-size: {points:.1f}pt; }}" if presenting else "")
        self.goal.setVisible(presenting)
        self._show_playback()
        self._arrange()

    def reset_layout(self) -> None:
        settings.forget("layout")
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_out()

    def _follow_document(self) -> None:
        kind = self._document.problem.kind
        for view in (self.playback, self.lists, self.inspector, self.tree):
            view.set_positions(dict(self._document.file.positions))
        if kind == self._kind:
            return
        self._kind = kind
        old, self.editor = self.editor, editor_for(kind, self._document, self._run)
        self.editor.setMinimumWidth(max(NARROWEST_EDITOR, self.editor.minimumSizeHint().width()))
        layout = self.cards["editor"].layout()
        assert layout is not None
        layout.replaceWidget(old, self.editor)
        if old.isAncestorOf(self.focusWidget() or self):  # Or Qt hands the focus to the toolbar.
            self.tree.setFocus()
        old.hide()
        old.deleteLater()
        self._arrange()
        self.editor_changed.emit()

    def _follow_method(self) -> None:
        """An automatic method is known only once its search has begun."""
        if self._run.trace is not None:
            self.legend.show_cuts(cuts_off(self._run.trace.method))

    def _on_browsing(self, browsing: bool) -> None:
        self._browsing = browsing
        self._show_playback()

    def _show_playback(self) -> None:
        trace = self._run.trace
        solved = trace is not None and trace.solution is not None
        self.playback_card.setVisible((solved or self._browsing) and not self._presenting)

    def _arrange(self) -> None:
        canvas = self._kind in ("graph", "tour")
        self._arrangement = "presentation" if self._presenting else "canvas" if canvas else "pieces"
        for name, panel in self.cards.items():
            panel.setVisible(name in ("algorithm", "lists") if self._presenting else self.panel_wanted(name))
        for side in self._splitters[1:]:
            side.setVisible(any(not panel.isHidden() for panel in self.cards.values() if panel.parent() is side))
        self._share_out()

    def _share_out(self) -> None:
        for index, splitter in enumerate(self._splitters):
            shares = SHARES[self._arrangement][index]
            stored = settings.recall(f"layout/{self._arrangement}-{index}").split()
            if len(stored) == len(shares) and all(size.isdecimal() and len(size) < 6 for size in stored):
                shares = [int(size) or share for size, share in zip(stored, shares, strict=True)]
            # Oversized on purpose: the splitter then scales them down in proportion.
            splitter.setSizes([10 * share for share in shares])

    def _remember_shares(self) -> None:
        for index, splitter in enumerate(self._splitters):
            if splitter is self.sender():
                settings.remember(f"layout/{self._arrangement}-{index}", " ".join(map(str, splitter.sizes())))
