"""The window. It joins the document to the run, assembles the parts, and is the features' `Host`."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.state.document import Document, Draft
from explorer.state.host import Menu
from explorer.state.run import Run
from explorer.threads.job import Job, Progress
from explorer.window import settings
from explorer.window.menus.bar import Menus
from explorer.window.menus.edit import EditMenu
from explorer.window.menus.file import FileMenu, is_openable
from explorer.window.menus.view import ViewMenu
from explorer.window.panels.endings import Endings
from explorer.window.panels.messages import Messages, disk_trouble
from explorer.window.panels.solutions import SolutionBrowser
from explorer.window.panels.status import StatusBar
from explorer.window.panels.workspace import Workspace
from explorer.window.toolbar.strip import Toolbar
from explorer.window.work.desk import Desk, name_of
from explorer.window.work.recovery import Recovery
from explorer.wording.errors import describe
from search.errors import InputError
from search.files.native import ProblemFile

TITLE = "Puzzle Explorer"
SIZE = (1366, 768)
# Each has `actions.install(host)`.
FEATURES: tuple[str, ...] = ("exports", "lab", "classroom")


class MainWindow(QMainWindow):
    language_changed = Signal()

    def __init__(self, drafts: list[Draft]) -> None:
        """Show the first draft, and keep the others for when their kind is chosen."""
        super().__init__()
        self.setAcceptDrops(True)
        self.document = Document(drafts[0].file, parent=self)
        self.document.resume(drafts[0])
        self.run = Run(self)
        self.desk = Desk(self, self.document, drafts[1:])
        self.recovery = Recovery(self, self.desk.unsaved)
        self._handed_over = False
        # Connected before any view, so that none sees a new problem beside the old one's run.
        self.document.problem_changed.connect(self._load_run)
        self.document.method_changed.connect(self._load_run)
        self.document.changed.connect(self._follow_document)
        self._build_parts()
        self._build_menus()
        self._restore_geometry()
        self._follow_document()
        self._load_run()
        self.messages.greet()

    @property
    def widget(self) -> QWidget:
        return self

    def add_action(self, menu: Menu, text: str, key: str | None, slot: Callable[[], object]) -> QAction:
        return self.menus.add(menu, text, key, slot)

    def notify(self, text: str) -> None:
        self.messages.notify(text)

    def start_job(self, label: str, fn: Callable[[Progress], Any], on_done: Callable[[Any], object]) -> Job:
        job = Job(self, fn)
        self.status.watch(job, label)
        job.done.connect(on_done)
        job.failed.connect(self._tell_failure)
        job.ended.connect(job.deleteLater)
        job.start()
        return job

    def open_file(self, file: ProblemFile) -> bool:
        return self.desk.open(Draft(file, None, file))

    def hand_over(self) -> None:
        """Close without asking: another window has taken the drafts."""
        self._handed_over = True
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
        if not self._handed_over and not self.desk.may_close():
            event.ignore()
            return
        self.remember_geometry()
        self.run.close()
        for job in self.findChildren(Job):
            job.cancel()
        for child in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if child.isWindow():
                child.close()
        self.messages.close()
        self.recovery.close()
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
        self.file_menu = FileMenu(self, self.menus, self.desk)
        self.toolbar = Toolbar(self.document, self.run, self.menus, self.desk.switch)
        self.workspace = Workspace(self.document, self.run)
        self.status = StatusBar(self.run)
        self.messages = Messages(self.workspace, self.document, self.desk, self.recovery)
        self.solutions = SolutionBrowser(self, self.workspace.playback)
        self.workspace.add_browser(self.solutions)
        self.setStatusBar(self.status)
        centre = QWidget()
        self.setCentralWidget(centre)
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.toolbar)
        column.addWidget(self.workspace, 1)
        self.run.step_changed.connect(self.messages.end_greeting)
        self.workspace.tree.setFocus()

    def _build_menus(self) -> None:
        menus = self.menus
        self.edit_menu = EditMenu(menus, self.document.undo_stack, self.workspace)
        self.endings = Endings(self, menus, self.workspace.ending, self.solutions)
        self.status.compiling.connect(self.endings.explain_wait)
        self.view_menu = ViewMenu(self)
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
        self.workspace.hint.say(self.document.file.about or name_of(self.document.draft))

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
        self.setWindowTitle(f"{name_of(draft).replace('[*]', '[*][*]')}[*] – {TITLE}")
        self.setWindowModified(draft.modified)
        self.recovery.touch()

    def _tell_failure(self, error: Exception) -> None:
        if isinstance(error, OSError):
            self.messages.notify(disk_trouble(error), "bad")
        elif isinstance(error, InputError | MemoryError):
            self.messages.notify(describe(error), "bad")
        else:
            raise error
