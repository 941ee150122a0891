"""What each built-in heuristic counts, in a sentence."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from explorer.i18n import tr
from explorer.wording.names import heuristic_name

if TYPE_CHECKING:
    from search.method import Method
    from search.problem import Problem


def definitions(problem: Problem, methods: Iterable[Method]) -> dict[str, str]:
    """By name, for those that the methods use. A formula speaks for itself."""
    known = _definitions(problem.kind)
    return {
        heuristic_name(method.heuristic): known[method.heuristic] for method in methods if method.heuristic in known
    }


def _definitions(kind: str) -> dict[str | None, str]:
    misplaced = {
        "tiles": tr("h is the number of tiles that are not in their goal cell."),
        "blocks": tr("h is the number of blocks that are not on their goal platform at their goal height."),
        "table": tr("h is the number of blocks that do not rest on what they should."),
    }
    return {
        "zero": "h = 0.",
        "misplaced": misplaced.get(kind, ""),
        "manhattan": tr("h is the sum of the tiles' distances from their goal cells, along rows and columns."),
        "linear-conflict": tr(
            "h is the Manhattan distance, plus 2 for each tile that must leave its line to let others pass."
        ),
        "nilsson": tr(
            "h is the Manhattan distance plus 3S. "
            "S counts 1 for a tile in the centre, and 2 for each rim tile followed clockwise by the wrong one."
        ),
        "pdb": tr("h comes from tables of the exact moves that separate groups of pieces need."),
        "obstruction": tr("For each misplaced block, h adds 1, the blocks above it, and 1 if its goal place is taken."),
        "deadlock": tr("h is the number of blocks that must move, plus the fewest that must move twice."),
        "table": tr("h is given with the graph."),
        "mst": tr("h is the cost of a minimum spanning tree of the unvisited cities, the current one and home."),
        "one-tree": tr(
            "h is Held and Karp's bound: a spanning tree of the unvisited cities, with a road in and a road out."
        ),
        "held-karp": tr("h is the exact cost of the rest of the tour, from a table over all sets of cities."),
    }
