"""Draws a grid at any scale, with or without a search on it. The larger the cells, the more each one says."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from explorer.kinds.grid.flood import Flood, cells_of
from explorer.painters.base import draw_arrowhead, draw_label, inset, is_monochrome
from explorer.painters.status import status_colour, status_pen
from explorer.widgets.theme import Theme, blend
from explorer.wording.names import number
from search.engine.state import Array
from search.history.trace import Status
from search.kinds.grid.cells import Layers

# The least side of a cell, in pixels, at which each detail is drawn.
LINES, DIGITS, ONE_FIGURE, ALL_FIGURES = 7, 15, 24, 40
LARGEST_CELL = 96
MOST_SHAPES = 1500
"""More cells than this are drawn as an image, and more turns of a route as coloured cells."""

COSTS = 10
ON_ROUTE = len(Status)
EARTH = QColor("#b07a2a")


class Frame(NamedTuple):
    """Where a grid lies: its top left corner, and the side of a cell. Cells are counted from 0."""

    left: float
    top: float
    side: float

    @classmethod
    def fitting(cls, shape: tuple[int, ...], rect: QRectF) -> Frame:
        rows, columns = shape
        side = max(0.01, min(LARGEST_CELL, (rect.width() - 2) / columns, (rect.height() - 2) / rows))
        side = math.floor(side) if side >= DIGITS else side
        return cls(round(rect.center().x() - columns * side / 2), round(rect.center().y() - rows * side / 2), side)

    def kept_in(self, shape: tuple[int, ...], rect: QRectF) -> Frame:
        """Moved so that the grid fills the rectangle, or is centred along a side that it can't fill."""

        def kept(begin: float, cells: int, first: float, room: float) -> float:
            spare = room - cells * self.side
            return first + spare / 2 if spare > 0 else min(first, max(first + spare, begin))

        left, top = kept(self.left, shape[1], rect.x(), rect.width()), kept(self.top, shape[0], rect.y(), rect.height())
        return Frame(left, top, self.side)

    def rect(self, row: float, column: float, rows: int = 1, columns: int = 1) -> QRectF:
        return QRectF(self.left + column * self.side, self.top + row * self.side, columns * self.side, rows * self.side)

    def centre(self, row: float, column: float) -> QPointF:
        return QPointF(self.left + (column + 0.5) * self.side, self.top + (row + 0.5) * self.side)

    def cell_at(self, point: QPointF) -> tuple[int, int]:
        return math.floor((point.y() - self.top) / self.side), math.floor((point.x() - self.left) / self.side)

    def within(self, shape: tuple[int, ...], rect: QRectF) -> tuple[slice, slice]:
        """The rows and the columns that show in a rectangle."""
        corners = zip(self.cell_at(rect.topLeft()), self.cell_at(rect.bottomRight()), shape, strict=True)
        rows, columns = (slice(min(max(0, first), size), max(0, min(last + 1, size))) for first, last, size in corners)
        return rows, columns


def ground_colour(theme: Theme, cost: int) -> QColor:
    if not cost:
        return blend(theme.surface, theme.text, 0.62 if theme.dark else 0.82)
    return blend(theme.surface, theme.line if is_monochrome(theme) else EARTH, 0.14 + 0.05 * cost if cost > 1 else 0)


@cache
def _palette(theme: Theme, lettered: bool) -> Array:
    """By status times COSTS plus cost. Under lettering the colours are softer."""

    def colour(status: int, cost: int) -> QColor:
        if status == ON_ROUTE:
            return theme.solution
        share = 0.28 if lettered else 0.6 if status == Status.CLOSED else 0.85
        return blend(ground_colour(theme, cost), status_colour(theme, status), share if status else 0)

    return np.array([colour(status, cost).rgb() for status in range(ON_ROUTE + 1) for cost in range(COSTS)], np.uint32)


class GridPicture:
    crowded = False

    def __init__(self, layers: Layers, flood: Flood | None = None) -> None:
        self.layers, self.flood, self.shape = layers, flood, layers.costs.shape
        self._numbered = max(self.shape) < 100
        self._images: dict[tuple[Theme, int], QImage] = {}

    def frame_in(self, rect: QRectF) -> Frame:
        """With room for the numbers of the rows and columns, or for a mark that is larger than its cell."""
        has_numbers = self._numbered and Frame.fitting(self.shape, rect).side >= DIGITS
        return Frame.fitting(self.shape, rect.adjusted(18, 16, 0, 0) if has_numbers else inset(rect, 4))

    def draw(
        self, qp: QPainter, rect: QRectF, theme: Theme, frame: Frame | None = None, route: Array | None = None
    ) -> None:
        frame = frame or self.frame_in(rect)
        part = frame.within(self.shape, rect)
        if not self._shades[part].size:
            return
        qp.save()
        qp.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        qp.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._draw_ground(qp, frame, part, theme)
        self._draw_lines(qp, frame, part, theme)
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.flood:
            self._draw_search(qp, frame, part, theme, self.flood)
        if route is not None:
            _draw_route(qp, frame, part, route, theme.solution)
        self._draw_costs(qp, frame, part, theme)
        self._draw_ends(qp, frame, part, theme)
        qp.restore()

    def prepare(self, theme: Theme, side: float) -> GridPicture:
        """Do the slow part of drawing at this scale, on any thread."""
        self._image(theme, side)
        _ = self._ends
        return self

    # The ground.

    @cached_property
    def _shades(self) -> Array:
        """Each cell's place in the palette."""
        if self.flood is None:
            return self.layers.costs
        shades = self.flood.status * np.uint8(COSTS) + self.layers.costs
        if len(turns(self.flood.solution)) > MOST_SHAPES:
            shades[tuple(self.flood.solution.T)] = ON_ROUTE * COSTS
        return shades

    def _image(self, theme: Theme, side: float) -> QImage:
        """A pixel to a cell. If cells are smaller than that they are averaged, so that no wall is skipped."""
        rows, columns = self.shape
        width = max(1, round(columns * min(1, side)))
        if (theme, width) not in self._images:
            pixels = np.ascontiguousarray(_palette(theme, False)[self._shades])
            image = QImage(pixels.data, columns, rows, 4 * columns, QImage.Format.Format_RGB32).copy()
            size = QSize(width, max(1, round(rows * min(1, side))))
            smooth = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
            self._images = {(theme, width): image.scaled(size, *smooth)}
        return self._images[theme, width]

    def _draw_ground(self, qp: QPainter, frame: Frame, part: tuple[slice, slice], theme: Theme) -> None:
        shades = self._shades[part]
        if shades.size > MOST_SHAPES:
            qp.drawImage(frame.rect(0, 0, *self.shape), self._image(theme, frame.side * qp.deviceTransform().m11()))
            return
        palette = _palette(theme, frame.side >= ONE_FIGURE).tolist()
        qp.fillRect(frame.rect(part[0].start, part[1].start, *shades.shape), theme.surface)
        for row, column in _cells(shades != 1, part):
            qp.fillRect(frame.rect(row, column), QColor(palette[self._shades[row, column]]))

    def _draw_lines(self, qp: QPainter, frame: Frame, part: tuple[slice, slice], theme: Theme) -> None:
        whole, (rows, columns) = frame.rect(0, 0, *self.shape), (range(each.start, each.stop) for each in part)
        if frame.side >= LINES:
            colour = QColor(theme.muted)
            colour.setAlpha(70)
            qp.setPen(QPen(colour, 1))
            across = (frame.rect(row, columns.start, 0, len(columns)) for row in rows)
            down = (frame.rect(rows.start, column, len(rows), 0) for column in columns)
            qp.drawLines([QLineF(line.topLeft(), line.bottomRight()) for line in (*across, *down)])
        qp.setPen(QPen(theme.muted, 1))
        qp.setBrush(Qt.BrushStyle.NoBrush)
        qp.drawRect(whole)
        if self._numbered and frame.side >= DIGITS:
            for row in rows:
                place = QRectF(frame.left - 19, frame.rect(row, 0).top(), 16, frame.side)
                draw_label(qp, place, str(row + 1), theme.muted, 11, align=1)
            for column in columns:
                place = QRectF(frame.rect(0, column).left(), frame.top - 16, frame.side, 15)
                draw_label(qp, place, str(column + 1), theme.muted, 11)

    def _draw_costs(self, qp: QPainter, frame: Frame, part: tuple[slice, slice], theme: Theme) -> None:
        """Beside a search's values a cost goes into the corner, or it would pass for one of them."""
        in_corner = self.flood is not None and frame.side >= ONE_FIGURE
        for row, column in _cells(self.layers.costs[part] > 1, part) if frame.side >= DIGITS else ():
            rect, digit = frame.rect(row, column), str(self.layers.costs[row, column])
            if not (in_corner or self._ends[row, column]):
                draw_label(qp, rect, digit, theme.text, min(20, frame.side * 0.55))
            elif frame.side >= ALL_FIGURES or not self._has_figures(frame, row, column):
                draw_label(qp, _part_of(rect, 0.68, 0.05, 0.28, 0.28), digit, theme.muted, max(10, frame.side * 0.23))

    @cached_property
    def _ends(self) -> Array:
        return self.layers.starts | self.layers.goals

    def _draw_ends(self, qp: QPainter, frame: Frame, part: tuple[slice, slice], theme: Theme) -> None:
        """A start is a disc and a goal a square. They stay visible however small the cells."""
        for row, column in _cells(self._ends[part], part, MOST_SHAPES):
            is_start, is_goal = self.layers.starts[row, column], self.layers.goals[row, column]
            side, centre = max(11, frame.side * 0.76), frame.centre(row, column)
            if self._has_figures(frame, row, column) and frame.side >= ALL_FIGURES:
                side, centre = max(14, frame.side * 0.3), frame.centre(row - 0.32, column - 0.32)
            rect = QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
            radius = side * (0.15 if is_goal else 0.5)
            qp.setPen(QPen(theme.surface, 1))
            qp.setBrush(theme.goal if is_goal else theme.accent)
            qp.drawRoundedRect(rect, radius, radius)
            draw_label(qp, rect, "S" * int(is_start) + "G" * int(is_goal), theme.surface, side * 0.7)

    # The search.

    @cached_property
    def room_for_all(self) -> float:
        """The side at which g and h fit beside each other, going by the first and the last nodes."""
        if self.flood is None:
            return ALL_FIGURES
        trace = self.flood.trace
        rows = np.r_[: min(20, trace.size), max(0, trace.size - 20) : trace.size]
        longest = max(len(_brief(value)) for name in "gh" for value in trace.values(name, rows).tolist())
        return max(ALL_FIGURES, 15 * longest)

    def _has_figures(self, frame: Frame, row: int, column: int) -> bool:
        return self.flood is not None and frame.side >= ONE_FIGURE and self.flood.rows[row, column] >= 0

    def _draw_search(self, qp: QPainter, frame: Frame, part: tuple[slice, slice], theme: Theme, flood: Flood) -> None:
        lettered = frame.side >= ONE_FIGURE
        if frame.side >= DIGITS:
            qp.setBrush(Qt.BrushStyle.NoBrush)
            for row, column in _cells(np.isin(flood.status[part], (Status.OPEN, Status.CURRENT, Status.GOAL)), part):
                qp.setPen(status_pen(theme, flood.status[row, column]))
                qp.drawRect(inset(frame.rect(row, column), 2))
        for route, colour in ((flood.solution, theme.solution), (flood.selected, theme.accent)):
            if route is flood.solution or not np.array_equal(route, flood.solution[: len(route)]):
                _draw_route(qp, frame, part, route, blend(theme.surface, colour, 0.4) if lettered else colour)
        if len(flood.selected):
            qp.setPen(QPen(theme.accent, 2.5))
            qp.setBrush(Qt.BrushStyle.NoBrush)
            qp.drawRect(inset(frame.rect(*flood.selected[-1].tolist()), min(0, frame.side / 2 - 5)))
        for row, column in _cells(flood.rows[part] >= 0, part) if lettered else ():
            _draw_node(qp, frame, theme, flood, (row, column), frame.side >= self.room_for_all)


def _draw_node(qp: QPainter, frame: Frame, theme: Theme, flood: Flood, cell: tuple[int, int], has_room: bool) -> None:
    """The value that orders OPEN. Where there is room, g and h below it, and the pointer to the parent."""
    trace, node, rect = flood.trace, int(flood.rows[cell]), frame.rect(*cell)
    g, h, f = trace.g(node), trace.h(node), trace.f(node)
    main = next(value for value in (f, h, g) if value is not None)
    if frame.side < ALL_FIGURES:
        draw_label(qp, inset(rect, 2), _brief(main), theme.text, frame.side * 0.42)
        return
    draw_label(qp, _part_of(rect, 0.12, 0.26, 0.76, 0.4), _brief(main), theme.text, frame.side * 0.31)
    if h is not None and has_room:
        for value, left, align in ((g, 0.09, 0), (h, 0.52, 1)):
            place = _part_of(rect, left, 0.66, 0.39, 0.26)
            draw_label(qp, place, _brief(value), theme.text, max(10, frame.side * 0.2), align)
    if (parent := int(trace.parent[node])) >= 0:
        towards = frame.centre(*cells_of(trace, [parent])[0].tolist()) - rect.center()
        draw_arrowhead(qp, rect.center() + towards * 0.56, rect.center(), frame.side * 0.14, theme.muted)


def _draw_route(qp: QPainter, frame: Frame, part: tuple[slice, slice], route: Array, colour: QColor) -> None:
    """A line through these cells, as far as it shows."""
    corners = turns(route)
    a, b = corners[:-1], corners[1:]
    first, end = np.array([(each.start, each.stop) for each in part]).T
    shown = ((np.maximum(a, b) >= first) & (np.minimum(a, b) < end)).all(axis=1)
    if np.count_nonzero(shown) <= MOST_SHAPES:
        qp.setPen(QPen(colour, max(2.5, frame.side * 0.2), Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        legs = zip(a[shown].tolist(), b[shown].tolist(), strict=True)
        qp.drawLines([QLineF(frame.centre(*begin), frame.centre(*finish)) for begin, finish in legs])


def draw_walker(qp: QPainter, frame: Frame, row: float, column: float, theme: Theme) -> None:
    qp.save()
    qp.setRenderHint(QPainter.RenderHint.Antialiasing)
    qp.setPen(QPen(theme.text, 1.2))
    qp.setBrush(theme.current)
    radius = max(4, frame.side * 0.3)
    qp.drawEllipse(frame.centre(row, column), radius, radius)
    qp.restore()


def turns(route: Array) -> Array:
    """The ends of a route, and the cells where it turns."""
    kept = np.ones(len(route), bool)
    kept[1:-1] = np.diff(route, 2, axis=0).any(axis=1)
    return route[kept]


def _cells(chosen: Array, part: tuple[slice, slice], most: int | None = None) -> Iterator[tuple[int, int]]:
    """The cells of the grid that are chosen in an array over a part of it."""
    rows, columns = np.divmod(np.flatnonzero(chosen)[:most], chosen.shape[1])
    return zip((rows + part[0].start).tolist(), (columns + part[1].start).tolist(), strict=True)


def _part_of(rect: QRectF, left: float, top: float, width: float, height: float) -> QRectF:
    side = rect.width()
    return QRectF(rect.left() + left * side, rect.top() + top * side, width * side, height * side)


def _brief(value: float) -> str:
    return number(round(value, 1) if value < 100 else round(value))
