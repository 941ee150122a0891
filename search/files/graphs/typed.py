"""Edges as people type them: with arrows, `S -> A (3)`, or as lists of successors, `S: A 3, B 4`."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from search.errors import InputError
from search.files.graphs import margins
from search.files.graphs.costs import column_costs, is_cost_word, names_a_cost
from search.files.graphs.directions import BOTH, FORWARD, UNSAID, way_of
from search.files.graphs.edge_list import names_both_ends
from search.files.graphs.parts import Parts
from search.files.limits import check_edges
from search.files.numbers import UNIT, is_number
from search.files.sheet import TOP, Row, Sheet, clean_name
from search.files.source import NO_COST, Source

_DASH = r"(?<=\s)[-–—](?=\s)|(?<=\S)[–—](?=\S)"
# The second group is a cost inside the arrow, as in `S -3-> A`.
_ARROW = re.compile(rf"((?<!\d)-+\(?(\d[\d.,]*)\)?(?:-+>|--+)|<[-=]+>|[-=]+>|<-+|--+|[→⇒⟶←↔⇄]|{_DASH})")
_LONG_SHAFT = re.compile(r"[–—−]{1,3}(?=>)|(?<=<)[–—−]{1,3}")  # Word makes a dash of `--`.
_BULLET = re.compile(r"^(?:\d+[.)] +(?=\S)|\d+[.)](?=[^\W\d])|\w\) *|[-–—*•] +)")
_HYPHENATED = re.compile(r"(\s*\w+)-(\w+(?:[\s:=(,;]+[\d.,]+\)?)?\s*)")
_LIST = re.compile(r"([^:,;\t]++):(?!\d\d\b.*[,;])(.*)")
_PAIRED = r"[^\W\d]\w*+[ \t,;(]++[\d.]++\)?[ \t,;]*+"
_COST_LABEL = re.compile(r"\b([^\W\d_]++)(?: ?([=:]) ?| )(?=[-\d])")
_PUNCTUATION = r"\s,;:=()\[\]{}\"'"
_NO_SUCCESSORS = ("", "-", "–", "—", "∅", "none", "нет", "немає")
ALTERNATE = "alternate"  # Every second number in a list is a cost.

_Link = tuple[int, str, str, str, str]  # The line, the tail, the head, the cost and the way.


class _Line(NamedTuple):
    number: int
    names: list[str]  # Before each arrow.
    arrows: list[tuple[str, str]]  # The way, and any cost written in the arrow.
    rest: str  # After the last one: a name or several, with their costs.


def read(source: Source, text: str, sheet: Sheet, parts: Parts) -> bool:
    """False, with nothing done, if the text is a table instead."""
    text = _LONG_SHAFT.sub("-", text)
    sample = [line[:1000].strip() for line in islice(filter(str.strip, source.lines(text, last=0)), 50)]
    if not sheet.spaced and any(names_both_ends(row) or any(map(way_of, row.cells)) for row in sheet.rows[:TOP]):
        return False
    if _are_lists_without_colons(sample):
        text = re.sub(r"(?m)^ *([^\W\d]\w*)[ \t,;]+(?=[^\W\d])", r"\1: ", text)
        sample = [line[:1000].strip() for line in text.split("\n", 50)[:50] if line.strip()]
    # Counts, h and titles may outnumber the edges.
    hyphens = 3 * sum(bool(_HYPHENATED.fullmatch(line)) for line in sample) > len(sample)
    arrows = hyphens or 3 * sum(bool(_ARROW.search(line)) for line in sample) > len(sample)
    if not arrows and 3 * sum(map(_is_list, sample)) <= len(sample):
        return False
    source.format = "edges" if arrows else "successors"
    lines, around = [], []
    for number, line in enumerate(source.lines(text, last=0.8), 1):
        line = clean_name(_HYPHENATED.sub(r"\1 - \2", line, 1) if hyphens and _HYPHENATED.fullmatch(line) else line)
        if found := list(_arrow_lines(number, line) if arrows else _list_line(number, line)):
            lines += found
        elif cells := re.findall(rf"\d+,\d+$|[^{_PUNCTUATION}]+", line):
            around.append(Row(number, [cell for cell in cells if cell not in "-–—"] or cells))
    has_costs = _add_edges(source, lines, around, parts)
    titles = margins.account_for(source, sorted(around), parts, len(parts.edges), None if has_costs else sheet)
    others = {row.line for row in around}
    of_edges = [line.number for line in lines if line.rest and line.number not in others] or [0]
    for row in titles:
        if of_edges[0] < row.line < of_edges[-1]:
            raise InputError("line-between-edges", line=row.line, value=row.text)
    return True


def _are_lists_without_colons(lines: list[str]) -> bool:
    """Such as `S A 4 B 9`. Unlike a table's rows, they differ in length."""
    lists = [found[1] for line in lines if (found := re.fullmatch(rf" *[^\W\d]\w*[ \t,;]+((?:{_PAIRED})++)", line))]
    if any(re.search(r"[,;\t]{2}\w", line) for line in lines):
        return False  # Only a table has empty cells.
    return 2 * len(lists) > len(lines) and len({len(re.findall(_PAIRED, each)) for each in lists}) > 1


def _is_list(line: str) -> bool:
    """`S A: 3` is a row of a table."""
    found = _LIST.fullmatch(line)
    return found is not None and not (" " in found[1].strip() and is_number(found[2]))


def _list_line(number: int, line: str) -> Iterator[_Line]:
    if found := _LIST.fullmatch(line):
        yield _Line(number, [_name(found[1], number)], [(FORWARD, "")], found[2].strip())


def _arrow_lines(number: int, line: str) -> Iterator[_Line]:
    """A line may hold several edges or chains, with commas or semicolons between them."""
    pieces = [piece for piece in re.split(r";|,(?!\d+\b(?!\s*[-→<]))", line) if piece.strip()]
    for piece in pieces if all(map(_ARROW.search, pieces)) else [line]:
        split = _ARROW.split(piece)
        names, arrows, rest = split[:-1:3], list(zip(split[1::3], split[2::3], strict=True)), split[-1].strip()
        # In `A - B - 5` the last dash only sets off the cost, and `A - 5` is h.
        if arrows and arrows[-1][0] in "-–—" and is_number(rest) and not is_number(names[0]):
            rest = f"{names.pop()} {rest}"
            arrows.pop()
        if arrows:
            ways = [(way_of(re.sub(r"[\d.,()]", "", arrow)), cost or "") for arrow, cost in arrows]
            yield _Line(number, [_name(name, number) for name in names], ways, rest)


def _name(text: str, line: int) -> str:
    """Brackets or `=` in a name hold something else, which would be lost."""
    name = _BULLET.sub("", text.strip()).strip("\"'")
    if not name or re.search(r"[(\[=:,;]", name):
        raise InputError("line-unused", line=line, value=text.strip() or "->")
    return name


def _add_edges(source: Source, lines: list[_Line], around: list[Row], parts: Parts) -> bool:
    """Also whether any has a cost."""
    is_list = source.format == "successors"
    known = dict.fromkeys(name for line in lines for name in line.names)
    numbered = any(map(str.isdecimal, known))
    token = _token_pattern(known, numbered)
    paired = numbered and _numbers_are_paired(source, lines, token, is_list)
    links: list[_Link] = []
    for line in source.watched(lines, 0.8, 0.85):
        if is_list and not numbered and is_number(line.rest):
            around.append(Row(line.number, [line.names[0], line.rest]))  # Such as `A: 3`, in a table of h.
            continue
        heads = _successors(line, token, known, paired if numbered else None, is_list)
        if not heads and not is_list and line.rest.lower() not in _NO_SUCCESSORS[1:]:
            raise InputError("table-end-missing", line=line.number, value=line.names[-1])
        for (tail, head), (way, cost) in zip(pairwise(line.names), line.arrows, strict=False):
            links.append((line.number, tail, head, cost, way))
        way, in_arrow = line.arrows[-1]
        if in_arrow and any(cost for _, cost in heads):
            raise InputError("line-unused", line=line.number, value=line.rest)
        links += [(line.number, line.names[-1], head, cost or in_arrow, way) for head, cost in heads]
        check_edges(len(links))
        if not heads and not _is_caption(line, links):
            parts.nodes.append(line.names[0])
    if not links:
        raise InputError("file-no-edges")
    _check_tails(links)
    has_costs = any(link[3] for link in links)
    if not has_costs and source.choices.pair == "edge":
        links = _with_lost_arrows(links, around)
    costs = column_costs(source, {"": [link[3] for link in links]}, len(links), lambda at: {"line": links[at][0]})
    parts.edges = [(tail, head, cost) for (_, tail, head, _, _), cost in zip(links, costs, strict=True)]
    # A plain dash says nothing by itself, but beside arrows it says that there is none.
    dash = BOTH if any(link[4] for link in links) else UNSAID
    parts.ways = [link[4] or dash for link in links]
    if is_list and parts.way == BOTH:
        parts.ways = []
    return has_costs


def _with_lost_arrows(links: list[_Link], around: list[Row]) -> list[_Link]:
    """Take each row of two nodes out of `around`, as an edge with the arrow that all the others have."""
    nodes, ways = {name for link in links for name in link[1:3]}, {link[4] for link in links}
    pairs = {row.line: row for row in around if len(row.cells) == 2 and nodes.issuperset(row.cells)}
    for row in pairs.values() if len(ways) > 1 else ():
        raise InputError("line-unused", line=row.line, value=row.text)
    around[:] = [row for row in around if row.line not in pairs]
    lost = [(row.line, row.cells[0], row.cells[1], "", links[0][4]) for row in pairs.values()]
    return sorted(links + lost, key=lambda link: link[0])


def _check_tails(links: list[_Link]) -> None:
    """In `edge S -> A` the first word is no part of a name: taken so, it would leave no edge joined to the next."""
    heads = {link[2] for link in links}
    if all(" " in link[1] and link[1] not in heads for link in links):
        for line, tail, *_ in links:
            if tail.rpartition(" ")[2] in heads:
                raise InputError("line-unused", line=line, value=tail)


def _is_caption(line: _Line, links: list[_Link]) -> bool:
    """Such as `Graph:` above the lists."""
    return not links and not line.rest and len(line.names[0]) > 3


def _token_pattern(known: dict[str, None], numbered: bool) -> re.Pattern[str]:
    """A name, or a cost. A name has spaces in it if it is known to."""
    long = sorted(islice((name for name in known if " " in name), 1000), key=len, reverse=True)
    names = "".join(rf"{re.escape(name)}(?!\w)|" for name in long)
    # `1,5`, `3 km` and `1:30` stay whole, to be read or refused as they are.
    costs = "" if numbered else rf"\d+[,:]\d+(?![\w.])|[\d.]+ (?!\w\b){UNIT}|"
    return re.compile(rf"{names}{costs}[^{_PUNCTUATION}]+")


def _without_labels(rest: str) -> str:
    def is_label(word: str, mark: str | None) -> bool:
        return names_a_cost(word) and len(word) > 1 if mark else is_cost_word(word)

    return _COST_LABEL.sub(lambda found: " " if is_label(found[1], found[2]) else found[0], rest)


def _numbers_are_paired(source: Source, lines: list[_Line], token: re.Pattern[str], is_list: bool) -> bool:
    """Where nodes are numbers, only the punctuation tells `1: 2 3`, two successors, from one with its cost."""
    rests = [_without_labels(line.rest) for line in lines if line.rest.lower() not in _NO_SUCCESSORS]
    gaps = [[gap.strip() for gap in token.split(rest)[1:-1]] for rest in rests]
    if any(len(set(row)) > 1 or set(row) - {"", ",", ";"} for row in gaps) or (not is_list and [""] in gaps):
        return True
    items = [token.findall(rest) for rest in rests]
    if not all(len(row) % 2 == 0 and all(map(is_number, row[1::2])) for row in items):
        return False
    doubt = InputError("successors-or-costs", line=lines[0].number)
    return source.ask("cost", (ALTERNATE, NO_COST), doubt) == ALTERNATE


def _successors(
    line: _Line, token: re.Pattern[str], known: dict[str, None], paired: bool | None, is_list: bool
) -> list[tuple[str, str]]:
    """Names with their costs. `paired` is None where no node is a number, so that a number is a cost."""
    if line.rest.lower() in _NO_SUCCESSORS:
        return []
    rest = _without_labels(line.rest)
    heads: list[tuple[str, str]] = []
    end = 0
    # Spaces separate names only in a list that has nothing else between them.
    joins = not is_list or bool(re.search(r"[,;\d]", rest))
    for found in token.finditer(rest):
        word, gap, end = found[0], rest[end : found.start()], found.end()
        open_name = heads[-1][0] if heads and not heads[-1][1] else None
        name, _, cost = word.rpartition("-")
        if open_name and (paired or (paired is None and re.match(r"[-−+.]?\d", word) and word not in known)):
            heads[-1] = open_name, word
        elif (paired is None and is_number(word)) or (heads and word not in known and rest.startswith("h=", end - 1)):
            raise InputError("line-unused", line=line.number, value=line.rest)
        elif word not in known and name in known and is_number(cost):
            heads.append((name, cost))
        elif open_name and joins and gap == " " and _is_word(open_name, known) and _is_word(word, known):
            heads[-1] = f"{open_name} {word}", ""
        else:
            heads.append((word, ""))
    return heads


def _is_word(text: str, known: dict[str, None]) -> bool:
    """Whether it may be a part of a name."""
    return len(text) > 1 and text not in known and not any(map(str.isdigit, text))
