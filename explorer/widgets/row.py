"""Widgets side by side."""

from PySide6.QtWidgets import QHBoxLayout, QWidget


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
