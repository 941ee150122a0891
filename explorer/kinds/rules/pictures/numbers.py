"""Variables that have no picture: each value under its name."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from explorer.kinds.rules.pictures.base import Moment, Part, text_width, write
from explorer.widgets.theme import Theme, blend

NAME, VALUE, GAP = 9, 16, 2
MOST_IN_ROW = 8


class Numbers(Part):
    def measure(self) -> None:
        digits = min(4, max(len(str(end)) for each in self.variables for end in each.values))
        names = max(text_width(each.label, 8) for each in self.variables)
        self._cell = max(text_width("0" * digits, 12) + 6, min(names, 40 if self.large else 24))
        rows = math.ceil(len(self.variables) / MOST_IN_ROW)
        self._columns = math.ceil(len(self.variables) / rows)
        self._margin = 10 * self.large  # A lone number shouldn't fill a screen.
        self.width = self._columns * (self._cell + GAP) - GAP + 2 * self._margin
        self.height = rows * (NAME + VALUE + GAP) - GAP + 2 * self._margin

    def paint(self, qp: QPainter, moment: Moment, theme: Theme) -> None:
        qp.translate(self._margin, self._margin)
        for place, each in enumerate(self.variables):
            row, column = divmod(place, self._columns)
            name = QRectF(column * (self._cell + GAP), row * (NAME + VALUE + GAP), self._cell, NAME)
            cell = QRectF(name.left(), name.bottom(), self._cell, VALUE)
            old, new = moment.before[each.number], moment.after[each.number]
            turned = moment.during(0.15, 0.85) * (old != new)
            write(qp, name, each.label, theme.muted, 8)
            qp.setPen(Qt.PenStyle.NoPen)
            qp.setBrush(blend(theme.piece, theme.accent, turned * (1 - turned)))
            qp.drawRoundedRect(cell, 3, 3)
            # The old value fades as it slides out, and the new one as it slides in.
            for value, offset in ((old, turned), (new, turned - 1)):
                if abs(offset) < 0.5:
                    colour = blend(theme.piece_text, theme.piece, 2 * abs(offset))
                    write(qp, cell.adjusted(1, 0, -1, 0).translated(0, -8 * offset), str(value), colour, 12)
