"""The explored graph as GraphML: the search tree, and an edge for each dropped repeat."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, repeat, starmap
from pathlib import Path
from xml.sax.saxutils import escape

from explorer.i18n import grouped, tr
from search.common.progress import Progress
from search.files.networks import tree_edges, tree_nodes
from search.history.explain import dropped_repeats
from search.history.trace import Trace

MOST_NODES = 50_000
MOST_DROPPED = 200_000
KEYS = {
    "node": {"label": "string", "state": "string", "status": "string", "solution": "boolean", "depth": "int"}
    | dict.fromkeys("ghf", "double"),
    "edge": {"weight": "double", "dropped": "boolean"},
}


def write_graphml(trace: Trace, path: Path, progress: Progress) -> list[str]:
    """Ids are the numbers that the window shows. Returns what was left out."""
    last = max(0, bisect_right(range(trace.steps + 1), MOST_NODES, key=trace.size_at) - 1)
    step, dropped = 0, []
    for step, edges in enumerate(dropped_repeats(trace, last), 1):
        progress(0.4 * step / last)
        dropped += edges
        if len(dropped) >= MOST_DROPPED:
            break
    with path.open("w", encoding="utf-8") as out:
        out.writelines(f"{line}\n" for line in _lines(trace, step, dropped, progress))
    if step == trace.steps:
        return []
    return [tr("The graph is as it was after step {step} of {total}.", step=grouped(step), total=grouped(trace.steps))]


def _lines(trace: Trace, step: int, dropped: list[tuple[int, int, float]], progress: Progress) -> Iterator[str]:
    """A line at a time: networkx's writer builds a million objects first, and the window stalls on them."""
    yield '<?xml version="1.0" encoding="utf-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, keys in KEYS.items():
        for name, kind in keys.items():
            yield f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>'
    yield '<graph edgedefault="directed">'
    for row, facts in tree_nodes(trace, step):
        progress(0.4 + 0.6 * row / min(trace.size, MOST_NODES))
        yield f'<node id="{row + 1}">{_data(facts | {"label": facts["state"]})}</node>'
    edges = chain(zip(tree_edges(trace, step), repeat(False)), zip(dropped, repeat(True)))
    for number, ((tail, head, cost), is_dropped) in enumerate(edges, 1):
        data = _data({"weight": cost, "dropped": is_dropped})
        yield f'<edge id="e{number}" source="{tail + 1}" target="{head + 1}">{data}</edge>'
    yield "</graph>\n</graphml>"


def _data(facts: dict[str, object]) -> str:
    return "".join(starmap(_datum, facts.items()))


@lru_cache(maxsize=1024, typed=True)
def _datum(name: str, value: object) -> str:
    return f'<data key="{name}">{str(value).lower() if isinstance(value, bool) else escape(str(value))}</data>'
