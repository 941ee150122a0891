"""How a search ended, as a sentence with what to do next."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from explorer.i18n import grouped, tr
from explorer.state.host import Host
from explorer.threads.job import Job
from explorer.threads.latest import Latest
from explorer.widgets.notice import Banner, Offer
from explorer.window.menu_bar import Menus
from explorer.window.panels.solutions import SolutionBrowser
from explorer.wording.algorithms import passes_goals
from explorer.wording.errors import describe
from explorer.wording.names import number
from explorer.wording.outcomes import doubt_text, outcome_text, solution_length, solvability_text
from search.common.progress import Progress
from search.errors import InputError
from search.methods.method import Method

if TYPE_CHECKING:
    from search.history.trace import Trace

MOST_STEPS_RECOUNTED = 5_000  # Each is expanded twice more, from Python.


class Endings(QObject):
    def __init__(self, host: Host, menus: Menus, banner: Banner, browser: SolutionBrowser) -> None:
        super().__init__(host.widget)
        self._host, self._run, self._document = host, host.run, host.document
        self._banner, self._browser = banner, browser
        self._told: Trace | None = None
        self._bound: tuple[Method, float] | None = None
        self._planning: Job | None = None
        self._offers: list[Offer] = []
        self._skipped = ""
        self._counter, self._optimum = Latest(self), Latest(self)
        self._optimum.ready.connect(self._compare_with_optimum)
        self._counter.ready.connect(self._tell_skipped)
        menus["search"].addSeparator()
        self.next_action = menus.add("search", "", "Ctrl+Return", self._take_first_offer)
        menus.add("search", tr("All optimal solutions"), "Alt+A", browser.count_solutions)
        menus.add("search", tr("Quick solution"), "Alt+Q", self.quick_solution)
        self._run.cleared.connect(self._clear)
        self._run.trace_changed.connect(self._tell)
        self._run.failed.connect(self._tell_failure)
        self._document.problem_changed.connect(self._forget_quick_solution)
        self._clear()

    def quick_solution(self) -> None:
        """Give up the proof for speed, and say how far from the optimum the answer can be."""
        problem = self._document.problem

        def plan(progress: Progress) -> tuple[Method, float]:
            from search.quick import lower_bound, quick_method

            return quick_method(problem, progress), lower_bound(problem, progress)

        def begin(bound: tuple[Method, float]) -> None:
            self._bound = bound
            self._document.edit(tr("Quick solution"), method=bound[0])
            self._run.go_to()

        if self._planning is None or not self._planning.running:
            self._planning = self._host.start_job(tr("Quick solution"), plan, begin)

    def _forget_quick_solution(self) -> None:
        self._bound = None
        if self._planning is not None:
            self._planning.cancel()

    def _clear(self) -> None:
        self._told, self._skipped = None, ""
        self._counter.drop()
        self._optimum.drop()
        self._banner.hide()
        self._set_offers([])

    def _set_offers(self, offers: list[Offer]) -> None:
        self._offers = offers
        self.next_action.setEnabled(bool(offers))
        self.next_action.setText(offers[0].text if offers else tr("Continue"))

    def _take_first_offer(self) -> None:
        self._offers[0].slot()

    def _say(self, text: str, tone: str, offers: list[Offer]) -> None:
        self._set_offers(offers)
        self._banner.say(f"{text} {self._skipped}".strip(), tone, offers)

    def _tell(self) -> None:
        trace = self._run.trace
        if trace is None or trace.outcome is None:
            self._clear()
        elif trace is not self._told:
            self._told, self._skipped = trace, ""
            self._counter.drop()
            self._optimum.drop()
            if trace.method.informed and trace.complete and 0 < trace.steps <= MOST_STEPS_RECOUNTED:
                self._counter.submit(partial(_skipped_text, trace))
            if trace.outcome == "solved" and not trace.optimal:
                self._optimum.replace(partial(_optimum_beside, trace))
            self._say(self._sentence(trace), "good" if trace.solution else "bad", self._offers_after(trace))

    def _tell_skipped(self, text: str) -> None:
        self._skipped = text
        self._banner.label.setText(f"{self._banner.label.text()} {text}".strip())

    def _compare_with_optimum(self, optimum: tuple[Method, float] | None) -> None:
        trace = self._told
        if optimum is None or trace is None or trace.solution is None:
            return
        method, cost = optimum

        def accept() -> None:
            self._document.edit(tr("Change the method"), method=method)
            self._run.go_to()

        if cost < trace.solution.cost:
            costs = {"cost": number(trace.solution.cost), "optimum": number(cost)}
            text = tr("Solved at cost {cost}, but the optimum is {optimum}.", **costs)
            self._say(text, "info", [Offer(tr("Show the optimum"), accept), *self._offers[:-1]])
        else:
            self._say(self._sentence(trace, cost), "good", self._offers)

    def _sentence(self, trace: Trace, least: float | None = None) -> str:
        """`least` is a cost that no solution is known to go under."""
        if least is None and self._bound and self._bound[0] == self._run.method:
            least = self._bound[1]
        text = outcome_text(trace)
        if trace.outcome == "solved" and trace.solution and not trace.optimal:
            if least is None or trace.problem.partial:
                text += " " + doubt_text(trace)
            elif trace.solution.cost <= least:
                length = solution_length(trace.problem, len(trace.solution.rows) - 1, trace.solution.cost)
                text = tr("Solved: {length}, optimal by a separate check.", length=length) + " " + doubt_text(trace)
            else:
                text += " " + tr("No solution costs less than {bound}.", bound=number(least))
        if passes_goals(trace):
            text += " " + tr("Goal nodes met: {count}.", count=grouped(len(trace.goals)))
        return text

    def _offers_after(self, trace: Trace) -> list[Offer]:
        method = trace.method
        if trace.outcome == "budget":
            tip = tr("A good solution within seconds, not proved optimal.")
            return [
                Offer(tr("Continue"), self._run.raise_budget),
                Offer(tr("Quick solution"), self.quick_solution, tip),
            ]
        if trace.outcome == "depth-limit":
            limit = (method.depth_limit or 0) + max(1, (method.depth_limit or 0) // 2)
            return [Offer(tr("Raise the limit to {limit}", limit=limit), lambda: self._rerun(depth_limit=limit))]
        if trace.outcome == "stuck" and method.traits.discards:
            width = 2 * method.width if method.takes("width") else method.width
            wider = tr("Widen the beam to {width}", width=width) if method.takes("width") else tr("Try beam search")
            return [
                Offer(wider, lambda: self._rerun(algorithm="beam", width=width)),
                Offer(tr("Try A*"), lambda: self._rerun(algorithm="astar"), tr("It discards nothing.")),
            ]
        if trace.outcome == "no-solution" and not trace.steps and not method.exhaust:
            return [Offer(tr("Search anyway"), lambda: self._rerun(exhaust=True))]
        if trace.outcome != "solved":
            return []
        onward = Offer(tr("Go past the goal"), self._run.pass_goal, tr("Search on until OPEN is empty."))
        every = Offer(
            tr("All optimal"), self._browser.count_solutions, tr("Count the least-cost solutions and browse them.")
        )
        return [onward] * trace.can_pass_goal + [every] * (not trace.problem.partial)

    def _rerun(self, **fields: object) -> None:
        self._document.edit_method(tr("Change the options"), **fields)
        self._run.go_to()

    def _tell_failure(self, error: Exception) -> None:
        if self._is_incomplete():
            if self._run.asked_to_move:  # Until then the editor's badge is enough.
                self._say(solvability_text(self._document.problem), "info", [])
            return
        plain = Offer(
            tr("Use the default method"), lambda: self._document.edit(tr("Change the method"), method=Method())
        )
        self._say(describe(error), "bad", [plain] if self._document.method != Method() else [])

    def _is_incomplete(self) -> bool:
        try:
            self._document.problem.check_complete()
        except InputError:
            return True
        return False


def _optimum_beside(trace: Trace, progress: Progress) -> tuple[Method, float] | None:
    from search.lab.optimum import optimum_beside

    return optimum_beside(trace, progress)


def _skipped_text(trace: Trace) -> str:
    """Moves at the nodes that this run expanded. A run without the operator would expand other nodes too."""
    model, rules, _ = trace.sides[0]
    rows = [row for row in trace.taken.tolist() if not trace.is_cut(row) and not trace.is_goal(row)]
    moves = sum(len(trace.problem.successors(trace.state(row))) for row in rows)
    tried = sum(len(model.expand(trace.packed[row], rules)[1]) for row in rows)
    text = tr(
        "The informed operator skipped {skipped} of the {moves} moves from the expanded nodes.",
        skipped=grouped(moves - tried),
        moves=grouped(moves),
    )
    return text if moves else ""
