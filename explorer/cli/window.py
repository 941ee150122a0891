"""With no subcommand: the window."""

import argparse

from explorer.cli.inputs import add_reading
from explorer.cli.options import add_method
from explorer.i18n import tr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE")
    parser.add_argument("--run", action="store_true", help=tr("start at once, at full speed"))
    add_method(parser)
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    from explorer.cli.options import method_from
    from explorer.window.launch import launch
    from search.method import Method

    method = method_from(args)
    return launch(args.file, None if method == Method() else method, args.run)
