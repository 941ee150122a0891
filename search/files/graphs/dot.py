"""Graphviz DOT. The grammar is Lark's to run: pydot needs two minutes for 100,000 edges."""

import html
import re
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from lark import Lark, Transformer

from search.files import grammar
from search.files.graphs.assemble import Attributes, Links, Nodes, graph_file
from search.files.limits import check_attributes, check_edges
from search.files.memory import release
from search.files.native import ProblemFile
from search.files.source import Source

# Lark's time goes by tokens and rules. So a list of attributes is one token, split by _ATTRIBUTE, and semicolons and
# ports are skipped like spaces. The commonest tokens take the spaces beside them.
_QUOTED = r'"(?:[^"\\]++|\\[\s\S])*+"'
_HTML = r"<(?:[^<>]|<[^<>]*+>)*+>"
_COMMENT = r"\/\/[^\n]*+|\/\*(?>[\s\S]*?\*\/)|\#[^\n]*+"
_ID = rf"{_QUOTED}(?:\s*+\+\s*+{_QUOTED})*+|{_HTML}|-?[0-9.]++(?:[eE][-+][0-9]++)?\w*+|(?:\w++|[^\x00-\x7f\s])++"
_GAP = rf"(?:[\s,;]|{_COMMENT})*+"
_ATTRIBUTE = re.compile(rf"{_GAP}({_ID})(?:\s*+=\s*+({_ID}))?")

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
_ARROW.4: / *+-[->] *+/
ID: /{_ID}/
ATTRIBUTES: /\[(?:{_GAP}(?>{_ID})(?:\s*+=\s*+(?>{_ID}))?)*+{_GAP}\][\s;]*+/
SKIPPED.3: /(?:[\s;]++|{_COMMENT}|:\s*+(?>{_ID}))++/
%ignore SKIPPED
"""


class _Path(NamedTuple):
    ends: list[Any]  # Each is a node's id, a tuple of them or a list of statements.
    attributes: Attributes


class _Defaults(NamedTuple):
    subject: str
    attributes: Attributes


def _text(token: str) -> str:
    if token[0] == '"':
        inside = token[1:-1]
        if '"' not in inside and "\\" not in inside:
            return inside
        return "".join(part[1:-1] for part in re.findall(_QUOTED, token)).replace("\\\n", "").replace('\\"', '"')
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

    def block(self, parts: list[Any]) -> list[Any]:
        return parts

    def subgraph(self, parts: list[Any]) -> list[Any]:
        return parts[-1]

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
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Statements())


@dataclass
class _Drawing:
    nodes: Nodes = field(default_factory=dict)
    links: Links = field(default_factory=list)

    def run(self, statements: list[Any], inherited: dict[str, Attributes]) -> list[str]:
        """Carry out a block, and return the nodes that it mentions."""
        defaults = dict(inherited)
        mentioned: dict[str, None] = {}
        for statement in statements:
            if isinstance(statement, _Defaults):
                defaults[statement.subject] = _updated(defaults[statement.subject], statement.attributes)
                continue
            groups = [self._group(end, defaults) for end in statement.ends]
            for tails, heads in pairwise(groups):
                check_edges(len(self.links) + len(tails) * len(heads))
                attributes = _updated(defaults["edge"], statement.attributes)
                self.links += [(tail, head, attributes) for tail in tails for head in heads]
            for group in groups:
                mentioned.update(dict.fromkeys(group))
            if len(groups) == 1 and not isinstance(statement.ends[0], list):
                for key in groups[0]:
                    self.nodes[key] = _updated(self.nodes[key], statement.attributes)
        return list(mentioned)

    def _group(self, end: Any, defaults: dict[str, Attributes]) -> list[str]:
        if isinstance(end, list):
            return self.run(end, defaults)
        keys = [end] if isinstance(end, str) else list(end)
        for key in keys:
            self.nodes.setdefault(key, defaults["node"])
        return keys


def read(source: Source) -> ProblemFile:
    check_edges(source.text.count("->"))
    check_edges(source.text.count("--") - 2 * source.text.count("---"))  # A rule in a comment is no edges.
    strict, kind, _, statements = grammar.parse(_parser(), source)
    drawing = _Drawing()
    drawing.run(statements, {"graph": {}, "node": {}, "edge": {}})
    release(statements)
    directed = kind.type == "DIGRAPH"
    links = _merged(drawing.links, directed) if strict else drawing.links
    nodes = {key: _plain(key, attributes) for key, attributes in drawing.nodes.items()}
    return graph_file(source, nodes, links, directed)


def _merged(links: Links, directed: bool) -> Links:
    """In a strict graph, naming an edge again changes its attributes."""
    merged: dict[object, tuple[str, str, Attributes]] = {}
    for tail, head, attributes in links:
        key = (tail, head) if directed else frozenset((tail, head))
        first = merged.get(key, (tail, head, {}))
        merged[key] = (first[0], first[1], _updated(first[2], attributes))
    return list(merged.values())


def _plain(key: str, attributes: Attributes) -> Attributes:
    """A node's label without escapes, and its position with y growing downwards."""
    plain = dict(attributes)
    if "label" in plain:
        escapes = {"N": key, "n": " ", "l": " ", "r": " "}
        plain["label"] = html.unescape(re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[1]), plain["label"]))
    if point := re.fullmatch(r"([^,]++), *+(-?+)([^,!]++)!?", plain.get("pos", "")):
        plain["x"], plain["y"] = point[1], point[3] if point[2] else "-" + point[3]
    return plain
