"""A graph's edges: tuples for those who read them, and arrays for the engine."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from search.common.costs import FINEST_UNIT, check_range, checked_cost, from_units, to_units
from search.engine.state import Array
from search.errors import InputError
from search.problems.fields import listed, named

Edge = tuple[str, str, float]

PLAIN_NUMBERS = {int, float, np.int32, np.int64, np.float32, np.float64}


class EdgeTable(NamedTuple):
    """Edge i runs from names[source[i]] to names[target[i]]. Costs are integers, `unit` to 1."""

    names: tuple[str, ...]
    source: Array
    target: Array
    cost: Array
    unit: int


class Edges(Sequence[Edge]):
    """Edges that have been checked. They are given in one form, and the other is made when it is first needed.

    A copy of a graph with another start, goal or h shares them.
    """

    def __init__(self, edges: Iterable[Edge] | EdgeTable = ()) -> None:
        if isinstance(edges, EdgeTable):
            self.table, self._length = edges, len(edges.cost)
        else:
            self._tuples = tuple(edges)
            self._length = len(self._tuples)

    @cached_property
    def table(self) -> EdgeTable:
        number: dict[str, int] = {}
        ends = np.fromiter((number.setdefault(end, len(number)) for a, b, _ in self for end in (a, b)), np.int64)
        return edge_table(tuple(number), ends[::2], ends[1::2], [cost for _, _, cost in self])

    @cached_property
    def _tuples(self) -> tuple[Edge, ...]:
        names, source, target, cost, unit = self.table
        rows = zip(source.tolist(), target.tolist(), cost.tolist(), strict=True)
        return tuple((names[a], names[b], from_units(units, unit)) for a, b, units in rows)

    def inverted(self) -> "Edges":
        return Edges(self.table._replace(source=self.table.target, target=self.table.source))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self._tuples[index]

    def __iter__(self) -> Iterator[Edge]:
        return iter(self._tuples)

    def __eq__(self, other: object) -> bool:
        return self._tuples == (other._tuples if isinstance(other, Edges) else other)

    def __hash__(self) -> int:
        return hash(self._tuples)

    def __repr__(self) -> str:
        return repr(self._tuples)


def checked_edges(value: Any) -> Edges:
    """Those of a graph are checked already, and come back as they are."""
    if isinstance(value, Edges):
        return value
    return Edges(_checked_edge(edge, number) for number, edge in enumerate(listed(value, "edges"), 1))


def _checked_edge(value: Any, number: int) -> Edge:
    if not isinstance(value, (list, tuple, np.ndarray)) or len(value) not in (2, 3):
        raise InputError("bad-edge", place="edges", number=number, value=value)
    a, b = named(value[0], "edges"), named(value[1], "edges")
    return a, b, checked_cost(value[2], f"{a} → {b}") if len(value) == 3 else 1


def edge_table(names: tuple[str, ...], source: Array, target: Array, costs: list[Any]) -> EdgeTable:
    """The names must be checked and distinct. The costs are checked here."""
    whole, billionths = _split(costs, lambda i: f"{names[source[i]]} → {names[target[i]]}")
    unit, fractions = 1, billionths[billionths > 0]
    while (fractions % (FINEST_UNIT // unit)).any():
        unit *= 10
    check_range(int(whole.max(initial=0)), unit)
    return EdgeTable(names, source, target, whole * unit + billionths // (FINEST_UNIT // unit), unit)


def _split(costs: list[Any], place: Callable[[int], str]) -> tuple[Array, Array]:
    """Each cost's whole part and billionths, as `checked_cost` would round it. That is asked only when in doubt."""
    values = np.full(len(costs), math.nan)
    if set(map(type, costs)) <= PLAIN_NUMBERS:
        with contextlib.suppress(OverflowError):
            values = np.fromiter(costs, float, len(costs))
    usable = (values >= 0) & (values < 2**53)
    fraction, whole = np.modf(np.where(usable, values, 0))
    exact = fraction * FINEST_UNIT
    billionths = np.rint(exact)
    # Below a million, a float holds all nine decimals. A cost near half a billionth could round either way.
    clear = (values > 1 / FINEST_UNIT) & (values < 10**6) & (abs(exact - billionths) < 0.499)
    parts = whole.astype(np.int64), billionths.astype(np.int64)
    for i in np.flatnonzero(~(usable & (clear | (fraction == 0)))).tolist():
        parts[0][i], parts[1][i] = divmod(to_units(checked_cost(costs[i], place(i)), FINEST_UNIT), FINEST_UNIT)
    return parts
