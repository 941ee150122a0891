"""A model of the search programs that students write, with a switch for each usual fault.

The engine can't be asked to count the blank or to lose a cheaper path, and an answer is tried against hundreds of
programs, each for a few steps. So this is plain Python. With no fault it takes the nodes that the engine takes.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from math import inf
from typing import Any, NamedTuple

from search.common.costs import DECIMALS
from search.common.names import alphabetical
from search.methods.method import Method
from search.practice.values import NodeValues, estimator, hand_heuristics
from search.problems.problem import Problem, State

ANY = "any"
"""As an order of moves or a rule for ties: whichever the answer chose, each time."""
Moves = Callable[[State], list[tuple[State, float]]]


class Node:
    __slots__ = ("closed", "depth", "f", "g", "h", "is_cut", "is_goal", "key", "parent", "replaced", "state")

    def __init__(self, state: State, g: float, h: float | None, f: float | None, parent: "Node | None") -> None:
        self.state, self.g, self.h, self.f, self.parent = state, g, h, f, parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.closed = self.replaced = self.is_goal = self.is_cut = False
        self.key: tuple[Any, ...] = ()

    @property
    def values(self) -> NodeValues:
        return NodeValues(self.state, self.g, self.h, self.f, self.depth)

    @property
    def is_open(self) -> bool:
        return not (self.closed or self.replaced)

    def has_on_path(self, state: State) -> bool:
        node: Node | None = self
        while node and node.state != state:
            node = node.parent
        return node is not None


TIES: dict[str, Callable[[Node, Any], Any]] = {
    "default": lambda node, name: (not node.is_goal, node.h or 0),
    "oldest": lambda node, name: 0,
    "newest": lambda node, name: 0,
    "alphabetical": lambda node, name: name(node.state),
    "h": lambda node, name: node.h or 0,
    "h-newest": lambda node, name: node.h or 0,
    "h-alphabetical": lambda node, name: (node.h or 0, name(node.state)),
    "g": lambda node, name: node.g,
    "g-alphabetical": lambda node, name: (node.g, name(node.state)),
}
"""What decides among equal f, before age. A heap of tuples such as (f, g, state) gives those that end by name."""

REPEATS = ("all", "closed", "path", "none", "parent", "first")
"""Beside the conventions: only the move back is left out, or the first path to a state is kept whatever it costs."""

G_RULES: dict[str, Callable[[float, float], float]] = {
    "sum": lambda g, cost: round(g + cost, DECIMALS),
    "zero": lambda g, cost: 0,
    "last": lambda g, cost: cost,
    "moves": lambda g, cost: g + 1,
}


class Program(NamedTuple):
    method: Method
    """It gives the algorithm and its limits. The other fields override it."""
    heuristic: str
    move_order: str
    ties: str
    repeats: str
    reopen: bool
    move_to_front: bool
    goal_test: str = "default"
    counts_blank: bool = False
    goal: Problem | None = None
    """The problem whose goal it has in place of the right one."""
    aim: Problem | None = None
    """The same, for h alone."""
    g: str = "sum"
    g_in_f: bool = True

    @classmethod
    def following(cls, problem: Problem, method: Method, any_tie: bool = False) -> "Program":
        rules = method.conventions
        heuristic, ties = method.heuristic or problem.default_heuristic, ANY if any_tie else rules.ties
        repeats = "path" if method.deepening else rules.repeats
        return cls(method, heuristic, rules.successor_order, ties, repeats, rules.reopen, rules.move_to_front)


def is_modelled(method: Method) -> bool:
    plain = method.traits.loop in ("graph-search", "deepening") and method.traits.children_by in ("", "h")
    return plain and method.f is None and method.direction != "both"


class Space:
    """A problem's moves and estimates, worked out once for all the programs."""

    def __init__(self, problem: Problem, method: Method) -> None:
        self.problem = problem.reversed() if method.direction == "backward" else problem
        self.notation = self.problem.notation()
        self.name: Callable[[State], Any] = alphabetical if problem.has_named_states else _comparable
        self._informed = method.informed
        self._moves: dict[str, Moves] = {}
        self._estimates: dict[tuple[Problem | None, str, bool], Callable[[State], float] | None] = {}

    def moves(self, order: str) -> Moves:
        if order not in self._moves:
            self._moves[order] = self.moves("given") if order == ANY else cache(self._in_order(order))
        return self._moves[order]

    def _in_order(self, order: str) -> Moves:
        if order in ("given", "alphabetical"):
            return partial(self.problem.successors_under, self.problem.model("zero", self._informed, order))
        given, direction = self.moves("given"), self.notation.direction
        if order == "reversed":
            return lambda state: given(state)[::-1]
        rank = {letter: place for place, letter in enumerate(order)}  # A move that has no letter comes last.
        return lambda state: sorted(given(state), key=lambda move: rank.get(direction(state, move[0]), len(rank)))

    def estimate(self, program: Program) -> Callable[[State], float] | None:
        """None if no program can have this h."""
        key = aim, heuristic, counts_blank = program.aim or program.goal, program.heuristic, program.counts_blank
        if key not in self._estimates:
            target = aim or self.problem
            h = None
            if counts_blank:
                h = target.notation().with_blank_counted(heuristic)
            elif not aim or heuristic in hand_heuristics(aim):  # Tables are not built for a goal that is a guess.
                h = estimator(target, heuristic)
            self._estimates[key] = h and cache(h)
        return self._estimates[key]


def _comparable(state: State) -> Any:
    return state if isinstance(state, tuple | int | str) else repr(state)


class Execution:
    """A program at work, a step at a time. `found` is the goal once it has stopped at one."""

    def __init__(self, program: Program, space: Space) -> None:
        method = program.method
        self._program, self._space, self._moves = program, space, space.moves(program.move_order)
        self._h = space.estimate(program) if method.uses_h else None
        self._is_goal, self._add_g = (program.goal or space.problem).is_goal, G_RULES[program.g]
        self._best_first, self._deepening, self._uses_f = method.best_first, method.deepening, method.uses_f
        self._stacked = method.traits.order == "stack"
        self._on_generation = method.tests_on_generation
        if program.goal_test != "default" and not method.deepening:
            self._on_generation = program.goal_test == "generation"
        self._g_weight = int("g" in method.traits.f and program.g_in_f)
        self._h_weight = method.weight * ("h" in method.traits.f)
        self._sorts_children = method.traits.children_by == "h"
        self._tie = TIES.get(program.ties) if method.best_first else None
        self._age = -1 if method.best_first and program.ties.endswith("newest") else 1
        # How much of a node's key the answer's own choice must share with the first of OPEN.
        self._key_to_share = 1 if program.ties == ANY else 3 if program.move_order == ANY else 0
        self._steps = self._made = 0
        self.found: Node | None = None
        self._next_bound = 0 if method.deepening else inf
        self._begin()
        if method.deepening and method.uses_f:
            self._next_bound = min(node.f or 0 for _, node in self._open)
            self._begin()

    def _begin(self) -> None:
        self._bound, self._next_bound = self._next_bound, inf
        self._open: list[tuple[Any, Node]] = []
        self._nodes: dict[State, list[Node]] = defaultdict(list)
        roots = [self._put(self._node(start, 0, None)) for start in self._space.problem.starts]
        if self._on_generation:
            self.found = next((root for root in roots if root.is_goal), None)

    def waiting(self) -> list[NodeValues]:
        return [node.values for _, node in self._open if node.is_open]

    def take(self, wanted: State | None = None) -> Node | None:
        """The next step's node, or None at the end. Of those left to choice, the wanted one, or else a goal."""
        while self._open and not self._open[0][1].is_open:
            heapq.heappop(self._open)
        if self.found or (not self._open and self._next_bound == inf):
            return None
        if not self._open:
            self._begin()
        node = self._choice(wanted) if self._key_to_share else self._open[0][1]
        node.closed = True
        self._steps += 1
        if node.is_cut:
            self._next_bound = min(self._next_bound, self._reach(node)) if self._deepening else inf
        elif node.is_goal:
            self.found = node
        else:
            self._expand(node)
        return node

    def _choice(self, wanted: State | None) -> Node:
        first, length = self._open[0][1], self._key_to_share
        rivals = [node for _, node in self._open if node.is_goal] if wanted is None else self._nodes.get(wanted, ())
        tied = (n for n in rivals if n.is_open and n.key[:length] == first.key[:length])
        return next(tied, first)

    def _expand(self, parent: Node) -> None:
        goals = []
        for state, cost in self._moves(parent.state):
            child = self._node(state, self._add_g(parent.g, cost), parent)
            if self._admits(child, parent) and self._put(child).is_goal and self._on_generation:
                goals.append(child)
        self.found = min(goals, key=lambda goal: goal.key, default=None)

    def _node(self, state: State, g: float, parent: Node | None) -> Node:
        h = self._h(state) if self._h else None
        f = round(self._g_weight * g + self._h_weight * (h or 0), DECIMALS) if self._uses_f else None
        return Node(state, g, h, f, parent)

    def _admits(self, child: Node, parent: Node) -> bool:
        program, repeats = self._program, self._program.repeats
        copies = [node for node in self._nodes.get(child.state, ()) if not node.replaced]
        if repeats == "closed":
            copies = [node for node in copies if node.closed]
        if not copies or repeats == "none":
            return True
        if repeats == "first":
            return False
        if repeats == "path":
            return not parent.has_on_path(child.state)
        if repeats == "parent":
            return not (parent.parent and parent.parent.state == child.state)
        old = min(copies, key=self._worth)
        if self._worth(child) < self._worth(old):
            old.replaced = program.reopen or not old.closed
        else:
            old.replaced = program.move_to_front and self._stacked and not old.closed and old.parent is not parent
        return old.replaced

    def _worth(self, node: Node) -> float:
        """A repeat replaces its node only if this is smaller."""
        if self._best_first:
            return (node.f or 0) if self._program.g_in_f else node.g
        return node.depth * (self._program.method.depth_limit is not None)

    def _reach(self, node: Node) -> float:
        """What a deepening method's bound limits: f, or the depth of the node's children."""
        return node.f if node.f is not None else node.depth + 1 - node.is_goal

    def _put(self, node: Node) -> Node:
        node.is_goal, self._made = self._is_goal(node.state), self._made + 1
        at_limit = node.depth == self._program.method.depth_limit and not node.is_goal
        node.is_cut = self._reach(node) > self._bound if self._deepening else at_limit
        if self._best_first:
            rank: Any = node.f
        elif self._stacked:
            rank = -self._steps, (node.h or 0) if node.parent and self._sorts_children else 0
        else:
            rank = node.depth
        tie = self._tie(node, self._space.name) if self._tie else 0
        node.key = rank, tie, self._age * self._steps, self._age * self._made
        heapq.heappush(self._open, (node.key, node))
        self._nodes[node.state].append(node)
        return node
