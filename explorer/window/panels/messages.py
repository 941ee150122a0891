"""What the window tells the user outside a search: notices, hints, and the offer of recovered work."""

import errno
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from explorer.catalog import view_of
from explorer.i18n import tr
from explorer.state import settings
from explorer.state.document import Document
from explorer.widgets.desktop import open_outside
from explorer.widgets.notice import Offer
from explorer.window.panels.status import StatusBar
from explorer.window.panels.workspace import Workspace
from explorer.window.work.open_drafts import OpenDrafts
from explorer.window.work.recovery import Recovery
from explorer.wording.errors import describe

READING_MS_PER_LETTER = 80
SHORTEST_MS = 2500
MS_PER_OFFER = 6000


def _disk_trouble(error: OSError) -> str:
    name = Path(str(error.filename or "")).name
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return tr("{name} was not written: the disk is full. Any earlier version is unchanged.", name=name)
    if error.errno == errno.EBUSY:
        return describe(error)
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return tr("{name} was not written: the file or its folder is read-only. Choose another place.", name=name)
    return tr("{name} was not written: {reason}.", name=name, reason=error.strerror or error)


class Messages(QObject):
    def __init__(
        self, workspace: Workspace, status: StatusBar, document: Document, drafts: OpenDrafts, recovery: Recovery
    ) -> None:
        super().__init__(workspace)
        self._workspace, self._status = workspace, status
        self._document, self._drafts, self._recovery = document, drafts, recovery
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._end_passing)
        workspace.hint.close_button.clicked.connect(self.end_greeting)
        document.problem_changed.connect(workspace.hint.hide)
        document.replaced.connect(self._introduce)
        drafts.saving.connect(self._on_saving)
        drafts.saved.connect(self._on_saved)
        drafts.save_failed.connect(self._on_save_failed)
        recovery.failed.connect(self._on_recovery_failed)
        recovery.abandoned_changed.connect(self._offer_recovery)

    def notify(self, text: str, tone: str = "info", offers: tuple[Offer, ...] = ()) -> None:
        """Bad news stays under the tree until it is dismissed. The rest stays long enough to be read.

        That goes in the status bar if it can, so that nothing moves to make room for it.
        """
        self._end_passing()
        if tone == "bad":
            self._workspace.notice.say(text, tone, offers)
            return
        if not self._status.say(text, tone, offers):
            self._workspace.notice.say(text, tone, offers)
        self._timer.start(SHORTEST_MS + READING_MS_PER_LETTER * len(text) + MS_PER_OFFER * len(offers))

    def notify_saved(self, path: Path, remark: str) -> None:
        offers = (
            Offer(tr("Open"), partial(open_outside, path)),
            Offer(tr("Show folder"), partial(open_outside, path.parent)),
        )
        saved = tr("Saved {name}.", name=path.name)
        self.notify(f"{saved} {remark}".strip(), "good", offers)

    def tell_failure(self, error: Exception, offers: tuple[Offer, ...] = ()) -> None:
        self.notify(_disk_trouble(error) if isinstance(error, OSError) else describe(error), "bad", offers)

    def end_failure(self) -> None:
        """The user has gone on to something else. Only a failed save stays, as it is still to be dealt with."""
        if self._workspace.notice.tone == "bad" and not self._workspace.notice.buttons:
            self._workspace.notice.hide()

    def greet(self) -> None:
        if settings.recall("hint") == "read" or not view_of(self._document.problem.kind).editor:
            self._show_about()
        else:
            text = tr("Press Run to watch the search, or F10 for one step. Drag the pieces to set your own puzzle.")
            self._workspace.hint.say(text)
        self._offer_recovery()

    def end_greeting(self) -> None:
        """The first launch's hint has been dismissed, or followed."""
        if settings.recall("hint") != "read":
            settings.remember("hint", "read")
            self._workspace.hint.hide()

    def _show_about(self) -> None:
        """The file's line on what to watch for."""
        if self._document.file.about:
            self._workspace.hint.say(self._document.file.about)
        else:
            self._workspace.hint.hide()

    def _end_passing(self) -> None:
        self._timer.stop()
        self._status.notice.hide()
        if self._workspace.notice.tone != "bad":
            self._workspace.notice.hide()

    def _introduce(self) -> None:
        self.end_greeting()
        self._end_passing()
        self.end_failure()
        self._show_about()

    def _on_saving(self, path: Path) -> None:
        self._workspace.notice.hide()
        self.notify(tr("Saving {name}…", name=path.name))
        self._timer.stop()

    def _on_saved(self, path: Path) -> None:
        self.notify(tr("Saved {name}.", name=path.name), "good")

    def _on_save_failed(self, error: Exception, place: str) -> None:
        self.tell_failure(error, (Offer(tr("Save as…"), partial(self._save_elsewhere, place)),))

    def _save_elsewhere(self, place: str) -> None:
        self._drafts.switch(place)
        self._drafts.save_as(place)

    def _on_recovery_failed(self, error: OSError) -> None:
        text = tr("Unsaved edits can't be kept safe from a crash: {reason}.", reason=error.strerror or error)
        self.notify(text, "bad")

    def _offer_recovery(self) -> None:
        if not self._recovery.abandoned:
            self._workspace.recovered.hide()
            return
        names = ", ".join(draft.name for draft in self._recovery.abandoned)
        offers = [Offer(tr("Restore"), self._restore), Offer(tr("Discard"), self._recovery.discard_abandoned)]
        self._workspace.recovered.say(tr("Unsaved work from last time: {names}.", names=names), "bad", offers)

    def _restore(self) -> None:
        if all(self._drafts.open(draft) for draft in reversed(self._recovery.abandoned)):
            self._recovery.mark_restored()
