"""Fills in the grading worksheet of a Moodle assignment.

Moodle reads it back by its own headings, in the teacher's language, so every other cell is kept as it came.
The full name is the second column, and the grade comes just before the maximum grade.
"""

import csv
import html
import io
import os
import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from search.errors import InputError, naming
from search.files.source import Source
from search.files.text import fill
from search.marking.names import NameFinder

_NAME = 1
_MAXIMUM = re.compile(r"maximum (?:grade|mark)|макс\w*\.? (?:оценка|оцінка|балл?)", re.IGNORECASE)
_FEEDBACK = re.compile(r"feedback|отзыв|відгук|коментар", re.IGNORECASE)


class Grade(NamedTuple):
    score: float | None
    """From 0 to 1."""
    feedback: str


class Worksheet(NamedTuple):
    data: bytes
    filled: int
    left_out: list[str]
    """Students who have a score, and not exactly one row."""


def filled_worksheet(path: str | os.PathLike[str], grades: Mapping[str, Grade]) -> Worksheet:
    """`grades` has the whole roster. The row of a student without a score stays as it is."""
    with naming(path):
        return _filled(_rows(path), grades)


def _rows(path: str | os.PathLike[str]) -> list[list[str]]:
    source = Source()
    fill(source, path)
    delimiter = max(",;\t", key=source.text.partition("\n")[0].count)  # Excel may have saved it again.
    try:
        return list(filter(any, csv.reader(io.StringIO(source.text), delimiter=delimiter))) or [[]]
    except csv.Error as error:
        raise InputError("moodle-not-a-worksheet") from error


def _filled(table: list[list[str]], grades: Mapping[str, Grade]) -> Worksheet:
    headings, *rows = table
    maximum = next((column for column, heading in enumerate(headings) if _MAXIMUM.fullmatch(heading.strip())), 0)
    if maximum <= _NAME + 1 or any(len(row) != len(headings) for row in rows):
        raise InputError("moodle-not-a-worksheet")
    feedback = [column for column in range(maximum, len(headings)) if _FEEDBACK.search(headings[column])]
    finder = NameFinder(list(grades))
    owners = [names[0] if len(names := finder.find(row[_NAME])) == 1 else "" for row in rows]
    scored = {student: grade.score for student, grade in grades.items() if grade.score is not None}
    counts = Counter(owners)
    left_out = [student for student in scored if counts[student] != 1]
    for row, student in zip(rows, owners, strict=True):
        if student in scored and counts[student] == 1:
            row[maximum - 1] = _points(scored[student], row[maximum])
            for column in feedback[-1:]:  # Moodle keeps a comment as HTML.
                row[column] = html.escape(grades[student].feedback, quote=False).replace("\n", "<br>")
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return Worksheet(text.getvalue().encode("utf-8-sig"), len(scored) - len(left_out), left_out)


def _points(score: float, maximum: str) -> str:
    """With the decimal mark of the worksheet's language."""
    if not re.fullmatch(r"[0-9]{1,9}(?:[.,][0-9]+)?", maximum):
        raise InputError("moodle-not-a-worksheet")
    points = f"{score * float(maximum.replace(',', '.')):.2f}"
    return points.replace(".", ",") if "," in maximum else points
