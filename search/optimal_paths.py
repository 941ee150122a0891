"""Counts all least-cost paths, and gives any of them by its number, however many there are."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from search.common.progress import Progress
from search.engine.jit import kernel
from search.engine.lists.index import Index, find, new_index
from search.engine.lists.steps import fill_index
from search.engine.nodes import GOAL, REPLACED, Nodes
from search.engine.space import Children, Space, successors, words
from search.engine.state import NO_STATE, Array, load
from search.errors import InputError
from search.history.trace import Trace
from search.kinds import as_problem
from search.methods.method import Conventions, Method
from search.problems.choice import choose, doubt
from search.problems.problem import Problem, State
from search.run import Search

ORIGIN = -1
"""Stands before the starts."""
MOST_MOVES = 2**21
"""On all optimal paths together. Each is kept in a Python list."""


@dataclass(frozen=True)
class OptimalPaths:
    cost: float | None
    count: int
    exact: bool = True
    """False where the paths touch a cycle of zero cost. `count` is then a lower bound."""
    _following: dict[int, list[int]] = field(default_factory=dict, repr=False)
    _ways: dict[int, int] = field(default_factory=dict, repr=False)
    _states: Callable[[list[int]], list[State]] = field(default=list, repr=False)

    def path(self, index: int) -> list[State]:
        """Paths are numbered from 0, in the order of successors."""
        if not 0 <= index < self.count:
            raise IndexError(index)
        nodes, node = [], ORIGIN
        while self._following[node]:
            for node in self._following[node]:  # noqa: B020
                if index < self._ways[node]:
                    break
                index -= self._ways[node]
            nodes.append(node)
        return self._states(nodes)


def optimal_paths(problem: Problem, method: Method | None = None, progress: Progress | None = None) -> OptimalPaths:
    """Of `method`, only the node budget and an admissible heuristic matter. A path ends at its first goal."""
    report = progress or (lambda _: None)
    problem = as_problem(problem)
    if problem.partial:
        raise InputError("paths-in-part")
    merged = problem.merged()
    trace = _close_all_within_optimum(merged, method or Method(), report)
    if trace.solution is None:
        return OptimalPaths(None, 0)
    rows = _rows_on_optimal_paths(trace, report)
    _check_size(len(rows))
    cost, packed, g = trace.solution.cost, trace.packed[rows], trace.nodes.g[rows].tolist()
    following = _tight_edges(trace, rows, report)
    ways, exact = _count(following, g)

    def states(path: list[int]) -> list[State]:
        return problem.unmerged(list(map(merged.decode, packed[path].tolist())))

    return OptimalPaths(cost, ways[ORIGIN], exact, following, ways, states)


def _check_size(moves: int) -> None:
    if moves > MOST_MOVES:
        raise InputError("paths-too-many", limit=MOST_MOVES)


def _close_all_within_optimum(problem: Problem, method: Method, report: Progress) -> Trace:
    """A* past its first goal, until f exceeds the optimum. Each node of an optimal path is then closed."""
    order = Conventions(successor_order=method.conventions.successor_order)
    asked = Method("astar", method.heuristic or "best", max_nodes=method.max_nodes, conventions=order)
    plain = choose(problem, asked, report)
    if doubt(problem, plain, report):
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
    fill_index(rules, nodes, index, model.words, trace.size)
    live = nodes.flags & REPLACED == 0
    useful = live & (nodes.flags & GOAL != 0) & (nodes.g == nodes.g[trace.ends[0]])
    rows = np.flatnonzero(live & (nodes.closed <= trace.steps) & (nodes.flags & GOAL == 0))
    rows = rows[np.argsort(nodes.g[rows], kind="stable")[::-1]]
    while _mark_parents(model.space, nodes, index, model.children(), rows, useful):
        report(0)  # Only edges of zero cost need more than one pass.
    return np.flatnonzero(useful)


@kernel(lambda space, nodes, index, children, rows, useful: 30 * len(rows))
def _mark_parents(space: Space, nodes: Nodes, index: Index, children: Children, rows: Array, useful: Array) -> bool:
    """Mark each row from which an edge leads to a marked row at no extra cost. Returns whether any was new."""
    width, changed = words(space), False
    for place in range(len(rows)):
        row = rows[place]
        count = 0 if useful[row] else successors(space, load(nodes.states, row, width), NO_STATE, children)
        for i in range(count):
            state = load(children.states, i, width)
            child = find(index, nodes.states, width, state)[0]
            if child >= 0 and useful[child] and nodes.g[child] == nodes.g[row] + children.costs[i]:
                useful[row] = changed = True
    return changed


def _tight_edges(trace: Trace, rows: Array, report: Progress) -> dict[int, list[int]]:
    """The moves along optimal paths. From here on, a node is its place in `rows`."""
    model, rules, _ = trace.sides[0]
    pairs = zip(trace.packed[rows].tolist(), trace.nodes.g[rows].tolist(), strict=True)
    node_at = {(*state, g): node for node, (state, g) in enumerate(pairs)}
    following, moves = {ORIGIN: np.flatnonzero(trace.parent[rows] < 0).tolist()}, 0
    for (*_, g), node in node_at.items():
        if node % 1024 == 0:
            report(node / len(rows))
        states, costs = model.expand(trace.packed[rows[node]], rules)
        reached = ((*state, g + cost) for state, cost in zip(states.tolist(), costs.tolist(), strict=True))
        children = dict.fromkeys(node_at[key] for key in reached if key in node_at)  # Parallel edges make one path.
        following[node] = [] if trace.is_goal(rows[node]) else list(children)
        _check_size(moves := moves + len(following[node]))
    return following


def _count(following: dict[int, list[int]], g: list[int]) -> tuple[dict[int, int], bool]:
    """The number of paths from each node to a goal. A cycle is broken by keeping its edges to younger nodes."""
    import networkx as nx

    goals = {node for node, children in following.items() if not children}
    # Nodes are counted from the dearest down. Only moves that cost nothing need a closer look.
    free = nx.DiGraph((a, b) for a in range(len(g)) for b in following[a] if g[a] == g[b])
    cycle = {node: number for number, nodes in enumerate(nx.strongly_connected_components(free)) for node in nodes}
    backward = [(a, b) for a, b in free.edges if cycle[a] == cycle[b] and b <= a]
    free.remove_edges_from(backward)
    for a, b in backward:
        following[a].remove(b)
    place = {node: number for number, node in enumerate(nx.topological_sort(free))}
    ways: dict[int, int] = {}
    for node in [*sorted(range(len(g)), key=lambda node: (g[node], place.get(node, 0)), reverse=True), ORIGIN]:
        ways[node] = (node in goals) + sum(ways[child] for child in following[node])
    return ways, not backward
