"""What the window tells the user outside a search: notices, hints, and the offer of recovered work."""

import errno
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from explorer.i18n import tr
from explorer.state.document import Document, Draft
from explorer.widgets.banner import Offer
from explorer.window import settings
from explorer.window.panels.workspace import Workspace
from explorer.window.work.desk import Desk, name_of
from explorer.window.work.recovery import Journal, Recovery, find_abandoned

READING_MS_PER_LETTER = 80
SHORTEST_MS = 2500


def disk_trouble(error: OSError) -> str:
    name = Path(str(error.filename or "")).name
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return tr("{name} was not written: the disk is full. Any earlier version is unchanged.", name=name)
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return tr("{name} was not written: the file or its folder is read-only. Choose another place.", name=name)
    return tr("{name} was not written: {reason}.", name=name, reason=error.strerror or error)


class Messages(QObject):
    def __init__(self, workspace: Workspace, document: Document, desk: Desk, recovery: Recovery) -> None:
        super().__init__(workspace)
        self._workspace, self._document, self._desk, self._recovery = workspace, document, desk, recovery
        self._abandoned: tuple[Journal, list[Draft]] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(workspace.notice.hide)
        workspace.hint.close_button.clicked.connect(self.end_greeting)
        document.problem_changed.connect(workspace.hint.hide)
        document.replaced.connect(self._introduce)
        desk.saved.connect(self._on_saved)
        desk.save_failed.connect(self._on_save_failed)
        recovery.failed.connect(self._on_recovery_failed)

    def notify(self, text: str, tone: str = "info", offers: tuple[Offer, ...] = ()) -> None:
        """Bad news stays until it is dismissed; the rest, long enough to be read."""
        self._workspace.notice.say(text, tone, offers)
        self._workspace.show_notice()
        self._timer.stop()
        if tone != "bad":
            self._timer.start(SHORTEST_MS + READING_MS_PER_LETTER * len(text))

    def greet(self) -> None:
        if settings.recall("hint") == "read":
            self.show_about()
        else:
            text = tr("Press Run to watch the search, or F10 for one step. Drag the pieces to set your own puzzle.")
            self._workspace.hint.say(text)
        self._offer_recovery()

    def end_greeting(self) -> None:
        """The first launch's hint has been dismissed, or followed."""
        if settings.recall("hint") != "read":
            settings.remember("hint", "read")
            self._workspace.hint.hide()

    def show_about(self) -> None:
        """The file's line on what to watch for."""
        if self._document.file.about:
            self._workspace.hint.say(self._document.file.about)
        else:
            self._workspace.hint.hide()

    def close(self) -> None:
        if self._abandoned is not None:
            self._abandoned[0].release()
            self._abandoned = None

    def _introduce(self) -> None:
        self.end_greeting()
        self._workspace.notice.hide()
        self.show_about()

    def _on_saved(self, path: Path) -> None:
        settings.remember("folder", str(path.absolute().parent))
        self.notify(tr("Saved {name}.", name=path.name), "good")

    def _on_save_failed(self, error: OSError) -> None:
        self.notify(disk_trouble(error), "bad", (Offer(tr("Save as…"), self._desk.save_as),))

    def _on_recovery_failed(self, error: OSError) -> None:
        text = tr("Unsaved edits can't be kept safe from a crash: {reason}.", reason=error.strerror or error)
        self.notify(text, "bad")

    def _offer_recovery(self) -> None:
        self._abandoned = find_abandoned()
        if self._abandoned is None:
            self._workspace.recovered.hide()
            return
        names = ", ".join(name_of(draft) for draft in self._abandoned[1])
        offers = [Offer(tr("Restore"), self._restore), Offer(tr("Discard"), self._discard)]
        self._workspace.recovered.say(tr("Unsaved work from last time: {names}.", names=names), "bad", offers)

    def _restore(self) -> None:
        assert self._abandoned is not None
        if not all(self._desk.open(draft) for draft in reversed(self._abandoned[1])):
            return
        # The old journal goes only once the work is safe in this copy's own.
        if self._recovery.write_now():
            self._discard()
        else:
            self._workspace.recovered.hide()

    def _discard(self) -> None:
        assert self._abandoned is not None
        self._abandoned[0].discard()
        self._offer_recovery()
