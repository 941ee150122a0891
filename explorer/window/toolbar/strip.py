"""The strip under the menus: the kind of problem, the method, and the transport."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from explorer.i18n import tr
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.views.method_number import MethodNumber
from explorer.widgets.choice import Choice
from explorer.widgets.labels import plain_tip
from explorer.window.menu_bar import Menus
from explorer.window.toolbar.options import OptionsPopover, has_options
from explorer.window.toolbar.transport import Transport, tool_button
from explorer.wording.names import (
    DEPTH_LIMITED,
    ENTRIES,
    entry_name,
    entry_of,
    heuristic_name,
    heuristic_names,
    kind_name,
)
from search.methods.method import Method

FORMULA = object()
_Style = Qt.ToolButtonStyle
# The looks of the kinds' buttons and of Options, from the widest to the narrowest. None is one list of the kinds.
LOOKS = (
    (_Style.ToolButtonTextBesideIcon, _Style.ToolButtonTextBesideIcon),
    (_Style.ToolButtonTextOnly, _Style.ToolButtonTextBesideIcon),
    (_Style.ToolButtonTextOnly, _Style.ToolButtonIconOnly),
    (None, _Style.ToolButtonTextBesideIcon),
    (None, _Style.ToolButtonIconOnly),
)


class Toolbar(QWidget):
    def __init__(
        self, document: Document, run: Run, menus: Menus, switch_kind: Callable[[str], object], kinds: list[str]
    ) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._document, self._switch_kind = document, switch_kind
        self._popover: OptionsPopover | None = None
        self.transport = Transport(run, menus)
        menus["search"].addSeparator()
        self.kinds = {kind: self._add_kind(menus, kind, number) for number, kind in enumerate(kinds, 1)}
        self._kind_buttons = {kind: tool_button(action) for kind, action in self.kinds.items()}
        self.kind = Choice(tr("Kind of problem"), {kind: kind_name(kind) for kind in kinds})
        self.kind.reserve_room(map(kind_name, kinds))
        self.kind.chosen.connect(self._choose_kind)
        names = {name: entry_name(name) for name in (None, *ENTRIES)}
        self.algorithm, self.heuristic = Choice(tr("Method"), names), Choice(tr("Heuristic"))
        self.algorithm.reserve_room(names.values())
        self.number = MethodNumber()
        self.number.valueChanged.connect(self._set_number)
        self.heuristic.reserve_room([tr("Default heuristic"), *heuristic_names().values()])
        menus.add("search", tr("Choose the method"), "Alt+M", partial(_drop_down, self.algorithm))
        menus.add("search", tr("Choose the heuristic"), "Alt+U", partial(_drop_down, self.heuristic))
        self.options = menus.add("search", tr("Options"), "Alt+O", self.show_options, "options")
        self._options_button = tool_button(self.options)
        self._lay_out()
        self.algorithm.chosen.connect(self._choose_algorithm)
        self.heuristic.chosen.connect(self._choose_heuristic)
        document.changed.connect(self._follow_document)
        document.formulas_changed.connect(self._list_heuristics)
        self._follow_document()

    def show_options(self) -> OptionsPopover:
        self._popover = self._popover or OptionsPopover(self._document, self)
        self._popover.open_under(self._options_button)
        return self._popover

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._label_buttons()

    def _add_kind(self, menus: Menus, kind: str, number: int) -> QAction:
        action = menus.add("kind", kind_name(kind), f"Ctrl+{number}", partial(self._choose_kind, kind), kind)
        action.setCheckable(True)
        return action

    def _lay_out(self) -> None:
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 3, 8, 6)
        row.setSpacing(3)
        # The labels give way before the window is stopped from shrinking.
        self.setMinimumWidth(940)
        for button in self._kind_buttons.values():
            row.addWidget(button)
        row.addWidget(self.kind)
        row.addStretch(1)
        row.addSpacing(10)
        self.kind.setMinimumWidth(110)
        for choice in (self.algorithm, self.heuristic):
            choice.setMinimumWidth(130)
            row.addWidget(choice)
            row.addSpacing(3)
        row.insertWidget(row.indexOf(self.algorithm) + 1, self.number)
        self.algorithm.setToolTip(plain_tip(tr("Method")))
        self.heuristic.setToolTip(plain_tip(tr("Heuristic")))
        row.addWidget(self._options_button)
        row.addSpacing(10)
        row.addStretch(1)
        row.addWidget(self.transport)

    def _label_buttons(self) -> None:
        """Take the widest look that leaves the method and the heuristic room for their whole names."""
        for kinds, options in LOOKS:
            for button in self._kind_buttons.values():
                button.setVisible(kinds is not None)
                button.setToolButtonStyle(kinds or _Style.ToolButtonTextOnly)
            self.kind.setVisible(kinds is None)
            self._options_button.setToolButtonStyle(options)
            if self.sizeHint().width() <= self.width():
                return

    def _follow_document(self) -> None:
        problem, method = self._document.problem, self._document.method
        for kind, action in self.kinds.items():
            action.setChecked(kind == problem.kind)
        self.kind.show_value(problem.kind)
        self.algorithm.show_value(entry_of(method))
        was_hidden = self.number.isHidden()
        self.number.show_for(method)
        if self.number.isHidden() != was_hidden:
            self._label_buttons()
        self._list_heuristics()
        # Options in force are out of sight, so their button shows that there are some.
        self._options_button.setCheckable(has_options(method))
        self._options_button.setChecked(has_options(method))
        self._options_button.update()  # Qt unchecks a button that stops being checkable, but doesn't repaint it.

    def _list_heuristics(self) -> None:
        problem, method = self._document.problem, self._document.method
        used = method.uses_h or method.algorithm is None
        self.heuristic.setEnabled(used)
        if not used:
            self.heuristic.set_options({None: tr("No heuristic")})
            return
        options: dict[object, str] = {None: tr("Default heuristic")}
        options |= {name: heuristic_name(name, problem) for name in (*problem.heuristic_names, "best")}
        options |= {name: heuristic_name(name, problem) for name in self._document.heuristics_for(problem)}
        if method.heuristic is not None:
            options.setdefault(method.heuristic, heuristic_name(method.heuristic))
        self.heuristic.set_options(options | {FORMULA: tr("Formula…")})
        self.heuristic.show_value(method.heuristic)

    def _choose_kind(self, kind: str) -> None:
        self._switch_kind(kind)
        self._follow_document()

    def _choose_algorithm(self, entry: str | None) -> None:
        """The depth limit comes and goes with its entry. Another method keeps the one that Options gave it."""
        method, chosen = self._document.method, ENTRIES[entry] if entry else Method()
        if entry == entry_of(method):
            return
        changed = replace(method, algorithm=chosen.algorithm)
        if DEPTH_LIMITED in (entry_of(method), entry_of(changed)) or entry == DEPTH_LIMITED:
            changed = replace(changed, depth_limit=chosen.depth_limit)
        self._document.edit_method(tr("Change the method"), **vars(changed))

    def _set_number(self) -> None:
        self._document.edit_method(tr("Change the options"), **self.number.fields())

    def _choose_heuristic(self, heuristic: object) -> None:
        if heuristic is FORMULA:
            from explorer.views.formula.dialog import FormulaDialog

            self.heuristic.show_value(self._document.method.heuristic)
            dialog = FormulaDialog(self._document, self.window())
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.show()
        else:
            self._document.edit_method(tr("Change the heuristic"), heuristic=heuristic)


def _drop_down(choice: Choice) -> None:
    if choice.isEnabled() and choice.isVisible():
        choice.setFocus()
        choice.showPopup()
