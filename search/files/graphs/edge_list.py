"""A table with an edge in each row: two ends and, usually, a cost."""

import re
from collections import Counter
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from search.errors import InputError
from search.files.graphs.assemble import oriented
from search.files.graphs.costs import column_costs, names_a_cost
from search.files.graphs.sheet import TOP, TOTAL, WIDEST_LIST, Row, Sheet
from search.files.memory import release
from search.files.native import ProblemFile
from search.files.numbers import is_number
from search.files.source import Source
from search.kinds.graph.problem import Edge, Graph

_NODE = r"(?:node|vertex|city|вершина|узел|вузол|город|місто|пункт)"
_TAIL = re.compile(
    rf"(?:from|source|src|origin|start|tail|parent|откуда|из|от|источник|начало|звідки|від|з|джерело|початок)"
    rf"(?:[ _]?(?:{_NODE}|id))?|{_NODE}[ _]?[1aа]"
)
_HEAD = re.compile(
    rf"(?:to|target|dst|dest|destination|end|head|child|куда|в|до|цель|конец|куди|ціль|кінець)"
    rf"(?:[ _]?(?:{_NODE}|id))?|{_NODE}[ _]?[2bб]"
)
_COUNTERS = ("", "#", "№", "id", "no", "index")


def read(source: Source, sheet: Sheet) -> ProblemFile:
    header, first = _header(sheet.rows)
    rows = sheet.rows[first:]
    tail, head = _ends(header, rows)
    skipped = [row for row in sheet.rows[:first] if row is not header]
    skipped += [rows.pop(at) for at in (0, -1) if rows and _is_remark(rows[at], tail, head)]
    if not rows:
        raise InputError("file-no-edges")
    _check(header, rows, tail, head)
    if header:
        source.note("columns", line=header.line, tail=header.cell(tail), head=header.cell(head))
    if skipped:
        source.note("lines-skipped", lines=", ".join(str(row.line) for row in skipped))

    columns = _other_columns(header, rows, tail, head)
    if not header:
        _check_unnamed(sheet, rows, columns, {row.cells[end] for row in rows for end in (tail, head)})
    costs = column_costs(source, columns, len(rows), lambda index: {"line": rows[index].line}, sheet.usual_mark)
    edges = [(row.cells[tail], row.cells[head], cost) for row, cost in zip(rows, costs, strict=True)]
    edges, directed = oriented(source, edges, _ways(source, sheet, columns, edges))
    graph = Graph(edges=tuple(edges), directed=directed)
    release(edges)
    return ProblemFile(graph)


def _column(header: Row, pattern: re.Pattern[str]) -> int | None:
    return next((index for index, cell in enumerate(header.cells) if pattern.fullmatch(cell.lower())), None)


def _has_number(row: Row) -> bool:
    return any(map(is_number, row.cells))


def names_both_ends(row: Row) -> bool:
    ends = _column(row, _TAIL), _column(row, _HEAD)
    # A single letter, such as В, is likelier a node.
    return None not in ends and not _has_number(row) and max(map(len, row.cells)) > 1


def _header(rows: list[Row]) -> tuple[Row | None, int]:
    """The row of column names, if any, and the index of the first row of data."""
    for index, row in enumerate(rows[:TOP]):
        if names_both_ends(row):
            return row, index + 1
    sample = rows[:1000]
    widths = Counter(len(row.cells) for row in sample if len(row.cells) > 1)
    if not widths:
        raise InputError("file-unknown")
    width = max(widths, key=lambda cells: (widths[cells], cells))
    numbered = 2 * sum(map(_has_number, sample)) >= sum(widths.values())
    first = next(
        (index for index, row in enumerate(sample) if len(row.cells) >= width and _has_number(row) == numbered), 0
    )
    # A row above that shares a node with the data is an edge with a slip in it, not a heading.
    names = {cell for row in rows[first:] for cell in row.cells} if first else set()
    while first and _is_edge(rows[first - 1], names):
        first -= 1
    above = next((row for row in reversed(rows[:first]) if not _is_remark(row, 0, 1)), None)
    return (above if above and len(above.cells) >= width else None), first


def _is_edge(row: Row, names: set[str]) -> bool:
    return len(row.cells) > 1 and not names.isdisjoint(row.cells[:2]) and not any(map(names_a_cost, row.cells[2:]))


def _ends(header: Row | None, rows: list[Row]) -> tuple[int, int]:
    if header and (tail := _column(header, _TAIL)) is not None and (head := _column(header, _HEAD)) is not None:
        return tail, head
    sample = rows[:1000]
    columns = [
        column
        for column in range(min(WIDEST_LIST, max(len(row.cells) for row in sample)))
        if any(row.cell(column) for row in sample)
        and not (header and (header.cell(column).lower() in _COUNTERS or names_a_cost(header.cell(column))))
    ]
    words = [column for column in columns if not any(is_number(row.cell(column)) for row in sample)]
    if len(words) >= 2 and (words[0] == columns[0] or words[1] == words[0] + 1):
        return words[0], words[1]
    if len(columns) < 2 or any(_all_numbers(sample, column) for column in columns[:2] if set(words) & set(columns[:2])):
        raise InputError("table-no-ends", line=(header or rows[0]).line)
    return columns[0], columns[1]


def _all_numbers(rows: list[Row], column: int) -> bool:
    return all(is_number(row.cell(column)) for row in rows)


def _is_remark(row: Row, tail: int, head: int) -> bool:
    """A row of units, or of totals."""
    ends = [cell for cell in (row.cell(tail), row.cell(head)) if cell]
    return (not ends and not _has_number(row)) or (len(ends) < 2 and any(map(TOTAL.fullmatch, row.cells)))


def _check(header: Row | None, rows: list[Row], tail: int, head: int) -> None:
    width = len(header.cells) if header else WIDEST_LIST
    # `A,B,1,5` may be 1.5. A header that names no cost may still have costs below it.
    width += width == 2
    for row in rows:
        if not row.cell(tail) or not row.cell(head):
            raise InputError("table-end-missing", line=row.line, value=" ".join(row.cells).strip())
        if len(row.cells) > width and any(map(is_number, row.cells[width:])):
            raise InputError("table-extra-cell", line=row.line, found=len(row.cells), expected=width)


def _check_unnamed(sheet: Sheet, rows: list[Row], columns: dict[str, list[str]], nodes: set[str]) -> None:
    """Prose and lists of neighbours also split into cells. Reading their first two would lose the rest."""
    if not any(map(_has_number, rows)) and not sheet.arrows and (len(rows) == 1 or (columns and sheet.spaced)):
        raise InputError("file-unknown")
    for texts in columns.values():
        for row, text in zip(rows, texts, strict=True):
            if text in nodes and not is_number(text):
                raise InputError("table-third-node", line=row.line, name=text)


def _other_columns(header: Row | None, rows: list[Row], tail: int, head: int) -> dict[str, list[str]]:
    """The remaining columns by name, or by number where they have none."""
    columns: dict[str, list[str]] = {}
    for column in range(min(WIDEST_LIST, max(len(row.cells) for row in chain([header or rows[0]], rows)))):
        name = header.cell(column) if header else ""
        if column not in (tail, head) and (name or column > min(tail, head)):
            columns[name if name and name not in columns else str(column + 1)] = [row.cell(column) for row in rows]
    return columns


def _ways(source: Source, sheet: Sheet, columns: dict[str, list[str]], edges: list[Edge]) -> list[str] | None:
    """Edges run both ways unless the table shows otherwise: by arrows, Gephi's Type column, or listing each way."""
    for texts in columns.values():
        if all(text.lower() in ("directed", "undirected") for text in texts):
            return ["forward" if text.lower() == "directed" else "both" for text in texts]
    returning = _listed_in_reverse(edges)
    if sheet.arrows or (returning.any() and returning.all()):
        return ["forward"] * len(edges)
    if source.choices.edges is None:
        source.note("direction-doubtful" if returning.any() else "direction-assumed")
    return None


def _listed_in_reverse(edges: list[Edge]) -> NDArray[np.bool_]:
    """For each edge but loops, whether another runs the other way. A set of pairs would hold the GIL as it grew."""
    numbers: dict[str, int] = {}
    ends = (numbers.setdefault(end, len(numbers)) for tail, head, _ in edges if tail != head for end in (tail, head))
    tails, heads = np.fromiter(ends, np.int64).reshape(-1, 2).T
    listed, reverse = np.sort(tails << 32 | heads), np.sort(heads << 32 | tails)
    return listed.searchsorted(reverse, "right") > listed.searchsorted(reverse)
