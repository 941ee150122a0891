"""OPEN: rows in the order of a two-part key, and oldest first among equal keys.

Rows with one key are linked into a first-in-first-out *bucket*, and only buckets are sorted. With few distinct
keys (breadth-first has one, A* on tiles some hundreds) a push or pop is a few instructions; where all keys
differ this is a four-way heap. A bucket that beats the last such one goes on a short sorted stack instead of the
heap, which is what a dive towards the goal does at each step.

A row's link is kept in the low bits of its `closed` cell, which is STILL_OPEN or more whatever they hold. So OPEN
needs no memory for each node, and only this module knows of it.
"""

from typing import NamedTuple

import numpy as np

from search.engine.jit import Record, inline, is_before, outline, record
from search.engine.nodes import NONE, STILL_OPEN, Nodes
from search.engine.state import Array, short_hash

# A bucket is three cells: the two parts of its key, and its first row.
Bucket = tuple[int, int, int]

LAST_IN_BUCKET = 2 * STILL_OPEN - 1
STACK_ROOM = 64
RECENT_BITS = 10
# Where the parts of `buckets` begin. One array keeps a loop from running out of registers.
RECENT = STACK_ROOM
HEAP = RECENT + 2**RECENT_BITS


@record
class Sizes(Record):
    stacked: int
    heaped: int
    front: int
    """The place of the bucket that `front` last chose."""


class OpenList(NamedTuple):
    sizes: Sizes
    buckets: Array
    """The stack, a cache of recent keys with their bucket's last row, and the heap."""


def new_open_list(room: int, kept: OpenList | None = None) -> OpenList:
    buckets = np.empty(3 * (HEAP + room), np.int64)
    filled = 3 * (HEAP + (kept.sizes.heaped if kept else 0))
    buckets[:filled] = kept.buckets[:filled] if kept else -(2**63)
    return OpenList(kept.sizes if kept else Sizes(), buckets)


@inline
def has_room(open_list: OpenList, pushes: int) -> bool:
    return 3 * (HEAP + open_list.sizes.heaped + pushes + 1) <= len(open_list.buckets)


@inline
def _get(buckets: Array, place: int) -> Bucket:
    return buckets[3 * place], buckets[3 * place + 1], buckets[3 * place + 2]


@inline
def _set(buckets: Array, place: int, bucket: Bucket) -> None:
    buckets[3 * place], buckets[3 * place + 1], buckets[3 * place + 2] = bucket


@outline
def _sift_up(heap: Array, hole: int, bucket: Bucket) -> None:
    while hole and is_before(bucket, _get(heap, (hole - 1) >> 2)):
        _set(heap, hole, _get(heap, (hole - 1) >> 2))
        hole = (hole - 1) >> 2
    _set(heap, hole, bucket)


@inline
def _lesser(heap: Array, a: int, b: int) -> int:
    return a + (b - a) * is_before(_get(heap, b), _get(heap, a))


@outline
def _remove_least(heap: Array, last: int) -> None:
    """The last bucket nearly always belongs at the bottom, so the hole goes all the way down first."""
    hole = 0
    while 4 * hole + 4 < last:
        first = 4 * hole + 1
        child = _lesser(heap, _lesser(heap, first, first + 1), _lesser(heap, first + 2, first + 3))
        _set(heap, hole, _get(heap, child))
        hole = child
    if 4 * hole + 1 < last:
        child = _lesser(heap, _lesser(heap, 4 * hole + 1, min(4 * hole + 2, last - 1)), last - 1)
        _set(heap, hole, _get(heap, child))
        hole = child
    _sift_up(heap, hole, _get(heap, last))


@inline
def _heap(open_list: OpenList) -> Array:
    return open_list.buckets[3 * HEAP : len(open_list.buckets)]


@inline
def push(open_list: OpenList, nodes: Nodes, key: tuple[int, int], row: int) -> None:
    """The key's second part is never negative. Rows with one key come in rising order, or else all together."""
    buckets, sizes, bucket = open_list.buckets, open_list.sizes, (key[0], key[1], row)
    place = RECENT + short_hash((key[0], key[1], 0), RECENT_BITS)
    first, second, last_row = _get(buckets, place)
    _set(buckets, place, bucket)
    # A key that has dropped out of the cache just starts a second bucket, which sorts after its first.
    if first == key[0] and second == key[1] and nodes.closed[last_row] == LAST_IN_BUCKET:
        nodes.closed[last_row] = STILL_OPEN | row
    elif not sizes.stacked or (sizes.stacked < STACK_ROOM and is_before(bucket, _get(buckets, sizes.stacked - 1))):
        _set(buckets, sizes.stacked, bucket)
        sizes.stacked += 1
    else:
        _sift_up(_heap(open_list), sizes.heaped, bucket)
        sizes.heaped += 1
    nodes.closed[row] = LAST_IN_BUCKET


@inline
def front(open_list: OpenList) -> int:
    """The first row, or NONE."""
    buckets, place = open_list.buckets, open_list.sizes.stacked - 1
    if open_list.sizes.heaped and (place < 0 or is_before(_get(buckets, HEAP), _get(buckets, place))):
        place = HEAP
    open_list.sizes.front = place
    return buckets[3 * place + 2] if place >= 0 else NONE


@inline
def pop(open_list: OpenList, nodes: Nodes, row: int) -> None:
    """Remove the row that `front` just gave."""
    sizes = open_list.sizes
    if nodes.closed[row] != LAST_IN_BUCKET:
        open_list.buckets[3 * sizes.front + 2] = nodes.closed[row] - STILL_OPEN
    elif sizes.front == HEAP:
        sizes.heaped -= 1
        _remove_least(_heap(open_list), sizes.heaped)
    else:
        sizes.stacked -= 1
    nodes.closed[row] = STILL_OPEN


@inline
def next_in_bucket(nodes: Nodes, row: int) -> int:
    """The last row is its own next."""
    return row if nodes.closed[row] == LAST_IN_BUCKET else nodes.closed[row] - STILL_OPEN
