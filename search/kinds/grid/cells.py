"""A grid's rows of letters, and the arrays that hold the same."""

import re
from typing import Any, NamedTuple

import numpy as np

from search.engine.state import Array
from search.errors import InputError
from search.problems.fields import listed

Cell = tuple[int, int]
"""A row and a column, from 1."""

MAX_SIDE = 1024
WALL, FREE, START, GOAL = "#.SG"


class Layers(NamedTuple):
    """Arrays of one shape, with the first cell at [0, 0]. No start or goal is on a wall."""

    costs: Array
    """Of entering a cell. A wall has 0."""
    starts: Array
    goals: Array


def check_size(rows: int, columns: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= columns <= MAX_SIDE):
        raise InputError("grid-size", rows=rows, columns=columns, limit=MAX_SIDE)


def layers_of(cells: Any) -> Layers:
    rows = listed(cells, "cells")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str):
            raise InputError("bad-grid-row", row=number, value=row)
        if len(row) != len(rows[0]):
            raise InputError("ragged-grid", row=number, length=len(row), expected=len(rows[0]))
    columns = len(rows[0]) if rows else 0
    check_size(len(rows), columns)
    text = "".join(rows)
    if stray := re.search("[^#.SG1-9]", text):
        row, column = divmod(stray.start(), columns)
        raise InputError("bad-cell", row=row + 1, column=column + 1, value=stray[0])
    costs = text.encode().translate(bytes.maketrans(b"#.SG123456789", bytes([0, 1, 1, 1, *range(1, 10)])))
    letters = np.frombuffer(text.encode(), np.uint8).reshape(-1, columns)
    return Layers(np.frombuffer(costs, np.uint8).reshape(-1, columns), letters == ord(START), letters == ord(GOAL))


def spelled(layers: Layers) -> tuple[tuple[str, ...], tuple[Cell, ...], tuple[Cell, ...]]:
    """The rows, then the starts and the goals that no letter can show: those on a dear cell, or on each other."""
    costs, starts, goals = layers
    letters = np.frombuffer(b"#.23456789", np.uint8)[costs]
    letters[goals & (costs == 1)] = ord(GOAL)
    letters[starts & (costs == 1)] = ord(START)
    rows = tuple(row.tobytes().decode() for row in letters)
    return rows, marked(starts & (letters != ord(START))), marked(goals & (letters != ord(GOAL)))


def marked(layer: Array) -> tuple[Cell, ...]:
    """In the order of reading."""
    rows, columns = np.divmod(np.flatnonzero(layer), layer.shape[1])
    return tuple(zip((rows + 1).tolist(), (columns + 1).tolist(), strict=True))


def checked_cell(value: Any, costs: Array, place: str) -> Cell:
    """From a pair of numbers, or from text such as `3 4` or `(3, 4)`."""
    numbers = listed(value, place) if isinstance(value, list | tuple | np.ndarray) else ()
    if isinstance(value, str) and (pair := re.fullmatch(r"[\s(\[]*(\d{1,9})[\s,;]+(\d{1,9})[\s)\]]*", value)):
        numbers = int(pair[1]), int(pair[2])
    if len(numbers) != 2 or any(type(number) is not int for number in numbers):
        raise InputError("not-a-cell", place=place, value=value)
    (row, column), (rows, columns) = numbers, costs.shape
    if not (1 <= row <= rows and 1 <= column <= columns):
        raise InputError("cell-outside", place=place, row=row, column=column, rows=rows, columns=columns)
    if not costs[row - 1, column - 1]:
        raise InputError("cell-is-wall", place=place, row=row, column=column)
    return row, column


def layer_of(cells: Any, costs: Array, place: str) -> Array:
    """From a list of cells, or from just one."""
    several = [cells] if isinstance(cells, str) else listed(cells, place)
    layer = np.zeros(costs.shape, bool)
    for cell in [several] if several and type(several[0]) is int else several:
        row, column = checked_cell(cell, costs, place)
        layer[row - 1, column - 1] = True
    return layer
