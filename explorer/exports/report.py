"""The report of a run, as sections of the plain HTML that both a browser and Qt lay out."""

from __future__ import annotations

import base64
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QBuffer, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from explorer.exports.step_table import step_table
from explorer.exports.table_formats import RULED, as_html
from explorer.exports.tree.picture import fitting_scope, tree_picture
from explorer.i18n import grouped, language, tr, trn
from explorer.painters import painter_for
from explorer.painters.svg import svg_document
from explorer.wording.algorithms import lines_of
from explorer.wording.names import kind_name, method_name, number, preset_name
from explorer.wording.outcomes import duration_text, move_text, outcome_text
from search.method import PRESETS

if TYPE_CHECKING:
    from explorer.exports.formats import Subject
    from search.progress import Progress

MOST_STEPS = 200
SAMPLE_STEPS = 30  # of a longer search: sixty pages of its beginning would show no more than five
MOST_LISTED = 40
MOST_TREE_NODES = 300
MOST_MOVES = 200
MOST_EDGES = 150
MOST_CITIES = 20
WIDTH = 640  # pixels: the text of an A4 page
PRINT_SHARPNESS = 3

Draw = Callable[[QPainter, QRectF], None]

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2433; max-width: 1100px; margin: 2em auto; padding: 0 1em }
h1 { margin-bottom: 0.2em } h2 { margin-top: 1.5em; border-bottom: 1px solid #cfd6e2 }
img { max-width: 100%; height: auto } table[border] { font-size: 13px }
table[border] th, table[border] td { padding: 3px 7px; border: 1px solid #cfd6e2 }
.tree { overflow-x: auto } @media screen { .tree img { min-width: var(--least) } }
@media print { body { font-size: 12px } table[border] { font-size: 9px } td span { white-space: normal !important } }
tr { break-inside: avoid } h2 { break-after: avoid }
"""


class Report:
    """With `vector`, pictures are SVG. Otherwise they are PNG, which is all that Qt's rich text prints sharply."""

    def __init__(self, subject: Subject, progress: Progress, vector: bool) -> None:
        self._trace = trace = subject.trace
        self._problem, self._theme, self._vector, self._progress = trace.problem, subject.theme, vector, progress
        self._painter = painter_for(trace.problem, subject.file.positions)
        self.title = subject.file.title or kind_name(trace.problem.kind)
        scope = fitting_scope(trace, trace.steps, MOST_TREE_NODES)._replace(most=MOST_TREE_NODES)
        self.tree = tree_picture(trace, trace.steps, subject.scope or scope, subject.theme, lambda _: progress(0))
        steps = trace.steps if trace.steps <= MOST_STEPS else SAMPLE_STEPS
        table = step_table(trace, lambda share: progress(0.4 * share), steps, MOST_LISTED)
        self.limits = table.limits
        self.steps = _heading(tr("Steps")) + as_html(table, wide=True)
        self.front = "\n".join(
            [
                f"<h1>{escape(self.title)}</h1>",
                _paragraph(subject.file.about),
                _heading(tr("Problem")) + self._problem_section(),
                _heading(tr("Method")) + self._method_section(),
                _heading(tr("Result")) + self._result_section(),
                self._solution_section(),
            ]
        )

    def html(self) -> str:
        """One file that refers to nothing outside itself."""
        size = self.tree.size.toSize()
        svg = self.tree.svg(lambda share: self._progress(0.5 + share / 2)).encode()
        picture = _img("svg+xml", svg, size, tr("Search tree"))
        tree = f'<div class="tree" style="--least: {size.width() * 0.6:.0f}px">{picture}</div>'
        return (
            f'<!DOCTYPE html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width">\n'
            f"<title>{escape(self.title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
            f"<body>\n{self.front}\n{_heading(tr('Search tree'))}{tree}\n{self.steps}\n</body>\n</html>\n"
        )

    def _problem_section(self) -> str:
        problem: Any = self._problem
        if problem.kind == "tour":
            rows = [[city, *map(number, row)] for city, row in zip(problem.cities, problem.distances, strict=True)]
            distances = _table(["", *problem.cities], rows) if len(rows) <= MOST_CITIES else ""
            return _facts({tr("Start"): problem.start, tr("Cities"): ", ".join(problem.cities)}) + distances
        if problem.kind == "graph":
            if max(len(problem.edges), len(problem.nodes)) > MOST_EDGES:
                return _graph_facts(problem, in_full=False)
            size, facts = QSizeF(WIDTH, 220 if len(problem.nodes) < 10 else 400), _graph_facts(problem, in_full=True)
        else:
            one = self._painter.size()
            size = QSizeF(2 * one.width() + 0.6 * one.height(), one.height())
            size.scale(WIDTH, 130, Qt.AspectRatioMode.KeepAspectRatio)
            facts = _facts({tr("Start"): problem.text(problem.start), tr("Goal"): problem.text(problem.goal)})
        draw = partial(self._painter.paint_problem, theme=self._theme)
        return f"<p>{self._picture(size, draw, tr('Problem'))}</p>{facts}"

    def _method_section(self) -> str:
        method = self._trace.method
        preset = next((name for name, conventions in PRESETS.items() if conventions == method.conventions), None)
        lines = "".join(f"<li>{escape(line.text)}</li>" for line in lines_of(self._trace))
        return _facts({tr("Method"): method_name(method), tr("Conventions"): preset_name(preset)}) + f"<ol>{lines}</ol>"

    def _result_section(self) -> str:
        trace = self._trace
        figures = {
            tr("Steps"): grouped(trace.steps),
            tr("Expanded"): grouped(trace.expanded),
            tr("Generated"): grouped(trace.generated),
            tr("Reopened"): grouped(trace.reopened),
            tr("Time"): duration_text(trace.seconds),
        }
        outcome = outcome_text(trace) if trace.outcome else tr("The search was stopped before its end.")
        return f"<p><b>{escape(outcome)}</b></p>" + _table(list(figures), [list(figures.values())])

    def _solution_section(self) -> str:
        solution, problem = self._trace.solution, self._problem
        if solution is None:
            return ""
        states = list(solution.states[: MOST_MOVES + 1])
        left = len(solution.rows) - len(states)
        more = _paragraph(trn("… and {n} more move", "… and {n} more moves", left) if left else "")
        if problem.kind == "graph":
            return _heading(tr("Solution")) + _paragraph(" → ".join(states)) + more
        if problem.kind == "tour":
            route, draw = (
                " → ".join(states[-1]),
                partial(self._painter.paint_scene, state=states[-1], theme=self._theme),
            )
            return (
                _heading(tr("Solution")) + f"<p>{escape(route)}<br>{self._picture(QSizeF(380, 240), draw, route)}</p>"
            )
        moves = [move_text(problem, problem.move(*pair)) for pair in pairwise(states)]
        captions = [tr("Start"), *(f"{count}. {move}" for count, move in enumerate(moves, 1))]
        return _heading(tr("Solution")) + self._strip(states, captions) + more

    def _strip(self, states: Sequence[Any], captions: Sequence[str]) -> str:
        size = (self._painter.size() * 1.4).boundedTo(QSizeF(WIDTH / 3.2, 220))
        across = int(WIDTH // max(size.width() + 12, 100))
        cells = []
        for state, caption in zip(states, captions, strict=True):
            self._progress(0.45)
            picture = self._picture(
                size, partial(self._painter.paint, state=state, theme=self._theme), self._problem.text(state)
            )
            cell = f'<td align="center" valign="top" width="{WIDTH // across - 8}">'
            cells.append(f"{cell}{picture}<br><small>{escape(caption)}</small></td>")
        rows = ("".join(cells[first : first + across]) for first in range(0, len(cells), across))
        # A table for each row, so that no page break parts a picture from its caption.
        return "".join(f'<table cellpadding="4" cellspacing="0"><tr>{row}</tr></table>' for row in rows)

    def _picture(self, size: QSizeF, draw: Draw, text: str) -> str:
        whole, buffer = size.toSize(), QBuffer()
        paint = partial(_paint, size=whole, draw=draw)
        if self._vector:
            return _img("svg+xml", svg_document(QSizeF(whole), paint, text).encode(), whole, text)
        image = QImage(whole * PRINT_SHARPNESS, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(PRINT_SHARPNESS)
        image.fill(self._theme.surface)
        with QPainter(image) as qp:
            paint(qp)
        image.save(buffer, "PNG")  # type: ignore[call-overload]
        return _img("png", bytes(buffer.data().data()), whole, text)


def _paint(qp: QPainter, size: QSize, draw: Draw) -> None:
    qp.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw(qp, QRectF(0, 0, size.width(), size.height()))


def _img(kind: str, data: bytes, size: QSize, text: str) -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<img width="{size.width()}" height="{size.height()}" alt="{escape(text)}" src="{source}">'


def _graph_facts(graph: Any, in_full: bool) -> str:
    goal = tr("Every node without successors") if graph.goal == "leaves" else ", ".join(graph.goal)
    facts = {tr("Start"): ", ".join(graph.start), tr("Goal"): goal}
    if not in_full:
        return _facts(facts | {tr("Nodes"): grouped(len(graph.nodes)), tr("Edges"): grouped(len(graph.edges))})
    link = "→" if graph.directed else "—"
    facts[tr("Edges")] = "; ".join(f"{tail} {link} {head}: {number(cost)}" for tail, head, cost in graph.edges)
    if graph.h:
        facts["h"] = "; ".join(f"{name}: {number(value)}" for name, value in graph.h.items())
    return _facts(facts)


def _heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>\n"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def _facts(facts: dict[str, str]) -> str:
    return "<p>" + "<br>".join(f"<b>{escape(name)}:</b> {escape(value)}" for name, value in facts.items()) + "</p>"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f'<th bgcolor="#eef1f6">{escape(text)}</th>' for text in headings)
    body = "".join("<tr>" + "".join(f'<td align="right">{escape(text)}</td>' for text in row) + "</tr>" for row in rows)
    return f"<table {RULED}><tr>{head}</tr>{body}</table>"
