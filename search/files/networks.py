"""To and from networkx."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import chain, compress, count
from numbers import Number
from typing import Any

import networkx as nx
import numpy as np

from search.engine.nodes import BACKWARD, CUT, DISCARDED, GOAL
from search.engine.state import Array
from search.errors import InputError
from search.history.trace import Status, Trace
from search.kinds.graph.edges import Edges, edge_table
from search.kinds.graph.problem import LEAVES, Graph
from search.problems.fields import named

Weight = str | Callable[[Any, Any, Any], float | None] | None


def from_networkx(
    network: nx.Graph,
    start: Any,
    goal: Any,
    weight: Weight = "weight",
    h: Mapping[Any, float] | Callable[[Any], float] | None = None,
) -> Graph:
    """`start` and `goal` are a node or a list of nodes, and `h` is a table or a function of a node.

    Nodes are named by `str`. `weight` means what it does to networkx's Dijkstra, but it must name an attribute in use.
    """
    estimates = {node: h(node) for node in network} if callable(h) else h or {}
    adjacency = dict(network.adjacency())
    names = _names(adjacency)
    number = dict(zip(adjacency, count()))
    directed = network.is_directed()
    if callable(weight):
        source, target, costs, directed = _weighed_by_function(adjacency, number, weight, directed)
    else:
        source, target, costs = _weighed_by_attribute(network, adjacency, number, weight)

    def named_nodes(nodes: Any) -> tuple[str, ...]:
        several = isinstance(nodes, Iterable) and not isinstance(nodes, str) and nodes not in network
        return tuple(names[number[node]] if node in number else str(node) for node in (nodes if several else [nodes]))

    return Graph(
        nodes=names,
        edges=Edges(edge_table(names, source, target, costs)),
        start=named_nodes(start),
        goal=LEAVES if isinstance(goal, str) and goal == LEAVES and goal not in network else named_nodes(goal),
        h={str(node): value for node, value in estimates.items()},
        directed=directed,
    )


def _names(nodes: Iterable[Any]) -> tuple[str, ...]:
    names = tuple(map(str, nodes))
    if not ("".join(names).isprintable() and all(map(str.strip, names))):
        for name in names:
            named(name, "nodes")
    if len(set(names)) < len(names):
        raise InputError("node-id-repeated", name=Counter(names).most_common(1)[0][0])
    return names


def _weighed_by_attribute(
    network: nx.Graph, adjacency: dict, number: dict, weight: str | None
) -> tuple[Array, Array, list]:
    """Sources, targets and costs in the order of `network.edges`. Every pass over the edges counts."""
    rows = adjacency.values()
    source = np.repeat(np.arange(len(rows)), np.fromiter(map(len, rows), np.int64, len(rows)))
    target = np.fromiter(map(number.__getitem__, chain.from_iterable(rows)), np.int64, len(source))
    data = _values_of(rows)
    if not network.is_directed():  # Each edge is listed at both ends.
        first = source <= target
        source, target, data = source[first], target[first], compress(data, first.tobytes())
    attributes = list(data)
    if network.is_multigraph():
        parallel = np.fromiter(map(len, attributes), np.int64, len(attributes))
        source, target, attributes = source.repeat(parallel), target.repeat(parallel), list(_values_of(attributes))
    if weight is not None and not any(weight in edge for edge in attributes):
        numbers = {name for edge in attributes for name, value in edge.items() if _is_number(value)}
        if numbers or (attributes and weight != "weight"):
            raise InputError("no-such-weight", value=weight, known=", ".join(sorted(map(str, numbers))) or "—")
    return source, target, [edge.get(weight, 1) for edge in attributes]


def _values_of(mappings: Iterable[Mapping]) -> Iterator[Any]:
    return chain.from_iterable(mapping.values() for mapping in mappings)


def _is_number(value: Any) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool)


def _weighed_by_function(
    adjacency: dict, number: dict, weight: Callable, directed: bool
) -> tuple[Array, Array, list, bool]:
    """The function hides an edge with None. If an edge's two ways differ, the result is a directed graph."""
    arcs = {
        (number[a], number[b]): cost
        for a, row in adjacency.items()
        for b, data in row.items()
        if (cost := weight(a, b, data)) is not None
    }
    directed = directed or any(arcs.get((b, a)) != cost for (a, b), cost in arcs.items())
    edges = {(a, b): cost for (a, b), cost in arcs.items() if directed or a <= b}
    source, target = np.array(list(edges), np.int64).reshape(-1, 2).T
    return source, target, list(edges.values()), directed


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

    A forward search of it with the same method takes the same steps. It is `partial` unless every state was expanded.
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
    expanded = np.flatnonzero((nodes.closed <= trace.steps) & (nodes.flags & (GOAL | CUT | DISCARDED) == 0)).tolist()
    edges = [
        (name(state), name(child), cost) if ahead else (name(child), name(state), cost)
        for state, ahead in dict.fromkeys((states[row], bool(forward[row])) for row in expanded)
        for child, cost in (problem if ahead else trace.inverse).successors(state)
    ]
    h = {name(states[row]): trace.h(row) or 0 for row in np.flatnonzero(forward).tolist()}
    start = tuple(map(name, problem.starts))
    goal = tuple(name(state) for state in dict.fromkeys(states) if problem.is_goal(state))
    h = h if trace.method.uses_h else {}
    whole = not problem.partial and {*states, *names} <= {states[row] for row in expanded if forward[row]}
    return Graph((*map(name, states), *start), tuple(edges), start, goal, h, partial=not whole)
