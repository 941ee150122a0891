"""What explaining a step must find in a trace: by scanning its rows for one step, or by indexes for step after step."""

import heapq
from collections import defaultdict

import numpy as np

from search.history.trace import Trace

Words = tuple[int, ...]
"""A packed state."""


class Scan:
    """For any one step. Each answer takes time in proportion to the rows made by then."""

    def __init__(self, trace: Trace, step: int) -> None:
        self.trace, self.step = trace, step

    @property
    def row(self) -> int:
        return int(self.trace.taken[self.step - 1])

    @property
    def children(self) -> range:
        return self.trace.children(self.row)

    def holders(self, words: Words) -> list[int]:
        """The rows that hold this state, up to the step's last child."""
        return self.trace.find(self.trace.problem.decode(words), self.children.stop).tolist()

    def passed_over(self, count: int) -> list[int]:
        """The first few nodes that the step left on its side's OPEN."""
        rows = self.trace.open_rows(self.step - 1)
        on_this_side = self.trace.backward(rows) == self.trace.is_backward(self.row)
        return rows[on_this_side & (rows != self.row)][:count].tolist()


class Replay(Scan):
    """The same answers for each step in turn, in a time that doesn't grow with the search."""

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace, 0)
        self._children = range(0)
        self._holders = defaultdict[Words, list[int]](list)
        self._open: tuple[list[tuple[int, ...]], ...] = [], []
        self._queued = 0

    def next_step(self) -> None:
        self.step += 1
        trace, row, parents = self.trace, self.row, self.trace.parent.data
        first = self._children.stop
        while first < trace.size and parents[first] < 0 and trace.created(first) < self.step:
            first += 1
        end = first
        while end < trace.size and parents[end] == row:
            end += 1
        for new, words in enumerate(trace.packed[self._children.stop : end].tolist(), self._children.stop):
            self._holders[tuple(words)].append(new)
        self._children = range(first, end)

    @property
    def children(self) -> range:
        # A recursive search may take a node again, and then its children are those of the first time.
        return self._children if self.trace.nodes.closed[self.row] == self.step else super().children

    def holders(self, words: Words) -> list[int]:
        return self._holders[words]

    def passed_over(self, count: int) -> list[int]:
        trace, rows = self.trace, np.arange(self._queued, self._children.start)
        for entry in zip(*(key.tolist() for key in trace.order_keys(rows)), rows.tolist(), strict=True):
            heapq.heappush(self._open[trace.is_backward(entry[-1])], entry)
        self._queued = self._children.start
        heap, front = self._open[trace.is_backward(self.row)], list[tuple[int, ...]]()
        while heap and len(front) < count:
            if self._waits((entry := heapq.heappop(heap))[-1]):
                front.append(entry)
        for entry in front:
            heapq.heappush(heap, entry)
        return [entry[-1] for entry in front]

    def _waits(self, row: int) -> bool:
        trace, iteration = self.trace, self.trace.iteration_at(self.step - 1)
        if row == self.row or trace.nodes.closed[row] < self.step or (iteration and row < iteration.first_row):
            return False
        return not trace.is_replaced(row, self._children.start)
