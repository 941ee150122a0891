"""A class's names: one a line, or a table with a column of them."""

import os
import re
from collections.abc import Sequence

from search.errors import InputError, naming
from search.exercises.request import MAX_COUNT
from search.files.sheet import TOP, Row, read_sheet
from search.files.source import Source
from search.files.text import fill
from search.marking.names import words_of

LONGEST_NAME = 120

_WHOLE = re.compile(
    r"full ?name|(?:student(?:'?s)? )?names?|students?|(?:ф\W*и\W*о|п\W*і\W*[бп])\b\D*"
    r"|полное имя|повне ім.я|студент[ыи]?|(?:фамилия|прізвище|(?:sur|last ?)name)\W.*(?:имя|ім.я|name).*",
    re.IGNORECASE,
)
_FAMILY = re.compile(r"(?:last|family|sur) ?name|фамилия|прізвище", re.IGNORECASE)
_GIVEN = re.compile(r"(?:(?:first|given|middle) ?)?name|patronymic|имя|отчество|ім.я|по.батькові", re.IGNORECASE)
_NUMBERING = re.compile(r"^[0-9]{1,3}[.)] ?(?=[^\W\d_])")
_LETTER = re.compile(r"[^\W\d_]")


def read_roster(path: str | os.PathLike[str]) -> tuple[str, ...]:
    source = Source()
    with naming(path):
        fill(source, path, skip_remarks=False)
        sheet = read_sheet(source, source.text, otherwise="\t")
        typed_commas = sheet.separator == "," and ", " in source.text
        return _checked(_under_heading(sheet.rows) or _without_heading(sheet.rows, typed_commas))


def _under_heading(rows: Sequence[Row]) -> dict[int, str]:
    """Each name by its line."""
    for place, heading in enumerate(rows[:TOP]):
        if columns := _name_columns(heading.cells):
            below = [row for row in rows[place + 1 :] if row.cells != heading.cells]
            names = {row.line: " ".join(filter(None, map(row.cell, columns))) for row in below}
            if nameless := [row.line for row in below if not names[row.line] and _LETTER.search(row.text)]:
                raise InputError("roster-no-name", line=nameless[0])
            if not any(names.values()):
                raise InputError("roster-empty")
            return {line: name for line, name in names.items() if name}
    return {}


def _name_columns(headings: Sequence[str]) -> list[int]:
    def named(pattern: re.Pattern[str]) -> list[int]:
        return [column for column, heading in enumerate(headings) if pattern.fullmatch(heading.rstrip(":"))]

    family, given = named(_FAMILY), named(_GIVEN)
    return sorted(family + given) if family and given else named(_WHOLE)[:1] or family or given


def _without_heading(rows: Sequence[Row], typed_commas: bool) -> dict[int, str]:
    """Beside a name, a cell with a digit or an @ is a number, a group or an address."""
    names, numbered = {}, [row.cells[0].rstrip(".)").isdigit() for row in rows]
    if numbered[1:] and all(numbered[1:]) and not numbered[0]:  # A heading that isn't known, or a title.
        raise InputError("roster-which-column", line=rows[0].line)
    for row in rows:
        worded = [cell for cell in row.cells if _LETTER.search(cell) and "@" not in cell]
        cells = [cell for cell in worded if not re.search(r"\d", _NUMBERING.sub("", cell))] or worded or row.cells
        if len(cells) > 3 or (len(cells) > 1 and not typed_commas and any(" " in cell for cell in cells)):
            raise InputError("roster-which-column", line=row.line)
        names[row.line] = (", " if typed_commas else " ").join(cells)
    return names


def _checked(written: dict[int, str]) -> tuple[str, ...]:
    if not written:
        raise InputError("roster-empty")
    if len(written) > MAX_COUNT:
        raise InputError("roster-too-long", limit=MAX_COUNT)
    names = {line: _NUMBERING.sub("", name) for line, name in written.items()}
    lines: dict[tuple[str, ...], int] = {}
    for line, name in names.items():
        if len(name) > LONGEST_NAME or not words_of(name):
            raise InputError("roster-not-a-name", line=line, name=name)
        if (first := lines.setdefault(tuple(sorted(words_of(name))), line)) != line:
            raise InputError("roster-repeat", line=line, name=name, first=first)
    return tuple(names.values())
