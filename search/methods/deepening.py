"""Iterative deepening and IDA*: depth-first search under a bound on depth, or on f, that rises pass by pass."""

from search.engine.driver import EXHAUSTED, OVER_BUDGET
from search.engine.jit import inline, kernel
from search.engine.rules import linear_f
from search.engine.stack.driver import StackDriver
from search.engine.stack.steps import (
    NO_BOUND,
    Node,
    Search,
    child_of,
    cut_off,
    expand,
    finish_expansion,
    is_on_path,
    is_open_empty,
    join_path,
    may_step,
    put_on_open,
    solved,
    take_first,
)


@kernel()
def one_pass(search: Search) -> int:
    """Take steps until the pass ends or must pause. Called again, it goes on where it left off."""
    while not is_open_empty(search):
        if not may_step(search):
            return search.control.pause
        node = take_first(search)
        if value(search, node) > search.notes.bound:
            cut_off(search, node, value(search, node))
            continue
        join_path(search, node)
        if node.is_goal:
            return solved(search, node)
        for number in expand(search, node):
            if not is_on_path(search, node, number):
                child = child_of(search, node, number)
                put_on_open(search, child, value(search, child))
        if not finish_expansion(search, node):
            return OVER_BUDGET
    return EXHAUSTED


@inline
def value(search: Search, node: Node) -> int:
    """What the bound limits: f, or depth. A node at the depth bound is tested, but its children would be too deep."""
    if search.rules.g_weight:
        return linear_f(search.rules, node.g, node.h)
    return node.depth + (not node.is_goal)


class Deepening(StackDriver):
    loop = one_pass

    def first_bound(self) -> int:
        return int(linear_f(self.sides[0].rules, 0, self.start_h).min())

    def after_pass(self, least_cut: int) -> str | None:
        """Raise the bound to the least value that it cut off."""
        if least_cut == NO_BOUND:
            return "no-solution"
        self.begin_pass(least_cut)
        return None
