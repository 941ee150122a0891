"""Keeps unsaved edits in a journal, so that they survive a kill or a power cut, and finds those that did."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.state.draft import Draft
from explorer.threads.latest import Latest
from explorer.window.work.journal import Journal, find_abandoned

DELAY_MS = 300


class Recovery(QObject):
    """Journals are read and written off the GUI thread."""

    failed = Signal(object)
    """Only the first time."""
    abandoned_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.abandoned: list[Draft] = []
        """The work in one dead copy's journal."""
        self._found: Journal | None = None
        self._restored: list[Journal] = []
        self._journal = Journal()
        self._unsaved: list[Draft] = []
        self._warned = False
        self._writer, self._finder = Latest(self), Latest(self)
        self._writer.ready.connect(self._on_written)
        self._finder.ready.connect(self._on_found)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._write)
        self._finder.submit(find_abandoned)

    def keep(self, unsaved: list[Draft]) -> None:
        """Make these the journal's contents, shortly."""
        if set(unsaved) != set(self._unsaved) and not self._timer.isActive():
            self._timer.start()
        self._unsaved = unsaved

    def mark_restored(self) -> None:
        """The old journal goes only once its work is safe in this copy's own."""
        assert self._found is not None
        self._restored.append(self._found)
        self._write()
        self._find_next()

    def discard_abandoned(self) -> None:
        assert self._found is not None
        self._found.discard()
        self._find_next()

    def close(self) -> None:
        """The user has saved or discarded everything. Work that was only offered is offered again next time."""
        self._timer.stop()
        self._writer.drop()
        self._finder.drop()
        for journal in (self._journal, *self._restored):
            journal.discard()
        if self._found is not None:
            self._found.release()

    def _find_next(self) -> None:
        self._on_found(None)
        self._finder.submit(find_abandoned)

    def _on_found(self, found: tuple[Journal, list[Draft]] | None) -> None:
        self._found, self.abandoned = found or (None, [])
        self.abandoned_changed.emit()

    def _write(self) -> None:
        self._writer.submit(partial(_write_journal, self._journal, self._unsaved, self._restored.copy()))

    def _on_written(self, error: OSError | None) -> None:
        if error is not None and not self._warned:
            self._warned = True
            self.failed.emit(error)


def _write_journal(journal: Journal, drafts: list[Draft], restored: list[Journal]) -> OSError | None:
    try:
        journal.write(drafts)
    except OSError as error:
        return error
    for old in restored:
        old.discard()
    return None
