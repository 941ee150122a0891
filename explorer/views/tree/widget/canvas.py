"""The painted tree: it follows a run, keeps the camera on what matters and draws only what is in view."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.i18n import tr
from explorer.painters import painter_for
from explorer.views.algorithm.fine_step import Stage, stage
from explorer.views.thumbnails import text_scale
from explorer.views.tree.layout.figure import Figure
from explorer.views.tree.layout.scope import solution_ends
from explorer.views.tree.picture import marks
from explorer.views.tree.picture.bands import Bands, measures
from explorer.views.tree.picture.camera import Camera
from explorer.views.tree.picture.cards import CardStyle
from explorer.views.tree.picture.drawing import CAPTION_HEIGHT, Drawing
from explorer.views.tree.picture.scene import Route, Scene, has_captions
from explorer.views.tree.widget import header
from explorer.views.tree.widget.card_cache import CardCache
from explorer.views.tree.widget.density_cache import DensityCache, Shot
from explorer.views.tree.widget.figure_cache import EXACT_UP_TO, FigureCache
from explorer.views.tree.widget.framing import LARGE, Framing, Mode
from explorer.views.tree.widget.glide import Glide
from explorer.widgets import theme

if TYPE_CHECKING:
    from explorer.state.current_run import Run
    from search.history.trace import Trace

FRAME_SECONDS = 0.016
CATCH_UP_MS = 120  # between two recolourings of a large tree that the cursor runs through
WATCHABLE_SPEED = 20  # steps a second
TOOLS_WIDTH = 30
REACH = 14  # pixels within which a click finds a dot


class TreeCanvas(QWidget):
    painted = Signal()
    moved_by_hand = Signal()

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run
        self.scene: Scene | None = None
        self.framing: Framing | None = None
        self.following = True
        self.detailed = False
        self.band_measure: str | None = None
        self.hovered: int | None = None
        self._positions: dict[str, tuple[float, float]] = {}
        self.note = ""
        self.figures = FigureCache(self, run)
        self._style: CardStyle | None = None
        self._glide: Glide | None = None
        self._cards, self._dots = CardCache(), DensityCache(self)
        self._selected: Route | None = None
        self._followed: int | None = 0  # a row; None from a move by hand until the next step
        self._overview = False
        self._last_step = 0
        self._header_height = self._painted_at = 0.0
        self._frames = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self.update)
        self._catch_up = QTimer(self, singleShot=True, interval=CATCH_UP_MS)
        self._catch_up.timeout.connect(self._on_catch_up)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(240, 180)
        self.moved_by_hand.connect(self._stop_following_node)
        self._dots.changed.connect(self._ask_for_frame)
        self.figures.changed.connect(self._on_figure)
        run.trace_changed.connect(self._on_trace)
        run.failed.connect(self.rebuild)
        run.step_changed.connect(self._on_step)
        run.phase_changed.connect(self.rebuild)
        run.selection_changed.connect(self._on_selection)
        run.playhead_changed.connect(self._on_playhead)
        self._on_step()
        self.figures.refresh()

    def sizeHint(self) -> QSize:
        return QSize(720, 420)

    @property
    def settled(self) -> bool:
        """Whether the picture is final: nothing is being laid out, drawn or moved."""
        busy = not self.figures.settled or self._dots.busy or self._catch_up.isActive()
        return self.scene is not None and not (busy or self._moving)

    @property
    def _moving(self) -> bool:
        if self.framing is None or self._glide is None:
            return False
        return self.framing.moving or self._glide.ease.t < 1 or self._cards.behind

    @property
    def viewport(self) -> QRectF:
        return QRectF(self.rect()).adjusted(0, self._header_height, -TOOLS_WIDTH, 0)

    @property
    def _header_room(self) -> QRect:
        return self.rect().adjusted(8, 2, -TOOLS_WIDTH - 4, 0)

    def drawing(self) -> Drawing | None:
        """The tree as it is drawn at this moment."""
        if self.scene is None or self.framing is None or self._style is None or self._glide is None:
            return None
        layout = self._glide.layout
        scene = self.scene if layout is self.scene.layout else replace(self.scene, layout=layout)
        return Drawing(scene, self._style, theme.current(), self.framing.projection, self.viewport)

    def followed_place(self) -> QRectF:
        """Where the followed node and its children will be once the camera has arrived."""
        node = self.scene.node_of(self._followed) if self.scene else None
        if self.scene is None or self.framing is None or self.framing.mode is Mode.HAND or node is None:
            return QRectF()
        projection = self.framing.camera.project(self.framing.target)
        column, level = self.scene.layout.place(node)
        return QRectF(projection.point(column - 1.5, level - 0.5), projection.point(column + 1.5, level + 1.5))

    def set_positions(self, positions: dict[str, tuple[float, float]]) -> None:
        """The places that the user gave to cities, for the small maps on the cards."""
        if positions != self._positions:
            self._positions = positions
            self._restyle()

    def set_detailed(self, detailed: bool) -> None:
        self.detailed = detailed
        self._restyle()

    def _restyle(self) -> None:
        if self.scene is not None:
            trace, size = self.scene.trace, self.scene.figure.size
            self._style = CardStyle(painter_for(trace.problem, self._positions), trace, size, self.detailed)
            self.reframe()

    def node_at(self, point: QPointF, reach: float | None = None) -> int | None:
        """The node under a point or, given a reach in pixels, the nearest within it."""
        drawing = self.drawing()
        if drawing is None:
            return None
        if reach is None and not drawing.as_cards:
            reach = REACH
        node = drawing.nearest(point, reach or 0)
        if node is None or reach is not None:
            return node
        return node if drawing.frame(node).adjusted(-3, -3, 3, 3).contains(point) else None

    # The camera's commands.

    def zoom_by(self, factor: float, pivot: QPointF | None = None) -> None:
        """Zoom about a point; by default about the node that matters most, or else the middle."""
        drawing = self.drawing()
        if drawing is None or self.framing is None:
            return
        scene = drawing.scene
        nodes = (scene.node_of(self.run.selection), scene.current, 0) if pivot is None else ()
        node = next((n for n in nodes if n is not None and drawing.area.contains(drawing.centre(n))), None)
        if node is None and factor > 1 and not drawing.as_cards:
            # A pixel off a dot is many screens off its card, so zoom in on the dot itself.
            node = drawing.nearest(pivot or drawing.area.center(), 40 if pivot else self.width())
        if node is not None:
            pivot = self.framing.camera.project(self.framing.target).point(*scene.figure.layout.place(node))
        # The way from density to boards can be a millionfold.
        stride = 2 if drawing.projection.zoom < 0.02 else 1
        self.framing.zoom(factor**stride, pivot or drawing.area.center())
        self.update()

    def fit(self) -> None:
        if self.framing is not None:
            self.framing.mode = Mode.FIT
            self.reframe()

    def set_following(self, following: bool) -> None:
        self.following = following
        if self.framing is None:
            return
        if following:
            self.framing.mode = Mode.AUTO
            self.follow_cursor(overview=False)
        elif not self.framing.shows_all:
            self.framing.mode = Mode.HAND

    # Following the run.

    def _on_figure(self) -> None:
        figure, trace = self.figures.figure, self.run.trace
        if figure is None or trace is None:
            self._forget()
        elif self.scene is None or figure is not self.scene.figure:
            self._adopt(trace, figure)
        self.rebuild()

    def _forget(self) -> None:
        self.scene = self.framing = self._style = self._glide = self.hovered = None
        self._followed, self._last_step, self._overview, self.note = 0, 0, False, ""
        self._catch_up.stop()
        self._cards.clear()
        self._dots.clear()

    def _adopt(self, trace: Trace, figure: Figure) -> None:
        """Change to a new layout, keeping still the part of the tree that is in view."""
        old, style = self.drawing(), self._style
        painter = style.painter if style else painter_for(trace.problem, self._positions)
        fitted = CardStyle(painter, trace, figure.size, self.detailed)
        # Cards that changed width on every step would shimmer, so they narrow again only in a much smaller tree.
        shrunk = old is not None and 2 * figure.size < old.scene.figure.size
        if style is None or shrunk or fitted.outgrows(style):
            self._style = fitted
        columns, levels = self._drift(old, figure)
        if self.framing is not None:
            self.framing.shift(columns, levels)
        self._glide = Glide(figure) if old is None else Glide(figure, old.scene.figure, old.scene.layout, columns)
        self.hovered = None

    def _drift(self, old: Drawing | None, figure: Figure) -> tuple[float, int]:
        """How far the new layout moves the followed node or, if that is out of view, the one in the middle."""
        if old is None or self.framing is None or self.framing.shows_all:
            return 0, 0
        anchor = old.scene.node_of(self._followed)
        if anchor is None or not old.area.contains(old.centre(anchor)):
            anchor = old.nearest(old.area.center(), old.area.width())
        node = None if anchor is None else figure.node_of(old.scene.figure.row_of(anchor))
        if anchor is None or node is None:
            return 0, 0
        (column, level), (old_column, old_level) = figure.layout.place(node), old.scene.figure.layout.place(anchor)
        return column - old_column, level - old_level

    def _on_trace(self) -> None:
        trace = self.run.trace
        if trace is not None and (not trace.complete or self.run.step == trace.steps):
            self.rebuild(aim=False)

    @property
    def _too_fast_to_watch(self) -> bool:
        return self.run.running and (self.run.speed is None or self.run.speed > WATCHABLE_SPEED)

    @property
    def _skips_steps(self) -> bool:
        """Whether the tree is too large to be redrawn for every step at this speed."""
        return self._too_fast_to_watch and self.scene is not None and self.scene.figure.size > EXACT_UP_TO

    def _on_step(self) -> None:
        run = self.run
        if not self._skips_steps:
            self._catch_up.stop()
            self.follow_cursor(overview=self._too_fast_to_watch or abs(run.step - self._last_step) > 1)
        elif not self._catch_up.isActive():
            self._catch_up.start()

    def _on_catch_up(self) -> None:
        self.follow_cursor(overview=True)

    def follow_cursor(self, overview: bool) -> None:
        """Turn to the node that the step took or, at the end, to the goal."""
        run, trace = self.run, self.run.trace
        if trace is None:
            return
        self._overview, self._last_step = overview, run.step
        ends = solution_ends(trace, run.step) if run.finished else ()
        self._followed = ends[0] if ends else int(trace.taken[run.step - 1]) if run.step else 0
        self.rebuild()

    def _stop_following_node(self) -> None:
        self._followed = None

    def _on_selection(self) -> None:
        self._find_selected()
        self.look_at(self.run.selection)

    def _on_playhead(self) -> None:
        if self.following:
            self.look_at(self._played_row())
        self.update()

    def _played_row(self) -> int | None:
        solution = self.run.trace.solution if self.run.trace and self.run.playhead is not None else None
        return solution.rows[self.run.playhead or 0] if solution else None

    def look_at(self, row: int | None) -> None:
        """Bring a row into view, if it is not in view already."""
        drawing = self.drawing()
        node = drawing.scene.node_of(row) if drawing else None
        if row is not None:
            self._followed = row
        if drawing and self.framing and node is not None and not drawing.area.contains(drawing.frame(node)):
            self.framing.aim(drawing.scene.figure.layout.place(node), False)
        self.update()

    def rebuild(self, *, aim: bool = True) -> None:
        """Take in a change of the step, the figure or an option."""
        trace, figure = self.run.trace, self.figures.figure
        if trace is not None and figure is not None:
            self._compose(trace, figure)
            self._find_selected()
            self.note = header.note(self.run, self.figures)
            self.reframe(aim=aim)
        self.update()

    def _compose(self, trace: Trace, figure: Figure) -> None:
        step, born = min(figure.step, trace.steps), figure.layout.size
        now = stage(self.run) if figure.plain or step == self.run.step else Stage.DONE
        if figure.plain:
            # In the first part of a fine step the node has been taken, but has no children yet.
            step = self.run.step
            born = min(born, trace.size_at(step - (now is Stage.TAKEN)))
        bands = None
        if self.band_measure in measures(trace.method):
            bands = Bands.of(trace, str(self.band_measure), trace.size if trace.size < LARGE else figure.size)
        ends, old, midway = solution_ends(trace, step), self.scene, now is not Stage.DONE
        shown = old and (old.step, old.figure, old.born, old.bands, len(old.solution), old.midway)
        if shown != (step, figure, born, bands, len(ends), midway):
            self.scene = replace(Scene.of(trace, step, figure, born, bands), midway=midway)

    def _find_selected(self) -> None:
        scene, row = self.scene, self.run.selection
        self._selected = None
        if scene is not None and row is not None and scene.node_of(row) is not None:
            self._selected = scene.route_to(row)

    def reframe(self, *, aim: bool = True, animated: bool = True) -> None:
        scene = self.scene
        if scene is None or self._style is None:
            return
        self._header_height = header.height(self.fontMetrics(), self._header_room, self.note, scene.bands)
        rim = 10 if scene.figure.size > LARGE else 4  # a marked dot is larger than its place
        margins = QMarginsF(rim + 2, rim + CAPTION_HEIGHT * has_captions(scene.trace), rim + 2, rim)
        camera = Camera(scene.layout, self._style.pitch, self.viewport, margins)
        if self.framing is None:
            self.framing, animated = Framing(camera), False
        self.framing.camera, self.framing.readable_zoom = camera, self._style.readable_zoom
        self.framing.text_scale = text_scale(self)
        if aim or self.framing.mode is Mode.FIT:
            node = scene.node_of(self._followed) if self.following else None
            overview = self._overview and scene.layout.size > LARGE and scene.figure.plain
            self.framing.aim(None if node is None else scene.layout.place(node), overview, animated)
        self.update()

    # Painting.

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.reframe(animated=False)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.reframe()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._painted_at = time.monotonic()
        self._frames.stop()
        moving, drawing, colours = self._moving, self.drawing(), theme.current()
        with QPainter(self) as qp:
            qp.fillRect(self.rect(), colours.surface)
            if drawing is None:
                qp.setPen(colours.muted)
                text = tr("Preparing the search…") if self.run.preparing else tr("The search tree will grow here.")
                qp.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)
            else:
                header.draw(qp, self._header_room, self.note, drawing)
                qp.setClipRect(drawing.area)
                self._paint_tree(qp, drawing)
        if moving or self._cards.behind:
            self._ask_for_frame()
        self.painted.emit()

    def _ask_for_frame(self) -> None:
        """No sooner than the screen can show it: painting more often would only take time from the search."""
        self._frames.start(max(0, round(1000 * (self._painted_at + FRAME_SECONDS - time.monotonic()))))

    def _paint_tree(self, qp: QPainter, drawing: Drawing) -> None:
        assert self._glide is not None
        scene, ratio = drawing.scene, self.devicePixelRatioF()
        if drawing.as_cards:
            stamp = self._cards.stamper(drawing, ratio, self._glide.fresh, self._glide.ease.t)
            drawing.draw(qp, stamp, self._selected, self._paint_rings)
        else:
            self._cards.behind = False
            shot = Shot(scene, drawing.theme, drawing.projection, self.size(), ratio)
            self._dots.draw(qp, shot, CATCH_UP_MS if self._skips_steps else 0)
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            drawing.draw_routes(qp, self._selected)
            drawing.draw_captions(qp)
            marks.draw_landmarks(qp, drawing)
            self._paint_rings(qp, drawing)
        if scene.solution:
            marks.draw_playhead(qp, drawing, scene.node_of(self._played_row()))

    def _paint_rings(self, qp: QPainter, drawing: Drawing) -> None:
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.hovered is not None and self.hovered < drawing.scene.born:
            marks.draw_selection(qp, drawing, self.hovered, hovered=True)
        marks.draw_selection(qp, drawing, drawing.scene.node_of(self.run.selection))
