"""The commands of a view or an editor. The window lists their actions in its menus."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from explorer.widgets.icons import set_icon
from explorer.widgets.keys import key_for, key_text


def add_action(view: QWidget, text: str, key: str, slot: Callable[[], object], icon: str = "") -> QAction:
    action = _action(view, text, key, icon)
    action.triggered.connect(lambda: slot())
    return action


def add_switch(view: QWidget, text: str, key: str, slot: Callable[[bool], object], on: bool, icon: str = "") -> QAction:
    action = _action(view, text, key, icon)
    action.setCheckable(True)
    action.setChecked(on)
    action.toggled.connect(slot)
    return action


def button_for(action: QAction) -> QToolButton:
    button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setDefaultAction(action)
    button.setAccessibleName(action.text())
    return button


def _action(view: QWidget, text: str, key: str, icon: str) -> QAction:
    action = QAction(text, view, shortcut=key_for(key), menuRole=QAction.MenuRole.NoRole)
    action.setToolTip(f"{text.rstrip('…')} ({key_text(key)})")
    if icon:
        set_icon(action, icon)
        action.setIconVisibleInMenu(False)  # It would hide a switch's tick.
    view.addAction(action)
    return action
