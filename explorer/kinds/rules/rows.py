"""The rows of the form: a variable, and a move. Each shows its part of a problem and reads it back."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QFrame, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.kinds.rules import texts
from explorer.kinds.rules.summary import rule_text
from explorer.views.formula.field import FormulaEdit
from explorer.widgets import theme
from explorer.widgets.icons import icon_button
from explorer.widgets.labels import plain_label, plain_tip
from search.errors import InputError
from search.kinds.rules import statement
from search.kinds.rules.limits import MAX_PLACES, MAX_TEXT
from search.kinds.rules.statement import Picture, Range, Rule

T = TypeVar("T")


class Entry(FormulaEdit):
    """A field of the form, with the mistake that is in it."""

    def __init__(self, name: str, hint: str = "", tip: str = "") -> None:
        super().__init__()
        self.mistake: InputError | None = None
        self._span = (0, 0)
        self.setMaxLength(MAX_TEXT)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setToolTip(plain_tip(tip or name))
        self.setMinimumWidth(30)

    def show_text(self, text: str) -> None:
        self.setText(text)
        self.setCursorPosition(0)

    def blame(self, mistake: InputError, at: int | None = None, length: int = 0) -> None:
        """`at` is where the formula begins that the mistake's own place counts from."""
        if self.mistake is None:
            at = len(self.text()) - len(self.text().lstrip()) if at is None else at
            start, end = mistake.facts.get("start", 0), mistake.facts.get("end", length or len(self.text()))
            self.mistake, self._span = mistake, (at + start, at + end)

    def checked(self, read: Callable[[str], T]) -> T:
        try:
            return read(self.text().strip())
        except InputError as mistake:
            self.blame(mistake)
            raise

    def mark(self, shown: bool) -> None:
        if not self.hasSelectedText():  # An input method's event would replace the selection.
            self.underline(*(self._span if shown and self.mistake else (0, 0)))


def columns(widgets: Sequence[QWidget], last: QWidget) -> QHBoxLayout:
    line = QHBoxLayout()
    line.setContentsMargins(0, 0, 0, 0)
    line.setSpacing(3)
    for widget in widgets:
        policy = widget.sizePolicy()
        policy.setHorizontalPolicy(policy.Policy.Ignored)
        widget.setSizePolicy(policy)
        line.addWidget(widget)
    line.addStretch()
    line.addWidget(last)
    return line


def share_out(line: QHBoxLayout, widths: Sequence[int], spare: int) -> None:
    """The place of a hidden field is left empty, so that the columns of all rows line up."""
    for column, width in enumerate([*widths, spare]):
        line.setStretch(column, width)
        if widget := line.itemAt(column).widget():  # type: ignore[union-attr]
            policy = widget.sizePolicy()
            policy.setRetainSizeWhenHidden(width > 0)
            widget.setSizePolicy(policy)


class VariableRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.known_as = ""
        """Its name in the formulas."""
        self.name, self.start = Entry(tr("Variable")), Entry(tr("Value at the start"))
        self.low, self.high = Entry(tr("Least value")), Entry(tr("Greatest value"))
        self.form = QComboBox()
        self.form.setAccessibleName(tr("Picture"))
        for number, (form, (title, tip)) in enumerate(_forms().items()):
            self.form.addItem(title, form)
            self.form.setItemData(number, tip, Qt.ItemDataRole.ToolTipRole)
        self.label = Entry(tr("Label in the picture"))
        tip = tr("The names of the places, with commas between. Variables with the same places share a picture.")
        self.places = Entry(tr("Places"), tr("left, right"), tip)
        self.remove = icon_button("trash", tr("Delete the variable"), "muted")
        self.remove.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        fields = (self.name, self.low, self.high, self.start, self.form, self.label, self.places)
        self.columns = columns(fields, self.remove)
        self.setLayout(self.columns)
        self.form.currentIndexChanged.connect(self._follow_form)

    def show_variable(self, name: str, values: Range, start: int, picture: Picture) -> None:
        self.known_as = name
        self.form.setCurrentIndex(self.form.findData(picture.form))
        entries = (self.name, self.low, self.high, self.start, self.label, self.places)
        shown = (name, *values, start, picture.label, texts.places_text(picture.places))
        for entry, text in zip(entries, shown, strict=True):
            entry.show_text(str(text))
        self._follow_form()

    def widths(self) -> list[int]:
        """What each field needs for its text."""

        def needed(entry: Entry) -> int:
            text = entry.text() or entry.placeholderText()
            return 0 if entry.isHidden() else self.fontMetrics().horizontalAdvance(text[:24]) + 20

        numbers = map(needed, (self.name, self.low, self.high, self.start))
        return [*numbers, self.form.sizeHint().width(), needed(self.label), needed(self.places)]

    def _follow_form(self) -> None:
        self.label.setVisible(self.form.currentData() != "")
        self.places.setVisible(self.form.currentData() not in ("", "level"))

    def read(self, taken: Sequence[str]) -> tuple[str, Range, int, Picture | None]:
        name = self.name.checked(lambda text: statement.variable_name(text, taken, ""))
        self.label.setPlaceholderText(name)
        low = self.low.checked(lambda text: statement.whole(texts.typed_number(text), name))
        values = self.high.checked(lambda text: statement.value_range((low, texts.typed_number(text)), name))
        start = self.start.checked(lambda text: statement.value_in(name, values, texts.typed_number(text), "start"))
        if not (form := self.form.currentData()):
            return name, values, start, None
        shown = range(values.low, values.high + 1)[:MAX_PLACES]
        self.places.setPlaceholderText(
            tr("left, right") if form == "count" or values.size == 2 else ", ".join(map(str, shown))
        )
        label = self.label.checked(lambda text: text and statement.short_name(text, name))
        given: dict[str, Any] = {"as": form, "label": label}
        given["places"] = [] if form == "level" else texts.typed_places(self.places.text())
        return name, values, start, self.places.checked(lambda _: statement.picture(name, values, given))


def _forms() -> dict[str, tuple[str, str]]:
    return {
        "": (tr("Value"), tr("The plain value.")),
        "level": (tr("Level"), tr("A level in a vessel.")),
        "token": (tr("Token"), tr("A token, with a place for each value.")),
        "count": (tr("Count"), tr("So many are in the first place, and the rest are in the second.")),
        "boat": (tr("Boat"), tr("A token that carries whatever moves with it between two places.")),
        "disc": (tr("Disc"), tr("A token that stacks on a peg. The first disc is the smallest.")),
    }


class MoveLine(QAbstractButton):
    """A move in one line. It opens on a click or a key."""

    def __init__(self) -> None:
        super().__init__()
        self.detail, self.wrong = "", False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() + 6)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rect, metrics = theme.current(), self.rect().adjusted(6, 0, -4, 0), self.fontMetrics()
        split = min(rect.width() // 2, 8 * metrics.height())
        with QPainter(self) as qp:
            if self.wrong or self.underMouse() or self.hasFocus():
                qp.setRenderHint(QPainter.RenderHint.Antialiasing)
                qp.setPen(Qt.PenStyle.NoPen)
                qp.setBrush(colours.tint(colours.bad if self.wrong else colours.accent))
                qp.drawRoundedRect(self.rect(), 5, 5)
            for text, colour, box in (
                (
                    self.text(),
                    colours.bad if self.wrong else colours.text,
                    rect.adjusted(0, 0, split - rect.width(), 0),
                ),
                (self.detail, colours.muted, rect.adjusted(split + 6, 0, 0, 0)),
            ):
                qp.setPen(colour)
                short = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
                qp.drawText(box, Qt.AlignmentFlag.AlignVCenter, short)


class MoveRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.line, self.fields = MoveLine(), QFrame()
        self.fields.setProperty("tone", "info")
        self.name = Entry(tr("Name of the move"))
        self.when = Entry(tr("Condition"), tr("always"), tr("The move can be made only where this is true."))
        tip = tr("New values, with semicolons between. All are worked out from the old values.")
        self.then = Entry(tr("Effect"), "a = a + 1;  b = 0", tip)
        tip = tr("One move for each value. Formulas can use the name, and {m} in the move's name is filled in.")
        self.each = Entry(tr("For each"), tr("optional, such as m = 0..2"), tip)
        self.cost = Entry(tr("Cost"), "1")
        self.earlier = icon_button("chevron-up", tr("Try this move earlier"), "muted")
        self.copy = icon_button("copy", tr("Copy the move"), "muted")
        self.remove = icon_button("trash", tr("Delete the move"), "muted")
        first, last = QHBoxLayout(), QHBoxLayout()
        first.addWidget(self.name)
        for button in (self.earlier, self.copy, self.remove):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            first.addWidget(button)
        last.addWidget(self.each, 3)
        last.addWidget(plain_label(f" {tr('Cost')} ", "muted"))
        last.addWidget(self.cost, 2)
        grid = QGridLayout(self.fields)
        grid.setContentsMargins(6, 4, 4, 4)
        grid.setSpacing(3)
        for line, title in enumerate((tr("Name"), tr("When"), tr("Then"), tr("For"))):
            grid.addWidget(plain_label(title + " ", "muted"), line, 0)
        grid.addLayout(first, 0, 1)
        grid.addWidget(self.when, 1, 1)
        grid.addWidget(self.then, 2, 1)
        grid.addLayout(last, 3, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.line)
        column.addWidget(self.fields)
        self.set_open(False)

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.name, self.when, self.then, self.each, self.cost

    @property
    def is_open(self) -> bool:
        return self.line.isHidden()

    def set_open(self, is_open: bool) -> None:
        self.fields.setVisible(is_open)
        self.line.setVisible(not is_open)

    def show_rule(self, rule: Rule, unnamed: str) -> None:
        shown = (
            "" if rule.name == unnamed else rule.name,
            rule.when,
            texts.then_text(rule),
            texts.for_text(rule.each),
            rule.cost,
        )
        for entry, text in zip(self.entries, shown, strict=True):
            entry.show_text(text)

    def read(self, variables: Sequence[str], unnamed: str) -> Rule:
        self.name.setPlaceholderText(unnamed)
        name = self.name.checked(lambda text: statement.short_name(text or unnamed, ""))
        each = self.each.checked(lambda text: statement.ranges(texts.typed_ranges(text), name, variables))
        given = tuple(assignment[:2] for assignment in texts.assignments(self.then.text()))
        then = self.then.checked(lambda _: statement.assignments(given, name))
        rule = Rule(name, then, self.when.text().strip(), self.cost.text().strip(), each)
        self.line.setText(name)
        self.line.detail = rule_text(rule)
        self.line.setToolTip(plain_tip(self.line.detail))
        return rule

    def blame(self, mistake: InputError) -> None:
        part, _, variable = mistake.facts["field"]
        if part != "then":
            (self.when if part == "when" else self.cost).blame(mistake)
            return
        found = next(each for each in texts.assignments(self.then.text()) if each.variable == variable)
        at = found.formula_at if mistake.facts.get("end") else found.variable_at
        self.then.blame(mistake, at, len(variable))
