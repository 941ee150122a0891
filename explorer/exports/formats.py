"""Writes one export of a run, for the window and the command line alike. Safe on any thread."""

from __future__ import annotations

from pathlib import Path

from explorer.documents import tables, written
from explorer.exports.subject import Subject, coverage
from explorer.i18n import tr
from search.common.progress import Progress, share
from search.files.atomic import replacing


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
    from explorer.exports.report import run_report

    report = run_report(subject, share(progress, 0, 0.4))
    path.write_bytes(written(report, path.suffix, share(progress, 0.4, 1)))
    return list(report.limits)


def _table(subject: Subject, path: Path, progress: Progress) -> list[str]:
    from explorer.exports.step_table import step_table

    steps, suffix = step_table(subject.trace, progress), path.suffix.lower()
    if suffix in (".csv", ".tsv"):
        rows: tables.Values = [steps.headings, *steps.rows]
        path.write_bytes(tables.as_csv(rows) if suffix == ".csv" else tables.as_tsv(rows).encode("utf-8-sig"))
    else:
        write = {".md": tables.as_markdown, ".tex": tables.as_latex}.get(suffix, tables.as_html_page)
        path.write_bytes(write(steps.table, steps.notes).encode())
    return steps.limits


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
