"""From nodes and edges with attributes, as GraphML, GML and DOT hold them, to a graph problem."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from search.errors import InputError
from search.files.graphs.costs import attribute_costs
from search.files.limits import check_edges
from search.files.memory import release
from search.files.native import ProblemFile
from search.files.numbers import read_numbers
from search.files.source import Source
from search.kinds.graph.problem import Edge, Graph

Attributes = dict[str, str]
Nodes = dict[str, Attributes]
Links = list[tuple[str, str, Attributes]]

_INVISIBLE = re.compile("[\0\xad\u200b\u200e\u200f\ufeff]")
_YES = ("true", "1", "yes")


def clean_name(text: str) -> str:
    """Names that look the same are the same."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


def graph_file(source: Source, nodes: Nodes, links: Links, directed: bool, title: str = "") -> ProblemFile:
    """Attribute names are lower case. Nodes may have `label`, `name`, `x`, `y`, `h`, `start` and `goal`;
    an edge of a directed graph may have Graphviz's `dir`. It empties `links`."""
    for tail, head, _ in links:
        if tail not in nodes or head not in nodes:
            raise InputError("edge-unknown-end", tail=tail, head=head, name=head if tail in nodes else tail)
    if not nodes:
        raise InputError("file-no-edges")
    names = source.aliases = _names(source, nodes)
    for index, (tail, head, attributes) in enumerate(links):
        links[index] = names[tail], names[head], attributes
    nodes = {names[key]: attributes for key, attributes in nodes.items()}

    ways = [attributes.get("dir", "forward") for _, _, attributes in links]
    edges = [(tail, head, cost) for (tail, head, _), cost in zip(links, attribute_costs(source, links), strict=True)]
    release(links)
    edges, directed = oriented(source, edges, ways if directed else None)
    graph = Graph(
        nodes=tuple(nodes),
        edges=tuple(edges),
        start=tuple(name for name, attributes in nodes.items() if attributes.get("start", "").lower() in _YES),
        goal=tuple(name for name, attributes in nodes.items() if attributes.get("goal", "").lower() in _YES),
        h=_estimates(source, nodes),
        directed=directed,
    )
    release(edges)
    return ProblemFile(graph, title=title, positions=_positions(nodes))


def choose_direction(source: Source, usually: bool) -> bool:
    """Whether the edges are directed: as the user says, or else as `usually`."""
    return source.choose("edges", ("directed", "undirected"), "directed" if usually else "undirected") == "directed"


def oriented(source: Source, edges: list[Edge], ways: Sequence[str] | None) -> tuple[list[Edge], bool]:
    """The edges and whether they are directed. `ways` has "forward", "back", "both" or "none" for each edge."""
    check_edges(len(edges))
    two_way = ("both", "none")
    in_file = ways is not None and not (ways and all(way in two_way for way in ways))
    directed = choose_direction(source, usually=in_file)
    if not directed or ways is None or not in_file:
        return edges, directed
    arcs = []
    for (tail, head, cost), way in zip(edges, ways, strict=True):
        if way != "back":
            arcs.append((tail, head, cost))
        if way == "back" or (way in two_way and tail != head):
            arcs.append((head, tail, cost))
    check_edges(len(arcs))
    return arcs, True


def _names(source: Source, nodes: Nodes) -> dict[str, str]:
    for attribute in ("label", "name"):
        if any(attributes.get(attribute, key) not in (key, "") for key, attributes in nodes.items()):
            names = {key: clean_name(attributes.get(attribute, "")) or key for key, attributes in nodes.items()}
            unique = len(set(names.values())) == len(names)
            source.note("names-from" if unique else "names-repeat", attribute=attribute)
            if unique:
                return names
    return {key: key for key in nodes}


def _estimates(source: Source, nodes: Nodes) -> dict[str, float]:
    texts = {
        name: text for name, attributes in nodes.items() if (text := attributes.get("h") or attributes.get("heuristic"))
    }
    names = list(texts)
    values = read_numbers(source, list(texts.values()), lambda index: {"node": names[index]})
    return dict(zip(names, values, strict=True))


def _positions(nodes: Nodes) -> dict[str, tuple[float, float]]:
    """The file's drawing, if it places every node."""
    with suppress(KeyError, ValueError):
        positions = {name: (float(attributes["x"]), float(attributes["y"])) for name, attributes in nodes.items()}
        if all(math.isfinite(x + y) for x, y in positions.values()) and len(set(positions.values())) > 1:
            return positions
    return {}
