"""Typing a formula: a field with completion, help and errors that point at the place."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QStringListModel, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QKeySequence, QTextCharFormat
from PySide6.QtWidgets import (
    QApplication,
    QCompleter,
    QHBoxLayout,
    QLineEdit,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from explorer.i18n import tr
from explorer.widgets import theme
from explorer.widgets.icons import icon_button
from explorer.widgets.keys import key_for
from explorer.widgets.labels import plain_label
from explorer.wording.errors import describe
from explorer.wording.errors.formulas import causes
from explorer.wording.formulas import examples_for, help_html
from search.errors import InputError
from search.formulas.syntax import FUNCTIONS, MAX_LENGTH, Names

if TYPE_CHECKING:
    from search.problems.problem import Problem

PAUSE_MS = 700
_WORD_BEFORE = re.compile(r"(?<![\w.])[^\W\d]\w*$")


class FormulaEdit(QLineEdit):
    """Completes the word at the cursor, and underlines a range of its text."""

    focused = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setMaxLength(2 * MAX_LENGTH)
        self._words = QStringListModel(self)
        self.suggestions = QCompleter(self._words, self)
        self.suggestions.setWidget(self)
        self.suggestions.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.suggestions.activated.connect(self._complete)
        self.textEdited.connect(self._suggest)

    def set_words(self, words: list[str]) -> None:
        self._words.setStringList(words)

    def underline(self, start: int, end: int) -> None:
        """A line edit takes formats only from an input method, at places counted from the cursor."""
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(theme.current().bad)
        look.setBackground(theme.current().tint(theme.current().bad))
        look.setForeground(theme.current().bad)
        kind = QInputMethodEvent.AttributeType.TextFormat
        marks = [QInputMethodEvent.Attribute(kind, start - self.cursorPosition(), end - start, look)] * (end > start)
        QApplication.sendEvent(self, QInputMethodEvent("", marks))

    def _word(self) -> str:
        found = _WORD_BEFORE.search(self.text()[: self.cursorPosition()])
        return found.group() if found else ""

    def _suggest(self, *_: object, always: bool = False) -> None:
        word, popup = self._word(), self.suggestions.popup()
        assert popup is not None
        self.suggestions.setCompletionPrefix(word)
        # A whole name needs no completing, and Enter must then accept the formula.
        if not (always or word) or word in self._words.stringList() or not self.suggestions.completionCount():
            popup.hide()
            return
        place = self.cursorRect()
        place.setBottom(self.height())
        place.setWidth(popup.sizeHintForColumn(0) + 40)
        self.suggestions.complete(place)
        popup.setCurrentIndex(self.suggestions.completionModel().index(0, 0))

    def _complete(self, word: str) -> None:
        self.cursorBackward(True, len(self._word()))
        self.insert(word)

    def event(self, event: QEvent) -> bool:
        popup = self.suggestions.popup() if event.type() == QEvent.Type.KeyPress else None
        if isinstance(event, QKeyEvent) and popup is not None:
            chooses = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape)
            if popup.isVisible() and chooses:
                event.ignore()  # The completer then takes the key.
                return False
            if QKeySequence(event.keyCombination()) == key_for("Ctrl+Space"):
                self._suggest(always=True)
                return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()


class FormulaHelp(QTextBrowser):
    """The reference card of a field. A click on a name or an example inserts it there."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._field: FormulaField | None = None
        self.setOpenLinks(False)
        self.setAccessibleName(tr("Help on formulas"))
        self.anchorClicked.connect(self._insert)

    def explain(self, field: FormulaField) -> None:
        self._field = field
        self.document().setDefaultStyleSheet(f"a {{ color: {theme.current().accent.name()} }}")
        self.setHtml(help_html(field.problem, field.role, field.names) if field.problem else "")

    def _insert(self, link: QUrl) -> None:
        if self._field is not None:
            self._field.edit.insert(link.path(QUrl.ComponentFormattingOption.FullyDecoded))
            if self.isWindow():
                self.hide()
            self._field.edit.setFocus()


class FormulaField(QWidget):
    """A formula for "h" or for "f". `accepted` carries a valid one, or "" for none."""

    accepted = Signal(str)
    edited = Signal()

    def __init__(self, role: str, parent: QWidget | None = None, *, help_button: bool = True) -> None:
        super().__init__(parent)
        self.role = role
        self.problem: Problem | None = None
        self.names = Names((), (), ())
        self.error: InputError | None = None
        self.edit = FormulaEdit()
        self.edit.setAccessibleName(tr("Formula for {name}", name=role))
        self.edit.textChanged.connect(self._on_text_changed)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._check)
        self.edit.editingFinished.connect(self._accept)
        self.message = plain_label(role="bad", wrap=True)
        self.message.hide()
        self.help = FormulaHelp(self)
        self.help.setWindowFlags(Qt.WindowType.Popup)
        self.help_button = icon_button("info", tr("Help on formulas"))
        self.help_button.clicked.connect(self._show_help)
        self.setFocusProxy(self.edit)

        line = QHBoxLayout()
        line.addWidget(self.edit, 1)
        line.addWidget(self.help_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        layout.addLayout(line)
        layout.addWidget(self.message)
        self.help_button.setVisible(help_button)

    def set_problem(self, problem: Problem) -> None:
        from search.formulas.model import names_for  # Loads Numba, as the problem already has.

        self.problem, self.names = problem, names_for(problem, self.role)
        words = [name for group in self.names for name in group] + [f"{function}(" for function in FUNCTIONS]
        self.edit.set_words(list(dict.fromkeys(words)))
        self.edit.setPlaceholderText(examples_for(problem, self.role)[0])
        self._check()

    def set_formula(self, text: str) -> None:
        self.edit.setText(text)
        self._check()

    def formula(self) -> str:
        return self.edit.text().strip()

    def is_valid(self) -> bool:
        self._check()
        return self.error is None

    def show_error(self, error: InputError | None) -> None:
        """Also for a mistake that showed only when the formula ran."""
        self.error = error
        self.message.setVisible(error is not None)
        if error is None:
            self.message.clear()
        elif error.code in causes():
            self.message.setText(causes()[error.code].format(**error.facts))
        else:
            self.message.setText(describe(error))
        self.edit.setAccessibleDescription(self.message.text())
        if not self.edit.hasSelectedText():  # An input method's event would replace the selection.
            shift = len(self.edit.text()) - len(self.edit.text().lstrip())
            start, end = (error.facts.get(name, 0) if error else 0 for name in ("start", "end"))
            self.edit.underline(start + shift, end + shift)

    def mistake_in(self, text: str) -> InputError | None:
        from search.formulas.model import check

        try:
            if self.problem is not None and text:
                check(self.problem, text, self.role)
        except InputError as mistake:
            return mistake
        return None

    def _on_text_changed(self) -> None:
        """A half-typed formula is nearly always wrong, so a complaint waits for a pause. Praise doesn't."""
        self._pause.start(PAUSE_MS if self.mistake_in(self.formula()) else 0)

    def _check(self) -> None:
        self._pause.stop()
        self.show_error(self.mistake_in(self.formula()))
        self.edited.emit()

    def _accept(self) -> None:
        if self.is_valid():
            self.accepted.emit(self.formula())

    def _show_help(self) -> None:
        self.help.explain(self)
        room = self.screen().availableGeometry()
        self.help.resize(560, min(480, room.height()))
        corner = self.mapToGlobal(self.rect().bottomLeft())
        self.help.move(min(corner.x(), room.right() - 560), min(corner.y(), room.bottom() - self.help.height()))
        self.help.show()
