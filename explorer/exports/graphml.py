"""The explored graph as GraphML."""

from bisect import bisect_right
from pathlib import Path

import networkx as nx

from explorer.i18n import grouped, tr
from search import to_networkx
from search.problem import Progress
from search.trace import Trace

MOST_NODES = 50_000


def write_graphml(trace: Trace, path: Path, progress: Progress) -> list[str]:
    """Ids are the numbers that the window shows. Returns what was left out."""
    step = max(0, bisect_right(range(trace.steps + 1), MOST_NODES, key=trace.size_at) - 1)
    graph = nx.convert_node_labels_to_integers(to_networkx(trace, step), first_label=1)
    nx.set_node_attributes(graph, nx.get_node_attributes(graph, "state"), "label")
    progress(0.4)
    with path.open("wb") as out:
        nx.write_graphml(graph, out, infer_numeric_types=True, named_key_ids=True)
    if step == trace.steps:
        return []
    return [tr("The graph is as it was after step {step} of {total}.", step=grouped(step), total=grouped(trace.steps))]
