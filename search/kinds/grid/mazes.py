"""Which cells are joined, and random mazes. Both work on whole arrays, since a grid may have a million cells."""

import numpy as np

from search.engine.state import Array


def regions(free: Array) -> Array:
    """A number for each free cell, the same where a path joins two. Diagonal moves join nothing more."""
    begins = free.copy()
    begins[:, 1:] &= ~free[:, :-1]
    run = np.cumsum(begins, dtype=np.int32).reshape(free.shape)  # The first regions are the runs in a row.
    touching = free[:-1] & free[1:] & (begins[:-1] | begins[1:])
    return _joined(np.arange(run[-1, -1] + 1), run[:-1][touching], run[1:][touching])[run]


def _joined(region: Array, a: Array, b: Array) -> Array:
    """Union-find for many pairs at once. A region is known by its least member."""
    while (apart := region[a] != region[b]).any():
        a, b = region[a[apart]], region[b[apart]]
        np.minimum.at(region, np.maximum(a, b), np.minimum(a, b))
        while (region != (further := region[region])).any():
            region = further
    return region


def random_maze(rows: int, columns: int, rng: np.random.Generator, loops: float = 0.05) -> Array:
    """Which cells are free. Every second cell of every second row is a room, and a random tree of doors joins them.

    `loops` is the share of the other doors that are opened too, so that methods can differ in the route they find.
    """
    cell = np.arange(rows * columns).reshape(rows, columns)
    rooms = cell[::2, ::2]
    room = np.arange(rooms.size).reshape(rooms.shape)
    pairs = np.hstack([[room[:, :-1].ravel(), room[:, 1:].ravel()], [room[:-1].ravel(), room[1:].ravel()]])
    a, b = rng.permutation(pairs, axis=1)
    doors = (rooms.ravel()[a] + rooms.ravel()[b]) // 2
    free = np.zeros((rows, columns), bool)
    free[::2, ::2] = True
    free.flat[doors[rng.random(len(doors)) < loops]] = True
    region = np.arange(rooms.size)
    while len(doors):  # Borůvka's algorithm: each region opens its first door to another.
        first = np.full(rooms.size, len(doors))
        for side in (a, b):
            np.minimum.at(first, region[side], np.arange(len(doors)))
        opened = first[first < len(doors)]
        free.flat[doors[opened]] = True
        region = _joined(region, a[opened], b[opened])
        apart = region[a] != region[b]
        a, b, doors = a[apart], b[apart], doors[apart]
    free[rows - 1 + rows % 2 :, ::2] = free[::2, columns - 1 + columns % 2 :] = True  # An even side ends in niches.
    return free
