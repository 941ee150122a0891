"""The menu bar, and the one way of putting an action on it."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from explorer.i18n import tr
from explorer.widgets.icons import set_icon
from explorer.widgets.keys import key_for

QUIT_KEY = "Ctrl+Q"


def literal(text: str) -> str:
    """A user's text as a menu entry, where an ampersand would otherwise vanish."""
    return text.replace("&", "&&")


class Menus:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        titles = {
            "file": tr("&File"),
            "edit": tr("&Edit"),
            "search": tr("&Search"),
            "lab": tr("&Lab"),
            "practice": tr("&Practice"),
            "lecture": tr("Lectu&re"),
            "examples": tr("E&xamples"),
            "view": tr("&View"),
            "help": tr("&Help"),
        }
        self._menus = {name: QMenu(title, window) for name, title in titles.items()}
        for menu in self._menus.values():
            menu.setToolTipsVisible(True)
            window.menuBar().addMenu(menu)
        self._menus["export"] = QMenu(tr("Export"), window)

    def __getitem__(self, name: str) -> QMenu:
        return self._menus[name]

    def submenu(self, menu: str, name: str, title: str) -> QMenu:
        self._menus[name] = QMenu(title, self._window)
        self[menu].addMenu(self[name])
        return self[name]

    def add(self, menu: str, text: str, key: str | None, slot: Callable[[], object], icon: str = "") -> QAction:
        action = QAction(text, self._window)
        action.triggered.connect(lambda: slot())
        if key:
            action.setShortcut(key_for(key))
        if icon:
            set_icon(action, icon)
            action.setIconVisibleInMenu(False)
        self.adopt(menu, [action])
        if key == QUIT_KEY:
            action.setMenuRole(QAction.MenuRole.QuitRole)
        return action

    def add_switch(self, menu: str, text: str, key: str | None, on: bool, slot: Callable[[bool], object]) -> QAction:
        action: QAction = self.add(menu, text, key, lambda: slot(action.isChecked()))
        action.setCheckable(True)
        action.setChecked(on)
        return action

    def add_choice(
        self, menu: str, names: dict[str, str], chosen: str, slot: Callable[[str], object]
    ) -> dict[str, QAction]:
        """Entries of which one is ticked."""
        group = QActionGroup(self._window)
        actions = {}
        for value, name in names.items():
            actions[value] = self.add_switch(menu, name, None, value == chosen, _choosing(slot, value))
            group.addAction(actions[value])
        return actions

    def adopt(self, menu: str, actions: Iterable[QAction]) -> None:
        """List a widget's actions. The window holds them too, so their keys work while the menu bar is hidden."""
        for action in actions:
            # On a Mac, Qt would move an entry such as Options to the application's menu, going by its text.
            action.setMenuRole(QAction.MenuRole.NoRole)
            self[menu].addAction(action)
            self._window.addAction(action)


def _choosing(slot: Callable[[str], object], value: str) -> Callable[[bool], object]:
    return lambda _on: slot(value)
