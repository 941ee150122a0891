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
    from search.files import Choices, ProblemFile


def add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("for files that leave it open")).add_argument
    add("--start", metavar="STATE")
    add("--goal", metavar="STATE")
    add("--read-as", choices=("tiles", "graph", "tour"), help=tr("what a table of numbers is"))
    add("--edges", choices=("directed", "undirected"))
    add("--cost", metavar="NAME", help=tr("the column or attribute that holds the costs, or none"))
    add("--default-cost", metavar="N", help=tr("for edges that have no cost"))
    add("--decimal", choices=("point", "comma"), help=tr("the decimal mark in a number such as 1,234"))
    add("--encoding", choices=("utf-8", "cp1251", "cp1252"))
    parser.set_defaults(notes=[])


def choices_from(args: argparse.Namespace) -> Choices:
    from search.files import Choices

    return Choices(args.read_as, args.edges, args.cost, args.default_cost, args.decimal, args.encoding)


def read_file(path: str, args: argparse.Namespace) -> ProblemFile:
    """How it was read is kept for `print_notes`, so that a refusal stays the only message."""
    from search.files import load

    reading = load(path, args.start, args.goal, choices_from(args))
    if reading.notes:
        args.notes.append(f"{path}: {' '.join(map(note_text, reading.notes))}")
    return reading.file


def print_notes(args: argparse.Namespace) -> None:
    for note in getattr(args, "notes", ()):
        print(note, file=sys.stderr)


@contextlib.contextmanager
def naming(path: str) -> Iterator[None]:
    """Errors raised inside name this file."""
    try:
        yield
    except InputError as error:
        error.facts.setdefault("file", path)
        raise
