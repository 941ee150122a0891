"""Loads the index ahead of a large search, which would otherwise spend half its time waiting for memory.

The scout looks a few rows down the front bucket of OPEN, follows the children that will be taken straight after
that row, and asks for each one's line of the index. It changes nothing, so a wrong guess only wastes time.
"""

from numpy import uint64

from search.engine.index import Index, expect
from search.engine.jit import inline, int64, prefetch, scratch
from search.engine.nodes import LAST_LINK, ROW_BITS, SIZE, Nodes
from search.engine.rules import Rules
from search.engine.space import Children, Space, estimate, successors, words
from search.engine.state import digest, load, store

CACHED_SLOTS = 2**20
"""An index of this size is quick enough as it is."""
AHEAD = 3
RECENT_ROWS = 256
ROOM = 64
WORDS = 3 * ROOM


@inline
def _expect_row(nodes: Nodes, width: int, row: int) -> None:
    prefetch(nodes.states, row * width)
    prefetch(nodes.parent, row)
    prefetch(nodes.g, row)
    prefetch(nodes.h, row)
    prefetch(nodes.flags, row)
    prefetch(nodes.closed, row)


@inline
def scout(space: Space, rules: Rules, nodes: Nodes, index: Index, children: Children, row: int) -> None:
    # A recent row is itself the child of a scouted one.
    if len(index.slots) <= CACHED_SLOTS or row > nodes.counts[SIZE] - RECENT_ROWS:
        return
    for _ in range(AHEAD):
        if nodes.closed[row] == LAST_LINK:
            return
        row = nodes.closed[row] & ROW_BITS
    width = words(space)
    _expect_row(nodes, width, nodes.closed[row] & ROW_BITS)
    states, parents, hs = scratch(WORDS).view(uint64), scratch(WORDS).view(uint64), scratch(ROOM)
    store(states, 0, width, load(nodes.states, row, width))
    store(parents, 0, width, load(nodes.states, max(nodes.parent[row], 0), width))
    hs[0] = nodes.h[row]
    done, waiting = 0, 1
    while done < waiting:
        state = load(states, done, width)
        for i in range(successors(space, state, load(parents, done, width), children)):
            child = load(children.states, i, width)
            expect(index, digest(child))
            h = estimate(space, rules.heuristic, child)
            store(states, waiting & (ROOM - 1), width, child)
            store(parents, waiting & (ROOM - 1), width, state)
            hs[waiting & (ROOM - 1)] = h
            waiting += int64((h < hs[done & (ROOM - 1)]) & (waiting < ROOM - 1))
        done += 1
