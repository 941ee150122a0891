"""`puzzle-explorer compare`."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.cli import DONE, NOT_SOLVED
from explorer.cli.inputs import Wildcards, add_reading, read_file
from explorer.cli.options import parse_method
from explorer.cli.outputs import check_not_input, print_limits, start_drawing
from explorer.documents import SUFFIXES
from explorer.documents.model import Table
from explorer.documents.tables import as_text
from explorer.exports.catalog import content_for
from explorer.exports.comparison_tables import USUAL_FIGURES, depth_table, mean_table, run_table
from explorer.i18n import tr
from explorer.wording.lab import comparison_notes, figures
from explorer.wording.outcomes import partial_text
from search.errors import InputError, naming

if TYPE_CHECKING:
    from search.lab.compare import Comparison
    from search.lab.problem_sets import Case

LISTED_RUNS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", action=Wildcards, metavar="FILE")
    add("--method", action="append", required=True, help=tr("the options of solve, in quotes; once for each method"))
    add("--max-nodes", type=int, metavar="N", help=tr("the budget of a run whose method names none"))
    add("--json", action="store_true", help=tr("print one line of JSON for each run"))
    add("--to", type=Path, metavar="OUT", help=tr("write a report too") + f" ({' '.join(SUFFIXES)})")
    add("--figures", type=_figures, metavar="A,B", help=", ".join(figures()))
    starts = parser.add_argument_group(tr("random starts in place of each file's own"))
    add = starts.add_mutually_exclusive_group().add_argument
    add("--random", action="store_true", help=tr("any that have a solution"))
    add("--depths", type=depths, metavar="A:B:STEP", help=tr("their distances from the goal, such as 2:24:2"))
    add = starts.add_argument
    add("--count", type=int, default=100, metavar="N", help=tr("how many in all, or at each depth"))
    add("--seed", type=int, default=1, metavar="N")
    add_reading(parser)


def depths(text: str) -> range:
    first, *rest = map(int, text.split(":"))
    last, step = (*rest, 1)[:2] if rest else (first, 1)
    if not 0 <= first <= last < 10_000 or step < 1 or len(rest) > 2:
        raise ValueError(text)
    return range(first, last + 1, step)


def _figures(text: str) -> list[str]:
    names = list(dict.fromkeys(text.replace(",", " ").split()))
    if not names or not figures().keys() >= set(names):
        raise argparse.ArgumentTypeError(tr("choose from {known}", known=", ".join(figures())))
    return names


def run(args: argparse.Namespace) -> int:
    from search.lab.compare import compare

    if args.to:
        content_for(args.to, "report")
        check_not_input(args.to, args.files)
    methods = [parse_method(text) for text in args.method]
    cases = [case for path in args.files for case in _cases(path, args)]
    try:
        found = compare(cases, methods, args.max_nodes, _show_progress if sys.stderr.isatty() else None)
    except InputError as error:
        error.facts.setdefault("file", error.facts.get("case"))
        raise
    finally:
        print("\r    \r" * sys.stderr.isatty(), end="", file=sys.stderr)
    print("\n".join(map(json.dumps, _results(found, args.method)) if args.json else _tables(found, args.figures)))
    if args.to:
        from explorer.exports.comparison_report import save_comparison

        start_drawing()
        print_limits(args.to, save_comparison(found, args.figures or USUAL_FIGURES, args.to, lambda _: None))
    return DONE if all(run.outcome == "solved" for runs in found.runs for run in runs) else NOT_SOLVED


def _cases(path: str, args: argparse.Namespace) -> list[Case]:
    from search.lab.problem_sets import Case, at_depths, solvable

    problem = read_file(path, args).problem
    with naming(path):
        if args.random:
            return solvable(problem, args.count, args.seed)
        return at_depths(problem, args.depths, args.count, args.seed) if args.depths else [Case(path, problem)]


def _show_progress(share: float) -> None:
    print(f"\r{share:4.0%}", end="", file=sys.stderr, flush=True)


def _results(found: Comparison, methods: Sequence[str]) -> Iterator[dict[str, Any]]:
    for case, runs in zip(found.cases, found.runs, strict=True):
        for method, run in zip(methods, runs, strict=True):
            yield {"problem": case.name, "method": method, **run._asdict(), **{f: getattr(run, f) for f in figures()}}


def _tables(found: Comparison, chosen: list[str] | None) -> Iterator[str]:
    if len(found.cases) * len(found.methods) <= LISTED_RUNS:
        yield as_text(run_table(found, chosen or figures()))
    elif found.goes_by_depth:
        shown = chosen or ["generated", "branching"]
        titles = [figures()[name].title for name in shown for _ in found.methods]
        tables = [[table.headings, *table.rows] for table in (depth_table(found, name) for name in shown)]
        rows = [[parts[0][0], *(cell for part in parts for cell in part[1:])] for parts in zip(*tables, strict=True)]
        yield as_text(Table(["", *titles], rows, texts=0))
    if len(found.cases) > 1:
        yield from ("", as_text(mean_table(found, chosen or figures())), *comparison_notes(found))
    elif found.cases[0].problem.partial:
        yield partial_text()
