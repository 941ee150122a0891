"""The algorithm pane: the method's numbered lines as a list or a flowchart, and the fine step through them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from explorer.i18n import tr
from explorer.views.algorithm.fine_step import NO_LINES, line_route
from explorer.views.algorithm.flowchart import Flowchart
from explorer.views.algorithm.line_list import LineList
from explorer.widgets.actions import add_action, add_switch, button_for
from explorer.widgets.labels import ElidedLabel
from explorer.wording.algorithms import Line, algorithm_lines, passes_goals
from explorer.wording.names import algorithm_name, entry_of

if TYPE_CHECKING:
    from explorer.state.current_run import Run

FOLLOWED_SPEED = 5  # steps a second


class AlgorithmPane(QWidget):
    content_changed = Signal()

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.setAccessibleName(tr("Algorithm"))
        self.lines: list[Line] = []
        self.lit: int | None = None
        self._run = run
        self._route = NO_LINES
        self._past_goals = False
        self._entering: int | None = None  # the step that a fine step is waiting for
        self._views: tuple[LineList, Flowchart] = (LineList(), Flowchart())
        self._areas = [_scrolled(view) for view in self._views]
        self._stack = QStackedWidget()
        for area in self._areas:
            self._stack.addWidget(area)
        add_action(self, tr("Fine step back"), "Shift+F9", self.fine_step_back, "chevron-up")
        add_action(self, tr("Fine step"), "F9", self.fine_step, "chevron-down")
        self.flowchart = add_switch(self, tr("Flowchart"), "F12", self._switch_view, False, "flowchart")
        self._title = ElidedLabel(tr("Algorithm"), "heading")
        self._lay_out()
        # Lines have their places only once the layout has run.
        self._reveal = QTimer(self, singleShot=True, interval=0)
        self._reveal.timeout.connect(self._scroll_to_lit)
        run.running_changed.connect(self._light)
        run.cleared.connect(self._forget)
        run.trace_changed.connect(self._on_trace)
        run.step_changed.connect(self._on_step)
        run.phase_changed.connect(self._light)
        self._on_trace()

    def fine_step(self) -> None:
        """Light the next line; after a step's last line, take the next step and light its first."""
        run, visited = self._run, self._route.visited
        if run.running:
            run.pause()
        if self.lit is not None and self.lit != visited[-1]:
            run.set_phase(visited[visited.index(self.lit) + 1])
        elif not run.finished:
            self._entering = run.step + 1
            run.step_forward()

    def fine_step_back(self) -> None:
        run, visited = self._run, self._route.visited
        run.pause()
        if self.lit is not None and self.lit != visited[0]:
            run.set_phase(visited[visited.index(self.lit) - 1])
        elif run.step > 0:
            run.step_back()
            run.set_phase(self._route.visited[-1])

    def heights(self, width: int) -> list[int]:
        """The least that shows everything, and the most that is of use."""
        heading = self.sizeHint().height() - self._stack.sizeHint().height()
        return [heading + height for height in self._views[self._stack.currentIndex()].heights(width)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._reveal.start()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            for view in self._views:
                view.set_lines(self.lines)
            self.content_changed.emit()

    def _lay_out(self) -> None:
        heading = QHBoxLayout()
        heading.setSpacing(0)
        heading.addWidget(self._title, 1)
        for action in self.actions():
            heading.addWidget(button_for(action))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(heading)
        column.addWidget(self._stack, 1)

    def _switch_view(self, chart: bool) -> None:
        self._stack.setCurrentIndex(int(chart))
        self.content_changed.emit()
        self._light()

    def _forget(self) -> None:
        self._entering, self._route = None, NO_LINES
        self._light()
        self._on_trace()

    def _on_trace(self) -> None:
        """A named method can be read before its search is ready. An automatic one is known only then."""
        run = self._run
        method = run.trace.method if run.trace is not None else run.method
        past_goals = run.trace is not None and passes_goals(run.trace)
        if method is not None and method.algorithm and (past_goals != self._past_goals or not self._route.visited):
            self._past_goals, self._route = past_goals, NO_LINES
            self._light()  # The old route may not fit the new lines.
            self._set_lines(algorithm_lines(method, past_goals))
            self._title.setText(algorithm_name(entry_of(method)))  # In a presentation nothing else names it.
        self._follow()

    def _set_lines(self, lines: list[Line]) -> None:
        if lines != self.lines:
            self.lines = lines
            for view in self._views:
                view.set_lines(lines)
            self.content_changed.emit()

    def _on_step(self) -> None:
        entering, self._entering = self._entering, None
        self._follow()
        if entering == self._run.step and not self._run.running:
            self._run.set_phase(self._route.visited[0])

    def _follow(self) -> None:
        run = self._run
        self._route = NO_LINES if run.trace is None else line_route(self.lines, run.trace, run.step)
        self._light()

    def _light(self) -> None:
        phase, visited = self._run.phase, self._route.visited
        self.lit = phase if phase in visited else self._route.rest if visited else None
        for view in self._views:
            view.light(self._route, self.lit)
        self._reveal.start()

    def _scroll_to_lit(self) -> None:
        # At speed the lit line would make the pane shake.
        hurried = self._run.running and (self._run.speed is None or self._run.speed > FOLLOWED_SPEED)
        if self.lit is not None and not hurried:
            shown = self._stack.currentIndex()
            place = self._views[shown].place_of(self.lit).toRect()
            self._areas[shown].ensureVisible(0, place.center().y(), 0, place.height() // 2 + 12)


def _scrolled(view: QWidget) -> QScrollArea:
    view.setObjectName("content")
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidgetResizable(True)
    area.setWidget(view)
    return area
