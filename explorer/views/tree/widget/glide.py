"""Glides the nodes from one layout to the next."""

import time

import numpy as np

from explorer.views.tree.layout.figure import Figure
from explorer.views.tree.layout.places import Layout
from explorer.widgets import theme

GLIDE_SECONDS = 0.24
MOST_GLIDING = 3000


class Ease:
    """Runs from 0 to 1, quickly at first, so that it can be begun again on every frame."""

    def __init__(self, animated: bool = False) -> None:
        self._end = time.monotonic() + (GLIDE_SECONDS if animated and theme.animated() else 0)

    @property
    def t(self) -> float:
        return 1 - max(0.0, (self._end - time.monotonic()) / GLIDE_SECONDS) ** 3


class Glide:
    """Takes the nodes from where they were drawn to their places in a new figure. New nodes leave their parents."""

    def __init__(self, new: Figure, old: Figure | None = None, drawn: Layout | None = None, shift: float = 0) -> None:
        self._layout = layout = new.layout
        self.fresh: set[int] = set()
        self.ease = Ease(old is not None and max(layout.size, old.layout.size) <= MOST_GLIDING)
        if old is None or drawn is None or self.ease.t >= 1:
            return
        was = dict(zip(_identities(old), (drawn.x[drawn.slots] / drawn.unit + shift).tolist(), strict=True))
        origin = np.array([was.get(identity, np.nan) for identity in _identities(new)])[layout.order] * layout.unit
        fresh = np.isnan(origin)
        self.fresh = set(layout.order[fresh].tolist())
        parents = layout.first.searchsorted(np.flatnonzero(fresh), "right") - 1
        origin[fresh] = np.where(parents >= 0, origin[parents], np.nan)
        origin = np.where(np.isnan(origin), layout.x, origin)
        # Lookups rely on x rising within a level, so a new node starts no further than its neighbours.
        level = np.repeat(np.arange(layout.levels), np.diff(layout.starts)) * 2.0**33
        least = np.maximum.accumulate(np.where(fresh, -np.inf, origin + level))
        most = np.minimum.accumulate(np.where(fresh, np.inf, origin + level)[::-1])[::-1]
        self._origin = np.maximum.accumulate((origin + level).clip(least, most)) - level

    @property
    def layout(self) -> Layout:
        t = self.ease.t
        return self._layout if t >= 1 else self._layout.moved(self._origin + (self._layout.x - self._origin) * t)


def _identities(figure: Figure) -> list[object]:
    """What a node is called in any figure: its row, or for a ghost the child that it stands for."""
    rows = figure.rows_of(np.arange(figure.layout.size)).tolist()
    return [row if row >= 0 else -id(figure.ghosts[node]) for node, row in enumerate(rows)]
