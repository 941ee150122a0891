"""The report of a run, section by section."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from babel.dates import format_date

from explorer.catalog import view_of
from explorer.documents.model import (
    WIDTH,
    Block,
    Document,
    Facts,
    Heading,
    Numbered,
    Paragraph,
    Section,
    Table,
    Together,
    paragraphs,
)
from explorer.documents.paper import paper_for
from explorer.exports.step_table import step_table
from explorer.exports.tree.picture import TreePicture, fitting_scope, scene_notes, scene_of
from explorer.i18n import grouped, language, tr, trn
from explorer.wording.algorithms import lines_of, numbered_texts
from explorer.wording.lab import figure_text, figures
from explorer.wording.names import definitions, kind_name, method_name, preset_name, preset_of
from explorer.wording.outcomes import duration_text, outcome_text
from search.common.progress import Progress
from search.history.moves import Walk
from search.lab.measures import effective_branching

if TYPE_CHECKING:
    from explorer.exports.subject import Subject
    from search.history.trace import Trace

MOST_STEPS = 200
SAMPLE_STEPS = 30  # of a longer search: sixty pages of its beginning would show no more than five
MOST_LISTED = 40
MOST_TREE_NODES = 300
MOST_MOVES = 200
WIDEST_UPRIGHT = WIDTH / 0.75  # A wider tree lies across a page of its own.
BLANK = "_" * 14


def run_report(subject: Subject, progress: Progress) -> Document:
    trace, theme, paper = subject.trace, subject.theme, paper_for(subject.trace.problem, subject.file.positions)
    title = subject.file.title or f"{kind_name(trace.problem.kind)}: {method_name(trace.method, trace.problem)}"
    front = [*title_lines(title), *paragraphs(subject.file.about), Heading(tr("Problem")), *paper.statement(theme)]
    front += [Heading(tr("Method")), *_method(trace), Heading(tr("Result")), *_result(trace)]
    limits = []
    if trace.solution:
        front += [Heading(tr("Solution")), *paper.solution(Walk(trace, trace.solution.rows[: MOST_MOVES + 1]), theme)]
        if (moves := len(trace.solution.rows) - 1) > MOST_MOVES:
            front.append(Paragraph(trn("… and {n} more move", "… and {n} more moves", moves - MOST_MOVES)))
            limits.append(tr("The report has {count} of {total} moves.", count=MOST_MOVES, total=grouped(moves)))

    scope = subject.scope or fitting_scope(trace, trace.steps, MOST_TREE_NODES)._replace(most=MOST_TREE_NODES)
    scene = scene_of(trace, trace.steps, scope, subject.ghosts, progress)
    picture = TreePicture(scene, theme).for_page()
    tree = Together([Heading(tr("Search tree")), picture], elastic=True)
    across = picture.width > max(picture.height, WIDEST_UPRIGHT)
    sections = [Section(front), Section([tree], landscape=True)] if across else [Section([*front, tree])]

    count = trace.steps if trace.steps <= MOST_STEPS else SAMPLE_STEPS
    steps = step_table(trace, progress, count, MOST_LISTED).without_empty_columns()
    sections.append(Section([Heading(tr("Steps")), Paragraph(steps.notes), steps.table], landscape=True))
    return Document(title, sections, limits=[*limits, *scene_notes(scene), *steps.limits])


def title_lines(title: str) -> list[Block]:
    """The title, and a line for the student to fill in."""
    today = format_date(date.today(), "long", language())
    return [Heading(title, 1), Facts({tr("Student"): BLANK * 2, tr("Group"): BLANK, tr("Date"): today}, inline=True)]


def _method(trace: Trace) -> list[Block]:
    problem, method = trace.problem, trace.method
    named = {tr("Method"): method_name(method, problem), tr("Conventions"): preset_name(preset_of(method))}
    return [
        Facts(named | definitions(problem, [method])),
        *paragraphs(view_of(problem.kind).move_rules(method.conventions.successor_order)),
        Numbered(numbered_texts(lines_of(trace))),
    ]


def _result(trace: Trace) -> list[Block]:
    counts = {
        tr("Steps"): grouped(trace.steps),
        tr("Expanded"): grouped(trace.expanded),
        tr("Generated"): grouped(trace.generated),
        tr("Reopened"): grouped(trace.reopened),
        tr("Time"): duration_text(trace.seconds),
    }
    ratios = {}
    if trace.solution and trace.generated and (moves := len(trace.solution.rows) - 1):
        ratios = {"penetrance": moves / trace.generated, "branching": effective_branching(moves, trace.generated)}
    counts |= {figures()[name].title: figure_text(name, value) for name, value in ratios.items()}
    return [
        Paragraph(outcome_text(trace) if trace.outcome else tr("The search was stopped before its end."), strong=True),
        Table(list(counts), [list(counts.values())], texts=0),
        Facts(dict(figures()[name] for name in ratios)),
    ]
