"""What a file says about a graph, in whatever format, and the problem that it makes."""

import re
from dataclasses import dataclass, field
from itertools import chain

from search.errors import InputError
from search.files.graphs.directions import UNSAID, oriented
from search.files.graphs.estimates import Estimate, checked_h
from search.files.memory import release
from search.files.native import ProblemFile
from search.files.sheet import Row, clean_name
from search.files.source import Source
from search.kinds.graph.problem import Edge, Graph

_AS_LATIN = str.maketrans("АВЕІКМНОРСТХаеіорсух", "ABEIKMHOPCTXaeiopcyx")


@dataclass
class Parts:
    edges: list[Edge] = field(default_factory=list)
    ways: list[str] = field(default_factory=list)  # One for each edge, or none.
    way: str = UNSAID  # Of the edges that have no way of their own.
    nodes: list[str] = field(default_factory=list)  # Beside the ends of edges.
    start: list[Row] = field(default_factory=list)  # A cell holds a name or several.
    goal: list[Row] = field(default_factory=list)
    h: list[Estimate] = field(default_factory=list)

    def all_nodes(self) -> dict[str, None]:
        return dict.fromkeys(chain(self.nodes, (end for tail, head, _ in self.edges for end in (tail, head))))


def check_alphabets(parts: Parts) -> None:
    """A Latin A and a Cyrillic А, typed for the same node, would cut the graph in two unseen."""
    nodes = parts.all_nodes()
    seen: dict[str, str] = {}
    for name in nodes:
        latin = name if name.isascii() else name.translate(_AS_LATIN)
        if latin != name and (latin in nodes or seen.setdefault(latin, name) != name):
            raise InputError("names-alike", name=name)


def graph_file(source: Source, parts: Parts) -> ProblemFile:
    """It empties `parts.edges`."""
    nodes = parts.all_nodes() if parts.start or parts.goal or parts.h else {}
    start, goal = names_in(parts.start, nodes, "start"), names_in(parts.goal, nodes, "goal")
    h = checked_h(source, parts.h, nodes)
    edges, directed = oriented(source, parts.edges, parts.ways, parts.way)
    graph = Graph(tuple(parts.nodes), tuple(edges), start, goal, h, directed)
    release(edges)
    release(parts.edges)
    return ProblemFile(graph)


def names_in(rows: list[Row], nodes: dict[str, None], place: str) -> tuple[str, ...]:
    names = []
    for row in rows:
        for cell in row.cells:
            for name in [cell] if cell in nodes else split_names(cell, nodes):
                if name not in nodes:
                    raise InputError("unknown-node", place=place, value=name, line=row.line)
                names.append(name)
    return tuple(names)


def split_names(text: str, known: dict[str, None]) -> list[str]:
    """The names in `A, B`, `A B` or `["A", "B"]`."""
    pieces = [clean_name(piece).strip("[]{}()\"' ") for piece in re.split(r"[,;\t|]", text)]
    pieces = list(filter(None, pieces))
    return pieces[0].split() if len(pieces) == 1 and pieces[0] not in known else pieces
