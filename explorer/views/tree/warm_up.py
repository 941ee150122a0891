"""Compiling the tree's kernels ahead of need."""

import numpy as np

from explorer.views.tree.layout.places import lay_out
from explorer.views.tree.picture import density


def warm_up() -> None:
    """Compile the kernels into the cache, or load them from it."""
    density.warm_up(lay_out(np.array([-1, 0, 0])))
