"""Drawing nodes and edges with their labels, for the editors, playback and paper alike."""

from __future__ import annotations

import math
from functools import partial
from itertools import chain

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from explorer.i18n import tr
from explorer.painters.base import draw_arrowhead, draw_label, inset, label_font
from explorer.painters.diagram.density import DensityCache, draw_density
from explorer.painters.diagram.diagram import Array, Diagram, Line, Marks, Stroke, Viewport
from explorer.painters.diagram.labels import Room, box_at, boxes_around, shorter_forms
from explorer.painters.diagram.shapes import LONG_NAME, Shapes, bezier
from explorer.painters.status import draw_frame, draw_ring
from explorer.widgets.theme import Theme, blend
from explorer.wording.names import number
from search.history.trace import Status

MOST_LABELS = 130  # of nodes, and of edges
MOST_LANDMARKS = 12  # starts, goals and current nodes that stand out from a density
READABLE_RADIUS = 6.5
WIDEST_LABEL = 130
CROWDED, ROOMY = 44, 55  # pixels between nodes
ALONG = np.array((0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78))  # places for a cost on its edge
ARROW = 9.0
COST_MARGIN = 7


def fitted(diagram: Diagram, rect: QRectF, margin: float = 40) -> Viewport:
    """The whole diagram in `rect`, with room for labels round it."""
    across, down = min(margin * 1.2, rect.width() / 8), min(margin, rect.height() / 5.5)
    return Viewport.fitting(diagram.points, rect.adjusted(across, down, -across, -down))


def draw_traveller(qp: QPainter, centre: QPointF, radius: float, theme: Theme) -> None:
    """A ring, so that the name of the node it rests on stays readable."""
    radius = max(5.0, radius + 2)
    qp.setPen(QPen(theme.current, 3))
    qp.setBrush(QColor(theme.current.red(), theme.current.green(), theme.current.blue(), 50))
    qp.drawEllipse(centre, radius, radius)


class Picture:
    """One drawing of a diagram. `node` and `edge` are the ones that the user has picked."""

    def __init__(
        self, shapes: Shapes, marks: Marks, theme: Theme, node: int | None = None, edge: int | None = None
    ) -> None:
        self._shapes, self._diagram, self._marks, self._theme = shapes, shapes.diagram, marks, theme
        self._node, self._edge = node, edge
        self._pixels = 12 if shapes.spacing > 62 else 11 if shapes.spacing > 44 else 10
        self._room = Room(shapes.rect)
        self.cost_boxes: dict[int, QRectF] = {}

    def draw(self, qp: QPainter, cache: DensityCache | None = None) -> None:
        """A widget passes its `cache`, so that a large graph is drawn off the GUI thread."""
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._shapes.detailed:
            self._draw_in_detail(qp)
        else:
            (cache.draw if cache else draw_density)(qp, self._shapes, self._marks, self._theme)
            self._draw_landmarks(qp)
        qp.restore()

    def _draw_in_detail(self, qp: QPainter) -> None:
        shapes = self._shapes
        order = sorted(range(len(shapes.edges)), key=lambda i: self._stroke(int(shapes.edges[i])))
        for i in order:
            self._draw_edge(qp, int(shapes.edges[i]), shapes.curves[i])
        nodes = sorted(shapes.nodes.tolist(), key=self._importance)
        for node in nodes:
            self._draw_node(qp, node, shapes.disc(node))
        if len(order) <= MOST_LABELS:
            self._room.cross(bezier(shapes.curves, np.linspace(0, 1, 80)))
        costs = order[::-1] if len(order) <= MOST_LABELS and shapes.spacing > 22 else []
        label_all = shapes.spacing > (22 if not shapes.names_inside else 14 if len(nodes) > 30 else 7)
        labelled = [node for node in nodes[::-1] if label_all or self._importance(node) > 1]
        labelled = labelled[: MOST_LABELS if label_all else MOST_LANDMARKS]
        # On a map the names matter most; where nodes hold their names, the costs do.
        for node in () if shapes.names_inside else labelled:
            self._draw_node_label(qp, node, shapes.radius)
        self._draw_costs(qp, costs)
        for node in labelled if shapes.names_inside else ():
            self._draw_node_label(qp, node, shapes.radius)

    def _draw_landmarks(self, qp: QPainter) -> None:
        status = self._marks.status
        lit = [] if status is None else np.flatnonzero(np.isin(status, (Status.CURRENT, Status.GOAL))).tolist()
        groups = ([] if self._node is None else [self._node], lit, self._diagram.starts, self._diagram.goals)
        for node in dict.fromkeys(node for group in groups if len(group) <= MOST_LANDMARKS for node in group):
            if self._shapes.rect.contains(self._shapes.centre(node)):
                self._draw_node(qp, node, box_at(self._shapes.centre(node), QSizeF(10, 10)))
                self._draw_node_label(qp, node, 5)

    def _status(self, node: int) -> int:
        return Status.UNBORN if self._marks.status is None else int(self._marks.status[node])

    def _stroke(self, edge: int) -> int:
        return Stroke.PLAIN if self._marks.strokes is None else int(self._marks.strokes[edge])

    def _importance(self, node: int) -> int:
        if node == self._node or node in self._marks.named or self._status(node) == Status.CURRENT:
            return 3
        if node in self._diagram.starts or node in self._diagram.goals:
            return 2
        return int(self._status(node) == Status.OPEN or node in self._marks.route)

    def _pen(self, stroke: int) -> QPen:
        theme = self._theme
        plain = theme.muted if self._marks.status is None else blend(theme.muted, theme.surface, 0.45)
        colour, width = (
            (plain, 1.2),
            (theme.replaced, 2.2),
            (blend(theme.text, theme.muted, 0.5), 2.2),
            (theme.current, 2.8),
            (theme.accent, 2.8),
            (theme.solution, 3.4),
        )[stroke]
        style = Qt.PenStyle.DotLine if stroke == Stroke.ABANDONED else Qt.PenStyle.SolidLine
        return QPen(colour, width * min(1, 0.5 + self._shapes.radius / 16), style, Qt.PenCapStyle.FlatCap)

    def _draw_edge(self, qp: QPainter, edge: int, curve: Array) -> None:
        stroke = self._stroke(edge)
        against = self._marks.against is not None and self._marks.against[edge]
        start, first, second, tip = (QPointF(*point) for point in (curve[::-1] if against else curve).tolist())
        pen = self._pen(stroke)
        head = min(ARROW, self._shapes.radius * 0.6 + 2) + pen.widthF() / 1.5
        pointed = self._diagram.directed or stroke > Stroke.ABANDONED
        way = tip - second
        path = QPainterPath(start)
        # The line stops inside the arrowhead, which a thick one would blunt.
        path.cubicTo(first, second, tip - way * (pointed * 0.7 * head / max(head, math.hypot(way.x(), way.y()))))
        if edge == self._edge:
            qp.strokePath(path, QPen(blend(self._theme.surface, self._theme.accent, 0.35), 9))
        qp.strokePath(path, pen)
        if pointed:
            draw_arrowhead(qp, tip, second, head, pen.color())
            self._room.fill(box_at(path.currentPosition(), QSizeF(head, head) * 0.8))

    def _draw_node(self, qp: QPainter, node: int, disc: QRectF) -> None:
        theme, radius, status = self._theme, disc.width() / 2, self._status(node)
        start, goal = node in self._diagram.starts, node in self._diagram.goals
        if status == Status.UNBORN:
            if node == self._node:
                draw_ring(qp, disc, 5.5, QPen(theme.accent, 2.5), radius)
            qp.setPen(QPen(theme.muted, 1.3))
            qp.setBrush(theme.surface)
            qp.drawEllipse(disc)
        else:
            draw_frame(qp, disc, status, theme, node == self._node, node in self._marks.route, radius)
        if goal and status != Status.GOAL:
            draw_ring(qp, disc, 3, QPen(theme.goal, 1.4), radius)
        if start:
            corner = disc.center() - QPointF(radius, radius) * 0.74
            draw_arrowhead(qp, corner, corner - QPointF(1, 1), min(12, radius + 3), theme.accent)
            self._room.fill(QRectF(corner - QPointF(9, 9), corner))
        if self._holds_name(node, radius):
            draw_label(qp, inset(disc, 1.5), self._diagram.names[node], theme.text, min(15, radius * 0.75 + 3))
        self._room.fill_disc(disc.center(), radius, self._clearance(node))

    def _clearance(self, node: int) -> float:
        """How far from its rim a node's rings reach, and its label begins."""
        return 7 if node == self._node else 5 if self._importance(node) > 1 else 2

    def _holds_name(self, node: int, radius: float) -> bool:
        letters = len(self._diagram.names[node])
        return self._shapes.names_inside and letters <= LONG_NAME and radius >= READABLE_RADIUS + 2 * (letters - 1)

    def _font(self, bold: bool) -> QFont:
        font = label_font(self._pixels)
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        return font

    def _draw_costs(self, qp: QPainter, order: list[int]) -> None:
        spots = bezier(self._shapes.curves, ALONG).tolist()
        for i in order:
            edge = int(self._shapes.edges[i])
            if math.isnan(self._diagram.costs[edge]):  # An edge that shows only the way.
                continue
            stroke, text = self._stroke(edge), number(self._diagram.edges[edge][2])
            font = self._font(stroke >= Stroke.POINTER)
            size = QSizeF(QFontMetricsF(font).horizontalAdvance(text) + 4, self._pixels + 1)
            insist = edge == self._edge or self._shapes.spacing > ROOMY
            boxes = [box_at(QPointF(*spot), size) for spot in spots[i]]
            beside = boxes_around(boxes[0].center(), 1, size)  # for an edge too short to hold its cost
            boxes.sort(key=partial(self._room.is_near_another, edge=i))
            if box := self._room.claim(chain(boxes, beside), insist):
                self.cost_boxes[edge] = box
                if self._shapes.names_inside:  # Or "f=9" beside a cost of 3 reads as 93.
                    self._room.fill(box.adjusted(-COST_MARGIN, 0, COST_MARGIN, 0))
                self._draw_text(qp, box, text, font, self._theme.accent if edge == self._edge else self._theme.text)

    def _draw_node_label(self, qp: QPainter, node: int, radius: float) -> None:
        centre, height = self._shapes.centre(node), self._pixels + 3
        needed = self._importance(node) == 3 or (self._shapes.names_inside and self._shapes.spacing > ROOMY)
        forms = list(shorter_forms(self._lines(node, radius)))
        for lines in forms:
            fonts = [self._font(line.bold) for line in lines]
            texts = [
                QFontMetricsF(font).elidedText(line.text, Qt.TextElideMode.ElideRight, WIDEST_LABEL)
                for line, font in zip(lines, fonts, strict=True)
            ]
            widths = [QFontMetricsF(font).horizontalAdvance(text) + 2 for text, font in zip(texts, fonts, strict=True)]
            boxes = boxes_around(centre, radius + self._clearance(node), QSizeF(max(widths), height * len(lines)))
            if box := self._room.claim(map(self._room.pulled_in, boxes), insist=needed and lines is forms[-1]):
                for i, line in enumerate(lines):
                    # Each line keeps as near to its node as the box allows.
                    left = min(max(centre.x() - widths[i] / 2, box.left()), box.right() - widths[i])
                    place = QRectF(left, box.top() + i * height, widths[i], height)
                    self._draw_text(qp, place, texts[i], fonts[i], getattr(self._theme, line.colour))
                return

    def _lines(self, node: int, radius: float) -> list[Line]:
        lines = [] if self._holds_name(node, radius) else [Line(self._diagram.names[node], "text", bold=True)]
        notes = self._marks.notes(node) if self._marks.notes else []
        if self._shapes.spacing < (CROWDED if self._shapes.names_inside else 1.6 * CROWDED) and node != self._node:
            notes = [
                note if note.brief is None else Line(note.brief, note.colour) for note in notes if note.brief != ""
            ]
        lines += notes
        lines += [Line(tr("start"), "accent", bold=True)] if node in self._diagram.starts else []
        return lines + ([Line(tr("goal"), "good", bold=True)] if node in self._diagram.goals else [])

    def _draw_text(self, qp: QPainter, box: QRectF, text: str, font: QFont, colour: QColor) -> None:
        qp.setPen(Qt.PenStyle.NoPen)
        qp.setBrush(self._theme.surface)
        qp.drawRoundedRect(box.adjusted(0, 1, 0, 0), 4, 4)
        qp.setFont(font)
        qp.setPen(colour)
        qp.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
