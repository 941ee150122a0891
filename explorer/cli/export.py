"""`puzzle-explorer export`."""

from __future__ import annotations

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli import DONE, NOT_SOLVED
from explorer.cli.inputs import add_reading, read_file
from explorer.cli.options import add_method, method_from
from explorer.cli.outputs import check_not_input, print_limits, start_drawing
from explorer.exports.catalog import SUFFIXES, content_for
from explorer.i18n import tr
from explorer.wording.outcomes import outcome_text
from search.errors import InputError, naming
from search.methods.method import Method

if TYPE_CHECKING:
    from explorer.views.tree.layout.scope import Scope
    from search.history.trace import Trace
    from search.run import Search

PAINTED = ("report", "tree", "animation", "replay")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suffixes = "; ".join(f"{content}: {' '.join(each)}" for content, each in SUFFIXES.items())
    add = parser.add_argument
    add("file", metavar="FILE")
    add("--to", required=True, type=Path, metavar="OUT", help=tr("the suffix chooses the format") + f" ({suffixes})")
    add("--what", choices=list(SUFFIXES), help=tr("where a suffix serves two; by default the first of them"))
    add("--step", type=_count, metavar="N", help=tr("stop the search after this step"))
    add("--print", action="store_true", help=tr("draw in black and white"))
    tree = parser.add_argument_group(tr("which part of the tree"))
    tree.add_argument("--depth", type=_count, metavar="N", help=tr("this many levels under the root"))
    part = tree.add_mutually_exclusive_group().add_argument
    part("--subtree", type=_count, metavar="NODE", help=tr("under the node with this number"))
    part("--near-solution", action="store_true", default=None, help=tr("the solution and the children of its nodes"))
    part("--whole", action="store_true", default=None, help=tr("all of it, as density if it is huge"))
    tree.add_argument("--ghosts", action="store_true", help=tr("show dropped repeats too"))
    add_method(parser)
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    content = content_for(args.to, args.what)
    _check(args, content)
    try:
        file = read_file(args.file, args)
    except InputError as error:
        from search.files.lecture import is_lecture

        if is_lecture(error) and args.what in ("replay", None):
            return _export_lecture(args)
        raise

    from explorer.exports.formats import export
    from explorer.exports.subject import Subject
    from explorer.widgets.theme import LIGHT, PRINT
    from search.run import KEPT_NODES, Search

    with naming(args.file):
        method = replace(method_from(args, file), manual=False)
        trace = _search(Search(file.problem, method, keep=0 if content == "animation" else KEPT_NODES), args.step)
        scope = _scope(args, trace)
    solved = trace.outcome == "solved"
    if trace.outcome is not None and not solved:
        print(f"{args.file}: {outcome_text(trace)}", file=sys.stderr)
        if content == "animation":
            return NOT_SOLVED
    if content in PAINTED:
        start_drawing()
    subject = Subject(file, trace, PRINT if args.print else LIGHT, scope, args.ghosts)
    print_limits(args.to, export(content, subject, args.to))
    return DONE if solved or trace.outcome is None else NOT_SOLVED


def _export_lecture(args: argparse.Namespace) -> int:
    from explorer.exports.replay.page import export_lecture
    from explorer.widgets.theme import LIGHT, PRINT
    from search.files.lecture import load

    _check(args, content_for(args.to, "replay"))
    with naming(args.file):
        if method_from(args) != Method() or (args.step, args.preset, args.start, args.goal) != (None,) * 4:
            raise InputError("lecture-option")
        lecture = load(args.file)
        start_drawing()
        print_limits(args.to, export_lecture(lecture, args.to, theme=PRINT if args.print else LIGHT))
    return DONE


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(tr("must be a whole number, 0 or more"))
    return int(text)


def _check(args: argparse.Namespace, content: str) -> None:
    check_not_input(args.to, [args.file])
    for option in ("depth", "subtree", "near_solution", "whole"):
        if getattr(args, option) is not None and content not in ("tree", "report"):
            raise InputError("export-option", option=option.replace("_", "-"))


def _search(search: Search, steps: int | None) -> Trace:
    if steps is None:
        return search.run()
    while (trace := search.trace()).outcome is None and trace.steps < steps and trace.complete:
        search.advance(min(steps - trace.steps, 100_000))
    return trace


def _scope(args: argparse.Namespace, trace: Trace) -> Scope | None:
    if (args.depth, args.subtree, args.near_solution, args.whole) == (None,) * 4:
        return None
    from explorer.views.tree.layout.scope import Scope

    if args.subtree is not None:
        if not 1 <= args.subtree <= trace.size:
            raise InputError("export-no-node", value=args.subtree, size=trace.size)
        return Scope("subtree", args.depth, args.subtree - 1)
    if args.near_solution:
        return Scope("path", row=int(trace.taken[-1]) if trace.steps and not trace.solution else None)
    return Scope() if args.depth is None else Scope("depth", args.depth)
