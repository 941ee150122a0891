"""The row of fields under a graph: those of the picked node, of the picked edge, or of the whole graph."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from explorer.editors.diagram.fields import Field, check_box, tool_button
from explorer.i18n import tr
from explorer.widgets.containers import row
from explorer.widgets.labels import ElidedLabel, plain_label
from explorer.wording.names import number
from search.kinds.graph.problem import Graph


class GraphFields(QStackedWidget):
    def __init__(self, commands: Mapping[str, QAction]) -> None:
        super().__init__()
        self.name, self.h, self.cost = Field(tr("Name"), 110), Field("h", 60), Field(tr("Cost"), 90)
        self._ends = ElidedLabel(role="heading")
        start, goal = check_box(commands["start"], tr("Start")), check_box(commands["goal"], tr("Goal"))
        remove_node, remove_edge, reverse = (tool_button(commands[name]) for name in ("delete", "delete", "reverse"))
        self.addWidget(row(check_box(commands["directed"]), check_box(commands["leaves"]), None))
        self.addWidget(row(self.name, plain_label("h"), self.h, start, goal, None, remove_node))
        self.addWidget(row(self._ends, plain_label(tr("Cost")), self.cost, None, reverse, remove_edge))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_part(self, graph: Graph, name: str | None, edge: int | None) -> None:
        if name is not None:
            self.name.show_text(name)
            self.h.show_text(number(graph.h.get(name, 0)))
        elif edge is not None:
            a, b, cost = graph.edges[edge]
            self._ends.setText(f"{a} → {b}" if graph.directed else f"{a} — {b}")
            self.cost.show_text(number(cost))
        self.setCurrentIndex(1 if name is not None else 0 if edge is None else 2)
