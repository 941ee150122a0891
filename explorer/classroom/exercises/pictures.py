"""The picture of an exercise, in the window and on paper."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from explorer.i18n import tr
from explorer.kinds.blocks.painter import Stage, places_of
from explorer.kinds.graph.painter import GraphPainter
from explorer.painters import painter_for
from explorer.painters.base import draw_label
from explorer.painters.diagram.labels import box_at
from explorer.painters.svg import svg_document
from explorer.widgets.theme import PRINT, Theme
from search.exercises import Exercise

PAGE_WIDTH, PAGE_HEIGHT = 680, 850  # pixels between the margins of A4 or Letter
CAPTION = 20
LONG_EDGE = 300


def _graph_size(exercise: Exercise) -> QSizeF:
    """At this size every cost and h has room."""
    across, down = np.ptp(list(exercise.positions.values()), axis=0).tolist()
    graph: Any = exercise.problem
    longest = max(abs(exercise.positions[a][0] - exercise.positions[b][0]) for a, b, _ in graph.edges)
    arches = across > down and longest > LONG_EDGE  # It will bend over the nodes between its ends.
    return QSizeF(across * 0.9 + 100, down * 0.9 + (220 if arches else 100))


def picture_size(exercise: Exercise) -> QSizeF:
    if exercise.problem.kind == "graph":
        size = _graph_size(exercise)
        return (size * min(1, PAGE_WIDTH / size.width(), PAGE_HEIGHT / size.height())).toSize().toSizeF()
    problem: Any = exercise.problem
    if problem.kind == "tiles":
        return QSizeF(max(260, 60 * problem.columns + 50), 30 * problem.rows + 12 + CAPTION)
    tallest = max(map(len, problem.start + problem.goal))
    return QSizeF(300 if len(problem.blocks) <= 5 and len(problem.goal) <= 3 else 560, 22 * tallest + 60 + CAPTION)


def draw_exercise(exercise: Exercise, qp: QPainter, rect: QRectF, theme: Theme) -> None:
    """The graph, or the start beside the goal."""
    problem: Any = exercise.problem
    painter = painter_for(problem, exercise.positions)
    if isinstance(painter, GraphPainter):
        size = _graph_size(exercise)
        scale = min(1.3, rect.width() / size.width(), rect.height() / size.height())
        qp.save()
        qp.translate(rect.center())
        qp.scale(scale, scale)
        painter.paint_problem(qp, box_at(QPointF(), size), theme)
        qp.restore()
        return
    paint: Any = partial(_draw_platforms, painter) if problem.kind == "blocks" else painter.paint
    width = rect.width() * 0.45
    height = min(rect.height() - CAPTION, 1.2 * width / painter.scene_aspect() + 30)
    top = rect.center().y() - (height + CAPTION) / 2
    for left, state, caption in (
        (rect.left(), problem.start, tr("Start")),
        (rect.right() - width, problem.goal, tr("Goal")),
    ):
        draw_label(qp, QRectF(left, top, width, CAPTION), caption, theme.muted, 12)
        paint(qp, QRectF(left, top + CAPTION, width, height), state, theme)
    draw_label(qp, QRectF(rect.left(), top + CAPTION, rect.width(), height), "→", theme.muted, 18)


def _draw_platforms(painter: Any, qp: QPainter, rect: QRectF, state: Any, theme: Theme) -> None:
    """With their numbers, by which moves are written. The start and the goal are drawn to one scale."""
    problem = painter.problem
    stage = Stage(rect, len(state), max(3, *map(len, problem.start + problem.goal)))
    qp.save()
    qp.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.draw_floor(qp, stage, theme)
    for name, place in places_of(state).items():
        painter.draw_block(qp, stage.face(place), name, theme)
    qp.restore()


def exercise_svg(exercise: Exercise, title: str) -> str:
    """To stand inside a page."""
    size = picture_size(exercise)
    svg = svg_document(size, lambda qp: draw_exercise(exercise, qp, QRectF(QPointF(), size), PRINT), title)
    return svg[svg.index("<svg") :]
