"""A graph's h: a column beside the edges, a second table in the same file, or a file of its own."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from search.errors import InputError
from search.files.native import ProblemFile
from search.files.numbers import differ, is_number, read_numbers
from search.files.sheet import Row, clean_name, read_sheet
from search.files.source import Choices, Source
from search.files.text import fill
from search.files.words import HEAD, TAIL, names_h
from search.kinds.graph.problem import Edge, Graph

END_LINE = re.compile(r"(?:end(?: of \w+)?|eof|конец(?: \w+)?|кінець(?: \w+)?)[.,;\s]*", re.IGNORECASE)
_PAIR = re.compile(
    r"(?:\bh\s*[(\[]\s*)?[\"']?([^\s=:,;(){}\[\]\"'][^=:,;(){}\[\]\"']{0,99}?)[\"']?\s*[)\]]?\s*(?:[=:]|\s[-–—]\s)\s*"
    r"([^\s,;(){}=:]+(?:,\d+(?!\d|\s*[=:]))?)"
)
_AROUND_PAIRS = re.compile(r"^\s*(?:\w+\s*=\s*|\{\s*\"\w+\"\s*:\s*)?(?:\{|dict\()")


class Estimate(NamedTuple):
    line: int | None
    name: str
    value: str


def checked_h(source: Source, estimates: Sequence[Estimate], nodes: Collection[str]) -> dict[str, float]:
    def place(index: int) -> dict[str, object]:
        return {"line": estimates[index].line, "node": estimates[index].name}

    h: dict[str, float] = {}
    values = read_numbers(source, [each.value for each in estimates], place)
    for (line, name, text), value in zip(estimates, values, strict=True):
        name = name if name in nodes else source.aliases.get(name, name)
        if name not in nodes:
            raise InputError("h-unknown-node", line=line, name=name)
        if value < 0:
            raise InputError("cost-below-zero", value=text, line=line, node=name)
        if h.setdefault(name, value) != value:
            raise InputError("h-twice", line=line, name=name)
    if h:
        source.note("h-read" if len(h) == len(nodes) else "h-partly-read", count=len(h), missing=len(nodes) - len(h))
    return h


def from_column(source: Source, name: str, texts: list[str], edges: list[Edge], lines: list[int]) -> list[Estimate]:
    """A column beside the edges describes one of their ends: the one whose nodes get a single value each."""
    by_end = {
        end: [Estimate(line, str(edge[at]), text) for line, edge, text in zip(lines, edges, texts, strict=True) if text]
        for at, end in enumerate(("from", "to"))
    }
    if not by_end["to"]:
        return []
    word = name[1:].strip(" _()[]-") if name[1:2] in " _([-" else re.split(r"[ _(]", name.rstrip(")"))[-1]
    if named := [end for end, pattern in (("from", TAIL), ("to", HEAD)) if pattern.fullmatch(word)]:
        return by_end[named[0]]
    fitting = [end for end, estimates in by_end.items() if _one_value_each(estimates)]
    tails = {tail for tail, _, _ in edges}
    if len(fitting) == 2 and any(each.name not in tails and not each.value.strip("0.,") for each in by_end["to"]):
        fitting = ["to"]  # The 0 belongs to a goal, which nothing leaves.
    doubt = InputError("h-which-end" if fitting else "h-neither-end", name=name)
    end = source.ask("h_of", by_end, doubt, fitting[0] if len(fitting) == 1 else None)
    source.note(f"h-of-{end}", name=name)
    return by_end[end]


def _one_value_each(estimates: list[Estimate]) -> bool:
    first: dict[str, str] = {}
    return not any(differ(first.setdefault(name, value), value) for _, name, value in estimates)


def from_text(source: Source, text: str) -> list[Estimate]:
    """A table of names and values, or pairs such as `h(A) = 3` and `"A": 3`."""
    lines = ["" if END_LINE.fullmatch(line) or line.lstrip().startswith("#") else line for line in text.split("\n")]
    if any(is_number(value) for line in lines[:1000] for _, value in _PAIR.findall(line[:1000])):
        return [each for number, line in enumerate(lines, 1) for each in _pairs(number, line)]
    sheet = read_sheet(source, "\n".join(lines))
    return _from_rows([Row(row.line, row.cells[not row.cells[0] :]) for row in sheet.rows], sheet.spaced)


def _pairs(line: int, text: str) -> list[Estimate]:
    text = _AROUND_PAIRS.sub("", text)
    if re.search(r"\d", rest := _PAIR.sub("", text)):
        raise InputError("h-row", line=line, value=rest.strip())
    return [Estimate(line, clean_name(name), value.strip("\"'")) for name, value in _PAIR.findall(text)]


def _from_rows(rows: list[Row], spaced: bool) -> list[Estimate]:
    if len(rows) == 2 and len(rows[1].cells) > 2 and all(map(is_number, rows[1].cells[1:])):
        names, values = rows[0].cells, rows[1].cells  # The names are above the values.
        values = values if is_number(values[0]) else values[1:]
        if len(names) - len(values) in (0, 1) and not any(map(names_h, names[1:2])):
            return [Estimate(rows[1].line, *pair) for pair in zip(names[-len(values) :], values, strict=True)]
    header: list[str] = []
    while rows and (not any(map(is_number, rows[0].cells)) or len(rows[0].cells) == 1):
        top, *rows = rows
        if top.text.isdecimal() and int(top.text[:18]) != len(rows):
            raise InputError("count-wrong", line=top.line, value=top.text)
        header = top.cells
    named = [column for column, cell in enumerate(header) if column and names_h(cell)]
    column = named[0] if len(named) == 1 else None
    estimates = []
    for row in rows:
        cells = row.cells
        if spaced and len(cells) > 2 and not any(map(is_number, cells[1:-1])):
            cells = [" ".join(cells[:-1]), cells[-1]]
        if len(cells) == 2 and (spaced or column in (None, 1)):
            estimates.append(Estimate(row.line, *cells))
        elif column and column < len(cells) <= len(header):
            estimates.append(Estimate(row.line, cells[0], cells[column]))
        else:
            raise InputError("h-row", line=row.line, value=row.text)
    return estimates


def with_h_table(source: Source, file: ProblemFile) -> ProblemFile:
    """The user's table of h takes the place of any in the file."""
    graph = file.problem
    if not isinstance(graph, Graph):
        if source.choices.h_table:
            raise InputError("h-table-no-graph")
        return file
    if not (path := source.choose("h_table", (), None)):
        return file
    choices = Choices(decimal=source.choices.decimal, encoding=source.choices.encoding)
    table = Source(choices=choices, aliases=source.aliases, progress=source.progress)
    try:
        fill(table, path)
        if not (estimates := from_text(table, table.text)):
            raise InputError("h-table-empty")
        h = checked_h(table, estimates, set(graph.nodes))
    except InputError as error:
        table.explained(error).facts["file"] = path
        raise
    source.notes[:] = [note for note in source.notes if not note.code.startswith("h-")] + table.notes[-1:]
    return replace(file, problem=replace(graph, h=h))
