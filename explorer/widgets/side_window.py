"""A window beside the main one, and the controls that such windows share."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QDialog, QPushButton, QSpinBox, QWidget

from explorer.widgets.keys import key_for, key_text

FRAME = QSize(20, 50)
TITLE_BAR = 28

Window = TypeVar("Window", bound=QWidget)


def button(text: str, slot: Callable[[], object], key: str = "", primary: bool = False) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", "primary" if primary else "")
    made.setShortcut(key_for(key))
    made.setToolTip(key_text(key))
    made.clicked.connect(lambda: slot())
    return made


def spin_box(name: str, least: int, most: int, value: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most)
    box.setValue(value)
    box.setAccessibleName(name)
    box.setGroupSeparatorShown(True)
    box.setMinimumWidth(48)
    return box


def visible_window(parent: QWidget, cls: type[Window]) -> Window | None:
    """A closed one may still be waiting to be deleted."""
    return next((each for each in parent.findChildren(cls) if each.isVisible()), None)


def bring_up(window: QWidget) -> None:
    window.show()
    window.raise_()
    window.activateWindow()


class SideWindow(QDialog):
    def __init__(self, parent: QWidget | None, title: str, size: QSize) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = self.screen().availableGeometry()
        self.resize(size.boundedTo(room.size() - FRAME))
        self.move(room.center() - self.rect().center() - QPoint(0, TITLE_BAR // 2))
