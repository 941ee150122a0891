"""The two XML formats: GraphML, through networkx, and AIspace's search graphs."""

import io
from collections.abc import Iterator
from itertools import count
from xml.etree.ElementTree import Element, ParseError, XMLParser, iterparse

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from search.errors import InputError
from search.files.graphs.attributes import WAY, Attributes, Links, Nodes, file_of
from search.files.graphs.directions import FORWARD, UNSAID, way_marked, way_of, way_of_arrows
from search.files.limits import check_attributes, check_edges, check_nesting
from search.files.native import ProblemFile
from search.files.source import Source

_GRAPHML = "{http://graphml.graphdrawing.org/xmlns}"
_YED_ARROWS = ".//{http://www.yworks.com/xml/graphml}Arrows"
# Graph Online's names for what GraphML calls otherwise.
_RENAMED = {"vertex1": "source", "vertex2": "target", "maintext": "label", "positionx": "x", "positiony": "y"}
_NOT_READ = {"gexf": "GEXF", "mxfile": "draw.io", "mxGraphModel": "draw.io", "svg": "SVG", "html": "HTML", "gxl": "GXL"}


def read(source: Source) -> ProblemFile:
    check_edges(source.text.count("<edge ") + source.text.count("<EDGE>"))
    root = _tree(source)
    tag = _local_name(root)
    if tag == "graphml":
        source.format = "graphml"
        return _graphml(source, root)
    if tag == "SEARCH":
        source.format = "aispace"
        return _aispace(source, root)
    if tag in _NOT_READ:
        raise InputError("file-other-format", name=_NOT_READ[tag])
    raise InputError("xml-unknown", tag=tag)


def _tree(source: Source) -> Element:
    data = source.data or source.text.strip().encode(errors="replace")
    encoding = None if source.data else "utf-8"
    stream, depth = io.BytesIO(data), 0
    try:
        _check_prolog(data, encoding)
        for number, (event, element) in enumerate(iterparse(stream, ("start", "end"), XMLParser(encoding=encoding))):
            depth += 1 if event == "start" else -1
            check_nesting(depth)
            if number % 10_000 == 0:
                source.report(0.6 * stream.tell() / len(data))
            root = element  # It ends last.
    except ParseError as error:
        raise InputError("xml-syntax", line=error.position[0], detail=str(error).rpartition(": line")[0]) from error
    except DefusedXmlException as error:
        raise InputError("xml-entities") from error
    except InputError:
        raise
    except (LookupError, ValueError) as error:
        raise InputError("file-encoding") from error
    return root


def _check_prolog(data: bytes, encoding: str | None) -> None:
    """Entities and defaults are declared before the root. After it the standard parser, twice as quick, is as safe."""
    guard, declared = DefusedXMLParser(encoding=encoding), count(1)
    guard.parser.AttlistDeclHandler = lambda *_: check_attributes(next(declared))
    next(iterparse(io.BytesIO(data), ("start",), guard))


def _used_up(source: Source, parent: Element, tag: str) -> Iterator[Element]:
    """Each element is emptied after its turn. Freeing the tree at once would hold the GIL."""
    for element in source.watched(list(parent.iter(tag)), 0.6):
        yield element
        element.clear()


def _graphml(source: Source, root: Element) -> ProblemFile:
    """networkx decodes the data, yEd's labels included. Its graph would lose the order of the edges."""
    from networkx import NetworkXError
    from networkx.readwrite.graphml import GraphMLReader

    graph, reader = _only_graph(root), GraphMLReader()
    keys = {key.get("id"): {"name": _key_name(key), "type": str} for key in root.findall(_GRAPHML + "key")}

    def attributes(element: Element, defaults: Attributes) -> Attributes:
        try:
            data = reader.decode_data_elements(keys, element)
        except NetworkXError as error:
            raise InputError("file-parser-says", detail=str(error)) from error
        inline = {_RENAMED.get(name.lower(), name.lower()): text for name, text in element.items()}
        return defaults | {name: text.strip() for name, text in data.items() if text} | inline

    of_nodes, of_edges = _defaults(root, "node"), _defaults(root, "edge")
    nodes: Nodes = {}
    for node in graph.iter(_GRAPHML + "node"):
        if node.get("id", "") in nodes:
            raise InputError("node-id-repeated", name=node.get("id", ""))
        nodes[node.get("id", "")] = attributes(node, of_nodes)
    usual = way_of(graph.get("edgedefault", ""))
    nested: dict[Element, str] = {}
    for inner in graph.iterfind(f".//{_GRAPHML}graph[@edgedefault]"):  # An outer one comes first.
        nested |= dict.fromkeys(inner.iter(_GRAPHML + "edge"), way_of(inner.get("edgedefault", "")))
    links: Links = []
    for edge in _used_up(source, graph, _GRAPHML + "edge"):
        data = attributes(edge, of_edges)
        data[WAY] = _way(edge, data, nested.get(edge, usual))
        if data.get("useweight") == "false":  # Graph Online keeps the weight that it no longer uses.
            data["weight"] = "1"
        links.append((data.pop("source", ""), data.pop("target", ""), data))
    return file_of(source, nodes, links, usual if usual or links else FORWARD)


def _way(edge: Element, data: Attributes, usual: str) -> str:
    """yEd calls every graph directed, and says the rest with arrowheads."""
    if len(edge) and (arrows := edge.find(_YED_ARROWS)) is not None:
        return way_of_arrows(*(arrows.get(end, "none") != "none" for end in ("source", "target")))
    # A directed street map lists both ways of a street that is not `oneway`.
    for name in ("directed", "isdirect", "isdirected", "oneway")[: 3 if usual == FORWARD else 4]:
        if data.get(name):
            if (way := way_marked(name, data[name])) == UNSAID:
                raise InputError("direction-value", name=name, value=data[name])
            return way
    return usual


def _only_graph(root: Element) -> Element:
    if not root.tag.startswith(_GRAPHML):  # Files typed by hand often lack the namespace.
        for element in root.iter():
            if _local_name(element) in ("key", "default", "graph", "node", "edge", "hyperedge", "data"):
                element.tag = _GRAPHML + _local_name(element)
    graphs = root.findall(_GRAPHML + "graph")
    if len(graphs) != 1:
        raise InputError("file-graph-count", count=len(graphs))
    if graphs[0].find(f".//{_GRAPHML}hyperedge") is not None:
        raise InputError("graphml-hyperedge")
    return graphs[0]


def _local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _key_name(key: Element) -> str:
    return key.get("attr.name", key.get("id", "")).lower()


def _defaults(root: Element, subject: str) -> Attributes:
    keys = (key for key in root.findall(_GRAPHML + "key") if key.get("for", "all") in (subject, "all"))
    defaults = {_key_name(key): text for key in keys if (text := key.findtext(_GRAPHML + "default"))}
    check_attributes(len(defaults))
    return defaults


def _aispace(source: Source, root: Element) -> ProblemFile:
    def text(element: Element, tag: str) -> str:
        return element.findtext(tag, "").strip()

    nodes: Nodes = {}
    for node in root.iter("NODE"):
        if text(node, "INDEX") in nodes:
            raise InputError("node-id-repeated", name=text(node, "INDEX"))
        nodes[text(node, "INDEX")] = {
            "name": text(node, "NAME"),
            "x": text(node, "XPOS"),
            "y": text(node, "YPOS"),
            "h": text(node, "HEURISTICVALUE"),
            text(node, "TYPE").lower(): "true",
        }
    links = [
        (text(edge, "STARTINDEX"), text(edge, "ENDINDEX"), {"cost": text(edge, "COST")})
        for edge in _used_up(source, root, "EDGE")
    ]
    title = " ".join(text(root, "GRAPH/DESCRIPTION/SHORT").split())
    return file_of(source, nodes, links, FORWARD, title)
