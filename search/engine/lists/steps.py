"""The parts of a step, under the names that the loops in `search.methods` use. A node is its row."""

from search.engine import space as spaces
from search.engine.driver import NEEDS_ROOM, OVER_BUDGET, PAUSED, SOLVED, note_fault, refuse
from search.engine.jit import inline, kernel
from search.engine.lists.copies import forget_closed, remember, remember_closed
from search.engine.lists.index import Index, expect, find, put
from search.engine.lists.open_list import front, has_room, pop, push
from search.engine.lists.prefetching import prefetch_from
from search.engine.lists.search import Search
from search.engine.nodes import (
    BACKWARD,
    CUT,
    DISCARDED,
    GOAL,
    NONE,
    REPLACED,
    Child,
    Nodes,
    append,
    f_at,
    is_open,
    record_step,
)
from search.engine.rules import (
    BY_MEETING,
    CHECK_ALL,
    CHECK_CLOSED,
    CHECK_NOTHING,
    CHECK_PATH,
    NO_LIMIT,
    Rules,
    order_key,
)
from search.engine.space import F_FAULT, estimate, evaluate, ordered_successors, sort_children, words
from search.engine.state import NO_STATE, Packed, load, same


@inline
def first_on_open(search: Search) -> int:
    """Or NONE. A replaced node stays linked until it reaches the front, and is dropped there."""
    while True:
        node = front(search.open_list)
        if node == NONE or not search.nodes.flags[node] & REPLACED:
            return node
        pop(search.open_list, search.nodes, node)


@inline
def may_step(search: Search, node: int) -> bool:
    """A step that can't be finished is not begun, so every return can be resumed. To tell, it makes the children."""
    control, counts = search.control, search.nodes.counts
    if control.steps <= 0:
        return refuse(control, PAUSED)
    prefetch_from(search, node)
    count = 0 if is_goal(search, node) or at_depth_limit(search, node) else _make_children(search, node)
    if count < 0:
        return refuse(control, PAUSED)
    if counts.size + count > control.room or not has_room(search.open_list, count):
        return refuse(control, NEEDS_ROOM)
    search.notes.children = count
    if counts.generated + count > search.rules.max_nodes and search.notes.affordable != counts.steps + 1:
        return refuse(control, OVER_BUDGET)
    control.steps -= 1
    return True


@inline
def _make_children(search: Search, node: int) -> int:
    nodes, children, width = search.nodes, search.children, words(search.space)
    state = load(nodes.states, node, width)
    count = ordered_successors(search.space, search.rules, state, _way_back(search, node), children)
    if count < 0:
        note_fault(search.control, state, nodes.g[node], nodes.depth[node])
    for i in range(count):
        expect(search.seen, load(children.states, i, width))
    if search.rules.cheapest_first:
        for i in range(count):
            children.keys[i] = children.costs[i]
        sort_children(children, count)
    return count


@inline
def _way_back(search: Search, node: int) -> Packed:
    """The parent's state, where a child with it is sure to be dropped. Under a formula, f may fall on the way."""
    nodes, repeats = search.nodes, search.rules.repeats
    parent = nodes.parent[node]
    if parent < 0 or repeats == CHECK_NOTHING or len(nodes.f):
        return NO_STATE
    if repeats == CHECK_CLOSED and nodes.flags[parent] & REPLACED:
        return NO_STATE
    return load(nodes.states, parent, words(search.space))


@inline
def close(search: Search, node: int) -> None:
    """Move the first node of OPEN to CLOSED."""
    pop(search.open_list, search.nodes, node)
    record_step(search.nodes, node)
    if search.rules.indexes_closed:
        remember_closed(search.rules, search.nodes, search.seen, words(search.space), node)


@inline
def is_goal(search: Search, node: int) -> bool:
    return search.nodes.flags[node] & GOAL != 0 and search.rules.goal_test != BY_MEETING


@inline
def solved(search: Search, goal: int) -> int:
    search.control.goal = goal
    return SOLVED


@inline
def at_depth_limit(search: Search, node: int) -> bool:
    return search.nodes.depth[node] >= search.rules.depth_limit


@inline
def cut_off(search: Search, node: int) -> None:
    search.nodes.flags[node] |= CUT
    search.nodes.counts.at_limit += 1


@inline
def expand(search: Search, node: int) -> range:
    """The numbers of its children, for `child_of`."""
    counts = search.nodes.counts
    counts.expanded += 1
    counts.children += search.notes.children + search.children.tally.left_out
    search.notes.first_child = counts.size
    return range(search.notes.children)


@inline
def child_of(search: Search, node: int, number: int) -> Child:
    nodes, children = search.nodes, search.children
    i = children.order[number] if search.rules.cheapest_first else number
    state = load(children.states, i, words(search.space))
    return Child(state, node, nodes.g[node] + children.costs[i], nodes.depth[node] + 1)


@inline
def met_before(search: Search, child: Child) -> int:
    """The node with the child's state, among those that the conventions check, or NONE."""
    rules, nodes, width = search.rules, search.nodes, words(search.space)
    old = NONE
    if rules.repeats == CHECK_ALL or rules.indexes_closed:
        old, search.notes.slot = find(search.seen, nodes.states, width, child.state)
    if rules.repeats == CHECK_PATH and (old != NONE or not rules.indexes_closed):
        old = child.parent
        while old >= 0 and not same(load(nodes.states, old, width), child.state):
            old = nodes.parent[old]
    may_be_gone = rules.indexes_closed or rules.width != 0
    return NONE if old < 0 or (may_be_gone and nodes.flags[old] & (REPLACED | DISCARDED)) else old


@inline
def f_of(search: Search, child: Child, h: int) -> int:
    return evaluate(search.space, search.rules, child.state, child.g, h, child.depth)


@inline
def put_on_open(search: Search, child: Child, replacing: int) -> None:
    """Make the child a node, with its pointer to its parent."""
    space, rules, nodes = search.space, search.rules, search.nodes
    h = estimate(space, rules.heuristic, child.state)
    f = f_of(search, child, h)
    if max(child.g, h) > rules.max_value:
        return note_fault(search.control, child.state, max(child.g, h), child.depth)
    if h < 0 or f == F_FAULT:
        return note_fault(search.control, child.state, child.g, child.depth)
    goal = spaces.is_goal(space, child.state)
    row = append(nodes, words(space), child, h, f, rules.side | GOAL * goal)
    nodes.counts.generated += 1
    if replacing != NONE:
        _replace(search, replacing, row)
    if rules.repeats == CHECK_ALL:
        put(search.seen, search.notes.slot, child.state, row)
    key = order_key(rules, f, h, child.depth, not goal, row, nodes.counts.steps, _rank(search, child.state[0]))
    return push(search.open_list, nodes, key, row)


@inline
def _replace(search: Search, old: int, new: int) -> None:
    """The old row stays in the history, but counts as on neither list from now on."""
    nodes, counts = search.nodes, search.nodes.counts
    nodes.flags[old] |= REPLACED
    nodes.old[counts.replacements], nodes.new[counts.replacements] = old, new
    counts.replacements += 1
    counts.reopened += not is_open(nodes, old)
    counts.at_limit -= nodes.flags[old] & CUT != 0
    if search.rules.repeats == CHECK_CLOSED:
        forget_closed(search.rules, nodes, search.seen, words(search.space), old)


@inline
def _rank(search: Search, state: int) -> int:
    return search.ranks[state] if search.rules.by_name else 0


@inline
def _key(search: Search, row: int) -> tuple[int, int]:
    rules, nodes = search.rules, search.nodes
    created = nodes.closed[nodes.parent[row]] if nodes.parent[row] >= 0 else 0
    f, name = f_at(rules, nodes, row), _rank(search, nodes.states[row * words(search.space)])
    return order_key(rules, f, nodes.h[row], nodes.depth[row], not nodes.flags[row] & GOAL, row, created, name)


@inline
def goal_among_children(search: Search) -> int:
    """Of the goals that this step put on OPEN, the one nearest its front, or NONE."""
    goal = NONE
    for row in range(search.notes.first_child, search.nodes.counts.size):
        if search.nodes.flags[row] & GOAL and (goal == NONE or _key(search, row) < _key(search, goal)):
            goal = row
    return goal


@inline
def keep_first(search: Search, count: int) -> None:
    """Discard all but the first nodes of OPEN, which must hold one level of the tree."""
    nodes, counts = search.nodes, search.nodes.counts
    counts.peak = max(counts.peak, counts.size - counts.discarded)
    for place in range(counts.size - counts.steps - counts.discarded):
        node = front(search.open_list)
        pop(search.open_list, nodes, node)
        if place < count:  # It waits behind the rest of its level, and ahead of the next.
            push(search.open_list, nodes, (nodes.depth[node], NO_LIMIT), node)
        else:
            nodes.flags[node] |= DISCARDED
            nodes.closed[node] = counts.steps
            counts.discarded += 1


@kernel(lambda search, chosen: 6 * search.nodes.counts.size)
def fill_open(search: Search, chosen: int) -> None:
    """Fill a new OPEN with this side's open nodes, the chosen one (if any) at the front."""
    nodes = search.nodes
    for row in range(nodes.counts.size):
        if is_open(nodes, row) and nodes.flags[row] & (REPLACED | BACKWARD) == search.rules.side:
            push(search.open_list, nodes, (F_FAULT, 0) if row == chosen else _key(search, row), row)


@kernel(lambda rules, nodes, index, width, end: 12 * end)
def fill_index(rules: Rules, nodes: Nodes, index: Index, width: int, end: int) -> None:
    """Fill a new index with this side's unreplaced nodes."""
    for row in range(end):
        expect(index, load(nodes.states, min(row + 24, end - 1), width))
        if nodes.flags[row] & (REPLACED | BACKWARD) == rules.side:
            remember(rules, nodes, index, width, row)
