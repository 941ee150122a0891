"""With no subcommand: the window."""

import argparse
from functools import partial
from pathlib import Path

from explorer.cli.inputs import add_reading, choices_from
from explorer.cli.options import add_method, method_from
from explorer.i18n import tr
from search.methods.method import Method


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
    parser.add_argument("--run", action="store_true", help=tr("start at once, at full speed"))
    add_method(parser)
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    from explorer.window.launch import launch

    method = None if method_from(args) == Method() and not args.preset else partial(method_from, args)
    return launch(args.file, method, args.run, args.start, args.goal, choices_from(args) if args.file else None)
