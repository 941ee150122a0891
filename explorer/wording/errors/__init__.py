"""Words an InputError. Each module here holds the messages of one area, as `messages()`."""

import importlib
import pkgutil
from typing import Any

from explorer.i18n import tr
from search.errors import InputError

LONGEST_VALUE = 60


def all_messages() -> dict[str, str]:
    areas = (importlib.import_module(f"{__name__}.{area.name}") for area in pkgutil.iter_modules(__path__))
    return {code: message for area in areas for code, message in area.messages().items()}


def describe(error: BaseException) -> str:
    """One line: the file, the place in it and the cause."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return tr("There is not enough memory.")
    if not isinstance(error, InputError):
        return f"{type(error).__name__}: {error}"
    facts, template = error.facts, all_messages()[error.code]
    cause = template.format(**{name: _shortened(value) for name, value in facts.items()})
    line = tr("line {line}", line=facts["line"]) if facts.get("line") and "{line}" not in template else None
    place = None if "{place}" in template else _place_name(facts.get("place") or facts.get("node"))
    if "tail" in facts and "head" in facts:
        place = _shortened(f"{facts['tail']} → {facts['head']}")
    where = ", ".join(str(part) for part in (facts.get("file"), line, place) if part)
    if where == place and facts.get("place") in ("start", "goal"):  # It begins the sentence.
        where = where.capitalize()
    return f"{where}: {cause}" if where else cause


def _place_name(place: Any) -> str | None:
    return {"start": tr("start"), "goal": tr("goal"), "state": None, None: None}.get(place, _shortened(place))


def _shortened(value: Any) -> Any:
    if isinstance(value, int | float) and abs(value) < 10**LONGEST_VALUE:
        return value
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[: 4 * LONGEST_VALUE])
    return text if len(text) < 4 * LONGEST_VALUE else text[:LONGEST_VALUE] + "…"
