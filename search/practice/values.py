"""Compares the values that a student wrote with a node's own."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import permutations
from typing import NamedTuple

from search.common.costs import DECIMALS
from search.formulas.model import method_model
from search.history.trace import Trace
from search.methods.method import Method
from search.practice.answers import Entry
from search.practice.notes import Value
from search.problems.problem import Problem, State


class NodeValues(NamedTuple):
    """h and f are None where the method has none."""

    state: State
    g: float
    h: float | None
    f: float | None
    depth: int
    backed_up: float | None = None
    """A recursive search's value at that step, which may be written in place of f."""

    @classmethod
    def of(cls, trace: Trace, row: int, step: int = 0) -> "NodeValues":
        backed_up = trace.backed_up_values(step).get(row)
        return cls(trace.state(row), trace.g(row), trace.h(row), trace.f(row), int(trace.depth[row]), backed_up)


def agrees(given: float | None, right: float | None) -> bool:
    """Exactly, except that a value with endless decimals, from a formula or a root, may be rounded to two."""
    if given is None or right is None:
        return False
    return round(given, DECIMALS) == right or (round(right, 6) != right and abs(given - right) <= 0.005)


def hand_heuristics(problem: Problem) -> list[str]:
    """Those that a student may have used, the usual one first."""
    names = [name for name in problem.heuristic_names if name not in problem.notation().hard_heuristics]
    return sorted(names, key=lambda name: name != problem.default_heuristic)


def estimator(problem: Problem, heuristic: str) -> Callable[[State], float]:
    """For a built-in heuristic or a formula."""
    if heuristic in problem.heuristic_names:
        return partial(problem.estimate, heuristic=heuristic)
    return partial(problem.estimate_under, method_model(problem, Method(heuristic=heuristic)))


class ValueCheck:
    def __init__(self, problem: Problem) -> None:
        self._heuristics, self._estimate = hand_heuristics(problem), cache(problem.estimate)

    def wrong(self, values: Sequence[Value], node: NodeValues) -> list[tuple[Value, float]]:
        """Each wrong value, with the right one."""
        return [
            (value, next(self._allowed(value.name, node)))
            for value in values
            if not any(agrees(value.number, right) for right in self._allowed(value.name, node))
        ]

    def open_differences(
        self, written: Sequence[Entry], nodes: Sequence[NodeValues]
    ) -> tuple[list[Entry], list[NodeValues]]:
        """What is listed on OPEN but isn't there with that value, and what is there but isn't listed."""
        wrong, absent = [], list(nodes)
        for entry in written:
            for node in (node for node in absent if node.state == entry.state):
                values = [Value(name or (None if node.f is None else "f"), number) for name, number in entry.values]
                if not self.wrong(values, node):
                    absent.remove(node)
                    break
            else:
                wrong.append(entry)
        return wrong, absent

    def _allowed(self, name: str | None, node: NodeValues) -> Iterator[float]:
        """A program may print an h or f that its method doesn't use. Then any usual one will do."""
        if name in (None, "f") and node.backed_up is not None:
            yield node.backed_up
        if name is None:
            yield from (value for value in (node.f, node.h, node.g, node.depth) if value is not None)
        elif (own := getattr(node, name)) is not None:
            yield own
        elif name == "h":
            yield from (self._estimate(node.state, heuristic) for heuristic in self._heuristics)
        else:
            yield from (node.g, node.depth)
            yield from (round(g + h, DECIMALS) for h in self._allowed("h", node) for g in (node.g, 0))

    def named(self, entries: Sequence[Entry], nodes: Sequence[NodeValues | None], method: Method) -> list[Entry]:
        """The entries with a name for each bare value: the columns that agree best, the same for all rows alike."""
        bare = [[value.number for value in entry.values if value.name is None] for entry in entries]
        columns = {}
        for count in set(map(len, bare)) - {0}:
            rows = [
                (numbers, node) for numbers, node in zip(bare, nodes, strict=True) if node and len(numbers) == count
            ]
            ways = _column_orders(method, count)
            wrong = [sum(len(self.wrong(list(map(Value, way, row)), node)) for row, node in rows) for way in ways]
            by_chance = count == 1 and 2 * min(wrong) >= len(rows)
            columns[count] = ways[0 if by_chance else wrong.index(min(wrong))]
        return [
            entry._replace(values=(*map(Value, columns[len(row)], row), *(v for v in entry.values if v.name)))
            if row
            else entry
            for entry, row in zip(entries, bare, strict=True)
        ]


def _column_orders(method: Method, count: int) -> list[tuple[str | None, ...]]:
    """The likeliest first."""
    used = ["g", *["h"] * method.uses_h, *["f"] * method.uses_f]
    names = [*used, "depth"] if count <= len(used) + 1 else ["g", "h", "f", "depth"]
    usual = tuple(used[-count:])
    ways = sorted(permutations(names, count), key=lambda way: (way != usual, "depth" in way, "f" in way[1:-1]))
    return [*ways] or [(None,) * count]
