"""Discs on pegs. The first variable is the smallest disc, and smaller ones lie on larger."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.kinds.rules.pictures.base import CAPTION, SIDES, Moment, Part, colours, write
from explorer.painters.base import lerp
from explorer.widgets.theme import Theme
from search.kinds.rules.operators import Values


class Pegs(Part):
    def measure(self) -> None:
        discs = len(self.variables)
        self._pegs = self.variables[0].columns
        self._pitch = max(40, 4 * discs) if self.large else max(25, 3 * discs)
        self._thick = 8.0 if self.large else 6.5
        self._top = (self._thick + 3) * self.large
        self._floor = self._top + (discs + 0.8) * self._thick
        self.width, self.height = max(1, len(self._pegs)) * self._pitch, self._floor + 1 + CAPTION * self.large

    def _centre(self, disc: int, state: Values) -> QPointF | None:
        if not (peg := self.variables[disc].place(state)):
            return None
        below = sum(each.place(state) == peg for each in self.variables[disc + 1 :])
        return QPointF((self._pegs.index(peg) + 0.5) * self._pitch, self._floor - 0.7 - (below + 0.5) * self._thick)

    def paint(self, qp: QPainter, moment: Moment, theme: Theme) -> None:
        for number, name in enumerate(self._pegs):
            x = (number + 0.5) * self._pitch
            qp.setPen(QPen(theme.muted, 1.4, c=Qt.PenCapStyle.RoundCap))
            qp.drawLines(
                [QLineF(x, self._top + 1, x, self._floor), QLineF(1, self._floor, self.width - 1, self._floor)]
            )
            if self.large and name not in SIDES:
                write(qp, QRectF(number * self._pitch, self._floor + 1, self._pitch, CAPTION), name, theme.muted, 8)
        for disc, each in reversed(list(enumerate(self.variables))):
            old, new = self._centre(disc, moment.before), self._centre(disc, moment.after)
            centre = self._on_its_way(old, new, moment) if old and new else old if moment.t < 0.5 else new
            if centre is None:
                continue
            rect = QRectF(0, 0, lerp(0.2, 0.94, (disc + 1) / len(self.variables)) * self._pitch, self._thick - 0.7)
            rect.moveCenter(centre)
            fill, outline = colours(disc, theme)
            qp.setPen(QPen(outline, 0.7))
            qp.setBrush(fill)
            qp.drawRoundedRect(rect, 3, 3)
            if self.large:
                write(qp, rect, each.label, theme.text, 6)

    def _on_its_way(self, old: QPointF, new: QPointF, moment: Moment) -> QPointF:
        """Up, across and down."""
        if old.x() == new.x():
            return old + (new - old) * moment.during(0, 1)
        lifted = lerp(old.y(), self._thick / 2 + 1, moment.during(0, 0.33))
        return QPointF(lerp(old.x(), new.x(), moment.during(0.3, 0.7)), lerp(lifted, new.y(), moment.during(0.67, 1)))
