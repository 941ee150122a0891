"""The methods of docs/methods.md written out with plain lists, as an independent answer for graphs.

Nothing is imported from `search`. Of a graph and a method, only the values that their caller gave them are read.
"""

import itertools
import math
from fractions import Fraction
from typing import NamedTuple

BEST_FIRST = {"ucs", "greedy", "astar"}
DEPTH_FIRST = {"dfs", "dfs-ordered"}
WITH_H = {"dfs-ordered", "greedy", "astar", "idastar"}


class Graph(NamedTuple):
    edges: list
    start: list
    goal: list
    h: dict
    directed: bool


def exact(value):
    return Fraction(str(value))


class Node:
    ages = itertools.count()

    def __init__(self, state, parent=None, cost=0):
        self.state, self.parent, self.age = state, parent, next(self.ages)
        self.g, self.depth = (parent.g + exact(cost), parent.depth + 1) if parent else (0, 0)

    def path(self):
        return [*(self.parent.path() if self.parent else []), self.state]


class Lists:
    """OPEN and CLOSED of a search in one direction."""

    def __init__(self, graph, method):
        self.graph, self.method, self.rules = graph, method, method.conventions
        self.best_first, self.depth_first = method.algorithm in BEST_FIRST, method.algorithm in DEPTH_FIRST
        self.fresh = [Node(start) for start in graph.start]
        self.waiting = sorted(self.fresh, key=self.rank) if self.best_first else self.fresh[:]
        self.closed, self.counts = [], [0, 0, 0]

    def h(self, node):
        return exact(self.graph.h.get(node.state, 0)) if self.method.algorithm in WITH_H else 0

    def worth(self, node):
        if self.best_first or self.method.algorithm == "idastar":
            return node.g * (self.method.algorithm != "greedy") + exact(self.method.weight) * self.h(node)
        return node.depth if self.method.depth_limit is not None else 0

    def rank(self, node):
        default = node.state not in self.graph.goal, self.h(node)
        tie = {"default": default, "newest": -node.age, "alphabetical": node.state}.get(self.rules.ties, 0)
        return self.worth(node), tie, node.age

    def children(self, node):
        found = [
            (b if a == node.state else a, cost)
            for a, b, cost in self.graph.edges
            if a == node.state or (b == node.state and not self.graph.directed)
        ]
        orders = {"given": found, "reversed": found[::-1], "alphabetical": sorted(found, key=lambda pair: pair[0])}
        return [Node(state, node, cost) for state, cost in orders[self.rules.successor_order]]

    def admits(self, child):
        """Also removes the node that the child replaces."""
        if self.rules.repeats == "path":
            return child.state not in child.parent.path()
        checked = {"all": self.closed + self.waiting + self.fresh, "closed": self.closed}.get(self.rules.repeats, [])
        if old := min((n for n in checked if n.state == child.state), key=self.worth, default=None):
            better = self.worth(child) < self.worth(old) and (self.rules.reopen or old not in self.closed)
            if not (better or (self.rules.move_to_front and self.depth_first and old in self.waiting)):
                return False
            self.counts[2] += old in self.closed
            next(place for place in (self.closed, self.waiting, self.fresh) if old in place).remove(old)
        return True

    def step(self, expands):
        node, self.fresh = self.waiting.pop(0), []
        self.closed.append(node)
        self.counts[0] += expands
        for child in self.children(node) if expands else ():
            if self.admits(child):
                self.fresh.append(child)
                self.counts[1] += 1
        if self.method.algorithm == "dfs-ordered":
            self.fresh.sort(key=self.h)
        self.waiting = self.fresh + self.waiting if self.depth_first else self.waiting + self.fresh
        if self.best_first:
            self.waiting.sort(key=self.rank)
        self.fresh = [n for n in self.waiting if n in self.fresh]
        return node


def states(nodes):
    return [node.state for node in nodes]


def one_way(graph, method):
    """Returns the steps as (node, OPEN, CLOSED), the counts, and the outcome with its path."""
    lists, trail, limit = Lists(graph, method), [], method.depth_limit
    on_generation = {"default": not lists.best_first, "generation": True, "selection": False}[lists.rules.goal_test]
    while True:
        for node in lists.fresh if on_generation else ():
            if node.state in graph.goal:
                return trail, lists.counts, "solved", node.path()
        if not lists.waiting:
            cut = any(node.depth == limit for node in lists.closed)
            return trail, lists.counts, "depth-limit" if cut else "no-solution", None
        node = lists.step(lists.waiting[0].state not in graph.goal and lists.waiting[0].depth != limit)
        trail.append((node.state, states(lists.waiting), states(lists.closed)))
        if node.state in graph.goal:
            return trail, lists.counts, "solved", node.path()


def two_way(graph, method):
    """Returns the states taken, the counts, and μ."""
    inverse = Graph([(b, a, c) for a, b, c in graph.edges], graph.goal, graph.start, {}, graph.directed)
    sides, met, taken = [Lists(graph, method), Lists(inverse, method)], [[], []], []

    def distance(node):
        return node.depth if method.algorithm == "bfs" else node.g

    while True:
        met = [nodes + side.fresh for nodes, side in zip(met, sides, strict=True)]
        mu = min((distance(a) + distance(b) for a in met[0] for b in met[1] if a.state == b.state), default=math.inf)
        fronts = [(side, side.waiting[0]) for side in sides if side.waiting]
        if method.algorithm == "astar":
            least = max((side.worth(node) for side, node in fronts), default=0)
        else:
            least = sum(distance(node) for _, node in fronts)
        if len(fronts) < 2 or least >= mu:
            return taken, [a + b for a, b in zip(*(side.counts for side in sides), strict=True)], mu
        taken.append(sides[len(taken) % 2].step(True).state)


def deepening(graph, method):
    """Returns the states taken, the counts, and the path."""
    lists, taken, counts = Lists(graph, method), [], [0, 0, 0]
    by_f = method.algorithm == "idastar"
    bound = min(map(lists.worth, lists.fresh))
    while True:
        waiting, cut = [Node(start) for start in graph.start], []
        while waiting:
            node = waiting.pop(0)
            taken.append(node.state)
            if by_f and lists.worth(node) > bound:
                cut.append(lists.worth(node))
            elif node.state in graph.goal:
                return taken, counts, node.path()
            elif not by_f and node.depth == bound:
                cut.append(bound + 1)
            else:
                children = [child for child in lists.children(node) if child.state not in node.path()]
                waiting, counts = children + waiting, [counts[0] + 1, counts[1] + len(children), 0]
        if not cut:
            return taken, counts, None
        bound = min(cut)
