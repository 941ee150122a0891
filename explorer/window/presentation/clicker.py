"""What a clicker's two buttons do: they go through a search, and from one stop of a lecture to the next."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal

from explorer.lectures.moments import after, before, reaches
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.window.presentation.cursor import Cursor
from explorer.window.work.open_drafts import OpenDrafts
from search.files.lecture import Lecture, Moment, Stop


class Clicker(QObject):
    stop_shown = Signal(object)

    def __init__(self, cursor: Cursor, run: Run, document: Document, drafts: OpenDrafts) -> None:
        super().__init__(cursor)
        self.index = 0
        """Of the stop that was last shown."""
        self.by_lines = False
        self._cursor, self._run, self._document, self._drafts = cursor, run, document, drafts
        self._left_at: dict[int, tuple[Stop, Moment]] = {}  # Where going back into a stop resumes.
        self._presses: deque[Callable[[], None]] = deque()  # Made before the search had caught up.
        cursor.arrived.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)
        run.failed.connect(self._presses.clear)

    @property
    def lecture(self) -> Lecture:
        return self._drafts.lecture.file

    @property
    def stop(self) -> Stop | None:
        """None while the window shows a problem of its own."""
        stops = self.lecture.stops
        return stops[self.index] if self._document.draft.of_stop and self.index < len(stops) else None

    def forward(self) -> None:
        self._presses.append(self._forward)
        self._catch_up()

    def back(self) -> None:
        self._presses.append(self._back)
        self._catch_up()

    def jump(self, action: Callable[[], object]) -> None:
        """Presses that still wait would otherwise undo it."""
        self._presses.clear()
        action()

    def show_stop(self, index: int) -> None:
        self._presses.clear()
        self._enter(index)

    def _catch_up(self) -> None:
        while self._presses and not self._cursor.travelling:
            self._presses.popleft()()

    def _scripted(self) -> Stop | None:
        """The stop, unless the lecturer has changed its problem or method. That search is then gone through whole."""
        stop, file = self.stop, self._document.file
        return stop if stop and (stop.file.method, stop.file.problem) == (file.method, file.problem) else None

    def _forward(self) -> None:
        trace, stop, now = self._run.trace, self._scripted(), self._cursor.now
        moment = None if trace is None or (stop and stop.pace == "leap") else after(trace, now, self.by_lines)
        sequel = stop and self.lecture.sequel(self.index)
        if trace is not None and moment is not None and not (sequel and reaches(trace, moment, sequel.moment)):
            self._cursor.go(moment)
        elif self.stop is not None:
            if stop is not None:
                self._left_at[self.index] = (stop, now)
            self._enter(self.index + 1)

    def _back(self) -> None:
        trace, stop, now = self._run.trace, self._scripted(), self._cursor.now
        moment = None if trace is None else before(trace, now, self.by_lines)
        if trace is not None and moment is not None and not (stop and reaches(trace, stop.moment, now)):
            self._cursor.go(stop.moment if stop and reaches(trace, stop.moment, moment) else moment, stop)
        elif self.stop is not None:
            self._enter(self.index - 1, resume=True)

    def _enter(self, index: int, resume: bool = False) -> None:
        stops = self.lecture.stops
        if 0 <= index < len(stops) and self._drafts.open_stop((stop := stops[index]).file):
            self.index = index
            self.stop_shown.emit(stop)
            left, moment = self._left_at.get(index, (stop, stop.moment))
            self._cursor.go(moment if resume and left is stop else stop.moment, stop)
