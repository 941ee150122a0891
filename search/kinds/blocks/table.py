"""Blocks on an unbounded table, the classic blocks world.

Successors come by moved block in the order of names: first to the table, then onto each clear block by name.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb, factorial
from typing import Any

from search.common.progress import Progress
from search.engine.space import Model
from search.engine.state import Array, unpack, words_used
from search.errors import InputError
from search.kinds.blocks.notation import TableNotation
from search.kinds.blocks.stack_space import NOTHING
from search.kinds.blocks.stacks import StackProblem, Stacks, checked_stacks, numbers, stacked, stacks_from_text
from search.kinds.blocks.table_space import ANYTHING, TableSpace
from search.kinds.blocks.variables import table_variables
from search.problems.fields import listed, named, required
from search.problems.problem import Heuristic, Move, Solvability, Term, normalise

HEURISTICS = {"zero": Heuristic(), "misplaced": Heuristic(), "deadlock": Heuristic()}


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

    @property
    def has_one_goal(self) -> bool:
        return not self.anywhere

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

    def notation(self) -> TableNotation:
        return TableNotation(self)

    def move(self, state: Stacks, child: Stacks) -> Move:
        names = [*self.blocks, None]
        triples = zip(self.blocks, self.supports(state), self.supports(child), strict=True)
        return next(Move(block, names[before], names[after]) for block, before, after in triples if before != after)

    def reversed(self) -> "TableBlocks":
        if self.anywhere:
            raise InputError("no-goal-state")
        return super().reversed()

    def random_start(self, rng: random.Random) -> Stacks:
        """First how many stacks, in proportion to the states that have so many."""
        count = len(self.blocks)
        (cuts,) = rng.choices(range(count), [comb(count - 1, cuts) / factorial(cuts + 1) for cuts in range(count)])
        return _in_order(stacked(rng.sample(self.blocks, count), sorted(rng.sample(range(1, count), cuts))))

    def solvability(self) -> Solvability:
        return Solvability(True, "table")

    def decode(self, words: Sequence[int]) -> Stacks:
        on = unpack(self.packing, words)
        above = {support: block for block, support in enumerate(on)}
        return tuple(self.stack_from(block, above) for block, support in enumerate(on) if support == len(on))

    def model(
        self, heuristic: str = "zero", informed: bool = False, order: str = "given", progress: Progress | None = None
    ) -> Model:
        goal_above = [NOTHING] * len(self.blocks)
        for block, support in enumerate(self._goal_on):
            if 0 <= support < len(self.blocks):
                goal_above[support] = block
        words = words_used(self.packing)
        space = TableSpace(words, self.packing, numbers(self._goal_on), numbers(goal_above), informed)
        return Model(space, words, len(self.blocks) ** 2, list(HEURISTICS).index(heuristic))

    def piece_variables(self) -> dict[str, Array]:
        return table_variables(len(self.blocks))

    def terms(self, state: Stacks, heuristic: str) -> list[Term]:
        if heuristic == "deadlock":
            return self.deadlock_terms(state)
        return [Term(block, "misplaced", 1) for block in self._misplaced(state)] if heuristic == "misplaced" else []
