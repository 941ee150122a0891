"""What every state painter offers, and the drawing that they share."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from explorer.widgets.theme import Theme

if TYPE_CHECKING:
    from search.history.trace import Trace
    from search.problems.problem import Term

Positions = Mapping[str, tuple[float, float]]
SMALLEST_TEXT = 5  # pixels; below this a label is a smudge


class SearchPicture(Protocol):
    @property
    def crowded(self) -> bool:
        """Whether labels as large as a presentation's type would hide each other."""

    def draw(self, qp: QPainter, rect: QRectF, theme: Theme) -> None: ...


class StatePainter(ABC):
    """Draws the states of one problem into any rectangle of any paint device, on any thread.

    Every method leaves the QPainter as it found it.
    """

    move_seconds = 0.6  # how long a move takes in playback at normal speed
    is_lettering = False  # whether the small picture is only a line of text
    shows_whole_state = True  # whether the state can be read from the small picture
    move_names: Sequence[str] = ()  # where they are words, too long for an edge of the tree: cards then carry them

    def __init__(self, problem: Any, positions: Positions) -> None:
        self.problem, self.positions = problem, positions

    @abstractmethod
    def size(self) -> QSizeF:
        """The natural size of a small picture, the same for all states."""

    def text_pixels(self) -> float:
        """The size of the smallest type in a small picture of the natural size."""
        return 12

    @abstractmethod
    def paint(self, qp: QPainter, rect: QRectF, state: Any, theme: Theme) -> None:
        """Draw the small picture."""

    def scene_aspect(self) -> float:
        """The width over height that suits the large picture."""
        return 1.6

    def paint_scene(
        self, qp: QPainter, rect: QRectF, state: Any, theme: Theme, child: Any = None, t: float = 0.0
    ) -> None:
        """Draw the large picture, a fraction `t` of the way through the move to `child`."""
        self.paint(qp, rect, state if child is None or t < 0.5 else child, theme)

    def paint_path(self, qp: QPainter, rect: QRectF, states: Sequence[Any], position: float, theme: Theme) -> None:
        """Draw the large picture after `position` moves along `states`, which may end in mid-move."""
        index, t = int(position), position % 1
        self.paint_scene(qp, rect, states[index], theme, states[index + 1] if t else None, t)

    def paint_problem(self, qp: QPainter, rect: QRectF, theme: Theme) -> None:
        """Draw the problem as a worksheet sets it."""
        self.paint_scene(qp, rect, self.problem.starts[0], theme)

    def paint_progress(self, qp: QPainter, rect: QRectF, trace: Trace, selection: int | None, theme: Theme) -> None:
        """Draw the problem as `paint_problem` does, with the nodes that a student has reached in their colours."""
        self.paint_problem(qp, rect, theme)

    def state_at(self, rect: QRectF, point: QPointF) -> Any:
        """The state that `paint_progress` draws at a point, or None."""
        return None

    def paint_goal(self, qp: QPainter, rect: QRectF, theme: Theme) -> None:
        """Only for a kind whose view `draws_goal`."""
        raise NotImplementedError

    def search_picture(self, trace: Trace | None, step: int, selection: int | None) -> SearchPicture:
        """The whole problem with the search on it. Only for a kind whose view `has_map`."""
        raise NotImplementedError

    def paint_terms(self, qp: QPainter, rect: QRectF, state: Any, theme: Theme, terms: Sequence[Term]) -> None:
        """Draw the state with the parts of h on it."""
        self.paint(qp, rect, state, theme)


def lerp(a: float, b: float, t: float) -> float:
    return a * (1 - t) + b * t


def ease(t: float) -> float:
    """Start and stop gently. Values outside 0..1 are clamped."""
    t = min(1.0, max(0.0, t))
    return t * t * (3 - 2 * t)


def between(a: QRectF, b: QRectF, t: float) -> QRectF:
    return QRectF(a.topLeft() + (b.topLeft() - a.topLeft()) * t, a.size() + (b.size() - a.size()) * t)


def inset(rect: QRectF, margin: float) -> QRectF:
    return rect.adjusted(margin, margin, -margin, -margin)


def is_monochrome(theme: Theme) -> bool:
    return theme.accent.saturation() == 0


def label_font(pixels: float) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, round(pixels)))
    font.setWeight(QFont.Weight.DemiBold)
    return font


def draw_label(qp: QPainter, rect: QRectF, text: str, colour: QColor, pixels: float, align: float = 0.5) -> None:
    """Centre `text` on its capitals; `align` 0 sets it at the left. One too wide shrinks, then loses its end."""
    font = label_font(pixels)
    width = QFontMetricsF(font).horizontalAdvance(text)
    if width > rect.width():
        font = label_font(max(min(pixels, 8), int(pixels * rect.width() / width)))
    metrics = QFontMetricsF(font)
    if len(text) > 2 and metrics.horizontalAdvance(text) > rect.width() + 1:
        short = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
        text = short if len(short) > 1 else text[:2]
    qp.setFont(font)
    qp.setPen(colour)
    left = rect.left() + (rect.width() - metrics.horizontalAdvance(text)) * align
    qp.drawText(QPointF(left, rect.center().y() + metrics.capHeight() / 2), text)


def draw_arrowhead(qp: QPainter, tip: QPointF, origin: QPointF, size: float, colour: QColor) -> None:
    """Pointing from `origin` to `tip`. Changes the pen and brush."""
    way = tip - origin
    way *= size / (math.hypot(way.x(), way.y()) or 1)
    aside = QPointF(-way.y(), way.x()) * 0.42
    qp.setPen(Qt.PenStyle.NoPen)
    qp.setBrush(colour)
    qp.drawPolygon([tip, tip - way + aside, tip - way - aside])
