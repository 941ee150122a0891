"""From nodes and edges with attributes, as GraphML, GML and DOT hold them, to a graph problem."""

import math
import re
from contextlib import suppress
from dataclasses import replace

from search.errors import InputError
from search.files.graphs.costs import attribute_costs
from search.files.graphs.directions import UNSAID, YES
from search.files.graphs.estimates import Estimate
from search.files.graphs.parts import Parts, graph_file
from search.files.memory import release
from search.files.native import ProblemFile
from search.files.numbers import is_number
from search.files.sheet import Row, clean_name
from search.files.source import Source
from search.files.words import names_h

Attributes = dict[str, str]
Nodes = dict[str, Attributes]
Links = list[tuple[str, str, Attributes]]

WAY = " way"  # The reader's verdict on an edge's direction. The space keeps it apart from the file's attributes.

# Attributes of an edge or a node that name it or say how to draw it.
_DECORATION = re.compile(
    r"[rgb]|alpha|size|thickness|minlen|constraint|same(?:head|tail)|pos|\w*lp|label(?:distance|angle)|layer|showboxes"
    r"|(?:shape|line|curve|arrow|font|model_)\w*|\w*(?:colou?r|width|height|size|port|tooltip|url|href|style|draw_)"
    r"|(?:head|tail)clip|decorate|l(?:head|tail)|comment|class|useweight|(?:is)?direct(?:ed)?|oneway|u?u?id| way"
)
_OF_NODES = ("label", "name", "x", "y", "start", "goal", "peripheries", "margin", "sides")
_LABEL_WITH_H = re.compile(r"(.*?)[\s,;:(\[/|]*\bh(?:\([^)]*\))? ?[=:] ?([^\s)\]]+)[)\]]?")


def file_of(source: Source, nodes: Nodes, links: Links, way: str, title: str = "") -> ProblemFile:
    """Attribute names are lower case. Nodes may have `label`, `name`, `x`, `y`, `h`, `start` and `goal`.

    `way` is that of edges without `WAY`. It empties `links`.
    """
    for tail, head, _ in links:
        if tail not in nodes or head not in nodes:
            raise InputError("edge-unknown-end", tail=tail, head=head, name=head if tail in nodes else tail)
    if not nodes:
        raise InputError("file-no-edges")
    nodes = {key: _with_h_apart(attributes) for key, attributes in nodes.items()}
    names = source.aliases = _names(source, nodes)
    for index, (tail, head, attributes) in enumerate(links):
        links[index] = names[tail], names[head], attributes
    nodes = {names[key]: attributes for key, attributes in nodes.items()}

    def marked(mark: str) -> list[Row]:
        return [Row(0, [name for name, attributes in nodes.items() if attributes.get(mark, "").lower() in YES])]

    numeric = dict.fromkeys(key for data in nodes.values() for key, text in data.items() if is_number(text))
    if unused := [key for key in numeric if not (_DECORATION.fullmatch(key) or key in _OF_NODES or names_h(key))]:
        source.note("columns-unused", names=", ".join(unused))
    costs = attribute_costs(source, links, _DECORATION.fullmatch)
    parts = Parts(
        edges=[(tail, head, cost) for (tail, head, _), cost in zip(links, costs, strict=True)],
        ways=[attributes.get(WAY, UNSAID) for _, _, attributes in links],
        way=way,
        nodes=list(nodes),
        start=marked("start"),
        goal=marked("goal"),
        h=[
            Estimate(None, name, text)
            for name, data in nodes.items()
            for key, text in data.items()
            if text and names_h(key)
        ],
    )
    release(links)
    return replace(graph_file(source, parts), title=title, positions=_positions(nodes))


def _with_h_apart(attributes: Attributes) -> Attributes:
    """A drawing shows h in a label: `A (h=3)`."""
    for name in ("label", "xlabel"):
        if "h" in (text := attributes.get(name, ""))[:200] and (
            found := _LABEL_WITH_H.fullmatch(clean_name(text)[:200])
        ):
            attributes = attributes | {name: found[1], f"h {name}": found[2]}
    return attributes


def _names(source: Source, nodes: Nodes) -> dict[str, str]:
    for attribute in ("label", "name"):
        if any(attributes.get(attribute, key) not in (key, "") for key, attributes in nodes.items()):
            names = {key: clean_name(attributes.get(attribute, "")) or key for key, attributes in nodes.items()}
            unique = len(set(names.values())) == len(names)
            source.note("names-from" if unique else "names-repeat", attribute=attribute)
            if unique:
                return names
    return {key: key for key in nodes}


def _positions(nodes: Nodes) -> dict[str, tuple[float, float]]:
    """The file's drawing, if it places every node."""
    with suppress(KeyError, ValueError):
        positions = {name: (float(attributes["x"]), float(attributes["y"])) for name, attributes in nodes.items()}
        if all(math.isfinite(x + y) for x, y in positions.values()) and len(set(positions.values())) > 1:
            return positions
    return {}
