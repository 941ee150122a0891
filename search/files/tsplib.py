"""TSPLIB95 files, as tours. (`tsplib95` needs networkx 2, and `vrplib` lacks most of the distance types.)"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from search.errors import InputError
from search.files.limits import MAX_PUZZLE_CHARACTERS, check_size
from search.files.native import ProblemFile
from search.files.numbers import tidy
from search.files.source import Source
from search.kinds.tour.limits import MAX_CITIES
from search.kinds.tour.problem import Tour

Point = Sequence[float]
Distances = list[list[float]]

_KEYWORD = re.compile(r"([A-Za-z_]+)\s*(?::\s*(.*)|(?<=_SECTION)(.*))?", re.IGNORECASE)
_MAX_NUMBER = 1e15


def _nearest(value: float) -> int:
    return int(value + 0.5)


def _radians(value: float) -> float:
    """From degrees and minutes, DDD.MM, with TSPLIB's own pi: the published optima depend on it."""
    degrees = int(value)
    return 3.141592 * (degrees + 5 * (value - degrees) / 3) / 180


def _geographical(a: Point, b: Point) -> int:
    q1 = math.cos(_radians(a[1]) - _radians(b[1]))
    q2 = math.cos(_radians(a[0]) - _radians(b[0]))
    q3 = math.cos(_radians(a[0]) + _radians(b[0]))
    return int(6378.388 * math.acos(max(-1, min(1, ((1 + q1) * q2 - (1 - q1) * q3) / 2))) + 1)


_METRICS: dict[str, Callable[[Point, Point], int]] = {
    "EUC": lambda a, b: _nearest(math.dist(a, b)),
    "CEIL": lambda a, b: math.ceil(math.dist(a, b)),
    "MAN": lambda a, b: _nearest(sum(abs(p - q) for p, q in zip(a, b, strict=True))),
    "MAX": lambda a, b: max(_nearest(abs(p - q)) for p, q in zip(a, b, strict=True)),
    "ATT": lambda a, b: math.ceil(math.sqrt(sum((p - q) ** 2 for p, q in zip(a, b, strict=True)) / 10)),
    "GEO": _geographical,
}

# Which cells are listed, row by row. Read column by column, a triangle is the other triangle.
_LAYOUTS: dict[str, Callable[[int, int], bool]] = {
    "FULL_MATRIX": lambda row, column: True,
    **dict.fromkeys(("UPPER_ROW", "LOWER_COL"), int.__lt__),
    **dict.fromkeys(("LOWER_ROW", "UPPER_COL"), int.__gt__),
    **dict.fromkeys(("UPPER_DIAG_ROW", "LOWER_DIAG_COL"), int.__le__),
    **dict.fromkeys(("LOWER_DIAG_ROW", "UPPER_DIAG_COL"), int.__ge__),
}


@dataclass
class _Contents:
    fields: dict[str, str] = field(default_factory=dict)
    sections: dict[str, list[float]] = field(default_factory=dict)

    def word(self, name: str) -> str:
        if not self.fields.get(name):
            raise InputError("tsplib-missing", name=name)
        return self.fields[name].split()[0].upper()

    def numbers(self, name: str, count: int) -> list[float]:
        if name not in self.sections:
            raise InputError("tsplib-missing", name=name)
        if len(self.sections[name]) != count:
            raise InputError("tsplib-count", name=name, found=len(self.sections[name]), expected=count)
        return self.sections[name]

    def points(self, name: str, size: int, axes: int) -> dict[str, Point]:
        numbers = self.numbers(name, size * (axes + 1))
        points: dict[str, Point] = {}
        for first in range(0, len(numbers), axes + 1):
            if (city := str(numbers[first])) in points:
                raise InputError("node-id-repeated", name=city)
            points[city] = numbers[first + 1 : first + 1 + axes]
        return points

    def refusal(self, name: str) -> InputError:
        return InputError("tsplib-unsupported", name=name, value=self.fields.get(name, ""))


def read(source: Source) -> ProblemFile:
    contents = _contents(source)
    if "TYPE" in contents.fields and contents.word("TYPE") not in ("TSP", "ATSP"):
        raise contents.refusal("TYPE")
    if "FIXED_EDGES_SECTION" in contents.sections:
        raise contents.refusal("FIXED_EDGES_SECTION")
    size = _size(contents)
    metric = contents.word("EDGE_WEIGHT_TYPE")
    if metric == "EXPLICIT":
        cities, distances = [str(number + 1) for number in range(size)], _listed(contents, size)
        points = {}
    elif measure := _METRICS.get(re.sub("_[23]D$", "", metric)):
        points = contents.points("NODE_COORD_SECTION", size, 3 if metric.endswith("3D") else 2)
        cities = list(points)
        distances = [[0 if a == b else measure(points[a], points[b]) for b in cities] for a in cities]
    else:
        raise contents.refusal("EDGE_WEIGHT_TYPE")
    source.note("tsplib-distances", name=metric)

    if "DISPLAY_DATA_SECTION" in contents.sections:
        points = contents.points("DISPLAY_DATA_SECTION", size, 2)
    elif metric == "GEO":
        points = {city: (longitude, latitude) for city, (latitude, longitude) in points.items()}
    positions = {city: (point[0], -point[1]) for city, point in points.items() if city in cities}
    tour = Tour(tuple(cities), tuple(map(tuple, distances)), cities[0])
    return ProblemFile(
        tour, title=contents.fields.get("NAME", ""), about=contents.fields.get("COMMENT", ""), positions=positions
    )


def _contents(source: Source) -> _Contents:
    contents = _Contents()
    numbers: list[float] | None = None
    length = 0
    for number, line in enumerate(source.lines(source.text), 1):
        check_size(length := length + len(line), MAX_PUZZLE_CHARACTERS)
        if keyword := _KEYWORD.fullmatch(line.strip()):
            name = keyword[1].upper()
            if name == "EOF":
                break
            if name.endswith("_SECTION"):
                _size(contents)  # A huge instance is refused for its cities, not its length.
                numbers = contents.sections.setdefault(name, [])
                line = keyword[2] or keyword[3] or ""
            elif keyword[2] is not None:
                contents.fields[name] = f"{contents.fields.get(name, '')} {keyword[2]}".strip()
                continue
        for word in line.split():
            value = _number(word)
            if numbers is None or value is None:
                raise InputError("file-unexpected", line=number, value=word)
            numbers.append(value)
    return contents


def _number(word: str) -> float | None:
    try:
        value = float(word)
    except ValueError:
        return None
    return tidy(value) if abs(value) < _MAX_NUMBER else None


def _size(contents: _Contents) -> int:
    size = _number(contents.word("DIMENSION"))
    if not isinstance(size, int) or size < 1:
        raise contents.refusal("DIMENSION")
    if size > MAX_CITIES:
        raise InputError("file-too-many-cities", count=size, limit=MAX_CITIES)
    return size


def _listed(contents: _Contents, size: int) -> Distances:
    layout = contents.word("EDGE_WEIGHT_FORMAT")
    if layout not in _LAYOUTS:
        raise contents.refusal("EDGE_WEIGHT_FORMAT")
    cells = [(row, column) for row in range(size) for column in range(size) if _LAYOUTS[layout](row, column)]
    listed = dict(zip(cells, contents.numbers("EDGE_WEIGHT_SECTION", len(cells)), strict=True))
    # Asymmetric instances put a huge number on the diagonal.
    return [
        [0 if row == column else listed.get((row, column), listed.get((column, row), 0)) for column in range(size)]
        for row in range(size)
    ]
