"""Search with OPEN and CLOSED: breadth-first, depth-first, uniform cost, greedy and A* in one loop."""

from numpy import int64

from search.engine.copies import forget_closed, remember, remember_closed
from search.engine.index import Index, expect, find, put
from search.engine.jit import inline, kernel
from search.engine.nodes import (
    AT_LIMIT,
    BACKWARD,
    CUT,
    EXHAUSTED,
    EXPANDED,
    FOUND,
    GENERATED,
    GOAL,
    LAST_LINK,
    NEEDS_ROOM,
    OVER_BUDGET,
    PAUSED,
    REOPENED,
    REPLACED,
    REPLACEMENTS,
    ROOM,
    ROW_BITS,
    SIZE,
    SOLVED,
    STILL_OPEN,
    UNLINKED,
    Nodes,
    append,
    close,
    f_at,
    fault,
)
from search.engine.open_list import OpenList, front, has_room, pop, push
from search.engine.rules import (
    BY_MEETING,
    CHECK_ALL,
    CHECK_CLOSED,
    CHECK_NOTHING,
    CHECK_PATH,
    NEVER,
    ON_GENERATION,
    ON_SELECTION,
    SMALLER_DEPTH,
    SMALLER_F,
    Rules,
    as_plain_astar,
    indexes_when_closed,
    order_key,
)
from search.engine.scout import needs_scouting, scout
from search.engine.space import (
    F_FAULT,
    Children,
    Space,
    estimate,
    evaluate,
    is_goal,
    ordered_successors,
    words,
    worth_scouting,
)
from search.engine.state import NO_STATE, Packed, digest, load, same

NEW, DROPPED = -1, -2


@kernel
def advance(
    space: Space, rules: Rules, nodes: Nodes, index: Index, open_list: OpenList, children: Children, steps: int
) -> int:
    # Where steps are very cheap, the compiler's own copy of the loop for plain A* saves a twelfth of the time.
    if worth_scouting(space, rules.heuristic) and rules == as_plain_astar(rules):
        return take_steps(space, as_plain_astar(rules), nodes, index, open_list, children, steps)
    return take_steps(space, rules, nodes, index, open_list, children, steps)


@inline
def take_steps(
    space: Space, rules: Rules, nodes: Nodes, index: Index, open_list: OpenList, children: Children, steps: int
) -> int:
    """Take up to this many steps. A step that can't be finished is not begun, so every return can be resumed."""
    width, counts = words(space), nodes.counts
    scouted = (-1, -1)
    while True:
        row, place = live_front(open_list, nodes)
        if row < 0:
            return EXHAUSTED
        if steps <= 0:
            return PAUSED
        steps -= 1
        row &= ROW_BITS
        state = load(nodes.states, row, width)
        at_goal = nodes.flags[row] & GOAL != 0 and rules.goal_test != BY_MEETING
        expands = not at_goal and nodes.depth[row] < rules.depth_limit

        if worth_scouting(space, rules.heuristic) and needs_scouting(nodes, index, row, scouted):
            scouted = scout(space, rules, nodes, index, children, row)
        count = 0
        if expands:
            count = ordered_successors(space, rules, state, _way_back(rules, nodes, width, row), children)
            if count < 0:
                return fault(counts, state, nodes.g[row], nodes.depth[row])
            for i in range(count):
                expect(index, digest(load(children.states, i, width)))
            if counts[SIZE] + count > counts[ROOM] or not has_room(open_list, count):
                return NEEDS_ROOM
            spare = rules.max_nodes - counts[GENERATED]
            if count > spare and _admits_more(space, rules, nodes, index, row, children, count, spare):
                return OVER_BUDGET

        pop(open_list, nodes.closed, row, place)
        step = close(nodes, row)
        if indexes_when_closed(rules):
            remember_closed(rules, nodes, index, width, row)
        if expands:
            counts[EXPANDED] += 1
            status = _add_children(space, rules, nodes, index, open_list, row, step, children, count)
            if status != PAUSED:
                return status
        elif not at_goal:
            nodes.flags[row] |= CUT
            counts[AT_LIMIT] += 1
        elif rules.goal_test == ON_SELECTION and rules.stop_at_goal:
            counts[FOUND] = row
            return SOLVED


@inline
def live_front(open_list: OpenList, nodes: Nodes) -> tuple[int, int]:
    """A replaced row stays linked until it reaches the front, and is discarded there."""
    while True:
        row, place = front(open_list)
        if row < 0 or not nodes.flags[row] & REPLACED:
            return row, place
        pop(open_list, nodes.closed, row, place)
        nodes.closed[row] = UNLINKED


@inline
def _way_back(rules: Rules, nodes: Nodes, width: int, row: int) -> Packed:
    """The parent's state, where a child with it is sure to be dropped. Under a formula, f may fall on the way."""
    parent = nodes.parent[row]
    if parent < 0 or rules.repeats < CHECK_PATH or len(nodes.f):
        return NO_STATE
    if rules.repeats == CHECK_CLOSED and nodes.flags[parent] & REPLACED:
        return NO_STATE
    return load(nodes.states, parent, width)


@inline
def _add_children(
    space: Space,
    rules: Rules,
    nodes: Nodes,
    index: Index,
    open_list: OpenList,
    parent: int,
    step: int,
    children: Children,
    count: int,
) -> int:
    width, counts = words(space), nodes.counts
    parent_g, depth = int64(nodes.g[parent]), nodes.depth[parent] + 1
    found, found_key = -1, (0, 0)
    for i in range(count):
        state, g = load(children.states, i, width), parent_g + children.costs[i]
        old, slot = _judge(space, rules, nodes, index, parent, state, g)
        if old == DROPPED:
            continue
        h = estimate(space, rules.heuristic, state)
        f = evaluate(space, rules, state, g, h, depth)
        if h < 0 or f == F_FAULT or max(g, h) > rules.max_value:
            return fault(counts, state, max(g, h) if max(g, h) > rules.max_value else g, depth)
        goal = is_goal(space, state)
        row = append(nodes, width, state, parent, g, h, f, depth, rules.side | GOAL * goal)
        counts[GENERATED] += 1
        if old != NEW:
            _replace(nodes, old, row)
            if rules.repeats == CHECK_CLOSED:
                forget_closed(rules, nodes, index, width, old)
        if rules.repeats == CHECK_ALL:
            put(index, slot, digest(state), row)
        key = order_key(rules, f, h, not goal, row, step, int64(state[0]))
        push(open_list, nodes.closed, key, row)
        if goal and (found < 0 or key < found_key):
            found, found_key = row, key
    if found >= 0 and rules.goal_test == ON_GENERATION and rules.stop_at_goal:
        counts[FOUND] = found
        return SOLVED
    return PAUSED


@inline
def _judge(
    space: Space, rules: Rules, nodes: Nodes, index: Index, parent: int, state: Packed, g: int
) -> tuple[int, int]:
    """A child's fate (NEW, DROPPED, or the row that it replaces) and its slot in the index."""
    width = words(space)
    if rules.repeats == CHECK_NOTHING:
        return NEW, 0
    if rules.repeats == CHECK_PATH:
        suspect = not indexes_when_closed(rules) or find(index, nodes.states, width, state, digest(state))[0] >= 0
        return (DROPPED if suspect and _on_path(nodes, width, parent, state) else NEW), 0
    old, slot = find(index, nodes.states, width, state, digest(state))
    if old < 0 or (rules.repeats == CHECK_CLOSED and nodes.flags[old] & REPLACED):
        return NEW, slot
    if rules.replace_on == NEVER and not rules.move_to_front:
        return DROPPED, slot
    depth = nodes.depth[parent] + 1
    if rules.replace_on == SMALLER_F:
        better = evaluate(space, rules, state, g, int64(nodes.h[old]), depth) < f_at(rules, nodes, old)
    else:
        better = rules.replace_on == SMALLER_DEPTH and depth < nodes.depth[old]
    if better:
        return (old if rules.reopen or nodes.closed[old] >= STILL_OPEN else DROPPED), slot
    moves = rules.move_to_front and nodes.closed[old] >= STILL_OPEN and nodes.parent[old] != parent and old != parent
    return (old if moves else DROPPED), slot


@inline
def _on_path(nodes: Nodes, width: int, row: int, state: Packed) -> bool:
    while row >= 0 and not same(load(nodes.states, row, width), state):
        row = nodes.parent[row]
    return row >= 0


@inline
def _admits_more(
    space: Space, rules: Rules, nodes: Nodes, index: Index, parent: int, children: Children, count: int, spare: int
) -> bool:
    """Whether more than `spare` of the children would enter OPEN. Only a search at the edge of its budget asks."""
    width, admitted = words(space), 0
    for i in range(count):
        state, cost = load(children.states, i, width), children.costs[i]
        dropped = indexes_when_closed(rules) and same(state, load(nodes.states, parent, width))
        for j in range(i if rules.repeats == CHECK_ALL else 0):
            improves = rules.replace_on == SMALLER_F and rules.g_weight > 0 and cost < children.costs[j]
            dropped |= same(state, load(children.states, j, width)) and not improves
        if not dropped or len(nodes.f):
            admitted += _judge(space, rules, nodes, index, parent, state, nodes.g[parent] + cost)[0] != DROPPED
        if admitted > spare:
            return True
    return False


@inline
def _replace(nodes: Nodes, old: int, new: int) -> None:
    counts = nodes.counts
    nodes.flags[old] |= REPLACED
    nodes.old[counts[REPLACEMENTS]], nodes.new[counts[REPLACEMENTS]] = old, new
    counts[REPLACEMENTS] += 1
    counts[REOPENED] += nodes.closed[old] < STILL_OPEN
    counts[AT_LIMIT] -= nodes.flags[old] & CUT != 0


@kernel
def index_rows(rules: Rules, nodes: Nodes, index: Index, width: int, first: int, end: int) -> None:
    """Fill a new index with this side's rows, or with its closed ones."""
    for row in range(first & ROW_BITS, end):
        expect(index, digest(load(nodes.states, min(row + 24, end - 1), width)))
        if nodes.flags[row] & (REPLACED | BACKWARD) != rules.side:
            continue
        if not indexes_when_closed(rules):
            remember(rules, nodes, index, width, row)
        elif nodes.closed[row] < STILL_OPEN:
            remember_closed(rules, nodes, index, width, row)


@kernel
def queue_rows(rules: Rules, nodes: Nodes, open_list: OpenList, width: int, chosen: int) -> None:
    """Fill a new OPEN with this side's open rows, the chosen one (if any) at the front."""
    for row in range(nodes.counts[SIZE]):
        if nodes.closed[row] >= STILL_OPEN and nodes.flags[row] & (REPLACED | BACKWARD) == rules.side:
            parent = nodes.parent[row]
            created = int64(nodes.closed[parent]) if parent >= 0 else 0
            f, h, name = f_at(rules, nodes, row), int64(nodes.h[row]), int64(nodes.states[row * width])
            key = order_key(rules, f, h, not nodes.flags[row] & GOAL, row, created, name)
            nodes.closed[row] = LAST_LINK
            push(open_list, nodes.closed, (F_FAULT, 0) if row == chosen else key, row)
