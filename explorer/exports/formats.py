"""Writes one export of a run, for the window and the command line alike. Safe on any thread."""

from __future__ import annotations

from pathlib import Path

from explorer.documents import tables, written
from explorer.exports.posthoc import write_posthoc
from explorer.exports.step_table import step_table
from explorer.exports.subject import Subject, coverage
from explorer.i18n import tr
from search.common.progress import Progress, share
from search.files.atomic import replacing


def export(content: str, subject: Subject, path: Path, progress: Progress = lambda _: None) -> list[str]:
    """Write `content`, a key of catalog.SUFFIXES. Returns sentences on whatever the file leaves out.

    A failure or a cancel leaves any old file as it was.
    """
    with replacing(path) as partial:
        limits = _write(content, subject, partial, progress)
        progress(1)
    if content == "trace" and not path.name.endswith(".trace.json"):
        limits.append(tr("Posthoc opens only names that end in .trace.json."))
    return list(dict.fromkeys(coverage(subject.trace) + limits))


def _write(content: str, subject: Subject, path: Path, progress: Progress) -> list[str]:
    """A writer is imported when it is needed, as some load Pillow or networkx."""
    trace = subject.trace
    if content == "report":
        from explorer.exports.report import run_report

        report = run_report(subject, share(progress, 0, 0.4))
        path.write_bytes(written(report, path.suffix, share(progress, 0.4, 1)))
        return list(report.limits)
    if content == "tree":
        from explorer.exports.tree.writing import write_tree

        return write_tree(trace, trace.steps, path, subject.scope, subject.theme, progress, subject.ghosts)
    if content == "animation":
        from explorer.exports.gif import write_gif

        write_gif(trace, path, progress, subject.file.positions, subject.theme)
        return []
    if content == "replay":
        from explorer.exports.replay.page import write_replay

        return write_replay(subject, path, progress)
    if content == "graph":
        from explorer.exports.graphml import write_graphml

        return write_graphml(trace, path, progress)
    return write_posthoc(trace, path, progress) if content == "trace" else _table(subject, path, progress)


def _table(subject: Subject, path: Path, progress: Progress) -> list[str]:
    steps, suffix = step_table(subject.trace, progress), path.suffix.lower()
    if suffix in (".csv", ".tsv"):
        rows: tables.Values = [steps.headings, *steps.rows]
        path.write_bytes(tables.as_csv(rows) if suffix == ".csv" else tables.as_tsv(rows).encode("utf-8-sig"))
    else:
        write = {".md": tables.as_markdown, ".tex": tables.as_latex}.get(suffix, tables.as_html_page)
        path.write_bytes(write(steps.table, steps.notes).encode())
    return steps.limits
