"""The inspector: the selected node, or else the current one, explained."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, QUrl
from PySide6.QtGui import QResizeEvent, QShowEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QHBoxLayout, QTextBrowser, QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.painters import painter_for
from explorer.painters.status import status_name
from explorer.views.algorithm.fine_step import Stage, stage
from explorer.views.inspector.facts import NodeFacts, node_facts
from explorer.views.inspector.page import Page
from explorer.views.trace_query import TraceQuery
from explorer.widgets.actions import add_action, button_for
from explorer.widgets.icons import set_icon
from explorer.widgets.labels import ElidedLabel
from explorer.wording.steps import node_name

if TYPE_CHECKING:
    from explorer.painters.base import StatePainter
    from explorer.state.current_run import Run


class Inspector(QWidget):
    def __init__(self, run: Run) -> None:
        super().__init__()
        self.setAccessibleName(tr("Inspector"))
        self.facts: NodeFacts | None = None
        self.heading = ElidedLabel(role="heading")
        self.text = QTextBrowser()
        self._run = run
        self._painters: dict[bool, StatePainter] = {}  # by side
        self._positions: dict[str, tuple[float, float]] = {}
        self._asked: object = None
        self._query = TraceQuery(self, run)
        self._query.ready.connect(self._show)
        deselect = add_action(self, tr("Inspect the current node"), "Ctrl+Shift+N", partial(run.select, None))
        set_icon(deselect, "close", "muted")
        self._button = button_for(deselect)
        self._lay_out()
        run.cleared.connect(self._forget)
        for signal in (run.trace_changed, run.step_changed, run.phase_changed, run.selection_changed):
            signal.connect(self._refresh)
        self._forget()
        self._refresh()

    def set_positions(self, positions: dict[str, tuple[float, float]]) -> None:
        """Where the user put the cities, which a tour's pictures follow."""
        if positions != self._positions:
            self._positions, self._painters = positions, {}
            self._render()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._render()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._render()

    def _lay_out(self) -> None:
        self.text.setAccessibleName(tr("Inspector"))
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setOpenLinks(False)
        self.text.setMinimumHeight(60)
        self.text.document().setDocumentMargin(1)
        self.text.anchorClicked.connect(self._follow_link)
        self._button.setFixedHeight(self.fontMetrics().height() + 4)
        top = QHBoxLayout()
        top.addWidget(self.heading, 1)
        top.addWidget(self._button)
        top.addStrut(self._button.height())
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(top)
        column.addWidget(self.text, 1)

    def _forget(self) -> None:
        self._painters, self._asked, self.facts = {}, None, None
        self.heading.setText(tr("Inspector"))
        self._button.hide()
        self.text.clear()

    def _refresh(self) -> None:
        run, trace = self._run, self._run.trace
        if trace is None or not trace.size or not self.isVisible():
            return
        self._button.setVisible(run.selection is not None)
        current = int(trace.taken[run.step - 1]) if run.step else int(trace.open_rows(0)[0])
        question = (run.step, current if run.selection is None else run.selection, stage(run) is not Stage.TAKEN)
        if (question, run.finished) != self._asked:
            self._asked = (question, run.finished)
            self._query.ask(partial(node_facts, trace, *question))

    def _show(self, facts: NodeFacts) -> None:
        self.facts = facts
        parts = [
            tr("Node {name}", name=node_name(facts.trace, facts.row)),
            status_name(facts.status, facts.trace.method),
        ]
        if facts.trace.method.direction != "forward":
            parts.append(tr("backward") if facts.trace.is_backward(facts.row) else tr("forward"))
        self.heading.setText(" · ".join(parts))
        self._render()

    def _render(self) -> None:
        facts = self.facts
        if facts is None:
            return
        side = facts.aim is facts.trace.problem
        if side not in self._painters:
            self._painters[side] = painter_for(facts.aim, self._positions)
        line = self.fontMetrics().height()
        page = Page(facts, self._painters[side], self.size() - QSize(0, line + 14), line, self.devicePixelRatioF())
        top = self.text.verticalScrollBar().value()
        for name, image in page.images.items():
            self.text.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        self.text.setHtml(page.html)
        self.text.verticalScrollBar().setValue(top)

    def _follow_link(self, url: QUrl) -> None:
        trace, row = self._run.trace, int(url.path())
        if trace is not None and row < trace.size_at(self._run.step):
            self.text.verticalScrollBar().setValue(0)
            self._run.select(row)
