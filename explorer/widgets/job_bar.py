"""A progress bar with a label and Cancel, visible only while there is work."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from explorer.i18n import tr
from explorer.threads.job import Job
from explorer.widgets.labels import ElidedLabel

TICKS = 1000


class JobBar(QWidget):
    """Follows a `Job` given to `watch`; other work drives it with `begin`, `set_progress` and `hide`."""

    cancelled = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._job: Job | None = None
        self.label = ElidedLabel()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setMinimumWidth(120)
        self.cancel_button = QPushButton(tr("Cancel"), autoDefault=False)
        self.cancel_button.clicked.connect(self._cancel)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.label)
        layout.addWidget(self.bar, 1)
        layout.addWidget(self.cancel_button)
        self.hide()

    def watch(self, job: Job, label: str) -> None:
        self._job = job
        job.progressed.connect(self._on_progressed)
        job.ended.connect(self._on_ended)
        self.begin(label)

    def begin(self, label: str) -> None:
        self.label.setText(label)
        self.bar.setAccessibleName(label)
        self.bar.setRange(0, 0)
        self.show()

    def set_progress(self, share: float) -> None:
        self.bar.setRange(0, TICKS)
        self.bar.setValue(round(TICKS * min(1.0, max(0.0, share))))

    def _on_progressed(self, share: float) -> None:
        if self.sender() is self._job:
            self.set_progress(share)

    def _on_ended(self) -> None:
        if self.sender() is self._job:
            self._job = None
            self.hide()

    def _cancel(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self.hide()
        self.cancelled.emit()
