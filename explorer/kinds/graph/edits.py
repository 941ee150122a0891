"""Edits of a graph. Each returns a new graph, or raises InputError and changes nothing.

It shares the edges that it leaves alone. Copies would be checked again, fill the undo history and be slow to compare.
"""

from dataclasses import replace

from search.errors import InputError
from search.files.limits import check_edges
from search.kinds.graph.edges import Edge, Edges, checked_edges
from search.kinds.graph.problem import LEAVES, Graph
from search.problems.fields import named


def with_node(graph: Graph, name: str) -> Graph:
    """The first node of a graph is its start."""
    return replace(graph, nodes=(*graph.nodes, name), start=graph.start if graph.nodes else (name,))


def without_node(graph: Graph, name: str) -> Graph:
    def others(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(other for other in names if other != name)

    edges = Edges(edge for edge in graph.edges if name not in edge[:2])
    goal = graph.goal if isinstance(graph.goal, str) else others(graph.goal)
    h = {other: value for other, value in graph.h.items() if other != name}
    return replace(graph, nodes=others(graph.nodes), edges=edges, start=others(graph.start), goal=goal, h=h)


def renamed(graph: Graph, old: str, new: str) -> Graph:
    new = named(new, "nodes")
    if new != old and new in graph.nodes:
        raise InputError("name-taken", value=new)

    def swap(name: str) -> str:
        return new if name == old else name

    edges = Edges((swap(edge[0]), swap(edge[1]), edge[2]) if old in edge[:2] else edge for edge in graph.edges)
    goal = graph.goal if isinstance(graph.goal, str) else tuple(map(swap, graph.goal))
    h = {swap(name): value for name, value in graph.h.items()}
    nodes, start = tuple(map(swap, graph.nodes)), tuple(map(swap, graph.start))
    return replace(graph, nodes=nodes, edges=edges, start=start, goal=goal, h=h)


def with_h(graph: Graph, name: str, value: float) -> Graph:
    return graph if graph.h.get(name, 0) == value else replace(graph, h={**graph.h, name: value})


def _toggled(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name) if name in names else (*names, name)


def toggled_start(graph: Graph, name: str) -> Graph:
    return replace(graph, start=_toggled(graph.start, name))


def toggled_goal(graph: Graph, name: str) -> Graph:
    """Under "any leaf" the leaves become a list of goals, which this node then joins or leaves."""
    return replace(graph, goal=_toggled(graph.goals, name))


def toggled_leaves(graph: Graph) -> Graph:
    return replace(graph, goal=graph.goals if graph.goal == LEAVES else LEAVES)


def with_edge(graph: Graph, source: str, target: str) -> Graph:
    check_edges(len(graph.edges) + 1)  # Or the saved file could not be opened again.
    return spliced(graph, len(graph.edges), (source, target, 1))


def spliced(graph: Graph, number: int, *edges: Edge) -> Graph:
    """Put these edges, or none, in the place of one. The place matters: it is the order of successors."""
    parts = graph.edges[:number], checked_edges(edges), graph.edges[number + 1 :]
    return replace(graph, edges=Edges(edge for part in parts for edge in part))
