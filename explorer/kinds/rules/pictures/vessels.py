"""Levels in vessels. A move pours from those that fall into those that rise."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from explorer.kinds.rules.pictures.base import CAPTION, Drawn, Moment, Part, text_width, water, write
from explorer.painters.base import lerp
from explorer.widgets.theme import Theme

MOST_MARKS = 12


class Vessels(Part):
    def measure(self) -> None:
        digits = max(len(str(end)) for each in self.variables for end in each.values)
        self._wide = max(26 if self.large else 19, text_width("0" * min(digits, 4), 12) + 4)
        self._gap, self._tallest = (12, 46) if self.large else (5, 34)
        self._floor = self._tallest + 14 * self.large
        self._most = max(1, *(each.values.size - 1 for each in self.variables))
        self.width = len(self.variables) * (self._wide + self._gap) + (self._gap if self.large else -self._gap)
        self.height = self._floor + (CAPTION + 1) * self.large

    def _vessel(self, place: int) -> QRectF:
        """Heights are to scale, as far as the smallest still holds its number."""
        height = max(15, self._tallest * (self.variables[place].values.size - 1) / self._most)
        left = place * (self._wide + self._gap) + self._gap * self.large
        return QRectF(left, self._floor - height, self._wide, height)

    def _surface(self, vessel: QRectF, each: Drawn, value: float) -> float:
        return lerp(vessel.bottom(), vessel.top() + 2, (value - each.values.low) / max(1, each.values.size - 1))

    def paint(self, qp: QPainter, moment: Moment, theme: Theme) -> None:
        vessels = [self._vessel(place) for place in range(len(self.variables))]
        if 0 < moment.t < 1:
            self._paint_streams(qp, vessels, moment, theme)
        for each, vessel in zip(self.variables, vessels, strict=True):
            value = lerp(moment.before[each.number], moment.after[each.number], moment.during(0.15, 0.85))
            qp.fillRect(
                QRectF(QPointF(vessel.left(), self._surface(vessel, each, value)), vessel.bottomRight()),
                water(theme, 0.42),
            )
            qp.setPen(QPen(theme.muted, 0.5))
            if self.large and each.values.size <= MOST_MARKS:
                marks = (self._surface(vessel, each, mark + 1) for mark in range(*each.values))
                qp.drawLines([QLineF(vessel.left(), y, vessel.left() + 3.5, y) for y in marks])
            qp.setPen(QPen(theme.muted, 1.3, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            qp.drawPolyline([vessel.topLeft(), vessel.bottomLeft(), vessel.bottomRight(), vessel.topRight()])
            write(
                qp, QRectF(vessel.left() + 1, self._floor - 15, self._wide - 2, 14), str(round(value)), theme.text, 12
            )
            if self.large:
                name = QRectF(vessel.left() - 5, self._floor + 1, self._wide + 10, CAPTION)
                write(qp, name, each.label, theme.muted, 8)

    def _paint_streams(self, qp: QPainter, vessels: list[QRectF], moment: Moment, theme: Theme) -> None:
        changes = [moment.after[each.number] - moment.before[each.number] for each in self.variables]
        sources = [vessel for vessel, change in zip(vessels, changes, strict=True) if change < 0]
        targets = [vessel for vessel, change in zip(vessels, changes, strict=True) if change > 0]
        thickness = 3.2 * (moment.during(0, 0.15) - moment.during(0.85, 1))
        pen = QPen(water(theme, 0.42), thickness, c=Qt.PenCapStyle.FlatCap)
        for target in targets:
            x = target.center().x()
            stream = (
                _arch(sources[0], x, min(target.top(), sources[0].top())) if sources else QPainterPath(QPointF(x, 0))
            )
            stream.lineTo(x, self._floor)
            qp.strokePath(stream, pen)
        for source in [] if targets else sources:
            stream = _arch(source, source.right() + self._gap / 2, source.top())
            stream.lineTo(source.right() + self._gap / 2, self._floor)
            qp.strokePath(stream, pen)


def _arch(source: QRectF, x: float, rim: float) -> QPainterPath:
    """Up the inside of a vessel and over its rim, to come down at `x`."""
    inside = source.right() - 4 if x > source.right() else source.left() + 4
    path = QPainterPath(QPointF(inside, source.bottom()))
    path.lineTo(inside, rim)
    path.cubicTo(inside, rim - 13, x, rim - 13, x, rim)
    return path
