"""The Exercises window: a page that makes a set, and a page that marks a class's answers to it."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QTabWidget, QVBoxLayout

from explorer.classroom.exercises.make_page import MakePage
from explorer.classroom.exercises.mark_page import MarkPage
from explorer.classroom.exercises.page import SetPage
from explorer.i18n import tr
from explorer.state import settings
from explorer.state.host import Host
from explorer.widgets.containers import row
from explorer.widgets.side_window import SideWindow, bring_up, button, visible_window
from search.exercises.saved import SavedSet, load_set, set_folder

LAST_SET = "exercises/last-set"


def show_exercises(host: Host, marking: bool = False) -> ExercisesWindow:
    window = visible_window(host.widget, ExercisesWindow) or ExercisesWindow(host)
    window.tabs.setCurrentIndex(int(marking))
    if marking and window.mark.saved is None and (last := settings.recall(LAST_SET)) and set_folder(Path(last)):
        window.open_set(Path(last))
    bring_up(window)
    return window


class ExercisesWindow(SideWindow):
    """The set that was last saved or opened is the one to be marked."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.widget, tr("Exercises and exam variants"), QSize(1300, 700))
        self.make, self.mark, self.tabs = MakePage(host), MarkPage(), QTabWidget()
        self.tabs.addTab(self.make, tr("Make a set"))
        self.tabs.addTab(self.mark, tr("Mark a class"))
        self.open_button = button(tr("Open a set…"), lambda: self.page.ask_for(tr("Open a set"), self.open_set))
        self.tabs.setCornerWidget(row(self.open_button))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 4, 6, 0)
        layout.addWidget(self.tabs)
        self.make.set_saved.connect(self._take_set)
        for page in (self.make, self.mark):
            page.set_wanted.connect(self.open_set)
            self.finished.connect(page.stop_work)
        self.finished.connect(self.mark.pane.run.close)

    @property
    def page(self) -> SetPage:
        return self.mark if self.tabs.currentIndex() else self.make

    def open_set(self, path: Path) -> None:
        self.make.settle.stop()
        self.page.work(tr("Opening"), partial(load_set, path), self._on_opened)

    def _on_opened(self, saved: SavedSet) -> None:
        self.make.take_set(saved)
        self._take_set(saved)

    def _take_set(self, saved: SavedSet) -> None:
        settings.remember(LAST_SET, str(saved.folder.absolute()))
        self.setWindowTitle(f"{tr('Exercises and exam variants')} – {saved.folder.name}")
        self.mark.take_set(saved)
