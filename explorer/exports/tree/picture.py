"""The tree at one step as a still picture, drawn by the code that draws it in the window. Safe on any thread."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer.documents.model import WIDTH, Picture
from explorer.i18n import tr
from explorer.painters import painter_for
from explorer.painters.svg import svg_document
from explorer.views.legend import Key
from explorer.views.tree.layout.figure import make_figure
from explorer.views.tree.layout.scope import MOST_IN_PART, Scope, solution_ends
from explorer.views.tree.picture import density
from explorer.views.tree.picture.camera import Camera, Projection
from explorer.views.tree.picture.cards import CardStyle, font
from explorer.views.tree.picture.drawing import CAPTION_HEIGHT, Drawing, Spot
from explorer.views.tree.picture.marks import draw_landmarks
from explorer.views.tree.picture.notes import kept_note, part_note
from explorer.views.tree.picture.scene import Scene, has_captions
from explorer.widgets.theme import LIGHT, Theme
from search.common.progress import Progress

if TYPE_CHECKING:
    from search.history.trace import Trace

MARGIN = 14
NARROWEST = 420
OVERVIEW = QSizeF(1600, 900)
LEVEL_STRETCH = 1.12  # paper has more room than a window
ENLARGED = 1.2  # the most that a small tree grows on a page
_WRAPPED = Qt.TextFlag.TextWordWrap


def fitting_scope(trace: Trace, step: int, most: int = MOST_IN_PART) -> Scope:
    """The whole tree if it has at most this many nodes; else the solution's neighbourhood, or the top levels."""
    size = trace.size_at(step)
    if size <= most:
        return Scope()
    if solution_ends(trace, step):
        return Scope("path")
    counts = np.cumsum(np.bincount(trace.depth[:size]))
    return Scope("depth", depth=max(1, int(counts.searchsorted(most, "right")) - 1))


def scene_of(trace: Trace, step: int, scope: Scope, ghosts: bool = False, progress: Progress | None = None) -> Scene:
    figure = make_figure(trace, step, scope, {} if ghosts else None, progress and (lambda _: progress(0)))
    return Scene.of(trace, step, figure)


def scene_notes(scene: Scene) -> list[str]:
    """What a picture of it leaves out."""
    return list(filter(None, (part_note(scene.figure), kept_note(scene.trace))))


class _Footer:
    """The legend, and under it what the picture leaves out."""

    def __init__(self, scene: Scene, width: float) -> None:
        self._key, self._note = Key(font(11), width, [scene.trace.method]), " ".join(scene_notes(scene))
        self._room = QRectF(0, self._key.height + 2, width, 1000)
        needed = QFontMetricsF(font(11)).boundingRect(self._room, _WRAPPED, self._note).height()
        self.height = self._room.top() + (needed if self._note else 0)

    def draw(self, qp: QPainter, corner: QPointF, theme: Theme) -> None:
        self._key.draw(qp, corner, theme)
        qp.setFont(font(11))
        qp.setPen(theme.muted)
        qp.drawText(self._room.translated(corner), _WRAPPED, self._note)


@contextmanager
def _fitted(qp: QPainter, size: QSizeF, rect: QRectF) -> Iterator[float]:
    """What is drawn inside, of this size, fills `rect` from the middle of its top. Gives the scale."""
    scale = min(rect.width() / size.width(), rect.height() / size.height())
    qp.save()
    try:
        qp.translate(rect.center().x() - size.width() * scale / 2, rect.top())
        qp.scale(scale, scale)
        yield scale
    finally:
        qp.restore()


class TreePicture:
    """Cards at their natural size or, for more than MOST_IN_PART nodes, dots and density; then the legend."""

    def __init__(self, scene: Scene, theme: Theme = LIGHT, detailed: bool = True) -> None:
        self.scene, self.theme = scene, theme
        trace, layout = scene.trace, scene.layout
        style = CardStyle(painter_for(trace.problem), trace, scene.figure.size, detailed)
        top = MARGIN + CAPTION_HEIGHT * has_captions(trace)
        if scene.figure.shown > MOST_IN_PART:
            area = QRectF(QPointF(), OVERVIEW)
            camera = Camera(layout, style.pitch, area, QMarginsF(MARGIN, top, MARGIN, MARGIN))
            projection = camera.project(camera.whole(1))
        else:
            across, down = style.pitch.width(), style.pitch.height() * LEVEL_STRETCH
            width = max(NARROWEST, (layout.right - layout.left + 1) * across + 2 * MARGIN)
            area = QRectF(0, 0, round(width), round(layout.levels * down + top + MARGIN / 2))
            left = round(area.width() / 2 - (layout.left + layout.right) / 2 * across)
            projection = Projection(across, down, left, top + down / 2, 1)
        self.drawing = Drawing(scene, style, theme, projection, area)
        self._footer = _Footer(scene, area.width() - 2 * MARGIN)
        self.size = QSizeF(area.width(), round(area.height() + self._footer.height + MARGIN / 2))

    def paint(self, qp: QPainter, rect: QRectF | None = None, progress: Progress | None = None) -> None:
        """Draw at the origin in natural size, or scaled to fit `rect` and centred at its top."""
        with _fitted(qp, self.size, rect or QRectF(QPointF(), self.size)):
            qp.fillRect(QRectF(QPointF(), self.size), self.theme.surface)
            self._paint_tree(qp, progress)
            self._footer.draw(qp, QPointF(MARGIN, self.drawing.area.bottom()), self.theme)

    def for_page(self) -> Picture:
        """The tree shrinks to fit, while the legend stays readable."""
        size, foot = self.drawing.area.size(), _Footer(self.scene, WIDTH).height

        def draw(qp: QPainter, room: QRectF) -> None:
            footer = _Footer(self.scene, room.width())
            with _fitted(qp, size, room.adjusted(0, 0, 0, -footer.height)) as scale:
                self._paint_tree(qp, None)
            footer.draw(qp, room.topLeft() + QPointF(0, scale * size.height()), self.theme)

        height = size.height() * max(1, min(ENLARGED, WIDTH / size.width()))
        return Picture(max(WIDTH, size.width()), height + foot, draw, tr("Search tree"), foot=foot)

    def _paint_tree(self, qp: QPainter, progress: Progress | None) -> None:
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.drawing.as_cards:
            self._paint_cards(qp, progress)
        else:
            self._paint_overview(qp)

    def _paint_cards(self, qp: QPainter, progress: Progress | None) -> None:
        layout = self.scene.layout

        def stamp(qp: QPainter, spot: Spot) -> None:
            if progress:
                progress(int(layout.slots[spot.node]) / layout.size)
            self.drawing.draw_card(qp, spot)

        self.drawing.draw(qp, stamp)

    def _paint_overview(self, qp: QPainter) -> None:
        drawing = self.drawing
        qp.drawImage(drawing.area, density.render(self.scene, self.theme, drawing.projection, OVERVIEW.toSize(), 2.0))
        drawing.draw_routes(qp)
        drawing.draw_captions(qp)
        draw_landmarks(qp, drawing)

    def svg(self, progress: Progress | None = None) -> str:
        """A complete SVG document."""
        description = tr("After step {step}", step=self.scene.step)
        return svg_document(self.size, lambda qp: self.paint(qp, progress=progress), tr("Search tree"), description)
