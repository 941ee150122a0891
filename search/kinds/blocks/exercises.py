"""Exercises on blocks. There is a goal of every shape, with names in order, since renaming makes no new exercise."""

import random
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, combinations_with_replacement
from math import comb, factorial
from string import ascii_uppercase

from search.errors import InputError
from search.kinds.blocks.limits import MAX_PLATFORMS, MIN_PLATFORMS
from search.kinds.blocks.pattern_tables import goal_shapes
from search.kinds.blocks.platforms import Blocks
from search.kinds.blocks.stacks import Stacks, stacked
from search.kinds.blocks.table import TableBlocks
from search.problems.puzzle import Puzzle
from search.problems.recipe import PuzzleRecipe, Request, Size

MOST_BLOCKS = 12
MOST_GOALS = 500
"""Past this, goals that differ only in the order of the platforms count as one."""


class _StackRecipe(PuzzleRecipe):
    def usual_heuristic(self, request: Request) -> str:
        return "misplaced" if request.size[0] <= 7 else "deadlock"

    def check(self, request: Request) -> None:
        if request.twist == "no-solution" and not self.unsolvable_count(request.size):
            raise InputError("exercise-always-solvable")

    def unsolvable_count(self, size: Size) -> int:
        """Only two platforms keep the order of the blocks. A start and a goal may each split it anywhere."""
        return (factorial(size[0]) - 1) * (size[0] + 1) ** 2 if size[1:] == (2,) else 0

    def random_state(self, solved: Puzzle, rng: random.Random) -> Stacks:
        names = sorted(chain.from_iterable(solved.goal))
        return stacked(rng.sample(names, len(names)), [rng.randint(0, len(names))])


class PlatformRecipe(_StackRecipe):
    sizes = (2, MOST_BLOCKS), (MIN_PLATFORMS, MAX_PLATFORMS)
    max_moves = 30
    heuristics = "misplaced", "obstruction", "deadlock"

    def usual_size(self, moves: int | None) -> Size:
        return (4, 2) if moves is None else (min(MOST_BLOCKS, max(4, moves // 2 + 1)), 3)

    def full_size(self, size: Size, moves: int | None) -> Size:
        return (size[0], self.usual_size(moves)[1]) if len(size) == 1 else size

    def usual_heuristic(self, request: Request) -> str:
        return "obstruction" if request.twist in ("reopening", "overestimate") else super().usual_heuristic(request)

    def solved_problems(self, request: Request) -> list[Blocks]:
        count, platforms = request.size
        cuts: Iterable[Sequence[int]] = combinations_with_replacement(range(count + 1), platforms - 1)
        if comb(count + platforms - 1, platforms - 1) > MOST_GOALS:
            shapes = ((*h, *[0] * platforms)[:platforms] for h in goal_shapes(count, platforms, count))
            cuts = (list(accumulate(heights[:-1])) for heights in shapes)
        return [Blocks(goal, goal) for goal in (stacked(ascii_uppercase[:count], cut) for cut in cuts)]


class TableRecipe(_StackRecipe):
    sizes = ((2, MOST_BLOCKS),)
    max_moves = 22
    heuristics = "misplaced", "deadlock"

    def usual_size(self, moves: int | None) -> Size:
        return (min(MOST_BLOCKS, max(4, (moves or 0) // 2 + 2)),)

    def most_moves(self, size: Size) -> int:
        """Each block but one moves at most down once and up once."""
        return 2 * (size[0] - 1)

    def solved_problems(self, request: Request) -> list[TableBlocks]:
        count = request.size[0]
        cuts = (list(accumulate(heights[:-1])) for heights in goal_shapes(count, count, count))
        return [TableBlocks(goal, goal) for goal in (stacked(ascii_uppercase[:count], cut) for cut in cuts)]
