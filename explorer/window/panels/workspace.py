"""The panels under the toolbar, and their arrangement."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QVBoxLayout, QWidget

from explorer.catalog import view_of
from explorer.editors.canvas_editor import CanvasEditor
from explorer.editors.enlarge import EnlargeButton
from explorer.i18n import tr
from explorer.kind_view import Arrangement, KindView
from explorer.state import settings
from explorer.state.host import Host
from explorer.views.algorithm.pane import AlgorithmPane
from explorer.views.goal import GoalView
from explorer.views.inspector.panel import Inspector
from explorer.views.legend import Legend
from explorer.views.lists.panel import ListsPanel
from explorer.views.playback.panel import Playback
from explorer.views.timeline import Timeline
from explorer.views.tree.widget.view import TreeView
from explorer.widgets.actions import add_switch, button_for
from explorer.widgets.containers import card, row
from explorer.widgets.notice import Banner
from explorer.window.panels.solutions import SolutionBrowser
from explorer.window.panels.steps import StepsPanel

GAP = 6
NARROWEST = 180
NARROWEST_EDITOR = 270
WIDE_STAGE = 440


def _splitter(orientation: Qt.Orientation, *widgets: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, handleWidth=GAP, childrenCollapsible=False)
    for widget in widgets:
        splitter.addWidget(widget)
    return splitter


class Workspace(QWidget):
    """The middle column is the stage: the tree or the step table, or for a while the playback or the editor."""

    editor_changed = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._document, self._run = document, run = host.document, host.run
        self._positions: object = None
        self._view: KindView | None = None
        self.editor = QWidget()
        self.tree, self.timeline, self.legend = TreeView(run), Timeline(run), Legend()
        self.lists, self.inspector, self.algorithm = ListsPanel(run), Inspector(run), AlgorithmPane(run)
        self.playback, self.goal = Playback(run), GoalView(document)
        self.solutions = SolutionBrowser(host, self.playback)
        self.recovered, self.hint, self.notice, self.ending = Banner(), Banner(), Banner(), Banner(closable=False)
        self.pace, self.steps = Banner(), StepsPanel(run)
        self.show_steps = add_switch(self, tr("Step table"), "Alt+T", self._show_steps, False, "steps")
        self.enlarge = add_switch(self, tr("Enlarge the editor"), "Alt+W", self._enlarge_editor, False, "enlarge")
        self._lay_out()
        self.playback.left.connect(self.solutions.leave)
        run.step_changed.connect(self._return_to_search)
        for action in (self.tree.controls.go_to, self.tree.controls.find_state):
            action.triggered.connect(self._uncover_finder)
        self.tree.controls.details.toggled.connect(self.lists.set_detailed)
        document.changed.connect(self._follow_document)
        run.trace_changed.connect(self._follow_method)
        self.tree.controls.details.toggled.connect(self.legend.show_order)
        for signal in (run.cleared, run.trace_changed, run.playhead_changed, self.solutions.toggled):
            signal.connect(self._set_stage)
        self._follow_document()

    @property
    def playing(self) -> bool:
        """Whether a solution is being played or browsed."""
        return self._run.playhead is not None or self.solutions.paths is not None

    def _lay_out(self) -> None:
        self.cards = {
            "editor": card(self.goal, self.editor, tight=True),
            "algorithm": card(self.algorithm, tight=True),
            "lists": card(self.lists, tight=True),
            "inspector": card(self.inspector, tight=True),
        }
        for view in (self.algorithm, self.lists, self.inspector):
            view.setMinimumWidth(NARROWEST)
        left = _splitter(Qt.Orientation.Vertical, self.cards["editor"], self.cards["algorithm"])
        right = _splitter(Qt.Orientation.Vertical, self.cards["lists"], self.cards["inspector"])
        columns = _splitter(Qt.Orientation.Horizontal, left, self._middle_column(), right)
        self._splitters = (columns, left, right)
        for splitter in self._splitters:
            splitter.splitterMoved.connect(self._remember_shares)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(GAP, GAP, GAP, 0)
        outer.addWidget(columns)

    def _middle_column(self) -> QWidget:
        self.playback_card = card(self.solutions, self.playback, tight=True)
        self.playback_card.hide()
        self._steps_button = button_for(self.show_steps)
        self.steps.hide()
        under = row(self.timeline, self._steps_button)
        self._search_card = tree = card(self.tree, self.steps, self.legend, under, main=self.tree, tight=True)
        self.steps.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        tree.installEventFilter(self)
        middle = QWidget()
        self._middle = QVBoxLayout(middle)
        self._middle.setContentsMargins(0, 0, 0, 0)
        self._middle.setSpacing(GAP)
        for widget in (self.recovered, self.hint, tree):
            self._middle.addWidget(widget, int(widget is tree))
        self._footer = QVBoxLayout()
        for widget in (self.notice, self.pace, self.ending, self.playback_card):
            self._footer.addWidget(widget)
        self._middle.addLayout(self._footer)
        return middle

    def show_panel(self, name: str, shown: bool) -> None:
        settings.remember(f"layout/{name}", "" if shown else "hidden")
        self._arrange()

    def panel_wanted(self, name: str) -> bool:
        return settings.recall(f"layout/{name}") != "hidden"

    def reset_layout(self) -> None:
        settings.forget("layout")
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_out()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In a narrow column the timeline needs the room of the button's text."""
        if isinstance(event, QResizeEvent):
            wide, style = event.size().width() > WIDE_STAGE, Qt.ToolButtonStyle
            self._steps_button.setToolButtonStyle(style.ToolButtonTextBesideIcon if wide else style.ToolButtonIconOnly)
        return False

    def _follow_document(self) -> None:
        file = self._document.file
        view = view_of(file.problem.kind)
        if file.positions is not self._positions:
            self._positions = file.positions
            self.playback.set_positions(file.positions)
            for panel in (self.lists, self.inspector, self.tree):
                panel.set_positions(dict(file.positions) if view.thumbnails_use_positions else {})
        if view is not self._view:
            self._change_editor(view)
        self._set_stage()

    def _change_editor(self, view: KindView) -> None:
        self._view, old = view, self.editor
        self.editor = view.load(view.editor)(self._document, self._run) if view.editor else QWidget()
        self.editor.setMinimumWidth(max(NARROWEST_EDITOR, self.editor.minimumSizeHint().width()))
        layout = self.cards["editor"].layout()
        assert layout is not None
        layout.replaceWidget(old, self.editor)
        if old.isAncestorOf(self.focusWidget() or self):  # Or Qt hands the focus to the toolbar.
            self.tree.setFocus()
        for button in self.editor.findChildren(EnlargeButton):
            button.setDefaultAction(self.enlarge)
            button.show()
        old.hide()
        old.deleteLater()
        self._arrange()
        self.editor_changed.emit()

    def _follow_method(self) -> None:
        """An automatic method is known only once its search has begun."""
        if self._run.trace is not None:
            self.legend.show_methods([self._run.trace.method])

    def _show_steps(self, shown: bool) -> None:
        if shown:
            self.enlarge.setChecked(False)
            self.playback.leave()
        self.steps.setVisible(shown)
        self.legend.setVisible(not shown)
        self.tree.setVisible(not shown)
        self._focus_search()

    def _uncover_finder(self) -> None:
        if not self.tree.isVisible():
            self.playback.leave()
            for switch in (self.show_steps, self.enlarge):
                switch.setChecked(False)
            self.tree.finder.field.setFocus()

    def _focus_search(self) -> None:
        (self.steps.table if self.show_steps.isChecked() else self.tree).setFocus()

    def _enlarge_editor(self, large: bool) -> None:
        editor = self.cards["editor"]
        if large:
            self._middle.insertWidget(self._middle.indexOf(self._search_card), editor, 1)
            self.playback.leave()
        else:
            self._splitters[1].insertWidget(0, editor)
        self._arrange()
        if self.enlarge.isChecked():
            self.editor.setFocus()
        else:
            self._focus_search()

    def _return_to_search(self) -> None:
        """An editor that draws the search on its map stays large."""
        if self._run.step and not isinstance(self.editor, CanvasEditor):
            self.enlarge.setChecked(False)

    def _set_stage(self) -> None:
        """The playback is one row of controls until it is used."""
        trace, had_focus = self._run.trace, self.playback_card.isAncestorOf(self.focusWidget() or self)
        solved = trace is not None and trace.solution is not None
        staged, editing = self.playing, self.enlarge.isChecked()
        changed = self.playback.folded == self.playing
        self._search_card.setVisible(not staged and not editing)
        if editing:
            self.cards["editor"].setVisible(not staged)
        self.playback.set_folded(not self.playing)
        self.playback_card.setVisible(self.playing or solved)
        self._footer.setStretchFactor(self.playback_card, int(staged))
        self._middle.setStretchFactor(self._footer, int(staged))
        if changed and staged:
            self.playback.moves.setFocus()
        elif changed and had_focus:
            self._focus_search()

    def _arrange(self) -> None:
        self.goal.setVisible(not view_of(self._document.problem.kind).editor)
        for name, panel in self.cards.items():
            panel.setVisible(self.panel_wanted(name))
        self._set_stage()
        for side in self._splitters[1:]:
            side.setVisible(any(not panel.isHidden() for panel in self.cards.values() if panel.parent() is side))
        if self.enlarge.isChecked():
            self._splitters[1].hide()
        self._share_out()

    @property
    def _arrangement(self) -> Arrangement:
        return view_of(self._document.problem.kind).editing

    def _share_out(self) -> None:
        name, *all_shares = self._arrangement
        for index, (splitter, shares) in enumerate(zip(self._splitters, all_shares, strict=True)):
            stored = settings.recall(f"layout/{name}-{index}").split()
            if len(stored) == len(shares) and all(size.isdecimal() and len(size) < 6 for size in stored):
                shares = tuple(int(size) or share for size, share in zip(stored, shares, strict=True))
            if self.enlarge.isChecked() and not index:
                shares = (0, shares[0] + shares[1], shares[2])
            # Oversized on purpose: the splitter then scales them down in proportion.
            splitter.setSizes([10 * share for share in shares])

    def _remember_shares(self) -> None:
        for index, splitter in enumerate(self._splitters):
            if splitter is self.sender() and not self.enlarge.isChecked():
                settings.remember(f"layout/{self._arrangement.name}-{index}", " ".join(map(str, splitter.sizes())))
