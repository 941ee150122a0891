"""Turns a method's row of the table, and its options, into the numbers that its loop reads."""

from fractions import Fraction
from typing import Any

from search.common.costs import MAX_UNITS
from search.engine.rules import (
    BY_MEETING,
    CHECK_ALL,
    CHECK_CLOSED,
    CHECK_NOTHING,
    CHECK_PATH,
    NEVER,
    NO_LIMIT,
    ON_GENERATION,
    ON_SELECTION,
    SMALLER_DEPTH,
    SMALLER_F,
    Rules,
)
from search.methods.method import Method

REPEATS = {"none": CHECK_NOTHING, "path": CHECK_PATH, "closed": CHECK_CLOSED, "all": CHECK_ALL}
# Among equal f, the weights in `order_key`. Being a goal outweighs any h, and with no weights the oldest is first.
TIES: dict[str, dict[str, Any]] = {
    "default": {"by_goal": 2**62, "by_h": 1},
    "oldest": {},
    "newest": {"by_row": -1},
    "alphabetical": {"by_name": 1},
}


def rules_for(method: Method, heuristic: int, side: int = 0) -> Rules:
    """`method` has its defaults filled in; `heuristic` is its number in the space."""
    traits, conventions = method.traits, method.conventions
    weight = Fraction(str(method.weight))
    g_weight, h_weight = weight.denominator * ("g" in traits.f), weight.numerator * ("h" in traits.f)
    goal_test = ON_GENERATION if method.tests_on_generation else ON_SELECTION
    repeats = conventions.repeats if method.takes("repeats") else traits.repeats
    rules = Rules(
        heuristic=heuristic,
        g_weight=g_weight,
        h_weight=h_weight,
        goal_test=BY_MEETING if method.direction == "both" else goal_test,
        repeats=REPEATS[repeats],
        # Paths can grow long, and a state that was never closed need not be looked for along one.
        indexes_closed=repeats == "closed" or (repeats == "path" and traits.order in ("stack", "level")),
        reopen=conventions.reopen,
        reverse_successors=conventions.successor_order == "reversed",
        max_nodes=_limit(method.max_nodes),
        depth_limit=_limit(method.depth_limit),
        max_value=MAX_UNITS // max(1, g_weight, h_weight),
        side=side,
    )
    match traits.order:
        case "least-f":
            return rules._replace(replace_on=SMALLER_F, **TIES[conventions.ties])
        case "stack":
            return rules._replace(
                replace_on=NEVER if method.depth_limit is None else SMALLER_DEPTH,
                move_to_front=conventions.move_to_front or not method.takes("move_to_front"),
                cheapest_first=traits.children_by == "cost",
                by_step=-1,
                by_h=int(traits.children_by == "h"),
            )
        case "level":
            return rules._replace(by_depth=1, by_h=1, width=_limit(method.width))
    return rules


def _limit(limit: int | None) -> int:
    return NO_LIMIT if limit is None else min(limit, NO_LIMIT)


def _constants(algorithm: str) -> dict[str, Any]:
    rules = rules_for(Method(algorithm), 0)._asdict()
    return {name: value for name, value in rules.items() if name not in ("heuristic", "max_nodes")}


# Where steps are very cheap, the compiler's own copy of the loop for each of these is a tenth quicker.


class PlainAStar(Rules):
    constants = _constants("astar")


class PlainUniformCost(Rules):
    constants = _constants("ucs")
