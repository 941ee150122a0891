"""The five "more methods" written out with plain lists and recursion, as an independent answer for graphs.

Each returns a `Result`. Nothing is imported from `search`.
"""

import math
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(eq=False)
class Node:
    path: tuple
    g: Fraction
    h: Fraction
    step_cost: Fraction = 0
    value: Fraction = 0

    @property
    def state(self):
        return self.path[-1]


@dataclass
class Result:
    order: list = field(default_factory=list)
    open_lists: list = field(default_factory=list)
    outcome: str = ""
    path: tuple | None = None
    expanded: int = 0
    generated: int = 0
    children: int = 0
    dead_ends: int = 0


class Run:
    def __init__(self, graph, uses_h=True):
        self.graph, self.uses_h, self.result = graph, uses_h, Result()
        self.starts = [self.node((start,), 0, 0) for start in graph.start]

    def node(self, path, g, cost):
        return Node(path, g + cost, Fraction(str(self.graph.h.get(path[-1], 0))) * self.uses_h, cost)

    def take(self, node):
        """Returns whether it is a goal."""
        self.result.order.append(node.state)
        return node.state in self.graph.goal

    def expand(self, node):
        ends = []
        for a, b, cost in self.graph.edges:
            if node.state == a or (node.state == b and not self.graph.directed):
                ends.append((b if node.state == a else a, Fraction(str(cost))))
        self.result.expanded += 1
        self.result.children += len(ends)
        return [self.node((*node.path, end), node.g, cost) for end, cost in ends if end not in node.path]

    def count(self, children):
        self.result.generated += len(children)
        self.result.dead_ends += not children

    def note(self, waiting):
        self.result.open_lists.append([node.state for node in waiting])

    def end(self, outcome, node=None):
        self.result.outcome, self.result.path = outcome, node and node.path
        return self.result


def hill_climbing(graph, _):
    run = Run(graph)
    node = min(run.starts, key=lambda start: start.h)
    while not run.take(node):
        children = run.expand(node)
        run.result.generated += len(children)
        best = min(children, key=lambda child: child.h, default=None)
        if best is None or best.h >= node.h:
            run.note([])
            run.result.dead_ends += 1
            return run.end("stuck")
        node = best
        run.note([node])
    run.note([])
    return run.end("solved", node)


def beam(graph, method):
    run, kept = Run(graph), set()
    made, discarded = run.starts, False
    while made:
        level = sorted(made, key=lambda node: node.h)[: method.width]
        discarded |= len(made) > method.width
        kept |= {node.state for node in level}
        made = []
        for place, node in enumerate(level, 1):
            if not (is_goal := run.take(node)):
                before = len(made)
                for child in run.expand(node):
                    if child.state not in kept and all(child.state != other.state for other in made):
                        made.append(child)
                run.count(made[before:])
            following = sorted(made, key=lambda node: node.h)
            run.note(level[place:] + following[: None if level[place:] or is_goal else method.width])
            if is_goal:
                return run.end("solved", node)
    return run.end("stuck" if discarded else "no-solution")


def nearest(graph, _):
    run, closed = Run(graph, uses_h=False), set()
    waiting = run.starts
    while waiting:
        node = waiting.pop(0)
        closed.add(node.state)
        if run.take(node):
            run.note(waiting)
            return run.end("solved", node)
        children = {}
        for child in sorted(run.expand(node), key=lambda child: child.step_cost):
            if child.state not in closed:
                children.setdefault(child.state, child)
        run.count(children)
        waiting = [*children.values(), *(other for other in waiting if other.state not in children)]
        run.note(waiting)
    return run.end("no-solution")


def branch_and_bound(graph, method):
    run, best, limited = Run(graph), None, False
    waiting = sorted(run.starts, key=lambda node: node.h)
    while waiting:
        node = waiting.pop(0)
        is_goal = run.take(node)
        if best and node.g + node.h >= best.g:
            run.result.dead_ends += not is_goal
        elif is_goal:
            best = node
        elif len(node.path) - 1 == method.depth_limit:
            limited = True
            run.result.dead_ends += 1
        else:
            children = sorted(run.expand(node), key=lambda child: child.g + child.h)
            run.count(children)
            waiting = children + waiting
        run.note(waiting)
    return run.end("solved" if best else "depth-limit" if limited else "no-solution", best)


def rbfs(graph, _):
    run = Run(graph)

    def search(children, inherited, limit):
        for child in children:
            child.value = max(child.g + child.h, inherited)
        while True:
            best = min(children, key=lambda child: child.value, default=None)
            if best is None or best.value > limit or best.value == math.inf:
                return None, best.value if best else math.inf
            if run.take(best):
                return best, 0
            grandchildren = run.expand(best)
            run.count(grandchildren)
            rival = min((child.value for child in children if child is not best), default=math.inf)
            found, best.value = search(grandchildren, best.value, min(limit, rival))
            if found:
                return found, 0

    found, _ = search(run.starts, 0, math.inf)
    run.result.open_lists = None  # The recursion has no OPEN.
    return run.end("solved" if found else "no-solution", found)


METHODS = {
    "hill-climbing": hill_climbing,
    "beam": beam,
    "nearest": nearest,
    "branch-and-bound": branch_and_bound,
    "rbfs": rbfs,
}
