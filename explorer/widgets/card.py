"""The rounded panel that widgets are grouped on."""

from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget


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
