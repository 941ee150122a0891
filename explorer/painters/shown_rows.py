"""Which node to show for each state, where a search is laid over a picture of the whole problem."""

import numpy as np

from search.engine.state import Array
from search.history.trace import Status, Trace

# A state may have several rows. It shows the one that comes last here, and of those the newest.
_PRECEDENCE = Status.DISCARDED, Status.REPLACED, Status.CLOSED, Status.OPEN, Status.CURRENT, Status.GOAL


def shown_rows(trace: Trace, step: int) -> tuple[Array, Array]:
    """For each state of a `numbered` model, its row or -1, and its status.

    A deepening method shows the pass that the last step belonged to.
    """
    iteration = trace.iteration_at(max(0, step - 1))
    later = [other.first_row for other in trace.iterations if iteration and other.first_row > iteration.first_row]
    born = slice(iteration.first_row if iteration else 0, min([trace.size_at(step), *later]))
    states, statuses, count = (
        trace.packed[born, 0].view(np.int64),
        trace.status(born, step),
        trace.sides[0].model.numbered,
    )
    rows, status = np.full(count, -1, np.int32), np.zeros(count, np.uint8)
    for each in map(int, _PRECEDENCE):
        chosen = np.flatnonzero(statuses == each)
        places = states[chosen]
        rows[places], status[places] = chosen + born.start, each
    return rows, status
