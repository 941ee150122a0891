"""Everything there is to draw of a tree at one moment, whatever it is drawn on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from explorer.catalog import view_of
from explorer.i18n import tr
from explorer.views.tree.layout.figure import Figure
from explorer.views.tree.layout.places import Layout
from explorer.views.tree.layout.scope import solution_ends
from explorer.views.tree.picture.bands import Bands
from explorer.wording.names import number
from explorer.wording.steps import brief_number
from search.history.moves import dropped_move, move_to
from search.history.recursive_trace import inherited_values
from search.history.trace import Status
from search.problems.problem import Move

if TYPE_CHECKING:
    from search.history.trace import Trace


class Card(NamedTuple):
    """What is written on and around one node. A ghost has the status UNBORN, and the number of the node it repeats."""

    state: Any
    status: int
    number: str
    order: str = ""  # its place in the order of expansion
    values: tuple[tuple[str, str], ...] = ()
    move: str = ""
    cut: bool = False
    hidden: int = 0
    solution: bool = False
    limit: str = ""  # of a node on a recursive search's path


class Route(NamedTuple):
    """A path down the tree: one node on each level from `top`."""

    nodes: np.ndarray
    top: int

    def holds(self, node: int, level: int) -> bool:
        return 0 <= level - self.top < len(self.nodes) and self.nodes[level - self.top] == node


@dataclass(frozen=True, eq=False)
class Scene:
    trace: Trace
    step: int
    figure: Figure
    layout: Layout  # the figure's, or a frame of its glide
    born: int  # the nodes below this exist at this step
    solution: tuple[Route, ...] = ()
    bands: Bands | None = None
    midway: bool = False  # A fine step has not yet come to the step's discards and back-ups.

    @classmethod
    def of(cls, trace: Trace, step: int, figure: Figure, born: int | None = None, bands: Bands | None = None) -> Scene:
        """With the solution, if the search has found it by then. By default all the figure's nodes are born."""
        scene = cls(trace, step, figure, figure.layout, figure.layout.size if born is None else born, (), bands)
        return replace(scene, solution=tuple(map(scene.route_to, solution_ends(trace, step))))

    def route_to(self, row: int) -> Route:
        """As much of a row's path as there is to see."""
        nodes = self.figure.nodes_of(self.trace.path_rows(row))
        nodes = nodes[nodes < self.born]
        return Route(nodes, self.layout.place(int(nodes[0]))[1] if len(nodes) else 0)

    @property
    def ends(self) -> list[int]:
        """The last node of the solution, or of each half of it."""
        return [int(route.nodes[-1]) for route in self.solution if len(route.nodes)]

    def node_of(self, row: int | None) -> int | None:
        node = self.figure.node_of(row)
        return node if node is not None and node < self.born else None

    @cached_property
    def current(self) -> int | None:
        """The node that this step took."""
        return self.node_of(int(self.trace.taken[self.step - 1])) if self.step else None

    def statuses(self, nodes: np.ndarray) -> np.ndarray:
        rows = self.figure.rows_of(nodes)
        statuses = self.trace.status(np.maximum(rows, 0), self.step)
        if self.midway and (discarded := statuses == Status.DISCARDED).any():
            before = self.trace.status(np.maximum(rows[discarded], 0), self.step - 1)
            before[before == Status.UNBORN] = Status.OPEN
            before[before == Status.CURRENT] = Status.CLOSED
            statuses[discarded] = before
        statuses[rows < 0] = Status.UNBORN
        return statuses

    def band_colours(self, nodes: np.ndarray) -> np.ndarray:
        assert self.bands is not None
        return self.bands.colours(self.trace.values(self.bands.measure, np.maximum(self.figure.rows_of(nodes), 0)))

    def on_solution(self, node: int, level: int) -> bool:
        return any(route.holds(node, level) for route in self.solution)

    def order_of(self, row: int) -> int | None:
        closed = self.trace.closed_at(row)
        return closed if closed is not None and closed <= self.step else None

    @cached_property
    def _recursion(self) -> tuple[dict[int, float], dict[int, float]]:
        trace, step = self.trace, self.step
        if not (self.midway and (descent := trace.descent(step))):
            return trace.backed_up_values(step), trace.limits(step)
        values = trace.backed_up_values(step - 1) | inherited_values(trace, step)
        return values, trace.limits(step - 1) | {int(trace.taken[step - 1]): descent[1]}

    def value_and_limit(self, row: int) -> tuple[float | None, float | None]:
        """What a recursive search adds to a card: a value that is not its f, and its limit while it is on the path."""
        values, limits = self._recursion
        return values.get(row), limits.get(row)

    def card(self, node: int, status: int, solution: bool) -> Card:
        trace, row = self.trace, self.figure.row_of(node)
        if row < 0:
            ghost = self.figure.ghosts[node]
            repeats = "" if ghost.other is None else f"=#{ghost.other + 1}"
            return Card(ghost.state, status, repeats, move=self._move(ghost.cost, lambda: self._dropped_move(node)))
        state, parent, order = trace.state(row), int(trace.parent[row]), self.order_of(row)
        backed_up, limit = self.value_and_limit(row)
        values = (
            ("g", trace.g(row)),
            ("h", trace.h(row)),
            ("f", trace.f(row)) if backed_up is None else ("F", backed_up),
        )
        return Card(
            state,
            status,
            f"#{row + 1}",
            str(order or ""),
            tuple((name, brief_number(value)) for name, value in values if value is not None),
            self._move(round(trace.g(row) - trace.g(parent), 9), lambda: move_to(trace, row)) if parent >= 0 else "",
            order is not None and trace.is_cut(row),
            self.figure.hidden.get(node, 0),
            solution,
            "" if limit is None else f"≤{brief_number(limit)}",
        )

    def _move(self, cost: float, move: Callable[[], Move]) -> str:
        """Where the card names the place moved to, the edge carries the cost."""
        view = view_of(self.trace.problem.kind)
        return (view.names_moves and view.move_label(move())) or brief_number(cost)

    def _dropped_move(self, node: int) -> Move:
        ghosts, parent = self.figure.ghosts, self.layout.parent_of(node) or 0
        state, cost = ghosts[node].state, ghosts[node].cost
        alike = [
            other for other, ghost in ghosts.items() if other < node and (ghost.state, ghost.cost) == (state, cost)
        ]
        before = sum(self.layout.parent_of(other) == parent for other in alike)
        return dropped_move(self.trace, self.figure.row_of(parent), state, cost, before)

    def caption(self, root: int) -> str:
        """What tells one tree of a forest from the others."""
        trace, row = self.trace, self.figure.row_of(root)
        if row < 0 or trace.parent[row] >= 0:
            return ""
        iteration = trace.iteration_at(trace.created(row))
        if iteration and trace.method.deepening:
            bound = number(iteration.bound)
            text = f"f ≤ {bound}" if trace.method.uses_f else tr("depth ≤ {bound}", bound=bound)
            return text if iteration.kept else tr("{bound}, path only", bound=text)
        if iteration and not iteration.kept:
            return tr("Path only")
        if trace.is_backward(row):
            return tr("From the goal")
        return tr("From the start") if trace.method.direction == "both" else ""


def has_captions(trace: Trace) -> bool:
    return trace.method.deepening or not trace.complete or trace.method.direction != "forward"
