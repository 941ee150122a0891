"""Which of two heuristics is the stronger, and the nodes that only one of them expands."""

from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from PySide6.QtWidgets import QGridLayout

from explorer.i18n import grouped, tr
from explorer.lab.chart import Plot, Series
from explorer.lab.findings import FindingsPage
from explorer.lab.pickers import TOP, HeuristicPicker, current_heuristic, weaker_heuristic
from explorer.state.host import Host
from explorer.views.result_table import Column, state_column
from explorer.widgets.labels import plain_label
from explorer.widgets.side_window import button
from explorer.wording import lab as words
from search.history.trace import Trace
from search.lab.audit import EXAMPLES
from search.lab.strength import Strength, strength
from search.problems.problem import State

LISTED = 5000
SIGNS = ("h₁", "h₂")


@dataclass(frozen=True)
class _Node:
    trace: Trace
    row: int

    @property
    def state(self) -> State:
        return self.trace.state(self.row)


class StrengthPage(FindingsPage):
    def __init__(self, host: Host) -> None:
        tabs = [tr("Expanded only with {name}", name=sign) for sign in SIGNS] + ["h₁ > h₂", "h₂ > h₁"]
        super().__init__(host, tr("Strength"), tr("One heuristic against the other"), tabs)
        self.pickers = [HeuristicPicker(host.document, sign) for sign in SIGNS]
        self.verdict, self.effect = plain_label(role="heading", wrap=True), plain_label(wrap=True)
        controls = QGridLayout()
        for i, picker in enumerate(self.pickers):
            label = plain_label(SIGNS[i], "heading")
            label.setMinimumHeight(picker.choice.sizeHint().height())
            controls.addWidget(label, 0, 2 * i, TOP)
            controls.addWidget(picker, 0, 2 * i + 1, TOP)
            controls.setColumnStretch(2 * i + 1, 1)
            picker.changed.connect(self.refresh)
        controls.addWidget(button(tr("Compare"), self.refresh, primary=True), 0, 4, TOP)
        self.lay_out(controls, self.verdict, self.effect)
        self.follow_problem()
        self.setFocusProxy(self.pickers[0].choice)
        self.refresh_soon()

    def follow_problem(self) -> None:
        problem, first = self.host.document.problem, current_heuristic(self.host.document)
        self.pickers[0].set_problem(problem, first)
        self.pickers[1].set_problem(problem, weaker_heuristic(problem, first))

    def refresh(self) -> None:
        self.wipe()
        first, second = (picker.heuristic() for picker in self.pickers)
        if first is None or second is None:
            self.notes.setText(tr("Type a formula and press Enter."))
        else:
            self.work(tr("Comparing"), partial(strength, self.host.document.problem, first, second), self._show)

    def _show(self, found: Strength) -> None:
        self.found = found
        self.verdict.setText(words.strength_text(found))
        self.effect.setText("  ".join(map(words.effect_text, SIGNS, found.contenders)))
        notes = [words.strength_notes(found)]
        if any(len(contender.only) > LISTED for contender in found.contenders):
            notes.append(tr("The lists of expanded nodes hold the first {count}.", count=grouped(LISTED)))
        if any(contender.greater > EXAMPLES for contender in found.contenders):
            notes.append(tr("The lists of differences hold the largest {count}.", count=EXAMPLES))
        self.show_notes(notes, lists_states=found.relation != "equal")
        self._list_states(found)
        first, second, states = found.points
        ends = [0, max(first.max(initial=1), second.max(initial=1))]
        series = [Series("h₁ = h₂", ends, ends, "guide", "muted"), Series("", second, first, "dots", "open", states)]
        names = (words.contender_name(found, contender) for contender in found.contenders)
        y_label, x_label = (f"{sign}: {name}" for sign, name in zip(SIGNS, names, strict=True))
        self.chart.show_plot(Plot(x_label, y_label, series))
        self.reveal()

    def _list_states(self, found: Strength) -> None:
        state = state_column(tr("State"), found.problem, attrgetter("state"))
        of_node = [
            Column(tr("Step"), lambda node: node.trace.closed_at(node.row), grouped),
            Column("g", lambda node: node.trace.g(node.row)),
            Column("h", lambda node: node.trace.h(node.row)),
            Column("f", lambda node: node.trace.f(node.row)),
        ]
        of_state = [Column(SIGNS[0], attrgetter("first")), Column(SIGNS[1], attrgetter("second"))]
        for i, contender in enumerate(found.contenders):
            nodes = [_Node(contender.trace, row) for row in contender.only[:LISTED].tolist()]
            self.tabs.tables[i].show_rows([state, *of_node, *self.start_link()], nodes, found.problem)
            self.tabs.tables[2 + i].show_rows([state, *of_state, *self.start_link()], contender.examples, found.problem)
        for table in self.tabs.tables:
            table.say_if_empty(tr("No such state."))
        self.tabs.setCurrentIndex(int(len(found.contenders[1].only) > len(found.contenders[0].only)))
