"""The catalog of problem kinds."""

from collections.abc import Mapping
from typing import Any

from search.errors import InputError
from search.kinds.blocks.platforms import Blocks
from search.kinds.blocks.table import TableBlocks
from search.kinds.custom.problem import Custom
from search.kinds.graph.problem import Graph
from search.kinds.grid.problem import Grid
from search.kinds.rules.problem import Rules
from search.kinds.tiles.problem import Tiles, ordered_board
from search.kinds.tour.problem import Tour
from search.problems.fields import required, switch
from search.problems.problem import Problem

SAMPLES = (
    Tiles(((1, 2), (0, 3)), ((1, 2), (3, 0))),
    Tiles(ordered_board(4, 5), ordered_board(4, 5)),
    Blocks((("A",), ()), ((), ("A",))),
    TableBlocks((("A", "B"),), (("B", "A"),)),
    Graph(edges=(("S", "G", 1),), start=("S",), goal=("G",)),
    Tour(("A", "B"), ((0, 1), (1, 0)), "A"),
    Grid(("SG",)),
    Rules({"a": (0, 1)}, {"a": 0}, "a == 1", ({"name": "add 1", "then": {"a": "a + 1"}},)),
)
"""The smallest problem of each family, in the order of the toolbar. Solving one compiles its family's kernels."""

EIGHT_PUZZLE = Tiles(ordered_board(3, 3), ordered_board(3, 3))
"""The problem on which textbooks compare methods."""

KINDS = {sample.kind: type(sample) for sample in SAMPLES}


def problem_from_json(data: Mapping[str, Any]) -> Problem:
    kind = str(required(data, "kind")).strip().lower()
    if kind not in KINDS:
        raise InputError("unknown-kind", place="kind", value=data["kind"], known=", ".join(KINDS))
    return KINDS["table" if kind == "blocks" and switch(data, "table", False) else kind].from_json(data)


def as_problem(problem: Any) -> Problem:
    """One of ours as it is, or an aima-python problem as a `Custom`."""
    if isinstance(problem, Problem):
        return problem
    if not all(hasattr(problem, name) for name in ("initial", "actions", "result")):
        raise TypeError(
            f"{type(problem).__name__} is not a problem: pass read(path).problem, from_networkx(...) or Custom(...)"
        )
    return Custom.from_aima(problem)
