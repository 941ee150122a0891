"""A tour on paper."""

from collections.abc import Sequence
from functools import partial

from explorer.documents.model import Block, Facts, Paragraph, Picture, Table, Together
from explorer.documents.paper import Paper
from explorer.i18n import tr
from explorer.widgets.theme import Theme
from explorer.wording.names import number
from search.kinds.tour.problem import Route

MOST_CITIES = 20
ROUTE_WORDS = 4  # cities to a line


class TourPaper(Paper):
    def statement(self, theme: Theme) -> list[Block]:
        tour = self.problem
        facts = Facts({tr("Start"): tour.start, tr("Cities"): ", ".join(tour.cities)})
        if len(tour.cities) > MOST_CITIES:
            return [facts]
        rows = [[city, *map(number, row)] for city, row in zip(tour.cities, tour.distances, strict=True)]
        return [facts, Table(["", *tour.cities], rows, texts=1)]

    def solution(self, states: Sequence[Route], theme: Theme) -> list[Block]:
        route, draw = " → ".join(states[-1]), partial(self.painter.paint_scene, state=states[-1], theme=theme)
        return [Together([Paragraph(route), Picture(380, 240, draw, route)])]

    def cells(self, state: Route) -> list[list[str]]:
        return [[" ".join(state[at : at + ROUTE_WORDS])] for at in range(0, len(state), ROUTE_WORDS)]
