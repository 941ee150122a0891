"""Says early that a search will take long at the chosen speed, and offers the quick ways to its end."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt

from explorer.i18n import grouped, tr, trn
from explorer.threads.latest import Latest
from explorer.widgets.notice import Banner, Offer
from explorer.wording.names import algorithm_name, heuristic_name
from search.errors import InputError
from search.methods.method import Method

if TYPE_CHECKING:
    from explorer.state.host import Host
    from search.common.progress import Progress
    from search.problems.problem import Problem

LOOK_AHEAD = 2000  # steps
LONG_SECONDS = 60


class Forecast(NamedTuple):
    steps: int
    """Past LOOK_AHEAD, only a lower bound."""
    stronger: Method | None


def forecast(problem: Problem, method: Method, progress: Progress) -> Forecast:
    """Run the search out of sight, and again with the strongest admissible h that needs no tables."""
    steps = _count_steps(problem, method, progress)
    *weaker, best = [name for name, h in problem.judged_heuristics(progress).items() if h.admissible and not h.slow]
    keeps_method = method.traits.f == "g + h" and method.f is None
    stronger = replace(method, heuristic=best) if keeps_method else Method("astar", best)
    if not weaker or stronger == method:
        return Forecast(steps, None)
    # Where both are too long to count, only a weaker admissible h, or none, is known to do worse.
    is_weaker = method.heuristic in weaker or not method.uses_h
    helps = (steps > LOOK_AHEAD and is_weaker) or _count_steps(problem, stronger, progress) < steps
    return Forecast(steps, stronger if helps else None)


def _count_steps(problem: Problem, method: Method, progress: Progress) -> int:
    from search.run import Search

    search, steps = Search(problem, method, progress), 0
    with suppress(InputError):  # A formula that fails ends the search. The run itself will say so when it gets there.
        while steps <= LOOK_AHEAD and search.outcome is None:
            search.advance_briefly(LOOK_AHEAD + 1 - steps)
            steps = search.trace().steps
            progress(0)
    return steps


class Pace(QObject):
    def __init__(self, host: Host, banner: Banner) -> None:
        super().__init__(host.widget)
        self._run, self._document, self._banner = host.run, host.document, banner
        self._asked = False
        self._forecast: Forecast | None = None
        self._forecaster = Latest(self)
        self._forecaster.ready.connect(self._take_forecast)
        self._run.cleared.connect(self._forget)
        for signal in (self._run.running_changed, self._run.speed_changed):
            signal.connect(self._tell, Qt.ConnectionType.QueuedConnection)  # They come before the pace is set.
        self._run.step_changed.connect(self._follow_step)

    def _forget(self) -> None:
        self._forecaster.drop()
        self._asked, self._forecast = False, None
        self._banner.hide()

    def _follow_step(self) -> None:
        trace = self._run.trace
        if not self._run.paced:
            self._banner.hide()
        elif not self._asked and trace is not None and not trace.method.manual:
            self._asked = True
            self._forecaster.replace(partial(forecast, trace.problem, trace.method))

    def _take_forecast(self, found: Forecast) -> None:
        self._forecast = found
        self._tell()

    def _tell(self) -> None:
        run = self._run
        if self._forecast is None or run.speed is None or not run.paced:
            self._banner.hide()
            return
        steps, stronger = self._forecast
        seconds = (steps - run.step) / run.speed
        if seconds < LONG_SECONDS:
            self._banner.hide()
            return
        if steps > LOOK_AHEAD:
            count, minutes = grouped(LOOK_AHEAD), int(seconds / 60)
            text = trn(
                "This search has over {count} steps. At this speed it will take more than {n} minute.",
                "This search has over {count} steps. At this speed it will take more than {n} minutes.",
                minutes,
                count=count,
            )
        else:
            text = trn(
                "This search ends at step {count}. At this speed it will take about {n} minute.",
                "This search ends at step {count}. At this speed it will take about {n} minutes.",
                round(seconds / 60),
                count=grouped(steps),
            )
        offers = [Offer(tr("Run to the end"), run.go_to), *([self._offer(stronger)] if stronger else [])]
        self._banner.say(text, "info", offers)

    def _offer(self, method: Method) -> Offer:
        def accept() -> None:
            self._document.edit(tr("Change the method"), method=method)
            self._run.play()

        assert self._run.trace is not None
        name = heuristic_name(method.heuristic, self._run.problem)
        if method.algorithm != self._run.trace.method.algorithm:
            name = f"{algorithm_name(method.algorithm)}, {name}"
        return Offer(tr("Use {method}", method=name), accept, tr("A stronger heuristic takes fewer steps."))
