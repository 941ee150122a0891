"""Reads an answer: an order of expansion, a solution or both, typed, printed by a program or filled into a sheet."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from search.errors import InputError
from search.files.source import ENCODINGS
from search.practice import notes, tables
from search.practice.notes import Value
from search.problems.notation import Notation, Obstacle, Written
from search.problems.problem import Problem, State

MAX_CHARACTERS, MAX_STEPS = 200_000, 2000

Part = Literal["order", "solution"]

_NAME = re.compile(
    r"\s*(?:name|student|group|имя|фамилия|фио|студент|группа|ім.я|прізвище|піб|група)\b[^:]{0,30}:", re.I
)
_LABEL = re.compile(
    r"\s*(?:(?:an?|the|optimal|shortest|best|found|expansion) ){0,2}"
    r"(?:(?P<solution>solution|path|route|moves(?=\s*:(?!\s*[0-9]+\s*$))|решение|путь|маршрут|розв.язок|шлях)"
    r"|(?P<order>order|expanded(?=\s*:(?!\s*[0-9]+\b))|порядок)|answer|ответ|відповідь)"
    r"(?! (?:cost|length|depth))(?: [^\W\d_]+){0,3}(?P<total> ?\(?[0-9]+ \w+\)?)?[ _]*(?::|[!.]?\s*$)",
    re.IGNORECASE,
)
_NONE = re.compile(
    r"\W*(?:(?:there is )?no (?:solution|path)(?: found| exists)?|none|not found|unsolvable|нет(?: решения)?"
    r"|решени[ея] (?:нет|не найдено)|немає(?: розв.язку)?|розв.язку немає)\W*",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"\W*(?:exercise|variant|method|algorithm|time|elapsed|memory|generated|reopened|solved|found|done|limit|bound"
    r"|threshold|depth limit|goal (?:found|reached)|(?:nodes|states) generated|open|closed|frontier"
    r"|упражнение|задание|вариант|метод|время|порождено|найден\w*|вправа|завдання|варіант|час|породжено|знайден\w*)\b"
    r"|\W*(?:start|goal|initial|target)(?: state)? ?:",
    re.IGNORECASE,
)


class Entry(NamedTuple):
    """A state as it was written, on a line counted from 1."""

    state: State
    line: int
    values: tuple[Value, ...] = ()
    open: tuple["Entry", ...] | None = None
    """OPEN after this step, if it is given."""


class Path(NamedTuple):
    """One reading of a solution. After an impossible move its last entry has no state."""

    entries: list[Entry]
    obstacle: Obstacle | None


class Answer(NamedTuple):
    order: list[Entry]
    paths: list[Path]
    no_solution: int | None
    """The line which says that there is none."""
    totals: list[tuple[int, Value]]
    """Each with its line."""
    remarks: list[int]
    """The lines that were passed over: a name, the task, a program's timing."""


def read_answer(problem: Problem, text: str, part: Part | None = None) -> Answer:
    """`part` says what the text is where no label does. By default states are an order, and moves a solution."""
    if len(text) > MAX_CHARACTERS:
        raise InputError("answer-too-long", limit=MAX_STEPS)
    reader = _Reader(problem.notation(), text.removeprefix("\N{BOM}").replace("\N{NO-BREAK SPACE}", " "))
    answer = reader.read(part)
    if not (answer.order or answer.paths or answer.no_solution):
        raise InputError("answer-empty")
    if max(len(answer.order), *(len(path.entries) - 1 for path in answer.paths), 0) > MAX_STEPS:
        raise InputError("answer-too-long", limit=MAX_STEPS)
    return answer


def answer_text(path: str | os.PathLike[str]) -> str:
    """The text of a file that holds an answer."""
    import chardet

    with open(path, "rb") as stream:
        data = stream.read(4 * MAX_CHARACTERS + 4)  # Enough to be refused as too long, in any encoding.
    encoding = chardet.detect(data, include_encodings=("ascii", "utf-8-sig", "utf-16", *ENCODINGS))["encoding"]
    if encoding is None:
        raise InputError("file-binary", file=os.fspath(path))
    return data.decode(encoding, errors="replace")


class _Reader:
    """Each part's text is the whole text with the other lines blank, so an offset in it tells the line."""

    def __init__(self, notation: Notation, text: str) -> None:
        self._notation, self._lines = notation, text.splitlines()
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", "\n".join(self._lines)))]
        self._parts: dict[Part | None, dict[int, str]] = {None: {}, "order": {}, "solution": {}}
        self._heading: tables.Heading | None = None
        self._no_solution: int | None = None
        self._totals: list[tuple[int, Value]] = []
        self._remarks: list[int] = []

    def read(self, part: Part | None) -> Answer:
        self._sort_lines()
        unlabelled = self._parts[None]
        if (
            self._parts["order"]
            and not self._parts["solution"]
            and min(unlabelled, default=0) > min(self._parts["order"])
        ):
            part = "solution"
        elif self._parts["order"] or self._parts["solution"]:
            part = "order"
        self._parts[part or "order"].update(unlabelled)
        texts = {name: self._content(name) for name in ("order", "solution")}
        order: list[Entry] = []
        try:
            order = self._order(texts["order"])
        except InputError as refusal:
            if part is not None:
                raise
            try:  # Moves.
                return self._answer([], self._paths(texts["order"]))
            except InputError:
                raise refusal from None
        if part is None and order and self._totals and self._is_whole_path(order):
            return self._answer([], self._paths(texts["order"]))
        return self._answer(order, self._paths(texts["solution"]))

    def _answer(self, order: list[Entry], paths: list[Path]) -> Answer:
        return Answer(order, paths, self._no_solution, self._totals, sorted(self._remarks))

    def _is_whole_path(self, order: list[Entry]) -> bool:
        """Such as "S → A → G = 5", on one line with its total."""
        return len({entry.line for entry in order} | {line for line, _ in self._totals}) == 1

    def _sort_lines(self) -> None:
        """Give each line to a part, by the label or the table's headings that came before it."""
        headings = [None if self._is_states(line) else tables.read_heading(line) for line in self._lines]
        table_at = next((number for number, heading in enumerate(headings, 1) if heading), 0)
        part: Part | None = None
        for number, line in enumerate(self._lines, 1):
            label = _LABEL.match(line)
            if heading := headings[number - 1]:
                part, self._heading = "order", self._heading or heading
                continue
            if number < table_at and not (label and label[0].endswith(":")):  # The sheet's own text.
                self._remarks += [number] * bool(line.strip())
                continue
            if label and not self._is_states(line):
                part = "solution" if label["solution"] else "order" if label["order"] else None
                line = " " * label.start("total") + label["total"] if label["total"] else ""
                line = line.ljust(label.end()) + self._lines[number - 1][label.end() :].strip("_")
            if not re.search(r"[^\W_]|[←↑→↓]", line):
                continue
            if _NONE.fullmatch(line) and not self._is_states(line):
                self._no_solution = number
            elif _NAME.match(line):
                self._remarks.append(number)
            else:
                self._parts[part][number] = line

    def _is_states(self, text: str) -> bool:
        """A name may look like a label, a remark or a value."""
        with suppress(InputError):
            return self._notation.has_names and bool(self._notation.states(text))
        return False

    def _content(self, part: Part) -> str:
        """The part's text without totals and remarks."""
        lines = self._parts[part]
        text = "\n".join(lines.get(number, "").ljust(len(line)) for number, line in enumerate(self._lines, 1))
        if self._is_states(text):
            return text
        text, totals = notes.take_totals(text)
        self._totals += [(self._line_at(offset), total) for offset, total in totals]
        kept = text.split("\n")
        among_numbers = any(re.search(r"\d", line) and not _REMARK.match(line) for line in kept)
        for number in lines:
            line = kept[number - 1]
            if self._is_remark(line, among_numbers):
                self._remarks.append(number)
                kept[number - 1] = notes.blanked(line)
        return "\n".join(line if re.search(r"[^\W_]|[←↑→↓]", line) else notes.blanked(line) for line in kept)

    def _is_remark(self, line: str, among_numbers: bool) -> bool:
        if self._notation.has_names:
            known = _REMARK.match(line) and not self._is_states(line)
            return bool(known) and tables.rows_without_heading(self._notation, {1: line}) is None
        return bool(_REMARK.match(line) or (among_numbers and re.search(r"\w", line) and not re.search(r"\d", line)))

    def _order(self, text: str) -> list[Entry]:
        if not text.strip():
            return []
        if self._heading:
            return self._from_rows(tables.rows_under(self._heading, self._notation, _filled_lines(text)))
        try:
            return self._listed(text)
        except InputError:
            lines = _filled_lines(notes.without_verbs(notes.without_numbering(text)))
            if (rows := tables.rows_without_heading(self._notation, lines)) is None:
                raise
        return self._from_rows(rows)

    def _from_rows(self, rows: list[tables.Row]) -> list[Entry]:
        return [Entry(row.state, row.line, tuple(row.values), self._open(row)) for row in rows]

    def _open(self, row: tables.Row) -> tuple[Entry, ...] | None:
        if not row.open:
            return None
        text, values = notes.take_values(row.open.strip("∅-–—"))
        try:
            states = self._notation.states(text)
        except InputError as error:
            error.facts["line"] = row.line
            raise
        owned = _owned_values(text, [offset for offset, _ in states], values)
        return tuple(Entry(state, row.line, own) for (_, state), own in zip(states, owned, strict=True))

    def _listed(self, text: str) -> list[Entry]:
        text, values = self._bare(text)
        with self._placing():
            states = self._notation.states(text)
        return self._entries(text, states, values)

    def _paths(self, text: str) -> list[Path]:
        if not text.strip():
            return []
        text, values = self._bare(text)
        with self._placing():
            readings = self._notation.solution(text)
        return [
            Path(self._entries(text, list(map(Written, offsets, states)), values), obstacle)
            for states, offsets, obstacle in readings
        ]

    def _bare(self, text: str) -> tuple[str, list[Written]]:
        """Only the states or moves, and the values apart."""
        text = notes.without_numbering(text)
        if self._is_states(text):
            return text, []
        text, values = notes.take_values(text)
        if self._notation.has_names and not self._is_states(text):
            text = re.sub(r"[,.](?=[ ,]*$)", " ", notes.without_verbs(text), flags=re.MULTILINE)
        return text, values

    def _entries(self, text: str, states: list[Written], values: list[Written]) -> list[Entry]:
        offsets = [offset for offset, _ in states]
        first = next((offset for offset in offsets if offset >= 0), 0)
        return [
            Entry(state, self._line_at(offset if offset >= 0 else first), own)
            for (offset, state), own in zip(states, _owned_values(text, offsets, values), strict=True)
        ]

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    @contextmanager
    def _placing(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            error.facts["line"] = self._line_at(error.facts.pop("offset", 0))
            raise


def _filled_lines(text: str) -> dict[int, str]:
    return {number: line for number, line in enumerate(text.split("\n"), 1) if line.strip()}


def _owned_values(text: str, offsets: list[int], values: list[Written]) -> list[tuple[Value, ...]]:
    """The values of the state at each offset. They follow it, unless the very first comes before any state."""
    written = [place for place, offset in enumerate(offsets) if offset >= 0]
    begins = [offsets[place] for place in written]
    owned: list[list[Value]] = [[] for _ in offsets]
    for offset, value in values if written else ():
        before = bisect_right(begins, offset) - 1
        alone = before >= 0 and "\n" not in text[begins[before] : offset]
        alone = alone and (before + 1 == len(begins) or "\n" in text[offset : begins[before + 1]])
        leading = values[0].offset < begins[0] and not alone
        owned[written[min(before + leading, len(begins) - 1)]].append(value)
    return list(map(tuple, owned))
