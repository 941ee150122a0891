"""A comparison's tables, for its report and the command line."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from explorer.documents.model import Table
from explorer.i18n import tr
from explorer.wording.lab import figure_text, figures, method_labels, outcome_name
from explorer.wording.names import number

if TYPE_CHECKING:
    from search.lab.compare import Comparison

USUAL_FIGURES = ("cost", "expanded", "generated", "seconds", "penetrance", "branching")
"""Those of a report, unless others are chosen."""


def run_table(found: Comparison, names: Collection[str]) -> Table:
    """Each run, with the figures of these names."""
    rows = []
    for case, runs in zip(found.cases, found.runs, strict=True):
        for label, run in zip(method_labels(found), runs, strict=True):
            cells = (figure_text(name, getattr(run, name)) for name in names)
            rows.append([case.name, label, outcome_name(run.outcome), *cells])
    return Table([tr("Problem"), tr("Method"), tr("Outcome"), *_titles(names)], rows, texts=3)


def mean_table(found: Comparison, names: Collection[str]) -> Table:
    rows = [
        [label, f"{means['solved']} / {means['runs']}", *(figure_text(name, means[name]) for name in names)]
        for label, means in zip(method_labels(found), found.overall, strict=True)
    ]
    return Table([tr("Method"), tr("Solved"), *_titles(names)], rows, texts=1)


def depth_table(found: Comparison, name: str) -> Table:
    """One figure, with a row for each depth and a column for each method."""
    rows = [[number(depth), *(figure_text(name, of[name]) for of in means)] for depth, means in found.by_depth.items()]
    return Table([tr("Depth"), *method_labels(found)], rows, texts=0)


def _titles(names: Collection[str]) -> list[str]:
    return [figures()[name].title for name in names]
