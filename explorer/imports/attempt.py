"""One try at reading a file or pasted text. It runs off the GUI thread, and a refusal is a result too."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from explorer.catalog import view_of
from explorer.i18n import tr
from search.common.progress import Progress
from search.errors import InputError
from search.files import Choices, ProblemFile, Source
from search.files.formats import read_path, read_text


@dataclass(frozen=True)
class Origin:
    path: Path | None = None
    text: str = ""

    @property
    def name(self) -> str:
        return self.path.name if self.path else tr("Pasted text")


@dataclass(frozen=True)
class Attempt:
    source: Source
    file: ProblemFile | None = None
    error: InputError | None = None


def attempt(origin: Origin, choices: Choices, progress: Progress) -> Attempt:
    source = Source(origin.text, choices=choices, progress=progress)
    try:
        return Attempt(source, read_path(source, origin.path) if origin.path else read_text(source))
    except InputError as error:
        error.facts.setdefault("file", origin.name)
        return Attempt(source, error=error)


def ready_to_show(file: ProblemFile) -> ProblemFile:
    """Do now what showing a large problem needs first. Later it would take turns on the GIL with the repainting."""
    view = view_of(file.problem.kind)
    if view.editor and view.bulk(file.problem):
        view.load(view.editor)
        import_module("networkx")
        file.problem.solvability()
    return file
