"""The lecture file: JSON, with a list of stops. Each stop holds a whole problem file, so stops can be moved freely."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from search.errors import InputError
from search.files import native
from search.files.native import LECTURE, ProblemFile
from search.files.source import Source
from search.files.text import fill

FORMAT = 1

PACES = ("steps", "lines", "leap")
"""How the clicker goes on from a stop: by steps of the search, by lines of the algorithm, or straight to the next."""
VIEWS = ("problem", "algorithm", "lists", "explanation", "flowchart", "covered", "whole", "map")
"""Four panels; the algorithm as a flowchart; OPEN's order covered; the whole tree; the map in place of the tree."""
USUAL_VIEW = frozenset(("problem", "lists", "explanation"))

_OWN_FIELDS = ("format", "kind", "title", "stops")
_STOP_FIELDS = ("caption", "step", "line", "move", "node", "choices", "past_goal", "pace", "view", "problem")


class Moment(NamedTuple):
    """A place in a search."""

    step: int = 0
    line: str | None = None
    """The key of the algorithm's line, inside the step."""
    move: int | None = None
    """How many moves of the solution have been played."""


@dataclass(frozen=True)
class Stop:
    file: ProblemFile
    """The problem and the method."""
    moment: Moment = field(default_factory=Moment)
    caption: str = ""
    view: frozenset[str] = USUAL_VIEW
    pace: str = "steps"
    selection: int | None = None
    choices: tuple[int, ...] = ()
    """The rows that were taken by hand, in manual mode."""
    past_goal: bool = False
    """Whether the search was told to go on after its goal."""

    def shares_search(self, other: "Stop") -> bool:
        mine, theirs = self.file, other.file
        same_choices = all(a == b for a, b in zip(self.choices, other.choices, strict=False))
        return same_choices and mine.method == theirs.method and mine.problem == theirs.problem


@dataclass(frozen=True)
class Lecture:
    stops: tuple[Stop, ...] = ()
    title: str = ""
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Fields that this version doesn't know. Saving keeps them."""

    def sequel(self, index: int) -> Stop | None:
        """The stop after this one, if it is in the same search."""
        stop, following = self.stops[index], self.stops[index + 1 : index + 2]
        return following[0] if following and stop.shares_search(following[0]) else None


def is_lecture(error: InputError) -> bool:
    """Whether a reader of problems refused a file only because it is a lecture."""
    return error.code == "file-is-lecture"


def load(path: str | os.PathLike[str]) -> Lecture:
    source = Source()
    try:
        fill(source, path)
        return loads(source.text)
    except InputError as error:
        error.facts.setdefault("file", os.fspath(path))
        raise


def loads(text: str) -> Lecture:
    data = native.parsed(text)
    native.check_heading(data, FORMAT)
    if data.get("kind") != LECTURE or not isinstance(data.get("stops"), list):
        raise InputError("lecture-no-stops")
    stops = []
    for number, stop in enumerate(data["stops"], 1):
        try:
            stops.append(_stop(stop))
        except InputError as error:
            error.facts["stop"] = number
            raise
    extra = {name: value for name, value in data.items() if name not in _OWN_FIELDS}
    return Lecture(tuple(stops), native.text_field(data, "title"), extra)


def dumps(lecture: Lecture) -> str:
    """A field of a stop to a line, so that the file reads and compares well."""
    heading = {"format": FORMAT, "kind": LECTURE, "title": lecture.title, **lecture.extra}
    stops = ",".join(f"\n    {{\n{_lines(_stop_json(stop), 6)}\n    }}" for stop in lecture.stops)
    return f'{{\n{_lines(heading, 2)},\n  "stops": [{stops}\n  ]\n}}\n'


def _lines(fields: dict[str, Any], indent: int) -> str:
    filled = ((name, value) for name, value in fields.items() if name not in _OWN_FIELDS or value)
    return ",\n".join(f"{' ' * indent}{native.compact(name)}: {native.compact(value)}" for name, value in filled)


def _stop_json(stop: Stop) -> dict[str, Any]:
    """Nodes are numbered from 1, as they are on screen."""
    fields = {
        "caption": stop.caption or None,
        **stop.moment._asdict(),
        "node": None if stop.selection is None else stop.selection + 1,
        "choices": [row + 1 for row in stop.choices] or None,
        "past_goal": stop.past_goal or None,
        "pace": stop.pace,
        "view": [name for name in VIEWS if name in stop.view],
        "problem": native.to_json(stop.file),
    }
    return {name: value for name, value in fields.items() if value is not None}


def _stop(data: Any) -> Stop:
    if not isinstance(data, dict) or not isinstance(data.get("problem"), dict):
        raise InputError("lecture-no-problem")
    for name in data.keys() - _STOP_FIELDS:
        raise InputError("lecture-field", name=name, known=", ".join(_STOP_FIELDS))
    step, move, node = (
        None if data.get(name) is None else _count(name, data[name], least)
        for name, least in (("step", 0), ("move", 0), ("node", 1))
    )
    return Stop(
        native.read_object(Source(), data["problem"]),
        Moment(step or 0, native.text_field(data, "line") or None, move),
        native.text_field(data, "caption"),
        frozenset(_word("view", name, VIEWS) for name in _listed(data.get("view", list(USUAL_VIEW)))),
        _word("pace", data.get("pace", "steps"), PACES),
        None if node is None else node - 1,
        tuple(_count("choices", number, 1) - 1 for number in _listed(data.get("choices", []))),
        _switch("past_goal", data.get("past_goal", False)),
    )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _count(name: str, value: Any, least: int) -> int:
    if type(value) is not int or not least <= value < 2**62:
        raise InputError("lecture-count", name=name, value=native.compact(value), least=least)
    return value


def _switch(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError("not-a-switch", place=name, value=value)
    return value


def _word(name: str, value: Any, known: tuple[str, ...]) -> str:
    if value not in known:
        raise InputError("lecture-word", name=name, value=native.compact(value), known=", ".join(known))
    return value
