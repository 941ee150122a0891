"""A diagram as a whole picture: with a route and a traveller on it, or with a search."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from explorer.painters.base import ease
from explorer.painters.diagram.diagram import Diagram, Marks, Stroke
from explorer.painters.diagram.picture import Picture, draw_traveller, fitted
from explorer.painters.diagram.shapes import Shapes
from explorer.widgets.theme import Theme

REACH = 8  # pixels from a node's rim within which a click finds it
FEW_NODES = 12


class MarkedDiagram(NamedTuple):
    diagram: Diagram
    marks: Marks

    @property
    def crowded(self) -> bool:
        return len(self.diagram.names) > FEW_NODES

    def draw(self, qp: QPainter, rect: QRectF, theme: Theme) -> None:
        Picture(self._shapes(rect), self.marks, theme).draw(qp)

    def node_at(self, rect: QRectF, point: QPointF) -> int | None:
        node, distance = self._shapes(rect).nearest_node(point)
        return node if distance <= REACH else None

    def _shapes(self, rect: QRectF) -> Shapes:
        return Shapes(self.diagram, fitted(self.diagram, rect), rect)


def with_legs(diagram: Diagram, marks: Marks, legs: Iterable[tuple[str, str]], stroke: Stroke) -> Marks:
    """A copy of the edges' marks, with these legs stroked in the direction of travel."""
    strokes = np.zeros(len(diagram.edges), np.uint8) if marks.strokes is None else marks.strokes.copy()
    against = np.zeros(len(diagram.edges), bool) if marks.against is None else marks.against.copy()
    for here, there in legs:
        if (edge := diagram.edge_between(diagram.index[here], diagram.index[there])) is not None:
            strokes[edge], against[edge] = stroke, diagram.sources[edge] != diagram.index[here]
    return Marks(strokes=strokes, against=against)


def paint_journey(
    qp: QPainter, rect: QRectF, diagram: Diagram, marks: Marks, theme: Theme, here: str, there: str | None, t: float
) -> None:
    """The diagram with a traveller a share `t` of the way from one node to the next."""
    source, target = diagram.index[here], diagram.index[there or here]
    marks = with_legs(diagram, marks, [(here, there)] if there is not None and t > 0 else [], Stroke.FRESH)
    shapes = Shapes(diagram, fitted(diagram, QRectF(rect), margin=22), QRectF(rect))
    Picture(shapes, replace(marks, named=frozenset({target if t > 0.5 else source})), theme).draw(qp)
    qp.save()
    qp.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_traveller(qp, shapes.travelling(source, target, ease(t)), shapes.radius, theme)
    qp.restore()
