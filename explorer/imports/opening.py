"""What happens once a file is read: it opens, or shows a preview, or is refused."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from explorer.i18n import tr
from explorer.imports.attempt import Attempt, Origin, attempt, ready_to_show
from explorer.imports.preview import Preview
from explorer.state.draft import modified_time
from explorer.state.host import Host
from explorer.threads.job import Job
from explorer.wording.reading import format_name, note_text, summary_text
from search.common.progress import Progress
from search.files import Choices, ProblemFile, lecture
from search.files.lecture import Lecture
from search.files.outline import outline

# These say all that a problem needs, and the editor shows it at a glance.
_WITHOUT_PREVIEW = ("json", "board", "pddl", "tsplib", "maze", "movingai")
_JOB_NAME = "opening"


def begin(host: Host, path: Path | None = None, text: str = "") -> None:
    """A file that is still being read is given up, or it would open over this one."""
    for earlier in host.widget.findChildren(Job, _JOB_NAME):
        earlier.cancel()
    origin = Origin(path, text)
    finish = partial(_finish, host, origin, modified_time(path) if path else None)
    job = host.start_job(tr("Reading {name}", name=origin.name), partial(_read, origin), finish)
    job.setObjectName(_JOB_NAME)


def _read(origin: Origin, progress: Progress) -> Attempt | Lecture:
    """Fails the job, unless the user could answer the refusal in a preview."""
    result = attempt(origin, Choices(), progress)
    if result.error and lecture.is_lecture(result.error):
        return lecture.load(origin.path) if origin.path else lecture.loads(result.source.text)
    if result.error and not result.source.offers:
        raise result.error
    if result.file and result.source.format in _WITHOUT_PREVIEW:
        ready_to_show(result.file)
    return result


def _finish(host: Host, origin: Origin, time: int | None, result: Attempt | Lecture) -> None:
    """`time` is when the file had last changed before it was read."""
    if isinstance(result, Lecture):
        host.open_lecture(result, origin.path, time)
    elif result.file and result.source.format in _WITHOUT_PREVIEW:
        _open_at_once(host, origin, time, result.file, result)
    else:
        preview = Preview(origin, result, host.widget)
        preview.chosen.connect(lambda file: host.open_file(_titled(file, origin)))
        preview.show()


def _open_at_once(host: Host, origin: Origin, time: int | None, file: ProblemFile, result: Attempt) -> None:
    source = result.source
    notes = list(map(note_text, source.notes))
    if source.format == "json":
        # Only a problem file keeps its path: saving must never overwrite another program's file.
        if host.open_file(file, origin.path, time) and notes:
            host.notify(" ".join(notes))
    elif host.open_file(_titled(file, origin)):
        host.notify(" ".join([f"{format_name(source.format)}, {summary_text(outline(file.problem).summary)}.", *notes]))


def _titled(file: ProblemFile, origin: Origin) -> ProblemFile:
    return replace(file, title=origin.path.stem) if origin.path and not file.title else file
