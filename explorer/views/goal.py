"""The goal in little room, for a class to check h against while the editor is hidden."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.catalog import view_of
from explorer.i18n import tr
from explorer.painters import painter_for
from explorer.painters.base import StatePainter, inset
from explorer.state.document import Document
from explorer.views.thumbnails import magnify
from explorer.widgets import theme
from explorer.widgets.labels import ElidedLabel

PICTURE_LINES = 5


class GoalView(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._painter: StatePainter | None = None
        self._whole = False
        self.heading = ElidedLabel(role="heading")
        self.heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.room = QWidget()
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 0, 6, 2)
        column.setSpacing(2)
        column.addWidget(self.heading)
        column.addWidget(self.room)
        document.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._painter is not None:
            with QPainter(self) as qp:
                qp.setRenderHint(QPainter.RenderHint.Antialiasing)
                qp.translate(self.room.pos())
                rect = inset(magnify(qp, self.room), 2)
                paint = self._painter.paint_problem if self._whole else self._painter.paint_goal
                paint(qp, rect, theme.current())

    def _follow(self) -> None:
        if not self.isVisible():
            return
        file = self._document.file
        problem, view = file.problem, view_of(file.problem.kind)
        drawn = view.draws_goal
        # Searching backward, h is measured to the start.
        self._whole = file.method.direction != "forward"
        self._painter = painter_for(problem) if drawn else None
        words = f"{tr('Goal')}: {view.goal_text(problem)}"
        self.heading.setText(words if not drawn else f"{tr('Start')} → {tr('Goal')}" if self._whole else tr("Goal"))
        self.setAccessibleName(words)
        self.room.setFixedHeight(self.fontMetrics().height() * PICTURE_LINES)
        self.room.setVisible(drawn)
        self.update()
