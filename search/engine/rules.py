"""A method and its conventions as the numbers that kernels read."""

from typing import Any, NamedTuple

from search.common.costs import MAX_UNITS
from search.engine.jit import inline

ON_GENERATION, ON_SELECTION, BY_MEETING = range(3)
CHECK_NOTHING, CHECK_PATH, CHECK_CLOSED, CHECK_ALL = range(4)
NEVER, SMALLER_DEPTH, SMALLER_F = range(3)
NO_LIMIT = 2**62


class Rules(NamedTuple):
    heuristic: int = 0
    max_nodes: int = NO_LIMIT
    g_weight: int = 0
    h_weight: int = 0
    goal_test: int = ON_SELECTION
    repeats: int = CHECK_ALL
    indexes_closed: bool = False
    """Whether the index holds just the closed nodes."""
    replace_on: int = NEVER
    reopen: bool = True
    move_to_front: bool = False
    reverse_successors: bool = False
    cheapest_first: bool = False
    depth_limit: int = NO_LIMIT
    width: int = 0
    max_value: int = MAX_UNITS
    """A larger g or h could overflow f."""
    stop_at_goal: bool = True
    side: int = 0
    """Flags that every row of this search carries."""
    # How much each fact about a node counts in `order_key`.
    by_step: int = 0
    by_depth: int = 0
    by_goal: int = 0
    by_h: int = 0
    by_row: int = 0
    by_name: int = 0


@inline
def linear_f(rules: Rules, g: Any, h: Any) -> Any:
    return rules.g_weight * g + rules.h_weight * h


@inline
def order_key(
    rules: Rules, f: Any, h: Any, depth: Any, not_goal: Any, row: Any, created: Any, name: Any
) -> tuple[Any, Any]:
    """OPEN is sorted by this pair, then by row. Every method is one choice of its weights.

    Breadth-first has all weights zero; depth-first puts the latest step first. Plain arithmetic, so that a trace
    can run the same function over whole columns.
    """
    if rules.by_goal:
        return f, rules.by_goal * not_goal + h
    child_h = h if rules.by_step == 0 else h * (created > 0)  # Starts stay in the file's order.
    tie = rules.by_h * child_h + rules.by_row * (row - 2**31) + rules.by_name * name
    return f + rules.by_step * created + rules.by_depth * depth, tie
