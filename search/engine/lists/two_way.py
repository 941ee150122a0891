"""Two searches that share one store of nodes, and where they meet."""

from typing import NamedTuple

from search.engine.driver import EXHAUSTED, Side
from search.engine.jit import Kernel, Record, inline, record
from search.engine.lists.copies import remember
from search.engine.lists.driver import ListDriver, Replaces
from search.engine.lists.growing_index import GrowingIndex
from search.engine.lists.index import Index, find
from search.engine.lists.search import Search
from search.engine.nodes import BACKWARD, NONE
from search.engine.rules import SMALLER_F
from search.engine.space import words
from search.engine.state import load

NO_MEETING = 2**63 - 1


@record
class Meeting(Record):
    mu: int
    """The cost of the best meeting so far, or NO_MEETING."""
    forward_row: int
    backward_row: int
    checked: int
    """How many rows have been looked at."""


class Sides(NamedTuple):
    searches: tuple[Search, Search]
    """Forward, then backward."""
    reached: tuple[Index, Index]
    """For each side, the best node of each state, whatever the conventions let its own index hold."""
    meeting: Meeting
    uses_h: bool


@inline
def distance(search: Search, node: int) -> int:
    """g, or the depth where the method counts moves."""
    return search.nodes.g[node] if search.rules.replace_on == SMALLER_F else search.nodes.depth[node]


@inline
def note_meetings(sides: Sides) -> None:
    """Look up each new node among those of the other side."""
    meeting, nodes, width = sides.meeting, sides.searches[0].nodes, words(sides.searches[0].space)
    for row in range(meeting.checked, nodes.counts.size):
        side = 1 if nodes.flags[row] & BACKWARD else 0
        search = sides.searches[side]
        remember(search.rules, nodes, sides.reached[side], width, row)
        other = find(sides.reached[1 - side], nodes.states, width, load(nodes.states, row, width))[0]
        if other != NONE and distance(search, row) + distance(search, other) < meeting.mu:
            meeting.mu = distance(search, row) + distance(search, other)
            meeting.forward_row, meeting.backward_row = (other, row) if side else (row, other)
    meeting.checked = nodes.counts.size


class TwoWay(ListDriver):
    def __init__(self, loop: Kernel, replaces: Replaces, forward: Side, backward: Side, uses_h: bool) -> None:
        super().__init__(loop, replaces, forward, backward)
        self._reached = [GrowingIndex(side.model, self.store) for side in self.sides]
        self._indexes += self._reached
        self._meeting, self._uses_h = Meeting(NO_MEETING), uses_h

    def _take(self, searches: list[Search], steps: int) -> int:
        reached = self._reached[0].index, self._reached[1].index
        return self._run(Sides((searches[0], searches[1]), reached, self._meeting, self._uses_h), steps)

    def _outcome(self, status: int) -> str | None:
        if status != EXHAUSTED:
            return None
        if self._meeting.mu == NO_MEETING:
            return "no-solution"
        self.ends = self._meeting.forward_row, self._meeting.backward_row
        return "solved"
