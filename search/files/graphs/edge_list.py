"""A table with an edge in each row: two ends and, usually, a cost."""

import re
from collections import Counter
from itertools import chain

from search.errors import InputError
from search.files.graphs import estimates, margins
from search.files.graphs.costs import COUNTERS, column_costs, names_a_cost
from search.files.graphs.directions import column_ways, way_of
from search.files.graphs.parts import Parts
from search.files.numbers import is_number
from search.files.sheet import TOP, WIDEST_LIST, Row, Sheet
from search.files.source import Source
from search.files.words import HEAD, NODE, TAIL, TOTAL, names_h

_SAMPLE = 1000
_NAMED_VALUE = re.compile(r"([^\W\d_]+) ?[=:] ?(.+)")
_IN_BRACKETS = re.compile(r"\(.+\)|\[.+\]")

Ends = tuple[int, int]
Columns = dict[str, list[str]]


def read(source: Source, sheet: Sheet, parts: Parts) -> None:
    for row in sheet.rows if sheet.spaced else ():
        if row.cell(1) in ("-", "–", "—"):  # `A - B 3`
            del row.cells[1]
    header, first = _header(source, sheet)
    rows = sheet.rows[first:]
    if header:
        header, rows = _without_table_of_h(header, rows, parts)
    if not rows:
        raise InputError("file-no-edges")
    ends = _ends(header, rows)
    around = [row for row in sheet.rows[:first] if not header or row.line != header.line]
    if _is_remark(rows[0], ends):
        around.append(rows.pop(0))
    around += _take_footer(source, header, rows, ends)
    if not header:
        around = sorted(around + _take_counts(source, rows))
    if not rows:
        raise InputError("file-no-edges")
    _check(header, rows, ends)
    if header:
        source.note("columns", line=header.line, tail=header.cell(ends[0]), head=header.cell(ends[1]))
    columns = _other_columns(header, rows, ends, sheet.spaced)
    if not header:
        if _is_prose(sheet, rows):
            raise (
                InputError("table-no-ends", line=rows[0].line)
                if any(map(_has_number, around))
                else InputError("file-unknown")
            )
        _check_unnamed(rows, columns, ends)
    _use_columns(source, rows, ends, columns, sheet.usual_mark, parts)
    margins.account_for(source, around, parts, len(rows), sheet)


def read_bare(source: Source, sheet: Sheet, parts: Parts) -> None:
    """From a program's list, where nothing stands around the edges and nothing between their ends."""
    rows = sheet.rows
    if not rows or names_both_ends(rows[0]):
        return read(source, sheet, parts)
    _check(None, rows, (0, 1))
    columns = _other_columns(None, rows, (0, 1), typed=False)
    _check_unnamed(rows, columns, (0, 1))
    _use_columns(source, rows, (0, 1), {"": columns["3"]} if len(columns) == 1 else columns, "point", parts)


def _use_columns(source: Source, rows: list[Row], ends: Ends, columns: Columns, usual: str, parts: Parts) -> None:
    """Each column gives the direction, h or the cost, or is reported as unused."""
    lines = [row.line for row in rows]
    for name in list(columns):
        if not parts.ways and (ways := column_ways(name, columns[name], lines)):
            parts.ways = ways
            del columns[name]
    wanted = (source.choices.cost or "").lower()
    of_h = {name: columns.pop(name) for name in list(columns) if names_h(name) and name.lower() != wanted}
    costs = column_costs(source, columns, len(rows), lambda index: {"line": lines[index]}, usual)
    parts.edges = [(row.cells[ends[0]], row.cells[ends[1]], cost) for row, cost in zip(rows, costs, strict=True)]
    for name, texts in of_h.items() if not source.choices.h_table else ():
        parts.h += estimates.from_column(source, name, texts, parts.edges, lines)


def _column(header: Row, pattern: re.Pattern[str]) -> int | None:
    return next((index for index, cell in enumerate(header.cells) if pattern.fullmatch(cell)), None)


def _has_number(row: Row) -> bool:
    return any(map(is_number, row.cells))


def names_both_ends(row: Row) -> bool:
    ends = _column(row, TAIL), _column(row, HEAD)
    # A single letter, such as В, is likelier a node.
    return None not in ends and not _has_number(row) and max(map(len, row.cells)) > 1


def _usual_width(rows: list[Row]) -> int:
    """Of an edge's row. A table of h, with two cells in a row, may be the longer one."""
    widths = Counter(len(row.cells) for row in rows[:_SAMPLE] if len(row.cells) > 1)
    if not widths:
        raise InputError("file-unknown")
    return max(widths, key=lambda cells: (widths[cells] * (1 if cells == 2 else 2.5), cells))


def _header(source: Source, sheet: Sheet) -> tuple[Row | None, int]:
    """The row of column names, if any, and the index of the first row of data."""
    rows = sheet.rows
    for index, row in enumerate(rows[:TOP]):
        # "The path from S to G" is a title.
        if names_both_ends(row) and not (
            sheet.spaced and re.search(r"(?i)\b(?:from|из|от|від|з) \S+ (?:to|в|до) ", row.text)
        ):
            return row, index + 1
    if rows and rows[0].cells == ["u", "v"] and not any({"u", "v"} & set(row.cells) for row in rows[1:]):
        return rows[0], 1
    sample, width = rows[:_SAMPLE], _usual_width(rows)
    full = [row for row in sample if len(row.cells) == width]
    # Rows of a name and a number may be h, and say nothing about the edges.
    numbered = 2 * sum(_has_number(row) and (width > 2 or is_number(row.cells[0])) for row in full) >= len(full)
    alike = (index for index, row in enumerate(sample) if len(row.cells) == width and _has_number(row) == numbered)
    first = next(alike, 0)
    # A row above that shares a node with the data is an edge with a slip in it, not a heading.
    names = {cell for row in rows[first:] if len(row.cells) >= width for cell in row.cells[:2]} if first else set()
    while first and _is_edge(source, rows[first - 1], names, width):
        first -= 1
    above = next((row for row in reversed(rows[:first]) if not _is_remark(row, (0, 1))), None)
    return (above if above and _may_be_header(above, names, width) else None), first


def _may_be_header(row: Row, names: set[str], width: int) -> bool:
    """Not a list of the nodes, nor a title, which has more words than the table has columns."""
    fits = len(row.cells) == width or (
        len(row.cells) > width and any(len(cell) > 1 and names_a_cost(cell) for cell in row.cells)
    )
    return fits and not _has_number(row) and not names <= set(row.cells) and not set(row.cells) <= names


def _is_edge(source: Source, row: Row, names: set[str], width: int) -> bool:
    """Whether a row beside the edges is one of them, however incomplete."""
    cells = row.cells
    if len(cells) > width == 3 and is_number(cells[2]) and not any(map(is_number, cells[:2])):
        return True
    if len(cells) < 2 or names.isdisjoint(cells[:2]) or any(map(names_a_cost, cells[2:])):
        return False
    if len(cells) == 2 and width > 2:  # Or else it is counts, h, or the start and goal.
        return source.choices.pair == "edge" or not (names.issuperset(cells) or any(map(is_number, cells)))
    is_list = len(cells) > width and (names <= set(cells) or all(map(str.isdecimal, cells)))
    return not is_list and (len(cells) <= width or _has_number(row))


def _without_table_of_h(header: Row, rows: list[Row], parts: Parts) -> tuple[Row, list[Row]]:
    """Take out two last columns, of nodes and h, that stand beside the edges as a table of their own."""
    at = len(header.cells) - 2
    if (
        at < 2
        or not names_h(header.cells[-1])
        or not (re.fullmatch(NODE, header.cell(at), re.I) or not header.cell(at - 1))
    ):
        return header, rows
    for row in rows:
        if len(row.cells) > at + 2:
            raise InputError("table-extra-cell", line=row.line, found=len(row.cells), expected=at + 2)
    parts.h += [estimates.Estimate(row.line, row.cell(at), row.cell(at + 1)) for row in rows if len(row.cells) > at]
    return Row(header.line, header.cells[:at]), [Row(row.line, row.cells[:at]) for row in rows if any(row.cells[:at])]


def _ends(header: Row | None, rows: list[Row]) -> Ends:
    if header and (tail := _column(header, TAIL)) is not None and (head := _column(header, HEAD)) is not None:
        return tail, head
    width = _usual_width(rows)
    sample = [row for row in rows[:_SAMPLE] if len(row.cells) >= width]
    if width == 2 and not any(map(_has_number, sample[:2])):  # A table of h may follow.
        sample = [row for row in sample if not is_number(row.cells[1])]
    columns = [
        column
        for column in range(min(WIDEST_LIST, max(len(row.cells) for row in sample)))
        if any(row.cell(column) and not way_of(row.cell(column)) for row in sample)
        and not (header and (header.cell(column).lower() in ("", *COUNTERS) or _names_no_end(header, column)))
    ]
    words = [column for column in columns if not any(is_number(row.cell(column).rstrip(")")) for row in sample)]
    if len(words) >= 2 and (words[0] == columns[0] or words[1] == words[0] + 1):
        return words[0], words[1]
    if len(columns) < 2 or any(_all_numbers(sample, column) for column in columns[:2] if set(words) & set(columns[:2])):
        raise InputError("table-no-ends", line=(header or rows[0]).line)
    return columns[0], columns[1]


def _names_no_end(header: Row, column: int) -> bool:
    return names_a_cost(header.cell(column)) and (column > 1 or len(header.cell(column)) > 1)


def _all_numbers(rows: list[Row], column: int) -> bool:
    return all(is_number(row.cell(column)) for row in rows)


def _is_remark(row: Row, ends: Ends) -> bool:
    """A row of units, or of totals."""
    filled = [cell for cell in map(row.cell, ends) if cell]
    return (not filled and not _has_number(row)) or (len(filled) < 2 and any(map(TOTAL.fullmatch, row.cells)))


def _take_footer(source: Source, header: Row | None, rows: list[Row], ends: Ends) -> list[Row]:
    """Remove the rows below the last edge."""
    if not rows or (len(rows[-1].cells) == len(rows[0].cells) > 2 and rows[-1].cells[0] not in ("", "0", "-1")):
        return [rows.pop()] if rows and _is_remark(rows[-1], ends) else []
    width = max(len(rows[0].cells), _usual_width(rows))
    names = {row.cell(end) for row in rows[:-1] if len(row.cells) >= width for end in ends}
    numbered = any(is_number(row.cell(ends[0])) for row in rows[:_SAMPLE] if len(row.cells) >= width)

    def is_below(row: Row) -> bool:
        cells = row.cells
        if len(cells) == 1 or _is_remark(row, ends) or margins.is_stop_mark(row, {}):
            return True
        if len(cells) == 2 and is_number(cells[1]) and not numbered:
            return True
        if len(cells) == 2 and width > 2 and not (header and names.intersection(cells)):
            return (
                not _is_edge(source, row, names, width)
                and (numbered or row is rows[-1])
                and source.choices.pair != "edge"
            )
        return len(cells) > width and not _has_number(row) and names.isdisjoint(cells[:2])

    footer = []
    while len(rows) > 1 and is_below(rows[-1]):
        footer.append(rows.pop())
    return footer[::-1]


def _take_counts(source: Source, rows: list[Row]) -> list[Row]:
    """Remove a first row that counts the nodes and edges, though it is as wide as an edge. The user must confirm it."""
    count, listed = rows[0].cell(0), rows[0].cell(1)
    last = len(rows[0].cells) == 2 and listed == str(len(rows) - 2)  # The start and goal follow the edges.
    if len(rows) < 3 or not (last or listed == str(len(rows) - 1)):
        return []
    nodes = dict.fromkeys(cell for row in rows[1:] for cell in row.cells[:2])
    if not margins.numbered_nodes(count, nodes):
        return []
    doubt = InputError("line-counts-or-edge", line=rows[0].line, value=rows[0].text)
    evident = None if all(map(str.isdecimal, nodes)) else "counts"
    if source.ask("pair", ("counts", "edge"), doubt, evident) == "edge":
        return []
    return [rows.pop(0), rows.pop()] if last else [rows.pop(0)]


def _check(header: Row | None, rows: list[Row], ends: Ends) -> None:
    width = len(header.cells) if header else WIDEST_LIST
    # `A,B,1,5` may be 1.5. A header that names no cost may still have costs below it.
    width += width == 2
    tail, head = ends
    for row in rows:
        if not row.cell(tail) or not row.cell(head):
            raise InputError("table-end-missing", line=row.line, value=row.text)
        if len(row.cells) > width and any(re.search(r"\d", cell) for cell in row.cells[width:]):
            raise InputError("table-extra-cell", line=row.line, found=len(row.cells), expected=width)


def _is_prose(sheet: Sheet, rows: list[Row]) -> bool:
    if any(re.search(r"\d", row.text) for row in rows):
        return False
    return len(rows) == 1 or (sheet.spaced and any(len(row.cells) > 2 and not way_of(row.cells[2]) for row in rows))


def _check_unnamed(rows: list[Row], columns: Columns, ends: Ends) -> None:
    """Lists of neighbours and of coordinates also split into cells. Their first two are no edge."""
    tails, heads = ({row.cells[end] for row in rows} for end in ends)
    for row in rows[:_SAMPLE]:
        if any(_is_cut_short(row.cells[end]) for end in ends):
            raise InputError("table-no-ends", line=row.line)
    for texts in columns.values():
        for row, text in zip(rows, texts, strict=True):
            if (text in tails or text in heads) and not is_number(text):
                raise InputError("table-third-node", line=row.line, name=text)
    if not any(map(is_number, tails)) and any(map(is_number, heads)):
        row = next(row for row in rows if is_number(row.cells[ends[1]]))
        raise InputError("table-end-missing", line=row.line, value=row.text)
    if len(columns) > 2 and all(is_number(cell) for row in rows[:_SAMPLE] for cell in row.cells):
        raise InputError("table-of-numbers", rows=len(rows), columns=len(columns) + 2)


def _is_cut_short(name: str) -> bool:
    """What is left of `AB = 3` or `c(A, B) = 3`, when it is split as a table's row."""
    return name in ("=", ">", "&") or sum(map(name.count, "([{")) != sum(map(name.count, ")]}"))


def _other_columns(header: Row | None, rows: list[Row], ends: Ends, typed: bool) -> Columns:
    """The remaining columns by name, or by number where they have none. Cells such as `h=3` name their column."""
    columns: Columns = {}
    for column in range(min(WIDEST_LIST, max(len(row.cells) for row in chain([header or rows[0]], rows)))):
        name = header.cell(column) if header else ""
        texts = [row.cell(column) for row in rows] if column not in ends else []
        if not texts or not (name or column > min(ends) or not _counts_rows(texts)):
            continue
        if typed and _IN_BRACKETS.fullmatch(texts[0]):
            texts = [text.strip("()[]") for text in texts]
        if named := _NAMED_VALUE.fullmatch(texts[0]):
            name = name or named[1]
            texts = [
                found[2] if (found := _NAMED_VALUE.fullmatch(text)) and found[1] == named[1] else text for text in texts
            ]
        columns[name if name and name not in columns else str(column + 1)] = texts
    return columns


def _counts_rows(texts: list[str]) -> bool:
    """An unnamed column on the left is decoration only if it numbers the rows."""
    first = int(texts[0].rstrip(".)") != "0")
    return not any(texts) or all(text.rstrip(".)") == str(number) for number, text in enumerate(texts, first))
