"""The explored graph as GraphML: the search tree, and an edge for each dropped repeat."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path
from xml.sax.saxutils import escape

from explorer.i18n import grouped, tr
from search.costs import from_units
from search.networks import tree_edges, tree_nodes
from search.progress import Progress
from search.trace import Trace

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
    for step, edges in enumerate(_dropped_edges(trace, last), 1):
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
    texts = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in facts.items()}
    return "".join(f'<data key="{name}">{escape(text)}</data>' for name, text in texts.items())


def _dropped_edges(trace: Trace, last: int) -> Iterator[list[tuple[int, int, float]]]:
    """Step by step, each move that made no node, as an edge to the newest node of its side with that state.

    `explain` knows these too, but takes time in proportion to the whole tree at every step.
    """
    newest: dict[tuple[bool, bytes], int] = {}
    known, packed, g = 0, trace.packed, trace.nodes.g
    for row in trace.taken[:last].tolist():
        if trace.is_cut(row) or (trace.is_goal(row) and len(trace.sides) == 1):
            yield []
            continue
        backward, children, edges = trace.is_backward(row), trace.children(row), []
        newest |= {(trace.is_backward(each), packed[each].tobytes()): each for each in range(known, children.stop)}
        known = children.stop
        model, rules, _ = trace.sides[-1 if backward else 0]
        states, costs = model.expand(packed[row], rules)
        moves = Counter(zip((state.tobytes() for state in states), costs.tolist(), strict=True))
        moves -= Counter((packed[child].tobytes(), int(g[child] - g[row])) for child in children)
        for state, cost in moves.elements():
            # Of a deepening pass that was not kept, a missing child need not be a repeat.
            if trace.complete or any(packed[above].tobytes() == state for above in trace.path(row)):
                edges.append((row, newest[backward, state], from_units(cost, model.unit)))
        yield edges
