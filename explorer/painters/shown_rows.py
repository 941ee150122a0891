"""Which node to show for each state, where a search is laid over a picture of the whole problem."""

import numpy as np

from search.engine.state import Array
from search.history.trace import Status, Trace

# A state may have several rows. It shows the one that matters most, and of those the newest.
_PRECEDENCE = np.argsort(
    [Status.UNBORN, Status.DISCARDED, Status.REPLACED, Status.CLOSED, Status.OPEN, Status.CURRENT, Status.GOAL]
)


def shown_rows(trace: Trace, step: int) -> tuple[Array, Array]:
    """For each state of a `numbered` model, its row or -1, and its status.

    A deepening method shows the pass that the last step belonged to.
    """
    iteration = trace.iteration_at(max(0, step - 1))
    later = [other.first_row for other in trace.iterations if iteration and other.first_row > iteration.first_row]
    born = np.arange(iteration.first_row if iteration else 0, min([trace.size_at(step), *later]))
    best = np.full(trace.sides[0].model.numbered, -1, np.int64)
    np.maximum.at(best, trace.packed[born, 0].view(np.int64), _PRECEDENCE[trace.status(born, step)] << 32 | born)
    met = np.flatnonzero(best >= 0)
    best[met] &= 0xFFFFFFFF
    status = np.zeros(len(best), np.uint8)
    status[met] = trace.status(best[met], step)
    return best, status
