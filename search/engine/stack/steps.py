"""The parts of a step, under the names that the loops in `search.methods` use. OPEN is a stack, and there is no CLOSED.

While a search is recorded, each node is also a row of the history. After that the same nodes are counted, but one
that is sure to be cut off never goes on the stack.
"""

from typing import NamedTuple

from search.engine.driver import NEEDS_ROOM, PAUSED, SOLVED, Control, note_fault, refuse
from search.engine.jit import Record, inline, record
from search.engine.nodes import CUT, GOAL, NONE, Child, Counts, Nodes, append, record_step
from search.engine.rules import Rules
from search.engine.space import Children, Space, estimate, is_goal, ordered_successors, sort_children, words
from search.engine.state import NO_STATE, Array, Packed, load, same, short_hash, store

NO_BOUND = 2**63 - 1
MARK_BITS = 13


class Node(NamedTuple):
    state: Packed
    g: int
    h: int
    depth: int
    is_goal: bool
    row: int


class Stack(NamedTuple):
    states: Array
    g: Array
    h: Array
    depth: Array
    row: Array
    below: Array
    """How many nodes of OPEN come after each, those left off the stack included."""


class Path(NamedTuple):
    """From a start to the node last taken, by depth."""

    states: Array
    g: Array
    h: Array
    mark: Array
    """A short hash of the state."""
    holder: Array
    """For each mark, the least depth at which the path had it. Most children need no other check."""


class Frames(NamedTuple):
    """See `recursion`."""

    value: Array
    """Of each node on the stack. The rest are by level, and level 0 is that of the starts."""
    first: Array
    """The place on the stack where the frame begins."""
    place: Array
    """The place of the node whose children it holds."""
    limit: Array
    step: Array


@record
class Notes(Record):
    top: int
    """How many nodes are on the stack."""
    waiting: int
    """How many are on OPEN, those left off the stack included."""
    taken_top: int
    taken_waiting: int
    """The same two, just after the last node was taken."""
    children: int
    """All those of the last node expanded."""
    bound: int
    least_cut: int
    """The least value that the bound has cut off."""
    least_at_limit: int
    """The least that the depth limit has."""
    goal_depth: int
    level: int
    """That of the last frame."""


class Search(NamedTuple):
    """All that one thread of the search knows."""

    space: Space
    rules: Rules
    nodes: Nodes
    recording: bool
    branching: int
    counts: Counts
    """Its own. Only the size and the steps are counted in `nodes`."""
    stack: Stack
    path: Path
    frames: Frames
    children: Children
    control: Control
    notes: Notes
    stop: Array
    """Another thread sets this one cell. It has the type of the stack's cells, so it is read anew at every step."""


@inline
def is_open_empty(search: Search) -> bool:
    return search.notes.top == 0


@inline
def may_step(search: Search) -> bool:
    control, top = search.control, search.notes.top
    if control.steps <= 0 or search.stop[0]:
        return refuse(control, PAUSED)
    if max(top, search.stack.depth[top - 1]) + search.branching >= len(search.stack.g):
        return refuse(control, NEEDS_ROOM)
    if search.recording and max(search.nodes.counts.size, search.nodes.counts.steps) + search.branching > control.room:
        return refuse(control, NEEDS_ROOM)
    control.steps -= 1
    return True


@inline
def node_at(search: Search, place: int) -> Node:
    stack = search.stack
    state = load(stack.states, place, words(search.space))
    return Node(
        state, stack.g[place], stack.h[place], stack.depth[place], is_goal(search.space, state), stack.row[place]
    )


@inline
def take_first(search: Search) -> Node:
    notes = search.notes
    notes.top = notes.taken_top = notes.top - 1
    notes.waiting = notes.taken_waiting = search.stack.below[notes.top]
    return node_at(search, notes.top)


@inline
def cut_off(search: Search, node: Node, value: int) -> None:
    search.notes.least_cut = min(search.notes.least_cut, value)
    search.counts.dead_ends += not node.is_goal
    search.counts.taken += 1
    if search.recording:
        record_step(search.nodes, node.row)
        search.nodes.flags[node.row] |= CUT


@inline
def cut_at_limit(search: Search, node: Node, value: int) -> None:
    search.notes.least_at_limit = min(search.notes.least_at_limit, value)
    cut_off(search, node, NO_BOUND)


@inline
def _has_mark(path: Path, mark: int, depth: int) -> bool:
    """Whether a node on the path, at this depth or above, has this mark."""
    holder = path.holder[mark]
    # `holder <= depth` as a branch of its own would be a coin toss.
    return path.mark[holder] ^ mark <= min(depth - holder, 0)


@inline
def join_path(search: Search, node: Node) -> None:
    path, mark = search.path, short_hash(node.state, MARK_BITS)
    if not _has_mark(path, mark, node.depth - 1):
        path.holder[mark] = node.depth
    store(path.states, node.depth, words(search.space), node.state)
    path.g[node.depth], path.h[node.depth], path.mark[node.depth] = node.g, node.h, mark


@inline
def note_goal(search: Search, goal: Node) -> None:
    search.notes.goal_depth, search.control.goal = goal.depth, goal.row if search.recording else NONE
    search.counts.taken += 1


@inline
def solved(search: Search, goal: Node) -> int:
    note_goal(search, goal)
    if search.recording:
        record_step(search.nodes, goal.row)
    return SOLVED


@inline
def make_children(search: Search, node: Node) -> int:
    way_back = load(search.path.states, node.depth - 1, words(search.space)) if node.depth else NO_STATE
    count = ordered_successors(search.space, search.rules, node.state, way_back, search.children)
    if count < 0:
        note_fault(search.control, node.state, node.g, node.depth)
    search.notes.children = count + search.children.tally.left_out
    return count


@inline
def expand(search: Search, node: Node) -> range:
    """The numbers of its children, last first, so that the first ends on top."""
    return range(make_children(search, node) - 1, -1, -1)


@inline
def is_on_path(search: Search, node: Node, number: int) -> bool:
    """Whether this child of the node has the state of the node or of one above it."""
    path, width = search.path, words(search.space)
    state = load(search.children.states, number, width)
    if _has_mark(path, short_hash(state, MARK_BITS), node.depth):
        for depth in range(path.holder[short_hash(state, MARK_BITS)], node.depth + 1):
            if same(load(path.states, depth, width), state):
                return True
    return False


@inline
def child_of(search: Search, node: Node, number: int) -> Node:
    state, g = load(search.children.states, number, words(search.space)), node.g + search.children.costs[number]
    h = estimate(search.space, search.rules.heuristic, state)
    if h < 0 or max(g, h) > search.rules.max_value:
        note_fault(search.control, state, max(g, h), node.depth + 1)
        g = h = 0
    return Node(state, g, h, node.depth + 1, is_goal(search.space, state), NONE)


@inline
def expand_by_f(search: Search, node: Node) -> range:
    """Like `expand`, but the places of its children in the order of f, for `sorted_child`."""
    count = make_children(search, node)
    for number in range(count):
        child = child_of(search, node, number)
        search.children.keys[number] = child.g + child.h
    sort_children(search.children, count)
    return range(count - 1, -1, -1)


@inline
def sorted_child(search: Search, node: Node, place: int) -> Node:
    children, number = search.children, search.children.order[place]
    state, g = load(children.states, number, words(search.space)), node.g + children.costs[number]
    return Node(state, g, max(children.keys[number] - g, 0), node.depth + 1, is_goal(search.space, state), NONE)


@inline
def _write(search: Search, node: Node) -> None:
    stack, top = search.stack, search.notes.top
    store(stack.states, top, words(search.space), node.state)
    stack.g[top], stack.h[top], stack.depth[top], stack.below[top] = node.g, node.h, node.depth, search.notes.waiting
    search.notes.waiting += 1


@inline
def put_on_open(search: Search, child: Node, value: int) -> None:
    """At the front. `value` is what the bound limits."""
    notes = search.notes
    _write(search, child)
    notes.least_cut = min(notes.least_cut, value if value > notes.bound else NO_BOUND)
    notes.top += search.recording | (value <= notes.bound) | child.is_goal


@inline
def count_expansion(search: Search, held: int) -> bool:
    """Count the children that were just put on OPEN, unless they overrun the budget."""
    counts, notes = search.counts, search.notes
    born = notes.waiting - notes.taken_waiting
    if counts.generated + born > search.rules.max_nodes:
        notes.top, notes.waiting = notes.taken_top, notes.taken_waiting
        return False
    counts.expanded += 1
    counts.generated += born
    counts.children += notes.children
    left_off = born - (notes.top - notes.taken_top)
    counts.dead_ends += (born == 0) + left_off
    counts.taken += 1 + left_off
    counts.peak = max(counts.peak, held)
    return True


@inline
def record_children(search: Search, parent: int) -> None:
    for place in range(search.notes.top - 1, search.notes.taken_top - 1, -1):
        node = node_at(search, place)
        child, flags = Child(node.state, parent, node.g, node.depth), search.rules.side | GOAL * node.is_goal
        search.stack.row[place] = append(search.nodes, words(search.space), child, node.h, 0, flags)


@inline
def finish_expansion(search: Search, node: Node) -> bool:
    """If the children overrun the budget, undo the step and return False."""
    if not count_expansion(search, search.notes.waiting + node.depth + 1):
        _write(search, node)
        search.notes.top += 1
        return False
    if search.recording:
        record_step(search.nodes, node.row)
        record_children(search, node.row)
    return True
