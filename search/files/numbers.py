"""Costs as spreadsheets write them: `1.5`, `1,5`, `1 200,5`, `1,200.5`, `1E+03`, `12 km`."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from search.errors import InputError
from search.files.source import Source

Place = dict[str, Any]

# Any other word beside a number may change its meaning: `01.май` is Excel's date for 1.5, and `2 тыс` is 2000.
UNIT = (
    r"(?i:(?:km|cm|mm|mi|miles?|met(?:er|re)s?|ft|mins?|minutes?|hrs?|hours?|ms|secs?|days?|kg|usd|eur|uah|rub|units?"
    r"|км|см|мм|мин|хв|час(?:а|ов)?|год|сек|дн|кг|руб|грн|ед|од|у\.е|[mhsмчср])\b\.?|[$€£₴₽])"
)
_WITH_UNIT = re.compile(rf"(?:[$€£₴₽] ?)?([-+]?[0-9.,][0-9.,' ]*?(?:[eE][-+]?[0-9]+)?) ?({UNIT})?")
_DAY_AND_MONTH = re.compile(r"0[1-9]\.(?:0[1-9]|1[0-2])")

_DATE_OR_TIME = re.compile(
    rf"\d\d?[-./][^\W\d_]{{3,4}}\.?(?:[-./]\d+)?|[^\W\d_]{{3,4}}[-./]\d\d|\d+(?::\d\d)+"
    rf"|\d+(?:[-./]\d+){{2}}(?: [\d:]+)?|{_DAY_AND_MONTH.pattern}"
)


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands}' ][0-9]{{3}})+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?")


_POINT, _COMMA = _pattern(".", ","), _pattern(",", ".")
_FROM_POINT, _FROM_COMMA = str.maketrans("", "", ",' "), str.maketrans(",", ".", ".' ")


class _Number(NamedTuple):
    """What a text means with each decimal mark: None where it can't be read so."""

    point: float | None
    comma: float | None
    unit: str

    @property
    def likeliest(self) -> float:
        return (self.comma if self.point is None else self.point) or 0.0


@lru_cache(maxsize=4096)
def _parse(text: str) -> _Number | None:
    if len(text) > 60:
        return None
    match = _WITH_UNIT.fullmatch(unicodedata.normalize("NFKC", text).strip().replace("−", "-"))
    if not match or _DAY_AND_MONTH.fullmatch(text):
        return None
    digits = match[1]
    point = float(digits.translate(_FROM_POINT)) if _POINT.fullmatch(digits) else None
    comma = float(digits.translate(_FROM_COMMA)) if _COMMA.fullmatch(digits) else None
    return None if point is None and comma is None else _Number(point, comma, (match[2] or "").rstrip(".").lower())


def is_number(text: str) -> bool:
    return _parse(text) is not None


def differ(one: str, other: str) -> bool:
    """Whether both are numbers, and not the same one. `3`, `3.0` and `3 km` are the same."""
    first, second = _parse(one), _parse(other)
    return first is not None and second is not None and first.likeliest != second.likeliest


def tidy(value: float) -> float:
    """A whole number as an int, so that it is saved without `.0`."""
    return int(value) if abs(value) < 2**53 and value == int(value) else value


def read_numbers(
    source: Source, texts: Sequence[str], place: Callable[[int], Place], usual: str = "point"
) -> list[float]:
    """The numbers of one column. `place(index)` gives the facts that locate a bad one.

    `1,234` follows the numbers around it. With nothing to go by it is refused, unless its mark is the `usual` one.
    """
    parsed: dict[str, _Number] = {}
    for text in source.watched(texts, 0.85, 0.95):
        if text in parsed:
            continue
        if (number := _parse(text)) is None:
            code = "cost-date" if _DATE_OR_TIME.fullmatch(text) else "cost-not-number"
            raise InputError(code, value=text, **place(texts.index(text)))
        parsed[text] = number
    units = list({number.unit: text for text, number in parsed.items() if number.unit}.values())
    if len(units) > 1:
        raise InputError("cost-units", value=units[1], other=units[0], **place(texts.index(units[1])))

    values = {text: number.likeliest for text, number in parsed.items()}
    doubtful = [text for text, (point, comma, _) in parsed.items() if None not in (point, comma) and point != comma]
    if doubtful:
        doubt = InputError("cost-ambiguous", value=doubtful[0], **place(texts.index(doubtful[0])))
        mark = source.ask("decimal", ("point", "comma"), doubt, _evident_mark(parsed, doubtful, usual))
        values |= {text: getattr(parsed[text], mark) for text in doubtful}
        if mark == "comma" or any("," in text for text in doubtful):
            source.note("number-read-as", text=doubtful[0], value=tidy(values[doubtful[0]]))
    return [values[text] for text in texts]


def default_cost(source: Source, missing: int, first: Place) -> str:
    default = source.choose("default_cost", ("1", "0"), None)
    if default is None:
        raise InputError("cost-missing", **first)
    source.note("costs-filled", count=missing, value=default)
    return default


def _evident_mark(parsed: dict[str, _Number], doubtful: list[str], usual: str) -> str | None:
    certain = {"comma" if point is None else "point" for point, comma, _ in parsed.values() if None in (point, comma)}
    if len(certain) == 1:
        return certain.pop()
    seen = {"comma" if "," in text else "point" for text in doubtful}
    return usual if seen == {usual} else None
