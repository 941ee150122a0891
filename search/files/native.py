"""The problem file: JSON, with a problem and what an editor adds to it."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from itertools import takewhile
from typing import Any

from search.errors import InputError
from search.files.atomic import write_file
from search.files.limits import MAX_NESTING, check_edges, check_nesting
from search.files.memory import release
from search.files.numbers import default_cost, read_numbers
from search.files.source import Source, line_at
from search.kinds import KINDS, problem_from_json
from search.methods.method import Conventions, Method
from search.problems.problem import Problem

FORMAT = 1
LECTURE = "lecture"  # The kind of a file that holds stops, each with a problem of its own.

_OWN_FIELDS = ("format", "title", "about", "method", "positions")
# Of every kind, so that none is carried over as unknown when an edit drops it.
_PROBLEM_FIELDS = {"kind", "table", *(each.name for kind in KINDS.values() for each in fields(kind))}
_PROBLEM_FIELDS -= {"moves", "valid", "variables", "pictures"}  # Beside another kind, these are the user's own notes.
# A graph's start and goal may come later, from the window or the command line.
_DRAFT: dict[str, Any] = {"start": [], "goal": []}
# What people write for a field, and the field.
_MEANT = {
    **dict.fromkeys(("heuristic", "heuristics", "hvalues", "htable", "estimates"), "h"),
    **dict.fromkeys(("undirected", "isdirected", "direction", "oriented", "bidirectional", "oneway"), "directed"),
    **dict.fromkeys(("weights", "costs", "links", "arcs"), "edges"),
    **dict.fromkeys(("initial", "startstate"), "start"),
    **dict.fromkeys(("target", "goalstate", "end", "finish"), "goal"),
    "vertices": "nodes",
}
_LINE_WIDTH = 100
_MAX_COORDINATE = 1e12
_ROWS_AT_ONCE = 1000

compact = json.JSONEncoder(ensure_ascii=False).encode
_broken = json.JSONEncoder(ensure_ascii=False, separators=(",\n", ": ")).encode


@dataclass(frozen=True)
class ProblemFile:
    problem: Problem
    method: Method = field(default_factory=Method)
    title: str = ""
    about: str = ""
    positions: Mapping[str, tuple[float, float]] = field(default_factory=dict, hash=False)
    """Where each node or city is drawn; y grows downwards."""
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Fields that this version doesn't know. Saving keeps them."""


def loads(text: str) -> ProblemFile:
    return read(Source(text))


def read(source: Source) -> ProblemFile:
    data = parsed(source.text)
    if data.get("kind") == LECTURE:
        raise InputError("file-is-lecture")
    return read_object(source, data)


def read_object(source: Source, data: dict[str, Any]) -> ProblemFile:
    try:
        _fill_costs(source, data.get("edges"))
        file = from_json(data)
        _check_fields(source, data, file)
    except InputError as error:
        if line := _line_of(source.text, str(error.facts.get("place", ""))):
            error.facts.setdefault("line", line)
        raise
    if isinstance(data.get("edges"), list):
        release(data["edges"])
    return file


def _fill_costs(source: Source, edges: Any) -> None:
    """Edges cost 1 where none has a cost. One that lacks it among others is a slip."""
    short = [edge for edge in edges if isinstance(edge, list) and len(edge) == 2] if isinstance(edges, list) else []
    if short and any(isinstance(edge, list) and len(edge) == 3 for edge in edges):
        place = {"place": " → ".join(map(str, short[0]))}
        cost = read_numbers(source, [default_cost(source, len(short), place)], lambda _: place)
        for edge in short:
            edge.extend(cost)


def _check_fields(source: Source, data: Mapping[str, Any], file: ProblemFile) -> None:
    """Refuse a field that looks meant to change the problem and doesn't. Others are the user's own, and are kept."""
    own = [*_OWN_FIELDS, "kind", "table", *(each.name for each in fields(file.problem))]  # type: ignore[arg-type]
    slips = [slip for name, value in data.items() if name not in own and (slip := _slip(name, value, own))]
    if slips and source.text != dumps(file):  # Earlier versions saved such fields, and their files must open.
        raise slips[0]
    if slips:
        source.note("fields-unused", names=", ".join(slip.facts["name"] for slip in slips))


def _slip(name: str, value: Any, own: list[str]) -> InputError | None:
    plain = re.sub(r"[\s_-]", "", name.lower())
    plain = _MEANT[plain] if plain in _MEANT and (_MEANT[plain] in own or plain != "heuristic") else plain
    if plain == "h" and isinstance(value, str) and name != "h":
        plain = "heuristic"  # The name of one, not a table.
    if meant := next((field for field in own if plain == field or _is_one_slip(plain, field)), None):
        return InputError("json-field-slip", place=name, name=name, other=meant)
    of_method = [each.name.replace("_", "") for each in (*fields(Method), *fields(Conventions))]
    if any(plain == field or _is_one_slip(plain, field) for field in (*of_method, "heuristic", "preset")):
        return InputError("json-field-of-method", place=name, name=name)
    if plain in _PROBLEM_FIELDS and value not in ([], {}, None):
        return InputError("json-field-of-kind", place=name, name=name)
    return None


def _is_one_slip(name: str, field: str) -> bool:
    """A letter added, lost or changed, or two swapped. Short names, and `notes`, are too near to others for that."""
    if len(field) < 4 or name == "notes":
        return False
    same = sum(1 for _ in takewhile(bool, map(str.__eq__, name, field)))
    one, other = name[same:], field[same:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]


def parsed(text: str) -> dict[str, Any]:
    check_edges(text.count("[") // 4)  # An edge has one bracket, and so has the position of each of its ends.
    try:
        # The parser holds the GIL until it calls a Python function, and `int` and `float` are none.
        data = json.loads(
            text, object_pairs_hook=_without_repeats, parse_int=lambda n: int(n), parse_float=lambda n: float(n)
        )
    except json.JSONDecodeError as error:
        raise _syntax_error(error) from error
    except RecursionError as error:
        raise InputError("file-too-deep", limit=MAX_NESTING) from error
    except InputError:
        raise
    except ValueError as error:
        raise InputError("json-huge-number") from error
    if not isinstance(data, dict):
        raise InputError("json-not-a-problem")
    return data


def check_heading(data: Mapping[str, Any], newest: int) -> None:
    """Refuse a file of a later format than `newest`, or one too large to be read."""
    version = data.get("format", 1)
    if type(version) not in (int, float) or not 1 <= version < 1e9:
        raise InputError("format-invalid", place="format", value=compact(version))
    if version > newest:
        raise InputError("format-newer", place="format", found=version, known=newest)
    if isinstance(data.get("edges"), list):
        check_edges(len(data["edges"]))
    _check_depth(data)


def from_json(data: Mapping[str, Any]) -> ProblemFile:
    check_heading(data, FORMAT)
    problem = problem_from_json(_DRAFT | dict(data) if data.get("kind") == "graph" else data)
    known = {*_OWN_FIELDS, *_PROBLEM_FIELDS, *(each.name for each in fields(problem))}  # type: ignore[arg-type]
    return ProblemFile(
        problem,
        method=Method.from_json(data.get("method") or {}),
        title=text_field(data, "title"),
        about=text_field(data, "about"),
        positions=_positions(data.get("positions") or {}),
        extra={name: value for name, value in data.items() if name not in known},
    )


def to_json(file: ProblemFile) -> dict[str, Any]:
    heading = {"format": FORMAT, "title": file.title, "about": file.about}
    rest = {"method": file.method.to_json(), "positions": dict(file.positions)}
    return {**_filled(heading), **file.problem.to_json(), **_filled(rest), **file.extra}


def dumps(file: ProblemFile) -> str:
    """A field a line, and an item a line in long ones, so that the file reads and compares well."""
    lines = (f"  {compact(name)}: {_laid_out(value)}" for name, value in to_json(file).items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def save(file: ProblemFile, path: str | os.PathLike[str]) -> None:
    """Raises OSError, with the old file left whole, if the new one can't be written."""
    save_text(dumps(file), path)


def save_text(text: str, path: str | os.PathLike[str]) -> None:
    data = text.encode(errors="backslashreplace")  # A lone surrogate goes back to its JSON escape.
    write_file(path, data)


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _laid_out(value: Any) -> str:
    if not isinstance(value, list | dict) or (len(value) < _LINE_WIDTH and len(compact(value)) < _LINE_WIDTH):
        return compact(value)
    items: Iterable[str] = map(compact, value)
    if isinstance(value, dict):
        items = (f"{compact(name)}: {compact(item)}" for name, item in value.items())
    elif all(isinstance(item, list | tuple) for item in value):
        items = (_rows(value[at : at + _ROWS_AT_ONCE]) for at in range(0, len(value), _ROWS_AT_ONCE))
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n    " + ",\n    ".join(items) + f"\n  {closing}"


def _rows(rows: list[Any]) -> str:
    """A row a line. Starting the encoder takes longer than writing an edge, so it is given many."""
    # JSON escapes a line break inside a string, so each one here is a separator.
    return "],\n    [".join(row.replace("\n", " ") for row in _broken(rows)[1:-1].split("],\n["))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise InputError("json-repeated-field", name=Counter(name for name, _ in pairs).most_common(1)[0][0])
    return data


def _syntax_error(error: json.JSONDecodeError) -> InputError:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest:
        return InputError("file-ends-early", line=line_at(before, len(before)))
    if (before.endswith(",") and rest[0] in "]}") or "trailing comma" in error.msg:
        return InputError("json-trailing-comma", line=line_at(before, len(before)))
    codes = {
        "Expecting ','": "json-comma",
        "Expecting ':'": "json-colon",
        "Expecting property": "json-quotes",
        "Expecting value": "json-value",
        "Unterminated": "json-open-text",
        "Invalid control": "json-open-text",
    }
    code = next((code for start, code in codes.items() if error.msg.startswith(start)), "file-unexpected")
    code = "json-comment" if rest.startswith(("//", "/*", "#")) else code
    return InputError(code, line=error.lineno, value=rest.partition("\n")[0])


def _line_of(text: str, place: str) -> int | None:
    """Where a field, or the edge `A → B`, begins."""
    names = [re.escape(compact(name)) for name in place.split(" → ")]
    found = re.search(r"\s*,\s*".join(names) + (r"\s*:" if len(names) == 1 else ""), text)
    return line_at(text, found.start()) if found else None


def _check_depth(data: Mapping[str, Any]) -> None:
    level: list[Any] = [list(data.values())]
    depth = 0
    while level:
        check_nesting(depth := depth + 1)
        items = (item for group in level for item in (group.values() if isinstance(group, dict) else group))
        level = [item for item in items if type(item) in (list, dict)]


def text_field(data: Mapping[str, Any], name: str) -> str:
    value = data.get(name) or ""
    if not isinstance(value, str):
        raise InputError("json-not-text", place=name, name=name)
    return value


def _positions(data: Any) -> dict[str, tuple[float, float]]:
    if not isinstance(data, dict):
        raise InputError("json-position", place="positions", value=compact(data))
    for name, point in data.items():
        pair = isinstance(point, list | tuple) and len(point) == 2
        if not (pair and all(type(axis) in (int, float) and abs(axis) < _MAX_COORDINATE for axis in point)):
            raise InputError("json-position", place="positions", value=f"{name}: {compact(point)}")
    return {name: (x, y) for name, (x, y) in data.items()}
