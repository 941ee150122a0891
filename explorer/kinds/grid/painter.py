"""A grid's states: small, a row and a column; large, the grid with a walker on it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer.kinds.grid.flood import flood_of
from explorer.kinds.grid.picture import LINES, Frame, GridPicture, draw_walker
from explorer.painters.base import SMALLEST_TEXT, StatePainter, draw_label, label_font, lerp
from explorer.widgets.theme import Theme
from search.history.trace import Trace
from search.kinds.grid.cells import Cell

TEXT_PIXELS = 14
MOST_NEARBY = 1000  # moves of a route, to each side of the walker


class GridPainter(StatePainter):
    move_seconds = 0.25
    is_lettering = True

    @cached_property
    def _picture(self) -> GridPicture:
        return GridPicture(self.problem.layers)

    @cached_property
    def _width(self) -> float:
        widest = self.problem.text((self.problem.rows, self.problem.columns))
        return max(30, QFontMetricsF(label_font(TEXT_PIXELS)).horizontalAdvance(widest) + 6)

    def size(self) -> QSizeF:
        return QSizeF(self._width, 22)

    def paint(self, qp: QPainter, rect: QRectF, state: Cell, theme: Theme) -> None:
        pixels = min(28, rect.height() * 0.75, max(11, rect.height() * TEXT_PIXELS / 22))
        if pixels >= SMALLEST_TEXT:
            qp.save()
            draw_label(qp, QRectF(rect), self.problem.text(state), theme.text, pixels)
            qp.restore()

    def scene_aspect(self) -> float:
        return min(3, max(1, self.problem.columns / self.problem.rows))

    def paint_problem(self, qp: QPainter, rect: QRectF, theme: Theme) -> None:
        self._picture.draw(qp, rect, theme)

    def paint_route(self, qp: QPainter, rect: QRectF, states: Sequence[Cell], theme: Theme) -> None:
        self._picture.draw(qp, rect, theme, route=_from_zero(states))

    def paint_progress(self, qp: QPainter, rect: QRectF, trace: Trace, selection: int | None, theme: Theme) -> None:
        self.search_picture(trace, trace.steps, selection).draw(qp, rect, theme)

    def state_at(self, rect: QRectF, point: QPointF) -> Cell | None:
        picture = self.search_picture(None, 0, None)
        row, column = picture.frame_in(rect).cell_at(point)
        return (row + 1, column + 1) if 0 <= row < picture.shape[0] and 0 <= column < picture.shape[1] else None

    def search_picture(self, trace: Trace | None, step: int, selection: int | None) -> GridPicture:
        flood = None if trace is None else flood_of(trace, step, selection)
        return GridPicture(self.problem.layers, flood)

    def paint_scene(
        self, qp: QPainter, rect: QRectF, state: Cell, theme: Theme, child: Cell | None = None, t: float = 0.0
    ) -> None:
        self._paint_walk(qp, rect, theme, [], state, child or state, t)

    def paint_path(self, qp: QPainter, rect: QRectF, states: Sequence[Cell], position: float, theme: Theme) -> None:
        index, t = int(position), position % 1
        nearby = states[max(0, index - MOST_NEARBY) : index + MOST_NEARBY]
        self._paint_walk(qp, rect, theme, nearby, states[index], states[index + 1 if t else index], t)

    def _paint_walk(
        self, qp: QPainter, rect: QRectF, theme: Theme, route: Sequence[Cell], state: Cell, child: Cell, t: float
    ) -> None:
        row, column = (lerp(a, b, t) - 1 for a, b in zip(state, child, strict=True))
        frame = self._following(QRectF(rect), row, column)
        self._picture.draw(qp, QRectF(rect), theme, frame, _from_zero(route))
        draw_walker(qp, frame, row, column, theme)

    def _following(self, rect: QRectF, row: float, column: float) -> Frame:
        """The whole grid, or where its cells would be too small, the part around the walker."""
        frame = self._picture.frame_in(rect)
        if frame.side >= LINES:
            return frame
        frame = Frame(0, 0, LINES)
        shift = rect.center() - frame.centre(row, column)
        return Frame(shift.x(), shift.y(), LINES).kept_in(self._picture.shape, rect)


def _from_zero(route: Sequence[Cell]) -> np.ndarray:
    return np.array(route[:], np.int64).reshape(-1, 2) - 1
