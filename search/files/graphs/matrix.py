"""A table of distances, from the node of each row to the node of each column."""

from collections import Counter
from typing import NamedTuple

from search.errors import InputError
from search.files.graphs import margins
from search.files.graphs.directions import ANSWERS, BOTH, FORWARD, UNSAID
from search.files.graphs.estimates import Estimate
from search.files.graphs.parts import Parts, graph_file, names_in
from search.files.limits import check_edges
from search.files.native import ProblemFile
from search.files.numbers import is_number, read_numbers
from search.files.sheet import TOP, Row, Sheet
from search.files.source import Source
from search.files.words import TOTAL, names_h
from search.kinds.tour.problem import Tour

# These say that there is no edge. The others may also say that the cell is not filled in.
_INFINITE = frozenset(("∞", "inf", "inf.", "infinity", "oo", "m", "м", "-1", "-1.0", "−1"))
_NO_EDGE = _INFINITE | {"", "-", "–", "—", "x", "х", "*", ".", "nan", "none", "null"}

Costs = dict[tuple[int, int], float]


class Matrix(NamedTuple):
    names: list[str]
    rows: list[Row]  # In the order of the names, without their labels.
    around: list[Row]
    h: list[Estimate]


def find(sheet: Sheet) -> Matrix | None:
    """The matrix, if the table is one: with names above and to the left, on one side, or with none."""
    rows = sheet.rows
    if len(rows) > 2 and all(len(row.cells) == at + 1 and row.cells[at] == "0" for at, row in enumerate(rows)):
        return Matrix([str(at + 1) for at in range(len(rows))], rows, [], [])  # The lower half alone.
    for index, top in enumerate(rows[:TOP]):
        if index and len(rows[index - 1].cells) >= len(top.cells) > 1 and any(map(is_number, rows[index - 1].cells)):
            break  # The row above is data, not a title.
        if len(top.cells) < 2 or len(rows) - index > 3 * len(top.cells) + 2:
            continue
        below, footer = _without_footer(top, rows[index + 1 :])
        units = [row for row in below[:1] if not row.cells[0] and not any(map(is_number, row.cells))]
        headed, body, h = _without_h(top, below[len(units) :])
        above = [
            row for row in rows[:index] if row.cells not in ([str(size)] * 2 for size in (len(below), len(below) + 1))
        ]
        if found := _labelled(*_tidied(headed, body)):
            return Matrix(*found, above + units + footer, h)
        if found := _unlabelled(top, below):
            return Matrix(*found, above + footer, [])
    return None


def _without_footer(top: Row, below: list[Row]) -> tuple[list[Row], list[Row]]:
    """A row of totals may follow the matrix, and so may short rows, such as the start and goal."""
    end = len(below) - any(TOTAL.fullmatch(row.cells[0]) for row in below[-1:])
    while end >= len(top.cells) > 2 >= len(below[end - 1].cells):
        label = below[end - 1].cells[0]
        if (
            not is_number(top.cells[0])
            and label in top.cells
            and all(row.cells[0] != label for row in below[: end - 1])
        ):
            break  # A node's own row, with empty cells.
        end -= 1
    return below[:end], below[end:]


def _without_h(top: Row, below: list[Row]) -> tuple[Row, list[Row], list[Estimate]]:
    """A last column or row may hold h. A node called h would have both."""
    labels = [row.cells[0] for row in below]
    if len(below) > 1 and names_h(top.cells[-1]) and top.cells[-1] not in labels and set(labels) <= set(top.cells):
        at = len(below) + 1
        h = [Estimate(row.line, row.cells[0], " ".join(row.cells[at:])) for row in below if row.cell(at)]
        return Row(top.line, top.cells[:-1]), [Row(row.line, row.cells[:at]) for row in below], h
    if len(below) > 2 and names_h(labels[-1]) and labels[-1] not in top.cells and len(below[-1].cells) <= len(below):
        pairs = zip(top.cells[1 - len(below) :], below[-1].cells[1:], strict=False)
        return top, below[:-1], [Estimate(below[-1].line, name, value) for name, value in pairs if value]
    return top, below, []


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
    cells = (row.cell(index) for index, row in enumerate(rows))
    return bool(_stand_in(rows)) or all(_is_gap(cell) or not cell.strip("0.,") for cell in cells)


def _stand_in(rows: list[Row]) -> str | None:
    """A number such as 999 that fills the diagonal stands for infinity."""
    cells = {row.cell(index) for index, row in enumerate(rows)}
    mark = cells.pop() if len(cells) == 1 else ""
    return mark if len(mark) > 1 and (not mark.strip("9") or (len(mark) > 3 and mark.rstrip("0") == "1")) else None


def _unlabel(rows: list[Row]) -> list[Row]:
    return [Row(row.line, row.cells[1:]) for row in rows]


def _labelled(top: Row, below: list[Row]) -> tuple[list[str], list[Row]] | None:
    if is_number(top.cells[0]) and len(top.cells) != len(below):
        return None
    labels = [row.cells[0] for row in below]
    names = top.cells if top.cells[0] in labels and len(top.cells) <= len(labels) else top.cells[1:]
    known = set(names)
    shared = len(known.intersection(labels))
    if len(top.cells) == 2 < len(below):
        return None  # An edge above a table of h.
    if shared < 2 or 2 * shared < len(names) or not _holds_distances(_unlabel(below)):
        return None
    if is_number(names[0]) and top.cells[0] and not _has_empty_diagonal(_unlabel(below)):
        return None  # An edge list whose nodes are numbers.
    if _is_first_row(top, below):
        return None
    by_name: dict[str, Row] = {}
    for row, bare in zip(below, _unlabel(below), strict=True):
        if row.cells[0] not in known or row.cells[0] in by_name:
            raise InputError("matrix-row-name", line=row.line, name=row.cells[0])
        by_name[row.cells[0]] = bare
    if len(by_name) != len(names):
        missing = next((name for name in names if name not in by_name), None)
        raise InputError("matrix-column-name", line=top.line, name=missing or Counter(names).most_common(1)[0][0])
    return names, [by_name[name] for name in names]


def _is_first_row(top: Row, below: list[Row]) -> bool:
    """A symmetric matrix repeats its first row down its first column, just as a labelled one repeats its names."""
    corner, *names = top.cells
    if not _is_gap(corner) or any(row.cell(at) != corner for at, row in enumerate(below, 1)):
        return False
    if not all(is_number(name) or _is_gap(name) for name in names):
        return False
    counting = [{str(first + at) for at in range(len(names))} for first in (0, 1)]
    if set(names) in counting and corner.lower() not in _INFINITE:
        return False
    if not corner and all(names) and len(set(names)) == len(names):
        raise InputError("matrix-names-or-costs", line=top.line)
    return True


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


def read_graph(source: Source, sheet: Sheet, matrix: Matrix, parts: Parts) -> ProblemFile:
    names = matrix.names
    costs = _without_zeros(source, matrix, _costs(source, sheet, matrix))
    symmetric = _is_symmetric(costs)
    evident = BOTH if symmetric else _way_of_half(source, matrix, costs) if _is_half(costs) else FORWARD
    answer = {BOTH: "undirected", FORWARD: "directed"}.get(parts.way or evident)
    directed = source.ask("edges", ANSWERS, InputError("matrix-half"), answer) == "directed"
    parts.way = FORWARD if directed else BOTH
    parts.edges = [
        (names[row], names[column], cost)
        for (row, column), cost in costs.items()
        if directed or row <= column or costs.get((column, row)) != cost
    ]
    parts.nodes, parts.h = names + parts.nodes, matrix.h + parts.h
    margins.account_for(source, matrix.around, parts, len(parts.edges))
    return graph_file(source, parts)


def read_tour(source: Source, sheet: Sheet, matrix: Matrix, parts: Parts) -> ProblemFile:
    names = matrix.names
    costs = {(row, column): cost for (row, column), cost in _costs(source, sheet, matrix).items() if row != column}
    if _is_half({pair: cost for pair, cost in costs.items() if cost}):  # Zeros may fill the other half.
        costs = {(row, column): cost or costs.get((column, row), 0) for (row, column), cost in costs.items()}
    mirrored = _is_half(costs) or _is_symmetric(costs)
    parts.nodes = list(names)
    margins.account_for(source, matrix.around, parts, len(names))
    if parts.goal or parts.h or matrix.h:
        raise InputError("tour-has-no-goal" if parts.goal else "h-table-no-graph")

    def distance(row: int, column: int) -> float:
        cost = 0 if row == column else costs.get((row, column), costs.get((column, row)) if mirrored else None)
        if cost is None:
            raise InputError("tour-distance-missing", tail=names[row], head=names[column])
        return cost

    distances = tuple(tuple(distance(row, column) for column in range(len(names))) for row in range(len(names)))
    start = names_in(parts.start, dict.fromkeys(names), "start") or names
    return ProblemFile(Tour(tuple(names), distances, start[0]))


def _costs(source: Source, sheet: Sheet, matrix: Matrix) -> Costs:
    """The numbers, but for the zeros on the diagonal."""
    source.format = "matrix"
    # Before the slow work: an edge is at most two cells.
    check_edges(sum(not _is_gap(cell) and cell != "0" for row in matrix.rows for cell in row.cells) // 2)
    size, stand_in = len(matrix.names), _stand_in(matrix.rows)
    lower_half = all(len(row.cells) in (index, index + 1) for index, row in enumerate(matrix.rows))
    texts = {}
    for index, row in enumerate(source.watched(matrix.rows, 0.6, 0.85, every=20)):
        if len(row.cells) > size:
            raise InputError("table-extra-cell", line=row.line, found=len(row.cells), expected=size)
        if len(row.cells) < size and sheet.spaced and not lower_half:  # Spaces don't show which cell is empty.
            raise InputError("matrix-short-row", line=row.line, found=len(row.cells), expected=size)
        texts.update({(index, at): cell for at, cell in enumerate(row.cells) if not _is_gap(cell) and cell != stand_in})
    doubtful = (cell for row in matrix.rows for cell in row.cells if cell.startswith("-1") or cell in ("M", "М"))
    if mark := stand_in or next(doubtful, None):
        source.note("matrix-no-edge", value=mark)
    places = list(texts)
    values = read_numbers(
        source, list(texts.values()), lambda at: {"line": matrix.rows[places[at][0]].line}, sheet.usual_mark
    )
    for place, value in zip(places, values, strict=True):
        if value < 0:
            raise InputError("cost-below-zero", value=texts[place], line=matrix.rows[place[0]].line)
    return {place: value for place, value in zip(places, values, strict=True) if value or place[0] != place[1]}


def _without_zeros(source: Source, matrix: Matrix, costs: Costs) -> Costs:
    """Zeros mean "no edge" in an adjacency matrix, but are real costs where most gaps are marked another way."""
    zeros = sum(not cost for cost in costs.values())
    if not zeros:
        return costs
    pairs = len(matrix.names) * (len(matrix.names) - 1)
    gaps = (pairs // 2 if _is_half(costs) else pairs) - sum(row != column for row, column in costs)
    marked = sum(
        _is_gap(cell) for at, row in enumerate(matrix.rows) for cell in row.cells[:at] + row.cells[at + 1 :] if cell
    )
    evident = "no-edge" if not gaps else "free" if zeros <= marked or 3 * zeros <= gaps else None
    free = source.ask("zeros", ("no-edge", "free"), InputError("matrix-zeros-unclear"), evident) == "free"
    source.note("matrix-zeros-kept" if free else "matrix-zeros")
    return costs if free else {pair: cost for pair, cost in costs.items() if cost}


def _is_symmetric(costs: Costs) -> bool:
    return all(costs.get((column, row)) == cost for (row, column), cost in costs.items())


def _is_half(costs: Costs) -> bool:
    return len({row < column for row, column in costs if row != column}) == 1


def _way_of_half(source: Source, matrix: Matrix, costs: Costs) -> str:
    """Edges on one side of the diagonal are a table of distances, or a directed graph without cycles."""
    upper = next(row < column for row, column in costs if row != column)
    size = len(matrix.names)
    cells = ((row, column) for row in range(size) for column in range(row))
    other_half = {matrix.rows[row if upper else column].cell(column if upper else row) for row, column in cells}
    if all(cell.lower() in _INFINITE or is_number(cell) for cell in other_half):
        return FORWARD
    if other_half == {""} and 2 * len(costs) == size * (size - 1):
        if source.choices.edges is None:
            source.note("matrix-triangle")
        return BOTH
    return UNSAID
