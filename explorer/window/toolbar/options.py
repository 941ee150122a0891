"""The popover with the rest of a method: limits, direction, modes and conventions. Changes apply at once."""

import dataclasses
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from explorer.i18n import tr
from explorer.kind_view import directions_text
from explorer.state.document import Document
from explorer.state.method_options import applicable
from explorer.widgets.choice import Choice
from explorer.widgets.icons import icon_button, set_icon
from explorer.widgets.labels import plain_label
from explorer.wording.names import number_of, preset_name, preset_of
from search.methods.method import DIRECTION_ORDERS, MAX_WEIGHT, PRESETS, Method
from search.problems.problem import Problem

Field = Choice | QCheckBox | QSpinBox | QDoubleSpinBox
LARGEST = 2_000_000_000
USUAL_CONVENTIONS = ("ties", "successor_order")  # Most homework differs in these, so they are not under Details.


def _plain(method: Method) -> Method:
    """Only what the toolbar itself shows."""
    number = {name: getattr(method, name)} if (name := number_of(method)) else {}
    return Method(algorithm=method.algorithm, heuristic=method.heuristic, **number)


def has_options(method: Method) -> bool:
    return method != _plain(method)


def _limit(name: str, unset: str) -> QSpinBox:
    """A whole number, or one step below zero for None."""
    box = QSpinBox(minimum=-1, maximum=LARGEST)
    box.setSpecialValueText(unset)
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    box.setGroupSeparatorShown(True)
    return box


def _method_fields() -> dict[str, Field]:
    weight = QDoubleSpinBox(maximum=MAX_WEIGHT, decimals=3, singleStep=0.5)
    weight.setKeyboardTracking(False)
    weight.setAccessibleName(tr("Weight of h"))
    directions = {"forward": tr("From the start"), "backward": tr("From the goal"), "both": tr("From both ends")}
    return {
        "direction": Choice(tr("Direction"), directions),
        "depth_limit": _limit(tr("Depth limit"), tr("No limit")),
        "weight": weight,
        "max_nodes": _limit(tr("Node budget"), tr("As memory allows")),
        "manual": QCheckBox(tr("Manual: I pick the node to expand")),
        "informed": QCheckBox(tr("Skip moves that no optimal plan needs")),
        "exhaust": QCheckBox(tr("Search even if there is no solution")),
    }


def _successor_orders(problem: Problem, chosen: str) -> dict[str, str]:
    orders = {"given": tr("As given"), "reversed": tr("Reversed"), "alphabetical": tr("Alphabetical")}
    offered = [order for order in DIRECTION_ORDERS if problem.notation().directions or order == chosen]
    return orders | {order: f"{order}: {directions_text(order)}" for order in offered}


def _convention_fields() -> dict[str, Field]:
    goal_tests = {
        "default": tr("Usual for the method"),
        "generation": tr("On generation"),
        "selection": tr("On selection"),
    }
    repeats = {
        "all": tr("OPEN and CLOSED"),
        "closed": tr("CLOSED only"),
        "path": tr("The node's own path"),
        "none": tr("Nothing (tree search)"),
    }
    ties = {
        "default": tr("Goal, smaller h, oldest"),
        "oldest": tr("Oldest"),
        "newest": tr("Newest"),
        "alphabetical": tr("Alphabetical"),
    }
    return {
        "goal_test": Choice(tr("Goal test"), goal_tests),
        "repeats": Choice(tr("Check repeats against"), repeats),
        "ties": Choice(tr("Ties in f"), ties),
        "successor_order": Choice(tr("Successor order")),
        "reopen": QCheckBox(tr("Reopen a closed node on a cheaper path")),
        "move_to_front": QCheckBox(tr("Move a repeat on OPEN to the front")),
    }


def _form(fields: dict[str, Field]) -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for field in fields.values():
        if isinstance(field, QCheckBox):
            form.addRow(field)
        else:
            form.addRow(field.accessibleName(), field)
    return form


def _show(field: Field, value: Any) -> None:
    field.blockSignals(True)
    if isinstance(field, Choice):
        field.show_value(value)
    elif isinstance(field, QCheckBox):
        field.setChecked(value)
    else:
        field.setValue(-1 if value is None else min(value, LARGEST))
    field.blockSignals(False)


def _changes(field: Field) -> Any:
    if isinstance(field, Choice):
        return field.chosen
    return field.toggled if isinstance(field, QCheckBox) else field.valueChanged


class OptionsPopover(QFrame):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setProperty("role", "popover")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setAccessibleName(tr("Options"))
        self._document = document
        self.fields, self.conventions = _method_fields(), _convention_fields()
        presets = {name: preset_name(name) for name in PRESETS}
        self.preset = Choice(tr("Conventions"), presets)
        self.preset.setPlaceholderText(preset_name(None))
        self.more = icon_button("chevron-right", tr("Details"))
        self.more.setCheckable(True)
        self.defaults = QPushButton(tr("Back to defaults"))
        self._details = QWidget()
        self._lay_out()
        for name, field in self.fields.items():
            _changes(field).connect(partial(self._set_field, name))
        for name, field in self.conventions.items():
            _changes(field).connect(partial(self._set_convention, name))
        self.preset.chosen.connect(self._choose_preset)
        self.more.toggled.connect(self._show_details)
        self.defaults.clicked.connect(self._reset)
        document.changed.connect(self._follow_document)
        self._show_details(False)
        self._follow_document()

    def open_under(self, button: QWidget) -> None:
        self.adjustSize()
        window = button.window()
        corner = button.mapTo(window, QPoint(button.width() // 2 - self.width() // 2, button.height() + 6))
        corner.setX(max(0, min(corner.x(), window.width() - self.width())))
        self.move(window.mapToGlobal(corner))
        self.show()
        self.fields["direction"].setFocus()

    def _lay_out(self) -> None:
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        rest = dict(self.conventions)
        usual = {name: rest.pop(name) for name in USUAL_CONVENTIONS}
        self._details.setLayout(_form(rest))
        row = QHBoxLayout()
        row.addWidget(self.preset, 1)
        row.addWidget(self.more)
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 12, 14, 12)
        column.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        column.addStrut(380)
        column.addLayout(_form(self.fields))
        column.addSpacing(6)
        column.addWidget(plain_label(tr("Conventions"), "heading"))
        column.addLayout(row)
        column.addLayout(_form(usual))
        column.addWidget(self._details)
        column.addSpacing(6)
        column.addWidget(self.defaults, 0, Qt.AlignmentFlag.AlignRight)

    def _show_details(self, shown: bool) -> None:
        self._details.setVisible(shown)
        set_icon(self.more, "chevron-down" if shown else "chevron-right")

    def _follow_document(self) -> None:
        method = self._document.method
        order = self.conventions["successor_order"]
        assert isinstance(order, Choice)
        order.set_options(_successor_orders(self._document.problem, method.conventions.successor_order))
        for name, field in self.fields.items():
            _show(field, getattr(method, name))
            field.setEnabled(applicable(method).get(name, True))
        for name, field in self.conventions.items():
            _show(field, getattr(method.conventions, name))
            field.setEnabled(name == "successor_order" or method.takes(name))
        direction = self.fields["direction"]
        assert isinstance(direction, Choice)
        direction.allow("both", method.takes("both"))
        ties = self.conventions["ties"]
        assert isinstance(ties, Choice)
        ties.allow("alphabetical", self._document.problem.has_named_states)
        self.fields["informed"].setVisible(self._document.problem.has_informed_operator or method.informed)
        self.preset.show_value(preset_of(method))
        self.defaults.setEnabled(has_options(method))

    def _edit(self, **fields: Any) -> None:
        self._document.edit_method(tr("Change the options"), **fields)

    def _set_field(self, name: str, value: Any) -> None:
        self._edit(**{name: None if value == -1 else round(value, 3) if name == "weight" else value})

    def _set_convention(self, name: str, value: Any) -> None:
        self._edit(conventions=dataclasses.replace(self._document.method.conventions, **{name: value}))

    def _choose_preset(self, name: str) -> None:
        self._edit(conventions=PRESETS[name])

    def _reset(self) -> None:
        self._edit(**vars(_plain(self._document.method)))
