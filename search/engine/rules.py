"""A method and its conventions as the numbers that kernels read."""

from fractions import Fraction
from typing import Any, NamedTuple

from search.common.costs import MAX_UNITS
from search.engine.jit import inline
from search.methods.method import Method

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
    replace_on: int = NEVER
    reopen: bool = True
    move_to_front: bool = False
    reverse_successors: bool = False
    depth_limit: int = NO_LIMIT
    max_value: int = MAX_UNITS
    """A larger g or h could overflow f."""
    stop_at_goal: bool = True
    side: int = 0
    """Flags that every row of this search carries."""
    # How much each fact about a node counts in `order_key`.
    by_step: int = 0
    by_goal: int = 0
    by_h: int = 0
    by_row: int = 0
    by_name: int = 0


@inline
def indexes_when_closed(rules: Rules) -> bool:
    """Whether the index holds just the closed rows.

    Depth-first paths grow long, and a state that was never closed need not be looked for along one.
    """
    return rules.repeats == CHECK_CLOSED or (rules.repeats == CHECK_PATH and rules.by_step != 0)


@inline
def linear_f(rules: Rules, g: Any, h: Any) -> Any:
    return rules.g_weight * g + rules.h_weight * h


@inline
def order_key(rules: Rules, f: Any, h: Any, not_goal: Any, row: Any, created: Any, name: Any) -> tuple[Any, Any]:
    """OPEN is sorted by this pair, then by row. Every method is one choice of its weights.

    Breadth-first has all weights zero; depth-first puts the latest step first. Plain arithmetic, so that a trace
    can run the same function over whole columns.
    """
    child_h = h if rules.by_step == 0 else h * (created > 0)  # Starts stay in the file's order.
    tie = rules.by_goal * not_goal + rules.by_h * child_h + rules.by_row * row + rules.by_name * name
    return f + rules.by_step * created, tie


def rules_for(method: Method, heuristic: int, side: int = 0) -> Rules:
    """`method` has its defaults filled in; `heuristic` is its number in the space."""
    algorithm, conventions = method.algorithm, method.conventions
    weight = Fraction(str(method.weight))
    weights = {"ucs": (1, 0), "greedy": (0, 1)} | dict.fromkeys(("astar", "idastar"), weight.as_integer_ratio()[::-1])
    g_weight, h_weight = weights.get(algorithm or "", (0, 0))
    goal_test = ON_GENERATION if method.tests_on_generation else ON_SELECTION
    rules = Rules(
        heuristic=heuristic,
        g_weight=g_weight,
        h_weight=h_weight,
        goal_test=BY_MEETING if method.direction == "both" else goal_test,
        repeats=("none", "path", "closed", "all").index(conventions.repeats),
        reopen=conventions.reopen,
        reverse_successors=conventions.successor_order == "reversed",
        max_nodes=NO_LIMIT if method.max_nodes is None else min(method.max_nodes, NO_LIMIT),
        max_value=MAX_UNITS // max(1, g_weight, h_weight),
        side=side,
    )
    if method.best_first:
        return rules._replace(
            replace_on=SMALLER_F,
            by_goal=2**62 if conventions.ties == "default" else 0,
            by_h=int(conventions.ties == "default"),
            by_row=-int(conventions.ties == "newest"),
            by_name=int(conventions.ties == "alphabetical"),
        )
    if method.depth_first:
        return rules._replace(
            replace_on=NEVER if method.depth_limit is None else SMALLER_DEPTH,
            depth_limit=NO_LIMIT if method.depth_limit is None else min(method.depth_limit, NO_LIMIT),
            move_to_front=conventions.move_to_front,
            by_step=-1,
            by_h=int(algorithm == "dfs-ordered"),
        )
    return rules._replace(by_step=-1) if method.deepening else rules


_PLAIN_ASTAR: tuple[Any, ...] = tuple(rules_for(Method("astar"), 0)[2:])


@inline
def as_plain_astar(rules: Rules) -> Rules:
    """The same heuristic and budget, with all else as constants that the compiler can fold."""
    return Rules(rules.heuristic, rules.max_nodes, *_PLAIN_ASTAR)
