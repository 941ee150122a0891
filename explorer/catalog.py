"""The catalog of the kinds that the application can show."""

from functools import cache
from pkgutil import resolve_name

from explorer.kind_view import KindView

# Named, not imported: a kind builds on the layers that ask for it.
VIEWS = {
    "tiles": "explorer.kinds.tiles.view:TilesView",
    "blocks": "explorer.kinds.blocks.view:BlocksView",
    "table": "explorer.kinds.blocks.view:TableView",
    "graph": "explorer.kinds.graph.view:GraphView",
    "tour": "explorer.kinds.tour.view:TourView",
    "grid": "explorer.kinds.grid.view:GridView",
    "rules": "explorer.kinds.rules.view:RulesView",
}
SCRIPTED_VIEWS = {"custom": "explorer.kinds.custom.view:CustomView"}
"""For kinds that only a script can make. They have no files and no examples."""
OPENING_KIND = "tiles"


@cache
def view_of(kind: str) -> KindView:
    return resolve_name((SCRIPTED_VIEWS | VIEWS)[kind])()


def all_views() -> list[KindView]:
    return [view_of(kind) for kind in VIEWS | SCRIPTED_VIEWS]
