"""A state as the pictures that the file chooses for its variables, side by side."""

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer.kinds.rules.pictures.base import Drawn, Moment, Part
from explorer.kinds.rules.pictures.numbers import Numbers
from explorer.kinds.rules.pictures.pegs import Pegs
from explorer.kinds.rules.pictures.places import Places
from explorer.kinds.rules.pictures.vessels import Vessels
from explorer.painters.base import Positions, StatePainter, draw_label, label_font
from explorer.widgets.theme import Theme
from search.kinds.rules.operators import Values
from search.kinds.rules.problem import Rules
from search.kinds.rules.statement import Picture

GAP = 6
LARGEST_SMALL = QSizeF(190, 130)
MOST_LETTERS = 14  # of a state that is shown as a line of text
PARTS: dict[str, type[Part]] = {"": Numbers, "level": Vessels, "disc": Pegs}


def _parts(problem: Rules, large: bool) -> list[Part]:
    """Variables that have the same places share a picture."""
    pictures = dict(problem.pictures)
    groups: dict[tuple[type[Part], object], list[Drawn]] = {}
    for index, (name, values) in enumerate(problem.variables):
        picture = pictures.get(name, Picture(""))
        part = PARTS.get(picture.form, Places)
        drawn = Drawn(index, picture.label or name, values, picture.form, picture.places)
        groups.setdefault((part, frozenset(drawn.columns) if part in (Places, Pegs) else None), []).append(drawn)
    return [part(variables, large) for (part, _), variables in groups.items()]


def _extent(parts: list[Part]) -> QSizeF:
    return QSizeF(sum(part.width + GAP for part in parts) - GAP, max(part.height for part in parts))


class RulesPainter(StatePainter):
    move_seconds = 1.1

    def __init__(self, problem: Rules, positions: Positions) -> None:
        super().__init__(problem, positions)
        self.move_names = problem.move_names
        self._small, self._large = _parts(problem, large=False), _parts(problem, large=True)
        # A vast range is seldom filled, and a rare longer value shrinks.
        self._widest = " ".join("0" * min(4, max(len(str(end)) for end in values)) for _, values in problem.variables)
        self.is_lettering = not problem.pictures and len(self._widest) <= MOST_LETTERS

    def size(self) -> QSizeF:
        if self.is_lettering:
            return QSizeF(QFontMetricsF(label_font(15)).horizontalAdvance(self._widest) + 10, 22)
        size = _extent(self._small)
        return size * min(1, LARGEST_SMALL.width() / size.width(), LARGEST_SMALL.height() / size.height())

    def paint(self, qp: QPainter, rect: QRectF, state: Values, theme: Theme) -> None:
        if self.is_lettering:
            qp.save()
            pixels = 15 * min(rect.height() / 18, max(1, rect.width() / self.size().width()))
            draw_label(qp, rect, self.problem.text(state), theme.text, pixels)
            qp.restore()
        else:
            _draw(qp, rect, self._small, Moment(state, state, 0), theme)

    def scene_aspect(self) -> float:
        size = _extent(self._large)
        return min(3.0, max(1.0, size.width() / size.height()))

    def paint_scene(
        self, qp: QPainter, rect: QRectF, state: Values, theme: Theme, child: Values | None = None, t: float = 0.0
    ) -> None:
        child = child or state
        _draw(qp, rect, self._large, Moment(state, child, t) if t < 1 else Moment(child, child, 0), theme)


def _draw(qp: QPainter, rect: QRectF, parts: list[Part], moment: Moment, theme: Theme) -> None:
    size = _extent(parts)
    scale = min(rect.width() / (size.width() + 2), rect.height() / (size.height() + 2))
    left = -size.width() / 2
    for part in parts:
        qp.save()
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        qp.translate(rect.center())
        qp.scale(scale, scale)
        qp.translate(left, -part.height / 2)
        part.paint(qp, moment, theme)
        qp.restore()
        left += part.width + GAP
