"""The editors of blocks on platforms and of blocks on a table."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QMenu

from explorer.editors.pieces.editor import PairEditor, TextField
from explorer.i18n import tr
from explorer.kinds.blocks import edits
from explorer.kinds.blocks.canvas import BlocksCanvas
from search.kinds.blocks.limits import MAX_BLOCKS, MAX_PLATFORMS, MIN_PLATFORMS
from search.kinds.blocks.stacks import Stacks, stacks_from_text


class StacksEditor(PairEditor):
    canvas_class = BlocksCanvas

    def add_tools(self) -> None:
        self.add_tool(tr("Add a block"), "Ctrl+Shift+B", self._with_block)
        self.blocks = self.add_counter(
            tr("Blocks"),
            (1, MAX_BLOCKS),
            lambda problem: len(problem.blocks),
            lambda count: edits.with_block_count(self.problem, count),
        )
        self._renaming: tuple[BlocksCanvas, str] | None = None
        self.name_field = TextField(self)
        self.name_field.setAccessibleName(tr("The block's name"))
        self.name_field.hide()
        self.name_field.editingFinished.connect(self._end_rename)
        self.name_field.abandoned.connect(self._end_rename)
        self.canvases["goal"].shows_goal = True
        for canvas in self.canvases.values():
            canvas.rename_wanted.connect(partial(self._begin_rename, canvas))
            canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            canvas.customContextMenuRequested.connect(partial(self._show_menu, canvas))

    def help_text(self) -> str:
        return tr(
            "Drag a block to move it, or double-click it to rename it. "
            "Keys: arrows choose a block, Space lifts and drops it, Enter renames it, Delete removes it."
        )

    def with_states(self, start: Stacks, goal: Stacks) -> edits.World:
        return edits.with_states(self.problem, start, goal)

    def read_states(self, text: str) -> list[Stacks]:
        return [stacks_from_text(part) for part in text.replace("→", "->").split("->", 1)]

    def shuffled(self) -> edits.World:
        return edits.shuffled(self.problem, self.rng)

    def block_menu(self, canvas: BlocksCanvas, name: str | None) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if name is not None:
            menu.addAction(tr("Rename the block"), partial(self._begin_rename, canvas, name))
            menu.addAction(tr("Remove the block"), partial(self._remove, name))
            menu.addSeparator()
        menu.addActions(self.actions())
        return menu

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = getattr(self.focusWidget(), "current", None)
        if name is not None and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._remove(name)
        elif event.key() == Qt.Key.Key_Insert:
            self.apply(tr("Add a block"), self._with_block)
        else:
            super().keyPressEvent(event)

    def _with_block(self) -> edits.World:
        return edits.with_block(self.problem)

    def _remove(self, name: str) -> None:
        self.apply(tr("Remove the block"), lambda: edits.without_block(self.problem, name))

    def _show_menu(self, canvas: BlocksCanvas, point: QPoint) -> None:
        canvas.choose(canvas.piece_at(point.toPointF()) or canvas.current)
        self.block_menu(canvas, canvas.current).popup(canvas.mapToGlobal(point))

    def _begin_rename(self, canvas: BlocksCanvas, name: str) -> None:
        self._renaming = (canvas, name)
        place = QRectF(0, 0, 72, self.name_field.sizeHint().height())
        place.moveCenter(canvas.mapTo(self, canvas.faces(canvas.state)[name].center()))
        place.moveLeft(max(0.0, min(place.left(), self.width() - place.width())))
        self.name_field.setGeometry(place.toRect())
        self.name_field.setText(name)
        self.name_field.selectAll()
        self.name_field.show()
        self.name_field.raise_()
        self.name_field.setFocus()

    def _end_rename(self) -> None:
        if self._renaming is None:
            return
        (canvas, old), self._renaming = self._renaming, None
        new, typed = self.name_field.text().strip(), self.name_field.isModified()
        if self.name_field.hasFocus():
            canvas.setFocus()
        self.name_field.hide()
        if typed and self.apply(tr("Rename the block"), lambda: edits.renamed(self.problem, old, new)):
            canvas.choose(new)


class BlocksEditor(StacksEditor):
    def add_tools(self) -> None:
        super().add_tools()
        self.add_tool(tr("Add a platform"), "Ctrl+Shift+G", lambda: self._with_platforms(len(self.problem.goal) + 1))
        self.add_tool(tr("Remove a platform"), "Ctrl+Shift+U", lambda: self._with_platforms(len(self.problem.goal) - 1))
        self.platforms = self.add_counter(
            tr("Platforms"), (MIN_PLATFORMS, MAX_PLATFORMS), lambda problem: len(problem.goal), self._with_platforms
        )

    def _with_platforms(self, count: int) -> edits.World:
        return edits.with_platform_count(self.problem, count)


class TableEditor(StacksEditor):
    def add_tools(self) -> None:
        super().add_tools()
        self.anywhere = QCheckBox()
        self.anywhere.setToolTip(tr("The chosen bottom block of the goal may end on the table or on any block"))
        self.anywhere.clicked.connect(self._toggle_anywhere)
        self.add_widget(self.anywhere)
        self.add_command(tr("Let the block rest anywhere"), "Ctrl+Shift+G", self._toggle_anywhere)
        self.canvases["goal"].current_changed.connect(self._show_anywhere)

    def refresh(self) -> None:
        super().refresh()
        self._show_anywhere()

    def _bottom_block(self) -> str:
        """Of the goal stack that holds the chosen block."""
        chosen = self.canvases["goal"].current
        return next((stack for stack in self.problem.goal if chosen in stack), self.problem.goal[0])[0]

    def _show_anywhere(self) -> None:
        name = self._bottom_block()
        self.anywhere.setText(tr("{block} rests anywhere", block=name[:6].replace("&", "&&")))
        self.anywhere.setChecked(name in self.problem.anywhere)

    def _toggle_anywhere(self) -> None:
        self.apply(
            tr("Let the block rest anywhere"), lambda: edits.toggled_anywhere(self.problem, self._bottom_block())
        )
