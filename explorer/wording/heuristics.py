"""What each built-in heuristic counts, exactly enough to work it out by hand where that can be done."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from explorer.i18n import tr
from explorer.wording.names import heuristic_name

if TYPE_CHECKING:
    from search.methods.method import Method
    from search.problems.problem import Problem


def definitions(problem: Problem, methods: Iterable[Method]) -> dict[str, str]:
    """By name, for those that the methods use. A formula speaks for itself."""
    known = definitions_for(problem.kind)
    return {
        heuristic_name(method.heuristic): known[method.heuristic] for method in methods if method.heuristic in known
    }


def definitions_for(kind: str) -> dict[str | None, str]:
    misplaced = {
        "tiles": tr("h is the number of tiles out of place, not counting the blank."),
        "blocks": tr("h is the number of blocks that are not on their goal platform at their goal height."),
        "table": tr("h is the number of blocks that don't rest on what they should."),
    }
    return {
        "zero": "h = 0.",
        "misplaced": misplaced.get(kind, ""),
        "manhattan": tr(
            "h is the sum of the rows and columns between each tile and its place, not counting the blank."
        ),
        "linear-conflict": tr(
            "h is the sum of the rows and columns between each tile and its place, plus 2 for each of the fewest "
            "tiles that must leave a row or column so that the tiles that belong in it are in order."
        ),
        "deadlock": tr(
            "h is the number of blocks that must move, plus the fewest of them that must move twice. A block must move "
            "unless it and all under it are as in the goal. It waits for any block, itself too, that lies above "
            "something that is under it in the goal. Of blocks that wait in a circle, one must move twice."
        ),
        "nilsson": tr(
            "h is P + 3S. P sums the rows and columns between each tile and its place. S counts 1 for a tile in the "
            "centre, and 2 for each tile on the rim whose next tile clockwise differs from that in the goal."
        ),
        "pdb": tr("h comes from tables of the exact moves that separate groups of pieces need."),
        "obstruction": tr("For each misplaced block, h adds 1, the blocks above it, and 1 if its goal place is taken."),
        "table": tr("h is written beside each node."),
        "mst": tr("h is the cost of a minimum spanning tree of the unvisited cities, the current one and home."),
        "one-tree": tr(
            "h is Held and Karp's bound: a spanning tree of the unvisited cities, with a road in and a road out."
        ),
        "held-karp": tr("h is the exact cost of the rest of the tour, from a table over all sets of cities."),
    }
