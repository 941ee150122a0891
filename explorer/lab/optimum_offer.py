"""When a run's answer is dearer than an optimum that is cheap to find, says so and offers that."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from explorer.i18n import tr
from explorer.state.host import Host
from explorer.threads.job import Job, Progress
from explorer.widgets.banner import Offer
from explorer.wording.names import number

if TYPE_CHECKING:
    from search.method import Method
    from search.trace import Trace


def _look(trace: Trace, progress: Progress) -> tuple[Method, float] | None:
    from search.lab.optimum import better_than

    return better_than(trace, progress)


class OptimumOffer(QObject):
    def __init__(self, host: Host) -> None:
        super().__init__(host.widget)
        self._host = host
        self._job: Job | None = None
        self._judged: Trace | None = None
        host.run.trace_changed.connect(self._consider)
        host.run.cleared.connect(self._forget)

    def _forget(self) -> None:
        self._judged = None
        if self._job is not None:
            self._job.cancel()
            self._job.deleteLater()
            self._job = None

    def _consider(self) -> None:
        trace = self._host.run.trace
        if trace is None or trace is self._judged or trace.outcome != "solved" or trace.optimal:
            return
        self._forget()
        self._judged = trace
        self._job = Job(self, partial(_look, trace))
        self._job.done.connect(self._offer)
        self._job.start()

    def _offer(self, better: tuple[Method, float] | None) -> None:
        trace = self._judged
        if better is not None and trace is not None and trace.solution is not None:
            costs = {"cost": number(trace.solution.cost), "optimum": number(better[1])}
            text = tr("This solution costs {cost}, but the optimum is {optimum}.", **costs)
            self._host.notify(text, (Offer(tr("Show the optimum"), partial(self._accept, better[0])),))

    def _accept(self, method: Method) -> None:
        document = self._host.document
        if self._judged is not None:
            document.edit(tr("Change the method"), method=method)
            self._host.run.go_to()
