"""The file in which a running copy keeps its unsaved drafts.

Each copy writes one journal and holds a lock beside it. A journal whose lock is free was left by a copy that died,
and only such a journal is ever offered.
"""

import json
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from explorer.state.draft import Draft, file_in
from explorer.state.settings import recovery_folder
from search.errors import Cancelled, InputError
from search.files.atomic import replacing

PIECE = 1 << 20  # Characters escaped in one call, which holds the GIL.
LONGEST_WRITE = 3600  # seconds


class Journal:
    def __init__(self, path: Path | None = None) -> None:
        """By default a new one, which is not on disk until there is something to keep."""
        self._path = path or recovery_folder() / f"{uuid.uuid4().hex}.json"
        self._lock = QLockFile(str(self._path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # A lock goes stale when its process dies, never by age.
        self._writing = threading.Lock()
        self._discarded = False

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def read(self) -> list[Draft]:
        return [
            Draft(file_in(entry["text"]), entry["path"] and Path(entry["path"]), saved_time=entry.get("saved_time"))
            for entry in json.loads(self._path.read_text(encoding="utf-8"))
        ]

    def write(self, drafts: list[Draft]) -> None:
        """Replace its contents, unless it has been discarded."""
        texts = {draft: draft.text() for draft in drafts}
        with self._writing, suppress(Cancelled):
            if not texts:
                self._remove()
            elif not self._discarded:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self.claim()
                with replacing(self._path) as temporary, temporary.open("w", encoding="utf-8") as stream:
                    stream.writelines(self._pieces(texts))

    def discard(self) -> None:
        self._discarded = True
        with self._writing:
            self._remove()

    def _remove(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        self.release()

    def _pieces(self, texts: dict[Draft, str]) -> Iterator[str]:
        """A JSON list with an object for each draft."""
        for index, (draft, text) in enumerate(texts.items()):
            path, saved_time = json.dumps(draft.path and str(draft.path)), json.dumps(draft.saved_time)
            yield f'{"," if index else "["}{{"path": {path}, "saved_time": {saved_time}, "text": "'
            for at in range(0, len(text), PIECE):
                if self._discarded:
                    raise Cancelled
                yield json.dumps(text[at : at + PIECE])[1:-1]
            yield '"}'
        yield "]"


def _sweep() -> None:
    """Remove what a copy leaves if it dies in the middle of a write."""
    for path in recovery_folder().glob("*.lock"):
        journal = Journal(path.with_suffix(".json"))
        if not path.with_suffix(".json").exists() and journal.claim():
            journal.release()
    for path in recovery_folder().glob(".*.json"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > LONGEST_WRITE:
                path.unlink()


def find_abandoned() -> tuple[Journal, list[Draft]] | None:
    """A dead copy's journal, now claimed so that no other copy offers it, and the work in it."""
    _sweep()
    for path in sorted(recovery_folder().glob("[0-9a-f]*.json")):
        journal = Journal(path)
        if journal.claim():
            try:
                return journal, journal.read()
            except (OSError, ValueError, LookupError, TypeError, InputError):
                journal.release()  # Left in place: a newer version may have written it.
    return None
