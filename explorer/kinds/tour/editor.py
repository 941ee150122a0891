"""The tour editor: cities on a map, and the table of their distances.

Dragging a city changes distances only while "Distances follow the map" is on. Typing one turns that off.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar

from explorer.editors.diagram.editor import DiagramEditor, drawn_positions
from explorer.editors.diagram.fields import Field, check_box, tool_button, typed_cost
from explorer.editors.diagram.positions import Point, fresh_name, renamed_point, with_point, without_point
from explorer.editors.diagram.view import DiagramView
from explorer.i18n import tr
from explorer.kinds.tour import edits
from explorer.kinds.tour.painter import is_symmetric, route_at, route_picture, tour_points
from explorer.kinds.tour.table import DistanceTable
from explorer.painters.base import Positions
from explorer.painters.diagram.layout import SPACING, as_positions
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.widgets.containers import row
from search.kinds.tour.limits import MAX_CITIES, MIN_CITIES
from search.kinds.tour.problem import Route, Tour

MAP, TABLE = range(2)


class TourMap(DiagramView):
    def edge_at(self, point: QPointF) -> None:
        """Roads can't be picked: they come and go with the route shown."""


class TourEditor(DiagramEditor):
    def __init__(self, document: Document, run: Run) -> None:
        super().__init__(document, run, TourMap())
        self._shown: tuple[Tour, object] | None = None
        self._points = np.zeros((0, 2))
        self._keep_distances = False  # The user turned "follow the map" off, though they agree.
        self._add_commands()
        self.table, self.name, self.tabs = DistanceTable(), Field(tr("Name"), 110), QTabBar()
        self._pages, self._fields = QStackedWidget(), QStackedWidget()
        for title, page in ((tr("Map"), self.canvas), (tr("Distances"), self.table)):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        follow, both, start, delete = (self.commands[name] for name in ("follow", "both", "start", "delete"))
        self._fields.addWidget(row(check_box(follow), None))
        self._fields.addWidget(row(self.name, check_box(start, tr("Start")), None, tool_button(delete)))
        self._fields.addWidget(row(check_box(both), None))
        self._fields.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.tabs.currentChanged.connect(self._on_tab)
        self.table.distances.typed.connect(self._set_distance)
        self.name.committed.connect(self._rename)
        self.name.done.connect(self.canvas.setFocus)
        self.canvas.opened.connect(self._edit_name)
        self.assemble(tr("Cities"), self._pages, self._fields, self.tabs, tool_button(self.commands["city"]))

    def _add_commands(self) -> None:
        self.command("city", tr("Add a city"), "N Ins", self._add_free_city, "plus")
        self.command("rename", tr("Rename"), "R Return Enter", self._edit_name)
        self.command("start", tr("Start here"), "S", self._set_start, checkable=True)
        self.command("delete", tr("Delete"), "Del Backspace", self._delete, "trash")
        self.separate()
        self.command("table", tr("Type distances"), "T", self._show_table)
        self.command("follow", tr("Distances follow the map"), "M", self._toggle_follow, checkable=True)
        self.command("both", tr("A typed distance applies both ways"), "B", self.show_picked, checkable=True)
        self.command("arrange", tr("Place the cities by their distances"), "Ctrl+L", self._arrange, "arrange")

    @property
    def _tour(self) -> Tour:
        return self.document.problem

    @property
    def _following(self) -> bool:
        return not self._keep_distances and edits.follows_map(self._tour, self.document.file.positions)

    def node_of(self, state: Route) -> str:
        return state[-1]

    def show_file(self, refit: bool = False) -> None:
        shown = (self._tour, self.document.file.positions)
        if refit:
            self._keep_distances = False
            self.commands["both"].setChecked(is_symmetric(self._tour))
        if shown != self._shown or refit:
            self._shown, self._points = shown, tour_points(*shown)
            self.table.show_tour(self._tour)
            self._draw(refit)
            self.show_picked()

    def show_search(self) -> None:
        # The run hears of an edit before this editor does.
        if self._shown is not None and self._shown[0] == self._tour:
            self._draw()

    def _draw(self, refit: bool = False) -> None:
        route, stroke = route_at(self.trace, self.run.step, self.run.selection if self.run.playhead is None else None)
        city = self.canvas.name if self.canvas.name in self._tour.cities else None
        self.canvas.show_diagram(*route_picture(self._tour, self._points, route, stroke, True, city), refit)
        self.canvas.setAccessibleDescription(self.canvas.name or self._tour.text(route))

    def show_picked(self) -> None:
        tour, name, following = self._tour, self.canvas.name, self._following
        self.commands["city"].setEnabled(len(tour.cities) < MAX_CITIES)
        self.commands["rename"].setEnabled(name is not None)
        self.commands["start"].setEnabled(name is not None)
        self.commands["delete"].setEnabled(name is not None and len(tour.cities) > MIN_CITIES)
        self.commands["arrange"].setEnabled(not following)
        self.commands["start"].setChecked(name == tour.start)
        self.commands["follow"].setChecked(following)
        self.name.show_text(name or "")
        in_table = self.tabs.currentIndex() == TABLE
        self._fields.setCurrentIndex(2 if in_table else int(name is not None))
        if in_table:
            self.hint.setText(tr("A cell is the distance from its row's city to its column's. Type to change it."))
        elif following:
            self.hint.setText(tr("Double-click to add a city. Dragging a city changes its distances."))
        else:
            self.hint.setText(tr("Double-click to add a city. Dragging a city keeps the distances in the table."))
        self._draw()

    def _on_tab(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self.show_picked()

    def _show_table(self) -> None:
        self.tabs.setCurrentIndex(TABLE)
        self.table.setFocus()

    def _edit_name(self) -> None:
        self.tabs.setCurrentIndex(MAP)
        self.name.begin()

    def _positions_with(self, name: str, point: Point) -> Positions:
        return {**drawn_positions(self.document.file, self.canvas.diagram), name: point}

    def move_node(self, name: str, point: Point) -> None:
        positions = self._positions_with(name, point)
        make = partial(edits.measured, self._tour, positions) if self._following else lambda: self._tour
        self.attempt(tr("Move a city"), make, with_point(name, point))

    def _add_free_city(self) -> None:
        self.add_node(self.canvas.free_spot())

    def add_node(self, point: Point) -> None:
        tour, following = self._tour, self._following
        name = fresh_name(tour.cities)
        positions = self._positions_with(name, point)
        make = (
            partial(edits.measured, tour, positions) if following else partial(edits.with_city, tour, name, positions)
        )
        if self.attempt(tr("Add a city"), make, with_point(name, point)):
            self.canvas.pick(len(tour.cities))
            if not following:
                self.hint.setText(tr("The distances of {city} are guessed from the map. Check them.", city=name))

    def _rename(self, new: str) -> None:
        if (old := self.canvas.name) is not None:
            self.attempt(tr("Rename"), partial(edits.renamed, self._tour, old, new), renamed_point(old, new))

    def _set_start(self) -> None:
        if (name := self.canvas.name) is not None:
            self.attempt(tr("Change the start"), partial(replace, self._tour, start=name))
            self.show_picked()

    def _delete(self) -> None:
        if (name := self.canvas.name) is not None:
            self.attempt(tr("Delete a city"), partial(edits.without_city, self._tour, name), without_point(name))

    def _set_distance(self, a: int, b: int, text: str) -> None:
        tour, both = self._tour, self.commands["both"].isChecked()
        place = f"{tour.cities[a]} → {tour.cities[b]}"
        self.attempt(tr("Change a distance"), lambda: edits.with_distance(tour, a, b, typed_cost(text, place), both))

    def _toggle_follow(self) -> None:
        self._keep_distances = self._following
        if not self._keep_distances and not self._following:
            # On a map a few units across, whole numbers would say nothing.
            scale = max(1, SPACING / (np.ptp(self._points, axis=0).max() or SPACING))
            positions = as_positions(self._tour.cities, self._points * scale)
            self.attempt(
                tr("Measure the distances"), partial(edits.measured, self._tour, positions), lambda _: positions
            )
            self.canvas.fit()
            self.hint.setText(tr("The distances are now measured on the map. Undo brings the table back."))
        else:
            self.show_picked()

    def _arrange(self) -> None:
        positions = as_positions(self._tour.cities, tour_points(self._tour, {}))
        self.document.edit(tr("Arrange"), positions=positions)
        self.canvas.fit()
