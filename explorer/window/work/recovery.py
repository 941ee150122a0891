"""Keeps unsaved edits on disk, so that they survive a kill or a power cut.

Each running copy writes one journal and holds a lock beside it. A journal whose lock is free was left by a copy
that died, and only such a journal is ever offered.
"""

import json
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from explorer.state.document import Draft
from explorer.threads.latest import Latest
from explorer.window.settings import recovery_folder
from search.errors import InputError
from search.files.atomic import replacing
from search.files.native import dumps, loads

DELAY_MS = 300


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # A lock goes stale when its process dies, never by age.
        self._writing = threading.Lock()
        self._discarded = False

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def read(self) -> list[Draft]:
        entries = json.loads(self._path.read_text(encoding="utf-8"))
        return [Draft(loads(entry["text"]), entry["path"] and Path(entry["path"]), None) for entry in entries]

    def write(self, drafts: list[Draft]) -> OSError | None:
        """Replace the journal's contents. Runs off the GUI thread, so a failure is returned."""
        entries = [{"text": dumps(draft.file), "path": draft.path and str(draft.path)} for draft in drafts]
        try:
            with self._writing:
                if not entries:
                    self._path.unlink(missing_ok=True)
                elif not self._discarded:
                    self._store(json.dumps(entries))
        except OSError as error:
            return error
        return None

    def discard(self) -> None:
        with self._writing, suppress(OSError):
            self._discarded = True
            self._path.unlink(missing_ok=True)
        self.release()

    def _store(self, text: str) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self.claim()
        with replacing(self._path) as temporary:
            temporary.write_text(text, encoding="utf-8")


def find_abandoned() -> tuple[Journal, list[Draft]] | None:
    """A dead copy's journal, now claimed so that no other copy offers it, and the work in it."""
    for path in sorted(recovery_folder().glob("[0-9a-f]*.json")):
        journal = Journal(path)
        if journal.claim():
            try:
                return journal, journal.read()
            except (OSError, ValueError, LookupError, TypeError, InputError):
                journal.release()  # Left in place: a newer version may have written it.
    return None


class Recovery(QObject):
    """Writes what `unsaved` returns to this copy's journal, shortly after each `touch`."""

    failed = Signal(object)

    def __init__(self, parent: QObject, unsaved: Callable[[], list[Draft]]) -> None:
        super().__init__(parent)
        self._unsaved = unsaved
        self._journal = Journal(recovery_folder() / f"{uuid.uuid4().hex}.json")
        self._warned = False
        self._writer = Latest(self)
        self._writer.ready.connect(self._on_written)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._write)

    def touch(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def write_now(self) -> bool:
        return self._journal.write(self._unsaved()) is None

    def close(self) -> None:
        self._timer.stop()
        self._writer.drop()
        self._journal.discard()

    def _write(self) -> None:
        self._writer.submit(partial(self._journal.write, self._unsaved()))

    def _on_written(self, error: OSError | None) -> None:
        if error is not None and not self._warned:
            self._warned = True
            self.failed.emit(error)
