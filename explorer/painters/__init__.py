"""One painter per problem kind draws a state, for the editor, tree, lists, playback and exports alike."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from explorer.catalog import view_of

if TYPE_CHECKING:
    from explorer.painters.base import StatePainter
    from search.problems.problem import Problem


def painter_for(problem: Problem, positions: Mapping[str, tuple[float, float]] | None = None) -> StatePainter:
    """The painter of `problem`'s states. `positions` are the places the user gave to nodes or cities."""
    view = view_of(problem.kind)
    return view.load(view.painter)(problem, positions or {})
