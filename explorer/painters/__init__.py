"""One painter per problem kind draws a state, for the editor, tree, lists, playback and exports alike."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.painters.base import StatePainter
    from search.problem import Problem

# Named, not imported, so that opening a board doesn't load networkx.
_PAINTERS = {
    "tiles": ("tiles", "TilesPainter"),
    "blocks": ("blocks", "BlocksPainter"),
    "table": ("blocks", "TablePainter"),
    "graph": ("graph.painter", "GraphPainter"),
    "tour": ("tour", "TourPainter"),
}


def painter_for(problem: Problem, positions: Mapping[str, tuple[float, float]] | None = None) -> StatePainter:
    """The painter of `problem`'s states. `positions` are the places the user gave to nodes or cities."""
    module, name = _PAINTERS[problem.kind]
    painter = getattr(import_module(f"{__name__}.{module}"), name)
    return painter(problem, positions) if problem.kind in ("graph", "tour") else painter(problem)
