"""The parts of a problem that are lists, each as one line of text, and back."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from search.errors import InputError
from search.kinds.rules.statement import Ranges, Rule

_SETS = r"(?::=|=(?!=)|←)"
_BETWEEN_ASSIGNMENTS = re.compile(rf";|,(?=\s*\w+\s*{_SETS})|\Z")
_ASSIGNMENT = re.compile(rf"\s*(\w+)\s*{_SETS}\s*(.*?)\s*")
_RANGE = re.compile(r"\s*(\w+)\s*(?:[=:∈]|\bin\b)\s*(-?[0-9]{1,12})\s*(?:\.\.+|…|–|-)\s*(-?[0-9]{1,12})\s*")


class Assignment(NamedTuple):
    variable: str
    formula: str
    variable_at: int
    formula_at: int


def then_text(rule: Rule) -> str:
    return ";  ".join(f"{variable} = {formula}" if formula else variable for variable, formula in rule.then)


def assignments(text: str) -> Iterator[Assignment]:
    """What isn't one is kept as a variable without a formula, so that a draft holds all that was typed."""
    begin = 0
    for gap in _BETWEEN_ASSIGNMENTS.finditer(text):
        piece = text[begin : gap.start()]
        if found := _ASSIGNMENT.fullmatch(piece):
            yield Assignment(found[1], found[2], begin + found.start(1), begin + found.start(2))
        elif piece.strip():
            at = gap.start() - len(piece.lstrip())
            yield Assignment(piece.strip(), "", at, at)
        begin = gap.end()


def for_text(each: Ranges) -> str:
    return ", ".join(f"{name} = {low}..{high}" for name, (low, high) in each)


def typed_ranges(text: str) -> tuple[tuple[str, tuple[int, int]], ...]:
    ranges = []
    for piece in filter(str.strip, re.split("[,;]", text)):
        if not (found := _RANGE.fullmatch(piece)):
            raise InputError("rules-bad-for", value=piece.strip())
        ranges.append((found[1], (int(found[2]), int(found[3]))))
    return tuple(ranges)


def places_text(places: Sequence[str]) -> str:
    return ("; " if "," in "".join(places) else ", ").join(place or "-" for place in places)


def typed_places(text: str) -> list[str]:
    """A dash is a place that is out of sight."""
    places = [place.strip() for place in text.split(";" if ";" in text else ",")] if text.strip() else []
    return ["" if place == "-" else place for place in places]


def typed_number(text: str) -> int | str:
    """What is no number is passed on, for the problem to refuse."""
    text = text.strip().replace("−", "-")
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,30}", text) else text


def renamed(formula: str, old: str, new: str) -> str:
    return re.sub(rf"(?<![\w.]){re.escape(old)}(?!\w|\s*\()", new, formula)
