"""The worksheet and the answer key, as self-contained HTML for printing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from explorer.classroom.exercises.words import answer_lines, task_lines, twist_name
from explorer.i18n import language, tr
from explorer.painters import painter_for
from explorer.painters.base import draw_label
from explorer.painters.graph.labels import box_at
from explorer.painters.graph.painter import GraphPainter
from explorer.painters.svg import svg_document
from explorer.widgets.theme import PRINT, Theme
from explorer.wording.algorithms import algorithm_lines
from explorer.wording.names import kind_name, method_name
from explorer.wording.outcomes import move_label
from explorer.wording.steps import value_heading, value_names, value_text
from search.choice import choose
from search.exercises import Answer, Exercise, Request
from search.progress import Progress
from search.trace import Trace

PAGE_WIDTH, PAGE_HEIGHT = 680, 850  # pixels between the margins of A4 or Letter
CAPTION = 20
LONG_EDGE = 300
LONGEST_PATH = 300  # moves; depth-first search finds paths of thousands
STYLE = """
@page { margin: 14mm }
body { font: 10.5pt/1.35 sans-serif; color: #000; background: #fff; max-width: 700px; margin: 1em auto }
h1 { font-size: 16pt; margin: 0 0 .4em } h2 { font-size: 11.5pt; margin: 0 0 .2em } p { margin: .25em 0 }
ol { margin: .4em 0 1em; font-size: 9.5pt }
section { border-top: 1px solid #999; padding: .5em 0 .8em; page-break-inside: avoid }
section.half { display: inline-block; width: 48%; margin-right: 1%; vertical-align: top }
svg { max-width: 100%; display: block } svg text { font-family: sans-serif }
table { border-collapse: collapse; margin-top: .4em; font-size: 9pt }
td, th { border: 1px solid #bbb; padding: 1px 6px; text-align: left; vertical-align: top }
.blank { margin-top: .6em; color: #444 }
"""


def exercise_title(number: int) -> str:
    return tr("Exercise {number}", number=number)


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
    return QSizeF(320 if len(problem.blocks) <= 5 and len(problem.goal) <= 3 else 560, 22 * tallest + 60 + CAPTION)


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
    width = rect.width() * 0.45
    height = min(rect.height() - CAPTION, 1.2 * width / painter.scene_aspect() + 30)
    top = rect.center().y() - (height + CAPTION) / 2
    for left, state, caption in (
        (rect.left(), problem.start, tr("Start")),
        (rect.right() - width, problem.goal, tr("Goal")),
    ):
        draw_label(qp, QRectF(left, top, width, CAPTION), caption, theme.muted, 12)
        painter.paint(qp, QRectF(left, top + CAPTION, width, height), state, theme)
    draw_label(qp, QRectF(rect.left(), top + CAPTION, rect.width(), height), "→", theme.muted, 18)


def worksheet(exercises: Sequence[Exercise], progress: Progress | None = None) -> str:
    first = exercises[0]
    method = choose(first.problem, first.method)
    parts = [
        _blank(tr("Name and group:")),
        _paragraphs(task_lines(first.problem.kind, method)),
        _tag("ol", *(_tag("li", escape(step.text)) for step in algorithm_lines(method))),
    ]
    for number, exercise in enumerate(exercises, 1):
        if progress:
            progress(number / len(exercises))
        half = ' class="half"' if picture_size(exercise).width() <= PAGE_WIDTH / 2 else ""
        heading = _tag("h2", escape(exercise_title(number)))
        parts.append(f"<section{half}>{heading}{_picture(exercise, number)}{_blank(tr('Answer:'))}</section>")
    return _page(tr("Worksheet: {kind}", kind=kind_name(first.problem.kind)), parts)


def _picture(exercise: Exercise, number: int) -> str:
    size = picture_size(exercise)
    svg = svg_document(
        size, lambda qp: draw_exercise(exercise, qp, QRectF(QPointF(), size), PRINT), exercise_title(number)
    )
    return svg[svg.index("<svg") :]


def answer_key(request: Request, exercises: Sequence[Exercise]) -> str:
    first = exercises[0]
    about = [method_name(first.method), twist_name(request.twist), tr("Seed {seed}", seed=request.seed)]
    parts = [_paragraphs([" · ".join(about)])]
    for number, exercise in enumerate(exercises, 1):
        problem: Any = exercise.problem
        lines = [] if problem.kind == "graph" else [f"{problem.text(problem.start)}  →  {problem.text(problem.goal)}"]
        lines += answer_lines(exercise)
        if exercise.found and exercise.optimum:
            lines.append(tr("Solution found: {path}", path=_path(exercise, exercise.found)))
            if exercise.found.cost != exercise.optimum.cost:
                lines.append(tr("An optimal solution: {path}", path=_path(exercise, exercise.optimum)))
        steps = _steps(exercise.trace) if exercise.trace and exercise.trace.steps else ""
        parts.append(_tag("section", _tag("h2", escape(exercise_title(number))), _paragraphs(lines), steps))
    return _page(tr("Answer key: {kind}", kind=kind_name(first.problem.kind)), parts)


def _path(exercise: Exercise, answer: Answer) -> str:
    problem, states = exercise.problem, answer.states[: LONGEST_PATH + 1]
    if problem.kind == "graph":
        return " → ".join(states)
    moves = [move_label(problem, problem.move(state, child)) for state, child in pairwise(states)]
    return ", ".join(moves + ["…"] * (len(states) < len(answer.states)))


def _steps(trace: Trace) -> str:
    """A row for each step. Only a graph's states are short enough to list OPEN too."""
    names, with_open = value_names(trace), trace.problem.kind == "graph"
    rows = [_row("th", [tr("Step"), tr("Node taken"), *map(value_heading, names), *[tr("OPEN")] * with_open])]
    for step, row in enumerate(trace.taken.tolist(), 1):
        cells = [str(step), trace.problem.text(trace.state(row)), *(value_text(trace, name, row) for name in names)]
        if with_open:
            waiting = trace.open_rows(step).tolist()
            cells.append(
                ", ".join(f"{trace.state(other)}\xa0({value_text(trace, names[-1], other)})" for other in waiting)
            )
        rows.append(_row("td", cells))
    return _tag("table", *rows)


def _tag(name: str, *content: str) -> str:
    return f"<{name}>{''.join(content)}</{name}>\n"


def _row(cell: str, texts: Iterable[str]) -> str:
    return _tag("tr", *(_tag(cell, escape(text)) for text in texts))


def _paragraphs(lines: Iterable[str]) -> str:
    return "".join(_tag("p", escape(line)) for line in lines)


def _blank(label: str) -> str:
    return f'<p class="blank">{escape(label)} {"_" * 32}</p>'


def _page(title: str, parts: Iterable[str]) -> str:
    head = _tag("head", '<meta charset="utf-8">', _tag("title", escape(title)), _tag("style", STYLE))
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}">{head}{_tag("body", _tag("h1", escape(title)), *parts)}</html>\n'
    )
