"""Reads an answer as a student writes it: a list of states, or of moves."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from search.common.names import PLATFORM_NAMES
from search.errors import InputError
from search.files.boards import parse_board
from search.kinds.tiles.problem import DIRECTIONS
from search.practice.notes import shortenings, table_rows, without_notes, without_numbering
from search.problems.problem import Move, Problem, State

MAX_CHARACTERS, MAX_ITEMS = 200_000, 2000

_ARROW = r"[-=]+>|[→⇒⟶]"
_BETWEEN_STACKS = rf"[\n;,]|{_ARROW}"
_REMARK = re.compile(r"\([^()]*\)")
_BETWEEN_NAMES = re.compile(rf"(?:{_ARROW}|\([^()]*\)|[\s,;>.\[\]{{}}'\"–—-])*")
_INSIDE_WORD = re.compile(r"(?<=\w)\w")
_WORDS = {
    "left": "l left ← л влево налево вліво ліворуч",
    "up": "u up ↑ вверх вгору угору",
    "right": "r right → п вправо направо праворуч",
    "down": "d down ↓ вниз униз",
}
_DIRECTION = {word: DIRECTIONS[name] for name, words in _WORDS.items() for word in words.split()}
_LOOK_ALIKES = str.maketrans("авсенікмортх", "abcehikmoptx")  # Cyrillic and Latin, as capitals.
_TABLE = re.compile(r"table|floor|ст[оі]л", re.IGNORECASE)


class Obstacle(NamedTuple):
    """Why a move can't be made: far (from the blank), edge, covered (by `other`), there (already) or nowhere."""

    reason: str
    piece: Any = None
    other: Any = None


class Reading(NamedTuple):
    """The states from the start on. If a move is impossible, they end with None, and `obstacle` says why."""

    states: list[State | None]
    obstacle: Obstacle | None = None


def read_states(problem: Any, text: str) -> list[State]:
    """States in the order written: a list, or the rows of a table of steps."""
    text = _tidied(problem, text)
    try:
        return _listed_states(problem, text)
    except InputError:
        for rows in table_rows(text.rstrip(".")):
            if _is_row(problem, rows[0]):
                return [_row_state(problem, row, number) for number, row in enumerate(_counted(rows), 1)]
        if text.endswith("."):  # Only now, as a dot may be a board's blank.
            return _listed_states(problem, text.rstrip("."))
        raise


def _is_row(problem: Any, row: str) -> bool:
    with suppress(InputError):
        _row_state(problem, row, 1)
        return True
    return False


def _row_state(problem: Any, row: str, number: int) -> State:
    for text in shortenings(row):
        with suppress(InputError):
            if len(states := _listed_states(problem, text)) == 1:
                return states[0]
    if problem.kind in ("graph", "tour"):
        _listed_states(problem, text)  # Its refusal says which name is unknown.
    raise InputError("answer-bad-state", number=number, value=row, start=problem.text(problem.starts[0]))


def _listed_states(problem: Any, text: str) -> list[State]:
    if problem.kind == "graph":
        return _counted(_names(problem.nodes, text))
    if problem.kind == "tour":
        return [_route(problem, item) for item in _items(text, r"[\n;]" if re.search("[\n;]", text) else ",")]
    items = _board_texts(problem, text) if problem.kind == "tiles" else _items(text, _BETWEEN_STACKS)
    return [_state(problem, item, number) for number, item in enumerate(_counted(items), 1)]


def read_solution(problem: Any, text: str) -> list[Reading]:
    """There are several readings where directions may be the blank's or the tiles', or the start is left out."""
    tidy = _tidied(problem, text)
    if problem.kind == "tour":
        route = _counted(_names(problem.cities, tidy))
        route = route if route[0] == problem.start else [problem.start, *route]
        route += [problem.start] * (len(route) == len(problem.cities) and route[-1] != problem.start)
        return [Reading([tuple(route[:length]) for length in range(1, len(route) + 1)])]
    if problem.kind == "tiles" and (readings := _tile_moves(problem, tidy)):
        return readings
    if problem.kind in ("blocks", "table") and _holds_block_moves(problem, tidy):
        return [_played(problem, [_block_move(problem, item) for item in _items(tidy, r"[\n;,]")])]
    states = read_states(problem, text)
    if states[0] in problem.starts:
        return [Reading(states)]
    return [Reading([start, *states]) for start in problem.starts]


def _tidied(problem: Any, text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise InputError("answer-too-long", limit=MAX_ITEMS)
    text = text.replace("\r", "").strip()
    if problem.kind in ("graph", "tour"):
        with suppress(InputError):  # A name may look like a note.
            _names(problem.nodes if problem.kind == "graph" else problem.cities, without_numbering(text))
            return without_numbering(text)
    return without_numbering(without_notes(text))


def _counted(items: list[Any]) -> list[Any]:
    if not items:
        raise InputError("answer-empty")
    if len(items) > MAX_ITEMS:
        raise InputError("answer-too-long", limit=MAX_ITEMS)
    return items


def _items(text: str, separator: str) -> list[str]:
    return _counted([item.strip() for item in re.split(separator, text) if item.strip()])


def _names(known: Iterable[str], text: str) -> list[str]:
    """Names may hold spaces and dashes, or be single letters run together, so take the longest that fits."""
    exact = {name: name for name in known}
    loose = {_loosely(name): name for name in exact} | {name.lower(): name for name in exact}
    lengths = sorted({len(name) for name in exact}, reverse=True)
    names, at = [], 0
    while at < len(text):
        pieces = [text[at : at + length] for length in lengths if at + length <= len(text)]
        if lengths != [1]:  # "A12" is not A1 followed by 2.
            pieces = [piece for piece in pieces if not _INSIDE_WORD.match(text, at + len(piece))]
        matches = (exact.get(piece) or loose.get(piece.lower()) or loose.get(_loosely(piece)) for piece in pieces)
        name = next(filter(None, matches), None)
        gap = _BETWEEN_NAMES.match(text, at)
        if name is not None:
            names.append(name)
            at += len(name)
        elif gap and gap.end() > at:
            at = gap.end()
        else:
            raise InputError("answer-unknown-name", value=re.split(r"[\s,;]", text[at:])[0])
    return names


def _loosely(name: str) -> str:
    return name.lower().translate(_LOOK_ALIKES)


def _route(problem: Any, text: str) -> State:
    return problem.parse(" ".join(_names(problem.cities, text)))


def _board_texts(problem: Any, text: str) -> list[str]:
    """A board is on one line, or on as many lines as it has rows."""
    boards: list[str] = []
    rows: list[str] = []
    for line in _items(text, rf"\n|{_ARROW}"):
        digits = len(re.findall(r"\d", line))
        if digits >= len("".join(map(str, range(1, problem.rows * problem.columns)))) and not rows:
            boards += _one_line_boards(problem, line)
        else:
            rows.append(line)
            if len(rows) == problem.rows:
                boards.append("\n".join(rows))
                rows = []
    return boards + ["\n".join(rows)] * bool(rows)


def _one_line_boards(problem: Any, line: str) -> list[str]:
    cells = problem.rows * problem.columns
    parts = _items(line, "[;,]" if "/" in line else r"[;,\s]")
    return parts if all(len(re.findall(r"\d", part)) >= cells - 1 for part in parts) else [line]


def _state(problem: Any, text: str, number: int) -> State:
    try:
        if problem.kind == "tiles":
            return problem.parse(problem.text(parse_board(text, (problem.rows, problem.columns))))
        return problem.parse(_spaced(problem, text) if problem.kind in ("blocks", "table") else text)
    except InputError as error:  # Its own words would blame the problem's start or goal.
        start = problem.text(problem.starts[0])
        raise InputError("answer-bad-state", number=number, value=text, start=start) from error


def _block_names(problem: Any) -> dict[str, str]:
    return {name.lower(): name for name in problem.blocks} | {name: name for name in problem.blocks}


def _spaced(problem: Any, text: str) -> str:
    """A state of blocks in the problem's own spelling. Names of one letter may run together."""
    names = _block_names(problem)
    words = re.findall(r"\S" if max(map(len, problem.blocks)) == 1 else r"/|[^\s/]+", _REMARK.sub("", text))
    return " ".join(names.get(word) or names.get(word.lower()) or names.get(_loosely(word), word) for word in words)


def _tile_moves(problem: Any, text: str) -> list[Reading]:
    """Directions, or the numbers of the tiles moved; nothing if the text is neither."""
    words = re.findall(r"[^\W\d_]+", text.lower()) or re.findall("[←↑→↓]", text)  # Between words, → only separates.
    words = [part for word in words for part in ([word] if word in _DIRECTION else word)]
    if words and not re.search(r"\d", text) and all(word in _DIRECTION for word in words):
        steps = [_DIRECTION[word] for word in _counted(words)]
        return [_played(problem, [Move(None, None, (r * sign, c * sign)) for r, c in steps]) for sign in (1, -1)]
    numbers = re.findall(r"\d+", text)
    cells = problem.rows * problem.columns
    if re.search(r"[/_*]", text) or not numbers or not all(len(n) < 3 and 0 < int(n) < cells for n in numbers):
        return []
    with suppress(InputError):  # Boards whose blank is a dash, a cross or an empty cell.
        read_states(problem, text)
        return []
    return [_played(problem, [Move(int(number), None, None) for number in _counted(numbers)])]


def _holds_block_moves(problem: Any, text: str) -> bool:
    """A state names every block and nothing else; on platforms it also has a slash."""
    first = _spaced(problem, _items(text, _BETWEEN_STACKS)[0]).split()
    return "/" not in text and (problem.kind == "blocks" or sorted(first) != problem.blocks)


def _block_move(problem: Any, text: str) -> Move:
    """The first block that is named goes to the last place that is."""
    blocks = _block_names(problem)
    words = re.sub(rf"{_ARROW}|[():>]", " ", text.replace("↓", " table")).rstrip(". ").split()
    words = [part for word in words for part in ([word] if word in blocks else re.split("[-–—]", word)) if part]
    named = [blocks.get(word) or blocks.get(word.lower()) for word in words]
    block = next(filter(None, named[:-1]), None)
    if block is not None and problem.kind == "blocks" and re.fullmatch(r"[0-9]{1,3}", words[-1]):
        return Move(block, None, int(words[-1]) - 1)
    if block is not None and problem.kind == "blocks" and words[-1].upper() in PLATFORM_NAMES:
        return Move(block, None, PLATFORM_NAMES.index(words[-1].upper()))
    if block is not None and problem.kind == "table" and (named[-1] or _TABLE.match(words[-1])):
        return Move(block, None, named[-1])
    raise InputError("answer-bad-move", value=text, example=_example_move(problem))


def _example_move(problem: Any) -> str:
    return f"{problem.blocks[0]} → {PLATFORM_NAMES[1] if problem.kind == 'blocks' else problem.blocks[-1]}"


def _played(problem: Problem, moves: Sequence[Move]) -> Reading:
    states = [problem.starts[0]]
    for wanted in moves:
        state = states[-1]
        children = (child for child, _ in problem.successors(state))
        states.append(next((child for child in children if _fits(problem, problem.move(state, child), wanted)), None))
        if states[-1] is None:
            return Reading(states, _obstacle(problem, state, wanted))
    return Reading(states)


def _obstacle(problem: Problem, state: State, move: Move) -> Obstacle:
    if problem.kind == "tiles":
        return Obstacle("edge" if move.piece is None else "far", move.piece)
    above = {below: block for stack in state for below, block in pairwise(stack)}
    if move.piece in above:
        return Obstacle("covered", move.piece, above[move.piece])
    if above.get(move.target, move.piece) != move.piece:
        return Obstacle("covered", move.target, above[move.target])
    exists = move.target in range(len(state)) if problem.kind == "blocks" else move.target != move.piece
    return Obstacle("there" if exists else "nowhere", move.piece)


def _fits(problem: Problem, move: Move, wanted: Move) -> bool:
    if problem.kind != "tiles":
        return (move.piece, move.target) == (wanted.piece, wanted.target)
    blank_step = (move.source[0] - move.target[0], move.source[1] - move.target[1])
    return move.piece == wanted.piece or blank_step == wanted.target
