"""Reads the problem files named on the command line."""

from __future__ import annotations

import argparse
import contextlib
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from explorer.i18n import tr
from explorer.wording.reading import note_text
from search.errors import InputError

if TYPE_CHECKING:
    from search.files.native import ProblemFile


def add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("for files that leave it open")).add_argument
    add("--start", metavar="STATE")
    add("--goal", metavar="STATE")


def read_file(path: str, args: argparse.Namespace) -> ProblemFile:
    """What the reader had to assume goes to stderr."""
    from search.files import load

    reading = load(path, args.start, args.goal)
    for note in reading.notes:
        print(f"{path}: {note_text(note)}", file=sys.stderr)
    return reading.file


@contextlib.contextmanager
def naming(path: str) -> Iterator[None]:
    """Errors raised inside name this file."""
    try:
        yield
    except InputError as error:
        error.facts.setdefault("file", path)
        raise
