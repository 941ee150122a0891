"""What the editor does to a grid. Cells are counted from 0, and no function changes its arguments."""

from typing import NamedTuple

import numpy as np

from search.engine.state import Array
from search.kinds.grid.cells import Layers
from search.kinds.grid.mazes import random_maze

Place = tuple[int, int]


class Brush(NamedTuple):
    """Sets a layer to a value."""

    layer: str
    value: int

    def for_stroke_from(self, layers: Layers, cell: Place) -> "Brush":
        """A stroke that begins on what the brush paints takes it away."""
        is_there = getattr(layers, self.layer)[cell] == self.value
        return Brush(self.layer, int(self.layer == "costs")) if is_there else self


WALL, PLAIN, START, GOAL = Brush("costs", 0), Brush("costs", 1), Brush("starts", 1), Brush("goals", 1)


def line(a: Place, b: Place) -> tuple[Array, Array]:
    """The rows and the columns of the cells from one to the other, so that a quick stroke has no gaps."""
    cells = np.linspace(a, b, max(abs(a[0] - b[0]), abs(a[1] - b[1])) + 1).round().astype(int)
    return cells[:, 0], cells[:, 1]


def painted(layers: Layers, brush: Brush, a: Place, b: Place) -> Layers:
    """Paint passes round starts and goals. One that is put on a wall clears it."""
    rows, columns = line(a, b)
    costs, layer = layers.costs.copy(), getattr(layers, brush.layer).copy()
    if brush.layer == "costs":
        free = ~(layers.starts[rows, columns] | layers.goals[rows, columns])
        costs[rows[free], columns[free]] = brush.value
        return layers._replace(costs=costs)
    layer[rows, columns] = brush.value
    costs[rows, columns] = np.maximum(costs[rows, columns], brush.value)
    return layers._replace(costs=costs, **{brush.layer: layer})


def end_at(layers: Layers, cell: Place) -> Brush | None:
    return START if layers.starts[cell] else GOAL if layers.goals[cell] else None


def carried(layers: Layers, source: Place, target: Place) -> Layers | None:
    """With the start or goal of one cell on another. None if a wall or another of its sort is there."""
    end = end_at(layers, source)
    if end is None or not layers.costs[target] or (source != target and getattr(layers, end.layer)[target]):
        return None
    return painted(painted(layers, Brush(end.layer, 0), source, source), end, target, target)


def resized(layers: Layers, rows: int, columns: int) -> Layers:
    """New cells are plain. A start or goal that would be cut off moves to the nearest edge."""
    costs = np.ones((rows, columns), np.uint8)
    kept = layers.costs[:rows, :columns]
    costs[: kept.shape[0], : kept.shape[1]] = kept
    starts, goals = (_layer(costs, np.argwhere(ends).clip(max=(rows - 1, columns - 1))) for ends in layers[1:])
    return Layers(np.maximum(costs, starts | goals), starts, goals)


def cleared(layers: Layers) -> Layers:
    return layers._replace(costs=np.ones_like(layers.costs))


def maze(layers: Layers) -> Layers:
    """Of the same size, from one corner to the opposite one."""
    rows, columns = layers.costs.shape
    costs = random_maze(rows, columns, np.random.default_rng()).astype(np.uint8)
    last = np.argwhere(costs[-1])[-1, 0]
    return Layers(costs, _layer(costs, np.array([(0, 0)])), _layer(costs, np.array([(rows - 1, last)])))


def _layer(like: Array, cells: Array) -> Array:
    layer = np.zeros(like.shape, bool)
    layer[tuple(cells.T)] = True
    return layer
