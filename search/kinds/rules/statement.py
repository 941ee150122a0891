"""The parts of a problem stated as rules, checked as a file or a caller gives them. Formulas are still text here."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from numbers import Real
from typing import Any, NamedTuple

from search.errors import InputError
from search.formulas.syntax import can_name
from search.kinds.rules import limits
from search.problems.fields import distinct, listed, named

FORMS = ("level", "token", "disc", "boat", "count")
"""What a variable can be drawn as. A disc and a boat are tokens of another shape."""


class Range(NamedTuple):
    low: int
    high: int

    @property
    def size(self) -> int:
        return self.high - self.low + 1


Ranges = tuple[tuple[str, Range], ...]


class Rule(NamedTuple):
    """One entry of `moves`. A formula that isn't given is empty."""

    name: str
    then: tuple[tuple[str, str], ...] = ()
    when: str = ""
    cost: str = ""
    each: Ranges = ()
    """Its `for`."""

    @property
    def combinations(self) -> int:
        return math.prod(values.size for _, values in self.each)

    def cases(self) -> Iterator[tuple[str, dict[str, int]]]:
        """The name and the values of each move that it stands for."""
        for numbers in product(*(range(low, high + 1) for _, (low, high) in self.each)):
            name, values = self.name, dict(zip(dict(self.each), numbers, strict=True))
            for parameter, value in values.items():
                name = name.replace(f"{{{parameter}}}", str(value))
            yield name, values

    def to_json(self) -> dict[str, Any]:
        each, then = {name: list(values) for name, values in self.each}, dict(self.then)
        fields = {"name": self.name, "for": each, "when": self.when, "then": then, "cost": self.cost}
        return {name: value for name, value in fields.items() if value or name == "then"}


class Picture(NamedTuple):
    """How a variable is drawn."""

    form: str
    label: str = ""
    places: tuple[str, ...] = ()
    """Of a token, one for each value from the least up; one with no name is out of sight. Of a count, two."""

    def to_json(self) -> dict[str, Any]:
        fields = {"as": self.form, "label": self.label, "places": list(self.places)}
        return {name: value for name, value in fields.items() if value}


def pairs(value: Any, place: str) -> list[tuple[Any, Any]]:
    """A table as a file gives it, or as a problem keeps it."""
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, tuple) and all(isinstance(pair, tuple) and len(pair) == 2 for pair in value):
        return list(value)
    raise InputError("not-a-table", place=place, value=value)


def whole(value: Any, place: str) -> int:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not is_number or value % 1 != 0:
        raise InputError("rules-not-whole", place=place, value=value)
    if abs(value) > limits.MAX_VALUE:
        raise InputError("rules-value-limit", place=place, limit=limits.MAX_VALUE)
    return int(value)


def formula(value: Any, place: str) -> str:
    """People leave the quotes off a number."""
    if value is not None and not isinstance(value, str | Real):
        raise InputError("rules-not-a-formula", place=place, value=value)
    return "" if value is None else str(value).strip()


def variable_name(name: Any, taken: Sequence[str], place: str) -> str:
    if not isinstance(name, str) or len(name) > limits.MAX_NAME or not can_name(name):
        raise InputError("rules-bad-variable", place=place, value=name)
    if name in taken:
        raise InputError("name-taken", place=place, value=name)
    return name


def value_range(ends: Any, place: str) -> Range:
    if len(ends := listed(ends, place)) != 2 or whole(ends[0], place) > whole(ends[1], place):
        raise InputError("rules-bad-range", place=place, value=list(ends))
    return Range(int(ends[0]), int(ends[1]))


def ranges(value: Any, place: str, taken: Sequence[str] = ()) -> Ranges:
    if len(given := pairs(value, place)) > limits.MAX_VARIABLES:
        raise InputError("rules-variable-count", place=place, count=len(given), limit=limits.MAX_VARIABLES)
    checked: dict[str, Range] = {}
    for name, ends in given:
        variable_name(name, (*taken, *checked), place)
        checked[name] = value_range(ends, f"{place}, {name}")
    return tuple(checked.items())


def value_in(name: str, values: Range, value: Any, place: str) -> int:
    if not values.low <= (number := whole(value, place)) <= values.high:
        raise InputError("rules-out-of-range", place=place, name=name, value=number, **values._asdict())
    return number


def state_of(variables: Ranges, given: Any, place: str) -> tuple[int, ...]:
    """From a value for each name, or the values in order."""
    known = dict(variables)
    if not isinstance(given, Mapping):
        if len(values := listed(given, place)) != len(known):
            raise InputError("rules-state-length", place=place, count=len(values), known=", ".join(known))
        given = dict(zip(known, values, strict=True))
    _check_known(list(given), known, place)
    if missing := [name for name in known if name not in given]:
        raise InputError("rules-no-value", place=place, name=missing[0])
    return tuple(value_in(name, values, given[name], place) for name, values in variables)


def rules(value: Any, variables: Ranges) -> tuple[Rule, ...]:
    if len(given := listed(value, "moves")) > limits.MAX_RULES:
        raise InputError("rules-move-count", place="moves", count=len(given), limit=limits.MAX_RULES)
    checked = tuple(_rule(each, f"moves, {number}", variables) for number, each in enumerate(given, 1))
    if sum(each.combinations for each in checked) > limits.MAX_OPERATORS:
        raise InputError("rules-operator-count", place="moves", limit=limits.MAX_OPERATORS)
    texts = (each.combinations * len(each.when + each.cost + "".join(dict(each.then).values())) for each in checked)
    if sum(texts) > limits.MAX_TEXT:
        raise InputError("rules-text-limit", place="moves", limit=limits.MAX_TEXT)
    return checked


def _rule(given: Any, place: str, variables: Ranges) -> Rule:
    fields = _fields(given, place, ("name", "then"), ("when", "cost", "for"))
    place = name = short_name(fields["name"], place)
    return Rule(
        name,
        assignments(fields["then"], f"{place}, then"),
        formula(fields.get("when"), f"{place}, when"),
        formula(fields.get("cost"), f"{place}, cost"),
        ranges(fields.get("for") or {}, f"{place}, for", list(dict(variables))),
    )


def assignments(value: Any, place: str) -> tuple[tuple[str, str], ...]:
    given = pairs(value, place)
    distinct([target for target, _ in given], "rules-assigned-twice", place)
    return tuple((str(target), formula(text, f"{place}, {target}")) for target, text in given)


def short_name(value: Any, place: str) -> str:
    if len(name := named(value, place).strip()) > limits.MAX_NAME:
        raise InputError("rules-long-name", place=place, limit=limits.MAX_NAME)
    return name


def pictures(value: Any, variables: Ranges) -> tuple[tuple[str, Picture], ...]:
    given = dict(pairs(value, "pictures"))
    _check_known(list(given), dict(variables), "pictures")
    return tuple((name, picture(name, values, given[name])) for name, values in variables if name in given)


def picture(name: str, values: Range, given: Any) -> Picture:
    place = f"pictures, {name}"
    fields = _fields({"as": given} if isinstance(given, str) else given, place, ("as",), ("label", "places"))
    if (form := fields["as"]) not in FORMS:
        raise InputError("rules-unknown-picture", place=place, value=form, known=", ".join(FORMS))
    expected = {"level": 0, "count": 2}.get(form, values.size)
    if expected > limits.MAX_PLACES:
        raise InputError("rules-place-limit", place=place, limit=limits.MAX_PLACES)
    if form == "count" and values.low < 0:
        raise InputError("rules-negative-count", place=place)
    places = tuple(short_name(each, place) if each != "" else "" for each in listed(fields.get("places", ()), place))
    if places and len(places) != expected:
        raise InputError("rules-place-count", place=place, count=len(places), expected=expected)
    label = fields.get("label", "")
    return Picture(form, short_name(label, place) if label != "" else "", places)


def _fields(given: Any, place: str, needed: tuple[str, ...], optional: tuple[str, ...]) -> dict[str, Any]:
    fields = dict(pairs(given.to_json() if isinstance(given, Rule | Picture) else given, place))
    for name in fields:
        if name not in needed + optional:
            raise InputError("rules-unknown-field", place=place, name=name, known=", ".join(needed + optional))
    for name in needed:
        if name not in fields:
            raise InputError("rules-missing-field", place=place, name=name)
    return fields


def _check_known(names: Sequence[Any], known: Mapping[str, Range], place: str) -> None:
    for name in names:
        if name not in known:
            raise InputError("rules-unknown-variable", place=place, name=name, known=", ".join(known))


def typed_state(variables: Ranges, text: str, place: str) -> tuple[int, ...]:
    """`4 0`, `(4, 0)` or `a=4 b=0`."""
    text = re.sub(r"\s*[=:]\s*", "=", re.sub(r"[()\[\]{}<>,;'\"]", " ", text)).replace("−", "-")
    words = [word.rpartition("=") for word in text.split()]
    values = [int(value) if re.fullmatch(r"-?[0-9]{1,12}", value) else value for _, _, value in words]
    if not any(name for name, _, _ in words):
        return state_of(variables, values, place)
    if len(by_name := dict(zip((name for name, _, _ in words), values, strict=True))) < len(values):
        raise InputError("rules-state-length", place=place, count=len(values), known=", ".join(dict(variables)))
    return state_of(variables, by_name, place)
