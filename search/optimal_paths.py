"""Counts all least-cost paths, and gives any of them by its number, however many there are."""

from dataclasses import dataclass, field

import numpy as np

from search.common.progress import Progress
from search.engine.graph_search import index_rows
from search.engine.index import Index, find, new_index
from search.engine.jit import kernel
from search.engine.nodes import GOAL, REPLACED, Nodes
from search.engine.space import Children, Space, successors, words
from search.engine.state import NO_STATE, Array, digest, load
from search.errors import InputError
from search.history.trace import Trace
from search.kinds.custom.problem import as_problem
from search.methods.method import Conventions, Method
from search.problems.choice import choose, guarantees_optimum
from search.problems.problem import Problem, State
from search.run import Search

ORIGIN = -1
"""Stands before the starts."""


@dataclass(frozen=True)
class OptimalPaths:
    cost: float | None
    count: int
    exact: bool = True
    """False where the paths touch a cycle of zero cost. `count` is then a lower bound."""
    _following: dict[int, list[int]] = field(default_factory=dict, repr=False)
    _ways: dict[int, int] = field(default_factory=dict, repr=False)
    _states: dict[int, State] = field(default_factory=dict, repr=False)

    def path(self, index: int) -> list[State]:
        """Paths are numbered from 0, in the order of successors."""
        if not 0 <= index < self.count:
            raise IndexError(index)
        states, row = [], ORIGIN
        while self._following[row]:
            for row in self._following[row]:  # noqa: B020
                if index < self._ways[row]:
                    break
                index -= self._ways[row]
            states.append(self._states[row])
        return states


def optimal_paths(problem: Problem, method: Method | None = None, progress: Progress | None = None) -> OptimalPaths:
    """Of `method`, only the node budget and an admissible heuristic matter. A path ends at its first goal."""
    report = progress or (lambda _: None)
    trace = _close_all_within_optimum(as_problem(problem), method or Method(), report)
    if trace.solution is None:
        return OptimalPaths(None, 0)
    following = _tight_edges(trace, _rows_on_optimal_paths(trace, report), report)
    ways, exact = _count(following)
    states = {row: trace.state(row) for row in following if row != ORIGIN}
    return OptimalPaths(trace.solution.cost, ways[ORIGIN], exact, following, ways, states)


def _close_all_within_optimum(problem: Problem, method: Method, report: Progress) -> Trace:
    """A* past its first goal, until f exceeds the optimum. Each node of an optimal path is then closed."""
    order = Conventions(successor_order=method.conventions.successor_order)
    plain = choose(problem, Method("astar", method.heuristic or "best", max_nodes=method.max_nodes, conventions=order))
    if not guarantees_optimum(problem, plain):
        plain = Method("astar", "best", max_nodes=method.max_nodes, conventions=order)
    search = Search(problem, plain, report)
    trace = search.run(report)
    search.pass_goal()
    while trace.solution and trace.steps and (trace.f(trace.taken[-1]) or 0) <= trace.solution.cost:
        if search.outcome:
            trace = search.trace()
            break
        search.advance(min(trace.steps // 8 + 1, 2**16))
        trace = search.trace()
        report(0)
    if trace.outcome == "budget" and not (trace.solution and (trace.f(trace.taken[-1]) or 0) > trace.solution.cost):
        raise InputError("paths-over-budget")
    return trace


def _rows_on_optimal_paths(trace: Trace, report: Progress) -> Array:
    (model, rules, _), nodes = trace.sides[0], trace.nodes
    index = new_index(trace.size)
    index_rows(rules, nodes, index, model.words, 0, trace.size)
    live = nodes.flags & REPLACED == 0
    useful = live & (nodes.flags & GOAL != 0) & (nodes.g == nodes.g[trace.ends[0]])
    rows = np.flatnonzero(live & (nodes.closed <= trace.steps) & (nodes.flags & GOAL == 0))
    rows = rows[np.argsort(nodes.g[rows], kind="stable")[::-1]]
    while _mark_parents(model.space, nodes, index, model.children(), rows, useful):
        report(0)  # Only edges of zero cost need more than one pass.
    return np.flatnonzero(useful)


@kernel
def _mark_parents(space: Space, nodes: Nodes, index: Index, children: Children, rows: Array, useful: Array) -> bool:
    """Mark each row from which an edge leads to a marked row at no extra cost. Returns whether any was new."""
    width, changed = words(space), False
    for row in rows:
        count = 0 if useful[row] else successors(space, load(nodes.states, row, width), NO_STATE, children)
        for i in range(count):
            state = load(children.states, i, width)
            child = find(index, nodes.states, width, state, digest(state))[0]
            if child >= 0 and useful[child] and nodes.g[child] == nodes.g[row] + children.costs[i]:
                useful[row] = changed = True
    return changed


def _tight_edges(trace: Trace, rows: Array, report: Progress) -> dict[int, list[int]]:
    model, rules, _ = trace.sides[0]
    pairs = zip(trace.packed[rows].tolist(), trace.nodes.g[rows].tolist(), strict=True)
    row_at = {(*state, g): row for (state, g), row in zip(pairs, rows.tolist(), strict=True)}
    following = {ORIGIN: rows[trace.parent[rows] < 0].tolist()}
    for done, ((*_, g), row) in enumerate(row_at.items()):
        if done % 1024 == 0:
            report(done / len(rows))
        states, costs = model.expand(trace.packed[row], rules)
        reached = ((*state, g + cost) for state, cost in zip(states.tolist(), costs.tolist(), strict=True))
        children = dict.fromkeys(row_at[key] for key in reached if key in row_at)  # Parallel edges make one path.
        following[row] = [] if trace.is_goal(row) else list(children)
    return following


def _count(following: dict[int, list[int]]) -> tuple[dict[int, int], bool]:
    """The number of paths from each row to a goal. A cycle is broken by keeping its edges to younger rows."""
    import networkx as nx

    goals = {row for row, children in following.items() if not children}
    graph = nx.DiGraph(following)
    cycle = {row: number for number, rows in enumerate(nx.strongly_connected_components(graph)) for row in rows}
    backward = [(a, b) for a, b in graph.edges if cycle[a] == cycle[b] and b <= a]
    graph.remove_edges_from(backward)
    ways: dict[int, int] = {}
    for row in reversed(list(nx.topological_sort(graph))):
        following[row] = list(graph[row])
        ways[row] = (row in goals) + sum(ways[child] for child in graph[row])
    return ways, not backward
