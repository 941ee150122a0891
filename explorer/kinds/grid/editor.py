"""The grid editor: paint a maze, and watch the search flood it."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QSpinBox

from explorer.editors.canvas_editor import CanvasEditor
from explorer.editors.diagram.fields import check_box
from explorer.i18n import tr
from explorer.kinds.grid import edits
from explorer.kinds.grid.canvas import GridCanvas
from explorer.kinds.grid.edits import Brush, Place
from explorer.kinds.grid.flood import flood_of
from explorer.kinds.grid.picture import GridPicture
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.views.trace_query import TraceQuery
from explorer.widgets import theme
from explorer.widgets.actions import button_for
from explorer.widgets.containers import row
from explorer.widgets.labels import plain_label
from explorer.widgets.wrapping_row import WrappingRow
from search.history.trace import Status
from search.kinds.grid.cells import MAX_SIDE, Cell, Layers
from search.kinds.grid.problem import Grid

AT_ONCE = 20_000  # cells, and nodes, whose picture the GUI thread makes itself


class _Floods(TraceQuery):
    def rest_after(self, seconds: float) -> float:
        """Shorter than for other views, since the flood is what the class is watching."""
        return super().rest_after(seconds / 4)


def _number_box(name: str, least: int, most: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most)
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    box.setToolTip(name)
    return box


class GridEditor(CanvasEditor):
    canvas: GridCanvas
    travel_ms = 200

    def __init__(self, document: Document, run: Run) -> None:
        super().__init__(document, run, GridCanvas(GridPicture(document.problem.layers)))
        self.cost = _number_box(tr("The cost to paint"), 2, 9)
        self.cost.setValue(5)
        self.rows, self.columns = _number_box(tr("Rows"), 1, MAX_SIDE), _number_box(tr("Columns"), 1, MAX_SIDE)
        self._selection: int | None = None
        self._floods = _Floods(self, run)
        self._tools = QActionGroup(self)
        self._add_commands()
        self._floods.ready.connect(self._show_picture)
        self.canvas.edited.connect(self._edit)
        self.canvas.picked.connect(self._select)
        self.canvas.clicked.connect(self._expand)
        self.canvas.typed.connect(self._choose_cost)
        self.canvas.scaled.connect(self._show_hint)
        self.cost.valueChanged.connect(self._choose_cost)
        self.rows.valueChanged.connect(self._resize)
        self.columns.valueChanged.connect(self._resize)
        wall, cost, *others = map(button_for, self._tools.actions())
        size = plain_label(tr("Size")), self.rows, plain_label("×"), self.columns
        made = button_for(self.commands["maze"]), button_for(self.commands["clear"])
        fields = WrappingRow(row(*size, check_box(self.commands["diagonal"]), None), row(*made, None))
        self.assemble(tr("Grid"), self.canvas, fields, wall, cost, self.cost, *others)

    def _add_commands(self) -> None:
        for name, text, key in (
            ("wall", tr("Wall"), "B"),
            ("cost", tr("Cost"), "C"),
            ("erase", tr("Erase"), "E"),
            ("start", tr("Start"), "S"),
            ("goal", tr("Goal"), "G"),
            ("pick", tr("Pick"), "V"),
        ):
            self._tools.addAction(self.command(name, text, key, self._choose_tool, checkable=True))
        self.commands["wall"].setChecked(True)
        self.command("paint", tr("Paint this cell"), "Return Enter", self.canvas.paint_cell)
        self.separate()
        self.command("diagonal", tr("Diagonals"), "D", self._toggle_diagonals, checkable=True)
        self.command("maze", tr("Random maze"), "M", self._make_maze)
        self.command("clear", tr("Clear the walls and costs"), "Shift+Del", self._clear, "trash")

    # What it shows.

    def place_of(self, state: Cell) -> Place:
        return state[0] - 1, state[1] - 1

    def show_file(self, refit: bool = False) -> None:
        grid = self.document.problem
        for box, value in ((self.rows, grid.rows), (self.columns, grid.columns)):
            box.blockSignals(True)
            box.setValue(value)
            box.blockSignals(False)
        self.commands["diagonal"].setChecked(grid.diagonal)
        if grid.layers is not self.canvas.picture.layers:
            self._show_grid_alone()
        if refit:
            self.canvas.fit()
        self.show_search()

    def show_search(self) -> None:
        trace, layers, step, selection = self.trace, self.document.problem.layers, self.run.step, self.run.selection
        if trace is None or not (step or trace.method.manual):
            if self.canvas.picture.flood is not None or self._floods.busy:
                self._show_grid_alone()
            return
        if selection is not None and selection != self._selection:
            self.canvas.reveal(self.place_of(trace.state(selection)))
        self._selection = selection
        colours, side = theme.current(), self.canvas.frame.side * self.canvas.devicePixelRatioF()

        def picture() -> GridPicture:
            return GridPicture(layers, flood_of(trace, step, selection)).prepare(colours, side)

        self._floods.submit(picture, on_gui_thread=trace.size + layers.costs.size <= AT_ONCE)

    def _show_grid_alone(self) -> None:
        self._floods.drop()
        self._show_picture(GridPicture(self.document.problem.layers))

    def _show_picture(self, picture: GridPicture) -> None:
        self.canvas.show_picture(picture)
        self._show_hint()

    def _show_hint(self) -> None:
        flood, brush = self.canvas.picture.flood, self.canvas.brush
        if brush is None:
            doing = tr("Click a cell to see its node. Drag to move the view, and turn the wheel to zoom.")
        elif brush.layer == "costs":
            doing = tr("Drag to paint, and over paint to take it off. Drag S or G to move it.")
        else:
            doing = tr("Click a cell to add one, and click it again to remove it.")
        if flood is None:
            seeing = tr("By keys: arrows, Enter to paint, Shift and arrows to drag.")
        elif self.canvas.frame.side < self.canvas.picture.room_for_all:
            seeing = tr("Zoom in to see each cell's values.")
        elif flood.trace.method.uses_h:
            seeing = tr("A cell shows g on the left, h on the right, and above them what orders OPEN.")
        else:
            seeing = tr("A cell shows g, and points to its parent.")
        self.hint.setText(f"{doing}\n{seeing}")

    def _select(self, cell: Place) -> None:
        if (flood := self.canvas.picture.flood) is not None:
            node = int(flood.rows[cell])
            self.run.select(node if node >= 0 else None)

    def _expand(self, cell: Place) -> None:
        flood = self.canvas.picture.flood
        if flood is not None and flood.trace.method.manual and flood.status[cell] == Status.OPEN:
            self.run.take(int(flood.rows[cell]))

    # Edits.

    def _choose_tool(self) -> None:
        brushes = {"wall": edits.WALL, "cost": Brush("costs", self.cost.value()), "erase": edits.PLAIN}
        brushes |= {"start": edits.START, "goal": edits.GOAL}
        self.canvas.brush = next((brush for name, brush in brushes.items() if self.commands[name].isChecked()), None)
        self._show_hint()

    def _choose_cost(self, cost: int) -> None:
        if cost > 1:
            self.cost.setValue(cost)
        self.commands["cost" if cost > 1 else "erase"].setChecked(True)
        self._choose_tool()

    def _edit(self, text: str, layers: Layers) -> None:
        self.document.edit(text, problem=Grid.from_layers(layers, self.document.problem.diagonal))

    def _resize(self) -> None:
        layers = edits.resized(self.document.problem.layers, self.rows.value(), self.columns.value())
        self._edit(tr("Change the size"), layers)

    def _make_maze(self) -> None:
        self._edit(tr("Random maze"), edits.maze(self.document.problem.layers))

    def _clear(self) -> None:
        self._edit(tr("Clear the walls and costs"), edits.cleared(self.document.problem.layers))

    def _toggle_diagonals(self) -> None:
        """The usual heuristic follows, since Manhattan distance overestimates with diagonals."""
        old, method = self.document.problem, self.document.method
        new = replace(old, diagonal=not old.diagonal)
        if method.heuristic == old.default_heuristic:
            method = replace(method, heuristic=new.default_heuristic)
        self.document.edit(tr("Diagonals"), problem=new, method=method)
