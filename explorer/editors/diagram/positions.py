"""Naming and placing nodes. Every edit saves all positions, so that none rearranges the picture."""

from collections.abc import Callable, Container, Iterator
from itertools import count
from string import ascii_uppercase

from explorer.painters.base import Positions

Point = tuple[float, float]
Placement = Callable[[Positions], Positions]
"""From the positions as drawn to the new ones. For a large graph it runs off the GUI thread."""


def kept(positions: Positions) -> Positions:
    return positions


def with_point(name: str, point: Point) -> Placement:
    return lambda positions: {**positions, name: point}


def without_point(name: str) -> Placement:
    return lambda positions: {other: point for other, point in positions.items() if other != name}


def renamed_point(old: str, new: str) -> Placement:
    return lambda positions: {new if name == old else name: point for name, point in positions.items()}


def _names() -> Iterator[str]:
    yield from ascii_uppercase
    yield from (f"{letter}{number}" for number in count(1) for letter in ascii_uppercase)


def fresh_name(taken: Container[str]) -> str:
    return next(name for name in _names() if name not in taken)
