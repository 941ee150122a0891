"""Methods × heuristics × problems, as tables and a chart."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout

from explorer.documents import FORMATS
from explorer.exports.comparison_tables import USUAL_FIGURES
from explorer.i18n import tr, trn
from explorer.lab.chart import Chart, Plot, Series
from explorer.lab.compare_setup import CompareSetup, ReportDialog
from explorer.lab.copy_and_save import CopyAndSaveBar, TableTabs
from explorer.lab.page import LabPage
from explorer.state.host import Host
from explorer.views.result_table import Column
from explorer.widgets.choice import Choice
from explorer.widgets.containers import card, split
from explorer.widgets.desktop import open_outside
from explorer.widgets.labels import plain_label
from explorer.widgets.save_dialog import ask_where_to_save
from explorer.widgets.side_window import button
from explorer.wording.lab import comparison_notes, figure_text, figures, method_labels, outcome_name
from search.common.progress import Progress, share
from search.lab.compare import Comparison, compare
from search.lab.problem_sets import Case
from search.methods.method import Method

SUMMARY, BY_DEPTH, EVERY_RUN = range(3)


def _compare(
    cases: Callable[[Progress], list[Case]], methods: Sequence[Method], budget: int | None, progress: Progress
) -> Comparison:
    found = compare(cases(share(progress, 0, 0.03)), methods, budget, share(progress, 0.03, 1))
    _ = found.overall, found.by_depth  # Worked out here, off the GUI thread.
    return found


class ComparePage(LabPage):
    def __init__(self, host: Host) -> None:
        super().__init__(host, tr("Compare methods"))
        self.found: Comparison | None = None
        self._began, self._problem = 0.0, host.document.problem
        self.setup = CompareSetup(host.document)
        self.run_button = button(tr("Compare"), self.run, "Ctrl+Return", primary=True)
        self.textbook_button = button(tr("Textbook experiment"), self._run_textbook)
        self.textbook_button.setToolTip(
            tr("100 random 8-puzzles at each even depth from 2 to 24: breadth-first against A* with two heuristics.")
        )
        self.notes = plain_label(tr("Choose problems and methods, then press Compare."), "muted", wrap=True)
        self.tabs = TableTabs(self, tr("By method"), tr("By depth"), tr("Every run"))
        self.chart = Chart(tr("Chart of the comparison"))
        self.figure = Choice(tr("Figure"), {name: figure.title for name, figure in figures().items()})
        self.figure.show_value("generated")
        self.figure.chosen.connect(self._show_figure)
        self.log = QToolButton()
        self.log.setText("log")
        self.log.setCheckable(True)
        self.log.setToolTip(tr("Log scale"))
        self.log.setAccessibleName(tr("Log scale"))
        self.log.toggled.connect(self._show_figure)
        self.report_button = button(tr("Report…"), self._choose_figures)
        self.report_button.setToolTip(tr("This comparison as PDF, Word or HTML."))
        self.report_button.setEnabled(False)
        self._report = Path()
        self._reported: Sequence[str] = USUAL_FIGURES
        self.open_button = button(tr("Open"), lambda: open_outside(self._report))
        self.open_button.hide()
        self._lay_out()
        if host.document.comparison is not None:
            self._show(host.document.comparison, [])

    def _lay_out(self) -> None:
        buttons = QHBoxLayout()
        buttons.addWidget(self.textbook_button)
        buttons.addWidget(self.run_button, 1)
        choices = card(self.setup)
        choices.setFixedWidth(max(300, self.textbook_button.sizeHint().width() + 120))
        left = QVBoxLayout()
        left.addWidget(choices, 1)
        left.addLayout(buttons)
        self.chart_bar = CopyAndSaveBar(self, self.chart, self.figure, self.log)
        self._body = split(Qt.Orientation.Vertical, {card(self.tabs): 105, card(self.chart_bar, self.chart): 95})
        self._body.setEnabled(False)
        right = QVBoxLayout()
        # One line of a steady height: moving the results would repaint them while the runs want the cores.
        status = QHBoxLayout()
        status.addStrut(self.job_bar.sizeHint().height())
        for widget in (self.failure, self.notes, self.job_bar):
            status.addWidget(widget, 1)
        status.addWidget(self.open_button)
        status.addWidget(self.report_button)
        right.addLayout(status)
        right.addWidget(self._body, 1)
        layout = QHBoxLayout(self)
        layout.addLayout(left)
        layout.addLayout(right, 1)

    def run(self) -> None:
        methods = self.setup.methods()
        if not methods:
            self.complain(tr("Tick at least one method."))
            return
        self._began, self._problem = time.monotonic(), self.host.document.problem
        work = partial(_compare, self.setup.cases(), methods, self.setup.budget.value() or None)
        self.work(tr("Comparing"), work, self._on_compared).ended.connect(self.notes.show)
        self.open_button.hide()
        self.notes.hide()

    def complain(self, text: str) -> None:
        super().complain(text)
        self.notes.hide()

    def _choose_figures(self) -> None:
        dialog = ReportDialog(self, self._reported)
        dialog.accepted.connect(lambda: self._ask_where(dialog.figures.checked()))
        dialog.open()

    def _ask_where(self, names: Sequence[str]) -> None:
        self._reported = names
        ask_where_to_save(self, tr("Export the report"), "comparison", FORMATS, self.save_report)

    def save_report(self, path: Path) -> None:
        from explorer.exports.comparison_report import save_comparison

        assert self.found is not None
        self._report, doing = path, tr("Exporting {name}", name=path.name)
        self.open_button.hide()
        self._say(doing)
        work = partial(save_comparison, self.found, self._reported, path)
        job = self.host.start_job(doing, work, lambda _: None, writes_file=True)
        job.done.connect(self._on_report_saved)
        job.failed.connect(self.show_failure)

    def _on_report_saved(self, limits: list[str]) -> None:
        self._say(" ".join([tr("Saved {name}.", name=self._report.name), *limits]))
        self.open_button.show()

    def _say(self, text: str) -> None:
        self.notes.setText(text)
        self.end_complaint()

    def end_complaint(self) -> None:
        super().end_complaint()
        self.notes.setHidden(self.working)

    def _run_textbook(self) -> None:
        self.setup.set_textbook()
        self.run()

    def _on_compared(self, found: Comparison) -> None:
        if self.host.document.problem is self._problem:
            self.host.document.comparison = found
        runs, took = len(found.cases) * len(found.methods), figure_text("seconds", time.monotonic() - self._began)
        self._show(found, [trn("{n} run in {time}.", "{n} runs in {time}.", runs, time=took)])

    def _show(self, found: Comparison, notes: list[str]) -> None:
        self.found = found
        self.notes.setText(" ".join([*notes, *comparison_notes(found)]))
        self._list_runs(found)
        depths, several = found.goes_by_depth, len(found.cases) > 1
        self.tabs.setTabVisible(BY_DEPTH, depths)
        self.tabs.setTabVisible(EVERY_RUN, several)
        self.tabs.setCurrentIndex(BY_DEPTH if depths else SUMMARY)
        with QSignalBlocker(self.log):
            self.log.setChecked(depths)  # Growth with depth needs it, but it would make unlike bars look alike.
        self._body.setEnabled(True)
        self.report_button.setEnabled(True)
        self._show_figure()

    def _list_runs(self, found: Comparison) -> None:
        labels = method_labels(found)
        method = Column(tr("Method"), lambda row: labels[row[0]], str)
        of_run = [
            Column(tr("Outcome"), lambda row: outcome_name(row[1].outcome), str),
            *_figure_columns(lambda row, name: getattr(row[1], name)),
        ]
        rows = [(i, run, case) for case, own in zip(found.cases, found.runs, strict=True) for i, run in enumerate(own)]
        self.tabs.tables[EVERY_RUN].show_rows(
            [Column(tr("Problem"), lambda row: row[2].name, str), method, *of_run], rows
        )
        if len(found.cases) == 1:  # A mean would leave out the figures of a run that found nothing.
            self.tabs.tables[SUMMARY].show_rows([method, *of_run], rows)
        else:
            solved = Column(tr("Solved"), lambda row: row[1]["solved"], f"{{}} / {len(found.cases)}".format)
            means = _figure_columns(lambda row, name: row[1][name])
            self.tabs.tables[SUMMARY].show_rows([method, solved, *means], list(enumerate(found.overall)))

    def _show_figure(self) -> None:
        found, name = self.found, self.figure.value
        if found is None:
            return
        self.figure.setToolTip(figures()[name].meaning)
        labels = method_labels(found)
        columns = [
            Column(tr("Depth"), lambda row: row[0], tip=tr("The cost of an optimal solution.")),
            Column(tr("Problems"), lambda row: row[1][0]["runs"]),
        ]
        for shown in dict.fromkeys((name, "branching")):
            columns += [_depth_column(i, label, shown) for i, label in enumerate(labels)]
        self.tabs.tables[BY_DEPTH].show_rows(columns, list(found.by_depth.items()))
        plot = _plot(found, name)
        values = [value for series in plot.series for value in (series.x if plot.categories else series.y)]
        self.log.setEnabled(min(values, default=0) > 0)  # A log scale would hide the zeros.
        self.chart.show_plot(plot._replace(log=self.log.isEnabled() and self.log.isChecked()))


def _figure_columns(value: Callable[[Any, str], float | None]) -> list[Column]:
    def column(name: str, title: str, meaning: str) -> Column:
        return Column(title, lambda row: value(row, name), partial(figure_text, name), meaning)

    return [column(name, *figure) for name, figure in figures().items()]


def _depth_column(method: int, label: str, name: str) -> Column:
    title, meaning = figures()[name]
    return Column(f"{title}\n{label}", lambda row: row[1][method][name], partial(figure_text, name), meaning)


def _plot(found: Comparison, name: str) -> Plot:
    """A line for each method over the depths; or, with only one depth, a bar for each."""
    units = {"seconds": (1e3, tr("{x} ms")), "seconds_per_h": (1e9, tr("{x} ns")), "memory": (1e-3, tr("{x} kB"))}
    scale, unit = units.get(name, (1, "{x}"))
    title, labels = unit.format(x=figures()[name].title + "," * (name in units)), method_labels(found)

    def known(pairs: Any) -> tuple[list[float], list[float]]:
        kept = [(place, means[name] * scale) for place, means in pairs if means[name] is not None]
        return [place for place, _ in kept], [value for _, value in kept]

    if found.goes_by_depth:
        series = [
            Series(label, *known((depth, means[i]) for depth, means in found.by_depth.items()))
            for i, label in enumerate(labels)
        ]
        return Plot(tr("Depth of the optimal solution"), title, series)
    places, values = known(enumerate(found.overall))
    bars = [f"{label}: {figure_text(name, means[name])}" for label, means in zip(labels, found.overall, strict=True)]
    return Plot(title, "", [Series("", values, places, "bars")], categories=bars)
