"""An answer as a table: a row for each step, with its state, its values and perhaps OPEN."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from search.errors import InputError
from search.practice.miswritten import Miswritten
from search.practice.notes import NUMBER, VALUE_NAME, Value, counts_up, group_name, number_in, take_values
from search.problems.notation import Notation
from search.problems.problem import State

MOST_VALUES = 4  # g, h, f and depth

_COLUMN = re.compile(
    rf"(?<!\w)(?:{VALUE_NAME}|(?P<step>step|iteration|шаг|итерация|крок|ітерація|[#№])"
    r"|(?P<open>open|откр\w*|відкр\w*|отк|втк)|(?P<other>closed|закр\w*|зкр|parent|родитель|батько)"
    r"|(?P<state>node|state|board|вершина|узел|состояние|вузол|стан))(?!\w)",
    re.IGNORECASE,
)
_VALUE = r"(?:[0-9]{1,7}(?:[.,][0-9]{1,20})?|[-–—∞])"  # A longer number may be a board.
_LAST_VALUE = re.compile(rf",? ({_VALUE})[)\]]?\Z")
_FIRST_VALUES = re.compile(rf"[(\[]?((?:{NUMBER},? ){{1,{MOST_VALUES}}})(?=[(\['\"])")


class Row(NamedTuple):
    line: int
    state: State
    values: list[Value]
    open: str = ""


class Heading(NamedTuple):
    columns: list[str]
    """Each is step, state, open, other, or a value's name."""
    delimiter: str | None
    halves: int
    """A long table may stand in several parts, side by side."""

    @property
    def value_names(self) -> list[str]:
        return [name for name in self.columns if name not in ("step", "state", "open", "other")]


def read_heading(line: str) -> Heading | None:
    """The columns, if the line holds their headings."""
    if re.search(r"[0-9:.]", line.rstrip(":")) or len(line) > 300:
        return None
    line = re.sub(r"\bf ?= ?g ?\+ ?h", "f", re.sub(r"\b[GHF]\b", lambda name: name[0].lower(), line))
    delimiter = next((mark for mark in "\t|;," if mark in line.strip()), None)
    found = [_COLUMN.search(cell) for cell in _cells(line, delimiter)] if delimiter else list(_COLUMN.finditer(line))
    columns = [(group_name(match) or str(match.lastgroup)) if match else "other" for match in found]
    if "state" not in columns and "step" in columns[:1]:  # Whatever it is called, it follows the step.
        columns[1 : 1 + (columns[1:2] == ["other"])] = ["state"]
    known = sum(map(bool, found))
    if "state" not in columns or known < 2 or len(re.findall(r"\w+", line)) > known + len(columns):
        return None
    halves = max(1, columns.count("step"))
    width = columns.index("step", 1) if halves > 1 and columns[0] == "step" else len(columns)
    return Heading(columns[:width], delimiter, halves)


def rows_under(heading: Heading, notation: Notation, lines: dict[int, str], tolerant: bool = False) -> list[Row]:
    parts: list[list[Row]] = [[] for _ in range(heading.halves)]
    for line, text in lines.items():
        if heading.delimiter and heading.delimiter in text.strip():
            cells, width = _cells(text, heading.delimiter), len(heading.columns)
            ends = [*range(0, heading.halves * width, width), len(cells)]
            readers = [partial(_from_cells, heading, notation, cells[a:b]) for a, b in pairwise(ends)]
        else:
            halves = _halves(heading, notation, text.split(), len(lines))
            readers = [partial(_from_words, heading, notation, words) for words in halves]
        for part, read in zip(parts, readers, strict=False):
            part += _read_row(read, line, tolerant)
    return [row for part in parts for row in part]


def rows_without_heading(notation: Notation, lines: dict[int, str], tolerant: bool = False) -> list[Row] | None:
    """None if the first line is no row. The first column is taken for the step if it can be."""
    rows = {line: _words(text) for line, text in lines.items()}
    ways = [rows]
    if counts_up([words[0] for words in rows.values() if words]):
        ways.insert(0, {line: words[1:] for line, words in rows.items() if words[1:]})
    for way in filter(None, ways):
        with suppress(InputError):
            _row(notation, " ".join(next(iter(way.values()))), 0)
            break
    else:
        return None
    readers = {line: partial(_row, notation, " ".join(words)) for line, words in way.items()}
    return [row for line, read in readers.items() for row in _read_row(read, line, tolerant)]


def _read_row(read: Callable[[int], Row | None], line: int, tolerant: bool) -> list[Row]:
    """No row for an empty line. If `tolerant`, a state that can't be read is `Miswritten`."""
    try:
        return [row] if (row := read(line)) else []
    except InputError as refusal:
        if not tolerant:
            raise
        return [Row(line, Miswritten.of(refusal), [])]


def _cells(line: str, delimiter: str) -> list[str]:
    line = line.strip(" ").removeprefix("|").removesuffix("|") if delimiter == "|" else line
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
    except csv.Error:  # A cell of more than 128 kB.
        return [line]


def _words(line: str) -> list[str]:
    return re.sub("[|;]" if " " in line.strip() else "[|;,]", " ", line).split()


def _from_cells(heading: Heading, notation: Notation, cells: Sequence[str], line: int) -> Row | None:
    named = list(zip(heading.columns, cells, strict=False))
    if not any(cell for name, cell in named if name != "step"):
        return None
    if any(cells[len(named) :]):  # The delimiter is inside a cell too, so count from the ends.
        return _from_words(heading, notation, " ".join(cells).split(), line)
    row = _row(notation, dict(named).get("state", ""), line, counts=[0])
    for name, cell in named:
        if name in heading.value_names and cell.strip("-–—∞"):
            rest, values = take_values(f"{name}={cell}")
            if rest.strip():
                raise InputError("answer-bad-value", value=cell, line=line)
            row.values.extend(value for _, value in values)
    return row._replace(open=dict(named).get("open", ""))


def _halves(heading: Heading, notation: Notation, words: list[str], height: int) -> list[list[str]]:
    """The second half begins with its step's number."""
    if heading.halves == 1 or not re.fullmatch("[0-9]{1,4}", words[0]):
        return [words]
    splits = [at for at, word in enumerate(words) if at and word == str(int(words[0]) + height)]
    for at in [len(words), *splits[::-1]]:
        with suppress(InputError):
            left = _from_words(heading, notation, words[:at], 0)
            _from_words(heading, notation, words[at:], 0)
            if at < len(words) or not splits or (left and len(left.values) == len(heading.value_names)):
                return [words[:at], words[at:]]
    return [words]


def _from_words(heading: Heading, notation: Notation, words: list[str], line: int) -> Row | None:
    if heading.columns[0] == "step" and words and re.fullmatch(r"[0-9]+[.):]?", words[0]):
        words = words[1:]
    if not words:
        return None
    names, rest = heading.value_names, list[str]()
    if "open" in heading.columns:
        words, rest = _before_open(notation, words, len(names))
    row = _row(notation, " ".join(words), line, counts=[len(names), *range(len(names))])
    if [value.name for value in row.values] == [None] * len(names):
        row = row._replace(values=[value._replace(name=name) for name, value in zip(names, row.values, strict=True)])
    return row._replace(open=" ".join(rest))


def _before_open(notation: Notation, words: list[str], values: int) -> tuple[list[str], list[str]]:
    """The shortest state that values follow, with those values, and the rest."""
    for end in range(1, min(len(words), 100)):
        if re.fullmatch(_VALUE, words[end]) and _only_state(notation, " ".join(words[:end])):
            end += next(n for n, word in enumerate([*words[end : end + values], ""]) if not re.fullmatch(_VALUE, word))
            return words[:end], words[end:]
    return words, []


def _row(notation: Notation, text: str, line: int, counts: Sequence[int] = range(MOST_VALUES + 1)) -> Row:
    """One state, with the first of these counts of bare values after it that leaves a state."""
    rest, written = take_values(text)
    rest, values = " ".join(rest.split()), [value for _, value in written]
    if first := _FIRST_VALUES.match(rest):  # As a program prints an entry of its heap.
        with suppress(InputError):
            row = _row(notation, rest[first.end() :], line, counts)
            return row._replace(values=[*_bare(first[1].replace(", ", " ").split()), *row.values, *values])
    ways = list(_shortenings(rest))
    for count in counts:
        if count < len(ways) and (states := _only_state(notation, ways[count][0])):
            return Row(line, states[0], [*_bare(ways[count][1]), *values])
    try:
        notation.states(ways[-1][0])
        raise notation.bad_state(text)
    except InputError as error:
        refusal = error if error.code == "answer-unknown-name" else notation.bad_state(text)
    del refusal.facts["offset"]
    refusal.facts["line"] = line
    raise refusal


def _only_state(notation: Notation, text: str) -> list[State]:
    with suppress(InputError):
        if len(states := notation.states(text)) == 1:
            return [states[0].what]
    return []


def _shortenings(text: str) -> Iterator[tuple[str, list[str]]]:
    """A row less more and more of the values at its end, and those values."""
    values: list[str] = []
    yield text, values
    while len(values) < MOST_VALUES and (last := _LAST_VALUE.search(text)):
        text, values = text[: last.start()], [last[1], *values]
        yield text, values


def _bare(words: Sequence[str]) -> list[Value]:
    return [Value(None, number_in(word)) for word in words if word[0].isdigit()]
