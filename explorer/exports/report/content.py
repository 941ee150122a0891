"""What the report says, section by section."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from functools import partial
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from babel.dates import format_date
from PySide6.QtCore import QSizeF, Qt

from explorer.exports.report.comparison import comparison_section
from explorer.exports.report.markup import WIDTH, Picture, facts, heading, paragraph, svg_image, table
from explorer.exports.step_table import step_table
from explorer.exports.table_formats import as_html
from explorer.exports.tree.picture import TreePicture, fitting_scope, scene_of
from explorer.i18n import grouped, language, tr, trn
from explorer.painters import painter_for
from explorer.wording.algorithms import lines_of
from explorer.wording.heuristics import definitions
from explorer.wording.lab import figure_text, figures
from explorer.wording.moves import move_rules
from explorer.wording.names import kind_name, method_name, number, preset_name, preset_of
from explorer.wording.outcomes import duration_text, move_text, outcome_text
from explorer.wording.reading import note_text
from search.files import Note
from search.lab.measures import effective_branching

if TYPE_CHECKING:
    from explorer.exports.formats import Subject
    from search.common.progress import Progress
    from search.history.trace import Solution

MOST_STEPS = 200
SAMPLE_STEPS = 30  # of a longer search: sixty pages of its beginning would show no more than five
MOST_LISTED = 40
MOST_TREE_NODES = 300
MOST_MOVES = 200
MOST_EDGES = 150
MOST_CITIES = 20
PAGE = QSizeF(WIDTH, 860)
BLANK = "_" * 14

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2433; max-width: 1100px; margin: 2em auto; padding: 0 1em }
h1 { margin-bottom: 0.2em } h2 { margin-top: 1.5em; border-bottom: 1px solid #cfd6e2 }
img { max-width: 100%; height: auto } table[border] { font-size: 13px }
table[border] th, table[border] td { padding: 3px 7px; border: 1px solid #cfd6e2 }
.tree { overflow-x: auto } @media screen { .tree img { width: var(--width); min-width: calc(0.6 * var(--width)) } }
@media print { body { font-size: 12px } table[border] { font-size: 9px } td span { white-space: normal !important } }
tr { break-inside: avoid } h2 { break-after: avoid }
"""


class Report:
    """`front` is HTML. The tree and the steps come after it, and the PDF lays them out itself."""

    def __init__(self, subject: Subject, picture: Picture, progress: Progress) -> None:
        self._trace = trace = subject.trace
        self._problem, self._theme, self._picture, self._progress = trace.problem, subject.theme, picture, progress
        self._painter = painter_for(trace.problem, subject.file.positions)
        self.title = subject.file.title or f"{kind_name(trace.problem.kind)}: {method_name(trace.method)}"
        scope = subject.scope or fitting_scope(trace, trace.steps, MOST_TREE_NODES)._replace(most=MOST_TREE_NODES)
        self.tree = TreePicture(scene_of(trace, trace.steps, scope, subject.ghosts, progress), subject.theme)
        steps = trace.steps if trace.steps <= MOST_STEPS else SAMPLE_STEPS
        self.steps = step_table(trace, lambda share: progress(0.4 * share), steps, MOST_LISTED).without_empty_columns()
        self.above_steps = heading(tr("Steps")) + paragraph(self.steps.notes)
        compared = subject.comparison
        self.front = "\n".join(
            [
                heading(self.title, level=1),
                _signature(),
                paragraph(subject.file.about),
                heading(tr("Problem")) + self._problem_section(),
                heading(tr("Method")) + self._method_section(),
                heading(tr("Result")) + self._result_section(timed=not compared),
                comparison_section(compared, trace.problem, picture, subject.theme) if compared else "",
                heading(tr("Solution")) + self._solution_section(trace.solution) if trace.solution else "",
            ]
        )

    def html(self) -> str:
        """One file that refers to nothing outside itself."""
        # A word processor goes by the picture's attributes and would cut it off. A browser goes by the style.
        size = self.tree.size.scaled(self.tree.size.boundedTo(PAGE), Qt.AspectRatioMode.KeepAspectRatio).toSize()
        svg = self.tree.svg(lambda share: self._progress(0.5 + share / 2))
        picture = svg_image(svg, size, tr("Search tree"))
        tree = f'<div class="tree" style="--width: {self.tree.size.width():.0f}px">{picture}</div>'
        return (
            f'<!DOCTYPE html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width">\n'
            f"<title>{escape(self.title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
            f"<body>\n{self.front}\n{heading(tr('Search tree'))}{tree}\n"
            f"{self.above_steps}{as_html(self.steps, wide=True)}\n</body>\n</html>\n"
        )

    def _problem_section(self) -> str:
        problem: Any = self._problem
        if problem.kind == "tour":
            rows = [[city, *map(number, row)] for city, row in zip(problem.cities, problem.distances, strict=True)]
            distances = table([["", *problem.cities], *rows], texts=1) if len(rows) <= MOST_CITIES else ""
            return facts({tr("Start"): problem.start, tr("Cities"): ", ".join(problem.cities)}) + distances
        if problem.kind == "graph":
            if max(len(problem.edges), len(problem.nodes)) > MOST_EDGES:
                return _graph_facts(problem, in_full=False)
            size, words = QSizeF(WIDTH, 220 if len(problem.nodes) < 10 else 400), _graph_facts(problem, in_full=True)
        else:
            one = self._painter.size()
            size = QSizeF(2 * one.width() + 0.6 * one.height(), one.height())
            size.scale(WIDTH, 130, Qt.AspectRatioMode.KeepAspectRatio)
            words = facts({tr("Start"): problem.text(problem.start), tr("Goal"): problem.text(problem.goal)})
            if problem.kind == "table" and problem.anywhere:
                words += paragraph(note_text(Note("blocks-anywhere", {"names": ", ".join(problem.anywhere)})))
        draw = partial(self._painter.paint_problem, theme=self._theme)
        return f"<p>{self._picture(size, draw, tr('Problem'))}</p>{words}"

    def _method_section(self) -> str:
        method = self._trace.method
        lines = "".join(f"<li>{escape(line.text)}</li>" for line in lines_of(self._trace))
        named = {tr("Method"): method_name(method), tr("Conventions"): preset_name(preset_of(method))}
        moves = paragraph(move_rules(self._problem.kind, method.conventions.successor_order))
        return facts(named | definitions(self._problem, [method])) + f"{moves}<ol>{lines}</ol>"

    def _result_section(self, timed: bool) -> str:
        """A comparison times its runs more carefully, and two times for one search would look like a mistake."""
        trace = self._trace
        counts = {
            tr("Steps"): grouped(trace.steps),
            tr("Expanded"): grouped(trace.expanded),
            tr("Generated"): grouped(trace.generated),
            tr("Reopened"): grouped(trace.reopened),
        }
        if timed:
            counts[tr("Time")] = duration_text(trace.seconds)
        ratios = {}
        if trace.solution and trace.generated and (moves := len(trace.solution.rows) - 1):
            ratios = {"penetrance": moves / trace.generated, "branching": effective_branching(moves, trace.generated)}
        counts |= {figures()[name].title: figure_text(name, value) for name, value in ratios.items()}
        outcome = outcome_text(trace) if trace.outcome else tr("The search was stopped before its end.")
        meanings = facts(dict(figures()[name] for name in ratios))
        return f"<p><b>{escape(outcome)}</b></p>{table([list(counts), list(counts.values())])}{meanings}"

    def _solution_section(self, solution: Solution) -> str:
        problem, states = self._problem, list(solution.states[: MOST_MOVES + 1])
        left = len(solution.rows) - len(states)
        more = paragraph(trn("… and {n} more move", "… and {n} more moves", left) if left else "")
        if problem.kind == "graph":
            return paragraph(" → ".join(states)) + more
        if problem.kind == "tour":
            route = " → ".join(states[-1])
            draw = partial(self._painter.paint_scene, state=states[-1], theme=self._theme)
            return f"<p>{escape(route)}<br>{self._picture(QSizeF(380, 240), draw, route)}</p>"
        moves = [move_text(problem, problem.move(*pair)) for pair in pairwise(states)]
        captions = [tr("Start"), *(f"{count}. {move}" for count, move in enumerate(moves, 1))]
        return self._strip(states, captions) + more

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


def _signature() -> str:
    """A line for the student to fill in."""
    today = format_date(date.today(), "long", language())
    return facts({tr("Student"): BLANK * 2, tr("Group"): BLANK, tr("Date"): today}, separator=" &nbsp; ")


def _graph_facts(graph: Any, in_full: bool) -> str:
    goal = tr("Every node without successors") if graph.goal == "leaves" else ", ".join(graph.goal)
    named = {tr("Start"): ", ".join(graph.start), tr("Goal"): goal}
    if not in_full:
        return facts(named | {tr("Nodes"): grouped(len(graph.nodes)), tr("Edges"): grouped(len(graph.edges))})
    link = "→" if graph.directed else "—"
    named[tr("Edges")] = "; ".join(f"{tail} {link} {head}: {number(cost)}" for tail, head, cost in graph.edges)
    if graph.h:
        named["h"] = "; ".join(f"{name}: {number(value)}" for name, value in graph.h.items())
    return facts(named)
