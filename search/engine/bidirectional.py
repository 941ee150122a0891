"""Two graph searches that take steps in turn, forward first, and share one node store."""

from typing import NamedTuple

import numpy as np

from search.engine.copies import remember
from search.engine.driver import Driver, Side, making_room
from search.engine.graph_search import live_front, take_steps
from search.engine.growing_index import GrowingIndex
from search.engine.index import Index, find
from search.engine.jit import inline, kernel
from search.engine.nodes import (
    BACKWARD,
    EXHAUSTED,
    FAULTED,
    NEEDS_ROOM,
    OVER_BUDGET,
    PAUSED,
    ROOM,
    SIZE,
    STEPS,
    Nodes,
    f_at,
)
from search.engine.one_way import Frontier
from search.engine.open_list import OpenList
from search.engine.rules import CHECK_ALL, SMALLER_F, Rules
from search.engine.space import Children, Space, words
from search.engine.state import Array, digest, load

# Cells of `meeting`: μ, the forward and backward rows that give it, and how many rows have been looked at.
MU, FORWARD_ROW, BACKWARD_ROW, CHECKED = range(4)
NO_MEETING = 2**63 - 1


class Half(NamedTuple):
    rules: Rules
    seen: Index
    open_list: OpenList
    children: Children
    reached: Index
    """The best row of each state, whatever the convention lets `seen` hold."""


@inline
def _distance(rules: Rules, nodes: Nodes, row: int) -> int:
    return nodes.g[row] if rules.replace_on == SMALLER_F else nodes.depth[row]


@inline
def _note_meetings(halves: tuple[Half, Half], nodes: Nodes, width: int, meeting: Array) -> None:
    for row in range(meeting[CHECKED], nodes.counts[SIZE]):
        side = np.int64(nodes.flags[row] & BACKWARD != 0)
        rules, state = halves[side].rules, load(nodes.states, row, width)
        remember(rules, nodes, halves[side].reached, width, row)
        other = find(halves[1 - side].reached, nodes.states, width, state, digest(state))[0]
        if other >= 0 and _distance(rules, nodes, row) + _distance(rules, nodes, other) < meeting[MU]:
            meeting[MU] = _distance(rules, nodes, row) + _distance(rules, nodes, other)
            meeting[FORWARD_ROW + side], meeting[BACKWARD_ROW - side] = row, other
    meeting[CHECKED] = nodes.counts[SIZE]


@kernel
def advance(
    spaces: tuple[Space, Space], halves: tuple[Half, Half], nodes: Nodes, meeting: Array, f_unit: int, steps: int
) -> int:
    """`f_unit` is what 1 of g counts in f under A*, and 0 under the blind methods, which stop by g alone."""
    rules = halves[0].rules
    while True:
        _note_meetings(halves, nodes, words(spaces[0]), meeting)
        forward, backward = live_front(halves[0].open_list, nodes)[0], live_front(halves[1].open_list, nodes)[0]
        if forward < 0 or backward < 0:
            return EXHAUSTED
        if f_unit:
            no_path_under = max(f_at(rules, nodes, forward), f_at(rules, nodes, backward)) // f_unit
        else:
            no_path_under = _distance(rules, nodes, forward) + _distance(rules, nodes, backward)
        if no_path_under >= meeting[MU]:
            return EXHAUSTED
        if steps <= 0:
            return PAUSED
        steps -= 1
        side = nodes.counts[STEPS] % 2
        half = halves[side]
        status = take_steps(spaces[side], half.rules, nodes, half.seen, half.open_list, half.children, np.int64(1))
        if status != PAUSED and status != EXHAUSTED:
            return status


class Bidirectional(Driver):
    def __init__(self, forward: Side, backward: Side, by_f: bool) -> None:
        super().__init__(forward, backward)
        for side in self.sides:
            self._add_roots(side)
        self._frontiers = [Frontier(side, self.store.nodes) for side in self.sides]
        self._reached = [GrowingIndex(side.rules._replace(repeats=CHECK_ALL), side.model.words) for side in self.sides]
        self._meeting = np.array([NO_MEETING, -1, -1, 0], np.int64)
        self._f_unit = forward.rules.g_weight if by_f else 0
        self._needs_room = True

    def advance(self, steps: int) -> str | None:
        last_step = self.counts[STEPS] + steps
        while True:
            if self._needs_room:
                self._make_room()
            nodes = self.store.nodes
            if not all(index.catch_up() for index in (*self._reached, *(f.seen for f in self._frontiers))):
                return None
            halves = tuple(
                Half(side.rules, frontier.seen.index, frontier.open_list, frontier.children, reached.index)
                for side, frontier, reached in zip(self.sides, self._frontiers, self._reached, strict=True)
            )
            spaces = tuple(side.model.space for side in self.sides)
            status = advance(spaces, halves, nodes, self._meeting, self._f_unit, last_step - self.counts[STEPS])
            self._needs_room = status == NEEDS_ROOM
            if not self._needs_room:
                return self._outcome(status)

    @making_room()
    def _make_room(self) -> None:
        extra = max(side.model.branching for side in self.sides)
        rows = self.store.grant(extra)
        parts: list[Frontier | GrowingIndex] = [*self._frontiers, *self._reached]
        self.counts[ROOM] = min(rows, *(part.make_room(self.store.nodes, extra) for part in parts))
        self._needs_room = False

    def _outcome(self, status: int) -> str | None:
        if status == FAULTED:
            self._raise_fault(self.sides[(self.counts[STEPS] - 1) % 2], self.counts)
        if status != EXHAUSTED:
            return "budget" if status == OVER_BUDGET else None
        if self._meeting[MU] == NO_MEETING:
            return "no-solution"
        self.ends = tuple(self._meeting[FORWARD_ROW:CHECKED].tolist())
        return "solved"
