"""`puzzle-explorer compare`."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from explorer.cli import DONE, NOT_SOLVED
from explorer.cli.inputs import add_reading, naming, read_file
from explorer.cli.options import parse_method
from explorer.exports.comparison_tables import depth_rows, mean_rows, run_rows
from explorer.i18n import tr
from explorer.wording.lab import comparison_notes, figures
from search.errors import InputError

if TYPE_CHECKING:
    from search.lab.compare import Comparison
    from search.lab.problem_sets import Case

LISTED_RUNS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE")
    add("--method", action="append", required=True, help=tr("the options of solve, in quotes; once for each method"))
    add("--max-nodes", type=int, metavar="N", help=tr("the budget of a run whose method names none"))
    add("--json", action="store_true", help=tr("print one line of JSON for each run"))
    add = parser.add_argument_group(tr("random starts in place of each file's own")).add_argument
    add("--depths", type=depths, metavar="A:B:STEP", help=tr("their distances from the goal, such as 2:24:2"))
    add("--count", type=int, default=100, metavar="N", help=tr("how many at each depth"))
    add("--seed", type=int, default=1, metavar="N")
    add_reading(parser)


def depths(text: str) -> range:
    first, *rest = map(int, text.split(":"))
    last, step = (*rest, 1)[:2] if rest else (first, 1)
    if not 0 <= first <= last < 10_000 or step < 1 or len(rest) > 2:
        raise ValueError(text)
    return range(first, last + 1, step)


def run(args: argparse.Namespace) -> int:
    from search.lab.compare import BUDGET, compare

    methods = [parse_method(text) for text in args.method]
    cases = [case for path in args.files for case in _cases(path, args)]
    budget = BUDGET if args.max_nodes is None else args.max_nodes
    try:
        found = compare(cases, methods, budget, _show_progress if sys.stderr.isatty() else None)
    except InputError as error:
        error.facts.setdefault("file", error.facts.get("case"))
        raise
    finally:
        print("\r    \r" * sys.stderr.isatty(), end="", file=sys.stderr)
    print("\n".join(map(json.dumps, _results(found, args.method)) if args.json else _report(found)))
    return DONE if all(run.outcome == "solved" for runs in found.runs for run in runs) else NOT_SOLVED


def _cases(path: str, args: argparse.Namespace) -> list[Case]:
    from search.lab.problem_sets import Case, at_depths

    problem = read_file(path, args).problem
    with naming(path):
        return at_depths(problem, args.depths, args.count, args.seed) if args.depths else [Case(path, problem)]


def _show_progress(share: float) -> None:
    print(f"\r{share:4.0%}", end="", file=sys.stderr, flush=True)


def _results(found: Comparison, methods: Sequence[str]) -> Iterator[dict[str, Any]]:
    for case, runs in zip(found.cases, found.runs, strict=True):
        for method, run in zip(methods, runs, strict=True):
            yield {"problem": case.name, "method": method, **run._asdict(), **{f: getattr(run, f) for f in figures()}}


def _report(found: Comparison) -> Iterator[str]:
    if len(found.cases) * len(found.methods) <= LISTED_RUNS:
        yield from _table(run_rows(found, figures()), 3)
    elif len(found.by_depth) > 1:
        shown = ("generated", "branching")
        titles = [figures()[name].title for name in shown for _ in found.methods]
        pairs = zip(*(depth_rows(found, name) for name in shown), strict=True)
        yield from _table([["", *titles], *(left + right[1:] for left, right in pairs)], 0)
    if len(found.cases) > 1:
        yield from ("", *_table(mean_rows(found, figures()), 1), *comparison_notes(found))


def _table(rows: list[list[str]], texts: int) -> Iterator[str]:
    """The first `texts` columns are aligned left, the rest right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(widths[i]) if i < texts else cell.rjust(widths[i]) for i, cell in enumerate(row))
