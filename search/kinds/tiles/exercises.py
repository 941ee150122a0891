"""Exercises on sliding tiles."""

import random
from math import factorial, prod

from search.errors import InputError
from search.kinds.tiles.limits import MAX_SIDE, MIN_SIDE
from search.kinds.tiles.problem import Board, Tiles, board_of, ordered_board
from search.problems.puzzle import Puzzle
from search.problems.recipe import PuzzleRecipe, Request, Size

RING = ((1, 2, 3), (8, 0, 4), (7, 6, 5))


class TilesRecipe(PuzzleRecipe):
    sizes = (MIN_SIDE, MAX_SIDE), (MIN_SIDE, MAX_SIDE)
    max_moves = 55
    heuristics = "misplaced", "manhattan", "linear-conflict", "nilsson"
    node_work = 1

    def usual_size(self, moves: int | None) -> Size:
        return 3, 3

    def usual_heuristic(self, request: Request) -> str:
        return "nilsson" if request.twist in ("reopening", "overestimate") else "manhattan"

    def check(self, request: Request) -> None:
        if request.method.heuristic == "nilsson" and request.size != (3, 3):
            raise InputError("exercise-nilsson")

    def solved_problems(self, request: Request) -> list[Tiles]:
        goal = RING if request.method.heuristic == "nilsson" else ordered_board(*request.size)
        return [Tiles(goal, goal)]

    def surveyed(self, size: Size) -> int:
        """A board of over ten cells can't be covered, so a survey only serves short exercises."""
        return 300_000 if prod(size) > 10 else super().surveyed(size)

    def unsolvable_count(self, size: Size) -> int:
        return factorial(prod(size)) // 2

    def random_state(self, solved: Puzzle, rng: random.Random) -> Board:
        rows, columns = len(solved.goal), len(solved.goal[0])
        return board_of(rng.sample(range(rows * columns), rows * columns), columns)
