"""The status bar: the method in use, the search's figures, a passing message and any work in progress."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QStatusBar

from explorer.i18n import tr
from explorer.state.current_run import Run
from explorer.threads.job import Job
from explorer.widgets.job_bar import JobBar
from explorer.widgets.labels import ElidedLabel
from explorer.widgets.notice import Banner, Offer, announce
from explorer.wording.names import method_name, number
from explorer.wording.outcomes import counts_text
from search.engine.jit import is_compiling

QUIET_MS = 400
TRIMMING = 60  # Pixels round the text of a message or a button.


class StatusBar(QStatusBar):
    def __init__(self, run: Run) -> None:
        super().__init__(sizeGripEnabled=False)
        self._run = run
        self.figures = ElidedLabel(role="muted")
        self.notice = Banner(closable=False, slim=True)
        self.preparing = JobBar()
        self._job_bars: list[JobBar] = []
        self.setContentsMargins(8, 0, 8, 0)
        self.addWidget(self.figures, 1)
        self.addPermanentWidget(self.notice)
        self.notice.hide()
        self._add_bar(self.preparing)
        self._reserve_height()
        self._patience = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._patience.timeout.connect(self._show_preparing)
        self.preparing.cancelled.connect(run.close)
        run.progressed.connect(self._on_progressed)
        run.cleared.connect(self._on_cleared)
        run.failed.connect(self.preparing.hide)
        run.trace_changed.connect(self._show_figures)
        run.step_changed.connect(self._announce_step)

    def say(self, text: str, tone: str, offers: Sequence[Offer]) -> bool:
        """Show a message beside the figures. False if the bar is hidden or has no room for it."""
        texts = (text, *(offer.text for offer in offers))
        needed = sum(self.fontMetrics().horizontalAdvance(each) + TRIMMING for each in texts)
        if not self.isVisible() or "\n" in text or needed > self.width() - self.figures.sizeHint().width():
            return False
        self.notice.say(text, tone, offers)
        return True

    def watch(self, job: Job, label: str) -> None:
        """Only the newest job's bar shows: a row of them would widen the window."""
        bar = JobBar()
        self._add_bar(bar)
        bar.watch(job, label)
        self._job_bars.append(bar)
        job.ended.connect(partial(self._remove_bar, bar))
        self._show_newest_bar()

    def _remove_bar(self, bar: JobBar) -> None:
        self._job_bars.remove(bar)
        bar.deleteLater()
        self._show_newest_bar()

    def _show_newest_bar(self) -> None:
        for bar in self._job_bars:
            bar.setVisible(bar is self._job_bars[-1])

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._reserve_height()

    def _reserve_height(self) -> None:
        """Enough for a message with buttons, so that nothing jumps when one appears."""
        self.setMinimumHeight(self.fontMetrics().height() + 13)

    def _add_bar(self, bar: JobBar) -> None:
        bar.bar.setFixedWidth(160)
        self.addPermanentWidget(bar)
        bar.hide()

    def _on_cleared(self) -> None:
        self.figures.setText("")
        self.preparing.hide()
        self._patience.start()

    def _show_preparing(self) -> None:
        if self._run.preparing and self.preparing.isHidden():
            self.preparing.begin(tr("Preparing the search…"))

    def _on_progressed(self, share: float) -> None:
        if self._run.preparing and not self._patience.isActive():
            self.preparing.begin(tr("Building the heuristic's tables…"))
            self.preparing.set_progress(share)

    def _show_figures(self) -> None:
        trace = self._run.trace
        if trace is None:
            return
        self.preparing.hide()
        name = method_name(trace.method, trace.problem)
        parts = [name, counts_text(trace)] if trace.steps else [name]
        if trace.outcome is None and not trace.compiled and is_compiling():
            parts.append(tr("the fast engine is on its way"))
        self.figures.setText(" · ".join(parts))

    def _announce_step(self) -> None:
        run = self._run
        slow = not run.running or run.speed == 1
        if QAccessible.isActive() and slow and run.trace is not None and run.step:
            state = run.trace.problem.text(run.trace.state(int(run.trace.taken[run.step - 1])))
            announce(self, tr("Step {step}: {state}", step=number(run.step), state=state))
