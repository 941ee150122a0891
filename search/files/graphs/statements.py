"""Lines that say what they are: comments, `start: S`, `goal: G`, `undirected`, a captioned table of h, `END`."""

import re

from search.files.graphs import estimates
from search.files.graphs.directions import way_stated
from search.files.graphs.parts import Parts, split_names
from search.files.sheet import Row
from search.files.source import Source
from search.files.words import GOAL, HEAD, HEURISTIC, NODE, START, TAIL

_PADDING = ' \t\n,;|"'
_COMMENT = re.compile(r"\s*(?:#|//|% )")
_REMARK = re.compile(r" (?:# |//).*|(?<=\d) +#.*")
_LABEL = rf"(?:({START})|({GOAL}))(?:[ _]?{NODE})?\"?"
_END = re.compile(rf"\b{_LABEL}\s*[:=]", re.IGNORECASE)
_BARE_END = re.compile(rf"{_LABEL}[ \t,;]+\"?([^\s,;]+)", re.IGNORECASE)
_NODES = re.compile(r"(?:nodes|vertices|states|cities|вершины|вершини)\s*[:=]\s*+(?=\D|\d+\D+\d)(.+)", re.IGNORECASE)
_H_CAPTION = re.compile(
    rf"(?:(?P<header>{NODE}|n)\W+)?(?:(?P<letter>h)(?:\([a-z]\)|[ _-](?:values?|table))?"
    rf"|(?:[^\W\d]+ )?{HEURISTIC}[^\d:=]{{0,60}})"
    r"\W{0,9}?(?:[:=]\s*(?P<rest>.*))?",
    re.IGNORECASE,
)
_H_LINE = re.compile(r"\s*h\s*[(\[][^)\]]+[)\]]\s*[=:]\s*[-\d.]+(?![\w.]*\s*[=:])")
_H_ROW = re.compile(r"\W*h(?:\([a-z]\))?(?:[ \t,;|:]+\d[\d.]*){3,}\W*")
_NEAR = 1000  # In a long text, labels are looked for in this many lines at each end.


def take_statements(source: Source, parts: Parts) -> str:
    """Put what they say into `parts`, and return the text with empty lines in their place."""
    lines = [_REMARK.sub("", line) if '"' not in line else line for line in source.lines(source.text, last=0)]
    _take_h(source, lines, parts)
    _take_ends(lines, parts)
    commented = []
    for index in _near_the_ends(lines):
        text = lines[index].strip(_PADDING + "#/")
        if way := way_stated(text):
            parts.way, lines[index] = way, "\n"
        elif found := _NODES.fullmatch(text):
            parts.nodes += split_names(found[1], {}) if not _COMMENT.match(lines[index]) else []
            lines[index] = "\n"
        elif estimates.END_LINE.fullmatch(text) and not (text.isalpha() and _is_used(text, lines, index)):
            lines[index] = "\n"
    for index, line in enumerate(source.watched(lines, 0, 0)):
        if _COMMENT.match(line) and not _begins_with_a_name(line, lines, index):
            lines[index] = line.lstrip("#/ ") if _is_header(line) else "\n"
            commented += [index + 1] * (lines[index] == "\n" and line.rstrip()[-1].isdigit())
    source.note_lines("lines-commented", commented)
    return "".join(lines)


def _near_the_ends(lines: list[str]) -> list[int]:
    return [*range(min(_NEAR, len(lines))), *range(max(_NEAR, len(lines) - _NEAR), len(lines))]


def _is_used(word: str, lines: list[str], index: int) -> bool:
    """Whether the word stands on another line too, and so is a node's name."""
    others = "".join(line for at, line in enumerate(lines[:_NEAR]) if at != index and not _COMMENT.match(line))
    return bool(re.search(rf"(?<![\w#]){re.escape(word)}(?![\w(])", others))


def _begins_with_a_name(line: str, lines: list[str], index: int) -> bool:
    """Nodes may be called `#1` and `#2`, and `#` may head a table's first column."""
    if re.match(r"#[,;\t|]", line):
        return index < _NEAR and not any(above.count(line[1]) and re.search(r"\d", above) for above in lines[:index])
    name = re.match(r"(#\w+)(\W+#\w)?", line)
    if not name or name[2] or index >= _NEAR:
        return bool(name and name[2])
    return bool(re.search(rf"\w[^\w\n]+{name[1]}\b", "".join(lines[:_NEAR])))


def _is_header(comment: str) -> bool:
    """NumPy and SNAP put the names of the columns in a comment."""
    cells = re.split(r"[,;\t ]+", comment.strip("#/ \n"))
    ends = len(cells) > 1 and TAIL.fullmatch(cells[0]) and HEAD.fullmatch(cells[1])
    return bool(ends) and len(cells[0]) > 1 and not re.search(r"\s\d", comment)


def _take_ends(lines: list[str], parts: Parts) -> None:
    """One without the other, or without a colon, could be an edge of a node called `start`."""
    found: list[tuple[int, bool, str]] = []  # The line's index, whether it is the start, and the names.
    marked = False
    for index in _near_the_ends(lines):
        text = lines[index].strip(_PADDING)
        labels = list(_END.finditer(text)) if _END.match(text) else []
        marked |= bool(labels)
        stops = [label.start() for label in labels[1:]] + [len(text)]
        values = [(label, text[label.end() : stop]) for label, stop in zip(labels, stops, strict=False)]
        if not labels and (bare := _BARE_END.fullmatch(text)) and not HEAD.fullmatch(bare[3]):
            values = [(bare, bare[3])]
        for label, value in values:
            word = label[0].rstrip(":= ") if labels else label[1] or label[2]
            if value.strip(_PADDING) and not _is_used(word, lines, index):
                found.append((index, bool(label[1]), value.strip(_PADDING)))
    taken = {index for index, _, _ in found}
    lists = any(re.match(r"\s*\S+:\s*\S", lines[index]) for index in _near_the_ends(lines) if index not in taken)
    both = len({is_start for _, is_start, _ in found}) == 2
    for index, is_start, names in found:
        if both or (marked and not (is_start and lists) and not lines[index].lower().startswith("source")):
            (parts.start if is_start else parts.goal).append(Row(index + 1, [names]))
            lines[index] = "\n"


def _take_h(source: Source, lines: list[str], parts: Parts) -> None:
    """A table of h runs from its caption to the first line after its values that has no digit."""
    table: dict[int, str] = {}
    inside = has_values = False
    for index, line in enumerate(source.watched(lines, 0, 0)):
        has_digit = inside and any(map(str.isdigit, line))
        if inside and (has_digit or not has_values) and not _END.match(line):
            table[index], has_values = line, has_values or has_digit
            continue
        inside = has_values = False
        if _H_LINE.match(line):
            table[index] = line
        elif index and _H_ROW.fullmatch(line) and _is_row_of_names(lines, index - 1):
            table[index - 1], table[index] = lines[index - 1], line
        elif (caption := _H_CAPTION.fullmatch(line.strip(_PADDING + "#/[]*"))) and _is_caption(caption, lines, index):
            table[index] = line.lstrip("#/ ") if caption["header"] else (caption["rest"] or "") + "\n"
            inside = not any(map(str.isdigit, table[index])) or table[index].count("{") > table[index].count("}")
    if table:
        parts.h += estimates.from_text(source, "".join(table.get(index, "\n") for index in range(max(table) + 1)))
    for index in table:
        lines[index] = "\n"


def _is_row_of_names(lines: list[str], index: int) -> bool:
    """Above a row of h. A matrix has numbers or a node called h there."""
    words = re.findall(r"\w+", lines[index])
    return len(words) > 2 and not any(word.isdecimal() or word == "h" for word in words)


def _is_caption(caption: re.Match[str], lines: list[str], index: int) -> bool:
    """A node may be called h, and a title above the edges may speak of heuristics."""
    if caption["letter"] and not caption["header"] and _is_used(caption["letter"], lines, index):
        return False
    if caption["rest"]:
        return bool(re.search(r"\{|\S\W+\d", caption["rest"][:200])) and not _COMMENT.match(lines[index])
    values = next((line[:200] for line in lines[index + 1 : index + 6] if re.search(r"\w\W+\d", line)), "")
    is_below_edges = sum(bool(re.search(r"\w\W+\w+\W+\d", line[:200])) for line in lines[max(0, index - 9) : index]) > 1
    is_pair = re.fullmatch(r"\W*\w+\W+[\d.]+\W*", values) or re.match(r"\s*[\w ]+[=:]\s*\d", values)
    return bool(values and (is_pair or is_below_edges or caption["header"]))
