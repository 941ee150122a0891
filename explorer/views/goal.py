"""The goal in little room, for a class to check h against while the editor is hidden."""

from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.painters import painter_for
from explorer.painters.base import StatePainter, inset
from explorer.state.document import Document
from explorer.widgets import theme
from explorer.widgets.labels import ElidedLabel

MOST_DRAWN = 12  # nodes: the labels of a larger graph could not be read in a corner of the screen
MOST_NAMED = 20
PICTURE_LINES = 5


class GoalView(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._painter: StatePainter | None = None
        self._whole = False
        self.heading = ElidedLabel(role="heading")
        self.room = QWidget()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(self.heading)
        column.addWidget(self.room)
        document.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._painter is not None:
            with QPainter(self) as qp:
                qp.setRenderHint(QPainter.RenderHint.Antialiasing)
                rect = inset(QRectF(self.room.geometry()), 2)
                if self._whole:
                    self._painter.paint_problem(qp, rect, theme.current())
                else:
                    # Unlike the small picture, this one numbers the platforms.
                    self._painter.paint_terms(qp, rect, self._painter.problem.goal, theme.current(), ())

    def _follow(self) -> None:
        if not self.isVisible():
            return
        file = self._document.file
        problem: Any = file.problem
        pieces = problem.kind not in ("graph", "tour")
        # Searching backward, h is measured to the start.
        self._whole = not pieces or file.method.direction != "forward"
        drawn = pieces or (problem.kind == "graph" and 0 < len(problem.nodes) <= MOST_DRAWN)
        self._painter = painter_for(problem, file.positions) if drawn else None
        words = f"{tr('Goal')}: {_goal_text(problem)}"
        self.heading.setText(words if not pieces else f"{tr('Start')} → {tr('Goal')}" if self._whole else tr("Goal"))
        self.setAccessibleName(words)
        self.room.setFixedHeight(round(self.fontMetrics().height() * PICTURE_LINES * (1 if pieces else 1.4)))
        self.room.setVisible(drawn)
        self.update()


def _goal_text(problem: Any) -> str:
    if problem.kind == "tour":
        return tr("all cities, then {city}", city=problem.start)
    if problem.kind == "graph":
        more = "…" * (len(problem.goal) > MOST_NAMED)
        return tr("any leaf") if problem.goal == "leaves" else ", ".join(problem.goal[:MOST_NAMED]) + more
    return str(problem.text(problem.goal))
