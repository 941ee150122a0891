"""Words an InputError. Each module here holds the messages of one area, as `messages()`. A kind has its own."""

import errno
import importlib
import pkgutil
from typing import Any

from explorer.catalog import all_views
from explorer.i18n import tr
from search.errors import InputError

LONGEST_QUOTE = 60
LONGEST_FACT = 240
_QUOTES = ("value", "name", "other", "tag")  # The facts that repeat a user's text.


def all_messages() -> dict[str, str]:
    areas = (importlib.import_module(f"{__name__}.{area.name}") for area in pkgutil.iter_modules(__path__))
    groups = [*(area.messages() for area in areas), *(view.errors() for view in all_views())]
    return {code: message for group in groups for code, message in group.items()}


def describe(error: BaseException) -> str:
    """One line: the file, the place in it and the cause."""
    if isinstance(error, OSError) and error.errno == errno.EBUSY:
        return tr("{name} is open in another program. Close it there, or choose another name.", name=error.filename)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return tr("There is not enough memory.")
    if not isinstance(error, InputError):
        return f"{type(error).__name__}: {error}"
    facts, template = error.facts, all_messages()[error.code]
    texts = {name: _excerpt(value, LONGEST_QUOTE if name in _QUOTES else LONGEST_FACT) for name, value in facts.items()}
    cause = template.format(**texts)
    if "encoding" in facts:
        cause += " " + tr("The file was read as {name}, which may be wrong (--encoding).", name=facts["encoding"])
    line = tr("line {line}", line=facts["line"]) if facts.get("line") and "{line}" not in template else None
    place = None if "{place}" in template else _place_name(facts.get("place") or facts.get("node"))
    if "tail" in facts and "head" in facts:
        place = _excerpt(f"{facts['tail']} → {facts['head']}")
    stop = tr("stop {number}", number=facts["stop"]) if "stop" in facts else None
    where = ", ".join(str(part) for part in (facts.get("file"), stop, line, place) if part)
    if where == place and facts.get("place") in ("start", "goal"):  # It begins the sentence.
        where = where.capitalize()
    return f"{where}: {cause}" if where else cause


def _place_name(place: Any) -> str | None:
    return {"start": tr("start"), "goal": tr("goal"), "state": None, None: None}.get(place, _excerpt(place))


def _excerpt(value: Any, longest: int = LONGEST_QUOTE) -> str:
    """Enough of a text to recognise it, on one line."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[: longest + 1])
    return text if len(text) <= longest else text[: longest - 1] + "…"
