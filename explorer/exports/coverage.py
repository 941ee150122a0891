"""What every export of an unfinished or partly kept search has to admit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from explorer.i18n import grouped, tr

if TYPE_CHECKING:
    from search.history.trace import Trace


def coverage(trace: Trace) -> list[str]:
    """How a trace falls short of the whole search."""
    notes = []
    if trace.outcome is None:
        notes.append(tr("The search had not ended: this is as far as step {step}.", step=grouped(trace.steps)))
    if not trace.complete:
        notes.append(tr("The search visited more nodes than it keeps: only the kept ones are here."))
    return notes
