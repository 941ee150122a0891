"""Reads the problem files named on the command line."""

from __future__ import annotations

import argparse
import glob
import os
import sys
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from explorer.catalog import VIEWS
from explorer.i18n import tr
from explorer.wording.reading import note_text
from search.common.names import alphabetical

if TYPE_CHECKING:
    from search.files import Choices, ProblemFile


class Wildcards(argparse.Action):
    """For a list of files. Windows shells hand `*.json` to the program as it is."""

    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, [path for value in values for path in _matching(value)])


def _matching(pattern: str) -> list[str]:
    """Brackets are part of a name, as in Windows. A pattern that matches nothing is left to be reported as missing."""
    found = [] if os.path.exists(pattern) else glob.glob(pattern.replace("[", "[[]"))
    return sorted(filter(os.path.isfile, found), key=alphabetical) or [pattern]


def add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("for files that leave it open")).add_argument
    add("--start", metavar="STATE")
    add("--goal", metavar="STATE")
    add("--read-as", dest="kind", choices=VIEWS, metavar="KIND", help=tr("what a table of numbers is"))
    add("--edges", choices=("directed", "undirected"), help=tr("whether edges run one way"))
    add("--h-table", metavar="FILE", help=tr("a table of a graph's nodes and their h"))
    add("--h-of", choices=("from", "to"), help=tr("the end of an edge that a column of h describes"))
    add("--cost", metavar="NAME", help=tr("the column or attribute that holds the costs, or none"))
    add("--default-cost", metavar="N", help=tr("for edges that have no cost"))
    add("--decimal", choices=("point", "comma"), help=tr("the decimal mark in a number such as 1,234"))
    add("--pair", choices=("edge", "ends", "counts"), help=tr("what a line of two names or numbers is"))
    add("--zeros", choices=("no-edge", "free"), help=tr("what a zero in a matrix is"))
    add("--walls", choices=("1", "0"), help=tr("what a wall is in a grid of 0 and 1"))
    add("--sheet", metavar="NAME", help=tr("of a workbook"))
    add("--encoding", choices=("utf-8", "cp1251", "cp1252"))
    parser.set_defaults(notes=[])


def choices_from(args: argparse.Namespace) -> Choices:
    from search.files import Choices

    return Choices(**{field.name: getattr(args, field.name) for field in fields(Choices)})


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
