"""Problem files, and other programs' files read as problems.

`read` gives the problem. `load` also tells how the file was read, and takes answers to what it leaves open.

Every reader keeps one rule: each part of a file is used, is known to be decoration, or stops the reading with a
question (`Source.ask`). What is skipped, and what is worked out rather than written, gets a note.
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
    """json, board, edges, successors, matrix, graphml, gml, dot, aispace, pddl, tsplib, maze, bits or movingai."""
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
    source = Source(choices=choices or Choices(), progress=progress, start=start, goal=goal)
    try:
        file = read_path(source, path)
        file = replace(file, problem=with_ends(file.problem, start, goal, source.aliases))
    except InputError as error:
        source.explained(error).facts.setdefault("file", os.fspath(path))
        raise
    notes = tuple(note for note in source.notes if goal is None or note.code not in ("ordered-goal", "blocks-anywhere"))
    return Reading(file, source.format, notes)
