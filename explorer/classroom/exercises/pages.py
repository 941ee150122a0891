"""The worksheet, the variants and the answer key, as self-contained HTML for printing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise
from typing import Any

from explorer.classroom.exercises.pictures import PAGE_WIDTH, exercise_svg, picture_size
from explorer.classroom.exercises.words import answer_lines, exercise_title, task_lines, twist_name
from explorer.i18n import language, tr
from explorer.wording.algorithms import algorithm_lines
from explorer.wording.names import kind_name, method_name, number
from explorer.wording.outcomes import move_label
from explorer.wording.steps import value_heading, value_names, value_text
from search.choice import choose
from search.exercises import Answer, Exercise, Request
from search.progress import Progress
from search.trace import Trace

LONGEST_PATH = 300  # moves; depth-first search finds paths of thousands
SPARE_ROWS = 2
STYLE = """
@page { margin: 14mm }
body { font: 10.5pt/1.35 sans-serif; color: #000; background: #fff; max-width: 700px; margin: 1em auto }
h1 { font-size: 16pt; margin: 0 0 .4em } h2 { font-size: 11.5pt; margin: 0 0 .2em } p { margin: .25em 0 }
ol { margin: .4em 0 1em; font-size: 9.5pt }
section { border-top: 1px solid #999; padding: .5em 0 .8em; page-break-inside: avoid }
section.half { display: inline-block; width: 44%; margin-right: 5%; vertical-align: top }
svg { max-width: 100%; height: auto; display: block } svg text { font-family: sans-serif }
table { border-collapse: collapse; margin-top: .4em; font-size: 9pt }
td, th { border: 1px solid #bbb; padding: 1px 6px; text-align: left; vertical-align: top }
.blank { display: flex; margin-top: .6em; color: #444 }
.blank::after { content: ""; flex: 1; margin-left: .5em; border-bottom: 1px solid #444 }
article { font-size: 9pt } article + article { page-break-before: always } article ol { font-size: 8.5pt }
article svg { margin: 0 auto 1em }
.beside { display: flex; gap: 12px; page-break-inside: avoid } .beside table { flex: 1 }
.beside th { min-width: 1.4em; white-space: nowrap } .beside th:nth-child(2) { width: 60% }
.details { margin-top: 1.5em; font-size: 9pt } .details.narrow { columns: 2 } .details table { font-size: 8pt }
@media print { body { margin: 0 } .details { page-break-before: always } }
@media screen { article + article { margin-top: 3em } }
"""


def pictures_of(exercises: Sequence[Exercise], progress: Progress | None = None) -> list[str]:
    pictures = []
    for place, exercise in enumerate(exercises, 1):
        if progress:
            progress(place / len(exercises))
        pictures.append(exercise_svg(exercise, exercise_title(place)))
    return pictures


def worksheet(exercises: Sequence[Exercise], pictures: Sequence[str]) -> str:
    """The whole set, for one student."""
    title = tr("Worksheet: {kind}", kind=kind_name(exercises[0].problem.kind))
    parts = [_heading("h1", title), _blank(tr("Name and group:")), _rules(exercises[0])]
    for place, (exercise, picture) in enumerate(zip(exercises, pictures, strict=True), 1):
        style = "half" if picture_size(exercise).width() <= PAGE_WIDTH / 2 else ""
        parts.append(
            _tag("section", _heading("h2", exercise_title(place)), picture, _blank(tr("Answer:")), style=style)
        )
    return _page(title, parts)


def variants(exercises: Sequence[Exercise], pictures: Sequence[str]) -> str:
    """A page for each student."""
    head, foot = _blank(tr("Name and group:")) + _rules(exercises[0]), _empty_steps(exercises) + _blank(tr("Solution:"))
    parts = (_tag("article", _heading("h1", exercise_title(n)), head, svg, foot) for n, svg in enumerate(pictures, 1))
    return _page(tr("Variants: {kind}", kind=kind_name(exercises[0].problem.kind)), parts)


def _rules(exercise: Exercise) -> str:
    method = choose(exercise.problem, exercise.method)
    steps = _tag("ol", *(_tag("li", escape(step.text)) for step in algorithm_lines(method)))
    return _paragraphs(task_lines(exercise.problem, method)) + steps


def _empty_steps(exercises: Sequence[Exercise]) -> str:
    """Two tables side by side. Every variant gets the same number of rows, so that it gives nothing away."""
    traces = [exercise.trace for exercise in exercises if exercise.trace and exercise.trace.steps]
    if not traces:
        return ""
    headings, rows = _step_headings(traces[0]), (max(trace.steps for trace in traces) + SPARE_ROWS + 1) // 2

    def half(first: int) -> str:
        empty = (_row("td", [str(step), *[""] * (len(headings) - 1)]) for step in range(first, first + rows))
        return _tag("table", _row("th", headings), *empty)

    return _tag("div", half(1), half(rows + 1), style="beside")


def answer_key(request: Request, exercises: Sequence[Exercise]) -> str:
    first = exercises[0]
    title = tr("Answer key: {kind}", kind=kind_name(first.problem.kind))
    about = [method_name(first.method), twist_name(request.twist), tr("Seed {seed}", seed=request.seed)]
    sections = (_worked(exercise, place) for place, exercise in enumerate(exercises, 1))
    details = _tag("div", *sections, style="details" if first.problem.kind == "graph" else "details narrow")
    return _page(title, [_heading("h1", title), _paragraphs([" · ".join(about)]), _summary(exercises), details])


def _summary(exercises: Sequence[Exercise]) -> str:
    rows = [_row("th", ["", tr("Cost"), tr("Optimum"), tr("Expanded"), tr("Generated"), tr("Solution")])]
    for place, exercise in enumerate(exercises, 1):
        costs = (number(answer.cost) if answer else "—" for answer in (exercise.found, exercise.optimum))
        path = _path(exercise, exercise.found) if exercise.found else tr("No solution")
        rows.append(_row("td", [str(place), *costs, str(exercise.expanded), str(exercise.generated), path]))
    return _tag("table", *rows)


def _worked(exercise: Exercise, place: int) -> str:
    problem: Any = exercise.problem
    lines = [] if problem.kind == "graph" else [f"{problem.text(problem.start)}  →  {problem.text(problem.goal)}"]
    lines += answer_lines(exercise)
    if exercise.found and exercise.optimum:
        lines.append(tr("Solution found: {path}", path=_path(exercise, exercise.found)))
        if exercise.found.cost != exercise.optimum.cost:
            lines.append(tr("An optimal solution: {path}", path=_path(exercise, exercise.optimum)))
    steps = _steps(exercise.trace) if exercise.trace and exercise.trace.steps else ""
    return _tag("section", _heading("h2", exercise_title(place)), _paragraphs(lines), steps)


def _path(exercise: Exercise, answer: Answer) -> str:
    problem, states = exercise.problem, answer.states[: LONGEST_PATH + 1]
    if problem.kind == "graph":
        return " → ".join(states)
    moves = [move_label(problem, problem.move(state, child)) for state, child in pairwise(states)]
    return ", ".join(moves + ["…"] * (len(states) < len(answer.states)))


def _step_headings(trace: Trace) -> list[str]:
    return [tr("Step"), tr("Node taken"), *map(value_heading, value_names(trace))]


def _steps(trace: Trace) -> str:
    """A row for each step. Only a graph's states are short enough to list OPEN too."""
    names, with_open = value_names(trace), trace.problem.kind == "graph"
    rows = [_row("th", [*_step_headings(trace), *[tr("OPEN")] * with_open])]
    for step, row in enumerate(trace.taken.tolist(), 1):
        cells = [str(step), trace.problem.text(trace.state(row)), *(value_text(trace, name, row) for name in names)]
        if with_open:
            waiting = trace.open_rows(step).tolist()
            cells.append(
                ", ".join(f"{trace.state(other)}\xa0({value_text(trace, names[-1], other)})" for other in waiting)
            )
        rows.append(_row("td", cells))
    return _tag("table", *rows)


def _tag(name: str, *content: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f"<{name}{attribute}>{''.join(content)}</{name}>\n"


def _heading(name: str, text: str) -> str:
    return _tag(name, escape(text))


def _row(cell: str, texts: Iterable[str]) -> str:
    return _tag("tr", *(_tag(cell, escape(text)) for text in texts))


def _paragraphs(lines: Iterable[str]) -> str:
    return "".join(_tag("p", escape(line)) for line in lines)


def _blank(label: str) -> str:
    return _tag("p", escape(label), style="blank")


def _page(title: str, parts: Iterable[str]) -> str:
    head = _tag("head", '<meta charset="utf-8">', _heading("title", title), _tag("style", STYLE))
    return f'<!DOCTYPE html>\n<html lang="{language()}">{head}{_tag("body", *parts)}</html>\n'
