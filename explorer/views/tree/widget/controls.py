"""The tree's actions, and the strip of buttons that offers them beside it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.views.tree.picture.bands import measures
from explorer.views.tree.widget.canvas import TreeCanvas
from explorer.views.tree.widget.finder import Finder
from explorer.views.tree.widget.framing import Mode
from explorer.views.tree.widget.minimap import Minimap
from explorer.widgets.actions import add_action, add_switch, button_for
from explorer.widgets.icons import set_icon

ZOOM_STEP = 1.4


class Controls(QWidget):
    def __init__(self, view: TreeCanvas, finder: Finder, minimap: Minimap) -> None:
        super().__init__(view)
        self._view = view
        self.zoom_in = add_action(view, tr("Zoom in"), "Ctrl++", partial(view.zoom_by, ZOOM_STEP), "plus")
        self.zoom_in.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        self.zoom_out = add_action(view, tr("Zoom out"), "Ctrl+-", partial(view.zoom_by, 1 / ZOOM_STEP), "minus")
        self.fit = add_action(view, tr("Fit the whole tree"), "Ctrl+0", view.fit, "fit")
        self.follow = add_switch(view, tr("Follow the current node"), "F3", view.set_following, True, "follow")
        self.go_to = add_action(view, tr("Go to node…"), "Ctrl+G", finder.ask_number)
        self.find_state = add_action(view, tr("Find a state…"), "Ctrl+F", finder.ask_state, "find")
        self.details = add_switch(
            view, tr("Show g, h, moves and the order taken"), "Shift+F2", view.set_detailed, False
        )
        self.ghosts = add_switch(view, tr("Show dropped repeats"), "F2", self._show_ghosts, False)
        self.path_only = add_switch(view, tr("Show only the path"), "F4", self._show_path_only, False)
        self.minimap = add_switch(view, tr("Show the minimap"), "Ctrl+M", minimap.set_wanted, True)
        self._add_bands()
        self._add_buttons()
        view.run.trace_changed.connect(self._offer_bands)
        self._offer_bands()

    def _show_ghosts(self, shown: bool) -> None:
        self._view.figures.ghosts = shown
        self._view.figures.refresh()
        self._view.rebuild()

    def _show_path_only(self, only: bool) -> None:
        self._view.figures.path_only = only
        if self._view.framing is not None:
            self._view.framing.mode = Mode.AUTO
        self._view.figures.refresh()

    def _add_bands(self) -> None:
        self._bands_menu = menu = QMenu(tr("Colour bands"), self)
        names = {None: tr("No bands"), "depth": tr("Equal depth")}
        names |= {measure: tr("Equal {value}", value=measure) for measure in "ghf"}
        group = QActionGroup(self)
        self.bands: dict[str | None, QAction] = {}
        for measure, name in names.items():
            action = self.bands[measure] = QAction(name, group, checkable=True, checked=measure is None)
            action.setData(measure)
            menu.addAction(action)
        group.triggered.connect(self._choose_bands)
        menu.addSeparator()
        self.next_bands = add_action(self, tr("Next kind of bands"), "Ctrl+B", self._cycle_bands)
        menu.addAction(self.next_bands)
        self._view.addAction(menu.menuAction())

    def _choose_bands(self, action: QAction) -> None:
        self._view.band_measure = action.data()
        self._view.rebuild()

    def _cycle_bands(self) -> None:
        offered = [action for action in self.bands.values() if action.isEnabled()]
        chosen = next((place for place, action in enumerate(offered) if action.isChecked()), 0)
        offered[(chosen + 1) % len(offered)].trigger()

    def _offer_bands(self) -> None:
        if trace := self._view.run.trace:
            for measure, action in self.bands.items():
                action.setEnabled(measure in (None, *measures(trace.method)))

    def _add_buttons(self) -> None:
        self.menu = QMenu(tr("Tree options"), self)
        self.menu.addActions([self.details, self.ghosts, self.path_only])
        self.menu.addActions([self._bands_menu.menuAction(), self.minimap, self.go_to])
        set_icon(self.menu.menuAction(), "options")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(1)
        for action in (self.zoom_in, self.zoom_out, self.fit, self.follow, self.find_state, self.menu.menuAction()):
            button = button_for(action)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setFixedSize(27, 27)
            column.addWidget(button)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.adjustSize()
