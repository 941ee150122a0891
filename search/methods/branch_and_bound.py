"""Depth-first branch and bound: it goes on past a solution, and cuts off whatever cannot beat the best so far."""

import numpy as np

from search.engine.driver import EXHAUSTED, OVER_BUDGET, Side
from search.engine.jit import kernel
from search.engine.rules import linear_f
from search.engine.stack.driver import StackDriver, Worker
from search.engine.stack.steps import (
    NO_BOUND,
    Search,
    cut_at_limit,
    cut_off,
    expand_by_f,
    finish_expansion,
    is_on_path,
    is_open_empty,
    join_path,
    may_step,
    put_on_open,
    solved,
    sorted_child,
    take_first,
)


@kernel()
def branch_and_bound(search: Search) -> int:
    """It returns at each better solution, so that its driver can keep the path."""
    rules, notes = search.rules, search.notes
    while not is_open_empty(search):
        if not may_step(search):
            return search.control.pause
        node = take_first(search)
        f = linear_f(rules, node.g, node.h)
        if f > notes.bound:
            cut_off(search, node, f)
            continue
        join_path(search, node)
        if node.is_goal:
            notes.bound = node.g - 1  # Costs are whole numbers of a small unit, so this cuts off an equal f too.
            return solved(search, node)
        if node.depth >= rules.depth_limit:
            cut_at_limit(search, node, f)
            continue
        for place in expand_by_f(search, node):
            if not is_on_path(search, node, search.children.order[place]):
                child = sorted_child(search, node, place)
                put_on_open(search, child, linear_f(rules, child.g, child.h))
        if not finish_expansion(search, node):
            return OVER_BUDGET
    return EXHAUSTED


class BranchAndBound(StackDriver):
    loop = branch_and_bound

    def __init__(self, side: Side, keep: int) -> None:
        by_f = np.argsort(side.model.appraise(side.starts, side.rules)[0], kind="stable")
        super().__init__(side._replace(starts=side.starts[by_f]), keep)
        self._best: tuple | None = None

    def after_goal(self, worker: Worker) -> None:
        self._best = worker.control.goal, self.path_of(worker)

    def after_pass(self, least_cut: int) -> str:
        notes = self.workers[0].notes
        if self._best is None:
            return "no-solution" if notes.least_at_limit == NO_BOUND else "depth-limit"
        self.end_at(*self._best)
        self.doubt = "depth-limit" if notes.least_at_limit <= notes.bound else None
        return "solved"
