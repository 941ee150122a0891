"""The Edit menu: undo, redo, and the commands of whichever editor is showing."""

from PySide6.QtCore import QObject

from explorer.i18n import tr
from explorer.state.document import Document
from explorer.widgets.keys import keys_for
from explorer.window.menu_bar import Menus, literal
from explorer.window.panels.workspace import Workspace


class EditMenu(QObject):
    def __init__(self, menus: Menus, document: Document, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._menu, self._document, self._workspace = menus["edit"], document, workspace
        self._undo = menus.add("edit", tr("Undo"), "Ctrl+Z", document.undo)
        self._redo = menus.add("edit", tr("Redo"), None, document.redo)
        self._redo.setShortcuts(keys_for("Ctrl+Y", "Ctrl+Shift+Z"))
        self._menu.addSeparator()
        document.changed.connect(self._follow_history)
        self._follow_history()
        workspace.editor_changed.connect(self._list_commands)
        self._commands = workspace.editor.actions()
        self._menu.addActions(self._commands)

    def _follow_history(self) -> None:
        draft = self._document.draft
        for action, verb, edits in ((self._undo, tr("Undo"), draft.done), (self._redo, tr("Redo"), draft.undone)):
            name = edits[-1].name if edits else ""
            action.setText(f"{verb}: {literal(name)}" if name else verb)
            action.setEnabled(bool(edits))

    def _list_commands(self) -> None:
        for action in self._commands:
            self._menu.removeAction(action)
        self._commands = self._workspace.editor.actions()
        self._menu.addActions(self._commands)
