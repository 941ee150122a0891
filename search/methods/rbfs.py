"""Recursive best-first search. It holds only a path and the children of its nodes.

When it forgets a subtree, the least value in it is backed up to the subtree's root, to say when to come back.
The recursion is a loop here, so that it can pause between two descents.
"""

from search.engine.driver import EXHAUSTED, OVER_BUDGET
from search.engine.jit import kernel
from search.engine.rules import linear_f
from search.engine.stack.driver import StackDriver
from search.engine.stack.recursion import (
    back_up,
    descend,
    finish_descent,
    hold,
    least_child,
    limit,
    reach_goal,
)
from search.engine.stack.steps import NO_BOUND, Search, child_of, expand, is_on_path, may_step


@kernel()
def rbfs(search: Search) -> int:
    while True:
        best, value, next_value = least_child(search)
        if value > limit(search):
            if not back_up(search, value):
                return EXHAUSTED
            continue
        if not may_step(search):
            return search.control.pause
        node = descend(search, best, min(limit(search), next_value))
        if node.is_goal:
            return reach_goal(search, node)
        for number in expand(search, node):
            if not is_on_path(search, node, number):
                child = child_of(search, node, number)
                hold(search, child, max(linear_f(search.rules, child.g, child.h), value))
        if not finish_descent(search, node):
            return OVER_BUDGET


class RecursiveBestFirst(StackDriver):
    loop = rbfs
    keeps_descents = True

    def begin_pass(self, bound: int) -> None:
        """The starts are the children of an unseen root, whose limit is anything short of infinity."""
        super().begin_pass(bound)
        frames = self.workers[0].frames
        frames.value[: len(self.start_h)], frames.limit[0] = self.start_h[::-1], NO_BOUND - 1

    def after_pass(self, least_cut: int) -> str:
        return "no-solution"
