"""`puzzle-explorer solve`."""

from __future__ import annotations

import argparse
import json
import math
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from explorer.catalog import view_of
from explorer.cli import DONE, NOT_SOLVED
from explorer.cli.inputs import Wildcards, add_reading, read_file
from explorer.cli.options import add_method, method_from
from explorer.i18n import tr, trn
from explorer.wording.errors import describe
from explorer.wording.names import method_name
from explorer.wording.outcomes import counts_text, outcome_text
from explorer.wording.steps import aftermath, best_text
from search.errors import InputError, naming

if TYPE_CHECKING:
    from search.history.trace import Trace

LISTED_PATHS = 1000
LISTED_STATES = 5_000_000
"""Of OPEN, over all steps. The listing grows with the square of the search."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", action=Wildcards, metavar="FILE")
    parser.add_argument("--json", action="store_true", help=tr("print one line of JSON for each file"))
    parser.add_argument("--steps", action="store_true", help=tr("list each step's node, and OPEN after it"))
    parser.add_argument("--all-optimal", action="store_true", help=tr("count and list the least-cost paths"))
    add_method(parser)
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    from search.run import KEPT_NODES, Search

    files = [read_file(path, args) for path in args.files]  # A bad file stops the command before any search.
    status = DONE
    for path, file in zip(args.files, files, strict=True):
        with naming(path):
            method = replace(method_from(args, file), manual=False)
            trace = Search(file.problem, method, keep=KEPT_NODES if args.steps else 0).run()
            result = _result(trace) | (_steps(trace) if args.steps else {})
        result |= _all_optimal(path, trace) if args.all_optimal else {}
        print(json.dumps(result) if args.json else "\n".join(_report(path, trace, result)), flush=True)
        status = status if trace.outcome == "solved" and result.get("path_count", 0) is not None else NOT_SOLVED
        del trace  # The next search may need the memory.
    return status


def _result(trace: Trace) -> dict[str, Any]:
    solution = trace.solution
    return {
        "outcome": trace.outcome,
        "cost": solution.cost if solution else None,
        "path": list(map(trace.problem.text, solution.states)) if solution else None,
        "optimal": trace.optimal,
        **trace.counts._asdict(),
        "seconds": round(trace.seconds, 6),
        "compiled": trace.compiled,
        "method": trace.method.to_json(),
        **({"partial": True} if trace.problem.partial else {}),
    }


def _steps(trace: Trace) -> dict[str, Any]:
    import numpy as np

    sample = np.linspace(1, trace.steps, min(trace.steps, 500), dtype=int)
    listed = trace.list_sizes(sample)[0].sum() * trace.steps // max(len(sample), 1)
    if not trace.complete or listed > LISTED_STATES:
        raise InputError("too-many-steps", limit=LISTED_STATES)
    texts = np.array([trace.problem.text(trace.state(row)) for row in range(trace.size)], object)
    steps = []
    for step, (row, waiting) in enumerate(zip(trace.taken.tolist(), trace.open_lists(), strict=True), 1):
        steps.append({"node": texts[row], "open": texts[waiting].tolist()})
        if trace.method.direction == "both":
            steps[-1]["side"] = "backward" if trace.is_backward(row) else "forward"
        if trace.method.deepening and (iteration := trace.iteration_at(step - 1)):
            steps[-1]["bound"] = iteration.bound
        if trace.method.traits.order == "level":
            steps[-1]["discarded"] = texts[trace.discarded_by(step)].tolist()
        if trace.method.traits.moves_on == "past-goals":
            steps[-1]["best"] = _finite(trace.best_cost(step))
        if descent := trace.descent(step):
            backed_up = [{"node": texts[row], "value": _finite(value)} for row, value, _ in trace.back_ups(step)]
            steps[-1] |= {"value": descent[0], "limit": _finite(descent[1]), "backed_up": backed_up}
    return {"steps": steps}


def _finite(value: float) -> float | None:
    """JSON has no infinity."""
    return value if math.isfinite(value) else None


def _all_optimal(path: str, trace: Trace) -> dict[str, Any]:
    """A count that fails says why, and leaves the solution to be printed."""
    from search.optimal_paths import optimal_paths

    if trace.outcome != "solved":
        return {"paths": [], "path_count": 0 if trace.outcome == "no-solution" else None}
    try:
        found = optimal_paths(trace.problem, trace.method)
    except (InputError, MemoryError) as error:
        print(f"{path}: {describe(error)}", file=sys.stderr)
        return {"paths": [], "path_count": None}
    paths = [list(map(trace.problem.text, found.path(i))) for i in range(min(found.count, LISTED_PATHS))]
    return {"paths": paths, "path_count": found.count, "path_count_exact": found.exact}


def _report(path: str, trace: Trace, result: dict[str, Any]) -> Iterator[str]:
    from search.history.moves import solution_moves

    problem = trace.problem
    yield f"{path}: {outcome_text(trace)}"
    yield f"{method_name(trace.method, trace.problem)} · {counts_text(trace)}"
    for number, step in enumerate(result.get("steps", ()), 1):
        yield tr("Step {step}: {node}. OPEN: {open}", step=number, node=step["node"], open="; ".join(step["open"]))
        yield from (f"    {sentence}" for sentence in aftermath(trace, number, by_state=True))
        if step.get("best") is not None and trace.best_goal(number) == trace.taken[number - 1]:
            yield f"    {best_text(trace, number)}"
    moves = ["", *map(view_of(problem.kind).move_text, solution_moves(trace))] if trace.solution else []
    width = max(map(len, result["path"] or [""]))
    for number, move in enumerate(moves):
        yield f"{number:>4}  {result['path'][number]:<{width}}  {move}".rstrip()
    if result.get("path_count"):
        count = result["path_count"]
        if result["path_count_exact"]:
            yield trn("{n} optimal solution:", "{n} optimal solutions:", count)
        else:
            yield trn("At least {n} optimal solution:", "At least {n} optimal solutions:", count)
        yield from ("      " + " → ".join(states) for states in result["paths"])
