"""Exact distances for a few blocks on platforms.

Up to renaming blocks and platforms, a goal is only its *shape*: the heights of its stacks, tallest first. So a few
tables serve every goal. In a table the platforms are items 0 to p - 1, and the blocks follow in the goal's order,
stack by stack from the bottom. A state's index has a digit for each block: the nearest earlier item below it.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy import uint32

from search.common.progress import Progress
from search.engine.jit import divide, kernel, scratch
from search.engine.state import Array
from search.engine.table_cache import cached_table

MAX_PATTERN = 8
_ITEMS = 16  # platforms and blocks, so that an item fits four bits
_UNREACHED = 255


def goal_shapes(blocks: int, platforms: int, tallest: int) -> Iterator[tuple[int, ...]]:
    """The heights of the stacks of each goal, tallest first."""
    if blocks == 0:
        yield ()
    elif platforms:
        for height in range(min(blocks, tallest), 0, -1):
            yield from ((height, *rest) for rest in goal_shapes(blocks - height, platforms - 1, height))


def _states(blocks: int, platforms: int) -> int:
    return math.perm(blocks + platforms - 1, blocks)


def largest_pattern(platforms: int, entries: int) -> int:
    """The most blocks whose tables, for all shapes together, have at most this many entries."""
    sizes = range(1, min(MAX_PATTERN, _ITEMS - platforms) + 1)
    return max(k for k in sizes if _states(k, platforms) * len(list(goal_shapes(k, platforms, k))) <= entries)


@kernel(lambda table, queue, goal, blocks, platforms: 5 * platforms**2 * len(table))
def _fill(table: Array, queue: Array, goal: int, blocks: int, platforms: int) -> None:
    """Breadth-first from the goal. Moving a top block changes only its own digit."""
    items = platforms + blocks
    weight, digit, above = scratch(_ITEMS), scratch(_ITEMS), scratch(_ITEMS)
    top, members = scratch(_ITEMS), scratch(_ITEMS)
    for index in range(len(table)):
        table[index] = _UNREACHED
    table[goal], queue[0] = 0, goal
    head, tail = 0, 1
    while head < tail:
        index = queue[head]
        head += 1
        rest, place = index, 1
        for platform in range(platforms):
            above[platform] = -1
        for item in range(platforms, items):
            rest, below = divide(rest, item)
            digit[item], weight[item] = below, place
            above[item], above[below] = above[below], item
            place *= item
        for platform in range(platforms):
            item = platform
            stack = 0  # Its items, four bits each, the top one lowest.
            while item >= 0:
                top[platform], stack = item, stack << 4 | item
                item = above[item]
            members[platform] = stack
        for source in range(platforms):
            item = top[source]
            for target in range(platforms if item >= platforms else 0):
                stack = members[target]
                while stack & 15 >= item:
                    stack >>= 4
                child = index + ((stack & 15) - digit[item]) * weight[item]
                if table[child] == _UNREACHED:
                    table[child], queue[tail] = table[index] + 1, child
                    tail += 1


def _goal_index(shape: tuple[int, ...], platforms: int) -> int:
    index, weight, item = 0, 1, platforms
    for platform, height in enumerate(shape):
        for level in range(height):
            index += weight * (item - 1 if level else platform)
            weight, item = weight * item, item + 1
    return index


def block_tables(size: int, platforms: int, progress: Progress | None) -> tuple[Array, Array]:
    """The tables for up to `size` blocks, end to end, and where each shape's begins.

    A shape is looked up by a number with one bit set for the top block of each of its stacks.
    """
    shapes = [shape for blocks in range(1, size + 1) for shape in goal_shapes(blocks, platforms, blocks)]
    bounds = np.cumsum([0, *(_states(sum(shape), platforms) for shape in shapes)]).tolist()
    starts = np.zeros(2**size, np.int64)
    starts[[(2 ** (np.cumsum(shape) - 1)).sum() for shape in shapes]] = bounds[:-1]

    def fill(table: Array) -> None:
        queue = np.empty(_states(size, platforms), uint32)
        for shape, start, end in zip(shapes, bounds, bounds[1:], strict=False):
            if progress:
                progress(start / len(table))
            _fill(table[start:end], queue, _goal_index(shape, platforms), sum(shape), platforms)

    return cached_table(f"blocks-{size}-on-{platforms}", bounds[-1], fill), starts
