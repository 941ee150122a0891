"""Draws a scene as cards and edges with any QPainter: the screen, SVG, PDF and PNG all come through here."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

from explorer.painters.base import draw_arrowhead
from explorer.views.tree.picture.cards import ABOVE, BELOW, LARGEST_LETTERING, CardStyle, text_width, write
from explorer.widgets.theme import Theme, blend
from search.history.trace import Status

if TYPE_CHECKING:
    from explorer.views.tree.picture.camera import Projection
    from explorer.views.tree.picture.scene import Route, Scene

CARD_ZOOM = 0.36  # below it, nodes are dots
CAPTION_HEIGHT = 20
MOST_ARROWS = 30
BAND_STRENGTH = 0.3


class Spot(NamedTuple):
    """A node in view."""

    node: int
    level: int
    x: float
    y: float
    status: int


def edge_colour(theme: Theme) -> QColor:
    return blend(theme.line, theme.muted, 0.45)


class Drawing:
    """A scene, seen through a projection, within an area of the page."""

    def __init__(self, scene: Scene, style: CardStyle, theme: Theme, projection: Projection, area: QRectF) -> None:
        self.scene, self.style, self.theme, self.projection, self.area = scene, style, theme, projection, area
        self.as_cards = projection.zoom >= CARD_ZOOM
        self._half = style.frame.height() / 2 * projection.zoom if self.as_cards else 0.0
        self.lettering = self._lettering()
        # How far above a node's centre its edge bends.
        self._rise = projection.down / 2 + (ABOVE - BELOW) / 2 * projection.zoom * self.lettering

    def _lettering(self) -> float:
        """Small cards get larger labels, as far as the levels are apart."""
        zoom = self.projection.zoom
        if zoom < self.style.lettered_zoom:
            return 0
        room = (self.projection.down / zoom - self.style.frame.height()) / (ABOVE + BELOW)
        return round(max(1, min(0.85 / zoom, room, LARGEST_LETTERING)), 2)

    def centre(self, node: int) -> QPointF:
        return self.projection.point(*self.scene.layout.place(node))

    def frame(self, node: int) -> QRectF:
        """A node's card, or a small square round its dot."""
        zoom, centre = self.projection.zoom, self.centre(node)
        if not self.as_cards:
            return QRectF(centre.x() - 5, centre.y() - 5, 10, 10)
        return QTransform(zoom, 0, 0, zoom, centre.x(), centre.y()).mapRect(self.style.frame)

    def nearest(self, point: QPointF, reach: float) -> int | None:
        """The node nearest to a point, within `reach` pixels; with no reach, the nearest on the point's level."""
        layout, projection = self.scene.layout, self.projection
        low, high = (round(projection.level(point.y() + offset)) for offset in (-reach, reach))
        levels = range(max(0, low), min(layout.levels, high + 1))
        column = projection.column(point.x())
        nodes = (layout.nearest(level, column, self.scene.born) for level in levels[:: len(levels) // 40 + 1])
        away = {node: QLineF(self.centre(node), point).length() for node in nodes if node is not None}
        return min((node for node in away if not reach or away[node] <= reach), key=away.__getitem__, default=None)

    def spots(self) -> list[Spot]:
        """The nodes in view, and on each level the nearest one on either side, whose edge may reach in."""
        layout, projection = self.scene.layout, self.projection
        left, right = projection.column(self.area.left()) - 1, projection.column(self.area.right()) + 1
        slots: list[int] = []
        levels: list[int] = []
        for level in projection.levels_in(self.area, layout):
            span = layout.span(level, left, right)
            span = range(max(span.start - 1, layout.starts[level]), min(span.stop + 1, layout.starts[level + 1]))
            slots += span
            levels += [level] * len(span)
        nodes = layout.order[slots]
        born = nodes < self.scene.born
        nodes, on = nodes[born], np.array(levels, int)[born]
        columns = (nodes, on, self._x(nodes), on * projection.down + projection.top, self.scene.statuses(nodes))
        return list(map(Spot._make, zip(*(column.tolist() for column in columns), strict=True)))

    def _x(self, nodes: np.ndarray) -> np.ndarray:
        """Page x, held to just outside the area: a parent may be millions of pixels away."""
        layout, reach = self.scene.layout, self.projection.across * 2 + 20
        x = layout.x[layout.slots[nodes]] * (self.projection.across / layout.unit) + self.projection.left
        return x.clip(self.area.left() - reach, self.area.right() + reach)

    def draw(
        self,
        qp: QPainter,
        stamp: Callable[[QPainter, Spot], None],
        selected: Route | None = None,
        rings: Callable[[QPainter, Drawing], None] | None = None,
    ) -> None:
        """Draw the cards and all between them. `stamp` draws one card; `rings` draws what lies just under the cards."""
        spots = self.spots()
        self._draw_bands(qp, spots)
        self._draw_edges(qp, spots)
        self.draw_routes(qp, selected)
        if rings:
            rings(qp, self)
        reach = self.projection.across
        spots = [spot for spot in spots if self.area.left() - reach < spot.x < self.area.right() + reach]
        for spot in spots:
            stamp(qp, spot)
        self._draw_redirections(qp, spots)
        self.draw_captions(qp)

    def draw_card(self, qp: QPainter, spot: Spot) -> None:
        card = self.scene.card(spot.node, spot.status, self.scene.on_solution(spot.node, spot.level))
        qp.save()
        qp.translate(spot.x, spot.y)
        qp.scale(self.projection.zoom, self.projection.zoom)
        self.style.draw(qp, card, self.theme)
        qp.restore()

    def _draw_bands(self, qp: QPainter, spots: list[Spot]) -> None:
        if self.scene.bands is None:
            return
        spots = [spot for spot in spots if spot.status != Status.UNBORN]
        colours = self.scene.band_colours(np.array([spot.node for spot in spots], int)).astype(int).tolist()
        width, height = self.projection.across * 17 / 16, self.projection.down
        for spot, colour in zip(spots, colours, strict=True):
            cell = QRectF(spot.x - width / 2, spot.y - self._rise, width, height)
            qp.fillRect(cell.toAlignedRect(), blend(self.theme.surface, QColor(*colour), BAND_STRENGTH))

    def _draw_edges(self, qp: QPainter, spots: list[Spot]) -> None:
        layout, half, down = self.scene.layout, self._half, self.projection.down
        spots = [spot for spot in spots if spot.level]
        slots = layout.slots[[spot.node for spot in spots]]
        parents = self._x(layout.order[layout.first.searchsorted(slots, "right") - 1]).tolist()
        solid: list[QLineF] = []
        dotted: list[QLineF] = []
        stems = set()
        for spot, above in zip(spots, parents, strict=True):
            bend = spot.y - self._rise
            lines = dotted if spot.status in (Status.UNBORN, Status.REPLACED, Status.DISCARDED) else solid
            lines += (QLineF(above, bend, spot.x, bend), QLineF(spot.x, bend, spot.x, spot.y - half))
            if (above, bend) not in stems:
                stems.add((above, bend))
                solid.append(QLineF(above, spot.y - down + half, above, bend))
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for lines, style in ((dotted, Qt.PenStyle.DotLine), (solid, Qt.PenStyle.SolidLine)):
            qp.setPen(QPen(edge_colour(self.theme), max(1, round(self.projection.zoom)), style))
            qp.drawLines(lines)
        qp.restore()

    def draw_routes(self, qp: QPainter, selected: Route | None = None, width: float = 3) -> None:
        """The solution in bold, and the way to the selected node."""
        width = max(width, round(width * self.projection.zoom))
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if selected is not None:
            self._draw_route(qp, selected, QPen(self.theme.accent, width + 2 if self.scene.solution else width))
        for route in self.scene.solution:
            self._draw_route(qp, route, QPen(self.theme.solution, width))
        if len(ends := self.scene.ends) == 2:
            self._draw_meeting(qp, ends, QPen(self.theme.solution, max(1, width - 1), Qt.PenStyle.DashLine))
        qp.restore()

    def _reach_of(self, route: Route) -> tuple[int, int]:
        shown = self.projection.levels_in(self.area, self.scene.layout)
        return max(0, shown.start - route.top), max(0, min(len(route.nodes), shown.stop - route.top))

    def part_in_view(self, route: Route) -> np.ndarray:
        return route.nodes[slice(*self._reach_of(route))]

    def _draw_route(self, qp: QPainter, route: Route, pen: QPen) -> None:
        down, (first, end) = self.projection.down, self._reach_of(route)
        if end - first < 2:
            return
        steps = np.append(np.arange(first, end - 1, math.ceil(3 / down)), end - 1)
        ys = (steps + route.top) * down + self.projection.top
        lines = []
        for (x0, y0), (x1, y1) in pairwise(zip(self._x(route.nodes[steps]).tolist(), ys.tolist(), strict=True)):
            if down < 4:
                lines.append(QLineF(x0, y0, x1, y1))
            else:
                bend = y1 - self._rise
                lines += (QLineF(x0, y0, x0, bend), QLineF(x0, bend, x1, bend), QLineF(x1, bend, x1, y1))
        qp.setPen(pen)
        qp.drawLines([line for line in lines if not line.isNull()])

    def _draw_meeting(self, qp: QPainter, ends: list[int], pen: QPen) -> None:
        """Join the two nodes that hold the state where a search from both sides met."""
        (x0, x1), top, bottom = self._x(np.array(ends)).tolist(), self.area.top() - 20, self.area.bottom() + 20
        y0, y1 = (min(max(self.centre(end).y(), top), bottom) for end in ends)
        low = max(y0, y1) + max(8, self.projection.down - self._rise - 2)
        qp.setPen(pen)
        qp.drawLines([QLineF(x0, y0, x0, low), QLineF(x0, low, x1, low), QLineF(x1, low, x1, y1)])

    def _draw_redirections(self, qp: QPainter, spots: list[Spot]) -> None:
        """An arrow from a replaced node to the one that took its place; bold at the step that did it."""
        scene, trace = self.scene, self.scene.trace
        fresh = [] if scene.current is None else scene.layout.children_of(scene.current)[:MOST_ARROWS].tolist()
        fresh = [row for row in map(scene.figure.row_of, fresh) if row >= 0]
        pairs = {(trace.replaces(row), row): True for row in fresh}
        for spot in [spot for spot in spots if spot.status == Status.REPLACED][:MOST_ARROWS]:
            row = scene.figure.row_of(spot.node)
            pairs.setdefault((row, trace.replaced_by(row)), False)
        for (old, new), bold in pairs.items():
            tail, head = scene.node_of(old), scene.node_of(new)
            if tail is not None and head is not None:
                self._draw_arrow(qp, self.frame(tail), self.frame(head), bold)

    def _draw_arrow(self, qp: QPainter, tail: QRectF, head: QRectF, bold: bool) -> None:
        if QLineF(tail.center(), head.center()).length() > 2 * self.area.width():
            return
        zoom, apart = self.projection.zoom, head.center() - tail.center()
        side, down = math.copysign(1, apart.x()), math.copysign(1, apart.y())
        if abs(apart.y()) < 1:  # on one level: swing underneath
            start, end = (QPointF(box.center().x() - box.width() / 4, box.bottom()) for box in (tail, head))
            out = back = QPointF(0, 22 * zoom)
        elif abs(apart.x()) < 0.75 * tail.width():  # one above the other: swing round the side
            start, end = (box.center() + QPointF(-side * box.width() / 2, 0) for box in (tail, head))
            out = back = QPointF(-side * 28 * zoom, 0)
        else:
            start = tail.center() + QPointF(side * tail.width() / 4, down * tail.height() / 2)
            end = head.center() - QPointF(side * (head.width() / 2 + 1), 0)
            out, back = QPointF(0, down * 30 * zoom), QPointF(-side * max(20 * zoom, abs(end.x() - start.x()) / 2), 0)
        curve = QPainterPath(start)
        curve.cubicTo(start + out, end + back, end)
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        pen = QPen(self.theme.replaced, (2.4 if bold else 1.2) * zoom)
        pen.setStyle(Qt.PenStyle.SolidLine if bold else Qt.PenStyle.DashLine)
        qp.strokePath(curve, pen)
        draw_arrowhead(qp, end, end + back, (10 if bold else 8) * zoom, self.theme.replaced)
        qp.restore()

    def draw_captions(self, qp: QPainter) -> None:
        """Name the trees of a forest, from the right, leaving out a caption that would run into the next."""
        layout, projection = self.scene.layout, self.projection
        top = projection.top - self._half - (ABOVE * projection.zoom if self.as_cards else 8) - CAPTION_HEIGHT
        if top + CAPTION_HEIGHT < self.area.top():
            return
        column, limit = projection.column(self.area.right() + 60), math.inf
        while slots := layout.span(0, projection.column(self.area.left() - 60), column):
            root = int(layout.order[slots[-1]])
            x, text = self.centre(root).x(), self.scene.caption(root) if root < self.scene.born else ""
            width = text_width(text, 12, True) + 12
            box = QRectF(x - width / 2, top, width, CAPTION_HEIGHT - 2)
            if self.area.left() <= x <= self.area.right():
                box.moveLeft(max(self.area.left(), min(box.left(), self.area.right() - width)))
            if text and box.right() < limit:
                qp.setPen(Qt.PenStyle.NoPen)
                qp.setBrush(self.theme.tint(self.theme.accent))
                qp.drawRoundedRect(box, 9, 9)
                write(qp, box, text, self.theme.text, 12, 0.5, True)
                limit = box.left() - 2
            column = min(projection.column(x - 8), layout.place(root)[0] - 1)
