"""Weighted graphs. A packed state is the node's rank in the alphabet."""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy import uint64

from search.common.costs import check_range, checked_cost, to_units, unit_for
from search.common.names import alphabetical
from search.common.progress import Progress
from search.engine.space import Model
from search.engine.state import Array, Packed
from search.errors import InputError
from search.kinds.graph.notation import GraphNotation
from search.kinds.graph.space import GraphSpace
from search.problems.fields import listed, named, required, switch
from search.problems.problem import Heuristic, Move, Problem, Solvability, normalise

if TYPE_CHECKING:
    import networkx as nx

Edge = tuple[str, str, float]

LEAVES = "leaves"
SORTED_AT_ONCE = 20_000


def _checked_edge(value: Any, number: int) -> Edge:
    if not isinstance(value, (list, tuple, np.ndarray)) or len(value) not in (2, 3):
        raise InputError("bad-edge", place="edges", number=number, value=value)
    a, b = named(value[0], "edges"), named(value[1], "edges")
    return a, b, checked_cost(value[2], f"{a} → {b}") if len(value) == 3 else 1


class Edges(tuple[Edge, ...]):
    """Edges that have been checked. A copy of a graph with another start, goal or h shares them and these facts."""

    @cached_property
    def ends(self) -> dict[str, None]:
        return dict.fromkeys(end for a, b, _ in self for end in (a, b))

    @cached_property
    def sorted_costs(self) -> Array:
        return np.sort(np.fromiter((cost for _, _, cost in self), float, len(self)))

    @cached_property
    def unit(self) -> int:
        return unit_for(cost for _, _, cost in self)


def checked_edges(value: Any) -> Edges:
    """Those of a graph are checked already, and come back as they are."""
    if isinstance(value, Edges):
        return value
    return Edges(_checked_edge(edge, number) for number, edge in enumerate(listed(value, "edges"), 1))


@dataclass(frozen=True)
class Graph(Problem):
    nodes: tuple[str, ...] = ()
    """Those given, then the other ends of edges."""
    edges: tuple[Edge, ...] = ()
    start: tuple[str, ...] = ()
    goal: tuple[str, ...] | str = ()
    h: Mapping[str, float] = field(default_factory=dict, hash=False)
    directed: bool = True

    kind = "graph"
    default_heuristic = "table"
    heuristic_names = ("zero", "table")
    has_places = True
    any_state_can_start = True
    has_named_states = True
    proves_unsolvable = False

    def __post_init__(self) -> None:
        edges = checked_edges(self.edges)
        given = (named(node, "nodes") for node in listed(self.nodes, "nodes"))
        known = dict.fromkeys(chain(given, (end for end in edges.ends)))

        def existing(names: Any, place: str) -> tuple[str, ...]:
            names = [names] if isinstance(names, str | int | np.integer) else listed(names, place)
            checked = tuple(dict.fromkeys(named(name, place) for name in names))
            for name in checked:
                if name not in known:
                    raise InputError("unknown-node", place=place, value=name)
            return checked

        if not isinstance(self.h, Mapping):
            raise InputError("not-a-table", place="h", value=self.h)
        existing(list(self.h), "h")
        normalise(
            self,
            nodes=tuple(known),
            edges=edges,
            start=existing(self.start, "start"),
            goal=LEAVES if isinstance(self.goal, str) and self.goal == LEAVES else existing(self.goal, "goal"),
            h={str(name): checked_cost(value, f"h({name})") for name, value in self.h.items()},
        )
        check_range(self.largest_cost, self._unit)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Graph":
        edges, start, goal = (required(data, name) for name in ("edges", "start", "goal"))
        return cls(data.get("nodes", ()), edges, start, goal, data.get("h", {}), switch(data, "directed", True))

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": "graph",
            "directed": self.directed,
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
        inner = {end for edge in self.edges for end in edge[: 1 if self.directed else 2]}
        return tuple(node for node in self.nodes if node not in inner)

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
        return len({cost for _, _, cost in self.edges}) <= 1

    @cached_property
    def largest_cost(self) -> float:
        # One edge more than a path without repeats has: a repeat's cost is computed before it is dropped.
        costs = checked_edges(self.edges).sorted_costs[::-1]
        return float(costs[: len(self.nodes)].sum() + costs[:1].sum()) + max(self.h.values(), default=0)

    def check_complete(self) -> None:
        if not self.start or not self.goal:
            raise InputError("no-goal" if self.start else "no-start")

    def is_goal(self, state: str) -> bool:
        return bool(self._is_goal[self._rank[state]])

    def text(self, state: str) -> str:
        return state

    def parse(self, text: str) -> str:
        name = text if text in self._rank else text.strip()
        if name not in self._rank:
            raise InputError("unknown-node", place="state", value=name)
        return name

    def notation(self) -> GraphNotation:
        return GraphNotation(self)

    def move(self, state: str, child: str) -> Move:
        return Move(None, state, child)

    def starting_at(self, state: str) -> "Graph":
        return replace(self, start=(state,))

    def reversed(self) -> "Graph":
        edges = Edges((b, a, cost) for a, b, cost in self.edges)
        inverse = Graph(self.nodes, edges, self.goals, self.start, {}, self.directed)
        normalise(inverse, _unit=self._unit)  # Both sides of a search add costs in one unit.
        return inverse

    def solvability(self) -> Solvability:
        if not self.start or not self.goal:
            return Solvability(False, "no-goal" if self.start else "no-start")
        return Solvability(self._reaches_goal, "reachable")

    @cached_property
    def _reaches_goal(self) -> bool:
        """Asked after every edit. `network` would take ten times as long, and stay in the undo history."""
        space = self.model().space
        first, target = space.first.tolist(), space.target.tolist()
        reached = layer = {self._rank[name] for name in self.start}
        while layer := {child for node in layer for child in target[first[node] : first[node + 1]]} - reached:
            reached |= layer
        return bool(self._is_goal[list(reached)].any())

    @cached_property
    def _names(self) -> list[str]:
        # In pieces, because one long sort would keep the GIL from a window.
        keys = list(map(alphabetical, self.nodes))
        pieces = (sorted(keys[at : at + SORTED_AT_ONCE]) for at in range(0, len(keys), SORTED_AT_ONCE))
        return [name for _, name in heapq.merge(*pieces)]

    @cached_property
    def _rank(self) -> dict[str, int]:
        return {name: rank for rank, name in enumerate(self._names)}

    @cached_property
    def _unit(self) -> int:
        return max(checked_edges(self.edges).unit, unit_for(self.h.values()))

    @cached_property
    def _h(self) -> Array:
        return np.array([to_units(self.h.get(name, 0), self._unit) for name in self._names], np.int64)

    @cached_property
    def _is_goal(self) -> Array:
        return np.isin(np.arange(len(self.nodes)), [self._rank[goal] for goal in self.goals])

    @cached_property
    def _arcs(self) -> Array:
        """Rows of source, target and cost. An undirected edge is an arc each way, a loop just one."""
        rank, unit = self._rank, self._unit
        rows = ((rank[a], rank[b], to_units(cost, unit)) for a, b, cost in self.edges)
        arcs = np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, 3)
        if not self.directed:
            wanted = np.column_stack((np.ones(len(arcs), bool), arcs[:, 0] != arcs[:, 1]))
            arcs = np.stack((arcs, arcs[:, [1, 0, 2]]), axis=1)[wanted]
        return arcs.T

    def encode(self, state: str) -> Packed:
        return uint64(self._rank[state]), uint64(0), uint64(0)

    def decode(self, words: Sequence[int]) -> str:
        return self._names[words[0]]

    def model(
        self, heuristic: str = "zero", informed: bool = False, by_name: bool = False, progress: Progress | None = None
    ) -> Model:
        source, target, cost = self._arcs
        order = np.lexsort((target, source) if by_name else (source,))
        first = np.searchsorted(source[order], np.arange(len(self.nodes) + 1))
        space = GraphSpace(first, target[order], cost[order], self._h, self._is_goal)
        branching = int(np.diff(first).max(initial=1))
        return Model(space, 1, branching, self.heuristic_names.index(heuristic), self._unit, wide=True)
