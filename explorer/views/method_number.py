"""The one number that belongs beside a method's name: the depth limit, or the width of the beam."""

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import QSpinBox

from explorer.i18n import tr
from explorer.wording.names import number_of
from search.methods.method import Method

LARGEST = 2_000_000_000
DIGITS = 2


class MethodNumber(QSpinBox):
    def __init__(self) -> None:
        super().__init__(maximum=LARGEST)
        self.setKeyboardTracking(False)
        self._field: str | None = None

    def show_for(self, method: Method) -> None:
        """It is hidden for a method that has no such number."""
        self._field = field = number_of(method)
        if field is not None:
            name, prefix, least = {
                "depth_limit": (tr("Depth limit"), tr("limit"), 0),
                "width": (tr("Beam width"), tr("width"), 1),
            }[field]
            self.setAccessibleName(name)
            self.setToolTip(name)
            with QSignalBlocker(self):
                self.setPrefix(f"{prefix} ")
                self.setMinimum(least)
                self.setValue(min(getattr(method, field), LARGEST))
            self.updateGeometry()
        if self.parentWidget() is not None:  # Without a parent it would show as a window.
            self.setVisible(field is not None)

    def fields(self) -> dict[str, int]:
        return {self._field: self.value()} if self._field else {}

    def sizeHint(self) -> QSize:
        """Room for the usual few digits, not for the largest number."""
        spare = self.fontMetrics().horizontalAdvance("0" * (len(str(LARGEST)) - DIGITS))
        return super().sizeHint() - QSize(spare, 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
