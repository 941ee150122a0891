"""What the Export menu's entries do: ask for a name, then work off the GUI thread with progress and Cancel."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.documents import FORMATS
from explorer.documents.tables import as_html_page, as_tsv
from explorer.exports.catalog import content_for, proposed_name
from explorer.exports.formats import export
from explorer.exports.step_table import step_table
from explorer.exports.subject import Subject
from explorer.i18n import tr
from explorer.widgets.desktop import copy_rich_text
from explorer.widgets.save_dialog import ask_where_to_save
from search.errors import InputError

if TYPE_CHECKING:
    from explorer.state.draft import Draft
    from explorer.state.host import Host
    from explorer.threads.job import Job
    from search.common.progress import Progress
    from search.files.lecture import Lecture


def ask_and_save(host: Host, content: str) -> None:
    tables = {"CSV": "csv", "Markdown": "md", "LaTeX": "tex", "HTML": "html"}
    title, ending, formats = {
        "report": (tr("Export the report"), "-report", FORMATS),
        "table": (tr("Export the step table"), "-steps", tables),
        "animation": (tr("Export the animation"), "", {"GIF": "gif"}),
        "replay": (tr("Export the replay"), "-replay", {"HTML": "html"}),
        "graph": (tr("Export the explored graph"), "-explored", {"GraphML": "graphml"}),
        "trace": (tr("Export the trace"), "", {"Posthoc": "trace.json"}),
    }[content]
    proposal = proposed_name(host.document.path, host.document.problem.kind, ending)
    ask_where_to_save(host.widget, title, proposal, formats, lambda path: save(host, content, path))


def ask_and_save_lecture(host: Host, draft: Draft[Lecture]) -> None:
    from explorer.exports.replay.page import export_lecture

    def save(path: Path) -> None:
        _start(host, "replay", draft.path, path, partial(export_lecture, draft.file, path))

    proposal = proposed_name(draft.path, draft.kind, "")
    ask_where_to_save(host.widget, tr("Export the replay"), proposal, {"HTML": "html"}, save)


def save(host: Host, content: str, path: Path) -> Job:
    subject = _subject(host, content in ("animation", "replay"))
    return _start(host, content, host.document.path, path, lambda on: export(content, subject(on), path, on))


def _start(host: Host, content: str, source: Path | None, path: Path, write: Callable[[Progress], list[str]]) -> Job:
    def work(progress: Progress) -> list[str]:
        if source is not None and source.resolve() == path.resolve():
            raise InputError("export-over-input", file=path.name)
        content_for(path, content)  # Refuses a suffix that doesn't suit it.
        return write(progress)

    def tell(limits: list[str]) -> None:
        host.notify_saved(path, " ".join(limits))

    return host.start_job(tr("Exporting {name}", name=path.name), work, tell, writes_file=True)


def copy_table(host: Host) -> Job:
    subject = _subject(host)

    def work(progress: Progress) -> tuple[str, str, list[str]]:
        steps = step_table(subject(progress).trace, progress)
        return as_html_page(steps.table, steps.notes), as_tsv([steps.headings, *steps.rows]), steps.limits

    def put(result: tuple[str, str, list[str]]) -> None:
        html, text, limits = result
        copy_rich_text(html, text)
        host.notify(" ".join([tr("The step table is on the clipboard."), *limits]))

    return host.start_job(tr("Making the step table"), work, put)


def _subject(host: Host, needs_end: bool = False) -> Callable[[Progress], Subject]:
    """The steps searched so far. Where there are none yet, the job searches to the end first."""
    file, trace = host.document.file, host.run.trace
    problem, method = host.run.problem or file.problem, host.run.method or file.method

    def subject(progress: Progress) -> Subject:
        from search.run import solve

        if trace is not None and (trace.outcome or method.manual or (trace.steps and not needs_end)):
            return Subject(file, trace)
        return Subject(file, solve(problem, method, progress))

    return subject
