"""Loads memory ahead of a large search, which would otherwise spend half its time waiting for it.

It takes a stretch of rows from the front bucket of OPEN and follows the children that will be taken straight after
each. It asks for every child's line of the index, and then for the rows that seem to hold the same states.
It changes nothing, so a wrong guess only wastes time.
"""

from search.engine.jit import inline, outline, prefetch, scratch
from search.engine.lists.index import expect, likely_row
from search.engine.lists.open_list import next_in_bucket
from search.engine.lists.search import Search
from search.engine.nodes import REPLACED, Nodes
from search.engine.space import estimate, is_cheap, successors

CACHED_SLOTS = 2**19
"""An index of this size is quick enough as it is."""
RECENT_ROWS = 1024
"""A row this new is the child of one in the last stretch."""
STRETCH = 200
"""Children to a stretch. Their lines must all stay in the nearest cache."""
ROOM = 1024
AHEAD = 6
"""Rows of the bucket are asked for this far ahead of the stretch."""


@inline
def prefetch_from(search: Search, row: int) -> None:
    """Begin a stretch at the front row, unless the last one covered it."""
    if is_cheap(search.space, search.rules.heuristic):
        notes, is_old = search.notes, row <= search.nodes.counts.size - RECENT_ROWS
        if (len(search.seen.slots) > CACHED_SLOTS) & is_old & ((row < notes.stretch) | (row > notes.stretch_end)):
            notes.stretch, notes.stretch_end = row, _prefetch_stretch(search, row)


@inline
def _expect_row(nodes: Nodes, row: int) -> None:
    prefetch(nodes.states, row)
    prefetch(nodes.parent, row)
    prefetch(nodes.g, row)
    prefetch(nodes.h, row)
    prefetch(nodes.flags, row)
    prefetch(nodes.closed, row)


@outline
def _prefetch_stretch(search: Search, first: int) -> int:
    """Returns its last row."""
    space, nodes, children = search.space, search.nodes, search.children
    states, parents, hs, met = scratch(ROOM), scratch(ROOM), scratch(ROOM), scratch(ROOM)
    row, following, far = -1, first, first
    for _ in range(AHEAD):
        far = next_in_bucket(nodes, far)
    done = waiting = seen = 0
    while seen < ROOM // 2:
        if waiting - done < 4 and seen < STRETCH and following != row:
            row, following, far = following, next_in_bucket(nodes, following), next_in_bucket(nodes, far)
            _expect_row(nodes, far)
            prefetch(nodes.states, nodes.parent[following])
            states[waiting], hs[waiting] = nodes.states[row], nodes.h[row]
            parents[waiting] = nodes.states[max(nodes.parent[row], 0)]
            waiting += nodes.flags[row] & REPLACED == 0
            continue
        if done == waiting:
            break
        state = states[done]
        for i in range(successors(space, (state, 0, 0), (parents[done], 0, 0), children)):
            met[seen] = child = children.states[i]
            seen += 1
            expect(search.seen, (child, 0, 0))
            h = estimate(space, search.rules.heuristic, (child, 0, 0))
            states[waiting], parents[waiting], hs[waiting] = child, state, h
            waiting += h < hs[done]
        done += 1
    repeats = 0
    for i in range(seen):
        met[repeats] = old = likely_row(search.seen, (met[i], 0, 0))
        repeats += old >= 0
    for i in range(repeats):
        _expect_row(nodes, met[i])
    return row
