"""Changes to a blocks problem, as plain functions. The problem's constructor refuses what is not allowed."""

import dataclasses
import random
from collections.abc import Callable
from itertools import count
from string import ascii_uppercase

from search.common.names import alphabetical
from search.kinds.blocks.platforms import Blocks
from search.kinds.blocks.stacks import Stacks
from search.kinds.blocks.table import TableBlocks

World = Blocks | TableBlocks


def without(stacks: Stacks, name: str) -> Stacks:
    return tuple(tuple(block for block in stack if block != name) for stack in stacks)


def placed(stacks: Stacks, name: str, column: int, level: int) -> Stacks:
    """Put the block into a stack, or on top if `level` is higher than that."""
    rest = without(stacks, name)
    return (*rest[:column], (*rest[column][:level], name, *rest[column][level:]), *rest[column + 1 :])


def with_states(problem: World, start: Stacks, goal: Stacks) -> World:
    """A block stays free to rest anywhere only while it is at the bottom of a goal stack."""
    if isinstance(problem, Blocks):
        return Blocks(start, goal)
    bottoms = {stack[0] for stack in goal if stack}
    return TableBlocks(start, goal, tuple(bottoms.intersection(problem.anywhere)))


def _on_both(problem: World, change: Callable[[Stacks], Stacks]) -> World:
    return with_states(problem, change(problem.start), change(problem.goal))


def with_block(problem: World) -> World:
    """One more block, numbered or lettered like the others, on the table or the lowest stack."""
    numbered = all(name.isdecimal() for name in problem.blocks)
    letters = ascii_uppercase.lower() if all(name.islower() for name in problem.blocks) else ascii_uppercase
    names = map(str, count(1)) if numbered else iter([*letters, "1"])
    name = next(name for name in names if name not in problem.blocks)

    def add(stacks: Stacks) -> Stacks:
        stacks = (*stacks, ()) if isinstance(problem, TableBlocks) else stacks
        lowest = min(stacks, key=len)
        return placed(stacks, name, stacks.index(lowest), len(lowest))

    return _on_both(problem, add)


def without_block(problem: World, name: str) -> World:
    return _on_both(problem, lambda stacks: without(stacks, name))


def with_block_count(problem: World, wanted: int) -> World:
    while len(problem.blocks) < wanted:
        problem = with_block(problem)
    while len(problem.blocks) > wanted:
        problem = without_block(problem, max(problem.blocks, key=alphabetical))
    return problem


def with_platform_count(problem: World, wanted: int) -> World:
    """Platforms come and go on the right. The blocks of one that goes are piled on the last that stays."""

    def change(stacks: Stacks) -> Stacks:
        stacks += ((),) * (wanted - len(stacks))
        return (*stacks[: wanted - 1], sum(stacks[wanted - 1 :], ()))

    return _on_both(problem, change)


def renamed(problem: World, old: str, new: str) -> World:
    def rename(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    start, goal = tuple(map(rename, problem.start)), tuple(map(rename, problem.goal))
    if isinstance(problem, TableBlocks):
        return TableBlocks(start, goal, rename(problem.anywhere))
    return Blocks(start, goal)


def toggled_anywhere(problem: TableBlocks, name: str) -> TableBlocks:
    return dataclasses.replace(problem, anywhere=tuple(set(problem.anywhere) ^ {name}))


def shuffled(problem: World, rng: random.Random) -> World:
    """A new start from which the goal can be reached."""
    for _ in range(50):  # a tiny world may have no other state
        start = problem.random_start(rng)
        other = with_states(problem, start, problem.goal)
        if other.start != problem.start and not other.is_goal(other.start):
            return other
    return problem
