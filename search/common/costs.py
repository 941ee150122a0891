"""Costs as exact decimals. The engine adds integers, so 0.1 + 0.2 ties with 0.3."""

import math
from collections.abc import Iterable
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from search.errors import InputError

DECIMALS = 9
FINEST_UNIT = 10**DECIMALS
MAX_UNITS = 2**61
"""The largest g or h. Two of them and a tie-breaking bit still fit a machine word."""


def checked_cost(value: Any, place: str) -> float:
    """Like an estimate, but one that rounds to 0 is refused: a move that costs something would become free."""
    cost = checked_estimate(value, place)
    if cost == 0 and value != 0:
        raise InputError("cost-too-small", place=place, value=value)
    return cost


def checked_estimate(value: Any, place: str) -> float:
    """A finite number, at least 0, rounded to nine decimal places."""
    if type(value) is int and 0 <= value <= MAX_UNITS:
        return value
    if type(value) not in (int, float):
        if isinstance(value, bool) or not isinstance(value, Real | Decimal):
            raise InputError("not-a-number", place=place, value=value)
        value = int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError("not-finite", place=place, value=value)
    if value < 0:
        raise InputError("negative", place=place, value=value)
    if value > MAX_UNITS:
        raise InputError("cost-too-large", place=place)
    value = round(value, DECIMALS)
    return int(value) if value == int(value) else value


def unit_for(values: Iterable[float]) -> int:
    """The least power of ten that makes all these checked costs whole."""
    fractional = {value for value in values if isinstance(value, float)}
    return 10 ** max((-int(Decimal(repr(value)).as_tuple().exponent) for value in fractional), default=0)


def to_units(value: float, unit: int) -> int:
    return value * unit if isinstance(value, int) else round(Decimal(repr(value)) * unit)


def from_units(units: int, unit: int) -> float:
    """A whole value comes back as an int, so that it prints without a point."""
    return units // unit if units % unit == 0 else round(units / unit, DECIMALS)


def check_range(largest: float, unit: int) -> None:
    if largest * unit > MAX_UNITS:
        raise InputError("path-overflows", largest=largest, limit=MAX_UNITS // unit)
