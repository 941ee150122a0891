"""Choosing a heuristic or a method for an experiment."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.state.document import Document
from explorer.views.formula.field import FormulaField
from explorer.views.method_number import MethodNumber
from explorer.widgets.choice import Choice
from explorer.wording.names import ENTRIES, algorithm_name, heuristic_name
from search.methods.method import Method
from search.problems.problem import Problem

FORMULA = ""
CURRENT = "current"
TOP = Qt.AlignmentFlag.AlignTop


def usual_heuristic(problem: Problem) -> str:
    return problem.best_heuristic if problem.default_heuristic == "best" else problem.default_heuristic


def current_heuristic(document: Document) -> str:
    """That of the main window's method, or else the kind's usual one."""
    heuristic = document.method.heuristic
    return document.problem.best_heuristic if heuristic == "best" else heuristic or usual_heuristic(document.problem)


def weaker_heuristic(problem: Problem, other: str) -> str:
    """A natural rival for `other`."""
    names = [name for name in ("misplaced", "manhattan", "zero") if name in problem.heuristic_names and name != other]
    return names[0] if names else usual_heuristic(problem)


def _uses_h(algorithm: str) -> bool:
    return algorithm in ENTRIES and ENTRIES[algorithm].uses_h


def algorithm_options() -> dict[str, str]:
    return {name: algorithm_name(name) for name in ENTRIES} | {CURRENT: tr("As in the main window")}


def picked_method(document: Document, algorithm: str, heuristic: str | None, number: MethodNumber | None) -> Method:
    """`algorithm` is one of `algorithm_options`. The conventions are the main window's."""
    if algorithm == CURRENT:
        return document.method
    fields: dict[str, Any] = number.fields() if number else {}
    heuristic = heuristic if _uses_h(algorithm) else None
    return replace(ENTRIES[algorithm], heuristic=heuristic, conventions=document.method.conventions, **fields)


class HeuristicPicker(QWidget):
    """A list of the built-ins and the formulas written so far. Its last entry opens a field for another."""

    changed = Signal()

    def __init__(self, document: Document, name: str) -> None:
        super().__init__()
        self._document = document
        document.formulas_changed.connect(self._list_heuristics)
        self.choice = Choice(name)
        self.choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.choice.setMinimumContentsLength(16)
        self.choice.chosen.connect(self._on_chosen)
        self.field = FormulaField("h")
        self.field.accepted.connect(self._on_formula)
        self._reported: str | None = None
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.choice, 0, TOP)
        layout.addWidget(self.field, 100, TOP)
        layout.addStretch(1)

    def set_problem(self, problem: Problem, fallback: str) -> None:
        """Keep the choice if it suits this problem too."""
        before = self.heuristic()
        self.field.set_problem(problem)
        self._list_heuristics()
        suits = before in self.choice.values or (before == self.field.formula() and self.field.is_valid())
        self.set_heuristic(before if before and suits else fallback)

    def set_heuristic(self, heuristic: str) -> None:
        listed = heuristic in self.choice.values
        self.choice.show_value(heuristic if listed else FORMULA)
        self.field.setVisible(not listed)
        if not listed:
            self.field.set_formula(heuristic)
        self._reported = heuristic

    def heuristic(self) -> str | None:
        """None while the formula is missing or wrong."""
        if not self.choice.values:
            return None
        return self.choice.value or (self.field.formula() if self.field.is_valid() else None) or None

    def _list_heuristics(self) -> None:
        if self.field.problem is not None:
            chosen = self.choice.value if self.choice.values else None
            names = self._document.heuristics_for(self.field.problem)
            self.choice.set_options(
                {name: heuristic_name(name, self.field.problem) for name in names} | {FORMULA: tr("Formula…")}
            )
            self.choice.show_value(chosen if chosen in names else FORMULA)
            if chosen and chosen not in names:  # It has made way for a newer formula.
                self.set_heuristic(chosen)

    def _on_chosen(self, name: str) -> None:
        self.field.setVisible(name == FORMULA)
        if name == FORMULA:
            self.field.setFocus()
        self._on_formula()

    def _on_formula(self) -> None:
        if self.heuristic() != self._reported:
            self._reported = self.heuristic()
            self._document.remember_formula(self._reported)
            self.changed.emit()


class MethodPicker(QWidget):
    """An algorithm with its heuristic, under the conventions of the main window; or that window's whole method."""

    changed = Signal()

    def __init__(self, document: Document, algorithm: str, heuristic: str) -> None:
        super().__init__()
        self._document = document
        self.algorithm = Choice(tr("Method"), algorithm_options())
        self.algorithm.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.algorithm.setMinimumContentsLength(8)
        self.algorithm.show_value(algorithm)
        self.algorithm.chosen.connect(self._on_chosen)
        self.picker = HeuristicPicker(document, tr("Heuristic"))
        self.picker.choice.setMinimumContentsLength(8)
        self.picker.changed.connect(self.changed)
        # Lanes are narrow, so the formula goes under both lists.
        self.picker.setParent(self)
        self.picker.hide()
        self.number = MethodNumber()
        self.number.valueChanged.connect(self.changed)
        lists = QHBoxLayout()
        for widget, stretch in ((self.algorithm, 1), (self.number, 0), (self.picker.choice, 1)):
            lists.addWidget(widget, stretch)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(lists)
        layout.addWidget(self.picker.field)
        self._show_number()
        self.picker.set_problem(document.problem, heuristic)
        self._show_heuristic()

    def method(self) -> Method | None:
        """None while it lacks a heuristic that it needs."""
        algorithm, heuristic = self.algorithm.value, self.picker.heuristic()
        if _uses_h(algorithm) and heuristic is None:
            return None
        return picked_method(self._document, algorithm, heuristic, self.number)

    def follow_problem(self) -> None:
        self.picker.set_problem(self._document.problem, usual_heuristic(self._document.problem))
        self._show_heuristic()

    def _show_heuristic(self) -> None:
        used, choice = _uses_h(self.algorithm.value), self.picker.choice
        choice.setVisible(used)
        self.picker.field.setVisible(used and choice.value == FORMULA)

    def _show_number(self) -> None:
        self.number.show_for(ENTRIES.get(self.algorithm.value, Method()))

    def _on_chosen(self) -> None:
        self._show_number()
        self._show_heuristic()
        self.changed.emit()
