"""The algorithm as a numbered list."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.views.algorithm.fine_step import NO_LINES, LineRoute
from explorer.widgets import theme
from explorer.wording.algorithms import Line, numbered_texts

LEFT, RIGHT, GAP = 9, 2, 4
SMALLEST_SHARE, SMALLEST_TYPE = 0.65, 11  # of the window's type; in pixels
_WRAPPED = Qt.TextFlag.TextWordWrap


class Setting(NamedTuple):
    """The lines set in one size of type."""

    font: QFont
    boxes: list[QRectF]
    height: float


class LineList(QWidget):
    """The lit line has a fill and a bar; the others that this step passed through have a thin bar.

    The type shrinks if all the lines then fit.
    """

    def __init__(self) -> None:
        super().__init__()
        self._lines: tuple[Line, ...] = ()
        self._route = NO_LINES
        self._lit: int | None = None
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_lines(self, lines: list[Line]) -> None:
        self._lines = tuple(lines)
        self.setAccessibleName(" ".join(f"({number}) {text}" for number, text in enumerate(numbered_texts(lines), 1)))
        self.updateGeometry()
        self.update()

    def light(self, route: LineRoute, lit: int | None) -> None:
        if (route, lit) != (self._route, self._lit):
            self._route, self._lit = route, lit
            self.setAccessibleDescription("" if lit is None else self._lines[lit].text)
            self.update()

    def place_of(self, index: int) -> QRectF:
        box = self._setting().boxes[index]
        return QRectF(1, box.top() - GAP / 2, self.width() - 2, box.height() + GAP)

    def heightForWidth(self, width: int) -> int:
        return round(self._settings(width)[-1].height)

    def heights(self, width: int) -> tuple[int, int]:
        """In the smallest type, and in the largest."""
        return self.heightForWidth(width), math.ceil(self._settings(width)[0].height)

    def _settings(self, width: int) -> list[Setting]:
        """From the largest type to the smallest."""
        largest = self.fontInfo().pixelSize()
        smallest = min(largest, max(SMALLEST_TYPE, round(largest * SMALLEST_SHARE)))
        return [_set(self._lines, self.font().family(), pixels, width) for pixels in range(largest, smallest - 1, -1)]

    def _setting(self) -> Setting:
        settings = self._settings(self.width())
        return next((setting for setting in settings if setting.height <= self.height()), settings[-1])

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, setting = theme.current(), self._setting()
        with QPainter(self) as qp:
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            qp.setPen(Qt.PenStyle.NoPen)
            for index in self._route.visited:
                row, lit = self.place_of(index), index == self._lit
                if lit:
                    qp.setBrush(colours.tint(colours.current))
                    qp.drawRoundedRect(row, 4, 4)
                qp.setBrush(colours.current if lit else colours.line)
                qp.drawRoundedRect(QRectF(row.left(), row.top(), 4 if lit else 2, row.height() - 1), 1.5, 1.5)
            qp.setFont(setting.font)
            for line, box in zip(self._lines, setting.boxes, strict=True):
                if not line.continues:
                    qp.setPen(colours.muted)
                    qp.drawText(QRectF(LEFT, box.top(), box.left(), box.height()), 0, f"({line.number})")
                qp.setPen(colours.text)
                qp.drawText(box, _WRAPPED, line.text)


@lru_cache(maxsize=32)
def _set(lines: tuple[Line, ...], family: str, pixels: int, width: int) -> Setting:
    font = QFont(family)
    font.setPixelSize(pixels)
    metrics = QFontMetricsF(font)
    left = LEFT + round(metrics.horizontalAdvance(f"({lines[-1].number if lines else 0}) ")) + 2
    boxes, top = [], GAP / 2
    for line in lines:
        box = QRectF(left, top, max(1, width - left - RIGHT), 0)
        box.setHeight(round(metrics.boundingRect(box, _WRAPPED, line.text).height()))
        boxes.append(box)
        top = box.bottom() + GAP
    return Setting(font, boxes, top - GAP / 2)
