"""Text split into rows and cells, however the spreadsheet saved it."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from search.errors import InputError
from search.files.limits import check_cells
from search.files.source import Source

# A file with semicolons or tabs may hold commas as well, so they come first.
_SEPARATORS = "\t;,|"
_GAP = re.compile(r"(?:[^\S\n]|: )++")
_SPACES = " "
_INVISIBLE = re.compile("[\0\xad\u200b\u200e\u200f\ufeff]")
TOP = 30  # How many rows may stand above the data.
WIDEST_LIST = 50  # How many columns of a list of edges are read.


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]  # No empty rows, and no empty cells at the end of a row.
    separator: str

    @property
    def spaced(self) -> bool:
        return self.separator == _SPACES

    @property
    def usual_mark(self) -> str:
        """Excel separates with semicolons exactly where the decimal mark is a comma."""
        return "comma" if self.separator == ";" else "point"


def read_sheet(source: Source, text: str, otherwise: str = _SPACES) -> Sheet:
    """`otherwise` separates the cells of a text that shows no separator."""
    declared = re.match(r'"?sep=([\t;,|])"?[;,]*(?=\n)', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else source.separator or _separator(source.lines(text, last=0)) or otherwise
    lines = source.lines(text, last=0.6)
    if separator == _SPACES:
        lines = (_GAP.sub(" ", line) for line in lines)
    # Unless strict, an open quote swallows the rest of the file. But strict also refuses `"A" ,B`.
    rows = _rows(lines, separator, strict=text.count('"') % 2 == 1)
    return Sheet(_without_margin(rows), separator)


def clean_name(text: str) -> str:
    """Names that look the same are the same."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


def _rows(lines: Iterable[str], separator: str, strict: bool) -> list[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    clean = lru_cache(maxsize=2**16)(clean_name)  # Equal cells also share their memory then.
    rows, line, matrix_cells = [], 1, 0
    try:
        for cells in reader:
            while cells and not clean(cells[-1]):
                cells.pop()
            if len(cells) > WIDEST_LIST:
                check_cells(matrix_cells := matrix_cells + len(cells))
            cells = list(map(clean, cells))
            if cells and not (separator == "|" and _is_rule(cells)):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:  # Also for a cell longer than any name.
        raise InputError("table-quote" if strict else "file-unknown", line=line) from error
    return rows


def _is_rule(cells: list[str]) -> bool:
    """The line below the heading of a Markdown table."""
    return "---" in cells[-1] and not "".join(cells).strip("-:+")


def _separator(all_lines: Iterable[str]) -> str | None:
    """The first that splits half of the opening lines. csv.Sniffer is misled by titles and decimal commas."""
    lines = [re.sub(r'"[^"]*"', "_", line[:1000]) for line in islice(filter(str.strip, all_lines), 50)]
    for mark in _SEPARATORS:
        inside = [
            line for line in lines if mark in line.rstrip(" \n" + mark) or (mark != "\t" and line.count(mark) > 1)
        ]
        # In `A B 1,5` the comma is a decimal mark.
        if mark == "," and all(re.fullmatch(r"[^,]+\s[^,]+\s\d+,\d+\s*", line) for line in inside):
            continue
        if inside and (2 * len(inside) >= len(lines) or inside == lines[-len(inside) :]):
            return mark
    return None


def _without_margin(rows: list[Row]) -> list[Row]:
    """Drop the empty columns to the left of a table that doesn't start in column A."""
    if any(row.cells[0] for row in rows):
        return rows
    margin = min((next(index for index, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows]
