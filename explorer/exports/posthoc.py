"""A run as a search trace for the Posthoc visualiser."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from explorer.i18n import grouped, tr
from search.common.progress import Progress
from search.history.trace import Status, Trace

VERSION = "1.4.0"
MOST_STEPS = 100_000


def write_posthoc(trace: Trace, path: Path, progress: Progress) -> list[str]:
    """One event to a line, written as they are made. Returns what was left out."""
    with path.open("w", encoding="utf-8") as out:
        out.write(f'{{"version": "{VERSION}", "events": [')
        for count, event in enumerate(_events(trace, progress)):
            out.write(("," if count else "") + "\n" + json.dumps(event, ensure_ascii=False))
        out.write("\n]}\n")
    if trace.steps <= MOST_STEPS:
        return []
    return [
        tr("The trace has the first {count} of {total} steps.", count=grouped(MOST_STEPS), total=grouped(trace.steps))
    ]


def _events(trace: Trace, progress: Progress) -> Iterator[dict[str, Any]]:
    last, born = min(trace.steps, MOST_STEPS), 0
    for step in range(last + 1):
        progress(step / (last + 1))
        taken = None
        if step:
            row = int(trace.taken[step - 1])
            taken = _facts(trace, row)
            yield {"type": "expanding", **taken}
            if trace.closed_at(row) != step:  # Its children are made again.
                yield from ({"type": "generating", **_facts(trace, child)} for child in trace.children(row))
        while born < trace.size and trace.created(born) == step and trace.parent[born] >= 0:
            yield {"type": "generating", **_facts(trace, born)}
            born += 1
        if taken:
            yield {"type": "closing", **taken}
        while born < trace.size and trace.created(born) == step:
            yield {"type": "source", **_facts(trace, born)}
            born += 1
        yield from ({"type": "discarding", **_facts(trace, row)} for row in trace.discarded_by(step).tolist())
        for row, value, _ in trace.back_ups(step):
            yield {"type": "backing-up", **_facts(trace, row), "value": value if value < math.inf else None}
    if trace.solution is not None and last == trace.steps:
        rows = trace.solution.rows
        end = next(row for row, status in zip(rows, trace.status(rows, last), strict=True) if status == Status.GOAL)
        yield {"type": "solution", **_facts(trace, end)}


def _facts(trace: Trace, row: int) -> dict[str, Any]:
    """Ids are the numbers that the window shows. Where the method has no f, it is g."""
    parent, g, h, f = int(trace.parent[row]), trace.g(row), trace.h(row), trace.f(row)
    facts = {"id": row + 1, "pId": parent + 1 if parent >= 0 else None, "g": g, "f": g if f is None else f}
    return facts | ({} if h is None else {"h": h}) | {"state": trace.problem.text(trace.state(row))}
