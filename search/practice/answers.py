"""Reads an answer: an order of expansion, a solution or both, typed, printed by a program or filled into a sheet."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from search.errors import InputError, naming
from search.files.text import file_bytes
from search.practice import notes, phrases, tables
from search.practice.answer_files import answer_in
from search.practice.miswritten import Miswritten, states_or_miswritten
from search.practice.notes import Value
from search.problems.notation import Notation, Obstacle, Written
from search.problems.problem import Problem, State

MAX_CHARACTERS, MAX_STEPS = 200_000, 2000

Part = Literal["order", "solution"]

_SAYS_SOMETHING = re.compile(r"[^\W_]|[←↑→↓]")
_SEVERAL_NUMBERS = re.compile(r"[0-9]\W{1,5}[0-9]|[0-9]{4}")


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
    costs: Sequence[float] = ()
    lacks_start: bool = False


class Answer(NamedTuple):
    order: list[Entry]
    paths: list[Path]
    no_solution: int | None
    """The line which says that there is none."""
    totals: list[tuple[int, Value]]
    """Each with its line."""
    remarks: list[int]
    """The lines on which something was passed over: a name, the task, a program's timing."""
    may_be_path: bool
    """Whether an order is written as solutions are: on one line, with arrows or a total."""
    miswritten_solution: Entry | None = None
    """What kept the solution from being read."""
    blank_solution: int | None = None
    """The line that asks for the solution, as on a sheet, if it is left empty."""
    from_zero: bool = False
    """Whether it counts from 0 what the problem counts from 1."""


def read_answer(problem: Problem, text: str, part: Part | None = None, tolerant: bool = False) -> Answer:
    """`part` says what the text is where no label does. By default states are an order, and moves a solution.

    If `tolerant`, what is no state is not refused, but stands in the answer as `Miswritten`.
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError("answer-too-long", limit=MAX_STEPS)
    text = text.removeprefix("\N{BOM}").replace("\N{NO-BREAK SPACE}", " ")
    from_zero = _notation_from_zero(problem, text, part)
    answer = _Reader(from_zero or problem.notation(), text, tolerant).read(part)._replace(from_zero=bool(from_zero))
    if not (answer.order or answer.paths or answer.no_solution):
        raise InputError("answer-empty")
    if max(len(answer.order), *(len(path.entries) - 1 for path in answer.paths), 0) > MAX_STEPS:
        raise InputError("answer-too-long", limit=MAX_STEPS)
    return answer


def _notation_from_zero(problem: Problem, text: str, part: Part | None) -> Notation | None:
    """Only if the first state that is written is a start when counted from 0, and makes no sense otherwise."""
    own = problem.notation()
    if (other := own.from_zero()) is None:
        return None
    order, solution = _written_states(own, text, part)
    first, last = (order or solution)[:1], [] if order else solution[-1:]
    # A backward search begins at a goal, and a solution may leave its start out.
    ends = [state for state in first + last if state is not None and not isinstance(state, Miswritten)]
    if set(first) & set(problem.starts) or any(map(problem.is_goal, ends)):
        return None
    order, solution = _written_states(other, text, part)
    return other if set((order or solution)[:1]) & set(problem.starts) else None


def _written_states(notation: Notation, text: str, part: Part | None) -> tuple[list[State], list[State]]:
    """Those of the order, and those of the solution."""
    with suppress(InputError):
        answer = _Reader(notation, text, tolerant=True).read(part)
        solution = next((path.entries[path.lacks_start :] for path in answer.paths), [])
        return [entry.state for entry in answer.order], [entry.state for entry in solution]
    return [], []


def answer_text(path: str | os.PathLike[str]) -> str:
    with naming(path):
        return answer_in(file_bytes(path))


class _Reader:
    """Each part's text is the whole text with the other lines blank, so an offset in it tells the line."""

    def __init__(self, notation: Notation, text: str, tolerant: bool) -> None:
        self._tolerant = tolerant
        self._notation, self._lines = notation, text.splitlines()
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", "\n".join(self._lines)))]
        self._parts: dict[Part | None, dict[int, str]] = {None: {}, "order": {}, "solution": {}}
        self._heading: tables.Heading | None = None
        self._no_solution: int | None = None
        self._solution_label = 0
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
        lines = {entry.line for entry in order} | {line for line, _ in self._totals}
        joined = bool(self._totals or re.search(r"[→>–-]", texts["order"]))
        try:
            return self._answer(order, self._paths(texts["solution"]), part is None and len(lines) == 1 and joined)
        except InputError as refusal:
            if not self._tolerant:
                raise
            wrong = Entry(Miswritten.of(refusal), refusal.facts["line"])
        return self._answer(order, [])._replace(miswritten_solution=wrong)

    def _answer(self, order: list[Entry], paths: list[Path], may_be_path: bool = False) -> Answer:
        last = max(line for lines in self._parts.values() for line in (0, *lines))
        is_blank = self._solution_label > last and not (self._parts["solution"] or self._no_solution)
        blank = self._solution_label if is_blank else None
        remarks = sorted(set(self._remarks))
        return Answer(order, paths, self._no_solution, self._totals, remarks, may_be_path, blank_solution=blank)

    def _statement_end(self) -> int:
        """A program may begin by printing the start and the goal. The last line of that, or 0."""
        filled = [number for number, line in enumerate(self._lines[:40], 1) if re.search(r"\w", line)]
        start, goal = (
            next((n for n in filled if label.match(self._lines[n - 1])), 0) for label in (phrases.START, phrases.GOAL)
        )
        if not goal or (not start and goal != filled[0]) or start > goal:
            return 0
        height = filled.index(goal) - filled.index(start) if start else 1
        if start and not self._is_one_state("\n".join(self._lines[start - 1 : goal - 1]).partition(":")[2]):
            return 0
        return filled[min(filled.index(goal) + height, len(filled)) - 1]

    def _is_one_state(self, text: str) -> bool:
        with suppress(InputError):
            return len(self._notation.states(text)) == 1
        return False

    def _sort_lines(self) -> None:
        """Give each line to a part, by the label or the table's headings that came before it."""
        headings = [None if self._is_states(line) else tables.read_heading(line) for line in self._lines]
        begin = next((number for number, heading in enumerate(headings, 1) if heading), 0)
        begin = begin or self._statement_end() + 1
        part: Part | None = None
        for number, line in enumerate(self._lines, 1):
            label = phrases.LABEL.match(line)
            if heading := headings[number - 1]:
                part, self._heading = "order", self._heading or heading
                continue
            if number < begin and not (label and label[0].endswith(":")):  # The task.
                is_printed = any(headings) and (phrases.ON_A_SHEET.fullmatch(line) or phrases.NAME.match(line))
                self._remarks += [number] * bool(line.strip() and not is_printed)
                continue
            if label and not self._is_states(line):
                part = "solution" if label["solution"] else "order" if label["order"] else None
                if label["solution"] and label[0].endswith(":"):
                    self._solution_label = number
                line = " " * label.start("total") + label["total"] if label["total"] else ""
                is_bare = not label[0].endswith(":") and self._is_states(label["more"])  # `Path S A G`
                end = label.start("more") if is_bare else label.end()
                line = ("" if is_bare else line).ljust(end) + self._lines[number - 1][end:].strip("_")
            if not _SAYS_SOMETHING.search(line):
                continue
            if phrases.NONE.fullmatch(line) and not self._is_states(line):
                self._no_solution = number
            elif phrases.NAME.match(line):
                self._remarks.append(number)
            else:
                self._parts[part][number] = line

    def _is_states(self, text: str) -> bool:
        """A name may look like a label, a remark or a value."""
        if self._notation.is_named_moves(text):
            return True
        with suppress(InputError):
            return self._notation.has_names and bool(self._notation.states(text))
        return False

    def _content(self, part: Part) -> str:
        """The part's text without totals and remarks."""
        lines = self._parts[part]
        text = "\n".join(lines.get(number, "").ljust(len(line)) for number, line in enumerate(self._lines, 1))
        if self._is_states(text):
            return text
        text, totals = notes.take_totals(text if self._notation.has_names else notes.spelled_out(text))
        self._totals += [(self._line_at(offset), total) for offset, total in totals]
        kept = text.split("\n")
        among_numbers = any(_SEVERAL_NUMBERS.search(line) and not phrases.REMARK.match(line) for line in kept)
        for number in lines:
            line = kept[number - 1]
            if self._is_remark(line, among_numbers):
                self._remarks.append(number)
                kept[number - 1] = notes.blanked(line)
        text = "\n".join(line if _SAYS_SOMETHING.search(line) else notes.blanked(line) for line in kept)
        with self._placing():
            text, offsets = notes.take_other_fields(text)
        self._remarks += map(self._line_at, offsets)
        return text

    def _is_remark(self, line: str, among_numbers: bool) -> bool:
        """Where states are numbers, any line of words among them is one."""
        if self._notation.has_names:
            counter = phrases.COUNTER.fullmatch(line)  # `Largest queue: 7`
            if counter and not notes.take_values(line)[1] and not any(map(self._holds_a_state, counter.groups())):
                return True
            known = phrases.REMARK.match(line) and not self._is_states(line)
            return bool(known) and tables.rows_without_heading(self._notation, {1: line}) is None
        rest, values = notes.take_values(notes.without_numbering(line))
        wordy = among_numbers and not values and re.search(r"[^\W\d_]{3}", rest) and not _SEVERAL_NUMBERS.search(rest)
        return bool(phrases.REMARK.match(line) or wordy)

    def _holds_a_state(self, text: str) -> bool:
        with suppress(InputError):
            return not all(isinstance(state, Miswritten) for _, state in self._states(text, tolerant=True))
        return True

    def _order(self, text: str) -> list[Entry]:
        if not text.strip():
            return []
        if not self._notation.has_names:
            text = notes.without_words_before_tuples(text)
        if self._heading:
            return self._from_rows(
                tables.rows_under(self._heading, self._notation, _filled_lines(text), self._tolerant)
            )
        try:
            return self._listed(text, tolerant=False)
        except InputError:
            if entries := self._among_same_words(text):
                return entries
            lines = _filled_lines(notes.without_verbs(notes.without_numbering(text)))
            if (rows := tables.rows_without_heading(self._notation, lines, self._tolerant)) is not None:
                return self._from_rows(rows)
            if not self._tolerant:
                raise
        return self._listed(text, tolerant=True)

    def _among_same_words(self, text: str) -> list[Entry]:
        """What a program says on every line, as in `Popped A from the queue`, if that leaves one state on each."""
        rest = _filled_lines(notes.take_values(notes.without_numbering(text))[0])
        words = [set(re.findall(r"\b[^\W\d_]{2,}\b", line)) for line in rest.values()]
        same = {word for word in set.intersection(*words or [set()]) if not self._is_one_state(word)}
        if len(rest) > 1 and same:
            text, values = notes.take_values(notes.without_numbering(text))
            text = re.sub(r"(\w+)['\"]?=?", lambda word: notes.blanked(word[0]) if word[1] in same else word[0], text)
            with suppress(InputError):
                entries = self._entries(text, self._notation.states(text), values)
                return entries if [entry.line for entry in entries] == list(rest) else []
        return []

    def _states(self, text: str, tolerant: bool) -> list[Written]:
        return states_or_miswritten(self._notation.states, text) if tolerant else self._notation.states(text)

    def _from_rows(self, rows: list[tables.Row]) -> list[Entry]:
        return [Entry(row.state, row.line, tuple(row.values), self._open(row)) for row in rows]

    def _open(self, row: tables.Row) -> tuple[Entry, ...] | None:
        if not row.open:
            return None
        text, values = notes.take_values(row.open.strip("∅-–—"))
        try:
            states = self._states(text, self._tolerant)
        except InputError as error:
            error.facts["line"] = row.line
            raise
        owned = _owned_values(text, [offset for offset, _ in states], values)
        return tuple(Entry(state, row.line, own) for (_, state), own in zip(states, owned, strict=True))

    def _listed(self, text: str, tolerant: bool) -> list[Entry]:
        text, values = self._bare(text)
        with self._placing():
            states = self._states(text, tolerant)
        return self._entries(text, states, values)

    def _paths(self, text: str) -> list[Path]:
        if not text.strip():
            return []
        text, values = self._bare(text)
        with self._placing():
            readings = self._notation.solution(text)
        return [
            Path(self._entries(text, list(map(Written, offsets, states)), values), obstacle, costs, offsets[0] < 0)
            for states, offsets, obstacle, costs in readings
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
