"""Compiling the tree's kernels ahead of need."""

import numpy as np

from explorer.views.tree.layout.places import as_column, lay_out
from explorer.views.tree.picture import density


def warm_up() -> None:
    """Compile the kernels into the cache, or load them from it."""
    from explorer.views.tree.layout import tidy_kernels

    parent = as_column(np.array([-1, 0, 0]))
    density.warm_up(lay_out(parent))
    tidy_kernels.walk_up(parent, 0, np.zeros(1, np.int32))
    tidy_kernels.count_subtrees(parent, np.ones(3, np.int32))
    tidy_kernels.mark_descendants(parent, np.zeros(3, bool))
