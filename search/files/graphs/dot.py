"""Graphviz DOT. The grammar is Lark's to run: pydot needs two minutes for 100,000 edges."""

import html
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, product
from typing import Any, NamedTuple

from lark import Lark, Transformer

from search.errors import InputError
from search.files import grammar
from search.files.graphs.attributes import WAY, Attributes, Links, Nodes, file_of
from search.files.graphs.directions import BOTH, FORWARD, way_of_arrows
from search.files.limits import check_attributes, check_edges
from search.files.memory import release
from search.files.native import ProblemFile
from search.files.source import Source

# Lark's time goes by tokens and rules. So a list of attributes is one token, split by _ATTRIBUTE, and semicolons and
# ports are skipped like spaces. The commonest tokens take the spaces beside them.
_QUOTED = r'"(?:[^"\\]++|\\[\s\S])*+"'
_HTML = r"<(?:[^<>]|<[^<>]*+>)*+>"
_COMMENT = r"\/\/[^\n]*+|\/\*(?>[\s\S]*?\*\/)|\#[^\n]*+"
_SPACE = rf"(?:\s|{_COMMENT})*+"
_ID = (
    rf"{_QUOTED}(?:{_SPACE}\+{_SPACE}{_QUOTED})*+|{_HTML}|-?[0-9.]++(?:[eE][-+][0-9]++)?\w*+|(?:\w++|[^\x00-\x7f\s])++"
)
_GAP = rf"(?:[\s,;]|{_COMMENT})*+"
_ATTRIBUTE = re.compile(rf"{_GAP}({_ID})(?:{_SPACE}={_SPACE}({_ID}))?")
_UNDIRECTED = re.compile(rf"{_SPACE}(?:strict{_SPACE})?graph", re.IGNORECASE)

_GRAMMAR = rf"""
start: [STRICT] (GRAPH | DIGRAPH) [ID] block
block: "{{" (path | defaults | setting)* "}}"
path: _end (_ARROW _end)* ATTRIBUTES*
_end: ID | nodes | block | subgraph
nodes: ID ("," ID)+
subgraph: "subgraph"i [ID] block
defaults: (GRAPH | NODE | EDGE) ATTRIBUTES+
setting: ID "=" ID

STRICT: "strict"i
GRAPH: "graph"i
DIGRAPH: "digraph"i
NODE: "node"i
EDGE: "edge"i
ID: /{_ID}/
ATTRIBUTES: /\[(?:{_GAP}(?>{_ID})(?:{_SPACE}={_SPACE}(?>{_ID}))?)*+{_GAP}\][\s;]*+/
SKIPPED.3: /(?:[\s;]++|{_COMMENT}|:{_SPACE}(?>{_ID}))++/
%ignore SKIPPED
"""


class _Path(NamedTuple):
    ends: list[Any]  # Each is a node's id, a tuple of them, or a subgraph.
    attributes: Attributes


@dataclass
class _Subgraph:
    name: str | None
    statements: list[Any]


class _Defaults(NamedTuple):
    subject: str
    attributes: Attributes


def _text(token: str) -> str:
    if token[0] == '"':
        inside = token[1:-1]
        if '"' not in inside and "\\" not in inside:
            return inside
        return (
            "".join(part[1:-1] for part in re.findall(rf"({_QUOTED})|{_COMMENT}", token))
            .replace("\\\n", "")
            .replace('\\"', '"')
        )
    return html.unescape(re.sub(r"<[^<>]*>", " ", token[1:-1])).strip() if token[0] == "<" else str(token)


def _attributes(lists: list[str]) -> Attributes:
    attributes = {}
    for text in lists:
        position = 1
        while match := _ATTRIBUTE.match(text, position):
            attributes[_text(match[1]).lower()] = _text(match[2] or "true")
            position = match.end()
    return attributes


def _updated(old: Attributes, new: Attributes) -> Attributes:
    """Neither is changed, so that many edges can share one."""
    both = old | new if old and new else old or new
    check_attributes(len(both))
    return both


class _Statements(Transformer):
    def start(self, parts: list[Any]) -> list[Any]:
        return parts

    def block(self, parts: list[Any]) -> _Subgraph:
        return _Subgraph(None, parts)

    def subgraph(self, parts: list[Any]) -> _Subgraph:
        return _Subgraph(parts[0] and _text(parts[0]), parts[1].statements)

    def nodes(self, parts: list[str]) -> tuple[str, ...]:
        return tuple(map(_text, parts))

    def path(self, parts: list[Any]) -> _Path:
        ends = [part for part in parts if getattr(part, "type", None) != "ATTRIBUTES"]
        return _Path([_text(end) if isinstance(end, str) else end for end in ends], _attributes(parts[len(ends) :]))

    def defaults(self, parts: list[str]) -> _Defaults:
        return _Defaults(parts[0].lower(), _attributes(parts[1:]))

    def setting(self, parts: list[str]) -> _Defaults:
        return _Defaults("graph", {_text(parts[0]).lower(): _text(parts[1])})


@cache
def _parser(arrow: str) -> Lark:
    """As in Graphviz, a digraph can't have `--`, nor a graph `->`."""
    return Lark(f"{_GRAMMAR}_ARROW.4: / *+{arrow} *+/", parser="lalr", lexer="basic", transformer=_Statements())


@dataclass
class _Scope:
    """A graph or a subgraph. One that is opened again by its name still has its nodes and its own defaults."""

    defaults: dict[str, Attributes] = field(default_factory=dict)
    members: dict[str, None] = field(default_factory=dict)
    named: dict[str, "_Scope"] = field(default_factory=dict)


@dataclass
class _Drawing:
    directed: bool
    strict: bool
    nodes: Nodes = field(default_factory=dict)
    links: Links = field(default_factory=list)
    places: dict[object, int] = field(default_factory=dict)  # Of the edges that can be named again.

    def run(self, statements: list[Any], scope: _Scope, inherited: dict[str, Attributes]) -> None:
        defaults = {subject: _updated(old, scope.defaults.get(subject, {})) for subject, old in inherited.items()}
        for statement in statements:
            if isinstance(statement, _Defaults):
                for held in (defaults, scope.defaults):
                    held[statement.subject] = _updated(held.get(statement.subject, {}), statement.attributes)
                continue
            groups = [self._group(end, scope, defaults) for end in statement.ends]
            for tails, heads in pairwise(groups):
                check_edges(len(self.links) + len(tails) * len(heads))
                for tail, head in product(tails, heads):
                    self._link(tail, head, defaults["edge"], statement.attributes)
            if len(groups) == 1 and not isinstance(statement.ends[0], _Subgraph):
                for key in groups[0]:
                    self.nodes[key] = _updated(self.nodes[key], statement.attributes)

    def _group(self, end: Any, scope: _Scope, defaults: dict[str, Attributes]) -> Collection[str]:
        keys: Collection[str]
        if isinstance(end, _Subgraph):
            inner = _Scope() if end.name is None else scope.named.setdefault(end.name, _Scope())
            self.run(end.statements, inner, defaults)
            keys = inner.members
        else:
            keys = [end] if isinstance(end, str) else end
        for key in keys:
            self.nodes.setdefault(key, defaults["node"])
            scope.members[key] = None
        return keys

    def _link(self, tail: str, head: str, defaults: Attributes, given: Attributes) -> None:
        """Naming an edge again, in a strict graph or by its `key`, only changes its attributes."""
        at = len(self.links)
        if self.strict or "key" in given:
            ends = (tail, head) if self.directed else frozenset((tail, head))
            at = self.places.setdefault((ends, self.strict or given["key"]), at)
        if at == len(self.links):
            self.links.append((tail, head, _updated(defaults, given)))
        elif not self.strict or given.get("key") in (None, self.links[at][2].get("key")):
            self.links[at] = (*self.links[at][:2], _updated(self.links[at][2], given))


def read(source: Source) -> ProblemFile:
    check_edges(source.text.count("->"))
    check_edges(source.text.count("--") - 2 * source.text.count("---"))  # A rule in a comment is no edges.
    directed = not _UNDIRECTED.match(source.text)
    strict, _, _, graph = grammar.parse(_parser("->" if directed else "--"), source)
    drawing = _Drawing(directed, bool(strict))
    drawing.run(graph.statements, _Scope(), {"graph": {}, "node": {}, "edge": {}})
    release(graph.statements)
    # An invisible edge only holds the drawing in shape.
    links = [(tail, head, _with_way(data, directed)) for tail, head, data in drawing.links if not _is_invisible(data)]
    if hidden := len(drawing.links) - len(links):
        source.note("edges-invisible", count=hidden)
    release(drawing.links)
    nodes = {key: _plain(key, attributes) for key, attributes in drawing.nodes.items()}
    return file_of(source, nodes, links, FORWARD if directed else BOTH)


def _is_invisible(attributes: Attributes) -> bool:
    return "invis" in attributes.get("style", "")


def _with_way(attributes: Attributes, directed: bool) -> Attributes:
    """An edge runs as its arrowheads are drawn."""
    if "dir" not in attributes and "arrowhead" not in attributes:
        return attributes
    way = attributes.get("dir") or ("forward" if directed else "none")
    if way not in ("forward", "back", "both", "none"):
        raise InputError("direction-value", name="dir", value=way)
    at_tail = way in ("back", "both") and attributes.get("arrowtail") != "none"
    at_head = way in ("forward", "both") and attributes.get("arrowhead") != "none"
    return {name: text for name, text in attributes.items() if name != "dir"} | {WAY: way_of_arrows(at_tail, at_head)}


def _plain(key: str, attributes: Attributes) -> Attributes:
    """A node's label without escapes, and its position with y growing downwards."""
    plain = dict(attributes)
    if "label" in plain:
        escapes = {"N": key, "n": " ", "l": " ", "r": " "}
        plain["label"] = html.unescape(re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[1]), plain["label"]))
    if point := re.fullmatch(r"([^,]++), *+(-?+)([^,!]++)!?", plain.get("pos", "")):
        plain["x"], plain["y"] = point[1], point[3] if point[2] else "-" + point[3]
    return plain
