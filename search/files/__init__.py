"""Problem files, and other programs' files read as problems.

`read` gives the problem. `load` also tells how the file was read, and takes answers to what it leaves open.
"""

import os
from dataclasses import dataclass, replace

from search.common.progress import Progress
from search.errors import InputError
from search.files.ends import with_ends
from search.files.formats import read_path
from search.files.native import ProblemFile
from search.files.source import Choices, Note, Source

__all__ = ["Choices", "Note", "ProblemFile", "Reading", "Source", "load", "read"]


@dataclass(frozen=True)
class Reading:
    file: ProblemFile
    format: str
    """One of json, board, edges, matrix, graphml, gml, dot, aispace, pddl and tsplib."""
    notes: tuple[Note, ...]


def read(path: str | os.PathLike[str], start: str | None = None, goal: str | None = None) -> ProblemFile:
    """The problem in a file of any known format. `start` and `goal`, states as text, override the file's."""
    return load(path, start, goal).file


def load(
    path: str | os.PathLike[str],
    start: str | None = None,
    goal: str | None = None,
    choices: Choices | None = None,
    progress: Progress | None = None,
) -> Reading:
    choices = choices or Choices()
    if choices.kind is None and start is not None and len(start) < 4:
        choices = replace(choices, kind="graph")  # Too short for a board, so a table of numbers is no board either.
    source = Source(choices=choices, progress=progress)
    try:
        file = read_path(source, path)
        file = replace(file, problem=with_ends(file.problem, start, goal, source.aliases))
    except InputError as error:
        error.facts.setdefault("file", os.fspath(path))
        raise
    notes = tuple(note for note in source.notes if goal is None or note.code not in ("ordered-goal", "blocks-anywhere"))
    return Reading(file, source.format, notes)
