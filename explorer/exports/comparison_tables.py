"""A comparison as rows of text under a row of headings, for the report and the command line."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from explorer.i18n import tr
from explorer.wording.lab import figure_text, figures, method_labels, outcome_name
from explorer.wording.names import number

if TYPE_CHECKING:
    from search.lab.compare import Comparison

Rows = list[list[str]]


def run_rows(found: Comparison, names: Collection[str]) -> Rows:
    """Each run, with the figures of these names."""
    rows = [[tr("Problem"), tr("Method"), tr("Outcome"), *_titles(names)]]
    for case, runs in zip(found.cases, found.runs, strict=True):
        for label, run in zip(method_labels(found), runs, strict=True):
            cells = (figure_text(name, getattr(run, name)) for name in names)
            rows.append([case.name, label, outcome_name(run.outcome), *cells])
    return rows


def mean_rows(found: Comparison, names: Collection[str]) -> Rows:
    rows = [[tr("Method"), tr("Solved"), *_titles(names)]]
    for label, means in zip(method_labels(found), found.overall, strict=True):
        cells = (figure_text(name, means[name]) for name in names)
        rows.append([label, f"{means['solved']} / {means['runs']}", *cells])
    return rows


def depth_rows(found: Comparison, name: str) -> Rows:
    """One figure, with a row for each depth and a column for each method."""
    rows = [[number(depth), *(figure_text(name, of[name]) for of in means)] for depth, means in found.by_depth.items()]
    return [[tr("Depth"), *method_labels(found)], *rows]


def _titles(names: Collection[str]) -> list[str]:
    return [figures()[name].title for name in names]
