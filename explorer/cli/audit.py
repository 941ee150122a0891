"""`puzzle-explorer audit`."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from explorer.cli import DONE, NOT_SOLVED
from explorer.cli.inputs import add_reading, read_file
from explorer.i18n import tr
from explorer.wording import lab as words
from explorer.wording.errors import describe
from explorer.wording.names import heuristic_name, number
from search.errors import InputError, naming

if TYPE_CHECKING:
    from search.lab.audit import Audit
    from search.lab.strength import Strength

LISTED = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE")
    add("--heuristic", metavar="H", help=tr("a built-in's name, best, or a formula"))
    add("--against", metavar="H", help=tr("also say whether it is stronger than this one"))
    add("--json", action="store_true", help=tr("print the result as one line of JSON"))
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    from search.lab.audit import audit
    from search.lab.strength import strength

    file = read_file(args.file, args)
    heuristic = (args.heuristic or file.method.heuristic or file.problem.default_heuristic).strip()
    try:
        with naming(args.file):
            found = audit(file.problem, heuristic)
            rivalry = strength(file.problem, heuristic, args.against) if args.against else None
    except InputError as error:
        if error.code != "no-goal-reachable":
            raise
        unknown = dict.fromkeys(("states", "overestimated", "admissible", "consistent", "exhaustive"))
        result = {"goal_reachable": False, "outcome": "no-solution", **unknown, "message": describe(error)}
        print(json.dumps(result) if args.json else describe(error))
        return NOT_SOLVED
    if args.json:
        print(json.dumps(_result(found) | ({"strength": _strength(rivalry)} if rivalry else {})))
    else:
        print(f"{args.file}: {heuristic_name(heuristic, file.problem)}", *_report(found), sep="\n")
        if rivalry:
            print(words.strength_text(rivalry), *_effects(rivalry), sep="\n")
    return DONE


def _result(found: Audit) -> dict[str, Any]:
    text = found.problem.text
    names = ("states", "overestimated", "admissible", "consistent", "exhaustive", "heuristic", "moves", "inconsistent")
    return {name: getattr(found, name) for name in names} | {
        "goal_reachable": True,
        "accuracy": found.accuracy,
        "overestimates": [row._asdict() | {"state": text(row.state)} for row in found.overestimates],
        "drops": [row._asdict() | {"state": text(row.state), "child": text(row.child)} for row in found.drops],
    }


def _strength(rivalry: Strength) -> dict[str, Any]:
    stronger = None if rivalry.stronger is None else rivalry.contenders[rivalry.stronger].heuristic
    each = [
        {"heuristic": one.heuristic, "greater": one.greater, "expanded": one.trace.expanded, "only": len(one.only)}
        for one in rivalry.contenders
    ]
    return {"relation": rivalry.relation, "stronger": stronger, "states": rivalry.states, "heuristics": each}


def _report(found: Audit) -> Iterator[str]:
    text = found.problem.text
    yield words.admissible_text(found)
    for state, h, true_cost in found.overestimates[:LISTED]:
        yield f"    {text(state)}:  h = {number(h)} > h* = {number(true_cost)}"
    yield words.consistent_text(found)
    for state, child, h, child_h, cost in found.drops[:LISTED]:
        yield f"    {text(state)} → {text(child)}:  {number(h)} > {number(cost)} + {number(child_h)}"
    yield f"{words.scope_text(found)} {words.accuracy_text(found)}".strip()


def _effects(rivalry: Strength) -> Iterator[str]:
    for contender in rivalry.contenders:
        yield words.effect_text(words.contender_name(rivalry, contender), contender)
