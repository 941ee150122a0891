"""The panel that a secondary window groups its widgets on."""

from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget


def card(*widgets: QWidget) -> QFrame:
    """Holds these widgets, top to bottom. The last takes the spare room."""
    frame = QFrame()
    frame.setProperty("role", "card")
    layout = QVBoxLayout(frame)
    layout.setContentsMargins(8, 6, 8, 6)
    layout.setSpacing(4)
    for widget in widgets:
        layout.addWidget(widget, int(widget is widgets[-1]))
    return frame
