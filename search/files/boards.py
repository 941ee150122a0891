"""Boards as people type them.

>>> parse_board("283 164 7_5")
((2, 8, 3), (1, 6, 4), (7, 0, 5))
>>> parse_boards("[[1, 2], [0, 3]] -> 1 2 / 3 *")
[((1, 2), (0, 3)), ((1, 2), (3, 0))]
"""

import math
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from search.errors import InputError
from search.files.limits import MAX_PUZZLE_CHARACTERS, check_size

Board = tuple[tuple[int, ...], ...]
Shape = tuple[int, int]
Grid = list[list[int]]

_BLANKS = "_*-–—−.xXхХ□·#"
_NAMED_BLANK = re.compile(r"\b(?:none|null|nan|blank|empty)\b", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]{1,3})(?:\.0+)?(?:[eE]\+?0+)?")
_DATE = re.compile(r"\b(?:19|20)\d\d-\d\d-\d\d|\b\d\d?[./]\d\d?[./](?:19|20)\d\d\b")
_RUN = re.compile(f"[0-9{re.escape(_BLANKS)}]{{2,}}")
_LABEL = re.compile(r"(?<!\w)[^\W\d_]{2,20}(?: [^\W\d_]{1,20}){0,3}(?: \d{1,3} ?[:=]| ?[:=])?")
_ARROW = re.compile(r"[-=]>|[→⇒]")
_ROW_END = re.compile(r"[\])}][ ,;]*|/|\\\\")
_IGNORED = str.maketrans("", "", "[({\"'`") | str.maketrans("│┃║&", "||||")
_GOAL_WORD = re.compile(r"goal|target|final|цел[ье]|конеч|ціль|мета|кінц", re.IGNORECASE)
_START_WORD = re.compile(r"start|init|начал|исход|старт|почат|вихід", re.IGNORECASE)


class _Row(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool


def parse_board(text: str, shape: Shape | None = None) -> Board:
    """One board. `shape` (rows, columns) folds a board typed in one line, which otherwise must be square."""
    boards = parse_boards(text, shape)
    if len(boards) > 1:
        raise InputError("board-one-expected")
    return boards[0]


def parse_boards(text: str, shape: Shape | None = None) -> list[Board]:
    """The start and, if there is a second board, the goal. `Tiles` checks that they hold the right tiles."""
    rows = _without_empty_columns(_rows(text))
    if not rows:
        raise InputError("board-missing")
    tabs = "\t" in text
    halves = _halves(rows)
    grids = [_grid(half, tabs) for half in halves] if halves else _split(_grid(rows, tabs))
    boards = [_folded(grid, shape) for grid in grids]
    return boards[::-1] if _goal_comes_first(text) else boards


def resembles_board(text: str) -> bool:
    """Whether the text is a board or two, give or take one slip, rather than a table of edges."""
    if len(text) > MAX_PUZZLE_CHARACTERS:
        return False
    rows = _without_empty_columns(_rows(text))
    return _absent(rows, 1) <= 1 or _absent(rows, 2) <= 1 or _halves(rows) is not None


def _absent(rows: list[_Row], boards: int) -> float:
    """How many tiles the rows lack to make that many boards."""
    tiles = [_tile_or_none(cell) for row in rows for cell in row.cells]
    size = -(-len(tiles) // boards)
    needed: Counter[int | None] = Counter(list(range(size)) * boards)
    return (needed - Counter(tiles)).total() if size >= 4 else math.inf


def _halves(rows: list[_Row]) -> tuple[list[_Row], list[_Row]] | None:
    """The rows before and after the only gap, if they are two boards, perhaps typed in different ways."""
    gaps = [index for index, row in enumerate(rows) if index and row.after_gap]
    if len(gaps) != 1:
        return None
    halves = rows[: gaps[0]], rows[gaps[0] :]
    return halves if max(_absent(half, 1) for half in halves) <= 1 and _absent(rows, 1) else None


def is_only_digits(text: str) -> bool:
    """One line of numbers, or lines of bare digits: a board, however mistyped, for no graph looks so."""
    return bool(re.fullmatch(r"[\d_*,;/ ]+|[\d_*\n]+|[\[(][][()\d\s,;]+", text.strip()))


def _goal_comes_first(text: str) -> bool:
    goal, start = _GOAL_WORD.search(text), _START_WORD.search(text)
    return bool(goal and start and re.search(r"\d", text[goal.end() : start.start()]))


def _rows(text: str) -> list[_Row]:
    check_size(len(text), MAX_PUZZLE_CHARACTERS)
    lines = _NAMED_BLANK.sub("0", unicodedata.normalize("NFKC", text)).splitlines()
    side_by_side = sum(bool(re.search(r"\d", line)) for line in lines) > 2
    rows: list[_Row] = []
    gap = False
    for number, line in enumerate(lines, 1):
        # A row has two cells or more and one blank at most, so a line without digits is a caption or a border.
        if not re.search(r"\d", line) or _is_title(line):
            gap = True
            continue
        line = _ARROW.sub(" " if side_by_side else "/", _LABEL.sub("/", line))
        for part in _ROW_END.split(line.translate(_IGNORED)):
            for cells in _cells(part):
                rows.append(_Row(number, cells, gap))
                gap = False
    return rows


def _is_title(line: str) -> bool:
    """Such as "Variant 12", "The 8-puzzle, task 3" or a date."""
    if _DATE.search(line):
        return True
    return bool(_LABEL.search(line)) and len(re.findall(r"\d", line)) < 4 and not re.search(r"\d\W+\d", line)


def _cells(part: str) -> list[list[str]]:
    """The rows in a piece of a line: several, if its separator stands between rows as in `1 2; 3 0`."""
    if not re.search(r"\d", part):
        return []
    separator = next((mark for mark in "\t;|," if mark in part), None)
    if separator is None:
        words = part.split()
        return [list(word) for word in words] if _are_runs(words) else [words]
    pieces = [piece.strip() for piece in part.split(separator)]
    filled = [piece for piece in pieces if piece]
    if _are_runs(filled) or any(re.search(r"[\s,;|]", piece) for piece in filled):
        return [row for piece in filled for row in _cells(piece)]
    return [pieces]


def _are_runs(words: list[str]) -> bool:
    """Whether each word is a row of one-digit tiles, as in `283 164 705`, and not a number up to 24."""
    if not all(_RUN.fullmatch(word) and re.search(r"\d", word) for word in words):
        return False
    if any(re.fullmatch(r"\d+\.0+", word) and len(word) < 5 for word in words):
        return False
    return len(words) == 1 or any(len(word) > 2 or not word.isdigit() or word > "24" for word in words)


def _tile_or_none(cell: str) -> int | None:
    if number := _NUMBER.fullmatch(cell):
        return int(number[1])
    return None if cell.strip(_BLANKS) else 0


def _tile(cell: str, line: int) -> int:
    if (tile := _tile_or_none(cell)) is None:
        raise InputError("board-bad-cell", line=line, value=cell)
    return tile


def _grid(rows: list[_Row], tabs: bool) -> Grid:
    grid = [[_tile(cell, row.line) for cell in row.cells] for row in rows]
    # Copying from a spreadsheet through an editor drops the tab before an empty last cell.
    if tabs and len(grid[-1]) == len(grid[0]) - 1 and 0 not in grid[-1]:
        grid[-1].append(0)
    # One board in a single line, and the other in rows.
    *shorter, longest = sorted(map(len, grid))
    if len(shorter) > 1 and longest == sum(shorter) and shorter[0] == shorter[-1]:
        return [part for row in grid for part in _chunks(row, shorter[0])]
    for row, tiles in zip(rows, grid, strict=False):
        if len(tiles) != len(grid[0]):
            raise InputError("board-ragged", line=row.line, found=len(tiles), expected=len(grid[0]))
    return grid


def _without_empty_columns(rows: list[_Row]) -> list[_Row]:
    if len(rows) == 1:
        cells = rows[0].cells
        return [rows[0]._replace(cells=cells[:-1])] if not cells[-1] and "0" in cells else rows
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    return [row._replace(cells=[cell for index, cell in enumerate(row.cells) if index in used]) for row in rows]


def _split(grid: Grid) -> list[Grid]:
    """One board, or two where most tiles come twice: one below the other, or side by side."""
    tiles = [tile for row in grid for tile in row]
    if len(tiles) < 8 or len(set(tiles)) > len(tiles) // 2 + 1:
        return [grid]
    height, width = len(grid), len(grid[0])
    ways = []
    if height % 2 == 0:
        ways.append([grid[: height // 2], grid[height // 2 :]])
    if width % 2 == 0:
        ways.append([[row[: width // 2] for row in grid], [row[width // 2 :] for row in grid]])
    whole = [way for way in ways if all(map(_has_no_repeats, way))]
    if len(whole) > 1 and height > 2 and width > 2:
        raise InputError("board-two-ways")
    return (whole or ways or [[grid]])[0]


def _has_no_repeats(grid: Grid) -> bool:
    return len({tile for row in grid for tile in row}) == len(grid) * len(grid[0])


def _folded(grid: Grid, shape: Shape | None) -> Board:
    if len(grid) == 1 or len(grid[0]) == 1:
        tiles = [tile for row in grid for tile in row]
        side = math.isqrt(len(tiles))
        if shape and shape[0] * shape[1] == len(tiles):
            grid = _chunks(tiles, shape[1])
        elif side * side == len(tiles):
            grid = _chunks(tiles, side)
        else:
            raise InputError("board-shape", count=len(tiles))
    return tuple(map(tuple, grid))


def _chunks(tiles: list[int], width: int) -> Grid:
    return [tiles[first : first + width] for first in range(0, len(tiles), width)]
