"""The report's section on a comparison that was run in the lab."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from explorer.exports.comparison_tables import depth_rows, mean_rows, run_rows
from explorer.exports.report.markup import WIDTH, Picture, facts, heading, paragraph, table
from explorer.i18n import tr, trn
from explorer.painters.base import label_font
from explorer.wording.heuristics import definitions
from explorer.wording.lab import comparison_notes, figure_text, figures, method_labels

if TYPE_CHECKING:
    from explorer.widgets.theme import Theme
    from search.lab.compare import Comparison
    from search.problems.problem import Problem

SHOWN = ("cost", "expanded", "generated", "seconds", "penetrance", "branching")
CHARTED = "generated"
LINE, LABEL_WIDTH, VALUE_WIDTH, GAP = 22, 230, 90, 8  # pixels


def comparison_section(found: Comparison, problem: Problem, picture: Picture, theme: Theme) -> str:
    """`problem` is the report's own, which need not be among those compared."""
    first = found.cases[0]
    if len(found.cases) == 1:
        notes = [] if first.problem == problem else [f"{tr('Problem')}: {first.name}."]
        tables = table([row[1:] for row in run_rows(found, SHOWN)], texts=2)
    else:
        notes = [trn("Each method ran on {n} problem.", "Each method ran on {n} problems.", len(found.cases))]
        tables = table(mean_rows(found, SHOWN), texts=1)
    title = figures()[CHARTED].title
    chart = picture(QSizeF(WIDTH, LINE * len(found.methods)), partial(_draw_bars, found, theme), title)
    return "".join(
        [
            heading(tr("Comparison")),
            paragraph(" ".join(notes + comparison_notes(found))),
            tables,
            f"{heading(title, level=3)}<p>{chart}</p>",
            heading(tr("By depth"), level=3) + table(depth_rows(found, CHARTED)) if len(found.by_depth) > 1 else "",
            facts(definitions(first.problem, found.methods)),
        ]
    )


def _draw_bars(found: Comparison, theme: Theme, qp: QPainter, rect: QRectF) -> None:
    values = [means[CHARTED] for means in found.overall]
    scale = (rect.width() - LABEL_WIDTH - VALUE_WIDTH) / max(1, *(value or 0 for value in values))
    middle = Qt.AlignmentFlag.AlignVCenter
    qp.setFont(label_font(12))
    qp.setPen(theme.text)
    for place, (label, value) in enumerate(zip(method_labels(found), values, strict=True)):
        left = QRectF(0, place * LINE, LABEL_WIDTH - GAP, LINE)
        bar = QRectF(LABEL_WIDTH, left.top() + 3, max(1, (value or 0) * scale) if value else 0, LINE - 6)
        short = qp.fontMetrics().elidedText(label, Qt.TextElideMode.ElideMiddle, int(left.width()))
        qp.drawText(left, middle | Qt.AlignmentFlag.AlignRight, short)
        qp.fillRect(bar, theme.open)
        qp.drawText(QRectF(bar.right() + GAP, left.top(), VALUE_WIDTH, LINE), middle, figure_text(CHARTED, value))
