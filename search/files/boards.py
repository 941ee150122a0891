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
from itertools import filterfalse
from typing import NamedTuple

from search.errors import InputError
from search.files.limits import MAX_PUZZLE_CHARACTERS, check_size
from search.files.source import line_at

Board = tuple[tuple[int, ...], ...]
Shape = tuple[int, int]
Grid = list[list[int]]

_BLANKS = "_*-–—−.xXхХ□·#bB"
_NAMED_BLANK = re.compile(r"\b(?:none|null|nan|blank|empty)\b", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]{1,3})(?:\.0+)?(?:[eE]\+?0+)?")
_DATE = re.compile(r"\b(?:19|20)\d\d-\d\d-\d\d|\b\d\d?[./]\d\d?[./](?:19|20)\d\d\b")
_RUN = re.compile(f"[0-9{re.escape(_BLANKS)}]{{2,}}")
_LABEL = re.compile(r"(?<!\w)[^\W\d_]{2,20}(?: [^\W\d_]{1,20}){0,3}(?: \d{1,3} ?[:=]| ?[:=])?")
_ARROW = re.compile(r"[-=]>|<-|[→⇒←]")
_ROW_END = re.compile(r"[\])}][ ,;]*|/|\\\\")
_IGNORED = str.maketrans("", "", "[({\"'`") | str.maketrans("│┃║&", "||||")
_GOAL_WORD = re.compile(
    r"goal|target|final|finish|\bend|result|desired|\bto:|цел[ье]|коне[чц]|ціль|мета|кін[ец]|итог|стало"
    r"|результат|получить|отримати",
    re.IGNORECASE,
)
_START_WORD = re.compile(r"start|init|начал|исход|старт|почат|вихід|было|було|дано|given|from:", re.IGNORECASE)

_IN_A_NAME = re.compile(r"(?<=[^\W\d_]{2})_(?=[^\W\d_]{2})")
_SIZE = re.compile(r"\s*(?:[nN] ?= ?)?(\d\d?)(?:[ \t,;xх×*]+(\d\d?))?[\s,;]*")
_HEXADECIMAL = re.compile(r"(?<![^\s,;|/:=\[('\"])(?:[\dA-F_*]{16}|[\dA-F_*]{4}|[\dA-F_*])(?![^\s,;|/\])'\"])", re.I)
_DASH_BETWEEN = re.compile(r"(?<=[\d_*])-(?=[\d_*])")
_NUMBERED = re.compile(r"^ *\d+[ \t]+\d+(?:,\d+){3,}(?:[ \t]+\d+)? *$", re.MULTILINE)


class _Row(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool


class _Size(NamedTuple):
    rows: int
    columns: int
    line: int

    def describes(self, board: Board) -> bool:
        """A single number may also count the cells or the tiles, and two may come in either order."""
        height, width = len(board), len(board[0])
        counts = self.rows == self.columns and self.rows in (height * width, height * width - 1)
        return counts or sorted(self[:2]) == sorted((height, width))


def parse_board(text: str, shape: Shape | None = None) -> Board:
    """One board. `shape` (rows, columns) folds a board typed in one line, which otherwise must be square."""
    boards = parse_boards(text, shape)
    if len(boards) > 1:
        raise InputError("board-one-expected")
    return boards[0]


def parse_boards(text: str, shape: Shape | None = None) -> list[Board]:
    """The start and, if there is a second board, the goal. `Tiles` checks that they hold the right tiles."""
    if found := _NUMBERED.search(text):
        raise InputError("board-extra-numbers", line=line_at(text, found.start()), value=found[0].strip())
    rows, size = _rows_and_size(text)
    if not rows:
        raise InputError("board-missing")
    if count := _many_boards(rows):
        raise InputError("board-too-many", count=count)
    tabs = "\t" in text
    halves = _halves(rows)
    grids = [_grid(half, tabs) for half in halves] if halves else _split(_grid(rows, tabs))
    boards = [_folded(grid, size[:2] if size else shape) for grid in grids]
    if size and not size.describes(boards[0]):
        raise InputError("board-size-line", line=size.line, rows=len(boards[0]), columns=len(boards[0][0]))
    return boards[::-1] if goal_comes_first(text) else boards


def resembles_board(text: str) -> bool:
    """Whether the text is a board or two, give or take one slip, rather than a table of edges."""
    if len(text) > MAX_PUZZLE_CHARACTERS:
        return False
    if len(re.findall(r"(?m)^ *\d\d? *(?:->|--|→|:)", text)) > 1:
        return False  # Nodes with their successors.
    rows, lines = _rows_and_size(text)[0], text.splitlines()
    if any(re.search("[:=]", lines[line - 1]) for line in {row.line for row in rows if len(row.cells) == 1}):
        return False  # Numbers that stand one by one after names are costs.
    return bool(_NUMBERED.search(text)) or _slips(rows) <= 1 or bool(_many_boards(rows))


def _many_boards(rows: list[_Row]) -> int:
    """How many boards follow each other, if more than two do."""
    tiles = [_tile_or_none(cell) for row in rows for cell in row.cells]
    size = len(set(tiles))
    if size < 6 or len(tiles) < 3 * size:
        return 0
    whole = all(set(tiles[first : first + size]) == set(range(size)) for first in range(0, len(tiles), size))
    return len(tiles) // size if whole else 0


def _slips(rows: list[_Row]) -> float:
    """How far the rows are from one board or two."""
    return min(_absent(rows, 1), _absent(rows, 2), 1 if _halves(rows) else math.inf)


def _rows_and_size(text: str) -> tuple[list[_Row], _Size | None]:
    """A first line such as `3` or `4 4` is the size, if the rest makes better boards without it."""
    check_size(len(text), MAX_PUZZLE_CHARACTERS)
    text = _IN_A_NAME.sub(" ", unicodedata.normalize("NFKC", text))
    lines = _in_decimal(_NAMED_BLANK.sub("0", text)).splitlines()
    lines = ["" if _is_title(line) else re.sub(r"^ *\d+\) ", "", line) for line in lines]
    dashed = "".join(line for line in lines if _DASH_BETWEEN.search(line))
    if dashed.count("-") > 2 or re.search(r"[0_*]", dashed):  # Or else a dash is the blank.
        lines = [_DASH_BETWEEN.sub(" ", line) for line in lines]
    rows = _best_rows(lines)
    if _slips(rows) and "#" in text:  # It begins a comment, unless it is the blank.
        bare = [line.partition("#")[0] for line in lines]
        lines, rows = min((lines, rows), (bare, _best_rows(bare)), key=lambda way: _slips(way[1]))
    if rows and _slips(rows) and (found := _SIZE.fullmatch(lines[rows[0].line - 1])):
        size = _Size(int(found[1]), int(found[2] or found[1]), rows[0].line)
        # The goal may have a size line of its own.
        below = ["" if line == found[0] and len(rows) == 2 * size.rows + 2 else line for line in lines[size.line :]]
        rest = _best_rows([""] * size.line + below)
        count = sum(len(row.cells) for row in rest)
        fits = count in (size.rows * size.columns, 2 * size.rows * size.columns)
        if _slips(rest) <= fits and (fits or not found[2] or len(rest[0].cells) > 3 or len(rest) == 3):
            return rest, size
    return rows, None


def _best_rows(lines: list[str]) -> list[_Row]:
    """`30 31 32` is three tiles on a large board, and three rows on a narrow one."""
    return min((_without_empty_columns(_rows(lines, runs)) for runs in (True, False)), key=_slips)


def _in_decimal(text: str) -> str:
    """The 15-puzzle may be written with A to F for 10 to 15."""
    digits = "".join(_HEXADECIMAL.findall(text)).upper()
    if len(set(digits)) < 15 or len(digits) > 36:
        return text

    def tiles(found: re.Match[str]) -> str:
        return " ".join(str(int(digit, 16)) if digit.isalnum() else digit for digit in found[0]) + "/" * (
            len(found[0]) > 1
        )

    return _HEXADECIMAL.sub(tiles, text)


def _absent(rows: list[_Row], boards: int) -> float:
    """How many tiles the rows lack to make that many boards."""
    tiles = [_tile_or_none(cell) for row in rows for cell in row.cells]
    size = -(-len(tiles) // boards)
    needed: Counter[int | None] = Counter(list(range(size)) * boards)
    absent = (needed - Counter(tiles)).total()
    if size < 4 or (size == 4 and absent and any(cell.isalpha() for row in rows for cell in row.cells)):
        return math.inf  # So few cells with a letter among them could be anything.
    return absent


def _halves(rows: list[_Row]) -> tuple[list[_Row], list[_Row]] | None:
    """The rows before and after the only gap, if they are two boards, perhaps typed in different ways."""
    gaps = [index for index, row in enumerate(rows) if index and row.after_gap]
    if len(gaps) != 1:
        return None
    halves = rows[: gaps[0]], rows[gaps[0] :]
    return halves if max(_absent(half, 1) for half in halves) <= 1 and _absent(rows, 1) else None


def is_only_digits(text: str) -> bool:
    """One line of numbers, or lines of bare digits: a board, however mistyped, for no graph looks so."""
    return bool(re.fullmatch(r"[\d_*,;/ ]+|[\d_*\n]+|[\[(][\d\s,;]+[\])]", text.strip()))


def goal_comes_first(text: str) -> bool:
    """By an arrow, or by the captions above, below or before the boards. A longer phrase is a title."""
    goal, start = _GOAL_WORD.search(text), _START_WORD.search(text)
    if re.search("<-|←", text) or (goal and start and len(re.findall(r"\d", text[goal.end() : start.start()])) > 2):
        return True
    below = False
    lines = text.strip().splitlines()
    # With no caption under the last board, each caption belongs to the board after it.
    only_start = start and not goal and re.search(r"\d", lines[-1])
    for index, line in enumerate(lines):
        caption = re.split(r"\d", line, maxsplit=1)[0]
        goal, start = _GOAL_WORD.search(caption), _START_WORD.search(caption)
        words = len(re.findall(r"\w+", caption))
        if goal and start and words <= 4:
            return goal.start() < start.start()
        if (goal or start) and words <= 2 and not below:
            return goal is not None
        if start and only_start and words <= 2:
            return len(re.findall(r"\d", "".join(filterfalse(_is_title, lines[:index])))) > 2
        below |= bool(re.search(r"\d", line)) and not _is_title(line)
    return False


def _rows(lines: list[str], runs: bool) -> list[_Row]:
    side_by_side = sum(bool(re.search(r"\d", line)) for line in lines) > 2
    rows: list[_Row] = []
    gap = False
    for number, line in enumerate(lines, 1):
        # A row has two cells or more and one blank at most, so a line without digits is a caption or a border.
        if not re.search(r"\d", line):
            gap = True
            continue
        line = _ARROW.sub(" " if side_by_side else "/", _LABEL.sub("/", line.translate(_IGNORED)))
        for part in _ROW_END.split(line):
            for cells in _cells(part, runs):
                rows.append(_Row(number, cells, gap))
                gap = False
    return rows


def _is_title(line: str) -> bool:
    """Such as "Variant 12", "The 8-puzzle, task 3" or a date."""
    if _DATE.search(line):
        return True
    return bool(_LABEL.search(line)) and len(re.findall(r"\d", line)) < 4 and not re.search(r"\d\W+\d", line)


def _cells(part: str, runs: bool) -> list[list[str]]:
    """The rows in a piece of a line: several, if its separator stands between rows as in `1 2; 3 0`."""
    if not re.search(r"\d", part):
        return []
    separator = next((mark for mark in "\t;|," if mark in part), None)
    if separator is None:
        words = part.split()
        return [list(word) for word in words] if runs and _are_runs(words) else [words]
    pieces = [piece.strip() for piece in part.split(separator)]
    filled = [piece for piece in pieces if piece]
    if (runs and _are_runs(filled)) or any(re.search(r"[\s,;|]", piece) for piece in filled):
        return [row for piece in filled for row in _cells(piece, runs)]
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
    return None if cell.strip(_BLANKS) and cell != "-1" else 0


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
