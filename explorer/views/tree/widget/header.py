"""The lines above the tree: what is not drawn, and the key to the colour bands."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QFontMetricsF, QPainter

from explorer.i18n import grouped, tr
from explorer.views.tree.layout.figure import MOST_WITH_GHOSTS, Figure
from explorer.views.tree.picture.cards import text_width, write
from explorer.views.tree.picture.drawing import BAND_STRENGTH, Drawing
from explorer.views.tree.picture.notes import kept_note, part_note
from explorer.views.tree.widget.framing import LARGE
from explorer.widgets.theme import Theme, blend
from explorer.wording.names import number
from explorer.wording.steps import best_text, value_heading

if TYPE_CHECKING:
    from explorer.state.current_run import Run
    from explorer.views.tree.picture.bands import Bands
    from explorer.views.tree.widget.figure_cache import FigureCache

KEY_HEIGHT = 18
MOST_SWATCHES = 12
_WRAPPED = Qt.TextFlag.TextWordWrap


def note(run: Run, figures: FigureCache) -> str:
    trace, figure = run.trace, figures.figure
    assert trace is not None and figure is not None
    size = trace.size_at(run.step)
    parts = [part_note(figure), kept_note(trace), best_text(trace, run.step)]
    if figure.size < size and trace.size >= figures.too_large:
        parts.append(tr("There is no memory to draw more than the first {count} nodes.", count=grouped(figure.size)))
    elif figure.plain and size > LARGE and (trace.complete or figure.size < size):
        parts.append(_size_note(figure, size))
    if figures.ghosts and size > MOST_WITH_GHOSTS:
        parts.append(tr("Dropped repeats are shown up to {count} nodes.", count=grouped(MOST_WITH_GHOSTS)))
    if trace.method.manual and not run.finished:
        parts.append(tr("Click a node on OPEN to take it next."))
    return " ".join(filter(None, parts))


def _size_note(figure: Figure, size: int) -> str:
    count = tr("Nodes in the tree: {count}.", count=grouped(size)) + " "
    if figure.size < size:
        return count + tr("Still being placed: the newest {count}.", count=grouped(size - figure.size))
    return count + tr("Double-click to zoom in, or press F4 to see only the path.")


def height(metrics: QFontMetrics, room: QRect, text: str, bands: Bands | None = None) -> int:
    return (metrics.boundingRect(room, _WRAPPED, text).height() + 2 if text else 0) + KEY_HEIGHT * (bands is not None)


def draw(qp: QPainter, room: QRect, text: str, drawing: Drawing) -> None:
    qp.setPen(drawing.theme.muted)
    qp.drawText(room, _WRAPPED, text)
    if drawing.scene.bands is not None:
        row = QRectF(room.translated(0, height(qp.fontMetrics(), room, text)))
        _draw_band_key(qp, row, drawing.scene.bands, drawing.theme, BAND_STRENGTH if drawing.as_cards else 1)


def _draw_band_key(qp: QPainter, row: QRectF, bands: Bands, theme: Theme, strength: float) -> None:
    """A row of swatches with their values: every whole number if they are few, or else a spread."""
    spread = bands.high - bands.low
    if bands.low.is_integer() and bands.high.is_integer():
        values = np.arange(bands.low, bands.high + 1, spread // MOST_SWATCHES + 1)
    else:
        values = np.linspace(bands.low, bands.high, 6 if spread else 1).round(2)
    name = value_heading(bands.measure)
    box = QRectF(row.left(), row.top(), QFontMetricsF(qp.font()).horizontalAdvance(name) + 8, KEY_HEIGHT - 2)
    qp.setPen(theme.text)
    qp.drawText(box, Qt.AlignmentFlag.AlignVCenter, name)
    qp.save()
    for value, channels in zip(values.tolist(), bands.colours(values).astype(int).tolist(), strict=True):
        fill = blend(theme.surface, QColor(*channels), strength)
        box = QRectF(box.right(), box.top(), text_width(number(value), 11) + 14, box.height())
        qp.fillRect(box, fill)
        write(qp, box, number(value), QColor("black" if fill.lightness() > 115 else "white"), 11, 0.5)
    qp.restore()
