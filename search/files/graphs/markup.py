"""The two XML formats: GraphML, through networkx, and AIspace's search graphs."""

import io
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, iterparse

from search.errors import InputError
from search.files.graphs.assemble import Attributes, Links, Nodes, graph_file
from search.files.limits import check_edges, check_nesting
from search.files.native import ProblemFile
from search.files.source import Source

_GRAPHML = "{http://graphml.graphdrawing.org/xmlns}"


def read(source: Source) -> ProblemFile:
    check_edges(source.text.count("<edge ") + source.text.count("<EDGE>"))
    root = _tree(source)
    tag = root.tag.rpartition("}")[2]
    if tag == "graphml":
        source.format = "graphml"
        return _graphml(source, root)
    if tag == "SEARCH":
        source.format = "aispace"
        return _aispace(source, root)
    raise InputError("xml-unknown", tag=tag)


def _tree(source: Source) -> Element:
    data = source.data or source.text.strip().encode(errors="replace")
    stream = io.BytesIO(data)
    events = iterparse(stream, ("start", "end"), DefusedXMLParser(encoding=None if source.data else "utf-8"))
    depth = 0
    try:
        for count, (event, _) in enumerate(events):
            depth += 1 if event == "start" else -1
            check_nesting(depth)
            if count % 10_000 == 0:
                source.report(0.6 * stream.tell() / len(data))
    except ParseError as error:
        raise InputError("xml-syntax", line=error.position[0], detail=str(error).rpartition(": line")[0]) from error
    except DefusedXmlException as error:
        raise InputError("xml-entities") from error
    except InputError:
        raise
    except (LookupError, ValueError) as error:
        raise InputError("file-encoding") from error
    return events.root


def _graphml(source: Source, root: Element) -> ProblemFile:
    """networkx decodes the data, yEd's labels included. Its graph would lose the order of the edges."""
    from networkx import NetworkXError
    from networkx.readwrite.graphml import GraphMLReader

    if not root.tag.startswith(_GRAPHML):
        for element in root.iter():
            if element.tag.rpartition("}")[2] in ("key", "default", "graph", "node", "edge", "hyperedge", "data"):
                element.tag = _GRAPHML + element.tag.rpartition("}")[2]
    graphs = root.findall(_GRAPHML + "graph")
    if len(graphs) != 1:
        raise InputError("file-graph-count", count=len(graphs))
    if graphs[0].find(f".//{_GRAPHML}hyperedge") is not None:
        raise InputError("graphml-hyperedge")

    keys = {}
    defaults: dict[str, Attributes] = {"node": {}, "edge": {}}
    for key in root.findall(_GRAPHML + "key"):
        name = key.get("attr.name", key.get("id", "")).lower()
        keys[key.get("id")] = {"name": name, "type": str}
        for subject, values in defaults.items():
            if key.get("for", "all") in (subject, "all") and (default := key.findtext(_GRAPHML + "default")):
                values[name] = default
    reader = GraphMLReader()

    def attributes(element: Element, subject: str) -> Attributes:
        try:
            data = reader.decode_data_elements(keys, element)
        except NetworkXError as error:
            raise InputError("file-parser-says", detail=str(error)[:200]) from error
        inline = {name.lower(): text for name, text in element.items() if name not in ("id", "source", "target")}
        return defaults[subject] | inline | {name: text.strip() for name, text in data.items() if text}

    nodes = {node.get("id", ""): attributes(node, "node") for node in graphs[0].iter(_GRAPHML + "node")}
    usual = "true" if graphs[0].get("edgedefault") == "directed" else "false"
    links: Links = []
    for edge in source.watched(list(graphs[0].iter(_GRAPHML + "edge")), 0.6):
        data = attributes(edge, "edge")
        data["dir"] = "forward" if data.pop("directed", usual) in ("true", "1") else "both"
        links.append((edge.get("source", ""), edge.get("target", ""), data))
    return graph_file(source, nodes, links, directed=bool(links) or usual == "true")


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
        (text(edge, "STARTINDEX"), text(edge, "ENDINDEX"), {"cost": text(edge, "COST")}) for edge in root.iter("EDGE")
    ]
    title = " ".join(text(root, "GRAPH/DESCRIPTION/SHORT").split())
    return graph_file(source, nodes, links, directed=True, title=title)
