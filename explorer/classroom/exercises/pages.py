"""The worksheet, the variants and the answer key, as self-contained HTML."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from explorer.classroom.exercises import content
from explorer.classroom.exercises.pictures import PAGE_WIDTH, exercise_svg, picture_size
from explorer.classroom.exercises.words import exercise_title
from explorer.i18n import language, tr
from search.common.progress import Progress
from search.exercises import Exercise, Request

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


def pictures_of(exercises: Sequence[Exercise], progress: Progress) -> list[str]:
    pictures = []
    for place, exercise in enumerate(exercises, 1):
        progress(place / len(exercises))
        pictures.append(exercise_svg(exercise, exercise_title(place)))
    return pictures


def worksheet(exercises: Sequence[Exercise], pictures: Sequence[str]) -> str:
    """The whole set, for one student."""
    title = content.worksheet_title(exercises[0])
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
    return _page(content.variants_title(exercises[0]), parts)


def _rules(exercise: Exercise) -> str:
    lines, steps = content.rules(exercise)
    return _paragraphs(lines) + _tag("ol", *(_tag("li", escape(step)) for step in steps))


def _empty_steps(exercises: Sequence[Exercise]) -> str:
    halves = content.empty_steps(exercises)
    return _tag("div", *map(_table, halves), style="beside") if halves else ""


def answer_key(request: Request, exercises: Sequence[Exercise]) -> str:
    first = exercises[0]
    title, about = content.key_title(first), _paragraphs([content.about_set(request, first)])
    sections = (_worked(exercise, place) for place, exercise in enumerate(exercises, 1))
    details = _tag("div", *sections, style="details" if first.problem.kind == "graph" else "details narrow")
    return _page(title, [_heading("h1", title), about, _table(content.summary(exercises)), details])


def _worked(exercise: Exercise, place: int) -> str:
    lines, steps = _paragraphs(content.worked_lines(exercise)), _table(content.worked_steps(exercise))
    return _tag("section", _heading("h2", exercise_title(place)), lines, steps)


def _table(rows: content.Table) -> str:
    return _tag("table", _row("th", rows[0]), *(_row("td", cells) for cells in rows[1:])) if rows else ""


def _tag(name: str, *parts: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f"<{name}{attribute}>{''.join(parts)}</{name}>\n"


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
