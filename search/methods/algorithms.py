"""What each algorithm is. Validation, the engine, the Options panel, endings and explanations all read this table."""

from typing import Literal, NamedTuple


class Algorithm(NamedTuple):
    loop: Literal["graph-search", "deepening", "hill-climbing", "beam", "branch-and-bound", "rbfs"]
    """The loop that runs it."""
    order: Literal["queue", "stack", "least-f", "level", "least-value"]
    """Children go to the end of OPEN, or to its front, or OPEN is sorted: by f, by level, or by backed-up value."""
    f: Literal["", "g", "h", "g + h"] = ""
    children_by: Literal["", "h", "cost", "f"] = ""
    """What one node's children are sorted by."""
    goal_test: Literal["generation", "selection"] = "selection"
    repeats: Literal["all", "path"] = "all"
    """What a child is checked against, unless that is an option."""
    finds: Literal["any", "shortest", "cheapest"] = "any"
    """The path that it promises. With h in f, the cheapest takes an admissible h."""
    options: tuple[str, ...] = ()
    """The fields of `Method` and `Conventions` that it reads and others don't. `both` is the direction."""
    moves_on: Literal["by-open", "to-one-child", "past-goals"] = "by-open"
    """Whether it leaves only one child on OPEN, or goes on after a solution to look for a better one."""

    @property
    def uses_h(self) -> bool:
        return "h" in self.f or self.children_by == "h"

    @property
    def keeps_closed(self) -> bool:
        """Without CLOSED, it holds only OPEN and the path to the current node."""
        return self.loop in ("graph-search", "hill-climbing", "beam")

    @property
    def discards(self) -> bool:
        """Whether it lets go of nodes that it never took, for good or to make them again."""
        return self.order in ("level", "least-value")

    @property
    def forgets(self) -> bool:
        """Whether it backs values up, and makes the nodes that it let go of again."""
        return self.order == "least-value"


_GRAPH_SEARCH = ("manual", "goal_test", "repeats")
_DEPTH_FIRST = (*_GRAPH_SEARCH, "depth_limit", "reopen", "move_to_front")
_BEST_FIRST = (*_GRAPH_SEARCH, "reopen", "ties")

ALGORITHMS = {
    "bfs": Algorithm(
        "graph-search", "queue", goal_test="generation", finds="shortest", options=(*_GRAPH_SEARCH, "both")
    ),
    "dfs": Algorithm("graph-search", "stack", goal_test="generation", options=_DEPTH_FIRST),
    "dfs-ordered": Algorithm("graph-search", "stack", children_by="h", goal_test="generation", options=_DEPTH_FIRST),
    "ucs": Algorithm("graph-search", "least-f", "g", finds="cheapest", options=(*_BEST_FIRST, "both")),
    "greedy": Algorithm("graph-search", "least-f", "h", options=_BEST_FIRST),
    "astar": Algorithm(
        "graph-search", "least-f", "g + h", finds="cheapest", options=(*_BEST_FIRST, "both", "weight", "f")
    ),
    "ids": Algorithm("deepening", "stack", repeats="path", finds="shortest"),
    "idastar": Algorithm("deepening", "stack", "g + h", repeats="path", finds="cheapest", options=("weight",)),
    "hill-climbing": Algorithm("hill-climbing", "level", children_by="h", repeats="path", moves_on="to-one-child"),
    "beam": Algorithm("beam", "level", children_by="h", options=("width",)),
    "nearest": Algorithm("graph-search", "stack", children_by="cost"),
    "branch-and-bound": Algorithm(
        "branch-and-bound",
        "stack",
        "g + h",
        "f",
        repeats="path",
        finds="cheapest",
        options=("depth_limit",),
        moves_on="past-goals",
    ),
    "rbfs": Algorithm("rbfs", "least-value", "g + h", repeats="path", finds="cheapest"),
}

UNCHOSEN = Algorithm("graph-search", "queue", options=("goal_test", "repeats", "reopen", "ties"))
"""Stands for the algorithm of a method that leaves the choice to the program."""
