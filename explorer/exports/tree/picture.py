"""The tree at one step as a still picture, drawn by the code that draws it in the window. Safe on any thread."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer.i18n import tr
from explorer.painters import painter_for
from explorer.painters.svg import svg_document
from explorer.views.legend import Key, cuts_off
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
from search.progress import Progress

if TYPE_CHECKING:
    from search.trace import Trace

MARGIN = 14
NARROWEST = 420
OVERVIEW = QSizeF(1600, 900)
LEVEL_STRETCH = 1.12  # paper has more room than a window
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


def scene_note(scene: Scene) -> str:
    return " ".join(filter(None, (part_note(scene.figure), kept_note(scene.trace))))


class TreePicture:
    """Cards at their natural size or, for more than MOST_IN_PART nodes, dots and density; then the legend."""

    def __init__(self, scene: Scene, theme: Theme = LIGHT) -> None:
        self.scene, self.theme = scene, theme
        trace, layout = scene.trace, scene.layout
        style = CardStyle(painter_for(trace.problem), trace, scene.figure.size)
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
        self._note = scene_note(scene)
        self._key = Key(font(11), area.width() - 2 * MARGIN, cuts_off(scene.trace.method))
        room = QRectF(MARGIN, area.bottom() + self._key.height + 2, area.width() - 2 * MARGIN, 1000)
        room.setHeight(QFontMetricsF(font(11)).boundingRect(room, _WRAPPED, self._note).height() if self._note else 0)
        self._note_box = room
        self.size = QSizeF(area.width(), round(room.bottom() + MARGIN / 2))

    def paint(self, qp: QPainter, rect: QRectF | None = None, progress: Progress | None = None) -> None:
        """Draw at the origin in natural size, or scaled to fit `rect` and centred at its top."""
        qp.save()
        try:
            if rect is not None:
                scale = min(rect.width() / self.size.width(), rect.height() / self.size.height())
                qp.translate(rect.center().x() - self.size.width() * scale / 2, rect.top())
                qp.scale(scale, scale)
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            qp.fillRect(QRectF(QPointF(), self.size), self.theme.surface)
            if self.drawing.as_cards:
                self._paint_cards(qp, progress)
            else:
                self._paint_overview(qp)
            self._key.draw(qp, QPointF(MARGIN, self.drawing.area.bottom()), self.theme)
            qp.setFont(font(11))
            qp.setPen(self.theme.muted)
            qp.drawText(self._note_box.adjusted(0, 0, 0, MARGIN), _WRAPPED, self._note)
        finally:
            qp.restore()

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


def tree_picture(
    trace: Trace, step: int, scope: Scope | None = None, theme: Theme = LIGHT, progress: Progress | None = None
) -> TreePicture:
    """With no scope, as much of the tree as can be drawn as cards."""
    return TreePicture(scene_of(trace, step, scope or fitting_scope(trace, step), progress=progress), theme)
