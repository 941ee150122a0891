"""The history of a search: append-only columns with a row for each node."""

from typing import NamedTuple

from search.engine.jit import Record, inline, record
from search.engine.rules import Rules, linear_f
from search.engine.state import Array, Packed, store

NONE = -1
"""In place of a row."""

# Flags.
GOAL, REPLACED, CUT, BACKWARD, DISCARDED = 1, 2, 4, 8, 16

STILL_OPEN = 2**31
"""Until a row leaves OPEN, its `closed` is this or more: a step far in the future."""

# The facts about a descent: its node's value, its limit, the row of its first child, the step at whose end it
# returned (or STILL_OPEN), and the value that it then backed up.
VALUE, LIMIT, FIRST_CHILD, RETURNED, BACKED_UP = range(5)


@record
class Counts(Record):
    size: int
    steps: int
    taken: int
    """Where there is no CLOSED: all the steps, recorded or not."""
    expanded: int
    generated: int
    children: int
    dead_ends: int
    reopened: int
    replacements: int
    discarded: int
    at_limit: int
    """Unreplaced nodes that the depth limit cut."""
    peak: int
    """The most nodes held at once, where a method lets go of some."""


class Nodes(NamedTuple):
    counts: Counts
    states: Array
    parent: Array
    """A root holds -1 - (the step at which it was made). Any other row was made when its parent was closed."""
    g: Array
    h: Array
    depth: Array
    """The same array as g, where every move costs 1."""
    f: Array
    """Empty unless the model stores f."""
    flags: Array
    closed: Array
    """The step at which it was first taken, or discarded."""
    taken: Array
    """The row that each step took."""
    old: Array
    new: Array
    """Row new[i] replaced row old[i]."""
    next_copy: Array
    """Another closed row with the same state. See `lists.copies`."""
    descents: Array
    """For each step of a recursive method, the facts above. Otherwise it is empty."""


class Child(NamedTuple):
    """A node that has no row yet."""

    state: Packed
    parent: int
    g: int
    depth: int


@inline
def append(nodes: Nodes, words: int, child: Child, h: int, f: int, flags: int) -> int:
    row = nodes.counts.size
    store(nodes.states, row, words, child.state)
    nodes.parent[row] = child.parent
    nodes.depth[row] = child.depth
    nodes.g[row] = child.g
    nodes.h[row] = h
    if len(nodes.f):
        nodes.f[row] = f
    nodes.flags[row] = flags
    nodes.closed[row] = STILL_OPEN
    nodes.counts.size = row + 1
    return row


@inline
def record_step(nodes: Nodes, row: int) -> None:
    """Record that the next step takes this row."""
    nodes.taken[nodes.counts.steps] = row
    nodes.counts.steps += 1
    nodes.closed[row] = nodes.counts.steps


@inline
def is_open(nodes: Nodes, row: int) -> bool:
    return nodes.closed[row] >= STILL_OPEN


@inline
def f_at(rules: Rules, nodes: Nodes, row: int) -> int:
    return nodes.f[row] if len(nodes.f) else linear_f(rules, nodes.g[row], nodes.h[row])
