"""Search with OPEN and CLOSED. Breadth-first, depth-first, uniform cost, greedy and A* are all this one loop.

They differ in the order of OPEN, in when they test for the goal, and in when a repeat replaces its node.
`algorithms` says which does what, and `rules` turns that into the numbers in `search.rules`.

A node is its number in the table of all nodes. `@inline` and `kernel` mark what may be compiled, and change nothing
in what it does.
"""

from search.engine.driver import EXHAUSTED
from search.engine.jit import inline, kernel
from search.engine.lists.search import Search
from search.engine.lists.steps import (
    at_depth_limit,
    child_of,
    close,
    cut_off,
    expand,
    f_of,
    first_on_open,
    goal_among_children,
    is_goal,
    may_step,
    met_before,
    put_on_open,
    solved,
)
from search.engine.nodes import NONE, Child, f_at, is_open
from search.engine.rules import CHECK_PATH, ON_GENERATION, SMALLER_DEPTH, SMALLER_F


@inline
def graph_search(search: Search) -> int:
    """Take steps until the search ends or must pause. Called again, it goes on where it left off."""
    rules = search.rules
    while True:
        node = first_on_open(search)
        if node == NONE:
            return EXHAUSTED
        if not may_step(search, node):  # It has done the steps asked for, or lacks budget or memory.
            return search.control.pause
        close(search, node)
        if is_goal(search, node):
            if rules.stop_at_goal:  # The user may ask to go past it.
                return solved(search, node)
        elif at_depth_limit(search, node):
            cut_off(search, node)
        else:
            for number in expand(search, node):
                child = child_of(search, node, number)
                old = met_before(search, child)
                if old == NONE or replaces(search, child, old):
                    put_on_open(search, child, replacing=old)  # If `old` is in CLOSED, this reopens it.
            if rules.goal_test == ON_GENERATION and rules.stop_at_goal:
                goal = goal_among_children(search)
                if goal != NONE:
                    return solved(search, goal)


@inline
def replaces(search: Search, child: Child, old: int) -> bool:
    """Whether a child replaces the old node with its state. If not, it is dropped."""
    rules, nodes = search.rules, search.nodes
    if rules.repeats == CHECK_PATH:
        return False
    if is_better(search, child, old):
        # Replacing a node of CLOSED is reopening: its state goes back on OPEN, by the better path.
        return rules.reopen or is_open(nodes, old)
    # As in recursion, depth-first search may move a waiting node to the front, unless it is the parent or a sibling.
    return rules.move_to_front and is_open(nodes, old) and old != child.parent and nodes.parent[old] != child.parent


@inline
def is_better(search: Search, child: Child, old: int) -> bool:
    """Both have one state and so one h. Under A* and uniform cost, then, the smaller f is the smaller g."""
    rules, nodes = search.rules, search.nodes
    if rules.replace_on == SMALLER_F:
        return f_of(search, child, nodes.h[old]) < f_at(rules, nodes, old)
    return rules.replace_on == SMALLER_DEPTH and child.depth < nodes.depth[old]


one_way = kernel()(graph_search)
"""The loop on its own. `bidirectional` runs two of them."""
