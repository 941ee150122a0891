"""The View menu: the views' own actions and the panels."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from explorer.i18n import tr
from explorer.window.menu_bar import Menus
from explorer.window.panels.workspace import Workspace


class ViewMenu(QObject):
    def __init__(self, menus: Menus, workspace: Workspace, reset_window: Callable[[], object]) -> None:
        super().__init__(workspace)
        self._reset_window = reset_window
        menus.adopt("view", workspace.actions())
        menus["view"].addSeparator()
        menus.adopt("view", workspace.tree.actions())
        menus["view"].addSeparator()
        menus.submenu("view", "panels", tr("Panels"))
        names = {
            "editor": tr("Editor"),
            "algorithm": tr("Algorithm"),
            "lists": tr("OPEN and CLOSED"),
            "inspector": tr("Inspector"),
        }
        self.panels = {
            name: menus.add_switch(
                "panels", text, f"Alt+{index}", workspace.panel_wanted(name), partial(workspace.show_panel, name)
            )
            for index, (name, text) in enumerate(names.items(), 1)
        }
        menus["panels"].addSeparator()
        self.reset = menus.add("panels", tr("Reset the layout"), "Alt+0", self._reset_layout)
        menus["panels"].addSeparator()
        for view in (workspace.lists, workspace.inspector, workspace.timeline):
            menus.adopt("panels", view.actions())
        menus["search"].addSeparator()
        menus.adopt("search", workspace.steps.actions())
        menus.submenu("search", "algorithm", tr("Algorithm"))
        menus.adopt("algorithm", workspace.algorithm.actions())
        menus.submenu("search", "playback", tr("Playback"))
        menus.adopt("playback", workspace.playback.actions())

    def _reset_layout(self) -> None:
        for action in self.panels.values():
            action.setChecked(True)
        self._reset_window()
