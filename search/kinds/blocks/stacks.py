"""What both blocks worlds share. A packed state holds what each block rests on.

Blocks are numbered in the order of their names. The numbers after them are the platforms, or the table.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

import numpy as np

from search.engine.state import Array, Packed, Packing, pack, packing
from search.errors import InputError
from search.kinds.blocks.limits import MAX_BLOCKS
from search.kinds.blocks.stack_space import NOTHING, moving_blocks
from search.problems.fields import distinct, listed, named
from search.problems.problem import Term
from search.problems.puzzle import Puzzle

Stacks = tuple[tuple[str, ...], ...]


def checked_stacks(value: Any, place: str) -> Stacks:
    stacks = tuple(tuple(named(block, place) for block in listed(stack, place)) for stack in listed(value, place))
    blocks = list(chain.from_iterable(stacks))
    if not 1 <= len(blocks) <= MAX_BLOCKS:
        raise InputError("block-count", place=place, count=len(blocks), limit=MAX_BLOCKS)
    for block in blocks:
        if re.search(r"[\s/]", block):  # These separate blocks and stacks in a state's text.
            raise InputError("bad-block-name", place=place, value=block)
    distinct(blocks, "repeated-block", place)
    return stacks


@dataclass(frozen=True)
class StackProblem(Puzzle):
    start: Stacks
    goal: Stacks

    default_heuristic = "best"
    has_informed_operator = True

    @cached_property
    def blocks(self) -> list[str]:
        return sorted(chain.from_iterable(self.goal))

    @property
    def floors(self) -> int:
        """How many different things a bottom block can rest on."""
        return 1

    def check_blocks(self, stacks: Stacks) -> None:
        blocks = set(chain.from_iterable(stacks))
        for block in sorted(blocks.symmetric_difference(self.blocks)):
            raise InputError("block-not-in-goal" if block in blocks else "block-not-in-start", value=block)

    def text(self, state: Stacks) -> str:
        return "/".join(" ".join(stack) for stack in state)

    def pieces(self, state: Stacks) -> list[str]:
        return self.blocks

    def supports(self, state: Stacks) -> list[int]:
        """For each block by number, the number of what it rests on."""
        number = self._numbers
        on = [0] * len(number)
        for platform, stack in enumerate(state):
            below = len(number) + platform % self.floors
            for block in stack:
                on[number[block]], below = below, number[block]
        return on

    def stack_from(self, bottom: int, above: dict[int, int]) -> tuple[str, ...]:
        stack = []
        while bottom != NOTHING:
            stack.append(self.blocks[bottom])
            bottom = above.get(bottom, NOTHING)
        return tuple(stack)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {block: number for number, block in enumerate(self.blocks)}

    @cached_property
    def packing(self) -> Packing:
        return packing(len(self.blocks), len(self.blocks) + self.floors)

    def encode(self, state: Stacks) -> Packed:
        return pack(self.packing, self.supports(state))

    def deadlock_terms(self, state: Stacks) -> list[Term]:
        sets = zip(
            ("must-move", "moves-twice"), moving_blocks(self._model_for("zero").space, self.encode(state)), strict=True
        )
        return [Term(block, reason, 1) for reason, bits in sets for i, block in enumerate(self.blocks) if bits >> i & 1]


def stacked(names: Sequence[str], cuts: Sequence[int]) -> Stacks:
    return tuple(tuple(names[a:b]) for a, b in pairwise((0, *cuts, len(names))))


def stacks_from_text(text: str) -> Stacks:
    return checked_stacks([stack.split() for stack in text.split("/")], "state")


def numbers(values: Sequence[int]) -> Array:
    return np.array(values, np.int64)
