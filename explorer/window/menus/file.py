"""The File and Examples menus, and the other ways in: paste and drop."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMenu

from explorer import imports
from explorer.catalog import OPENING_KIND, view_of
from explorer.i18n import tr
from explorer.state import settings
from explorer.state.examples import Example, examples, first_example
from explorer.state.host import Host
from explorer.widgets.labels import plain_tip
from explorer.widgets.save_dialog import ask_where_to_save
from explorer.window.menu_bar import Menus, literal
from explorer.window.work.open_drafts import OpenDrafts
from explorer.wording.names import kind_name
from search.files.native import ProblemFile, save
from search.kinds import KINDS

if TYPE_CHECKING:
    from search.history.trace import Trace


def is_openable(data: QMimeData | None) -> bool:
    if data is None:
        return False
    return data.urls()[0].isLocalFile() if data.urls() else bool(data.text().strip())


class FileMenu(QObject):
    def __init__(self, host: Host, menus: Menus, drafts: OpenDrafts) -> None:
        super().__init__(host.widget)
        self._host, self._drafts = host, drafts
        menus.add("file", tr("New problem"), "Ctrl+N", self._open_new)
        menus.submenu("file", "kind", tr("Kind of problem"))
        menus.add("file", tr("Open…"), "Ctrl+O", self._choose_file)
        self._recent = menus.submenu("file", "recent", tr("Recent files"))
        self._recent.aboutToShow.connect(self._list_recent)
        menus.add("file", tr("Paste a problem"), "Ctrl+V", self._paste)
        menus["file"].addSeparator()
        menus.add("file", tr("Save"), "Ctrl+S", partial(self._save, drafts.save))
        menus.add("file", tr("Save as…"), "Ctrl+Shift+S", partial(self._save, drafts.save_as))
        menus["file"].addMenu(menus["export"])
        self._examples = menus["examples"]
        self._list_examples()

    def open_path(self, path: Path) -> None:
        settings.remember_folder(path)
        if self._drafts.finish_saving():  # It may be the very file.
            imports.open_path(self._host, path.absolute())

    def open_data(self, data: QMimeData) -> None:
        """Open what was pasted or dropped: a file, or the text of one."""
        if data.urls():
            self.open_path(Path(data.urls()[0].toLocalFile()))
        else:
            imports.open_text(self._host, data.text())

    def _save(self, save_draft: Callable[[], object]) -> None:
        """A script's functions can't be saved, so the graph that their search has explored is."""
        host, trace = self._host, self._host.run.trace
        if host.document.problem.kind in KINDS:
            save_draft()
        elif trace is None or not trace.steps:
            host.notify(tr("The problem stays in its script. Run a search to save what it explores as a graph."))
        else:
            title, formats = tr("Save the explored graph"), {tr("Problem files"): "json"}
            ask_where_to_save(host.widget, title, "explored", formats, partial(self._save_explored, trace))

    def _save_explored(self, trace: "Trace", path: Path) -> None:
        from search.files.networks import explored_graph

        title, method = self._host.document.file.title, replace(trace.method, heuristic=None)
        remark = tr("It holds the explored graph. The problem stays in its script.")
        self._host.start_job(
            tr("Saving {name}…", name=path.name),
            lambda _: save(ProblemFile(explored_graph(trace), method, title), path),
            lambda _: self._host.notify(tr("Saved {name}.", name=path.name) + " " + remark),
            writes_file=True,
        )

    def _open_new(self) -> None:
        """Of the same kind if that can be edited, and with the same method."""
        document = self._host.document
        kind = document.problem.kind if view_of(document.problem.kind).editor else OPENING_KIND
        example = first_example(kind)
        problem = view_of(kind).new_problem(example.problem)
        positions = example.positions if problem is example.problem else {}
        self._host.open_file(ProblemFile(problem, document.method, positions=positions))

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if is_openable(data):
            self.open_data(data)
        else:
            self._host.notify(tr("Copy a board, a table of edges or a file first."))

    def _choose_file(self) -> None:
        folder, filters = str(settings.last_folder()), imports.file_filter()
        name, _ = QFileDialog.getOpenFileName(self._host.widget, tr("Open"), folder, filters)
        if name:
            self.open_path(Path(name))

    def _list_recent(self) -> None:
        self._recent.clear()
        self._recent.setToolTipsVisible(True)
        for path in settings.recent_files():
            action = self._recent.addAction(literal(path.name), partial(self.open_path, path))
            action.setToolTip(plain_tip(str(path)))
        if self._recent.isEmpty():
            self._recent.addAction(tr("None yet")).setEnabled(False)

    def _list_examples(self) -> None:
        """The course's puzzles, then everything by kind."""
        everything = examples()
        kinds = dict.fromkeys(example.kind for example in everything)
        for kind in kinds:
            if view_of(kind).is_course_puzzle:
                self._add_example(self._examples, next(each for each in everything if each.kind == kind))
        self._examples.addSeparator()
        for kind in kinds:
            menu = self._examples.addMenu(kind_name(kind))
            menu.setToolTipsVisible(True)
            for example in everything:
                if example.kind == kind:
                    self._add_example(menu, example)

    def _add_example(self, menu: QMenu, example: Example) -> None:
        action = menu.addAction(literal(example.title), partial(self._open_example, example))
        action.setToolTip(plain_tip(example.about))

    def _open_example(self, example: Example) -> None:
        self._host.open_file(example.load())
