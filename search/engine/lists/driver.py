"""Drives a loop that has OPEN and CLOSED."""

import contextlib
from abc import abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from search.engine.driver import (
    EXHAUSTED,
    NEEDS_ROOM,
    OVER_BUDGET,
    SOLVED,
    STUCK,
    Control,
    Driver,
    Side,
    making_room,
    raise_any_fault,
)
from search.engine.jit import Form, Kernel, in_form, plain
from search.engine.lists.growing_index import GrowingIndex
from search.engine.lists.open_list import has_room, new_open_list
from search.engine.lists.search import Notes, Search
from search.engine.lists.steps import child_of, f_of, fill_index, fill_open, first_on_open, met_before
from search.engine.nodes import GOAL, NONE, Child
from search.engine.rules import CHECK_ALL, ON_GENERATION, SMALLER_F
from search.engine.space import estimate, is_cheap, words
from search.engine.state import Packed, load, same
from search.engine.store import NodeStore

Replaces = Callable[[Search, Child, int], bool]
"""A method's rule for whether a child replaces the old node with its state."""


class Lists:
    """The OPEN list and index of one side."""

    def __init__(self, side: Side, store: NodeStore) -> None:
        self._store = store
        self.control, self._notes, self._children = Control(), Notes(), side.model.children()
        self.seen = GrowingIndex(side.model, store, side.rules.repeats == CHECK_ALL or side.rules.indexes_closed)
        self.queue(side)
        if side.rules.repeats == CHECK_ALL:
            fill_index(side.rules, store.nodes, self.seen.index, side.model.words, store.counts.size)

    def search(self, side: Side) -> Search:
        lists = self.seen.index, self._open_list, self._children
        model, rules, _ = side
        return Search(model.space, rules, model.ranks, self._store.nodes, *lists, self.control, self._notes)

    def queue(self, side: Side, chosen: int = NONE) -> None:
        self._open_list = new_open_list(max(self._store.counts.size + 1, len(self._store.nodes.parent)))
        fill_open(self.search(side), chosen)

    def make_room(self, extra: int) -> None:
        if not has_room(self._open_list, extra):
            self._open_list = new_open_list(4 * (self._open_list.sizes.heaped + extra), self._open_list)


class ListDriver(Driver):
    def __init__(self, loop: Kernel, replaces: Replaces, *sides: Side) -> None:
        super().__init__(loop, *sides)
        self._replaces = replaces
        for side in sides:
            self._add_roots(side)
        self._lists = [Lists(side, self.store) for side in sides]
        self._indexes = [lists.seen for lists in self._lists]
        self._needs_room = True

    @abstractmethod
    def _take(self, searches: list[Search], steps: int) -> int:
        """Call the loop."""

    @abstractmethod
    def _outcome(self, status: int) -> str | None: ...

    def advance(self, steps: int) -> str | None:
        last_step = self.counts.steps + steps
        while self._is_ready():
            searches = [lists.search(side) for lists, side in zip(self._lists, self.sides, strict=True)]
            status = self._take(searches, last_step - self.counts.steps)
            for side, search in zip(self.sides, searches, strict=True):
                raise_any_fault(side, search.control)
            if status == OVER_BUDGET:
                search = searches[self.counts.steps % len(searches)]
                if self.counts.generated + _would_generate(plain(search), self._replaces) > search.rules.max_nodes:
                    return "budget"
                search.notes.affordable = self.counts.steps + 1
            elif status == NEEDS_ROOM:
                self._needs_room = True
            else:
                return self._outcome(status)
            del searches, search  # They hold the columns, which growing lets go.
        return None

    @making_room()
    def _is_ready(self) -> bool:
        if self._needs_room:
            extra = max(side.model.branching for side in self.sides)
            room = min(self.store.grant(extra), *(index.make_room(extra) for index in self._indexes))
            for lists in self._lists:
                lists.make_room(extra)
                lists.control.room = room
            self._needs_room = False
        # Beside a compiled loop, interpreting this would take most of the time.
        with in_form(Form.COMPILED) if self.compiled else contextlib.nullcontext():
            return all(index.catch_up() for index in self._indexes)


def _would_generate(search: Search, replaces: Replaces) -> int:
    """How many children of the next step would enter OPEN. Only a search at the edge of its budget asks."""
    node, rules, count = first_on_open(search), search.rules, 0
    own_state = load(search.nodes.states, node, words(search.space))
    siblings: dict[Packed, int] = {}
    for child in (child_of(search, node, number) for number in range(search.notes.children)):
        if rules.indexes_closed and same(child.state, own_state) and not len(search.nodes.f):
            continue
        by_f = rules.replace_on == SMALLER_F
        f = f_of(search, child, estimate(search.space, rules.heuristic, child.state)) if by_f else 0
        if rules.repeats == CHECK_ALL and child.state in siblings:
            enters = f < siblings[child.state]
        else:
            enters = (old := met_before(search, child)) == NONE or replaces(search, child, old)
        if enters:
            siblings[child.state], count = f, count + 1
    return count


class OneWay(ListDriver):
    def __init__(self, loop: Kernel, replaces: Replaces, side: Side, usual: tuple[Any, ...] = ()) -> None:
        """`usual` are classes of rules with `constants`, for the cases that most deserve a loop of their own."""
        super().__init__(loop, replaces, side)
        self._usual = usual if side.model.numbered or is_cheap(side.model.space, side.rules.heuristic) else ()
        if side.rules.goal_test == ON_GENERATION:
            self.ends = tuple(self._goals()[:1])

    def choose(self, row: int) -> None:
        """Put an open row at the front of OPEN."""
        self._lists[0].queue(self.sides[0], row)

    def advance(self, steps: int) -> str | None:
        return "solved" if self.ends and self.sides[0].rules.stop_at_goal else super().advance(steps)

    def _take(self, searches: list[Search], steps: int) -> int:
        (search,) = searches
        search.control.steps = steps
        for cls in self._usual:
            if cls.constants.items() <= search.rules._asdict().items():
                search = search._replace(rules=cls(*search.rules))
        return self._run(search)

    def _goals(self) -> list[int]:
        return np.flatnonzero(self.store.nodes.flags[: self.counts.size] & GOAL).tolist()

    def _outcome(self, status: int) -> str | None:
        if status == SOLVED:
            self.ends = (self._lists[0].control.goal,)
        elif status == EXHAUSTED and self.ends:  # The search went on past its first goal.
            self.ends = (min([*self.ends, *self._goals()], key=self.store.nodes.g.__getitem__),)
        elif status == EXHAUSTED:
            return "depth-limit" if self.counts.at_limit else "no-solution"
        else:
            return "stuck" if status == STUCK else None
        return "solved"
