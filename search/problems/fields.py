"""Checks on the fields of a problem, as a file or a caller gives them. `place` names the field in an error."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from search.errors import InputError

_HARMLESS = str.maketrans("", "", "\xa0\u200d")  # A no-break space, and the joiner inside emoji.


def required(data: Mapping[str, Any], name: str) -> Any:
    if name not in data:
        raise InputError("missing-field", place=name)
    return data[name]


def listed(value: Any, place: str) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple | np.ndarray) or getattr(value, "ndim", 1) == 0:
        raise InputError("not-a-list", place=place, value=value)
    return tuple(item.item() if isinstance(item, np.generic) else item for item in value)


def named(value: Any, place: str) -> str:
    """A name. People leave the quotes off a numbered block or node, so a whole number is one too."""
    if type(value) is str and value.isprintable() and value.strip():
        return value
    if type(value) is int or isinstance(value, np.integer):
        return str(value)
    if not isinstance(value, str) or not value.strip() or not value.translate(_HARMLESS).isprintable():
        raise InputError("bad-name", place=place, value=value)
    return str(value)


def distinct(values: Sequence[Any], code: str, place: str) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise InputError(code, place=place, value=value)
        seen.add(value)


def switch(data: Mapping[str, Any], name: str, default: bool) -> bool:
    value = data.get(name, default)
    if not isinstance(value, bool):
        raise InputError("not-a-switch", place=name, value=value)
    return value
