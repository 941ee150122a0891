"""Tours in the application."""

from explorer.i18n import tr, trn
from explorer.kind_view import PlacesView, TitledWords, Words
from search.kinds.tour.problem import Tour


class TourView(PlacesView):
    painter = "painter:TourPainter"
    paper = "paper:TourPaper"
    editor = "editor:TourEditor"
    statement = "table:FixedDistances"
    statement_height = 180
    thumbnails_use_positions = True
    formula_examples = ("sum(cheapest_in * (not visited))", "max(from_here + to_home if not visited else 0)")

    def name(self) -> str:
        return tr("Travelling salesman")

    def examples(self) -> TitledWords:
        return {
            "four-cities": (
                tr("Four cities (after fig. 8.3)"),
                tr("Go on past the goal to build the complete graph of routes. Two of the six are optimal."),
            ),
        }

    def heuristic_titles(self) -> Words:
        return {"mst": tr("Spanning tree"), "one-tree": tr("1-tree bound"), "held-karp": tr("Held–Karp table")}

    def heuristic_definitions(self) -> Words:
        return {
            "mst": tr("h is the cost of a minimum spanning tree of the unvisited cities, the current one and home."),
            "one-tree": tr(
                "h is Held and Karp's bound: a spanning tree of the unvisited cities, with a road in and a road out."
            ),
            "held-karp": tr("h is the exact cost of the rest of the tour, from a table over all sets of cities."),
        }

    def goal_text(self, problem: Tour) -> str:
        return tr("all cities, then {city}", city=problem.start)

    def variable_meanings(self, problem: Tour) -> Words:
        return {
            "visited": tr("1 if the route has been there, else 0"),
            "from_here": tr("the distance to it from the current city"),
            "to_home": tr("the distance from it to the first city"),
            "cheapest_in": tr("the shortest road into it"),
            "cheapest_out": tr("the shortest road out of it"),
        }

    def reading_texts(self, count: int) -> Words:
        return {
            "cities": trn("{n} city", "{n} cities", count),
            "tsplib-distances": tr("Distances follow TSPLIB's rule {name}."),
        }

    def errors(self) -> Words:
        return {
            "city-count": tr("There must be {least} to {limit} cities, not {count}."),
            "repeated-city": tr("The city “{value}” appears twice."),
            "unknown-city": tr("There is no city “{value}”."),
            "distance-rows": tr("The table needs a row for each city: {expected}, not {count}."),
            "ragged-table": tr("The row of “{value}” needs a distance to each city: {expected}, not {length}."),
            "not-a-route": tr("“{value}” is not a route. A route begins at {start} and returns there last."),
        }

    def has_map(self, problem: Tour) -> bool:
        return True

    def why_start_is_fixed(self) -> str:
        return tr("A tour always begins at home, so a route can't be made the start.")
