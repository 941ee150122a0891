"""GML, through networkx."""

import re
from itertools import count
from typing import Any

import networkx as nx

from search.errors import InputError
from search.files.graphs.attributes import WAY, Attributes, file_of
from search.files.graphs.directions import BOTH, FORWARD, way_of_arrows
from search.files.limits import check_edges, check_nesting
from search.files.native import ProblemFile
from search.files.source import Source

_TO_PREPARE = re.compile(r'"[^"]*"|#.*|\b(graph|edge)\s*+\[|[][]|(?<![\w.])([0-9]++)(?=[eE][-+]?[0-9])')


def read(source: Source) -> ProblemFile:
    check_edges(source.text.count("edge ["))
    try:
        # An indent would be one more token for networkx.
        network = nx.parse_gml(map(str.strip, source.lines(_prepared(source.text))), label=None)
    except nx.NetworkXError as error:
        raise _refusal(str(error)) from error
    except InputError:
        raise
    except (TypeError, AttributeError, ValueError, IndexError) as error:  # Such as `node 5`, or an id given twice.
        raise InputError("gml-structure") from error
    edges = sorted(network.edges(data=True), key=lambda edge: _order(edge[2]))
    by_yed = network.is_directed() and bool(re.match(r'\s*Creator\s+"yFiles"', source.text))
    links = [
        (str(tail), str(head), _attributes(data) | (_arrows(data) if by_yed else {})) for tail, head, data in edges
    ]
    nodes = {str(key): _attributes(data) for key, data in network.nodes(data=True)}
    network.clear()  # Its cycles would leave a large graph to the collector, which stalls the window.
    return file_of(source, nodes, links, FORWARD if network.is_directed() else BOTH)


def _prepared(text: str) -> str:
    """networkx refuses repeated edges unless told, forgets the edges' order, and reads `1e-05` as 1."""
    order = count(1)
    depth = 0

    def replace(match: re.Match[str]) -> str:
        nonlocal depth
        depth += (match[0] == "[" or bool(match[1])) - (match[0] == "]")
        check_nesting(depth)
        if match[1] == "graph":
            return f"{match[0]} multigraph 1 "
        if match[1] == "edge":
            check_edges(number := next(order))
            return f"{match[0]} fileorder {number} "
        return match[0] + "." if match[2] else match[0]

    return _TO_PREPARE.sub(replace, text)


def _order(data: dict[str, Any]) -> int:
    order = data.get("fileorder")
    return order if isinstance(order, int) else 0


def _attributes(data: dict[str, Any]) -> Attributes:
    graphics = data.get("graphics")
    place = {axis: graphics[axis] for axis in "xy" if axis in graphics} if isinstance(graphics, dict) else {}
    return {name.lower(): str(value) for name, value in (place | data).items() if not isinstance(value, dict)}


def _arrows(data: dict[str, Any]) -> Attributes:
    """yEd calls every graph directed, and says the rest with arrowheads."""
    graphics = data.get("graphics")
    if not isinstance(graphics, dict):
        return {}
    return {WAY: way_of_arrows(*(graphics.get(end, "none") != "none" for end in ("sourceArrow", "targetArrow")))}


def _refusal(message: str) -> InputError:
    if found := re.fullmatch(r"(?:cannot tokenize|.*?, found) (.*) at \((\d+), \d+\)", message, re.DOTALL):
        if found[1] == "EOF":
            return InputError("file-ends-early", line=int(found[2]) - 1)
        return InputError("file-unexpected", line=int(found[2]), value=found[1].strip("'"))
    return InputError("file-parser-says", detail=message[:200].partition("\n")[0])
