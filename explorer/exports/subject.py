"""The run that an export is of."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from explorer.i18n import grouped, tr
from explorer.widgets.theme import LIGHT, Theme

if TYPE_CHECKING:
    from explorer.views.tree.layout.scope import Scope
    from search.files.native import ProblemFile
    from search.history.trace import Trace


@dataclass(frozen=True, eq=False)
class Subject:
    """The run, and how its pictures are to look."""

    file: ProblemFile
    trace: Trace
    theme: Theme = LIGHT
    scope: Scope | None = None
    ghosts: bool = False


def coverage(trace: Trace) -> list[str]:
    """How a trace falls short of the whole search."""
    notes = []
    if trace.outcome is None:
        notes.append(tr("The search had not ended: this is as far as step {step}.", step=grouped(trace.steps)))
    if not trace.complete:
        notes.append(tr("The search visited more nodes than it keeps: only the kept ones are here."))
    return notes
