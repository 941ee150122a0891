"""The explored graph as GraphML: the search tree, and an edge for each dropped repeat."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import networkx as nx

from explorer.i18n import grouped, tr
from search import to_networkx
from search.costs import from_units
from search.problem import Progress
from search.trace import Trace

MOST_NODES = 50_000
MOST_DROPPED = 200_000


def write_graphml(trace: Trace, path: Path, progress: Progress) -> list[str]:
    """Ids are the numbers that the window shows. Returns what was left out."""
    last = max(0, bisect_right(range(trace.steps + 1), MOST_NODES, key=trace.size_at) - 1)
    step, dropped = 0, []
    for step, edges in enumerate(_dropped_edges(trace, last), 1):
        progress(0.4 * step / last)
        dropped += edges
        if len(dropped) >= MOST_DROPPED:
            break
    tree = to_networkx(trace, step)
    # Two moves can join the same nodes, and GraphML wants each edge's id to be unique in the file.
    graph: nx.MultiDiGraph = nx.MultiDiGraph()
    graph.add_nodes_from((row + 1, facts | {"label": facts["state"]}) for row, facts in tree.nodes(data=True))
    kept = list(tree.edges(data="weight"))
    tree.clear()  # A network's cycles would leave it to the collector, which stalls the window.
    for number, (tail, head, cost) in enumerate(kept + dropped, 1):
        graph.add_edge(tail + 1, head + 1, f"e{number}", weight=cost, dropped=number > len(kept))
    progress(0.6)
    _write(graph, path)
    graph.clear()
    if step == trace.steps:
        return []
    return [tr("The graph is as it was after step {step} of {total}.", step=grouped(step), total=grouped(trace.steps))]


def _write(graph: nx.MultiDiGraph, path: Path) -> None:
    writer = nx.GraphMLWriter(graph, infer_numeric_types=True, named_key_ids=True)
    with path.open("wb") as out:
        writer.dump(out)
    # Freeing the whole document in one call would hold the GIL, and the window with it.
    while writer.attributes:
        writer.attributes.popitem()[0].clear()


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
