"""The fields in which a problem is stated. The form knows nothing of the document."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count, pairwise
from string import ascii_lowercase

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QFormLayout, QToolButton, QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.kinds.rules import texts
from explorer.kinds.rules.rows import Entry, MoveRow, VariableRow, columns, share_out
from explorer.widgets.containers import row
from explorer.widgets.icons import icon_button
from explorer.widgets.labels import ElidedLabel, plain_label
from search.errors import InputError
from search.formulas.syntax import OVER_ARGUMENTS, UNARY_FUNCTIONS, can_name
from search.kinds.rules.limits import MAX_RULES, MAX_VARIABLES
from search.kinds.rules.problem import Rules
from search.kinds.rules.statement import Picture, Range


class RulesForm(QWidget):
    edited = Signal(object)
    """With the field that was typed in, or None after a change of another sort."""
    attended = Signal(object)
    """The user has come to this widget, so it should be in view."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("content")
        self.variables: list[VariableRow] = []
        self.moves: list[MoveRow] = []
        self.goal = self._watched(Entry(tr("Goal"), tr("a condition, such as a == 2")))
        tip = tr("A move gives no child if this would be false.")
        self.valid = self._watched(Entry(tr("Valid"), tr("optional: what every state must satisfy"), tip))
        self.h = self._watched(Entry(tr("Formula for {name}", name="h"), tr("optional: an estimate of the cost left")))
        self.new_variable = _add_button(tr("Add a variable"), self.add_variable)
        self.new_move = _add_button(tr("Add a move"), self.add_move)
        self._variable_list, self._move_list = QVBoxLayout(), QVBoxLayout()
        self._variable_list.setSpacing(3)
        self._move_list.setSpacing(0)
        titles = (tr("Name"), tr("From"), tr("To"), tr("Start"), tr("Picture"), tr("Label"), tr("Places"))
        self._titles = [ElidedLabel(" " + title, "muted") for title in titles]
        corner = QWidget()
        corner.setFixedWidth(icon_button("trash", "").sizeHint().width())
        whole = QFormLayout()
        for title, entry in ((tr("Goal"), self.goal), (tr("Valid"), self.valid), ("h", self.h)):
            whole.addRow(plain_label(title, "heading"), entry)
        whole.setVerticalSpacing(3)
        whole.setHorizontalSpacing(8)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 0, 4, 0)
        column.setSpacing(2)
        column.addWidget(row(plain_label(tr("Variables"), "heading"), None, self.new_variable))
        self._heading = columns(self._titles, corner)
        column.addLayout(self._heading)
        column.addLayout(self._variable_list)
        column.addSpacing(4)
        column.addLayout(whole)
        column.addWidget(row(plain_label(tr("Moves"), "heading"), None, self.new_move))
        column.addLayout(self._move_list)
        column.addStretch()

    def show_problem(self, problem: Rules) -> None:
        pictures = dict(problem.pictures)
        _resize(self.variables, len(problem.variables), self._variable_row)
        _resize(self.moves, len(problem.moves), self._move_row)
        for variable, (name, values), start in zip(self.variables, problem.variables, problem.start, strict=True):
            variable.show_variable(name, values, start, pictures.get(name, Picture("")))
        for number, (move, rule) in enumerate(zip(self.moves, problem.moves, strict=True), 1):
            move.show_rule(rule, _unnamed(number))
            move.set_open(move.is_open or not rule.then)
        for entry, text in ((self.goal, problem.goal), (self.valid, problem.valid), (self.h, problem.h)):
            entry.show_text(text)
        self._arrange()

    def read(self) -> Rules:
        """The problem as typed, perhaps a draft. Each mistake is left with its field, whether it is raised or not."""
        for entry in self.entries():
            entry.mistake = None
        variables: dict[str, Range] = {}
        pictures: dict[str, Picture] = {}
        start = []
        for variable in self.variables:
            name, variables[name], value, picture = variable.read(list(variables))
            start.append(value)
            pictures |= {name: picture} if picture else {}
        self._fit_columns()
        moves = [move.read(list(variables), _unnamed(number)) for number, move in enumerate(self.moves, 1)]
        problem = Rules(variables, start, self.goal.text(), moves, self.valid.text(), self.h.text(), pictures)
        for mistake in problem.mistakes:
            self.blame(mistake)
        for entry in self._formulas():
            entry.set_words([*variables, *(f"{function}(" for function in (*OVER_ARGUMENTS, *UNARY_FUNCTIONS))])
        return problem

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def _fit_columns(self) -> None:
        """Each is as wide as its texts need. A column that no variable uses is left out."""
        if not self.variables:
            return
        needs = map(max, zip(*(variable.widths() for variable in self.variables), strict=True))
        widths = [need and max(need, title.sizeHint().width()) for need, title in zip(needs, self._titles, strict=True)]
        for title, width in zip(self._titles, widths, strict=True):
            title.setVisible(width > 0)
        room = self.width() - 3 * self.fontMetrics().height()
        for line in (self._heading, *(variable.columns for variable in self.variables)):
            share_out(line, widths, max(0, round(room / 1.4) - sum(widths)))

    def blame(self, mistake: InputError) -> None:
        part, rule, _ = mistake.facts["field"]
        (getattr(self, part) if rule is None else self.moves[rule]).blame(mistake)

    def mark(self, but: QWidget | None = None) -> None:
        """Underline the mistakes."""
        for entry in self.entries():
            entry.mark(entry is not but)
        for move in self.moves:
            move.line.wrong = any(entry.mistake for entry in move.entries)
            move.line.update()

    def entries(self) -> list[Entry]:
        return [widget for widget in self._in_order() if isinstance(widget, Entry)]

    def _in_order(self) -> Iterator[QWidget]:
        for each in self.variables:
            yield from (each.name, each.low, each.high, each.start, each.form, each.label, each.places)
        yield from (self.new_variable, self.goal, self.valid, self.h)
        for move in self.moves:
            yield from (move.line, *move.entries)
        yield self.new_move

    def _formulas(self) -> list[Entry]:
        return [self.goal, self.valid, self.h, *chain(*((move.when, move.then, move.cost) for move in self.moves))]

    def _watched(self, entry: Entry) -> Entry:
        entry.textEdited.connect(lambda: self.edited.emit(entry))
        entry.focused.connect(lambda: self.attended.emit(entry))
        return entry

    def _arrange(self) -> None:
        for rows, layout in ((self.variables, self._variable_list), (self.moves, self._move_list)):
            for place, each in enumerate(rows):
                layout.insertWidget(place, each)
                each.show()
        for before, after in pairwise(self._in_order()):
            self.setTabOrder(before, after)
        for variable in self.variables:
            variable.remove.setEnabled(len(self.variables) > 1)
        for place, move in enumerate(self.moves):
            move.earlier.setEnabled(place > 0)
            move.copy.setEnabled(len(self.moves) < MAX_RULES)
        self.new_variable.setEnabled(len(self.variables) < MAX_VARIABLES)
        self.new_move.setEnabled(len(self.moves) < MAX_RULES)

    def _changed(self, focus: Entry | None = None) -> None:
        self._arrange()
        if focus is not None:
            focus.setFocus()
            focus.selectAll()
        self.edited.emit(None)

    # Variables.

    def _variable_row(self) -> VariableRow:
        variable = VariableRow()
        for entry in (variable.low, variable.high, variable.start, variable.label, variable.places):
            self._watched(entry)
        # Not at each key: half a name may be another variable's, or a word that a formula has already.
        variable.name.editingFinished.connect(partial(self._rename, variable))
        variable.name.focused.connect(lambda: self.attended.emit(variable.name))
        variable.form.activated.connect(lambda: self.edited.emit(None))
        variable.remove.clicked.connect(partial(self._remove_variable, variable))
        return variable

    def add_variable(self) -> None:
        if self.new_variable.isEnabled():
            taken = {variable.name.text().strip() for variable in self.variables}
            name = next(name for name in chain(ascii_lowercase, map("v{}".format, count(1))) if name not in taken)
            self.variables.append(variable := self._variable_row())
            variable.show_variable(name, Range(0, 9), 0, Picture(""))
            self._changed(variable.name)

    def _rename(self, variable: VariableRow) -> None:
        if variable not in self.variables or not variable.name.isModified():
            return
        variable.name.setModified(False)
        new, taken = variable.name.text().strip(), [each.known_as for each in self.variables]
        with suppress(InputError):
            taken += [name for move in self.moves for name, _ in texts.typed_ranges(move.each.text())]
        if can_name(new) and new not in taken:
            for entry in self._formulas():
                entry.show_text(texts.renamed(entry.text(), variable.known_as, new))
            variable.known_as = new
        self.edited.emit(None)

    def _remove_variable(self, variable: VariableRow) -> None:
        if len(self.variables) > 1:
            self.goal.setFocus()
            _remove(self.variables, variable)
            self._changed()

    # Moves.

    def _move_row(self) -> MoveRow:
        move = MoveRow()
        for entry in move.entries:
            self._watched(entry)
        move.line.clicked.connect(partial(self._open, move))
        move.then.returnPressed.connect(partial(self._go_on, move))
        move.earlier.clicked.connect(partial(self._move_earlier, move))
        move.copy.clicked.connect(partial(self._copy, move))
        move.remove.clicked.connect(partial(self._remove_move, move))
        return move

    def _open(self, move: MoveRow) -> None:
        move.fields.show()
        move.name.setFocus()  # Before the others close, or Qt would pass the focus on itself.
        for each in self.moves:
            each.set_open(each is move)
        self.attended.emit(move)

    def add_move(self, place: int | None = None) -> MoveRow | None:
        if not self.new_move.isEnabled():
            return None
        self.moves.insert(len(self.moves) if place is None else place, move := self._move_row())
        self._arrange()
        self._open(move)
        if place is None:
            self._changed()
        return move

    def _go_on(self, move: MoveRow) -> None:
        if move is not self.moves[-1]:
            self._open(self.moves[self.moves.index(move) + 1])
        elif move.then.text():
            self.add_move()

    def _copy(self, move: MoveRow) -> None:
        if copy := self.add_move(self.moves.index(move) + 1):
            for entry, original in zip(copy.entries, move.entries, strict=True):
                entry.show_text(original.text())
            self._changed(copy.name)

    def _move_earlier(self, move: MoveRow) -> None:
        if place := self.moves.index(move):
            self.moves.insert(place - 1, self.moves.pop(place))
            self._changed()

    def _remove_move(self, move: MoveRow) -> None:
        self.new_move.setFocus()
        _remove(self.moves, move)
        self._changed()

    # The same from the keyboard, for the row that has the focus.

    def remove_current(self) -> None:
        rows: list[VariableRow | MoveRow] = [*self.variables, *self.moves]
        for each in rows:
            if each.isAncestorOf(QApplication.focusWidget() or self):
                each.remove.click()
                return

    def with_open_move(self, button: str) -> None:
        for move in [move for move in self.moves if move.is_open][:1]:
            getattr(move, button).click()


def _unnamed(number: int) -> str:
    return tr("move {number}", number=number)


def _add_button(text: str, add: Callable[[], object]) -> QToolButton:
    button = icon_button("plus", text, "accent")
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.clicked.connect(lambda: add())
    return button


def _remove(rows: list, gone: QWidget) -> None:
    rows.remove(gone)
    gone.hide()
    gone.deleteLater()


def _resize(rows: list, length: int, make: Callable[[], QWidget]) -> None:
    while len(rows) > length:
        _remove(rows, rows[-1])
    rows += [make() for _ in range(length - len(rows))]
