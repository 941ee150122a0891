"""OPEN, for every method: rows in the order of a two-part key, and oldest first among equal keys.

Rows with one key are linked into a first-in-first-out *bucket*, and only buckets are sorted. With few distinct
keys (breadth-first has one, A* on tiles some hundreds) a push or pop is a few instructions; where all keys
differ this is a binary heap. A bucket that beats the last such one goes on a short sorted stack instead of the
heap, which is what a dive towards the goal does at each step.
"""

from typing import NamedTuple

import numpy as np

from search.engine.jit import inline, outline
from search.engine.nodes import LAST_LINK, ROW_BITS, STILL_OPEN
from search.engine.state import Array, spread

# A bucket is three cells: the two parts of its key, and its first row.
Bucket = tuple[int, int, int]

STACKED, HEAPED = 0, 1
STACK_ROOM = 64
RECENT_BITS = 10
# Where the parts of `cells` begin, in threes. One array keeps a kernel from running out of registers.
STACK = 1
RECENT = STACK + STACK_ROOM
HEAP = RECENT + 2**RECENT_BITS


class OpenList(NamedTuple):
    cells: Array
    """The two sizes, the stack, a cache of recent keys with their bucket's last row, and the heap."""


def new_open_list(buckets: int, kept: OpenList | None = None) -> OpenList:
    cells = np.empty(3 * (HEAP + buckets), np.int64)
    if kept:
        filled = 3 * (HEAP + kept.cells[HEAPED])
        cells[:filled] = kept.cells[:filled]
    else:
        cells[: 3 * HEAP] = -(2**63)
        cells[STACKED] = cells[HEAPED] = 0
    return OpenList(cells)


@inline
def has_room(open_list: OpenList, pushes: int) -> bool:
    return 3 * (HEAP + open_list.cells[HEAPED] + pushes) <= len(open_list.cells)


@inline
def _get(cells: Array, place: int) -> Bucket:
    at = 3 * (place & ROW_BITS)
    return cells[at], cells[at + 1], cells[at + 2]


@inline
def _set(cells: Array, place: int, bucket: Bucket) -> None:
    at = 3 * (place & ROW_BITS)
    cells[at], cells[at + 1], cells[at + 2] = bucket


@inline
def _before(a: Bucket, b: Bucket) -> bool:
    return (a[0] < b[0]) | (a[0] == b[0]) & ((a[1] < b[1]) | (a[1] == b[1]) & (a[2] < b[2]))


@outline
def _heap_push(cells: Array, bucket: Bucket) -> None:
    hole = cells[HEAPED]
    cells[HEAPED] += 1
    while hole and _before(bucket, _get(cells, HEAP + (hole - 1) // 2)):
        _set(cells, HEAP + hole, _get(cells, HEAP + (hole - 1) // 2))
        hole = (hole - 1) // 2
    _set(cells, HEAP + hole, bucket)


@outline
def _heap_pop(cells: Array) -> None:
    cells[HEAPED] -= 1
    size, hole = cells[HEAPED], 0
    bucket = _get(cells, HEAP + size)
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        child += _before(_get(cells, HEAP + child + 1), _get(cells, HEAP + child))
        if not _before(_get(cells, HEAP + child), bucket):
            break
        _set(cells, HEAP + hole, _get(cells, HEAP + child))
        hole = child
    _set(cells, HEAP + hole, bucket)


@inline
def push(open_list: OpenList, links: Array, key: tuple[int, int], row: int) -> None:
    """Rows must come in rising order, each with LAST_LINK in `links`."""
    cells, bucket = open_list.cells, (key[0], key[1], row)
    mixed = spread((np.uint64(key[0]), np.uint64(key[1]), np.uint64(0)))
    place = RECENT + np.int64(mixed >> np.uint64(64 - RECENT_BITS))
    first, second, last_row = _get(cells, place)
    _set(cells, place, bucket)
    # A key that has dropped out of the cache just starts a second bucket, which sorts after its first.
    if first == key[0] and second == key[1] and links[last_row & ROW_BITS] == LAST_LINK:
        links[last_row & ROW_BITS] = STILL_OPEN | row
        return
    stacked = cells[STACKED]
    if stacked == 0 or (stacked < STACK_ROOM and _before(bucket, _get(cells, STACK + stacked - 1))):
        _set(cells, STACK + stacked, bucket)
        cells[STACKED] = stacked + 1
    else:
        _heap_push(cells, bucket)


@inline
def front(open_list: OpenList) -> tuple[int, int]:
    """The first row, or -1, and the place of its bucket for `pop`."""
    cells = open_list.cells
    place = STACK + cells[STACKED] - 1
    if cells[HEAPED] and (place < STACK or _before(_get(cells, HEAP), _get(cells, place))):
        place = HEAP
    return (_get(cells, place)[2] if place >= STACK else -1), place


@inline
def pop(open_list: OpenList, links: Array, row: int, place: int) -> None:
    """Remove the front row. The caller overwrites its link."""
    link = links[row]
    if link != LAST_LINK:
        open_list.cells[3 * (place & ROW_BITS) + 2] = link & ROW_BITS
    elif place == HEAP:
        _heap_pop(open_list.cells)
    else:
        open_list.cells[STACKED] -= 1
