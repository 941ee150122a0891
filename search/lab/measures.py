"""The figures of one run."""

import time
from typing import NamedTuple

import numpy as np

from search.common.costs import DECIMALS
from search.engine.jit import kernel
from search.engine.space import Space, estimate, words
from search.engine.state import Array, load
from search.history.trace import Trace

TIMED_STATES = 256
TIMED_SECONDS = 2e-5
MOST_ROUNDS = 2**16
NOT_OF_NODES = ("counts", "next_copy", "descents")


class Measures(NamedTuple):
    """None stands for a figure that the run doesn't have."""

    outcome: str
    optimal: bool
    cost: float | None
    length: int | None
    steps: int | None
    """Nodes taken, which a lab may call iterations."""
    expanded: int
    generated: int
    reopened: int
    children: int
    dead_ends: int
    peak_stored: int
    peak_open: int | None
    memory: int | None
    """Bytes of the stored nodes; for a method without CLOSED, of OPEN and the path at their largest."""
    seconds: float
    seconds_per_h: float | None
    optimum: float | None = None

    @property
    def excess(self) -> float | None:
        return None if self.cost is None or self.optimum is None else round(self.cost - self.optimum, DECIMALS)

    @property
    def penetrance(self) -> float | None:
        return self.length / self.generated if self.length and self.generated else None

    @property
    def branching(self) -> float | None:
        return effective_branching(self.length, self.generated) if self.length and self.generated else None


def measure(trace: Trace, recorded: Trace | None = None) -> Measures:
    """`recorded` is the same run again with its nodes kept, if `trace` kept none."""
    solution, recorded = trace.solution, recorded or trace
    return Measures(
        outcome=trace.outcome or "budget",
        optimal=trace.optimal,
        cost=solution.cost if solution else None,
        length=len(solution.rows) - 1 if solution else None,
        steps=trace.nodes_taken,
        **trace.counts._asdict(),
        peak_open=int(recorded.list_sizes(np.arange(recorded.steps + 1))[0].max()) if recorded.complete else None,
        memory=_memory(recorded) if recorded.size else None,
        seconds=trace.seconds,
        seconds_per_h=_seconds_per_h(recorded) if trace.method.uses_h and recorded.size else None,
    )


def _memory(trace: Trace) -> int:
    """The bytes of the most nodes that the method needs at once."""
    held = trace.size if trace.method.traits.keeps_closed else trace.peak_stored
    stored = [column for name, column in trace.nodes._asdict().items() if name not in NOT_OF_NODES and len(column)]
    columns = {column.ctypes.data: column.nbytes for column in stored}  # g may serve as depth.
    return sum(columns.values()) * held // trace.size


def effective_branching(length: int, generated: int) -> float:
    """The B for which B + B² + … + B^length = generated."""
    low, high = 0.0, max(1.0, generated ** (1 / length))
    while high - low > 1e-9 * high:
        b = (low + high) / 2
        if (b * (b**length - 1) / (b - 1) if b != 1 else length) < generated:
            low = b
        else:
            high = b
    return high


@kernel()
def _estimate_often(space: Space, heuristic: int, states: Array, rounds: int) -> int:
    total = 0
    for _ in range(rounds):
        for row in range(len(states) // words(space)):
            total += estimate(space, heuristic, load(states, row, words(space)))
        states[0] += total == -1  # Never true, but it keeps the compiler from dropping a round.
    return total


def _seconds_per_h(trace: Trace) -> float:
    """Timed apart from the search, on states that it generated, less the cost of the call itself."""
    model = trace.sides[0].model
    states = np.array(trace.packed[:: trace.size // TIMED_STATES + 1])

    def timed(rounds: int) -> float:
        began = time.perf_counter()
        _estimate_often(model.space, model.heuristic, states.ravel(), rounds)
        return time.perf_counter() - began

    # The least of several tries leaves out any wait for another thread.
    overhead, rounds = min(timed(0) for _ in range(3)), TIMED_STATES // len(states)
    while (spent := min(timed(rounds), timed(rounds)) - overhead) < TIMED_SECONDS and rounds < MOST_ROUNDS:
        rounds *= 8
    return max(spent, 0) / (rounds * len(states))
