"""Sentences about what a picture of the tree holds, and what it doesn't."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from explorer.i18n import grouped, tr
from explorer.painters.status import status_name
from explorer.wording.names import number
from explorer.wording.steps import values_text

if TYPE_CHECKING:
    from explorer.views.tree.layout.figure import Figure
    from explorer.views.tree.picture.scene import Scene
    from search.history.trace import Trace


def part_note(figure: Figure) -> str:
    if figure.shown == figure.size:
        return ""
    return tr(
        "Nodes shown: {shown} of {total}. Under a node, +N counts its hidden descendants.",
        shown=grouped(figure.shown),
        total=grouped(figure.size),
    )


def kept_note(trace: Trace) -> str:
    """What a method without CLOSED keeps once it has visited too many nodes to keep them all."""
    if trace.complete:
        return ""
    unkept = [iteration.first_row for iteration in trace.iterations if not iteration.kept]
    counts = {"generated": grouped(trace.generated), "kept": grouped(min(unkept, default=trace.size))}
    if not trace.method.deepening:
        return tr(
            "Nodes generated: {generated}. The tree keeps the first {kept}, and then only the solution.", **counts
        )
    return tr(
        "Nodes generated: {generated}. The tree keeps the first {kept}, which end partway through the pass with "
        "bound {bound}, and after them only the solution.",
        **counts,
        bound=number([iteration.bound for iteration in trace.iterations if iteration.kept][-1]),
    )


def node_note(scene: Scene, node: int) -> str:
    """One node in words, for a tooltip or a screen reader."""
    status = int(scene.statuses(np.array([node]))[0])
    card = scene.card(node, status, False)
    state = scene.trace.problem.text(card.state)
    if (row := scene.figure.row_of(node)) < 0:
        return "\n".join((tr("Dropped repeat") + " " + card.number, state))
    lines = [f"{card.number} · {status_name(status, scene.trace.method)}", state, values_text(scene.trace, row, number)]
    if card.move:
        lines.append(tr("Move: {move}", move=card.move))
    if card.order:
        lines.append(tr("Taken at step {step}", step=card.order))
    if card.cut:
        lines.append(tr("At the limit: not expanded"))
    if row in scene.trace.backed_up_values(scene.step):
        lines.append(tr("Backed-up value: F = {value}", value=number(scene.trace.value(row, scene.step) or 0)))
    return "\n".join(lines)
