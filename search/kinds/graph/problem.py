"""Weighted graphs. A packed state is the node's place in `nodes`."""

import heapq
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, compress, count
from typing import TYPE_CHECKING, Any

import numpy as np

from search.common.costs import check_range, checked_estimate, to_units, unit_for
from search.common.names import alphabetical
from search.common.progress import Progress
from search.engine.space import Model
from search.engine.state import Array, Packed
from search.errors import InputError
from search.kinds.graph.edges import Edge, EdgeTable, checked_edges
from search.kinds.graph.notation import GraphNotation
from search.kinds.graph.space import GraphSpace
from search.problems.fields import listed, named, required, switch
from search.problems.problem import Heuristic, Move, Problem, Solvability, normalise

if TYPE_CHECKING:
    import networkx as nx

LEAVES = "leaves"
SORTED_AT_ONCE = 20_000


@dataclass(frozen=True)
class Graph(Problem):
    nodes: tuple[str, ...] = ()
    """Those given, then the other ends of edges."""
    edges: Sequence[Edge] = ()
    start: tuple[str, ...] = ()
    goal: tuple[str, ...] | str = ()
    h: Mapping[str, float] = field(default_factory=dict, hash=False)
    directed: bool = True
    partial: bool = False

    kind = "graph"
    default_heuristic = "table"
    heuristic_names = ("zero", "table")
    any_state_can_start = True
    has_named_states = True
    proves_unsolvable = False

    def __post_init__(self) -> None:
        edges = checked_edges(self.edges)
        nodes = edges.table.names
        if self.nodes is not nodes:  # Those of the table are checked already.
            nodes = tuple(dict.fromkeys(chain((named(node, "nodes") for node in listed(self.nodes, "nodes")), nodes)))
        normalise(self, nodes=nodes, edges=edges)

        def existing(names: Any, place: str) -> tuple[str, ...]:
            names = [names] if isinstance(names, str | int | np.integer) else listed(names, place)
            checked = tuple(dict.fromkeys(named(name, place) for name in names))
            for name in checked:
                if name not in self._number:
                    raise InputError("unknown-node", place=place, value=name)
            return checked

        if not isinstance(self.h, Mapping):
            raise InputError("not-a-table", place="h", value=self.h)
        existing(list(self.h), "h")
        normalise(
            self,
            start=existing(self.start, "start"),
            goal=LEAVES if isinstance(self.goal, str) and self.goal == LEAVES else existing(self.goal, "goal"),
            h={str(name): checked_estimate(value, f"h({name})") for name, value in self.h.items()},
        )
        check_range(self.largest_cost, self._unit)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Graph":
        edges, start, goal = (required(data, name) for name in ("edges", "start", "goal"))
        directed, partial = switch(data, "directed", True), switch(data, "partial", False)
        return cls(data.get("nodes", ()), edges, start, goal, data.get("h", {}), directed, partial)

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": "graph",
            "directed": self.directed,
            **({"partial": True} if self.partial else {}),
            "nodes": list(self.nodes),
            "edges": list(self.edges),
            "start": list(self.start),
            "goal": LEAVES if self.goal == LEAVES else list(self.goal),
            "h": dict(self.h),
        }

    @cached_property
    def network(self) -> "nx.MultiGraph":
        """The graph in networkx, with costs in `weight`."""
        import networkx as nx

        network = nx.MultiDiGraph() if self.directed else nx.MultiGraph()
        network.add_nodes_from(self.nodes)
        network.add_weighted_edges_from(self.edges)
        return nx.freeze(network)

    @property
    def starts(self) -> tuple[str, ...]:
        return self.start

    @cached_property
    def goals(self) -> tuple[str, ...]:
        if not isinstance(self.goal, str):
            return self.goal
        return tuple(compress(self.nodes, np.bincount(self._arcs[0], minlength=len(self.nodes)) == 0))

    @cached_property
    def heuristics(self) -> dict[str, Heuristic]:
        source, target, cost = self._arcs
        consistent = bool((self._h[source] <= cost + self._h[target]).all() and not self._h[self._is_goal].any())
        return {"zero": Heuristic(), "table": Heuristic(consistent or self._never_overestimates(), consistent)}

    def _never_overestimates(self) -> bool:
        import networkx as nx

        source, target, cost = self._arcs
        dearest_first = np.argsort(-cost)  # Of parallel edges, the last one added stays.
        backward = nx.DiGraph()
        backward.add_nodes_from(range(len(self.nodes)))
        backward.add_weighted_edges_from(np.column_stack((target, source, cost))[dearest_first].tolist())
        goals = np.flatnonzero(self._is_goal).tolist()
        true_cost = nx.multi_source_dijkstra_path_length(backward, goals) if goals else {}
        return all(self._h[node] <= cost for node, cost in true_cost.items())

    @cached_property
    def uniform_costs(self) -> bool:
        return bool((self._table.cost == self._table.cost[:1]).all())

    @cached_property
    def largest_cost(self) -> float:
        # One edge more than a path without repeats has: a repeat's cost is computed before it is dropped.
        costs = np.sort(self._table.cost)[::-1] / self._table.unit
        return float(costs[: len(self.nodes)].sum() + costs[:1].sum()) + max(self.h.values(), default=0)

    def check_complete(self) -> None:
        if not self.start or not self.goal:
            raise InputError("no-goal" if self.start else "no-start")

    def is_goal(self, state: str) -> bool:
        return bool(self._is_goal[self._number[state]])

    def text(self, state: str) -> str:
        return state

    def parse(self, text: str) -> str:
        name = text if text in self._number else text.strip()
        if name not in self._number:
            raise InputError("unknown-node", place="state", value=name)
        return name

    def notation(self) -> GraphNotation:
        return GraphNotation(self)

    def move(self, state: str, child: str) -> Move:
        return Move(None, state, child)

    def starting_at(self, state: str) -> "Graph":
        return replace(self, start=(state,))

    def reversed(self) -> "Graph":
        inverse = replace(self, edges=checked_edges(self.edges).inverted(), start=self.goals, goal=self.start, h={})
        normalise(inverse, _unit=self._unit)  # Both sides of a search add costs in one unit.
        return inverse

    def solvability(self) -> Solvability:
        if not self.start or not self.goal:
            return Solvability(False, "no-goal" if self.start else "no-start")
        return Solvability(self._reaches_goal, "reachable")

    @cached_property
    def _reaches_goal(self) -> bool:
        """Asked after every edit. `network` would take ten times as long, and stay in the undo history."""
        first, target = self._space.first.tolist(), self._space.target.tolist()
        reached = layer = {self._number[name] for name in self.start}
        while layer := {child for node in layer for child in target[first[node] : first[node + 1]]} - reached:
            reached |= layer
        return bool(self._is_goal[list(reached)].any())

    @cached_property
    def ranks(self) -> Array:
        # In pieces, because one long sort would keep the GIL from a window.
        keys = list(map(alphabetical, self.nodes))
        pieces = (sorted(keys[at : at + SORTED_AT_ONCE]) for at in range(0, len(keys), SORTED_AT_ONCE))
        return np.argsort(self._numbers(name for _, name in heapq.merge(*pieces)))

    @cached_property
    def _number(self) -> dict[str, int]:
        return dict(zip(self.nodes, count()))

    @property
    def _table(self) -> EdgeTable:
        return checked_edges(self.edges).table

    def _numbers(self, names: Iterable[str]) -> Array:
        return np.fromiter((self._number[name] for name in names), np.int64)

    @cached_property
    def _unit(self) -> int:
        return max(self._table.unit, unit_for(self.h.values()))

    @cached_property
    def _h(self) -> Array:
        h = np.zeros(len(self.nodes), np.int64)
        h[self._numbers(self.h)] = [to_units(value, self._unit) for value in self.h.values()]
        return h

    @cached_property
    def _is_goal(self) -> Array:
        is_goal = np.zeros(len(self.nodes), bool)
        is_goal[self._numbers(self.goals)] = True
        return is_goal

    @cached_property
    def _arcs(self) -> tuple[Array, Array, Array]:
        """Sources, targets and costs, by source and then as given. An undirected edge is an arc each way."""
        names, source, target, cost, unit = self._table
        if names is not self.nodes:
            number = self._numbers(names)
            source, target = number[source], number[target]
        # Arc 2i is edge i, and arc 2i + 1 is its way back. A loop has none.
        arcs = np.arange(0, 2 * len(cost), 2)
        if not self.directed:
            arcs = np.append(arcs, arcs[source != target] + 1)
        ends = np.column_stack((source, target)).ravel()
        arcs = np.sort(ends[arcs] << 32 | arcs) & 0xFFFF_FFFF  # Several times quicker than a stable argsort.
        return ends[arcs], ends[arcs ^ 1], cost[arcs >> 1] * (self._unit // unit)

    @cached_property
    def _space(self) -> GraphSpace:
        source, target, cost = self._arcs
        first = np.append(0, np.bincount(source, minlength=len(self.nodes)).cumsum())
        return GraphSpace(first, target, cost, self._h, self._is_goal)

    @cached_property
    def _space_by_name(self) -> GraphSpace:
        source, target, cost = self._arcs
        order = np.lexsort((self.ranks[target], source))
        return self._space._replace(target=target[order], cost=cost[order])

    def encode(self, state: str) -> Packed:
        return self._number[state], 0, 0

    def decode(self, words: Sequence[int]) -> str:
        return self.nodes[words[0]]

    def model(
        self, heuristic: str = "zero", informed: bool = False, order: str = "given", progress: Progress | None = None
    ) -> Model:
        space = self._space_by_name if order == "alphabetical" else self._space
        branching = int(np.diff(space.first).max(initial=1))
        return Model(
            space, 1, branching, self.heuristic_names.index(heuristic), self._unit, wide=True, numbered=len(self.nodes)
        )
