"""The unlabelled lines around a graph's edges. Each is a count, the start and goal, a value of h, or a title."""

from itertools import groupby

from search.errors import InputError
from search.files.graphs.estimates import Estimate
from search.files.graphs.parts import Parts
from search.files.limits import check_edges
from search.files.numbers import is_number
from search.files.sheet import Row, Sheet
from search.files.source import Source
from search.files.words import TOTAL

Nodes = dict[str, None]


def account_for(source: Source, rows: list[Row], parts: Parts, listed: int, sheet: Sheet | None = None) -> list[Row]:
    """Add what the rows say to `parts`, or refuse one. `listed` is the number of edges that a count should give.

    `sheet` is given where a row of two names may be an edge that lacks its cost or its arrow.
    It returns the rows that are titles.
    """
    if not rows:
        return []
    nodes = parts.all_nodes()
    rows = [Row(row.line, list(filter(None, row.cells))) for row in rows]
    rows = _without_h(rows, parts, nodes)
    alone = [row.text for row in rows if row.text in nodes]
    if len(alone) == len(set(alone)) == len(nodes) > 2:  # All the nodes, one on each line.
        parts.nodes += alone
        rows = [row for row in rows if row.text not in nodes]
    titles, bare = [], []
    for row in rows:
        if len(row.cells) > 2 and len(row.cells) >= len(nodes) and nodes.keys() <= set(row.cells):
            parts.nodes += row.cells
        elif is_stop_mark(row, nodes) or _is_title(row, nodes):
            titles.append(row)
        elif all(map(str.isdecimal, row.cells)) or nodes.keys() >= set(row.cells):
            bare.append(row)
        else:
            raise InputError("line-unused", line=row.line, value=row.text)
    source.note_lines("lines-skipped", [row.line for row in titles])
    ends, counted = _without_counts(source, bare, parts, nodes, listed)
    if [len(row.cells) for row in bare] == [2, 1] and ends == bare[1:] and not parts.start:
        source.note_lines("lines-ends", [ends[0].line])  # Both counts are there, so a lone node is the start.
        parts.start = ends
    elif ends:
        _take_ends(source, ends, parts, None if counted else sheet)  # A count of edges leaves no room for another.
    return titles


def is_stop_mark(row: Row, nodes: Nodes) -> bool:
    """Programs that read until `-1` or `0 0 0` get files that end so."""
    return set(row.cells) in ({"0"}, {"-1"}) and (len(row.cells) > 1 or row.cells[0] not in nodes)


def _is_title(row: Row, nodes: Nodes) -> bool:
    if any(map(TOTAL.fullmatch, row.cells[:2])):
        return True
    runs = (len(list(run)) for numbers, run in groupby(row.cells, is_number) if numbers)
    if all(map(is_number, row.cells)) or max(runs, default=0) > 2:
        return False
    word = row.cells[0][:100]
    if len(row.cells) == 2 and any(word[:at] in nodes and word[at:].lstrip("-,") in nodes for at in range(len(word))):
        return False  # `AB 3` is an edge that lacks a space.
    # Prose may mention a node, but doesn't begin with one and a number, or with two.
    first = [cell in nodes and not cell.isdecimal() for cell in row.cells[:2]]
    prose = len(row.cells) > 3 and not all(first) and not any(map(is_number, row.cells))
    return prose or not (any(first) or row.cells[0] in nodes)


def _without_h(rows: list[Row], parts: Parts, nodes: Nodes) -> list[Row]:
    """Rows of a node and a number are h. Where nodes are numbers too, only a row for each node shows that."""
    pairs = [row for row in rows if len(row.cells) == 2 and is_number(row.cells[1])]
    if any(name.isdecimal() for name in nodes):
        runs = (pairs[first : first + len(nodes)] for first in (len(pairs) - len(nodes), 0, 1) if first >= 0)
        pairs = next((run for run in runs if {row.cells[0] for row in run} == nodes.keys()), [])
    else:  # A name that is no node is kept once the table has begun, to be refused as a slip.
        begin = next((index for index, row in enumerate(pairs) if row.cells[0] in nodes), len(pairs))
        pairs = [row for row in pairs[begin:] if not TOTAL.fullmatch(row.cells[0])]
    if len(pairs) < 2:
        return rows
    parts.h += [Estimate(row.line, *row.cells) for row in pairs]
    taken = {row.line for row in pairs}
    before = [row for row in rows if row.line < pairs[0].line][-1:]
    if before and before[0].cells == [str(len(pairs))] and before[0] is not rows[0]:
        taken.add(before[0].line)
    return [row for row in rows if row.line not in taken]


def _without_counts(source: Source, rows: list[Row], parts: Parts, nodes: Nodes, listed: int) -> tuple[list[Row], bool]:
    """The first number or two may count the nodes and the edges. What remains must be nodes.

    Also whether the edges were surely counted.
    """
    cells = [(row.line, cell) for row in rows for cell in row.cells]
    numbers = [cell for _, cell in cells[:2]]
    if source.choices.pair == "ends" and len(cells) == 2:
        taken = 0
    elif numbers[1:] == [str(listed)] and (all_nodes := numbered_nodes(numbers[0], nodes)):
        parts.nodes += [name for name in all_nodes if name not in nodes]
        taken = 2
    elif numbers == [str(listed), str(len(nodes))]:
        taken = 2
    else:
        is_count = bool(numbers) and numbers[0] in (str(listed), str(len(nodes)))
        taken = int(is_count and (len(cells) != 2 or numbers[0] not in nodes or numbers[1] not in nodes))
    source.note_lines("lines-counts", list({line for line, _ in cells[:taken]}))
    rest: dict[int, list[str]] = {}
    for line, cell in cells[taken:]:
        if cell not in nodes and cell not in parts.nodes:
            raise InputError("count-wrong", line=line, value=cell)
        rest.setdefault(line, []).append(cell)
    return [Row(*item) for item in rest.items()], taken == 2 or (taken == 1 and numbers[0] != str(len(nodes)))


def numbered_nodes(count: str, nodes: Nodes) -> list[str]:
    """All the nodes, if `count` can be their number. Numbered ones need not all have edges."""
    if count == str(len(nodes)):
        return list(nodes)
    if not count.isdecimal() or len(count) > 7 or not all(name.isdecimal() for name in nodes):
        return []
    check_edges(int(count) // 2)
    first = int("0" not in nodes)
    names = [str(number) for number in range(first, first + int(count))]
    return names if nodes.keys() <= set(names) else []


def _take_ends(source: Source, rows: list[Row], parts: Parts, sheet: Sheet | None) -> None:
    """`S G` on a line, or the start on one line and the goals on the next."""
    first = rows[0]
    if len(rows) == 1 and len(first.cells) == 2:
        start, goal = (Row(first.line, [cell]) for cell in first.cells)
    elif len(rows) == 2 and len(first.cells) == 1:
        start, goal = rows
    else:
        raise InputError("count-wrong" if first.text.isdecimal() else "line-unused", line=first.line, value=first.text)
    if sheet and len(rows[-1].cells) == 2 and source.choices.pair != "counts":  # Counts say where the edges end.
        # It looks just like an edge that has lost its cost, unless the user names the same start and goal.
        # Even that is too little in a spreadsheet, where a cell is easily left empty.
        given = zip((source.start, source.goal), (start, goal), strict=True)
        agree = sheet.spaced and not (parts.start or parts.goal)
        agree &= all(text == row.text for text, row in given)
        doubt = InputError("line-ends-or-edge", line=rows[-1].line, value=rows[-1].text)
        source.ask("pair", ("ends", "edge"), doubt, "ends" if agree else None)
    elif parts.start or parts.goal:
        raise InputError("line-unused", line=first.line, value=first.text)
    source.note_lines("lines-ends", list({start.line, goal.line}))
    parts.start, parts.goal = parts.start or [start], parts.goal or [goal]
