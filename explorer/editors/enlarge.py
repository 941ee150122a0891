"""The button with which an editor asks for the middle of the window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton


class EnlargeButton(QToolButton):
    """An editor lays it out among its tools. The window gives it its action, and only then shows it."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hide()
