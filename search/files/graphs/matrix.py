"""A table of distances, from the node of each row to the node of each column."""

from collections import Counter
from typing import NamedTuple

from search.errors import InputError
from search.files.graphs.assemble import choose_direction
from search.files.graphs.sheet import TOP, TOTAL, Row, Sheet
from search.files.limits import check_edges
from search.files.native import ProblemFile
from search.files.numbers import is_number, read_numbers
from search.files.source import Source
from search.kinds.graph.problem import Graph
from search.kinds.tour.problem import Tour

_NO_EDGE = frozenset(("", "-", "–", "—", "∞", "inf", "infinity", "x", "х", "*", "."))

Costs = dict[tuple[int, int], float]


class Matrix(NamedTuple):
    names: list[str]
    rows: list[Row]  # In the order of the names, without their labels.
    skipped: list[Row]


def find(sheet: Sheet) -> Matrix | None:
    """The matrix, if the table is one: with names above and to the left, on one side, or with none."""
    rows = sheet.rows
    totals = [row for row in rows[-1:] if TOTAL.fullmatch(row.cells[0])]
    for index, top in enumerate(rows[:TOP]):
        below = rows[index + 1 : len(rows) - len(totals)]
        if index and len(rows[index - 1].cells) >= len(top.cells) > 1 and any(map(is_number, rows[index - 1].cells)):
            break  # The row above is data, not a title.
        if len(top.cells) < 2 or len(below) > 2 * len(top.cells):
            continue
        units = [row for row in below[:1] if not row.cells[0] and not any(map(is_number, row.cells))]
        if found := _labelled(*_tidied(top, below[len(units) :])) or _unlabelled(top, below):
            return Matrix(*found, rows[:index] + units + totals)
    return None


def _tidied(top: Row, below: list[Row]) -> tuple[Row, list[Row]]:
    """With the names of the rows on the left, and without a last column of totals or remarks."""
    size = len(below)
    ends = [row.cell(size) for row in below]
    if size > 1 and len(top.cells) <= size + 1 and set(ends) == set(top.cells[:size]) and all(ends):
        top, *below = (Row(row.line, [row.cell(size), *row.cells[:size]]) for row in (top, *below))
    elif size > 1 and len(top.cells) == size + 2 and {row.cells[0] for row in below} == set(top.cells[1:-1]):
        is_extra = TOTAL.fullmatch(top.cells[-1]) or not any(is_number(row.cell(size + 1)) for row in below)
        top, *below = (Row(row.line, row.cells[: size + 1]) if is_extra else row for row in (top, *below))
    return top, below


def _holds_distances(rows: list[Row]) -> bool:
    cells = [cell for row in rows[:20] for cell in row.cells[:20]]
    return any(map(is_number, cells)) and 4 * sum(is_number(cell) or _is_gap(cell) for cell in cells) >= 3 * len(cells)


def _is_gap(cell: str) -> bool:
    return cell.lower() in _NO_EDGE


def _has_empty_diagonal(rows: list[Row]) -> bool:
    return all(_is_gap(cell) or not cell.strip("0.,") for cell in (row.cell(index) for index, row in enumerate(rows)))


def _unlabel(rows: list[Row]) -> list[Row]:
    return [Row(row.line, row.cells[1:]) for row in rows]


def _labelled(top: Row, below: list[Row]) -> tuple[list[str], list[Row]] | None:
    if is_number(top.cells[0]) and len(top.cells) != len(below):
        return None
    labels = [row.cells[0] for row in below]
    names = top.cells if top.cells[0] in labels and len(top.cells) <= len(labels) else top.cells[1:]
    known = set(names)
    shared = len(known.intersection(labels))
    if shared < 2 or 2 * shared < len(names) or not _holds_distances(_unlabel(below)):
        return None
    if is_number(names[0]) and top.cells[0] and not _has_empty_diagonal(_unlabel(below)):
        return None  # An edge list whose nodes are numbers.
    by_name: dict[str, Row] = {}
    for row, bare in zip(below, _unlabel(below), strict=True):
        if row.cells[0] not in known or row.cells[0] in by_name:
            raise InputError("matrix-row-name", line=row.line, name=row.cells[0])
        by_name[row.cells[0]] = bare
    if len(by_name) != len(names):
        missing = next((name for name in names if name not in by_name), None)
        raise InputError("matrix-column-name", line=top.line, name=missing or Counter(names).most_common(1)[0][0])
    return names, [by_name[name] for name in names]


def _unlabelled(top: Row, below: list[Row]) -> tuple[list[str], list[Row]] | None:
    size = len(below) + 1
    if size > len(top.cells) + 1:
        return None
    rows = [top, *below]
    if len(top.cells) == size and _holds_distances(rows[:1]) and _holds_distances(rows) and _has_empty_diagonal(rows):
        return [str(number + 1) for number in range(size)], rows
    if (
        len(top.cells) == size + 1
        and size > 2
        and _holds_distances(_unlabel(rows))
        and _has_empty_diagonal(_unlabel(rows))
    ):
        return [row.cells[0] for row in rows], _unlabel(rows)
    if len(top.cells) == len(below) and _holds_distances(below) and _has_empty_diagonal(below):
        return top.cells, below
    return None


def read(source: Source, sheet: Sheet, matrix: Matrix) -> ProblemFile:
    # Before the slow work: an edge is at most two cells.
    check_edges(sum(cell not in _NO_EDGE and cell != "0" for row in matrix.rows for cell in row.cells) // 2)
    if matrix.skipped:
        source.note("lines-skipped", lines=", ".join(str(row.line) for row in matrix.skipped))
    costs = _costs(source, sheet, matrix)
    pairs = len(matrix.names) * (len(matrix.names) - 1)
    triangle = len({row < column for (row, column), cost in costs.items() if cost}) == 1 and 2 * len(costs) <= pairs
    if source.choose("kind", ("graph", "tour"), "graph") == "tour":
        return _tour(matrix.names, costs, triangle or _is_symmetric(costs))
    if not all(costs.values()):
        # Zeros mean "no edge" in an adjacency matrix, but are real costs where gaps are marked another way.
        has_gaps = len(costs) != (pairs // 2 if triangle else pairs)
        source.note("matrix-zeros-kept" if has_gaps else "matrix-zeros")
        costs = costs if has_gaps else {pair: cost for pair, cost in costs.items() if cost}
    if triangle and source.choices.edges is None:
        source.note("matrix-triangle")
    return _graph(source, matrix.names, costs, triangle or _is_symmetric(costs))


def _is_symmetric(costs: Costs) -> bool:
    return all(costs.get((column, row)) == cost for (row, column), cost in costs.items())


def _graph(source: Source, names: list[str], costs: Costs, symmetric: bool) -> ProblemFile:
    directed = choose_direction(source, usually=not symmetric)
    edges = [
        (names[row], names[column], cost)
        for (row, column), cost in costs.items()
        if directed or row < column or costs.get((column, row)) != cost
    ]
    check_edges(len(edges))
    return ProblemFile(Graph(tuple(names), tuple(edges), directed=directed))


def _costs(source: Source, sheet: Sheet, matrix: Matrix) -> Costs:
    """The numbers off the diagonal."""
    texts = {}
    for index, row in enumerate(source.watched(matrix.rows, 0.6, 0.85, every=20)):
        if len(row.cells) > len(matrix.names):
            raise InputError("table-extra-cell", line=row.line, found=len(row.cells), expected=len(matrix.names))
        texts.update(
            {(index, column): cell for column, cell in enumerate(row.cells) if column != index and not _is_gap(cell)}
        )
    places = list(texts)
    values = read_numbers(
        source, list(texts.values()), lambda at: {"line": matrix.rows[places[at][0]].line}, sheet.usual_mark
    )
    for place, value in zip(places, values, strict=True):
        if value < 0:
            raise InputError("cost-below-zero", value=texts[place], line=matrix.rows[place[0]].line)
    return dict(zip(places, values, strict=True))


def _tour(names: list[str], costs: Costs, symmetric: bool) -> ProblemFile:
    def distance(row: int, column: int) -> float:
        cost = 0 if row == column else costs.get((row, column), costs.get((column, row)) if symmetric else None)
        if cost is None:
            raise InputError("cost-missing", tail=names[row], head=names[column])
        return cost

    distances = tuple(tuple(distance(row, column) for column in range(len(names))) for row in range(len(names)))
    return ProblemFile(Tour(tuple(names), distances, names[0]))
