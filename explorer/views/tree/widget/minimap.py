"""The whole tree in a corner, with the part in view framed. A click or a drag goes there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from explorer.i18n import tr
from explorer.views.tree.picture.camera import Camera
from explorer.views.tree.picture.drawing import Drawing
from explorer.views.tree.widget.density_cache import DensityCache, Shot

if TYPE_CHECKING:
    from explorer.views.tree.widget.canvas import TreeCanvas

SMALLEST_FRAME = 7.0
PITCH = QSizeF(24, 24)


class Minimap(QWidget):
    def __init__(self, canvas: TreeCanvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._dots = DensityCache(self)
        self._dots.changed.connect(self.update)
        canvas.run.cleared.connect(self._dots.clear)
        self.setAccessibleName(tr("Minimap"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(148, 76)
        self.hide()
        self._wanted = True
        self._after_paint = QTimer(self, singleShot=True, interval=0)
        self._after_paint.timeout.connect(self._place)
        canvas.painted.connect(self._after_paint.start)

    def set_wanted(self, wanted: bool) -> None:
        self._wanted = wanted
        self._place()

    def _place(self) -> None:
        """Show it while part of the tree is out of view, in the corner where it hides less of what is followed."""
        framing = self._canvas.framing
        cropped = framing is not None and framing.camera.zoom_of(framing.target) > framing.camera.fitting_zoom * 1.05
        self.setVisible(self._wanted and cropped)
        if self.isVisible() and not self.underMouse():
            self.move(self._emptiest_corner().topLeft().toPoint())

    def _emptiest_corner(self) -> QRectF:
        """At rest the cards are counted. Not while they move, or it would hop as they pass."""
        canvas, size = self._canvas, QSizeF(self.size())
        right, bottom = canvas.width() - self.width() - 2, canvas.height() - self.height() - 2
        corners = [QRectF(QPointF(*at), size) for at in ((right, bottom), (2, bottom), (2, canvas.viewport.top()))]
        followed, drawing = canvas.followed_place(), canvas.drawing()
        if drawing and drawing.as_cards and not followed.isEmpty() and canvas.settled and not canvas.run.running:
            cards = [drawing.frame(spot.node) for spot in drawing.spots()]
            costs = [(card, 100 if card.intersects(followed) else 1) for card in cards]
            return min(corners, key=lambda corner: sum(cost for card, cost in costs if corner.intersects(card)))
        corners.sort(key=lambda corner: corner.topLeft().toPoint() != self.pos())
        return min(corners, key=followed.intersects)

    def _drawings(self) -> tuple[Drawing, Drawing] | None:
        """The tree as the canvas draws it, and as the minimap does."""
        large, scene, area = self._canvas.drawing(), self._canvas.scene, QRectF(self.rect())
        if large is None or scene is None:
            return None
        camera = Camera(scene.layout, PITCH, area, QMarginsF(4, 4, 4, 4))
        projection = camera.project(camera.whole(1))._replace(zoom=0)
        return large, Drawing(scene, large.style, large.theme, projection, area)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (drawings := self._drawings()) is None:
            return
        large, small = drawings
        theme, inside = small.theme, small.area.adjusted(1, 1, -1, -1)
        corners = (large.area.topLeft(), large.area.bottomRight())
        places = ((large.projection.column(corner.x()), large.projection.level(corner.y())) for corner in corners)
        frame = QRectF(*(small.projection.point(*place) for place in places))
        across, down = (max(0, SMALLEST_FRAME - side) / 2 for side in (frame.width(), frame.height()))
        wash = QColor(theme.accent)
        wash.setAlpha(36)
        with QPainter(self) as qp:
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            qp.setPen(theme.line)
            qp.setBrush(theme.surface)
            qp.drawRoundedRect(small.area.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            qp.setClipRect(inside)
            self._dots.draw(qp, Shot(small.scene, theme, small.projection, self.size(), self.devicePixelRatioF()))
            small.draw_routes(qp, width=2)
            qp.setPen(QPen(theme.accent, 1.5))
            qp.setBrush(wash)
            qp.drawRect(frame.adjusted(-across, -down, across, down).intersected(inside))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._go(event, animated=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._go(event, animated=False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def _go(self, event: QMouseEvent, animated: bool) -> None:
        """Go to the nearest node: one pixel here can be a thousand empty screens there."""
        framing = self._canvas.framing
        if (drawings := self._drawings()) is None or framing is None:
            return
        small = drawings[1]
        node = small.nearest(event.position(), 6)
        node = small.nearest(event.position(), 2 * self.width()) if node is None else node
        if node is not None:
            camera = framing.camera
            framing.steer(camera.around(*small.scene.layout.place(node), camera.zoom_of(framing.target)), animated)
            self._canvas.moved_by_hand.emit()
