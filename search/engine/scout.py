"""Loads memory ahead of a large search, which would otherwise spend half its time waiting for it.

The scout takes a stretch of rows from the front bucket of OPEN and follows the children that will be taken straight
after each. It asks for every child's line of the index, and then for the rows that seem to hold the same states.
It changes nothing, so a wrong guess only wastes time.
"""

from numpy import uint64

from search.engine.index import Index, expect, likely_row
from search.engine.jit import inline, int64, prefetch, scratch
from search.engine.nodes import LAST_LINK, REPLACED, ROW_BITS, SIZE, Nodes
from search.engine.rules import Rules
from search.engine.space import Children, Space, estimate, successors
from search.engine.state import Array, digest, load, store

CACHED_SLOTS = 2**19
"""An index of this size is quick enough as it is."""
RECENT_ROWS = 1024
"""A row this new is the child of a scouted one."""
STRETCH = 200
"""Children to a stretch. Their lines must all stay in the nearest cache."""
ROOM = 1024
AHEAD = 6
"""Rows of the bucket are asked for this far ahead of the scout."""


@inline
def needs_scouting(nodes: Nodes, index: Index, row: int, scouted: tuple[int, int]) -> bool:
    is_old = row <= nodes.counts[SIZE] - RECENT_ROWS
    return (len(index.slots) > CACHED_SLOTS) & is_old & ((row < scouted[0]) | (row > scouted[1]))


@inline
def _expect_row(nodes: Nodes, row: int) -> None:
    prefetch(nodes.states, row)
    prefetch(nodes.parent, row)
    prefetch(nodes.g, row)
    prefetch(nodes.h, row)
    prefetch(nodes.flags, row)
    prefetch(nodes.closed, row)


@inline
def _next_in_bucket(nodes: Nodes, row: int) -> int:
    """The last row is its own next."""
    return row if nodes.closed[row & ROW_BITS] == LAST_LINK else nodes.closed[row & ROW_BITS] & ROW_BITS


@inline
def _expect_repeats(nodes: Nodes, index: Index, hashes: Array, count: int) -> None:
    repeats = 0
    for i in range(count):
        old = likely_row(index, hashes[i])
        hashes[repeats & ROW_BITS] = old
        repeats += old >= 0
    for i in range(repeats):
        _expect_row(nodes, hashes[i])


@inline
def scout(space: Space, rules: Rules, nodes: Nodes, index: Index, children: Children, first: int) -> tuple[int, int]:
    """Returns the first and last rows of the stretch."""
    states, parents, hs, hashes = scratch(ROOM).view(uint64), scratch(ROOM).view(uint64), scratch(ROOM), scratch(ROOM)
    row, following, far = -1, first, first
    for _ in range(AHEAD):
        far = _next_in_bucket(nodes, far)
    done = waiting = seen = 0
    while seen < ROOM // 2:
        if waiting - done < 4 and seen < STRETCH and following != row:
            row, following, far = following, _next_in_bucket(nodes, following), _next_in_bucket(nodes, far)
            _expect_row(nodes, far)
            prefetch(nodes.states, nodes.parent[following])
            store(states, waiting, 1, load(nodes.states, row, 1))
            store(parents, waiting, 1, load(nodes.states, max(nodes.parent[row], 0), 1))
            hs[waiting & ROW_BITS] = nodes.h[row]
            waiting += nodes.flags[row] & REPLACED == 0
            continue
        if done == waiting:
            break
        state = load(states, done, 1)
        for i in range(successors(space, state, load(parents, done, 1), children)):
            child = load(children.states, i, 1)
            hashes[seen & ROW_BITS] = digest(child)
            seen += 1
            expect(index, digest(child))
            h = estimate(space, rules.heuristic, child)
            store(states, waiting, 1, child)
            store(parents, waiting, 1, state)
            hs[waiting & ROW_BITS] = h
            waiting += int64(h < hs[done & ROW_BITS])
        done += 1
    _expect_repeats(nodes, index, hashes, seen)
    return first, row
