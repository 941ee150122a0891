"""Blocks on an unbounded table, the classic blocks world.

Successors come by moved block in the order of names: first to the table, then onto each clear block by name.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from search.engine import space as engine
from search.engine.jit import implements, inline, scratch
from search.engine.space import Children, Model, emit
from search.engine.state import Array, Packed, Packing, field, flipped, unpack, words_used
from search.errors import InputError
from search.heuristics.deadlocks import count_bits, moving_twice
from search.kinds.fields import listed, named, required
from search.kinds.stacks import (
    NOTHING,
    StackProblem,
    Stacks,
    checked_stacks,
    must_move,
    numbers,
    read_stacks,
    stacks_from_text,
)
from search.limits import MAX_BLOCKS, MAX_SUPPORTS
from search.problem import Heuristic, Move, Solvability, Term, normalise
from search.progress import Progress

HEURISTICS = {"zero": Heuristic(), "misplaced": Heuristic(), "deadlock": Heuristic()}
ZERO, MISPLACED, DEADLOCK = range(len(HEURISTICS))
ANYTHING = -2


def _in_order(stacks: Stacks) -> Stacks:
    return tuple(sorted(stack for stack in stacks if stack))


@dataclass(frozen=True)
class TableBlocks(StackProblem):
    anywhere: tuple[str, ...] = ()
    """Blocks at the bottom of a goal stack that may rest on anything."""

    kind = "table"

    def __post_init__(self) -> None:
        start, goal = _in_order(checked_stacks(self.start, "start")), _in_order(checked_stacks(self.goal, "goal"))
        anywhere = tuple(sorted({named(block, "anywhere") for block in listed(self.anywhere, "anywhere")}))
        normalise(self, start=start, goal=goal, anywhere=anywhere)
        self.check_blocks(start)
        for block in anywhere:
            if all(stack[0] != block for stack in goal):
                raise InputError("not-a-bottom-block", place="anywhere", value=block)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "TableBlocks":
        return cls(required(data, "start"), required(data, "goal"), data.get("anywhere", ()))

    def to_json(self) -> dict[str, Any]:
        data = {"kind": "blocks", "table": True, "start": list(map(list, self.start))}
        data["goal"] = list(map(list, self.goal))
        return data | ({"anywhere": list(self.anywhere)} if self.anywhere else {})

    @property
    def heuristics(self) -> Mapping[str, Heuristic]:
        return HEURISTICS

    @cached_property
    def _goal_on(self) -> list[int]:
        pairs = zip(self.blocks, self.supports(self.goal), strict=True)
        return [ANYTHING if block in self.anywhere else support for block, support in pairs]

    def _misplaced(self, state: Stacks) -> list[str]:
        triples = zip(self.blocks, self.supports(state), self._goal_on, strict=True)
        return [block for block, support, wanted in triples if wanted not in (support, ANYTHING)]

    def is_goal(self, state: Stacks) -> bool:
        return not self._misplaced(state)

    def parse(self, text: str) -> Stacks:
        state = _in_order(stacks_from_text(text))
        self.check_blocks(state)
        return state

    def move(self, state: Stacks, child: Stacks) -> Move:
        names = [*self.blocks, None]
        triples = zip(self.blocks, self.supports(state), self.supports(child), strict=True)
        return next(Move(block, names[before], names[after]) for block, before, after in triples if before != after)

    def reversed(self) -> "TableBlocks":
        if self.anywhere:
            raise InputError("no-goal-state")
        return super().reversed()

    def solvability(self) -> Solvability:
        return Solvability(True, "table")

    def decode(self, words: Sequence[int]) -> Stacks:
        on = unpack(self.packing, words)
        above = {support: block for block, support in enumerate(on)}
        return tuple(self.stack_from(block, above) for block, support in enumerate(on) if support == len(on))

    def model(
        self, heuristic: str = "zero", informed: bool = False, by_name: bool = False, progress: Progress | None = None
    ) -> Model:
        goal_above = [NOTHING] * len(self.blocks)
        for block, support in enumerate(self._goal_on):
            if 0 <= support < len(self.blocks):
                goal_above[support] = block
        words = words_used(self.packing)
        space = TableSpace(words, self.packing, numbers(self._goal_on), numbers(goal_above), informed)
        return Model(space, words, len(self.blocks) ** 2, list(HEURISTICS).index(heuristic))

    def terms(self, state: Stacks, heuristic: str) -> list[Term]:
        if heuristic == "deadlock":
            return self.deadlock_terms(state)
        return [Term(block, "misplaced", 1) for block in self._misplaced(state)] if heuristic == "misplaced" else []


class TableSpace(NamedTuple):
    words: int
    packing: Packing
    goal_on: Array
    """What each block should rest on: a block, the table (the number after the blocks) or ANYTHING."""
    goal_above: Array
    informed: bool


@inline
def settled_blocks(space: TableSpace, on: Array, above: Array) -> int:
    """As bits, the blocks that need never move: they and all below them are where the goal allows."""
    table = len(space.goal_on)
    settled = 0
    for bottom in range(table):
        block = bottom if on[bottom] == table else NOTHING
        while block != NOTHING:
            support = on[block]
            free_to_stay = space.goal_on[block] == ANYTHING and (
                support == table or space.goal_above[support] == NOTHING
            )
            if space.goal_on[block] != support and not free_to_stay:
                break
            settled |= 1 << block
            block = above[block]
    return settled


@implements(engine.successors, TableSpace)
def _successors(space: TableSpace, state: Packed, avoid: Packed, children: Children) -> int:
    table = len(space.goal_on)
    on, above = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS)
    read_stacks(space.packing, state, on, above)
    settled = settled_blocks(space, on, above) if space.informed else 0
    count = 0
    for block in range(table):
        if above[block] != NOTHING or settled >> block & 1:
            continue
        if space.informed:
            # Some optimal plan sends a block to its final place whenever it can, and otherwise to the table.
            final = table if space.goal_on[block] == ANYTHING else space.goal_on[block]
            if final == table or (settled >> final & 1 and above[final] == NOTHING):
                return emit(children, 0, space.words, flipped(space.packing, state, block, on[block] ^ final), 1, avoid)
        for i in range(1 if space.informed else table + 1):
            target = table if i == 0 else i - 1
            if target != block and target != on[block] and (target == table or above[target] == NOTHING):
                child = flipped(space.packing, state, block, on[block] ^ target)
                count = emit(children, count, space.words, child, 1, avoid)
    return count


@inline
def _misplaced(space: TableSpace, state: Packed) -> int:
    count = 0
    for block in range(len(space.goal_on)):
        count += space.goal_on[block] != ANYTHING and space.goal_on[block] != field(space.packing, state, block)
    return count


@implements(engine.is_goal, TableSpace)
def _is_goal(space: TableSpace, state: Packed) -> bool:
    return _misplaced(space, state) == 0


@implements(must_move, TableSpace)
def _must_move(space: TableSpace, state: Packed) -> tuple[int, int]:
    blocks = len(space.goal_on)
    on, above = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS)
    read_stacks(space.packing, state, on, above)
    unsettled = ((1 << blocks) - 1) & ~settled_blocks(space, on, above)
    return unsettled, moving_twice(above, space.goal_on, blocks, unsettled)


@implements(engine.estimate, TableSpace)
def _estimate(space: TableSpace, heuristic: int, state: Packed) -> int:
    if heuristic < DEADLOCK:
        return 0 if heuristic == ZERO else _misplaced(space, state)
    once, twice = must_move(space, state)
    return count_bits(once) + count_bits(twice)
