"""The fields of a request for exercises."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from explorer.classroom.exercises.words import twist_name
from explorer.documents.paper import paper_class
from explorer.i18n import tr
from explorer.views.method_number import MethodNumber
from explorer.widgets.containers import row
from explorer.widgets.labels import plain_label
from explorer.widgets.side_window import button, spin_box
from explorer.wording.names import ENTRIES, algorithm_name, entry_of, heuristic_name, kind_name
from search.exercises import RECIPES, TWISTS, Request
from search.exercises.effort import MAX_NODES
from search.exercises.request import MAX_COUNT
from search.methods.method import Conventions, Method


def _fill(box: QComboBox, values: Iterable[Any], name: Any) -> QComboBox:
    box.clear()
    for value in values:
        box.addItem(name(value), value)
    return box


def _choose(box: QComboBox, value: str | None) -> None:
    """A set from the command line may have a heuristic that the form doesn't offer."""
    if value and box.findData(value) < 0:
        box.addItem(heuristic_name(value), value)
    box.setCurrentIndex(max(0, box.findData(value)))


class RequestForm(QWidget):
    changed = Signal()
    roster_wanted = Signal()

    def __init__(self, kind: str, conventions: Conventions) -> None:
        super().__init__()
        self._method = Method(conventions=conventions)  # It holds what the form has no field for.
        self._roster: tuple[str, ...] = ()
        self.roster_button = button(tr("Open…"), self.roster_wanted.emit, "Ctrl+R")
        self.roster_button.setToolTip(tr("Students' names: one a line, or a table with a column of them"))
        self.no_roster_button = button(tr("Remove"), lambda: self.set_roster(()))
        self.kind = _fill(QComboBox(), RECIPES, kind_name)
        self.kind.setCurrentIndex(max(0, self.kind.findData(kind)))
        self.twist = _fill(QComboBox(), (None, *TWISTS), twist_name)
        self.algorithm = _fill(QComboBox(), (None, *ENTRIES), algorithm_name)
        self.number = MethodNumber()
        self.heuristic = QComboBox()
        self.moves = spin_box(tr("Optimal moves"), 1, 99, 6)
        self.count = spin_box(tr("How many"), 1, MAX_COUNT, 10)
        self.seed = spin_box(tr("Seed"), 0, 999_999_999, 1)
        self._numbers = (self.moves, self.count, self.seed)
        self.own_size, self.limited = QCheckBox(), QCheckBox(tr("Expansions"))
        self.sizes = (spin_box(tr("Size"), 1, 99, 3), spin_box(tr("Size"), 1, 99, 3))
        self.range = (spin_box(tr("At least"), 0, MAX_NODES, 5), spin_box(tr("At most"), 0, MAX_NODES, 15))
        self._times = plain_label("×")
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("Problems"), self.kind)
        form.addRow(tr("Optimal moves"), self.moves)
        form.addRow(tr("Roster"), row(self.roster_button, self.no_roster_button, None))
        form.addRow(tr("How many"), self.count)
        form.addRow(tr("Seed"), self.seed)
        form.addRow(tr("Twist"), self.twist)
        form.addRow(tr("Method"), self.algorithm)
        form.addRow("", self.number)
        form.addRow(tr("Heuristic"), self.heuristic)
        form.addRow(self.own_size, row(self.sizes[0], self._times, self.sizes[1], None))
        form.addRow(self.limited, row(self.range[0], plain_label("–"), self.range[1], None))
        form.addRow(plain_label(tr("The conventions are those chosen in the main window."), "muted", wrap=True))
        self._form = form
        self._show_number()
        self.algorithm.currentIndexChanged.connect(self._show_number)
        self._on_kind()
        self.kind.currentIndexChanged.connect(self._on_kind)
        for box in (self.twist, self.algorithm, self.heuristic):
            box.currentIndexChanged.connect(self._on_changed)
        for spin in (*self._numbers, *self.sizes, *self.range, self.number):
            spin.valueChanged.connect(self._on_changed)
        for check in (self.own_size, self.limited):
            check.setMinimumHeight(self.seed.sizeHint().height())  # A form centres only real labels on their fields.
            check.toggled.connect(self._on_changed)

    def request(self) -> Request:
        kind = self.kind.currentData()
        spins = self.sizes[: len(RECIPES[kind].sizes)]
        size = tuple(spin.value() for spin in spins) if self.own_size.isChecked() else ()
        expansions = (self.range[0].value(), self.range[1].value()) if self.limited.isChecked() else None
        heuristic = self.heuristic.currentData() if self.heuristic.isEnabled() else None
        fields: dict[str, Any] = self.number.fields()
        method = replace(self._listed_method(), heuristic=heuristic, **fields)
        numbers = (self.moves.value(), self.count.value(), self.seed.value())
        return Request(kind, *numbers, size, expansions, self.twist.currentData(), method, self._roster)

    def set_request(self, request: Request) -> None:
        method, size = request.method, RECIPES[request.kind].full_size(request.size, request.moves)
        self._method = method
        _choose(self.kind, request.kind)
        _choose(self.twist, request.twist)
        _choose(self.algorithm, entry_of(method))
        self._show_number()
        _choose(self.heuristic, method.heuristic)
        self.own_size.setChecked(bool(size))
        self.limited.setChecked(bool(request.expansions))
        numbers = (request.moves or self.moves.value(), request.count, abs(request.seed))
        for spins, values in ((self._numbers, numbers), (self.sizes, size), (self.range, request.expansions or ())):
            for spin, value in zip(spins, values, strict=False):
                spin.setValue(min(value, spin.maximum()))
        self.set_roster(request.roster)

    def set_roster(self, roster: tuple[str, ...]) -> None:
        self._roster = roster
        self.count.setValue(len(roster) or self.count.value())
        self._on_changed()

    def set_conventions(self, conventions: Conventions) -> None:
        if conventions != self._method.conventions:
            self._method = Method(conventions=conventions)
            self.changed.emit()

    def _listed_method(self) -> Method:
        entry, saved = self.algorithm.currentData(), self._method
        return (
            saved if entry == entry_of(saved) else replace(ENTRIES.get(entry, Method()), conventions=saved.conventions)
        )

    def _show_number(self) -> None:
        self.number.show_for(self._listed_method())
        self._form.setRowVisible(self.number, bool(self.number.fields()))

    def _on_kind(self) -> None:
        kind = self.kind.currentData()
        self.own_size.setChecked(False)
        self.own_size.setText(paper_class(kind).size_title())
        recipe = RECIPES[kind]
        self.moves.setMaximum(recipe.max_moves)
        for spin, limits in zip(self.sizes, recipe.sizes, strict=False):
            spin.setRange(*limits)
        for widget in (self._times, self.sizes[1]):
            widget.setVisible(len(recipe.sizes) == 2)
        _fill(self.heuristic, (None, *recipe.heuristics), heuristic_name)
        self._on_changed()

    def _on_changed(self) -> None:
        solvable, own_size = self.twist.currentData() != "no-solution", self.own_size.isChecked()
        self.moves.setEnabled(solvable)
        self.count.setEnabled(not self._roster)
        self.no_roster_button.setEnabled(bool(self._roster))
        algorithm = self.algorithm.currentData()
        self.heuristic.setEnabled(algorithm is None or ENTRIES[algorithm].uses_h)
        for spin in self.range:
            spin.setEnabled(self.limited.isChecked())
        usual = RECIPES[self.kind.currentData()].usual_size(self.moves.value() if solvable else None)
        for spin, value in zip(self.sizes, usual, strict=False):
            spin.setEnabled(own_size)
            with QSignalBlocker(spin):
                spin.setValue(spin.value() if own_size else value)
        self.changed.emit()
