"""One moment of a search as HTML, from the window's painters and words."""

from dataclasses import replace
from functools import partial
from html import escape

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from explorer.catalog import view_of
from explorer.exports.replay.gallery import Gallery, svg_element, use
from explorer.exports.tree.picture import TreePicture, scene_notes, scene_of
from explorer.i18n import grouped, tr, trn
from explorer.lectures.moments import is_over, phase_of
from explorer.lectures.narration import heading, narrate
from explorer.painters import painter_for
from explorer.views.algorithm.fine_step import Stage, stage_at
from explorer.views.legend import Key
from explorer.views.lists.content import Listing, list_names, listings
from explorer.views.thumbnails import USUAL_LINE, small_picture
from explorer.views.tree.layout.scope import Scope
from explorer.views.tree.picture.cards import font
from explorer.views.tree.picture.drawing import Spot
from explorer.views.tree.picture.scene import Scene
from explorer.widgets.theme import Theme
from explorer.wording.algorithms import lines_of, numbered_texts
from explorer.wording.steps import brief_number, step_values, value_heading, value_text
from search.files.lecture import Moment, Stop
from search.history.trace import Trace

MOST_NODES = 150  # A larger tree is shown around the path to the current node.
MOST_LISTED = 30
WIDTH = 340  # of a narrow phone
MAP, GOAL = QSizeF(WIDTH, 220), QSizeF(170, 76)


class Frames:
    """Of one search."""

    def __init__(self, stop: Stop, trace: Trace, gallery: Gallery, theme: Theme) -> None:
        self._trace, self._gallery, self._theme = trace, gallery, theme
        self._painter = painter_for(trace.problem, stop.file.positions)
        self._view = view_of(trace.problem.kind)

    def html(self, stop: Stop, moment: Moment, counter: str) -> str:
        trace = self._trace
        stage = stage_at(trace, moment.step, phase_of(trace, moment))
        words = _paragraphs(narrate(trace, moment, stop.selection if moment == stop.moment else None))
        if moment.move is not None:
            picture, panels = self._move(moment.move), [words]
        else:
            picture, left_out = self._tree(moment.step, stage)
            panels = [
                f'<div class="words">{words}</div>',
                self._lists(moment.step, stage, "covered" in stop.view) if "lists" in stop.view else "",
                self._problem(moment.step) if "problem" in stop.view else "",
                self._algorithm(moment) if "algorithm" in stop.view else "",
                f"<footer>{self._legend()}{_paragraphs(left_out)}</footer>",
            ]
        return (
            f"<header><span>{escape(heading(trace, moment))}</span><span>{counter}</span></header>"
            f'<p class="caption">{escape(stop.caption)}</p>{picture}<aside>{"".join(panels)}</aside>'
        )

    def _tree(self, step: int, stage: Stage) -> tuple[str, list[str]]:
        """Also sentences on what it leaves out. The element says where the current node is."""
        trace, gallery = self._trace, self._gallery
        scope = Scope() if trace.size_at(step) <= MOST_NODES else Scope("path", most=MOST_NODES)
        scene = replace(scene_of(trace, step, scope), midway=stage is not Stage.DONE)
        if stage is Stage.TAKEN and scene.figure.plain:
            scene = replace(scene, born=trace.size_at(step - 1), solution=())
        drawing = TreePicture(scene, self._theme, detailed=False).drawing
        size, spots = drawing.area.size(), list[Spot]()
        edges = gallery.name_of(object(), size, lambda qp: drawing.draw(qp, lambda _, spot: spots.append(spot)))
        parts = [use(edges)]
        for spot in spots:
            card = scene.card(spot.node, spot.status, scene.on_solution(spot.node, spot.level))
            key = (self, drawing.style.pitch.width(), drawing.style.frame.width(), card._replace(state=None, order=""))
            paint = partial(drawing.style.draw, card=card, theme=self._theme)
            parts.append(use(gallery.name_of(key, size, paint), spot.x, spot.y))
        at, tree = drawing.centre(self._followed(scene)), svg_element(size, "".join(parts), tr("Search tree"))
        return f'<figure class="tree" data-x="{at.x():.0f}" data-y="{at.y():.0f}">{tree}</figure>', scene_notes(scene)

    def _followed(self, scene: Scene) -> int:
        return scene.ends[0] if scene.ends and is_over(self._trace, scene.step) else scene.current or 0

    def _move(self, move: int) -> str:
        assert self._trace.solution is not None
        states, size = self._trace.solution.states, QSizeF(WIDTH, WIDTH / self._painter.scene_aspect())

        def paint(qp: QPainter) -> None:
            self._painter.paint_path(qp, QRectF(QPointF(), size), states, move, self._theme)

        picture = self._gallery.picture((self, "move", move), size, paint, self._trace.problem.text(states[move]))
        return f'<figure class="move">{picture}</figure>'

    def _problem(self, step: int) -> str:
        problem, theme = self._trace.problem, self._theme
        goal = f"{tr('Goal')}: {self._view.goal_text(problem)}"
        if self._view.has_map(problem):
            draw = self._painter.search_picture(self._trace, step, None).draw
            return self._gallery.picture((self, "map", step), MAP, lambda qp: draw(qp, _box(MAP), theme), goal)
        if not self._view.draws_goal:
            return _paragraphs([goal])
        paint = self._painter.paint_goal
        picture = self._gallery.picture((self, "goal"), GOAL, lambda qp: paint(qp, _box(GOAL), theme), goal)
        return f"<h2>{escape(tr('Goal'))}</h2>{picture}"

    def _lists(self, step: int, stage: Stage, covered: bool) -> str:
        sides, parts = listings(self._trace, step, stage, covered), []
        for side, pair in enumerate(sides):
            for listing, name in zip(pair, list_names(self._trace, side, covered), strict=True):
                rows = listing.rows[:MOST_LISTED] if listing.is_open else listing.rows[-MOST_LISTED:]
                items = [self._entry(listing, row) for row in rows.tolist()]
                if more := len(listing.rows) - len(rows):
                    rest = escape(trn("… and {n} more", "… and {n} more", more))
                    items.insert(len(items) if listing.is_open else 0, f"<li>{rest}</li>")
                title = f"<h2>{escape(name)} {grouped(len(listing.rows))}</h2>"
                parts.append(f'{title}<ul class="{"open" if listing.is_open else "closed"}">{"".join(items)}</ul>')
        return "".join(parts)

    def _entry(self, listing: Listing, row: int) -> str:
        trace, painter = self._trace, self._painter
        state, size, name = trace.state(row), small_picture(painter, USUAL_LINE * 1.2, 130), step_values(trace)[-1]
        picture = f"<b>{escape(trace.problem.text(state))}</b>"
        if not painter.is_lettering:
            paint = partial(painter.paint, rect=_box(size), state=state, theme=self._theme)
            picture = self._gallery.picture((self, row), size, paint, trace.problem.text(state))
        value = f" · {value_heading(name)}\xa0{value_text(trace, name, row, brief_number, listing.step)}"
        value = "" if name == "depth" else value
        return f'<li class="{listing.mark(row) or ""}">{picture}#{row + 1}{escape(value)}</li>'

    def _algorithm(self, moment: Moment) -> str:
        lines, phase = lines_of(self._trace), phase_of(self._trace, moment)
        lit = phase is not None and lines[phase].number
        texts = enumerate(numbered_texts(lines), 1)
        items = (f'<li class="{"taken" * (number == lit)}">{escape(text)}</li>' for number, text in texts)
        return f"<h2>{escape(tr('Algorithm'))}</h2><ol>{''.join(items)}</ol>"

    def _legend(self) -> str:
        key = Key(font(12), WIDTH, [self._trace.method], order=False)
        paint = partial(key.draw, corner=QPointF(1, 0), colours=self._theme)
        return self._gallery.picture("legend", QSizeF(WIDTH, key.height), paint, tr("Legend"))


def _box(size: QSizeF) -> QRectF:
    return QRectF(QPointF(), size).adjusted(1, 1, -1, -1)


def _paragraphs(texts: list[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)
