"""Which row the index gives for a state that several rows hold.

Where children are checked against CLOSED alone, a state can be closed many times. The index gives the best copy,
and the others hang from it in `next_copy`, so that the next best takes its place if it is reopened.
"""

from search.engine.jit import inline
from search.engine.lists.index import Index, find, put
from search.engine.nodes import NONE, REPLACED, Nodes, f_at
from search.engine.rules import SMALLER_F, Rules
from search.engine.state import load


@inline
def _worth(rules: Rules, nodes: Nodes, row: int) -> int:
    return f_at(rules, nodes, row) if rules.replace_on == SMALLER_F else nodes.depth[row]


@inline
def beats(rules: Rules, nodes: Nodes, row: int, other: int) -> bool:
    """Of two closed copies that are as good, the first closed counts."""
    return (_worth(rules, nodes, row), nodes.closed[row]) < (_worth(rules, nodes, other), nodes.closed[other])


@inline
def remember(rules: Rules, nodes: Nodes, index: Index, width: int, row: int) -> None:
    """Index a row, unless an unreplaced one that is as good holds its state."""
    state = load(nodes.states, row, width)
    old, slot = find(index, nodes.states, width, state)
    if old < 0 or nodes.flags[old] & REPLACED or _worth(rules, nodes, row) < _worth(rules, nodes, old):
        put(index, slot, state, row)


@inline
def remember_closed(rules: Rules, nodes: Nodes, index: Index, width: int, row: int) -> None:
    state = load(nodes.states, row, width)
    best, slot = find(index, nodes.states, width, state)
    if best >= 0 and nodes.flags[best] & REPLACED:
        best = NONE
    if best < 0 or beats(rules, nodes, row, best):
        nodes.next_copy[row] = best
        put(index, slot, state, row)
    else:
        nodes.next_copy[row], nodes.next_copy[best] = nodes.next_copy[best], row


@inline
def forget_closed(rules: Rules, nodes: Nodes, index: Index, width: int, reopened: int) -> None:
    """The best copy has just been replaced."""
    row = nodes.next_copy[reopened]
    while row != NONE:
        following = nodes.next_copy[row]
        remember_closed(rules, nodes, index, width, row)
        row = following
