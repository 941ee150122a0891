"""One pass of iterative deepening or IDA*: depth-first under a bound, with no CLOSED.

OPEN is a stack. A node that is taken is cut if it lies past the bound, and otherwise tested and expanded.
While the pass is recorded, each node is also a row of the store. Unrecorded, the same nodes are counted, but
one that is sure to be cut never goes on the stack.
"""

from typing import NamedTuple

import numpy as np

from search.engine.jit import inline, int64, kernel
from search.engine.nodes import (
    CUT,
    EXHAUSTED,
    EXPANDED,
    FAULT,
    GENERATED,
    GOAL,
    NEEDS_ROOM,
    OVER_BUDGET,
    PAUSED,
    ROOM,
    ROW_BITS,
    SIZE,
    SOLVED,
    Nodes,
    append,
    close,
    fault,
)
from search.engine.rules import Rules, linear_f
from search.engine.space import Children, Model, Space, estimate, is_goal, ordered_successors, words
from search.engine.state import NO_STATE, Array, Packed, load, same, spread, store

NO_BOUND = 2**63 - 1
MARK_BITS = 13

# Cells of a walker's `counts`, after those of the store's: the stack's height, the bound, the least value past
# it, and the depth of the node last taken.
TOP, BOUND, NEXT_BOUND, DEPTH = range(FAULT + 5, FAULT + 9)

# The facts about each node on the stack and on the path.
G, H, LEVEL, ROW = range(4)
MARK = ROW
FACTS = 4


class Walker(NamedTuple):
    """One thread's depth-first walk."""

    counts: Array
    stack: Array
    stack_facts: Array
    path: Array
    path_facts: Array
    marks: Array
    """For each hash of a state, the least depth at which the path had it. Most children need no other check."""
    children: Children


def new_walker(model: Model, length: int, kept: Walker | None = None) -> Walker:
    states, facts = np.zeros((2, length * model.words), np.uint64), np.full((2, length * FACTS), 2**MARK_BITS, np.int64)
    counts, marks = np.zeros(DEPTH + 16, np.int64), np.zeros(2**MARK_BITS, np.uint32)
    walker = Walker(counts, states[0], facts[0], states[1], facts[1], marks, model.children())
    for array, old in zip(walker[:-1], kept[:-1] if kept else (), strict=False):
        array[: len(old)] = old
    return walker


@inline
def _mark(state: Packed) -> int:
    return int64(spread(state) >> np.uint64(64 - MARK_BITS))


@inline
def _marked(walker: Walker, mark: int, depth: int) -> bool:
    """Whether a node on the path, at this depth or above, has this mark."""
    holder = walker.marks[mark]
    # `holder <= depth` as a branch of its own would be a coin toss.
    return walker.path_facts[FACTS * holder + MARK] ^ mark <= min(depth - holder, 0)


@inline
def _on_path(walker: Walker, width: int, state: Packed, depth: int) -> bool:
    if _marked(walker, _mark(state), depth):
        for level in range(walker.marks[_mark(state)], depth + 1):
            if same(load(walker.path, level, width), state):
                return True
    return False


@inline
def _value(rules: Rules, g: int, h: int, depth: int, goal: bool) -> int:
    """What the bound limits: f, or the depth of the node's children. A goal needs none, so it is in reach."""
    return linear_f(rules, g, h) if rules.g_weight else depth + 1 - goal


@kernel
def advance(space: Space, rules: Rules, nodes: Nodes, walker: Walker, record: bool, stop: Array, steps: int) -> int:
    """Take up to this many steps, or until another thread sets stop[0]."""
    width, counts, children, facts = words(space), walker.counts, walker.children, walker.stack_facts
    top, bound, next_bound = counts[TOP], counts[BOUND], counts[NEXT_BOUND]
    expanded, generated = counts[EXPANDED], counts[GENERATED]
    status = PAUSED
    while top and steps > 0 and not stop[0]:
        steps -= 1
        at = (top - 1) & ROW_BITS
        state = load(walker.stack, at, width)
        g, h, depth, row = (
            facts[FACTS * at + G],
            facts[FACTS * at + H],
            facts[FACTS * at + LEVEL] & ROW_BITS,
            facts[FACTS * at + ROW],
        )
        goal = is_goal(space, state)
        value = _value(rules, g, h, depth, goal)
        if value > bound:
            next_bound, top = min(next_bound, value), at
            if record:
                close(nodes, row)
                nodes.flags[row] |= CUT
            continue

        if not _marked(walker, _mark(state), depth - 1):
            walker.marks[_mark(state)] = depth
        store(walker.path, depth, width, state)
        on_path = walker.path_facts
        on_path[FACTS * depth + G], on_path[FACTS * depth + H], on_path[FACTS * depth + MARK] = g, h, _mark(state)
        if goal:
            counts[DEPTH], status = depth, SOLVED
            if record:
                close(nodes, row)
            break

        way_back = load(walker.path, depth - 1, width) if depth else NO_STATE
        count = ordered_successors(space, rules, state, way_back, children)
        if count < 0:
            return fault(counts, state, g, depth)
        if FACTS * (max(top, depth) + count + 1) > len(facts) or (
            record and nodes.counts[SIZE] + count > nodes.counts[ROOM]
        ):
            status = NEEDS_ROOM
            break

        top, born = at, 0
        for i in range(count - 1, -1, -1):  # The first child ends on top.
            child = load(children.states, i & ROW_BITS, width)
            if _on_path(walker, width, child, depth):
                continue
            child_g, child_h = g + children.costs[i & ROW_BITS], estimate(space, rules.heuristic, child)
            if child_h < 0 or max(child_g, child_h) > rules.max_value:
                return fault(counts, child, max(child_g, child_h), depth + 1)
            top &= ROW_BITS
            store(walker.stack, top, width, child)
            facts[FACTS * top + G], facts[FACTS * top + H], facts[FACTS * top + LEVEL] = child_g, child_h, depth + 1
            value = _value(rules, child_g, child_h, depth + 1, True)
            next_bound = min(next_bound, value if value > bound else NO_BOUND)
            top += record | (value <= bound)
            born += 1

        if generated + born > rules.max_nodes:
            store(walker.stack, at, width, state)
            facts[FACTS * at + G], facts[FACTS * at + H], facts[FACTS * at + LEVEL] = g, h, depth
            top, status = at + 1, OVER_BUDGET
            break
        expanded += 1
        generated += born
        if record:
            close(nodes, row)
            for i in range(top - 1, at - 1, -1):
                child = load(walker.stack, i, width)
                flags = rules.side | GOAL * is_goal(space, child)
                child_g, child_h = facts[FACTS * i + G], facts[FACTS * i + H]
                facts[FACTS * i + ROW] = append(nodes, width, child, row, child_g, child_h, int64(0), depth + 1, flags)

    counts[TOP], counts[NEXT_BOUND], counts[EXPANDED], counts[GENERATED] = top, next_bound, expanded, generated
    return EXHAUSTED if status == PAUSED and not top else status
