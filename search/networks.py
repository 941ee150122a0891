"""To and from networkx."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any

import networkx as nx
import numpy as np

from search.engine.nodes import BACKWARD, CUT, GOAL
from search.errors import InputError
from search.history.trace import Status, Trace
from search.kinds.graph.problem import LEAVES, Graph


def from_networkx(
    network: nx.Graph,
    start: Any,
    goal: Any,
    weight: str = "weight",
    h: Mapping[Any, float] | Callable[[Any], float] | None = None,
) -> Graph:
    """`start` and `goal` are a node or a list of nodes, and `h` is a table or a function of a node.

    Nodes are named by `str`; an edge without a weight costs 1.
    """
    estimates = {node: h(node) for node in network} if callable(h) else h or {}
    names = {node: str(node) for node in network}
    for name, count in Counter(names.values()).most_common(1):
        if count > 1:
            raise InputError("node-id-repeated", name=name)

    def named(nodes: Any) -> tuple[str, ...]:
        several = isinstance(nodes, Iterable) and not isinstance(nodes, str) and nodes not in network
        return tuple(names.get(node, str(node)) for node in (nodes if several else [nodes]))

    return Graph(
        nodes=tuple(names.values()),
        edges=tuple((names[a], names[b], cost) for a, b, cost in network.edges(data=weight, default=1)),
        start=named(start),
        goal=LEAVES if goal == LEAVES and goal not in network else named(goal),
        h={str(node): value for node, value in estimates.items()},
        directed=network.is_directed(),
    )


def to_networkx(trace: Trace, step: int | None = None) -> nx.DiGraph:
    """The search tree after a step, by default the last. A node is a row, and an edge runs from its parent.

    Nodes carry `state` (as text), `g`, `depth`, `status`, `solution`, and `h` and `f` where the method has them.
    """
    step = trace.steps if step is None else step
    tree = nx.DiGraph()
    tree.add_nodes_from(tree_nodes(trace, step))
    tree.add_weighted_edges_from(tree_edges(trace, step))
    return tree


def tree_nodes(trace: Trace, step: int) -> Iterator[tuple[int, dict[str, Any]]]:
    on_path = set(trace.solution.rows) if trace.solution and step >= trace.steps else set()
    for row, status in enumerate(trace.status(slice(trace.size_at(step)), step).tolist()):
        facts = {
            "state": trace.problem.text(trace.state(row)),
            "status": Status(status).name.lower(),
            "solution": row in on_path,
            "g": trace.g(row),
            "h": trace.h(row),
            "f": trace.f(row),
            "depth": int(trace.depth[row]),
        }
        yield row, {name: value for name, value in facts.items() if value is not None}


def tree_edges(trace: Trace, step: int) -> Iterator[tuple[int, int, float]]:
    for row, parent in enumerate(trace.parent[: trace.size_at(step)].tolist()):
        if parent >= 0:
            yield parent, row, round(trace.g(row) - trace.g(parent), 9)


def explored_graph(trace: Trace) -> Graph:
    """Every state that the search met and every move that it tried, as a graph problem that the window can open.

    A forward search of it with the same method takes the same steps.
    """
    problem, nodes = trace.problem, trace.nodes
    names: dict[Hashable, str] = {}
    uses: Counter[str] = Counter()

    def name(state: Hashable) -> str:
        if state not in names:
            text = " ".join(problem.text(state).split()) or repr(state)
            uses[text] += 1
            names[state] = text if uses[text] == 1 else f"{text} #{uses[text]}"
        return names[state]

    states = [trace.state(row) for row in range(trace.size)]
    forward = nodes.flags & BACKWARD == 0
    expanded = np.flatnonzero((nodes.closed <= trace.steps) & (nodes.flags & (GOAL | CUT) == 0)).tolist()
    edges = [
        (name(state), name(child), cost) if ahead else (name(child), name(state), cost)
        for state, ahead in dict.fromkeys((states[row], bool(forward[row])) for row in expanded)
        for child, cost in (problem if ahead else trace.inverse).successors(state)
    ]
    h = {name(states[row]): trace.h(row) or 0 for row in np.flatnonzero(forward).tolist()}
    start = tuple(map(name, problem.starts))
    goal = tuple(name(state) for state in dict.fromkeys(states) if problem.is_goal(state))
    return Graph(tuple(map(name, states)), tuple(edges), start, goal, h if trace.method.uses_h else {})
