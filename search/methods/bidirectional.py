"""Two graph searches, from the start and from the goal, that take steps in turn until no better meeting can come."""

from search.engine.driver import EXHAUSTED, PAUSED
from search.engine.jit import inline, kernel
from search.engine.lists.steps import first_on_open
from search.engine.lists.two_way import Sides, distance, note_meetings
from search.engine.nodes import NONE, f_at
from search.methods.graph_search import graph_search


@kernel()
def bidirectional(sides: Sides, steps: int) -> int:
    """μ, `mu`, is the cost of the best meeting so far."""
    forward, backward = sides.searches
    while True:
        note_meetings(sides)
        ahead, behind = first_on_open(forward), first_on_open(backward)
        if ahead == NONE or behind == NONE or least_possible_cost(sides, ahead, behind) >= sides.meeting.mu:
            return EXHAUSTED
        if steps <= 0:
            return PAUSED
        steps -= 1
        search = sides.searches[forward.nodes.counts.steps % 2]
        search.control.steps = 1
        status = graph_search(search)
        if search.control.faulted or (status != PAUSED and status != EXHAUSTED):
            return status


@inline
def least_possible_cost(sides: Sides, ahead: int, behind: int) -> int:
    """No path that is still to be found costs less, given the first node of each side's OPEN."""
    search = sides.searches[0]
    if sides.uses_h:
        rules, nodes = search.rules, search.nodes
        return max(f_at(rules, nodes, ahead), f_at(rules, nodes, behind)) // rules.g_weight
    return distance(search, ahead) + distance(search, behind)
