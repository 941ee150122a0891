"""The window that lists a lecture's stops, to reorder, caption and delete them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from explorer.i18n import grouped, tr
from explorer.state.draft import Draft
from explorer.widgets.actions import add_action, button_for
from explorer.widgets.choice import Choice
from explorer.widgets.containers import row
from explorer.widgets.keys import keys_for
from explorer.widgets.labels import plain_label
from explorer.widgets.side_window import button
from explorer.wording.names import kind_name, method_name
from search.files.lecture import Lecture, Stop

SIZE = QSize(470, 600)


def view_names() -> dict[str, str]:
    return {
        "problem": tr("Goal or map"),
        "algorithm": tr("Algorithm"),
        "lists": tr("OPEN and CLOSED"),
        "explanation": tr("Explanation"),
        "flowchart": tr("Flowchart"),
        "covered": tr("Cover the order of OPEN"),
        "map": tr("Map in place of the tree"),
        "whole": tr("Fit the whole tree"),
    }


def _summary(number: int, stop: Stop) -> str:
    file, moment = stop.file, stop.moment
    place = f"{tr('Step')} {grouped(moment.step)}" if moment.move is None else tr("Solution")
    search = " · ".join((file.title or kind_name(file.problem.kind), method_name(file.method, file.problem), place))
    return f"{number}. {search}\n{' '.join(stop.caption.split()) or '—'}"


class _StopList(QListWidget):
    dragged = Signal(int)
    """The current stop was dropped at this place."""

    def dropEvent(self, event: QDropEvent) -> None:
        super().dropEvent(event)
        self.dragged.emit(self.currentRow())


class StopsWindow(QDialog):
    revised = Signal(object)
    """The lecture's draft after an edit, an undo or a redo."""
    chosen = Signal(int)

    def __init__(self, parent: QWidget, draft: Draft[Lecture], commands: Sequence[QAction]) -> None:
        """`commands` get a button each, and the last is the main one."""
        super().__init__(parent, Qt.WindowType.Window)
        self.resize(SIZE.boundedTo(self.screen().availableSize() * 0.9))
        self._draft, self._index = draft, -1
        self._typing: object = None  # What the last edit typed into: more typing there is the same step of undo.
        self.title, self.list = QLineEdit(placeholderText=tr("The lecture's title")), _StopList()
        self.caption = QPlainTextEdit(placeholderText=tr("Caption"), tabChangesFocus=True)
        for field in (self.title, self.caption):
            field.setAccessibleName(field.placeholderText())
        self.list.setAccessibleName(tr("Stops"))
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.pace = Choice(tr("The clicker goes on"))
        self.pace.set_options(
            {"steps": tr("by steps"), "lines": tr("by lines of the algorithm"), "leap": tr("to the next stop")}
        )
        self.views = {name: QCheckBox(text) for name, text in view_names().items()}
        self.up = add_action(self, tr("Move up"), "Alt+Up", lambda: self._move(self._index - 1), "chevron-up")
        self.down = add_action(self, tr("Move down"), "Alt+Down", lambda: self._move(self._index + 1), "chevron-down")
        self.delete = add_action(self, tr("Delete the stop"), "Del", self._delete, "trash")
        self.undo = add_action(self, tr("Undo"), "Ctrl+Z", lambda: self._revise(self._draft.after_undo()))
        self.redo = add_action(self, tr("Redo"), "Ctrl+Y", lambda: self._revise(self._draft.after_redo()))
        self.redo.setShortcuts(keys_for("Ctrl+Y", "Ctrl+Shift+Z"))
        self._lay_out(commands)
        self.title.textEdited.connect(lambda title: self._edit(self.title, title=title))
        self.caption.textChanged.connect(lambda: self._edit_stop(self.caption, caption=self.caption.toPlainText()))
        self.pace.chosen.connect(lambda pace: self._edit_stop(pace=pace))
        for box in self.views.values():
            box.clicked.connect(self._edit_view)
        self.list.currentRowChanged.connect(self._choose)
        self.list.itemClicked.connect(lambda: self._choose(self._index))
        self.list.dragged.connect(self._move, Qt.ConnectionType.QueuedConnection)
        self._fill()

    def follow(self, draft: Draft[Lecture]) -> None:
        if draft is not self._draft:
            self._draft = draft
            self._fill()

    def point_at(self, index: int) -> None:
        self._index = index
        self._fill()

    def _lay_out(self, commands: Sequence[QAction]) -> None:
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSpacing(3)
        self.caption.setFixedHeight(5 * self.fontMetrics().height() + 12)
        self._hint = plain_label(tr("Go to a moment of any search, and press Add this moment."), "muted", wrap=True)
        self._fields = QWidget()
        grid = QGridLayout(self._fields)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(self.caption, 0, 0, 1, 2)
        grid.addWidget(row(plain_label(self.pace.accessibleName()), self.pace, None), 1, 0, 1, 2)
        for place, box in enumerate(self.views.values()):
            grid.addWidget(box, 2 + place % 4, place // 4)
        self.addActions(commands)
        buttons = [button(each.text(), partial(each.trigger), primary=each is commands[-1]) for each in commands]
        tools = row(*map(button_for, (self.up, self.down, self.delete)), None, *map(button_for, (self.undo, self.redo)))
        column = QVBoxLayout(self)
        for widget in (self.title, self._hint, self.list, tools, self._fields, row(buttons[0], None, *buttons[1:])):
            column.addWidget(widget, int(widget is self.list))
        self.list.setFocus()

    def _fill(self) -> None:
        draft, stops = self._draft, self._draft.file.stops
        self._index = index = min(max(self._index, 0), len(stops) - 1)
        self.setWindowTitle(f"{tr('Lecture')}: {draft.name}{'*' * draft.modified}")
        with QSignalBlocker(self.list):
            while self.list.count() > len(stops):
                self.list.takeItem(len(stops))
            self.list.addItems([""] * (len(stops) - self.list.count()))
            for place, stop in enumerate(stops):
                self.list.item(place).setText(_summary(place + 1, stop))
            self.list.setCurrentRow(index)
        if self.title.text() != draft.file.title:
            self.title.setText(draft.file.title)
        self._hint.setVisible(not stops)
        self._fields.setEnabled(bool(stops))
        usable = (index > 0, index + 1 < len(stops), stops, draft.done, draft.undone)
        for action, on in zip((self.up, self.down, self.delete, self.undo, self.redo), usable, strict=True):
            action.setEnabled(bool(on))
        if self.caption.toPlainText() != (caption := stops[index].caption if stops else ""):
            with QSignalBlocker(self.caption):
                self.caption.setPlainText(caption)
        if stops:
            self.pace.show_value(stops[index].pace)
            for name, box in self.views.items():
                box.setChecked(name in stops[index].view)

    def _choose(self, index: int) -> None:
        self._typing = None
        self.point_at(index)
        self.chosen.emit(index)

    def _move(self, place: int) -> None:
        stops = list(self._draft.file.stops)
        stops.insert(place, stops.pop(self._index))
        self._index = place
        self._edit(stops=tuple(stops))
        self.chosen.emit(place)

    def _delete(self) -> None:
        stops = self._draft.file.stops
        self._edit(stops=stops[: self._index] + stops[self._index + 1 :])
        if self._index >= 0:
            self.chosen.emit(self._index)

    def _edit_view(self) -> None:
        self._edit_stop(view=frozenset(name for name, box in self.views.items() if box.isChecked()))

    def _edit_stop(self, typing: object = None, **fields: Any) -> None:
        stops = list(self._draft.file.stops)
        stops[self._index] = replace(stops[self._index], **fields)
        self._edit(typing, stops=tuple(stops))

    def _edit(self, typing: object = None, **fields: Any) -> None:
        draft, lecture = self._draft, replace(self._draft.file, **fields)
        goes_on = typing is not None and typing is self._typing and draft.done
        self._revise(replace(draft, file=lecture) if goes_on else draft.after_edit("", lecture))
        self._typing = typing

    def _revise(self, draft: Draft[Lecture]) -> None:
        self._typing = None
        self.revised.emit(draft)
