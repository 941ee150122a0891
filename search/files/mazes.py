"""Grids as text: mazes drawn in letters, tables of 0 and 1, and the maps of the Moving AI benchmarks."""

import re
from collections import Counter
from typing import NamedTuple

from search.errors import InputError
from search.files.native import ProblemFile
from search.files.source import Source, line_at
from search.kinds.grid.cells import MAX_SIDE, check_size
from search.kinds.grid.problem import Grid

MAP_OPENING = r"\s*+type +\w+\s+(?:height|width) +\d"

_WALLS = "#%█"
_LEGEND = dict.fromkeys(_WALLS, "#") | {sign: sign for sign in ".123456789"} | {" ": "."}
_ENDS = ({"S": "S", "G": "G"}, {"S": "S", "E": "G"}, {"A": "S", "B": "G"}, {"P": "S", "G": "G"})
_PACMAN = _LEGEND | {"P": "S", ".": "G"} | dict.fromkeys("oG1234", ".")  # Capsules and ghosts are not in the way.
_TERRAIN = dict.fromkeys(".GS", ".") | dict.fromkeys("@OTW", "#")

_FOREIGN = re.compile(rf"[^{_WALLS}. \d\t,;SGABEPsgo]")
_SEPARATED = re.compile(r"[^\s,;](?:(?:[\t,;] ?| +)[^\s,;])++[,;]?")
_BITS = re.compile(r"(\s*+(?=[\d ,;x×]*[2-9])\d+(?:[ ,;x×]+\d+)? *\n)?(\s*+\w+ *=)?([01SG\s,;'\"\[\]{}()]++)")
_SIZE = re.compile(r"\s*+\d++(?:[x×]\d++)?\s*")
_QUOTED = re.compile(r"'([^'\n]*+)'|\"([^\"\n]*+)\"")
_OTHER_WALLS = "*Xx"
# With digits and separators it would be a matrix, where these signs mean that there is no edge.
_ROW_OF_OTHER_WALLS = re.compile(
    rf"^((?:\w+ *=)?[ \t]*+)([{_OTHER_WALLS}.SGABEPsg \t,;'\"\[\]]++|(?!\d+x\d)[{_OTHER_WALLS}.SGABEPsg\d]++ *)$", re.M
)
_SAMPLED = 60  # lines


class _Row(NamedTuple):
    line: int
    cells: str


def is_maze(text: str) -> bool:
    """Whether most lines are rows of a maze. A board has a blank or two, and a list of edges few dots and walls."""
    text, _ = _with_usual_walls(text)
    lines = [line.strip() for line in _unquoted(text.split("\n", _SAMPLED)[:_SAMPLED]) if line.strip()]
    if len(lines) > 2 and _is_drawing(lines):
        return True
    rows = list(filter(_is_row, lines))
    signs = Counter("".join(rows))
    walls = sum(signs[wall] for wall in _WALLS)
    has_ends = signs["S"] == 1 and signs["G"] > 0 and signs["0"] + signs["A"] + signs["B"] == 0
    return 2 * len(rows) > len(lines) and ((walls > 0 and walls + signs["."] > 2) or has_ends)


def _with_usual_walls(text: str) -> tuple[str, str]:
    """Also the sign that stood for them, if any. Beside the usual walls, `*` and `X` are likelier a path or a goal."""
    if any(wall in text for wall in _WALLS) or not any(wall in text for wall in _OTHER_WALLS):
        return text, ""
    drawn = "".join(row[2] for row in _ROW_OF_OTHER_WALLS.finditer(text))
    wall = max(_OTHER_WALLS, key=drawn.count)
    if wall not in drawn:
        return text, ""
    return _ROW_OF_OTHER_WALLS.sub(lambda row: row[1] + row[2].replace(wall, "#"), text), wall


def _is_drawing(lines: list[str]) -> bool:
    """A maze in signs of its own, so that the message can say which signs are known."""
    framed = lines[0] == lines[-1] and len(lines[0]) > 3 and len(set(lines[0])) < 3 and " " not in lines[0]
    rows = [re.sub(r"[\s,;]", "", line) if _SEPARATED.fullmatch(line) else line for line in lines]
    signs = Counter("".join(rows))
    # All but its ends is wall or floor. Edges such as `A--B` differ only at their ends.
    rare = signs.total() - sum(count for _, count in signs.most_common(2))
    unframed = rare <= min(4, signs.total() // 4) and len({row[1:-1] for row in rows}) > 1 and ">" not in signs
    return (framed or unframed) and len(set(map(len, lines))) == 1 and not re.search(r"\d", "".join(lines))


def _unquoted(lines: list[str]) -> list[str]:
    """A program has each row as a string, or as a list of letters."""
    if not lines or not re.match(r"\s*(?:\w+ *= *)?[\[(]", next(filter(str.strip, lines), "")):
        return lines
    rows = ["".join(one or other for one, other in _QUOTED.findall(line)) for line in lines]
    rest = "".join(_QUOTED.sub("", line) for line in lines)
    is_list = re.fullmatch(r"\s*(?:\w+ *=)?[][()\s,]*", rest) and any(wall in row for row in rows for wall in _WALLS)
    return rows if is_list else lines


def _is_row(line: str) -> bool:
    """A slip is allowed, so that it gets a message about mazes."""
    if not line or len(_FOREIGN.findall(line)) > (len(line) > 2) + len(line) // 20:
        return False
    if line[0] in _WALLS and line[-1] in _WALLS:
        return True
    if not re.search(r"[\s,;]", line):
        return len(line) > 1
    has_floor = "." in line or any(wall in line[1:] for wall in _WALLS)
    return has_floor and (bool(_SEPARATED.fullmatch(line)) or not re.search(r"\d", line))


def read(source: Source) -> ProblemFile:
    if re.match(MAP_OPENING, source.text):
        return _map(source)
    source.format = "maze"
    text, wall = _with_usual_walls(source.text)
    rows, walls = _drawn_rows(source, text), dict.fromkeys(wall, "#")
    if wall:
        source.note("maze-walls", value=wall)
    signs = set().union(*(row.cells for row in rows))
    if "P" in signs and not signs & {"S", "A"} and (" " in signs or "G" not in signs):
        source.note("maze-pacman")
        return ProblemFile(_grid(rows, walls | _PACMAN))
    ends = max(_ENDS, key=lambda ends: len(ends.keys() & {sign.upper() for sign in signs}))
    return ProblemFile(_grid(rows, walls | _LEGEND | ends | {sign.lower(): end for sign, end in ends.items()}))


def _drawn_rows(source: Source, whole: str) -> list[_Row]:
    """A title or the size may stand above or below them."""
    lines = [_Row(number, line) for number, line in enumerate(_unquoted(_lines(whole)), 1)]
    inside = [row.line for row in lines if _is_row(row.cells.strip()) and not _SIZE.fullmatch(row.cells)]
    drawn = [row.line for row in lines if row.cells.strip()]
    first, last = (inside or drawn)[0], (inside or drawn)[-1]
    width = len(lines[first - 1].cells.rstrip())
    alike = [row.line for row in lines if len(row.cells.rstrip()) == width and not re.search(r"[a-zа-я]{3}", row.cells)]
    first, last = min([first, *alike]), max([last, *alike])
    # A row of spaces is floor, unless a wall shuts it out.
    while first > 1 and lines[first - 2].cells == " " * width and set(lines[first - 1].cells) - set(_WALLS):
        first -= 1
    while last < len(lines) and lines[last].cells == " " * width and set(lines[last - 1].cells) - set(_WALLS):
        last += 1
    texts = [row.cells for row in lines[first - 1 : last]]
    margin = min(len(text) - len(text.lstrip()) for text in texts if text.strip())
    texts = [text[margin:] for text in texts]
    if all(_SEPARATED.fullmatch(text.rstrip()) for text in texts if text):
        texts = [re.sub(r"[\s,;]", "", text) for text in texts]
    rows = [_Row(number, text) for number, text in enumerate(texts, first)]
    _skip(source, [row for row in lines if row.cells.strip() and not first <= row.line <= last], rows)
    return rows


def _lines(text: str) -> list[str]:
    if (count := text.strip().count("\n") + 1) > MAX_SIDE + _SAMPLED:
        check_size(count, len(text) // count)
    return text.split("\n")


def _skip(source: Source, around: list[_Row], rows: list[_Row]) -> None:
    size = {len(rows), len(rows[0].cells.rstrip())}
    for line, text in around:
        numbers = set(map(int, re.findall(r"\d{1,9}", text)))
        is_title = re.search(r"[^\W\d_]{3}", text) and len(re.findall(r"\d+", text)) < 2
        if not is_title and (numbers != size or re.search(r"(?i)start|goal|end|старт|цель|ціль", text)):
            raise InputError("maze-extra-line", line=line, value=text.strip())
    source.note_lines("lines-skipped", [row.line for row in around])


def _grid(rows: list[_Row], legend: dict[str, str], diagonal: bool = False, width: int | None = None) -> Grid:
    """Spaces past the end of a row are no cells."""
    width = width or Counter(len(row.cells.rstrip() or row.cells) for row in rows).most_common(1)[0][0]
    check_size(len(rows), width)
    cells, table = [], str.maketrans(legend)
    for line, text in rows:
        if len(text) < width or text[width:].strip():
            raise InputError("maze-ragged", line=line, length=len(text.rstrip()), expected=width)
        if strays := set(text[:width]) - legend.keys():
            column = min(map(text.index, strays))
            known = " ".join(sign for sign in legend if not sign.islower() and sign != " ")
            raise InputError("maze-sign", line=line, column=column + 1, value=text[column], known=known)
        cells.append(text[:width].translate(table))
    return Grid(tuple(cells), diagonal)


def _map(source: Source) -> ProblemFile:
    """Swamp is ground. Water can't be entered from ground, so it is a wall."""
    source.format = "movingai"
    heading = re.match(r"\s*+type +(\w+)\s+((?:(?:height|width) +\d{1,9}\s+){2})map *\n", source.text)
    size = {name: int(number) for name, number in re.findall(r"(\w+) +(\d+)", heading[2])} if heading else {}
    if heading is None or heading[1] != "octile" or len(size) != 2:
        raise InputError("map-heading")
    check_size(size["height"], size["width"])
    lines = _lines(source.text[heading.end() :].rstrip())
    if len(lines) != size["height"]:
        raise InputError("map-height", found=len(lines), expected=size["height"])
    source.note("map-cells")
    rows = [_Row(number, line) for number, line in enumerate(lines, line_at(source.text, heading.end()))]
    return ProblemFile(_grid(rows, _TERRAIN, diagonal=True, width=size["width"]))


class Bits(NamedTuple):
    """A table of 0 and 1, perhaps with S and G, and the line above it that gives its size."""

    rows: list[_Row]
    size: list[_Row]


def find_bits(text: str) -> Bits | None:
    """Its rows may be bare, separated by spaces or commas, or lists of a program."""
    found = _BITS.fullmatch(text)
    if found is None:
        return None
    ends = r"[^\]})]++" if "[" in found[3] or "{" in found[3] else r"[^\n]++"
    rows, line, offset = [], line_at(text, found.start(3)), 0
    for piece in re.finditer(ends, found[3]):
        cells = re.sub(r"[^01SG]+", " ", piece[0]).strip()
        if " " in cells and len(cells) != 2 * cells.count(" ") + 1:
            return None  # A number such as 10.
        if first := re.search("[01SG]", piece[0]):
            line += found[3].count("\n", offset, offset := piece.start() + first.start())
            rows.append(_Row(line, cells.replace(" ", "")))
    usual = Counter(len(row.cells) for row in rows).most_common(1)
    if len(rows) < 2 or usual[0][0] < 2 or 2 * usual[0][1] <= len(rows):
        return None
    return Bits(rows, [_Row(line_at(text, found.end(1) - 1), found[1])] if found[1] else [])


def read_bits(source: Source, bits: Bits) -> ProblemFile:
    source.format = "bits"
    _skip(source, bits.size, bits.rows)
    wall = source.choose("walls", ("1", "0"), "1") or "1"
    source.note("maze-walls", value=wall)
    return ProblemFile(_grid(bits.rows, {"0": ".", "1": ".", wall: "#", "S": "S", "G": "G"}))
