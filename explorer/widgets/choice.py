"""A drop-down list of named values."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QStyle, QStyleOptionComboBox, QStylePainter

TRIMMING = 38  # Pixels for the frame and the arrow.


class Choice(QComboBox):
    """`chosen` comes only from the user, so showing a value never edits it. Long names are elided, not clipped."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        self.values: list[Any] = []
        self._reserved = 0
        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.set_options(options or {})
        self.activated.connect(self._on_activated)

    def set_options(self, options: Mapping[Any, str]) -> None:
        self.clear()
        self.values = list(options)
        self.addItems(list(options.values()))

    @property
    def value(self) -> Any:
        return self.values[self.currentIndex()]

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(self.values.index(value) if value in self.values else -1)

    def allow(self, value: Any, allowed: bool) -> None:
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        model.item(self.values.index(value)).setEnabled(allowed)

    def reserve_room(self, names: Iterable[str]) -> None:
        """Ask for the width of the longest of these, whatever it lists at the moment."""
        self._reserved = max(map(self.fontMetrics().horizontalAdvance, names)) + TRIMMING
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        return QSize(self._reserved or hint.width(), hint.height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(600, self.view().sizeHintForColumn(0) + 16))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box = QStyle.ComplexControl.CC_ComboBox
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        option.currentText = self.fontMetrics().elidedText(option.currentText, Qt.TextElideMode.ElideRight, room)
        qp = QStylePainter(self)
        with qp:
            qp.drawComplexControl(box, option)
            qp.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def _on_activated(self, index: int) -> None:
        self.chosen.emit(self.values[index])
