"""Hill climbing and beam search. Both keep only the nodes of least h, so they may miss a solution that exists."""

from search.engine.driver import EXHAUSTED, STUCK
from search.engine.jit import kernel
from search.engine.lists.search import Search
from search.engine.lists.steps import (
    child_of,
    close,
    expand,
    first_on_open,
    is_goal,
    keep_first,
    may_step,
    met_before,
    put_on_open,
    solved,
)
from search.engine.nodes import NONE, Child


@kernel()
def hill_climbing(search: Search) -> int:
    """OPEN is sorted by h."""
    nodes = search.nodes
    if nodes.counts.steps == 0:
        keep_first(search, 1)
    while True:
        node = first_on_open(search)
        if not may_step(search, node):
            return search.control.pause
        close(search, node)
        if is_goal(search, node):
            return solved(search, node)
        for number in expand(search, node):
            child = child_of(search, node, number)
            if met_before(search, child) == NONE:
                put_on_open(search, child, replacing=NONE)
        best = first_on_open(search)
        if best == NONE or nodes.h[best] >= nodes.h[node]:
            keep_first(search, 0)
            return STUCK
        keep_first(search, 1)


@kernel()
def beam(search: Search) -> int:
    """OPEN is sorted by level, then by h."""
    nodes, width = search.nodes, search.rules.width
    if nodes.counts.steps == 0:
        keep_first(search, width)
    while True:
        node = first_on_open(search)
        if node == NONE:
            return STUCK if nodes.counts.discarded else EXHAUSTED
        if not may_step(search, node):
            return search.control.pause
        close(search, node)
        if is_goal(search, node):
            return solved(search, node)
        for number in expand(search, node):
            child = child_of(search, node, number)
            if met_before(search, child) == NONE:
                put_on_open(search, child, replacing=NONE)
        following = first_on_open(search)
        if following != NONE and nodes.depth[following] > nodes.depth[node]:
            keep_first(search, width)


def never_replaces(search: Search, child: Child, old: int) -> bool:
    return False
