"""Grouping widgets: on a rounded panel, or side by side."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSplitter, QVBoxLayout, QWidget


def card(*widgets: QWidget, main: QWidget | None = None, tight: bool = False) -> QFrame:
    """Holds these widgets, top to bottom. `main`, or else the last, takes the spare room."""
    frame = QFrame()
    frame.setProperty("role", "card")
    layout = QVBoxLayout(frame)
    layout.setContentsMargins(*((4, 4, 4, 4) if tight else (8, 6, 8, 6)))
    layout.setSpacing(2 if tight else 4)
    for widget in widgets:
        layout.addWidget(widget, int(widget is (main or widgets[-1])))
    return frame


def row(*parts: QWidget | None) -> QWidget:
    """None is the gap that takes the spare width."""
    widget = QWidget()
    layout = QHBoxLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for part in parts:
        if part is None:
            layout.addStretch()
        else:
            layout.addWidget(part)
    return widget


def split(orientation: Qt.Orientation, shares: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False)
    for widget in shares:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share for share in shares.values()])
    return splitter
