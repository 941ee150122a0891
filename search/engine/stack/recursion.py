"""The parts of a step where the stack holds a *frame* for each node of the path: all its children, with their values.

A node that is descended into again keeps its row, and so do its children. What differs is kept with each step, in
`Nodes.descents`.
"""

from search.engine.driver import SOLVED
from search.engine.jit import inline
from search.engine.nodes import BACKED_UP, FIRST_CHILD, LIMIT, NONE, RETURNED, STILL_OPEN, VALUE, is_open, record_step
from search.engine.stack.steps import (
    NO_BOUND,
    Node,
    Search,
    count_expansion,
    join_path,
    node_at,
    note_goal,
    put_on_open,
    record_children,
)


@inline
def least_child(search: Search) -> tuple[int, int, int]:
    """In the last frame: the place of the first child of least value, that value, and the next least."""
    best, least, next_least = NONE, NO_BOUND, NO_BOUND
    for place in range(search.notes.top - 1, search.frames.first[search.notes.level] - 1, -1):
        value = search.frames.value[place]
        best = place if value < least else best
        least, next_least = min(least, value), min(next_least, max(least, value))
    return best, least, next_least


@inline
def limit(search: Search) -> int:
    return search.frames.limit[search.notes.level]


@inline
def back_up(search: Search, value: int) -> bool:
    """Forget the last frame, and give its node this value. Returns False if the frame was that of the starts."""
    frames, notes = search.frames, search.notes
    notes.top = notes.waiting = frames.first[notes.level]
    if notes.level == 0:
        return False
    frames.value[frames.place[notes.level]] = value
    if search.recording:
        descents, step = search.nodes.descents, frames.step[notes.level]
        descents[step, BACKED_UP], descents[step, RETURNED] = value, search.nodes.counts.steps
    notes.level -= 1
    return True


@inline
def descend(search: Search, place: int, new_limit: int) -> Node:
    frames, notes, node = search.frames, search.notes, node_at(search, place)
    notes.level += 1
    notes.taken_top = notes.taken_waiting = notes.top
    frames.first[notes.level], frames.place[notes.level], frames.limit[notes.level] = notes.top, place, new_limit
    join_path(search, node)
    return node


@inline
def hold(search: Search, child: Node, value: int) -> None:
    search.frames.value[search.notes.top] = value
    put_on_open(search, child, 0)


@inline
def _record_descent(search: Search, node: Node) -> None:
    nodes, frames, notes = search.nodes, search.frames, search.notes
    descents, step = nodes.descents, nodes.counts.steps
    frames.step[notes.level] = step
    descents[step, VALUE], descents[step, LIMIT] = frames.value[frames.place[notes.level]], limit(search)
    descents[step, RETURNED] = STILL_OPEN
    if is_open(nodes, node.row):
        descents[step, FIRST_CHILD] = nodes.counts.size
        record_step(nodes, node.row)
        record_children(search, node.row)
        return
    descents[step, FIRST_CHILD] = descents[nodes.closed[node.row] - 1, FIRST_CHILD]
    nodes.taken[step] = node.row
    nodes.counts.steps += 1
    for i in range(notes.top - notes.taken_top):
        search.stack.row[notes.top - 1 - i] = descents[step, FIRST_CHILD] + i


@inline
def reach_goal(search: Search, goal: Node) -> int:
    note_goal(search, goal)
    if search.recording:
        _record_descent(search, goal)
    return SOLVED


@inline
def finish_descent(search: Search, node: Node) -> bool:
    """If the children overrun the budget, undo the step and return False."""
    if not count_expansion(search, search.notes.top):
        search.notes.level -= 1
        return False
    if search.recording:
        _record_descent(search, node)
    return True
