"""Which way edges run: as the file says, or else as the user answers."""

import re
from collections.abc import Sequence

import numpy as np

from search.errors import InputError
from search.files.limits import check_edges
from search.files.source import Source
from search.kinds.graph.problem import Edge

FORWARD, BACK, BOTH, UNSAID = "forward", "back", "both", ""
ANSWERS = ("directed", "undirected")

YES = ("true", "1", "yes", "y", "+", "да", "так", "истина", "істина")
_NO = ("false", "0", "no", "n", "-", "нет", "ні", "ложь", "хибність")
_SAYS = {
    BOTH: re.compile(
        r"(?:is[ _]?)?(?:undirected|bi-?direct\w+|(?:two|both)[ _-]?ways?|both|mutual|symmetric)"
        r"|(?:неор[иі][еє]нт|ненаправл|ненапрям|двусторон|двухсторон|двосторон|двунаправл)\w+|<[-=]+>|↔|⇄|--+"
    ),
    FORWARD: re.compile(
        r"(?:is[ _]?)?(?:direct(?:ed)?|one[ _-]?way|forward|digraph)|орграф"
        r"|(?:ор[иі][еє]нтир|орієнтов|направленн|напрямлен|односторон|однонаправл)\w+|[-=]+>|[→⇒⟶]"
    ),
    BACK: re.compile(r"back(?:ward)?|reversed?|<-+|←"),
}
_ASKS = ("dir", "direction", "way", "направление", "напрям", "напрямок")
_NOT = re.compile(r"\b(?:(не)|not(?: an?)?|non)[ -](?=direct|ор[иі]|напр)")
_GRAPH = r"(?:graph|граф\w{0,2})"
_EDGES = r"(?:edges|roads|р[её]бра|дороги)"
_WEIGHTED = r"(?:(?:un)?weighted |(?:не)?(?:взвеш|зваж)\w+ )?"
_PHRASES = (
    re.compile(rf"(?:{_GRAPH}\W+)?([^\W\d][\w-]+)(?: {_GRAPH})?(?:\W+(\w+))?$"),
    re.compile(rf"(?:.*?\W)??(\w{{8,}}) {_WEIGHTED}{_GRAPH}\b()"),
    re.compile(rf"(?:(?:all|the|this|все|усі|всі) )*(?:{_GRAPH}|{_EDGES}) (?:is |are |є )?([\w-]{{7,}})\W*$()"),
)


def way_of(word: str) -> str:
    """What a word or an arrow says, such as `undirected` or `->`."""
    return next((way for way, pattern in _SAYS.items() if pattern.fullmatch(word.lower())), UNSAID)


def way_marked(name: str, value: str) -> str:
    """What a column or an attribute says, such as `oneway` = `no`."""
    named = way_of(name.rstrip("?"))
    if named and value.lower() in YES:
        return named
    if named in (FORWARD, BOTH) and value.lower() in _NO:
        return BOTH if named == FORWARD else FORWARD
    return BACK if (named, value) == (FORWARD, "-1") else way_of(value)  # -1 is OpenStreetMap's mark.


def way_stated(line: str) -> str:
    """What a line of words says, such as `directed: no` or `The graph is not directed`."""
    line = _NOT.sub(lambda found: found[1] or "un", line[:200].lower())
    phrases = filter(None, (phrase.match(line) for phrase in _PHRASES))
    return next(filter(None, (way_marked(found[1], found[2] or "yes") for found in phrases)), UNSAID)


def column_ways(name: str, texts: Sequence[str], lines: Sequence[int]) -> list[str] | None:
    """Each edge's way, if the column is about that."""
    ways = {text: way_marked(name, text) for text in dict.fromkeys(texts[:100])}
    if not (way_of(name.rstrip("?")) or name.lower() in _ASKS or any(ways.values())):
        return None
    ways = {text: way_marked(name, text) for text in dict.fromkeys(texts)}
    for text, way in ways.items():
        if text and not way:
            raise InputError("direction-value", line=lines[texts.index(text)], name=name, value=text)
    return [ways[text] for text in texts]


def way_of_arrows(at_tail: bool, at_head: bool) -> str:
    """A drawing's line with no arrow runs both ways, like one with two."""
    return BOTH if at_tail == at_head else FORWARD if at_head else BACK


def oriented(source: Source, edges: list[Edge], ways: list[str], usual: str) -> tuple[list[Edge], bool]:
    """The edges and whether they are directed. `usual` is the way of those that have none in `ways`."""
    check_edges(len(edges))
    said = {way or usual for way in ways or [UNSAID]}
    if said == {UNSAID} and _each_is_listed_both_ways(edges):
        said, usual = {FORWARD}, FORWARD  # Either answer would give the same routes.
    evident = None if UNSAID in said else "undirected" if said == {BOTH} else "directed"
    directed = source.ask("edges", ANSWERS, InputError("direction-unknown"), evident) == "directed"
    if not directed and UNSAID in said and said & {FORWARD, BACK}:
        usual = BOTH  # The answer is only for the edges that don't say.
    elif not directed or said == {BOTH} or said <= {FORWARD, UNSAID}:
        return edges, directed
    arcs = []
    for (tail, head, cost), way in zip(edges, ways or [UNSAID] * len(edges), strict=True):
        way = way or usual
        if way != BACK:
            arcs.append((tail, head, cost))
        if way == BACK or (way == BOTH and tail != head):
            arcs.append((head, tail, cost))
    check_edges(len(arcs))
    return arcs, True


def _each_is_listed_both_ways(edges: list[Edge]) -> bool:
    """With the same cost. It sorts hashes, since a set of a million edges would hold the GIL as it grew."""
    listed = np.fromiter(map(hash, (edge for edge in edges)), np.int64)
    reverse = np.fromiter((hash((head, tail, cost)) for tail, head, cost in edges), np.int64)
    return np.array_equal(np.sort(listed), np.sort(reverse))
