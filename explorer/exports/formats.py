"""Writes one export of a run, for the window and the command line alike. Safe on any thread."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.exports.coverage import coverage
from explorer.i18n import tr
from explorer.widgets.theme import LIGHT, Theme
from search.files.atomic import replacing

if TYPE_CHECKING:
    from explorer.views.tree.layout.scope import Scope
    from search.common.progress import Progress
    from search.files.native import ProblemFile
    from search.history.trace import Trace
    from search.lab.compare import Comparison


@dataclass(frozen=True, eq=False)
class Subject:
    """The run, and how its pictures are to look."""

    file: ProblemFile
    trace: Trace
    theme: Theme = LIGHT
    scope: Scope | None = None
    ghosts: bool = False
    comparison: Comparison | None = None


def export(content: str, subject: Subject, path: Path, progress: Progress = lambda _: None) -> list[str]:
    """Write `content`, a key of catalog.SUFFIXES. Returns sentences on whatever the file leaves out.

    A failure or a cancel leaves any old file as it was.
    """
    with replacing(path) as partial:
        limits = _WRITERS[content](subject, partial, progress)
        progress(1)
    if content == "trace" and not path.name.endswith(".trace.json"):
        limits.append(tr("Posthoc opens only names that end in .trace.json."))
    return list(dict.fromkeys(coverage(subject.trace) + limits))


def _report(subject: Subject, path: Path, progress: Progress) -> list[str]:
    from explorer.exports.report.content import Report
    from explorer.exports.report.markup import png_picture, svg_picture
    from explorer.exports.report.pdf import report_pdf

    as_pdf = path.suffix.lower() == ".pdf"
    report = Report(subject, png_picture if as_pdf else svg_picture, progress)
    # A title taken from a file's name may hold bytes that are no text.
    path.write_bytes(report_pdf(report, progress) if as_pdf else report.html().encode(errors="replace"))
    return report.steps.limits


def _table(subject: Subject, path: Path, progress: Progress) -> list[str]:
    from explorer.exports import table_formats as formats
    from explorer.exports.step_table import step_table

    # Without the byte order mark Excel misreads Cyrillic.
    render, encoding = {
        ".csv": (formats.as_csv, "utf-8-sig"),
        ".tsv": (formats.as_tsv, "utf-8-sig"),
        ".md": (formats.as_markdown, "utf-8"),
        ".tex": (formats.as_latex, "utf-8"),
    }.get(path.suffix.lower(), (formats.as_html_page, "utf-8"))
    table = step_table(subject.trace, progress)
    path.write_bytes(render(table).encode(encoding))
    return table.limits


def _tree(subject: Subject, path: Path, progress: Progress) -> list[str]:
    from explorer.exports.tree.writing import write_tree

    return write_tree(subject.trace, subject.trace.steps, path, subject.scope, subject.theme, progress, subject.ghosts)


def _animation(subject: Subject, path: Path, progress: Progress) -> list[str]:
    from explorer.exports.gif import write_gif

    write_gif(subject.trace, path, progress, subject.file.positions, subject.theme)
    return []


def _graph(subject: Subject, path: Path, progress: Progress) -> list[str]:
    from explorer.exports.graphml import write_graphml

    return write_graphml(subject.trace, path, progress)


def _trace(subject: Subject, path: Path, progress: Progress) -> list[str]:
    from explorer.exports.posthoc import write_posthoc

    return write_posthoc(subject.trace, path, progress)


_WRITERS = {
    "report": _report,
    "table": _table,
    "tree": _tree,
    "animation": _animation,
    "graph": _graph,
    "trace": _trace,
}
