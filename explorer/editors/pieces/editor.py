"""A start beside a goal, each also as text, the badge and the tools."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from explorer.editors.badge import SolvabilityBadge
from explorer.editors.enlarge import EnlargeButton
from explorer.editors.pieces.canvas import PieceCanvas
from explorer.i18n import tr
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.widgets.actions import add_action
from explorer.widgets.icons import set_icon
from explorer.widgets.labels import ElidedLabel, plain_label, plain_tip
from explorer.widgets.notice import Offer
from explorer.wording.errors import describe
from search.errors import InputError
from search.problems.problem import Problem, State

SIDES = ("start", "goal")
CORNER = 26


class TextField(QLineEdit):
    """Commits on Enter or on leaving; Escape gives up."""

    committed = Signal(str)
    abandoned = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.editingFinished.connect(self._commit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self.abandoned.emit()
        else:
            super().keyPressEvent(event)

    def _commit(self) -> None:
        if self.isModified():
            self.committed.emit(self.text())


class PairEditor(QWidget):
    """Subclasses supply the canvas, the tools, and how a state or a text becomes a problem."""

    canvas_class: ClassVar[type[PieceCanvas]]

    def __init__(self, document: Document, run: Run) -> None:
        super().__init__()
        self.document, self.kind = document, document.problem.kind
        self.rng = random.Random()
        self.badge = SolvabilityBadge(document, self.remedy)
        self.canvases: dict[str, Any] = {}
        self.fields: dict[str, TextField] = {}
        self._counters: list[tuple[QSpinBox, Callable[[Any], int]]] = []
        self._menu = QMenu(self)
        self._pair = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._sizes = QHBoxLayout()
        for side, title in zip(SIDES, (tr("Start"), tr("Goal")), strict=True):
            self._pair.addLayout(self._side(side, title), 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 8)
        layout.setSpacing(6)
        self._pair.setSpacing(10)
        layout.addLayout(self._pair, 100)
        layout.addWidget(self.badge)
        layout.addLayout(self._buttons())
        layout.addLayout(self._sizes)
        layout.addStretch(1)
        self._enlarge = EnlargeButton()
        self._enlarge.setParent(self)
        self.add_tools()
        self._sizes.addStretch()
        self.setFocusProxy(self.canvases["start"])
        document.problem_changed.connect(self.refresh)
        self.refresh()

    @property
    def problem(self) -> Any:
        """The problem on show: the document's, unless that is of another kind by now."""
        return self.canvases["start"].problem

    def add_tools(self) -> None:
        raise NotImplementedError

    def with_states(self, start: State, goal: State) -> Problem:
        raise NotImplementedError

    def read_states(self, text: str) -> list[State]:
        """One state, or a start and a goal."""
        return [self.problem.parse(text)]

    def shuffled(self) -> Problem:
        raise NotImplementedError

    def help_text(self) -> str:
        raise NotImplementedError

    def remedy(self, problem: Any) -> Offer | None:
        """One edit that would make an unsolvable problem solvable, where the kind has one."""
        return None

    def apply(self, name: str, change: Callable[[], Problem]) -> bool:
        """Make one undoable edit, or say why not and change nothing."""
        if self.document.problem.kind != self.kind:
            return False
        try:
            problem = change()
        except InputError as error:
            self.badge.complain(describe(error))
            return False
        if problem == self.problem:
            self.badge.refresh()
            self.refresh()
        self.document.edit(name, problem=problem)
        return True

    def add_tool(self, text: str, key: str, change: Callable[[], Problem]) -> QAction:
        return self.add_command(text, key, partial(self.apply, text, change))

    def add_command(self, text: str, key: str, slot: Callable[[], object]) -> QAction:
        action = add_action(self, text, key, slot)
        self._menu.addAction(action)
        return action

    def add_counter(
        self, name: str, limits: tuple[int, int], read: Callable[[Any], int], change: Callable[[int], Problem]
    ) -> QSpinBox:
        """A spin box that shows `read(problem)` and edits through `change`."""
        box = QSpinBox(minimum=limits[0], maximum=limits[1])
        box.setKeyboardTracking(False)
        box.setAccessibleName(name)
        box.setMaximumWidth(box.fontMetrics().horizontalAdvance("00") + 38)  # Long labels need the rest.
        box.valueChanged.connect(lambda value: self.apply(tr("Resize"), partial(change, value)))
        self._sizes.addWidget(ElidedLabel(name, "muted"))
        self._sizes.addWidget(box)
        self._counters.append((box, read))
        return box

    def add_widget(self, widget: QWidget) -> None:
        self._sizes.addWidget(widget)

    def refresh(self) -> None:
        problem = self.document.problem
        for action in self.actions():
            action.setEnabled(problem.kind == self.kind)
        if problem.kind != self.kind:
            return
        for side in SIDES:
            state = getattr(problem, side)
            self.canvases[side].show_state(problem, state)
            self.fields[side].setText(problem.text(state))
            self.fields[side].setCursorPosition(0)
        for box, read in self._counters:
            box.blockSignals(True)
            box.setValue(read(problem))
            box.blockSignals(False)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._enlarge.setGeometry(self.width() - CORNER, 0, CORNER, CORNER)
        self._arrange()

    def _arrange(self) -> None:
        """Put the goal beside the start or below it, whichever makes the pieces larger."""
        aspect, trimmings = self.canvases["start"].aspect(), 2 * self.fields["start"].sizeHint().height() + 6
        width, height = self.width() - 16, self.height() - 3 * trimmings
        beside = min(width / 2 / aspect, height - trimmings)
        below = min(width / aspect, height / 2 - trimmings)
        stacked = below > max(beside, self.canvases["start"].minimumHeight() + 10)
        self._pair.setDirection(QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight)
        for canvas in self.canvases.values():
            canvas.setMaximumHeight(max(canvas.minimumHeight(), round(width / (1 if stacked else 2) / aspect * 1.4)))

    def _side(self, side: str, title: str) -> QVBoxLayout:
        problem = self.document.problem
        canvas = self.canvases[side] = self.canvas_class(problem, getattr(problem, side), title)
        canvas.setToolTip(plain_tip(self.help_text()))
        canvas.proposed.connect(partial(self._on_proposed, side))
        field = self.fields[side] = TextField()
        field.setAccessibleName(tr("The start as text") if side == "start" else tr("The goal as text"))
        field.setToolTip(tr("Type or paste here, then press Enter"))
        field.committed.connect(partial(self._on_typed, side))
        field.abandoned.connect(self.refresh)
        field.abandoned.connect(self.badge.refresh)
        heading = plain_label(title, "heading")
        heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        heading.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        column = QVBoxLayout()
        column.setSpacing(3)
        column.addWidget(heading)
        column.addWidget(canvas, 1)
        column.addWidget(field)
        return column

    def _buttons(self) -> QHBoxLayout:
        shuffle = self.add_tool(tr("Shuffle the start"), "Ctrl+Shift+H", self.shuffled)
        swap = self.add_tool(tr("Swap start and goal"), "Ctrl+Shift+W", self._swapped)
        self.shuffle_button = _button(tr("Shuffle"), "shuffle", shuffle)
        self.swap_button = _button(tr("Swap"), "swap", swap)
        more = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setMenu(self._menu)
        more.setToolTip(tr("More tools"))
        more.setAccessibleName(tr("More tools"))
        set_icon(more, "chevron-down")
        row = QHBoxLayout()
        row.setSpacing(4)
        row.addWidget(self.shuffle_button)
        row.addWidget(self.swap_button)
        row.addWidget(more)
        return row

    def _swapped(self) -> Problem:
        return self.with_states(self.problem.goal, self.problem.start)

    def _with(self, side: str, states: list[State]) -> Problem:
        if len(states) == 2:
            return self.with_states(*states)
        start, goal = (states[0], self.problem.goal) if side == "start" else (self.problem.start, states[0])
        return self.with_states(start, goal)

    def _on_proposed(self, side: str, state: State) -> None:
        self.apply(_edit_name(side), lambda: self._with(side, [state]))

    def _on_typed(self, side: str, text: str) -> None:
        self.apply(_edit_name(side), lambda: self._with(side, self.read_states(text)))


def _edit_name(side: str) -> str:
    return tr("Edit the start") if side == "start" else tr("Edit the goal")


def _button(text: str, icon: str, action: QAction) -> QPushButton:
    button = QPushButton(text)
    button.setMinimumWidth(60)
    button.setToolTip(action.toolTip())
    button.clicked.connect(action.trigger)
    set_icon(button, icon)
    return button
