"""The window. It joins the document to the run, assembles the parts, and is the features' `Host`."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QVBoxLayout, QWidget

from explorer.catalog import SCRIPTED_VIEWS
from explorer.i18n import tr
from explorer.state import settings
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.state.draft import Draft
from explorer.state.host import Menu
from explorer.threads.job import Job
from explorer.window.menu_bar import Menus
from explorer.window.menus.appearance import Appearance
from explorer.window.menus.edit import EditMenu
from explorer.window.menus.file import FileMenu, is_openable
from explorer.window.menus.lecture import LectureMenu
from explorer.window.menus.view import ViewMenu
from explorer.window.panels.endings import Endings
from explorer.window.panels.messages import Messages
from explorer.window.panels.pace import Pace
from explorer.window.panels.status import StatusBar
from explorer.window.panels.workspace import Workspace
from explorer.window.presentation.mode import Presentation
from explorer.window.toolbar.strip import Toolbar
from explorer.window.work.open_drafts import OpenDrafts
from explorer.window.work.recovery import Recovery
from explorer.window.work.waiting import wait_for
from search.common.progress import Progress
from search.files.lecture import Lecture
from search.files.native import ProblemFile
from search.kinds import KINDS

TITLE = "Puzzle Explorer"
SIZE = (1366, 768)
# Each has `actions.install(host)`.
FEATURES = ("exports", "lab", "classroom")


class MainWindow(QMainWindow):
    language_changed = Signal()

    def __init__(self, drafts: list[Draft], recovery: Recovery) -> None:
        """Show the first draft, and keep the others for when their kind is chosen."""
        super().__init__()
        self.setAcceptDrops(True)
        self.document = Document(drafts[0].file, parent=self)
        self.document.resume(drafts[0])
        self.run = Run(self)
        self.drafts = OpenDrafts(self, self.document, drafts[1:])
        self._recovery = recovery
        self._asking_to_close = self._handed_over = False
        self._may_close = False  # The user has dealt with all unsaved work.
        # Connected before any view, so that none sees a new problem beside the old one's run.
        self.document.problem_changed.connect(self._load_run)
        self.document.method_changed.connect(self._load_run)
        self.document.changed.connect(self._follow_document)
        self.drafts.changed.connect(self._keep_unsaved)
        self._build_parts()
        self._build_menus()
        self._restore_geometry()
        self._follow_document()
        self._load_run()
        self.messages.greet()

    @property
    def widget(self) -> QWidget:
        return self

    def room_beside_problem(self) -> QRect:
        editor, room = self.workspace.cards["editor"], self.rect()
        room.setTop(self.workspace.mapTo(self, QPoint()).y())
        if editor.isVisible() and not self.workspace.enlarge.isChecked():
            room.setLeft(editor.mapTo(self, editor.rect().topRight()).x())
        return room.translated(self.mapToGlobal(QPoint()))

    def add_action(self, menu: Menu, text: str, key: str | None, slot: Callable[[], object]) -> QAction:
        return self.menus.add(menu, text, key, slot)

    def notify(self, text: str) -> None:
        self.messages.notify(text)

    def notify_saved(self, path: Path, remark: str = "") -> None:
        self.messages.notify_saved(path, remark)

    def start_job(
        self, label: str, fn: Callable[[Progress], Any], on_done: Callable[[Any], object], *, writes_file: bool = False
    ) -> Job:
        job = Job(self, fn, writes_file=writes_file)
        self.messages.end_failure()
        self.status.watch(job, label)
        job.done.connect(on_done)
        job.failed.connect(self.messages.tell_failure)
        job.ended.connect(job.deleteLater)
        job.start()
        return job

    def open_file(self, file: ProblemFile, path: Path | None = None, time: int | None = None) -> bool:
        opened = self.drafts.open(Draft(file, path, saved=file, saved_time=time))
        if opened and path is not None:
            settings.add_recent_file(path)
        return opened

    def open_lecture(self, lecture: Lecture, path: Path | None = None, time: int | None = None) -> bool:
        opened = self.lecture_menu.open(lecture, path, time)
        if opened and path is not None:
            settings.add_recent_file(path)
        return opened

    def take_over(self, other: "MainWindow") -> None:
        """Carry on with the search and the results of the window that this one replaces."""
        self.run.take_over(other.run)
        self.presentation.clicker.index = other.presentation.clicker.index
        self.document.comparison = other.document.comparison
        for formula in other.document.formulas:
            self.document.remember_formula(formula)

    def finish_work(self) -> bool:
        """Wait for edits, saves and exports under way. False if one fails or the user stops waiting."""
        return self.drafts.finish_editing() and wait_for(
            self._writing(), self, tr("Waiting until the file is written…")
        )

    def hand_over(self) -> None:
        """Close without asking, and leave the journal: another window has taken the drafts."""
        self._handed_over = self._may_close = True
        self.close()

    def remember_geometry(self) -> None:
        if not self.isFullScreen():
            settings.remember("layout/window", bytes(self.saveGeometry().toHex().data()).decode())

    def reset_layout(self) -> None:
        self.workspace.reset_layout()
        if not self.isFullScreen():
            self.showNormal()
            self._restore_geometry()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and (self._writing() or self.drafts.would_lose_work()):
            # Asked later: while this handler runs, Qt grants any further request to close without calling it.
            if not self._asking_to_close:
                self._asking_to_close = True
                QTimer.singleShot(0, self, self._ask_and_close)
            event.ignore()
            return
        if not self._handed_over:
            self._recovery.close()
        self.remember_geometry()
        self.run.close()
        for job in self.findChildren(Job):
            job.cancel()
        for child in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if child.isWindow():
                child.close()
        settings.flush()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if is_openable(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.file_menu.open_data(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _build_parts(self) -> None:
        self.menus = Menus(self)
        self.file_menu = FileMenu(self, self.menus, self.drafts)
        kinds = [*KINDS, *(draft.place for draft in self.drafts.all() if draft.place in SCRIPTED_VIEWS)]
        self.toolbar = Toolbar(self.document, self.run, self.menus, self.drafts.switch, kinds)
        self.workspace = Workspace(self)
        self.status = StatusBar(self.run)
        self.messages = Messages(self.workspace, self.status, self.document, self.drafts, self._recovery)
        self.setStatusBar(self.status)
        centre = QWidget()
        self.setCentralWidget(centre)
        self._column = column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.toolbar)
        column.addWidget(self.workspace, 1)
        self.run.step_changed.connect(self.messages.end_greeting)
        self.workspace.tree.setFocus()

    def _build_menus(self) -> None:
        menus = self.menus
        self.edit_menu = EditMenu(menus, self.document, self.workspace)
        self.endings = Endings(self, menus, self.workspace.ending, self.workspace.solutions)
        self.pace = Pace(self, self.workspace.pace)
        self.view_menu = ViewMenu(menus, self.workspace, self.reset_layout)
        self.presentation = Presentation(self, self, menus, self.toolbar, self.workspace, self.drafts)
        self._column.addWidget(self.presentation.stage, 1)
        self.lecture_menu = LectureMenu(self, menus, self.drafts, self.presentation)
        self.appearance = Appearance(self, menus, self.language_changed.emit)
        menus.add("help", tr("Manual"), "F1", self.show_manual)
        menus.add("help", tr("About this problem"), "Ctrl+F1", self._describe_problem)
        for name in FEATURES:
            import_module(f"explorer.{name}.actions").install(self)
        menus["file"].addSeparator()
        menus.add("file", tr("Quit"), "Ctrl+Q", self.close)

    def show_manual(self) -> QWidget:
        from explorer.window.manual import Manual

        manual = self.findChild(Manual) or Manual(self)
        manual.show()
        manual.raise_()
        manual.activateWindow()
        return manual

    def _describe_problem(self) -> None:
        self.workspace.hint.say(self.document.file.about or self.document.draft.name)

    def _restore_geometry(self) -> None:
        if not self.restoreGeometry(QByteArray.fromHex(settings.recall("layout/window").encode())):
            room = self.screen().availableSize()
            self.resize(min(SIZE[0], room.width()), min(SIZE[1], room.height()))
            if room.width() <= SIZE[0] or room.height() <= SIZE[1]:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _load_run(self) -> None:
        file = self.document.file
        if self.run.problem is not file.problem or self.run.method is not file.method:
            self.run.load(file.problem, file.method)

    def _follow_document(self) -> None:
        draft = self.document.draft
        self.setWindowTitle(f"{draft.name.replace('[*]', '[*][*]')}[*] – {TITLE}")
        self.setWindowModified(draft.modified)

    def _keep_unsaved(self) -> None:
        self._recovery.keep(self.drafts.unsaved())

    def _writing(self) -> list[Job]:
        return [job for job in self.findChildren(Job) if job.writes_file and job.running]

    def _ask_and_close(self) -> None:
        try:
            self._may_close = self.finish_work() and self.drafts.may_close()
        finally:
            self._asking_to_close = False
        if self._may_close:
            self.close()
