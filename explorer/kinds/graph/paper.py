"""A graph on paper."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from explorer.documents.model import WIDTH, Block, Facts, Paragraph
from explorer.documents.paper import Paper
from explorer.i18n import grouped, tr
from explorer.painters.diagram.labels import box_at
from explorer.widgets.theme import Theme
from explorer.wording.names import number

MOST_EDGES = 150
LONG_EDGE = 300


class GraphPaper(Paper):
    @staticmethod
    def size_title() -> str:
        return tr("Nodes")

    def statement(self, theme: Theme) -> list[Block]:
        graph, named = self.problem, self.ends()
        if max(len(graph.edges), len(graph.nodes)) > MOST_EDGES:
            return [Facts(named | {tr("Nodes"): grouped(len(graph.nodes)), tr("Edges"): grouped(len(graph.edges))})]
        link = "→" if graph.directed else "—"
        named[tr("Edges")] = "; ".join(f"{tail} {link} {head}: {number(cost)}" for tail, head, cost in graph.edges)
        if graph.h:
            named["h"] = "; ".join(f"{name}: {number(value)}" for name, value in graph.h.items())
        return [self.picture(QSizeF(WIDTH, 220 if len(graph.nodes) < 10 else 400), theme), Facts(named)]

    def ends(self) -> dict[str, str]:
        """All the goals, however many."""
        goal = tr("Every node without successors") if self.problem.goal == "leaves" else ", ".join(self.problem.goal)
        return super().ends() | {tr("Goal"): goal}

    def solution(self, states: Sequence[str], theme: Theme) -> list[Block]:
        return [Paragraph(self.path_text(states))]

    def path_text(self, states: Sequence[str]) -> str:
        return " → ".join(states)

    def sheet_size(self) -> QSizeF:
        """At this size every cost and h has room."""
        across, down = np.ptp(list(self.positions.values()), axis=0).tolist()
        longest = max(abs(self.positions[a][0] - self.positions[b][0]) for a, b, _ in self.problem.edges)
        arches = across > down and longest > LONG_EDGE  # It will bend over the nodes between its ends.
        return QSizeF(across * 0.9 + 100, down * 0.9 + (220 if arches else 100))

    def draw_on_sheet(self, qp: QPainter, rect: QRectF, theme: Theme) -> None:
        """It shrinks as a whole: laid out in less room, it would drop labels."""
        size = self.sheet_size()
        scale = min(1.3, rect.width() / size.width(), rect.height() / size.height())
        qp.save()
        qp.translate(rect.center())
        qp.scale(scale, scale)
        self.painter.paint_problem(qp, box_at(QPointF(), size), theme)
        qp.restore()

    def notation(self) -> str:
        return tr("An edge costs the number on it. The usual order of children is alphabetical.")

    def backward_h(self) -> str:
        return tr("Going backward, every h counts as 0.")
