"""Drives `graph_search` in one direction."""

import numpy as np

from search.engine import graph_search
from search.engine.driver import FIRST_ROWS, Driver, Side, making_room
from search.engine.growing_index import GrowingIndex
from search.engine.nodes import (
    AT_LIMIT,
    EXHAUSTED,
    FAULTED,
    FOUND,
    GOAL,
    NEEDS_ROOM,
    OVER_BUDGET,
    ROOM,
    SIZE,
    SOLVED,
    STEPS,
    Nodes,
)
from search.engine.open_list import HEAPED, has_room, new_open_list
from search.engine.rules import ON_GENERATION


class Frontier:
    """The OPEN list and index of one side."""

    def __init__(self, side: Side, nodes: Nodes) -> None:
        self._side = side
        self.children = side.model.children()
        self.seen = GrowingIndex(side.rules, side.model.words)
        self.queue(nodes)

    def queue(self, nodes: Nodes, chosen: int = -1) -> None:
        self.open_list = new_open_list(int(nodes.counts[SIZE]) + FIRST_ROWS)
        graph_search.queue_rows(self._side.rules, nodes, self.open_list, self._side.model.words, chosen)

    def make_room(self, nodes: Nodes, extra: int) -> float:
        if not has_room(self.open_list, extra):
            self.open_list = new_open_list(2 * (int(self.open_list.cells[HEAPED]) + extra), self.open_list)
        return self.seen.make_room(nodes, extra)


class OneWay(Driver):
    def __init__(self, side: Side) -> None:
        super().__init__(side)
        roots = self._add_roots(side)
        self._frontier = Frontier(side, self.store.nodes)
        self._needs_room = True
        if side.rules.goal_test == ON_GENERATION:
            self.ends = tuple(np.flatnonzero(self.store.nodes.flags[: len(roots)] & GOAL)[:1].tolist())

    def choose(self, row: int) -> None:
        """Put an open row at the front of OPEN."""
        self._frontier.queue(self.store.nodes, row)

    def advance(self, steps: int) -> str | None:
        (model, rules, _), frontier = self.sides[0], self._frontier
        if self.ends and rules.stop_at_goal:
            return "solved"
        last_step = self.counts[STEPS] + steps
        while True:
            if self._needs_room:
                self._make_room(model.branching)
            if not frontier.seen.catch_up():
                return None
            lists = frontier.seen.index, frontier.open_list, frontier.children
            status = graph_search.advance(model.space, rules, self.store.nodes, *lists, last_step - self.counts[STEPS])
            self._needs_room = status == NEEDS_ROOM
            if not self._needs_room:
                return self._outcome(status)

    @making_room()
    def _make_room(self, extra: int) -> None:
        self.counts[ROOM] = min(self.store.grant(extra), self._frontier.make_room(self.store.nodes, extra))
        self._needs_room = False

    def _outcome(self, status: int) -> str | None:
        if status == FAULTED:
            self._raise_fault(self.sides[0], self.counts)
        if status == SOLVED:
            self.ends = (int(self.counts[FOUND]),)
            return "solved"
        if status == EXHAUSTED and self.ends:  # The search went on past its first goal.
            goals = np.flatnonzero(self.store.nodes.flags[: self.counts[SIZE]] & GOAL)
            self.ends = (min([*self.ends, *goals.tolist()], key=self.store.nodes.g.__getitem__),)
            return "solved"
        if status == EXHAUSTED:
            return "depth-limit" if self.counts[AT_LIMIT] else "no-solution"
        return "budget" if status == OVER_BUDGET else None
