"""The large picture of a state, or of a move under way."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.i18n import tr
from explorer.painters.base import StatePainter
from explorer.views.thumbnails import magnify
from explorer.widgets import theme
from search.problems.problem import State


class Screen(QWidget):
    painted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.painter: StatePainter | None = None
        self._states: Sequence[State] = ()
        self._position = 0.0
        self.setAccessibleName(tr("The puzzle at this move"))
        self.setMinimumHeight(60)

    def show_at(self, states: Sequence[State], position: float) -> None:
        self._states, self._position = states, position
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.painter is not None and self._states:
            with QPainter(self) as qp:
                self.painter.paint_path(qp, magnify(qp, self), self._states, self._position, theme.current())
        self.painted.emit()
