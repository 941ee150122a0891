"""The METHOD options that all subcommands share."""

from __future__ import annotations

import argparse
import shlex
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any, NoReturn

from explorer.i18n import tr
from search.errors import InputError
from search.methods.algorithms import ALGORITHMS
from search.methods.method import CHOICES, DIRECTION_ORDERS, PRESETS, Conventions, Method

if TYPE_CHECKING:
    from search.files.native import ProblemFile


def add_method(parser: argparse.ArgumentParser) -> None:
    switch: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
    add = parser.add_argument_group(tr("method")).add_argument
    add("--algorithm", choices=ALGORITHMS, help=tr("by default, one that guarantees the optimum"))
    add("--heuristic", metavar="H", help=tr("a built-in's name, best, or a formula"))
    add("--f", metavar="FORMULA", help=tr("replaces f = g + h in A*"))
    add("--weight", type=float, metavar="W", help="f = g + W·h")
    add("--depth-limit", type=int, metavar="N", help=tr("nodes at this depth are not expanded"))
    add("--width", type=int, metavar="N", help=tr("how many nodes of each level beam search keeps"))
    add("--direction", choices=CHOICES["direction"])
    add("--max-nodes", type=int, metavar="N", help=tr("generate no more nodes than this"))
    add("--exhaust", action="store_true", default=None, help=tr("search even where there is known to be no solution"))
    add("--informed", **switch, help=tr("for blocks, skip the moves that no optimal plan needs"))

    add = parser.add_argument_group(tr("conventions")).add_argument
    add("--preset", choices=list(PRESETS), help=tr("sets all the conventions below"))
    add("--goal-test", choices=CHOICES["goal_test"], help=tr("when a node is tested for being a goal"))
    add("--repeats", choices=CHOICES["repeats"], help=tr("what a child is checked against"))
    add("--reopen", **switch, help=tr("whether a better path brings a state back from CLOSED"))
    add("--move-to-front", **switch, help=tr("whether depth-first moves a repeat on OPEN to the front"))
    add("--ties", choices=CHOICES["ties"], help=tr("which node is taken among those with equal f"))
    add(
        "--successor-order",
        type=lambda order: order.upper() if order.upper() in DIRECTION_ORDERS else order,
        choices=(*CHOICES["successor_order"], *DIRECTION_ORDERS),
        metavar="{" + ",".join(map(str, CHOICES["successor_order"])) + ",UDLR}",
        help=tr("the order of children; where moves go up, down, left and right, also those four letters in any order"),
    )


def _given(args: argparse.Namespace, options: type) -> dict[str, Any]:
    return {field.name: value for field in fields(options) if (value := getattr(args, field.name, None)) is not None}


def method_from(args: argparse.Namespace, file: ProblemFile | None = None) -> Method:
    """The options, over the method saved in the file. Naming an algorithm keeps only the file's conventions."""
    saved = file.method if file else Method()
    conventions = replace(PRESETS.get(args.preset, saved.conventions), **_given(args, Conventions))
    return replace(Method() if args.algorithm else saved, **_given(args, Method), conventions=conventions)


def parse_method(text: str) -> Method:
    """METHOD as one string. `astar --heuristic manhattan` may leave out `--algorithm`."""

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            raise InputError("bad-method", value=text, detail=message)

    parser = Parser(add_help=False)
    add_method(parser)
    try:
        words = shlex.split(text)
    except ValueError as error:
        parser.error(str(error))
    return method_from(parser.parse_args(["--algorithm", *words] if words and words[0] in ALGORITHMS else words))
