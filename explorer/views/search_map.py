"""The problem with the search on it, for a class to follow while the editor is hidden."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from explorer.catalog import view_of
from explorer.painters import painter_for
from explorer.painters.base import SearchPicture
from explorer.views.thumbnails import magnify
from explorer.views.trace_query import TraceQuery
from explorer.widgets import theme

if TYPE_CHECKING:
    from explorer.state.current_run import Run
    from explorer.state.document import Document


class SearchMap(QWidget):
    def __init__(self, document: Document, run: Run) -> None:
        super().__init__()
        self._document, self._run = document, run
        self.picture: SearchPicture | None = None
        self._query = TraceQuery(self, run)
        self._query.ready.connect(self._show)
        for signal in (document.changed, run.cleared, run.trace_changed, run.step_changed, run.selection_changed):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture is not None:
            with QPainter(self) as qp:
                self.picture.draw(qp, magnify(qp, self, 0.8 if self.picture.crowded else 1), theme.current())

    def _refresh(self) -> None:
        file, run = self._document.file, self._run
        if self.isVisible() and view_of(file.problem.kind).has_map(file.problem):
            trace = run.trace if run.trace is not None and run.trace.problem == file.problem else None
            painter = painter_for(file.problem, file.positions)
            self._query.ask(partial(painter.search_picture, trace, run.step, run.selection))

    def _show(self, picture: SearchPicture) -> None:
        self.picture = picture
        self.update()
