"""The report of a comparison."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.catalog import view_of
from explorer.documents import written
from explorer.documents.model import (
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
from explorer.exports.catalog import content_for
from explorer.exports.charts import bar_chart, depth_chart
from explorer.exports.comparison_tables import depth_table, mean_table, run_table
from explorer.exports.report import title_lines
from explorer.i18n import grouped, tr, trn
from explorer.widgets.theme import LIGHT
from explorer.wording.algorithms import algorithm_lines, numbered_texts
from explorer.wording.lab import MISSING, comparison_notes, figure_text, figures, method_labels
from explorer.wording.names import definitions, kind_name, number, preset_name, preset_of
from search.files.atomic import write_file
from search.lab.compare import budget_of
from search.problems.choice import choose

if TYPE_CHECKING:
    from search.common.progress import Progress
    from search.lab.compare import Comparison
    from search.lab.problem_sets import Draw

MOST_PROBLEMS = 100
MOST_RUNS = 200
MOST_UPRIGHT = 6  # With more figures than this, they are the rows of the table of means.


def save_comparison(found: Comparison, names: Collection[str], path: Path, progress: Progress) -> list[str]:
    """Write the report, with the figures of these names. Returns sentences on whatever it leaves out."""
    content_for(path, "report")
    report = comparison_report(found, names)
    write_file(path, written(report, path.suffix, progress))
    return list(report.limits)


def comparison_report(found: Comparison, names: Collection[str]) -> Document:
    title, count, limits = tr("Comparison of search methods"), len(found.cases), []
    if count > MOST_PROBLEMS:
        limits.append(tr("The list has {count} of {total} problems.", count=MOST_PROBLEMS, total=grouped(count)))
    blocks = [*title_lines(title), Heading(tr("Problems")), *_problems(found), *paragraphs(*limits)]
    blocks += [Heading(tr("Methods")), *_methods(found), Heading(tr("Results")), *_results(found, names)]
    blocks += chain.from_iterable(_figure(found, name) for name in names)
    across = []
    if count * len(found.methods) > MOST_RUNS:
        limits.append(tr("Single runs are listed only when there are at most {count}.", count=MOST_RUNS))
    elif count > 1 and len(names) + 2 <= MOST_UPRIGHT:
        blocks += [Heading(tr("Every run")), run_table(found, names)]
    elif count > 1:
        across.append(Section([Heading(tr("Every run")), run_table(found, names)], landscape=True))
    return Document(title, [Section(blocks), *across], limits=limits)


def _problems(found: Comparison) -> list[Block]:
    cases, first = found.cases[:MOST_PROBLEMS], found.cases[0]
    if len(found.cases) == 1 and not first.draw:
        return [Paragraph(first.name), *paper_for(first.problem).statement(LIGHT)]
    ends = [paper_for(case.problem).ends() for case in cases]
    columns = {tr("Kind"): [kind_name(case.problem.kind) for case in cases]}
    columns |= {} if first.draw else {tr("Problem"): [case.name for case in cases]}
    columns |= {name: [own.get(name, MISSING) for own in ends] for name in dict.fromkeys(chain(*ends))}
    # What all the problems share is said once.
    shared = {name: cells[0] for name, cells in columns.items() if len(set(cells)) == 1 and len(cases) > 1}
    listed = {name: cells for name, cells in columns.items() if name not in shared}
    listed[tr("Optimum")] = [figure_text("cost", runs[0].optimum) for runs in found.runs[:MOST_PROBLEMS]]
    rows = [[str(place), *cells] for place, cells in enumerate(zip(*listed.values(), strict=True), 1)]
    ran = trn("Each method ran on {n} problem.", "Each method ran on {n} problems.", len(found.cases))
    return [
        Paragraph(f"{ran} {_draw_text(first.draw)}" if first.draw else ran),
        Facts(shared | ({tr("Seed"): str(first.draw.seed)} if first.draw else {})),
        Table(["", *listed], rows, texts=len(listed)),
    ]


def _draw_text(draw: Draw) -> str:
    return {
        "solvable": tr("The starts were drawn at random from all that have a solution."),
        "depths": tr("At each depth, the starts were drawn at random from all that are so many moves from the goal."),
        "scrambled": tr("Each start was made by random moves from the goal: {moves} of them.", moves=draw.moves),
    }[draw.way]


def _methods(found: Comparison) -> list[Block]:
    """As each ran on the first problem."""
    problem, blocks = found.cases[0].problem, list[Block]()
    orders = dict.fromkeys(method.conventions.successor_order for method in found.methods)
    blocks += paragraphs(*(view_of(problem.kind).move_rules(order) for order in orders))
    for label, asked in zip(method_labels(found), found.methods, strict=True):
        method = choose(problem, asked)
        named = {tr("Conventions"): preset_name(preset_of(method))}
        named[tr("Node budget")] = grouped(budget_of(asked, found.budget))
        facts = Facts(named | definitions(problem, [method] if method.uses_h else []))
        blocks.append(Together([Heading(label, 3), facts, Numbered(numbered_texts(algorithm_lines(method)))]))
    return blocks


def _results(found: Comparison, names: Collection[str]) -> list[Block]:
    if len(found.cases) > 1:
        table = mean_table(found, names)
    else:  # A mean would leave out the figures of a run that found nothing.
        runs = run_table(found, names)
        table = Table(runs.headings[1:], [row[1:] for row in runs.rows], texts=1)
    if len(names) > max(MOST_UPRIGHT, len(found.methods)):
        (_, *labels), *rows = zip(table.headings, *table.rows, strict=True)
        table = Table(["", *labels], rows, texts=1)
    return [table, *paragraphs(" ".join(comparison_notes(found)))]


def _figure(found: Comparison, name: str) -> list[Block]:
    """Growth with depth is shown only where each depth was given its share of the problems."""
    title, meaning = figures()[name]
    labels, text, draw = method_labels(found), partial(figure_text, name), found.cases[0].draw
    blocks: list[Block] = [Heading(title, 3), Paragraph(meaning)]
    if draw and draw.way == "depths" and found.goes_by_depth:
        lines = {label: [of[at][name] for of in found.by_depth.values()] for at, label in enumerate(labels)}
        chart = depth_chart(title, list(map(number, found.by_depth)), lines, text)
        return [Together([*blocks, chart]), depth_table(found, name)]
    single = len(found.cases) == 1
    values = [getattr(run, name) for run in found.runs[0]] if single else [means[name] for means in found.overall]
    return [Together([*blocks, bar_chart(title, dict(zip(labels, values, strict=True)), text)])]
