"""Changes to a board, as plain functions."""

import random

from explorer.kinds.tiles.painter import cells_of
from search.kinds.tiles.problem import Board, Tiles, ordered_board

GENTLE_MOVES = 12  # few enough for any method to undo, on any board


def swapped(board: Board, a: int, b: int) -> Board:
    return tuple(tuple({a: b, b: a}.get(tile, tile) for tile in row) for row in board)


def slides(board: Board, tile: int) -> list[Board]:
    """The boards met in pushing `tile` towards the blank; none unless they share a row or a column."""
    cells = cells_of(board)
    (row, column), (to_row, to_column) = cells[0], cells[tile]
    boards: list[Board] = []
    while (row == to_row) != (column == to_column):
        row += (to_row > row) - (to_row < row)
        column += (to_column > column) - (to_column < column)
        board = swapped(board, 0, board[row][column])
        boards.append(board)
    return boards


def scrambled(goal: Board, rng: random.Random) -> Board:
    """A board a short walk from `goal`."""
    path = [goal]
    for _ in range(GENTLE_MOVES):
        row, column = cells_of(path[-1])[0]
        beside = [tile for tile, (r, c) in cells_of(path[-1]).items() if abs(r - row) + abs(c - column) == 1]
        unseen = [board for tile in beside if (board := swapped(path[-1], 0, tile)) not in path]
        if unseen:
            path.append(rng.choice(unseen))
    return path[-1]


def resized(rows: int, columns: int, rng: random.Random) -> Tiles:
    goal = ordered_board(rows, columns)
    return Tiles(scrambled(goal, rng), goal)


def made_solvable(problem: Tiles) -> Tiles:
    """Swapping any two tiles changes the parity."""
    if problem.solvability().solvable:
        return problem
    return Tiles(swapped(problem.start, *last_two(problem.start)), problem.goal)


def last_two(board: Board) -> list[int]:
    return sorted([tile for row in board for tile in row if tile][-2:])
