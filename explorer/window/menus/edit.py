"""The Edit menu: undo, redo, and the commands of whichever editor is showing."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QUndoStack

from explorer.i18n import tr
from explorer.window.menus.bar import Menus, literal
from explorer.window.panels.workspace import Workspace


class EditMenu(QObject):
    def __init__(self, menus: Menus, stack: QUndoStack, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._menu, self._stack, self._workspace = menus["edit"], stack, workspace
        self._undo = menus.add("edit", tr("Undo"), "Ctrl+Z", stack.undo)
        self._redo = menus.add("edit", tr("Redo"), None, stack.redo)
        self._redo.setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])
        self._menu.addSeparator()
        self._menu.aboutToShow.connect(self._name_the_edits)
        stack.canUndoChanged.connect(self._undo.setEnabled)
        stack.canRedoChanged.connect(self._redo.setEnabled)
        self._undo.setEnabled(False)
        self._redo.setEnabled(False)
        workspace.editor_changed.connect(self._list_commands)
        self._commands = workspace.editor.actions()
        self._menu.addActions(self._commands)

    def _name_the_edits(self) -> None:
        for action, verb, edit in (
            (self._undo, tr("Undo"), self._stack.undoText()),
            (self._redo, tr("Redo"), self._stack.redoText()),
        ):
            action.setText(f"{verb}: {literal(edit)}" if edit else verb)

    def _list_commands(self) -> None:
        for action in self._commands:
            self._menu.removeAction(action)
        self._commands = self._workspace.editor.actions()
        self._menu.addActions(self._commands)
