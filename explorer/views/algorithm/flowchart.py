"""The algorithm as a flowchart: one column of boxes, loops on the left, exits on the right."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.i18n import tr
from explorer.painters.base import draw_arrowhead
from explorer.views.algorithm.fine_step import NO_LINES, LineRoute
from explorer.widgets import theme
from explorer.widgets.labels import plain_tip
from explorer.wording.algorithms import FAILED, SOLVED, Line

LANE = 8
GAP = 14  # room for a decision's "no"
WIDEST_BOX = 260
NARROW = 18  # lines of text, as a width
SMALLEST_TYPE = 10  # pixels


class Flowchart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Flowchart"))
        self._lines: list[Line] = []
        self._route = NO_LINES
        self._lit: int | None = None

    def set_lines(self, lines: list[Line]) -> None:
        self._lines = lines
        self.setMinimumHeight(self._count() * (self._box_height() + GAP) + GAP)
        self.update()

    def heights(self, width: int) -> tuple[int, int]:
        """With room in each box for two small lines, and for two full ones."""
        least, line = self.minimumHeight(), self.fontMetrics().height()
        return least + self._count() * line // 4, least + self._count() * (line + 4)

    def light(self, route: LineRoute, lit: int | None) -> None:
        if (route, lit) != (self._route, self._lit):
            self._route, self._lit = route, lit
            self.setAccessibleDescription("" if lit is None else self._lines[lit].text)
            self.update()

    def place_of(self, index: int) -> QRectF:
        left, right = LANE * (len(self._loop_targets()) + 1), self._exit_width() + self._yes_width() + 2 * LANE
        width = min(self.width() - left - right, WIDEST_BOX * self.fontMetrics().height() / 15)
        pitch = min((self.height() - GAP) / max(1, self._count()), 2.5 * self._box_height())
        height = max(self._box_height(), round(min(pitch * 0.8, pitch - GAP)))
        box = QRectF(left + (self.width() - left - right - width) / 2, 4 + index * pitch, width, height)
        return QRectF(box.toRect()).translated(0.5, 0.5)

    def event(self, event: QEvent) -> bool:
        """A box's tooltip is its line in full."""
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().event(event)
        under = (index for index in range(self._count()) if self.place_of(index).contains(event.pos()))
        QToolTip.showText(event.globalPos(), plain_tip("".join(self._lines[index].text for index in under)), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qp:
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, line in enumerate(self._lines[: self._count()]):
                self._draw_arrows(qp, index, line)
                self._draw_box(qp, index, line)

    def _count(self) -> int:
        """A last line that only jumps is an arrow, not a box."""
        return sum(line.key != "again" for line in self._lines)

    def _box_height(self) -> int:
        return self.fontMetrics().height() + 6

    def _exit_texts(self) -> tuple[str, str]:
        """For failure and success. A narrow chart leaves the room to its boxes."""
        return ("✗", "✓") if self.width() < NARROW * self.fontMetrics().height() else (tr("Failed"), tr("Solved"))

    def _exit_width(self) -> int:
        return max(map(self.fontMetrics().horizontalAdvance, self._exit_texts())) + 12

    def _yes_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(tr("yes")) + 6

    def _index(self, key: str | None) -> int | None:
        return next((index for index, line in enumerate(self._lines) if line.key == key), None)

    def _loop_targets(self) -> list[int]:
        """Innermost first."""
        jumps = ((index, self._index(line.jump)) for index, line in enumerate(self._lines))
        return sorted({target for index, target in jumps if target is not None and target < index}, reverse=True)

    def _draw_box(self, qp: QPainter, index: int, line: Line) -> None:
        colours, box, lit = theme.current(), self.place_of(index), index == self._lit
        qp.setPen(QPen(colours.current, 2.2) if lit else QPen(colours.muted, 1))
        passed = index in self._route.visited
        qp.setBrush(colours.tint(colours.current) if lit else colours.background if passed else colours.surface)
        if line.question:
            left, right, middle = box.left(), box.right(), box.center().y()
            corners = [(left, middle), (left + 9, box.top()), (right - 9, box.top()), (right, middle)]
            corners += [(right - 9, box.bottom()), (left + 9, box.bottom())]
            qp.drawPolygon([QPointF(*corner) for corner in corners])
        else:
            qp.drawRoundedRect(box, 3, 3)
        self._draw_text(qp, box.adjusted(6, 0, -6, 0), f"{line.number}. {line.label}", colours.text)

    def _draw_text(self, qp: QPainter, rect: QRectF, text: str, colour: QColor) -> None:
        """Text that is too wide wraps and shrinks a little before it loses its end."""
        font, wrapped = self.font(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        qp.setPen(colour)
        largest = self.fontInfo().pixelSize()
        for pixels in range(largest, min(largest, max(SMALLEST_TYPE, round(0.7 * largest))) - 1, -1):
            font.setPixelSize(pixels)
            qp.setFont(font)
            if rect.contains(qp.boundingRect(rect, wrapped, text)):
                qp.drawText(rect, wrapped, text)
                return
        short = qp.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
        qp.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, short)

    def _draw_arrows(self, qp: QPainter, index: int, line: Line) -> None:
        box, colours = self.place_of(index), theme.current()
        foot = QPointF(box.center().x(), box.bottom())
        if line.question or line.jump is None:
            following = self._lines[index + 1]
            if following.key == "again":
                self._draw_jump(qp, index, following.jump, tr("no") * line.question, index + 1 == self._lit)
            else:
                _draw_arrow(qp, [foot, QPointF(foot.x(), self.place_of(index + 1).top())], colours.muted)
                if line.question:
                    self._draw_no(qp, foot)
        if line.jump in (SOLVED, FAILED):
            self._draw_exit(qp, index, line.jump == SOLVED)
        elif line.jump is not None:
            self._draw_jump(qp, index, line.jump, tr("yes") if line.question else "", False)

    def _draw_no(self, qp: QPainter, foot: QPointF) -> None:
        """Left of the arrow down from a decision, as a jump ahead comes in on its right."""
        qp.setFont(self.font())
        qp.setPen(theme.current().muted)
        metrics = self.fontMetrics()
        qp.drawText(foot + QPointF(-6 - metrics.horizontalAdvance(tr("no")), metrics.xHeight() + 2.5), tr("no"))

    def _draw_jump(self, qp: QPainter, index: int, key: str | None, answer: str, lit: bool) -> None:
        """A loop leaves on the left and a jump ahead on the right. Both come in at the side of their target."""
        target, box, colours = self._index(key), self.place_of(index), theme.current()
        assert target is not None
        end, y = self.place_of(target), box.center().y()
        if target < index:
            side, lane = box.left(), box.left() - LANE * (self._loop_targets().index(target) + 1.4)
            tail = [QPointF(lane, end.center().y()), QPointF(end.left(), end.center().y())]
            label = QRectF(lane + 1, box.bottom() - 4, self._yes_width() - 4, GAP)
        else:
            side, lane = box.right(), box.right() + self._yes_width() + self._exit_width() + LANE
            above = end.top() - (end.top() - self.place_of(target - 1).bottom()) / 2 - 2
            tail = [QPointF(lane, above), QPointF(end.center().x(), above), QPointF(end.center().x(), end.top())]
            label = self._answer_place(box)
        _draw_arrow(qp, [QPointF(side, y), QPointF(lane, y), *tail], colours.current if lit else colours.muted)
        self._draw_text(qp, label, answer, colours.muted)

    def _answer_place(self, box: QRectF) -> QRectF:
        height = self.fontMetrics().height()
        return QRectF(box.right() - 2, box.center().y() - height - 2, self._yes_width(), height)

    def _draw_exit(self, qp: QPainter, index: int, solved: bool) -> None:
        box, colours = self.place_of(index), theme.current()
        pill = QRectF(box.right() + self._yes_width(), box.top(), self._exit_width(), box.height())
        colour = colours.goal if solved else colours.bad
        reached = self._route.ending is not None and index == self._route.rest == self._lit
        _draw_arrow(qp, [QPointF(x, box.center().y()) for x in (box.right(), pill.left())], colours.muted)
        self._draw_text(qp, self._answer_place(box), tr("yes"), colours.muted)
        qp.setPen(QPen(colour, 1))
        qp.setBrush(colour if reached else colours.tint(colour))
        qp.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
        self._draw_text(qp, pill, self._exit_texts()[solved], colours.surface if reached else colours.text)


def _draw_arrow(qp: QPainter, points: list[QPointF], colour: QColor) -> None:
    qp.setPen(QPen(colour, 1))
    qp.drawPolyline(points)
    draw_arrowhead(qp, points[-1], points[-2], 6.5, colour)
