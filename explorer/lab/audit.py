"""Auditing a heuristic against the true costs."""

import math
from functools import partial
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout

from explorer.i18n import grouped, tr
from explorer.lab.chart import Plot, Series
from explorer.lab.findings import FindingsPage
from explorer.lab.page import set_role
from explorer.lab.pickers import TOP, HeuristicPicker, current_heuristic
from explorer.state.host import Host
from explorer.views.result_table import Column, state_column
from explorer.widgets.labels import plain_label
from explorer.widgets.side_window import button
from explorer.wording import lab as words
from explorer.wording.names import number
from search.common.costs import DECIMALS
from search.lab.audit import EXAMPLES, Audit, audit, first_look
from search.problems.problem import Problem

ALL_STATES = 2
FIRST_LOOK_MS = 150
"""If the whole audit takes longer, as it does while it is compiled, the first look is shown meanwhile."""
MARKS = {True: ("✓ ", "good"), False: ("✗ ", "bad"), None: ("", "heading")}


class AuditPage(FindingsPage):
    def __init__(self, host: Host) -> None:
        super().__init__(host, tr("Audit"), tr("h against the true cost h*"), _tab_titles())
        self.picker = HeuristicPicker(host.document, tr("Heuristic"))
        self.picker.changed.connect(self.refresh)
        self.use_button = button(tr("Use in the search"), self._use)
        self.admissible, self.consistent = plain_label(wrap=True), plain_label(wrap=True)
        controls = QHBoxLayout()
        controls.addWidget(self.picker, 1)
        controls.addWidget(self.use_button, 0, TOP)
        controls.addWidget(button(tr("Check"), self.refresh, primary=True), 0, TOP)
        self.lay_out(controls, self.admissible, self.consistent)
        self.follow_problem()
        self.setFocusProxy(self.picker.choice)
        self._followed = host.document.method.heuristic
        host.document.method_changed.connect(self._follow_method)
        self.refresh_soon()

    def follow_problem(self) -> None:
        self.picker.set_problem(self.host.document.problem, current_heuristic(self.host.document))

    def _follow_method(self) -> None:
        """A heuristic that has just been chosen, or written, is the one to audit next."""
        document, before = self.host.document, self._followed
        self._followed = document.method.heuristic
        if self._followed not in (None, before) and current_heuristic(document) != self.picker.heuristic():
            self.picker.set_heuristic(current_heuristic(document))
            self.wipe()
            self.refresh_soon()

    def wipe(self) -> None:
        super().wipe()
        for tab, title in enumerate(_tab_titles()):
            self.tabs.setTabText(tab, title)

    def refresh(self) -> None:
        self.wipe()
        heuristic = self.picker.heuristic()
        self.use_button.setEnabled(heuristic is not None)
        if heuristic is None:
            self.notes.setText(tr("Type a formula and press Enter."))
        else:
            asked = self.host.document.problem, heuristic
            self.work(tr("Auditing"), partial(first_look, *asked), partial(self._audit_all, *asked))

    def _audit_all(self, problem: Problem, heuristic: str, first: Audit | None) -> None:
        job = self.work(tr("Auditing"), partial(audit, problem, heuristic), self._show)

        def show_meanwhile() -> None:
            if first and job.running:
                self._show(first)
                self.found = None
                self.show_notes([tr("These are the states nearest to the goal. The rest are being tested.")], False)

        QTimer.singleShot(FIRST_LOOK_MS, job, show_meanwhile)

    def _use(self) -> None:
        if heuristic := self.picker.heuristic():
            method = self.host.document.method
            algorithm = method.algorithm if method.uses_h else "astar"
            self.host.document.edit_method(tr("Change the heuristic"), algorithm=algorithm, heuristic=heuristic)

    def _show(self, found: Audit) -> None:
        self.found = found
        for label, verdict, text in (
            (self.admissible, found.admissible, words.admissible_text(found)),
            (self.consistent, found.consistent, words.consistent_text(found)),
        ):
            label.setText(MARKS[verdict][0] + text)
            set_role(label, MARKS[verdict][1])
        notes = [words.scope_text(found), words.accuracy_text(found)]
        if max(found.overestimated, found.inconsistent) > EXAMPLES:
            notes.append(tr("The lists hold the worst {count}.", count=EXAMPLES))
        self.show_notes(notes, lists_states=bool(found.overestimates or found.drops or found.estimates))
        self._list_states(found)
        self.chart.show_plot(_plot(found))
        self.reveal()

    def _list_states(self, found: Audit) -> None:
        state, h = state_column(tr("State"), found.problem, attrgetter("state")), Column("h", attrgetter("h"))
        estimates = [
            Column("h*", attrgetter("true_cost"), tip=tr("The least cost from this state to a goal.")),
            Column("h − h*", lambda row: round(row.h - row.true_cost, DECIMALS), _excess_text),
        ]
        drops = [
            state_column(tr("Next state"), found.problem, attrgetter("child")),
            Column(tr("Next h"), attrgetter("child_h")),
            Column(tr("Cost"), attrgetter("cost")),
        ]
        lists: Any = (
            (estimates, found.overestimates, found.overestimated),
            (drops, found.drops, found.inconsistent),
            (estimates, found.estimates, found.states),
        )
        for tab, (columns, rows, count) in enumerate(lists):
            self.tabs.tables[tab].show_rows([state, h, *columns, *self.start_link()], rows, found.problem)
            self.tabs.tables[tab].say_if_empty(tr("No counterexample."))
            self.tabs.setTabText(tab, f"{_tab_titles()[tab]}: {grouped(count)}")
        self.tabs.setTabVisible(ALL_STATES, bool(found.estimates))
        self.tabs.setCurrentIndex(next((tab for tab, (_, rows, _) in enumerate(lists) if rows), 0))


def _tab_titles() -> list[str]:
    return [tr("Overestimates"), tr("Inconsistent moves"), tr("All states")]


def _excess_text(excess: float) -> str:
    return "-∞" if excess == -math.inf else number(excess)


def _plot(found: Audit) -> Plot:
    true_cost, h, states = found.points
    over, ends = h > true_cost, [0, true_cost.max()]
    series = [
        Series("h = h*", ends, ends, "guide", "muted"),
        Series("h ≤ h*", true_cost[~over], h[~over], "dots", "open", states[~over]),
        Series("h > h*", true_cost[over], h[over], "dots", "bad", states[over]),
    ]
    return Plot(tr("h* (a larger dot stands for more states)"), "h", series)
