"""Presentation mode: full screen, large type, and the keys that work there."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow

from explorer.catalog import view_of
from explorer.i18n import tr
from explorer.lectures.stops import view_names
from explorer.state.host import Host
from explorer.views.tree.widget.framing import Mode
from explorer.widgets.keys import keys_for
from explorer.window.menu_bar import Menus
from explorer.window.panels.workspace import Workspace
from explorer.window.presentation.clicker import Clicker
from explorer.window.presentation.cursor import Cursor
from explorer.window.presentation.stage import Stage
from explorer.window.toolbar.strip import Toolbar
from explorer.window.work.open_drafts import OpenDrafts
from search.files.lecture import USUAL_VIEW, Stop

SCALE, USUAL_AREA = 1.45, 1366 * 768  # of the type, on a screen of so many pixels
LEAST_SCALE = 1.25
# A clicker sends the place of a key, so a Russian or Ukrainian layout turns its "B" into "И".
CYRILLIC = {"B": "И", ".": "Ю", "C": "С", "L": "Д", "W": "Ц", "M": "Ь"}
SWITCH_KEYS = dict(
    zip(("problem", "algorithm", "lists", "explanation", "covered", "whole", "map"), "1234CWM", strict=True)
)


def type_scale(screen: QSize) -> float:
    """A projector's picture is as large on the wall whatever its resolution, so the type must be too."""
    return max(LEAST_SCALE, SCALE * math.sqrt(screen.width() * screen.height() / USUAL_AREA))


def _in_any_layout(*keys: str) -> list[QKeySequence]:
    return keys_for(*keys, *(CYRILLIC[key] for key in keys if key in CYRILLIC))


class Presentation(QObject):
    def __init__(
        self, window: QMainWindow, host: Host, menus: Menus, toolbar: Toolbar, workspace: Workspace, drafts: OpenDrafts
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._run = window, host.document, host.run
        self._menus, self._toolbar, self._workspace = menus, toolbar, workspace
        self.cursor = Cursor(self, host.run, workspace.playback)
        self.clicker = Clicker(self.cursor, host.run, host.document, drafts)
        self.stage = Stage(workspace, host.document, host.run, self.cursor)
        self.action = menus.add_switch("view", tr("Presentation"), "F11", False, self._present)
        menus.submenu("view", "presentation", tr("In a presentation"))
        names = view_names()
        self.switches = {name: self._add_switch(names[name], key) for name, key in SWITCH_KEYS.items()}
        self.by_lines = self._add_switch(tr("Go by lines of the algorithm"), "L")
        self._flowchart = workspace.algorithm.flowchart
        self._bind_keys()
        for name, switch in self.switches.items():
            switch.setChecked(name in USUAL_VIEW)
        self.switches["whole"].toggled.connect(self._frame_tree)
        self.clicker.stop_shown.connect(self._set_up_for)
        workspace.tree.figures.changed.connect(self._keep_whole)
        drafts.changed.connect(self._show_caption)
        host.run.step_changed.connect(self._show_caption)
        host.document.replaced.connect(self._suit_problem)
        self._suit_problem()

    @property
    def view(self) -> frozenset[str]:
        switches = {**self.switches, "flowchart": self._flowchart}
        return frozenset(name for name, switch in switches.items() if switch.isChecked())

    def _add_switch(self, text: str, key: str) -> QAction:
        """Its key is a plain one, so it works only on the stage."""
        switch = QAction(text, self.stage, checkable=True)
        switch.setShortcuts(_in_any_layout(key))
        switch.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        switch.toggled.connect(self._apply_switches)
        self.stage.addAction(switch)
        self._menus["presentation"].addAction(switch)
        return switch

    def _bind_keys(self) -> None:
        transport, clicker, playback = self._toolbar.transport, self.clicker, self._workspace.playback
        keys: dict[tuple[str, ...], Callable[[], object]] = {
            ("PgDown", "Right", "Down", "Space"): partial(self._press, clicker.forward, playback.step_forward),
            ("PgUp", "Left", "Up", "Backspace"): partial(self._press, clicker.back, self._back_on_another_path),
            (".", "B"): self._toggle,  # What clickers send from their "blank the screen" button.
            ("Home",): partial(clicker.jump, transport.reset.trigger),
            ("End",): partial(clicker.jump, transport.finish.trigger),
            ("Esc",): self.action.trigger,
        }
        for names, slot in keys.items():
            shortcut = QShortcut(self.stage)  # It works only while the stage shows.
            shortcut.setKeys(_in_any_layout(*names))
            shortcut.activated.connect(slot)

    def _press(self, usually: Callable[[], object], on_another_path: Callable[[], object]) -> None:
        """A path chosen under All optimal is no moment of the search, so the buttons just play it."""
        (usually if self._workspace.solutions.paths is None else on_another_path)()

    def _back_on_another_path(self) -> None:
        if self._workspace.playback.position > 0:
            self._workspace.playback.step_back()
        else:
            self._workspace.solutions.leave()
            self._run.set_playhead(None)

    def _toggle(self) -> None:
        playback = self._workspace.playback
        if self._workspace.playing or (self._run.finished and playback.length > 0):
            playback.toggle()
        else:
            self._toolbar.transport.toggle.trigger()

    def _suit_problem(self) -> None:
        self.switches["map"].setChecked(view_of(self._document.problem.kind).presents_map)
        self.switches["covered"].setChecked(False)

    def _set_up_for(self, stop: Stop) -> None:
        for name, switch in {**self.switches, "flowchart": self._flowchart}.items():
            switch.setChecked(name in stop.view)
        self.by_lines.setChecked(stop.pace == "lines")
        self._show_caption()

    def _apply_switches(self) -> None:
        self.clicker.by_lines = self.by_lines.isChecked()
        self.stage.show_view(self.view)
        self._workspace.lists.set_presenting(self.action.isChecked(), "covered" in self.view)

    def _frame_tree(self, whole: bool) -> None:
        if whole:
            self._workspace.tree.fit()
        else:
            self._workspace.tree.set_following(True)

    def _keep_whole(self) -> None:
        """Each new search begins with the tree framed automatically."""
        tree = self._workspace.tree
        if self.stage.isVisible() and "whole" in self.view and tree.framing and tree.framing.mode is Mode.AUTO:
            tree.fit()

    def _show_caption(self) -> None:
        if self.stage.isHidden():
            return
        stop, count = self.clicker.stop, len(self.clicker.lecture.stops)
        keys = tr("Page Down steps forward, Page Up steps back, Esc leaves.")
        more = tr("Keys 1 to 4 show or hide the panels, C covers the order of OPEN, and L goes by lines.")
        about = self._document.file.about or self._document.file.title
        own = about if about and self._run.step else f"{keys} {more}"
        self.stage.caption.set_text(stop.caption if stop else own)
        self.stage.counter.setText(f"{self.clicker.index + 1} / {count} " if stop else "")

    def _present(self, on: bool) -> None:
        window = self._window
        for bar in (window.menuBar(), self._toolbar, window.statusBar()):
            bar.setVisible(not on)
        for action in self._menus["panels"].actions():
            if action.isCheckable():  # They arrange the workspace.
                action.setEnabled(not on)
        points = window.font().pointSizeF() * type_scale(window.screen().size())
        self.stage.setStyleSheet(f"QWidget {{ font-size: {points:.1f}pt; }}" if on else "")
        self.stage.take_place_of_workspace(on)
        state, full = window.windowState(), Qt.WindowState.WindowFullScreen
        window.setWindowState(state | full if on else state & ~full)
        self._apply_switches()
        self._keep_whole()
        self._show_caption()
