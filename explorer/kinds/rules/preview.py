"""The start and its children, each under the name of its move."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from explorer.i18n import tr
from explorer.kinds.rules.painter import RulesPainter
from explorer.painters.base import draw_label
from explorer.widgets import theme
from explorer.wording.names import number
from search.kinds.rules.operators import Attempt
from search.kinds.rules.problem import Rules

LINES = 4.4  # of text, in its height
ARROW = 18


class _Strip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("content")
        self.painter: RulesPainter | None = None
        self.cells: list[tuple[str, tuple[int, ...]]] = []
        self.remark = ""

    def cell_width(self) -> float:
        assert self.painter is not None
        line, size = self.fontMetrics().height(), self.painter.size()
        names = max(self.fontMetrics().horizontalAdvance(name) for name, _ in self.cells)
        return min(9 * line, max(names, min(6 * line, size.width() * (LINES - 1.6) * line / size.height()))) + 12

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.painter is None:
            return
        colours, line, width = theme.current(), self.fontMetrics().height(), self.cell_width()
        with QPainter(self) as qp:
            for place, (name, state) in enumerate(self.cells):
                cell = QRectF(place * width + ARROW * (place > 0), 0, width, self.height()).adjusted(4, 0, -4, -2)
                if cell.intersects(QRectF(event.rect())):
                    qp.setPen(colours.text if place else colours.muted)
                    short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(width) - 8)
                    qp.drawText(cell, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop, short)
                    margin = 0.6 * line * self.painter.is_lettering
                    self.painter.paint(qp, cell.adjusted(0, line + 2 + margin, 0, -margin), state, colours)
            qp.setPen(colours.muted)
            rest = QRectF(self.rect()).adjusted(width + ARROW + 6, line, 0, 0)
            qp.drawText(rest, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, self.remark)
            draw_label(qp, QRectF(width, line, ARROW, self.height() - line), "→", colours.muted, line)


class Preview(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self._strip = _Strip()
        self.setWidget(self._strip)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(tr("Children of the start"))

    def sizeHint(self) -> QSize:
        return QSize(200, round(LINES * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_children(self, problem: Rules, children: list[Attempt]) -> None:
        strip = self._strip
        named = [
            (each.name if each.cost == 1 else f"{each.name} ({number(each.cost)})", each.child) for each in children
        ]
        strip.painter, strip.cells = RulesPainter(problem, {}), [(tr("Start"), problem.start), *named]
        strip.remark = "" if children else tr("No move applies to the start yet.")
        strip.setMinimumWidth(round(len(strip.cells) * strip.cell_width()) + ARROW)
        self.setAccessibleDescription("; ".join(f"{name}: {problem.text(child)}" for name, child in named))
        strip.update()
